"""The app's speed and memory in a real pseudo-terminal of 120×36, beside release 1.0.0's.

    python -m tests.benchmarks.terminal [SYSTEM...] [--only frame|key] [--starts N]

The keys play the system's largest shipped fight, with the app choosing, and every one is saved. The release
is taken from git, and plays that fight as it shipped it. The floor is a bare Textual and pydantic app.
All that are compared take turns, so that the machine's swings fall on them alike.
"""

import argparse
import json
import os
import subprocess
import sys
import tomllib
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import tomli_w

from tests.benchmarks.importing import write_sources
from tests.benchmarks.pty_app import Program
from tests.benchmarks.simulate import ROOT, unpack_release
from tests.stress.scratch import scratch_campaign
from tests.support import sensible_line, shipped_encounters
from tracker.engine.systems import NAMES
from tracker.table import Table

STARTS, KEYS, LONG_HISTORY, CROWD, LIBRARY = 5, 100, 5000, 120, 2000
FIGHTS = {"clash": "the_last_train", "percent": "ambush_at_the_weir", "zones": "the_ninth_lock"}
FLOOR = """
from pydantic import BaseModel
from textual.app import App
from textual.widgets import Static
class Fighter(BaseModel):
    name: str
class Bare(App):
    def compose(self):
        yield Static(Fighter(name="saved").name)
    def on_key(self, event):
        self.query_one(Static).update(event.key)
Bare().run()
"""
#: The release makes its own save, with its own copy of this file.
PREPARE = """
import json, sys
from pathlib import Path
from tests.benchmarks.terminal import prepared
from tracker.storage.campaign import Campaign
print(json.dumps(prepared(Campaign(Path(sys.argv[1])), Path(sys.argv[2])), default=str))
"""
SEARCH = ["G", "\x1b[B", "\r", *("frost lantern" + "\x7f" * 13) * 2]

say = partial(print, flush=True)


def floor():
    return Program(["-c", FLOOR])


def app(code, campaign, *file):
    return Program(["-m", "tracker", "--campaign", campaign, *file], code=code)


def prepared(campaign, encounter, steps=0):
    """A save with so many steps behind it, and the keys that play on from there."""
    with Table.open(encounter, campaign, seed=1) as table:
        everyone = ",".join(fighter.letter for fighter in table.battle.fighters)
        table.do(f"set {everyone} max_hp 500")  # so that the fight outlasts the keys
        table.do(f"heal {everyone} 500")
        for step in range(steps):
            table.do("heal a 1" if step % 2 else "damage a 1")
        table.save_anew()
        keys = []
        while len(keys) < KEYS and not table.battle.fight.result:
            table.do(line := sensible_line(table.battle))
            keys.append({"pick": "1", "auto": "A", "next": " "}[line.split()[0]])
        table.do(f"undo {len(keys)}")
        return table.record.path, keys


def prepared_by_release(release, campaign, encounter):
    command = [sys.executable, "-c", PREPARE, campaign, encounter]
    return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(release)}))


def crowded(campaign, encounter):
    written = tomllib.loads(encounter.read_text("utf-8"))
    present = len(Table.open(encounter, campaign).battle.fighters)
    last = written["fighters"][-1]
    last["count"] = last.get("count", 1) + CROWD - present
    (path := campaign.folder / "crowd.toml").write_text(tomli_w.dumps(written), "utf-8")
    return path


def time_to(text, start):
    """Milliseconds until a program paints the text: by the clock, and of CPU time."""
    program = start()
    return program.shows(text, settle=0), program.kill()


def ratio(times, others):
    return median(time / other for time, other in zip(times, others, strict=True))


