"""Words that do not say whose. They are the user's, unless the sentence gives reason to doubt it."""

from typing import cast

from tracker.engine.effects.grammar.cursor import Cursor, Unsound, check_depth
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Amount,
    Condition,
    Count,
    If,
    Inflict,
    Is,
    Node,
    Operations,
    Restack,
    Spend,
    leaves,
    parts,
    substituted,
    walk,
)

_OTHERS = frozenset({"target", "enemy", "attacker", "them", "ally", "enemies", "allies"})
USER_WORDS = frozenset({"you", "your", "yourself", "user", "self", "my", "i", "own", "bearer", "owner"})
_ONES_OWN = USER_WORDS | {"gain", "lose", "get", "spend"}
_BARS = ("hp", "max hp", "lost hp", "stagger", "max stagger", "lost stagger")
_EITHER_HAS = ("hp", "stacks", "stagger", "staggered", "light", "speed")
#: Words of a trigger that is the same moment for everyone.
_FOR_ALL = frozenset({"start", "end", "beginning", "round", "another", "ally", "level"})
_TAKES_AWAY = frozenset({"remove", "reduce", "lower", "decrease", "destroy", "break"})
_CURES = frozenset({"remove", "cure", "purge", "cleanse", "clear", "dispel"})
_EITHER = "That could be the user's, or the target's."


def names_the_user(c: Cursor, start: int) -> bool:
    """In the words from `start` up to the cursor. "This card" does, and "this round" does not."""
    said = c.words[start : c.at]
    mine = any(word == "this" and c.words[at + 1] != "round" for at, word in enumerate(said, start))
    mine = mine or any(
        word == "librarian" and c.tokens[at].article != c.tokens[at].start
        for at, word in enumerate(said, start)
    )
    return mine or not USER_WORDS.isdisjoint(said)


def note_unowned(c: Cursor, count: Count, at: int) -> None:
    c.notes.setdefault("unowned", {})[id(count)] = count, at


def _unowned_at(c: Cursor, node: object) -> int | None:
    return cast("int | None", c.notes.get("unowned", {}).get(id(node), (None, None))[1])


def for_another(c: Cursor, amount: Amount | None, is_subject: bool) -> Amount | None:
    """An amount for someone else. In "allies recover HP equal to 10% of max HP", it is their own."""

    def owned(node: Node) -> Node | None:
        if not isinstance(node, Count) or (at := _unowned_at(c, node)) is None:
            return None
        if node.what in _BARS and is_subject:
            return Count(node.what, "each")
        doubtful = node.what in ("hp", "max hp") or (
            node.what == "stacks" and node.status and node.status not in c.dialect.own_statuses
        )
        shown = c.words[at] in c.words[:at] and not _ONES_OWN.isdisjoint(c.words[:at])
        if doubtful and c.site != "status" and not shown:
            raise c.either(_EITHER, at, at, " your", " their own" if is_subject else " the target's")
        return None

    check_depth(amount)
    return cast("Amount | None", substituted(amount, owned))


def check_condition_after(c: Cursor, test: Condition, group: Operations, start: int) -> None:
    """In "deal 2 damage to the target if Staggered", nothing says who is."""
    aimed = all(one.to == TARGET for one in group)
    unwell = any(parts(node)[:1] in (("hp",), ("staggered",)) for node in walk(test))
    if c.words[start - 1] in _OTHERS or (aimed and unwell):
        check_condition(c, test, start)


def check_condition(c: Cursor, test: Condition, start: int) -> None:
    if names_the_user(c, start) or "than" in c.words[start : c.at]:
        return
    for node in walk(test):
        if isinstance(node, Count | Is) and node.of == "self" and parts(node)[0] in _EITHER_HAS:
            raise Unsound("That condition could be about either fighter. Say whose it is.")


def check_group_tail(c: Cursor, guarded: Operations, is_trigger: bool, start: int) -> None:
    """In "all allies recover 2 HP on hit", or "while HP is below half", it could be each one's own."""
    if is_trigger and not names_the_user(c, start) and _FOR_ALL.isdisjoint(c.words[start : c.at]):
        raise Unsound("That could be the user's trigger, or each one's own. Say whose, and put it first.")
    for operation in guarded:
        if isinstance(operation, If):
            check_condition(c, operation.condition, start)


def check_consequence(c: Cursor, test: Condition, then: Operations, start: int, end: int) -> None:
    """In "if the target has Burn, remove all Burn", it is hardly the user's that goes."""
    unsaid = (node for node in walk(then) if isinstance(node, Count) and _unowned_at(c, node) is not None)
    if isinstance(test, Spend) and any(
        node.what == "stacks" and node.status == test.status for node in unsaid
    ):
        raise Unsound('That could be what is spent, or what is left. Say "spent", or whose it is.')
    tested = {(_subject_of(node), node.of) for node in walk(test) if isinstance(node, Count)}
    theirs = {what for what, of in tested if of == "target" and (what, "self") not in tested}
    if not theirs or not _ONES_OWN.isdisjoint(c.words[start:end]):
        return
    for node in walk(then):
        mine = node.to == SELF if isinstance(node, Inflict | Restack) else False
        mine = mine or (isinstance(node, Count | Spend) and node.of == "self")
        if mine and _subject_of(node) in theirs:
            raise Unsound(f"{_EITHER} Say whose.")


def _subject_of(node: object) -> str:
    return str(vars(node).get("status") or vars(node).get("what", "")).removeprefix("lost ")


def check_loss(c: Cursor, operations: Operations, start: int) -> None:
    """What a hit or a won clash takes away, as in "remove all Strength", may well be the target's."""
    if c.words[start] not in _TAKES_AWAY or c.site == "status" or names_the_user(c, start):
        return
    for leaf in leaves(operations):
        spent = vars(leaf).get("status") in c.dialect.own_statuses
        if leaf.to == SELF and not spent and {"taken", "cost", "from"}.isdisjoint(c.words[start : c.at]):
            raise Unsound(f"{_EITHER} Say whose.")


def check_cure(c: Cursor, before: Operations, operations: Operations, start: int) -> None:
    """In "heal an ally for 5 HP and cure Burn", it may well be the ally's."""
    cures = c.words[start] in _CURES and not names_the_user(c, start)
    if cures and before and before[-1].to != SELF and any(one.to == SELF for one in operations):
        raise Unsound("That could be the user's, or theirs. Say whose.")
