"""A list with a cursor, which typing can narrow."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar

from tracker.engine.core.words import fold
from tracker.ui.kit.blocks import Block, beyond, pane, window
from tracker.ui.kit.text import Line, Styled, Textlike, clip, fit, line, tappable, tint, width_of

T = TypeVar("T")
MOVES = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
_NARROWEST_PREVIEW = 32
#: How much of a detail is worth a wider pane.
_DETAIL = 10
_ENDS = ("home", "end")


@dataclass
class Item(Generic[T]):
    value: T
    label: str
    #: Shown beside the label, and searched too.
    detail: str = ""
    #: A heading over each run of items that share it.
    group: str = ""
    #: Shown at the right, such as its key.
    mark: Textlike = field(default=None, repr=False)

    @cached_property
    def folded(self) -> tuple[str, str]:
        return fold(self.label), fold(f"{self.label} {self.detail} {self.group}")


def narrowed(items: Iterable[Item[T]], search: str) -> list[Item[T]]:
    """The items that have every word of the search, best first."""
    words, whole = [fold(word) for word in search.split()], fold(search)
    found = [item for item in items if all(word in item.folded[1] for word in words)]

    def distance(item: Item[T]) -> tuple[bool, ...]:
        label = item.folded[0]
        return label != whole, not label.startswith(whole), whole not in label

    return sorted(found, key=distance) if whole else found


def chosen(text: Textlike, width: int, on: bool) -> Line:
    """A row of a list, with the cursor's mark and colour if it is on it."""
    row = fit([Styled("▸ " if on else "  ", "key"), text], width)
    return tint(row, "chosen") if on else row


class Listing(Generic[T]):
    def __init__(self, items: Sequence[Item[T]], marks_give_way: bool = False) -> None:
        """With `marks_give_way`, a row loses its mark before its label is cut."""
        self.items, self.marks_give_way = items, marks_give_way
        self.shown = list(items)
        self.cursor = 0
        self.searched = ""

    @property
    def current(self) -> Item[T] | None:
        return self.shown[self.cursor] if self.shown else None

    def search(self, text: str) -> None:
        if text != self.searched:
            self.shown, self.searched, self.cursor = narrowed(self.items, text), text, 0

    def point_at(self, wanted: Callable[[T], bool]) -> None:
        self.cursor = next((at for at, item in enumerate(self.shown) if wanted(item.value)), self.cursor)

    def press(self, key: str) -> bool:
        """False if the key is not one that moves. A single step goes round at the ends."""
        if key in _ENDS:
            self.cursor = max(0, len(self.shown) - 1) if key == "end" else 0
        elif key in MOVES and self.shown:
            to, count = self.cursor + MOVES[key], len(self.shown)
            self.cursor = to % count if abs(MOVES[key]) == 1 else max(0, min(to, count - 1))
        return key in MOVES or key in _ENDS

    def tapped(self, row: str) -> bool:
        """Moves the cursor to a row that was clicked. True if it was there already."""
        was, self.cursor = self.cursor, min(int(row), max(0, len(self.shown) - 1))
        return was == self.cursor

    @cached_property
    def _longest(self) -> int:
        return max(
            (width_of(line(item.label, item.mark or item.detail[:_DETAIL])) for item in self.items), default=0
        )

    def width_beside(self, width: int, usual: int) -> int:
        """For its pane, beside a preview: half the width up to `usual`, or more if that saves a label."""
        return max(min(width // 2, usual), min(self._longest + 8, width - _NARROWEST_PREVIEW, width * 3 // 5))

    def pane(self, title: Textlike, width: int, height: int, empty: str = "Nothing matches.") -> Block:
        rows: list[int | str] = []
        for at, item in enumerate(self.shown):
            if item.group and not self.searched and (not at or item.group != self.shown[at - 1].group):
                rows.append(item.group)
            rows.append(at)
        if not rows:
            return pane(title, [Styled(empty, "dim")], width, height)
        seen = window(len(rows), height - 2, rows.index(self.cursor))
        visible = rows[seen.start : seen.stop]
        longest = max((width_of(line(self.shown[at].label)) for at in visible if type(at) is int), default=0)
        drawn = [
            Styled(at, "heading") if isinstance(at, str) else self._row(at, longest, width - 4)
            for at in visible
        ]
        return pane(title, drawn, width, height, foot=beyond(seen, len(rows)))

    def _row(self, at: int, longest: int, width: int) -> Line:
        item = self.shown[at]
        mark = clip([" ", item.mark], width // 2) if item.mark else []
        if self.marks_give_way and 2 + width_of(line(item.label, mark)) > width:
            mark = []
        room = width - 2 - width_of(mark)
        label = fit(item.label, min(longest, max(room * 3 // 5, room - len(item.detail) - 2), room))
        words = [label, Styled(f"  {item.detail}", "dim")] if item.detail else item.label
        return tappable(chosen([fit(words, room), mark], width, at == self.cursor), "row", at)
