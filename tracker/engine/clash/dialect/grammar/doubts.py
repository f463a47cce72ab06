"""Parts of a sentence that are clear by themselves, and could be meant two ways where they stand."""

from itertools import pairwise

from tracker.engine.clash.dialect.card_syntax import Draw
from tracker.engine.clash.dialect.grammar.defaults import stands
from tracker.engine.clash.dialect.moments import OF_OTHERS
from tracker.engine.clash.dialect.syntax import RANGE, ModifyDice, Resize, WhichDice
from tracker.engine.clash.dialect.traits import Trait
from tracker.engine.effects.grammar.cursor import Cursor, Unsound
from tracker.engine.effects.grammar.owners import names_the_user
from tracker.engine.effects.grammar.statement import Part, Statement
from tracker.engine.effects.grammar.tails import GROUPS
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Count,
    Grant,
    Inflict,
    Lose,
    Modify,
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
_FIGHTERS = frozenset({"target", "enemy", "attacker", "ally", "fighter", "someone"})
_LINGERING = ("charge", "smoke")  # nobody puts these off to the next round
_VERBS = ("lose", "take", "gain", "get", "receive", "suffer", "discard")
#: An order is given to the user.
_ORDERS = ("lose", "take", "suffer", "receive", "gain", "get", "become", "sacrifice", "die", "be", "skip")


def check_part(c: Cursor, said: Statement, part: Part) -> None:
    if c.site != "status" and part.subject.who is None and part.subject.scope is None:
        _check_who_is_harmed(c, said, part)
    if c.site == "passive":
        _check_who_they_are(c, part)
    _check_whose_damage(c, part)
    _check_who_is_helped(c, part)
    _check_which_bars(part)
    if c.words[part.start] == "they" and part.subject.who == TARGET and _only_dice_before(c, part.start):
        raise Unsound("That could be the dice, or the target. Say which.")
    timed = (
        vars(node).get("lasts") or vars(node).get("next_round")
        for node in walk(part.operations)
        if isinstance(node, Operation)
    )
    if part.subject.lasts not in ((), ("round",)) and not any(timed):
        raise Unsound("Put that time after what it is for.")  # not every verb sees a "Next round," before it
    if part.earlier:
        _check_who_gains(c, part)
        _check_each_agrees(c, said, part)
        _check_what_but_sets_apart(c, said, part)
        _check_who_is_healed(c, part)
        _check_what_is_counted(c, part)
        _check_what_waits(c, part)
        _check_a_list_that_waits(c, said, part)
        _check_when_a_die_strikes(c, part)
        _check_what_lasts(c, part)
        _check_which_dice(c, part)
        _check_a_bare_number(c, part)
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
    unnamed = _FIGHTERS.isdisjoint(c.words[: part.start])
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
    has_no_s = not _ends_in_s(c, part.start) and c.words[part.start - 1] == "and"
    if _helps(new) and carried_on and has_no_s and not _helps(last):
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
        has_no_s = not _ends_in_s(c, at)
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
        is_subject |= c.words[at - 1] == "they" and c.words[at] not in ("have", "is")
        if (has_no_s or _harms(part.operations[0])) and is_subject and part.earlier[-1].to == TARGET:
            raise c.either(
                "That could be the target, or the user.", part.start, part.start, " the target", " you"
            )


def _check_each_agrees(c: Cursor, said: Statement, part: Part) -> None:
    """In "each ally recovers 2 HP and draw a card", a verb with no -s may be the user's."""
    carried_on = part.operations[0].to is part.earlier[-1].to and part.operations[0].to.who in GROUPS
    bare = c.words[part.start] in (*_VERBS, "draw", "recover", "restore") and not _ends_in_s(c, part.start)
    verbs = (at for at in range(said.start + 2, part.start) if c.words[at - 2] == "each")
    if carried_on and bare and any(_ends_in_s(c, at) for at in verbs):
        raise Unsound("That could be the group's, or the user's. Say who.")


