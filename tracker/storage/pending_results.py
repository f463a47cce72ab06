"""Results on their way to a party's sheet. Each waits in a file until the sheet has taken it in.

So a fight can end, and its app be closed, while the sheet is open somewhere else.
"""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from tracker.engine.core.state import Carryover
from tracker.engine.core.tagged import adapter
from tracker.storage.files import file_stem, refuse, replace


@dataclass(slots=True)
class PendingResult:
    fight_id: str
    name: str
    over: bool
    brought: Carryover
    sent: Carryover


def _path(sheet: Path, pending: PendingResult) -> Path:
    return sheet.with_suffix(".waiting") / f"{file_stem(pending.fight_id)}.json"


def post(sheet: Path, pending: PendingResult) -> None:
    """It takes the place of what that fight posted before. Raises FileError."""
    try:
        replace(_path(sheet, pending), adapter(PendingResult).dump_json(pending).decode())
    except OSError as error:
        raise refuse(sheet, f"It cannot be saved: {error.strerror or error}.") from None


def waiting(sheet: Path) -> list[PendingResult]:
    """Oldest first. One that cannot be read is passed over: opening its fight posts it again."""
    found: list[tuple[float, PendingResult]] = []
    for path in sheet.with_suffix(".waiting").glob("*.json"):
        with suppress(OSError, ValidationError):
            found.append((path.stat().st_mtime, adapter(PendingResult).validate_json(path.read_bytes())))
    return [pending for _, pending in sorted(found, key=lambda dated: dated[0])]


def discard(sheet: Path, pending: PendingResult) -> None:
    """Unless its fight has posted a newer one meanwhile."""
    path = _path(sheet, pending)
    with suppress(OSError, ValidationError):
        if adapter(PendingResult).validate_json(path.read_bytes()) == pending:
            path.unlink()
            path.parent.rmdir()
