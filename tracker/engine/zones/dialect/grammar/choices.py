"""What is paid, contested or chosen, and where one option of a list ends."""

from collections.abc import Callable

from tracker.engine.effects.grammar.amounts import quantity
from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.syntax import (
    SELF,
    Lose,
    Operations,
    Spend,
)
from tracker.engine.zones.content.terms import ELEMENTS
from tracker.engine.zones.dialect.grammar import verbs
from tracker.engine.zones.dialect.grammar.lists import AT_RANDOM, attribute, damage_type, listed, status
from tracker.engine.zones.dialect.grammar.subjects import Subject, some
from tracker.engine.zones.dialect.syntax import (
    Choose,
    Contest,
    Damage,
    Pick,
)
from tracker.engine.zones.dialect.words import ATTRIBUTES

_CURRENCIES = {"mp": "mp", "ip": "ip", "fp": "fp", "hp": "hp", "up": "up"}


@rule
def a_price(c: Cursor) -> Spend | None:
    size = (1 if c.take("a") else quantity(c)) if c.take("spend/pay/use/expend") else None
    resource = c.choose(_CURRENCIES) if size is not None else None
    if resource is None:
        return None
    if c.take("per/for each? fighter/target"):
        c.notes["for each"] = True
    return Spend(None, size, resource=resource)


@rule
def harm_as_a_price(c: Cursor, who: Subject) -> Operations | None:
    found = verbs.predicate(c, Subject(who.who)) if c.reach("suffer/take/lose") else None
    harm = found and all(isinstance(one, Damage | Lose) and one.to == SELF for one in found)
    return found if harm and c.take("to") else None


@rule
def contest(c: Cursor, who: Subject) -> Operations | None:
    """As in "make an opposed MIG + WLP check against an enemy"."""
    if who.who != SELF or not c.take("perform/make a opposed"):
        return None
    first = c.choose(ATTRIBUTES)
    second = c.choose(ATTRIBUTES) if c.take("+") else None
    if not (first and second and c.take("check against")):
        return None
    if c.take("target"):
        return (Contest(f"{first}+{second}"),)
    among = some(c)
    return (Contest(f"{first}+{second}"), Pick(among)) if among else None


@rule
def one_of_some_words(c: Cursor) -> Operations | None:
    if c.reach("a/1 damage type .") and c.take("a/1 damage type"):
        return (Choose(ELEMENTS),)
    c.take("a/1 damage type :? | a/1 status :? | a/1 attribute :? | 1 of | between")
    c.take("from/among/between")
    bracket = c.take("(")
    for one in (attribute, damage_type, status):
        if found := _all_of(c, one):
            return (Choose(found, c.take(AT_RANDOM)),) if not bracket or c.take(")") else None
    return None


@rule
def _all_of(c: Cursor, one: Callable[[Cursor], str | None]) -> tuple[str, ...] | None:
    found = listed(c, one)
    return (
        found.words
        if found and len(found.words) > 1 and (c.reach(AT_RANDOM) or not c.reach(", | or"))
        else None
    )


def another_option(c: Cursor) -> bool:
    """Whether one follows the stop that stands here."""
    stop = c.at
    parted = c.take("./;")
    if not (skip_lines(c) or parted) or not c.word:
        return False
    if c.reach("describe | these/this/that/chosen/if/each option/amount/effect"):
        return False
    return c.words[stop] == ";" or "or" not in _separators(c, stop)


def _separators(c: Cursor, stop: int) -> list[str]:
    """The words after each semicolon of the sentence that ends there."""
    start = stop
    while start and c.words[start - 1] not in (".", "\n"):
        start -= 1
    return [c.words[at + 1] for at in range(start, stop) if c.words[at] == ";"]


def skip_lines(c: Cursor) -> bool:
    start = c.at
    while c.word == "\n":
        c.at += 1
    return c.at > start
