"""What goes without saying of one operation: who bears it, and how long a change lasts."""

from dataclasses import replace

from tracker.engine.effects.grammar.cursor import Unsound
from tracker.engine.effects.syntax import (
    SELF,
    STANDING,
    TARGET,
    Count,
    Grant,
    Is,
    Operation,
    Operations,
    Site,
    Trigger,
    is_negative,
    leaves,
    substituted,
    walk,
)
from tracker.engine.percent.dialect.syntax import (
    ATTACK_STATS,
    DAMAGE_STATS,
    DODGING_STATS,
    GUARDING_STATS,
    HELPED,
    Change,
    Drain,
    FreeAttack,
)

_TIMES = ("turn start", "turn end", "round start", "round end")


def _over_time(grant: Grant) -> Grant:
    """In "The target takes 5 damage each turn for 3 turns", the turns are the target's."""
    effect = grant.effect
    whom = {leaf.to for leaf in leaves(effect.operations)}
    if grant.to != SELF or effect.trigger not in _TIMES or whom.isdisjoint((TARGET, HELPED)):
        return grant
    counts = any(isinstance(node, Count | Is) and node.of != "each" for node in walk(effect))
    if (
        len(whom) > 1
        or counts
        or any(isinstance(leaf, Drain | FreeAttack) for leaf in leaves(effect.operations))
    ):
        raise Unsound("What happens to the target each turn takes a plain number, and a sentence of its own.")
    (to,) = whom
    return Grant(substituted(effect, lambda node: SELF if node == to else None), grant.lasts, to)


def moment_of_grants(operations: Operations) -> Trigger:
    """On an ability, when what it leaves behind is left."""
    grants = [_over_time(leaf) for leaf in leaves(operations) if isinstance(leaf, Grant)]
    return "reach" if any(grant.to == TARGET for grant in grants) else "use"


def fit(operation: Operation, trigger: Trigger, site: Site) -> Operations:
    if site == "status" and operation.to == TARGET and trigger in _TIMES:
        operation = replace(operation, to=SELF)
    if isinstance(operation, Grant):
        if not operation.lasts:
            raise Unsound('Say for how long, such as "for 2 turns".')
        return (_over_time(operation),)
    if not isinstance(operation, Change) or operation.lasts:
        return (operation,)
    if (
        operation.to == TARGET
        and operation.stat == "taken"
        and operation.element
        and not is_negative(operation.amount)
    ):
        operation = replace(operation, stat="dealt", to=SELF)  # it need not have that type already
    if trigger == STANDING:
        return (operation,)
    mine, stat = operation.to == SELF, operation.stat
    before_the_roll, before_the_damage = {
        True: (
            ATTACK_STATS if mine else DODGING_STATS | GUARDING_STATS,
            DAMAGE_STATS if mine else GUARDING_STATS,
        ),
        False: (
            DODGING_STATS | GUARDING_STATS if mine else ATTACK_STATS,
            GUARDING_STATS if mine else DAMAGE_STATS,
        ),
    }[trigger in ("use", "attack", "hitting")]
    if operation.to in (SELF, TARGET):
        if trigger in ("use", "attack", "targeted") and stat in before_the_roll:
            return (replace(operation, lasts="action"),)
        if trigger in ("hitting", "being hit") and stat in before_the_damage:
            return (replace(operation, lasts="blow"),)
    raise Unsound('Say for how long, such as "for 2 turns" or "on your next attack".')
