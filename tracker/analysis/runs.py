"""Long runs of fights, in batches: played here, or shared among worker processes."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Any, Self, TypeVar

from tracker.analysis.simulator import GiveUp, Simulator
from tracker.analysis.tally import Tally
from tracker.engine.core.plan import PLAIN, PartyPlan

if TYPE_CHECKING:
    from tracker.analysis.workers import Workers

T = TypeVar("T")

#: About how long a batch takes, and so how often there is news of the run.
BATCH_SECONDS = 0.1
#: Workers take most of a second to start, so work that will be over sooner than this does without them.
WORTH_SHARING = 2.0


def cores() -> int:
    """Those that this process may use, where the system can tell."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


class Runner:
    """The clock decides only how fights are batched and where they are played, never how they go."""

    def __init__(self, jobs: int | None = 1, give_up: GiveUp = lambda: False) -> None:
        """With None for `jobs`, long work uses every core."""
        self.give_up = give_up
        self._jobs = jobs
        self._workers: Workers | None = None
        #: The fights that were played in this process, and the time that they took.
        self._played, self._seconds = 0, 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._workers:
            self._workers.close()

    def tallies(self, simulator: Simulator, numbers: range, plan: PartyPlan = PLAIN) -> Iterator[Tally]:
        return self.run(simulator, partial(Simulator.play, plan=plan), numbers)

    def run(
        self, simulator: Simulator, play: Callable[[Simulator, Any, GiveUp], T], fights: Sequence[Any]
    ) -> Iterator[T]:
        """What `play` gives for each slice of `fights`, in any order."""
        while fights and not self.give_up():
            size = self._batch_size()
            if workers := self._workers_for(len(fights)):
                yield from workers.share(simulator, play, fights, size, self.give_up)
                return
            batch, fights, began = fights[:size], fights[size:], monotonic()
            result = play(simulator, batch, self.give_up)
            self._played += len(batch)
            self._seconds += monotonic() - began
            yield result

    def _batch_size(self) -> int:
        fitting = BATCH_SECONDS * self._played / max(self._seconds, 0.001)
        return max(1, min(4 * self._played, int(fitting)))

    def _workers_for(self, fights: int) -> "Workers | None":
        if self._workers or not self._played or fights < 2:
            return self._workers
        in_all = self._seconds * (1 + fights / self._played)
        long = self._seconds > BATCH_SECONDS and in_all > WORTH_SHARING
        if (jobs := self._jobs or (cores() if long else 1)) > 1:
            from tracker.analysis.workers import Workers  # it is slow to import

            self._workers = Workers(jobs)
        return self._workers
