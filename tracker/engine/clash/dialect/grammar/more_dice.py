"""Dice that are used again, copied or added."""

from itertools import pairwise
from typing import Literal

from tracker.engine.clash.dialect.grammar.dice import dice
from tracker.engine.clash.dialect.syntax import (
    ANY_DIE,
    ATTACKS,
    AddCounter,
    AddDie,
    CopyDie,
    DieIs,
    Retype,
    Reuse,
)
from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.conditions import condition
from tracker.engine.effects.grammar.cursor import END, Cursor, rule, rule_with
from tracker.engine.effects.grammar.statement import Statement
from tracker.engine.effects.grammar.tails import MAX_REPEATS
from tracker.engine.effects.grammar.targets import kinds
from tracker.engine.effects.grammar.triggers import When, duration
from tracker.engine.effects.grammar.verbs import Subject, timed
from tracker.engine.effects.syntax import SELF, Between, If, Operations, leaves, negation, substituted

_COPIED: dict[str, Literal["this", "first", "last"]] = {
    "this die": "this",
    "first die | this card 's first die": "first",
    "last/final die | this card 's last/final die": "last",
}


@rule_with("reuse reused recycle recycled again repeat rolled reroll")
def reuse(c: Cursor) -> Operations | None:
    is_spent = not {"hit", "win"}.isdisjoint(c.words[: c.at])  # before that, a reroll would replace its roll
    if not (is_spent and c.take("reroll this die/dice")) and not c.take(
        "reuse/recycle/repeat this? die/dice | use/roll this die again"
        "| [ reuse/recycle this die/dice ] | this die is reused/recycled | this die is used/rolled again"
    ):
        return None
    last = condition(c) if c.take("until") else None
    if last is None and c.words[c.at - 1] == "until":
        return None
    again = (Reuse(_at_most(c)),)
    return (If(negation(last), again),) if last else again


@rule_with("time once twice thrice")
def so_often(c: Cursor, _: Statement, group: Operations) -> Operations | None:
    """In brackets after a die that is used again on a condition."""
    c.take("up to | max .? | at most")
    most = _times(c) if leaves(group) == [Reuse()] else None
    return substituted(group, lambda node: Reuse(most) if node == Reuse() else None) if most else None


@rule_with("rolled roll used")
def rolled_times(c: Cursor) -> Statement | None:
    """As in "This die is rolled 3 times"."""
    own = "this? die? is? rolled | this die is used | roll this die"
    each = "each/all? die/dice on this card is rolled/used | roll each die on this card"
    count = _times(c) if c.site in ("die", "card") and c.take(own if c.site == "die" else each) else None
    if count is None or count < 2 or c.word not in (END, ".", "\n", "["):
        return None
    said = Statement()
    said.whens, said.operations = [When("roll")], (Reuse(count - 1),)
    return said


@rule
def _times(c: Cursor) -> int | None:
    count = c.choose({"once": 1, "twice": 2, "thrice": 3})
    if count is None and (count := c.number()) and not c.take("time"):
        return None
    return count if count and count <= MAX_REPEATS else None


@rule
def _at_most(c: Cursor) -> int | None:
    bracket = c.take(",? (")
    c.take(",? up to | max | at most")
    count = _times(c)
    c.take("per card")
    return count if not c.reach("per/a/each") and (not bracket or c.take(".? )")) else None


@rule_with("die dice")
def add_die(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Gain a Counter die (Slash, 4-8)", "add a 3-8 Block die to this card"."""
    count = (
        (1 if c.take("a/another new/extra/additional?") else c.number())
        if c.take("gain/add/get/append")
        else None
    )
    kind, roll, counter, is_die = None, None, False, False
    open_bracket = on_the_card = False
    while count and count <= MAX_REPEATS:
        if c.take("counter | to counter queue/dice | as a? counter die/dice"):
            counter = True
        elif kind is None and (found := kinds(c)) and len(found) == 1:
            (kind,) = found
        elif roll is None and c.word.isdigit():
            roll = amounts.quantity(c)
        elif c.take("to/at end of this? card | to/at end of dice? queue | to this? card | to dice? queue"):
            on_the_card = True
        elif c.take("die/dice"):
            is_die = True
        elif c.take(")" if open_bracket else "( roll? :?"):
            open_bracket = not open_bracket
        elif not (open_bracket and c.take(", | roll :?")):
            break
    if not (count and kind and is_die and isinstance(roll, int | Between)):
        return None
    faces = f"{roll.low}-{roll.high}" if isinstance(roll, Between) else str(roll)
    # As ACT 1 begins, a passive has no card to add a die to.
    counter |= c.site == "passive" and not on_the_card and ("combat", "start") in pairwise(c.words)
    if not counter:
        own = subject.who in (None, SELF) or c.words[c.at - 2 : c.at] == ["this", "card"]
        return (AddDie(f"{kind} {faces}", count),) if on_the_card and own and not subject.lasts else None
    return (
        None
        if subject.scope
        else timed(
            (AddCounter(f"counter {kind} {faces}", count, subject.who or SELF),), duration(c) or subject.lasts
        )
    )


@rule_with("copy duplicate")
def copy_die(c: Cursor) -> Operations | None:
    """As in "Add a copy of the last die to this card", "duplicate this die"."""
    if not c.take("add a/1 copy of | copy/duplicate"):
        return None
    which = c.choose(_COPIED)
    c.take("of/on this card")
    c.take("to this card | to/at end of this? card")
    return (CopyDie(which),) if which else None


@rule_with("change changes become")
def retype(c: Cursor) -> Operations | None:
    """As in "Attack dice change to the type that the target is weakest to", "this die becomes Blunt"."""
    ordered = c.take("change")
    c.take("type/types of")
    if (found := dice(c)) is None or found[1] not in (None, SELF):
        return None
    c.take("'s type/types")
    some = found[0]
    if not c.take("to/into" if ordered else "change/changes to/into | become"):
        return None
    kind = None
    if not c.take("damage? type/types that? target/enemy is weakest to/against"):
        if not (types := kinds(c)) or len(types) > 1 or not types <= ATTACKS:
            return None
        (kind,) = types
        c.take("die/dice/damage")
    attacks_alone = some.kinds <= ATTACKS and (some.kinds or some.which == "this" or kind is None)
    if not attacks_alone or some.only or some.first is not None or some.which in ("next", "last"):
        return None
    return (
        (If(DieIs(some.kinds), (Retype(kind),)),) if some.kinds not in (ANY_DIE, ATTACKS) else (Retype(kind),)
    )
