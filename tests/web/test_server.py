"""What the table lets in, and what it lets out."""

import asyncio
import functools
import re
import socket
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest

from tests.pitfalls.cast import each_system, fighter, four, started
from tests.support import sensible_line, shipped_encounters
from tests.web.served import Served, phone_at
from tracker.table import Table
from tracker.web import addresses, limits
from tracker.web.room import Message, Room, Visitor

PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)


def asynchronous(test):
    return functools.wraps(test)(lambda *args, **fixtures: asyncio.run(test(*args, **fixtures)))


@pytest.fixture
def gm(campaign):
    with started(campaign, "clash") as table, Served(table) as served:
        yield served


async def get(url):
    async with aiohttp.ClientSession() as session, session.get(url) as response:
        return SimpleNamespace(status=response.status, headers=response.headers, body=await response.read())


async def is_dropped(phone):
    while (frame := await phone.socket.receive(timeout=10)).type == aiohttp.WSMsgType.TEXT:
        pass
    return frame.type != aiohttp.WSMsgType.BINARY


@pytest.mark.parametrize("path", shipped_encounters(), ids=lambda path: path.stem)
def test_every_page_can_be_drawn_all_through_a_fight(campaign, path):
    table = Table.open(path, campaign, 1)
    room = Room(campaign, lambda: table)
    player, newcomer = Visitor(room.seating.join, "a"), Visitor(room.seating.join, "b")
    name = table.battle.fighters[0].name
    room.receive(player, Message(do="sit", id="1", fighter=name))
    for step in range(45):
        for visitor in (player, newcomer, Visitor(room.seating.screen, None)):
            assert name in room.page(visitor)
        if not table.battle.fight.result:
            table.do("end party" if step == 43 else sensible_line(table.battle))


def test_gear_is_not_offered_while_initiative_is_being_rolled(campaign):
    with Table.open(Path("towpath_toll"), campaign, 1) as table:
        room = Room(campaign, lambda: table)
        player = Visitor(room.seating.join, "a")
        room.receive(player, Message(do="sit", id="1", fighter="Maren"))
        table.do("set Maren dice real")
        assert "You can change what you bring" in room.page(player)
        table.do("start")
        assert "for initiative" in room.page(player) and "what you bring" not in room.page(player)


@asynchronous
async def test_without_the_link_nothing_is_served(gm):
    root, link = f"http://127.0.0.1:{gm.port}", gm.room.seating.join
    assert len(link) * 6 >= 128 and link != gm.room.seating.screen
    for path in (
        "/",
        "/socket",
        "/page.css",
        f"/{link[:-1]}/",
        f"/{link[:-1]}é/socket",
        f"/{link}/save.toml",
    ):
        response = await get(root + path)
        assert response.status == 404 and b"Ines" not in response.body
    response = await get(gm.join_url.removesuffix("/"))
    assert b"Ines" in response.body
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert "unsafe" not in response.headers["Content-Security-Policy"]


@asynchronous
async def test_no_file_of_the_campaign_holds_a_link_or_a_seat(gm, campaign):
    async with phone_at(gm.join_url, "Ines") as phone:
        assert await phone.say(**phone.move("Jab", "Rat")) is None
    seating = gm.room.seating
    stored = b"".join(path.read_bytes() for path in campaign.folder.rglob("*.toml*"))
    assert not any(
        secret.encode() in stored for secret in (seating.join, seating.screen, *seating.seats.values())
    )


@each_system
@asynchronous
async def test_no_secret_goes_on_the_wire(campaign, system):
    cast = [
        *four(system)[:3],
        fighter(system, "Lurker", "enemies", 1, hidden=True),
        fighter(system, "Duchess", "enemies", 2, alias="A tall shape", hp=7391, notes="She is the traitor"),
    ]
    with started(campaign, system, cast) as table, Served(table) as gm:
        async with phone_at(gm.join_url, "Ines") as phone, phone_at(gm.screen_url) as wall:
            gm.do("note The mimic; secret Rat Doomed")
            for _ in range(14):
                gm.call(lambda: table.do(sensible_line(table.battle)))
                await phone.say(do="ping")
                await wall.say(do="ping")
    for heard in (phone.heard.lower(), wall.heard.lower()):
        assert "a tall shape" in heard
        assert not re.findall(r"lurker|duchess|\b7391\b|traitor|mimic|doomed", heard)


@asynchronous
async def test_a_seat_is_one_browsers_until_the_gm_frees_it(gm):
    async with phone_at(gm.join_url, "Ines") as first, phone_at(gm.join_url) as second:
        declaring = first.move("Jab", "Rat")
        assert "Someone has Ines's seat" in await second.say(do="sit", fighter="Ines")
        assert "not here" in await second.say(do="sit", fighter="Rat")
        assert "no seat" in await second.say(**declaring)
        gm.call(lambda: gm.room.free("ines"))
        assert "no seat" in await first.say(**declaring)
        gm.call(lambda: gm.room.change(locked=True))
        assert "locked" in await second.say(do="sit", fighter="Ines")
    assert gm.fighter("Ines")["declared"] == []


