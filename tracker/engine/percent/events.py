"""What happens in a percent fight, with the working."""

from dataclasses import field

from tracker.engine.core.narrator import Event, Named, Secret, Span, Who, Words, if_seen
from tracker.engine.core.tagged import tagged
from tracker.engine.percent.rules.checks import Check, Term
from tracker.engine.percent.rules.damage import Factor, Part, working
from tracker.engine.percent.working import (
    because,
    hp_left,
    named_factors,
    named_terms,
    plainly,
    status_name,
    summed,
    term_name,
)


def _whom(lead: str, targets: list[str]) -> Words:
    """Several targets are named on their own lines, where a hidden one takes only its own line away."""
    return [lead, Who(targets[0])] if len(targets) == 1 else if_seen(next(iter(targets), None))


@tagged("percent.turn")
class TurnCame(Event):
    fighter: str

    def tell(self) -> Words:
        return [Who(self.fighter), Span(" is up", "dim")]

    def for_gm_only(self) -> bool:
        """A turn that came with no such line would give a hidden fighter away."""
        return True


@tagged("percent.lost_turn")
class TurnLost(Event):
    fighter: str
    #: The id of the status that costs it the turn, or else the name of the effect.
    status: str = ""
    cause: str = ""

    def tell(self) -> Words:
        if self.status:
            return [Who(self.fighter), " is ", status_name(self.status), " and loses the turn"]
        return [Who(self.fighter), " loses the turn", because(self.cause)]


@tagged("percent.paid")
class Paid(Event):
    fighter: str
    ability: str
    mp: int
    hp: int
    mp_left: int

    def tell(self) -> Words:
        price = " and ".join(
            f"{amount} {bar}" for amount, bar in ((self.mp, "MP"), (self.hp, "HP")) if amount
        )
        left = Span(f" ({self.mp_left} MP left)" if self.mp else "", "dim")
        return Secret(
            self.fighter, [Who(self.fighter), f" spends {price} on ", Named("abilities", self.ability), left]
        )


@tagged("percent.attacked")
class Attacked(Event):
    fighter: str
    #: Those that the players could see come first.
    targets: list[str]
    check: Check
    ability: str | None = None
    weapon: str | None = None
    #: None for a quick attack.
    stat: str | None = None
    #: Which hit it is, and of how many.
    number: int = 1
    hits: int = 1
    #: For a counterattack or the like, the name of what gives it.
    free: str | None = None

    @property
    def means(self) -> Words:
        if self.ability:
            return Named("abilities", self.ability)
        return Named("weapons", self.weapon) if self.weapon else ""

    def tell(self) -> Words:
        means: Words = [" with ", self.means] if self.means else " unarmed" if self.stat else ""
        freely = " makes a free attack on" if len(self.targets) == 1 else " makes a free attack"
        return [
            Who(self.fighter),
            " attacks" if self.free is None else freely,
            _whom(" ", self.targets),
            means,
            because(self.free or ""),
            f", hit {self.number} of {self.hits}" if self.hits > 1 else "",
            ": ",
            summed(self.fighter, self.check),
        ]


@tagged("percent.dodged")
class Dodged(Event):
    """A dodge was rolled, for better or worse."""

    fighter: str
    by: str
    check: Check
    against: int
    hit: bool
    #: What the roll to hit has gained against this target alone.
    edge: list[Term] = field(default_factory=list)

    def tell(self) -> Words:
        outcome = Span(" is hit", "attack") if self.hit else Span(" dodges", "defense")
        roll: Words = [summed(self.fighter, self.check), f" against {plainly(self.against)}"]
        edge = Secret(self.by, [" (with", named_terms(self.edge), ")"]) if self.edge else ""
        return [if_seen(self.by), Who(self.fighter), outcome, ": ", roll, edge]


@tagged("percent.undodged")
class Undodged(Event):
    fighter: str
    by: str

    def tell(self) -> Words:
        return [if_seen(self.by), Who(self.fighter), Span(" is hit", "attack"), ", with no dodge"]


