"""What must be true: the words after "if"."""

from dataclasses import replace
from typing import cast

from tracker.engine.effects.grammar.amounts import count, quantity
from tracker.engine.effects.grammar.comparisons import COMPARISONS, amount_of, bound, extreme, level, losses
from tracker.engine.effects.grammar.cursor import Cursor, Unsound, rule, rule_with
from tracker.engine.effects.grammar.owners import check_condition
from tracker.engine.effects.grammar.targets import one
from tracker.engine.effects.syntax import (
    ByChance,
    Compare,
    Condition,
    Count,
    Is,
    Joined,
    One,
    negation,
    parts,
    walk,
)

IS = "is/was/be currently/already/still?"
IS_NOT = "is/was not | isn't"


class _Subject:
    """What the last clause was about, for one that leaves it out: "has Burn or is Staggered"."""

    def __init__(self, who: One) -> None:
        self.who = who
        self.measure: Count | None = None
        self.has = False
        self.lacks = False
        self.counted = False  # what it has came with a number, or with "no"


@rule
def condition(c: Cursor, about: One = "self") -> Condition | None:
    subject = _Subject(about)
    c.take("either/both")
    first = _simple(c, subject)
    if first is None:
        return None
    either, lacks = [[first]], subject.lacks
    set_apart, link = True, c.word
    while more := _next(c, subject):
        if more[0] == "or":
            either.append([])
            set_apart &= link == ","
        either[-1].append(more[1])
        link = c.word
    if not set_apart and any(len(group) > 1 for group in either):
        raise Unsound('With both "and" and "or", put brackets round the two that go together.')
    if len(either) > 1 and lacks and subject.has:
        return None  # "does not have Burn or Bleed" can be read two ways
    groups = tuple(group[0] if len(group) == 1 else Joined("and", tuple(group)) for group in either)
    return groups[0] if len(groups) == 1 else Joined("or", groups)


@rule
def _next(c: Cursor, subject: _Subject) -> tuple[str, Condition] | None:
    op = c.choose({",? and/but if/while?": "and", ",? or if/while?": "or"})
    start, before = c.at, subject.who
    if op and subject.has and subject.counted and c.sees(lambda c: c.status()):
        raise Unsound('The number could be for both statuses. Give each its own, or say "any".')
    if op == "and" and subject.has and subject.lacks and c.sees(lambda c: c.status()):
        raise Unsound('That could be neither, or not both. Say "no" before each.')
    found = _simple(c, subject) if op else None
    if found and before == "target" and subject.who == "self":
        check_condition(c, found, start)  # "if the target has Burn and HP is below half"
    return (op, found) if op and found else None


@rule
def _simple(c: Cursor, subject: _Subject) -> Condition | None:
    if c.take("not"):
        inner = _simple(c, subject)
        return negation(inner) if inner else None
    return (
        chance(c)
        or _bracketed(c)
        or _measured(c, subject)
        or c.first(c.vocabulary.condition_rules)
        or losses(c)
        or _about_someone(c, subject)
        or _predicate(c, subject)
        or (amount_of(c, subject.who) if subject.has else level(c, subject.who))
    )


@rule_with("(")
def _bracketed(c: Cursor) -> Condition | None:
    """As in "(Staggered or has Burn)", "(Speed minus the target's Speed) is at least 3"."""
    if c.word != "(":
        return None
    start, left = c.at, quantity(c)
    if left is not None and c.take("is") and (op := c.choose(COMPARISONS)):
        right = quantity(c, True)
        return None if right is None else Compare(left, op, right)
    c.at = start + 1
    found = condition(c)
    return found if c.take(")") else None


@rule_with("%")
def chance(c: Cursor) -> Condition | None:
    c.take("there is/'s a | have a | with/at? a")
    if (percent := quantity(c)) is None:
        return None
    return ByChance(percent) if c.take("% chance | % of time") else None


@rule
def _measured(c: Cursor, subject: _Subject) -> Condition | None:
    """As in "HP is 50% or less", "Emotion Level 3+", "is 4 or higher"."""
    if c.word in ("enemy", "ally"):
        return None  # "the enemy is slower" counts nobody
    left = count(c) or (subject.measure if c.reach("is") else None)
    if left is None and c.take("it is first round | in/on/during? first round"):
        return Compare(Count("round"), "=", 1)
    if left is None and c.take("it is round | it 's round | in/on/during? round"):
        return bound(c, Count("round"), "=")
    if left is None:
        return None
    negated = c.take(IS_NOT)
    linked = negated or c.take(f"{IS} | drop/fall to? | reaches")
    at_least = not linked or c.words[c.at - 1] == "reaches"
    if not c.reach("at least/most/or"):
        c.take("at")
    found = c.first((*c.vocabulary.bound_rules, extreme), left) or bound(
        c, left, ">=" if at_least and left.what not in c.vocabulary.exact_measures else "="
    )
    if found is None:
        return None
    subject.measure, subject.who, subject.has = left, left.of, False
    return negation(found) if negated else found


