"""Clauses that parse, and yet could be meant two ways. They make a reminder of their text."""

from itertools import pairwise

from tracker.engine.effects.grammar.cursor import Cursor, Unsound
from tracker.engine.effects.grammar.doubts import HOW_FAR, USER_OR_TARGET
from tracker.engine.effects.grammar.lists import word_set
from tracker.engine.effects.grammar.moments import check_full_hp
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Condition,
    Count,
    Effect,
    Grant,
    If,
    Is,
    Lasts,
    Lose,
    Modify,
    Operations,
    Recover,
    leaves,
    parts,
    walk,
)
from tracker.engine.zones.dialect.grammar.people import ABILITY_SITES
from tracker.engine.zones.dialect.grammar.subjects import Subject
from tracker.engine.zones.dialect.syntax import (
    INCOMING,
    THIS,
    Afflict,
    Cure,
    Damage,
    Using,
    harms,
    is_a_burden,
)
from tracker.engine.zones.dialect.words import TAGS

_USER = word_set("you your yourself user self caster it he this")
_OTHERS = word_set("target victim enemy enemies fighter fighters ally allies pc")
_PRONOUNS = word_set("it he those attacker yourself self")
_KINDS = word_set("all attack spell melee ranged offensive")
#: Their subject is the user, said or not.
_DOINGS = word_set("deal inflict cause heal restore cure give grant drain steal")


def check_sufferer(c: Cursor, start: int) -> None:
    """What follows a "suffers" with no subject is the target's lot, unless it could be the user's."""
    verb = c.tokens[start - 1]
    a_command = c.text[verb.start : verb.end].lower() in ("take", "suffer") and c.words[start].isdigit()
    about_the_user = a_command or "recoil" in c.words or "target" in c.words[c.at :]
    if c.site != "hazard" and (about_the_user or not _DOINGS.isdisjoint(c.words)):
        raise Unsound(USER_OR_TARGET)


def check_clause(c: Cursor, subject: Subject, start: int, done: Operations, group: Operations) -> None:
    """For the clause from `start` up to the cursor, which does `group` and follows those that do `done`."""
    words = c.words[start : c.at]
    picked_anew = subject.who.count and (words[0] == "a" or words[0].isdigit())
    if picked_anew and c.notes.setdefault("picks", {}).setdefault(subject.who, start) != start:
        raise Unsound('That could be the same one again, or another. Begin with "Choose one creature".')
    _check_reach(c, start, done, group)
    for at in range(start + 1, c.at):
        if c.words[at - 1] == "and" and c.words[at] in ("+", "-", "a"):  # "+2 Defense and +1 Magic Defense"
            _check_reach(c, at, group[:-1], group[-1:])
    if c.site not in ABILITY_SITES:
        _check_passive(c, subject, words, group)
        return
    if (not subject.said or subject.using) and _OTHERS.isdisjoint(words):
        c.notes.setdefault("unaimed", set()).update(type(one) for one in leaves(group) if one.to == TARGET)
    if not subject.said and c.notes.get("trigger") not in ("used", "miss"):
        burdens = (node for node in walk(group) if isinstance(node, Modify) and is_a_burden(node))
        own = any(one.to == SELF for one in leaves(group)) and _USER.isdisjoint(words[:2])
        lasts = any(isinstance(one, Grant) for one in group)
        if own and (lasts if THIS in walk(group) else any(burdens)):
            raise Unsound(USER_OR_TARGET)


def _check_reach(c: Cursor, start: int, done: Operations, group: Operations) -> None:
    """In "deals 5 extra damage and inflicts slow against flying targets", both may be against those."""
    if not done or c.words[start - 1] != "and" or c.words[start - 2] == ",":
        return
    boosts = any(_is_by_means(one) and _is_more_damage(one.then) for one in done[-1:] if isinstance(one, If))
    narrowed = any(one.to.where or (isinstance(one, If) and not _is_by_means(one)) for one in group)
    # "Gains +1 to Accuracy and deals 5 extra damage with melee attacks."
    both = leaves((done[-1], *group))
    sides = {one.stat in INCOMING if isinstance(one, Modify) else None for one in both}
    alike = sides in ({True}, {False}) and len({one.to for one in both}) == 1
    qualified = {"against", "with"}.intersection(c.words[start : c.at]).difference(c.words[:start])
    if (boosts and narrowed) or (alike and qualified):
        raise Unsound(HOW_FAR)


