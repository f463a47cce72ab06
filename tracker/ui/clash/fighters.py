"""The pane of bars: HP, Stagger, Light, coins and statuses."""

from functools import lru_cache

from tracker.engine.clash.view import ClashFighterView
from tracker.ui.clash import phrases
from tracker.ui.clash.phrases import ClashFrame
from tracker.ui.fight.fighter_table import (
    Column,
    Statuses,
    badges,
    digits_for,
    fighter_table,
    hp_column,
    narrow_table,
)
from tracker.ui.fight.wording import WIDE
from tracker.ui.kit.blocks import Block
from tracker.ui.kit.gauges import bar, meter, pips
from tracker.ui.kit.text import Styled, Textlike, cells, join

#: From this width a narrow pane has room for the maximums.
_WITH_MAXIMUMS = 58
#: The cells that a shortened status takes.
_STATUS = 5
_STATUSES = Statuses("", lambda one: [Styled("boss", "dim")] if one.boss else [])


def fighters_pane(frame: ClashFrame, width: int, max_height: int) -> Block:
    fighters = frame.view.fighters
    digits = digits_for(one.stagger for one in fighters)
    most_light = max((one.light.max for one in fighters if one.light), default=0)
    most_coins = max((max(one.coins) for one in fighters if one.coins), default=0)
    bars = min(width // 6, 26)
    columns = [
        hp_column(fighters, bars + 2),
        *_columns(bars, width >= WIDE, digits, most_light, most_coins > 9),
    ]
    return fighter_table(frame, fighters, columns, _STATUSES, width, max_height)


@lru_cache
def _columns(bars: int, wide: bool, digits: int, most_light: int, many_coins: bool) -> list[Column]:
    def stagger(fighter: ClashFighterView, room: int) -> Textlike:
        if fighter.down:
            return None
        if fighter.staggered:
            return Styled("STAGGERED", "stagger strong")
        return meter(*fighter.stagger, room, "stagger", digits) if fighter.stagger else None

    def light(fighter: ClashFighterView, room: int) -> Textlike:
        return pips(*fighter.light, "light", room) if fighter.light and not fighter.down else None

    def coins(fighter: ClashFighterView, room: int) -> Textlike:
        return phrases.coins(fighter.coins) if fighter.coins and not fighter.down else None

    most_pips = 10 if wide else 6
    light_width = max(5, most_light if most_light <= most_pips else len(f"● {most_light}/{most_light}"))
    return [
        Column("Stagger", max(9, bars - 2), stagger),
        Column("Light", light_width, light),
        Column("Coins", 7 if many_coins else 5, coins),
    ]


def narrow_fighters_pane(frame: ClashFrame, width: int, max_height: int) -> Block:
    """Beside the order. It has no coins, and if it must, no maximums."""
    fighters, bars = frame.view.fighters, width >= _WITH_MAXIMUMS
    hp_digits, digits = (
        max(2, digits_for(one.hp for one in fighters)),
        digits_for(one.stagger for one in fighters),
    )
    wards = max((len(f"+{one.ward}") for one in fighters if one.ward), default=0)
    # A short HP bar, unless a name and its first statuses need the cells.
    needed = (cells(one.name) + _STATUS * min(2, len(badges(one))) for one in fighters if not one.down)
    short_bar = 3 if max(needed, default=0) <= width // 2 - 1 else 0
    most_light = max((one.light.now for one in fighters if one.light), default=0)
    taken = max((len(f"−{one.taken}") for one in fighters if one.hp is None), default=0)
    hp = hp_column(fighters, 2 * hp_digits + 7) if bars else _narrow_hp(hp_digits, wards, taken, short_bar)
    title = join("  ", [Styled("Fighters", "title"), frame.hint("whole_order", "bars")])
    return narrow_table(frame, [hp, *_narrow_columns(bars, digits, most_light)], width, max_height, title)


@lru_cache
def _narrow_hp(digits: int, wards: int, taken: int, short_bar: int) -> Column:
    def hp(fighter: ClashFighterView, room: int) -> Textlike:
        if fighter.down:
            return Styled("DOWN", "alert")
        if fighter.hp is None:
            return Styled(f"−{fighter.taken}" if fighter.taken else "?", "dim")
        ward = Styled((f"+{fighter.ward}" if fighter.ward else "").ljust(wards), "defense strong")
        return [bar(*fighter.hp, short_bar, "hp"), f"{fighter.hp.now:>{room - wards - short_bar}}", ward]

    return Column("HP", max(4, taken, short_bar + 1 + digits + wards), hp)


@lru_cache
def _narrow_columns(bars: bool, digits: int, most_light: int) -> list[Column]:
    def stagger(fighter: ClashFighterView, room: int) -> Textlike:
        if fighter.down:
            return None
        if fighter.staggered:
            return Styled("STAGGERED" if bars else "STG", "stagger strong")
        if fighter.stagger is None:
            return None
        return (
            meter(*fighter.stagger, room, "stagger", digits)
            if bars
            else Styled(str(fighter.stagger.now), "stagger")
        )

    def light(fighter: ClashFighterView, room: int) -> Textlike:
        if fighter.light is None or fighter.down:
            return None
        return Styled(f"●{fighter.light.now}", "light" if fighter.light.now else "dim")

    return [
        Column("Stagger", 2 * digits + 6, stagger) if bars else Column("Stg", max(3, digits), stagger),
        Column("Lt", len(f"●{most_light}"), light),
    ]
