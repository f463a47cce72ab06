"""A sensible choice for whoever is up: `auto`, and both sides of a simulated fight.

Every choice is weighed in HP, by the forecast, and no dice are used. A fighter with a pattern plays that.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tracker.engine.core.agenda import Task
from tracker.engine.core.content.fields import Side
from tracker.engine.core.encounters import aiming, patterns
from tracker.engine.core.encounters.events import PassedOver
from tracker.engine.core.tagged import tagged
from tracker.engine.percent import legal
from tracker.engine.percent.content.entries import Ability, Status
from tracker.engine.percent.content.fields import quick
from tracker.engine.percent.rules import turns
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
        if not (fighter := battle.able(self.fighter)):
            return
        entry = patterns.entry_due(battle, fighter)
        if entry is None or (entry and not _follow(battle, fighter, entry)):
            _carry_out(battle, fighter, best_plan(battle, fighter))
        elif not entry:
            battle.then(Spend(fighter.id))


@tagged("percent.follow_pattern")
class FollowPattern(Task):
    """The rest of a pattern's entry, which is aimed once the part before it has landed."""

    fighter: str
    rest: list[str]

    def run(self, battle: "PercentBattle") -> None:
        if fighter := battle.able(self.fighter):
            _follow(battle, fighter, self.rest)


def _follow(battle: "PercentBattle", fighter: PercentFighter, entry: Sequence[str]) -> bool:
    """Plays what it can of a pattern's entry (E8). False if that is nothing."""
    for number, word in enumerate(entry, 1):
        id = word if word in battle.content.abilities else None
        reason = legal.against_using(battle, fighter, id) if id else None
        if plan := None if reason else _plan_for(battle, fighter, id):
            _carry_out(battle, fighter, plan)
            if rest := list(entry[number:]):
                battle.then(FollowPattern(fighter.id, rest))
            return True
        name = battle.content.abilities[id].name if id else "its attack"
        battle.emit(PassedOver(fighter.id, name, reason.text if reason else "There is nobody to use it on."))
    return False


def _carry_out(battle: "PercentBattle", fighter: PercentFighter, plan: Plan | None) -> None:
    if plan:
        battle.fight.aimed_at += [one.id for one in plan.targets if one.side != fighter.side]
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
        if not (id and legal.against_using(battle, fighter, id)) and (plan := _plan_for(battle, fighter, id)):
            yield plan


def _plan_for(battle: "PercentBattle", fighter: PercentFighter, id: str | None) -> Plan | None:
    ability = battle.content.abilities[id] if id else None
    choices = ranked(battle, fighter, id)
    if not (aiming.gangs_up(fighter) or (ability and ability.helps)):
        choices = aiming.priced_in_order(battle, fighter, choices)
    # Nobody aims at a hidden foe while there is one in sight.
    seen = [pair for pair in choices if not pair[1].hidden or pair[1].side == fighter.side]
    if not (chosen := (seen or choices)[: (ability and ability.targets) or 1]):
        return None
    worth = sum(worth for worth, _ in chosen) / (THRIFT if ability and ability.uses else 1)
    return Plan(worth, id, [target for _, target in chosen])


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
