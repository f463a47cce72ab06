"""A character's attacks, spells, rules and gear, each an entry of its own."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from tracker.engine.core.content.linker import singular
from tracker.engine.core.words import fold
from tracker.importers.batch import Batch, TomlTable, without_blanks
from tracker.importers.fultimator.fields import Fields
from tracker.importers.matching import Incoming
from tracker.importers.text import name_of


class Kit:
    """Enters a character's things under ids that begin with its own."""

    def __init__(self, batch: Batch, owner: str, name: str) -> None:
        self.batch = batch
        #: The character's id, and its name.
        self.owner, self.name = owner, name
        self._entered: list[tuple[str, str]] = []

    def enter(
        self, table: str, things: Iterable[Fields], read: Callable[[Fields], TomlTable]
    ) -> dict[Fields, str]:
        """The id of each thing that could be read, in their order."""
        records: dict[Fields, Incoming] = {}
        namesakes: defaultdict[str, list[Incoming]] = defaultdict(list)
        for thing in things:
            name = name_of(thing.name, thing.location, singular(table).title())
            with thing.location.record(name):
                record = Incoming(f"{self.owner} {fold(name)}", "name", name, without_blanks(read(thing)))
                records[thing] = record
                namesakes[record.key].append(record)
        ids: dict[Incoming, str] = {}
        for group in namesakes.values():
            ids |= self.batch.part_ids_for(table, group, f"{self.owner} {group[0].name}")
        entered = {}
        for thing, record in records.items():
            with thing.location.record(record.name):
                entered[thing] = self.batch.add(table, ids[record], {"name": record.name, **record.fields})
                self._entered.append((table, ids[record]))
        return entered

    def ids(self, table: str, things: Iterable[Fields], read: Callable[[Fields], TomlTable]) -> list[str]:
        return list(self.enter(table, things, read).values())

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If the character is skipped, so are its things."""
        try:
            yield
        except ValueError:
            for table, id in self._entered:
                del self.batch.tables[table][id]
                if not self.batch.tables[table]:
                    del self.batch.tables[table]
            raise