def _ends_in_s(c: Cursor, at: int) -> bool:
    return c.text[c.tokens[at].end - 1] == "s"


def _check_what_but_sets_apart(c: Cursor, said: Statement, part: Part) -> None:
    """In "When hit, gain 1 Charge, but cannot recover HP", the drawback may hold all the time."""
    passing = any(when.trigger not in ("battle start", "round start", "use", "roll") for when in said.whens)
    if c.site == "passive" and c.words[part.start - 1] == "but" and passing and stands(part.operations):
        raise Unsound("The last part could hold all the time, or wait for the trigger. Say for how long.")


def _check_who_is_healed(c: Cursor, part: Part) -> None:
    """As in "give an ally 2 Protection and heal 5 HP"."""
    unsaid = c.words[part.start] == "heal" and not names_the_user(c, part.start)
    if unsaid and part.operations[0].to == SELF and part.earlier[-1].to.who.endswith("allies"):
        raise Unsound("That could heal the user, or the same allies. Say whom.")


def _check_what_is_counted(c: Cursor, part: Part) -> None:
    """In "draw 1 card and restore 1 Light per Charge", the card may be for each Charge too."""
    last, words = part.earlier[-1], c.words[part.start : c.at]
    counted = "per" in words or ("for", "each") in pairwise(words)
    one_gain = _helps(last) and vars(last).get("amount") == 1
    if counted and one_gain and c.words[part.start - 1] == "and" and c.words[part.start - 2] != ",":
        reason = "That count could be for the last part, or for both."
        raise c.either(reason, part.start - 1, part.start, ", then")


def _waits(one: Operation) -> bool:
    return (
        one.next_round if isinstance(one, Inflict) else isinstance(one, Grant) and one.lasts == "next round"
    )


def _check_what_waits(c: Cursor, part: Part) -> None:
    """In "gain 1 Strength and inflict 1 Feeble next round", the Strength may wait too."""
    last, new = part.earlier[-1], part.operations[0]
    alike = isinstance(last, Inflict) if isinstance(new, Inflict) else isinstance(last, Recover | Draw)
    lingers = isinstance(last, Inflict) and last.status in _LINGERING
    joined = c.words[part.start - 1] == "and" and c.words[part.start - 2] != ","
    untimed = {"round", "once", "immediately"}.isdisjoint(c.words[_opening(c, part.start) : part.start])
    if joined and untimed and alike and not lingers and _waits(new):
        reason = "The first part could be for now, or for the next round."
        raise c.either(reason, part.start - 1, part.start, ", then", " next round and")


def _check_a_list_that_waits(c: Cursor, said: Statement, part: Part) -> None:
    """As in "gain 1 Strength, gain 1 Endurance, and gain 1 Haste next round"."""
    last, new = part.earlier[-1], part.operations[0]
    listed = c.words[part.start - 1] == "," or (c.words[part.start - 1] == "and" and len(part.earlier) > 1)
    untimed = {"round", "once", "immediately"}.isdisjoint(c.words[said.start : part.start])
    alike = isinstance(last, Inflict) and isinstance(new, Inflict) and last.to == new.to
    if listed and untimed and alike and _waits(new) and vars(last)["status"] not in _LINGERING:
        raise Unsound("That time could be for the last part, or for them all. Put it first.")


def _check_when_a_die_strikes(c: Cursor, part: Part) -> None:
    """In "the next die gains +2 Power and inflicts 1 Burn", the Burn waits for that die."""
    last, new = part.earlier[-1], part.operations[0]
    its_verb = part.subject.who is None and _ends_in_s(c, part.start)
    if (
        isinstance(last, ModifyDice)
        and last.dice.which == "next"
        and its_verb
        and not isinstance(new, Modify)
    ):
        raise Unsound("That could be now, or when that die hits. Give it a sentence of its own.")


