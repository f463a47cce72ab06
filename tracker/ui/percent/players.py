"""The players' view: the two sides face to face, to be read from across a table."""

from tracker.engine.core.content.fields import SIDES, Side
from tracker.engine.core.events import SIDE_NAMES
from tracker.engine.percent.view import PercentFighterView
from tracker.ui.fight.fighter_table import badges, hp_column, squeezed
from tracker.ui.fight.frame import name_of
from tracker.ui.fight.wording import DOT, packed
from tracker.ui.kit.blocks import Block, beside, beyond, pane, shares, window
from tracker.ui.kit.text import Styled, Textlike, cells, fit, join, tint, width_of
from tracker.ui.percent import phrases
from tracker.ui.percent.phrases import PercentFrame


def next_of_the_party(frame: PercentFrame) -> PercentFighterView | None:
    """Whose actions the players want to see: the selected, or else the next to act."""
    party = [fighter for fighter in phrases.in_order(frame.view) if fighter.side == "party"]
    return min(party, key=lambda one: (one is not frame.selected, one.down, one.acted), default=None)


def order_strip(frame: PercentFrame, width: int) -> Block:
    """Everyone standing if they fit a row, and else as many as do from whoever is up."""
    standing = [fighter for fighter in phrases.in_order(frame.view) if not fighter.down]
    names = [
        Styled(f"▸{one.name}", f"{one.side} strong chosen")
        if one is frame.active
        else Styled(one.name, "dim" if one.acted else one.side)
        for one in standing
    ]
    if width_of(join(DOT, names)) >= width:
        names = names[next((at for at, one in enumerate(standing) if one is frame.active), 0) :]
    return [fit(next(iter(packed(names, width)), []), width, "center")]


def sides(frame: PercentFrame, width: int, max_height: int) -> Block:
    """Up to four rows to a fighter, as room allows."""
    count = max(1, *(sum(one.side == side for one in frame.view.fighters) for side in SIDES))
    each = max(1, min(4, (max_height - 2) // count))
    widths = zip(SIDES, shares(width, 2), strict=True)
    return beside(
        *(_side(frame, side, room, min(count * each + 2, max_height), each) for side, room in widths)
    )


def _side(frame: PercentFrame, side: Side, width: int, height: int, each: int) -> Block:
    fighters = sorted(
        (one for one in phrases.in_order(frame.view) if one.side == side), key=lambda one: one.down
    )
    place = next((place for place, fighter in enumerate(fighters) if fighter is frame.active), 0)
    shown, room = window(len(fighters), (height - 2) // each, place), width - 4
    lead = min(max((cells(fighter.name) for fighter in fighters), default=0) + 3, room // 2)
    hp = hp_column(frame.view.fighters, room - lead).cell
    rows: list[Textlike] = []
    for fighter in fighters[shown.start : shown.stop]:
        name = fit([frame.mark(fighter), tint(name_of(fighter), "" if fighter.down else "strong")], lead)
        if each == 1:
            marks = squeezed(badges(fighter), room - lead - 9)
            bars = room - lead - (width_of(marks) + 1 if marks else 0)
            rows.append([name, fit(hp(fighter, bars), bars), [" ", marks] if marks else None])
            continue
        known = fighter.numbers()
        about = [
            squeezed(badges(fighter), room - 3),
            Styled(f"{fighter.mp.now}/{fighter.mp.max} MP" if fighter.mp and fighter.mp.max else "", "mp"),
            phrases.doing(fighter),
            Styled(known.weapon if known else "", "dim"),
        ]
        below = [] if fighter.down else packed((one for one in about if join("", [one])), room - 3)
        rows += [[name, hp(fighter, room - lead)], *(["   ", row] for row in below), "", "", ""][:each]
    return pane(SIDE_NAMES[side], rows, width, height, foot=beyond(shown, len(fighters)))
