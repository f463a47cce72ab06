"""Lines of plain text with roles, measured in terminal cells. No string here is ever read as markup."""

import re
from collections.abc import Iterable
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any, Literal, NamedTuple, TypeAlias

from rich.cells import cell_len, chop_cells, set_cell_size

from tracker.engine.core.narrator import Span
from tracker.engine.core.words import plain


class Tap(NamedTuple):
    """What a click means to the page: `Tap("key", "space")`, `Tap("fighter", id)`, `Tap("row", "3")`."""

    verb: str
    what: str


class Ink(NamedTuple):
    text: str
    #: One or more of the roles in palette.py, with spaces between; later ones win.
    role: str = ""
    tap: Tap | None = None


Line: TypeAlias = list[Ink]
Bits: TypeAlias = "str | Ink | Span | Iterable[Bits] | None"
_REMEMBERED = 4096
_TEXT = itemgetter(0)
#: Ink without its defaults, for loops over every ink in a row: it takes half the time.
_ink = partial(tuple.__new__, Ink)
_WORDS = re.compile(r" +|[^ ]+")
_LAST_NUMBER = re.compile(r"[^\W\d] ([0-9]{1,3})$")


def line(*bits: Bits) -> Line:
    """Flattens strings, inks, the engine's spans and lists of them. None is left out."""
    inks: Line = []
    _pour(bits, inks)
    return inks


def _pour(bits: Iterable[Any], inks: Line) -> None:
    for bit in bits:
        kind = type(bit)
        if kind is Ink:
            inks.append(bit)
        elif kind is str:
            inks.append(_unstyled(bit))
        elif kind is Span:
            inks.append(Ink(*bit))
        elif bit is not None:
            _pour(bit, inks)


class _Widths(dict[str, int]):
    """A frame measures thousands of texts, nearly all of them old. This is twice as quick as `lru_cache`."""

    def __missing__(self, text: str) -> int:
        if len(self) > _REMEMBERED:
            self.clear()
        self[text] = width = cell_len(text)
        return width


cells = _Widths().__getitem__


@lru_cache(maxsize=_REMEMBERED)
def _unstyled(text: str) -> Ink:
    return Ink(text if text.isprintable() else plain(text))


def width_of(inks: Line) -> int:
    return sum(map(cells, map(_TEXT, inks)))


def text_in(inks: Line) -> str:
    return "".join(ink.text for ink in inks)


def fit(bits: Bits, width: int, align: Literal["left", "right", "center"] = "left") -> Line:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    inks: Line = []
    _pour(bits if type(bits) is list else (bits,), inks)
    spare = width - sum(map(cells, map(_TEXT, inks)))
    if spare < 0:
        return _cut(inks, width)
    if spare and align != "left":
        before = spare if align == "right" else spare // 2
        inks.insert(0, _unstyled(" " * before))
        spare -= before
    if spare:
        inks.append(_unstyled(" " * spare))
    return inks


def clip(bits: Bits, width: int) -> Line:
    """At most `width` cells."""
    inks = line(bits)
    return inks if width_of(inks) <= width else _cut(inks, width)


def spread(left: Bits, right: Bits, width: int) -> Line:
    """One thing at each end of a line. The left gives way."""
    end = clip(right, width)
    return fit(left, width - width_of(end)) + end


def join(separator: Bits, items: Iterable[Bits]) -> Line:
    """The items that are not empty, with the separator between them."""
    joined, between = Line(), line(separator)
    for inks in map(line, filter(None, items)):
        if any(map(_TEXT, inks)):
            joined += between + inks if joined else inks
    return joined


def tint(bits: Bits, role: str) -> Line:
    return [_ink((text, f"{old} {role}", tap)) for text, old, tap in line(bits)]


def tappable(bits: Bits, verb: str, what: object) -> Line:
    tap = Tap(verb, str(what))
    return [_ink((text, role, own or tap)) for text, role, own in line(bits)]


def wrap(bits: Bits, width: int, indent: int = 0) -> list[Line]:
    """Breaks between words. Lines after the first are indented."""
    inks, width = line(bits), max(width, indent + 2)
    if width_of(inks) <= width:
        return [inks]
    lines: list[Line] = [[]]
    used = 0
    for ink in inks:
        for word in _WORDS.findall(ink.text):
            for piece in chop_cells(word, width - indent) if cells(word) > width - indent else [word]:
                if used + cells(piece) > width:
                    if piece.isspace():
                        used = width
                        continue
                    lines.append([Ink(" " * indent)])
                    used = indent
                lines[-1].append(Ink(piece, ink.role, ink.tap))
                used += cells(piece)
    return lines


def paragraphs(text: str, width: int, role: str = "") -> list[Line]:
    return [row for part in text.splitlines() for row in wrap(Ink(plain(part), role), width)]


def _cut(inks: Line, width: int) -> Line:
    kept: Line = []
    room = width - 1
    for ink in inks if width > 0 else ():
        if cells(ink.text) > room:
            # The number is what tells Rat 1 from Rat 2, so it is the last to go.
            found = _LAST_NUMBER.search(ink.text) if ink is inks[-1] else None
            number = found[1] if found and len(found[1]) + 2 <= room else ""
            return [*kept, ink._replace(text=f"{set_cell_size(ink.text, room - len(number))}…{number}")]
        kept.append(ink)
        room -= cells(ink.text)
    return kept
