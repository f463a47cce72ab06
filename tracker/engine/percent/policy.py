"""A sensible choice for whoever is up: `auto`, and both sides of a simulated fight.

Every choice is weighed in HP, by the forecast, and no luck is used.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tracker.engine.core.agenda import Task
from tracker.engine.core.content.fields import Side
from tracker.engine.core.tagged import tagged
from tracker.engine.percent import legal
from tracker.engine.percent.content.entries import Ability, Status
from tracker.engine.percent.content.fields import quick
from tracker.engine.percent.rules import numbers, turns
from tracker.engine.percent.rules.actions import Spend, action
from tracker.engine.percent.rules.damage import healing, strike_of
from tracker.engine.percent.rules.forecast import forecast_strike
from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle

#: An ability with few uses has to be this much better than one with no limit.
THRIFT = 1.15
#: Felling a foe is worth this many of its turns, and a blow earns its share of that.
TURNS_DENIED = 4


class Plan(NamedTuple):
    worth: float
    ability: str | None
    targets: list[PercentFighter]


def play_sensibly(battle: "PercentBattle") -> None:
    """Queues an action for whoever is up, if it has one to take. The step that follows moves on."""
    if (fighter := battle.active()) and not turns.TURNS.why_not(battle, fighter):
        battle.then(Improvise(fighter.id))
        battle.then(turns.EndTurn(fighter.id))


def to_play(battle: "PercentBattle") -> PercentFighter | None:
    """Whoever is up or, if it has acted, whoever is next in this round."""
    if battle.fight.phase == "setup" or not battle.fight.round:
        return None
    fighter = battle.able(battle.fight.up or "")
    return fighter if fighter and fighter.turn != "done" else turns.next_due(battle)


@tagged("percent.improvise")
class Improvise(Task):
    """Chooses only as it runs, since the statuses at the start of a turn may change what is best."""

    fighter: str

    def run(self, battle: "PercentBattle") -> None:
        if fighter := battle.able(self.fighter):
            plan = best_plan(battle, fighter)
            battle.then(action(battle, fighter, plan.targets, plan.ability) if plan else Spend(fighter.id))


@tagged("percent.play_side")
class PlaySide(Task):
    """Plays turn after turn, until the other side's comes or the round is over."""

    side: Side

    def run(self, battle: "PercentBattle") -> None:
        fighter = to_play(battle)
        if fighter and fighter.side == self.side:
            if fighter is battle.active() and not turns.TURNS.why_not(battle, fighter):
                play_sensibly(battle)
            else:
                battle.then(turns.MoveOn())
            battle.then(self)


def best_plan(battle: "PercentBattle", fighter: PercentFighter) -> Plan | None:
    return max(_plans(battle, fighter), key=lambda plan: plan.worth, default=None)


def ranked(
    battle: "PercentBattle", fighter: PercentFighter, id: str | None
) -> list[tuple[float, PercentFighter]]:
    """Whom an attack or an ability could be used on, best first, with what each is worth."""
    ability = battle.content.abilities[id] if id else None
    if ability and ability.helps:
        friends = legal.targets(battle, fighter, ability)
        weighed = [(_help_worth(battle, fighter, ability, friend), friend) for friend in friends]
    else:
        weighed = list(_blows(battle, fighter, ability))
    return sorted(weighed, key=lambda pair: (pair[1].hidden and pair[1].side != fighter.side, -pair[0]))


def _plans(battle: "PercentBattle", fighter: PercentFighter) -> Iterator[Plan]:
    for id in (None, *fighter.abilities):
        if id and legal.against_using(battle, fighter, id):
            continue
        left = numbers.uses_left(battle.content, fighter, id) if id else None
        reach = (battle.content.abilities[id].targets if id else None) or 1
        choices = ranked(battle, fighter, id)
        # Nobody aims at a hidden foe while there is one in sight.
        seen = [pair for pair in choices if not pair[1].hidden or pair[1].side == fighter.side]
        if chosen := (seen or choices)[:reach]:
            worth = sum(worth for worth, _ in chosen) / (THRIFT if left else 1)
            yield Plan(worth, id, [target for _, target in chosen])


def _blows(
    battle: "PercentBattle", fighter: PercentFighter, ability: Ability | None
) -> Iterator[tuple[float, PercentFighter]]:
    strike = strike_of(battle, fighter, ability)
    for foe in legal.targets(battle, fighter, ability):
        odds = forecast_strike(battle, fighter, strike, foe)
        lost = min(odds.damage, foe.hp)
        worth = odds.chance * (lost + lost / foe.hp * TURNS_DENIED * _turn_worth(foe))
        for status, chance in odds.statuses.items():
            if not foe.affliction(status):
                worth += chance * _weight(battle.content.statuses[status], foe)
        yield worth, foe


def _help_worth(
    battle: "PercentBattle", helper: PercentFighter, ability: Ability, friend: PercentFighter
) -> float:
    statuses, missing = battle.content.statuses, friend.max_hp - friend.hp
    worth = min(healing(battle.content, helper, ability), missing) * 2 * (missing / friend.max_hp) ** 2
    worth += sum(_weight(statuses[id], friend) for id in ability.cures if friend.affliction(id))
    return worth + sum(_weight(statuses[id], friend) for id in ability.grants if not friend.affliction(id))


def _turn_worth(fighter: PercentFighter) -> float:
    """Roughly the damage of one of its turns, misses included."""
    return (
        quick(fighter.attack).damage if fighter.attack else max(fighter.pow, fighter.knw, fighter.dex)
    ) / 2


def _weight(status: Status, bearer: PercentFighter) -> float:
    """Roughly what a status is worth over its life, for good or ill."""
    turn = _turn_worth(bearer)
    points = sum(map(abs, [*status.defenses.values(), *status.bonus.values()])) / 100
    rolls = (abs(status.to_hit) + abs(status.dodge) + sum(map(abs, status.skills.values()))) / 20
    stats = (abs(status.stats.pow) + abs(status.stats.knw)) / 2 + abs(status.stats.dex) / 10
    each_turn = status.damage + status.heals + stats + turn * (status.loses_turn + points + rolls)
    return each_turn * (status.turns or status.check_every)
