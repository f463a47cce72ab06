"""Standing changes that need no context: a number, or so much for each stack, on certain kinds of die.

Most pages and statuses are of this kind, and are asked about several times for every die.
"""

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
    #: For one stack of `status`, if it goes by the stack. None if only its sentence can say.
    modifier: Modifier | None
    skipped_kinds: frozenset[str]
    status: str = ""
    by_the_stack: bool = False
    #: The stacks that it needs.
    least: int = 0
    #: Its label is a secret, when an enemy has it.
    private: bool = False


@lru_cache(maxsize=1024)
def times(modifier: Modifier, stacks: int) -> Modifier:
    return modifier._replace(amount=max(-MAX_NUMBER, min(modifier.amount * stacks, MAX_NUMBER)))


def skipped_kinds(listener: Listener, change: ModifyDice) -> frozenset[str]:
    """The kinds of die for which a change does not count."""
    if change.dice.kinds:
        return frozenset(KINDS) - change.dice.kinds
    # A Block's Stagger damage takes only the bonuses that are for Blocks, or for that one die.
    return frozenset({"block"} if change.stat.startswith("dealt") and listener.part is None else ())


def flat_of(listener: Listener) -> Flat | None:
    change, sentence = listener.change, listener.sentence
    if not isinstance(change, ModifyDice):
        return None
    skipped, least = skipped_kinds(listener, change), _stacks_needed(listener)
    fixed = isinstance(change.amount, int)
    amount = change.amount if isinstance(change.amount, int) else _for_each_stack(change.amount)
    by_position = change.dice.first is not None or change.dice.which == "last"
    if not amount or least is None or by_position or not (sentence.status or (fixed and not least)):
        return Flat(None, skipped)
    modifier = Modifier(sentence.label, change.stat, amount, "", change.qualifiers())
    return Flat(modifier, skipped, sentence.status, not fixed, least, sentence.private)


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
