"""One die: its roll, its Power, and the damage that it does (C16)."""

from collections.abc import Sequence
from functools import lru_cache
from math import floor
from typing import TYPE_CHECKING, Literal

from tracker.engine.clash import bars
from tracker.engine.clash.content.key_pages import EPSILON
from tracker.engine.clash.resolve.pairs import Blow, Bonus, Change, Pair, Throw
from tracker.engine.clash.state import Fighter, PlayedCard
from tracker.engine.core.limits import MAX_NUMBER
from tracker.engine.core.state import Modifier

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle

_BARS: tuple[Literal["hp", "stagger"], ...] = ("hp", "stagger")


def pick_up(battle: "ClashBattle", action: PlayedCard, index: int) -> Throw:
    """The die at that position on an action's card, not yet rolled."""
    die = battle.facts[action.card].dice[index]
    return Throw(action.fighter, action.id, action.card, index, die.kind, die.roll.low, die.roll.high)


def roll(battle: "ClashBattle", fighter: Fighter, throw: Throw, against: Throw | None, foe: Fighter) -> None:
    """Gives a die its natural roll. It may ask for a real one, and changes nothing but `throw`."""
    card, index = battle.facts[throw.card], throw.index
    limits = battle.modifiers("limits", fighter, foe, throw, against)
    if limits and _bend(throw, limits):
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
    found = battle.modifiers("power", fighter, foe, throw, against)
    if not (found or fighter.next_power):
        return
    bonuses, nullifier = [], None
    for one in found:
        if one.stat == "power":
            bonuses.append(_bonus_of(one))
        else:
            nullifier = nullifier or one
    if bonuses and nullifier:
        bonuses = [Bonus(nullifier.label, 0, nullifier.secret)]
    if fighter.next_power:
        bonuses += fighter.next_power
        fighter.next_power = []
    if bonuses:
        throw.bonuses, total = tuple(bonuses), throw.natural
        for bonus in bonuses:
            total += bonus.amount
        throw.total = total if total > 1 else 1


@lru_cache(maxsize=1024)
def _bonus_of(modifier: Modifier) -> Bonus:
    return Bonus(modifier.label, modifier.amount, modifier.secret)


@lru_cache(maxsize=1024)
def _changes_of(modifier: Modifier) -> tuple[Change, ...]:
    label, stat, amount, secret, qualifiers = modifier
    reached = (bar for bar in _BARS if bar in qualifiers or not qualifiers)
    return tuple(Change(label, bar, amount, stat.endswith("percent"), secret) for bar in reached)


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
    hp_resist, stagger_resist = bars.resistances(battle, foe, throw.kind)
    changes = damage_changes(battle, attacker, throw, against, foe)
    if changes:
        hp = changed(base, changes, "hp", hp_resist)
        stagger = changed(base, changes, "stagger", stagger_resist)
    else:
        hp = base if hp_resist == 1.0 else floor(base * hp_resist + EPSILON)
        stagger = base if stagger_resist == 1.0 else floor(base * stagger_resist + EPSILON)
    pair.blow = blow = Blow(foe.id, base, hp, stagger, hp_resist, stagger_resist, changes)
    floors = "hp floor" in battle.heard or "stagger floor" in battle.heard
    blow.lost = battle.hurt(foe, bars.bearable(battle, foe, "hp", hp) if floors else hp, attacker)
    bars.shake(battle, foe, bars.bearable(battle, foe, "stagger", stagger) if floors else stagger, attacker)
    battle.announce("hit", attacker, foe, throw=throw, against=against, damage=hp)
    if "when hit" in battle.heard:
        battle.announce("when hit", foe, attacker, throw=against, against=throw, damage=hp, struck=True)


def damage_changes(
    battle: "ClashBattle", attacker: Fighter, throw: Throw, against: Throw | None, foe: Fighter
) -> tuple[Change, ...]:
    """What changes the damage of an attack or a Block. Asked once a hit, as it may draw a random number."""
    found = battle.modifiers("dealt", attacker, foe, throw, against)
    if throw.kind != "block":
        found += battle.modifiers("taken", foe, attacker, against, throw)
    changes: tuple[Change, ...] = ()
    for modifier in found:
        changes += _changes_of(modifier)
    return changes


def is_out(fighter: Fighter, action: PlayedCard) -> bool:
    """Whether an effect has just felled or Staggered a die's roller. One forced to play Staggered goes on."""
    return not fighter.hp or (not fighter.stagger and action.progress != "under way")


def _bend(throw: Throw, limits: list[Modifier]) -> bool:
    """Moves a die's minimum and maximum by effects, and says whether either moved."""
    low, high = throw.low, throw.high
    moved = {"min": 0, "max": 0, "min at max": 0, "max at min": 0, "fixed roll": 0}
    for one in limits:
        moved[one.stat] += one.amount
        if not throw.bent or all(one.label != named.label for named in throw.bent):
            throw.bent += (_bonus_of(one),)
    throw.low = max(low + moved["min"], min(low, 1))
    throw.high = max(high + moved["max"], throw.low)
    if moved["fixed roll"]:
        throw.low = throw.high = min(one.amount for one in limits if one.stat == "fixed roll")
    elif moved["min at max"] > moved["max at min"]:
        throw.low = throw.high
    elif moved["max at min"] > moved["min at max"]:
        throw.high = throw.low
    return (throw.low, throw.high) != (low, high)


def changed(base: int, changes: Sequence[Change], bar: str, resist: float) -> int:
    points, times = base, 1.0
    for _, its_bar, amount, percent, _ in changes:
        if its_bar == bar and percent:
            times = min(times * max(0, 100 + amount) / 100, MAX_NUMBER)
        elif its_bar == bar:
            points += amount
    return max(0, floor(points * times * resist + EPSILON))
