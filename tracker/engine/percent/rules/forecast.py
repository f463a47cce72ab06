"""The odds of an action, from the functions that play it. Nothing here leaves the fight changed."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from tracker.engine.core.dice import Dice
from tracker.engine.core.state import Granted
from tracker.engine.percent.moments import ACTING, DEFENDING, STATS, ActionDetails, Foreseen
from tracker.engine.percent.rules import bars, statuses, usage
from tracker.engine.percent.rules.attacks import Attack, sure_to_hit
from tracker.engine.percent.rules.checks import Check, dodge_check, hits, passes
from tracker.engine.percent.rules.damage import Damage, damage_of
from tracker.engine.percent.rules.strikes import Strike, roll_to_hit, strike_of
from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle

_NO_DICE = Dice.parse(0)
#: For each moment of an attack that either fighter may hear: what gives its outcomes, from its details.
Moments = Mapping[str, Callable[..., list[Foreseen]]]


@dataclass(slots=True)
class Forecast:
    strike: Strike
    to_hit: Check
    #: None if it cannot be dodged.
    dodge: Check | None
    #: Of each hit, and what each deals.
    chance: float
    blow: Damage
    hits: int = 1
    #: What effects are sure to add to each hit, and what those left to chance add to the whole, on average.
    extra: int = 0
    windfall: float = 0
    #: Whether it takes all the HP that the target has, if every hit lands.
    fells: bool = False
    #: The chance of each status on the target, the hit included.
    statuses: dict[str, float] = field(default_factory=dict)
    #: All else that may come of it, with the hit in its chance. Over 1, that is how often.
    also: list[Foreseen] = field(default_factory=list)

    @property
    def damage(self) -> int:
        """If every hit lands."""
        return (self.blow.total + self.extra) * self.hits

    @property
    def expected(self) -> float:
        return self.chance * self.damage + self.windfall


def forecast(
    battle: "PercentBattle",
    attacker: PercentFighter,
    target: PercentFighter,
    ability: str | None = None,
    given: Attack | None = None,
) -> Forecast:
    """What `attack` would do now, with any total, modifier or bonus that is waiting."""
    moments = _moments(battle, attacker, target, ability)
    odds, landed = _damage(battle, attacker, target, ability, given, moments)
    _add_outcome(battle, attacker, target, odds, landed, moments)
    return odds


def forecast_damage(
    battle: "PercentBattle", attacker: PercentFighter, target: PercentFighter, ability: str | None
) -> Forecast:
    """The same, without its `statuses` and `also`."""
    return _damage(battle, attacker, target, ability, None, _moments(battle, attacker, target, ability))[0]


def _moments(
    battle: "PercentBattle", attacker: PercentFighter, target: PercentFighter, ability: str | None
) -> Moments:
    mine, theirs = battle.concerns(attacker, ability), battle.concerns(target)
    found = {
        moment: partial(battle.foresee, moment, attacker, target) for moment in mine.intersection(ACTING)
    }
    for moment in theirs.intersection(DEFENDING):
        found[moment] = partial(battle.foresee, moment, target, attacker)
    return found


def _at(moments: Moments, *names: str, **details: Any) -> list[Foreseen]:
    return [one for name in names if name in moments for one in moments[name](**details)]


def _damage(
    battle: "PercentBattle",
    attacker: PercentFighter,
    target: PercentFighter,
    ability: str | None,
    given: Attack | None,
    moments: Moments,
) -> tuple[Forecast, list[Foreseen]]:
    """With what else the attacker's effects do at each hit."""
    attack = given or Attack(attacker.id, [target.id], ability)
    odds = _bare(battle, attacker, target, attack) if given else _remembered(battle, attacker, target, attack)
    rest = []
    if moments:
        action, opening = odds.strike.action, ("use", "attack") if ability else ("attack",)
        before = [] if attack.number else _at(moments, *opening, "targeted", action=action)
        rolled = {"action": action, "spreads": partial(_spread_on_a_hit, battle, attacker, target, odds)}
        landing = _at(moments, "hitting", "being hit", **rolled)
        if changes := [one for one in before + landing if one.what in STATS]:
            odds = _with_changes(battle, attacker, target, attack, changes)
        odds.also += [one for one in before if one.what not in STATS or one.lasts != "action"]
        landed = [one for one in landing if one.lasts != "blow"]
        for one in landed + _at(moments, "hit", "reach", **rolled, damage=odds.blow.total):
            if one.fighter == target.id and one.what == "damage" and one.chance >= 1:
                odds.extra += one.amount
            else:
                rest.append(one)
    odds.fells = target.hp_loss(odds.damage) == target.hp
    return odds, rest


