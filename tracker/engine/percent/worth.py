"""What an action is worth, in HP, by its forecast. The policy chooses by this."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tracker.engine.percent.content.entries import Status
from tracker.engine.percent.content.fields import quick
from tracker.engine.percent.moments import BAD_STATS, STATS, Foreseen
from tracker.engine.percent.rules.forecast import forecast, forecast_help
from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle

#: Felling a foe is worth this many of its turns, and a blow earns its share of that.
TURNS_DENIED = 4
#: A healing that the party's plan calls for comes before all else.
_CALLED_FOR = 1000
#: How many turns a lasting effect is taken to count for, unless it says.
_USUAL_TURNS = 3
#: How much of each stat is worth one of its bearer's turns. Any other change is worth half a turn.
_A_TURN = {
    **dict.fromkeys(("rank", "rolls", "to hit", "dodge roll"), 20),
    **dict.fromkeys(("bonus", "boost", "defense", "dealt times", "taken times"), 100),
    **dict.fromkeys(("cannot act", "more hits"), 1),
}
#: And what a point of these is worth, in HP a turn.
_A_POINT = {"pow": 0.5, "knw": 0.5, "dex": 0.1, "dealt": 0.5, "taken": 0.5}


def worth_of(
    battle: "PercentBattle", fighter: PercentFighter, id: str | None, target: PercentFighter
) -> float:
    if id and battle.content.aims[id] != "enemy":
        return worth_to(battle, fighter, forecast_help(battle, fighter, target, id))
    odds = forecast(battle, fighter, target, id)
    worth = odds.chance * _harm(target, odds.damage) + odds.windfall
    for status, chance in odds.statuses.items():
        if not target.affliction(status):
            worth += chance * _weight(battle.content.statuses[status], target)
    return worth + worth_to(
        battle, fighter, (one for one in odds.also if one.lasts not in ("action", "blow"))
    )


def worth_to(battle: "PercentBattle", fighter: PercentFighter, outcomes: Iterable[Foreseen]) -> float:
    """What is good for its own side counts, and what is good for the other counts against."""
    worth = 0.0
    for one in outcomes:
        whose = battle.by_id[one.fighter]
        worth += one.chance * _good(battle, one, whose, fighter) * (1 if whose.side == fighter.side else -1)
    return worth


def _good(
    battle: "PercentBattle", outcome: Foreseen, fighter: PercentFighter, actor: PercentFighter
) -> float:
    """How good it is for the fighter that it happens to."""
    what, amount = outcome.what, outcome.amount
    if what == "damage" or (what == "hp" and amount < 0):
        return -_harm(fighter, abs(amount))
    if what == "hp":
        missing = fighter.max_hp - fighter.hp
        worth = min(amount, missing) * 2 * (missing / fighter.max_hp) ** 2
        if actor.side == fighter.side == "party" and battle.plan.heals_below is not None:
            return worth + _CALLED_FOR if battle.plan.wants_healed(fighter.hp, fighter.max_hp) else 0
        return worth
    if what == "mp":
        return max(-fighter.mp, min(amount, fighter.max_mp - fighter.mp)) / 2
    if what == "ward":
        return max(0, amount - fighter.ward) / 2
    if what == "attack":
        return _turn_worth(fighter) * amount / 100
    if what in ("status", "cure"):
        status = battle.content.statuses[outcome.qualifiers[0]]
        if (fighter.affliction(outcome.qualifiers[0]) is None) == (what == "cure"):
            return 0
        # One that its keys do not show to harm is taken to be what its giver would want.
        bad = status.harms or (fighter.side == actor.side) == (what == "cure")
        return _weight(status, fighter) * (1 if bad == (what == "cure") else -1)
    if any(one.label == outcome.label for one in fighter.granted):
        return 0
    if what not in STATS:
        return _turn_worth(fighter) / 2 * _turns(outcome.lasts) * (1 if fighter.side == actor.side else -1)
    return _change_worth(what, amount, fighter) * _turns(outcome.lasts)


def _harm(fighter: PercentFighter, damage: int) -> float:
    lost = min(damage, fighter.hp)
    return lost + lost / max(1, fighter.hp) * TURNS_DENIED * _turn_worth(fighter)


def _turn_worth(fighter: PercentFighter) -> float:
    """Roughly the damage of one of its turns, misses included."""
    return (
        quick(fighter.attack).damage if fighter.attack else max(fighter.pow, fighter.knw, fighter.dex)
    ) / 2


def _turns(lasts: str) -> int:
    count = lasts.split()[0] if lasts else ""
    return int(count) if count.isdigit() else _USUAL_TURNS if lasts == "fight" else 1


def _change_worth(stat: str, amount: int, bearer: PercentFighter) -> float:
    """For one turn."""
    if stat in _A_POINT:
        worth = amount * _A_POINT[stat]
    else:
        worth = _turn_worth(bearer) * amount / _A_TURN.get(stat, 2 * abs(amount) or 1)
    return -worth if stat in BAD_STATS else worth


def _weight(status: Status, bearer: PercentFighter) -> float:
    """Roughly what a status is worth over its life, for good or ill."""
    changes = (one for found in status.changes.values() for one in found)
    each_turn = sum(abs(_change_worth(one.stat, one.amount, bearer)) for one in changes)
    each_turn += status.damage + status.heals + len(status.effects) * _turn_worth(bearer) / 2
    return each_turn * (status.turns or status.check_every)
