"""The events that every system has."""

from tracker.engine.core.content.fields import Side
from tracker.engine.core.narrator import Event, Secret, Span, Who, Words
from tracker.engine.core.state import Outcome
from tracker.engine.core.tagged import tagged

SIDE_NAMES: dict[Side, str] = {"party": "The party", "enemies": "The enemies"}


def verdict(outcome: Outcome, winner: Side | None) -> str:
    """How a fight ended, in a sentence."""
    if outcome == "fled":
        return "The fight ends in flight."
    if outcome == "surrendered":
        return "The party surrenders."
    return {"party": "The party wins.", "enemies": "The enemies win.", None: "The fight is a draw."}[winner]


@tagged("round")
class RoundBegan(Event):
    number: int

    def tell(self) -> Words:
        return Span(f"Round {self.number}", "heading")


@tagged("damaged")
class Damaged(Event):
    fighter: str
    amount: int
    left: int
    working: str = ""
    by: str | None = None

    def tell(self) -> Words:
        return [
            Who(self.fighter),
            " takes ",
            Secret(self.fighter, f"{self.working} = ") if self.working else "",
            Span(f"{self.amount} damage", "hp"),
            [" from ", Who(self.by)] if self.by else "",
            Secret(self.fighter, Span(f" ({self.left} HP left)", "dim")),
        ]


@tagged("healed")
class Healed(Event):
    fighter: str
    amount: int
    left: int

    def tell(self) -> Words:
        gain: Words = [Span(f"{self.amount} HP", "good"), Span(f" (now {self.left})", "dim")]
        return [Who(self.fighter), " recovers ", Secret(self.fighter, gain, "HP")]


@tagged("warded")
class Warded(Event):
    fighter: str
    amount: int

    def tell(self) -> Words:
        return [Who(self.fighter), " has a ward", Secret(self.fighter, Span(f" of {self.amount}", "good"))]


@tagged("ward absorbed")
class WardAbsorbed(Event):
    fighter: str
    amount: int
    left: int

    def tell(self) -> Words:
        left = Secret(self.fighter, Span(f" ({self.left} left)", "dim")) if self.left else ", and is gone"
        return [Who(self.fighter), f"'s ward takes {self.amount} of it", left]


@tagged("fell")
class Fell(Event):
    fighter: str
    by: str | None = None

    def tell(self) -> Words:
        return [Who(self.fighter), Span(" falls", "alert")]


@tagged("rose")
class Rose(Event):
    fighter: str

    def tell(self) -> Words:
        return [Who(self.fighter), Span(" is back in the fight", "good")]


@tagged("changed")
class Changed(Event):
    """A value that the GM corrected."""

    fighter: str
    what: str
    before: str
    after: str

    def tell(self) -> Words:
        change = f": {self.what.replace('_', ' ')} {self.before} → {self.after}"
        return Secret(self.fighter, [Who(self.fighter), change])

    def for_gm_only(self) -> bool:
        return self.what in ("name", "alias")


@tagged("did")
class Did(Event):
    """Something with no numbers to it: "<fighter> joins the fight"."""

    fighter: str
    what: str
    private: bool = False

    def tell(self) -> Words:
        return [Who(self.fighter), f" {self.what}"]

    def for_gm_only(self) -> bool:
        return self.private


@tagged("note")
class Note(Event):
    text: str
    private: bool = True
    role: str = "note"

    def tell(self) -> Words:
        return Span(self.text, self.role)

    def for_gm_only(self) -> bool:
        return self.private


@tagged("rolled")
class Rolled(Event):
    expression: str
    faces: list[int]
    total: int

    def tell(self) -> Words:
        shown = f" ({', '.join(map(str, self.faces))})" if self.faces != [self.total] else ""
        return [f"{self.expression} rolls ", Span(str(self.total), "strong"), Span(shown, "dim")]


@tagged("ended")
class Ended(Event):
    outcome: Outcome
    winner: Side | None = None

    def tell(self) -> Words:
        return Span(verdict(self.outcome, self.winner), "heading")
