"""What statuses do in a percent fight, as the log tells it."""

from dataclasses import field

from tracker.engine.core.narrator import Event, Secret, Span, Who, Words, if_seen
from tracker.engine.core.tagged import tagged
from tracker.engine.core.words import counted
from tracker.engine.percent.rules.checks import Check
from tracker.engine.percent.rules.damage import Factor, Part, working
from tracker.engine.percent.working import (
    because,
    hp_left,
    named_factors,
    status_name,
    summed,
)


@tagged("percent.resisted")
class Resisted(Event):
    """A resistance was rolled: as the status struck or, with `again`, at its check period."""

    fighter: str
    status: str
    check: Check
    dc: int
    passed: bool
    again: bool = False
    by: str | None = None
    cause: str = ""

    @property
    def outcome(self) -> Words:
        if self.passed:
            return [Span("shakes off " if self.again else "resists ", "good"), status_name(self.status)]
        return ["is still " if self.again else "is now ", status_name(self.status)]

    def tell(self) -> Words:
        roll: Words = [summed(self.fighter, self.check), f" against DC {self.dc}"]
        return [if_seen(self.by), Who(self.fighter), " ", self.outcome, ": ", roll, because(self.cause)]


@tagged("percent.afflicted")
class Afflicted(Event):
    """A status that landed with no roll."""

    fighter: str
    status: str
    dc: int | None = None
    turns: int | None = None
    by: str | None = None
    cause: str = ""

    def tell(self) -> Words:
        terms = f" for {counted(self.turns, 'turn')}" if self.turns else ""
        dc = Span("" if self.dc is None else f" (DC {self.dc})", "dim")
        line: Words = [if_seen(self.by), Who(self.fighter), " is now ", status_name(self.status)]
        return [line, terms, dc, because(self.cause)]


@tagged("percent.immune")
class Immune(Event):
    fighter: str
    status: str
    by: str | None = None

    def tell(self) -> Words:
        return [
            if_seen(self.by),
            Who(self.fighter),
            Span(" is immune", "good"),
            " to ",
            status_name(self.status),
        ]


@tagged("percent.cured")
class Cured(Event):
    fighter: str
    status: str
    cause: str = ""

    def tell(self) -> Words:
        return [Who(self.fighter), " is no longer ", status_name(self.status), because(self.cause)]


@tagged("percent.suffered")
class Suffered(Event):
    """A status's damage for the turn."""

    fighter: str
    status: str
    parts: list[Part]
    amount: int
    lost: int
    left: int
    by: str | None = None
    ability: str | None = None
    flat: int = 0
    factors: list[Factor] = field(default_factory=list)

    def tell(self) -> Words:
        sums = Secret(self.fighter, f"{working(self.parts, self.flat)} = " if self.parts else "")
        left: Words = [hp_left(self.fighter, self.left), Secret(self.fighter, named_factors(self.factors))]
        damage = Span(f"{self.amount} damage", "hp")
        return [Who(self.fighter), " is ", status_name(self.status), " and takes ", sums, damage, left]
