"""Slow sums for a pane, such as odds, done on another thread and dropped the moment a key comes."""

from collections.abc import Callable, Hashable
from threading import Event, Timer
from typing import Any

from tracker.ui.fight.frame import Work

# Long enough for the frame that asked to be painted first.
_DELAY = 0.03


class Background:
    def __init__(self, ready: Callable[[], None]) -> None:
        """`ready` is called on the other thread."""
        self._ready = ready
        self._results: dict[Hashable, Any] = {}
        self._begun: set[Hashable] = set()
        self._stop = Event()

    def __call__(self, key: Hashable, make: Callable[[], Work]) -> Any:
        """`make` runs here, so it is the place to copy whatever the work will read."""
        if key not in self._results and key not in self._begun:
            self._begun.add(key)
            timer = Timer(_DELAY, self._run, (key, make(), self._stop, self._results))
            timer.daemon = True
            timer.start()
        return self._results.get(key)

    def interrupt(self) -> None:
        self._stop.set()
        self._stop, self._begun = Event(), set()

    def forget(self) -> None:
        """The fight has changed, so no result holds."""
        self.interrupt()
        self._results = {}

    def _run(self, key: Hashable, work: Work, stop: Event, results: dict[Hashable, Any]) -> None:
        result = None if stop.is_set() else work(stop.is_set)
        if not stop.is_set():
            results[key] = result
            self._ready()
