"""Bonuses and penalties: to Defense, to checks, to damage and to the maxima."""

from typing import NamedTuple

from tracker.engine.effects.grammar.amounts import amount, per, quantity, times
from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.lists import several
from tracker.engine.effects.grammar.targets import one, whose
from tracker.engine.effects.syntax import Amount, Condition, Operations, Target, joined, only_if
from tracker.engine.zones.dialect.grammar.conditions import against, of_type
from tracker.engine.zones.dialect.grammar.lists import attribute, listed
from tracker.engine.zones.dialect.grammar.means import means, with_means
from tracker.engine.zones.dialect.grammar.subjects import Subject, with_what
from tracker.engine.zones.dialect.syntax import THIS, Change, Using


class Stat(NamedTuple):
    name: str
    word: str = ""
    only: Condition | None = None


_STATS = {
    "defense score?": (Stat("defense", "defense"),),
    "mdef score?": (Stat("defense", "magic defense"),),
    "both? defenses": (Stat("defense", "defense"), Stat("defense", "magic defense")),
    "accuracy check/roll? | attack check/roll | hit": (Stat("check", only=Using("attack")),),
    "magic check/roll? | spell check/roll": (Stat("check", only=Using("spell")),),
    "check against it/he/those/you": (Stat("check against"),),
    "check/roll": (Stat("check"),),
    "opposed check": (Stat("check", only=Using("contest")),),
    "initiative check/roll/score/modifier?": (Stat("check", only=Using("initiative")),),
    **{f"{name} check": (Stat("check", only=Using(name)),) for name in ("hinder", "study", "objective")},
    "damage dealt?": (Stat("dealt"),),
    "max hp": (Stat("maximum", "hp"),),
    "max mp": (Stat("maximum", "mp"),),
    "max hp and mp": (Stat("maximum", "hp"), Stat("maximum", "mp")),
    "mp? cost": (Stat("cost"),),
}


def change(
    subject: Subject, stat: str, amount: Amount = 1, word: str = "", only: Condition | None = None
) -> Operations:
    return only_if(joined("and", subject.using, only), (Change(stat, amount, subject.who, word),))


def changes(subject: Subject, stats: tuple[Stat, ...], amount: Amount, only: Condition | None) -> Operations:
    made: Operations = ()
    for stat in stats:
        # "+1 Accuracy" on a spell is for its check, and Defense is its owner's, whatever it uses.
        own = None if subject.using and stat.only in (Using("attack"), Using("spell")) else stat.only
        whose_ = subject if subject.said or stat.name in ("check", "dealt", "cost") else Subject(subject.who)
        made += change(whose_, stat.name, amount, stat.word, joined("and", own, only))
    return made


@rule
def _stat(c: Cursor) -> tuple[Stat, ...] | None:
    if c.take("this check"):
        return (Stat("check", only=THIS),)
    c.take("all/any/each of?")
    whose(c)
    return c.choose(_STATS)


@rule
def stats(c: Cursor) -> tuple[Stat, ...] | None:
    c.take("both")
    return sum(several(c, _stat, ",? and to? | , | /"), ()) or None


def qualifiers(c: Cursor) -> Condition | None:
    """With what, and against whom."""
    c.take("you/it/he/those make/perform")
    found = with_means(c) or _against_means(c)
    return joined("and", found, against(c), None if found else with_means(c))


@rule
def _against_means(c: Cursor) -> Condition | None:
    return (means(c) or of_type(c)) if c.take("against") else None


def signed(c: Cursor) -> int | None:
    return c.choose({"+": 1, "-": -1})


@rule
def bonus(c: Cursor, subject: Subject, sign: int = 0) -> Operations | None:
    """As in "a +1 bonus to Defense", "+2 Accuracy", "a bonus equal to SL to checks", "a -2 penalty on"."""
    c.take("a extra? | extra")
    written = signed(c)
    size = quantity(c)
    kind = c.choose({"bonus/modifier": 1, "penalty": -1})
    if size is None and kind and c.take("equal to | of"):
        written = signed(c)
        size = amount(c)
    if written and size is not None and (what := _next_check(c)):
        return changes(subject, what, times(written, size), None)
    if not (c.take("to/on/in/for/from") or written or sign):
        return None
    found = stats(c)
    if size is None and kind and found and c.take("equal to"):
        size = amount(c)
    if found is None or size is None or not (written or kind or sign):
        return None
    if not kind and c.take("bonus"):
        kind = 1
    only = qualifiers(c)
    if (each := per(c)) is not None:
        size = times(size, each)
    negative = -1 in (written, kind, sign)
    return changes(subject, found, times(-1, size) if negative else size, only)


def _next_check(c: Cursor) -> tuple[Stat, ...] | None:
    """It leaves "to their next check" to be read as the duration."""
    if c.reach("on/to your/it/he/those 's? next check/roll"):
        return (Stat("check"),)
    return None


