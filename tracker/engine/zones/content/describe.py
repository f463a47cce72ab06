"""Attacks, spells, consumables and hazards in a few words, for prompts and sheets."""

from tracker.engine.core.words import signed
from tracker.engine.zones.content.abilities import Ability, Armor, Gear, Payload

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


def effect_text(effect: Payload) -> str:
    """Such as `HR+10 fire, slow`."""
    parts = []
    if effect.damage is not None and effect.deals_damage:
        rolled = isinstance(effect, Ability) and effect.rolls and effect.high_roll
        amount = f"HR{signed(effect.damage)}" if rolled else effect.damage
        parts.append(f"{amount} {'damage' if effect.type == 'untyped' else effect.type}")
    parts += [f"+{amount} {bar}" for amount, bar in ((effect.heals, "HP"), (effect.restores, "MP")) if amount]
    parts += effect.inflicts
    parts += [f"Seals {part}" for part in effect.seals]
    if effect.cures:
        parts.append(f"cures {' '.join(effect.cures)}")
    return ", ".join(parts)


def reach_text(ability: Ability) -> str:
    """Such as `melee ×2, 10 MP each`."""
    reach: str = ability.range if ability.aim == "enemy" else ability.aim
    if ability.battlefield:
        reach += " all"
    elif ability.targets > 1:
        reach += f" ×{ability.targets}"
    return f"{reach}, {cost_text(ability)}" if ability.mp else reach


def cost_text(ability: Ability) -> str:
    if not ability.mp:
        return ""
    return f"{ability.mp} MP each" if ability.per_target else f"{ability.mp} MP"


def check_text(ability: Ability) -> str:
    """Such as `DEX+MIG+1`; empty if it needs no check."""
    if not ability.rolls:
        return ""
    return ability.roll.upper() + (signed(ability.accuracy) if ability.accuracy else "")


def ability_text(ability: Ability) -> str:
    return ", ".join(filter(None, (effect_text(ability), reach_text(ability))))


def gear_text(gear: Gear) -> str:
    fixed = gear.defense if isinstance(gear, Armor) else None
    said = [] if fixed is None else [f"Def {fixed}"]
    said += [f"{signed(bonus)} {name}" for key, name in _BONUSES.items() if (bonus := getattr(gear, key))]
    said += [f"{kind} {affinity}" for kind, affinity in gear.affinities.items()]
    return ", ".join([*said, *(f"never {status}" for status in gear.immunities), *gear.reminders])
