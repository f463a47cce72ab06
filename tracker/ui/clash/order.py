"""The order of the round: who has declared what at whom, and how far ACT 1 has come."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain, takewhile

from tracker.engine.clash.view import ClashView, Declaration, OrderRow
from tracker.ui.clash.cards import RANGE_SIGNS
from tracker.ui.clash.phrases import ClashFrame
from tracker.ui.fight.frame import name_of
from tracker.ui.fight.wording import short_names
from tracker.ui.kit.blocks import Block, beside, beyond, block, pane, shares, window
from tracker.ui.kit.text import Line, Styled, cells, clip, fit, line, tappable, text_in, tint, width_of, wrap

#: The cells before a name: the mark of whoever is up, and the Speed.
_LEAD = 4
_NARROWEST_COLUMN = 36
_SHORTEST_NAME = 5
_IDLE = {
    "Staggered": Styled("Staggered", "stagger"),
    "cannot act": Styled("cannot act", "dim"),
    "passed": Styled("–", "dim"),
}


def width_wanted(view: ClashView) -> int:
    """For the pane to show its rows in columns, with whole names."""
    names = max((cells(one.name) for one in view.fighters), default=0)
    cards = max((cells(one.card.name) for one in view.declared), default=0)
    return 4 + _LEAD + names + 1 + max(cards, 16) + 3 + names


def height_wanted(view: ClashView) -> int:
    """A row to a Speed Die, so that the layout holds still while they are filled."""
    return 2 + sum(max(1, row.empty) if view.phase == "declare" else 1 for row in view.rows)


def order_rows(view: ClashView) -> list[OrderRow]:
    """A die that is left empty after a card needs no row."""
    return [row for row in view.rows if row.first or not row.idle]


def order_pane(frame: ClashFrame, width: int, height: int, part: slice = slice(None)) -> Block:
    """In two columns if it is wide and low. It scrolls to follow whoever is up."""
    view, order, tall = frame.view, order_rows(frame.view)[part], max(1, height - 2)
    columns = 2 if len(order) > tall and (width - 6) // 2 >= _NARROWEST_COLUMN else 1
    room = (width - 2) // columns - 2
    focus = _focus(frame, order)
    near = window(len(order), tall * columns, focus)
    drawn = _drawn(view, order[near.start : near.stop], room, tall * columns, name_each=columns > 1)
    first, last = 0, len(drawn)
    while sum(map(len, drawn[first:last])) > tall * columns and last - first > 1:
        first, last = (
            (first + 1, last)
            if focus - near.start - first > near.start + last - 1 - focus
            else (first, last - 1)
        )
    rows = [row for own in drawn[first:last] for row in own]
    if columns == 2:
        left, right = shares(width - 4, 2)
        rows = beside(block(rows[:tall], left + 1, tall), block(rows[tall:], right - 1, tall))
    foot = beyond(range(near.start + first, near.start + last), len(order))
    return pane("Initiative, continued" if part.start else "Initiative", rows, width, height, foot=foot)


def _focus(frame: ClashFrame, order: Sequence[OrderRow]) -> int:
    """The row to keep in sight: the selected fighter's if the GM has moved the cursor, or else the one up."""
    picked = (at for at, row in enumerate(order) if frame.picked and row.fighter == frame.selected.id)
    up = (at for at, row in enumerate(order) if row.up)
    return next(chain(picked, up), len(order) - 1 if frame.view.phase == "resolve" else 0)


def aim_text(view: ClashView, declared: Declaration, names: Mapping[str, str]) -> Line:
    """`→ Rat`, `⇄ Rat` for a clash, or what stands for a target."""
    card, sign = declared.card, RANGE_SIGNS.get(declared.card.range, "→")
    if card.mass:
        return [Styled(sign, "heading"), Styled(" all", "alert")]
    if declared.target is None:
        if declared.target_gone:
            return [Styled(f"{sign} gone", "alert")]
        return [Styled("↺ counter", "defense")] if any(die.counter for die in card.dice) else []
    target = name_of(view.by_id[declared.target])._replace(text=names[declared.target])
    if declared.against:
        return line(Styled("⇄", "key"), Styled(sign, "heading") if card.range == "ranged" else " ", target)
    return line(Styled(sign, "heading" if card.range == "ranged" else "dim"), " ", target)


