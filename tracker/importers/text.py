"""Text and numbers as other programs write them."""

import re
import unicodedata

from tracker.engine.core.limits import MAX_NAME_LENGTH, MAX_NOTES_LENGTH
from tracker.engine.core.words import plain, shorten
from tracker.importers.report import Location

_STYLING = re.compile(
    r"</?(?:color|size|sprite)(?:[= ][^<>]{0,80})?>|\x1b\[[0-9;]{0,20}m|[\x00\u200b\ufeff]",
    re.IGNORECASE,
)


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
