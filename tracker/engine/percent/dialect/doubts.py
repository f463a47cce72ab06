"""Sentences that parse, and yet could be meant two ways. They are reminders."""

import re
from dataclasses import replace
from itertools import pairwise, takewhile

from tracker.engine.effects.grammar.cursor import Cursor, Unsound
from tracker.engine.effects.grammar.doubts import HOW_FAR, USER_OR_TARGET
from tracker.engine.effects.grammar.lists import word_set
from tracker.engine.effects.grammar.moments import check_full_hp
from tracker.engine.effects.grammar.statement import Statement
from tracker.engine.effects.syntax import (
    SELF,
    STANDING,
    TARGET,
    Count,
    Grant,
    If,
    Lasts,
    Operation,
    Operations,
    Recover,
    Site,
    contains,
    leaves,
    walk,
)
from tracker.engine.percent.dialect.grammar.subjects import ABILITY_SITES
from tracker.engine.percent.dialect.syntax import (
    ABILITY_STATS,
    ATTACK_STATS,
    DEFENDING_STATS,
    HELPED,
    Afflict,
    Change,
    Cure,
    Harm,
    Passes,
    Ward,
    harms,
    stands,
)
from tracker.engine.percent.moments import ACTING, DEFENDING

_USER = word_set("you your yourself user self itself wielder wearer caster")
_OTHERS = word_set("target targets enemy enemies ally allies")
_THE_OTHER = word_set("target victim they them their it its")
_GAINS = word_set("gain get have become")
#: After these, a change may well be for the attack at hand alone.
_BRIEF_VERBS = word_set("deal take ignore cannot + -")


def refuse(c: Cursor, said: list[Statement], site: Site) -> None:
    """Raises Unsound at the first doubt."""
    _check_order(c, said)
    for before, statement in pairwise([Statement(), *said]):
        _check_names(c, statement, site)
        _check_conditions(statement)
        if site not in ABILITY_SITES and not (statement.whens or statement.tags):
            _check_whose_attacks(statement)
        if _in_an_attack(statement, site) and not _names_the_user(statement):
            _check_subject(before, statement)
    if site == "status" and not any(one.whens or one.tags for one in said) and "target" in c.words:
        at = c.words.index("target")
        if c.words[at - 1] != "a":
            raise c.either(
                "On a status, the target could be its bearer.", at, at + 1, "the bearer", "the opponent"
            )
    if site == "ability":
        _check_own_damage(said)
        _check_helped(c, said)


def _check_order(c: Cursor, said: list[Statement]) -> None:
    if "already" in c.words and _tests_what_it_gave(said):
        raise Unsound('It has just been given that status. Put the sentence with "already" first.')
    for before, after in pairwise(leaves(tuple(one for part in said for one in part.operations))):
        counted = {
            node.status for node in walk(after) if isinstance(node, Count) and node.of == before.to.who
        }
        if isinstance(before, Cure) and before.status and before.status in counted:
            raise Unsound("That status has just ended, and would count as 0. Say what it gives first.")
    choices = (node for one in said for node in walk(one.operations) if isinstance(node, If))
    if "while" in c.words and any(getattr(leaf, "lasts", None) for node in choices for leaf in node.then):
        raise Unsound('"While" would be tested only once, as it begins. Say "if", or leave the time out.')


def _tests_what_it_gave(said: list[Statement]) -> bool:
    given = set()
    for node in walk(tuple(one.operations for one in said)):
        if isinstance(node, If) and not node.otherwise and not stands((node,)):
            if any(isinstance(one, Count) and one.status in given for one in walk(node.condition)):
                return True
        elif isinstance(node, Afflict):
            given.add(node.status)
    return False


