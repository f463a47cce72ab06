"""How good each option of one topic is, judged by how fights went in which it was taken over another.

The options are put in an order by chance before each fight. So where A and B were both to be had, the
fights in which A was taken differ from those in which B was by that choice alone, and by their dice.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import hypot, sqrt
from random import Random
from statistics import fmean

from tracker.analysis.decisions import PLAINLY

#: Each option starts as if it had done averagely in this many fights, so that a lucky few do not decide.
PRIOR_FIGHTS = 3
#: How many standard errors of chance go into a trial's order. With more, the worse options are tried more.
EXPLORATION = 2.0
#: The lead, in standard errors, that it takes to depart from plain play.
CLEAR_LEAD = 1.2

#: A fight's score, the order that it was played with, and each set of options that the party had in it.
Observation = tuple[float, Sequence[str], Iterable[frozenset[str]]]


class Ratings:
    def __init__(self) -> None:
        #: In units of a fight's score. Only their differences mean anything.
        self.values: dict[str, float] = {}
        self._taken: Counter[str] = Counter()
        #: For each option, each time that it was compared: with which, its lead, and the weight of that.
        self._leads: dict[str, list[tuple[str, float, float]]] = defaultdict(list)

    def learn(self, observations: Iterable[Observation]) -> None:
        """Takes in one stage of the search. Its fights are compared only among themselves."""
        scores: dict[tuple[str, str], list[float]] = defaultdict(list)
        for score, order, offers in observations:
            pairs = set()
            for options in offers:
                self.values |= {option: 0.0 for option in options if option not in self.values}
                ranked = [option for option in order if option in options]
                pairs |= {(ranked[0], passed_over) for passed_over in ranked[1:]}
            for pair in pairs:
                scores[pair].append(score)
            self._taken.update({taken for taken, _ in pairs})
        for (one, other), own in sorted(scores.items()):
            if theirs := scores.get((other, one)):
                weight = len(own) * len(theirs) / (len(own) + len(theirs))
                self._leads[one].append((other, fmean(own) - fmean(theirs), weight))
        self._fit()

    def order_to_try(self, noise: float, random: Random) -> list[str]:
        """Each option is first about as often as it may be the best. `noise` is the spread of the scores."""
        drawn = {
            option: random.gauss(value, EXPLORATION * self._error(option, noise))
            for option, value in sorted(self.values.items())
        }
        return sorted(drawn, key=drawn.__getitem__, reverse=True)

    def best_order(self, noise: float) -> list[str]:
        """Of those that clearly beat plain play; or of all, where that is no option and any clearly leads."""
        order = sorted(sorted(self.values), key=self.values.__getitem__, reverse=True)
        if PLAINLY in order:
            return [option for option in order if self.clearly_beats(option, PLAINLY, noise)]
        return order if self.clearly_beats(order[0], order[-1], noise) else []

    def clearly_beats(self, one: str, other: str, noise: float) -> bool:
        error = hypot(self._error(one, noise), self._error(other, noise))
        return self.values[one] - self.values[other] > CLEAR_LEAD * error

    def _error(self, option: str, noise: float) -> float:
        return noise / sqrt(self._taken[option] + PRIOR_FIGHTS)

    def _fit(self) -> None:
        """Least squares, by setting each value in turn to what its comparisons say of it."""
        for _ in range(30):
            for option, leads in sorted(self._leads.items()):
                total = sum(weight * (self.values[other] + lead) for other, lead, weight in leads)
                self.values[option] = total / (PRIOR_FIGHTS + sum(weight for _, _, weight in leads))
