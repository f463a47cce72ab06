"""A table served on loopback, and a page's side of its socket."""

import json
import re
from contextlib import asynccontextmanager
from html import unescape
from itertools import count

import aiohttp

from tracker.web.addresses import Listen
from tracker.web.background import BackgroundServer
from tracker.web.room import Room

_IDS = map(str, count())


class Served:
    """A table on loopback, with the GM's side of it. `table` can be replaced by the next fight."""

    def __init__(self, table, port=0):
        self.table, self.room = table, Room(table.campaign, lambda: self.table)
        self.background = BackgroundServer(self.room, Listen("127.0.0.1", port), lambda: None)
        self.port = self.background.server.port

    def __enter__(self):
        self.background.__enter__()
        return self

    def __exit__(self, *_):
        self.background.__exit__()

    @property
    def join_url(self):
        return f"http://127.0.0.1:{self.port}/{self.room.seating.join}/"

    @property
    def screen_url(self):
        return f"http://127.0.0.1:{self.port}/{self.room.seating.screen}/"

    def call(self, change):
        return self.background.call(change)

    def do(self, commands):
        for command in commands.split(";"):
            self.call(lambda command=command: self.table.do(command))

    @property
    def state(self):
        return self.call(self.table.state)

    def fighter(self, name):
        return next(one for one in self.state["fighters"] if one["name"] == name)


class Phone:
    """What page.js does, with no browser."""

    def __init__(self, socket):
        self.socket, self.html, self.heard = socket, "", ""

    async def hear(self):
        text = await self.socket.receive_str(timeout=10)
        self.heard += text
        message = json.loads(text)
        self.html = message["html"] or self.html
        return message["answers"]

    async def say(self, **message):
        """Gives why it was refused, or None."""
        message.setdefault("id", next(_IDS))
        await self.socket.send_json(message)
        while message["id"] not in (answers := await self.hear()):
            pass
        return answers[message["id"]]

    def move(self, name, *targets, **more):
        """The message that a tap on the first button with that name leads to."""
        buttons = re.findall(r'<button[^>]* id="act-(\w+)"[^>]*>(.*?)</button>', self.html, re.DOTALL)
        key = next(
            key for key, inside in buttons if unescape(re.sub("<.*?>", "", inside)).strip().startswith(name)
        )
        moment = re.search('data-moment="(.*?)"', self.html)[1]
        return {"do": "move", "id": next(_IDS), "moment": moment, "action": key, "targets": targets, **more}


@asynccontextmanager
async def phone_at(url, seat=None):
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{url}socket") as socket:
        phone = Phone(socket)
        await phone.hear()
        if seat:
            assert await phone.say(do="sit", fighter=seat) is None
        yield phone
