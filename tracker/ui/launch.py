"""Running the app, and what happens if it crashes."""

import gc
import sys
import tempfile
import traceback
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_log_path

from tracker.engine.core.errors import TrackerError
from tracker.storage.campaign import Campaign
from tracker.ui.app import TrackerApp
from tracker.ui.kit.page import Page

if TYPE_CHECKING:
    from tracker.web.addresses import Listen


def launch(campaign: Campaign, first: Page, serve: bool = False, listen: "Listen | None" = None) -> None:
    """Returns when the GM quits. The terminal is restored before any error is raised."""
    app = TrackerApp(campaign, first)
    app.listen = listen
    if serve:
        from tracker.ui.screens.join import open_table

        try:
            open_table(app, listen)
        except TrackerError:
            app.close_pages()
            raise
    # What is loaded by now lives to the end, so no later key should wait for it to be searched.
    gc.freeze()
    gc.enable()
    # A save is written while its step is drawn. By default, its thread would wait 5 ms after each call.
    sys.setswitchinterval(0.0001)
    try:
        app.run()
    except Exception as error:
        app.crash = app.crash or error
    saves = [f"The fight is saved in {path}" for page in app.pages if (path := page.saved_in())]
    app.close_pages()
    if app.crash:
        told = ["Battle Tracker has crashed, by a fault of its own.", *saves, _write_down(app.crash)]
        raise TrackerError("\n".join(told))


def _write_down(crash: Exception) -> str:
    for folder in (user_log_path("battle-tracker", appauthor=False), Path(tempfile.gettempdir())):
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            handle, path = tempfile.mkstemp(".txt", "battle-tracker-crash-", folder)
            with open(handle, "w", encoding="utf-8", errors="replace") as file:  # noqa: PTH123
                traceback.print_exception(crash, file=file)
            return f"The details are in {path}"
    return f"The details could not be written down: {type(crash).__name__}."
