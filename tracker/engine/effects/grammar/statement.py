"""A statement and its parts, as far as they have been read."""

from typing import NamedTuple

from tracker.engine.effects.grammar.triggers import When
from tracker.engine.effects.grammar.verbs import Subject
from tracker.engine.effects.syntax import (
    Limit,
    Operations,
)


class Statement:
    """The words between two stops."""

    def __init__(self) -> None:
        self.tags: list[When] = []  # set off before it, or before an earlier statement of its line
        self.whens: list[When] = []  # in its own words
        self.opens = False  # it comes straight after its tags
        self.joined = False  # it follows the last statement with no full stop between them
        self.limit: Limit | None = None
        self.start = 0  # the word at which it begins
        self.trigger_last = False  # its trigger comes after what it does
        self.instead = False
        self.priced = False
        self.conditional = False  # it opens with a condition
        self.timed = False  # it opens with a time
        self.limit_first = False  # its limit comes before what it does
        self.operations: Operations = ()
        self.words: list[str] = []


class Part(NamedTuple):
    """What one verb of a statement does. It ends at the cursor."""

    operations: Operations
    subject: Subject
    start: int
    earlier: Operations
