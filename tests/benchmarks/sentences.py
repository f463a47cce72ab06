"""How much of a list of real clash texts is automatic, and how fast they are read.

    python -m tests.benchmarks.sentences TEXTS.tsv [--set-aside] [--new-statuses] [--show]

The file has a header row and the columns `on` (die, card or passive), `uses` and `text`, and may have `set`.
The statuses are the shipped ones. Whatever a text adds, draws or holds in quotes is taken to be a card, as it
would be in the library that it came from. With --set-aside only every third row counts: keep those rows from
whoever works on the grammar, and their figure says how it does on texts that it has not met.
"""

import argparse
import csv
import re
import time
import tomllib
from collections import Counter
from pathlib import Path

from tracker.engine.clash.dialect.language import CLASH
from tracker.engine.core.words import slug, title
from tracker.engine.effects.lexicon import Lexicon
from tracker.engine.effects.reading import read
from tracker.engine.effects.suggestions import hint, unknown_name

STATUSES = Path(__file__).parents[2] / "content" / "clash" / "statuses.toml"
QUOTED = re.compile(r"""(?<!\w)['‘"“]([^'’"”\[]+)['’"”](?!\w)""")


def lexicon_for(rows):
    statuses = tomllib.loads(STATUSES.read_text(encoding="utf-8"))["statuses"]
    cards = sorted({name for row in rows for name in QUOTED.findall(row["text"])})
    return Lexicon(
        CLASH, statuses=[(id, title(id)) for id in statuses], cards=[(slug(name), name) for name in cards]
    )


def with_new_status(reading):
    while found := unknown_name(reading):
        wider = reading.lexicon.with_name(*found)
        if found[0] != "statuses" or reading.lexicon.tables["statuses"].find(found[1]):
            break
        reading = read(reading.text, wider, reading.site)
    return reading


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("texts", type=Path)
    parser.add_argument("--set-aside", action="store_true", help="count rows 3, 6, 9 and so on alone")
    parser.add_argument("--new-statuses", action="store_true", help="accept the editor's offers of statuses")
    parser.add_argument("--show", action="store_true", help="print each text with its read-back")
    options = parser.parse_args()
    with options.texts.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    rows = rows[2::3] if options.set_aside else rows
    lexicon = lexicon_for(rows)

    started = time.perf_counter()
    readings = [read(row["text"], lexicon, row["on"]) for row in rows]
    if options.new_statuses:
        readings = [with_new_status(reading) for reading in readings]
    took = time.perf_counter() - started

    uses, automatic, texts, understood = Counter(), Counter(), Counter(), Counter()
    for row, reading in zip(rows, readings, strict=True):
        group = row.get("set", "all")
        uses[group] += int(row["uses"])
        automatic[group] += int(row["uses"]) * reading.automatic
        texts[group] += 1
        understood[group] += reading.automatic
        if options.show:
            print(f"{reading.site}: {reading.text}\n    {reading.reads_as() or f'REMINDER {hint(reading)}'}")
    for group, count in uses.items():
        share = f"{automatic[group]} of {count} uses are automatic ({automatic[group] / count:.0%})"
        print(f"{group}: {share}, and {understood[group]} of {texts[group]} texts")
    print(f"{took / len(rows) * 1000:.2f} ms a text")


if __name__ == "__main__":
    main()
