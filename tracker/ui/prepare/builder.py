"""Where building begins: a new fight in one of the systems, or one that there is already."""

from collections.abc import Iterable
from pathlib import Path

from tracker.engine.core.content.library import Source
from tracker.engine.core.errors import Refusal
from tracker.engine.core.words import plain, title
from tracker.engine.systems import NAMES, system_named, system_of
from tracker.storage.edited import delete_encounter, is_ours
from tracker.ui.kit.dialogs import Confirm, Picker
from tracker.ui.kit.listing import Item, Listing
from tracker.ui.kit.page import Hint
from tracker.ui.kit.text import Textlike, paragraphs
from tracker.ui.prepare.encounter_draft import EncounterDraft
from tracker.ui.prepare.encounter_page import EncounterPage
from tracker.ui.screens.offers import about_encounter
from tracker.ui.systems import editor_of

_OURS = "Change one that you built"


class BuilderPage(Picker[str | Source]):
    verb = "build"

    def __init__(self) -> None:
        super().__init__("Build a fight", [], self._build, _about)

    def opened(self) -> None:
        campaign, was = self.app.campaign, self.listing.current
        items: list[Item[str | Source]] = [
            Item(name, f"New {name} fight", group="From nothing") for name in NAMES
        ]
        for file in campaign.encounters():
            name = plain(str(file.get("name") or title(Path(file.file).stem)))
            ours = file in campaign.content_files.edited and is_ours(campaign, Path(file.file))
            items.append(Item(file, name, plain(file.system), _OURS if ours else "From a copy"))
        self.listing = Listing(
            sorted(items, key=lambda item: ["From nothing", _OURS, "From a copy"].index(item.group))
        )
        self.listing.search(self.entry.text)
        if was and isinstance(old := was.value, Source):
            self.listing.point_at(lambda file: isinstance(file, Source) and file.file == old.file)

    def content_changed(self) -> None:
        self.opened()

    def hints(self) -> Iterable[Hint]:
        *ways, back = super().hints()
        if self.listing.current and self.listing.current.group == _OURS:
            ways.append(("ctrl+x", "delete"))
        return [*ways, back]

    def press(self, key: str) -> None:
        if key in ("enter", "ctrl+x"):
            self.app.look_at_content()
        current = self.listing.current
        if key != "ctrl+x" or current is None or isinstance(file := current.value, str):
            return super().press(key)
        if current.group != _OURS:
            raise Refusal("The app deletes only the fights that were built in it.")

        def delete() -> None:
            delete_encounter(self.app.campaign, Path(file.file))
            self.opened()

        text = f"Delete {current.label}? Its saves, and its enemies in the bestiary, stay."
        return self.app.open(Confirm("Delete", text, {"y": ("delete it", delete)}))

    def choose(self, value: str | Source) -> None:
        self._build(value)
        self.close()

    def _build(self, start: str | Source) -> None:
        campaign = self.app.campaign
        encounter = (
            EncounterDraft(campaign, system_named(start))
            if isinstance(start, str)
            else EncounterDraft(campaign, system_of(start), start)
        )
        self.app.open(EncounterPage(encounter))


def _about(start: str | Source, width: int) -> list[Textlike]:
    return (
        [*paragraphs(editor_of(start).about, width)]
        if isinstance(start, str)
        else about_encounter(start, width)
    )
