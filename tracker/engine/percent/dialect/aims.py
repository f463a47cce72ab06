"""Whom an ability is for, where its keys leave that to its sentences."""

from collections.abc import Callable, Sequence

from tracker.engine.effects.syntax import SELF, STANDING, TARGET, Effect, Grant, Operation, Recover, leaves
from tracker.engine.percent.content.fields import Aim
from tracker.engine.percent.dialect.syntax import (
    ATTACK_STATS,
    DEFENDING_STATS,
    HELPED,
    Afflict,
    Change,
    Revive,
    harms,
)

_OF_AN_ATTACK = ("attack", "hitting", "hit", "miss", "kill")


def aim_of(effects: Sequence[Effect], is_ailment: Callable[[str], bool]) -> Aim | None:
    """None if they do not show it."""
    acts = [leaf for effect in effects if effect.trigger != STANDING for leaf in leaves(effect.operations)]
    changes = (leaf for effect in effects for leaf in leaves(effect.operations) if isinstance(leaf, Change))

    def hurts(leaf: Operation) -> bool:
        if isinstance(leaf, Grant):
            # For its bearer, what it does to its own opponents counts the other way round.
            return any(hurts(inner) == (inner.to == SELF) for inner in leaves(leaf.effect.operations))
        return harms(leaf) or (isinstance(leaf, Afflict) and is_ailment(leaf.status))

    if (
        any(effect.trigger in _OF_AN_ATTACK for effect in effects)
        or any(
            one.stat in ATTACK_STATS | DEFENDING_STATS and one.lasts in (None, "action") for one in changes
        )
        or any(hurts(leaf) for leaf in acts if leaf.to.who in ("target", "both"))
    ):
        return "enemy"
    if any(leaf.to == HELPED or leaf.to.who in ("target", "both") or _chosen(leaf) for leaf in acts):
        return "ally"
    return "self" if acts else None


def _chosen(leaf: Operation) -> int:
    """How many allies it has its owner choose."""
    to = leaf.to
    return (
        to.count or 0 if to.pick == "chosen" and to.who in ("allies", "other allies") and not to.where else 0
    )


def allies_chosen(effects: Sequence[Effect]) -> int:
    return max((_chosen(leaf) for effect in effects for leaf in leaves(effect.operations)), default=0)


def raises(effects: Sequence[Effect]) -> bool:
    """Whether they give HP to whoever the ability is used on, which raises the fallen (P14)."""
    return any(
        (isinstance(leaf, Revive) or (isinstance(leaf, Recover) and leaf.bar == "hp"))
        and (leaf.to in (TARGET, HELPED) or _chosen(leaf))
        for effect in effects
        for leaf in leaves(effect.operations)
    )
