"""What a simulated die costs in three shipped fights, beside what it cost in release 1.0.0.

    python -m tests.benchmarks.simulate [SECONDS] [ENCOUNTER...]

Both versions play the content of that release, which is taken from git, with no plan. They run at once on
one core and are compared by CPU time, so that a busy machine slows both alike. Start-up is left out.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[2]
RELEASE = "5994967"
ENCOUNTERS = ("the_recital", "the_last_train", "the_ninth_lock")
BUDGET = 2 / 3

#: It uses only what both versions have. It waits for a line, so that the two begin together.
PLAYER = """
import gc, json, sys
from pathlib import Path
from time import process_time
from tracker.analysis.loading import fight_in
from tracker.analysis.simulator import Simulator
from tracker.storage.campaign import Campaign

gc.set_threshold(50_000)
folder, name, seconds = sys.argv[1:]
simulator = Simulator(fight_in(Path(name), Campaign.find(Path(folder)))[0], 1)
simulator.play(range(3))
print(flush=True)
input()
began, dice, fights = process_time(), 0, 0
while process_time() - began < float(seconds):
    dice += simulator.play(range(fights, fights + 10)).die_rolls
    fights += 10
print(json.dumps([process_time() - began, dice, fights]))
"""


def unpack_release(folder):
    archive = subprocess.check_output(["git", "archive", RELEASE, "tracker", "content", "tests"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder)
    (folder / "saves").mkdir()


def side_by_side(release, name, seconds):
    """The CPU seconds, dice and fights of the release, and of this checkout."""
    command = [sys.executable, "-c", PLAYER, str(release), name, str(seconds)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    players = [
        subprocess.Popen(command, cwd=code, env=os.environ | {"PYTHONPATH": str(code)}, **pipes)
        for code in (release, ROOT)
    ]
    for player in players:
        player.stdout.readline()
    for player in players:
        print(file=player.stdin, flush=True)
    return [json.loads(player.communicate()[0]) for player in players]


def main(seconds="5", *names):
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    ratios = []
    with TemporaryDirectory() as folder:
        unpack_release(Path(folder))
        for name in names or ENCOUNTERS:
            (was, old_dice, _), (now, dice, fights) = side_by_side(Path(folder), name, seconds)
            ratios.append((now / dice) / (was / old_dice))
            print(
                f"{name}: {1e6 * now / dice:.0f} µs a die against {1e6 * was / old_dice:.0f}, "
                f"which is {ratios[-1]:.2f} (budget: {BUDGET:.2f}); {1e3 * now / fights:.1f} ms a fight"
            )
    return max(ratios) <= BUDGET


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
