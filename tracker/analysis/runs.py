"""A long run of fights, in batches: played here, or shared among worker processes."""

import os
from collections.abc import Iterator
from time import monotonic

from tracker.analysis.simulator import GiveUp, Simulator
from tracker.analysis.tally import Tally

#: About how long a batch takes, and so how often there is news of the run.
BATCH_SECONDS = 0.1
#: Workers take most of a second to start, so a run that will be over sooner than this does without them.
WORTH_SHARING = 2.0


def cores() -> int:
    """Those that this process may use, where the system can tell."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def run(simulator: Simulator, fights: int, jobs: int | None, give_up: GiveUp) -> Iterator[Tally]:
    """A tally for each batch. They add up to the same for any `jobs`; None leaves it to the run's length."""
    began, played, size = monotonic(), 0, 1
    while played < fights and not give_up():
        yield simulator.play(range(played, min(played + size, fights)), give_up)
        played += size
        spent = monotonic() - began
        size = max(1, min(4 * played, int(BATCH_SECONDS * played / spent) if spent else fights))
        long = spent > BATCH_SECONDS and (fights - played) * spent / played > WORTH_SHARING
        workers = min(jobs or (cores() if long else 1), fights - played)
        if workers > 1:
            from tracker.analysis.workers import share

            size = max(1, int(BATCH_SECONDS * played / max(spent, 0.001)))
            yield from share(simulator, range(played, fights), size, workers, give_up)
            return
