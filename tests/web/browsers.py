"""The machine's own browser, driven by Playwright."""

import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import Error, sync_playwright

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


def button(page, name):
    """The first one in sight whose accessible name begins so."""
    return page.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first


def tap(page, *names):
    for name in names:
        button(page, name).click()
