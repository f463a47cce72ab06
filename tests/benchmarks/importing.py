"""How long a large import takes, and what its cards then add to opening a fight and to a search.

    python -m tests.benchmarks.importing [--cards N]

Every import and opening is a fresh process, with the cache as the import left it. A third of the cards'
effects are script ids, a third are sentences, and a third are reminders that no two cards share.
"""

import argparse
import csv
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from openpyxl import Workbook

from tracker.engine.systems import system_named
from tracker.storage.campaign import Campaign
from tracker.ui.kit.listing import Item, narrowed

WORDS = [
    "Amber",
    "Brisk",
    "Cinder",
    "Dusk",
    "Ember",
    "Frost",
    "Gale",
    "Hollow",
    "Iron",
    "Jade",
    "Knell",
    "Lantern",
]
DETAILS = ["Slash", "Penetrate", "Hit", "Guard", "Evasion"]
ENCOUNTER = """
[[fighters]]
name = "One"
side = "party"
hp = 30
stagger = 15
moves = ["jolt"]

[[fighters]]
name = "Two"
side = "enemies"
hp = 30
stagger = 15
moves = ["jolt"]

[cards.jolt]
dice = ["blunt 2-6 [On Hit] Inflict 1 Burn"]
"""
OPENING = """
import sys, time
from pathlib import Path
from tracker.engine.systems import system_named
from tracker.storage.campaign import Campaign
from tracker.table import Table
system_named("clash")
started = time.perf_counter()
Table.open(Path(sys.argv[1]), Campaign(Path(sys.argv[2])))
print(time.perf_counter() - started)
"""


def cards(count):
    rng = random.Random(1)
    for number in range(1, count + 1):
        name = f"{rng.choice(WORDS)} {rng.choice(WORDS)} {number}"
        dice = [(rng.choice(DETAILS), low := rng.randint(1, 5), low + rng.randint(1, 6)) for _ in range(3)]
        script = (
            f"{rng.choice(['bleeding', 'burn', 'weak'])}{rng.randint(1, 9)}atk" if number % 3 == 0 else ""
        )
        texts = [
            "",
            f"[On Use] Recover {number} HP",
            f"[On Use] The bell of {name} tolls for everyone in the hall",
        ]
        yield name, rng.randint(0, 3), dice, script, texts[number % 3]


def write_sources(folder, count):
    rows = [["Name", "Cost", "Die 1", "Die 2", "Die 3", "Effects"]]
    xml = ["<DiceCardXmlRoot>"]
    for number, (name, cost, dice, script, text) in enumerate(cards(count), 1):
        scripts = [script, "", ""]
        rows.append(
            [name, cost, *(f"{k} {a}-{b} {s}" for (k, a, b), s in zip(dice, scripts, strict=True)), text]
        )
        xml.append(f'<Card ID="{number}"><Name>{name}</Name><Spec Range="Near" Cost="{cost}"/>')
        xml.append(f"<ScriptDesc>{escape(text)}</ScriptDesc><BehaviourList>")
        for (kind, low, high), id in zip(dice, scripts, strict=True):
            xml.append(f'<Behaviour Min="{low}" Dice="{high}" Detail="{kind}" Script={quoteattr(id)}/>')
        xml.append("</BehaviourList></Card>")
    (folder / "cards.xml").write_text("\n".join([*xml, "</DiceCardXmlRoot>"]), encoding="utf-8")
    with (folder / "cards.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(folder / "cards.xlsx")


def python(*arguments):
    return subprocess.run(
        [sys.executable, *map(str, arguments)], check=True, capture_output=True, text=True
    ).stdout


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--cards", type=int, default=2000)
    count = parser.parse_args().cards
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
        write_sources(folder, count)
        for kind in ("csv", "xlsx", "xml"):
            took = []
            for _ in range(2):
                started = time.perf_counter()
                said = python(
                    "-m", "tracker", "import", folder / f"cards.{kind}", "--campaign", folder / kind
                )
                took.append(time.perf_counter() - started)
                assert f"{count} cards" in said, said
            print(f"{kind:5} {count} cards import in {took[0]:.2f} s, and again in {took[1]:.2f} s")

        (encounter := folder / "fight.toml").write_text(ENCOUNTER, encoding="utf-8")
        runs = [
            [float(python("-c", OPENING, encounter, folder / c)) for c in ("bare", "csv")] for _ in range(7)
        ]
        bare, full = (1000 * min(times) for times in zip(*runs, strict=True))
        print(f"a fight opens in {bare:.0f} ms without them and {full:.0f} ms with them (best of 7)")

        names = Campaign(folder / "csv").library(system_named("clash")).names("cards")
        items, keys = [Item(id, name) for id, name in names.items()], []
        for typed in ("frost lantern"[:length] for length in range(1, 14)):
            started = time.perf_counter()
            narrowed(items, typed)
            keys.append(1000 * (time.perf_counter() - started))
        print(
            f"a key of a search among them takes {statistics.median(keys):.1f} ms, at most {max(keys):.1f} ms"
        )


if __name__ == "__main__":
    main()
