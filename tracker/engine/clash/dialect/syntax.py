"""The nodes that only clash has: those about dice, cards and coins."""

from dataclasses import dataclass, replace
from typing import Literal

from tracker.engine.effects.syntax import (
    Amount,
    Condition,
    Kinds,
    Modify,
    Node,
    One,
    Operation,
    Property,
    Target,
    Trigger,
)

ANY_DIE: Kinds = frozenset()
ATTACKS: Kinds = frozenset({"slash", "pierce", "blunt"})
DEFENSES: Kinds = frozenset({"block", "evade"})
WITH_A_DIE: frozenset[Trigger] = frozenset(
    {"roll", "clash win", "clash lose", "hit", "when hit", "stagger", "kill"}
)
ON_A_CARD: frozenset[Trigger] = WITH_A_DIE | {"combat start", "use", "clash start"}
#: The stats that are a fighter's own, and no die's.
OF_A_FIGHTER = ("speed", "speed dice", "cannot act")

# "card" is the card in play and "all" is whatever the fighter rolls. "unsaid" never leaves the grammar.
Which = Literal["this", "next", "last", "card", "all", "unsaid"]


@dataclass(frozen=True)
class WhichDice(Node):
    which: Which = "unsaid"
    kinds: Kinds = ANY_DIE
    first: Amount | None = None  # only so many on each card


@dataclass(frozen=True)
class DieIs(Condition):
    kinds: Kinds
    of: One = "self"


@dataclass(frozen=True)
class Holds(Condition):
    card: str
    of: One = "self"


@dataclass(frozen=True)
class Draw(Operation):
    scales = True

    amount: Amount | None  # None: every copy of `card`
    to: Target
    card: str | None = None


@dataclass(frozen=True)
class Discard(Operation):
    amount: Amount | None  # None: all
    to: Target
    pick: Literal["random", "lowest", "highest"] = "random"
    card: str | None = None


@dataclass(frozen=True)
class AddCard(Operation):
    card: str
    amount: Amount
    to: Target
    pile: Literal["hand", "deck"] = "hand"


@dataclass(frozen=True)
class Exhaust(Operation):
    reaches_the_fallen = True


@dataclass(frozen=True)
class Coins(Operation):
    scales = True

    amount: Amount
    to: Target
    negative: bool = False


@dataclass(frozen=True)
class Destroy(Operation):
    dice: WhichDice
    to: Target


@dataclass(frozen=True)
class ModifyDice(Modify):
    """Any change in clash. With no `lasts`, it ends with the die or card that `dice` names."""

    dice: WhichDice = WhichDice()  # for damage taken, the attacker's
    bars: tuple[str, ...] = ()  # for damage

    def in_place_of(self, old: "ModifyDice") -> Modify:
        return (
            replace(self, dice=old.dice, lasts=self.lasts or old.lasts)
            if self.dice.which == "unsaid"
            else self
        )

    def qualifiers(self) -> tuple[str, ...]:
        return self.bars

    def about_one_part(self) -> bool:
        return self.dice.which == "this"


@dataclass(frozen=True)
class AimedAt(Property):
    """Says whom a card with no dice is declared at."""

    group: Literal["allies", "other allies"]

    def words(self, _: object) -> str:
        return f"this card is aimed at {'an' if self.group == 'allies' else 'another'} ally"
