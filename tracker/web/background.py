"""The table served beside code that has no event loop, such as `run`."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import Self, TypeVar

from tracker.seat import Seat
from tracker.web.addresses import Listen
from tracker.web.room import Room
from tracker.web.server import Server

T = TypeVar("T")


class BackgroundServer:
    """While it is open, the fight is touched only through `call`."""

    def __init__(self, room: Room, listen: Listen | None, moved: Callable[[], None]) -> None:
        self.server, self._moved = Server(room, listen, self._changed), moved
        self._loop = asyncio.new_event_loop()
        self._serving = self._loop.create_task(self.server.serve())
        self._thread = Thread(target=self._run)

    def call(self, change: Callable[[], T]) -> T:
        """Runs a function on the server's thread, and shows every page what it did."""

        async def run() -> T:
            try:
                return change()
            finally:
                self.server.publish()

        return asyncio.run_coroutine_threadsafe(run(), self._loop).result()

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._serving.cancel)
        self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop), suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._serving)

    def _changed(self, seat: Seat | None) -> None:
        if seat:
            self._moved()
        self.server.publish()
