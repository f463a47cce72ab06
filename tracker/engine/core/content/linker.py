"""Validates entries and follows their references, to gather just the content that a fight uses."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, TypeVar

from pydantic import ValidationError

from tracker.engine.core.content.explain import explain
from tracker.engine.core.content.fields import AnyRef
from tracker.engine.core.content.implied import doubt, misspelt
from tracker.engine.core.content.library import Draft, Library, Source, drafts_in
from tracker.engine.core.content.models import (
    FIGHTERS,
    Content,
    Encounter,
    Entry,
    FighterSpec,
    Model,
    Reader,
    Verdict,
)
from tracker.engine.core.errors import FileError, Problem
from tracker.engine.core.limits import MAX_NAME_LENGTH, MAX_NESTING
from tracker.engine.core.words import fold, match, nearest, plain, slug, unknown

M = TypeVar("M", bound=Model)


def singular(table: str) -> str:
    """What one entry of a table is called."""
    if table == "bestiary":
        return "bestiary entry"
    words = table.replace("_", " ")
    if words.endswith("ies"):
        return words[:-3] + "y"
    return words[:-2] if words.endswith("uses") else words.removesuffix("s")


class Linker:
    """The validation context of every Ref. Entries already in `content` win over the library's."""

    def __init__(self, library: Library, content: Content | None = None) -> None:
        self.library = library
        # A schema that is built is shared by the models that hold it. If not, each would make its own.
        for model in library.content.tables().values():
            model.model_rebuild()
        self.held = content or library.content.model_construct()
        self.errors: list[Problem] = []
        self.warnings: list[Problem] = []
        #: Each sentence of the new entries, with its file and place.
        self.verdicts: list[tuple[str, str, Verdict]] = []
        self._wanted: set[Draft] = set()
        self._waiting: list[Draft] = []
        #: By table and folded word, the ids of the entries that were made up.
        self._implied: dict[str, dict[str, str]] = {}
        #: The file and place being validated.
        self._reading = ("", "")
        #: The encounter's fighters, whom sentences may name too; and all whom they do name.
        self._fighters: list[FighterSpec] = []
        self._named = dict[str, None]()
        self._unreviewed: list[tuple[str, str, Entry]] = []

    def resolve(self, table: str, word: str) -> str:
        """The id that `word` names. Its entry will be in the finished content."""
        held = self.held.table(table)
        if id := (word if word in held else match(word, held)):
            return id
        if draft := self.library.find(table, word):
            return match(draft.id, held) or self._want(draft)
        if id := next((id for id, entry in held.items() if fold(entry.name) == fold(word)), None):
            return id
        model = self.library.content.tables().get(table)
        if model and model.IMPLIED and slug(word) and len(word) <= MAX_NAME_LENGTH:
            return self._imply(table, plain(word).strip())
        raise ValueError(unknown(singular(table), word, self._catalog(table)))

    def resolve_any(self, ref: AnyRef, word: str) -> str:
        known: list[str] = []
        for table in ref.tables:
            if match(word, self.held.table(table)) or self.library.find(table, word):
                return self.resolve(table, word)
            known += self._catalog(table)
        if found := match(word, ref.words):
            return found
        raise ValueError(unknown(" or ".join(map(singular, ref.tables)), word, [*known, *ref.words]))

    def inherit(self, written: dict[str, Any]) -> dict[str, Any]:
        """A fighter with the keys of the bestiary entries that it is `from`."""
        for _ in range(MAX_NESTING):
            if not (key := match("from", written)):
                return written
            draft = self.library.find("bestiary", str(written[key]))
            if draft is None:
                return written  # its Ref reports it, beside the fighter's other errors
            self.errors += self.library.doubles(draft)
            own = {word: value for word, value in written.items() if word != key}
            written = overlay(overlay(draft.data, {"name": draft.name}), own)
        raise ValueError('Its "from" leads round in a circle. Point one of those entries elsewhere.')

    def want_all(self, source: Source) -> None:
        for table in self.library.content.tables():
            for draft in drafts_in(source, table):
                self.resolve(table, draft.id)

    def validate(self, model: type[M], written: Mapping[str, Any], file: str, place: str = "") -> M | None:
        """The model, or None with the reasons in `errors`."""
        self._reading = (file, place)
        try:
            return model.model_validate(dict(written), context=self)
        except ValidationError as error:
            self.errors += explain(error, file, place, written)
            return None

    def review(self, entry: Entry, file: str, place: str) -> None:
        """Reads an entry's sentences now, and checks it against the content once that is whole."""
        self._unreviewed.append((file, place, entry))
        for verdict in self._reader(entry):
            self.verdicts.append((file, place, verdict))
            if not verdict.automatic and self.looks_into(verdict) and verdict.hint:
                message = f'"{verdict.text}" is only a reminder. {verdict.hint}'
                self.warnings.append(Problem(file, place, message))
            for table, id in verdict.mentions:
                if table == FIGHTERS:
                    self._named[id] = None
                elif table in self.library.content.tables():
                    self.resolve(table, id)

    def review_script(self, encounter: Encounter, file: str) -> None:
        """Call it before any other review, as every sentence may name the encounter's fighters."""
        self._fighters = encounter.everyone()
        if features := encounter.features():
            self.held = self.held.extended(features=features)
        if encounter.effects:
            self.review(encounter.script(), file, "effects")
        for place, entry in encounter.entries():
            self.review(entry, file, place)

    def looks_into(self, reminder: Verdict) -> bool:
        """Whether to search a reminder for a near miss, which takes ten times as long as reading it."""
        return True

    def finish(self) -> Content:
        """The content with everything wanted so far. Raises FileError if any of it is wrong."""
        tables = self.library.content.tables()
        found = {table: dict(self.held.table(table)) for table in tables}
        for draft in self._waiting:  # grows as references are followed
            self.errors += self.library.doubles(draft)
            written = overlay(draft.data, {"name": draft.name})
            if entry := self.validate(tables[draft.table], written, draft.source.file, draft.place):
                found[draft.table][draft.id] = entry
                self.review(entry, draft.source.file, draft.place)
        self._waiting = []
        self._stop_at_errors()
        sentences: dict[str, bool] = {}
        for _, _, verdict in self.verdicts:
            sentences[verdict.text] = verdict.automatic or sentences.get(verdict.text, False)
        self.held = self.held.extended(
            **found,
            named=list(dict.fromkeys([*self.held.named, *self._named])),
            sentences=sentences | self.held.sentences,
        )
        for file, place, entry in self._unreviewed:
            self.errors += (Problem(file, place, fault) for fault in entry.faults(self.held))
            self.warnings += (Problem(file, place, warning) for warning in entry.warnings(self.held))
        self._unreviewed = []
        self._stop_at_errors()
        return self.held

    def _want(self, draft: Draft) -> str:
        if draft not in self._wanted:
            self._wanted.add(draft)
            self._waiting.append(draft)
        return draft.id

    def _imply(self, table: str, word: str) -> str:
        """Makes up an entry for a word that has none, unless the word looks like a slip."""
        made = self._implied.setdefault(table, {})
        if fold(word) not in made:
            kind = self.library.content.tables()[table]
            known = [*self._catalog(table), *kind.RESERVED]
            if guess := misspelt(word, known):
                raise ValueError(doubt(singular(table), table, word, guess))
            guess = nearest(word, [*known, *list(made.values())[-50:]], cutoff=0.7)
            if guess or kind.IMPLIED == "with a warning":
                self.warnings.append(Problem(*self._reading, doubt(singular(table), table, word, guess)))
            made[fold(word)] = self._want(Draft(table, word, {}, Source(self._reading[0], {})))
        return made[fold(word)]

    def _fighter_names(self) -> Iterator[str]:
        yield from self.held.named
        for spec in (*self._fighters, *self.held.roster):
            yield spec.name
            yield from (f"{spec.name} {number}" for number in range(1, spec.count + 1) if spec.count > 1)
        yield from self._catalog("bestiary").values()
        for party in self.library.drafts("parties"):
            members = party.data.get(match("fighters", party.data) or "")
            if not isinstance(members, list):
                continue
            for member in members:
                if isinstance(member, dict) and (name := member.get(match("name", member) or "")):
                    yield plain(str(name))

    def _catalog(self, table: str) -> dict[str, str]:
        if table == FIGHTERS:
            return {name: name for name in self._fighter_names() if name}
        in_library = self.library.names(table) if table in self.library.content.tables() else {}
        return in_library | self.held.names(table)

    @cached_property
    def _reader(self) -> Reader:
        return self.library.content.reader(self._catalog)

    def _stop_at_errors(self) -> None:
        if self.errors:
            raise FileError(self.errors)


def overlay(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """`under` with the keys of `over`, however either spells them. Inner tables merge too."""
    merged = dict(under)
    for key, value in over.items():
        spelled = match(key, under)
        old = merged.pop(spelled, None) if spelled else None
        merged[key] = overlay(old, value) if isinstance(old, dict) and isinstance(value, dict) else value
    return merged
