"""What may follow an operation: a trigger, a limit, a condition, a count."""

from dataclasses import replace
from itertools import pairwise

from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.alternatives import (
    another_amount,
    capped,
    for_next_round,
)
from tracker.engine.effects.grammar.conditions import chance, guard
from tracker.engine.effects.grammar.cursor import Cursor, Unsound, rule, rule_with
from tracker.engine.effects.grammar.operations import operation
from tracker.engine.effects.grammar.owners import (
    check_condition_after,
    check_consequence,
)
from tracker.engine.effects.grammar.prices import price
from tracker.engine.effects.grammar.statement import Statement
from tracker.engine.effects.grammar.triggers import duration, first_time, limit, triggers
from tracker.engine.effects.grammar.verbs import Subject
from tracker.engine.effects.syntax import (
    SELF,
    Amount,
    ByChance,
    Condition,
    Effect,
    Grant,
    If,
    Inflict,
    Limit,
    Modify,
    Operation,
    Operations,
    Recover,
    Repeat,
    Spend,
    Target,
    leaves,
    walk,
)

MAX_REPEATS = 20
ASKED_WHEN = "The condition could be asked now, or all through that time. Put it first, or quote the effect."
GROUPS = ("allies", "other allies", "enemies", "other enemies", "party", "other party", "everyone", "others")


def repeated_times(times: int, operations: Operations) -> Operations | None:
    if times > MAX_REPEATS:
        raise Unsound(f"An action can be repeated at most {MAX_REPEATS} times.")
    return (
        None if any(isinstance(node, Repeat) for node in walk(operations)) else (Repeat(times, operations),)
    )


@rule_with("by cost")
def by_paying(c: Cursor) -> Spend | None:
    return price(c) if c.take("by") or c.reach("at cost of") else None


def multiplied_by(operations: Operations, per: Amount) -> Operations | None:
    multiplied: list[Operation] = []
    for each in operations:
        if not each.scales or (amount := vars(each)["amount"]) is None:
            return None
        multiplied.append(replace(each, amount=amounts.times(amount, per)))
    return tuple(multiplied)


def aside(c: Cursor, said: Statement) -> bool:
    """Words that are about the whole statement, wherever in it they stand."""
    if not said.whens and (whens := triggers(c)):
        said.whens = whens
    elif not (said.whens or said.limit) and (first := first_time(c)):
        said.whens, said.limit = [first[0]], first[1]
    elif said.limit is None and (most := limit(c)):
        said.limit = most
    elif not said.instead and c.take("instead"):
        said.instead = True
    else:
        return False
    return True


@rule
def tail(c: Cursor, said: Statement, group: Operations) -> Operations | None:
    comma = c.take(", but?")
    whens = said.whens
    if aside(c, said):
        said.trigger_last |= said.whens is not whens
        return None if comma and said.whens and c.reach(",") else group
    if narrowed := riders(c, said, group) or _put_off(c, group) or _later(c, said, group):
        return narrowed
    if either := another_amount(c, group):
        return either
    if c.take("in addition | as well | too") and not c.reach("as/to"):
        return group
    if said.whens and len(group) == 1 and (per := amounts.per(c)) is not None:
        return multiplied_by(group, per)
    if times := _repeats(c, said.priced):
        if not (comma or said.priced) and _verbs_in(c, said) > 1 and len(group) > 1:
            raise Unsound('That could repeat the last part, or them all. Put "2 times over," first.')
        return repeated_times(times, group)
    start, bracket = c.at - comma, c.take("(")
    test = by_paying(c) or _by_chance(c) or guard(c)
    if test is None or (bracket and not c.take(")")):
        return None
    # In "draw 1 card, if Staggered, recover 2 HP", the condition may belong to either side.
    if c.reach(",") and (comma or c.sees(_comma_and_more)):
        if comma or c.text[c.tokens[start].start].isupper():
            return None
        first, comma_at = c.tokens[start].start, c.tokens[c.at].start
        wordings = (
            f"{c.text[:first].rstrip()}. {c.text[first:]}",
            f"{c.text[:comma_at]}.{c.text[comma_at + 1 :]}",
        )
        raise Unsound("The condition could be for what comes before it, or after.", wordings)
    if isinstance(test, ByChance) and any(_is_a_group(one.to) for one in group):
        return _one_by_one(c, said, group, test)
    if len(group) == 2 and not comma and (",", "and") in pairwise(c.words[said.start : start]):
        raise Unsound("The condition could be for the last part, or for both. Put it first.")
    lasting = any(isinstance(one, Modify) and one.lasts for one in group)
    if lasting and c.words[start + comma + bracket] in ("against", "to", "while"):
        raise Unsound(ASKED_WHEN)
    check_condition_after(c, test, group, start)
    check_consequence(c, test, group, said.start, start)
    return (If(test, group),)


