"""Seeded logs of the shipped encounters, which show what a change did to play.

After a change that is meant to alter them, run `python -m tests.recorded.record` and read the diff.
"""

from pathlib import Path

from tests.support import sensible_line, shipped_encounters, shipped_only
from tracker.table import Table

LOGS = Path(__file__).parent / "logs"


def log_of(encounter):
    table = Table.open(encounter, shipped_only(), seed=1)
    lines = table.apply("start")
    while table.battle.fight.question or not table.battle.fight.result:
        lines += table.apply(sensible_line(table.battle))
    return "".join(f"{line}\n" for line in lines)


if __name__ == "__main__":
    for path in shipped_encounters():
        (LOGS / f"{path.stem}.txt").write_text(log_of(path), "utf-8", newline="\n")
