"""Plays one fight to its end again and again, with both sides choosing for themselves."""

from collections.abc import Callable, Hashable
from copy import copy
from importlib import import_module
from typing import Any, NamedTuple

from tracker.analysis.clone import cloner
from tracker.analysis.decisions import Decision, Topic
from tracker.analysis.scoring import BaseScorer
from tracker.analysis.tally import Tally
from tracker.engine.core.agenda import Stride
from tracker.engine.core.battle import Battle
from tracker.engine.core.content.fields import SIDES
from tracker.engine.core.plan import PLAIN, PartyPlan
from tracker.engine.core.roster import enrol

GiveUp = Callable[[], bool]

#: A fight is endless once this many rounds have brought neither side lower, or after the most in any case.
MAX_STALE_ROUNDS = 25
MAX_ROUNDS = 200
MAX_FIGHTS = 1_000_000_000


class Trial(NamedTuple):
    """One fight of the search for a plan."""

    number: int
    score: float
    decisions: set[Decision]

    def options(self, topic: Topic) -> list[frozenset[str]]:
        return [options for about, options in self.decisions if about == topic]


class Simulator:
    """Fight number N under one seed is always the same fight, wherever and whenever it is played."""

    def __init__(self, battle: Battle[Any], seed: int) -> None:
        self.seed = seed
        self.opening = battle.system.battle(battle.system, cloner(battle.fight)(), battle.content)
        for fighter in self.opening.fighters:
            fighter.dice, fighter.rolls = "app", []
            fighter.dealt = fighter.taken = 0
        # Or each fight in which one is summoned would have content of its own, to be compiled again.
        for spec in battle.content.bestiary.values():
            enrol(self.opening, spec)
        self._memo: dict[Hashable, Any] = {}
        self._fresh_fight = cloner(self.opening.fight)

    def reseeded(self, seed: int) -> "Simulator":
        other = copy(self)
        other.seed = seed
        return other

    def play(self, numbers: range, give_up: GiveUp = lambda: False, plan: PartyPlan = PLAIN) -> Tally:
        """A fight that is under way as `give_up` turns true is dropped, and leaves no trace."""
        scorer = self._scorer()
        for number in numbers:
            battle = self._open(number, plan)
            if not _play_out(battle, scorer.stride, give_up):
                break
            scorer.score(battle)
            _release(battle)
        return scorer.finish()

    def try_plan(self, number: int, plan: PartyPlan, give_up: GiveUp) -> Trial | None:
        """None if it gave up."""
        scorer, battle, decisions = self._scorer(), self._open(number, plan), set[Decision]()
        if not _play_out(battle, scorer.stride, give_up, lambda: decisions.update(scorer.decisions(battle))):
            return None
        trial = Trial(number, self._score(battle), decisions)
        _release(battle)
        return trial

    def _scorer(self) -> BaseScorer:
        module = import_module(f"tracker.analysis.scorers.{self.opening.system.name}")
        scorer: BaseScorer = module.Scorer(self.opening)
        return scorer

    def _open(self, number: int, plan: PartyPlan) -> Battle[Any]:
        opening, fight = self.opening, self._fresh_fight()
        fight.chance.reseed(self.seed * MAX_FIGHTS + number)
        battle = opening.system.battle(opening.system, fight, opening.content)
        battle.logged, battle.plan, battle.memo = False, plan, self._memo
        return battle

    def _score(self, battle: Battle[Any]) -> float:
        """How well a fight went for the party, which tells something even when one side always wins.

        A win is from 1 to 2, by the HP left. A loss is under 1, by how far the enemies were worn down.
        """
        party, enemies = ([one for one in battle.fighters if one.side == side] for side in SIDES)
        if battle.fight.result and battle.fight.result.winner == "party":
            return 1 + sum(one.hp for one in party) / max(1, sum(one.max_hp for one in party))
        worn = sum(one.max_hp * (1 + len(one.former_names)) - one.hp for one in enemies)
        at_first = sum(one.max_hp for one in self.opening.fighters if one.side == "enemies")
        return float(worn / max(1, worn + at_first))


def _play_out(
    battle: Battle[Any], stride: Stride, give_up: GiveUp, before_choosing: Callable[[], None] | None = None
) -> bool:
    """False if it gave up. A fight that cannot end is left with no result."""
    fight = battle.fight
    last_round, next_look, lowest = (
        fight.round + MAX_ROUNDS,
        fight.round + MAX_STALE_ROUNDS,
        _hp_by_side(battle),
    )
    while not fight.result:
        if give_up():
            return False
        if before_choosing:
            before_choosing()
        if question := fight.question:
            if question.options:  # else a save was waiting for a real die, which the app rolls now
                fight.answers.append(battle.prefer(question).id)
            battle.settle()
            continue
        if fight.round > next_look:
            low = [*map(min, lowest, _hp_by_side(battle))]
            if low == lowest or fight.round > last_round:
                break
            lowest, next_look = low, next_look + MAX_STALE_ROUNDS
        if not fight.agenda:
            battle.play_sensibly()
        if not fight.result:
            battle.step(stride)
    return True


def _release(battle: Battle[Any]) -> None:
    """A battle and its effects refer to each other, and leaving them to the collector costs a tenth more."""
    del battle.scripts
    vars(battle).clear()


def _hp_by_side(battle: Battle[Any]) -> list[int]:
    return [sum([one.hp for one in battle.fighters if one.side == side]) for side in SIDES]
