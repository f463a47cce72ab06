"""A screen has its saves written on another thread. Nothing that follows from a step overtakes that."""

import tomllib
from types import SimpleNamespace

from tests.parties.crew import Crew
from tests.pitfalls.cast import started
from tracker.storage import pending_results

#: It writes only when someone waits for it.
LAZY_DISK = SimpleNamespace(submit=lambda write: SimpleNamespace(result=write))


def saved_step(table):
    return tomllib.loads(table.record.path.read_text("utf-8"))["step"]


def test_each_save_is_down_before_the_next_step_and_the_last_before_closing(campaign):
    with started(campaign, "clash") as table:
        table.record.disk_thread = LAZY_DISK
        for _ in range(3):
            table.do("damage Rat 1")
            assert saved_step(table) == table.record.step - 1
    assert saved_step(table) == table.record.step


def test_a_party_hears_of_an_ending_only_once_it_is_saved(campaign, monkeypatch):
    crew, post, heard = Crew(campaign, "zones"), pending_results.post, []

    def posting(sheet, result):
        heard.append((result.over, saved_step(table) == result.step))
        post(sheet, result)

    with crew.tables:
        table = crew.fight("start").table
        table.record.disk_thread = LAZY_DISK
        monkeypatch.setattr(pending_results, "post", posting)
        table.do("damage Rat 999")
    assert heard == [(True, True)]
