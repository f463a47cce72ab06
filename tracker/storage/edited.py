"""Writing `content/edited/`: ordinary content files, and the only ones that the app ever rewrites."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import tomli_w

from tracker.engine.core.content.library import Source, drafts_in
from tracker.engine.core.errors import FileError
from tracker.engine.core.words import fold, match
from tracker.storage.campaign import Campaign
from tracker.storage.files import (
    MAX_FILE_BYTES,
    numbered,
    parse_toml,
    read_bytes,
    refuse,
    replace,
    unused_paths,
)

#: Entries as a file holds them, by table and id.
Tables: TypeAlias = Mapping[str, Mapping[str, Mapping[str, Any]]]
_MARK = "# Written by Battle Tracker, which rewrites this file. Add a comment of your own and it never will."


def is_ours(campaign: Campaign, path: Path) -> bool:
    """Whether the app wrote this file, and would lose nothing of a person's in writing it again."""
    return _ours(campaign, path) is not None


def keep_entries(campaign: Campaign, system: str, tables: Tables) -> None:
    """Each entry takes the place of the edited one with its id. Raises FileError."""
    for table, entries in tables.items():
        for id, written in entries.items():
            _put(campaign, system, table, id, written)


def delete_entry(campaign: Campaign, system: str, table: str, id: str) -> None:
    _put(campaign, system, table, id, None)


def keep_encounter(campaign: Campaign, written: Mapping[str, Any], path: Path | None = None) -> Path:
    """Writes over `path` only if that is the app's own, and otherwise makes a new file."""
    if path is None or not is_ours(campaign, path):
        path = next(unused_paths(campaign.edited / written["system"] / "encounters", written["name"]))
    _write(campaign, path, written)
    return path


def delete_encounter(campaign: Campaign, path: Path) -> None:
    if not is_ours(campaign, path):
        raise refuse(path, "The app deletes only what it wrote. Delete this file yourself.")
    _write(campaign, path, None)


def _put(campaign: Campaign, system: str, table: str, id: str, written: Mapping[str, Any] | None) -> None:
    path = _home(campaign, system, table, id)
    data = _ours(campaign, path) or {"system": system}
    key = match(table, data) or table
    entries = data.setdefault(key, {})
    if written is not None:
        entries[match(id, entries) or id] = written
    else:
        entries.pop(match(id, entries), None)
    _write(campaign, path, data if any(isinstance(part, dict) and part for part in data.values()) else None)


def _home(campaign: Campaign, system: str, table: str, id: str) -> Path:
    """The edited file that has this entry now, or else the one for its table."""
    campaign.refresh()  # another copy of the app may have written since
    for file in campaign.content_files.edited:
        if file.system == system and not file.is_encounter and _defines(file, table, id):
            if not is_ours(campaign, Path(file.file)):
                fix = "Move it out of content/edited/, and what you write here will override it."
                raise refuse(Path(file.file), f"A person has written in it, so it is never rewritten. {fix}")
            return Path(file.file)
    paths = (campaign.edited / system / f"{stem}.toml" for stem in numbered(table))
    return next(path for path in paths if not path.exists() or is_ours(campaign, path))


def _defines(file: Source, table: str, id: str) -> bool:
    return any(fold(draft.id) == fold(id) for draft in drafts_in(file, table))


def _ours(campaign: Campaign, path: Path) -> dict[str, Any] | None:
    try:
        raw = read_bytes(path)
        data = parse_toml(path, raw)
    except FileError:
        return None
    marked = path.is_relative_to(campaign.edited) and raw.startswith(_MARK.encode())
    # Any # beyond the mark and those inside values begins a person's comment.
    return data if marked and raw.count(b"#") == 1 + repr(data).count("#") else None


def _write(campaign: Campaign, path: Path, data: Mapping[str, Any] | None) -> None:
    try:
        if data is None:
            path.unlink(missing_ok=True)
        elif len((text := f"{_MARK}\n{tomli_w.dumps(data)}").encode()) > MAX_FILE_BYTES:
            raise refuse(path, f"It would be larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB.")
        else:
            replace(path, text)
    except OSError as error:
        raise refuse(path, f"It cannot be written: {error.strerror or error}.") from None
    finally:
        campaign.refresh()
