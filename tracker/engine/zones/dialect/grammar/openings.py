"""What is about the whole of a sentence: its trigger and its limit."""

from dataclasses import dataclass

from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.triggers import When, tag, triggers
from tracker.engine.effects.syntax import (
    Limit,
    joined,
)
from tracker.engine.zones.dialect.syntax import THIS


@dataclass
class Said:
    """What is about the whole of one sentence."""

    when: When | None = None
    limit: Limit | None = None
    instead: bool = False


def is_a_condition(c: Cursor) -> bool:
    """After a trigger, "if you hit" is a condition."""
    return bool(c.notes.get("trigger")) and c.word == "if"


def take_trigger(c: Cursor, said: Said) -> bool:
    found = _one_trigger(c)
    if found is None:
        return False
    said.when, c.notes["trigger"] = found, found.trigger
    said.limit = c.notes.pop("first time", None) or said.limit
    return True


@rule
def _one_trigger(c: Cursor) -> When | None:
    found = tag(c) or triggers(c)
    if not found or found[0].lasts or len({when.trigger for when in found}) > 1:
        return None
    either = (
        None if any(when.only is None for when in found) else joined("or", *(when.only for when in found))
    )
    return When(found[0].trigger, either)


def implied(c: Cursor) -> When | None:
    """The trigger that a subject stood for, as "its attacks" does in "its attacks inflict slow"."""
    by, when = c.notes.pop("implied by", None), c.notes.pop("implied", None)
    return when or (When("hit", by) if by and by != THIS else None)
