"""A die as a cell holds it, and the rolls that a spreadsheet has turned into dates."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from tracker.engine.clash.content.dice import KIND_ALIASES, KINDS, Die, one_to_a_line
from tracker.engine.core.limits import MAX_NOTES_LENGTH
from tracker.engine.core.words import shorten
from tracker.importers.text import one_line, unstyled

_MONTH = (
    "(?:jan|ene|gen|feb|f[eé]v|m[aä]r|mrz|mrt|apr|a[bv]r|ma[iyjg]|mei|ju[inl]|giu|lug|aug|ago|ao[uû]"
    r"|se[pt]|o[ckut]t|nov|d[eéi][cz]|[а-я]{3})[^\W\d]*\.?"
)
_DATE = re.compile(
    r"\d{1,4}([-/.]) ?\d{1,2}\1 ?\d{1,4}(?:[ T]\d\d?:\d\d.*)?"  # 03/05/2026, 2026-03-05 00:00:00
    r"|\d\d?[/.]\d\d?\.?|0\d-\d\d|\d\d?-(?:0\d|20\d\d)"  # 3/5, 03-05
    r"|[34]\d{4}(?:\.0)?"  # a date's serial number, once the cell is formatted as text again
    rf"|\d\d?[-/. ]{{0,2}}{_MONTH}(?:[-/, ]{{1,2}}\d+)?|{_MONTH}[-/ ]{{0,2}}\d+(?:[-/, ]{{1,2}}\d+)?"  # 5-Mar
    r"|(?:\d+[年년] ?)?\d\d?[月월] ?\d\d?[日일]",
    re.IGNORECASE,
)
_KIND = rf"(?:counter[ _-]?)?(?:{'|'.join([*KINDS, *KIND_ALIASES])})"
_RANGE = r"\d+ ?[-–—−~] ?\d+"
# A die's kind and roll either way round; or any word and a range, so that a misspelt kind is reported.
_A_DIE = (
    rf"(?:{_KIND}(?: \(\w+\))?[ :(]*d?\d|(?:{_RANGE}|\d*d\d+\S*) {_KIND}\b|[^\W\d]+ {_RANGE} ?(?:$|[,;|/\[]))"
)
_BARE_DIE = rf"{_KIND}[ :(]*(?:{_RANGE}|\d*d\d+(?: ?[-+] ?\d+)?)\)?"
# These stand inside sentences too, so they part dice only before one that cannot be a piece of a sentence.
_JOINS = r"(?:,? (?:and|then)|\.| ?(?:[+&>→]|->)) "
_BETWEEN = re.compile(
    rf" ?[,;|/] ?(?=(?:\d\d? ?[x×] )?{_A_DIE})|{_JOINS}(?={_BARE_DIE}(?:\.?$|{_JOINS}| ?[,;|/\[]))",
    re.IGNORECASE,
)
_BULLET = re.compile(rf"^(?:[•*-]|\d\d?[.)]) (?={_A_DIE})", re.IGNORECASE)
_TIMES = re.compile(rf"([1-9]\d?) ?[x×] (.+)|({_BARE_DIE}) ?\(?[x×] ?([1-9]\d?)\b\)?(.*)", re.IGNORECASE)
_ENDS_IN_DIE = re.compile(rf"\b{_BARE_DIE}\.?$", re.IGNORECASE)
_STARTS_A_DIE = re.compile(_A_DIE, re.IGNORECASE)
_MARK = re.compile(r" ?\((ranged|melee|counter|mass)\)", re.IGNORECASE)
_NOTHING = re.compile(r"[-–—]*|n/?a|none", re.IGNORECASE)


@dataclass(slots=True)
class Written:
    """A die, with its effect text and the words in brackets after its kind set apart."""

    label: str
    text: str
    marks: set[str]


def is_blank(cell: str) -> bool:
    return bool(_NOTHING.fullmatch(cell.strip()))


def is_die(cell: str) -> bool:
    """Whether it is one die and no more."""
    return bool(_ENDS_IN_DIE.match(cell.strip()))


def ends_in_die(text: str) -> bool:
    return bool(_ENDS_IN_DIE.search(text))


@lru_cache(maxsize=4096)
def roll_in(cell: str) -> str:
    """Raises ValueError for a date. The apostrophe or `="..."` that guards against one is dropped."""
    roll = re.sub(r'^(?:\'|=?")|"$', "", unicodedata.normalize("NFKC", one_line(cell)))
    if _DATE.fullmatch(roll[:60]):
        date = shorten(roll.removesuffix(" 00:00:00"), 30)
        raise ValueError(
            f'The spreadsheet has turned its roll into a date, "{date}". '
            "Format the column as text, and type the roll again."
        )
    return roll


@lru_cache(maxsize=4096)
def several_in(cell: str) -> Sequence[str]:
    """Each die in a cell, with its text."""
    if len(cell) > MAX_NOTES_LENGTH:
        raise ValueError(f"This is longer than the limit of {MAX_NOTES_LENGTH:,} characters.")
    lines: list[str] = []
    for line in filter(None, map(one_line, unstyled(cell).splitlines())):
        line = _BULLET.sub("", line)
        if lines and not _STARTS_A_DIE.match(_repeated(line)[0]):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    dice = one_to_a_line([die for line in lines for part in _BETWEEN.split(line) for die in _repeated(part)])
    assert isinstance(dice, list)
    return dice


def _repeated(die: str) -> list[str]:
    """`2x slash 3-6` and `slash 3-6 x2` are two dice."""
    if not (found := _TIMES.fullmatch(die)):
        return [die]
    return [found[2]] * int(found[1]) if found[1] else [found[3] + found[5]] * int(found[4])


def read_die(line: str) -> Written:
    """Raises ValueError."""
    roll_in(line)
    roll_in(line.partition("[")[0].strip().partition(" ")[2])
    die = Die.parse(_MARK.sub("", line))
    roll_in(die.roll.text)
    if die.roll.high < 0:
        raise ValueError(
            f'"{shorten(line)}" rolls below 0. The spreadsheet may have taken a range for a sum.'
        )
    label = re.sub(r"(?<=\d)(?:~|to|\.\.)(?=\d)", "-", die.label)
    return Written(label, die.text, {mark.lower() for mark in _MARK.findall(line)})
