"""Zip files: a workbook is one, and so is Fultimator's "export all"."""

import zlib
from io import BytesIO
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from tracker.importers.limits import MAX_UNPACKED_BYTES
from tracker.importers.report import Location
from tracker.storage.files import refuse

#: What each file in a zip counts for besides its size, which keeps their number within the limit of files.
_OVERHEAD = 1000


def unzip(data: bytes, path: Path) -> dict[str, bytes]:
    """Its files by name. Raises FileError."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            if sum(member.file_size + _OVERHEAD for member in members) > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES // 10**6
                raise refuse(path, f"It unpacks to more than the limit of {limit} MB. Split it.")
            files: dict[str, bytes] = {}
            for number, member in enumerate(members, 1):
                name = PurePosixPath(member.filename.lstrip("/"))
                if str(name) in files:  # two characters of one name
                    name = name.with_stem(f"{name.stem} ({number})")
                with archive.open(member) as file:
                    files[str(name)] = file.read(member.file_size)
    except (BadZipFile, zlib.error, LZMAError, EOFError, OSError, RuntimeError, ValueError):
        message = "It is not an xlsx workbook, or is damaged or locked. Save or export it again."
        raise refuse(path, message) from None
    return files


def json_files(data: bytes, location: Location) -> dict[Path, bytes]:
    """Those in a zip, each under the zip's path; or nothing, if it is a workbook. Raises FileError."""
    files = unzip(data, location.file)
    if any(name.startswith("xl/") for name in files):
        return {}
    visible = [name for name in files if not PurePosixPath(name).name.startswith(".")]
    found = {location.file / name: files[name] for name in visible if name.lower().endswith(".json")}
    if not found:
        raise refuse(location.file, "It is a zip with no JSON files in it. Unpack it, and import the folder.")
    for name in visible:
        if location.file / name not in found:
            location.at(name).note("unused", "Only JSON files are read from a zip.")
    return found
