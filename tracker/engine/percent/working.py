"""The words that events share: the sums of rolls and of damage, with the name of each modifier."""

from collections.abc import Iterable, Sequence

from tracker.engine.core.narrator import Named, Secret, Span, Words, joined
from tracker.engine.core.words import signed
from tracker.engine.percent.content.fields import STATS
from tracker.engine.percent.rules.checks import Check, Term
from tracker.engine.percent.rules.damage import Factor, added

#: What follows a modifier's name.
_FACTORS = {
    "bonus": "{signed}%{kind}",
    "boost": "{signed}%{kind}",
    "dealt": "{signed}{kind}",
    "dealt times": "× {times}%{kind}",
    "type": "makes it{kind}",
    "meets": "makes it meet{kind}",
    "ignores": "ignores{kind} defense",
    "ignores armor": "ignores armor",
    "defense": "{signed}%{kind} taken",
    "defense set": "{signed}%{kind} taken",
    "taken": "{signed}{kind} taken",
    "taken times": "× {times}%{kind} taken",
    **{stat: f"{{signed}} {stat.upper()}" for stat in STATS},
}


def because(cause: str) -> Words:
    return Span(f" ({cause})", "dim") if cause else ""


def hp_left(fighter: str, left: int) -> Words:
    return Secret(fighter, Span(f" ({left} HP left)", "dim"))


def status_name(id: str) -> Named:
    return Named("statuses", id, "status")


def plainly(number: int) -> str:
    return str(number).replace("-", "−")


def term_name(term: Term | Factor, space: str = " ") -> Words:
    name = Span(space + term.name, "dim")
    return Secret(term.secret, name, Span(f"{space}effect", "dim")) if term.secret else name


def named_terms(terms: Iterable[Term]) -> Words:
    return [[added(term.amount), term_name(term)] for term in terms]


def summed(fighter: str, check: Check) -> Words:
    """`12 + 5 Swords + 1 DEX = 18`, of which players read only an enemy's total."""
    total = Span(plainly(check.total), "strong")
    if check.dice is None:
        return [total, Span(" as given", "dim")]
    terms: Words = [
        plainly(check.dice),
        [added(check.rank), " ", Named("skills", check.skill, "dim")],
        [added(check.from_stat), Span(f" {check.stat.upper()}", "dim")] if check.from_stat else "",
        named_terms(check.terms),
        [added(check.modifier), Span(" mod", "dim")] if check.modifier else "",
        " = ",
    ]
    return [Secret(fighter, terms), total]


def factor_words(factor: Factor) -> Words:
    """`Rage +20% fire`."""
    kind = f" {factor.type.replace('_', ' ')}" if factor.type else ""
    amounts = {"signed": signed(factor.amount), "times": 100 + factor.amount}
    said = _FACTORS[factor.stat].format(kind=kind, **amounts)
    return [term_name(factor, ""), Span(f" {said}", "dim")]


def named_factors(factors: Sequence[Factor]) -> Words:
    if not factors:
        return ""
    return [Span(" with ", "dim"), joined(", ", list(map(factor_words, factors)))]
