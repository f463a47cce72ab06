"""Cuts a text into words, with one spelling for each meaning."""

import re
import unicodedata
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
    r"(?P<gap>[^\S\n]+|_|(?<=[^\W\d]{2})-(?=[^\W\d]))"  # the hyphen of "one-sided" is a space
    r"|[0-9]+(?:\.[0-9]+)?|[^\W\d_]+(?:'t\b)?|(?<=[\w)])'s\b|[<>]=|.|\n",
    re.IGNORECASE,
)

_SAME = {
    "round": "rounds scene scenes turn turns",
    "card": "cards page pages",
    "attack": "offensive offense offence",
    "block": "defense defence guard blocking",
    "evade": "evasion dodge evasive",
    "slash": "slashing",
    "pierce": "piercing",
    "blunt": "bludgeoning",
    "enemy": "opponent foe",
    "enemies": "opponents foes",
    "fighter": "character librarian unit",
    "fighters": "characters librarians units",
    "hp": "health",
    "damage": "dmg",
    "max": "maximum",
    "min": "minimum",
    "light": "lights",
    "a": "an",
    "and": "&",
    "on": "upon onto",
    "when": "whenever",
    "each": "every",
    "is": "are am",
    "was": "were",
    "have": "has",
    "do": "does",
    "cannot": "can't",
    "isn't": "aren't",
    "don't": "doesn't",
    "copy": "copies",
    "%": "percent",
    "against": "vs versus",
    ".": "!",
}
_TAKES_S = """stack coin level point duplicate value time gain get receive inflict give grant restore recover
heal regain lose take suffer deal add draw discard remove destroy exhaust boost increase raise reduce lower
decrease become spend consume play use roll hit land win kill defeat stagger hold cost drop fall start begin
end contain"""
_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen twenty"""
_SPELLINGS = (
    {other: word for word, others in _SAME.items() for other in others.split()}
    | {f"{word}s": word for word in _TAKES_S.split()}
    | {"applies": "apply", "clashes": "clash", "thirty": "30", "forty": "40", "fifty": "50"}
    | {word: str(number) for number, word in enumerate(_NUMBERS.split())}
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


def tokenize(tidied: str) -> list[Token]:
    """The words and marks of a text. "The" never changes a meaning, so it is left out."""
    tokens: list[Token] = []
    article = None
    for found in _TOKEN.finditer(tidied):
        if found.lastgroup:
            continue
        word, start = found[0].casefold(), found.start()
        if word == "the":
            article = start
            continue
        tokens.append(
            Token(_SPELLINGS.get(word, word), start, found.end(), start if article is None else article)
        )
        article = None
    return tokens


def other_spellings(words: set[str]) -> set[str]:
    return {other for other, word in _SPELLINGS.items() if word in words}
