"""One system's library as these screens use it: to list, and to try things against."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tracker.engine.core.content.library import Draft, Library, Source
from tracker.engine.core.content.linker import Linker
from tracker.engine.core.content.models import Content, Entry, Model, Verdict
from tracker.engine.core.errors import FileError, Problem
from tracker.engine.core.opening import link, strangers
from tracker.engine.core.system import System
from tracker.storage.campaign import SHIPPED, Campaign
from tracker.storage.edited import Tables
from tracker.ui.kit.listing import Item
from tracker.ui.systems import editor_of

_OWN = "this fight"


@dataclass(slots=True)
class Checked:
    """What the engine makes of something. A problem with no file is in the thing itself."""

    #: None if it, or anything that it uses, has an error.
    entry: Any
    content: Content
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)


class EditorLibrary:
    def __init__(self, campaign: Campaign, system: System, own: Tables | None = None) -> None:
        """`own` is the entries of one fight, which hide the campaign's."""
        self.campaign, self.system = campaign, system
        self.editor = editor_of(system.name)
        self._own = Source(_OWN, own) if own else None
        self._read()

    @property
    def entries(self) -> Library:
        """It follows the campaign's files as the editor writes them."""
        if self._campaign_library is not self.campaign.library(self.system):
            self._read()
        return self._library

    def items(self, table: str) -> list[Item[Draft]]:
        """In the order of their names, each with where it comes from."""
        library = self.entries
        if table not in self._items:
            drafts = sorted(library.drafts(table), key=lambda draft: draft.name.casefold())
            origins = {source: self.origin(source) for source in {draft.source for draft in drafts}}
            self._items[table] = [Item(draft, draft.name, origins[draft.source]) for draft in drafts]
        return self._items[table]

    def origin(self, source: Source) -> str:
        path = Path(source.file)
        return "edited" if path.is_relative_to(self.campaign.edited) else path.stem.replace("_", " ")

    def location_of(self, source: Source) -> str:
        path = Path(source.file)
        if path.is_relative_to(SHIPPED / self.system.name):
            return "the shipped content"
        inside = path.is_relative_to(self.campaign.folder)
        return path.relative_to(self.campaign.folder).as_posix() if inside else source.file

    def look_up(self, draft: Draft) -> Checked:
        library = self.entries
        if draft not in self._looked_up:
            self._looked_up[draft] = _check_entry(library, draft)
        return self._looked_up[draft]

    def try_entry(self, table: str, id: str, tables: Tables) -> Checked:
        """One of the entries in `tables`, as it would be if they were kept."""
        library = self.entries.above(Source("", tables))
        draft = library.find(table, id)
        assert draft is not None
        return _check_entry(library, draft)

    def try_part(self, model: type[Model], written: Mapping[str, Any]) -> Checked:
        """Something that has no id, such as one of an encounter's fighters."""
        linker = Linker(self.entries)
        part = linker.validate(model, written, "")
        if isinstance(part, Entry):
            linker.review(part, "", "")
        checked = _finish(linker, "", "")
        return checked if checked.errors else replace(checked, entry=part)

    def try_script(self, encounter: Mapping[str, Any]) -> Checked:
        """An encounter's own sentences, which may name its fighters."""
        linker, read = link(self.system, Source("", encounter), self.entries)
        checked = _finish(linker, "", "effects")
        if checked.errors or not read:
            return checked
        checked.warnings += strangers(linker, read, checked.content, "")
        return replace(checked, entry=read.script())

    def _read(self) -> None:
        self._campaign_library = self.campaign.library(self.system)
        self._library = self._campaign_library.above(self._own) if self._own else self._campaign_library
        self._items: dict[str, list[Item[Draft]]] = {}
        self._looked_up: dict[Draft, Checked] = {}


def _check_entry(library: Library, draft: Draft) -> Checked:
    linker = Linker(library)
    linker.resolve(draft.table, draft.id)
    checked = _finish(linker, draft.source.file, draft.place)
    return replace(
        checked, entry=checked.content.table(draft.table).get(draft.id) if not checked.errors else None
    )


def _finish(linker: Linker, file: str, place: str) -> Checked:
    def within(problem: Problem) -> Problem:
        own = problem.file == file and f"{problem.place}.".startswith(f"{place}." if place else "")
        return Problem("", problem.place[len(place) :].lstrip("."), problem.message) if own else problem

    errors: list[Problem] = []
    try:
        linker.finish()
    except FileError as error:
        errors = [within(problem) for problem in error.problems]
    verdicts = [verdict for *where, verdict in linker.verdicts if where == [file, place]]
    # A reminder's hint is shown with its sentence, and need not be said again as a warning.
    hints = tuple(verdict.hint for verdict in verdicts if verdict.hint)
    warnings = [one for one in map(within, linker.warnings) if not (one.file or one.message.endswith(hints))]
    return Checked(None, linker.held, errors, warnings, verdicts)
