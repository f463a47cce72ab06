"""What a clash may come to, for each of its two fighters."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from tracker.analysis.tally import Z
from tracker.engine.clash.battle import ClashBattle
from tracker.engine.core.reminders import Reminder


class Figures(NamedTuple):
    expected_hp_loss: float
    expected_stagger_loss: float
    staggered: float
    killed: float


@dataclass(slots=True)
class BarOutcome:
    """What becomes of one bar."""

    #: The chance of each net fall, which is below 0 for a gain.
    losses: dict[int, float] = field(default_factory=lambda: defaultdict(float))
    #: The chance that it ends at 0.
    emptied: float = 0.0

    def add(self, before: int, after: int, chance: float) -> None:
        self.losses[before - after] += chance
        if not after:
            self.emptied += chance

    @property
    def mean(self) -> float:
        return sum(loss * chance for loss, chance in self.losses.items())

    @property
    def variance(self) -> float:
        mean = self.mean
        return sum((loss - mean) ** 2 * chance for loss, chance in self.losses.items())


@dataclass(slots=True)
class Odds:
    #: The HP and Stagger of the first fighter, and then of the second.
    bars: list[BarOutcome] = field(default_factory=lambda: [BarOutcome() for _ in range(4)])
    #: How many clashes were played for it. None if it is exact.
    samples: int | None = None
    #: The sentences that came up and were not applied.
    reminders: set[str] = field(default_factory=set)

    def note_reminders(self, battle: ClashBattle) -> None:
        self.reminders.update(event.text for event in battle.events if type(event) is Reminder)

    def figures(self, fighter: int) -> Figures:
        hp, stagger = self.bars[2 * fighter : 2 * fighter + 2]
        # A certainty is 1, whatever the sum of many small floats says.
        return Figures(
            *(round(one, 12) + 0.0 for one in (hp.mean, stagger.mean, stagger.emptied, hp.emptied))
        )

    def errors(self, fighter: int) -> Figures:
        """How far off each figure may be, 19 times in 20. What never came up may still be 3 in `samples`."""
        if not (samples := self.samples):
            return Figures(0.0, 0.0, 0.0, 0.0)
        hp, stagger = self.bars[2 * fighter : 2 * fighter + 2]
        chances = (max(0.0, bar.emptied * (1 - bar.emptied)) for bar in (stagger, hp))
        variances = hp.variance, stagger.variance, *chances
        return Figures(*(max(Z * sqrt(variance / samples), 3 / samples) for variance in variances))
