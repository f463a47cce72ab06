"""From a file to its page, and what is offered when the file is in use or damaged."""

from pathlib import Path
from typing import TYPE_CHECKING

from tracker.storage.lock import InUse
from tracker.storage.readings import readings_kept
from tracker.storage.resume import DamagedSave
from tracker.table import Table
from tracker.ui.fight.page import FightPage
from tracker.ui.kit.dialogs import Confirm

if TYPE_CHECKING:
    from tracker.ui.app import TrackerApp


def fight_page(table: Table) -> FightPage:
    """A fight that is only in memory gets a save of its own first."""
    if table.record.path is None:
        table.save_anew()
    return FightPage(table)


def play(app: "TrackerApp", table: Table) -> None:
    """Makes this fight the only page."""
    app.go_to(fight_page(table))


def open_file(app: "TrackerApp", path: Path) -> None:
    """Resumes a save or starts an encounter. Raises FileError."""
    for page in app.pages:
        if isinstance(page, FightPage) and page.table.record.path == path.resolve():
            while app.page is not page:
                app.page.close()
            return
    try:
        with readings_kept():
            table = Table.open(path, app.campaign)
        play(app, table)
    except (InUse, DamagedSave) as error:
        offer(app, error)


def offer(app: "TrackerApp", error: InUse | DamagedSave) -> None:
    from tracker.ui.screens.watch import WatchPage

    save, campaign = error.save, app.campaign
    if isinstance(error, InUse):
        text = f"{save.name} is open in another copy of the app, and only one can write it."
        app.open(
            Confirm(
                "In use", text, {"v": ("follow it, read-only", lambda: app.open(WatchPage(save, campaign)))}
            )
        )
        return
    text = "\n".join([*map(str, error.causes[:5]), "", "The file is untouched, and its history is sound."])
    answer = (f"go on from step {error.step} in a new save", lambda: play(app, Table.recover(save, campaign)))
    app.open(Confirm("Damaged save", text, {"r": answer}))
