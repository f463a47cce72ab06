"""Lists in a sentence, and lists of words for a rule to look in."""

from collections.abc import Callable
from typing import TypeVar

from tracker.engine.effects.grammar.cursor import Cursor

T = TypeVar("T")
AND = ", and? | and | as well as"
AND_OR = ", and/or? | and/or | /"


def several(c: Cursor, read: Callable[[Cursor], T | None], between: str = AND) -> list[T]:
    """A list of them, which is empty if there is not even one."""
    found: list[T] = []
    end = c.at
    while (one := read(c)) is not None:
        found.append(one)
        end = c.at
        if not c.take(between):
            break
    c.at = end
    return found


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