@rule
def stat_changes(c: Cursor) -> Operations | None:
    """With the stat as the subject: "your Defense increases by 2", "its MIG die is one size higher"."""
    if aimed_at_it := _means_against(c):
        return aimed_at_it
    who = whose(c) or ("target" if c.reach("target defense/mdef") and one(c) else None)
    subject = Subject(Target(who or "self"))
    if names := listed(c, attribute):
        c.take("die/dice/attribute? size?")
        return die_sizes(c, subject, names.words) if not names.either else None
    found = stats(c)
    if found is None:
        return None
    if c.take("of"):
        subject = with_what(c) or subject
    if found[0].name == "check" and c.take("made? against | targeting | that target"):
        return _checks_against(c, found)
    only = qualifiers(c)
    is_set = c.take("is/become always? equal/set to | is/become always?") and found[0].name == "defense"
    if is_set and (number := c.number()) is not None:
        return changes(subject, tuple(stat._replace(name="defense fixed") for stat in found), number, only)
    sign = direction(c)
    if sign is None:
        sign = signed(c) if who is None or c.take("gain/get/have a?") else None
    size = amount(c) if sign else None
    c.take("bonus")
    return changes(subject, found, times(sign, size), only) if sign and size is not None else None


@rule
def _means_against(c: Cursor) -> Operations | None:
    """As in "ranged attacks against it suffer a -2 penalty"."""
    using = means(c)
    if using is None or using == THIS:
        return None
    if c.take("cannot target/reach"):
        return change(Subject(), "untargetable", only=using) if one(c) == "self" else None
    if not c.take("made? against | targeting | that target"):
        return None
    return _checks_against(c, (Stat("check", only=using),))


def direction(c: Cursor) -> int | None:
    return c.choose(
        {
            "is? increase/increased/raised/rises/rise by": 1,
            "is? decrease/decreased/reduce/reduced/lowered/drop by": -1,
        }
    )


@rule
def _checks_against(c: Cursor, found: tuple[Stat, ...]) -> Operations | None:
    who = one(c)
    if who is None or not c.take("gain/get/have/suffer/take/receive a?"):
        return None
    sign, size = signed(c), quantity(c)
    c.take("bonus/penalty")
    c.take("to/on? accuracy check? | to hit")
    if sign is None or size is None:
        return None
    against_it = tuple(stat._replace(name="check against") for stat in found)
    return changes(Subject(Target(who)), against_it, times(sign, size), None)


@rule
def die_sizes(c: Cursor, subject: Subject, names: tuple[str, ...]) -> Operations | None:
    """As in "is increased by one size", "as if it were one die size higher"."""
    sign = direction(c)
    if sign is None and c.take("is? treated? as being/if/though? it/those? was? | is"):
        sign = direction(c)
    size = 1 if c.take("a") else c.number()
    if size is None or not c.take("die? size/step"):
        return None
    sign = sign or c.choose({"higher/larger/bigger": 1, "lower/smaller": -1})
    if sign is None:
        return None
    return tuple(Change("die size", sign * size, subject.who, name) for name in names)


@rule
def raised(c: Cursor, subject: Subject) -> Operations | None:
    """With "increase" or "reduce" as the verb: "increasing its Defense by 3"."""
    sign = c.choose(
        {"increase/raise/boost/increasing/raising": 1, "reduce/lower/decrease/reducing/lowering": -1}
    )
    if sign is None:
        return None
    who = whose(c)
    about = Subject(Target(who)) if who else subject
    if names := listed(c, attribute):
        c.take("die/dice? size?")
        size = c.number() if c.take("by") else None
        if size is None or not c.take("die? size/step") or names.either:
            return None
        return tuple(Change("die size", sign * size, about.who, name) for name in names.words)
    found = stats(c)
    only = qualifiers(c) if found else None
    by = amount(c) if found and c.take("by") else None
    return changes(about, found, times(sign, by), only) if found and by is not None else None


@rule
def treats(c: Cursor, subject: Subject) -> Operations | None:
    """As in "treats its Defense as 13", "may treat their Magic Defense as 12", "treat HR as 0"."""
    at_least = c.take("may")
    if not c.take("treat/treating"):
        return None
    whose(c)
    if c.take("hr"):
        c.take("of? your? accuracy check | for this attack")
        if not c.take("as being? equal? to? 0"):
            return None
        c.take("for this attack | when calculating/determining damage dealt? by? this? attack?")
        return change(subject._replace(using=subject.using or THIS), "no high roll")
    if names := listed(c, attribute):
        c.take("attribute/die/dice")
        return None if names.either or at_least else die_sizes(c, subject, names.words)
    found = stats(c)
    if not (found and all(stat.name == "defense" for stat in found) and c.take("as being? equal? to?")):
        return None
    at_least = c.take("at least") or at_least
    number = quantity(c)
    c.take("against any effect that target it/those")
    name = "defense at least" if at_least else "defense fixed"
    if number is None:
        return None
    return changes(subject, tuple(stat._replace(name=name) for stat in found), number, None)
