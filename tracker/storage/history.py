"""The SQLite file beside a save: every step's state and events, for undo, redo and the log."""

import json
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from tracker.engine.core.errors import Refusal
from tracker.engine.core.narrator import Event

FORMAT = 1
_SCHEMA = f"""
    CREATE TABLE IF NOT EXISTS fight (id TEXT, system TEXT, step INTEGER);
    CREATE TABLE IF NOT EXISTS contents (id INTEGER PRIMARY KEY, json BLOB UNIQUE);
    CREATE TABLE IF NOT EXISTS steps (
        number INTEGER PRIMARY KEY, command TEXT, origin INTEGER, round INTEGER,
        content INTEGER, events BLOB, state BLOB
    );
    PRAGMA user_version = {FORMAT};
"""
_DAMAGED = "That part of the history is damaged. The fight itself is safe."
Statement = tuple[str, Sequence[Any]]


@dataclass(frozen=True, slots=True)
class Step:
    number: int
    command: str
    #: The step whose command this one continued or took again; else its own number.
    origin: int
    round: int
    events: Sequence[Event]


class History:
    """If its file cannot be written, it carries on in memory, and moves back when it can."""

    def __init__(self, database: sqlite3.Connection, path: Path | None = None) -> None:
        self._database = database
        self.path = path
        self._on_disk = path is not None
        #: Each frame reads the last few steps again.
        self.step = lru_cache(maxsize=256)(self._read_step)

    @classmethod
    def new(cls, id: str, system: str) -> "History":
        """In memory, until it is given a `path`."""
        database = sqlite3.connect(":memory:", check_same_thread=False)
        database.executescript(_SCHEMA)
        history = cls(database)
        history._write(("INSERT INTO fight VALUES (?, ?, 0)", (id, system)))
        return history

    @classmethod
    def open(cls, path: Path, writable: bool) -> "History | None":
        """None if it is missing, damaged or no history of a format that this release reads."""
        # With nobody writing there is no log to consult, and so no need to make files in the folder.
        alone = "&immutable=1" * (not writable and not Path(f"{path}-wal").exists())
        try:
            uri = f"{uri_of(path.absolute())}?mode={'rw' if writable else 'ro'}{alone}"
            database = sqlite3.connect(uri, uri=True, timeout=0.2, check_same_thread=False)
        except sqlite3.Error:
            return None
        with suppress(sqlite3.Error, Refusal, TypeError):
            database.execute("PRAGMA synchronous = normal")
            history = cls(database, path)
            sound = not writable or database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
            if sound and database.execute("PRAGMA user_version").fetchone() == (FORMAT,):
                history.step(history.head()[2])
                return history
        database.close()
        return None

    def head(self) -> tuple[str, str, int]:
        """The fight's id and system, and the step at which it was left."""
        id, system, step = self._row("SELECT id, system, step FROM fight")
        return id, system, step

    def span(self) -> range:
        first, last = self._row("SELECT (SELECT min(number) FROM steps), (SELECT max(number) FROM steps)")
        return range(0) if first is None else range(first, last + 1)

    def append(self, step: Step, state: bytes, content: int) -> None:
        """Adds a step, in place of any that could have been redone."""
        events = json.dumps([event.dump() for event in step.events]).encode()
        row = (step.number, step.command, step.origin, step.round, content, events, zlib.compress(state, 1))
        if step.number in self.span():
            self.step.cache_clear()
        self._write(
            ("DELETE FROM steps WHERE number >= ?", (step.number,)),
            ("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)", row),
            ("UPDATE fight SET step = ?", (step.number,)),
        )

    def move_to(self, number: int) -> None:
        self._write(("UPDATE fight SET step = ?", (number,)))

    def keep_content(self, content: bytes) -> int:
        packed = zlib.compress(content)
        self._write(("INSERT OR IGNORE INTO contents (json) VALUES (?)", (packed,)))
        return int(self._row("SELECT id FROM contents WHERE json = ?", packed)[0])

    def state(self, number: int) -> tuple[bytes, int]:
        """A step's snapshot, and the id of its content."""
        state, content = self._row("SELECT state, content FROM steps WHERE number = ?", number)
        return _unpack(state), content

    def content(self, id: int) -> bytes:
        return _unpack(self._row("SELECT json FROM contents WHERE id = ?", id)[0])

    def _read_step(self, number: int) -> Step:
        query = "SELECT command, origin, round, events FROM steps WHERE number = ?"
        command, origin, round, events = self._row(query, number)
        return Step(number, command, origin, round, _events(events))

    def back_from(self, number: int) -> Iterator[Step]:
        """Steps from that one to the first, read only as they are wanted."""
        with suppress(Refusal):
            for earlier in range(number, -1, -1):
                yield self.step(earlier)

    def flush(self) -> None:
        """Gets a history that is in memory onto the disk. Raises OSError."""
        if self._on_disk or self.path is None:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            database = sqlite3.connect(self.path, timeout=0.2, check_same_thread=False)
        except sqlite3.Error as error:
            raise OSError(0, f"the history cannot be opened ({error})") from None
        try:
            self._database.backup(database, progress=_give_up_if_busy)
            database.executescript("PRAGMA journal_mode = wal; PRAGMA synchronous = normal;")
        except sqlite3.Error as error:
            database.close()
            raise OSError(0, f"the history cannot be written ({error})") from None
        self._database.close()
        self._database, self._on_disk = database, True

    def copy(self, path: Path | None) -> "History":
        """A copy in memory, which `flush` will write to `path`."""
        history = History(sqlite3.connect(":memory:", check_same_thread=False))
        self._database.backup(history._database)
        history.path = path
        return history

    def close(self) -> None:
        self._database.close()

    def _write(self, *statements: Statement) -> None:
        try:
            with self._database:
                for statement in statements:
                    self._database.execute(*statement)
        except sqlite3.Error:
            if not self._on_disk:
                raise
            with closing(self._database):
                self._database, self._on_disk = self.copy(None)._database, False
            self._write(*statements)

    def _row(self, query: str, *values: Any) -> tuple[Any, ...]:
        try:
            row: tuple[Any, ...] | None = self._database.execute(query, values).fetchone()
        except sqlite3.Error:
            row = None
        if row is None:
            raise Refusal(_DAMAGED)
        return row


def uri_of(path: Path) -> str:
    """SQLite takes no host in a URI, so a Windows share's server has to stay in the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _give_up_if_busy(status: int, remaining: int, total: int) -> None:
    """Left alone, a backup waits for a locked file for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("it is locked")


def _unpack(packed: bytes) -> bytes:
    try:
        return zlib.decompress(packed)
    except (zlib.error, TypeError):
        raise Refusal(_DAMAGED) from None


def _events(stored: bytes) -> tuple[Event, ...]:
    try:
        return tuple(Event.load(event) for event in json.loads(stored))
    except (ValueError, TypeError):
        return ()
