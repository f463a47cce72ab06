"""The app's one widget. It shows a page's lines, and repaints only the rows that have changed."""

from functools import lru_cache
from itertools import groupby, zip_longest
from operator import itemgetter

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tracker.engine.core.words import plain
from tracker.ui.kit.blocks import Block
from tracker.ui.kit.text import Tap, cells
from tracker.ui.palette import Palette

_TEXT, _ROLE = itemgetter(0), itemgetter(1)


class Canvas(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"

    def __init__(self, palette: Palette) -> None:
        super().__init__()
        self.palette = palette
        self.lines: Block = []
        self._strips: dict[int, Strip] = {}
        self._styles: dict[str, Style] = {}
        self._appearance: object = None
        self._segment = lru_cache(maxsize=2048)(self._make_segment)

    def show(self, lines: Block) -> None:
        old, self.lines = self.lines, lines
        changed = [y for y, (was, row) in enumerate(zip_longest(old, lines)) if row != was]
        for y in changed:
            self._strips.pop(y, None)
        if changed:
            width = self.size.width
            self.refresh(*(Region(0, y, width, 1) for y in changed))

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
        appearance = self.palette, self.get_line_filters()
        if appearance != self._appearance:
            self._appearance, self._styles, self._strips = appearance, {}, {}
            self._segment.cache_clear()
        ground = self._style("")
        return [self.render_line(y).crop_extend(crop.x, crop.right, ground) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        if y not in self._strips:
            row = self.lines[y] if y < len(self.lines) else []
            runs = [self._segment("".join(map(_TEXT, runs)), role) for role, runs in groupby(row, _ROLE)]
            self._strips[y] = Strip(runs, sum(map(cells, map(_TEXT, runs))))
        return self._strips[y]

    def _make_segment(self, text: str, role: str) -> Segment:
        # The last guard: whatever a page has let through, no control code reaches the terminal.
        return Segment(plain(text), self._style(role))

    def _style(self, role: str) -> Style:
        """After Textual's filters, such as the one for NO_COLOR."""
        if role not in self._styles:
            segments = [Segment("", self.palette.style(role))]
            for filter in self.get_line_filters():
                segments = filter.apply(segments, self.background_colors[1])
            self._styles[role] = segments[0].style or Style()
        return self._styles[role]
