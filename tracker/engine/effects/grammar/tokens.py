"""Cuts a text into words, with one spelling for each meaning."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

_MARKS = str.maketrans(
    dict.fromkeys("‘’‚‛`´", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‐‑‒–—−~", "-")
    | {"×": "*", "⁄": "/", "【": "[", "】": "]", "\r": "\n", "≥": ">=", "≤": "<="}
    | dict.fromkeys("\u200b\ufeff", "")
)
_EMPHASIS = re.compile(r"(?<![\w)])\*{1,2}([^\W\d][^*\n]*)\*{1,2}(?![\w(])")
_TOKEN = re.compile(
    r"(?P<gap>[^\S\n]+|_|(?<=[^\W\d]{2})-(?=[^\W\d])"  # the hyphen of "one-sided" is a space
    r"|(?<=\bmax|\bmin)\.(?= ?(?:hp|mp|stagger|light|value|roll|[-+]?[0-9])))"  # "Max. HP"
    r"|[0-9]+(?:\.[0-9]+)?|[^\W\d_]+(?:'t\b)?|(?<=[\w)])'(?:s|re|ve)\b|[<>]=|.|\n",
    re.IGNORECASE,
)


class Token(NamedTuple):
    word: str
    start: int
    end: int
    article: int  # where a "the" before it starts, since a name may begin with one


def normalize(text: str) -> str:
    """The text with plain quotes and dashes. Tokens are positions in this."""
    text = unicodedata.normalize("NFKC", text.translate(_MARKS)).translate(_MARKS).replace("\\n", "\n")
    return _EMPHASIS.sub(r"\1", text).strip()


def tokenize(text: str, spellings: Mapping[str, str]) -> list[Token]:
    """The words and marks of a text. "The" never changes a meaning, so it is left out."""
    tokens: list[Token] = []
    article = None
    for found in _TOKEN.finditer(text):
        if found.lastgroup:
            continue
        word, start = found[0].casefold(), found.start()
        if word == "the":
            article = start
            continue
        tokens.append(
            Token(spellings.get(word, word), start, found.end(), start if article is None else article)
        )
        article = None
    return tokens
