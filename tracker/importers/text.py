"""Text and numbers as other programs write them."""

import logging
import re
import unicodedata

from bs4.dammit import UnicodeDammit

from tracker.engine.core.limits import MAX_NAME_LENGTH, MAX_NOTES_LENGTH
from tracker.engine.core.words import plain, shorten
from tracker.importers.report import Location

# What it would log, the report says.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)

#: Excel's plain "CSV" is Windows-1252. A byte-order mark, or XML's own declaration, speaks for itself.
SHEET_ENCODINGS = ("utf-8", "windows-1252")
_STYLING = re.compile(
    r"</?(?:color|size|sprite)(?:[= ][^<>]{0,80})?>|\x1b\[[0-9;]{0,20}m|[\x00\u200b\ufeff]",
    re.IGNORECASE,
)


def decode(data: bytes, location: Location | None = None, usual: tuple[str, ...] = ("utf-8",)) -> str:
    found = UnicodeDammit(data, user_encodings=usual)
    encoding = found.original_encoding or ""
    if location and data and (found.contains_replacement_characters or not encoding.startswith("utf")):
        read = "some of its letters are lost" if encoding.startswith("utf") else f"was read as {encoding}"
        location.note("guess", f"It is not UTF-8, and {read}. If letters look wrong, save it as UTF-8.")
    return found.unicode_markup or ""


def unstyled(text: str) -> str:
    """Without colour tags, and with each accent in one piece."""
    return unicodedata.normalize("NFC", _STYLING.sub("", text))


def one_line(text: str) -> str:
    return plain(" ".join(unstyled(text).split()))


def fitted(text: str, most: int, location: Location) -> str:
    if len(text) > most:
        location.note("guess", f'"{shorten(text, 30)}" is cut to the limit of {most:,} characters.')
    return text[:most]


def name_of(text: str, location: Location, otherwise: str) -> str:
    if name := one_line(text):
        return fitted(name, MAX_NAME_LENGTH, location)
    location.note("guess", f'It has no name, and is called "{shorten(otherwise)}".')
    return shorten(otherwise, MAX_NAME_LENGTH)


def notes_of(text: str, location: Location) -> str:
    return fitted("\n".join(map(one_line, text.strip().splitlines())), MAX_NOTES_LENGTH, location)


def whole(written: object, what: str, default: int | None = None) -> int:
    """The number in `3`, `"03"` or `"3.0"`; `default` for a blank. Raises ValueError."""
    text = unicodedata.normalize("NFKC", "" if written is None else str(written)).strip().replace("−", "-")
    if not text and default is not None:
        return default
    if re.fullmatch(r"[+-]?[0-9]{1,12}(?:[.,]0{1,2})?|[0-9](?:\.[0-9]{1,12})?[eE]\+?0?[0-9]", text):
        number = float(text.replace(",", "."))
        if number.is_integer():
            return int(number)
    raise ValueError(f'Its {what} should be a whole number, not "{shorten(text, 30)}".')
