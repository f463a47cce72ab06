"""What a verb can have for its object: statuses, damage, points, cures and flight."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.engine.effects.grammar.amounts import amount, per, quantity, scaled, share, times
from tracker.engine.effects.grammar.cursor import Cursor, Unsound, rule
from tracker.engine.effects.grammar.lists import several
from tracker.engine.effects.grammar.targets import whose
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Amount,
    Arithmetic,
    Count,
    Lose,
    Operations,
    Recover,
    Target,
)
from tracker.engine.zones.content.terms import ELEMENTS, SIMPLE_STATUSES, STATUSES
from tracker.engine.zones.dialect.grammar import damage, numbers
from tracker.engine.zones.dialect.grammar.lists import (
    AT_RANDOM,
    damage_types,
    listed,
    status,
    statuses,
)
from tracker.engine.zones.dialect.grammar.numbers import change
from tracker.engine.zones.dialect.grammar.people import ABILITY_SITES
from tracker.engine.zones.dialect.grammar.subjects import Subject
from tracker.engine.zones.dialect.syntax import (
    ALL,
    ANY_ONE,
    CHOSEN,
    Afflict,
    Choose,
    Cure,
    Damage,
    rewritten,
)
from tracker.engine.zones.dialect.words import BARS

#: Stands in for one who is named after the objects.
SOMEONE = Subject(Target("nobody yet"))

Thing = Callable[[Cursor, Subject], Operations | None]


def all_of(c: Cursor, subject: Subject, *things: Thing) -> Operations | None:
    """A verb's objects, joined by "and"."""
    return sum(several(c, lambda c: c.first(things, subject), ",? and/but | , | plus"), ()) or None


def aimed(found: Operations | None, to: Target | None) -> Operations | None:
    """What was read for SOMEONE, now that the words after it have said whom."""
    return rewritten(found, lambda node: to if node == SOMEONE.who else node) if found and to else None


@rule
def inflicted(c: Cursor, subject: Subject) -> Operations | None:
    if subject.using:
        return None
    if choice := _one_of_some_statuses(c):
        return choice, Afflict(CHOSEN, subject.who)
    _owners_choice_of(c)
    c.take("from | either | both | :")
    start, found = c.at, listed(c, status)
    if found and len(found.words) == 2 and "," in c.words[start : c.at] and c.reach("if/while/when/unless"):
        raise Unsound("The condition could be for both statuses, or the last. Give each its own sentence.")
    if found is None or ALL in found.words:
        return None
    if found.either:
        return Choose(found.words, c.take(AT_RANDOM)), Afflict(CHOSEN, subject.who)
    return tuple(Afflict(each, subject.who) for each in found.words)


@rule
def _owners_choice_of(c: Cursor) -> bool | None:
    return (whose(c) == "self" and c.take("choice of")) or None


@rule
def _one_of_some_statuses(c: Cursor) -> Choose | None:
    """As in "a random status", "one of the following: dazed, slow", "a status of its choice"."""
    if not c.take("a/1"):
        return None
    at_random = c.take("random")
    basic = c.take("basic")
    noun = c.take("status | of following status?")
    picked = c.take("of your/it/he 's? choice")
    at_random = c.take(AT_RANDOM) or at_random
    opened = c.take("( choose? 1? :? | :/-/of | between/among/from")
    bracket = opened and "(" in c.words[c.at - 4 : c.at]
    if found := listed(c, status) if opened or noun else None:
        closed = not bracket or c.take(")")
        at_random = c.take(AT_RANDOM) or at_random
        return Choose(found.words, at_random) if closed and len(found.words) > 1 else None
    if opened or not (noun and (at_random or picked)):
        return None
    return Choose(SIMPLE_STATUSES if basic else STATUSES, at_random)


