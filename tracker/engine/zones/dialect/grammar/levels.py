"""Numbers that grow with their owner's level: "to 50 if you are level 20 or higher", "(50 at level 20)"."""

from dataclasses import replace
from typing import Any

from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.lists import several
from tracker.engine.effects.syntax import Arithmetic, Count, Operation, Operations, walk
from tracker.engine.zones.dialect.syntax import ByLevel, rewritten

Steps = list[tuple[int, int]]


def steps(c: Cursor) -> Steps:
    """Each level, with its number."""
    return several(c, _step, ",? or/and | ,/;")


@rule
def _step(c: Cursor) -> tuple[int, int] | None:
    c.take("to/by")
    c.take("hr +")
    size = c.number()
    c.take("hp/mp/damage")
    said = c.take("if/when you/it/he/caster/user/those is at? level | at/from/if level")
    level = c.number() if said else None
    c.take("or higher/more/above | and above/up | +")
    return None if size is None or level is None else (level, size)


def grown(operations: Operations, by: Steps, adds: bool = False, several: bool = False) -> Operations | None:
    """None unless they have one number, or it is said of `several`."""
    count = sum(_number_of(node) is not None for node in walk(operations))

    def grow(node: Any) -> Any:
        if (base := _number_of(node)) is None:
            return node
        by_level = ByLevel(base, tuple((level, base + size if adds else size) for level, size in by))
        return replace(node, amount=by_level if node.amount == base else replace(node.amount, right=by_level))

    return rewritten(operations, grow) if count == 1 or (count and several) else None


def _number_of(node: object) -> int | None:
    """The plain number of an operation that has one, with or without the High Roll."""
    amount = vars(node).get("amount") if isinstance(node, Operation) else None
    if isinstance(amount, Arithmetic) and (amount.left, amount.op) == (Count("hr"), "+"):
        amount = amount.right
    return amount if isinstance(amount, int) and amount > 0 else None
