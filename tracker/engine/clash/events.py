"""What the log tells of a clash fight. A pair of dice is in pairs.py.

A `cause` is the name of the card, passive or status behind a change, if one is.
"""

from typing import Literal

from tracker.engine.core.content.fields import Side
from tracker.engine.core.events import SIDE_NAMES
from tracker.engine.core.narrator import Event, Named, Secret, Span, Who, Words, if_seen, joined
from tracker.engine.core.tagged import tagged
from tracker.engine.core.words import counted

BarName = Literal["hp", "stagger", "light"]
BAR_NAMES = {"hp": "HP", "stagger": "Stagger", "light": "Light"}


def card_name(id: str) -> Named:
    return Named("playable_cards", id)


def _moved(owner: str, verb: str, ids: list[str], cause: str) -> Words:
    """How many cards an enemy holds is as secret as which."""
    return Secret(owner, [Who(owner), f" {verb} ", joined(", ", map(card_name, ids)), _because(cause)])


def _because(cause: str) -> Words:
    return Span(f" ({cause})", "dim") if cause else ""


@tagged("clash.speed")
class SpeedRolled(Event):
    fighter: str
    rolls: list[int]

    def tell(self) -> Words:
        return [Who(self.fighter), " rolls Speed ", Span(", ".join(map(str, self.rolls)), "strong")]


@tagged("clash.drew")
class Drew(Event):
    ROUTINE = True
    fighter: str
    cards: list[str]
    cause: str = ""

    def tell(self) -> Words:
        return _moved(self.fighter, "draws", self.cards, self.cause)


@tagged("clash.cards")
class CardsMoved(Event):
    fighter: str
    #: "discards", "is given", "exhausts" and so on.
    verb: str
    cards: list[str]
    cause: str = ""

    def tell(self) -> Words:
        return _moved(self.fighter, self.verb, self.cards, self.cause)


@tagged("clash.declared")
class Declared(Event):
    ROUTINE = True
    fighter: str
    card: str
    target: str | None = None
    verb: str = "declares"

    def tell(self) -> Words:
        aim: Words = [" at ", Who(self.target)] if self.target else ""
        return [Who(self.fighter), f" {self.verb} ", card_name(self.card), aim]


@tagged("clash.paired")
class Paired(Event):
    fighter: str
    card: str
    target: str
    against: str

    def tell(self) -> Words:
        first: Words = [Who(self.fighter), "'s ", card_name(self.card)]
        return [first, " will clash with ", Who(self.target), "'s ", card_name(self.against)]


@tagged("clash.used")
class Used(Event):
    """A card begins to resolve: alone, or in a clash with the target's card."""

    fighter: str
    card: str
    target: str | None = None
    against: str | None = None

    def tell(self) -> Words:
        card = card_name(self.card)
        if self.target and self.against:
            other: Words = [Who(self.target), "'s ", card_name(self.against)]
            return [Who(self.fighter), "'s ", card, Span(" clashes with ", "strong"), other]
        return [Who(self.fighter), " uses ", card, [" on ", Who(self.target)] if self.target else ""]


@tagged("clash.fate")
class Fate(Event):
    """What became of a card: "<fighter>'s <card> fizzles"."""

    fighter: str
    card: str
    what: str
    cause: str = ""
    #: The dice that it is about, with their ranges.
    dice: str = ""

    def tell(self) -> Words:
        dice = Secret(self.fighter, f" {self.dice}", " dice" if "," in self.dice else " a die")
        what: Words = [f" {self.what}", dice if self.dice else "", _because(self.cause)]
        return [Who(self.fighter), "'s ", card_name(self.card), what]


@tagged("clash.bar")
class BarMoved(Event):
    """A loss or a gain that no die made."""

    fighter: str
    bar: BarName
    change: int
    left: int
    cause: str = ""
    by: str | None = None
    #: How much of a loss of HP was more than the fighter had.
    overkill: int = 0

    def tell(self) -> Words:
        name, lost = BAR_NAMES[self.bar], self.change < 0
        amount = Span(f"{abs(self.change)} {name}", self.bar if lost or self.bar == "light" else "good")
        return [
            Who(self.fighter),
            [" loses ", amount] if lost else [" regains ", Secret(self.fighter, amount, name)],
            _because(self.cause),
            Secret(self.fighter, Span(f", now {self.left}", "dim")),
        ]


