"""Results on their way to a party's sheet. Each waits in a file until the sheet has taken it in.

So a fight can end, and its app be closed, while the sheet is open somewhere else.
"""

from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from tracker.engine.core.carryover.results import FightResult
from tracker.engine.core.tagged import adapter
from tracker.storage.files import file_stem, refuse, replace


def _path(sheet: Path, pending: FightResult) -> Path:
    return sheet.with_suffix(".waiting") / f"{file_stem(pending.fight_id)}.json"


def post(sheet: Path, pending: FightResult) -> None:
    """It takes the place of what that fight posted before. Raises FileError."""
    try:
        replace(_path(sheet, pending), adapter(FightResult).dump_json(pending).decode())
    except OSError as error:
        raise refuse(sheet, f"It cannot be saved: {error.strerror or error}.") from None


def waiting(sheet: Path) -> list[FightResult]:
    """Oldest first. One that cannot be read is passed over: opening its fight posts it anew."""
    found: list[tuple[float, FightResult]] = []
    for path in sheet.with_suffix(".waiting").glob("*.json"):
        with suppress(OSError, ValidationError):
            found.append((path.stat().st_mtime, adapter(FightResult).validate_json(path.read_bytes())))
    return [pending for _, pending in sorted(found, key=lambda dated: dated[0])]


def discard(sheet: Path, pending: FightResult) -> None:
    """Unless its fight has posted a newer one meanwhile."""
    path = _path(sheet, pending)
    with suppress(OSError, ValidationError):
        if adapter(FightResult).validate_json(path.read_bytes()) == pending:
            path.unlink()
            path.parent.rmdir()
