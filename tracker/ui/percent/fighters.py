"""The fighters in their order of play, with as many columns as there is room for."""

from collections.abc import Callable
from functools import lru_cache

from tracker.engine.percent.view import Numbers
from tracker.ui.fight.fighter_table import Column, Statuses, digits_for, fighter_table, hp_column
from tracker.ui.fight.wording import WIDE
from tracker.ui.kit.blocks import Block
from tracker.ui.kit.gauges import meter
from tracker.ui.kit.text import Styled, Textlike, cells, join, tint
from tracker.ui.percent import phrases
from tracker.ui.percent.phrases import PercentFrame

_WIDE = Statuses("Status, ↻ next check", lambda one: [tint(each, "dim") for each in phrases.elements(one)])
_NARROW = Statuses("Status ↻check")


def fighters_pane(frame: PercentFrame, width: int, max_height: int) -> Block:
    fighters, wide = phrases.in_order(frame.view), width >= WIDE
    hp = hp_column(fighters, 26 if width >= 140 else 20 if wide else 16)
    mp_digits = digits_for(one.mp for one in fighters) if any(one.mp for one in fighters) else 0
    doing = min(16, max((cells(one.doing) for one in fighters), default=0))
    title = "Party" if frame.view.camp else "Turn order"
    columns = _columns(width, hp, mp_digits, doing)
    return fighter_table(frame, fighters, columns, _WIDE if wide else _NARROW, width, max_height, title)


@lru_cache
def _columns(width: int, hp: Column, mp_digits: int, doing: int) -> list[Column]:
    wide = width >= WIDE
    return [
        Column("", 1, lambda one, _: Styled("✓", "dim") if one.acted else None),
        hp,
        *([_mp(mp_digits, wide)] if mp_digits else []),
        *([_known("POW KNW DEX", 11, lambda n: f"{n.pow:>3} {n.knw:>3} {n.dex:>3}")] if wide else []),
        *([_known("Weapon", 20, lambda known: known.weapon)] if width >= 140 else []),
        Column("Doing", max(5, doing), lambda one, _: phrases.doing(one)),
        _known(
            "Phys Ener", 9, lambda n: join(" ", (phrases.taken(p, f"{p:>4}") for p in (n.physical, n.energy)))
        ),
    ]


def _mp(digits: int, wide: bool) -> Column:
    if wide:
        return Column("MP", 12, lambda one, room: meter(*one.mp, room, "mp", digits) if one.mp else None)
    return Column("MP", max(2, digits), lambda one, room: one.mp and Styled(f"{one.mp.now:>{room}}", "mp"))


def _known(title: str, width: int, draw: Callable[[Numbers], Textlike]) -> Column:
    return Column(title, width, lambda one, _: draw(known) if (known := one.numbers()) else None)
