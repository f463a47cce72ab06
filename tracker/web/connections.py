"""Limits on connections, which hold before a byte of a request is read."""

import asyncio
from collections.abc import Callable
from functools import lru_cache
from typing import cast

from tracker.web import limits


class Connections:
    def __init__(self, handler: Callable[[], asyncio.Protocol]) -> None:
        """`handler` makes the protocol for a connection that is let in."""
        self._handler = handler
        #: The address that each comes from, and the timer that ends it.
        self._open: dict[asyncio.Transport, tuple[str, asyncio.TimerHandle]] = {}
        self._rate_of = lru_cache(limits.MAX_CONNECTIONS)(
            lambda _: limits.RateLimit(*limits.REQUESTS_PER_ADDRESS)
        )

    def protocol(self) -> asyncio.Protocol:
        return _Arrival(self._admit)

    def allows_request(self, address: str | None, has_link: bool) -> bool:
        """Behind a tunnel all have one address, so strangers are counted apart from players."""
        return self._rate_of((address, has_link)).allows()

    def keep(self, transport: asyncio.Transport) -> None:
        """It has become a page's socket, which has limits of its own."""
        self._open[transport][1].cancel()

    def drop_all(self) -> None:
        for transport, (_, deadline) in self._open.items():
            deadline.cancel()
            transport.abort()

    def _admit(self, transport: asyncio.Transport) -> None:
        for closed in [one for one in self._open if one.is_closing()]:
            self._open.pop(closed)[1].cancel()
            closed.abort()
        address = str((transport.get_extra_info("peername") or [""])[0])
        from_there = sum(other == address for other, _ in self._open.values())
        if len(self._open) >= limits.MAX_CONNECTIONS or from_there >= limits.MAX_CONNECTIONS_PER_ADDRESS:
            transport.abort()
            return
        deadline = asyncio.get_running_loop().call_later(limits.MAX_REQUEST_SECONDS, transport.abort)
        self._open[transport] = address, deadline
        handler = self._handler()
        transport.set_protocol(handler)
        handler.connection_made(transport)


class _Arrival(asyncio.Protocol):
    def __init__(self, admit: Callable[[asyncio.Transport], None]) -> None:
        self._admit = admit

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._admit(cast("asyncio.Transport", transport))
