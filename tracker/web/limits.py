"""How much a browser may ask of the GM's machine. Each is far above real use; docs/seats.md lists them."""

from time import monotonic

MAX_PAGES = 48
MAX_CONNECTIONS = 256
MAX_CONNECTIONS_PER_ADDRESS = 128
MAX_MESSAGE_BYTES = 8_192
MAX_PORTRAIT_BYTES = 8 * 2**20
#: So many at once, and then so many a second.
MESSAGES_PER_PAGE = (60, 10)
REQUESTS_PER_ADDRESS = (400, 40)
#: For a connection that has not become a page's socket.
MAX_REQUEST_SECONDS = 30
#: For a page to take what is sent to it.
MAX_SEND_SECONDS = 5
#: A page says something every few seconds, or once a minute from a background tab.
MAX_SILENT_SECONDS = 90


class RateLimit:
    """A token bucket."""

    def __init__(self, burst: int, per_second: int) -> None:
        self._burst, self._per_second = burst, per_second
        self._tokens, self._counted_at = float(burst), monotonic()

    def allows(self) -> bool:
        now = monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