def _is_a_group(to: Target) -> bool:
    return to.count is None and to.who in GROUPS


def _one_by_one(c: Cursor, said: Statement, group: Operations, luck: ByChance) -> Operations:
    """In "each enemy gains 1 Burn at a 50% chance", each has a roll of its own."""
    said_each = any(
        word == "each" and after in ("ally", "enemy", "fighter", "other", "librarian")
        for word, after in pairwise(c.words[said.start : c.at])
    )
    if not said_each or len(group) > 1 or group[0].to.where:
        raise Unsound(
            'That could be one roll for them all, or one each. Put the chance first, or say "each".'
        )
    return (replace(group[0], to=replace(group[0].to, where=luck)),)


@rule
def _so_many_a_round(c: Cursor, said: Statement, group: Operations) -> Limit | None:
    """After "gain 1 Haste", "(max 3 per round)" is the same whether it counts stacks or times."""
    lone = len(leaves(group)) == 1 and {"and", "then"}.isdisjoint(c.words[said.start : c.at])
    one = leaves(group)[0] if lone else None
    if not isinstance(one, Inflict | Recover) or (one.amount, one.to) != (1, SELF):
        return None
    most = c.number() if c.take("max .? of? | at most | up to") else None
    period = "round" if c.take("/ round") else c.choose(c.vocabulary.periods)
    return Limit(most, period) if most and period else None


@rule_with("(")
def riders(c: Cursor, said: Statement, group: Operations) -> Operations | None:
    """What is in brackets after it all: "(Max. 12, excludes Mass Attacks)", "(once per round)"."""
    most, more = said.limit, c.take("(")
    while more:
        if most is None and (most := limit(c) or _so_many_a_round(c, said, group)):
            pass
        elif own := c.first(c.vocabulary.rider_rules, said, group):
            if isinstance(own, Limit) and most:
                return None
            most, group = (own, group) if isinstance(own, Limit) else (most, own)
        elif (ceiling := amounts.ceiling(c)) is not None:
            group = capped(group, ceiling)
        elif c.reach("excludes/excluding/except | do not apply to") and (test := guard(c)):
            group = (If(test, group),)
        elif not c.take("rounded/round down"):
            return None
        if c.take(".? )"):
            said.limit = most
            return group
        more = c.take(",/;")
    return None


@rule
def _put_off(c: Cursor, group: Operations) -> Operations | None:
    """In "gain 1 Strength at a 50% chance next round", the time comes after the chance."""
    lasts = duration(c)
    return (
        for_next_round(group)
        if lasts == ("next round",)
        else group
        if lasts == ("round",) and for_next_round(group)
        else None
    )


@rule
def _later(c: Cursor, said: Statement, group: Operations) -> Operations | None:
    """A second trigger, for one thing: "When an ally dies, recover 5 HP at the end of that round"."""
    one_thing = len(group) == 1 or len({(type(one), one.to) for one in group}) == 1 == _verbs_in(c, said)
    whens = triggers(c) if said.whens and one_thing and group[0].scales else None
    if not whens or len(whens) > 1 or len(whens[0].lasts) != 1 or isinstance(group[0], Modify):
        return None
    return (
        (Grant(Effect(whens[0].trigger, group), whens[0].lasts[0]),)
        if whens[0].trigger.startswith("round")
        else None
    )


def _verbs_in(c: Cursor, said: Statement) -> int:
    return sum(
        word in ("gain", "inflict", "give", "recover", "restore") for word in c.words[said.start : c.at]
    )


@rule
def _comma_and_more(c: Cursor) -> object:
    return operation(c, Subject()) if c.take(",") else None


@rule_with("%")
def _by_chance(c: Cursor) -> Condition | None:
    c.take("with/at")
    return chance(c)


@rule_with("twice thrice time")
def _repeats(c: Cursor, has_a_price: bool) -> int | None:
    bracket = c.take("(")
    capped = c.take("up to")
    times = c.choose({"twice": 2, "thrice": 3})
    if times is None and ((times := c.number()) is None or not c.take("time")):
        return None
    if (bracket or capped or times == 1) and not has_a_price:
        raise Unsound('That could be a limit, or a repeat. Say "twice per round", or "2 times over, ...".')
    return times if not bracket or c.take(")") else None
