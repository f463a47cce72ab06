"""Which of a source's records are the ones that it had at the last import, and so keep their ids."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from tracker.engine.core.words import fold
from tracker.importers.ledger import digest

#: Past this many pairs of namesakes that have all changed, only their order tells them apart.
_MAX_COMPARISONS = 10_000


@dataclass(eq=False)
class Incoming:
    """A record that is being imported."""

    #: What the ledger files it under. Several records may share one.
    key: str
    #: What the key is made of: its name, a number that the source gives it, or the id that it asks for.
    keyed_by: Literal["name", "number", "id"]
    #: Empty if the source gives it none.
    name: str
    #: All that it says but its name. Empty if it cannot be read.
    fields: dict[str, Any]

    @cached_property
    def digest(self) -> str:
        return digest(self.fields)


@dataclass(eq=False)
class Earlier:
    """A record of an earlier import. `fields` are those that its content file has now."""

    id: str
    key: str
    name: str
    digest: str
    fields: dict[str, Any]
    #: Whether it had left the source by the last import.
    left: bool


Record = Incoming | Earlier


def match_records(
    new: Sequence[Incoming], old: Sequence[Earlier], same_file: bool
) -> dict[Incoming, Earlier]:
    """The surest signs are tried first. `same_file` says that not a byte of the source has changed."""
    matched: dict[Incoming, Earlier] = {}

    def match(
        records: Sequence[Incoming], among: Sequence[Earlier], sign: Callable[[Record], Hashable]
    ) -> None:
        taken = set(matched.values())
        groups: defaultdict[Hashable, tuple[list[Incoming], list[Earlier]]] = defaultdict(lambda: ([], []))
        for record in records:
            if record not in matched:
                groups[sign(record)][0].append(record)
        for earlier in among:
            if earlier not in taken:
                groups[sign(earlier)][1].append(earlier)
        for group in groups.values():
            matched.update(_pair(*group))

    present = [one for one in old if not one.left]
    movable = [one for one in new if one.keyed_by != "id"]
    for among in (present, old):
        match(new, among, lambda one: (one.key, fold(one.name), one.digest))
        match(movable, among, lambda one: (fold(one.name), one.digest))
    match([one for one in movable if not one.name], present, lambda one: one.digest)
    for among in (present, old):
        match([one for one in new if one.name], among, lambda one: (one.key, fold(one.name)))
    match(new, present, lambda one: (one.key, one.digest))
    match(movable, present, lambda one: fold(one.name))
    # "Strike+" has the key of "Strike" and is another card, but a number stays with one that is renamed.
    renumbered = any(record.key != earlier.key for record, earlier in matched.items())
    if not renumbered:
        match([one for one in new if one.keyed_by == "number"], present, lambda one: one.key)
    match([one for one in new if one.keyed_by == "id"], old, lambda one: one.key)
    if same_file:  # read in another encoding
        match([one for one in new if one.keyed_by == "name" and one.fields], present, lambda one: None)
    return matched


def _pair(new: list[Incoming], old: list[Earlier]) -> dict[Incoming, Earlier]:
    """The most alike go together. Where nothing tells which is which, an id is left unused, not swapped."""
    in_order = dict(zip(new, old, strict=False))
    if not in_order or len({one.digest for one in new} | {one.digest for one in old}) == 1:
        return in_order
    if len(new) * len(old) > _MAX_COMPARISONS:
        return in_order if len(new) == len(old) else {}
    new_words = {one: _words(one.fields) for one in new}
    old_words = {one: _words(one.fields) for one in old}
    likeness = {(a, b): len(new_words[a] & old_words[b]) for a in new for b in old}
    pairs: dict[Incoming, Earlier] = {}
    free = set(old)
    for (record, earlier), score in sorted(likeness.items(), key=lambda item: -item[1]):
        if record in pairs or earlier not in free:
            continue
        rivals = [one for one in free if one.digest != earlier.digest and likeness[record, one] == score]
        if len(new) >= len(old) or not rivals:
            pairs[record] = earlier
            free.remove(earlier)
        else:
            return pairs
    return pairs


def _words(fields: dict[str, Any]) -> set[tuple[str, str]]:
    return {
        (key, word)
        for key, value in fields.items()
        for item in (value if isinstance(value, list) else [value])
        for word in str(item).split()
    }