@tagged("percent.struck")
class Struck(Event):
    fighter: str
    by: str
    parts: list[Part]
    amount: int
    #: The HP that it cost, which is less than `amount` on a killing blow.
    lost: int
    left: int
    ability: str | None = None
    weapon: str | None = None
    #: Added after the defenses.
    flat: int = 0
    factors: list[Factor] = field(default_factory=list)

    def between(self, words: Words) -> Words:
        """Words that give away the numbers of both fighters."""
        return Secret(self.by, Secret(self.fighter, words))

    def tell(self) -> Words:
        return [
            [Who(self.fighter), " takes ", self.between(f"{working(self.parts, self.flat)} = ")],
            [Span(f"{self.amount} damage", "hp"), hp_left(self.fighter, self.left)],
            self.between(named_factors(self.factors)),
        ]


@tagged("percent.harmed")
class Harmed(Event):
    """Damage, or a plain loss of HP, that comes from an effect."""

    fighter: str
    amount: int
    lost: int
    left: int
    cause: str = ""
    working: str = ""
    factors: list[Factor] = field(default_factory=list)
    is_damage: bool = True

    def tell(self) -> Words:
        verb, unit = ("takes", "damage") if self.is_damage else ("loses", "HP")
        return [
            [
                Who(self.fighter),
                f" {verb} ",
                Secret(self.fighter, f"{self.working} = " if self.working else ""),
            ],
            [Span(f"{self.amount} {unit}", "hp"), f" from {self.cause}" if self.cause else ""],
            [hp_left(self.fighter, self.left), Secret(self.fighter, named_factors(self.factors))],
        ]


@tagged("percent.recovered")
class Recovered(Event):
    fighter: str
    amount: int
    left: int
    cause: str = ""
    #: What it was before `terms` were added to it, and `times` multiplied it.
    base: int = 0
    #: What it came to, which is more than `amount` if that filled its HP.
    worth: int = 0
    terms: list[Term] = field(default_factory=list)
    times: list[Term] = field(default_factory=list)

    def tell(self) -> Words:
        times: Words = [[f" × {100 + one.amount}%", term_name(one)] for one in self.times]
        sums: Words = [f": {self.base}", named_terms(self.terms), times] if self.terms or self.times else ""
        source = f" from {self.cause}" if self.cause else ""
        gain: Words = [Span(f"{self.amount} HP", "good"), source, Span(f" (now {self.left})", "dim"), sums]
        return [Who(self.fighter), " recovers ", Secret(self.fighter, gain, f"HP{source}")]


@tagged("percent.mp")
class MindChanged(Event):
    fighter: str
    amount: int
    left: int
    cause: str = ""

    def tell(self) -> Words:
        change = f" {'recovers' if self.amount > 0 else 'loses'} {abs(self.amount)} MP"
        source, left = f" from {self.cause}" if self.cause else "", Span(f" (now {self.left})", "dim")
        return Secret(self.fighter, [Who(self.fighter), change, source, left])


@tagged("percent.helped")
class Helped(Event):
    """A helpful ability was used. What it did to each target follows."""

    fighter: str
    targets: list[str]
    ability: str
    base: int
    percent: int
    amount: int

    def tell(self) -> Words:
        whom = "" if self.targets == [self.fighter] else _whom(" on ", self.targets)
        sums = f": {self.base} × {self.percent}% = {self.amount}" if self.percent else ""
        return [
            Who(self.fighter),
            " uses ",
            Named("abilities", self.ability),
            whom,
            Secret(self.fighter, sums),
        ]


@tagged("percent.spent")
class Spent(Event):
    fighter: str
    text: str = ""

    def tell(self) -> Words:
        return [Who(self.fighter), f" spends the turn: {self.text}" if self.text else " passes"]


@tagged("percent.reminded")
class Reminded(Event):
    """Words of a status or an ability that the GM applies by hand."""

    fighter: str
    table: str
    entry: str
    text: str

    def tell(self) -> Words:
        source = Named(self.table, self.entry)
        return Secret(self.fighter, [Who(self.fighter), ", ", source, ": ", Span(self.text, "reminder")])


@tagged("percent.tested")
class Tested(Event):
    fighter: str
    check: Check
    dc: int | None = None
    passed: bool | None = None
    cause: str = ""

    def tell(self) -> Words:
        outcome = Span("success", "good") if self.passed else Span("failure", "alert")
        return [
            [Who(self.fighter), " tests ", Named("skills", self.check.skill), ": "],
            summed(self.fighter, self.check),
            "" if self.dc is None else [f" against DC {self.dc}: ", outcome],
            because(self.cause),
        ]
