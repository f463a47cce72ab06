"""A character's prose as effect sentences. What could be misread is kept as a reminder, and never guessed."""

import re
from collections.abc import Collection, Iterable

from tracker.engine.core.words import shorten
from tracker.engine.effects.lexicon import Lexicon
from tracker.engine.effects.reading import read
from tracker.engine.zones.dialect.dialect import ZONES_DIALECT
from tracker.importers.report import Location

_ENGLISH = "the of and is to this that each target with it its has have you your damage attack when are"
_FOREIGN = """el la los las del que con una un por para cada objetivo daño sufre es y de da em um uma alvo
dano sofre il lo gli di che ogni bersaglio danni subisce è le les des est et une du chaque cible dégâts
der und das ein eine ist ziel schaden się jest cel obrażenia"""
_HIGH_ROLL = re.compile(r"\b(?:HR|TM|RA)(?= ?\+ ?[0-9])")
#: A text with one of these says more than a bonus that holds all the time.
_CONDITIONAL = re.compile(
    r"(?i)\b(?:if|while|when\w*|as long|until|after|during|against|crisis|may|can|allies)\b"
)
#: Bonuses that an export may hold as a number and say in its prose too.
_BONUSES = {
    "defense": r"\b(?:defen[sc]es?|m?\.?def)\b",
    "hp": r"\b(?:hit points|hp)\b",
    "mp": r"\b(?:mind points|mp)\b",
    "accuracy": r"\baccuracy\b",
    "magic": r"\bmagic checks?\b",
    "initiative": r"\binitiative\b",
    "damage": r"\b(?:extra|additional|bonus|more) damage\b|\+ ?[0-9]+ damage\b",
}
_RAISES = re.compile(r"(?i)\+ ?[0-9]|\b(?:bonus|increas\w+|maximum|max|extra|additional)\b")
_CHANGES_THE_DAMAGE = re.compile(
    r"(?i)\b(?:instead|fails?|only|unless|except|damage|cannot|type|half|double)\b"
)


def effects_of(texts: Iterable[str], location: Location, counted: Collection[str] = ()) -> list[str]:
    """`counted` names the bonuses that the export's own numbers hold already."""
    found = []
    for text in dict.fromkeys(filter(None, texts)):
        if is_foreign(text):
            location.note("check", f'"{shorten(text, 40)}" is not in English, so it is a reminder.')
            text = f"!{text}"
        elif _restates(text, counted):
            location.note(
                "guess", f'Its numbers seem to hold "{shorten(text, 40)}" already, so that is a reminder.'
            )
            text = f"!{text}"
        else:
            text = _HIGH_ROLL.sub("HR", text)  # TM in Italian, RA in Spanish and Portuguese
        found.append(text)
    return found


def is_foreign(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", text.lower())
    english, foreign = (sum(word in known.split() for word in words) for known in (_ENGLISH, _FOREIGN))
    other_letters = sum(ord(letter) > 0x24F for word in words for letter in word)
    return foreign > english or 2 * other_letters > len("".join(words))


def _restates(text: str, counted: Collection[str]) -> bool:
    if _CONDITIONAL.search(text) or not _RAISES.search(text):
        return False
    return any(re.search(_BONUSES[bonus], text, re.IGNORECASE) for bonus in counted)


def with_damage_apart(text: str, owner: str) -> list[str]:
    """A spell's text, in two if only that lets its damage be dealt, and the rest has no bearing on that."""
    parts = re.match(r"(?s)(.*?\bHR ?\+ ?[0-9][^.\n]*[.\n])\s*(\S.*)", text)
    if not parts or _CHANGES_THE_DAMAGE.search(parts[2]):
        return [text]
    lexicon = Lexicon(ZONES_DIALECT)
    whole, first = (read(one, lexicon, "spell", owner).automatic for one in (text, parts[1].strip()))
    return [parts[1].strip(), parts[2]] if first and not whole else [text]
