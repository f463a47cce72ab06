"""HP, Stagger and Light: losing and regaining them, resistances, and being Staggered (C4 to C6)."""

from typing import TYPE_CHECKING, Literal

from tracker.engine.clash.content.dice import DAMAGE_TYPES, Kind
from tracker.engine.clash.content.key_pages import FRAGILE, multiplier
from tracker.engine.clash.events import BAR_NAMES, BarMoved, BarName, MaximumMoved, Staggered
from tracker.engine.clash.resolve import actions
from tracker.engine.clash.state import Fighter
from tracker.engine.core.events import Did
from tracker.engine.core.limits import MAX_NUMBER

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle


def resistances(battle: "ClashBattle", fighter: Fighter, kind: Kind) -> tuple[float, float]:
    """What multiplies that type's damage to its HP and to its Stagger."""
    if not fighter.stagger:
        return FRAGILE, FRAGILE
    hp, stagger = fighter.resist.get(kind, 1.0), fighter.stagger_resist.get(kind, 1.0)
    if "resistance" in battle.heard:
        for change in battle.modifiers("resistance", fighter):
            _, level, *about = change.qualifiers
            if kind in about or not set(about).intersection(DAMAGE_TYPES):
                hp = multiplier(level) if "hp" in about else hp
                stagger = multiplier(level) if "stagger" in about else stagger
    return hp, stagger


def bearable(battle: "ClashBattle", fighter: Fighter, bar: Literal["hp", "stagger"], amount: int) -> int:
    """So much of a loss as leaves the bar no lower than any effect lets it fall."""
    stat = "hp floor" if bar == "hp" else "stagger floor"
    if stat not in battle.heard or not (floors := battle.modifiers(stat, fighter)):
        return amount
    floor = max(floors, key=lambda one: one.amount)
    room = max(0, fighter.hp + fighter.ward - floor.amount if bar == "hp" else fighter.stagger - floor.amount)
    if amount <= room:
        return amount
    why = "" if floor.secret else f" ({floor.label})"
    battle.emit(Did(fighter.id, f"can lose no more {BAR_NAMES[bar]}{why}"))
    return room


def lose_hp(
    battle: "ClashBattle", fighter: Fighter, amount: int, by: Fighter | None = None, cause: str = ""
) -> int:
    """Damage that no resistance changes. Gives the HP lost. A death by a status has no `by`."""
    if not fighter.hp or (amount := bearable(battle, fighter, "hp", amount)) <= 0:
        return 0
    left = fighter.hp - max(0, amount - fighter.ward)
    battle.emit(
        BarMoved(fighter.id, "hp", -amount, max(0, left), cause, by.id if by else None, max(0, -left))
    )
    return battle.hurt(fighter, amount, by)


def recover_hp(battle: "ClashBattle", fighter: Fighter, amount: int, cause: str = "") -> int:
    """Gives the HP gained. Only the GM's `heal` raises the fallen."""
    if amount > 0 and "recovery" in battle.heard:
        changes = battle.modifiers("recovery", fighter)
        percent = sum(one.amount for one in changes if one.stat == "recovery percent")
        amount += sum(one.amount for one in changes if one.stat == "recovery")
        amount = max(0, amount) * (100 + percent) // 100
    gained = min(amount, fighter.max_hp - fighter.hp)
    if gained <= 0 or not fighter.hp:
        return 0
    fighter.hp += gained
    if battle.logged:
        battle.emit(BarMoved(fighter.id, "hp", gained, fighter.hp, cause))
    if "healed" in battle.heard:
        battle.announce("healed", fighter, damage=gained)
    return gained


def lose_stagger(
    battle: "ClashBattle", fighter: Fighter, amount: int, by: Fighter | None = None, cause: str = ""
) -> int:
    """Stagger damage that no resistance changes. Gives the Stagger lost."""
    amount = bearable(battle, fighter, "stagger", amount)
    lost = min(amount, fighter.stagger)
    if lost <= 0 or not fighter.hp:
        return 0
    if battle.logged:
        left = fighter.stagger - lost
        battle.emit(BarMoved(fighter.id, "stagger", -amount, left, cause, by.id if by else None))
    shake(battle, fighter, lost, by)
    return lost


def recover_stagger(battle: "ClashBattle", fighter: Fighter, amount: int, cause: str = "") -> int:
    """Gives the Stagger gained, which is none while it is Staggered."""
    gained = min(amount, fighter.max_stagger - fighter.stagger)
    if gained <= 0 or not fighter.stagger or not fighter.hp:
        return 0
    fighter.stagger += gained
    battle.emit(BarMoved(fighter.id, "stagger", gained, fighter.stagger, cause))
    return gained


def change_light(battle: "ClashBattle", fighter: Fighter, amount: int, cause: str = "") -> int:
    """Restores Light, or takes it if `amount` is below 0. Gives the change."""
    change = max(-fighter.light, min(amount, fighter.max_light - fighter.light))
    if change:
        fighter.light += change
    if change and battle.logged:
        battle.emit(BarMoved(fighter.id, "light", change, fighter.light, cause))
    return change


def resize(battle: "ClashBattle", fighter: Fighter, bar: BarName, change: int, cause: str = "") -> None:
    """Moves a maximum. A bar grows with it, unless its fighter is down or Staggered."""
    old, level = getattr(fighter, f"max_{bar}"), getattr(fighter, bar)
    new = max(0 if bar == "light" else 1, min(old + change, MAX_NUMBER))
    if new == old:
        return
    setattr(fighter, f"max_{bar}", new)
    setattr(fighter, bar, min(new, level + max(0, new - old) if level or bar == "light" else 0))
    battle.emit(MaximumMoved(fighter.id, bar, new - old, new, cause))


def shake(battle: "ClashBattle", fighter: Fighter, amount: int, by: Fighter | None) -> None:
    """Takes Stagger, with all that may follow. Tell of the blow first."""
    if amount < fighter.stagger:
        fighter.stagger -= amount
    elif fighter.stagger:
        fighter.stagger = 0
        stagger(battle, fighter, by)


def stagger(battle: "ClashBattle", fighter: Fighter, by: Fighter | None) -> None:
    """A fighter's Stagger has reached 0."""
    fighter.staggered_in = battle.fight.round
    if not fighter.hp:
        return
    battle.emit(Staggered(fighter.id, by.id if by else None))
    actions.lose_all(battle, fighter)
    battle.announce("when staggered", fighter, by)
    if by and by.side != fighter.side:
        battle.announce("stagger", by, fighter)


def recover_if_due(battle: "ClashBattle", fighter: Fighter) -> None:
    """As a round ends, fills the bar of a Staggered fighter whose time is up."""
    fight = battle.fight
    if fight.round >= (fighter.staggered_in or 0) + (fight.rules.stagger_lasts == "next round"):
        fighter.stagger, fighter.staggered_in = fighter.max_stagger, None
        battle.emit(Did(fighter.id, "is no longer Staggered"))
        battle.announce("unstaggered", fighter)
