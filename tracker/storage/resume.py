"""Opening a save again, and squaring it with its history."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tracker.engine.core.battle import Battle, Shelf
from tracker.engine.core.content.library import Source
from tracker.engine.core.errors import FileError, Problem, Refusal
from tracker.engine.core.snapshot import thaw
from tracker.engine.core.system import System
from tracker.engine.core.words import counted
from tracker.engine.systems import NAMES, system_named
from tracker.storage.campaign import Campaign
from tracker.storage.files import read_source, refuse, unused_paths
from tracker.storage.history import History
from tracker.storage.lock import Lock
from tracker.storage.record import Record, history_path
from tracker.storage.saves import LaterFormat, Saved, is_save, read_save


class Damaged(FileError):
    """A save that cannot be read, though its history has a last good state."""

    def __init__(self, save: Path, problems: list[Problem], step: int) -> None:
        self.save, self.causes, self.step = save, problems, step
        offer = f"It is untouched. Its history has step {step}, which `battle-tracker recover` saves anew."
        super().__init__([*problems[:10], Problem(str(save), "", offer)])


def shelf_of(campaign: Campaign) -> Callable[[System], Shelf]:
    return lambda system: lambda: campaign.library(system)


def load(path: Path, campaign: Campaign, source: Source | None = None) -> Saved:
    """A save as it stands, with no lock taken."""
    try:
        source = source or read_source(path)
        if not is_save(source):
            raise refuse(path, "It is not a save. A save begins with save_format.")
        return read_save(source, shelf_of(campaign))
    except LaterFormat:
        raise
    except FileError as error:
        if history := History.open(history_path(path), writable=False):
            with closing(history):
                raise Damaged(path, error.problems, history.head()[2]) from None
        raise


def look_at(path: Path, campaign: Campaign) -> Record:
    """A save and its log, only to be read."""
    saved = load(path, campaign)
    history = _own(History.open(history_path(path), writable=False), saved)
    return Record(saved, history) if history else Record.begin(saved.battle, saved.id, saved.step)


def resume(path: Path, campaign: Campaign) -> tuple[Record, list[str]]:
    """A save to go on with, and what the GM should hear about it. The save is always the truth."""
    lock = Lock(path)
    try:
        saved = load(path, campaign)
    except FileError:
        lock.release()
        raise
    history = _own(History.open(history_path(path), writable=lock.held), saved)
    if history is None:
        normalize(saved.battle)
        record = Record.begin(saved.battle, saved.id, saved.step)
        lost = history_path(path).exists()
        record.keep_at(lock)
        why = "was damaged or another fight's, and is set aside" if lost else "is missing"
        return record, [f"The history {why}. The fight is whole, but undo and the log start here."]
    record, left_at = Record(saved, history, lock), history.head()[2]
    if not record.matches(saved.step):
        normalize(saved.battle)
        saved.battle.note("The save was edited by hand.")
        record.step = left_at
        record.commit(saved.battle, "(edited by hand)")
        return record, []
    history.move_to(saved.step)
    record.save()
    ahead = left_at - saved.step
    return record, [f"The history has {counted(ahead, 'step')} more than the save. Redo plays on."] * (
        ahead > 0
    )


def recover(path: Path, campaign: Campaign) -> Record:
    """The last good state in a damaged save's history, as a new save beside it."""
    history = History.open(history_path(path), writable=False)
    if history is None:
        raise refuse(path, "It has no sound history beside it to recover from.")
    id, name, left_at = history.head()
    for number in range(left_at, history.span().start - 1, -1) if name in NAMES else ():
        with suppress(Refusal, ValidationError):
            system, (frozen, content_id) = system_named(name), history.state(number)
            content = system.content.model_validate_json(history.content(content_id))
            record = Record(
                Saved(thaw(system, frozen, content, shelf_of(campaign)(system)), id, number), history
            )
            record.keep_at(Lock(next(unused_paths(path.parent, f"{path.stem} recovered"))))
            record.move_to(number)
            return record
    history.close()
    raise refuse(path, "No step in its history can be read.")


def _own(history: History | None, saved: Saved) -> History | None:
    if history and history.head()[:2] != (saved.id, saved.battle.system.name):
        history.close()
        return None
    return history


def normalize(battle: Battle[Any]) -> None:
    """Lets the rules catch up with what may have been edited by hand."""
    for fighter in battle.fighters:
        fighter.hp = min(fighter.hp, fighter.max_hp)
    battle.normalize()
    battle.unsettled = True
    battle.settle()
