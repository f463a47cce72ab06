"""Sentences that change the one before them: "otherwise", "instead", "also"."""

from dataclasses import replace

from tracker.engine.effects.syntax import If, Inflict, Modify, Operation, Operations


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
    return (*(old for old in before if old not in replaced), If(choice.condition, then, replaced))


def _alike(old: Operation, new: Operation) -> bool:
    return type(old) is type(new) and all(
        getattr(old, field, None) == getattr(new, field, None) for field in ("status", "bar", "stat")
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
