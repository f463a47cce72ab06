"""Finds a plan for the party by playing. Each fight tries one, and tells of all its parts at once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from statistics import pstdev

from tracker.analysis.decisions import Rankings, Topic, plan_from
from tracker.analysis.ratings import Ratings
from tracker.analysis.runs import Runner
from tracker.analysis.simulator import GiveUp, Simulator, Trial
from tracker.engine.core.plan import PartyPlan

#: The share of the search that is played plainly, to see what there is to decide, and of each later stage.
STAGES = (0.03, 0.27, 0.25, 0.25, 0.2)
#: Added to the seed. No seed that a user can give is as large, so no plan is measured where it was found.
SEARCH_SEEDS = 2**80


class Search:
    def __init__(self, simulator: Simulator) -> None:
        self.move_to(simulator)
        self._random = Random(self._simulator.seed)
        self._ratings: dict[Topic, Ratings] = defaultdict(Ratings)
        self._noise = 0.0
        self.fights = 0

    def move_to(self, simulator: Simulator) -> None:
        """It goes on in a fight that is much the same, and keeps what it has learnt."""
        self._simulator = simulator.reseeded(simulator.seed + SEARCH_SEEDS)

    def play(self, runner: Runner, fights: int) -> Iterator[int]:
        """Yields how many more fights have been played. A stage that is cut short teaches nothing."""
        for share in STAGES[1:] if self.fights else STAGES:
            numbers = range(self.fights, self.fights + max(1, round(share * fights)))
            orders = {number: self._orders_to_try() for number in numbers}
            plans = [(number, plan_from(order)) for number, order in orders.items()]
            trials: list[Trial] = []
            for batch in runner.run(self._simulator, _try_each, plans):
                trials += batch
                yield len(batch)
            if len(trials) < len(plans):
                return
            self.fights += len(trials)
            self._learn(sorted(trials, key=lambda trial: trial.number), orders)

    def best_plan(self) -> PartyPlan:
        return plan_from({topic: ratings.best_order(self._noise) for topic, ratings in self._ratings.items()})

    def _orders_to_try(self) -> Rankings:
        noise = self._noise or 1.0
        return {
            topic: self._ratings[topic].order_to_try(noise, self._random) for topic in sorted(self._ratings)
        }

    def _learn(self, trials: list[Trial], orders: dict[int, Rankings]) -> None:
        self._noise = pstdev(trial.score for trial in trials) or self._noise
        for topic in {topic for trial in trials for topic, _ in trial.decisions}:
            self._ratings[topic].learn(
                (trial.score, orders[trial.number].get(topic, ()), trial.options(topic)) for trial in trials
            )


def _try_each(simulator: Simulator, plans: Sequence[tuple[int, PartyPlan]], give_up: GiveUp) -> list[Trial]:
    return [trial for number, plan in plans if (trial := simulator.try_plan(number, plan, give_up))]
