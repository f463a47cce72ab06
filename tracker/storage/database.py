"""A SQLite file that one program writes and others read, and that is whole without its `-wal` file."""

import secrets
import sqlite3
import threading
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from tracker.engine.core.errors import FileError, Problem

Statement = tuple[str, Sequence[Any]]
#: Seconds from a write until it is copied from the write-ahead log into the file itself.
CHECKPOINT_DELAY = 0.3
#: Seconds to wait for another program: as the file is opened, and while somebody waits on a key.
OPEN_TIMEOUT, WRITE_TIMEOUT = 2.0, 0.2
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Busy(FileError):
    """A file that may well be sound, but cannot be read now."""

    def __init__(self, path: Path, error: sqlite3.Error) -> None:
        message = (
            f"It is busy or cannot be reached ({error}). Another program, such as a backup or a sync, "
            "may have it open: try again in a moment. Nothing has been changed."
        )
        super().__init__([Problem(str(path), "", message)])


class Database:
    """If its file cannot be written, it carries on in memory, and `flush` moves it back."""

    def __init__(self, connection: sqlite3.Connection, path: Path | None = None) -> None:
        self._connection = connection
        self.path = path
        self._on_disk = path is not None
        #: Until it has been there, a file at `path` is somebody else's.
        self._owns_file = self._on_disk
        self._checkpoint_timer: threading.Timer | None = None
        self._written = False
        self._checkpointing = threading.Lock()

    @classmethod
    def in_memory(cls) -> "Database":
        return cls(sqlite3.connect(":memory:", check_same_thread=False))

    @classmethod
    def open(cls, path: Path, writable: bool) -> "Database | None":
        """None if it is missing or damaged. Raises Busy."""
        if not path.is_file():
            return None
        mode = "rw" if writable else "ro"
        if not writable and not Path(f"{path}-wal").exists():
            mode += "&immutable=1"  # nobody is writing, so no files need be made in the folder
        connection = None
        try:
            connection = _connect(path, mode, OPEN_TIMEOUT)
            connection.execute("PRAGMA synchronous = normal")
            if not writable or connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",):
                connection.execute(f"PRAGMA busy_timeout = {WRITE_TIMEOUT * 1000:.0f}")
                return cls(connection, path)
        except sqlite3.Error as error:
            if not is_damage(error):
                if connection:
                    connection.close()
                raise Busy(path, error) from None
        if connection:
            connection.close()
        return None

    def rows(self, query: str, *values: Any) -> list[tuple[Any, ...]]:
        """Raises sqlite3.Error."""
        return self._connection.execute(query, values).fetchall()

    def write(self, *statements: Statement) -> None:
        """All of them or none."""
        try:
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                for statement in statements:
                    self._connection.execute(*statement)
        except sqlite3.Error:
            if not self._on_disk:
                raise
            with closing(self._connection):
                self._connection, self._on_disk = self.copy(None)._connection, False
            self.write(*statements)
        if self._on_disk:
            self._written = True
            if self._checkpoint_timer is None:
                self._checkpoint_soon()

    def copy(self, path: Path | None) -> "Database":
        """A copy in memory, which `flush` will write to `path`."""
        copy = Database.in_memory()
        self._connection.backup(copy._connection)
        copy.path = path
        return copy

    def flush(self) -> None:
        """Gets a database that is in memory onto the disk. Raises OSError."""
        if self._on_disk or self.path is None:
            return
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self._owns_file:
            _set_aside(self.path)
            self._owns_file = True
        try:
            connection = _connect(self.path, "rwc", WRITE_TIMEOUT)
        except sqlite3.Error as error:
            raise OSError(0, f"the history cannot be opened ({error})") from None
        try:
            self._connection.backup(connection, progress=_give_up_if_busy)
            connection.executescript(
                "PRAGMA journal_mode = wal; PRAGMA synchronous = normal; PRAGMA wal_checkpoint;"
            )
        except sqlite3.Error as error:
            connection.close()
            raise OSError(0, f"the history cannot be written ({error})") from None
        self._connection.close()
        self._connection, self._on_disk = connection, True

    def close(self) -> None:
        with self._checkpointing:
            if self._checkpoint_timer:
                self._checkpoint_timer.cancel()
            if self._written and self._on_disk:
                # SQLite would leave this to the last to close, which may be a reader that cannot do it.
                with suppress(sqlite3.Error):
                    self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            self._written = False
            self._connection.close()

    def _checkpoint_soon(self) -> None:
        """On a thread, since it waits for the disk. Python lets the thread finish before it exits."""
        self._checkpoint_timer = threading.Timer(CHECKPOINT_DELAY, self._checkpoint)
        self._checkpoint_timer.start()

    def _checkpoint(self) -> None:
        assert self.path is not None
        with self._checkpointing, suppress(sqlite3.Error):
            self._checkpoint_timer = None
            if not self._written:
                return
            with closing(_connect(self.path, "rw", WRITE_TIMEOUT)) as connection:
                # A passive checkpoint never holds up a key, but stops short of what a reader is reading.
                busy, logged, copied = connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
                if not busy and copied == logged:
                    # The first write after it restarts the log, and waits for the disk. No key should.
                    [version] = connection.execute("PRAGMA user_version").fetchone()
                    connection.executescript(f"PRAGMA synchronous = normal; PRAGMA user_version = {version}")
                elif not self._checkpoint_timer and threading.main_thread().is_alive():
                    self._checkpoint_soon()


def is_damage(error: sqlite3.Error) -> bool:
    """As against a file that is locked or out of reach. An error with no code is about the data."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE


def uri_of(path: Path) -> str:
    """SQLite takes no host in a URI, so a Windows share's server has to stay in the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _connect(path: Path, mode: str, timeout: float) -> sqlite3.Connection:
    uri = f"{uri_of(path.absolute())}?mode={mode}"
    return sqlite3.connect(uri, uri=True, timeout=timeout, check_same_thread=False)


def _set_aside(path: Path) -> None:
    """Renames a file that is in the way, with its log. Raises OSError."""
    aside = f"{path}.{secrets.token_hex(3)}.old"
    for suffix in ("", "-wal"):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").replace(f"{aside}{suffix}")
    Path(f"{path}-shm").unlink(missing_ok=True)


def _give_up_if_busy(status: int, remaining: int, total: int) -> None:
    """Left alone, a backup waits for a locked file for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("it is busy")
