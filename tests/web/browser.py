"""A real browser at a served table."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import Error, sync_playwright

from tracker.web.addresses import Listen
from tracker.web.background import BackgroundServer
from tracker.web.room import Room

PHONE, WALL = {"width": 360, "height": 740}, {"width": 1920, "height": 1080}
NO_BROWSER = "There is no Chromium, Chrome or Edge on this machine, so the pages are not tested in one."
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def launched():
    """The machine's own browser, or None."""
    on_path = filter(None, map(shutil.which, ["chromium", "chromium-browser"]))
    ways = [{"executable_path": path} for path in on_path] + [{"channel": "chrome"}, {"channel": "msedge"}]
    with sync_playwright() as playwright:
        for way in ways:
            try:
                browser = playwright.chromium.launch(args=_QUIET, **way)
            except Error:
                continue
            yield browser
            browser.close()
            return
        yield None


class Served:
    """A table on loopback, with the GM's side of it. `table` can be replaced by the next fight."""

    def __init__(self, table, port=0):
        self.table, self.room = table, Room(table.campaign, lambda: self.table)
        self.background = BackgroundServer(self.room, Listen("127.0.0.1", port), lambda: None)
        self.port = self.background.server.port

    def __enter__(self):
        self.background.__enter__()
        return self

    def __exit__(self, *_):
        self.background.__exit__()

    @property
    def join_url(self):
        return f"http://127.0.0.1:{self.port}/{self.room.seating.join}/"

    @property
    def screen_url(self):
        return f"http://127.0.0.1:{self.port}/{self.room.seating.screen}/"

    def call(self, change):
        return self.background.call(change)

    def do(self, commands):
        for command in commands.split(";"):
            self.call(lambda command=command: self.table.do(command))

    @property
    def state(self):
        return self.call(self.table.state)

    def fighter(self, name):
        return next(one for one in self.state["fighters"] if one["name"] == name)
