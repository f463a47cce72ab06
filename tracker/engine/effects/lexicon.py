"""The entries that a sentence may name, and the dialect that it is in."""

import re
from collections.abc import Iterable
from copy import copy
from functools import lru_cache
from typing import TYPE_CHECKING

from tracker.engine.core.content.models import FIGHTERS
from tracker.engine.core.words import fold
from tracker.engine.effects.scripts.names import noun_of, one_named, plurals

if TYPE_CHECKING:
    from tracker.engine.effects.dialect import Dialect

Entries = tuple[tuple[str, str], ...]
_CREATURES = ("bestiary", FIGHTERS)


class Names:
    """Ids by how people write them. An id outranks another entry's name."""

    def __init__(self, entries: Iterable[tuple[str, str]], of_creatures: bool = False) -> None:
        """A creature's name may lose its "The", and has a plural."""
        self.names = dict(entries)
        nouns = {id: noun_of(one_named(name)) for id, name in self.names.items()} if of_creatures else {}
        self._plurals = {_spelling(plural): id for id, noun in nouns.items() for plural in plurals(noun)}
        self._ids = self._plurals | {_spelling(noun): id for id, noun in nouns.items()}
        self._ids |= {_spelling(name): id for id, name in reversed(self.names.items())}
        self._ids.update((_spelling(id), id) for id in self.names)
        #: The ids by their spelling less its ending, and every way that those begin.
        self._stems: dict[str, list[str]] = {}
        for spelling, id in self._ids.items():
            self._stems.setdefault(_stem(spelling), []).append(id)
        self._openings = {spelling[:end] for spelling in self._ids for end in range(1, len(spelling) + 1)}
        self._first_letters = {stem[:3] for stem in self._stems if stem}

    def find(self, written: str) -> str | None:
        return self._ids.get(_spelling(written))

    def is_plural(self, written: str) -> bool:
        id = self.find(written)
        return id is not None and self._plurals.get(_spelling(written)) == id

    def inflected(self, written: str) -> str | None:
        """The one entry that a word is another form of: "stuns" for Stunned, "sword" for Swords."""
        word = _spelling(written)
        forms = (word, _stem(word), word.removesuffix("s"), _stem(word.removesuffix("s")))
        ids = {id for form in forms for id in self._stems.get(form, ())}
        return self._ids.get(word) or (ids.pop() if len(ids) == 1 else None)

    def opened_by(self, written: str) -> bool:
        """False if no name begins that way, which saves trying every run of words."""
        return (start := _spelling(written)) in self._openings or not start

    def within(self, spelled: str) -> Entries:
        """The entries that a text may name."""
        ids: set[str] = set()
        for letters in [letters for letters in self._first_letters if letters in spelled]:
            start = spelled.find(letters)
            while start >= 0:
                for end in range(start + len(letters), len(spelled) + 1):
                    if (part := spelled[start:end]) not in self._openings:
                        break
                    ids.update(self._stems.get(part, ()))
                start = spelled.find(letters, start + 1)
        return tuple((id, self.names[id]) for id in sorted(ids))


#: Each sentence is read with a lexicon of its own, of the few entries that it may name.
_names = lru_cache(maxsize=256)(Names)


class Lexicon:
    """Built from the (id, name) pairs of each table."""

    def __init__(self, dialect: "Dialect", **tables: Iterable[tuple[str, str]]) -> None:
        self.dialect = dialect
        self.tables = {
            table: _names(
                (*dialect.built_in.get(table, {}).items(), *tables.get(table, ())), table in _CREATURES
            )
            for table in dialect.vocabulary.names.values()
        }

    def within(self, text: str) -> tuple[tuple[str, Entries], ...]:
        """All that a text's reading depends on, so that a library and a fight can share the reading."""
        spelled = _spelling(text)
        return tuple((table, names.within(spelled)) for table, names in self.tables.items())

    def with_name(self, table: str, name: str) -> "Lexicon":
        wider = copy(self)
        wider.tables = self.tables | {
            table: Names([*self.tables[table].names.items(), (name, name)], table in _CREATURES)
        }
        return wider


@lru_cache(maxsize=4096)
def _stem(spelling: str) -> str:
    """How all the forms of a word begin."""
    return re.sub(r"(?<=...)(?:ing|ed|e|s)$", "", spelling).removesuffix(_doubled(spelling))


def _doubled(spelling: str) -> str:
    """The letter that is doubled before an ending, as in "stunned"."""
    found = re.search(r"(?<=..)([bdgmnpt])\1(?:ing|ed)$", spelling)
    return found[1] if found else ""


def _spelling(written: str) -> str:
    return fold(written.replace("–", "-").replace("—", "-"))
