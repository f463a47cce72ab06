"""How much of a list of real effect texts is automatic, and how fast they are read.

    python -m tests.benchmarks.sentences TEXTS.tsv [--show]

The file has a header row and the columns `on` (die or card), `uses` and `text`. The statuses are the shipped
ones. Whatever a text puts in quotes is taken to be a card, as it would be in the library that it came from.
"""

import argparse
import csv
import re
import time
import tomllib
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path

from tracker.engine.clash.dialect.language import CLASH
from tracker.engine.core.words import slug, title
from tracker.engine.effects.lexicon import Lexicon
from tracker.engine.effects.reading import read
from tracker.engine.effects.suggestions import hint

STATUSES = Path(__file__).parents[2] / "content" / "clash" / "statuses.toml"


def brief(node):
    """A parse on one line, without the fields that are at their defaults."""
    if is_dataclass(node):
        said = [
            getattr(node, f.name)
            for f in fields(node)
            if f.default is MISSING or getattr(node, f.name) != f.default
        ]
        return f"{type(node).__name__}({', '.join(map(brief, said))})"
    if isinstance(node, tuple | frozenset):
        return f"[{', '.join(map(brief, node if isinstance(node, tuple) else sorted(node)))}]"
    return "X" if node == "" else str(node)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("texts", type=Path)
    parser.add_argument("--show", action="store_true", help="print each text with what it was read as")
    options = parser.parse_args()
    with options.texts.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    statuses = tomllib.loads(STATUSES.read_text(encoding="utf-8"))["statuses"]
    quoted = {name for row in rows for name in re.findall(r"(?<!\w)'([^']+)'(?!\w)", row["text"])}
    lexicon = Lexicon(
        CLASH,
        statuses=[(id, title(id)) for id in statuses],
        cards=[(slug(name), name) for name in sorted(quoted)],
    )

    started = time.perf_counter()
    readings = [read(row["text"], lexicon, row["on"]) for row in rows]
    took = time.perf_counter() - started

    if options.show:
        for reading in readings:
            print(reading.text)
            print("   ", brief(reading.effects) if reading.automatic else f"REMINDER {hint(reading)}")
    uses = sum(int(row["uses"]) for row in rows)
    automatic = sum(
        int(row["uses"]) for row, reading in zip(rows, readings, strict=True) if reading.automatic
    )
    print(f"{automatic} of {uses} uses are automatic: {automatic / uses:.1%}")
    print(f"{sum(reading.automatic for reading in readings)} of {len(rows)} distinct texts")
    print(f"{took / len(rows) * 1000:.2f} ms a text")


if __name__ == "__main__":
    main()
