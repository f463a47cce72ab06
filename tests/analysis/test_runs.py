"""Worker processes, Ctrl+C, and the copies that every fight starts from."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from tests.analysis.support import answer, duel
from tests.support import ROOT, shipped_encounters, shipped_only
from tracker.analysis.clone import cloner
from tracker.analysis.loading import fight_in
from tracker.analysis.simulator import Simulator
from tracker.engine.clash.dialect.listening import Listening
from tracker.engine.core.agenda import Stride
from tracker.engine.core.snapshot import copy, freeze
from tracker.engine.systems import NAMES


def opened(system):
    return fight_in(shipped_encounters(system)[-1], shipped_only())[0]


@pytest.mark.parametrize("system", NAMES)
def test_a_seed_gives_the_same_result_whatever_the_jobs(campaign, system):
    words = "simulate", shipped_encounters(system)[-1], "--fights", 3, "--seed"
    alone = answer(campaign, *words, 5, "--jobs", 1)
    assert answer(campaign, *words, 5, "--jobs", 2) == alone
    assert answer(campaign, *words, 6)["fighters"] != alone["fighters"]


@pytest.mark.parametrize("system", NAMES)
def test_cloned_fights_play_as_thawed_ones_do_and_share_nothing(system):
    def play_on(battle, steps):
        for _ in range(steps):
            if question := battle.fight.question:
                battle.fight.answers.append(battle.prefer(question).id)
                battle.settle()
            elif not battle.fight.result:
                if not battle.fight.agenda:
                    battle.play_sensibly()
                battle.step(Stride.DIE)
        return battle

    battle = play_on(opened(system), 12)
    fresh, expected = cloner(battle.fight), freeze(play_on(copy(battle), 60))
    for _ in range(2):
        assert freeze(play_on(battle.system.battle(battle.system, fresh(), battle.content), 60)) == expected


@pytest.mark.parametrize("path", shipped_encounters("clash"), ids=lambda path: path.stem)
def test_listeners_that_are_remembered_change_no_result(path, monkeypatch):
    simulator = Simulator(fight_in(path, shipped_only())[0], 1)
    remembered = simulator.play(range(3))
    monkeypatch.setattr(Listening, "remembers", property(lambda _: False, lambda *_: None), raising=False)
    assert simulator.play(range(3)) == remembered


@pytest.mark.parametrize(
    "path", [*shipped_encounters("zones"), *shipped_encounters("percent")], ids=lambda path: path.stem
)
def test_forecasts_that_are_remembered_change_no_result(path):
    remembering, forgetting = (Simulator(fight_in(path, shipped_only())[0], 1) for _ in range(2))
    forgetting._memo = None
    assert remembering.play(range(5)) == forgetting.play(range(5))


def test_a_fight_that_is_given_up_leaves_no_trace():
    simulator, looks = Simulator(opened("clash"), 1), iter(range(1000))
    cut = simulator.play(range(100), lambda: next(looks) >= 40)
    assert 0 < cut.fights < 100 and cut == simulator.play(range(cut.fights))


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_on_a_terminal_there_is_a_bar_and_ctrl_c_gives_the_result_so_far(campaign, jobs):
    pty = pytest.importorskip("pty")
    path = duel(campaign, "slash 1-6", "slash 1-6", {"hp": 9}, {"hp": 9})
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "tracker", "--campaign", campaign.folder, "simulate", path, "--json"]
    with subprocess.Popen(
        [*command, "--fights", "900000000", "--jobs", jobs],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
    ) as process:
        os.close(terminal)
        shown = b""
        while shown.count(b"the party wins") < 3:
            shown += os.read(screen, 4096)
        time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        result = json.loads(process.communicate(timeout=30)[0])
    shown += os.read(screen, 65536)
    os.close(screen)
    assert result["interrupted"] and result["fights"] == sum(result["rounds"].values()) > 0
    assert process.returncode == 0 and b"Traceback" not in shown and b"/900000000" in shown