@asynchronous
async def test_the_screen_and_read_only_seats_change_nothing(gm):
    async with phone_at(gm.join_url, "Ines") as phone, phone_at(gm.screen_url) as wall:
        declaring = phone.move("Jab", "Rat")
        assert "only shows" in await wall.say(do="sit", fighter="Oren")
        assert "only shows" in await wall.say(**declaring)
        gm.call(lambda: gm.room.change(read_only=True))
        assert "read-only" in await phone.say(**declaring)
        assert gm.room.seating.join not in wall.heard
    assert gm.fighter("Ines")["declared"] == []


@asynchronous
async def test_a_portrait_is_served_only_while_its_fighter_is_in_sight(campaign):
    (campaign.content / "duchess.png").write_bytes(PNG)
    cast = [fighter("clash", "Ines", "party"), fighter("clash", "Rat", "enemies", portrait="duchess.png")]
    with started(campaign, "clash", cast) as table, Served(table) as gm:
        page = (await get(gm.screen_url)).body.decode()
        url = gm.screen_url + re.search('src="(portrait/.*?)"', page)[1]
        response = await get(url)
        assert (response.body, response.headers["Content-Type"]) == (
            PNG,
            "image/png",
        ) and "duchess" not in page
        gm.do("hide Rat")
        assert (await get(url)).status == 404


@pytest.mark.parametrize(
    ("written", "why"),
    [
        ("../outside.png", "outside content/"),
        ("cellar.toml", "no PNG, JPEG or WebP"),
        ("missing.png", "no such file"),
        ("large.png", "over the limit of 8 MB"),
    ],
)
def test_any_other_file_is_no_portrait_and_the_gm_is_told(campaign, written, why):
    (campaign.folder / "outside.png").write_bytes(PNG)
    (campaign.content / "large.png").write_bytes(PNG + bytes(limits.MAX_PORTRAIT_BYTES))
    cast = [fighter("clash", "Ines", "party", portrait=written), fighter("clash", "Rat", "enemies")]
    with started(campaign, "clash", cast) as table:
        room = Room(campaign, lambda: table)
        assert "<img" not in room.page(Visitor(room.seating.screen, None))
        assert why in room.unshown_portraits()[0]


@pytest.mark.parametrize(
    "text",
    ["damage Rat 99", '{"do": "command", "id": "1"}', '{"do": "move", "id": "1", "face": "6"}', " " * 9000],
)
@asynchronous
async def test_a_broken_page_is_dropped_and_the_others_play_on(gm, text):
    async with phone_at(gm.join_url, "Ines") as phone, phone_at(gm.join_url, "Oren") as broken:
        await broken.socket.send_str(text)
        assert await is_dropped(broken)
        assert await phone.say(**phone.move("Jab", "Rat")) is None


@asynchronous
async def test_a_page_that_floods_is_dropped_and_the_gm_plays_meanwhile(gm, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_PER_PAGE", (20, 1))
    async with phone_at(gm.join_url) as phone:
        for number in range(200):
            await phone.socket.send_json({"do": "ping", "id": str(number)})
        gm.do("damage Rat 1")
        assert gm.room.present and await is_dropped(phone)


@asynchronous
async def test_a_page_that_does_not_read_is_dropped(gm, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SEND_SECONDS", 0.1)
    async with phone_at(gm.screen_url):
        # Pages large enough to fill the system's buffers at once. This loop is kept from reading them.
        monkeypatch.setattr(gm.room, "page", lambda _: f"{gm.table.record.step}{' ' * 2**22}")
        for _ in range(5000):
            if not gm.room.present:
                break
            gm.do("note Still playing")
        assert not gm.room.present


@asynchronous
async def test_pages_requests_and_idle_connections_have_limits(gm, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGES", 1)
    monkeypatch.setattr(limits, "MAX_REQUEST_SECONDS", 1)
    async with phone_at(gm.join_url) as phone:
        assert (await get(f"{gm.join_url}socket")).status == 503
        monkeypatch.setattr(limits, "REQUESTS_PER_ADDRESS", (1, 0))
        assert (await get(f"http://127.0.0.1:{gm.port}/")).status == 404
        with pytest.raises(aiohttp.ClientError):
            await get(f"http://127.0.0.1:{gm.port}/")
        assert (await get(gm.join_url)).status == 200
        with (
            socket.create_connection(("127.0.0.1", gm.port), timeout=10) as idle,
            suppress(ConnectionResetError),
        ):
            assert idle.recv(1) == b""
        monkeypatch.setattr(limits, "MAX_CONNECTIONS", 1)
        with pytest.raises(aiohttp.ClientError):
            await get(gm.join_url)
        assert await phone.say(do="ping") is None


def test_the_likeliest_address_is_offered_first(monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "eth1": "169.254.3.4",
        "eth0": ("fe80::1", 0, 2),
        "Intel(R) Wi-Fi 6": "10.0.0.23",
    }
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)
    hosts = [address.host for address in addresses.addresses_of("0.0.0.0")]
    assert hosts == ["10.0.0.23", "192.168.56.1", "172.17.0.1", "169.254.3.4", "127.0.0.1"]
