"""The Textual app: a stack of pages on one canvas.

Each key goes straight to the top page and is finished with before the next is read, so a burst of keys
arrives whole and in order even when one of them opens another page.
"""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from textual import constants, events
from textual.app import App, ComposeResult

from tracker.engine.core.errors import TrackerError
from tracker.storage.campaign import Campaign
from tracker.ui.canvas import Canvas
from tracker.ui.keyboard import REPORT_BASE_LAYOUT, PlacedKey, key_name, use_key_parser
from tracker.ui.kit.dialogs import Confirm, LayoutNotice
from tracker.ui.kit.page import Page
from tracker.ui.layouts import is_other_script, latin_key
from tracker.ui.palette import Palette
from tracker.ui.preferences import Preferences

if TYPE_CHECKING:
    from tracker.ui.serving import Serving
    from tracker.web.addresses import Listen

_SMALLEST = (40, 12)
_TICK, _CONTENT_TICK = 0.2, 1.0


class TrackerApp(App[None], inherit_bindings=False):
    TITLE = "Battle Tracker"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, campaign: Campaign, first: Page) -> None:
        super().__init__()
        use_key_parser()
        self.campaign = campaign
        self.preferences = Preferences.load()
        self.pages: list[Page] = []
        self.crash: Exception | None = None
        #: The table, once the GM has opened it to browsers, and where it listens if not in the usual place.
        self.serving: Serving | None = None
        self.listen: Listen | None = None
        self._drawn_for: object = None
        if self.preferences.theme in self.available_themes:
            # Textual applies the theme as it starts. Assigning it would parse the styles once more.
            self.set_reactive(App.theme, self.preferences.theme)
        self.canvas = Canvas(Palette(self.current_theme))
        self.open(first)

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def open(self, page: Page) -> None:
        self.look_at_content()
        page.app = self
        self.pages.append(page)
        page.opened()

    def perform(self, app_action: str, fight: Page) -> None:
        """The pages that these open import the fight's page, so it reaches them through the app."""
        from tracker.ui.fight import app_actions

        getattr(app_actions, app_action)(fight)

    def leave(self, page: Page) -> None:
        """Closes a page, unless it is the only one."""
        if page in self.pages and len(self.pages) > 1:
            was_on_top = page is self.page
            self.pages.remove(page)
            page.closed()
            if was_on_top:
                self.page.opened()

    def go_to(self, page: Page) -> None:
        """Makes this the only page."""
        self.close_pages()
        self.open(page)

    def close_pages(self) -> None:
        while self.pages:
            self.pages.pop().closed()

    def look_at_content(self) -> bool:
        """Tells the pages if content files have changed on disk."""
        changed = self.campaign.refresh_if_changed()
        if changed:
            for page in self.pages:
                page.content_changed()
        return changed

    def beneath(self, page: Page) -> Page | None:
        at = self.pages.index(page) if page in self.pages else 0
        return self.pages[at - 1] if at else None

    def unless_at_risk(self, then: Callable[[], object], verb: str) -> None:
        """Does something that closes the pages, asking first if work would be lost."""
        risks = [risk for page in self.pages if (risk := page.at_risk())]
        if not risks:
            then()
        elif self.page.title != "Not saved":
            self.open(Confirm("Not saved", "\n".join(risks), {"y": (f"{verb} anyway", then)}))

    def quit(self) -> None:
        self.unless_at_risk(self.exit, "quit")

    def start_serving(self, serving: "Serving") -> None:
        self.serving = serving
        if self.is_running:
            self.run_worker(serving.server.serve(), group="serving")

    def stop_serving(self) -> None:
        if self.serving and not self.workers.cancel_group(self, "serving"):
            self.serving.server.close()
        self.serving = None

    def use_theme(self, theme: str) -> None:
        self.theme = theme
        self.canvas.palette = Palette(self.current_theme)
        self.canvas.refresh()

    def act(self, action: Callable[[], object]) -> None:
        """Does something to a page, shows any refusal on it, and draws."""
        try:
            action()
        except TrackerError as error:
            self.page.tell(str(error), "alert")
        self.redraw()

    def redraw(self) -> None:
        if self.pages:
            width, height = map(max, self.size, _SMALLEST)
            same_size = (width, height) == self.size == self._drawn_for
            is_painted = same_size and self.is_running and not self._batch_count
            self._drawn_for = self.size
            lines = self.page.draw(width, height)
            for page in self.pages:
                page.wait_for_disk()  # no step is shown before it would outlast a power cut
            if changed := self.canvas.show(lines, is_painted):
                self._display(self.screen, changed)  # type: ignore[arg-type]  # it takes any such update
            if self.serving:
                self.serving.server.publish()  # after the terminal, so that no page delays a key

    def redraw_soon(self) -> None:
        """For other threads."""
        if self.is_running:
            self.post_message(events.Callback(self.redraw))

    def press(self, key: str, latin: str | None = None) -> None:
        """`latin` is what that key types on a US keyboard, if the terminal has said."""
        self.page.message = None
        self.act(lambda: self._press(key, latin))

    def _press(self, key: str, latin: str | None) -> None:
        if key in ("ctrl+c", "ctrl+q"):
            self.quit()
        elif not is_other_script(key) or self.page.typing() or key in self.preferences.keys.values():
            self.page.press(key)
        elif hotkey := latin or latin_key(key):
            self.page.press(hotkey)
        elif not isinstance(self.page, LayoutNotice):
            self.open(LayoutNotice(key))

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        if self.serving:
            self.start_serving(self.serving)
        self._fit()
        self.set_interval(_TICK, self._tick)
        self.set_interval(_CONTENT_TICK, self._watch_content)
        if self._driver and not self.is_headless:
            if not constants.DISABLE_KITTY_KEY:
                self._driver.write(REPORT_BASE_LAYOUT)
            if sys.platform != "win32":
                asyncio.get_running_loop().add_signal_handler(signal.SIGHUP, self._hang_up)
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)

    def _hang_up(self) -> None:
        """The terminal is gone, so there is nothing to restore, and nothing can be written to it."""
        self.close_pages()
        os._exit(128 + signal.SIGHUP)

    def on_resize(self) -> None:
        self.call_next(self._fit)

    def _fit(self) -> None:
        if self.size != self._drawn_for:
            self.redraw()

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)
        elif self.return_code is None:
            self._take(event)

    def _take(self, event: events.Event) -> None:
        match event:
            case events.Key(key="alt+b" | "alt+f" | "alt+backspace" as key) if not self.page.typing():
                # Many terminals send these as Esc and a key, which is all that they can mean here.
                self.press("escape")
                self.press(key.removeprefix("alt+"))
            case events.Key(key="ctrl+j") if "ctrl+j" not in self.preferences.keys.values():
                self.press("enter")  # as it arrives when it was typed before the app took the terminal
            case events.Key():
                self.press(key_name(event), event.latin if isinstance(event, PlacedKey) else None)
            case events.Paste():
                self.page.message = None
                self.act(lambda: self.page.paste(event.text))
            case events.MouseDown(button=1) if tap := self.canvas.tap_at(event.x, event.y):
                self.page.message = None
                self.act(lambda: self.page.tap(tap))
            case events.MouseScrollDown() | events.MouseScrollUp():
                self.act(lambda: self.page.scroll(1 if isinstance(event, events.MouseScrollDown) else -1))

    def _tick(self) -> None:
        with suppress(TrackerError):
            if [page for page in list(self.pages) if page.tick()]:
                self.redraw()

    def _watch_content(self) -> None:
        if self.look_at_content():
            self.redraw()

    def _handle_exception(self, error: Exception) -> None:
        # Textual would print a traceback; launch.py writes it to a file and says where the fight is.
        self.crash = self.crash or error
        self.exit(return_code=1)
