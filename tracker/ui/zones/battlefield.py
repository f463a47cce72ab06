"""The three zones with all that is in them, and under them the clocks and the Goals."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from tracker.engine.core.content.fields import SIDES
from tracker.engine.zones.content.terms import ZONES, Zone
from tracker.engine.zones.view import ClockView, ZonesFighterView, ZonesView
from tracker.ui.fight.frame import name_of
from tracker.ui.fight.wording import packed, short_names
from tracker.ui.kit.blocks import Block, beside, pane, shares
from tracker.ui.kit.gauges import bar, pips
from tracker.ui.kit.text import Line, Styled, Textlike, clip, fit, join, line, tappable, tint, width_of
from tracker.ui.zones import phrases
from tracker.ui.zones.phrases import ZonesFrame

_EDGES: dict[Zone, str] = {"party backline": "party", "frontline": "edge", "enemy backline": "enemies"}
_NARROWEST_TOKEN = 5
_MAX_STRIP_ROWS = 3


def battlefield(frame: ZonesFrame, width: int, height: int) -> Block:
    widths = zip(ZONES, shares(width, len(ZONES)), strict=True)
    return beside(*(_zone(frame, zone, room, height) for zone, room in widths))


def is_crowded(view: ZonesView) -> bool:
    """Whether a zone holds more than two short rows can name."""
    things = Counter(one.zone for one in view.fighters if not one.down)
    things.update(one.zone for one in view.obstacles)
    return max(things.values(), default=0) > 4


def strip(frame: ZonesFrame, width: int, goals: bool) -> Block:
    """Every clock, and the Goals if they are asked for. It is empty if there are none."""
    stated = [
        line(
            Styled(f"{one.side.title()}: ", "dim"),
            Styled(one.goal, one.side),
            Styled(" lethal", "alert") if one.lethal else None,
        )
        for one in frame.view.sides
        if goals and one.goal
    ]
    rows = packed([*map(_clock, frame.view.clocks), *stated], width - 2, Styled("    "))
    return [fit(row, width, "center") for row in rows[:_MAX_STRIP_ROWS]]


def _clock(clock: ClockView) -> Line:
    return line(
        Styled(f"{clock.name} ", "entry"),
        pips(*clock.filled, "good" if clock.full else "light", 12),
        Styled(" full" if clock.full else f" DC {clock.difficulty}", "dim"),
        Styled(" hidden", "dim") if clock.hidden else None,
    )


def _zone(frame: ZonesFrame, zone: Zone, width: int, height: int) -> Block:
    room, tall = width - 4, height - 2
    here = [one for one in frame.view.fighters if one.zone == zone and not one.down]
    obstacles = [
        line(Styled(f"▪ {one.name}", "reminder")) for one in frame.view.obstacles if one.zone == zone
    ]
    things = packed(obstacles, room, Styled("  "))
    rows = _face_to_face(frame, here, room, tall - len(things))
    if rows is None:
        rows = _crowded(frame, here, obstacles, room, tall)
    else:
        rows += [[]] * (tall - len(rows) - len(things)) + [fit(row, room, "center") for row in things]
    corner = f"{_EDGES[zone]} +1 Def" if zone != "frontline" and width >= 38 else None
    return pane(
        zone.capitalize(), rows, width, height, corner, _hazards(frame, zone, width - 6), _EDGES[zone]
    )


def _hazards(frame: ZonesFrame, zone: Zone, room: int) -> Line | None:
    here = [hazard for hazard in frame.view.hazards if zone in hazard.zones]
    full = join(
        "  ", (join(" ", [Styled(f"≈ {one.name}", "alert"), Styled(one.does, "dim")]) for one in here)
    )
    return (
        full if width_of(full) <= room else join("  ", (Styled(f"≈ {one.name}", "alert") for one in here))
    ) or None


def _face_to_face(
    frame: ZonesFrame, here: Sequence[ZonesFighterView], width: int, height: int
) -> list[Line] | None:
    """The party on the left and the enemies on the right, with their HP if there is room. None if not."""
    ranks = [[one for one in here if one.side == side] for side in SIDES]
    if max(map(len, ranks)) > height:
        return None
    tokens = {one.id: _token(frame, one, one.name) for one in here}
    left, right = (max((width_of(tokens[one.id]) for one in rank), default=0) for rank in ranks)
    if left + right >= width:
        return None
    left = min(max(left + 1, width // 2), width - right)
    deepest = max(sum(one.side == side and not one.down for one in frame.view.fighters) for side in SIDES)
    columns = []
    for rank, room in zip(ranks, (left, width - left), strict=True):
        rows: list[Textlike] = []
        for fighter in rank:
            rows.append(tokens[fighter.id])
            rows += [_under_token(fighter, room)] if 2 * deepest <= height else []
        columns.append([fit(row, room) for row in [*rows, *[""] * (height - len(rows))]])
    return beside(*columns)


def _crowded(
    frame: ZonesFrame, here: Sequence[ZonesFighterView], obstacles: list[Line], width: int, height: int
) -> list[Line]:
    """Names shrink until all fit. The last resort is letters, which the players do not have."""
    here, lettered = sorted(here, key=lambda one: one.side != "party"), not frame.view.players
    if not lettered or len(here) * _NARROWEST_TOKEN <= width * height:
        for names in ({one.id: one.name for one in here}, short_names(frame.view.fighters)):
            tokens = (_token(frame, one, names[one.id]) for one in here)
            rows = packed([*obstacles, *tokens], width, Styled(" "))
            if len(rows) <= height and all(width_of(row) <= width for row in rows):
                return rows
    if not lettered:
        return rows
    return packed(
        [*(clip(one, 8) for one in obstacles), *(_token(frame, one, "") for one in here)], width, Styled("")
    )


def _token(frame: ZonesFrame, fighter: ZonesFighterView, name: str) -> Line:
    """With no name, its letter alone."""
    role = "key" if frame.targeting and frame.targeting.at else "dim"
    letter = Styled(f"{fighter.letter} ", role) if fighter.letter and name else None
    runs = frame.mark(fighter), letter, Styled(name or fighter.letter, name_of(fighter).role)
    return _pressable(runs, fighter.id, fighter is frame.focus and not frame.view.players)


@lru_cache(maxsize=512)
def _pressable(runs: tuple[Styled | None, ...], fighter: str, chosen: bool) -> Line:
    return tappable(tint(runs, "chosen") if chosen else runs, "fighter", fighter)


def _under_token(fighter: ZonesFighterView, room: int) -> Line:
    lead = len(fighter.letter) + 2 if fighter.letter else 1
    gauge = bar(*fighter.hp, max(0, min(10, room - lead - 5)), "hp") if fighter.hp else None
    return line(" " * lead, join(" ", [gauge, phrases.turn_pips(fighter, 3)]))
