"""What is paid, contested or chosen, and where one option of a list ends."""

from collections.abc import Callable

from tracker.engine.effects.grammar.amounts import quantity
from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.triggers import When
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Compare,
    Count,
    If,
    Lose,
    May,
    Operations,
    Spend,
    Target,
    only_if,
)
from tracker.engine.zones.content.terms import ELEMENTS
from tracker.engine.zones.dialect.grammar import verbs
from tracker.engine.zones.dialect.grammar.lists import (
    AT_RANDOM,
    STOP,
    attribute,
    damage_type,
    listed,
    pair,
    status,
)
from tracker.engine.zones.dialect.grammar.openings import Said
from tracker.engine.zones.dialect.grammar.resisting import PASSES, check_to_resist
from tracker.engine.zones.dialect.grammar.subjects import Subject, some
from tracker.engine.zones.dialect.syntax import (
    Choose,
    Contest,
    Costs,
    Damage,
    Options,
    Pick,
    Plain,
)

#: Reads what a price or a choice governs.
Clause = Callable[..., Operations | None]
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
    if not ((rolled := pair(c)) and c.take("check against")):
        return None
    if c.take("target"):
        return (Contest(rolled),)
    among = some(c)
    return (Contest(rolled), Pick(among)) if among else None


@rule
def _one_of_some_words(c: Cursor) -> Operations | None:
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


def _another_option(c: Cursor) -> bool:
    """Whether one follows the stop that stands here."""
    stop = c.at
    parted = c.take("./;")
    if not (_skip_lines(c) or parted) or not c.word:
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


def _skip_lines(c: Cursor) -> bool:
    start = c.at
    while c.word == "\n":
        c.at += 1
    return c.at > start


@rule
def resists(c: Cursor, said: Said, who: Subject, clause: Clause) -> Operations | None:
    """As in "must pass a DL 10 MIG + WLP check or suffer weak"."""
    c.take("must | have to")
    if who.who not in (TARGET, Target("attacker")) or not c.take(f"{PASSES} | make/roll/perform"):
        return None
    check = check_to_resist(c, who.who.who)
    if not (check and c.take(",? or else? | ,/;/./: on a? failure/fail ,? | ,/;/. if it/those fail ,?")):
        return None
    c.take("it/those")
    found = clause(c, said, who)
    return (If(check, found),) if found else None


def paid_for(c: Cursor, said: Said, price: Spend, optional: bool, clause: Clause) -> Operations | None:
    each = c.notes.pop("for each", False)
    rest: Operations | None = ()
    if c.word not in STOP:
        rest = clause(c, said, Subject()) if c.take("to/and/: | in order to") else None
    if rest is None:
        return None
    as_an_action = said.when.trigger == "action" if said.when else c.site == "action"
    if as_an_action and price.resource == "mp" and isinstance(price.amount, int):
        return (Costs(price.amount, each), *rest)
    made: Operations = (If(May(price) if optional else price, rest),)
    return only_if(Compare(Count("hp", "target"), ">", 0), made) if each else made


def as_an_action(c: Cursor, said: Said, who: Subject, clause: Clause) -> Operations | None:
    if who.who != SELF or (said.when and said.when.trigger != "action"):
        return None
    if c.site == "passive":
        said.when, c.notes["trigger"] = When("action"), "action"
    cost: Operations = ()
    if c.take("and"):
        if c.word.isdigit():
            mp = c.number()
            price = Spend(None, mp, resource="mp") if c.take("mp") else None
        else:
            price = a_price(c)
        if price and (price.resource != "mp" or not isinstance(price.amount, int)):
            return None
        cost = (Costs(price.amount),) if price and isinstance(price.amount, int) else ()
        if price and not (c.word in STOP or c.take("to/and")):
            return None
    elif not c.take("to"):
        return None
    rest = () if c.word in STOP else clause(c, said, Subject())
    return None if rest is None or not (cost or rest) else cost + rest


@rule
def chooses(c: Cursor, said: Said, who: Subject, clause: Clause) -> Operations | None:
    if not c.take("choose/pick/select") or (who.who != SELF and not c.sees(_one_of_some_words)):
        return None
    if c.site == "scene spell" and c.take("1 of target 's weapon"):
        return (Plain("arm", TARGET),)
    if c.take("1 option/effect | 1 of following option/effect? | 1 :"):
        c.take(":")
        return _options(c, said, clause)
    found: Operations | None = _one_of_some_words(c)
    if found is None and (among := some(c)):
        found = (Pick(among),)
    if found and c.take(": | ;"):
        rest = clause(c, said)
        return found + rest if rest else None
    return found


@rule
def _options(c: Cursor, said: Said, clause: Clause) -> Operations | None:
    """Parted by "; or", or each in a sentence of its own up to the end."""
    options: list[Operations] = []
    while True:
        _skip_lines(c)
        c.take("-")
        inner = Said(said.when)
        found = clause(c, inner)
        if found is None or inner != Said(said.when):
            return None
        options.append(found)
        stop = c.at
        if c.take(";/,? or"):
            continue
        if c.words[stop - 1] == ")" and len(options) > 1:
            return (Options(tuple(options)),)
        if _another_option(c):
            continue
        c.at = stop
        return (Options(tuple(options)),) if len(options) > 1 else None
