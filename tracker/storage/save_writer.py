"""A save's TOML. Writing it is slow, so only what a step has changed is written anew."""

import json
from functools import lru_cache, reduce
from pathlib import Path
from typing import Any

import tomli_w
from pydantic_core import from_json, to_json

from tracker.engine.core.content.models import Content
from tracker.engine.core.limits import MAX_FIGHTERS
from tracker.storage.files import MAX_FILE_BYTES, refuse
from tracker.storage.migrations import FORMAT
from tracker.storage.saves import ORIGINS, Saved

_PREFACE = b"# A Battle Tracker save. It stands alone, and you can edit it while the app is closed.\n"
# A file that is cut off between two lines is still TOML, so only a last table shows it to be whole.
_ENDING = b"[end]\nwhole = true\n"
_FIGHTERS = '"fighters":['
_DECODER = json.JSONDecoder()

Keys = tuple[str, ...]


class SaveWriter:
    def __init__(self) -> None:
        #: As they were last written: each fighter's JSON, and the content with its TOML.
        self._fighters: list[str] = []
        self._content: tuple[Content, bytes] | None = None

    def write(self, saved: Saved, frozen: bytes, content: Content) -> bytes:
        """`frozen` and `content` are the snapshot and the content of the step that is saved."""
        if self._content is None or self._content[0] is not content:
            self._content = content, _toml((), {"content": content.written()})
        fight, self._fighters = _without_fighters(frozen.decode(), self._fighters)
        simple, tables = {}, []
        for key, value in fight.items():
            if _are_tables(value):
                tables += [_table(("fight", key), to_json(one), True) for one in value]
            elif isinstance(value, dict) and _are_tables(list(value.values())):
                tables += [_table(("fight", key, id), to_json(one)) for id, one in value.items()]
            elif isinstance(value, dict):
                tables.append(_table(("fight", key), to_json(value)))
            else:
                simple[key] = value
        fighters = [_table(("fighters",), one, True) for one in self._fighters]
        parts = [_top(saved), _table(("fight",), to_json(simple)), *fighters, *tables]
        return b"\n".join([*parts, self._content[1], _ENDING])


def refuse_if_too_large(path: Path, written: bytes) -> None:
    """A save that could not be opened again is never written."""
    if len(written) > MAX_FILE_BYTES:
        limit = f"{MAX_FILE_BYTES // 1_000_000} MB"
        raise refuse(path, f"The save would pass the limit of {limit}. Use fewer fighters or shorter notes.")


def _without_fighters(snapshot: str, before: list[str]) -> tuple[dict[str, Any], list[str]]:
    """The rest of the fight, and each fighter's JSON. One that is as it was `before` is not parsed."""
    start = at = snapshot.index(_FIGHTERS) + len(_FIGHTERS)
    fighters, earlier = [], iter(before)
    while snapshot[at] != "]":
        fighter = next(earlier, "")
        if not (fighter and snapshot.startswith(fighter, at)):
            fighter = snapshot[at : _DECODER.raw_decode(snapshot, at)[1]]
        fighters.append(fighter)
        at += len(fighter)
        if snapshot[at] == ",":
            at += 1
    fight = from_json(snapshot[:start] + snapshot[at:])
    del fight["fighters"]
    return fight, fighters


def _top(saved: Saved) -> bytes:
    top = {"save_format": FORMAT, "system": saved.battle.system.name, "id": saved.id, "step": saved.step}
    if saved.step_id is not None:
        top["step_id"] = saved.step_id
    top |= {key: value for key in ORIGINS if (value := getattr(saved, key))}
    return _PREFACE + _toml((), top)


def _are_tables(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(one, dict) for one in value)


@lru_cache(maxsize=8 * MAX_FIGHTERS)
def _table(path: Keys, frozen: str | bytes, in_a_list: bool = False) -> bytes:
    """Its header and its lines, and then the tables that it holds, each under its own header."""
    lines, inner_tables = list[bytes](), list[bytes]()
    for key, value in from_json(frozen).items():
        if isinstance(value, dict):
            inner_tables.append(_table((*path, key), to_json(value)))
        elif isinstance(value, list):
            # Only a list of tables can be written under headers, and so depend on where it stands.
            entry = _list(path if value and _are_tables(value) else (), key, to_json(value))
            (inner_tables if entry.startswith(b"[") else lines).append(entry)
        else:
            lines.append(_line(key, value))
    if in_a_list:
        header = b"[%s]\n" % _header(path).rstrip()
    elif lines or not inner_tables:
        header = _header(path)
    else:
        return b"\n".join(inner_tables)
    return b"\n".join([header + b"".join(lines), *inner_tables])


@lru_cache(maxsize=4096, typed=True)
def _line(key: str, value: str | float) -> bytes:
    return _toml((), {key: value})


@lru_cache(maxsize=1024)
def _list(path: Keys, key: str, frozen: bytes) -> bytes:
    return _toml(path, {key: from_json(frozen)}).removeprefix(_header(path))


@lru_cache(maxsize=256)
def _header(path: Keys) -> bytes:
    return _toml(path, {})


def _toml(path: Keys, table: dict[str, Any]) -> bytes:
    return tomli_w.dumps(reduce(lambda inner, key: {key: inner}, reversed(path), table)).encode()
