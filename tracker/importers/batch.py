"""What one source yields: entries that are known to be valid, under ids that last."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, takewhile
from typing import Any

from pydantic import ValidationError

from tracker.engine.core.content.explain import explain
from tracker.engine.core.system import System
from tracker.engine.core.words import fold, slug
from tracker.importers.ledger import ImportedSource, digest
from tracker.importers.matching import Earlier, Incoming, match_records
from tracker.importers.report import Location

ENCOUNTERS = "encounters"
TomlTable = dict[str, Any]
_MAX_ID_LENGTH = 80


def plain_id(name: str) -> str:
    """The id that a GM would give it."""
    return slug(name)[:_MAX_ID_LENGTH] or "unnamed"


def without_blanks(entry: TomlTable) -> TomlTable:
    return {key: value for key, value in entry.items() if value not in (None, "", [], {})}


class Batch:
    def __init__(
        self,
        source: ImportedSource,
        system: System,
        location: Location,
        taken: Callable[[str], set[str]],
        held: Mapping[str, Mapping[str, TomlTable]],
        same_file: bool,
    ) -> None:
        """`taken` gives a table's folded ids that are in use, to which this adds.

        `held` is what the source's content file has now, and `same_file` whether the source is unchanged.
        """
        self.source = source
        self.system = system
        self.location = location
        self.tables: defaultdict[str, dict[str, TomlTable]] = defaultdict(dict)
        #: What its fighters are given so that their report shows no passing modifier.
        self.neutral: TomlTable = {}
        #: By a fighter's id, what the source says of it that a fight's report does not.
        self.facts: dict[str, TomlTable] = {}
        self._taken, self._held, self._same_file = taken, held, same_file
        self._seen: Counter[tuple[str, str]] = Counter()
        self._numbers: defaultdict[tuple[str, str], Iterator[int]] = defaultdict(lambda: count(2))

    def ids_for(self, table: str, records: Mapping[Incoming, Sequence[str]]) -> list[str]:
        """For all of a table's records: the id that each had before, or else its first free wish."""
        if not records:
            return []
        self._taken(table)  # before the ledger changes
        earlier = list(self._earlier(table))
        matched = match_records(list(records), earlier, self._same_file)
        ids = [
            matched[record].id if record in matched else self._new_id(table, wishes)
            for record, wishes in records.items()
        ]
        # The ids of records that have left stay reserved, in case they come back.
        keys = {id: record.key for id, record in zip(ids, records, strict=True)}
        left = {one.id: one.key for one in earlier if one.id not in keys}
        self.source.left[table] = list(left)
        keys |= left
        numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(1))
        self.source.ids[table] = {f"{key} #{next(numbers[key])}": id for id, key in keys.items()}
        read = self.source.read.setdefault(table, {})
        for id, record in zip(ids, records, strict=True):
            if record.fields or id not in read:
                read[id] = (record.name, record.digest)
        return ids

    def plain_ids_for(self, table: str, records: Sequence[tuple[Incoming, str, Location]]) -> list[str]:
        """Each record comes with its `plain_id`, which it gets unless that would hide another entry."""
        own = {fold(id) for id in self.source.ids.get(table, {}).values()}
        taken, wishes = self._taken(table), {}
        for record, wish, _ in records:
            is_anothers = fold(wish) in taken and fold(wish) not in own
            wishes[record] = [f"{self.source.stem} {wish}" if is_anothers else wish]
        ids = self.ids_for(table, wishes)
        for id, (_, wish, location) in zip(ids, records, strict=True):
            if id != wish and fold(id) not in own:
                location.note("guess", f'The id "{wish}" is in use, so this one\'s id is "{id}".')
        return ids

    def part_ids_for(self, table: str, namesakes: Sequence[Incoming], wish: str) -> dict[Incoming, str]:
        """For the parts of one record that share a key, such as a fighter's two attacks called Bite."""
        ids, key = self.source.ids.setdefault(table, {}), namesakes[0].key
        numbered = (f"{key} #{number}" for number in count(1))
        earlier = [self._as_held(table, ids[one], key) for one in takewhile(ids.__contains__, numbered)]
        matched = {record: one.id for record, one in match_records(namesakes, earlier, False).items()}
        numbers = count(len(earlier) + 1)
        for record in namesakes:
            if record not in matched:
                matched[record] = ids[f"{key} #{next(numbers)}"] = self._new_id(table, [wish])
        return matched

    def id_for(self, table: str, key: str, *wishes: str) -> str:
        """For an entry that no record stands for. Those that share a key go by their order."""
        self._seen[table, key] += 1
        ids = self.source.ids.setdefault(table, {})
        key = f"{key} #{self._seen[table, key]}"
        if key not in ids:
            ids[key] = self._new_id(table, wishes)
        return ids[key]

    def campaign_has(self, table: str, id: str) -> bool:
        return fold(id) in self._taken(table)

    def add(self, table: str, id: str, entry: TomlTable) -> str:
        """Takes an entry, less its empty keys. Raises ValueError if `check` would not pass it."""
        entry = without_blanks(entry)
        model = self.system.encounter if table == ENCOUNTERS else self.system.tables[table]
        try:
            model.model_validate(entry)
        except ValidationError as error:
            raise ValueError(" ".join(map(str, explain(error, "", "", entry)))) from None
        self.tables[table][id] = entry
        return id

    def _earlier(self, table: str) -> Iterator[Earlier]:
        left = set(self.source.left.get(table, ()))
        for key, id in self.source.ids.get(table, {}).items():
            yield self._as_held(table, id, key.rpartition(" #")[0], id in left)

    def _as_held(self, table: str, id: str, key: str, left: bool = False) -> Earlier:
        fields = dict(self._held.get(table, {}).get(id, {}))
        name = str(fields.pop("name", key))
        name, contents = self.source.read.get(table, {}).get(id) or (name, digest(fields))
        return Earlier(id, key, name, contents, fields, left)

    def _new_id(self, table: str, wishes: Sequence[str]) -> str:
        taken = self._taken(table)
        id = next(id for id in self._candidates(table, wishes) if fold(id) not in taken)
        taken.add(fold(id))
        return id

    def _candidates(self, table: str, wishes: Sequence[str]) -> Iterator[str]:
        ids = [slug(wish).encode()[: _MAX_ID_LENGTH * 2].decode(errors="ignore") for wish in wishes]
        yield from ids
        yield from (f"{ids[-1]}_{number}" for number in self._numbers[table, ids[-1]])
