"""The real app in a pseudo-terminal: raw bytes go in, and the terminal is closed on it."""

import os
import shutil

import pytest

from tests.pitfalls.cast import one, written
from tests.support import ROOT
from tracker.storage.record import history_path
from tracker.table import Table

pytest.importorskip("pty", reason="Windows has no pseudo-terminals", exc_type=ImportError)


def test_keys_mean_what_was_typed_and_a_closed_terminal_loses_none(campaign, tmp_path, monkeypatch):
    from tests.benchmarks.pty_app import Program

    monkeypatch.chdir(ROOT)
    app = Program(["-m", "tracker", "--campaign", campaign.folder, written(campaign, "clash")])
    app.shows("saved")
    app.send(" db9\x1b\r")  # Esc and Enter at once
    app.send("ви1\r")  # d and b, on a Russian keyboard
    app.send("\x1b[1076::100;;1076u\x1b[1073::98;;1073u\x1b[57401;129u\x1b[57414u")  # with kitty's protocol
    app.send(":\x1b[200~damage b 4\ndamage b 8\x1b[201~")
    app.send("nI\x1b[57441;2u\x1b[32;2;32uhere\x1b[1;3Dam \r")  # Shift+Space, and Alt+←
    app.send("db16\r")
    app.shows("29 HP left", settle=0)
    app.hang_up()

    [save] = campaign.saved_fights()
    assert not os.path.lexists(f"{history_path(save)}-wal")
    for path in (save, history_path(save)):
        shutil.copy(path, tmp_path)
    with Table.open(tmp_path / save.name, campaign) as table:
        assert (one(table, "Rat")["hp"], table.notices) == (60 - 1 - 2 - 4 - 8 - 16, [])
        assert list(table.steps_back())[1].command == 'note "I am here"'


def test_commands_typed_before_the_first_frame_are_carried_out_in_order(campaign, monkeypatch):
    from tests.benchmarks.pty_app import Program

    monkeypatch.chdir(ROOT)
    app = Program(["-m", "tracker", "--campaign", campaign.folder, written(campaign, "clash")])
    app.send(" :damage b 1\rdb2\r")
    app.shows("57 HP left", settle=0)
    app.hang_up()

    with Table.open(campaign.saved_fights()[0], campaign) as table:
        assert [step.command.split()[-1] for step in table.steps_back() if step.command][:2] == ["2", "1"]