def first_frame(case, starts, ours, released=None, text="saved"):
    programs = [("saved", floor), (text, ours), *([(text, released)] if released else [])]
    turns = [[time_to(*program) for program in programs] for _ in range(starts)]
    clock, cpu = ([[turn[at][kind] for turn in turns] for at in range(len(programs))] for kind in (0, 1))
    told = f"{median(clock[1]):.0f} ms, {ratio(clock[1], clock[0]):.2f} × the floor"
    told += f"; in CPU time {ratio(cpu[1], cpu[0]):.2f} × the floor"
    if released:
        told += f" and {ratio(cpu[1], cpu[2]):.2f} × 1.0.0"
    say(f"  first frame, {case}: {told}")


def key_to_paint(cases):
    """Each case is a program and its keys. Prints the median, the 95th percentile and the last memory."""
    times = {case: [] for case in cases}
    for program, _ in cases.values():
        program.shows("saved")
    for at in range(KEYS):
        for case, (program, keys) in cases.items():
            if at < len(keys) and (took := program.press(keys[at])):
                times[case].append(took)
    for case, (program, _) in cases.items():
        each = sorted(times[case])
        told = f"{median(each):.1f} ms ({each[len(each) * 95 // 100]:.0f} ms at the 95th percentile)"
        for other in ("the floor", "1.0.0"):
            if other in times and case not in ("the floor", other):
                told += f", {median(each) / median(times[other]):.2f} × {other}"
        say(f"  key to paint, {case}: {told}, {program.end():.0f} MB")


def measure(campaign, release, system, only, starts):
    say(system)
    encounter = next(path for path in shipped_encounters(system) if path.stem == FIGHTS[system])
    old_encounter = release / encounter.relative_to(ROOT)
    old_campaign = campaign.folder.with_name("released")
    ours, released = partial(app, ROOT, campaign.folder), partial(app, release, old_campaign)
    save, keys = prepared(campaign, encounter)
    old_save, old_keys = prepared_by_release(release, old_campaign, old_encounter)
    if only != "key":
        if system == "clash":
            first_frame("the start screen", starts, ours, released, "Fights")
        first_frame("a new fight", starts, partial(ours, encounter), partial(released, old_encounter))
        first_frame("a resumed save", starts, partial(ours, save), partial(released, old_save))
    if only != "frame":
        long_save, long_keys = prepared(campaign, encounter, LONG_HISTORY)
        crowd_save, crowd_keys = prepared(campaign, crowded(campaign, encounter))
        cases = {
            "the floor": (floor(), "xy" * 25),
            "1.0.0": (released(old_save), old_keys),
            "a new fight": (ours(save), keys),
            f"after {LONG_HISTORY:,} steps": (ours(long_save), long_keys),
            f"with {CROWD} fighters": (ours(crowd_save), crowd_keys),
        }
        key_to_paint(cases)
    if system == "clash":
        write_sources(campaign.folder, LIBRARY)
        subprocess.run(
            [sys.executable, "-m", "tracker", "import", "cards.csv"],
            check=True,
            capture_output=True,
            env=os.environ | {"PYTHONPATH": str(ROOT)},
        )
        if only != "key":
            first_frame(f"with {LIBRARY:,} imported cards", starts, partial(ours, encounter))
        if only != "frame":
            key_to_paint({f"searching {LIBRARY:,} cards for a deck": (ours(encounter), SEARCH)})


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("systems", nargs="*", metavar="SYSTEM", help=", ".join(NAMES))
    parser.add_argument("--only", choices=["frame", "key"])
    parser.add_argument("--starts", type=int, default=STARTS, help="how many of each first frame")
    asked = parser.parse_args()
    for name in set(asked.systems) - set(NAMES):
        parser.error(f"There is no system {name!r}.")
    with TemporaryDirectory() as release:
        unpack_release(Path(release))
        # Neither should be timed while Python compiles it.
        subprocess.run([sys.executable, "-m", "compileall", "-q", f"{release}/tracker", ROOT / "tracker"])
        for name in asked.systems or NAMES:
            with scratch_campaign() as campaign:
                measure(campaign, Path(release), name, asked.only, asked.starts)


if __name__ == "__main__":
    main()
