"""Parsed content files, kept as JSON: it loads far faster than TOML, and every fight reads them all."""

import json
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from platformdirs import user_cache_path

from tracker.engine.core.content.library import Source
from tracker.storage.files import parse_toml, read_bytes, replace

_WORTH_KEEPING = 300


def cache_folder() -> Path:
    return user_cache_path("battle-tracker", appauthor=False)


def read_cached(path: Path) -> Source:
    data = read_bytes(path)
    if len(data) < _WORTH_KEEPING:
        return Source(str(path), parse_toml(path, data))
    kept = cache_folder() / f"{_digest(bytes(path.absolute()))}.json"
    digest = _digest(data)
    with suppress(OSError, ValueError, KeyError, TypeError):
        return Source(str(path), json.loads(kept.read_bytes())[digest])
    parsed = parse_toml(path, data)
    with suppress(OSError, TypeError, ValueError):  # a date has no JSON; such a file is parsed each time
        replace(kept, json.dumps({digest: parsed}), durable=False)
    return Source(str(path), parsed)


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=16).hexdigest()
