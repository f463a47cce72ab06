"""Dice that are used again, copied or added."""

from typing import Literal

from tracker.engine.clash.dialect.syntax import AddCounter, AddDie, CopyDie, Reuse
from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.cursor import END, Cursor, rule, rule_with
from tracker.engine.effects.grammar.sentences import Statement
from tracker.engine.effects.grammar.tails import MAX_REPEATS
from tracker.engine.effects.grammar.targets import kinds
from tracker.engine.effects.grammar.triggers import When, duration
from tracker.engine.effects.grammar.verbs import Subject, timed
from tracker.engine.effects.syntax import SELF, Between, Operations

_COPIED: dict[str, Literal["this", "first", "last"]] = {
    "this die": "this",
    "first die | this card 's first die": "first",
    "last/final die | this card 's last/final die": "last",
}


@rule_with("reuse reused recycle recycled again repeat rolled")
def reuse(c: Cursor) -> Operations | None:
    if not c.take(
        "reuse/recycle/repeat this? die/dice | use/roll this die again"
        "| [ reuse/recycle this die/dice ] | this die is reused/recycled | this die is used/rolled again"
    ):
        return None
    return (Reuse(_at_most(c)),)


@rule_with("rolled roll used")
def rolled_times(c: Cursor) -> Statement | None:
    """As in "This die is rolled 3 times"."""
    count = _times(c) if c.site == "die" and c.take("this die is rolled/used | roll this die") else None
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
