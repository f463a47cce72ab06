"""One die: its roll, its Power, and the damage that it does (C16)."""

from collections.abc import Sequence
from math import floor
from typing import TYPE_CHECKING

from tracker.engine.clash import bars, hooks
from tracker.engine.clash.content.key_pages import EPSILON
from tracker.engine.clash.resolve.pairs import Blow, Bonus, Change, Pair, Throw
from tracker.engine.clash.state import Action, Fighter
from tracker.engine.core.limits import MAX_NUMBER

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle


def pick_up(battle: "ClashBattle", action: Action, index: int) -> Throw:
    """The die at that position on an action's card, not yet rolled."""
    die = battle.facts[action.card].dice[index]
    return Throw(action.fighter, action.id, action.card, index, die.kind, die.roll.low, die.roll.high)


def roll(battle: "ClashBattle", fighter: Fighter, throw: Throw, against: Throw | None, foe: Fighter) -> None:
    """Gives a die its natural roll. It may ask for a real one, and changes nothing but `throw`."""
    card, index = battle.facts[throw.card], throw.index
    if battle.has_effects and _bend(battle, throw, against, foe):
        what = f"{card.asks[index]}, now {throw.low}-{throw.high}"
        natural = battle.roll(fighter, throw.low, throw.high, what)
    elif card.simple[index]:
        natural = battle.roll(fighter, throw.low, throw.high, card.asks[index])
    else:
        natural = battle.roll_dice(fighter, card.dice[index].roll, card.asks[index])
    throw.natural = throw.total = natural if natural > 0 else 0


def empower(
    battle: "ClashBattle", fighter: Fighter, throw: Throw, against: Throw | None, foe: Fighter
) -> None:
    """Adds Power from effects, and whatever the fighter had waiting for its next die."""
    bonuses: Sequence[Bonus] = hooks.power(battle, throw, against, foe) if battle.has_effects else ()
    if bonuses or fighter.next_power:
        throw.bonuses = (*bonuses, *fighter.next_power)
        throw.total = max(1, throw.natural + sum(bonus.amount for bonus in throw.bonuses))
        fighter.next_power = []


def strike(
    battle: "ClashBattle",
    pair: Pair,
    attacker: Fighter,
    throw: Throw,
    against: Throw | None,
    foe: Fighter,
    base: int,
) -> None:
    """An attack die lands for `base`, before effects and resistances."""
    hp_resist, stagger_resist = bars.resistances(foe, throw.kind)
    changes = tuple(hooks.damage(battle, throw, against, foe)) if battle.has_effects else ()
    if changes:
        hp = changed(base, changes, "hp", hp_resist)
        stagger = changed(base, changes, "stagger", stagger_resist)
    else:
        hp = base if hp_resist == 1.0 else floor(base * hp_resist + EPSILON)
        stagger = base if stagger_resist == 1.0 else floor(base * stagger_resist + EPSILON)
    pair.blow = blow = Blow(foe.id, base, hp, stagger, hp_resist, stagger_resist, changes)
    blow.lost = battle.hurt(foe, hp, attacker)
    bars.shake(battle, foe, stagger, attacker)
    if battle.has_effects:
        hooks.hit(battle, throw, against, foe, blow)


def is_out(fighter: Fighter, action: Action) -> bool:
    """Whether an effect has just felled or Staggered a die's roller. One forced to play Staggered goes on."""
    return not fighter.hp or (not fighter.stagger and action.progress != "under way")


def _bend(battle: "ClashBattle", throw: Throw, against: Throw | None, foe: Fighter) -> bool:
    """Moves a die's minimum and maximum by effects, and says whether either moved."""
    low, high = throw.low, throw.high
    lower, upper = hooks.limits(battle, throw, against, foe)
    throw.low = max(low + lower, min(low, 1))
    throw.high = max(high + upper, throw.low)
    return (throw.low, throw.high) != (low, high)


def changed(base: int, changes: Sequence[Change], bar: str, resist: float) -> int:
    points, times = base, 1.0
    for change in changes:
        if change.bar == bar and change.percent:
            times = min(times * max(0, 100 + change.amount) / 100, MAX_NUMBER)
        elif change.bar == bar:
            points += change.amount
    return max(0, floor(points * times * resist + EPSILON))
