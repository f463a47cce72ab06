"""The file beside a save: every step's state and events, for undo, redo, restore and the log.

Steps form a tree. One path through it is the fight as it stands; every other step is on a branch
that was left behind. No step is ever deleted.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from tracker.engine.core.errors import Refusal
from tracker.engine.core.narrator import Event
from tracker.storage import migrations
from tracker.storage.database import Database, Statement, is_damage

#: The version of these tables. What is inside a step has the `save_format` that it was written in.
FORMAT = 2
_STEPS = [
    """CREATE TABLE steps (
        id INTEGER PRIMARY KEY, parent INTEGER, branch INTEGER NOT NULL, number INTEGER,
        command TEXT, origin INTEGER, round INTEGER,
        save_format INTEGER, content INTEGER, events BLOB, state BLOB
    )""",
    # Branch 0 is the fight as it stands. The others are numbered in the order they were left behind.
    "CREATE UNIQUE INDEX steps_by_branch ON steps (branch, number)",
]
_SCHEMA = [
    "CREATE TABLE fight (id TEXT, system TEXT, step INTEGER)",
    "CREATE TABLE contents (id INTEGER PRIMARY KEY, json BLOB UNIQUE)",
    *_STEPS,
    f"PRAGMA user_version = {FORMAT}",
]
#: By format: the statements that turn a history of that format into one of the next.
_MIGRATIONS = {
    1: [
        "ALTER TABLE steps RENAME TO steps_1",
        *_STEPS,
        """INSERT INTO steps SELECT number + 1, number, 0, number, command, origin, round,
            1, content, events, state FROM steps_1""",
        "DROP TABLE steps_1",
        "PRAGMA user_version = 2",
    ],
}
_LEAVE_BEHIND = "UPDATE steps SET branch = ? WHERE branch = 0 AND number >= ?"
_DAMAGED = "That part of the history is damaged. The fight itself is safe."


class Step(NamedTuple):
    number: int
    command: str
    #: The step whose command this one continued or took again; else its own number.
    origin: int
    round: int
    events: Sequence[Event]


class Snapshot(NamedTuple):
    """The state that a step left."""

    #: Unlike its number, a step's id is its own on every branch.
    step_id: int
    save_format: int
    content_id: int
    state: bytes


class Branch(NamedTuple):
    """Steps that were left behind together, told by the last of them."""

    id: int
    first: int
    last: int
    round: int
    command: str


class History:
    def __init__(self, database: Database) -> None:
        self._database = database
        #: Each frame reads the last few steps again.
        self.step = lru_cache(maxsize=256)(self._read_step)
        #: Each key asks for these. None until they have been read from the database.
        self._span: range | None = None
        self._next_id: int | None = None

    @classmethod
    def new(cls, id: str, system: str) -> "History":
        """In memory, until it is copied to a path."""
        database = Database.in_memory()
        database.write(*((sql, ()) for sql in _SCHEMA), ("INSERT INTO fight VALUES (?, ?, 0)", (id, system)))
        return cls(database)

    @classmethod
    def open(cls, path: Path, writable: bool) -> "History | None":
        """None if it is missing, damaged or of no format that this release reads. Raises Busy."""
        database = Database.open(path, writable)
        if database is None:
            return None
        with suppress(sqlite3.Error, Refusal, TypeError):
            [(version,)] = database.rows("PRAGMA user_version")
            if version in _MIGRATIONS and not writable:
                with closing(database):
                    database = database.copy(None)
            while version in _MIGRATIONS:
                database.write(*((sql, ()) for sql in _MIGRATIONS[version]))
                version += 1
            if version == FORMAT:
                history = cls(database)
                history.step(history.head()[2])
                return history
        database.close()
        return None

    def head(self) -> tuple[str, str, int]:
        """The fight's id and system, and the step at which it was left."""
        id, system, step = self._row("SELECT id, system, step FROM fight")
        return id, system, step

    def span(self) -> range:
        if self._span is None:
            first, last = self._row(
                "SELECT (SELECT min(number) FROM steps WHERE branch = 0),"
                " (SELECT max(number) FROM steps WHERE branch = 0)"
            )
            self._span = range(0) if first is None else range(first, last + 1)
        return self._span

    def next_id(self) -> int:
        """The id that the next step will have."""
        if self._next_id is None:
            self._next_id = int(self._row("SELECT coalesce(max(id), 0) + 1 FROM steps")[0])
        return self._next_id

    def append(self, step: Step, state: bytes, content_id: int) -> None:
        """Adds a step. Any that could have been redone are left behind."""
        events = json.dumps([event.dump() for event in step.events]).encode()
        span, id, leaving = self.span(), self.next_id(), list[Statement]()
        if step.number < span.stop:
            self.step.cache_clear()
            leaving.append((_LEAVE_BEHIND, (self._next_branch(), step.number)))
        row = (step.number, step.command, step.origin, step.round, migrations.FORMAT, content_id, events)
        self._database.write(
            *leaving,
            (
                "INSERT INTO steps VALUES (NULL, (SELECT id FROM steps WHERE branch = 0 AND number = ?1 - 1),"
                " 0, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
                (*row, zlib.compress(state, 1)),
            ),
            _moving_to(step.number),
        )
        first = min(span.start, step.number) if span else step.number
        self._span, self._next_id = range(first, step.number + 1), id + 1

    def move_to(self, number: int) -> None:
        self._database.write(_moving_to(number))

    def branches(self) -> list[Branch]:
        """What has been left behind, the most recent first."""
        query = """
            SELECT spans.branch, first, last, round, command FROM steps JOIN (
                SELECT branch, min(number) AS first, max(number) AS last
                FROM steps WHERE branch > 0 GROUP BY branch
            ) AS spans ON steps.branch = spans.branch AND number = last ORDER BY spans.branch DESC"""
        return [Branch(*row) for row in self._rows(query)]

    def branch_of(self, step_id: int) -> int | None:
        """0 for a step of the fight as it stands, and None for one that this history never had."""
        return next(
            (branch for (branch,) in self._rows("SELECT branch FROM steps WHERE id = ?", step_id)), None
        )

    def switch_to(self, branch: int, number: int) -> None:
        """Makes a branch the fight as it stands, at that step, and leaves behind what it replaces."""
        query = """
            WITH RECURSIVE path (id, parent, number) AS (
                SELECT id, parent, max(number) FROM steps WHERE branch = ?
                UNION SELECT steps.id, steps.parent, steps.number FROM steps JOIN path
                ON steps.id = path.parent AND steps.branch > 0
            ) SELECT id, number FROM path"""
        path = self._rows(query, branch)
        self.step.cache_clear()
        self._span = None
        self._database.write(
            (_LEAVE_BEHIND, (self._next_branch(), min(first for _, first in path))),
            *(("UPDATE steps SET branch = 0 WHERE id = ?", (id,)) for id, _ in path),
            _moving_to(number),
        )

    def keep_content(self, content: bytes) -> int:
        packed = zlib.compress(content)
        self._database.write(("INSERT OR IGNORE INTO contents (json) VALUES (?)", (packed,)))
        return int(self._row("SELECT id FROM contents WHERE json = ?", packed)[0])

    def snapshot(self, number: int, branch: int = 0) -> Snapshot:
        query = "SELECT id, save_format, content, state FROM steps WHERE branch = ? AND number = ?"
        id, save_format, content_id, state = self._row(query, branch, number)
        return Snapshot(id, save_format, content_id, _unpack(state))

    def content(self, id: int) -> bytes:
        return _unpack(self._row("SELECT json FROM contents WHERE id = ?", id)[0])

    def back_from(self, number: int) -> Iterator[Step]:
        """Steps from that one to the first, read only as they are wanted."""
        with suppress(Refusal):
            for earlier in range(number, -1, -1):
                yield self.step(earlier)

    def flush(self) -> None:
        """Gets a history that is in memory onto the disk. Raises OSError."""
        self._database.flush()

    def copy(self, path: Path | None) -> "History":
        """A copy in memory, which `flush` will write to `path`, setting aside any file that is there."""
        return History(self._database.copy(path))

    def close(self) -> None:
        self._database.close()

    def _read_step(self, number: int) -> Step:
        query = "SELECT command, origin, round, events FROM steps WHERE branch = 0 AND number = ?"
        command, origin, round, events = self._row(query, number)
        return Step(number, command, origin, round, _events(events))

    def _next_branch(self) -> int:
        return int(self._row("SELECT coalesce(max(branch), 0) + 1 FROM steps")[0])

    def _rows(self, query: str, *values: Any) -> list[tuple[Any, ...]]:
        try:
            return self._database.rows(query, *values)
        except sqlite3.Error as error:
            raise Refusal(_DAMAGED if is_damage(error) else f"The history is busy ({error}).") from None

    def _row(self, query: str, *values: Any) -> tuple[Any, ...]:
        if rows := self._rows(query, *values):
            return rows[0]
        raise Refusal(_DAMAGED)


def _moving_to(number: int) -> Statement:
    return "UPDATE fight SET step = ?", (number,)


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
