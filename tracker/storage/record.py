"""A fight with its past: the save, the history beside it, and the lock that gives them one writer."""

import json
import secrets
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tracker.engine.core.battle import Battle, LibraryLoader
from tracker.engine.core.content.models import Content
from tracker.engine.core.errors import Refusal
from tracker.engine.core.snapshot import freeze, thaw
from tracker.engine.core.system import System
from tracker.storage import migrations
from tracker.storage.files import replace
from tracker.storage.history import History, Snapshot, Step
from tracker.storage.lock import Lock
from tracker.storage.save_writer import SaveWriter, refuse_if_too_large
from tracker.storage.saves import Saved

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future


def history_path(save: Path) -> Path:
    return save.with_name(f"{save.name}.history")


def battle_from(
    history: History, snapshot: Snapshot, system: System, load_library: LibraryLoader | None
) -> Battle[Any]:
    """Raises Refusal or ValueError if the step is damaged."""
    return thaw(system, *_state_and_content(history, snapshot, system), load_library)


def _state_and_content(history: History, snapshot: Snapshot, system: System) -> tuple[bytes, Content]:
    state, content = snapshot.state, history.content(snapshot.content_id)
    if snapshot.save_format != migrations.FORMAT:
        stored = migrations.StoredFight(system.name, json.loads(state), json.loads(content))
        migrations.migrate(stored, snapshot.save_format)
        state, content = json.dumps(stored.fight).encode(), json.dumps(stored.content).encode()
    return state, system.content.model_validate_json(content)


class Record:
    def __init__(self, saved: Saved, history: History, lock: Lock | None = None) -> None:
        self.battle, self.id, self.step = saved.battle, saved.id, saved.step
        self.encounter, self.history = saved.encounter, history
        self.campaign, self.sheet = saved.campaign, saved.sheet
        self._lock = lock
        self._unsaved: str | None = None
        #: Set by a screen, which draws while the disk works, and calls `wait_for_disk` before it shows.
        self.disk_thread: Executor | None = None
        self._writing: Future[None] | None = None
        self._step_id = saved.step_id
        self._frozen = freeze(self.battle)
        self._content = self.battle.content
        #: Where the history has `_content`, if that is known.
        self._content_id: int | None = None
        self._writer = SaveWriter()

    @classmethod
    def begin(cls, battle: Battle[Any], id: str | None = None, step: int = 0) -> "Record":
        """A record with no past, in memory until `keep_at`."""
        id = id or secrets.token_hex(8)
        record = cls(Saved(battle, id, step - 1), History.new(id, battle.system.name))
        record.commit(battle, "")
        return record

    @property
    def path(self) -> Path | None:
        return self._lock.save if self._lock else None

    def keep_at(self, lock: Lock) -> None:
        """Saves to that lock's file from now on, and leaves the file that it had as it is.

        Raises FileError, and releases the lock, if the fight is too large for a save.
        """
        try:
            refuse_if_too_large(lock.save, self._written())
        except BaseException:
            lock.release()
            raise
        history = self.history.copy(history_path(lock.save))
        self.close()
        self.history, self._lock = history, lock
        self.save()

    def commit(self, battle: Battle[Any], command: str, origin: int | None = None) -> Step:
        """Makes `battle`, with the events that it has gathered, the next step.

        Raises FileError, having recorded nothing, if that would make the save too large to open.
        """
        self.wait_for_disk()  # the history is never more than a step ahead of the save
        number, step_id, frozen = self.step + 1, self.history.next_id(), freeze(battle)
        written = None
        if self._lock:
            written = self._writer.write(self._saved(battle, number, step_id), frozen, battle.content)
            refuse_if_too_large(self._lock.save, written)
        step = Step(number, command, origin or number, battle.fight.round, tuple(battle.events))
        battle.events.clear()
        if battle.content is not self._content:
            self._content, self._content_id = battle.content, None
        if self._content_id is None:
            content = battle.content.model_dump_json(exclude_defaults=True, exclude_none=True)
            self._content_id = self.history.keep_content(content.encode())
        self.history.append(step, frozen, self._content_id)
        self.battle, self.step, self._step_id, self._frozen = battle, number, step_id, frozen
        self.save(written)
        return step

    def roll_back(self) -> None:
        """Throws away whatever has been done to the battle since the last step."""
        self.battle = thaw(self.battle.system, self._frozen, self._content, self.battle.load_library)

    def at(self, number: int, branch: int = 0) -> Battle[Any]:
        """The battle as that step left it."""
        snapshot = self.history.snapshot(number, branch)
        system, load_library = self.battle.system, self.battle.load_library
        try:
            if snapshot.save_format == migrations.FORMAT and snapshot.content_id == self._content_id:
                return thaw(system, snapshot.state, self._content, load_library)
            return battle_from(self.history, snapshot, system, load_library)
        except ValueError:
            raise Refusal(f"Step {number} of the history is damaged. The fight itself is safe.") from None

    def move_to(self, number: int, branch: int = 0) -> None:
        """Goes to a step of the fight as it stands, or of a branch that was left behind."""
        battle = self.at(number, branch)
        self.battle, self._content, self._frozen = battle, battle.content, freeze(battle)
        self._stand_at(number, branch)

    def resume_at(self, number: int, branch: int = 0) -> bool:
        """Goes on from that step, if the battle is just as the step left it."""
        system = self.battle.system
        with suppress(Refusal, ValueError):
            state, content = _state_and_content(self.history, self.history.snapshot(number, branch), system)
            # With the save's content, whose sentences have been read already.
            past = thaw(system, state, self._content)
            if past.fight == self.battle.fight and content.written() == self._content.written():
                self._stand_at(number, branch)
                return True
        return False

    def save(self, written: bytes | None = None) -> None:
        """Writes the history and then the save, or leaves the reason in `unsaved`."""
        if self._lock is None:
            return
        self.wait_for_disk()
        self._unsaved = None
        try:
            self._lock.hold()
            try:
                self.history.flush()
            except OSError as error:  # the fight matters more than its undo
                self._unsaved = f"{error.strerror or error}, though the save itself has every step"
            write = partial(replace, self._lock.save, written or self._written())
            if self.disk_thread:
                self._writing = self.disk_thread.submit(write)
            else:
                write()
        except OSError as error:
            self._unsaved = str(error.strerror or error)

    def wait_for_disk(self) -> None:
        writing, self._writing = self._writing, None
        try:
            if writing:
                writing.result()
        except OSError as error:
            self._unsaved = str(error.strerror or error)

    @property
    def unsaved(self) -> str | None:
        """Why the last step is not on the disk, if it is not."""
        self.wait_for_disk()
        return self._unsaved

    def close(self) -> None:
        self.wait_for_disk()
        self.history.close()
        if self._lock:
            self._lock.release()

    def _stand_at(self, number: int, branch: int) -> None:
        self.wait_for_disk()
        snapshot = self.history.snapshot(number, branch)
        if branch:
            self.history.switch_to(branch, number)
        else:
            self.history.move_to(number)
        self.step, self._step_id = number, snapshot.step_id
        # The history has an older step's content as it was before its migration.
        self._content_id = snapshot.content_id if snapshot.save_format == migrations.FORMAT else None
        self.save()

    def _saved(self, battle: Battle[Any], step: int, step_id: int | None) -> Saved:
        return Saved(battle, self.id, step, step_id, self.encounter, self.campaign, self.sheet)

    def _written(self) -> bytes:
        saved = self._saved(self.battle, self.step, self._step_id)
        return self._writer.write(saved, self._frozen, self._content)
