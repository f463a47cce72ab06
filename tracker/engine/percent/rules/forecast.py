"""The odds of an attack, exactly, from the functions that play it. Nothing here changes the fight."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from tracker.engine.core.dice import Dice
from tracker.engine.percent.content.entries import Infliction
from tracker.engine.percent.rules.checks import Check, dodge_check, hits, passes, skill_check
from tracker.engine.percent.rules.damage import Part, Strike, parts_against, strike_of, total_of
from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle

_NO_DICE = Dice.parse(0)


@dataclass(slots=True)
class Forecast:
    chance: float
    #: On a hit, with its working.
    damage: int
    parts: list[Part]
    #: Whether a hit takes all the HP that the target has.
    fells: bool
    #: The chance of each status, the hit included.
    statuses: dict[str, float]

    @property
    def expected(self) -> float:
        return self.chance * self.damage


def forecast(
    battle: "PercentBattle", attacker: PercentFighter, target: PercentFighter, ability: str | None = None
) -> Forecast:
    """What `attack` would do now, with any total, modifier or bonus that is waiting."""
    strike = strike_of(battle, attacker, battle.content.abilities[ability] if ability else None)
    return forecast_strike(battle, attacker, strike, target)


def forecast_strike(
    battle: "PercentBattle", attacker: PercentFighter, strike: Strike, target: PercentFighter
) -> Forecast:
    to_hit, plus = _roll(battle, attacker, strike.check)
    dodge, minus = _roll(battle, target, dodge_check(battle, target))
    chance = _chance_to_hit(to_hit, dodge, plus - minus)
    parts = parts_against(battle.content, strike, target)
    damage = total_of(parts)
    escapes: dict[str, float] = {}
    fells = target.hp_loss(damage) == target.hp
    for one in () if fells else strike.inflicts:
        escapes[one.status] = escapes.get(one.status, 1) * _chance_to_resist(battle, target, one)
    statuses = {status: chance * (1 - escape) for status, escape in escapes.items()}
    return Forecast(chance, damage, parts, fells, statuses)


def _roll(battle: "PercentBattle", fighter: PercentFighter, check: Check) -> tuple[Dice, int]:
    return (battle.fight.rules.roll, check.plus) if fighter.total is None else (_NO_DICE, fighter.total)


@lru_cache(maxsize=8)
def _spread(dice: Dice) -> dict[int, float]:
    return dice.spread()


@lru_cache(maxsize=8)
def _margins(to_hit: Dice, dodge: Dice) -> dict[int, float]:
    """The chance of each difference between two rolls."""
    against = tuple(die._replace(sign=-die.sign) for die in dodge.faces)
    low, high = to_hit.low - dodge.high, to_hit.high - dodge.low
    return Dice("", to_hit.faces + against, to_hit.plus - dodge.plus, low, high).spread()


@lru_cache(maxsize=1024)
def _chance_to_hit(to_hit: Dice, dodge: Dice, edge: int) -> float:
    return _tidy(sum(chance for margin, chance in _margins(to_hit, dodge).items() if hits(margin + edge, 0)))


def _chance_to_resist(battle: "PercentBattle", victim: PercentFighter, infliction: Infliction) -> float:
    status, rules = battle.content.statuses[infliction.status], battle.fight.rules
    if not status.resist:
        return 0
    dc = status.dc if infliction.dc is None else infliction.dc
    # A waiting modifier will have gone into the dodge.
    plus = skill_check(battle, victim, status.resist).plus - victim.modifier
    return _tidy(
        sum(chance for dice, chance in _spread(rules.roll).items() if passes(rules, dice + plus, dc))
    )


def _tidy(chance: float) -> float:
    """A certainty is 1, whatever the sum of many small floats says."""
    return round(float(chance), 12)
