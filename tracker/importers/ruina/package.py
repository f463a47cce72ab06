"""A mod, or the game's own data, while it is being read: its records, and what their IDs point at."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tracker.engine.core.words import shorten
from tracker.importers.batch import ENCOUNTERS, Batch, TomlTable, without_blanks
from tracker.importers.ledger import ImportedSource
from tracker.importers.markup import Node
from tracker.importers.matching import Incoming
from tracker.importers.report import Location
from tracker.importers.ruina.documents import Document
from tracker.importers.ruina.texts import Texts, best, key_of
from tracker.importers.text import name_of

#: The `Pid` of the game's own records.
ORIGIN = "@origin"


@dataclass(frozen=True, slots=True)
class Record:
    node: Node
    location: Location

    @property
    def id(self) -> str:
        return key_of(self.node.get("id"))

    def read(self, names: Sequence[str], fields: Callable[[], TomlTable], key: str = "") -> "Parsed":
        """Under the best of its names. `key` stands for its ID where that is not unique."""
        name = name_of(best(names), self.location, f"{self.node.tag} {self.id}")
        with self.location.record(name):
            return Parsed(self, key or self.id, name, without_blanks(fields()))
        return Parsed(self, key or self.id, name, None)


@dataclass(frozen=True, slots=True)
class Parsed:
    """An entry that has no id yet."""

    record: Record
    key: str
    name: str
    #: None if it is skipped.
    fields: TomlTable | None


class Package:
    def __init__(
        self, batch: Batch, documents: Sequence[Document], texts: Texts, others: Mapping[str, ImportedSource]
    ) -> None:
        """`others` are the imports that a `Pid` can name."""
        self.batch = batch
        self.texts = texts
        self._documents = documents
        self._others = others
        #: By table and ID, the id of the first record that has it.
        self.ids: defaultdict[str, dict[str, str]] = defaultdict(dict)

    def records(self, kind: str, reads: str = "") -> Iterator[Record]:
        """Each of a kind, in the files' order. The fields that are not among `reads` are reported."""
        known = {"id", *reads.split()}
        for document in (document for document in self._documents if document.kind == kind):
            unused: dict[str, None] = {}
            for node in document.records:
                unused |= dict.fromkeys(_unread(node, known) if reads else ())
                yield Record(node, document.location_of(node))
            if unused:
                document.location.note(
                    "unused", f"These fields are not used: {shorten(', '.join(unused), 600)}."
                )

    def add(self, table: str, entries: Sequence[Parsed]) -> list[str]:
        """Imports all of a table's entries. Gives each one's id, or nothing for one that is skipped."""
        wishes = {}
        for one in entries:
            wish = f"{self.batch.source.stem} {one.name}"
            key = f"{one.record.location.file.name} {one.key}"
            wishes[Incoming(key, "number", one.name, one.fields or {})] = [wish, f"{wish} {one.record.id}"]
        ids = self.batch.ids_for(table, wishes)
        return [self._add(table, id, one) for id, one in zip(ids, entries, strict=True)]

    def _add(self, table: str, id: str, entry: Parsed) -> str:
        if entry.fields is None:
            return ""
        location = entry.record.location
        with location.record(entry.name):
            self.batch.add(table, id, {"name": entry.name, **entry.fields})
            if table != ENCOUNTERS and self.ids[table].setdefault(entry.key, id) != id:
                message = (
                    f'An earlier record has this ID, and whatever names it gets that one. This is "{id}".'
                )
                location.note("guess", message)
            return id
        return ""

    def opening_light(self, key_page: str) -> int | None:
        sources = [self.batch.source, *self._others.values()]
        return next((one.opening_light[key_page] for one in sources if key_page in one.opening_light), None)

    def is_local(self, reference: Node) -> bool:
        return reference.get("pid").lower() in ("", self.batch.source.package)

    def follow(self, table: str, reference: Node, what: str, location: Location) -> str | None:
        """The id that `<Card Pid="...">7</Card>` points at. If there is none, that is reported."""
        pid, key = reference.get("pid").lower(), key_of(reference.text)
        if self.is_local(reference) and (id := self.ids[table].get(key)):
            return id
        other = self._others.get(pid or ORIGIN)
        if other and other is not self.batch.source and (id := other.exports.get(table, {}).get(key)):
            if not pid:
                location.note("guess", f"This mod has no {what} {shorten(key)}, so the game's own is used.")
            return id
        whose, fix = "", ""
        if not self.is_local(reference):
            owner = "the game" if pid == ORIGIN else f'the mod "{shorten(reference.get("pid"))}"'
            whose, fix = (
                f" of {owner}",
                "" if other else " Import that into the same folder, then this again.",
            )
        location.note("missing", f"The {what} {shorten(key)}{whose} is not among what was imported.{fix}")
        return None


def _unread(node: Node, known: set[str]) -> Iterator[str]:
    for child in node.children:
        if child.key in known:
            yield from _unread(child, known) if child.key in ("equipeffect", "wave") else ()
        elif child.parts or child.attributes:
            yield child.tag
