"""Sentences that change the one before them: "otherwise", "instead", "also", "(Max. 12)"."""

from dataclasses import replace
from functools import partial
from typing import cast

from tracker.engine.effects.grammar.conditions import guard
from tracker.engine.effects.grammar.cursor import END, Cursor, Unsound, rule, rule_with
from tracker.engine.effects.grammar.owners import check_condition_after
from tracker.engine.effects.syntax import (
    Arithmetic,
    ByChance,
    Grant,
    If,
    Inflict,
    Modify,
    Node,
    Operation,
    Operations,
    Value,
    is_negative,
    leaves,
    substituted,
)

_WHOM = frozenset({"to", "you", "user", "self", "target", "ally", "allies", "enemy", "enemies"})


def with_otherwise(before: Operations, operations: Operations) -> Operations | None:
    last = before[-1]
    if not isinstance(last, If):
        return None
    if last.otherwise:
        chained = with_otherwise(last.otherwise, operations)
        return (*before[:-1], replace(last, otherwise=chained)) if chained else None
    return (*before[:-1], replace(last, otherwise=operations))


def with_instead(before: Operations, operations: Operations, words: list[str]) -> Operations | None:
    """In "Gain 1 Haste next round. If ..., gain 2 Haste instead", the 2 Haste is for the next round too."""
    choice = operations[0]
    if len(operations) != 1 or not isinstance(choice, If) or choice.otherwise:
        return None
    alike = [old for old in before if any(_alike(old, new) for new in choice.then)]
    if len(before) > 1 and not alike:
        return None
    replaced = tuple(alike) or before
    then = tuple(_as_before(new, replaced[-1], words) for new in choice.then)
    if any(_leaves_out(new, replaced[-1], words) for new in then):
        raise Unsound(
            "What comes instead may or may not be for the same fighters, bar and round. Say it in full."
        )
    return (*(old for old in before if old not in replaced), If(choice.condition, then, replaced))


def _alike(old: Operation, new: Operation) -> bool:
    return type(old) is type(new) and all(
        getattr(old, field, None) == getattr(new, field, None) for field in ("status", "bar", "stat")
    )


def _leaves_out(new: Operation, old: Operation, words: list[str]) -> bool:
    """In "All allies recover 3 HP. If ..., recover 6 HP instead", it may still be them all."""
    if isinstance(old, Grant) and not isinstance(new, Grant):
        return "round" not in words and any(type(new) is type(one) for one in old.effect.operations)
    if type(new) is not type(old) or isinstance(new, If | Inflict):
        return False
    other_bar = vars(new).get("bar") == "hp" != vars(old).get("bar") and "hp" not in words
    return other_bar or (
        new.to != old.to and _WHOM.isdisjoint(words[words.index(",") if "," in words else 0 :])
    )


def _as_before(new: Operation, old: Operation, words: list[str]) -> Operation:
    while isinstance(old, If) and old.then:
        old = old.then[-1]
    if isinstance(new, Inflict) and isinstance(old, Inflict):
        if "round" not in words:
            new = replace(new, next_round=old.next_round)
        if "to" not in words and "gain" not in words:
            new = replace(new, to=old.to)
    elif isinstance(new, Modify) and type(old) is type(new):
        new = new.in_place_of(old)
    return new


def with_more(before: Operations, operations: Operations) -> Operations:
    """In "If ..., gain 1 Haste; also draw 1 card", the condition governs both."""
    last = before[-1]
    if not isinstance(last, If) or last.otherwise:
        return before + operations
    return (*before[:-1], replace(last, then=last.then + operations))


def capped(operations: Operations, most: int) -> Operations:
    """The one amount among them that is worked out in play comes to no more than that."""
    varying = [leaf for leaf in leaves(operations) if leaf.scales and isinstance(vars(leaf)["amount"], Value)]
    last = leaves(operations)[-1:]
    piles_up = last != varying and any(vars(leaf).get("lasts") == "fight" for leaf in last)
    if len(varying) != 1 or piles_up or is_negative(vars(varying[0])["amount"]):
        raise Unsound(
            'That maximum could be of the stack, or of how often. Say "once per round" or the like.'
        )
    lower = replace(varying[0], amount=Arithmetic(vars(varying[0])["amount"], "at most", most))
    return cast("Operations", substituted(operations, lambda node: lower if node is varying[0] else None))


def for_next_round(operations: Operations) -> Operations | None:
    """Statuses that are left to chance, put off. For anything else the time could be the condition's."""
    match operations:
        case (If(ByChance() as chance, then, ()),) if all(isinstance(one, Inflict) for one in then):
            return (If(chance, tuple(replace(one, next_round=True) for one in then)),)
    return None


@rule
def greater_amounts(c: Cursor, before: Operations) -> Operations | None:
    """As in "The amount increases to 2 at Emotion Level 3, and 3 at Emotion Level 5"."""
    sizes = {vars(leaf).get("amount") for leaf in leaves(before)}
    size = sizes.pop() if len(sizes) == 1 else None
    more = c.take(
        "this? amount/effect/bonus? increase/rises/become to?"
        "| this? amount/effect/bonus? is increased/raised to"
    )
    if not more or not isinstance(size, int) or size < 1:
        return None
    merged = before
    while more:
        c.take("to? +? | +")
        if (number := c.number()) is None or (test := guard(c)) is None:
            return None
        merged = (If(test, substituted(before, partial(_with_amount, number)), merged),)
        more = c.take(", and? | and")
    return merged


@rule_with("if against otherwise else")
def another_amount(c: Cursor, group: Operations) -> Operations | None:
    """After "inflict 2 Burn": "(3 if the target is Staggered)". After a condition: "otherwise 1"."""
    only, *others = leaves(group) or (None,)
    size = vars(only).get("amount") if only and only.scales and not others else None
    if not isinstance(size, int) or size < 1:
        return None
    bracket = c.take("(")
    otherwise = isinstance(group[0], If) and c.take("otherwise/else")
    if not (otherwise or (group[0] is only and (c.take("or") or bracket))):
        return None
    c.take("+" if isinstance(only, Modify) else "just/only")
    if (number := c.number()) is None or (isinstance(only, Modify) != (c.words[c.at - 2] == "+")):
        return None
    other = (replace(cast("Operation", only), amount=number),)
    c.take("instead")
    if otherwise:
        found = with_otherwise(group, other)
    else:
        start, test = c.at, guard(c) if c.reach("if/against") else None
        if test:
            check_condition_after(c, test, group, start)
        found = (If(test, other, group),) if test else None
    return found if (c.take(")") if bracket else c.word in (END, ".", "\n", "[")) else None


def _with_amount(amount: int, node: Node) -> Node | None:
    return replace(node, amount=amount) if isinstance(node, Operation) and node.scales else None
