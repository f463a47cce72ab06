"""The table on the network: one WebSocket to a page, on the event loop that runs the fight."""

import asyncio
import logging
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from tracker.engine.core.errors import Refusal
from tracker.seat import Seat
from tracker.storage.seating import SECRET_PATTERN, new_secret
from tracker.web import limits, pages
from tracker.web.addresses import Address, Listen, addresses_of, listen_on
from tracker.web.connections import Connections
from tracker.web.room import Message, Room, Visitor

_STATIC = Path(__file__).parent / "static"
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
_COOKIE, _COOKIE_SECONDS = "browser", 400 * 24 * 3600
#: The code with which a socket is closed when its link has ended. page.js knows it.
_LINK_ENDED = 4001
#: Pauses in which the terminal reads and paints: before a page is drawn, and after each message.
_BEFORE_DRAWING, _BETWEEN_MESSAGES = 0.001, 0.02

# With no handler, a browser's bad request would be printed over the GM's screen.
logging.getLogger("aiohttp").addHandler(logging.NullHandler())


@dataclass(eq=False)
class _OpenPage:
    visitor: Visitor
    socket: web.WebSocketResponse
    #: Set when there may be something to send.
    due: asyncio.Event = field(default_factory=asyncio.Event)
    #: For each message still to be answered, by its id, why it was refused or None.
    answers: dict[str, str | None] = field(default_factory=dict)


class Server:
    def __init__(self, room: Room, listen: Listen | None, changed: Callable[[Seat | None], None]) -> None:
        """Takes the port at once, or raises TrackerError.

        `changed` is called when a browser has come, gone or sat, or with its seat when it has made a move.
        It has to call `publish`, sooner or later.
        """
        self.room, self._changed = room, changed
        self._socket = listen_on(listen)
        self._host, self.port = self._socket.getsockname()[:2]
        self._pages: set[_OpenPage] = set()
        self._drawing = asyncio.Lock()

    def addresses(self) -> list[Address]:
        return addresses_of(self._host)

    def publish(self) -> None:
        """Brings every page up to date."""
        for page in self._pages:
            page.due.set()

    async def serve(self) -> None:
        """Until it is cancelled."""
        app = web.Application(middlewares=[self._check_link], client_max_size=limits.MAX_MESSAGE_BYTES)
        app.add_routes(
            [
                web.get("/{link}", self._add_slash),
                web.get("/{link}/", self._document),
                web.get("/{link}/socket", self._page_socket),
                web.get(r"/{link}/{file:page\.js|page\.css|icon\.svg}", self._static),
                web.get("/{link}/portrait/{token}", self._portrait),
            ]
        )
        app.on_response_prepare.append(_add_headers)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await runner.setup()
        assert runner.server
        self._connections = Connections(runner.server)
        listener = await asyncio.get_running_loop().create_server(
            self._connections.protocol, sock=self._socket
        )
        try:
            await asyncio.Future()
        finally:
            listener.close()
            self._connections.drop_all()
            await runner.cleanup()

    def close(self) -> None:
        """Gives the port back, if `serve` was never begun."""
        self._socket.close()

    # Requests.

    @web.middleware
    async def _check_link(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        has_link = self.room.admits(request.match_info.get("link", ""))
        if not self._connections.allows_request(request.remote, has_link) and request.transport:
            request.transport.abort()
            raise web.HTTPTooManyRequests
        if not has_link:
            raise web.HTTPNotFound(
                text="This is not the table's link, or it has ended. Ask the GM for the link."
            )
        return await handler(request)

    def _visitor(self, request: web.Request) -> Visitor:
        link, cookie = request.match_info["link"], request.cookies.get(_COOKIE, "")
        if link == self.room.seating.screen:
            return Visitor(link, None)
        return Visitor(link, cookie if re.fullmatch(SECRET_PATTERN, cookie) else new_secret())

    async def _add_slash(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(f"./{request.match_info['link']}/")

    async def _document(self, request: web.Request) -> web.Response:
        visitor = self._visitor(request)
        response = web.Response(text=pages.document(self.room.page(visitor)), content_type="text/html")
        if visitor.browser:
            _remember(response, visitor.link, visitor.browser)
        return response

    async def _static(self, request: web.Request) -> web.Response:
        # Windows' registry can give a script the wrong type, so nothing is guessed.
        path = _STATIC / request.match_info["file"]
        types = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
        return web.Response(text=path.read_text("utf-8"), content_type=types[path.suffix])

    async def _portrait(self, request: web.Request) -> web.StreamResponse:
        portrait = self.room.portrait(self._visitor(request), request.match_info["token"])
        if portrait is None:
            raise web.HTTPNotFound
        return web.FileResponse(portrait.path, headers={"Content-Type": portrait.media_type})

    # A page's socket.

    async def _page_socket(self, request: web.Request) -> web.StreamResponse:
        if len(self._pages) >= limits.MAX_PAGES or request.transport is None:
            raise web.HTTPServiceUnavailable(text=f"The table has its limit of {limits.MAX_PAGES} pages.")
        transport, visitor = request.transport, self._visitor(request)
        socket = web.WebSocketResponse(
            max_msg_size=limits.MAX_MESSAGE_BYTES, receive_timeout=limits.MAX_SILENT_SECONDS, compress=False
        )
        if visitor.browser:
            _remember(socket, visitor.link, visitor.browser)
        await socket.prepare(request)
        self._connections.keep(transport)
        page = _OpenPage(visitor, socket)
        self._pages.add(page)
        self.room.present.append(visitor)
        try:
            self._changed(None)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._send(page))
                tasks.create_task(self._listen(page))
        except* (ConnectionError, TimeoutError, ValidationError):
            pass  # gone, slow or broken
        finally:
            transport.abort()
            self._pages.remove(page)
            self.room.present.remove(visitor)
            self._changed(None)
        return socket

    async def _listen(self, page: _OpenPage) -> None:
        rate = limits.RateLimit(*limits.MESSAGES_PER_PAGE)
        while (frame := await page.socket.receive()).type == WSMsgType.TEXT and rate.allows():
            message = Message.model_validate_json(frame.data)
            page.answers[message.id] = None
            try:
                if message.do != "ping":
                    self._changed(self.room.receive(page.visitor, message))
            except Refusal as refusal:
                page.answers[message.id] = str(refusal)
            page.due.set()
            await asyncio.sleep(_BETWEEN_MESSAGES)
        raise ConnectionAbortedError

    async def _send(self, page: _OpenPage) -> None:
        """The whole page, whenever it has changed. One that falls behind skips to the latest."""
        sent = None
        while True:
            async with self._drawing:
                await asyncio.sleep(_BEFORE_DRAWING)
                page.due.clear()
                if not self.room.admits(page.visitor.link):
                    break
                html = self.room.page(page.visitor)
            answers, page.answers = page.answers, {}
            async with self._drawing:
                pass  # behind the pages still to be drawn, which a browser on this machine would slow
            if html != sent or answers:
                async with asyncio.timeout(limits.MAX_SEND_SECONDS):
                    await page.socket.send_json({"html": None if html == sent else html, "answers": answers})
                sent = html
            await page.due.wait()
        async with asyncio.timeout(limits.MAX_SEND_SECONDS):
            await page.socket.close(code=_LINK_ENDED)


def _remember(response: web.StreamResponse, link: str, browser: str) -> None:
    """By a cookie, since Safari forgets what a script stores after a week without a visit."""
    response.set_cookie(
        _COOKIE, browser, max_age=_COOKIE_SECONDS, path=f"/{link}/", httponly=True, samesite="Lax"
    )


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
