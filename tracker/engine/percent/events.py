"""What happens in a percent fight, with the working."""

from tracker.engine.core.narrator import Event, Named, Secret, Span, Who, Words
from tracker.engine.core.tagged import tagged
from tracker.engine.core.words import counted
from tracker.engine.percent.rules.checks import Check
from tracker.engine.percent.rules.damage import Part, working


def _term(number: int) -> str:
    return f" {'−' if number < 0 else '+'} {abs(number)}"


def _plainly(number: int) -> str:
    return str(number).replace("-", "−")


def summed(fighter: str, check: Check) -> Words:
    """`12 + 5 Swords + 1 DEX = 18`, of which players read only an enemy's total."""
    total = Span(_plainly(check.total), "strong")
    if check.dice is None:
        return [total, Span(" as given", "dim")]
    terms: Words = [
        _plainly(check.dice),
        [_term(check.rank), " ", Named("skills", check.skill, "dim")],
        [_term(check.from_stat), Span(f" {check.stat.upper()}", "dim")] if check.from_stat else "",
        [_term(check.modifier), Span(" mod", "dim")] if check.modifier else "",
        " = ",
    ]
    return [Secret(fighter, terms), total]


def _if_seen(fighter: str | None) -> Words:
    """No words, but it keeps the line from the players while that fighter is hidden."""
    return Secret(fighter, "") if fighter else ""


def _whom(lead: str, targets: list[str]) -> Words:
    """Several targets are named on their own lines, where a hidden one takes only its own line away."""
    return [lead, Who(targets[0])] if len(targets) == 1 else _if_seen(next(iter(targets), None))


def _status(id: str) -> Named:
    return Named("statuses", id, "status")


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
    status: str

    def tell(self) -> Words:
        return [Who(self.fighter), " is ", _status(self.status), " and loses the turn"]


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

    @property
    def means(self) -> Words:
        if self.ability:
            return Named("abilities", self.ability)
        return Named("weapons", self.weapon) if self.weapon else ""

    def tell(self) -> Words:
        means: Words = [" with ", self.means] if self.means else " unarmed" if self.stat else ""
        return [
            Who(self.fighter),
            " attacks",
            _whom(" ", self.targets),
            means,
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

    def tell(self) -> Words:
        outcome = Span(" is hit", "attack") if self.hit else Span(" dodges", "defense")
        roll: Words = [summed(self.fighter, self.check), f" against {_plainly(self.against)}"]
        return [_if_seen(self.by), Who(self.fighter), outcome, ": ", roll]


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

    def tell(self) -> Words:
        sums = Secret(self.by, Secret(self.fighter, f"{working(self.parts)} = "))
        left = Secret(self.fighter, Span(f" ({self.left} HP left)", "dim"))
        return [Who(self.fighter), " takes ", sums, Span(f"{self.amount} damage", "hp"), left]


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

    @property
    def outcome(self) -> Words:
        if self.passed:
            return [Span("shakes off " if self.again else "resists ", "good"), _status(self.status)]
        return ["is still " if self.again else "is now ", _status(self.status)]

    def tell(self) -> Words:
        roll: Words = [summed(self.fighter, self.check), f" against DC {self.dc}"]
        return [_if_seen(self.by), Who(self.fighter), " ", self.outcome, ": ", roll]


@tagged("percent.afflicted")
class Afflicted(Event):
    """A status that landed with no roll."""

    fighter: str
    status: str
    dc: int | None = None
    turns: int | None = None
    by: str | None = None

    def tell(self) -> Words:
        terms = f" for {counted(self.turns, 'turn')}" if self.turns else ""
        dc = Span("" if self.dc is None else f" (DC {self.dc})", "dim")
        return [_if_seen(self.by), Who(self.fighter), " is now ", _status(self.status), terms, dc]


@tagged("percent.cured")
class Cured(Event):
    fighter: str
    status: str

    def tell(self) -> Words:
        return [Who(self.fighter), " is no longer ", _status(self.status)]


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

    def tell(self) -> Words:
        sums = Secret(self.fighter, f"{working(self.parts)} = " if self.parts else "")
        left = Secret(self.fighter, Span(f" ({self.left} HP left)", "dim"))
        damage = Span(f"{self.amount} damage", "hp")
        return [Who(self.fighter), " is ", _status(self.status), " and takes ", sums, damage, left]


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

    def tell(self) -> Words:
        outcome = Span("success", "good") if self.passed else Span("failure", "alert")
        return [
            [Who(self.fighter), " tests ", Named("skills", self.check.skill), ": "],
            summed(self.fighter, self.check),
            "" if self.dc is None else [f" against DC {self.dc}: ", outcome],
        ]
