import gc
import sys
from pathlib import Path

import click

from tracker.cli.options import FILE, campaign_option, chosen_campaign, seed_option
from tracker.cli.serving import chosen_serving, serve_options
from tracker.engine.core.errors import TrackerError


@click.command("open")
@click.argument("file", type=FILE, required=False)
@seed_option
@serve_options
@campaign_option
def command(file: Path | None = None, seed: int | None = None) -> None:
    """Open a save or start an encounter in the app. The word `open` can be left out."""
    # Start-up makes little garbage, and looking for it takes a tenth of the time to the first frame.
    gc.disable()
    campaign, table, trouble = chosen_campaign(), None, None
    if file:
        from tracker.storage.lock import InUse
        from tracker.storage.readings import readings_kept
        from tracker.storage.resume import DamagedSave
        from tracker.table import Table

        try:
            with readings_kept():
                table = Table.open(file, campaign, seed)
        except (InUse, DamagedSave) as error:
            if not _at_terminal():
                raise
            trouble = error
    require_terminal()
    from tracker.ui.launch import launch

    if table:
        from tracker.ui.screens.opening import fight_page

        launch(campaign, fight_page(table), *chosen_serving())
    else:
        from tracker.ui.screens.start import StartPage

        launch(campaign, StartPage(trouble), *chosen_serving())


def require_terminal() -> None:
    if not _at_terminal():
        raise TrackerError(
            "The app needs a terminal. `battle-tracker run FILE` plays typed commands without one."
        )


def _at_terminal() -> bool:
    return sys.stdin.isatty()
