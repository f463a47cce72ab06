"""Opening a save again, and matching it with its history."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from tracker.engine.core.battle import Battle, LibraryLoader
from tracker.engine.core.content.library import Source
from tracker.engine.core.errors import FileError, Problem, Refusal
from tracker.engine.core.system import System
from tracker.engine.core.words import counted
from tracker.engine.systems import NAMES, system_named
from tracker.storage.campaign import Campaign
from tracker.storage.files import Unreadable, read_source, refuse, unused_paths
from tracker.storage.history import History
from tracker.storage.lock import Lock
from tracker.storage.record import Record, battle_from, history_path
from tracker.storage.saves import LaterFormat, Saved, is_save, read_save


class DamagedSave(FileError):
    """A save that cannot be read, though its history has a last good state."""

    def __init__(self, save: Path, problems: list[Problem], step: int) -> None:
        self.save, self.causes, self.step = save, problems, step
        offer = f"It is untouched. Its history has step {step}, which `battle-tracker recover` saves anew."
        super().__init__([*problems[:10], Problem(str(save), "", offer)])


def library_loaders(campaign: Campaign) -> Callable[[System], LibraryLoader]:
    return lambda system: lambda: campaign.library(system)


def load(path: Path, campaign: Campaign, source: Source | None = None) -> Saved:
    """A save as it stands, with no lock taken."""
    try:
        source = source or read_source(path)
        if not is_save(source):
            raise refuse(path, "It is not a save. A save begins with save_format.")
        return read_save(source, library_loaders(campaign))
    except (LaterFormat, Unreadable):
        raise
    except FileError as error:
        if history := History.open(history_path(path), writable=False):
            with closing(history):
                raise DamagedSave(path, error.problems, history.head()[2]) from None
        raise


def look_at(path: Path, campaign: Campaign) -> Record:
    """A save and its log, only to be read."""
    saved = load(path, campaign)
    history = _own(History.open(history_path(path), writable=False), saved)
    if history is None:
        return Record.begin(saved.battle, saved.id, saved.step)
    record = Record(saved, history)
    if _branch_of(saved, history) is None:
        record.step = history.head()[2]
    return record


def resume(path: Path, campaign: Campaign) -> tuple[Record, list[str]]:
    """A save to go on with, and what the GM should hear about it. The save is always the truth."""
    with ExitStack() as on_failure:
        lock = Lock(path)
        on_failure.callback(lock.release)
        saved = load(path, campaign)
        history = _own(History.open(history_path(path), writable=lock.held), saved)
        if history is None:
            record, notices = _start_history(saved, lock)
        else:
            on_failure.callback(history.close)
            record = Record(saved, history, lock)
            notices = _join_history(record, saved)
        on_failure.pop_all()
    return record, notices


def _start_history(saved: Saved, lock: Lock) -> tuple[Record, list[str]]:
    why = (
        "was damaged or another fight's, and is set aside"
        if history_path(lock.save).exists()
        else "is missing"
    )
    normalize(saved.battle)
    record = Record.begin(saved.battle, saved.id, saved.step)
    record.encounter, record.campaign, record.sheet = saved.encounter, saved.campaign, saved.sheet
    record.keep_at(lock)
    return record, [f"The history {why}. The fight is whole, but undo and the log start here."]


def _join_history(record: Record, saved: Saved) -> list[str]:
    """Finds the save's step in the history, or else makes the save its next one."""
    left_at, branch = record.history.head()[2], _branch_of(saved, record.history)
    if branch is not None and record.resume_at(saved.step, branch):
        if branch:
            return ["The history had gone another way since this save. `restore` returns to those steps."]
        if left_at > saved.step:
            return [
                f"The history has {counted(left_at - saved.step, 'step')} more than the save. Redo plays on."
            ]
        return []
    normalize(saved.battle)
    record.step = left_at
    if branch is None:
        gap = "The history is behind the save. The fight is whole, but undo and the log skip its last steps."
        saved.battle.note(gap)
        record.commit(saved.battle, "(steps that the history lacks)")
        return [gap]
    saved.battle.note("The save was edited by hand.")
    record.commit(saved.battle, "(edited by hand)")
    return []


def _branch_of(saved: Saved, history: History) -> int | None:
    """Where the history has the step that the save was written at; None if it never got that far."""
    if saved.step_id is None:
        return 0 if saved.step in history.span() else None
    return history.branch_of(saved.step_id)


def recover(path: Path, campaign: Campaign) -> Record:
    """The last good state in a damaged save's history, as a new save beside it."""
    history = History.open(history_path(path), writable=False)
    if history is None:
        raise refuse(path, "It has no sound history beside it to recover from.")
    with closing(history):
        id, name, left_at = history.head()
        if name not in NAMES:
            raise refuse(path, "No step in its history can be read.")
        for number in range(left_at, history.span().start - 1, -1):
            system = system_named(name)
            try:
                battle = battle_from(
                    history, history.snapshot(number), system, library_loaders(campaign)(system)
                )
            except (Refusal, ValueError):
                continue
            record = Record(Saved(battle, id, number), history)
            record.keep_at(Lock(next(unused_paths(path.parent, f"{path.stem} recovered"))))
            record.move_to(number)
            return record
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
