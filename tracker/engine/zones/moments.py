"""What the rules announce and ask about. Effects listen for these; the rules know nothing of effects."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Literal, NamedTuple

from tracker.engine.core.state import Modifier, State
from tracker.engine.zones.state import Check

Moment = Literal[
    "battle start",
    "round start",
    "round end",
    "turn start",
    "turn end",
    # To whoever attacks or casts, in this order. "hitting" comes before the damage, and "hit" after it.
    "use",
    "hitting",
    "kill",
    "hit",
    "miss",
    "deal damage",
    "used",
    "opportunity",
    "act",  # Guard, Hinder, Study, Inventory, Objective or Equipment
    # To whoever is at the other end, in this order.
    "targeted",
    "being hit",
    "crisis",
    "would die",
    "death",
    "damaged",
    "afflicted",
    "attacked",  # hit or missed, once it is resolved
]

Stat = Literal[
    "check",
    "check against",  # added to the checks of those who aim at it
    "critical pairs",
    "defense",  # with the word "defense" or "magic defense", as the next two
    "defense at least",
    "defense fixed",
    "die size",  # with an attribute
    "maximum",  # with "hp" or "mp"
    "healing",  # added to the HP that it recovers
    "actions",  # more or fewer in its turn
    "cost",  # in MP
    "unusable",
    "multi",
    "more targets",
    "against",  # with the defense that is aimed at
    "must target",  # the fighter whose id is the word
    "dealt",
    "dealt percent",
    "no high roll",
    "type",  # with the type that its damage becomes
    "ignores",  # with an affinity
    "taken",
    "taken percent",
    "vulnerable",  # these five with a damage type, or "all"
    "resistant",
    "immune",
    "absorbing",
    "neutral",
    "not vulnerable",  # these four take away that affinity alone
    "not resistant",
    "not immune",
    "not absorbing",
    "untargetable",
    "status immunity",  # with a status or a part, or "all", as the next
    "no recovery",
    "flying",
    "grounded",
    "reaches flying",
    "misses flying",
]


def word_of(modifier: Modifier) -> str:
    """The defense, attribute, damage type or status that a modifier is for."""
    return modifier.qualifiers[0] if modifier.qualifiers else ""


class WiderReach(NamedTuple):
    """A "you may" that gives an attack multi, or more targets."""

    #: What takes it, in `Fight.promised`; and its name and price in words.
    key: str
    price: str
    multi: int
    more: int


@dataclass(slots=True)
class Situation(State):
    """What a moment or a sum is about. It names fighters by id, so that a task can hold it."""

    #: Who attacks, casts or acts, and with which entry.
    actor: str | None = None
    table: str | None = None
    ability: str | None = None
    #: Whom "the target" stands for, of all who were aimed at.
    targets: list[str] = field(default_factory=list)
    aimed: list[str] = field(default_factory=list)
    hit: list[str] = field(default_factory=list)
    #: What is being done, if it is no attack or spell: "guard", "study", "initiative" and so on.
    action: str | None = None
    check: Check | None = None
    #: The damage type, or the status, that is at hand.
    word: str | None = None
    #: The HP that each target has just lost and, by its id and " mp", the MP.
    lost: dict[str, int] = field(default_factory=dict)
    #: How many free attacks led here, each set off by the one before.
    depth: int = 0

    def at(self, targets: list[str]) -> "Situation":
        """The same, with other targets."""
        same = Situation(*_FIELDS(self))
        same.targets = targets
        return same


_FIELDS = attrgetter(*(one.name for one in fields(Situation)))
