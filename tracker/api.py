"""The Python API. docs/scripting.md says what it promises."""

from os import PathLike
from pathlib import Path
from typing import Any, Self

from tracker.engine.core.errors import Refusal, TrackerError
from tracker.engine.core.secrecy import audience_named
from tracker.engine.core.view_report import view_report
from tracker.storage.campaign import Campaign
from tracker.storage.files import refuse
from tracker.table import Table

__all__ = ["Fight", "Refusal", "TrackerError", "open_fight"]
AnyPath = str | PathLike[str]


class Fight:
    """An open fight, from `open_fight`. Close it, or use it in a `with` block."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._check_saved()

    def apply(self, command: str) -> list[str]:
        """Carries out one typed command, saves, and gives its lines of the log.

        Raises Refusal, having changed nothing; or TrackerError if the step was taken but not saved.
        """
        lines = self._table.apply(command)
        self._check_saved()
        return lines

    def state(self) -> dict[str, Any]:
        """The fight as `run --json` prints it."""
        return self._table.state()

    def state_as(self, who: str) -> dict[str, Any]:
        """The fight as `run --json --as WHO` prints it: for "players", or for one party fighter's seat."""
        battle = self._table.battle
        return view_report(battle, audience_named(battle, who), self._table.steps_back)

    def warnings(self) -> list[str]:
        """What there is to say about its files, since this was last called."""
        notices, self._table.notices = self._table.notices, []
        return notices

    def close(self) -> None:
        self._table.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _check_saved(self) -> None:
        record = self._table.record
        if record.unsaved and record.path:
            raise refuse(record.path, f"It cannot be saved in full: {record.unsaved}.")


def open_fight(
    file: AnyPath, *, seed: int | None = None, save: AnyPath | None = None, campaign: AnyPath | None = None
) -> Fight:
    """Continues a save in place, or starts an encounter, which is saved only if `save` is given."""
    table = Table.open(Path(file), Campaign.find(None if campaign is None else Path(campaign)), seed)
    try:
        if seed is not None and table.record.path:
            table.notices.append("A save keeps its own seed, so the seed is not used.")
        if save is not None:
            table.save_as(Path(save))
        return Fight(table)
    except TrackerError:
        table.close()
        raise