@tagged("clash.staggered")
class Staggered(Event):
    fighter: str
    by: str | None = None

    def tell(self) -> Words:
        return [Who(self.fighter), Span(" is Staggered", "alert")]


@tagged("clash.coins")
class CoinsGained(Event):
    ROUTINE = True
    fighter: str
    amount: int
    negative: bool
    cause: str = ""
    #: The fighter whose death they are for.
    fallen: str | None = None

    def tell(self) -> Words:
        color = "negative" if self.negative else "positive"
        coins = Span(counted(abs(self.amount), f"{color.title()} coin"), color)
        verb = " loses " if self.amount < 0 else " gains "
        told = Secret(self.fighter, [Who(self.fighter), verb, coins, _because(self.cause)])
        return [if_seen(self.fallen), told]


@tagged("clash.status")
class Stacked(Event):
    fighter: str
    status: str
    change: int
    stack: int
    next_round: bool = False
    cause: str = ""

    def tell(self) -> Words:
        return [
            Who(self.fighter),
            f" {'loses' if self.change < 0 else 'gains'} {abs(self.change)} ",
            Named("statuses", self.status, "status"),
            " next round" if self.next_round else "",
            _because(self.cause),
            Span(f", now {self.stack}", "dim") if self.stack not in (0, self.change) else "",
        ]


@tagged("clash.level")
class LevelReached(Event):
    side: Side
    level: int

    def tell(self) -> Words:
        verb = " is at " if self.side == "party" else " are at "
        return [Span(SIDE_NAMES[self.side], self.side), verb, Span(f"Emotion Level {self.level}", "strong")]


@tagged("clash.page")
class PageTaken(Event):
    side: Side
    page: str
    taken: bool = True

    def tell(self) -> Words:
        page = Named("abnormality_pages", self.page)
        side = Span(SIDE_NAMES[self.side].lower(), self.side)
        return [page, " is in force for " if self.taken else " ends for ", side]


@tagged("clash.ego")
class EgoGained(Event):
    fighter: str
    card: str
    #: "can transform with", "gets the E.G.O. page" or "has recharged".
    verb: str

    def tell(self) -> Words:
        return Secret(self.fighter, [Who(self.fighter), f" {self.verb} ", card_name(self.card)])


@tagged("clash.form")
class FormChanged(Event):
    fighter: str
    form: str
    begun: bool

    def tell(self) -> Words:
        verb = Span(" transforms: ", "strong") if self.begun else " leaves the form of "
        return [Who(self.fighter), verb, card_name(self.form)]


@tagged("clash.repriced")
class Repricing(Event):
    fighter: str
    cards: list[str]
    what: str
    cause: str = ""

    def tell(self) -> Words:
        line: Words = [Who(self.fighter), ": ", joined(", ", map(card_name, self.cards)), f", {self.what}"]
        return Secret(self.fighter, [line, _because(self.cause)])


@tagged("clash.maximum")
class MaximumMoved(Event):
    fighter: str
    bar: BarName
    change: int
    maximum: int
    cause: str = ""

    def tell(self) -> Words:
        name = f"maximum {BAR_NAMES[self.bar]}"
        return [
            Who(self.fighter),
            " loses " if self.change < 0 else " gains ",
            Secret(self.fighter, f"{abs(self.change)} {name}", name),
            _because(self.cause),
            Secret(self.fighter, Span(f", now {self.maximum}", "dim")),
        ]


@tagged("clash.redirected")
class Redirected(Event):
    fighter: str
    to: str
    cause: str = ""

    def tell(self) -> Words:
        return [Who(self.fighter), " has a card redirected to ", Who(self.to), _because(self.cause)]


@tagged("clash.immune")
class Withstood(Event):
    fighter: str
    status: str
    cause: str = ""

    def tell(self) -> Words:
        return [
            Who(self.fighter),
            " is immune to ",
            Named("statuses", self.status, "status"),
            _because(self.cause),
        ]