def _check_who_is_helped(c: Cursor, part: Part) -> None:
    """In "inflict 1 Bind and 1 Haste on all allies", the Bind may be the target's."""
    first, last = part.operations[0], part.operations[-1]
    boon = _helps(last) and vars(last).get("status") not in _LINGERING
    if c.words[part.start] == "inflict" and first.to == last.to and _harms(first) and boon:
        raise Unsound("Those could be for the same fighter, or not. Give each its own verb.")


def _check_which_bars(part: Part) -> None:
    """In "take 20% less damage and 10% more Stagger damage", the 20% may be of HP alone."""
    changes = [one for one in part.earlier + part.operations if isinstance(one, ModifyDice)]
    unsaid = {
        (one.stat, one.to, one.dice) for one in changes if one.stat.endswith("percent") and not one.bars
    }
    if any(one.bars == ("stagger",) and (one.stat, one.to, one.dice) in unsaid for one in changes):
        raise Unsound('A multiplier reaches both bars. Say "HP damage" for the one that is for HP alone.')


def _check_what_lasts(c: Cursor, part: Part) -> None:
    """In "gain +1 Power and take 2 less damage for 3 rounds", the Power may last as long."""
    last, new = part.earlier[-1], part.operations[-1]
    lasts = "next round" if _waits(new) else vars(new).get("lasts")
    joined = c.words[part.start - 1] == "and" and c.words[part.start - 2] != ","
    timed = not {"round", "once", "immediately", "fight"}.isdisjoint(
        c.words[_opening(c, part.start) : part.start]
    )
    to = new.effect.operations[-1].to if isinstance(new, Grant) and new.to == SELF else new.to
    alike = last.to == to or (last.to.who in GROUPS and to.who in GROUPS)
    if not (lasts and joined and alike) or timed or part.subject.lasts or vars(last).get("lasts"):
        return
    match last:
        case ModifyDice(dice=dice):
            doubtful = dice.which in ("unsaid", "all") and isinstance(new, Modify)
            doubtful &= lasts != "round" or c.site in ("card", "die")
        case Trait():
            doubtful = lasts != "round"
        case Inflict(status):
            doubtful = lasts != "round" and status not in _LINGERING
        case _:
            doubtful = False
    if doubtful:
        raise Unsound(
            "That time could be for the last part, or for both. Put it first, or give each its own."
        )


def _check_which_dice(c: Cursor, part: Part) -> None:
    """In "raise the maximum of Slash dice by 3 and lower the minimum by 1", both may be theirs."""
    last, new = part.earlier[-1], part.operations[0]
    if not (
        isinstance(last, ModifyDice) and isinstance(new, ModifyDice) and {last.stat, new.stat} <= {*RANGE}
    ):
        return
    narrowed = [one.dice not in (WhichDice(), WhichDice("all")) for one in (last, new)]
    if any(narrowed) and WhichDice() in (last.dice, new.dice):
        raise Unsound("That could be for the same dice, or for all. Say which dice each is for.")


def _check_a_bare_number(c: Cursor, part: Part) -> None:
    """In "Slash dice deal +1 damage and Blunt dice +2", the 2 is hardly Power."""
    last, new = part.earlier[-1], part.operations[0]
    if not (isinstance(last, ModifyDice) and isinstance(new, ModifyDice)):
        return
    if new.stat == "power" != last.stat and {"power", "roll"}.isdisjoint(c.words[part.start : c.at]):
        raise Unsound("That number could be Power, or more of the same. Say what it is.")


def _only_dice_before(c: Cursor, at: int) -> bool:
    before = set(c.words[:at])
    return "dice" in before and before.isdisjoint(_FIGHTERS) and not before & {"hit", "clash", "kill"}


def _opening(c: Cursor, at: int) -> int:
    return next((start for start in range(at, 0, -1) if c.words[start - 1] in ",.;:]\n"), 0)
