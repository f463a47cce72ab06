"""Checks and the damage that follows them, and how the log works their sums."""

from collections.abc import Iterable
from dataclasses import field

from tracker.engine.core.events import SIDE_NAMES
from tracker.engine.core.narrator import Event, Named, Narrator, Secret, Span, Who, Words, if_seen
from tracker.engine.core.tagged import tagged
from tracker.engine.core.words import signed
from tracker.engine.zones.content.terms import Affinity, Defense
from tracker.engine.zones.state import ABILITIES, BARS, DEFENSES, Check, Term

WORKINGS: dict[Affinity, str] = {"vulnerable": "× 2", "resistant": "÷ 2", "immune": "× 0"}
DEFENSE_NAMES: dict[Defense, str] = {"defense": "Def", "magic defense": "M.Def"}
ROLLS_INITIATIVE, LEADS_THE_FLIGHT, GIVES_CHASE = "rolls initiative", "leads the flight", "gives chase"
#: The checks that a leader makes for its side, and how they are said of one.
FOR_A_SIDE = {ROLLS_INITIATIVE: ROLLS_INITIATIVE, LEADS_THE_FLIGHT: "tries to flee", GIVES_CHASE: GIVES_CHASE}
_PLURALS = {"rolls": "roll", "tries": "try", "gives": "give", "has": "have", "spends": "spend"}


def added(number: int, name: str = "") -> str:
    """Such as ` + 2 Dodge`; nothing for 0."""
    return f" {signed(number)[0]} {abs(number)} {name}".rstrip() if number else ""


def all_added(terms: Iterable[Term]) -> str:
    return "".join(added(term.amount, term.name) for term in terms)


def unnamed(terms: Iterable[Term], known: str = "") -> list[Term]:
    """As the players read them, until they know whose skills they are. `known` is one whom they do."""
    return [term if term.secret in ("", known) else Term("effect", term.amount) for term in terms]


def _secret_terms(terms: Iterable[Term], named: str, instead: str) -> Words:
    """A sum with the names in it only for those who know all whose secrets they are."""
    words: Words = Span(named, "dim")
    for owner in {term.secret for term in terms if term.secret}:
        words = Secret(owner, words, Span(instead, "dim"))
    return words


def additions(check: Check) -> Words:
    """All that follows a check's dice in its sum."""
    rest = check.modifier - sum(term.amount for term in check.terms)
    terms = _secret_terms(check.terms, all_added(check.terms), all_added(unnamed(check.terms)))
    return [Span(added(rest), "dim"), terms, Span(added(check.bond, "bond"), "dim")]


def times(factor: Term) -> str:
    """A percentage, such as `× 2 Ambush`."""
    return f"{'÷ 2' if factor.amount == 50 else f'× {factor.amount / 100:g}'} {factor.name}"


def as_its_side(narrator: Narrator, leader: str, what: str) -> tuple[Span, str]:
    """How the players read of any leader, as the lack of a name would give a hidden one away."""
    side = narrator.everyone[leader].side if leader in narrator.everyone else "enemies"
    verb, _, rest = what.partition(" ")
    return Span(SIDE_NAMES[side], side), what if side == "party" else f"{_PLURALS.get(verb, verb)} {rest}"


@tagged("zones.did_for_its_side")
class DidForItsSide(Event):
    """What a leader does with the opportunity from a check FOR_A_SIDE."""

    fighter: str
    what: str

    def tell(self) -> Words:
        return [Who(self.fighter), f" {self.what}"]

    def tell_players(self, narrator: Narrator) -> Words:
        side, does = as_its_side(narrator, self.fighter, self.what)
        return [side, f" {does}"]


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

    def tell_players(self, narrator: Narrator) -> Words:
        if self.what not in FOR_A_SIDE:
            return self.tell()
        side, does, summed = self.as_its_sides(narrator)
        return [side, f" {does}: ", summed, self.verdict()]

    def as_its_sides(self, narrator: Narrator) -> tuple[Span, str, Words]:
        """Who, what and the sum, for the players. They have the party's dice, and no skill's name."""
        check = self.check
        side, does = as_its_side(narrator, check.fighter, FOR_A_SIDE[self.what])
        working = f"{self._dice()}{added(check.modifier)}{added(check.bond, 'bond')} = "
        shown = Span(working if side.role == "party" else "", "dim")
        return side, does, [shown, Span(str(check.total), "strong")]

    def summed(self) -> Words:
        check = self.check
        working: Words = [Span(self._dice(), "dim"), additions(check), Span(" = ", "dim")]
        return [Secret(check.fighter, working, known=ABILITIES), Span(str(check.total), "strong")]

    def _dice(self) -> str:
        dice = zip(self.check.pair.split("+"), self.check.faces, strict=True)
        return " + ".join(f"{name.upper()} {face}" for name, face in dice)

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


