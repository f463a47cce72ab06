"""Attacks, spells, consumables and hazards in a few words, for prompts and sheets."""

from tracker.engine.core.words import signed
from tracker.engine.zones.content.abilities import Ability, Armor, Effect, Gear

_BONUSES = {
    "defense_bonus": "Def",
    "magic_defense_bonus": "M.Def",
    "initiative": "initiative",
    "accuracy_bonus": "accuracy",
    "magic_bonus": "magic",
    "hp_bonus": "HP",
    "mp_bonus": "MP",
    "ip_bonus": "IP",
    "slots": "slots",
}


def effect_text(effect: Effect) -> str:
    """Such as `HR+10 fire, slow`."""
    parts = []
    if effect.damage is not None:
        rolled = isinstance(effect, Ability) and effect.rolls and effect.high_roll
        amount = f"HR{signed(effect.damage)}" if rolled else effect.damage
        parts.append(f"{amount} {'damage' if effect.type == 'untyped' else effect.type}")
    parts += [f"+{amount} {bar}" for amount, bar in ((effect.heals, "HP"), (effect.restores, "MP")) if amount]
    parts += effect.inflicts
    parts += [f"Seals {part}" for part in effect.seals]
    parts += [f"cures {' '.join(effect.cures)}"] * bool(effect.cures)
    return ", ".join(parts)


def reach_text(ability: Ability) -> str:
    """Such as `melee ×2, 10 MP each`."""
    many = " all" if ability.battlefield else f" ×{ability.targets}" * (ability.targets > 1)
    reach = (ability.range if ability.aim == "enemy" else ability.aim) + many
    return reach + (f", {ability.mp} MP{' each' * ability.per_target}" if ability.mp else "")


def check_text(ability: Ability) -> str:
    """Such as `DEX+MIG+1`; empty if it needs no check."""
    return ability.roll.upper() + signed(ability.accuracy) * bool(ability.accuracy) if ability.rolls else ""


def ability_text(ability: Ability) -> str:
    return ", ".join(filter(None, (effect_text(ability), reach_text(ability))))


def gear_text(gear: Gear) -> str:
    fixed = gear.defense if isinstance(gear, Armor) else None
    said = [] if fixed is None else [f"Def {fixed}"]
    said += [f"{signed(bonus)} {name}" for key, name in _BONUSES.items() if (bonus := getattr(gear, key))]
    said += [f"{kind} {affinity}" for kind, affinity in gear.affinities.items()]
    return ", ".join([*said, *(f"never {status}" for status in gear.immunities), *gear.reminders])
