"""How much of a list of real Fabula Ultima texts is automatic in zones.

    python -m tests.benchmarks.zones_sentences TEXTS.tsv [--set-aside] [--show]

The file has a header row and the columns `on` (attack, spell, rule or skill), `uses`, `owner` and `text`.
A text is read alone, so one that names its owner's attacks is a reminder here, though it is automatic in its
own file. With --set-aside only every third row counts, and only totals are printed: keep those rows from
whoever works on the grammar, and their figure says how it does on texts that it has not met.
"""

import argparse
import csv
import re
import time
from collections import Counter
from pathlib import Path

from tracker.engine.effects.lexicon import Lexicon
from tracker.engine.effects.reading import read
from tracker.engine.zones.dialect.dialect import ZONES_DIALECT

LEXICON = Lexicon(ZONES_DIALECT)


def site_of(row):
    """The list leaves out a spell's duration, so its own words have to tell."""
    if row["on"] == "spell" and re.search(r"(?i)spell ends", row["text"]):
        return "scene spell"
    return row["on"] if row["on"] in ("attack", "spell") else "passive"


def reads_back(reading):
    again = read(reading.reads_as(), LEXICON, reading.site)
    return not reading.effects or again.effects == reading.effects


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("texts", type=Path)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--set-aside", action="store_true", help="count rows 3, 6, 9 and so on alone")
    which.add_argument("--show", action="store_true", help="print each text with its read-back")
    options = parser.parse_args()
    with options.texts.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    rows = rows[2::3] if options.set_aside else rows

    started = time.perf_counter()
    readings = [read(row["text"], LEXICON, site_of(row), row["owner"]) for row in rows]
    took = time.perf_counter() - started

    uses, automatic, texts, understood = Counter(), Counter(), Counter(), Counter()
    for row, reading in zip(rows, readings, strict=True):
        kind = row["on"]
        uses[kind] += int(row["uses"])
        automatic[kind] += int(row["uses"]) * reading.automatic
        texts[kind] += 1
        understood[kind] += reading.automatic
        if options.show:
            print(f"{kind}: {reading.text}\n    {reading.reads_as() or f'REMINDER {reading.fault}'}")
    for kind, count in sorted(uses.items()):
        share = f"{automatic[kind]} of {count} uses are automatic ({automatic[kind] / count:.0%})"
        print(f"{kind}: {share}, and {understood[kind]} of {texts[kind]} texts")
    unfaithful = sum(not reads_back(reading) for reading in readings if reading.automatic)
    print(f"{unfaithful} read back to something else; {took / len(rows) * 1000:.2f} ms a text")


if __name__ == "__main__":
    main()
