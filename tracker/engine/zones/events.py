"""What happens in a zones fight, and how the log tells it."""

from typing import Literal

from tracker.engine.core.narrator import Event, Named, Secret, Span, Who, Words
from tracker.engine.core.tagged import tagged
from tracker.engine.core.words import counted, signed
from tracker.engine.zones.content.terms import FORBIDS, Affinity, Defense, Part, Status, Zone
from tracker.engine.zones.state import ABILITIES, BARS, DEFENSES, Check

WORKINGS: dict[Affinity, str] = {"vulnerable": "× 2", "resistant": "÷ 2", "immune": "× 0"}
DEFENSE_NAMES: dict[Defense, str] = {"defense": "Def", "magic defense": "M.Def"}
Verb = Literal["gains", "loses", "spends", "recovers"]


def quantity(amount: int, unit: str) -> str:
    return f"{amount}z" if unit == "z" else f"{amount} {unit}"


def _doing_of(by: str | None) -> Words:
    """No words, but it keeps a line from the players while that fighter is hidden."""
    return Secret(by, "") if by else ""


@tagged("zones.checked")
class Checked(Event):
    """One check, whatever it was for. A roll against several targets is still one."""

    check: Check
    #: What the fighter does, as in "Kit rolls initiative".
    what: str
    sizes: tuple[int, int]
    #: The attack or spell, if it is one.
    table: str | None = None
    ability: str | None = None
    #: The number to meet, where there is just one and it is no secret.
    difficulty: int | None = None

    def tell(self) -> Words:
        means: Words = [" ", Named(self.table, self.ability)] if self.table and self.ability else ""
        return [Who(self.check.fighter), f" {self.what}", means, ": ", self.summed(), self.verdict()]

    def summed(self) -> Words:
        check = self.check
        dice = " + ".join(
            f"{name.upper()} {face}" for name, face in zip(check.pair.split("+"), check.faces, strict=True)
        )
        extras = "".join(
            f" {signed(number)[0]} {abs(number)}{why}"
            for number, why in ((check.modifier, ""), (check.bond, " bond"))
            if number
        )
        working = Secret(check.fighter, Span(f"{dice}{extras} = ", "dim"), known=ABILITIES)
        return [working, Span(str(check.total), "strong")]

    def verdict(self) -> Words:
        check = self.check
        words: list[Words] = []
        if self.difficulty is not None:
            met = check.meets(self.difficulty)
            words += [f" v {self.difficulty}, ", Span("success", "good") if met else Span("failure", "alert")]
        if check.critical:
            words.append(Span(" CRITICAL", "good"))
        elif check.fumble:
            words.append(Span(" FUMBLE", "alert"))
        return words


@tagged("zones.used")
class Used(Event):
    """A spell or a consumable that needs no check."""

    fighter: str
    table: str
    id: str

    def tell(self) -> Words:
        verb = " casts " if self.table == "spells" else " uses "
        return [Who(self.fighter), verb, Named(self.table, self.id)]


@tagged("zones.aimed")
class Aimed(Event):
    """How a check fared against one target. A hit that does damage is told as part of its `Struck`."""

    fighter: str
    hit: bool
    against: Defense
    defense: int
    by: str | None = None

    def tell(self) -> Words:
        return [
            _doing_of(self.by),
            Span("  hits ", "attack") if self.hit else Span("  misses ", "defense"),
            Who(self.fighter),
            Secret(
                self.fighter, Span(f" ({DEFENSE_NAMES[self.against]} {self.defense})", "dim"), known=DEFENSES
            ),
        ]


@tagged("zones.struck")
class Struck(Event):
    """Damage from an attack, a spell, a consumable or a hazard."""

    fighter: str
    #: Before affinities, with the High Roll that is part of it.
    base: int
    high_roll: int
    type: str
    affinity: Affinity
    #: After affinities, and the HP that it really took.
    amount: int
    lost: int
    left: int
    by: str | None = None
    #: The content table and id of its source; for a hazard, "hazards" and its name.
    table: str | None = None
    source: str | None = None
    #: The check that it followed from, if there was one.
    aimed: Aimed | None = None

    def tell(self) -> Words:
        who: Words = [_doing_of(self.by), "  ", Who(self.fighter)]
        if self.affinity == "absorbing":
            return [who, Span(f" absorbs {self.base} {self.type}", "good")]
        return [
            [self.aimed.tell(), ": "] if self.aimed else [who, " takes "],
            self.working(),
            self.damage(),
            self.why(),
            Secret(self.fighter, Span(f" ({self.left} HP left)", "dim"), known=BARS),
        ]

    def working(self) -> Words:
        plus = self.base - self.high_roll
        working = f"HR {self.high_roll} {signed(plus)[0]} {abs(plus)}" if self.high_roll else str(self.base)
        if self.affinity in WORKINGS:
            working = f"{f'({working})' if self.high_roll else working} {WORKINGS[self.affinity]}"
        shown = Span("" if working == str(self.amount) else f"{working} = ", "dim")
        return Secret(self.fighter, Secret(self.by or self.fighter, shown, known=ABILITIES), known=DEFENSES)

    def damage(self) -> Words:
        return Span(f"{self.amount} {'damage' if self.type == 'untyped' else self.type}", "hp")

    def why(self) -> Words:
        noted = Span(f", {self.affinity}" if self.affinity in WORKINGS else "", "strong")
        return Secret(self.fighter, noted, known=DEFENSES)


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
    status: Status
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


@tagged("zones.ticked")
class Ticked(Event):
    clock: str
    change: int
    filled: int
    sections: int
    hidden: bool = False

    def tell(self) -> Words:
        return [
            Span(self.clock, "entry"),
            f" {signed(self.change)}" if self.change else "",
            f": {self.filled} of {self.sections}",
            Span(" The clock is full." if self.filled >= self.sections else "", "heading"),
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
