"""The GM's side: the join screen, the fight's screen while seats play, and `run --serve`."""

import asyncio
import json
import socket
import subprocess
import sys
from contextlib import asynccontextmanager

import segno

from tests.analysis.support import call
from tests.pitfalls.cast import encounter, started, written
from tests.web.served import phone_at
from tracker.ui.app import TrackerApp
from tracker.ui.kit.text import text_in
from tracker.ui.screens import join
from tracker.ui.screens.opening import fight_page
from tracker.web.addresses import Address, Listen


@asynccontextmanager
async def open_table(campaign):
    """The real app on its own loop, at the join screen. Gives a pilot and the players' link."""
    app = TrackerApp(campaign, fight_page(started(campaign, "clash")))
    app.listen = Listen("127.0.0.1", 0)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("&")
        yield pilot, app.page.url(False)
    app.close_pages()
    assert app.crash is None


def text(pilot):
    return "\n".join(map(text_in, pilot.app.canvas.lines))


def test_the_join_screen_fits_its_code_and_says_what_to_check(screens):
    screen = screens(encounter("clash")).press("&")
    assert screen.row("Nobody has connected") and screen.row("firewall")
    url = screen.row("Players join at").split()[-1]
    modules = [list(row) for row in segno.make_qr(url, error="l").matrix_iter(border=4)]
    drawn = [line[1 : 1 + len(modules)] for line in screen.lines[1:20]]
    halves = [[int(cell in dark) for cell in line] for line in drawn for dark in ("▀█", "▄█")]
    assert halves[: len(modules)] == modules
    for theme in ("textual-light", "tokyo-night"):
        screen.app.use_theme(theme)
        style = screen.app.canvas.palette.style("qr")
        assert (style.color.name, style.bgcolor.name) == ("#000000", "#ffffff")


def test_the_gm_steps_through_the_addresses_and_a_changed_one_is_noticed(screens, monkeypatch):
    screen = screens(encounter("clash")).press("&")
    monkeypatch.setattr(join, "_ADDRESSES_EVERY", 0)
    screen.page.server.addresses = lambda: [Address("192.168.100.200", "wlan0"), Address("10.0.0.2", "eth0")]
    assert screen.page.tick()
    assert screen.press("tab").row("Players join at http://192.168.100.200:") and screen.row("█")
    assert screen.press("right").row("The table screen is at http://10.0.0.2:")


def test_a_port_in_use_is_explained_and_another_is_offered(screens, campaign):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        screen = screens(encounter("clash"))
        screen.app.listen = Listen("127.0.0.1", port)
        assert screen.press("&").row(f"Port {port} is in use")
        assert screen.press("f").row("Players join at http://127.0.0.1:")
        ran = call(campaign, "run", "first_lesson", "--serve", "--listen", f"127.0.0.1:{port}")
        assert ran.exit_code == 1 and f"Port {port} is in use" in ran.stderr


def test_the_gm_sees_who_is_seated_and_ready_and_manages_the_seats(campaign):
    async def play():
        async with open_table(campaign) as (pilot, url), phone_at(url, "Oren") as phone:
            await phone.say(**phone.move("Ready"))
            assert "Connected: 1 player" in text(pilot) and "seated, ready" in text(pilot)
            await pilot.press("r")
            assert "read-only" in await phone.say(**phone.move("Jab", "Rat"))
            await pilot.press("down", "f", "l")
            assert "locked" in await phone.say(do="sit", fighter="Oren")
            await pilot.press("n", "y")
            assert url not in text(pilot) and "LOCKED" not in text(pilot)
            await pilot.press("x")
            await pilot.pause()
            assert pilot.app.serving is None and "Ines" in text(pilot)

    asyncio.run(play())


def test_a_move_leaves_the_gms_typing_alone_and_undo_says_what_it_would_take(campaign):
    async def play():
        async with open_table(campaign) as (pilot, url), phone_at(url, "Oren") as phone:
            table = pilot.app.serving.fight.table
            await pilot.press("escape", "d", "b", "1")
            assert "waiting for Oren" in text(pilot)
            assert await phone.say(**phone.move("Jab", "Rat")) is None
            await pilot.press("2", "enter", *":note")
            assert await phone.say(**phone.move("Ready")) is None
            assert ":note" in text(pilot) and table.battle.by_id["rat"].hp == 48
            await pilot.press("escape")
            assert "u undo Oren's Ready" in text(pilot) and "1 of 1 ready" in text(pilot)
            await pilot.press("u")
            assert "You are ready" in phone.html
            await phone.hear()
            assert "You are ready" not in phone.html

            table.do("set Oren dice real")
            await pilot.press(">", "4")
            await phone.say(do="ping")
            assert "The GM is typing" in await phone.say(**phone.move("Roll for me", face=1))

    asyncio.run(play())


def test_run_serves_until_its_input_ends(campaign):
    words = ["run", written(campaign, "clash"), "--json", "--serve", "--listen", "127.0.0.1:0"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "tracker", "--campaign", campaign.folder, *words]
    with subprocess.Popen(command, encoding="utf-8", **pipes) as run:
        url = run.stderr.readline().removeprefix("Players join at ").strip()
        assert run.stderr.readline().startswith("The table screen is at http://127.0.0.1:")

        async def play():
            async with phone_at(url, "Ines") as phone:
                print("start", file=run.stdin, flush=True)
                await phone.hear()
                assert await phone.say(**phone.move("Jab", "Cur")) is None

        asyncio.run(play())
        printed, errors = run.communicate(timeout=20)
    assert (run.returncode, errors) == (0, "")
    assert json.loads(printed)["fighters"][0]["declared"] == [{"card": "jab", "target": "cur"}]


def test_an_unserved_fight_imports_none_of_the_server():
    script = "import sys, tracker.cli.subcommands.open, tracker.ui.launch, tracker.ui.screens.opening\n"
    script += "print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"aiohttp", "jinja2", "segno", "ifaddr", "tracker.web"} & set(modules)
