"""Whom a sentence is about."""

from tracker.engine.effects.grammar.cursor import Cursor, rule, rule_with
from tracker.engine.effects.syntax import Group, Kinds, One, Target

_SOME: dict[str, Group] = {
    "ally/allies": "allies",
    "enemy/enemies": "enemies",
    "fighter/fighters": "everyone",
}
_OTHER: dict[Group, Group] = {"allies": "other allies", "enemies": "other enemies", "everyone": "others"}


@rule
def one(c: Cursor) -> One | None:
    if c.take("they/them"):
        return "self" if c.mentioned == "self" else "target"
    c.mentioned = c.first(c.vocabulary.fighter_rules) or c.choose(c.vocabulary.fighters)
    return c.mentioned


@rule_with("'s your my their its his her")
def whose(c: Cursor) -> One | None:
    if c.take("your/my own? | their/its? own"):
        c.mentioned = "each" if c.mentioned == "each" and c.words[c.at - 1] == "own" else "self"
        return c.mentioned
    if c.take("their"):
        return c.mentioned or "target"
    if c.take("its/his/her"):
        return c.mentioned
    who = one(c)
    return who if who and c.take("'s own?") else None


def single(who: One) -> Target | None:
    return None if who == "each" else Target(who)


@rule
def target(c: Cursor) -> Target | None:
    found: Target | None = c.first(c.vocabulary.target_rules) or _some(c)
    if found:
        c.mentioned = "each"
        return found
    if everybody := c.choose(c.vocabulary.groups):
        c.mentioned = "each"
        return Target(everybody)
    who = one(c)
    return single(who) if who else None


@rule_with("ally allies enemy enemies fighter fighters")
def _some(c: Cursor) -> Target | None:
    """So many fighters of a side."""
    other = c.take("another")
    count = 1 if other or c.take("a") else c.number()
    at_random = c.take("random | randomly chosen")
    other |= c.take("other")
    at_random |= c.take("random")
    plural = c.word.endswith("s")
    who = c.choose(_SOME)
    pick = "random" if at_random else c.choose(c.vocabulary.picks) or c.dialect.unsaid_pick
    if who is None or pick is None or (count is None and plural) or (other and who not in _OTHER):
        return None
    return Target(_OTHER[who] if other else who, 1 if count is None else count, pick)


@rule_with("'s ' your my their its his her")
def owner(c: Cursor) -> Target | None:
    """A possessive that may name a group: "all allies'", "target's"."""
    if who := whose(c):
        return single(who)
    found = target(c)
    return found if found and c.take("'s | '") else None


@rule
def kinds(c: Cursor) -> Kinds | None:
    """As in "Slash or Blunt", "fire and ice"."""
    found = c.choose(c.vocabulary.kinds)
    while found and (more := _more_kinds(c)):
        found |= more
    return found


@rule
def _more_kinds(c: Cursor) -> Kinds | None:
    return c.choose(c.vocabulary.kinds) if c.take(", and/or? | and/or | /") else None
