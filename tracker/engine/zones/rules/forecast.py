"""The exact odds of one attack or spell on one target, by the same rules that resolve it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING

from tracker.engine.zones.content.abilities import Ability, Action
from tracker.engine.zones.content.terms import Defense
from tracker.engine.zones.moments import Situation
from tracker.engine.zones.rules import attacks, stats
from tracker.engine.zones.rules.checks import check_terms, critical_from, sizes_of
from tracker.engine.zones.rules.hits import Blow, blow_from
from tracker.engine.zones.state import Check, ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

Sizes = tuple[int, int]


@dataclass(slots=True)
class Forecast:
    """No Fabula or Ultima Point is counted on, nor anything that a fighter only may do."""

    #: Who would take it: the target, or its protector.
    bearer: ZonesFighter
    #: The sum added to the dice, and the number that they have to meet.
    accuracy: stats.Sum
    against: Defense
    defense: stats.Sum
    blow: Blow | None
    contest: bool = False
    hit: float = 0.0
    #: Expected damage after affinities, misses included. Below 0 if the target absorbs it.
    damage: float = 0.0
    #: The same, counting no more than the HP that the target has.
    hp_loss: float = 0.0
    #: The chance that the target falls.
    fall: float = 0.0
    #: Each damage that a hit may do, with its chance.
    outcomes: list[tuple[int, float]] = field(default_factory=list)


def _every_check(sizes: Sizes, modifier: int = 0, critical: int = 6) -> list[Check]:
    faces = product(range(1, sizes[0] + 1), range(1, sizes[1] + 1))
    return [Check(0, "", "", pair, modifier, critical_from=critical) for pair in faces]


@lru_cache(maxsize=1024)
def successes(sizes: Sizes, needed: int, critical: int = 6) -> tuple[tuple[int, float], ...]:
    """The ways to meet a number on two bare dice: each High Roll, with its chance."""
    checks = _every_check(sizes, 0, critical)
    ways = Counter(check.high_roll for check in checks if check.meets(needed))
    return tuple((high, count / len(checks)) for high, count in ways.items())


@lru_cache(maxsize=256)
def _wins(sizes: Sizes, lead: int, other: Sizes) -> tuple[tuple[int, float], ...]:
    """The same for a contest, with so much more added than the other side has."""
    checks, answers = _every_check(sizes, lead), Counter(check.rank for check in _every_check(other))
    ways: Counter[int] = Counter()
    for check in checks:
        ways[check.high_roll] += sum(count for rank, count in answers.items() if check.rank > rank)
    return tuple((high, count / len(checks) / answers.total()) for high, count in ways.items())


def forecast(
    battle: "ZonesBattle",
    user: ZonesFighter,
    key: attacks.Key,
    target: ZonesFighter,
    ability: Ability | None = None,
) -> Forecast:
    """It changes nothing, and does not ask whether the rules allow it. `ability` stands in for the key's."""
    ability = ability or attacks.ability_at(battle.content, key)
    bearer, about = attacks.bearer(battle, user, target), attacks.situation(user, key, [target])
    contest = isinstance(ability, Action) and ability.contest
    about.action = "contest" if contest else None
    terms = check_terms(battle, user, about)
    plus = attacks.accuracy(user, ability, attacks.zone_for(user, ability, target)) + stats.total(terms)
    critical = critical_from(battle, user, about)
    about.targets = about.aimed = about.hit = [bearer.id]
    against = attacks.aimed_against(battle, user, ability, about)
    defense = stats.defense(battle, bearer, against, about)
    odds = Forecast(
        bearer, stats.Sum(plus, terms), against, defense, blow_from(battle, ability, bearer, about)
    )
    sizes = sizes_of(battle, user, ability.roll)
    odds.contest = contest
    if contest:
        theirs = stats.total(check_terms(battle, target, Situation(target.id, action="contest")))
        outcomes = _wins(sizes, plus - theirs, sizes_of(battle, target, ability.roll))
    else:
        outcomes = successes(sizes, defense.total - plus, critical) if ability.rolls else ((0, 1.0),)
    for high_roll, chance in outcomes:
        damage = odds.blow.felt(high_roll) if odds.blow else 0
        odds.outcomes.append((damage, chance))
        odds.hit += chance
        odds.damage += chance * damage
    odds.hp_loss, odds.fall = losses(bearer, odds.outcomes)
    return odds


def losses(bearer: ZonesFighter, outcomes: Iterable[tuple[int, float]]) -> tuple[float, float]:
    """The HP that it can expect to lose, and the chance that it falls."""
    hp, ward, mean, fall = bearer.hp, bearer.ward, 0.0, 0.0
    for damage, chance in outcomes:
        if damage < 0:
            mean += chance * max(hp - bearer.max_hp, damage)
        elif damage - ward >= hp > 0:
            mean += chance * hp
            fall += chance
        elif damage > ward and hp:
            mean += chance * (damage - ward)
    return mean, fall
