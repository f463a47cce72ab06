"""What one source yields: entries that are known to be valid, under ids that last."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from pydantic import ValidationError

from tracker.engine.core.content.explain import explain
from tracker.engine.core.system import System
from tracker.engine.core.words import fold, slug
from tracker.importers.ledger import Account
from tracker.importers.report import Location

ENCOUNTERS = "encounters"
Table = dict[str, Any]
_MAX_ID_LENGTH = 80


class Batch:
    def __init__(
        self, account: Account, system: System, location: Location, taken: Callable[[str], set[str]]
    ) -> None:
        """`taken` gives a table's folded ids that are in use, to which this adds."""
        self.account = account
        self.system = system
        self.location = location
        self.tables: defaultdict[str, dict[str, Table]] = defaultdict(dict)
        #: What its fighters are given so that their report shows no passing modifier.
        self.neutral: Table = {}
        #: By a fighter's id, what the source says of it that a fight's report does not.
        self.facts: dict[str, Table] = {}
        self._taken = taken
        self._seen: Counter[tuple[str, str]] = Counter()
        self._numbers: defaultdict[tuple[str, str], Iterator[int]] = defaultdict(lambda: count(2))

    def id_for(self, table: str, key: str, *wishes: str) -> str:
        """The id that the record known by `key` had before; else the first free wish, numbered if need be.

        Records that share a key are told apart by their order, so ask even for those that will be skipped.
        """
        self._seen[table, key] += 1
        ids = self.account.ids.setdefault(table, {})
        key = f"{key} #{self._seen[table, key]}"
        if key not in ids:
            taken = self._taken(table)
            ids[key] = next(id for id in self._candidates(table, wishes) if fold(id) not in taken)
            taken.add(fold(ids[key]))
        return ids[key]

    def plain_id_for(self, table: str, name: str, location: Location, wish: str = "") -> str:
        """The id that a GM would give it, unless that would hide another file's entry."""
        wish = slug(wish or name)[:_MAX_ID_LENGTH] or "unnamed"
        repeated = self._seen[table, fold(wish)] > 0
        first = self.account.ids.get(table, {}).get(f"{fold(wish)} #1", wish)
        wishes = [first] if repeated else [wish, f"{self.account.stem} {wish}"]
        id = self.id_for(table, fold(wish), *wishes)
        if id != wish:
            why = "An earlier one has the same name" if repeated else f'The id "{wish}" is in use'
            location.note("guess", f'{why}, so this one\'s id is "{id}".')
        return id

    def add(self, table: str, id: str, entry: Table) -> str:
        """Takes an entry, less its empty keys. Raises ValueError if `check` would not pass it."""
        entry = {key: value for key, value in entry.items() if value not in (None, "", [], {})}
        model = self.system.encounter if table == ENCOUNTERS else self.system.tables[table]
        try:
            model.model_validate(entry)
        except ValidationError as error:
            raise ValueError(" ".join(map(str, explain(error, "", "", entry)))) from None
        self.tables[table][id] = entry
        return id

    def _candidates(self, table: str, wishes: tuple[str, ...]) -> Iterator[str]:
        ids = [slug(wish).encode()[: _MAX_ID_LENGTH * 2].decode(errors="ignore") for wish in wishes]
        yield from ids
        yield from (f"{ids[-1]}_{number}" for number in self._numbers[table, ids[-1]])
