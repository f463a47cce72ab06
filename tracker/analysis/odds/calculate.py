"""The odds of a matchup: exact if that is within reach, and otherwise from many clashes."""

from contextlib import suppress
from typing import NamedTuple

from tracker.analysis.clone import cloner
from tracker.analysis.odds.exact import TooLarge, Walk
from tracker.analysis.odds.matchup import Matchup
from tracker.analysis.odds.outcomes import Odds
from tracker.analysis.simulator import GiveUp
from tracker.engine.clash.resolve import resolving


class Budget(NamedTuple):
    effort: int
    samples: int


#: For a command that was asked for, and for a glance while a card is aimed.
THOROUGH = Budget(40_000_000, 20_000)
QUICK = Budget(1_500_000, 1_500)
#: A clash with more dice and fighters than this together gets fewer samples, though never under the least.
_USUAL_SIZE = 20
_MIN_SAMPLES = 100


def calculate(matchup: Matchup, budget: Budget = THOROUGH, give_up: GiveUp = lambda: False) -> Odds | None:
    """None only if it gave up."""
    if not matchup.reach.opening:
        with suppress(TooLarge):
            return Walk(matchup, budget.effort, give_up).odds()
    return sample(matchup, budget.samples, give_up)


def sample(matchup: Matchup, samples: int, give_up: GiveUp = lambda: False) -> Odds | None:
    """The same matchup always draws the same samples."""
    trial, random_opening = matchup.prepared(), matchup.reach.opening
    fresh = cloner((matchup.battle if random_opening else trial).fight)
    size = len(trial.fighters) + sum(len(action.dice) for action in matchup.declare(trial) if action)
    samples = max(_MIN_SAMPLES, min(samples, samples * _USUAL_SIZE // size))
    odds = Odds(samples=samples)
    for number in range(samples):
        if give_up():
            return None
        battle = matchup.battle_of(fresh())
        battle.fight.chance.reseed(number)
        if random_opening:
            matchup.prepare(battle)
            battle.events.clear()
        before = matchup.bars(battle)
        resolving.clash_now(battle, *matchup.declare(battle))
        for outcome, was, now in zip(odds.bars, before, matchup.bars(battle), strict=True):
            outcome.add(was, now, 1 / samples)
        odds.note_reminders(battle)
    return odds
