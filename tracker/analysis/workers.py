"""Worker processes. They are spawned on every system, as they must be on Windows and macOS."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from ctypes import c_byte
from itertools import islice
from multiprocessing import get_context, parent_process
from threading import Thread, current_thread, main_thread

from tracker.analysis.simulator import GiveUp, Simulator
from tracker.analysis.tally import Tally
from tracker.engine.core.errors import TrackerError
from tracker.engine.core.snapshot import freeze, thaw
from tracker.engine.systems import system_named

#: Windows can wait on no more.
MAX_WORKERS = 61

# In a worker, what `_begin` has set up.
_simulator: Simulator
_stop: c_byte


def share(simulator: Simulator, numbers: range, size: int, workers: int, give_up: GiveUp) -> Iterator[Tally]:
    """Plays those fights in batches of about `size`, of which only a few are ever waiting."""
    workers, opening = min(workers, MAX_WORKERS), simulator.opening
    size = max(1, min(size, len(numbers) // workers))
    batches = (numbers[first : first + size] for first in range(0, len(numbers), size))
    context = get_context("spawn")
    stop = context.RawValue(c_byte, 0)
    content = opening.content.model_dump_json(exclude_defaults=True, exclude_none=True)
    setting = opening.system.name, content, freeze(opening), simulator.seed, stop
    try:
        with ProcessPoolExecutor(workers, context, _begin, setting) as pool:
            with _deaf_to_ctrl_c():
                running: set[Future[Tally]] = {
                    pool.submit(_play, one) for one in islice(batches, 2 * workers)
                }
            try:
                while running:
                    done, running = wait(running, 0.05, FIRST_COMPLETED)
                    yield from (batch.result() for batch in done)
                    if give_up():
                        stop.value = 1
                    else:
                        running |= {pool.submit(_play, one) for one in islice(batches, len(done))}
            finally:
                stop.value = 1
    except (BrokenExecutor, OSError) as error:
        if not give_up():  # on Windows, Ctrl+C ends a worker that is still starting
            raise TrackerError(f"A worker process failed. `--jobs 1` needs none. ({error})") from None


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process that is started meanwhile inherits this, and so is not cut off in mid-import."""
    if current_thread() is not main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _begin(name: str, content: str, frozen: bytes, seed: int, stop: c_byte) -> None:
    global _simulator, _stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    system = system_named(name)
    _simulator = Simulator(thaw(system, frozen, system.content.model_validate_json(content)), seed)
    _stop = stop


def _end_with_parent() -> None:
    """A pool's workers would wait for ever on a command that was killed."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _play(numbers: range) -> Tally:
    return _simulator.play(numbers, lambda: bool(_stop.value))
