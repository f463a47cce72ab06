"""For how long, and how often."""

from dataclasses import replace
from typing import Any

from tracker.engine.effects.grammar.cursor import Cursor, Unsound, rule
from tracker.engine.effects.grammar.targets import whose
from tracker.engine.effects.grammar.triggers import When
from tracker.engine.effects.syntax import (
    SELF,
    STANDING,
    ByChance,
    Effect,
    Grant,
    If,
    Lasts,
    Limit,
    May,
    Modify,
    Operation,
    Operations,
    Spend,
    Target,
    contains,
    leaves,
    only_if,
)
from tracker.engine.zones.dialect.grammar.lists import status, times_per
from tracker.engine.zones.dialect.syntax import Afflict, Choose, FailsCheck, Options, rewritten
from tracker.engine.zones.dialect.words import OF_THE_ACTION

_FIXED = {
    "until this? spell end | for duration of this? spell | while this? spell last | for duration": "spell",
    "while this? spell is active/up": "spell",
    "as/so long as this? spell last | as/so long as this? spell is active": "spell",
    "until end of this? scene/conflict | for rest/remainder/duration of this? scene/conflict": "fight",
    "for this? scene/conflict": "fight",
    "until end of this? round | for rest/remainder of this? round": "round",
    "until end of next round": "2 rounds",
    "for? this round | until next round": "round",
    "until end of this? turn | for rest of this? turn | for? this turn": "this turn",
    "for this action/attack | against that/this attack/spell": "action",
    "on/for/to your/it/he/those 's? next attack": "next attack",
    "on/for your/it/he/those 's? next spell": "next spell",
    "on/for/to your/it/he/those 's? next check/roll": "next check",
    "next time you/it/he/those suffer/take damage": "next damage",
}
_OF_NOBODY = OF_THE_ACTION.keys() - {"covering", "on itself", "last turn"}


@rule
def duration(c: Cursor) -> Lasts | None:
    if found := c.choose(_FIXED):
        return "spell" if found == "fight" and c.site == "scene spell" else found
    if c.take("for"):
        if c.take("as long as it/he/those/you is/stay/remain") and (ailment := status(c)):
            return f"while {ailment}"
        c.take("next")
        return span_of_time(c)
    through = c.choose({"until/till start/beginning? of?": False, "until/till end of | during | on": True})
    if through is None:
        return None
    # Where "its" could be either fighter's, it is the turn of whoever bears the effect.
    who = whose(c) or ("target" if c.take("it/those 's") else None)
    if who is None or not c.take("next turn"):
        return None
    who = "target" if c.words[c.at - 4] == "bearer" else who
    return f"{'through' if through else 'until'} {'your' if who == 'self' else 'its'} next turn"


@rule
def span_of_time(c: Cursor) -> Lasts | None:
    count = 1 if c.take("a") else c.number()
    unit = c.choose({"turn": "turns", "round": "rounds"})
    return f"{count} {unit}" if count and unit else None


@rule
def limit(c: Cursor) -> Limit | None:
    bracket = c.take("(")
    c.take("only | up to")
    most = times_per(c)
    c.take("during a conflict")
    return most if not bracket or c.take(")") else None


def for_a_while(operations: Operations, lasts: Lasts) -> Operations | None:
    """Makes what changes a stat last so long. None if there is nothing in them that can last."""
    made = tuple(lasting(operation, lasts) for operation in operations)
    return made if made != operations else None


def lasting(operation: Operation, lasts: Lasts) -> Operation:
    if isinstance(operation, Afflict):
        if lasts in ("action", "fight"):
            return operation
        turns = {"through its next turn": "1"}.get(lasts) or lasts.partition(" ")[0]
        if not turns.isdigit():
            raise Unsound('A status lasts until it is cured, or "for 2 turns".')
        return replace(operation, turns=int(turns))
    if isinstance(operation, Options):
        return Options(tuple(for_a_while(option, lasts) or option for option in operation.options))
    if isinstance(operation, If) and isinstance(operation.condition, May | Spend | FailsCheck):
        return replace(operation, then=for_a_while(operation.then, lasts) or operation.then)
    inner = leaves((operation,))
    decided = contains(operation, May | Spend | ByChance | FailsCheck | Options)
    if inner and not decided and all(isinstance(leaf, Modify) and leaf.lasts is None for leaf in inner):
        bearers = {leaf.to for leaf in inner}
        if len(bearers) == 1:
            return granted(bearers.pop(), Effect(STANDING, (operation,)), lasts)
    if isinstance(operation, If) and (then := for_a_while(operation.then, lasts)):
        return replace(operation, then=then)
    return operation


def granted(bearer: Target, effect: Effect, lasts: Lasts) -> Grant:
    """The effect is about its bearer, and whoever was "you" in it is its giver."""
    # One round from now is a full one, and not what is left of this.
    lasts = "until your next turn" if lasts == "1 rounds" else lasts
    if bearer == SELF:
        return Grant(effect, lasts.replace(" its ", " your "), SELF)
    names = {"self": "giver", bearer.who: "self"}

    def turned(node: Any) -> Any:
        if isinstance(node, Target):
            return SELF if node == bearer else replace(node, who=names.get(node.who, node.who))
        own = vars(node).get("of") if vars(node).get("what") != "sl" and not _of_the_action(node) else None
        return replace(node, of=names[own]) if own in names else node

    return Grant(rewritten(effect, turned), lasts, bearer)


def _of_the_action(node: Any) -> bool:
    return vars(node).get("fact") in _OF_NOBODY or vars(node).get("what") in ("hr", "total", "damage", "hits")


def left_behind(
    bearer: Target, when: When, operations: Operations, most: Limit | None, lasts: Lasts
) -> Operations:
    """A trigger that lasts for a while. What is chosen for it is chosen now."""
    chosen = tuple(one for one in operations if isinstance(one, Choose))
    rest = tuple(one for one in operations if one not in chosen)
    return (*chosen, granted(bearer, Effect(when.trigger, only_if(when.only, rest), most), lasts))
