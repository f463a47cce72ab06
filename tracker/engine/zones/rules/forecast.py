"""The exact odds of one attack or spell on one target, by the same rules that resolve it."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING

from tracker.engine.zones.content.abilities import Ability
from tracker.engine.zones.rules.attacks import accuracy, bearer, defense_against, high_roll, zone_for
from tracker.engine.zones.rules.checks import sizes_of
from tracker.engine.zones.rules.hits import after_affinity, base_damage
from tracker.engine.zones.state import Check, ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle


@dataclass(slots=True)
class Forecast:
    """No Fabula or Ultima Point is counted on."""

    hit: float
    #: Expected damage after affinities, misses included. Below 0 if the target absorbs it.
    damage: float
    #: The same, counting no more than the HP that the target has.
    hp_loss: float
    #: The chance that the target falls.
    fall: float


@lru_cache(maxsize=1024)
def successes(sizes: tuple[int, int], needed: int) -> tuple[tuple[Check, float], ...]:
    """The ways to meet a number on two bare dice: one check for each High Roll, with its chance."""
    faces = product(range(1, sizes[0] + 1), range(1, sizes[1] + 1))
    met = [check for pair in faces if (check := Check(0, "", "", pair)).meets(needed)]
    ways = Counter(check.high_roll for check in met)
    examples = {check.high_roll: check for check in met}
    return tuple((examples[high], count / (sizes[0] * sizes[1])) for high, count in ways.items())


def forecast(battle: "ZonesBattle", user: ZonesFighter, ability: Ability, target: ZonesFighter) -> Forecast:
    """It changes nothing, and does not ask whether the rules allow the attack."""
    zone = zone_for(user, ability, target)
    target = bearer(battle, user, target)
    outcomes = [(0, 1.0)]
    if ability.rolls:
        needed = defense_against(target, ability) - accuracy(user, ability, zone)
        hits = successes(sizes_of(user, ability.roll), needed)
        outcomes = [(high_roll(ability, check), chance) for check, chance in hits]
    affinity = target.affinity(ability.type)
    odds = Forecast(0.0, 0.0, 0.0, 0.0)
    for high, chance in outcomes:
        damage = after_affinity(base_damage(ability, high), affinity)
        odds.hit += chance
        odds.damage += chance * damage
        odds.hp_loss += chance * (
            target.hp_loss(damage) if damage > 0 else max(target.hp - target.max_hp, damage)
        )
        odds.fall += chance * (0 < target.hp == target.hp_loss(damage))
    return odds
