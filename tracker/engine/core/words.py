"""Matching and tidying the words that people type."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_SEPARATORS = re.compile(r"[\s_\-]+")
# Control codes, and the marks that turn the rest of a line round.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@lru_cache(maxsize=16384)
def fold(word: str) -> str:
    """The form in which `Keen Edge`, `keen-edge` and `KEEN_EDGE` are one word."""
    bare = "".join(unicodedata.normalize("NFKC", word).casefold().split())
    return bare.replace("_", "").replace("-", "").replace("’", "'")


def match(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` spells, if there is one."""
    folded = fold(word)
    return next((candidate for candidate in known if fold(candidate) == folded), None)


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known word that `word` most likely misspells."""
    from difflib import get_close_matches  # only mistakes pay for this import

    by_fold = {fold(candidate): candidate for candidate in known}
    close = get_close_matches(fold(word)[:80], by_fold, n=1, cutoff=cutoff)
    return by_fold[close[0]] if close else None


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """Says that `word` is no known `what`, and what would be."""
    choices = list(dict.fromkeys(known))
    complaint = f'There is no {what} "{shorten(word)}".'
    if guess := nearest(word, choices):
        return f'{complaint} Did you mean "{guess}"?'
    if 0 < len(choices) <= 16:
        return f"{complaint} Choose from: {', '.join(choices)}."
    return complaint


def plain(text: str) -> str:
    """One line of text that cannot steer a terminal."""
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda found: " " if found[0] in "\t\n\r" else "\ufffd", text)


def shorten(text: str, most: int = 60) -> str:
    return plain(text if len(text) <= most else text[: most - 1] + "…")


def title(id: str) -> str:
    """The name that an id stands for: `keen_edge` is Keen Edge."""
    return " ".join(word[:1].upper() + word[1:] for word in _SEPARATORS.split(id) if word) or id


@lru_cache(maxsize=1024)
def slug(name: str) -> str:
    """The id that a name suggests: Keen Edge is `keen_edge`."""
    return "_".join(re.findall(r"[^\W_]+", name.casefold().replace("'", "").replace("’", "")))


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def percentage(probability: float) -> str:
    """Only a certainty reads 100%, and only an impossibility 0%."""
    percent = round(probability * 100)
    return f"{min(99, max(1, percent)) if 0 < probability < 1 else percent}%"


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """The form in which `The Rat` and `rat` are one name."""
    return fold(re.sub(r"(?i)^the[ _]+", "", name))


@lru_cache(maxsize=4096)
def keys_of(*names: str) -> frozenset[str]:
    """All that a fighter with those names answers to: `Rat 2` is a Rat too."""
    return frozenset(key_of(one) for name in names for one in (name, re.sub(r"[ _][0-9]+$", "", name)))
