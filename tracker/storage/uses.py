"""Where an entry is used: by other entries, by encounters, and on a party's sheet."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from tracker.engine.core.content.fields import refs_in
from tracker.engine.core.content.library import Draft, Library, Source, drafts_in
from tracker.engine.core.content.linker import Linker, singular
from tracker.engine.core.content.models import Entry, Model
from tracker.engine.core.errors import FileError
from tracker.engine.core.state import Carryover
from tracker.engine.core.system import System
from tracker.engine.core.words import fold, title
from tracker.storage.campaign import Campaign
from tracker.storage.parties import carryover_of


class _Watched(Library):
    """Notes which entries are asked for, so that a use is whatever the linker takes for one."""

    def __init__(self, library: Library) -> None:
        super().__init__(library.content, library.levels)
        self.asked: set[Draft | None] = set()

    def find(self, table: str, word: str) -> Draft | None:
        self.asked.add(found := super().find(table, word))
        return found

    def named_by(self, model: type[Model], written: Mapping[str, Any]) -> set[str]:
        self.asked.clear()
        linker = Linker(self)
        if isinstance(entry := linker.validate(model, written, ""), Entry):
            linker.review(entry, "", "")
        return {draft.place for draft in self.asked if draft}


def uses_of(campaign: Campaign, system: System, draft: Draft) -> list[str]:
    """Each as a GM would say it. A saved fight is no use: it has its own copy."""
    library = _Watched(campaign.library(system))
    # A sentence may inflect a name, as "freezing" does Freeze.
    stems = {fold(word).removesuffix("e") for word in (draft.id, draft.name)}

    def uses(model: type[Model], written: Mapping[str, Any]) -> bool:
        text = fold(" ".join(_words(written)))
        return any(stem in text for stem in stems) and draft.place in library.named_by(model, written)

    found = [
        f"the {singular(table)} {other.name}"
        for table, model in system.tables.items()
        for other in library.drafts(table)
        if other.place != draft.place and uses(model, other.data)
    ]
    for file in campaign.encounters():
        if file.system == system.name and not _has_its_own(file, draft) and uses(system.encounter, file.data):
            found.append(f"the fight {file.get('name') or title(Path(file.file).stem)}")
    return [*found, *_on_sheets(campaign, system, draft)]


def _words(written: object) -> Iterator[str]:
    if isinstance(written, Mapping | list):
        for part in [*written, *written.values()] if isinstance(written, Mapping) else written:
            yield from _words(part)
    else:
        yield str(written)


def _has_its_own(file: Source, draft: Draft) -> bool:
    own = (fold(other.id) for other in drafts_in(file, draft.table))
    return file.file != draft.source.file and fold(draft.id) in own


def _on_sheets(campaign: Campaign, system: System, draft: Draft) -> Iterator[str]:
    keys = [
        key
        for key, field in system.fighter.model_fields.items()
        if any(ref.table == draft.table for ref in refs_in([*field.metadata, field.annotation]))
    ]
    if keys:
        for party in campaign.library(system).drafts("parties"):
            try:
                carryover = carryover_of(campaign, system, party.id) or Carryover()
            except FileError:
                continue
            if draft.place in carryover.shared.get("rewarded", ()):
                yield f"a reward, on the sheet of {party.name}"
            for member, loadout in carryover.loadouts.items():
                name, changes = carryover.names.get(member, member), loadout | carryover.edits.get(member, {})
                for key in keys:
                    if fold(draft.id) in map(fold, _words(changes.get(key, []))):
                        yield f"{name}'s {key.replace('_', ' ')}, on the sheet of {party.name}"
