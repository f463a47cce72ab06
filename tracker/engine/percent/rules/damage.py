"""What an attack is made with, and what it comes to against a fighter's defenses (P2 to P4, P8 to P11)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tracker.engine.core.state import State
from tracker.engine.percent.content.entries import Ability, Infliction
from tracker.engine.percent.content.fields import NORMAL, NORMAL_DEFENSES, quick
from tracker.engine.percent.content.tables import PercentContent, PercentRules
from tracker.engine.percent.rules import numbers
from tracker.engine.percent.rules.checks import Check, skill_check
from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle


@dataclass(slots=True)
class Part(State):
    """One type of an attack's damage: `percent` of `base`, of which the target takes `taken` percent."""

    defense: str
    base: int
    percent: int
    taken: int

    @property
    def potential(self) -> str:
        whole, hundredths = divmod(self.base * self.percent, 100)
        return f"{whole}.{hundredths:02}".rstrip("0").rstrip(".")


@dataclass(slots=True)
class Strike:
    """An attack as far as it can be known without its target."""

    #: None when it counts as unarmed, or is a quick attack.
    weapon: str | None
    #: None for a quick attack, whose `base` is its own damage.
    stat: str | None
    base: int
    percents: dict[str, int]
    #: The defense that its normal damage meets.
    meets: str
    check: Check
    inflicts: list[Infliction]


def counts_as_unarmed(rules: PercentRules, weapon_stat: str, ability_stat: str | None) -> bool:
    if rules.counts_as_unarmed == "any mismatch":
        return ability_stat not in (None, weapon_stat)
    return weapon_stat == "pow" and ability_stat == "knw"


def strike_of(
    battle: "PercentBattle",
    attacker: PercentFighter,
    ability: Ability | None = None,
    modifier: int = 0,
    bonus: Mapping[str, int] | None = None,
) -> Strike:
    content, rules = battle.content, battle.fight.rules
    weapon = content.weapons[attacker.weapon] if attacker.weapon else None
    own_stat = weapon.stat if weapon else "pow"
    stat = (ability.stat if ability else None) or own_stat
    unarmed = counts_as_unarmed(rules, own_stat, stat)
    base, meets = numbers.stat(content, attacker, stat), "energy" if stat == "knw" else "physical"
    skill, inflicts, is_quick = content.unarmed, [], False
    if weapon and not unarmed:
        percents, skill, inflicts = dict(weapon.percent), weapon.skill or skill, weapon.inflicts
        modifier += weapon.to_hit + sum(numbers.rank(content, attacker, one) for one in weapon.advanced)
    elif attacker.attack and not weapon and not unarmed:
        base, kind, to_hit = quick(attacker.attack)
        meets, kind = (kind, NORMAL) if kind in NORMAL_DEFENSES else (meets, kind)
        percents, modifier, is_quick = {kind: 100}, modifier + to_hit, True
    else:
        percents = {NORMAL: rules.unarmed_percent}
    if ability:
        add_up(percents, ability.percent)
        skill, meets, inflicts = ability.skill or skill, ability.defense or meets, inflicts + ability.inflicts
        modifier += ability.to_hit
    for influence in numbers.influences(content, attacker):
        add_up(percents, influence.bonus)
        modifier += influence.to_hit
    add_up(percents, attacker.bonus)
    add_up(percents, bonus or {})
    check = skill_check(battle, attacker, skill, modifier)
    return Strike(
        None if unarmed else attacker.weapon,
        None if is_quick else stat,
        base,
        percents,
        meets,
        check,
        inflicts,
    )


def add_up(percents: dict[str, int], more: Mapping[str, int]) -> None:
    for kind, percent in more.items():
        percents[kind] = percents.get(kind, 0) + percent


def parts_against(content: PercentContent, strike: Strike, target: PercentFighter) -> list[Part]:
    parts = []
    for kind, percent in strike.percents.items():
        if percent > 0:
            defense = strike.meets if kind == NORMAL else kind
            parts.append(Part(defense, strike.base, percent, numbers.defense(content, target, defense)))
    return parts


def flat_part(content: PercentContent, target: PercentFighter, amount: int, kind: str) -> Part:
    """Typed damage that comes from no attack."""
    defense = "physical" if kind == NORMAL else kind
    return Part(defense, amount, 100, numbers.defense(content, target, defense))


def total_of(parts: Iterable[Part]) -> int:
    """Worked in whole numbers, so that the one rounding is exact."""
    return sum(part.base * part.percent * part.taken for part in parts) // 10_000


def working(parts: Iterable[Part]) -> str:
    return " + ".join(f"{part.potential} × {part.taken}%" for part in parts) or "0"


def healing(content: PercentContent, healer: PercentFighter, ability: Ability) -> int:
    return numbers.stat(content, healer, ability.stat or "knw") * ability.heals // 100
