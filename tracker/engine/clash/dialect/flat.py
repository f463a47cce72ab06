"""Standing changes that need no context: a number, or so much for each stack, on certain kinds of die.

Most pages and statuses are of this kind, and are asked about several times for every die.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from tracker.engine.clash.content.dice import KINDS
from tracker.engine.clash.dialect.syntax import ModifyDice
from tracker.engine.core.limits import MAX_NUMBER
from tracker.engine.core.state import Modifier
from tracker.engine.effects.index import Listener
from tracker.engine.effects.syntax import Amount, Arithmetic, Compare, X


@dataclass(frozen=True, slots=True)
class Flat:
    #: What it comes to, if anything, with so many stacks of `status`.
    at: Callable[[int], Modifier | None]
    status: str
    #: Its label is a secret, when an enemy has it.
    private: bool
    skipped_kinds: frozenset[str]


def skipped_kinds(listener: Listener, change: ModifyDice) -> frozenset[str]:
    """The kinds of die for which a change does not count."""
    if change.dice.kinds:
        return frozenset(KINDS) - change.dice.kinds
    # A Block's Stagger damage takes only the bonuses that are for Blocks, or for that one die.
    return frozenset({"block"} if change.stat.startswith("dealt") and listener.part is None else ())


def flat_of(listener: Listener) -> Flat | None:
    change, sentence, least = listener.change, listener.sentence, _stacks_needed(listener)
    if not isinstance(change, ModifyDice) or least is None:
        return None
    if change.dice.first is not None or change.dice.which == "last":
        return None
    fixed = isinstance(change.amount, int)
    amount = change.amount if isinstance(change.amount, int) else _for_each_stack(change.amount)
    if not amount or not (sentence.status or (fixed and not least)):
        return None

    @lru_cache
    def at(stacks: int) -> Modifier | None:
        total = max(-MAX_NUMBER, min(amount * (1 if fixed else stacks), MAX_NUMBER))
        return (
            Modifier(sentence.label, change.stat, total, "", change.qualifiers()) if stacks >= least else None
        )

    return Flat(at, sentence.status, sentence.private, skipped_kinds(listener, change))


def _stacks_needed(listener: Listener) -> int | None:
    """None if it has any other condition."""
    match listener.tests:
        case ():
            return 0
        case (Compare(count, ">=", int(least)),) if count == X:
            return least
    return None


def _for_each_stack(amount: Amount) -> int | None:
    match amount:
        case Arithmetic(int(times), "*", other) | Arithmetic(other, "*", int(times)) if other == X:
            return times
    return 1 if amount == X else None
