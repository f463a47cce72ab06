"""A file's bytes as text."""

import codecs
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import chardet

from tracker.importers.ledger import printable
from tracker.importers.report import Location
from tracker.storage.files import refuse

#: What Excel writes in one country or another. Offered every encoding, chardet garbles Western sheets.
ENCODINGS = {
    "utf-8": "Unicode",
    "utf-16": "Unicode",
    "cp1252": "Western European",
    "cp1251": "Cyrillic",
    "cp949": "Korean",
    "cp932": "Japanese",
    "gb18030": "Chinese",
}
_FOREIGN_WORD = re.compile(r"\w{0,12}[^\x00-\x7f](?:\w|[^\x00-\x7f]){0,12}")
_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
_ONE_ACCENT = re.compile("[A-Za-z]*[\xa0-ÿ][A-Za-z]*")
_WESTERN_SIGNS = re.compile("[–—‘’“”„…«»•·°×½™©®¡¿€£\xa0]")
_WESTERN_LETTERS = re.compile("[A-Za-zÀ-ÿœ]*")


def is_encoding(name: str) -> bool:
    try:
        b"a".decode(name, errors="ignore")
    except (LookupError, ValueError):
        return False
    return True


@dataclass(frozen=True, slots=True)
class Decoder:
    #: The encoding that the GM has named for a file, or for all that is under a path.
    named: Mapping[Path, str]
    #: Those named at earlier imports, by file. This adds to it.
    remembered: dict[str, str]

    def decode(self, data: bytes, location: Location) -> str:
        """A guess is reported. Raises FileError if the file is not in the encoding named for it."""
        path, key = location.file, printable(location.file.resolve())
        if named := next((self.named[one] for one in (path, *path.parents) if one in self.named), None):
            try:
                text = data.decode(named)
            except UnicodeError:
                raise refuse(path, f"It is not {named} text. Name another encoding, or none.") from None
            self.remembered[key] = named
            return text.removeprefix("\ufeff")
        local = ["cp1252"] if _looks_western(data) else [one for one in ENCODINGS if one != "cp1252"]
        found = chardet.detect(
            data,
            include_encodings=["utf-8", "utf-8-sig", "utf-16", *local],
            no_match_encoding=local[-1],
            max_bytes=len(data) + 1,
            compat_names=False,
        )
        encoding = codecs.lookup(found["encoding"] or "utf-8").name
        if not encoding.startswith("utf") and is_encoding(self.remembered.get(key, "")):
            encoding = self.remembered[key]
        text = data.decode(encoding, errors="replace")
        if not text.isascii() and (not encoding.startswith("utf") or "\ufffd" in text):
            location.report.guessed_encodings[path] = encoding
            script = f" ({ENCODINGS[encoding]})" if encoding in ENCODINGS else ""
            location.note(
                "guess",
                f'It is read as {encoding}{script}, which gives "{sample(text)}". '
                "If those letters are wrong, import it again in another encoding.",
            )
        return text


def _looks_western(data: bytes) -> bool:
    """Whether its accents stand among plain letters. Read as cp1252, another script has little but accents.

    chardet weighs the whole text, so a sheet's English drowns out the few words that tell.
    """
    lines = (line.decode("cp1252", errors="replace") for line in data.splitlines() if not line.isascii())
    words = {word for line in lines for word in _WORD.findall(line) if not word.isascii()}
    return 2 * sum(map(_is_western, words)) >= len(words)


def _is_western(word: str) -> bool:
    if _ONE_ACCENT.fullmatch(word):
        return True
    letters = _WESTERN_SIGNS.sub("", word)
    has_plain = not letters or any(map(str.isascii, letters))
    return has_plain and bool(_WESTERN_LETTERS.fullmatch(letters))


def sample(text: str) -> str:
    """Its first few words that depend on the encoding."""
    lines = (line for line in text.splitlines() if not line.isascii())
    words: dict[str, None] = {}
    for line in lines:
        words |= dict.fromkeys(_FOREIGN_WORD.findall(line)[:4])
        if len(words) >= 4:
            break
    return ", ".join([*words][:4])
