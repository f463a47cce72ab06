"""Turns and rounds (P14). Everyone standing has one turn a round, whenever it is taken."""

from typing import TYPE_CHECKING

from tracker.engine.core import tags
from tracker.engine.core.agenda import Task
from tracker.engine.core.encounters import patterns
from tracker.engine.core.encounters.rounds import begin_round
from tracker.engine.core.errors import Reason, Refusal
from tracker.engine.core.tagged import tagged
from tracker.engine.core.turns import TurnOrder, TurnRules
from tracker.engine.percent.events import TurnCame, TurnLost
from tracker.engine.percent.rules import numbers, statuses, usage
from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle


def next_due(battle: "PercentBattle") -> PercentFighter | None:
    """The first in the order who still has a turn to take."""
    for id in battle.fight.order:
        fighter = battle.by_id[id]
        if fighter.turn != "done" and not fighter.down:
            return fighter
    return None


def begin_turn(battle: "PercentBattle", fighter: PercentFighter) -> None:
    if fighter.turn == "waiting":
        fighter.turn = "begun"
        battle.announce("turn begun", fighter)
        if fighter.statuses:
            statuses.as_turn_begins(battle, fighter)
        battle.then(TurnStart(fighter.id))


def end_turn(battle: "PercentBattle", fighter: PercentFighter) -> None:
    if fighter.turn == "done":
        return
    fighter.turn = "done"
    battle.announce("turn end", fighter)
    usage.cool_down(fighter)
    patterns.move_on(fighter)
    tags.count_down(battle, fighter)
    statuses.as_turn_ends(battle, fighter)
    if next_due(battle) is None:
        _lapse(battle)


def _lapse(battle: "PercentBattle") -> None:
    """Once a round, so that dice given after its last action serve the next."""
    if battle.fight.lapsed < battle.fight.round:
        battle.fight.lapsed = battle.fight.round
        battle.lapse_rolls()
        for fighter in battle.fighters:
            fighter.total = None


def _stunning(battle: "PercentBattle", fighter: PercentFighter) -> str:
    """The status whose `loses_turn` costs a fighter its turn, if one does."""
    return next(
        (one.status for one in fighter.statuses if battle.content.statuses[one.status].loses_turn), ""
    )


def _unable(battle: "PercentBattle", fighter: PercentFighter) -> Reason | None:
    if battle.fight.phase == "setup":
        return Reason("setup", "The fight has not started: `start` begins it.")
    if fighter.down:
        return Reason("down", f"{fighter.name} is down.", "down")
    if name := numbers.hindrance(battle, fighter):
        why = f"is {name} and cannot act" if _stunning(battle, fighter) else f"cannot act, because of {name}"
        return Reason("cannot_act", f"{fighter.name} {why}.", name)
    return None


def _spent(_: "PercentBattle", fighter: PercentFighter) -> Reason | None:
    if fighter.turn == "done":
        return Reason("spent", f"{fighter.name} has had this round's turn.", "has acted")
    return None


def _finish(battle: "PercentBattle", fighter: PercentFighter) -> None:
    battle.then(EndTurn(fighter.id))
    follow_action(battle)


TURNS = TurnRules(_unable, _spent, begin_turn, _finish)


def take_turn(battle: "PercentBattle", fighter: PercentFighter, action: Task) -> None:
    """Spends a fighter's turn on an action. Out of turn, the whole turn is brought forward."""
    if battle.forced and battle.fight.phase == "setup":
        battle.require_play()
        battle.then(action)
        return
    with TURNS.turn_of(battle, fighter):
        battle.then(action)


def follow_action(battle: "PercentBattle") -> None:
    if battle.fight.rules.after_action == "next turn":
        battle.then(MoveOn())


def advance(battle: "PercentBattle") -> None:
    battle.fight.phase = "turn"
    if fighter := battle.able(battle.fight.up or ""):
        battle.then(EndTurn(fighter.id))
    battle.then(MoveOn(into_next_round=True))


def move_on_later(battle: "PercentBattle") -> None:
    """After whatever is under way, which may be waiting for a die."""
    battle.fight.agenda.append(MoveOn())


def _order(battle: "PercentBattle") -> list[PercentFighter]:
    return [battle.by_id[id] for id in battle.fight.order if id in battle.by_id]


def _active(battle: "PercentBattle") -> PercentFighter | None:
    return battle.by_id.get(battle.fight.up or "")


def _reorder(battle: "PercentBattle", fighter: PercentFighter, place: int) -> None:
    ids = battle.fight.order
    if place > len(ids):
        raise Refusal(f"The order has places 1 to {len(ids)}.")
    ids.remove(fighter.id)
    ids.insert(place - 1, fighter.id)
    fighter.placed = True
    up = battle.active()
    if not up or up.turn != "begun" or (due := next_due(battle)) is up:
        return
    # Whoever is up can put its turn off; anyone else gets in first only before the round's first action.
    if fighter is up or (fighter is due and all(one.turn != "done" for one in battle.fighters)):
        battle.fight.up = None
        move_on_later(battle)


def _cut_short(battle: "PercentBattle") -> None:
    for fighter in battle.fighters:
        if fighter.turn == "waiting":
            fighter.turn = "done"


TURN_ORDER = TurnOrder(
    _order, _active, _reorder, advance, _cut_short, done=lambda _, fighter: fighter.turn == "done"
)


@tagged("percent.turn_start")
class TurnStart(Task):
    """After its statuses have been checked, so that one which is shaken off does nothing more."""

    fighter: str

    def run(self, battle: "PercentBattle") -> None:
        if fighter := battle.able(self.fighter):
            battle.announce("turn start", fighter)


@tagged("percent.end_turn")
class EndTurn(Task):
    fighter: str

    def run(self, battle: "PercentBattle") -> None:
        if fighter := battle.by_id.get(self.fighter):
            end_turn(battle, fighter)


@tagged("percent.move_on")
class MoveOn(Task):
    """Finds someone who can act. It does nothing if whoever is up still can."""

    #: Spent by the round that it begins, so that a step ends even when nobody can act.
    into_next_round: bool = False

    def run(self, battle: "PercentBattle") -> None:
        fight, fighter = battle.fight, battle.active()
        if fight.result:
            return
        if fighter and not fighter.down and fighter.turn == "begun":
            if cause := numbers.hindrance(battle, fighter):
                battle.emit(TurnLost(fighter.id, _stunning(battle, fighter), cause))
                end_turn(battle, fighter)
                battle.then(self)
            return
        fighter = next_due(battle) if fight.round else None
        fight.up = fighter.id if fighter else None
        if fighter:
            battle.emit(TurnCame(fighter.id))
            begin_turn(battle, fighter)
            battle.then(self)
        elif self.into_next_round:
            if fight.round:
                battle.announce("round end")
            battle.then(NextRound())


@tagged("percent.next_round")
class NextRound(Task):
    def run(self, battle: "PercentBattle") -> None:
        battle.announce("round over")
        _lapse(battle)
        for one in battle.fighters:
            one.turn = "waiting"
        opening = list(battle.fighters) if not battle.fight.round else []
        begin_round(battle)
        for one in opening:
            battle.announce("battle start", one)
        battle.announce("round start")
        battle.then(MoveOn())
