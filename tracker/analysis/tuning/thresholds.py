"""Finds the numbers in a sentence that are a level of someone's HP, as in "When it drops below 40 HP"."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from tracker.engine.effects.reading import Reading, read
from tracker.engine.effects.scripts.syntax import HeardBy, SetHp
from tracker.engine.effects.syntax import Compare, Count, Node, substituted, walk

#: Whether the fighter that a sentence speaks of, as "self" or by a name, is among those that are scaled.
IsScaled = Callable[[str], bool]


class Thresholds(NamedTuple):
    original: str
    #: Its words, with a number at every odd position, and the positions of those that are levels of HP.
    pieces: list[str]
    levels: list[int]

    def rewritten(self, scaled: Callable[[int], int]) -> str:
        return "".join(
            str(scaled(int(piece))) if at in self.levels else piece for at, piece in enumerate(self.pieces)
        )


def thresholds_in(reading: Reading, is_scaled: IsScaled) -> Thresholds | None:
    """A number is a level if changing it changes nothing else. One in words is found in the read-back."""
    meaning, rest = _meaning(reading), _without_levels(reading, is_scaled)
    if rest == meaning:
        return None
    for text in (reading.text, reading.reads_as() or ""):
        pieces, levels = re.split("([0-9]+)", text), []
        for at in range(1, len(pieces), 2):
            tried = "".join([*pieces[:at], str(int(pieces[at]) + 1), *pieces[at + 1 :]])
            other = read(tried, reading.lexicon, reading.site, reading.owner)
            if int(pieces[at]) and _meaning(other) != meaning and _without_levels(other, is_scaled) == rest:
                levels.append(at)
        if levels:
            return Thresholds(reading.text, pieces, levels)
    return None


def _meaning(reading: Reading) -> object:
    return reading.effects, reading.condition


def _without_levels(reading: Reading, is_scaled: IsScaled) -> object:
    hearer = next((node.who for node in walk(reading.effects) if isinstance(node, HeardBy)), "self")

    def scaled(who: str) -> bool:
        return is_scaled(hearer if who == "self" else who)

    def blank(node: Node) -> Node | None:
        match node:
            case Compare(Count("hp" | "lost hp" | "max hp", who), _, int()) if scaled(who):
                return replace(node, right=-1)
            case SetHp(int(amount), to) if amount > 1 and scaled(to.who):
                return replace(node, amount=-1)
        return None

    return substituted(_meaning(reading), blank)
