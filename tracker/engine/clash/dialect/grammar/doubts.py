"""Parts of a sentence that are clear by themselves, and could be meant two ways where they stand."""

from tracker.engine.clash.dialect.card_syntax import Draw
from tracker.engine.clash.dialect.grammar.defaults import stands
from tracker.engine.clash.dialect.moments import OF_OTHERS
from tracker.engine.clash.dialect.syntax import ModifyDice, Resize
from tracker.engine.clash.dialect.traits import Trait
from tracker.engine.effects.grammar.cursor import Cursor, Unsound
from tracker.engine.effects.grammar.owners import names_the_user
from tracker.engine.effects.grammar.statement import Part, Statement
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Count,
    Grant,
    If,
    Inflict,
    Lose,
    Operation,
    Recover,
    Restack,
    is_negative,
    leaves,
    walk,
)

#: A GM's own status may be good or bad. These are known to be bad.
SHIPPED_AILMENTS = (
    *("burn", "bleed", "paralysis", "fragile", "feeble", "disarm", "bind"),
    *("erosion", "fairy", "immobilized"),
)
SHIPPED_BOONS = ("strength", "endurance", "haste", "protection", "stagger_protection", "charge")
_VERBS = ("lose", "take", "gain", "get", "receive", "suffer", "discard")
#: An order is given to the user.
_ORDERS = ("lose", "take", "suffer", "receive", "gain", "get", "become", "sacrifice", "die", "be", "skip")


def check_part(c: Cursor, said: Statement, part: Part) -> None:
    if c.site != "status" and part.subject.who is None and part.subject.scope is None:
        _check_who_is_harmed(c, said, part)
    if c.site == "passive":
        _check_who_they_are(c, part)
    _check_whose_damage(c, part)
    timed = (
        vars(node).get("lasts") or vars(node).get("next_round")
        for node in walk(part.operations)
        if isinstance(node, Operation)
    )
    if part.subject.lasts not in ((), ("round",)) and not any(timed):
        raise Unsound("Put that time after what it is for.")  # not every verb sees a "Next round," before it
    if part.earlier:
        _check_who_gains(c, part)
        _check_what_waits(c, part)
        _check_who_goes_on(c, said, part)
        dealt = any(isinstance(one, Lose) and one.to != SELF for one in part.earlier)
        counts_it = any(Count("damage") in walk(one) for one in part.operations)
        if dealt and counts_it and Count("damage") not in walk(part.earlier):
            raise Unsound(
                "That could be the die's damage, or this sentence's. Put it first, or say how much."
            )
    if part.subject.scope and part.subject.scope.kinds and c.reach(",? and on/when") and not said.whens:
        raise Unsound("The trigger could be for those dice, or for all. Give it a sentence of its own.")


def _harms(one: Operation) -> bool:
    match one:
        case Inflict(status) | Restack(status):
            return status in SHIPPED_AILMENTS
        case ModifyDice(stat, amount) | Trait(stat=stat, amount=amount):
            return stat == "cannot act" or is_negative(amount) != stat.startswith(("taken", "suffered"))
        case Resize(amount=amount):
            return is_negative(amount)
    return isinstance(one, Lose)


def _helps(one: Operation) -> bool:
    if isinstance(one, Inflict):
        return one.status in SHIPPED_BOONS
    return isinstance(one, Recover | Draw) or (isinstance(one, ModifyDice) and not _harms(one))


def _check_who_is_harmed(c: Cursor, said: Statement, part: Part) -> None:
    """As in "On hit, -2 Speed next round", "if the target is Staggered, loses 1 Light"."""
    first = c.tokens[part.start + (c.words[part.start] == "also")]
    if c.text[first.start : first.end].lower() in _ORDERS or names_the_user(c, part.start):
        return
    triggers = {when.trigger for when in said.whens or said.tags}
    named = not {"target", "enemy", "they"}.isdisjoint(c.words[said.start : part.start]) and not part.earlier
    theirs = any(trigger in OF_OTHERS and not trigger.endswith("death") for trigger in triggers)
    # A passive speaks of its owner in that way: "On hit, loses 2 HP".
    struck = triggers & {"hit", "clash win"} and not (c.site == "passive" and first.word in _ORDERS)
    harms = [one for one in leaves(part.operations) if one.to == SELF and _harms(one)]
    if not any(vars(one).get("lasts") or not isinstance(one, ModifyDice) or struck for one in harms):
        return
    if struck or theirs or (named and triggers):
        raise Unsound("That could be the user, or the other fighter. Say who.")