def _remembered(
    battle: "PercentBattle", attacker: PercentFighter, target: PercentFighter, attack: Attack
) -> Forecast:
    """The same attack on the same fighter is asked about at every turn."""
    memo, key = battle.memo, battle.effects.forecast_key(attacker, target, attack.ability)
    if memo is None or key is None:
        return _bare(battle, attacker, target, attack)
    if (known := memo.get(key)) is None:
        known = memo[key] = _bare(battle, attacker, target, attack)
    return Forecast(known.strike, known.to_hit, known.dodge, known.chance, known.blow, known.hits)


def _bare(
    battle: "PercentBattle", attacker: PercentFighter, target: PercentFighter, attack: Attack
) -> Forecast:
    strike = strike_of(battle, attacker, attack.action(battle, attacker), target, attack.bonus)
    check = roll_to_hit(battle, attacker, strike, target)
    check.modifier += attack.modifier
    dodge, chance = None, 1.0
    if not sure_to_hit(battle, attacker, target, strike.action):
        dodge = dodge_check(battle, target, attacker, action=strike.action)
        (to_hit, plus), (to_dodge, minus) = (
            _roll(battle, attacker, check),
            _roll(battle, target, dodge),
        )
        chance = _chance_to_hit(to_hit, to_dodge, plus - minus)
    count = 1 if attack.number > 1 else usage.times_hit(battle, attacker, target, strike.action)
    return Forecast(strike, check, dodge, chance, damage_of(battle, attacker, strike, target), count)


def _with_changes(
    battle: "PercentBattle",
    attacker: PercentFighter,
    target: PercentFighter,
    attack: Attack,
    changes: Sequence[Foreseen],
) -> Forecast:
    """With what effects would change as it is made. Each that is left to chance is weighed by itself."""
    with _assuming(battle, (one for one in changes if one.chance >= 1)):
        odds = _bare(battle, attacker, target, attack)
        plain = odds.expected
        for change in (one for one in changes if one.chance < 1):
            with _assuming(battle, [change]):
                odds.windfall += change.chance * (_bare(battle, attacker, target, attack).expected - plain)
            if change.lasts in ("action", "blow"):
                odds.also.append(change)
    return odds


@contextmanager
def _assuming(battle: "PercentBattle", changes: Iterable[Foreseen]) -> Iterator[None]:
    bearers = []
    for one in changes:
        bearers.append(battle.by_id[one.fighter])
        bearers[-1].granted.append(
            Granted(one.label, "", stat=one.what, amount=one.amount, qualifiers=list(one.qualifiers))
        )
    try:
        yield
    finally:
        for bearer in bearers:
            bearer.granted.pop()


