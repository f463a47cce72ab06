"""Worker processes. They are spawned on every system, as they must be on Windows and macOS."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, redirect_stderr
from ctypes import c_byte
from functools import lru_cache
from itertools import islice
from multiprocessing import get_context, parent_process
from threading import Thread, current_thread, main_thread
from typing import Any, TypeVar

from tracker.analysis.simulator import GiveUp, Simulator
from tracker.engine.core.errors import TrackerError
from tracker.engine.core.snapshot import freeze, thaw
from tracker.engine.systems import system_named

T = TypeVar("T")
#: A system's name, and a fight's content and state.
Packed = tuple[str, str, bytes]

#: Windows can wait on no more.
MAX_WORKERS = 61

# In a worker, the flag that asks it to drop its fights.
_stop: c_byte


class Workers:
    def __init__(self, count: int) -> None:
        self._count, context = min(count, MAX_WORKERS), get_context("spawn")
        # multiprocessing hands on standard error, in whose place the terminal app has put what is no file.
        with _failing_in_words(), redirect_stderr(sys.__stderr__):
            self._stop = context.RawValue(c_byte, 0)
            self._pool = ProcessPoolExecutor(self._count, context, _begin, (self._stop,))

    def close(self) -> None:
        self._stop.value = 1
        self._pool.shutdown(cancel_futures=True)

    def share(
        self,
        simulator: Simulator,
        play: Callable[[Simulator, Any, GiveUp], T],
        fights: Sequence[Any],
        size: int,
        give_up: GiveUp,
    ) -> Iterator[T]:
        """Plays the fights in batches of at most `size`, of which only a few are ever waiting."""
        opening = simulator.opening
        content = opening.content.model_dump_json(exclude_defaults=True, exclude_none=True)
        packed = opening.system.name, content, freeze(opening)
        size = max(1, min(size, len(fights) // self._count))
        batches = (fights[first : first + size] for first in range(0, len(fights), size))

        def submit(many: int) -> set[Future[T]]:
            return {
                self._pool.submit(_play, packed, simulator.seed, play, one) for one in islice(batches, many)
            }

        with _failing_in_words(give_up):
            with _deaf_to_ctrl_c():
                running = submit(2 * self._count)
            while running:
                done, running = wait(running, 0.05, FIRST_COMPLETED)
                if give_up():
                    self._stop.value = 1
                else:
                    running |= submit(len(done))
                yield from (batch.result() for batch in done)


@contextmanager
def _failing_in_words(give_up: GiveUp = lambda: False) -> Iterator[None]:
    try:
        yield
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


def _begin(stop: c_byte) -> None:
    global _stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    gc.set_threshold(50_000)  # a fight makes thousands of objects, and few of them are in cycles
    _stop = stop


def _end_with_parent() -> None:
    """A pool's workers would wait for ever on a command that was killed."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


@lru_cache(maxsize=1)
def _unpack(name: str, content: str, frozen: bytes) -> Simulator:
    system = system_named(name)
    return Simulator(thaw(system, frozen, system.content.model_validate_json(content)), 0)


def _play(packed: Packed, seed: int, play: Callable[[Simulator, Any, GiveUp], T], fights: Any) -> T:
    return play(_unpack(*packed).reseeded(seed), fights, lambda: bool(_stop.value))
