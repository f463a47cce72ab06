"""The nodes about whole cards: where they go, what they cost and what kind they are."""

from typing import Literal

from tracker.engine.core.words import counted
from tracker.engine.effects.grammar.amounts import times
from tracker.engine.effects.readback import Writer
from tracker.engine.effects.syntax import (
    Amount,
    Condition,
    One,
    Operation,
    Property,
    Target,
    Value,
    is_negative,
    syntax_node,
)

#: Cards by their range, or by their cost as it is printed.
Sort = Literal["ranged", "melee", "mass"] | int


def sort_words(sort: Sort | None) -> str:
    """What stands before "card", with its space."""
    return "" if sort is None else f"{sort}-Cost " if isinstance(sort, int) else f"{sort.title()} "


@syntax_node
class Holds(Condition):
    card: str
    of: One = "self"


@syntax_node
class Draw(Operation):
    scales = True

    amount: Amount | None  # None: every copy of `card`
    to: Target
    card: str | None = None
    sort: Sort | None = None


@syntax_node
class Discard(Operation):
    amount: Amount | None  # None: all
    to: Target
    pick: Literal["random", "lowest", "highest"] = "random"
    card: str | None = None
    sort: Sort | None = None


@syntax_node
class AddCard(Operation):
    card: str
    amount: Amount
    to: Target
    pile: Literal["hand", "deck"] = "hand"


@syntax_node
class Exhaust(Operation):
    reaches_the_fallen = True


@syntax_node
class AimedAt(Property):
    """Says whom a card with no dice is declared at."""

    group: Literal["allies", "other allies"]

    def words(self, _: object) -> str:
        return f"this card is aimed at {'an' if self.group == 'allies' else 'another'} ally"


WhichCards = Literal["this", "hand", "copies", "other copies", "random", "highest"]
_CARDS: dict[WhichCards, str] = {
    "this": "this card",
    "hand": "all cards in their own hand",
    "copies": "all copies of {}",
    "other copies": "all other copies of {}",
    "random": "a random card in their own hand",
    "highest": "the most expensive card in their own hand",
}


@syntax_node
class Reprice(Operation):
    """Changes the cost of some copies of cards, for the fight."""

    amount: Amount | None  # None: it becomes 0
    to: Target
    which: WhichCards = "this"
    card: str | None = None  # whose copies, if not this card's

    def words(self, w: Writer) -> str:
        cards = _CARDS[self.which].format(f"'{w.name('cards', self.card)}'" if self.card else "this card")
        if self.amount is None:
            return f"{w.does(self.to, 'lower')} the cost of {cards} to 0 for the fight"
        verb, size = ("lower", times(-1, self.amount)) if is_negative(self.amount) else ("raise", self.amount)
        return f"{w.does(self.to, verb)} the cost of {cards} by {w.number(size)} for the fight"


@syntax_node
class CopyCard(Operation):
    which: WhichCards  # "this", "random" or "highest"
    to: Target
    pile: Literal["hand", "deck"] = "hand"

    def words(self, w: Writer) -> str:
        return f"{w.does(self.to, 'add')} a copy of {_CARDS[self.which]} to their own {self.pile}"


@syntax_node
class ExhaustHeld(Operation):
    to: Target
    card: str | None = None
    which: Literal["hand", "hand and deck", "random", "this"] = "hand"

    def words(self, w: Writer) -> str:
        if self.which == "this":
            return "this card is exhausted"
        if self.which == "random":
            return f"{w.does(self.to, 'exhaust')} {_CARDS['random']}"
        cards = f"copies of '{w.name('cards', self.card)}'" if self.card else "cards"
        return f"{w.does(self.to, 'exhaust')} all {cards} in their own {self.which}"


@syntax_node
class Return(Operation):
    """The card goes back to the hand: as it ends, or as the round so many later begins."""

    rounds: int

    def words(self, _: Writer) -> str:
        return "this card returns to hand" + (f" in {counted(self.rounds, 'round')}" if self.rounds else "")


@syntax_node
class Cancel(Operation):
    """A declared card that has not begun is lost."""

    to: Target
    at_random: bool = False

    def words(self, w: Writer) -> str:
        return f"cancel {'a random declared' if self.at_random else 'the next'} card of {w.target(self.to)}"


@syntax_node
class Redirect(Operation):
    """Its next card that is aimed at the user's ally, and clashes with none, is aimed at the user."""

    to: Target

    def words(self, w: Writer) -> str:
        return f"redirect the next card of {w.target(self.to)} to the user"


@syntax_node
class FixedAim(Property):
    def words(self, _: Writer) -> str:
        return "this card cannot be redirected"


@syntax_node
class Copies(Value):
    """How many of a card are in a hand."""

    card: str
    of: One = "self"

    def words(self, w: Writer) -> str:
        return f"the number of '{w.name('cards', self.card)}' in {w.whose(self.of)} hand"


def _a_card(kind: str) -> str:
    return f"{'an' if kind[0] in 'AEIO' else 'a'} [{kind}] card"


@syntax_node
class CardKind(Property):
    """A label of the GM's own, which other sentences can ask about."""

    name: str

    def words(self, _: Writer) -> str:
        return f"this is {_a_card(self.name)}"


@syntax_node
class UsesKind(Condition):
    name: str
    of: One = "self"

    def words(self, w: Writer) -> str:
        return f"{w.fighters[self.of]} is using {_a_card(self.name)}"


@syntax_node
class TimesUsed(Value):
    """How often a fighter has used a card in this fight."""

    card: str
    of: One = "self"

    def words(self, w: Writer) -> str:
        return f"the number of times {w.fighters[self.of]} has used '{w.name('cards', self.card)}'"


@syntax_node
class Never(Condition):
    """What a card that cannot be played is usable on."""


@syntax_node
class HeldOfASort(Value):
    sort: Sort
    of: One = "self"

    def words(self, w: Writer) -> str:
        return f"the number of {sort_words(self.sort)}cards in {w.whose(self.of)} hand"


@syntax_node
class Involves(Condition):
    """Whether the text of the card in play names a status or, with None, Light."""

    status: str | None

    def words(self, w: Writer) -> str:
        return f"this card involves {w.status(self.status) if self.status else 'Light'}"


@syntax_node
class KindsPlayed(Value):
    """How many cards of a kind the user has declared in this round."""

    name: str

    def words(self, _: Writer) -> str:
        return f"the number of [{self.name}] cards played this round"


@syntax_node
class OneCopy(Property):
    """No hand holds a second copy of this card, or of that one."""

    card: str | None = None

    def words(self, w: Writer) -> str:
        card = f"'{w.name('cards', self.card)}'" if self.card else "this card"
        return f"only one copy of {card} can be held at a time"


@syntax_node
class FollowUp(Operation):
    """The card goes on at one opponent, one-sided: all of it once more, or the dice that it has left."""

    to: Target
    whole: bool = True

    def words(self, w: Writer) -> str:
        what = "this card again" if self.whole else "the remaining dice"
        return f"use {what} against {w.target(self.to)}"