def _check_names(c: Cursor, said: Statement, site: Site) -> None:
    """The other fighter is "the target" or "the attacker", but each of them only at some triggers."""
    triggers, words = {when.trigger for when in said.whens or said.tags}, set(said.words)
    if "ally hit" in {when.trigger for when in said.whens} and words & _THE_OTHER:
        raise Unsound('That could be the ally, or whoever hit it. For the latter, say "the attacker".')
    if "ally hit" in triggers and "heal" in words and words.isdisjoint({"yourself", "self", "allies"}):
        raise Unsound('That could be the user, or the ally. For the former, say "recover".')
    if '"' in c.words or "both" in c.words or any(when.lasts for when in said.whens):
        return
    if "attacker" in words and triggers & set(ACTING):
        raise Unsound('There the attacker is the user. Say "you", or "the target".')
    aimed = any(leaf.to == TARGET for leaf in leaves(said.operations))
    if aimed and words & {"target", "victim"} and triggers & {*DEFENDING, "damaged"} and site != "status":
        raise Unsound('There the target of the attack is the user. Say "you", or "the attacker".')


def _in_an_attack(said: Statement, site: Site) -> bool:
    return site in ABILITY_SITES or any(
        when.trigger in ACTING + DEFENDING for when in said.whens or said.tags
    )


def _names_the_user(said: Statement) -> bool:
    """Not counting "until your next turn" and "when you hit", which only tell the time."""
    words = re.sub(
        r"\b((until|of|on|through|for) your next|when you (hit|attack))\b", "", " ".join(said.words)
    )
    return not _USER.isdisjoint(words.split())


def _check_subject(before: Statement, said: Statement) -> None:
    """What has no subject is the user's, unless it reads as well as someone else's."""
    found = leaves(said.operations)
    own = [leaf for leaf in found if leaf.to == SELF and not (isinstance(leaf, Grant) or stands((leaf,)))]
    # "The target takes 5 damage each turn and is Stunned."
    follows_another = not _OTHERS.isdisjoint(before.words[:2]) and not (said.opens or said.whens)
    if follows_another and any(harms(leaf) or isinstance(leaf, Afflict) for leaf in own):
        raise Unsound(USER_OR_TARGET)
    # "For 3 turns, the target takes 5 damage when it attacks."
    waits = said.trigger_last and any(
        when.lasts and when.trigger in ACTING + DEFENDING for when in said.whens
    )
    if waits and "target" in said.words:
        raise Unsound("That trigger could be the user's, or the target's. Put it on a status.")
    # "Lowers POW by 5 for 2 turns", "Heals the target and raises POW by 5 for 2 turns."
    helps_another = any(isinstance(leaf, Recover | Cure) and leaf.to != SELF for leaf in found)
    doubtful = any(harms(leaf) or helps_another for leaf in own if isinstance(leaf, Change))
    if doubtful and _GAINS.isdisjoint(said.words) and "lose" not in said.words:
        raise Unsound(USER_OR_TARGET)


def _check_conditions(said: Statement) -> None:
    """Those that come last: "The target is Stunned if below half HP", "...against Burning targets"."""
    last = said.operations[-1]
    if said.conditional or not isinstance(last, If):
        return
    counts = (node for node in walk(last.condition) if isinstance(node, Count) and node.of == "self")
    unowned = any(node.what in ("hp", "stacks") for node in counts) and not _names_the_user(said)
    if unowned and all(leaf.to != SELF for leaf in leaves(last.then)):
        raise Unsound("That condition could be about either fighter. Say whose it is.")
    changes = [leaf for leaf in leaves(said.operations[-2:]) if isinstance(leaf, Change)]
    plain_before = isinstance(said.operations[-2:][0], Change) and "against" in said.words
    stats = {one.stat for one in changes}
    if plain_before and _run_together(said) and (stats <= ATTACK_STATS or stats <= DEFENDING_STATS):
        raise Unsound(HOW_FAR)


def _check_whose_attacks(said: Statement) -> None:
    """ "Fire attacks deal half damage" may well be about those that come in."""
    weakened = any(
        isinstance(one, Change) and one.to == SELF and harms(one) for one in leaves(said.operations)
    )
    opening = set(takewhile(lambda word: word not in ("deal", "have", "get"), said.words))
    if weakened and "attack" in opening and opening.isdisjoint({*_USER, "'s", "this", "if"}):
        raise Unsound('Say whose they are: "your attacks", or "attacks against you".')


