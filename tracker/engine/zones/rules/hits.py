"""What lands on a target: damage through its affinities, healing, statuses and Seals."""

from typing import TYPE_CHECKING, NamedTuple

from tracker.engine.core.events import Did
from tracker.engine.core.limits import MAX_NUMBER
from tracker.engine.zones.content.abilities import Effect
from tracker.engine.zones.content.terms import Affinity
from tracker.engine.zones.creation import within
from tracker.engine.zones.events import Aimed, Gained, Struck, Verb, quantity
from tracker.engine.zones.rules import conditions
from tracker.engine.zones.state import ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

#: The fighter's fields that go up and down, and what each is counted in.
COUNTERS = {"mp": "MP", "ip": "IP", "fp": "FP", "up": "UP", "xp": "XP", "money": "z"}


class Hit(NamedTuple):
    """What a check that succeeded brings to an effect."""

    aimed: Aimed
    high_roll: int
    #: The d4s of its Seals that were seen before a point was spent on it, to be used first.
    seal_turns: list[int]


def after_affinity(amount: int, affinity: Affinity) -> int:
    """Damage as its target feels it: below 0 if it heals."""
    match affinity:
        case "vulnerable":
            return amount * 2
        case "resistant":
            return amount // 2
        case "immune":
            return 0
        case "absorbing":
            return -amount
    return amount


def base_damage(effect: Effect, high_roll: int) -> int:
    return 0 if effect.damage is None else max(0, high_roll + effect.damage)


def gain(battle: "ZonesBattle", fighter: ZonesFighter, what: str, amount: int, why: str = "") -> None:
    """Adds to one of the COUNTERS or takes from it, as far as it goes."""
    before = getattr(fighter, what)
    now = within(before + amount, 0, getattr(fighter, f"max_{what}", MAX_NUMBER))
    setattr(fighter, what, now)
    verb: Verb = "loses" if amount < 0 else "recovers" if what == "mp" else "gains"
    battle.emit(Gained(fighter.id, COUNTERS[what], abs(now - before), now, why, verb))


def pay(battle: "ZonesBattle", fighter: ZonesFighter, what: str, cost: int, why: str = "") -> None:
    """Forced, it takes what there is."""
    has, unit = getattr(fighter, what), COUNTERS[what]
    if cost > has:
        battle.forbid(f"That costs {quantity(cost, unit)}, and {fighter.name} has {quantity(has, unit)}.")
    if paid := min(cost, has):
        setattr(fighter, what, has - paid)
        battle.emit(Gained(fighter.id, unit, paid, has - paid, why, "spends"))


def land(
    battle: "ZonesBattle",
    effect: Effect,
    source: tuple[str, str],
    target: ZonesFighter,
    by: ZonesFighter | None = None,
    hit: Hit | None = None,
) -> None:
    """Applies an effect to one target."""
    aimed, high_roll, seal_turns = hit or (None, 0, [])
    if effect.damage is not None:
        base, affinity = base_damage(effect, high_roll), target.affinity(effect.type)
        amount = after_affinity(base, affinity)
        lost = target.hp_loss(amount)
        left, who = target.hp - lost, by.id if by else None
        battle.emit(
            Struck(target.id, base, high_roll, effect.type, affinity, amount, lost, left, who, *source, aimed)
        )
        if amount < 0:
            battle.heal(target, -amount)
        battle.hurt(target, amount, by)
        if lost and not left:
            return
        if target.crisis and left + lost > target.max_hp // 2:
            battle.emit(Did(target.id, "is in Crisis"))
    if effect.heals:
        battle.heal(target, effect.heals)
    if effect.restores:
        gain(battle, target, "mp", effect.restores)
    if effect.cures and not conditions.cure(battle, target, effect.cures):
        battle.emit(Did(target.id, "has nothing to be cured of"))
    for status in effect.inflicts:
        conditions.inflict(battle, target, status)
    for part in effect.seals:
        if effect.seal_turns:
            conditions.seal(battle, target, part, effect.seal_turns)
        elif seal_turns:
            battle.fight.throw.seal_turns.append(seal_turns[0])
            conditions.seal(battle, target, part, seal_turns.pop(0))
        else:
            battle.then(conditions.RollSeal(target.id, part, by.id if by else None))
