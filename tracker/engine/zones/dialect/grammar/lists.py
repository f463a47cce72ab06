"""Statuses, damage types and attributes, alone or in lists."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.syntax import Limit
from tracker.engine.zones.content.terms import STATUSES
from tracker.engine.zones.dialect.syntax import ALL, CHOSEN
from tracker.engine.zones.dialect.words import AILMENTS, ATTRIBUTES, PERIODS, SEALS, TYPES

STOP = (".", ";", "\n", "")
AT_RANDOM = (
    ",? chosen/determined? at random | ,? chosen/determined? randomly"
    "| ( chosen/determined? at? random/randomly )"
)


def written(c: Cursor) -> str:
    """The word at the cursor as it was typed, in lower case."""
    return c.as_written().lower()


class Listed(NamedTuple):
    words: tuple[str, ...]
    #: Whether they are joined by "or".
    either: bool = False


@rule
def listed(c: Cursor, one: Callable[[Cursor], str | None]) -> Listed | None:
    """As in "a, b and c", or "a or b". With both "and" and "or" it is no list."""
    words, links = [first] if (first := one(c)) else [], set[str]()
    while words and (more := _next(c, one)):
        words.append(more[0])
        links.add(more[1])
    return (
        Listed(tuple(dict.fromkeys(words)), "or" in links) if words and not links >= {"and", "or"} else None
    )


@rule
def _next(c: Cursor, one: Callable[[Cursor], str | None]) -> tuple[str, str] | None:
    link = c.choose({",? or/nor": "or", ",? and": "and", ", | /": ","})
    return (word, link) if link and (word := one(c)) else None


@rule
def status(c: Cursor) -> str | None:
    """A status of either kind, or a Sealed part."""
    if c.take("chosen status | that status"):
        return CHOSEN
    c.take("status of? | being")
    bracket = c.word in ("sealed", "seal") and c.words[c.at + 1] == "("
    found = c.choose(SEALS) or c.status() or c.choose(AILMENTS)
    if found is None or c.word == "damage" or (bracket and not c.take(")")):
        return None
    c.take("status/condition/effect")
    c.take("( dex/ins/mig/wlp )")
    return found


@rule
def statuses(c: Cursor) -> Listed | None:
    if not c.take("all/any/each of? negative? status"):
        return listed(c, status)
    if not c.take(",? except for? | other than"):
        return Listed((ALL,))
    spared = listed(c, status)
    return Listed(tuple(one for one in STATUSES if one not in spared.words)) if spared else None


def _type(c: Cursor) -> str | None:
    if c.take("chosen damage? type | damage of chosen/that type | that type"):
        return CHOSEN
    return c.choose(TYPES)


@rule
def _type_of_damage(c: Cursor) -> str | None:
    found = _type(c)
    if c.reach("status/condition"):
        return None
    c.take("type? damage")
    return found


@rule
def damage_types(c: Cursor) -> Listed | None:
    """As in "dark and poison damage", "dark damage and poison damage", "all damage"."""
    if c.take("all/each/any damage type? | all/each/any type of damage"):
        return Listed((ALL,))
    return listed(c, _type_of_damage)


@rule
def damage_type(c: Cursor) -> str | None:
    bracket = c.take("(")
    found = _type(c)
    return found if not bracket or c.take(")") else None


def attribute(c: Cursor) -> str | None:
    return CHOSEN if c.take("chosen attribute") else c.choose(ATTRIBUTES)


@rule
def pair(c: Cursor) -> str | None:
    """The two attributes of a check."""
    first = c.choose(ATTRIBUTES)
    second = c.choose(ATTRIBUTES) if c.take("+") else None
    return f"{first}+{second}" if first and second else None


@rule
def times_per(c: Cursor) -> Limit | None:
    """As in "once per scene"."""
    times = c.choose({"once": 1, "twice": 2})
    if times is None and not ((times := c.number()) and c.take("time")):
        return None
    if c.take("until start of? your/it/he 's? next turn"):
        return Limit(times, "own turn")
    per = c.choose(PERIODS) if c.take("per/each/a") else None
    return Limit(times, per) if per else None


@rule
def number(c: Cursor) -> int | None:
    """As in `2` and `(2)`."""
    bracket = c.take("(")
    found = c.number()
    return found if not bracket or c.take(")") else None
