"""The files under the paths given, each known by its contents, or by its name if it is C# source."""

import codecs
import os
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from tracker.engine.core.errors import FileError
from tracker.engine.core.limits import MAX_NESTING
from tracker.importers.limits import MAX_FILES
from tracker.importers.report import Report
from tracker.storage.files import refuse

Format = Literal["zip", "xml", "json", "csharp", "text"]
_HEAD = 4096
_OTHER_SHEETS = "It is a spreadsheet in a format that is not read. Save it as xlsx or CSV."


class InputFile(NamedTuple):
    path: Path
    format: Format
    #: The path that was given: this file, or a folder above it.
    given: Path


def find_files(given: Path, report: Report) -> list[InputFile]:
    """Raises FileError if the path itself is of no use."""
    if not given.is_dir():
        if not given.is_file():
            raise refuse(given, "There is no such file or folder.")
        if format := _format_of(given):
            return [InputFile(given, format, given)]
        raise refuse(given, "It is not a spreadsheet, the video game's XML or a Fultimator export.")
    found, others = [], Counter[str]()
    for path in sorted(_walk(given, report)):
        try:
            if path.suffix.lower() != ".toml" and (format := _format_of(path)):
                found.append(InputFile(path, format, given))
            else:
                others[path.suffix.lower() or "other"] += 1
        except FileError as error:
            report.refuse(error)
    if others:
        kinds = ", ".join(f"{number} {suffix}" for suffix, number in others.most_common())
        report.note("unused", given, "", f"These files in it are of no kind that is imported: {kinds}.")
    return found


def _walk(top: Path, report: Report) -> Iterator[Path]:
    def unreadable(error: OSError) -> None:
        report.note("skipped", error.filename, "", f"It cannot be read: {error.strerror}.")

    seen = 0
    for folder, folders, names in os.walk(top, onerror=unreadable):
        if (seen := seen + len(folders) + len(names)) > MAX_FILES:
            raise refuse(
                top, f"It holds more than the limit of {MAX_FILES:,} files. Choose a folder inside it."
            )
        if len(Path(folder).parts) - len(top.parts) > MAX_NESTING:
            raise refuse(top, f"Its folders nest deeper than the limit of {MAX_NESTING} levels.")
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        for link in (Path(folder, name) for name in folders if Path(folder, name).is_symlink()):
            report.note("unused", link, "", "It is a link to a folder. Name it to import it.")
        # Dot files, and the lock that Excel keeps beside an open workbook, are nobody's cards.
        paths = (Path(folder, name) for name in names if not name.startswith((".", "~$")))
        yield from (path for path in paths if path.is_file())


def _format_of(path: Path) -> Format | None:
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD)
    except OSError as error:
        raise refuse(path, f"It cannot be read: {error.strerror}.") from None
    if head.startswith(b"\xd0\xcf\x11\xe0") or b"opendocument.spreadsheet" in head[:100]:
        raise refuse(path, _OTHER_SHEETS)
    if head.startswith(b"PK\x03\x04"):
        return "zip"
    wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if not wide and len(re.findall(b"[\x00-\x08\x0e-\x1a]", head)) > len(head) // 30 + 1:
        return None
    if path.suffix.lower() == ".cs":
        return "csharp"
    # Only its punctuation matters here.
    text = head.decode("utf-16" if wide else "utf-8-sig", errors="replace").lstrip()
    if re.match(r"<[?!A-Za-z]", text):
        return "xml"
    return "json" if re.match(r"\{|\[\s*[{\[\]]", text) or re.search(r'\{\s*"\w+" ?:', text[:200]) else "text"
