"""The record of one pair of dice. It is both the log's event and what the clash pane draws."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Literal, NamedTuple

from tracker.engine.clash.content.dice import DAMAGE_TYPES, Kind
from tracker.engine.core.narrator import Event, Secret, Span, Who, Words, joined
from tracker.engine.core.state import State, empty
from tracker.engine.core.tagged import tagged
from tracker.engine.core.words import signed

#: What came of a pair. A melee attack that beats a ranged one, or a Block that does, has "deflected" it.
Outcome = Literal["hit", "blocked", "evaded", "deflected", "tie", "withstood", "cut short"]


class Bonus(NamedTuple):
    """Power on a roll, and the name of what gave it."""

    label: str
    amount: int
    #: The fighter that one must know to read the label, as with an enemy's passive.
    secret: str = ""


class Change(NamedTuple):
    """More or less damage to one bar from an attack: so many points, or so many percent."""

    label: str
    bar: Literal["hp", "stagger"]
    amount: int
    percent: bool = False
    secret: str = ""


def _label(part: Bonus | Change) -> Words:
    label = Span(f" {part.label}", "dim")
    return Secret(part.secret, label) if part.secret else label


@dataclass(slots=True, eq=False, repr=False)
class Boost(State):
    """A change that a triggered effect has left on a die, on a card in play or on a fighter."""

    label: str
    stat: str
    amount: int
    #: The kinds of die and the bars that it is for; all of them when empty.
    kinds: list[Kind] = field(default_factory=empty)
    bars: list[str] = field(default_factory=empty)
    #: On a card, the position of the one die that it is for.
    die: int | None = None
    #: On a fighter, its first and last round. With no last, it stays for the fight.
    since: int = 0
    until: int | None = None
    #: On a fighter, it may be for only the first dice of each card, or for only its next few dice.
    first: int | None = None
    uses: int | None = None
    secret: str | None = None


@dataclass(slots=True, eq=False, repr=False)
class Throw(State):
    """One die, rolled."""

    fighter: str
    #: The id of the action that it belongs to, its card, and its position there from 0.
    action: int
    card: str
    index: int
    kind: Kind
    #: The least and the most that it could roll, with effects.
    low: int
    high: int
    natural: int = 0
    total: int = 0
    bonuses: tuple[Bonus, ...] = ()
    #: What has moved `low` or `high`, and what effects have left on this one roll.
    bent: tuple[Bonus, ...] = ()
    boosts: tuple[Boost, ...] = ()

    def again(self) -> "Throw":
        """The same roll, for another opponent of a mass attack."""
        return Throw(*_THROW_FIELDS(self))

    @property
    def sum(self) -> str:
        """`4 +2 Strength`, or nothing for a roll with no Power."""
        parts = [f"{signed(amount)} {label}" for label, amount, _ in self.bonuses]
        return " ".join([str(self.natural), *parts]) if parts else ""

    def sum_words(self) -> Words:
        """The same, with the labels that the players may not read marked."""
        parts: list[Words] = [[Span(f" {signed(one.amount)}", "dim"), _label(one)] for one in self.bonuses]
        return [Span(str(self.natural), "dim"), parts] if parts else ""

    def words(self) -> Words:
        role = "attack" if self.kind in DAMAGE_TYPES else "defense"
        notes = [self.sum_words()] if self.bonuses else []
        if self.bent:
            told: Words = [
                Span(f"rolled on {self.low}-{self.high}:", "dim"),
                [_label(one) for one in self.bent],
            ]
            plainly = Span(f"rolled on {self.low}-{self.high}", "dim")
            for owner in {one.secret for one in self.bent if one.secret}:
                told = Secret(owner, told, plainly)
            notes.append(Secret(self.fighter, told, Span("range changed", "dim")))
        working: Words = [Span(" (", "dim"), joined(", ", notes), Span(")", "dim")] if notes else ""
        return [Span(f"{self.kind.title()} {self.total}", role), working]


_THROW_FIELDS = attrgetter(*(one.name for one in fields(Throw)))


@dataclass(slots=True, eq=False, repr=False)
class Blow(State):
    """The damage of a winning die."""

    victim: str
    #: The roll, less a losing Block.
    base: int
    hp: int
    stagger: int
    hp_resist: float = 1.0
    stagger_resist: float = 1.0
    changes: tuple[Change, ...] = ()
    #: The HP that the victim really lost, having no more to lose.
    lost: int = 0

    def working(self, bar: str, secrets: bool = True) -> str:
        """`(4 +1 Fragile) × 1.5`, or nothing when the damage is just the base."""
        changes = [change for change in self.changes if change.bar == bar]
        changes = [one._replace(label="effect") if one.secret and not secrets else one for one in changes]
        flat = [f"{signed(change.amount)} {change.label}" for change in changes if not change.percent]
        times = [f"{max(0, 100 + change.amount)}% {change.label}" for change in changes if change.percent]
        resist = self.hp_resist if bar == "hp" else self.stagger_resist
        times += [f"{resist:g}"] if resist != 1 else []
        added = " ".join([str(self.base), *flat])
        return " × ".join([f"({added})" if flat and times else added, *times]) if flat or times else ""

    def words(self, bar: str) -> Words:
        working: Words = Span(f"{self.working(bar)} = ", "dim") if self.working(bar) else ""
        for owner in {change.secret for change in self.changes if change.secret and change.bar == bar}:
            working = Secret(owner, working, Span(f"{self.working(bar, secrets=False)} = ", "dim"))
        amount = f"{self.hp} HP" if bar == "hp" else f"{self.stagger} Stagger"
        return [Secret(self.victim, working) if working else "", Span(amount, bar)]


@tagged("clash.pair")
class Pair(Event):
    """A die, and the one that opposed it if any did."""

    first: Throw
    #: Whom the first die was rolled at.
    target: str
    second: Throw | None = None
    outcome: Outcome = "hit"
    #: 1 or 2 for the die that won; 0 if neither did.
    won: int = 1
    blow: Blow | None = None
    #: The Stagger that an Evade gave back.
    regained: int = 0
    #: Against a "mass sum" die, the defending card's other dice, which add to `second`.
    added: tuple[Throw, ...] = ()
    #: What a mass die destroyed.
    destroyed: Literal["", "die", "card"] = ""
    #: True when `first` is a mass die that an earlier Pair has already shown.
    again: bool = False

    @property
    def winner(self) -> Throw | None:
        return (None, self.first, self.second)[self.won]

    @property
    def rolled(self) -> int:
        """How many card dice were rolled for it."""
        return (not self.again) + (self.second is not None) + len(self.added)

    def tell(self) -> Words:
        first: Words = [Who(self.first.fighter), " ", self.first.words()]
        if self.second is None:
            return [first, " hits " if self.won else " at ", Who(self.target), ": ", self.result()]
        dice = joined(" + ", (throw.words() for throw in (self.second, *self.added)))
        second: Words = [Who(self.target), " ", dice]
        if self.won == 2:
            return [second, " beats ", first, ": ", self.result()]
        verb = " beats " if self.won else " meets " if self.outcome == "cut short" else " ties "
        return [first, verb, second, ": ", self.result()]

    def result(self) -> Words:
        """What came of it, as the end of a line."""
        if self.blow and self.outcome == "hit":
            gone = Span(f", {self.destroyed} destroyed", "alert") if self.destroyed else ""
            return [self.blow.words("hp"), ", ", self.blow.words("stagger"), gone]
        if self.blow:
            return self.blow.words("stagger")
        if self.regained and self.winner:
            gain = Span(f", regains {self.regained} Stagger", "good")
            return [Span("evaded", "dim"), Secret(self.winner.fighter, gain)]
        return Span({"tie": "nothing happens", "hit": "no damage"}.get(self.outcome, self.outcome), "dim")
