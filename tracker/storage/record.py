"""A fight with its past: the save, the history beside it, and the lock that gives them one writer."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tracker.engine.core.battle import Battle
from tracker.engine.core.content.models import Content
from tracker.engine.core.errors import Refusal
from tracker.engine.core.snapshot import freeze, thaw
from tracker.storage.files import replace
from tracker.storage.history import History, Step
from tracker.storage.lock import Lock
from tracker.storage.saves import Saved, content_text, save_text


def history_path(save: Path) -> Path:
    return save.with_name(f"{save.name}.history")


class Record:
    def __init__(self, saved: Saved, history: History, lock: Lock | None = None) -> None:
        self.battle, self.id, self.step = saved.battle, saved.id, saved.step
        self.history = history
        self._lock = lock
        #: Why the last step is not on the disk, if it is not.
        self.unsaved: str | None = None
        self._frozen = freeze(self.battle)
        self._content = self.battle.content
        self._content_id: int | None = None
        self._content_text: str | None = None

    @classmethod
    def begin(cls, battle: Battle[Any], id: str | None = None, step: int = 0) -> "Record":
        """A record with no past, in memory until `keep_at`."""
        id = id or secrets.token_hex(8)
        record = cls(Saved(battle, id, step), History.new(id, battle.system.name))
        record.step -= 1
        record.commit(battle, "")
        return record

    @property
    def path(self) -> Path | None:
        return self._lock.save if self._lock else None

    def keep_at(self, lock: Lock) -> None:
        """Saves to that lock's file from now on. The file that it had, if any, stays as it is."""
        history = self.history.copy(history_path(lock.save))
        self.close()
        self.history, self._lock = history, lock
        set_aside(history_path(lock.save))
        self.save()

    def commit(self, battle: Battle[Any], command: str, origin: int | None = None) -> Step:
        """Makes `battle`, with the events that it has gathered, the next step."""
        number = self.step + 1
        step = Step(number, command, origin or number, battle.fight.round, tuple(battle.events))
        frozen = freeze(battle)
        battle.events.clear()
        if battle.content is not self._content:
            self._content, self._content_id, self._content_text = battle.content, None, None
        if self._content_id is None:
            written = battle.content.model_dump_json(exclude_defaults=True, exclude_none=True)
            self._content_id = self.history.keep_content(written.encode())
        self.history.append(step, frozen, self._content_id)
        self.battle, self.step, self._frozen = battle, number, frozen
        self.save()
        return step

    def roll_back(self) -> None:
        """Throws away whatever has been done to the battle since the last step."""
        self.battle = thaw(self.battle.system, self._frozen, self._content, self.battle.shelf)

    def at(self, number: int) -> Battle[Any]:
        """The battle as that step left it."""
        frozen, content_id = self.history.state(number)
        system = self.battle.system
        try:
            known = content_id == self._content_id
            content: Content = (
                self._content
                if known
                else system.content.model_validate_json(self.history.content(content_id))
            )
            return thaw(system, frozen, content, self.battle.shelf)
        except ValidationError:
            raise Refusal(f"Step {number} of the history is damaged. The fight itself is safe.") from None

    def move_to(self, number: int) -> None:
        battle = self.at(number)
        self.history.move_to(number)
        if battle.content is not self._content:
            self._content, self._content_text = battle.content, None
        self._content_id = self.history.state(number)[1]
        self.battle, self.step, self._frozen = battle, number, freeze(battle)
        self.save()

    def matches(self, number: int) -> bool:
        """Whether the battle is just as that step of the history left it."""
        with suppress(Refusal):
            past = self.at(number)
            if past.fight == self.battle.fight and past.content.written() == self._content.written():
                self._content_id = self.history.state(number)[1]
                return True
        return False

    def save(self) -> None:
        """Writes the history and then the save, or leaves the reason in `unsaved`."""
        if self._lock is None:
            return
        self.unsaved = None
        if self._content_text is None:
            self._content_text = content_text(self._content)
        try:
            self._lock.hold()
            try:
                self.history.flush()
            finally:  # the fight matters more than its undo
                saved = Saved(self.battle, self.id, self.step)
                replace(self._lock.save, save_text(saved, self._frozen, self._content_text))
        except OSError as error:
            self.unsaved = str(error.strerror or error)

    def close(self) -> None:
        self.history.close()
        if self._lock:
            self._lock.release()


def set_aside(history: Path) -> None:
    """Keeps a history that is not this fight's from being written over."""
    with suppress(OSError):
        if history.exists():
            history.replace(history.with_name(f"{history.name}.{secrets.token_hex(3)}.old"))
        for suffix in ("-wal", "-shm"):
            Path(f"{history}{suffix}").unlink(missing_ok=True)
