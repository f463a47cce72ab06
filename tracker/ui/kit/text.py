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


class Styled(NamedTuple):
    text: str
    #: One or more of the roles in palette.py, with spaces between; later ones win.
    role: str = ""
    tap: Tap | None = None


Line: TypeAlias = list[Styled]
Textlike: TypeAlias = "str | Styled | Span | Iterable[Textlike] | None"
_REMEMBERED = 4096
_TEXT = itemgetter(0)
#: Styled without its defaults, for loops over every run in a row: it takes half the time.
_styled = partial(tuple.__new__, Styled)
_WORDS = re.compile(r" +|[^ ]+")
_LAST_NUMBER = re.compile(r"[^\W\d] ([0-9]{1,3})$")


def line(*parts: Textlike) -> Line:
    """Flattens strings, runs, the engine's spans and lists of them. None is left out."""
    runs: Line = []
    _flatten(parts, runs)
    return runs


def _flatten(parts: Iterable[Any], runs: Line) -> None:
    for part in parts:
        kind = type(part)
        if kind is Styled:
            runs.append(part)
        elif kind is str:
            runs.append(_unstyled(part))
        elif kind is Span:
            runs.append(Styled(*part))
        elif part is not None:
            _flatten(part, runs)


class _Widths(dict[str, int]):
    """A frame measures thousands of texts, nearly all of them old. `lru_cache` takes twice as long."""

    def __missing__(self, text: str) -> int:
        if len(self) >= _REMEMBERED:
            self.clear()
        return self.setdefault(text, cell_len(text))


cells = _Widths().__getitem__


@lru_cache(maxsize=_REMEMBERED)
def _unstyled(text: str) -> Styled:
    return Styled(text if text.isprintable() else plain(text))


def width_of(runs: Line) -> int:
    return sum(map(cells, map(_TEXT, runs)))


def text_in(runs: Line) -> str:
    return "".join(run.text for run in runs)


def fit(parts: Textlike, width: int, align: Literal["left", "right", "center"] = "left") -> Line:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    runs: Line = []
    _flatten(parts if type(parts) is list else (parts,), runs)
    spare = width - sum(map(cells, map(_TEXT, runs)))
    if spare < 0:
        return _cut(runs, width)
    if spare and align != "left":
        before = spare if align == "right" else spare // 2
        runs.insert(0, _unstyled(" " * before))
        spare -= before
    if spare:
        runs.append(_unstyled(" " * spare))
    return runs


def clip(parts: Textlike, width: int) -> Line:
    """At most `width` cells."""
    runs = line(parts)
    return runs if width_of(runs) <= width else _cut(runs, width)


def spread(left: Textlike, right: Textlike, width: int) -> Line:
    """One thing at each end of a line. The left gives way."""
    end = clip(right, width)
    return fit(left, width - width_of(end)) + end


def join(separator: Textlike, items: Iterable[Textlike]) -> Line:
    """The items that are not empty, with the separator between them."""
    joined, between = Line(), line(separator)
    for runs in map(line, filter(None, items)):
        if any(map(_TEXT, runs)):
            joined += between + runs if joined else runs
    return joined


def tint(parts: Textlike, role: str) -> Line:
    return [_styled((text, f"{old} {role}", tap)) for text, old, tap in line(parts)]


def tappable(parts: Textlike, verb: str, what: object) -> Line:
    tap = Tap(verb, str(what))
    return [_styled((text, role, own or tap)) for text, role, own in line(parts)]


def wrap(parts: Textlike, width: int, indent: int = 0) -> list[Line]:
    """Breaks between words. Lines after the first are indented."""
    runs, width = line(parts), max(width, indent + 2)
    if width_of(runs) <= width:
        return [runs]
    lines: list[Line] = [[]]
    used, touching = 0, False
    for run in runs:
        for word in _WORDS.findall(run.text):
            for piece in chop_cells(word, width - indent) if cells(word) > width - indent else [word]:
                if used + cells(piece) > width:
                    if piece.isspace():
                        used, touching = width, False
                        continue
                    carried = _word_so_far(lines[-1], width - indent - cells(piece)) if touching else []
                    lines.append([Styled(" " * indent), *carried])
                    used = indent + width_of(carried)
                lines[-1].append(Styled(piece, run.role, run.tap))
                used, touching = used + cells(piece), not piece.isspace()
    return lines


def _word_so_far(row: Line, room: int) -> Line:
    """Takes a word off a row's end, to stay with what touches it in another role, such as a comma."""
    start = next((at for at in range(len(row), 0, -1) if row[at - 1].text.isspace()), 0)
    word = row[start:]
    if start <= 1 or width_of(word) > room:
        return []
    del row[start:]
    return word


def paragraphs(text: str, width: int, role: str = "") -> list[Line]:
    return [row for part in text.splitlines() for row in wrap(Styled(plain(part), role), width)]


def _cut(runs: Line, width: int) -> Line:
    kept: Line = []
    room = width - 1
    if width > 0:
        for run in runs:
            if cells(run.text) > room:
                # The number is what tells Rat 1 from Rat 2, so it is the last to go.
                found = _LAST_NUMBER.search(run.text) if run is runs[-1] else None
                number = found[1] if found and len(found[1]) + 2 <= room else ""
                return [*kept, run._replace(text=f"{set_cell_size(run.text, room - len(number))}…{number}")]
            kept.append(run)
            room -= cells(run.text)
    return kept
