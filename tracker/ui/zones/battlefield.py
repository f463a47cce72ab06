"""The three zones with all that is in them, and under them the clocks and the Goals."""

from collections.abc import Sequence

from tracker.engine.core.content.fields import SIDES
from tracker.engine.zones.content.describe import effect_text
from tracker.engine.zones.content.terms import ZONES, Zone
from tracker.engine.zones.state import BARS, Clock, ZonesFighter
from tracker.ui.fight.wording import packed
from tracker.ui.kit.blocks import Block, beside, pane, shares
from tracker.ui.kit.gauges import bar, pips
from tracker.ui.kit.text import Line, Styled, Textlike, clip, fit, join, line, tappable, tint, width_of
from tracker.ui.zones import phrases
from tracker.ui.zones.phrases import ZonesScene

_EDGES: dict[Zone, str] = {"party backline": "party", "frontline": "edge", "enemy backline": "enemies"}
_NARROWEST_RANK = 17
_NARROWEST_TOKEN = 5
_MAX_STRIP_ROWS = 3


def battlefield(scene: ZonesScene, width: int, height: int) -> Block:
    widths = zip(ZONES, shares(width, len(ZONES)), strict=True)
    return beside(*(_zone(scene, zone, room, height) for zone, room in widths))


def strip(scene: ZonesScene, width: int, goals: bool) -> Block:
    """Every clock in sight, and the Goals if they are asked for. It is empty if there are none."""
    fight = scene.battle.fight
    clocks = [_clock(clock) for clock in fight.clocks if not (clock.hidden and scene.players)]
    stated = [
        [
            Styled(f"{side.title()}: ", "dim"),
            Styled(fight.goals[side], side),
            Styled(" lethal" * (side in fight.lethal), "alert"),
        ]
        for side in SIDES
        if goals and side in fight.goals
    ]
    rows = packed([*clocks, *stated], width - 2, Styled("    "))
    return [fit(row, width, "center") for row in rows[:_MAX_STRIP_ROWS]]


def _clock(clock: Clock) -> Line:
    return line(
        Styled(f"{clock.name} ", "entry"),
        pips(clock.filled, clock.sections, "good" if clock.full else "light", most=12),
        Styled(" full" if clock.full else f" DC {clock.difficulty}", "dim"),
        Styled(" hidden" * clock.hidden, "dim"),
    )


def _zone(scene: ZonesScene, zone: Zone, width: int, height: int) -> Block:
    fight, room, tall = scene.battle.fight, width - 4, height - 2
    here = [one for one in scene.fighters if one.zone == zone and not (one.retired or one.left == "escaped")]
    obstacles = [line(Styled(f"▪ {one.name}", "reminder")) for one in fight.obstacles if one.zone == zone]
    things = packed(obstacles, room, Styled("  "))
    rows = _face_to_face(scene, here, room, tall - len(things))
    if rows is None:
        rows = _crowded(scene, here, obstacles, room, tall)
    else:
        rows += [[]] * (tall - len(rows) - len(things)) + [fit(row, room, "center") for row in things]
    corner = f"{_EDGES[zone]} +1 Def" if zone != "frontline" and width >= 38 else None
    return pane(
        zone.capitalize(), rows, width, height, corner, _hazards(scene, zone, width - 6), _EDGES[zone]
    )


def _hazards(scene: ZonesScene, zone: Zone, room: int) -> Line | None:
    hazards = [hazard for hazard in scene.battle.fight.hazards if zone in hazard.zones]
    named = [Styled(f"≈ {hazard.name}", "alert") for hazard in hazards]
    told = (
        join(" ", [name, Styled(effect_text(hazard), "dim")])
        for name, hazard in zip(named, hazards, strict=True)
    )
    full = join("  ", told)
    return (full if width_of(full) <= room else join("  ", named)) or None


def _face_to_face(
    scene: ZonesScene, fighters: Sequence[ZonesFighter], width: int, height: int
) -> list[Line] | None:
    """The party on the left and the enemies on the right, with their HP if there is room. None if not."""
    ranks = [[one for one in fighters if one.side == side] for side in SIDES]
    deepest = max(sum(one.side == side for one in scene.fighters) for side in SIDES)
    half = (width - 2) // 2
    if half < _NARROWEST_RANK or max(map(len, ranks)) > height:
        return None
    columns = []
    for rank in ranks:
        rows: list[Textlike] = []
        for fighter in rank:
            rows.append(_token(scene, fighter, half))
            rows += [_under_token(scene, fighter, half)] if 2 * deepest <= height else []
        columns.append([fit(row, half) for row in [*rows, *[""] * (height - len(rows))]])
    return beside(columns[0], [line(" " * (width - 2 * half))] * height, columns[1])


def _crowded(
    scene: ZonesScene, fighters: Sequence[ZonesFighter], obstacles: list[Line], width: int, height: int
) -> list[Line]:
    """Names shrink until all fit. The last resort is letters, which the players never see."""
    rows: list[Line] = []
    for room in (width, width // 2, width // 3, 0):
        hopeless = room and len(fighters) * _NARROWEST_TOKEN > width * height and not scene.players
        if (room or not scene.players) and not hopeless:
            tokens = [_token(scene, one, room) for one in sorted(fighters, key=lambda f: f.side != "party")]
            rows = packed(
                [*(clip(one, room or 8) for one in obstacles), *tokens], width, Styled(" " * bool(room))
            )
            if len(rows) <= height:
                break
    return rows


def _token(scene: ZonesScene, fighter: ZonesFighter, room: int) -> Line:
    """With no room, its letter alone."""
    aim = scene.aim
    focus = None if scene.players else aim.at if aim and aim.at else scene.selected
    marked = aim is not None and any(one is fighter for one in aim.marked)
    mark = Styled(
        "✓" if marked else "▸" if fighter is scene.active else "›" if fighter is focus else " ", "key"
    )
    name = scene.name(fighter)
    letter = None if scene.players else Styled(f"{fighter.letter} ", "key" if aim and aim.at else "dim")
    token = clip([mark, letter, name], room) if room else line(mark, Styled(fighter.letter, name.role))
    return tappable(tint(token, "chosen") if fighter is focus else token, "fighter", fighter.id)


def _under_token(scene: ZonesScene, fighter: ZonesFighter, room: int) -> Line:
    lead = 1 if scene.players else len(fighter.letter) + 2
    if fighter.down:
        return line(" " * lead, Styled(phrases.absence(fighter), "dim"))
    gauge = bar(fighter.hp, fighter.max_hp, 10, "hp") if scene.knows(fighter, BARS) else None
    stance = Styled("guards", "defense") if fighter.guarding else None
    return line(" " * lead, join(" ", [gauge, phrases.turn_pips(scene, fighter, 3), stance]))
