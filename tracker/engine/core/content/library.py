"""All the content that an encounter could use, indexed by id but not yet validated."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tracker.engine.core.content.models import Content, Encounter
from tracker.engine.core.errors import Problem
from tracker.engine.core.words import fold, match, plain, title, unknown


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Source:
    """A parsed file."""

    file: str
    data: Mapping[str, Any]

    def get(self, key: str) -> Any:
        return next((value for word, value in self.data.items() if fold(word) == fold(key)), None)

    @property
    def system(self) -> str:
        return fold(str(self.get("system") or "clash"))

    @property
    def is_encounter(self) -> bool:
        return any(self.get(key) is not None for key in ("fighters", "party", "waves"))


@dataclass(slots=True, eq=False, repr=False)
class Draft:
    """An entry as its file has it."""

    table: str
    id: str
    data: Mapping[str, Any]
    source: Source

    @property
    def name(self) -> str:
        written = self.data.get("name") or self.data.get(match("name", self.data) or "name")
        return plain(str(written or title(self.id)))

    @property
    def place(self) -> str:
        return f"{self.table}.{self.id}"


class Library:
    """Levels come nearest first: an entry hides those with its id on later levels."""

    def __init__(self, content: type[Content], levels: Sequence[Sequence[Source]]) -> None:
        self.content = content
        self.levels = levels
        self._indexes: dict[str, dict[str, list[Draft]]] = {}
        self._named: dict[str, dict[str, Draft]] = {}
        #: A library of all the levels but the first, whose indexes serve for them.
        self._under: Library | None = None

    def above(self, source: Source) -> "Library":
        """This library as an encounter sees it, with its own entries first."""
        rest = [[other for other in level if other.file != source.file] for level in self.levels]
        library = Library(self.content, [[source], *rest])
        library._under = self if rest == self.levels else None
        return library

    def drafts(self, table: str) -> list[Draft]:
        return [rivals[0] for rivals in self._index(table).values()]

    def names(self, table: str) -> dict[str, str]:
        return {draft.id: draft.name for draft in self.drafts(table)}

    def find(self, table: str, word: str) -> Draft | None:
        """The entry with that id or, failing that, with that name."""
        if rivals := self._index(table).get(fold(word)):
            return rivals[0]
        if table not in self._named:
            self._named[table] = {fold(draft.name): draft for draft in reversed(self.drafts(table))}
        return self._named[table].get(fold(word))

    def doubles(self, draft: Draft) -> Iterator[Problem]:
        """An error for each other entry with this id on the same level."""
        rivals = self._index(draft.table).get(fold(draft.id), [])
        for rival in rivals[1:]:
            message = f'"{rival.id}" is also defined in {rival.source.file}. Rename or remove one of the two.'
            yield Problem(draft.source.file, draft.place, message)

    def _index(self, table: str) -> dict[str, list[Draft]]:
        if table not in self._indexes:
            index: dict[str, list[Draft]] = {}
            for level in self.levels[:1] if self._under else self.levels:
                found: dict[str, list[Draft]] = {}
                for source in level:
                    for draft in drafts_in(source, table):
                        found.setdefault(fold(draft.id), []).append(draft)
                index |= {key: rivals for key, rivals in found.items() if key not in index}
            if self._under:
                index |= {
                    key: rivals for key, rivals in self._under._index(table).items() if key not in index
                }
            self._indexes[table] = index
        return self._indexes[table]


def drafts_in(source: Source, table: str) -> Iterator[Draft]:
    for key, entries in source.data.items():
        if fold(key) == fold(table) and isinstance(entries, dict):
            for id, data in entries.items():
                if isinstance(data, dict):
                    yield Draft(table, plain(id), data, source)


def misshapen(source: Source, content: type[Content], encounter: type[Encounter]) -> Iterator[Problem]:
    """What in a file is neither an encounter's key nor a table of entries."""
    tables = {fold(table) for table in content.tables()}
    for key, entries in source.data.items():
        if fold(key) in encounter.spellings():
            continue
        if fold(key) not in tables:
            known = [*content.tables(), *encounter.spellings().values()]
            yield Problem(source.file, key, unknown("key", key, known))
        elif not isinstance(entries, dict):
            yield Problem(source.file, key, f"Give each entry an id and single brackets: [{key}.some_id].")
        else:
            for id in (id for id, data in entries.items() if not isinstance(data, dict)):
                message = (
                    f"This should be an entry with keys of its own, under a heading like [{key}.some_id]."
                )
                yield Problem(source.file, f"{key}.{id}", message)
