"""Bringing a content file up to date without touching anything that the GM did to it."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import tomli_w

from tracker.importers.batch import TomlTable
from tracker.importers.ledger import digest

Change = Literal["new", "updated", "unchanged", "kept"]
Tables = Mapping[str, Mapping[str, TomlTable]]


@dataclass(slots=True)
class Merge:
    text: str
    #: What became of each entry, by table and id.
    changes: dict[tuple[str, str], Change] = field(default_factory=dict)


def block(table: str, id: str, entry: TomlTable) -> str:
    return tomli_w.dumps({table: {id: entry}})


def merge(
    text: str, held: Mapping[str, Any], written: Mapping[str, Mapping[str, str]], fresh: Tables
) -> Merge:
    """`text`, which parses as `held`, with the `fresh` entries. `written` has the digests of the last import.

    An entry's lines are replaced only while they are, to the letter, what that import wrote.
    """
    starts = {found[0]: found.start() for found in re.finditer(r"^\[.*\n", text, re.MULTILINE)}
    result = Merge("")
    splices: list[tuple[int, int, str]] = []
    additions: list[str] = []
    for table, entries in fresh.items():
        present = held[table] if isinstance(held.get(table), dict) else {}
        for id, entry in entries.items():
            old, last = present.get(id), written.get(table, {}).get(id)
            change: Change = "unchanged" if old == entry else "kept"
            if old is None and last is None:
                change = "new"
                additions.append(block(table, id, entry))
            elif old not in (None, entry) and digest(old) == last:
                lines = block(table, id, old)
                start = starts.get(lines[: lines.index("\n") + 1], 0)
                if text.startswith(lines, start):
                    change = "updated"
                    splices.append((start, start + len(lines), block(table, id, entry)))
            result.changes[table, id] = change
    parts, done = [], 0
    for start, end, lines in sorted(splices):
        parts += [text[done:start], lines]
        done = end
    spliced = "".join([*parts, text[done:]])
    result.text = "\n".join([spliced.rstrip("\n") + "\n", *additions]) if additions else spliced
    if held and result.text != text and not _parses(result.text):
        # The GM has given the file a shape, such as inline tables, to which nothing can be added.
        kept: dict[tuple[str, str], Change] = {
            key: "unchanged" if change == "unchanged" else "kept" for key, change in result.changes.items()
        }
        return Merge(text, kept)
    return result


def _parses(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True
