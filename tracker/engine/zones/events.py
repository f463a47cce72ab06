"""What happens in a zones fight besides its checks, and how the log tells it."""

from typing import Literal

from tracker.engine.core.narrator import Event, Named, Secret, Span, Who, Words
from tracker.engine.core.tagged import tagged
from tracker.engine.core.words import counted, signed
from tracker.engine.zones.content.terms import FORBIDS, Part, Zone
from tracker.engine.zones.state import ABILITIES, BARS

Verb = Literal["gains", "loses", "spends", "recovers"]


def quantity(amount: int, unit: str) -> str:
    return f"{amount}z" if unit == "z" else f"{amount} {unit}"


@tagged("zones.used")
class Used(Event):
    """A spell or a consumable that needs no check."""

    fighter: str
    table: str
    id: str

    def tell(self) -> Words:
        verb = " casts " if self.table == "spells" else " uses "
        return [Who(self.fighter), verb, Named(self.table, self.id)]


@tagged("zones.gained")
class Gained(Event):
    """A change in MP, IP, Fabula or Ultima Points, Stress, XP or money."""

    fighter: str
    what: str
    amount: int
    now: int
    why: str = ""
    verb: Verb = "gains"

    def tell(self) -> Words:
        role = {"MP": "mp", "Stress": "status"}.get(self.what, "strong")
        numbers: Words = Span(quantity(self.amount, self.what), role)
        return [
            Who(self.fighter),
            f" {self.verb} ",
            Secret(self.fighter, numbers, self.what, BARS),
            f" {self.why}" if self.why else "",
            Secret(self.fighter, Span(f" (now {self.now})", "dim"), known=BARS),
        ]


@tagged("zones.moved")
class Moved(Event):
    fighter: str
    zone: Zone

    def tell(self) -> Words:
        return [Who(self.fighter), Span(f" moves to the {self.zone}", "dim")]


@tagged("zones.afflicted")
class Afflicted(Event):
    fighter: str
    #: For one of the GM's own, its name.
    status: str
    turns: int = 0

    def tell(self) -> Words:
        lasting = f" for {counted(self.turns, 'turn')}" if self.turns else ""
        return [Who(self.fighter), " is ", Span(self.status, "status"), lasting]


@tagged("zones.sealed")
class Sealed(Event):
    fighter: str
    part: Part
    turns: int

    def tell(self) -> Words:
        return [
            Who(self.fighter),
            " is ",
            Span(f"Sealed: {self.part}", "status"),
            f" for {counted(self.turns, 'turn')}",
            Span(f" ({FORBIDS[self.part]})", "dim"),
        ]


@tagged("zones.toward")
class Toward(Event):
    """One fighter does something for or to another: "Kit covers Oren"."""

    fighter: str
    what: str
    other: str
    after: str = ""

    def tell(self) -> Words:
        return [Who(self.fighter), f" {self.what} ", Who(self.other), self.after]


@tagged("zones.reminded")
class Reminded(Event):
    """Prose that the GM applies by hand."""

    text: str
    fighter: str | None = None

    def tell(self) -> Words:
        words = Span(f"  Reminder: {self.text}", "reminder")
        return Secret(self.fighter, words, known=ABILITIES) if self.fighter else words

    def for_gm_only(self) -> bool:
        return self.fighter is None


@tagged("zones.drained")
class Drained(Event):
    """HP that are lost, which is no damage."""

    fighter: str
    amount: int
    left: int

    def tell(self) -> Words:
        left = Secret(self.fighter, Span(f" ({self.left} HP left)", "dim"), known=BARS)
        return [Who(self.fighter), " loses ", Span(f"{self.amount} HP", "hp"), left]


@tagged("zones.ticked")
class Ticked(Event):
    clock: str
    change: int
    filled: int
    sections: int
    hidden: bool = False

    def tell(self) -> Words:
        full = self.filled >= self.sections
        return [
            Span(self.clock, "entry"),
            f" {signed(self.change)}" if self.change else "",
            f": {self.filled} of {self.sections}{'.' if full else ''}",
            Span(" The clock is full." if full else "", "heading"),
        ]

    def for_gm_only(self) -> bool:
        return self.hidden


@tagged("zones.entered")
class Entered(Event):
    """Forge, Push Yourself, Negotiate or Research."""

    fighter: str
    heading: str
    note: str

    def tell(self) -> Words:
        return [Span(self.heading, "entry"), ", ", Who(self.fighter), f": {self.note}" if self.note else ""]
