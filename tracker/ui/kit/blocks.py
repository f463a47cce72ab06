"""Rectangles of lines: panes, and ways to put them together. One block on another is `a + b`."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import TypeAlias

from tracker.ui.kit.text import Line, Styled, Textlike, clip, fit, line, width_of

#: Lines that all have the same width.
Block: TypeAlias = list[Line]


def block(rows: Sequence[Textlike], width: int, height: int) -> Block:
    """Exactly that size, with no border."""
    height = max(0, height)
    return [fit(row, width) for row in rows[:height]] + [[Styled(" " * width)]] * (height - len(rows))


def pane(
    title: Textlike,
    rows: Sequence[Textlike],
    width: int,
    height: int,
    corner: Textlike = None,
    foot: Textlike = None,
    edge: str = "edge",
) -> Block:
    """A bordered block. Its rows have `width - 4` cells, and there is room for `height - 2` of them."""
    if height < 2 or width < 6:
        return block([], width, height)
    if len(rows) > height - 2 and foot is None:
        foot = Styled(f"{len(rows) - height + 2} more", "dim")
    left, right = Styled("│ ", edge), Styled(" │", edge)
    inside = [[left, *row, right] for row in block(rows, width - 4, height - 2)]
    heading = Styled(title, "title") if isinstance(title, str) else title
    note = Styled(corner, "dim") if isinstance(corner, str) else corner
    return [border("╭╮", heading, note, width, edge), *inside, border("╰╯", None, foot, width, edge)]


def border(ends: str, left: Textlike, right: Textlike, width: int, edge: str = "edge") -> Line:
    start = _label(left, width - 4)
    end = _label(right, width - 4 - width_of(start))
    rule = "─" * (width - 4 - width_of(start) - width_of(end))
    return line(Styled(f"{ends[0]}─", edge), start, Styled(rule, edge), end, Styled(f"─{ends[1]}", edge))


def joining(under: Block) -> Block:
    """Its first row, a border, made to serve both the pane above and the pane below."""
    if not under or len(under[0]) < 2:
        return under
    first, *rest, last = under[0]
    return [
        [first._replace(text=f"├{first.text[1:]}"), *rest, last._replace(text=f"{last.text[:-1]}┤")],
        *under[1:],
    ]


def beside(*blocks: Block) -> Block:
    """Blocks of one height, side by side."""
    return [list(chain.from_iterable(rows)) for rows in zip_longest(*blocks, fillvalue=[])]


def shares(total: int, parts: int) -> list[int]:
    """`total` cells in so many parts, as even as they can be."""
    return [total // parts + (part < total % parts) for part in range(parts)]


def window(count: int, room: int, focus: int = 0) -> range:
    """Which of `count` rows to draw so that the focused one is in sight, with its neighbours."""
    first = max(0, min(focus - (room - 1) // 2, count - room))
    return range(first, min(count, first + max(0, room)))


def beyond(shown: range, count: int) -> Styled | None:
    """For a pane's foot: how many rows are out of sight."""
    ways = [(shown.start, "↑"), (count - shown.stop, "↓")]
    said = "  ".join(f"{arrow} {rows} more" for rows, arrow in ways if rows > 0)
    return Styled(said, "dim") if said else None


def cover(under: Block, over: Block, from_bottom: int = 0) -> Block:
    """Draws full-width lines over the foot of a block."""
    end = max(0, len(under) - from_bottom)
    over = over[max(0, len(over) - end) :]
    return under[: end - len(over)] + over + under[end:]


def _label(text: Textlike, room: int) -> Line:
    runs = line(text)
    return line(" ", clip(runs, room - 2), " ") if room > 4 and width_of(runs) else []
