"""The players' view: the two sides face to face, to be read from across a table."""

from tracker.engine.core.content.fields import SIDES, Side
from tracker.engine.core.events import SIDE_NAMES
from tracker.engine.percent.state import PercentFighter
from tracker.ui.fight.roster import asides, hp_column
from tracker.ui.fight.wording import DOT
from tracker.ui.kit.blocks import Block, beside, beyond, pane, shares, window
from tracker.ui.kit.text import Styled, Textlike, cells, fit, join, line, tint, width_of
from tracker.ui.percent import phrases
from tracker.ui.percent.phrases import PercentScene


def seen_order(scene: PercentScene) -> list[PercentFighter]:
    return [fighter for fighter in scene.battle.order() if scene.sees(fighter)]


def up(scene: PercentScene) -> PercentFighter | None:
    """Whoever this audience takes to be up. A hidden fighter's turn passes for that of the next in sight."""
    if scene.active or not scene.battle.active():
        active: PercentFighter | None = scene.active
        return active
    standing = [fighter for fighter in seen_order(scene) if not fighter.down]
    return next(
        (fighter for fighter in standing if fighter.turn != "done"), standing[-1] if standing else None
    )


def next_of_the_party(scene: PercentScene) -> PercentFighter | None:
    """Whose actions the players want to see."""
    party = [fighter for fighter in seen_order(scene) if fighter.side == "party"]
    acting = up(scene)
    return min(party, key=lambda one: (one is not acting, one.down, one.turn == "done"), default=None)


def order_strip(scene: PercentScene, width: int) -> Block:
    acting, names = up(scene), []
    standing = [fighter for fighter in seen_order(scene) if not fighter.down]
    for fighter in standing:
        name = Styled(fighter.name, "dim" if fighter.turn == "done" else fighter.side)
        names.append(
            line(Styled(f"▸{fighter.name}", f"{fighter.side} strong chosen") if fighter is acting else name)
        )
    place = next((place for place, fighter in enumerate(standing) if fighter is acting), 0)
    crowded = sum(width_of(name) + len(DOT.text) for name in names) > width
    return [fit([" ", join(DOT, names[max(0, place - 1) :] if crowded else names)], width, "center")]


def sides_height(scene: PercentScene, most: int) -> int:
    """Three rows to a fighter if there is room, and else two or one."""
    count = max(sum(fighter.side == side for fighter in scene.fighters) for side in SIDES)
    return next((count * rows + 2 for rows in (4, 3, 2) if count * rows + 2 <= most), min(count + 2, most))


def sides(scene: PercentScene, width: int, height: int) -> Block:
    count = max(sum(fighter.side == side for fighter in scene.fighters) for side in SIDES)
    each = max(1, (height - 2) // max(1, count))
    widths = zip(SIDES, shares(width, 2), strict=True)
    return beside(*(_side(scene, side, room, height, each) for side, room in widths))


def _side(scene: PercentScene, side: Side, width: int, height: int, each: int) -> Block:
    fighters, acting = [fighter for fighter in seen_order(scene) if fighter.side == side], up(scene)
    place = next((place for place, fighter in enumerate(fighters) if fighter is acting), 0)
    shown, room = window(len(fighters), (height - 2) // each, place), width - 4
    lead = min(max((cells(fighter.name) for fighter in fighters), default=0) + 3, room // 2)
    hp = hp_column(scene, room - lead).cell
    rows: list[Textlike] = []
    for fighter in fighters[shown.start : shown.stop]:
        name = [
            Styled("▸" if fighter is acting else " ", "key"),
            tint(scene.name(fighter), "" if fighter.down else "strong"),
        ]
        marks = join("  ", [phrases.status_marks(scene, fighter, room - 12), asides(scene, fighter)])
        gear = (
            Styled(phrases.armed_with(scene, fighter), "dim")
            if fighter.weapon and scene.knows(fighter)
            else None
        )
        state = join(DOT, [gear if each > 2 or not marks else None, phrases.doing(scene, fighter)])
        bars = room - lead - (min(width_of(marks) + 1, room // 4) if each == 1 and marks else 0)
        lines: list[Textlike] = [
            [fit(name, lead), fit(hp(fighter, bars), bars), [" ", marks] if each == 1 and marks else None],
            None if fighter.down else ["   ", join("  ", [marks, state])],
        ]
        rows += [*lines, "", ""][:each]
    return pane(SIDE_NAMES[side], rows, width, height, foot=beyond(shown, len(fighters)))
