"""A row to a fighter, with as much of each number as there is room for."""

from collections.abc import Callable

from tracker.engine.zones.content.terms import ATTRIBUTES
from tracker.engine.zones.rules import turns
from tracker.engine.zones.state import BARS, DEFENSES, ZonesFighter
from tracker.ui.fight.roster import Column, asides, digits_for, hp_column, roster
from tracker.ui.kit.blocks import Block
from tracker.ui.kit.gauges import meter
from tracker.ui.kit.text import Line, Styled, Textlike, fit, join, line, width_of
from tracker.ui.zones import phrases
from tracker.ui.zones.phrases import SECRET, ZonesScene

WIDE = 110
_CRISIS = Styled("CRISIS", "alert")


def listed(scene: ZonesScene) -> list[ZonesFighter]:
    return sorted(scene.fighters, key=lambda fighter: fighter.side != "party")


def lineup(scene: ZonesScene, width: int, height: int) -> Block:
    wide, pips = width >= WIDE, 3 if width >= WIDE else 1
    leaders = [
        turns.leader(scene.battle, "party"),
        None if scene.players else turns.leader(scene.battle, "enemies"),
    ]

    def rest(fighter: ZonesFighter, room: int) -> Textlike:
        if fighter.down:
            return asides(scene, fighter)
        stance = phrases.stance(scene, fighter)
        marks = phrases.ailments(fighter, room - 7 * fighter.guarding)
        if width_of(marks) + width_of(stance) + 2 > room and fighter.guarding:
            stance = line(Styled("guards", "defense"))
        leads = Styled("leads", "dim") if any(one is fighter for one in leaders) else None
        lethal = Styled("lethal", "alert") if fighter.lethal else None
        affinities = join(" ", phrases.affinities(scene, fighter, brief=True)) if wide else None
        return join(
            "  ", [marks, stance, asides(scene, fighter), lethal, None if marks else leads, affinities]
        )

    columns = [
        Column("", pips, lambda fighter, room: phrases.turn_pips(scene, fighter, room)),
        hp(scene, 24 if width >= 140 else 20 if wide else 14),
        *([mp(scene, 14), _points(scene, mp=False)] if wide else [_points(scene, mp=True)]),
        _known(scene, "DEX INS MIG WLP" if wide else "DX IN MG WP", _dice),
        _known(scene, "Def M.D" if wide else "Df MD", _defenses),
        Column("Status", 0, rest),
    ]
    return roster(scene, columns, width, height, listed(scene), spare=11)


def hp(scene: ZonesScene, width: int) -> Column:
    """In Crisis the word stands in the bar's empty half, or in place of a bar that is too short."""
    usual = hp_column(scene, width, BARS).cell

    def cell(fighter: ZonesFighter, room: int) -> Textlike:
        if fighter.down:
            return Styled(phrases.absence(fighter).upper(), "alert")
        drawn = line(usual(fighter, room))
        if not fighter.crisis:
            return drawn
        if not scene.knows(fighter, BARS):
            return [_CRISIS, Styled(f" −{fighter.taken}" * bool(fighter.taken), "dim")]
        gauge, numbers = drawn[:-2], drawn[-2:]
        filled = gauge[0].text[: max(0, width_of(gauge) - width_of([_CRISIS]) - 1)] if gauge else ""
        return [Styled(filled, "hp"), fit([_CRISIS, " "], width_of(gauge) - len(filled), "right"), numbers]

    return Column("HP", width, cell)


def mp(scene: ZonesScene, width: int) -> Column:
    digits = digits_for(scene, lambda fighter: fighter.max_mp, BARS)

    def cell(fighter: ZonesFighter, room: int) -> Textlike:
        return meter(fighter.mp, fighter.max_mp, room, "mp", digits) if scene.knows(fighter, BARS) else SECRET

    return Column("MP", width, cell)


def _points(scene: ZonesScene, mp: bool) -> Column:
    """A villain's Ultima Points stand where a player character's Fabula Points do, with a u."""

    def cell(fighter: ZonesFighter, _: int) -> Textlike:
        if not scene.knows(fighter, BARS):
            return fit(SECRET, 3, "right") if mp else None
        points = (
            Styled(str(fighter.fp), "light")
            if fighter.pc
            else Styled(f"{fighter.up}u" * bool(fighter.up), "entry")
        )
        return [
            Styled(f"{fighter.mp:>3} ", "mp") if mp else None,
            f"{fighter.ip if fighter.max_ip else '':>2}",
            fit(points, 3, "right"),
        ]

    return Column(" MP IP FP" if mp else "IP FP", 9 if mp else 5, cell)


def _known(scene: ZonesScene, title: str, numbers: Callable[[ZonesFighter, int], Line]) -> Column:
    """Numbers that Study shows at 13, each under its word of the title."""
    words = title.split()
    each = len(words[0])

    def cell(fighter: ZonesFighter, _: int) -> Textlike:
        if fighter.down:
            return None
        known = scene.knows(fighter, DEFENSES)
        return join(" ", numbers(fighter, each) if known else [fit(SECRET, each, "right") for _word in words])

    return Column(title, len(title), cell)


def _dice(fighter: ZonesFighter, each: int) -> Line:
    return [
        phrases.die(fighter, name, f"{'d' * (each > 2)}{fighter.die(name)}".rjust(each))
        for name in ATTRIBUTES
    ]


def _defenses(fighter: ZonesFighter, each: int) -> Line:
    return [
        phrases.defense(fighter, f"{fighter.defense:>{each}}"),
        Styled(f"{fighter.magic_defense:>{each}}"),
    ]
