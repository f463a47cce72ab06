"""Standing changes that need no context: a number, or so much for each stack, on certain kinds of die.

Most pages and statuses are of this kind, and are asked about several times for every die.
"""

from dataclasses import dataclass

from tracker.engine.clash.content.dice import KINDS
from tracker.engine.clash.dialect.syntax import ModifyDice
from tracker.engine.core.limits import MAX_NUMBER
from tracker.engine.core.state import Modifier
from tracker.engine.effects.index import Listener
from tracker.engine.effects.syntax import Amount, Arithmetic, X


@dataclass(frozen=True, slots=True)
class Flat:
    #: For one stack of `status`, if it has one.
    modifier: Modifier
    status: str
    #: Its label is a secret, when an enemy has it.
    private: bool
    skipped_kinds: frozenset[str]

    def times(self, stacks: int) -> Modifier:
        label, stat, amount, secret, qualifiers = self.modifier
        return Modifier(label, stat, max(-MAX_NUMBER, min(amount * stacks, MAX_NUMBER)), secret, qualifiers)


def skipped_kinds(listener: Listener, change: ModifyDice) -> frozenset[str]:
    """The kinds of die for which a change does not count."""
    if change.dice.kinds:
        return frozenset(KINDS) - change.dice.kinds
    # A Block's Stagger damage takes only the bonuses that are for Blocks, or for that one die.
    return frozenset({"block"} if change.stat.startswith("dealt") and listener.part is None else ())


def flat_of(listener: Listener) -> Flat | None:
    change, sentence = listener.change, listener.sentence
    if not isinstance(change, ModifyDice) or listener.tests:
        return None
    if change.dice.first is not None or change.dice.which == "last":
        return None
    fixed = isinstance(change.amount, int)
    amount = change.amount if isinstance(change.amount, int) else _for_each_stack(change.amount)
    if not amount or not (fixed or sentence.status):
        return None
    modifier = Modifier(sentence.label, change.stat, amount, "", change.qualifiers())
    return Flat(modifier, "" if fixed else sentence.status, sentence.private, skipped_kinds(listener, change))


def _for_each_stack(amount: Amount) -> int | None:
    match amount:
        case Arithmetic(int(times), "*", other) | Arithmetic(other, "*", int(times)) if other == X:
            return times
    return 1 if amount == X else None