def _add_outcome(
    battle: "PercentBattle",
    attacker: PercentFighter,
    target: PercentFighter,
    odds: Forecast,
    landed: list[Foreseen],
    moments: Moments,
) -> None:
    action, blows = odds.strike.action, odds.chance * odds.hits
    any_hit = 1 - (1 - odds.chance) ** odds.hits
    inflicted = [
        (one.status, chance_to_afflict(battle, target, one.status, one.dc, attacker))
        for one in odds.strike.inflicts
    ]
    for one in landed:
        if one.fighter == target.id and one.what == "status":
            inflicted.append((one.qualifiers[0], one.chance))
        else:
            odds.also.append(one._replace(chance=one.chance * blows))
    escapes: dict[str, float] = {}
    if target.hp_loss(odds.blow.total) != target.hp:
        for status, chance in inflicted:
            escapes[status] = escapes.get(status, 1) * (1 - chance)
    for status, escape in escapes.items():
        odds.statuses[status] = _tidy(1 - (1 - odds.chance * (1 - escape)) ** odds.hits)
    if "ability" in action and any_hit:
        odds.also += [one._replace(chance=any_hit) for one in _aid(battle, attacker, attacker, action)]
    chances = {
        "kill": odds.fells * odds.chance**odds.hits,
        "miss": odds.hits - blows,
        "used": 1,
        "when hit": 0 if odds.fells else blows,
        "dodge": odds.hits - blows,
        "attacked": 1 - odds.fells * any_hit,
    }
    for moment, chance in chances.items():
        if chance and moment in moments:
            found = moments[moment](action=action, damage=odds.blow.total)
            odds.also += [one._replace(chance=one.chance * chance) for one in found]


def forecast_help(
    battle: "PercentBattle", helper: PercentFighter, target: PercentFighter, ability: str
) -> list[Foreseen]:
    """What an ability that is no attack would do, with that one target."""
    action = usage.action_of(battle, helper, ability)
    action["targets"] = [target.id]
    moments = _moments(battle, helper, target, ability)
    return _aid(battle, helper, target, action) + _at(moments, "use", "reach", "used", action=action)


def _aid(
    battle: "PercentBattle", helper: PercentFighter, target: PercentFighter, action: ActionDetails
) -> list[Foreseen]:
    """What an ability's `heals`, `cures` and `grants` would do."""
    ability = battle.content.abilities[action["ability"]]
    found = []
    if ability.heals:
        told = bars.recovery(battle, target, bars.healing(battle, helper, ability), helper, action=action)
        found.append(Foreseen(ability.name, 1, target.id, "hp", told.worth))
    for what, ids in (("cure", ability.cures), ("status", ability.grants)):
        for id in ids:
            found.append(Foreseen(ability.name, 1, target.id, what, qualifiers=(id,)))
    return found


def _spread_on_a_hit(
    battle: "PercentBattle", attacker: PercentFighter, target: PercentFighter, odds: Forecast, what: str
) -> dict[int, float]:
    """The chance of each "natural" roll, or each "margin", given that the attack hits."""
    to_hit, plus = _roll(battle, attacker, odds.to_hit)
    if not odds.dodge:
        return _spread(to_hit) if what == "natural" else {0: 1}
    dodge, minus = _roll(battle, target, odds.dodge)
    edge = plus - minus
    if what == "natural":
        found = {
            n: likely * _chance_to_hit(_NO_DICE, dodge, edge + n) for n, likely in _spread(to_hit).items()
        }
    else:
        found = {n + edge: likely for n, likely in _margins(to_hit, dodge).items() if hits(n + edge, 0)}
    return {n: likely / odds.chance for n, likely in found.items()} if odds.chance else {}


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


def chance_to_pass(battle: "PercentBattle", fighter: PercentFighter, check: Check, dc: int) -> float:
    """For a roll that follows a dodge, into which a waiting modifier will have gone."""
    rules = battle.fight.rules
    least = dc if passes(rules, dc, dc) else dc + 1
    return _chance_to_hit(rules.roll, _NO_DICE, check.plus - fighter.modifier - least)


def chance_to_afflict(
    battle: "PercentBattle",
    victim: PercentFighter,
    id: str,
    dc: int | None,
    by: PercentFighter,
    skill: str | None = None,
) -> float:
    status = battle.content.statuses[id]
    if statuses.is_immune(battle, victim, id):
        return 0
    if not (skill := skill or status.resist):
        return 1
    dc = statuses.raised_dc(battle, victim, id, status.dc if dc is None else dc, by)
    return 1 - chance_to_pass(battle, victim, statuses.resistance(battle, victim, id, skill, by), dc)


def _tidy(chance: float) -> float:
    """A certainty is 1, whatever the sum of many small floats says."""
    return round(float(chance), 12)
