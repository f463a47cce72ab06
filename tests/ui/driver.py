"""Drives the real app by keys, without its event loop, so that a whole fight takes a moment."""

import tomllib
from textwrap import dedent

from textual.geometry import Size

from tests.support import sensible_line
from tracker.engine.core.content.library import Source
from tracker.table import Table
from tracker.ui.app import TrackerApp
from tracker.ui.kit.text import text_in, width_of
from tracker.ui.screens.opening import fight_page
from tracker.web.addresses import Listen

SIZES = [(80, 24), (120, 36), (200, 50)]


class _Unplugged(TrackerApp):
    size = Size(80, 24)
    copied = None
    quitted = False

    def copy_to_clipboard(self, text):
        self.copied = text

    def exit(self, *_, **__):
        self.quitted = True


class Driver:
    def __init__(self, campaign, page, size=(80, 24)):
        self.app = _Unplugged(campaign, page)
        self.app.listen = Listen("127.0.0.1", 0)
        self.keys = 0
        self.resize(*size)

    @classmethod
    def on(cls, campaign, encounter, size=(80, 24), seed=1):
        """A fight from a path, or from an encounter written as TOML."""
        if isinstance(encounter, str):
            table = Table.start(Source("encounter.toml", tomllib.loads(dedent(encounter))), campaign, seed)
        else:
            table = Table.open(encounter, campaign, seed)
        return cls(campaign, fight_page(table), size)

    def resize(self, width, height):
        self.app.size = Size(width, height)
        self.app.redraw()
        return self._checked()

    def press(self, *keys):
        for key in keys:
            self.keys += 1
            self.app.press(key)
        return self._checked()

    def type(self, text):
        return self.press(*("space" if key == " " else "enter" if key == "\n" else key for key in text))

    def command(self, line):
        return self.type(f":{line}\n")

    def click(self, text):
        """Clicks the last place that shows `text`."""
        y, row = [(y, row) for y, row in enumerate(self.lines) if text in row][-1]
        tap = self.app.canvas.tap_at(row.index(text), y)
        self.app.act(lambda: self.app.page.tap(tap))
        return self._checked()

    def play_out(self):
        """To the end, with the keys that let the app choose."""
        while not self.table.battle.fight.result or self.table.battle.fight.question:
            self.press(
                {"pick": "1", "auto": "A", "next": "space"}[sensible_line(self.table.battle).split()[0]]
            )
            assert self.keys < 3000, self.text
        return self

    def row(self, *words):
        """The first row that has all the words."""
        return next((line for line in self.lines if all(word in line for word in words)), None)

    def close(self):
        self.app.stop_serving()
        self.app.close_pages()

    @property
    def page(self):
        return self.app.page

    @property
    def table(self):
        return next(page.table for page in reversed(self.app.pages) if hasattr(page, "table"))

    @property
    def state(self):
        return self.table.state()

    def fighter(self, name):
        return next(fighter for fighter in self.state["fighters"] if fighter["name"] == name)

    @property
    def lines(self):
        return [text_in(row) for row in self.app.canvas.lines]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def prompt(self):
        return self.lines[-2]

    def _checked(self):
        """Every frame fills the screen exactly, in roles that the palette knows."""
        rows, (width, height) = self.app.canvas.lines, self.app.size
        assert [width_of(row) for row in rows] == [max(width, 40)] * max(height, 12), self.text
        for role in {run.role for row in rows for run in row}:
            self.app.canvas.palette.style(role)
        return self
