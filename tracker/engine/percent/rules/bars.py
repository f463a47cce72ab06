"""HP and MP that are lost or recovered outside an attack's own damage."""

from typing import TYPE_CHECKING, Any

from tracker.engine.percent.content.entries import Ability
from tracker.engine.percent.events import Harmed, MindChanged, Recovered
from tracker.engine.percent.moments import ActionDetails
from tracker.engine.percent.rules import numbers
from tracker.engine.percent.rules.checks import terms_of
from tracker.engine.percent.rules.damage import flat_damage
from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle


def healing(battle: "PercentBattle", healer: PercentFighter, ability: Ability) -> int:
    """What an ability's `heals` comes to."""
    return numbers.stat(battle, healer, ability.stat or "knw") * ability.heals // 100


def recovery(
    battle: "PercentBattle", fighter: PercentFighter, amount: int, by: PercentFighter | None, **details: Any
) -> Recovered:
    """What a fighter would recover, with all that changes healing. `by` heals it with an ability."""
    told = Recovered(fighter.id, 0, 0, base=amount)
    for stat, owner, other in (("heals", by, fighter), ("healing", fighter, by)):
        if owner:
            flat = battle.modifiers(stat, owner, other, **details)
            times = battle.modifiers(f"{stat} times", owner, other, **details)
            if flat or times:
                amount = max(0, amount + numbers.total(flat)) * numbers.product(times) // 100
                told.terms += terms_of(flat)
                told.times += [term for one in times for term in terms_of([one])]
    told.worth, told.amount = amount, min(amount, fighter.max_hp - fighter.hp)
    told.left = fighter.hp + told.amount
    return told


def restore(
    battle: "PercentBattle",
    fighter: PercentFighter,
    amount: int,
    by: PercentFighter | None = None,
    cause: str = "",
    **details: Any,
) -> None:
    """The fallen get up."""
    told, was_down = recovery(battle, fighter, amount, by, **details), fighter.down
    told.cause, fighter.hp = cause, told.left
    battle.emit(told)
    if told.amount:
        if was_down:
            battle.rise(fighter)
        battle.announce("healed", fighter, by)


def harm(
    battle: "PercentBattle",
    fighter: PercentFighter,
    amount: int,
    kind: str | None,
    by: PercentFighter | None,
    cause: str,
) -> int:
    """Deals flat damage, and gives what it came to."""
    damage = flat_damage(battle, fighter, amount, kind, by)
    lost, sums = fighter.hp_loss(damage.total), damage.working if damage.parts else ""
    battle.emit(Harmed(fighter.id, damage.total, lost, fighter.hp - lost, cause, sums, damage.factors))
    battle.hurt(fighter, damage.total, by, ActionDetails(types=[kind or ""]))
    return damage.total


def drop_hp(
    battle: "PercentBattle", fighter: PercentFighter, amount: int, by: PercentFighter | None, cause: str
) -> int:
    """Takes HP, which is no damage, and gives how many."""
    lost = fighter.hp_loss(amount)
    battle.emit(Harmed(fighter.id, amount, lost, fighter.hp - lost, cause, is_damage=False))
    return battle.lose_hp(fighter, amount, by)


def change_mp(battle: "PercentBattle", fighter: PercentFighter, amount: int, cause: str) -> int:
    """Gives how many it has gained, or lost."""
    amount = max(-fighter.mp, min(amount, fighter.max_mp - fighter.mp))
    if amount:
        fighter.mp += amount
        battle.emit(MindChanged(fighter.id, amount, fighter.mp, cause))
    return abs(amount)