@tagged("zones.aimed")
class Aimed(Event):
    """How a check fared against one target. A hit that does damage is told as part of its `Struck`."""

    fighter: str
    hit: bool
    against: Defense
    defense: int
    by: str | None = None
    #: The part of `defense` that effects add.
    terms: list[Term] = field(default_factory=list)
    #: True if `defense` is what the target rolled against it.
    contest: bool = False

    def tell(self) -> Words:
        verb = ("  beats ", "  loses to ") if self.contest else ("  hits ", "  misses ")
        return [
            if_seen(self.by),
            Span(verb[0], "attack") if self.hit else Span(verb[1], "defense"),
            Who(self.fighter),
            "" if self.contest else Secret(self.fighter, self._defense(), known=DEFENSES),
        ]

    def _defense(self) -> Words:
        def listed(terms: list[Term]) -> str:
            return "".join(f", {signed(term.amount)} {term.name}" for term in terms)

        named = _secret_terms(self.terms, listed(self.terms), listed(unnamed(self.terms)))
        return [
            Span(f" ({DEFENSE_NAMES[self.against]} {self.defense}", "dim"),
            Secret(self.fighter, named, known=ABILITIES),
            Span(")", "dim"),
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
    #: Its own number, what effects added to that, and the percentages by which they multiplied the sum.
    fixed: int | None = None
    terms: list[Term] = field(default_factory=list)
    factors: list[Term] = field(default_factory=list)
    #: An affinity of the target's that it went through.
    ignored: Affinity | None = None

    def tell(self) -> Words:
        who: Words = [if_seen(self.by), "  ", Who(self.fighter)]
        if self.affinity == "absorbing":
            return [who, Span(f" absorbs {self.base} {self.type}", "good")]
        return [
            [self.aimed.tell(), ": "] if self.aimed else [who, " takes "],
            self.working(),
            self.damage(),
            self.why(),
            Secret(self.fighter, Span(f" ({self.left} HP left)", "dim"), known=BARS),
        ]

    def _sum(self, terms: list[Term], factors: list[Term]) -> str:
        fixed = self.base - self.high_roll if self.fixed is None else self.fixed
        working = f"HR {self.high_roll}{added(fixed) or ' + 0'}" if self.high_roll else str(fixed)
        working += all_added(terms)
        steps = [times(factor) for factor in factors]
        if self.affinity in WORKINGS:
            steps.append(WORKINGS[self.affinity])
        if steps and (self.high_roll or self.terms):
            working = f"({working})"
        working = " ".join([working, *steps])
        return "" if working == str(self.amount) else f"{working} = "

    def working(self) -> Words:
        terms, factors = self.terms, self.factors
        named, instead = self._sum(terms, factors), self._sum(unnamed(terms), unnamed(factors))
        shown = _secret_terms(terms + factors, named, instead)
        # The names in it may be those of the target's own skills.
        depth = ABILITIES if self.terms or self.factors else DEFENSES
        return Secret(self.fighter, Secret(self.by or self.fighter, shown, known=ABILITIES), known=depth)

    def damage(self) -> Words:
        return Span(f"{self.amount} {'damage' if self.type == 'untyped' else self.type}", "hp")

    def why(self) -> Words:
        noted = f", {self.affinity}" if self.affinity in WORKINGS else ""
        if self.ignored:
            noted += f", though {self.ignored}"
        return Secret(self.fighter, Span(noted, "strong"), known=DEFENSES)
