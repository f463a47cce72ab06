"""A mod, or the game's own data, while it is being read: its records, and what their IDs point at."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tracker.engine.core.words import shorten
from tracker.importers.batch import Batch, Table
from tracker.importers.ledger import Account
from tracker.importers.markup import Node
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


class Package:
    def __init__(
        self, batch: Batch, documents: Sequence[Document], texts: Texts, others: Mapping[str, Account]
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
                yield Record(node, document.spot_of(node))
            if unused:
                document.location.note(
                    "unused", f"These fields are not used: {shorten(', '.join(unused), 600)}."
                )

    def enter(
        self, table: str, record: Record, names: Sequence[str], read: Callable[[], Table], key: str = ""
    ) -> str:
        """Imports a record under the best of its names. Gives its id, or nothing if it is skipped."""
        name = name_of(best(names), record.location, f"{record.node.tag} {record.id}")
        id = self.id_for(table, record, name, key)
        with record.location.record(name):
            self.batch.add(table, id, {"name": name, **read()})
            if self.ids[table].setdefault(key or record.id, id) != id:
                message = (
                    f'An earlier record has this ID, and whatever names it gets that one. This is "{id}".'
                )
                record.location.note("guess", message)
            return id
        return ""

    def id_for(self, table: str, record: Record, name: str, key: str = "") -> str:
        wish = f"{self.batch.account.stem} {name}"
        return self.batch.id_for(
            table, f"{record.location.file.name} {key or record.id}", wish, f"{wish} {record.id}"
        )

    def is_local(self, reference: Node) -> bool:
        return reference.get("pid").lower() in ("", self.batch.account.package)

    def follow(self, table: str, reference: Node, what: str, location: Location) -> str | None:
        """The id that `<Card Pid="...">7</Card>` points at. If there is none, that is reported."""
        pid, key = reference.get("pid").lower(), key_of(reference.text)
        if self.is_local(reference) and (id := self.ids[table].get(key)):
            return id
        other = self._others.get(pid or ORIGIN)
        if other and other is not self.batch.account and (id := other.exports.get(table, {}).get(key)):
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
