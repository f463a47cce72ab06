"""Reading TOML within limits, and replacing files so that a crash leaves the old one or the new."""

import os
import re
import sys
import time
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from tracker.engine.core.content.library import Source
from tracker.engine.core.errors import FileError, Problem
from tracker.engine.core.limits import MAX_FIGHTERS, MAX_ITEMS, MAX_NESTING, MAX_NOTES_LENGTH, MAX_NUMBER
from tracker.engine.core.words import slug

MAX_FILE_BYTES = 8_000_000
# tomllib's work grows with the square of a dotted key's length, so such a key is refused unparsed.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_ENDLESS_KEY = rf"(?m)(?:^[ \t]*+\[*+|[{{,])(?:{_KEY_PART}\.){{{MAX_NESTING}}}"
_QUICKLY_PARSED = 100_000
# No text within the limits is long enough to look like one of these.
_ENDLESS = {
    rf"\[(?:[^\[\],]*+,){{{2 * MAX_NOTES_LENGTH}}}": f"{MAX_ITEMS} items in a list",
    rf"(?<![0-9])[0-9]{{{2 * MAX_NOTES_LENGTH}}}": f"{MAX_NUMBER:,} for a number",
}
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]")
_TOO_DEEP = f"It nests deeper than the limit of {MAX_NESTING} levels."


class Unreadable(FileError):
    """A file that could not be read at all, such as one that another program holds. It may be sound."""


def refuse(path: Path, message: str, place: str = "") -> FileError:
    return FileError([Problem(str(path), place, message)])


def read_bytes(path: Path, largest: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        raise Unreadable([Problem(str(path), "", f"It cannot be read: {error.strerror}.")]) from None
    if len(data) > largest:
        raise refuse(path, f"It is larger than the limit of {largest // 1_000_000} MB. Split it.")
    return data


def parse_toml(path: Path, data: bytes) -> dict[str, Any]:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise refuse(
            path, "It is not UTF-8 text. Save it again with UTF-8 as its encoding.", f"line {line}"
        ) from None
    _refuse_unparsed(path, text)
    try:
        parsed = tomllib.loads(text)
    except RecursionError:
        raise refuse(path, _TOO_DEEP) from None
    except ValueError as error:
        raise refuse(path, f"It is not valid TOML: {error}.{_likely_fix(text, str(error))}") from None
    if depth_of(parsed) > MAX_NESTING:
        raise refuse(path, _TOO_DEEP)
    return parsed


def read_source(path: Path) -> Source:
    return Source(str(path), parse_toml(path, read_bytes(path)))


def replace(path: Path, content: str | bytes, durable: bool = True) -> None:
    """Writes a file whole or not at all. If `durable`, it then outlasts a power cut. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            if durable:
                file.flush()
                _sync(file.fileno())
        _rename(draft, path)
    except OSError:
        draft.unlink(missing_ok=True)
        raise
    if durable:
        _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network drives cannot
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's cache. Not every file system has the stronger call.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _rename(draft: Path, path: Path) -> None:
    """Windows refuses while a reader, such as the players' view, has the file open."""
    for wait in (0.01, 0.03, 0.1):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(wait)
    draft.replace(path)


def version_of(path: Path) -> tuple[int, ...]:
    """Something that differs once the file has been written. It is empty if there is no file."""
    with suppress(OSError):
        found = path.stat()
        return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino
    return ()


def typed_path(text: str) -> Path:
    """A path as people type or paste it: Explorer and shells put quotes round it."""
    text = text.strip().strip("\"'")
    return Path.home() / text[2:] if text[:2] in ("~", "~/", "~\\") else Path(text)


def file_stem(name: str) -> str:
    """A name as a file can bear it on any system, with no path in it."""
    stem = slug(name).encode()[:80].decode(errors="ignore") or "untitled"
    return f"{stem}_" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem


def numbered(stem: str) -> Iterator[str]:
    yield stem
    yield from (f"{stem}_{number}" for number in count(2))


def unused_paths(folder: Path, name: str, suffix: str = ".toml") -> Iterator[Path]:
    """`name.toml`, `name_2.toml` and so on, leaving out those that exist."""
    paths = (folder / f"{stem}{suffix}" for stem in numbered(file_stem(name)))
    return (path for path in paths if not os.path.lexists(path))


def depth_of(parsed: object) -> int:
    level, depth = [parsed], 0
    while level := [part for part in level if isinstance(part, dict | list)]:
        level = [item for part in level for item in (part.values() if isinstance(part, dict) else part)]
        depth += 1
    return depth


def _refuse_unparsed(path: Path, text: str) -> None:
    """tomllib takes seconds over a huge file, so what is plainly past a limit is found first."""
    if re.search(_ENDLESS_KEY, text):
        raise refuse(path, _TOO_DEEP)
    if len(text) < _QUICKLY_PARSED:
        return
    for pattern, what in _ENDLESS.items():
        if found := re.search(pattern, text):
            line = text.count("\n", 0, found.start()) + 1
            raise refuse(path, f"It has more than the limit of {what}.", f"line {line}")
    if len(re.findall(r"(?im)^[ \t]*+\[\[ *fighters *\]\]", text)) > MAX_FIGHTERS:
        raise refuse(path, f"That is more than the limit of {MAX_FIGHTERS} fighters.", "fighters")


def _likely_fix(text: str, complaint: str) -> str:
    found = re.search(r"line (\d+)", complaint)
    line = text.split("\n")[int(found[1]) - 1] if found else ""
    if "\x00" in text:
        return " Save it again with UTF-8 as its encoding."
    if re.search("[“”‘’]", line):
        return ' Use straight quotes ("), not curly ones.'
    if "\xa0" in line:
        return " That line has a no-break space. Type an ordinary one."
    if "twice" in complaint or "overwrite" in complaint:
        return " Something on that line is given twice."
    if re.search(r"=\s*(True|False|TRUE|FALSE)\b", line):
        return " Write true and false in lower case."
    if "Invalid value" in complaint or "Expected newline" in complaint:
        return ' Words and rolls go in "quotes".'
    if "Expected '='" in complaint:
        return " A line is `key = value`, with _ for spaces in the key. Put # before a title or a remark."
    return ""
