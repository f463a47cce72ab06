"""Whom a sentence is about."""

from itertools import pairwise
from typing import cast

from tracker.engine.effects.grammar.cursor import UNCLEAR, Cursor, Unsound, rule, rule_with
from tracker.engine.effects.syntax import Condition, Group, Kinds, One, Target

_POSSESSIVES = ("their", "its", "his", "her")
_SPELT_OUT = {False: ("the user", "the target"), True: ("the user's", "the target's")}
_OTHER: dict[Group, Group] = {
    "allies": "other allies",
    "enemies": "other enemies",
    "everyone": "others",
    "party": "other party",
}


@rule
def one(c: Cursor) -> One | None:
    if c.word == "them" and c.words[c.at - 1] == "of":
        return None  # "1 of them" is no fighter's
    if takes_the_owners_pronoun(c):
        return "self"
    if c.reach("they/them/he/she/him"):
        if known := c.first(c.vocabulary.fighter_rules):  # a dialect may have its own way to tell
            c.mentioned = c.mentioned or known
            return cast("One", known)
        c.at += 1
        if c.site == "passive" and not c.mentioned and (c.at <= 2 or c.words[c.at - 1] in ("he", "she")):
            c.mentioned = UNCLEAR
        return _antecedent(c) or "target"
    if c.reach("that? enemy") and ("random", "enemy") in pairwise(c.words[: c.at]):
        raise Unsound('That could be the target, or the one picked. Say "the target" or "each one picked".')
    if c.take("that 1"):
        return "each"
    if c.take("you/yourself/me/myself/i/self"):  # no later "they" can mean these
        return "self"
    c.mentioned = c.first(c.vocabulary.fighter_rules) or c.choose(c.vocabulary.fighters)
    return c.mentioned


def takes_the_owners_pronoun(c: Cursor) -> bool:
    """A passive that opens with "He" or "When she" has named nobody else."""
    if c.site == "passive" and c.word in ("he", "she") and c.words[: c.at] in ([], ["when"], ["while"]):
        c.notes["the owner's pronoun"] = c.word
    return c.word == c.notes.get("the owner's pronoun") and c.take(c.word)


@rule_with("'s your my their its his her")
def whose(c: Cursor) -> One | None:
    if c.take("your/my own? | own"):
        return "self"
    if c.take("their/its/his/her own"):
        return "each"
    if c.take("their"):
        if c.mentioned is None and c.site == "passive" and "card" in c.words[: c.at] and c.word == "dice":
            return None  # the cards'
        if c.site == "passive" and not c.mentioned and c.words[: c.at - 1] in ([], ["if"], ["while"]):
            c.mentioned = UNCLEAR if c.at > 1 else "self"
        return _antecedent(c) or "target"
    opens = c.at == 0 or c.words[c.at - 1] == "."
    if c.take("its/his/her"):
        return _antecedent(c) or ("self" if opens else None)
    who = one(c)
    return who if who and c.take("'s own?") else None


def _antecedent(c: Cursor) -> One | None:
    if c.mentioned == UNCLEAR:
        raise c.either(
            "That could be either fighter.", c.at - 1, c.at, *_SPELT_OUT[c.words[c.at - 1] in _POSSESSIVES]
        )
    return c.mentioned


def single(who: One) -> Target | None:
    return None if who == "each" else Target(who)


@rule
def target(c: Cursor) -> Target | None:
    found: Target | None = c.first(c.vocabulary.target_rules) or _some(c)
    if found:
        c.mentioned = "each"
        return found
    if not c.reach("both deal/take") and (everybody := c.choose(c.vocabulary.groups)):
        where = _filter(c)
        c.mentioned = "each"
        return Target(everybody, where=where)
    if found := _all_such(c):
        c.mentioned = "each"
        return found
    who = one(c)
    return single(who) if who else None


@rule
def receiver(c: Cursor) -> Target | None:
    """One who is named for itself, and not as the owner of what follows."""
    found = target(c)
    return None if c.reach("'s | '") else found


@rule
def _some(c: Cursor) -> Target | None:
    """So many fighters of a side."""
    other = c.take("another")
    count = 1 if other or c.take("a") else c.number()
    at_random = c.take("random | randomly chosen")
    other |= c.take("other")
    at_random |= c.take("random")
    most = None if at_random else c.choose(c.vocabulary.superlatives)
    where = c.dialect.adjective(c)
    plural = c.word.endswith("s")
    who = c.choose(c.vocabulary.members)
    pick = "random" if at_random else most or c.choose(c.vocabulary.picks)
    where = where or (_filter(c) if who else None)
    pick = pick or c.choose(c.vocabulary.picks) or (c.dialect.unsaid_pick if count else None)
    if who is None or pick is None or (count is None and plural) or (other and who not in _OTHER):
        return None
    return Target(_OTHER[who] if other else who, 1 if count is None else count, pick, where)


@rule
def _all_such(c: Cursor) -> Target | None:
    """As in "all Staggered enemies"."""
    other = c.take("all/each other")
    where = c.dialect.adjective(c) if other or c.take("all/each") else None
    who = c.choose(c.vocabulary.members) if where else None
    return Target(_OTHER[who] if other else who, where=where) if who else None


def _filter(c: Cursor) -> Condition | None:
    return (
        c.dialect.filter(c)
        if c.reach("with/without/that/who/whose/at/below/above/under/over/in | using a | ( only if")
        else None
    )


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
