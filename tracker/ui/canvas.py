"""The app's one widget. It shows a page's lines, and repaints only the rows that have changed."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import groupby, zip_longest
from operator import itemgetter

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual._compositor import CompositorUpdate
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tracker.engine.core.words import plain
from tracker.ui.kit.blocks import Block
from tracker.ui.kit.text import Tap, cells
from tracker.ui.palette import Palette

_TEXT, _ROLE = itemgetter(0), itemgetter(1)
_RESET = "\x1b[0m"


class RowsUpdate(CompositorUpdate):
    """Whole rows of the screen, as the terminal is sent them."""

    def __init__(self, lines: Block, rows: Iterable[int], code_of: Callable[[str], str]) -> None:
        self._lines, self._rows, self._code_of = lines, rows, code_of

    def render_segments(self, console: Console) -> str:
        parts, last_role = [], None
        for y in self._rows:
            parts.append(f"\x1b[{y + 1};1H")
            for text, role, _ in self._lines[y]:
                if role != last_role:
                    parts.append(self._code_of(role))
                    last_role = role
                parts.append(text if text.isprintable() else plain(text))
        return "".join(parts) + _RESET


class Canvas(Widget):
    """It is the last guard: whatever a page has let through, no control code reaches the terminal."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"

    def __init__(self, palette: Palette) -> None:
        super().__init__()
        self.palette = palette
        self.lines: Block = []
        self._appearance: object = None
        self._style, self._code = cache(self._style_of), cache(self._code_of)

    def show(self, lines: Block, is_painted: bool) -> RowsUpdate | None:
        """If the terminal shows the last lines whole, gives the changed rows for the app to send.

        Otherwise Textual paints them all. To leave every key to it would add a sixth to the time.
        """
        old, self.lines = self.lines, lines
        if not is_painted:
            self.refresh()
            return None
        self._check_appearance()
        changed = [y for y, (was, row) in enumerate(zip_longest(old, lines)) if row != was]
        return RowsUpdate(lines, changed, self._code) if changed else None

    def tap_at(self, x: int, y: int) -> Tap | None:
        if not 0 <= y < len(self.lines):
            return None
        for run in self.lines[y]:
            x -= cells(run.text)
            if x < 0:
                return run.tap
        return None

    def render_lines(self, crop: Region) -> list[Strip]:
        """It has no border or padding, so it can do without Textual's own pass, which doubles the work."""
        self._check_appearance()
        ground = self._style("")
        return [self.render_line(y).crop_extend(crop.x, crop.right, ground) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        runs = groupby(self.lines[y] if y < len(self.lines) else [], _ROLE)
        return Strip([Segment(plain("".join(map(_TEXT, alike))), self._style(role)) for role, alike in runs])

    def _check_appearance(self) -> None:
        if (appearance := (self.palette, self.get_line_filters())) != self._appearance:
            self._appearance = appearance
            self._style.cache_clear()
            self._code.cache_clear()

    def _style_of(self, role: str) -> Style:
        """After Textual's filters, such as the one for NO_COLOR."""
        segments = [Segment("", self.palette.style(role))]
        for filter in self.get_line_filters():
            segments = filter.apply(segments, self.background_colors[1])
        return segments[0].style or Style()

    def _code_of(self, role: str) -> str:
        """What makes the terminal write in that role's style, with as many colours as it has."""
        sample = Strip([Segment("\0", self._style(role))]).render(self.app.console)
        return _RESET + sample.partition("\0")[0]