@rule
def a_blow(c: Cursor, subject: Subject) -> Operations | None:
    if subject.using:
        return None
    if chosen := _blow_of_some_type(c):
        return chosen[0], Damage(chosen[1], CHOSEN, subject.who)
    found = damage.blow(c)
    if found is None and c.notes.get("trigger") and (size := damage.share_of_damage(c)):
        found = size, ""
    if found and isinstance(found[0], int) and c.reach("per/for each? status") and (each := per(c)):
        found = times(found[0], each), found[1]
    return (Damage(*found, subject.who),) if found else None


@rule
def _blow_of_some_type(c: Cursor) -> tuple[Choose, Amount] | None:
    """As in "10 fire or ice damage", "10 damage of a random type"."""
    size = quantity(c)
    if size is None:
        return None
    if c.take("damage of a random damage? type"):
        return Choose(ELEMENTS, at_random=True), size
    if c.take("damage of a/any damage? type of your/it 's? choice"):
        return Choose(ELEMENTS), size
    kinds = damage_types(c)
    if not (kinds and kinds.either and c.words[c.at - 1] == "damage"):
        return None
    return Choose(kinds.words, c.take(AT_RANDOM)), size


def more_taken(c: Cursor, subject: Subject) -> Operations | None:
    return None if subject.using else damage.more_or_less(c, subject, "taken")


class Share(NamedTuple):
    part: tuple[Amount, int]
    whole: Count


@rule
def points(c: Cursor) -> tuple[tuple[str, ...], Amount | Share] | None:
    """As in "20 HP and MP", "an amount of MP equal to...", or a share: "half of its current MP"."""
    start = c.at
    part = (1, 1) if c.take("all") else share(c)
    if part:
        c.take("of")
        pronoun, owner = c.word in ("it", "he", "those"), whose(c)
        most = c.take("max")
        c.take("current/remaining")
        if (bar := c.choose(BARS)) and not c.reach("loss/lost"):
            return (bar,), Share(
                part, Count(f"max {bar}" if most else bar, owner if owner and not pronoun else "each")
            )
    c.at = start
    c.take("a? amount of")
    size = damage.sum_or_quantity(c)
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
        if not isinstance(size, Share):
            return tuple(kind(bar, size, subject.who) for bar in bars)
        (bar,), (part, whole) = bars, size
        if whole.of == subject.who.who:
            whole = Count(whole.what, "each")
        if part == (1, 1) and kind is Recover:
            whole = Count(f"max {bar}", whole.of)
        elif whole.what == bar and part != (1, 1) and "current" not in c.words[start : c.at]:
            return None  # "half its HP" may be of either
        return (kind(bar, scaled(whole, *part), subject.who),)

    return thing


@rule
def all_but_some(c: Cursor, subject: Subject) -> Operations | None:
    """What follows "loses"."""
    return down_to(c, subject) if c.take("all but") else None


@rule
def down_to(c: Cursor, subject: Subject) -> Operations | None:
    """What follows "is reduced to". Whoever has less already loses nothing."""
    c.take("exactly")
    left, bar = c.number(), c.choose({"hp": "hp", "mp": "mp"})
    if left is None or bar is None or subject.who != TARGET:
        return None
    had = Count(bar, "each")
    return (Lose(bar, Arithmetic(had, "+", -left) if left else had, TARGET),)


@rule
def as_much_again(c: Cursor, subject: Subject) -> Operations | None:
    """In "The target loses 10 MP, and you recover as much"."""
    lost = [c.words[at + 2] for at in range(c.at - 2) if c.words[at] == "lose" and c.words[at + 1].isdigit()]
    if lost not in (["hp"], ["mp"]) or subject.who != SELF or c.site not in ABILITY_SITES:
        return None
    if not c.take("same amount | a equal amount | that amount/much/many | as much/many"):
        return None
    c.take("of")
    return (Recover(c.choose(BARS) or lost[0], Count("damage" if lost == ["hp"] else "mp lost"), SELF),)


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
    return change(Subject(subject.who), "flying") if c.take("flying skill? | flight | airborne") else None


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
