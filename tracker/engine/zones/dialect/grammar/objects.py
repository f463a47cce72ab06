"""What a verb can have for its object: statuses, damage, points, cures and flight."""

from collections.abc import Callable

from tracker.engine.effects.grammar.amounts import amount, quantity, scaled, share, times
from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.targets import whose
from tracker.engine.effects.syntax import (
    Amount,
    Count,
    Lose,
    Operations,
    Recover,
    Target,
)
from tracker.engine.zones.content.terms import STATUSES
from tracker.engine.zones.dialect.grammar import damage, numbers
from tracker.engine.zones.dialect.grammar.lists import Listed, listed, status, statuses
from tracker.engine.zones.dialect.grammar.numbers import change
from tracker.engine.zones.dialect.grammar.subjects import Subject
from tracker.engine.zones.dialect.syntax import (
    ALL,
    ANY_ONE,
    CHOSEN,
    Afflict,
    Choose,
    Cure,
    Damage,
)
from tracker.engine.zones.dialect.words import BARS

Thing = Callable[[Cursor, Subject], Operations | None]


def all_of(c: Cursor, subject: Subject, *things: Thing) -> Operations | None:
    """A verb's objects, joined by "and"."""
    made: Operations | None = c.first(things, subject)
    while made and (more := _next_thing(c, subject, things)):
        made += more
    return made


@rule
def _next_thing(c: Cursor, subject: Subject, things: tuple[Thing, ...]) -> Operations | None:
    found: Operations | None = c.first(things, subject) if c.take(",? and/but | , | plus") else None
    return found


def afflictions(found: Listed | None, to: Target) -> Operations | None:
    if found is None or ALL in found.words:
        return None
    if found.either:
        return Choose(found.words), Afflict(CHOSEN, to)
    return tuple(Afflict(each, to) for each in found.words)


@rule
def inflicted(c: Cursor, subject: Subject) -> Operations | None:
    if not subject.using and c.take("a/1 status of your/it/he 's? choice"):
        return afflictions(Listed(STATUSES, either=True), subject.who)
    if not subject.using and c.take("a/1? status? ( choose 1? :? | 1 of following status? :? | 1 of"):
        bracket, found = "(" in c.words[c.at - 4 : c.at], listed(c, status)
        closed = not bracket or c.take(")")
        return afflictions(found._replace(either=True), subject.who) if found and closed else None
    c.take("from | either | both | :")
    return None if subject.using else afflictions(listed(c, status), subject.who)


@rule
def a_blow(c: Cursor, subject: Subject) -> Operations | None:
    found = damage.blow(c)
    return (Damage(*found, subject.who),) if found and not subject.using else None


def more_taken(c: Cursor, subject: Subject) -> Operations | None:
    return None if subject.using else damage.more_or_less(c, subject, "taken")


@rule
def points(c: Cursor) -> tuple[tuple[str, ...], Amount | tuple[Amount, int]] | None:
    """As in "20 HP and MP", "an amount of MP equal to...", or a share: "half of its current MP"."""
    start = c.at
    part = (1, 1) if c.take("all") else share(c)
    if part:
        c.take("of")
        whose(c)
        most = c.take("max")
        c.take("current/remaining")
        if (bar := c.choose(BARS)) and not c.reach("loss/lost"):
            return (f"max {bar}" if most else bar,), part
    c.at = start
    c.take("a? amount of")
    size = quantity(c)
    bars = listed(c, lambda c: c.choose(BARS))
    if size is None and bars and c.take("equal to"):
        size = amount(c)
    if size is not None and c.take("for/per each? target/fighter/enemy hit"):
        c.take("by/with this attack/spell")
        size = times(size, Count("hits"))
    return (bars.words, size) if bars and size is not None and not bars.either else None


def _points_of(kind: type[Lose] | type[Recover]) -> Thing:
    @rule
    def thing(c: Cursor, subject: Subject) -> Operations | None:
        start = c.at
        found = points(c)
        if found is None or (subject.using and subject.said):
            return None
        bars, size = found
        if not isinstance(size, tuple):
            return tuple(kind(bar, size, subject.who) for bar in bars)
        measure, bar = bars[0], bars[0].removeprefix("max ")
        if size == (1, 1) and kind is Recover:
            measure = f"max {bar}"
        elif measure == bar and size != (1, 1) and "current" not in c.words[start : c.at]:
            return None  # "half its HP" may be of either
        return (kind(bar, scaled(Count(measure, "each"), *size), subject.who),)

    return thing


points_lost, points_recovered = _points_of(Lose), _points_of(Recover)


@rule
def cures(c: Cursor, subject: Subject) -> Operations | None:
    if c.take("a/1 single? status of your/it/he/those 's? choice | a/1 single? status"):
        return (Cure(ANY_ONE, subject.who),)
    found = statuses(c)
    return tuple(Cure(each, subject.who) for each in found.words) if found and not found.either else None


@rule
def cured_from(c: Cursor, subject: Subject) -> Operations | None:
    return cures(c, subject) if c.take("from/of") else None


@rule
def more_healing(c: Cursor, subject: Subject) -> Operations | None:
    size = quantity(c)
    sign = c.choose({"extra/more": 1, "less/fewer": -1})
    if size is None or sign is None or not c.take("hp when healed | hp from all healing"):
        return None
    return change(subject, "healing", times(sign, size))


@rule
def flight(c: Cursor, subject: Subject) -> Operations | None:
    return change(Subject(subject.who), "flying") if c.take("flying skill? | flight") else None


@rule
def no_flight(c: Cursor, subject: Subject) -> Operations | None:
    c.take("all? benefits/benefit of | all? benefits/benefit granted by")
    whose(c)
    return change(Subject(subject.who), "grounded") if c.take("flying skill? | flight") else None


@rule
def penalty(c: Cursor, subject: Subject) -> Operations | None:
    return numbers.bonus(c, subject) if c.reach("a? - | a penalty") else None


@rule
def lost_bonus(c: Cursor, subject: Subject) -> Operations | None:
    return numbers.bonus(c, subject, -1)
