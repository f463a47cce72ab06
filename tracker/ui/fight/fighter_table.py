"""The pane with a row to a fighter. Each system gives it columns of its own."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from tracker.engine.core.view import Badge, Bar, FighterView, Lazy, View
from tracker.ui.fight.frame import Frame, name_of
from tracker.ui.fight.wording import packed, short_names
from tracker.ui.kit.blocks import Block, beyond, pane, window
from tracker.ui.kit.gauges import meter
from tracker.ui.kit.text import Line, Styled, Textlike, cells, clip, fit, join, line, tappable, tint, width_of

_GAP = Styled("  ")
#: Long names are shortened before the statuses get fewer cells than this.
_NARROWEST_STATUSES = 9
#: A step changes a fighter or two, so the rows of the others are kept, by all that they were drawn from.
_DRAWN: dict[Hashable, list[Line]] = {}
_MAX_DRAWN = 256


@dataclass(frozen=True, slots=True, eq=False)
class Column:
    """Rows are kept while their columns are the same objects. One that reads a sheet must be made anew."""

    title: str
    width: int
    #: Called with a fighter and the width.
    cell: Callable[[Any, int], Textlike]


@dataclass(frozen=True, slots=True, eq=False)
class Statuses:
    """The last column, which takes the width that the others leave."""

    title: str = "Status"
    #: Called with a fighter: what else to show, where there is room to spare.
    extras: Callable[[Any], Sequence[Textlike]] = lambda fighter: ()


class _WideRow(NamedTuple):
    columns: tuple[Column, ...]
    statuses: Statuses | None
    #: The cells for the name, for the statuses, and in all.
    lead: int
    rest: int
    width: int

    def draw(self, fighter: FighterView, heading: Line, short_name: str, spare_rows: int) -> list[Line]:
        row = fit(heading if width_of(heading) <= self.lead else _renamed(heading, short_name), self.lead)
        for column in self.columns:
            row += [_GAP, *fit(column.cell(fighter, column.width), column.width)]
        if not self.statuses:
            return [row]
        beside, below = _statuses(fighter, self.statuses, self.rest, self.width - self.lead, spare_rows)
        return [
            [*row, _GAP, *beside],
            *(fit(fit(more, max(self.rest, width_of(more))), self.width, "right") for more in below),
        ]


class _NarrowRow(NamedTuple):
    columns: tuple[Column, ...]
    lead: int
    width: int

    def draw(self, fighter: FighterView, heading: Line, short_name: str, spare_rows: int) -> list[Line]:
        least = _NARROWEST_STATUSES // 2 if badges(fighter) else 0
        wanted = sum(width_of(badge_text(one, 3)) + 1 for one in badges(fighter))
        fits = width_of(heading) + wanted <= self.lead
        name = clip(heading if fits else _renamed(heading, short_name), self.lead - least)
        room = self.lead - width_of(name) - 1
        beside, below = _statuses(fighter, Statuses(), room, self.width - 4, spare_rows)
        row = fit([name, " ", beside] if beside else name, self.lead)
        for column in self.columns:
            row += line(" ", fit(column.cell(fighter, column.width), column.width, "right"))
        return [row, *(line("    ", more) for more in below)]


def fighter_table(
    frame: Frame[Any],
    fighters: Sequence[FighterView],
    columns: Sequence[Column],
    statuses: Statuses | None,
    width: int,
    max_height: int,
    title: str = "Fighters",
) -> Block:
    """A pane with the columns' titles in its border. Statuses that do not fit go on a row below."""
    letters = max((len(one.letter) + 1 for one in fighters if one.letter), default=0)
    fixed = sum(column.width + len(_GAP.text) for column in columns)
    longest = max((cells(one.name) for one in fighters), default=0)
    spare = _NARROWEST_STATUSES + len(_GAP.text) if statuses else 0
    lead = 1 + letters + max(min(longest, width // 3, width - 5 - spare - fixed - letters), min(longest, 7))
    lead = max(lead, cells(title) + 2)
    rest = width - 4 - lead - fixed - len(_GAP.text)
    short = short_names(fighters) if 1 + letters + longest > lead else {}
    layout = _WideRow(tuple(columns), statuses, lead, rest, width - 4)
    drawn = _listed(frame, fighters, layout, letters, short, max_height)
    titles = [(column.title, column.width) for column in columns]
    return [
        _top_border(title, lead, titles + ([(statuses.title, rest)] if statuses else []), width),
        *drawn[1:],
    ]


def narrow_table(
    frame: Frame[Any], columns: Sequence[Column], width: int, max_height: int, title: Textlike
) -> Block:
    """For half a screen: statuses follow each name, so that they have the room that a short one leaves."""
    fighters = frame.view.fighters
    letters = max((len(one.letter) + 1 for one in fighters if one.letter), default=0)
    layout = _NarrowRow(tuple(columns), width - 4 - sum(column.width + 1 for column in columns), width - 4)
    titles = join(" ", (fit(Styled(column.title, "dim"), column.width, "right") for column in columns))
    top = line(Styled("╭─ ", "edge"), title, " ")
    rule = Styled("─" * (width - 3 - width_of(top) - width_of(titles)), "edge")
    top = fit([top, rule, " ", titles, Styled(" ╮", "edge")], width)
    return [top, *_listed(frame, fighters, layout, letters, short_names(fighters), max_height)[1:]]


def _listed(
    frame: Frame[Any],
    fighters: Sequence[FighterView],
    layout: _WideRow | _NarrowRow,
    letters: int,
    short: Mapping[str, str],
    max_height: int,
) -> Block:
    """A pane that is no taller than it need be, and scrolls to follow the cursor if it must.

    While the fight is under way the fallen fold into one line.
    """
    folded = [one for one in fighters if one.down and not one.tags] if frame.view.under_way else []
    listed = [one for one in fighters if not (folded and one.down and not one.tags)]
    # The living's statuses have the first claim on spare rows.
    fallen = _fallen(frame, folded, layout.width, max(1, (max_height - 2 - len(listed)) // 2))
    focus, room = frame.focus, max(1, max_height - 2 - len(fallen))
    shown = window(len(listed), room, next((at for at, one in enumerate(listed) if one is focus), 0))
    spare_rows, rows = room - len(shown), []
    for fighter in listed[shown.start : shown.stop]:
        heading, name = _heading(frame, fighter, letters), short.get(fighter.id, fighter.name)
        own = _rows(layout, fighter, heading, name, spare_rows, fighter is focus and not frame.view.players)
        spare_rows -= len(own) - 1
        rows += own
    rows += fallen
    return pane("", rows, layout.width + 4, len(rows) + 2, foot=beyond(shown, len(listed)))


def _rows(
    layout: _WideRow | _NarrowRow,
    fighter: FighterView,
    heading: Line,
    short_name: str,
    spare_rows: int,
    chosen: bool,
) -> list[Line]:
    fields = (value for name, value in vars(fighter).items() if name not in ("sheet", "reminders"))
    values = [value() if isinstance(value, Lazy) else value for value in fields]
    key = layout, *heading, short_name, spare_rows, chosen, *values
    if (rows := _DRAWN.get(key)) is None:
        if len(_DRAWN) >= _MAX_DRAWN:
            _DRAWN.clear()
        rows = [fit(row, layout.width) for row in layout.draw(fighter, heading, short_name, spare_rows)]
        rows = [tappable(tint(row, "chosen") if chosen else row, "fighter", fighter.id) for row in rows]
        _DRAWN[key] = rows
    return rows


def rows_wanted(view: View[Any]) -> int:
    """For every fighter to be in sight."""
    listed = sum(not (one.down and view.under_way) or bool(one.tags) for one in view.fighters)
    return listed + (listed < len(view.fighters))


def digits_for(bars: Iterable[Bar | None]) -> int:
    """How many digits a column's meters need."""
    return len(str(max((bar.max for bar in bars if bar), default=9)))


def hp_column(fighters: Sequence[FighterView], width: int) -> Column:
    wards = max((len(f"+{one.ward}") for one in fighters if one.ward), default=0)
    return _hp_column(width, digits_for(one.hp for one in fighters), wards)


@lru_cache
def _hp_column(width: int, digits: int, wards: int) -> Column:
    def cell(fighter: FighterView, room: int) -> Textlike:
        if fighter.hp is None:
            return Styled("DOWN", "alert") if fighter.down else Styled(f"took {fighter.taken}", "dim")
        if not fighter.hp.now:
            return Styled("DOWN", "alert")
        ward = Styled(f"+{fighter.ward}", "defense strong") if fighter.ward else None
        return [meter(*fighter.hp, room - wards, "hp", digits), ward]

    return Column("HP", width + wards, cell)


def badges(fighter: FighterView) -> list[Badge]:
    """All that stands beside a fighter, the most pressing first."""
    flags = {
        "hidden": fighter.hidden,
        f"“{fighter.players_name}”": bool(fighter.players_name),
        "real dice": fighter.real_dice and bool(fighter.letter),
    }
    marks = [Badge(flag, role="dim") for flag, holds in flags.items() if holds]
    return [*(() if fighter.down else fighter.statuses), *fighter.tags, *marks]


def badge_text(badge: Badge, letters: int | None = None) -> Line:
    """With `letters`, its name is shortened to so many."""
    gap = " " if badge.detail and letters is None else ""
    name = badge.name if letters is None else badge.name.replace("The ", "").replace(" ", "")[:letters]
    return [Styled(f"{name}{gap}{badge.detail}", badge.role)]


def squeezed(each: Sequence[Badge], width: int) -> Line:
    """In one row: names shrink to fit, and then the last give way. `+2` would read as stacks."""
    for letters in (None, 5, 3):
        row = join(_GAP if letters is None else " ", (badge_text(badge, letters) for badge in each))
        if width_of(row) <= width:
            return row
    for kept in range(len(each) - 1, 0, -1):
        row = line(join(" ", (badge_text(one, 3) for one in each[:kept])), Styled("…", "dim"))
        if width_of(row) <= width:
            return row
    return clip(join(_GAP, map(badge_text, each)), width)


def _statuses(
    fighter: FighterView, statuses: Statuses, width: int, width_below: int, spare_rows: int
) -> tuple[Line, list[Line]]:
    """What goes at the end of a fighter's row, and the rows for what does not fit there."""
    each, extras = badges(fighter), () if fighter.down else statuses.extras(fighter)
    if not (each or extras):
        return [], []
    texts = [badge_text(badge) for badge in each]
    if not texts or width_of(join(_GAP, texts)) <= width:
        row = next(iter(packed([*texts, *extras], width, _GAP)), [])
        return row if width_of(row) <= width else [], []
    beside = packed(texts, width, _GAP)[0] if width_of(texts[0]) <= width else []
    below = packed(texts[(len(beside) + 1) // 2 :], width_below, _GAP)
    return (beside, below) if len(below) <= spare_rows else (squeezed(each, width), [])


def _heading(frame: Frame[Any], fighter: FighterView, letters: int) -> Line:
    role = "key" if frame.targeting and frame.targeting.at else "dim"
    return [frame.mark(fighter), Styled(fighter.letter.ljust(letters), role), name_of(fighter)]


def _renamed(heading: Line, name: str) -> Line:
    return [*heading[:-1], heading[-1]._replace(text=name)]


def _fallen(frame: Frame[Any], fallen: Sequence[FighterView], width: int, max_rows: int) -> list[Line]:
    """By name while they fit, and else by their count."""
    if not fallen:
        return []
    label, focus = Styled(" DOWN ", "alert"), frame.focus

    def named(one: FighterView, name: str | None = None) -> Line:
        heading = _heading(frame, one, len(one.letter) + 1 if one.letter else 0)
        text = tappable(_renamed(heading, name) if name else heading, "fighter", one.id)
        return tint(text, "chosen") if one is focus and not frame.view.players else text

    rows = packed(map(named, fallen), width - len(label.text), Styled(" "))
    if len(rows) > min(max_rows, 2):
        short = short_names(frame.view.fighters)
        rows = packed((named(one, short[one.id]) for one in fallen), width - len(label.text), Styled(" "))
    if len(rows) <= min(max_rows, 2):
        return [line(" " * len(label.text) if at else label, row) for at, row in enumerate(rows)]
    return [
        line(label, Styled(f" {len(fallen)} in all ", "dim"), (named(one) for one in fallen if one is focus))
    ]


def _top_border(title: str, lead: int, columns: Sequence[tuple[str, int]], width: int) -> Line:
    top, start = line(Styled("╭─ ", "edge"), Styled(title, "title"), " "), 2 + lead + len(_GAP.text)
    for heading, room in columns:
        rule = start - 1 - width_of(top)
        if heading and rule >= 0 and start + cells(heading) + 2 < width:
            top += line(Styled("─" * rule, "edge"), " ", Styled(heading, "dim"), " ")
        start += room + len(_GAP.text)
    return fit([top, Styled("─" * (width - 1 - width_of(top)) + "╮", "edge")], width)
