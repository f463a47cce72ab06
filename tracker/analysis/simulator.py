"""Plays one fight to its end again and again, with both sides choosing for themselves."""

from collections.abc import Callable
from typing import Any

from tracker.analysis.clone import cloner
from tracker.analysis.scoring import scorer_for
from tracker.analysis.tally import Tally
from tracker.engine.core.agenda import Stride
from tracker.engine.core.battle import Battle
from tracker.engine.core.content.fields import SIDES

GiveUp = Callable[[], bool]

#: A fight is endless once this many rounds have brought neither side lower, or after the most in any case.
PATIENCE = 25
MAX_ROUNDS = 200
MAX_FIGHTS = 1_000_000_000


class Simulator:
    """Fight number N under one seed is always the same fight, wherever and whenever it is played."""

    def __init__(self, battle: Battle[Any], seed: int) -> None:
        self.seed = seed
        self.opening = battle.system.battle(battle.system, cloner(battle.fight)(), battle.content)
        for fighter in self.opening.fighters:
            fighter.dice, fighter.rolls = "app", []
            fighter.dealt = fighter.taken = 0
        self._fresh_fight = cloner(self.opening.fight)

    def play(self, numbers: range, give_up: GiveUp = lambda: False) -> Tally:
        """A fight that is under way as `give_up` turns true is dropped, and leaves no trace."""
        scorer = scorer_for(self.opening)
        for number in numbers:
            battle = self._open(number)
            if not _play_out(battle, scorer.stride, give_up):
                break
            scorer.score(battle)
        return scorer.finish()

    def _open(self, number: int) -> Battle[Any]:
        opening, fight = self.opening, self._fresh_fight()
        fight.chance.reseed(self.seed * MAX_FIGHTS + number)
        battle = opening.system.battle(opening.system, fight, opening.content)
        battle.logged = False
        return battle


def _play_out(battle: Battle[Any], stride: Stride, give_up: GiveUp) -> bool:
    """False if it gave up. A fight that cannot end is left with no result."""
    fight = battle.fight
    last_round, next_look, lowest = fight.round + MAX_ROUNDS, fight.round + PATIENCE, _hp_by_side(battle)
    while not fight.result:
        if give_up():
            return False
        if question := fight.question:
            if question.options:  # else a save was waiting for a real die, which the app rolls now
                fight.answers.append(battle.prefer(question).id)
            battle.settle()
            continue
        if fight.round > next_look:
            low = [*map(min, lowest, _hp_by_side(battle))]
            if low == lowest or fight.round > last_round:
                break
            lowest, next_look = low, next_look + PATIENCE
        if not fight.agenda:
            battle.play_sensibly()
        if not fight.result:
            battle.step(stride)
    return True


def _hp_by_side(battle: Battle[Any]) -> list[int]:
    return [sum([one.hp for one in battle.fighters if one.side == side]) for side in SIDES]
