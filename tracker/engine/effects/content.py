"""Content that has sentences: how it is checked, and what a fight makes of it."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache, partial
from itertools import groupby
from typing import Annotated, Any, ClassVar

from tracker.engine.core.content.fields import Few, OneLine, OneOrMore
from tracker.engine.core.content.models import Catalog, Content, Entry, Reader, Script, Verdict
from tracker.engine.effects.dialect import Dialect
from tracker.engine.effects.governing import governed
from tracker.engine.effects.index import SCRIPT, EffectIndex, Sentence
from tracker.engine.effects.lexicon import Entries, Lexicon
from tracker.engine.effects.reading import Reading, read
from tracker.engine.effects.scripts.names import ENCOUNTER
from tracker.engine.effects.suggestions import hint, rewordings, unknown_name
from tracker.engine.effects.syntax import Site

Sentences = Annotated[list[OneLine], Few, OneOrMore]


class Worded(Entry):
    """An entry with effect sentences."""

    SYNONYMS: ClassVar = {"effect": "effects", "text": "description"}

    def sentences(self) -> Iterable[tuple[str, Site | None]]:
        """Each sentence, and where it stands. One with no site is a bare condition."""
        raise NotImplementedError

    def lists(self) -> Iterable[Iterable[tuple[str, Site | None]]]:
        """Its sentences in their lists. Within one, a reminder may govern the lines after it."""
        return [list(group) for _, group in groupby(self.sentences(), key=lambda sentence: sentence[1])]

    def owner_name(self) -> str:
        """What its sentences may call the fighter that has them."""
        return ""


@lru_cache(maxsize=4)  # an editor reads sentences against the same library at every key
def _lexicon(dialect: Dialect, tables: tuple[tuple[str, Entries], ...]) -> Lexicon:
    return Lexicon(dialect, **dict(tables))


class WordedContent(Content):
    DIALECT: ClassVar[Dialect]

    @classmethod
    def lexicon_of(cls, catalog: Catalog) -> Lexicon:
        tables = cls.DIALECT.vocabulary.names.values()
        return _lexicon(cls.DIALECT, tuple((table, tuple(catalog(table).items())) for table in tables))

    @classmethod
    def reader(cls, catalog: Catalog) -> Reader:
        lexicon = cache(partial(cls.lexicon_of, catalog))

        def verdicts(entry: Entry) -> Iterator[Verdict]:
            if isinstance(entry, Script):
                yield from (
                    verdict_of(read(text, lexicon(), "passive", ENCOUNTER)) for text in entry.effects if text
                )
            elif isinstance(entry, Worded):
                for lines in entry.lists():
                    readings = (read(text, lexicon(), site, entry.owner_name()) for text, site in lines)
                    yield from map(verdict_of, governed(readings))

        return verdicts

    def sources(self) -> Iterable[tuple[tuple[str, str], Iterable[Sentence]]]:
        """The sentences of each entry, by (table, id)."""
        for table in self.tables():
            for id, entry in self.table(table).items():
                if isinstance(entry, Worded):
                    yield (table, id), self._sentences_of(table, id, entry)

    def _sentences_of(self, table: str, id: str, entry: Worded) -> Iterator[Sentence]:
        status, private = id if table == "statuses" else "", table == "passives"
        for text, site in entry.sentences():
            if site:
                yield Sentence(entry.name, text, site, status, owner=entry.owner_name(), private=private)

    @cached_property
    def lexicon(self) -> Lexicon:
        return self.lexicon_of(self.names)

    @cached_property
    def index(self) -> EffectIndex:
        name, texts = (self.script.name, self.script.effects) if self.script else ("", [])
        script = [Sentence(name, text, "passive", owner=ENCOUNTER, private=True) for text in texts if text]
        return EffectIndex(self.DIALECT, self.reading, [*self.sources(), (SCRIPT, script)])

    def reading(self, text: str, site: Site | None, owner: str = "") -> Reading:
        """A sentence as this fight runs it: one that came in as a reminder stays one."""
        if self.sentences.get(text, True):
            return read(text, self.lexicon, site, owner)
        return Reading(text, site, self.lexicon, owner)

    def read_backs(self, text: str) -> list[str]:
        """What a sentence is understood as, which on a die may differ from on a card."""
        found = (one for _, sentences in self.sources() for one in sentences if one.text == text)
        said = (self.reading(text, one.site, one.owner).reads_as() for one in found)
        return list(dict.fromkeys(filter(None, said)))

    def __getstate__(self) -> dict[Any, Any]:
        """Closures cannot go to another process, which makes its own."""
        return Content.__getstate__(self.extended())


def verdict_of(reading: Reading) -> Verdict:
    return Verdict(
        reading.text,
        reading.automatic,
        partial(hint, reading),
        reading.mentions,
        partial(rewordings, reading),
        reading.reads_as,
        partial(unknown_name, reading),
    )