def _check_helped(c: Cursor, said: list[Statement]) -> None:
    """ "Heals" and "gives" are for whoever it is used on, unless the rest speaks against that."""
    found = [leaf for one in said for leaf in leaves(one.operations)]
    helped = [leaf for leaf in found if leaf.to == HELPED and "helps" not in c.words]
    attacks = any(isinstance(leaf, Harm) and leaf.to == TARGET for leaf in found)
    if any(map(harms, helped)) or (attacks and any(isinstance(leaf, Cure) for leaf in helped)):
        raise Unsound(USER_OR_TARGET)
    if helped and any(one.to.who in ("allies", "other allies") and not one.to.count for one in found):
        raise Unsound("One part is for all allies. Say whom the other is for.")


def check_moment(c: Cursor, placed: Statement) -> None:
    for when in placed.whens:
        if when.trigger in ("when hit", "attacked", "damaged"):
            check_full_hp(c, (when.only, placed.operations), "self", "When Hit, Before Taking Damage")
        elif when.trigger == "hit" or (
            when.trigger == "reach" and not contains(placed.operations, Recover | Ward)
        ):
            check_full_hp(c, (when.only, placed.operations), "target", "On Hit, Before Damage")


def _run_together(said: Statement) -> bool:
    """Whether nothing but "and" parts its clauses."""
    return "then" not in said.words and (",", "and") not in pairwise(said.words)


def _check_own_damage(said: list[Statement]) -> None:
    """Plain damage is the ability's own, in place of the weapon's. Any other would come on top of that."""
    untriggered = [one for part in said if not (part.whens or part.tags) for one in part.operations]
    own = {one.element for one in untriggered if isinstance(one, Harm) and one.to == TARGET}
    for one in untriggered:
        saved_against = contains(one, Passes)
        if saved_against or isinstance(one, Grant) or (isinstance(one, Harm) and one.to == TARGET):
            continue
        more = {
            node.element for node in walk(one) if isinstance(node, Harm) and node.to.who in ("target", "both")
        }
        if more & own or (more and not own):
            raise Unsound(
                "That could be its own damage, or come on top. For the latter, begin with [On Hit]."
            )


def lasting_alike(said: Statement, operations: Operations, site: Site) -> Operations:
    """In "Gain +2 to hit and take 20% less damage for 2 turns", both last that long."""
    if not _run_together(said):
        return operations
    found = [
        replace(one, then=lasting_alike(said, one.then, site)) if isinstance(one, If) else one
        for one in operations
    ]
    for at in reversed(range(len(found) - 1)):
        if lasts := _time_of(found[at + 1]):
            found[at] = _timed(said, found[at], found[at + 1], lasts, site)
    return tuple(found)


def _time_of(operation: Operation) -> Lasts | None:
    if isinstance(operation, Afflict):
        return f"{operation.turns} turns" if operation.turns else None
    stays = isinstance(operation, Change) or (
        isinstance(operation, Grant) and operation.effect.trigger == STANDING
    )
    return vars(operation)["lasts"] if stays else None


def _timed(said: Statement, operation: Operation, later: Operation, lasts: Lasts, site: Site) -> Operation:
    """An operation that has no time of its own, before one that has."""
    if isinstance(operation, Afflict):
        shares_a_subject = operation.to == later.to and not _GAINS.union({"is"}).isdisjoint(said.words)
        if shares_a_subject and not operation.turns and not isinstance(later, Afflict):
            raise Unsound(HOW_FAR)
        return operation
    changes = [leaf for leaf in leaves((operation,)) if isinstance(leaf, Change) and not leaf.lasts]
    if not changes or changes[0].to != later.to or changes[0].stat in ABILITY_STATS:
        return operation
    first_verb = next((word for word in said.words if word in _GAINS | _BRIEF_VERBS), "gain")
    could_be_brief = (
        _in_an_attack(said, site)
        and changes[0].stat in ATTACK_STATS | DEFENDING_STATS
        and first_verb not in _GAINS
    )
    if could_be_brief or isinstance(operation, If):
        raise Unsound(HOW_FAR)
    return replace(operation, lasts=lasts)
