"""What a key sends to the terminal: the rows that it changed, as Textual itself would paint them."""

import asyncio
import re
import time

import pytest
from rich.text import Text

from tests.support import shipped_encounters
from tests.ui.driver import Driver
from tracker.storage import files, record
from tracker.table import Table
from tracker.ui.app import TrackerApp
from tracker.ui.canvas import RowsUpdate
from tracker.ui.kit.text import Styled
from tracker.ui.screens.opening import fight_page


def looks(codes, console):
    """Each character with its style."""
    text = Text.from_ansi(codes)
    return [(letter, text.get_style_at_offset(console, at)) for at, letter in enumerate(text.plain)]


class Watched(TrackerApp):
    def _display(self, screen, renderable):
        if isinstance(renderable, RowsUpdate):
            _, *parts = re.split(r"\x1b\[(\d+);1H", renderable.render_segments(self.console))
            style = ""
            for number, codes in zip(parts[::2], parts[1::2], strict=True):
                self.sent[int(number) - 1] = looks(style + codes, self.console)
                style = "".join(re.findall(r"\x1b\[[\d;]*m", style + codes)[-2:])


def test_the_rows_that_keys_send_make_the_screen_that_textual_would_paint(campaign):
    async def play():
        app = Watched(campaign, fight_page(Table.open(shipped_encounters("clash")[0], campaign, 1)))
        app.sent = {}

        def painted():
            rows = app.canvas.render_lines(app.canvas.size.region)
            return {y: looks(row.render(app.console), app.console) for y, row in enumerate(rows)}

        async with app.run_test(size=(80, 24)) as pilot:
            await pilot.pause()
            for theme in ("textual-dark", "textual-light"):
                app.use_theme(theme)
                await pilot.pause()
                for key in ("space", "A", "down", "?", "escape"):
                    before, app.sent = painted(), {}
                    app.press(key)
                    assert app.sent and before | app.sent == painted(), key
            assert 0 < len(app.sent) <= 24
            app.sent = {}
            app.redraw()
            assert not app.sent

    asyncio.run(play())


def test_no_control_code_of_a_pages_reaches_the_terminal():
    update = RowsUpdate([[Styled("a\x1b[2Jb\n")]], [0], lambda role: "")
    assert update.render_segments(None) == "\x1b[1;1Ha\ufffd[2Jb \x1b[0m"


@pytest.mark.parametrize("keys", [["space"], ["R", "enter"]], ids=["on top", "beneath"])
def test_no_step_is_shown_before_it_is_on_the_disk(campaign, monkeypatch, keys):
    screen, happened = Driver.on(campaign, shipped_encounters("clash")[0]), []
    table = screen.app.page.table
    table.do("start")
    screen.press(*keys[:-1])

    def slowly(*arguments):
        time.sleep(0.05)
        files.replace(*arguments)
        happened.append("saved")

    monkeypatch.setattr(record, "replace", slowly)
    monkeypatch.setattr(screen.app.canvas, "show", lambda *_: happened.append("shown"))
    screen.app.press(keys[-1])
    assert happened == ["saved", "shown"]