def _check_who_they_are(c: Cursor, part: Part) -> None:
    """A passive may call its owner "they": "On kill, they recover 5 HP"."""
    word = c.words[part.start]
    unnamed = {"target", "enemy", "attacker", "ally", "fighter", "someone"}.isdisjoint(c.words[: part.start])
    if (
        word in ("they", "their")
        and unnamed
        and any(one.to == TARGET and _helps(one) for one in part.operations)
    ):
        own = "'s" * (word == "their")
        raise c.either(
            "That could be either fighter.", part.start, part.start + 1, f"the user{own}", f"the target{own}"
        )


def _check_whose_damage(c: Cursor, part: Part) -> None:
    """ "Reduce damage by 2" is as often armour as it is a handicap."""
    words, change = c.words[part.start : c.at], part.operations[0]
    lowered = words[0] in ("reduce", "lower", "decrease", "halve") and isinstance(change, ModifyDice)
    said = not {"dealt", "deal", "outgoing", "die", "dice", "card", "to", "'s", "your"}.isdisjoint(words)
    if lowered and not said and change.to == SELF and vars(change)["stat"].startswith("dealt"):
        past = part.start + words.index("damage") + 1
        raise c.either("That could be damage dealt, or taken.", past, past, " dealt", " taken")


def _check_who_gains(c: Cursor, part: Part) -> None:
    """In "all enemies take 2 damage and recover 2 HP", it is hardly they who recover."""
    last, new = part.earlier[-1], part.operations[0]
    carried_on = new.to is last.to and new.to.who in ("enemies", "other enemies")
    has_no_s = c.text[c.tokens[part.start].end - 1] != "s" and c.words[part.start - 1] == "and"
    if _helps(new) and carried_on and has_no_s and _harms(last):
        raise c.either("That could be the enemies, or the user.", part.start, part.start, " they", " you")


def _check_who_goes_on(c: Cursor, said: Statement, part: Part) -> None:
    """In "target lose 1 Light and discard a card", a missing -s tells nothing."""
    if (
        part.subject.who
        or names_the_user(c, part.start)
        or c.words[part.start - 1] != "and"
        or part.operations[0].to != SELF
    ):
        return
    for at in range(said.start + 1, part.start):
        has_no_s = c.text[c.tokens[at].end - 1] != "s"
        is_subject = (
            c.words[at] in _VERBS
            and c.words[at - 1] in ("target", "enemy")
            and c.words[at - 2]
            not in (
                "to",
                "on",
                "of",
                "from",
            )
        )
        if (has_no_s or _harms(part.operations[0])) and is_subject and part.earlier[-1].to == TARGET:
            raise c.either(
                "That could be the target, or the user.", part.start, part.start, " the target", " you"
            )


def _waits(one: Operation) -> bool:
    return (
        one.next_round if isinstance(one, Inflict) else isinstance(one, Grant) and one.lasts == "next round"
    )


def _check_what_waits(c: Cursor, part: Part) -> None:
    """In "gain 1 Strength and inflict 1 Feeble next round", the Strength may wait too."""
    last, new = part.earlier[-1], part.operations[0]
    alike = isinstance(last, Inflict) if isinstance(new, Inflict) else isinstance(last, Recover | Draw)
    lingers = isinstance(last, Inflict) and last.status in ("charge", "smoke")
    joined = c.words[part.start - 1] == "and" and c.words[part.start - 2] != ","
    untimed = {"round", "once", "immediately"}.isdisjoint(c.words[_opening(c, part.start) : part.start])
    if joined and untimed and alike and not lingers and _waits(new):
        reason = "The first part could be for now, or for the next round."
        raise c.either(reason, part.start - 1, part.start, ", then", " next round and")


def _opening(c: Cursor, at: int) -> int:
    return next((start for start in range(at, 0, -1) if c.words[start - 1] in ",.;:]\n"), 0)


def check_state(said: Statement) -> None:
    """In "Take 2 less damage when blocking", what reads as a moment may be how things stand."""
    if not (said.trigger_last and stands(said.operations)):
        return
    taken = any(str(vars(one).get("stat")).startswith("taken") for one in said.operations if one.to == SELF)
    if any(
        when.trigger == "ally staggered" or (taken and when.trigger == "clash win") for when in said.whens
    ):
        raise Unsound('That could be a moment, or how things stand. Say "if", or for how long.')


def check_already(c: Cursor, found: list[Statement]) -> None:
    """After "Inflict 2 Burn", "if they already have Burn" is about the stack before that."""
    if "already" not in c.text.lower():
        return
    given: set[Count] = set()
    for one in (one for said in found for one in said.operations):
        if isinstance(one, If) and not given.isdisjoint(
            n for n in walk(one.condition) if isinstance(n, Count)
        ):
            raise Unsound('It has just been given by then. Put the sentence with "already" first.')
        if isinstance(one, Inflict) and not one.next_round and one.to.who in ("self", "target"):
            given.add(Count("stacks", "self" if one.to == SELF else "target", one.status))