def _drawn(
    view: ClashView, rows: Sequence[OrderRow], width: int, height: int, name_each: bool
) -> list[list[Line]]:
    """Lined up if all fit so, and else run on. A narrow pane has short names.

    A row that is still too long puts its target underneath; or, with no row to spare, has its names cut.
    """
    names = {one.id: one.name for one in view.fighters}
    names = short_names(view.fighters) if width < 44 else names
    who = max((cells(names[row.fighter]) for row in rows), default=0)
    cards = max((cells(row.declared.card.name) for row in rows if row.declared), default=0)
    for columns in ((who, cards), (who, 0), (0, 0)):
        name_each = name_each or not columns[0]
        parts = [
            _row(view, row, names, *columns, row.first or name_each or not at) for at, row in enumerate(rows)
        ]
        if not (too_long := sum(width_of(what) + width_of(aim) > width for what, aim in parts)):
            break
    drawn = []
    for row, (what, aim) in zip(rows, parts, strict=True):
        over = width_of(what) + width_of(aim) - width
        if over > 0 and len(rows) + too_long > height:
            what, aim = _row(view, row, _cut_names(row, names, over), 0, 0, True)
        drawn.append(_wrapped(tuple(what), tuple(aim), width, row.fighter, row.up))
    return drawn


def _cut_names(row: OrderRow, names: Mapping[str, str], over: int) -> dict[str, str]:
    """The row's two names, less so many cells, as far as each can still be told from all others."""
    everyone = tuple(names.values())
    widths = {id: cells(names[id]) for id in (row.fighter, row.declared and row.declared.target) if id}
    least = {id: _least_width(names[id], everyone) for id in widths}
    for _ in range(over):
        if longer := [id for id in widths if widths[id] > least[id]]:
            widths[max(longer, key=widths.__getitem__)] -= 1
    return {id: text_in(clip(names[id], width)) for id, width in widths.items()}


@lru_cache(maxsize=256)
def _least_width(name: str, everyone: tuple[str, ...]) -> int:
    def is_distinct(width: int) -> bool:
        return [clip(other, width) for other in everyone].count(clip(name, width)) == 1

    return min(takewhile(is_distinct, range(cells(name), _SHORTEST_NAME - 1, -1)), default=cells(name))


@lru_cache(maxsize=256)  # a step changes a row or two
def _wrapped(
    what: tuple[Styled, ...], aim: tuple[Styled, ...], width: int, fighter: str, up: bool
) -> list[Line]:
    rows = [line(what, aim)]
    if width_of(rows[0]) > width:
        rows = [*wrap(what, width, _LEAD + 2), *([line(" " * (_LEAD + 1), aim)] if aim else [])]
    parts = (tappable(fit(part, width), "fighter", fighter) for part in rows)
    return [tint(part, "chosen") if up else part for part in parts]


def _row(
    view: ClashView, row: OrderRow, names: Mapping[str, str], who: int, cards: int, named: bool
) -> tuple[Line, Line]:
    """Who plays what, and at whom."""
    name = name_of(view.by_id[row.fighter])._replace(text=names[row.fighter])
    lead = [Styled(f"{row.speed if row.first else '':>2} ", "strong"), fit(name, max(who, cells(name.text)))]
    start = line(Styled("▸" if row.up else " ", "key"), lead if named else " " * (_LEAD - 1 + who), " ")
    if row.declared is None:
        return [*start, _IDLE.get(row.idle) or Styled(" ".join("·" * row.empty), "strong")], []
    card = row.declared.card.name
    what, aim = fit(Styled(card, "entry"), max(cards, cells(card))), aim_text(view, row.declared, names)
    if role := {"done": "dim", "fizzled": "struck", "lost": "struck"}.get(row.declared.progress):
        what, aim = tint(what, role), tint(aim, role)
    return start + what, line(" ", aim) if aim else []
