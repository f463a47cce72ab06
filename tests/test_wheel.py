"""Installed outside the checkout, the app finds its content."""

import json
import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder

from tests.support import ROOT

FETCH_THE_PAGES = """
from pathlib import Path
from urllib.request import ProxyHandler, build_opener
from tracker.storage.campaign import Campaign
from tracker.table import Table
from tracker.web.addresses import Listen
from tracker.web.background import BackgroundServer
from tracker.web.room import Room
table = Table.open(Path("first_lesson"), Campaign(Path("new")))
room = Room(table.campaign, lambda: table)
with BackgroundServer(room, Listen("127.0.0.1", 0), print) as served:
    for file in ("", "page.js", "page.css", "icon.svg"):
        url = f"http://127.0.0.1:{served.server.port}/{room.seating.join}/{file}"
        print(build_opener(ProxyHandler({})).open(url).read())
"""


def test_a_wheel_brings_the_shipped_content_and_plays_a_fight(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        archive.extractall(tmp_path / "site")
    assert not any("edited/" in name or "saves/" in name for name in names)

    def python(*words, typed=""):
        ran = subprocess.run(
            [sys.executable, *words],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path / "site",
        )
        assert ran.returncode == 0, ran.stderr
        return ran.stdout

    assert str(tmp_path) in python("-c", "from tracker.storage.campaign import SHIPPED; print(SHIPPED)")
    state = python("-m", "tracker", "run", "first_lesson", "--json", typed="start\nauto all\nround\n")
    assert any(one["hp"] < one["max_hp"] for one in json.loads(state)["fighters"])
    assert "is a campaign" in python("-m", "tracker", "init", "new")
    assert "Wrote" in python("-m", "tracker", "import", "--template")
    assert "Who are you playing?" in python("-c", FETCH_THE_PAGES)