def _is_by_means(choice: If) -> bool:
    return choice.condition == THIS or isinstance(choice.condition, Using)


def _check_passive(c: Cursor, subject: Subject, words: list[str], group: Operations) -> None:
    trigger, found = c.notes.get("trigger", ""), leaves(group)
    about_an_ally = trigger.startswith("ally ")
    at_nobody = subject.who == SELF and (_OTHERS | _PRONOUNS).isdisjoint(words[1:])
    # "When an ally is hit, deals 5 damage" is hardly meant for that ally.
    hurts_the_target = any(harms(one) and one.to == TARGET for one in found)
    if at_nobody and hurts_the_target and (about_an_ally or trigger == "enemy death"):
        raise Unsound("Say whom that is aimed at.")
    heals_the_user = any(isinstance(one, Recover) and one.to == SELF for one in found)
    if at_nobody and heals_the_user and about_an_ally and {"heal", "restore"} & set(words):
        raise Unsound('That could be the user, or the ally. Say "recovers", or "heals that ally".')
    # "Spells deal half damage", "-5 damage".
    whose_unsaid = words[0] in _KINDS if subject.said else "deal" not in words and c.site == "passive"
    less = any(isinstance(one, Modify) and one.stat.startswith("dealt") and is_a_burden(one) for one in found)
    if less and whose_unsaid and not trigger and not {"'s", "your", "you", "this"} & set(words):
        raise Unsound('That could be damage it deals, or damage it takes. Say "deals", or "takes".')


def _is_more_damage(operations: Operations) -> bool:
    return all(
        isinstance(one, Modify) and one.stat.startswith("dealt") and not is_a_burden(one)
        for one in operations
    )


def check_condition(c: Cursor, start: int, test: Condition, group: Operations) -> None:
    """For one that follows what it governs, and stands from `start` up to the cursor."""
    if c.site in ABILITY_SITES and len(group) > 1 and isinstance(group[0], Damage):
        raise Unsound(HOW_FAR)
    named = not _USER.isdisjoint(c.words[start : c.at]) or any(at >= start for at in c.notes.get("named", ()))
    about_a_fighter = any(
        vars(node)["of"] == "self" and parts(node)[0] in ("crisis", "flying", "guarding", "stacks", "hp")
        for node in walk(test)
        if isinstance(node, Count | Is)
    )
    if about_a_fighter and not named and any(one.to != SELF for one in leaves(group)):
        raise Unsound("That condition could be about either fighter. Say whose it is.")


def check_time(c: Cursor, lasts: Lasts, done: Operations, group: Operations) -> None:
    """In "The target suffers slow and gets -2 Defense for 2 turns", slow may last that long too."""
    untimed = any(isinstance(one, Afflict) and not one.turns and one.to == group[0].to for one in done[-1:])
    if untimed and lasts[0].isdigit() and (",", "and") not in pairwise(c.words) and "then" not in c.words:
        raise Unsound(HOW_FAR)


def check_aims(c: Cursor, operations: Operations) -> None:
    """What names nobody is for the target, unless the rest of the sentence speaks against that."""
    found = leaves(operations)
    counts_losses = not {Count("damage"), Count("mp lost")}.isdisjoint(walk(operations))
    losers = {one.to.who for one in found if isinstance(one, Damage | Lose)}
    if c.site in ABILITY_SITES and counts_losses and losers - {"target", "self"}:
        raise Unsound('Only what "the target" has lost can be counted. Aim it at them.')
    for one in found:
        if one.to == TARGET and type(one) in c.notes.get("unaimed", ()):
            if isinstance(one, Recover | Cure) and any(
                harms(other) and other.to == TARGET for other in found
            ):
                raise Unsound(USER_OR_TARGET)
            sides = ("enemies", "everyone", "others") if harms(one) else ("allies", "other allies")
            if any(other.to.who in sides and other.to.count is None for other in found):
                raise Unsound("One part is for a whole side. Say whom the other is for.")


def check_moment(c: Cursor, effect: Effect) -> None:
    if effect.trigger in ("attacked", "damaged"):
        check_full_hp(c, effect, "self", TAGS["being hit"])
    elif effect.trigger in ("hit", "deal damage") and (c.site not in ABILITY_SITES or c.site == "attack"):
        check_full_hp(c, effect, "target", TAGS["hitting"])
