"""Subjects that are attacks and not fighters: "this ability", "your next attack", "attacks against you"."""

from dataclasses import replace
from typing import NamedTuple

from tracker.engine.effects.grammar.conditions import condition
from tracker.engine.effects.grammar.cursor import Cursor, Unsound, rule
from tracker.engine.effects.grammar.lists import several
from tracker.engine.effects.grammar.targets import owner, target
from tracker.engine.effects.grammar.triggers import duration
from tracker.engine.effects.grammar.verbs import Subject
from tracker.engine.effects.syntax import (
    SELF,
    STANDING,
    TARGET,
    Condition,
    Effect,
    Grant,
    Lasts,
    Operations,
    Target,
    joined,
    only_if,
)
from tracker.engine.percent.dialect.grammar import names
from tracker.engine.percent.dialect.syntax import ATTACK_STATS, DEFENDING_STATS, Change, Using

ABILITY_SITES = ("ability", "attack")


class Attacks(NamedTuple):
    """A subject's scope: those attacks of its fighter's, or `against` it, of which `only` holds."""

    only: Condition | None = None
    against: bool = False


@rule
def attacks(c: Cursor, subject: Subject) -> Subject | None:
    if c.take("this attack/ability/weapon/spell/move/strike/hit/skill"):
        return subject
    if c.take("it"):
        if c.mentioned in ("self", "target"):
            return subject._replace(who=Target(c.mentioned))
        return None if c.mentioned or c.at > 1 else subject
    who = owner(c)
    upcoming = c.take("next")
    kind = names.attack_kind(c)
    if kind is None:
        return None
    only = None if kind == Using() else kind
    if c.take("made? with/using"):
        if (means := names.means(c)) is None:
            return None
        only = joined("and", only, None if means == Using() else means)
    if upcoming and only:
        return None
    if foe := opponents(c):
        only = joined("and", only, foe)
    elif c.take("made? against/on/targeting"):
        if who or upcoming or (who := target(c)) is None:
            return None
        return subject._replace(who=who, scope=Attacks(only, against=True))
    return Subject(who, Attacks(only), ("next attack",) if upcoming else subject.lasts)


@rule
def opponents(c: Cursor, opener: str = "against/to/on") -> Condition | None:
    """As in "against Burning targets", "to an enemy below half HP"."""
    if not c.take(opener):
        return None
    c.take("a/any")
    found = joined("or", *several(c, lambda c: c.first(c.vocabulary.predicate_rules, "target"), "or | /"))
    if not c.take("target/targets/enemy/enemies/attacker"):
        return None
    c.mentioned = "target"
    if found or not c.reach("that/who/with/without/at/below/above/under/over"):
        return found
    c.take("that/who")
    return condition(c, "target")


def changed(
    c: Cursor, subject: Subject, change: Change, only: Condition | None = None, lasts: tuple[Lasts, ...] = ()
) -> Operations | None:
    """A change as its subject, condition and duration have it. Its `to` is SELF unless it was said."""
    scope: Attacks = subject.scope or Attacks()
    bearer = change.to if change.to != SELF else subject.who or SELF
    only, lasts = joined("and", scope.only, only), lasts or subject.lasts
    if scope.against:
        if change.stat not in ATTACK_STATS or (bearer != SELF and not lasts):
            return None
    elif bearer == TARGET and not lasts and change.stat not in DEFENDING_STATS and "attacker" not in c.words:
        raise Unsound('Say for how long, such as "for 2 turns".')
    if not (only or scope.against):
        return (replace(change, to=bearer, lasts=lasts[0] if lasts else None),)
    inner = only_if(only, (replace(change, to=TARGET if scope.against else SELF if lasts else bearer),))
    if not lasts:
        return inner
    # It is weighed again at each attack, so its amount must not depend on when that is.
    return (Grant(Effect(STANDING, inner), lasts[0], bearer),) if isinstance(change.amount, int) else None


def all_changed(
    c: Cursor, subject: Subject, *changes: Change, lasts: tuple[Lasts, ...] = ()
) -> Operations | None:
    """The same for several, with the opponents and the duration that follow them."""
    only = opponents(c)
    lasts, found = lasts or duration(c) or (), Operations()
    for change in changes:
        if (made := changed(c, subject, change, only, lasts)) is None:
            return None
        found += made
    return found or None


def is_qualified(c: Cursor, subject: Subject) -> bool:
    """Whether it is some attacks, or has a time, neither of which suits what happens to a fighter at once.

    A time that comes before a trigger is that trigger's, and the clause is read again without it.
    """
    before_a_trigger = not {"when", "on", "each", "at", "after"}.isdisjoint(c.words[: c.at])
    return bool(subject.scope or (subject.lasts and not before_a_trigger))


def by_attacks(subject: Subject, operations: Operations | None) -> Operations | None:
    """What a subject does to others, which only the sentence's owner and its attacks can."""
    scope: Attacks = subject.scope or Attacks()
    if not operations or subject.who not in (None, SELF) or scope.against:
        return None
    operations = only_if(scope.only, operations)
    if subject.scope and subject.lasts:
        return (Grant(Effect("hit", operations), subject.lasts[0]),)
    # After "Until your next turn, when hit,", the time turns out to be the trigger's, and this is read again.
    return (Grant(Effect(STANDING, operations), subject.lasts[0]),) if subject.lasts else operations