@rule
def _about_someone(c: Cursor, subject: _Subject) -> Condition | None:
    who = one(c)
    if who is None:
        return None
    subject.who, subject.measure = who, None
    return _predicate(c, subject)


@rule
def _predicate(c: Cursor, subject: _Subject) -> Condition | None:
    who = subject.who
    negated = c.take("do not | don't")
    lacking = c.take("lacks/lack/without")
    if lacking or c.take("have/hold/holding/with | is holding | is? afflicted/affected/inflicted with/by"):
        start, found = c.at, fact(c, who) or amount_of(c, who)
        subject.counted = any(word == "no" or word.isdigit() for word in c.words[start : c.at])
        subject.has, subject.lacks = subject.has or found is not None, negated or lacking
        return negation(found) if found and (negated or lacking) else found
    negated = negated or c.take(IS_NOT)
    linked = negated or c.take(IS)
    found = fact(c, who) or c.first(c.vocabulary.predicate_rules, who) or level(c, who)
    if found is None and who == "self" and c.reach("only/last 1/standing"):
        found = losses(c)
    if found is None and linked and (status := c.status() or _suffering(c)):
        found = Compare(Count("stacks", who, status), ">=", 1)
    subject.has = subject.has and found is None
    return negation(found) if found and negated else found


@rule
def _suffering(c: Cursor) -> str | None:
    """The status in "is burning"."""
    stem, find = c.word.removesuffix("ing"), c.lexicon.tables["statuses"].find
    if stem == c.word:
        return None
    c.at += 1
    return find(stem) or find(f"{stem}e")


@rule
def fact(c: Cursor, of: One) -> Condition | None:
    name = c.choose(c.vocabulary.facts)
    return Is(name, of) if name else None


@rule
def guard(c: Cursor) -> Condition | None:
    """A condition with the word that brings it in, before or after the operation that it guards."""
    found: Condition | None = c.first(c.vocabulary.guard_rules)
    if found:
        return found
    if c.take("only? if/while/when | as/so long as | provided that?"):
        return condition(c)
    if c.take("unless"):
        found = condition(c)
        return negation(found) if found else None
    if c.reach("at/with/in/below/above/under/over/without | on/during first? round"):
        return condition(c)
    if c.take("on"):
        return fact(c, "self")
    return opponent(c) if c.take("against/to") else None


@rule
def opponent(c: Cursor) -> Condition | None:
    """As in "Staggered targets", "an enemy with 3+ Burn"."""
    c.take("a/any")
    if named := c.first(c.vocabulary.opponent_rules):
        c.mentioned = "target"
        return cast("Condition", named)
    found = fact(c, "target") or c.first(c.vocabulary.predicate_rules, "target")
    if found is None and (status := _suffering(c)):
        found = Compare(Count("stacks", "target", status), ">=", 1)
    if not c.take("target/targets/enemy/enemies/fighter/fighters"):
        return None
    c.mentioned = "target"
    if found is None and c.word == "whose":
        return whose_count(c, "target")
    c.take("that/who")
    return found or condition(c, "target")


@rule
def whose_count(c: Cursor, of: One) -> Condition | None:
    """As in "whose HP is 50% or lower"."""
    left = count(c) if c.take("whose") else None
    if left is None or not c.take(IS):
        return None
    if not c.reach("at least/most/or"):
        c.take("at")
    left = replace(left, of=of)
    return extreme(c, left) or bound(c, left, "=")


@rule
def adjective(c: Cursor) -> Condition | None:
    """What narrows a group before its noun: "Staggered", "burning"."""
    status = _suffering(c)
    return Compare(Count("stacks", "each", status), ">=", 1) if status else fact(c, "each")


@rule
def group_filter(c: Cursor) -> Condition | None:
    """What narrows it after its noun: "without Charge", "who are Staggered"."""
    if c.take("( only if"):
        found = condition(c, "each")
        return found if c.take(")") else None
    if c.word == "whose":
        return whose_count(c, "each")
    c.take("that/who")
    found = _predicate(c, _Subject("each"))
    return found if any("each" in parts(node) for node in walk(found)) else None
