"""A row to a fighter, with as much of each number as there is room for."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from tracker.engine.zones.view import Numbers, ZonesFighterView, ZonesView
from tracker.ui.fight.fighter_table import Column, Statuses, digits_for, fighter_table, hp_column
from tracker.ui.fight.wording import WIDE
from tracker.ui.kit.blocks import Block
from tracker.ui.kit.gauges import meter
from tracker.ui.kit.text import Line, Styled, Textlike, fit, join, line, width_of
from tracker.ui.zones import phrases
from tracker.ui.zones.phrases import SECRET, ZonesFrame

_CRISIS = Styled("CRISIS", "alert")
_FOOTING_ROLES = {1: "good", 0: "", -1: "attack"}


def listed(view: ZonesView) -> list[ZonesFighterView]:
    return sorted(view.fighters, key=lambda fighter: fighter.side != "party")


def fighters_pane(frame: ZonesFrame, width: int, max_height: int) -> Block:
    view, wide = frame.view, width >= WIDE
    columns = [
        _turns(wide),
        hp(view.fighters, 24 if width >= 140 else 20 if wide else 14),
        *([mp(view.fighters, 14), _points(mp=False)] if wide else [_points(mp=True)]),
        _studied("DEX INS MIG WLP" if wide else "DX IN MG WP", _dice),
        _studied("Def M.D" if wide else "Df MD", _defenses),
    ]
    statuses = _statuses(tuple(side.leader for side in view.sides), wide)
    return fighter_table(frame, listed(view), columns, statuses, width, max_height)


@lru_cache
def _statuses(leaders: tuple[str | None, ...], wide: bool) -> Statuses:
    def extras(fighter: ZonesFighterView) -> list[Styled]:
        leads = [Styled("leads", "dim")] if fighter.id in leaders else []
        return leads + (phrases.affinities(fighter, brief=True) if wide else [])

    return Statuses(extras=extras)


@lru_cache
def _turns(wide: bool) -> Column:
    return Column("", 3 if wide else 1, phrases.turn_pips)


def hp(fighters: Sequence[ZonesFighterView], width: int) -> Column:
    return _with_crisis(hp_column(fighters, width))


@lru_cache
def _with_crisis(usual: Column) -> Column:
    """The word stands in the bar's empty half, or in place of a bar that is too short."""

    def cell(fighter: ZonesFighterView, room: int) -> Textlike:
        if fighter.down:
            return Styled(fighter.absence.upper(), "alert")
        drawn = line(usual.cell(fighter, room))
        if not fighter.crisis:
            return drawn
        if fighter.hp is None:
            return [_CRISIS, Styled(f" −{fighter.taken}" if fighter.taken else "", "dim")]
        split = -3 if fighter.ward else -2
        gauge, numbers = drawn[:split], drawn[split:]
        filled = gauge[0].text[: max(0, width_of(gauge) - width_of([_CRISIS]) - 1)] if gauge else ""
        return [Styled(filled, "hp"), fit([_CRISIS, " "], width_of(gauge) - len(filled), "right"), numbers]

    return Column("HP", usual.width, cell)


def mp(fighters: Sequence[ZonesFighterView], width: int) -> Column:
    return _mp(width, digits_for(one.mp for one in fighters))


@lru_cache
def _mp(width: int, digits: int) -> Column:
    return Column("MP", width, lambda one, room: meter(*one.mp, room, "mp", digits) if one.mp else SECRET)


@lru_cache
def _points(mp: bool) -> Column:
    """A villain's Ultima Points stand where a player character's Fabula Points do, with a u."""

    def cell(fighter: ZonesFighterView, _: int) -> Textlike:
        if fighter.mp is None or fighter.ip is None:
            return fit(SECRET, 3, "right") if mp else None
        ultima = Styled(f"{fighter.up}u" if fighter.up else "", "entry")
        return [
            Styled(f"{fighter.mp.now:>3} ", "mp") if mp else None,
            f"{fighter.ip.now if fighter.ip.max else '':>2}",
            fit(Styled(str(fighter.fp), "light") if fighter.pc else ultima, 3, "right"),
        ]

    return Column(" MP IP FP" if mp else "IP FP", 9 if mp else 5, cell)


@lru_cache
def _studied(title: str, draw: Callable[[Numbers, int], Line]) -> Column:
    """Numbers that Study shows at 13, each under its word of the title."""
    words = title.split()
    each = len(words[0])

    def cell(fighter: ZonesFighterView, _: int) -> Textlike:
        if fighter.down:
            return None
        numbers = fighter.numbers()
        return join(" ", draw(numbers, each) if numbers else [fit(SECRET, each, "right") for _word in words])

    return Column(title, len(title), cell)


def _dice(numbers: Numbers, each: int) -> Line:
    return [
        phrases.die(die, (f"d{die.size}" if each > 2 else str(die.size)).rjust(each)) for die in numbers.dice
    ]


def _defenses(numbers: Numbers, each: int) -> Line:
    """The colour of its Defense says what the zone does to it."""
    defense = Styled(f"{numbers.defense:>{each}}", _FOOTING_ROLES[numbers.footing])
    return [defense, Styled(f"{numbers.magic_defense:>{each}}")]
