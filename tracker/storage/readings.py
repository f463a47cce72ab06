"""What sentences were read as, kept from one start to the next: reading is a sixth of a first frame.

Like a .pyc, it is thrown away once any file of the engine has changed, and may be deleted at any time.
"""

import io
import marshal
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b
from os import scandir
from pathlib import Path

from tracker import engine
from tracker.engine.effects import reading
from tracker.engine.effects.reading import Meaning
from tracker.engine.effects.syntax import Node
from tracker.storage.cache import cache_folder
from tracker.storage.files import replace

#: Those that were added last stay.
MAX_KEPT = 2_000


class KeptReadings:
    """Each is unpacked only when it is asked for, and its system is loaded."""

    def __init__(self, packed: dict[str, bytes]) -> None:
        self.packed, self.changed = packed, False

    def get(self, key: str) -> Meaning | None:
        with suppress(Exception):  # damaged data can raise anything, and the sentence is then read anew
            return Meaning(*_NodesOnly(io.BytesIO(self.packed[key])).load())
        return None

    def put(self, key: str, meaning: Meaning) -> None:
        self.packed[key], self.changed = pickle.dumps(tuple(meaning)), True


class _NodesOnly(pickle.Unpickler):
    """Whatever is in the file, it runs no code."""

    def find_class(self, module: str, name: str) -> type:
        kind = getattr(sys.modules[module], name)
        if not (isinstance(kind, type) and issubclass(kind, Node)):
            raise pickle.UnpicklingError(name)
        return kind


@contextmanager
def readings_kept() -> Iterator[None]:
    """For opening a fight."""
    path, stamp = cache_folder() / "readings", _stamp()
    kept = KeptReadings({})
    with suppress(OSError, EOFError, ValueError, TypeError):
        data = path.read_bytes()
        if data[:16] == _digest(stamp + data[16:]):
            kept.packed = marshal.loads(data[16:])
    reading.kept = kept
    try:
        yield
    finally:
        reading.kept = None
    if kept.changed:
        data = marshal.dumps(dict(list(kept.packed.items())[-MAX_KEPT:]))
        with suppress(OSError):
            replace(path, _digest(stamp + data) + data, durable=False)


def _stamp() -> bytes:
    return repr((sys.version, sorted(_sources(str(Path(engine.__file__).parent))))).encode()


def _sources(folder: str) -> Iterator[tuple[str, int, int]]:
    for entry in scandir(folder):
        if entry.name.endswith(".py"):
            yield entry.path, entry.stat().st_mtime_ns, entry.stat().st_size
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _sources(entry.path)


def _digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=16).digest()
