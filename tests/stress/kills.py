"""Kills `run` at random moments, and checks that every step that it printed is there, with its undo.

python -m tests.stress.kills [KILLS] [FIRST SEED]
"""

import random
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress

from tests.stress.lines import any_line
from tests.stress.scratch import scratch_campaign
from tests.support import ROOT, shipped_encounters, snapshot
from tracker.engine.core.errors import Refusal
from tracker.engine.systems import NAMES
from tracker.table import Table

STEPS = 60


def kill_once(campaign, system, seed):
    """Gives where the kill fell: between two steps, or between a step's two writes."""
    rng = random.Random(seed)
    encounter, save = rng.choice(shipped_encounters(system)), campaign.saves / f"killed_{seed}.toml"
    script, states, printed = _rehearse(Table.open(encounter, campaign, seed), rng)
    words = ["run", encounter, "--seed", seed, "--save", save, "--campaign", campaign.folder]
    command = [sys.executable, "-m", "tracker", *map(str, words)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT) as run:
        run.stdin.write("\n".join([*script, ""]).encode())
        run.stdin.flush()
        lines = rng.randint(1, max(1, printed[-1] * 3 // 4))
        for _ in range(lines):
            assert run.stdout.readline()
        time.sleep(rng.random() / 100)
        run.kill()
        lines += len(run.stdout.readlines())
    shown = min(step for step, total in enumerate(printed) if total >= lines)
    with Table.open(save, campaign) as table:
        step = table.record.step
        assert step >= shown, f"step {shown} was shown, but the save has {step}"
        assert all("Redo plays on" in notice for notice in table.notices), table.notices
        for number in range(step, 0, -1):
            assert snapshot(table.battle) == states[number]
            table.do("undo")
        assert snapshot(table.battle) == states[0]
        return "between the history and the save" if table.notices else "elsewhere"


def _rehearse(table, rng):
    """Commands that are carried out, and after each the state and how many lines have been printed."""
    script, states, printed = [], [snapshot(table.battle)], [0]
    while len(script) < STEPS:
        with suppress(Refusal):
            line = any_line(table.battle, rng, never=("undo", "redo", "jump"))
            printed.append(printed[-1] + len(table.apply(line)))
            script.append(line)
            states.append(snapshot(table.battle))
    return script, states, printed


def main(kills=200, first_seed=0):
    fell = Counter()
    for seed in range(first_seed, first_seed + kills):
        with scratch_campaign() as campaign:
            fell[kill_once(campaign, NAMES[seed % len(NAMES)], seed)] += 1
    print(f"{kills} kills lost no step and no undo:", ", ".join(f"{n} {where}" for where, n in fell.items()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
