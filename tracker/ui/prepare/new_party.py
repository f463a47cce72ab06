"""Where making a party begins: with its system."""

from collections.abc import Sequence

from tracker.engine.core.content.library import Draft
from tracker.engine.systems import NAMES, system_named
from tracker.ui.kit.dialogs import Picker
from tracker.ui.kit.listing import Item
from tracker.ui.kit.text import Textlike, paragraphs
from tracker.ui.prepare.editor import new_entry
from tracker.ui.prepare.editor_library import EditorLibrary
from tracker.ui.systems import editor_of


class NewPartyPage(Picker[str]):
    def __init__(self) -> None:
        items = [Item(name, f"New {name} party") for name in NAMES]
        super().__init__("New party", items, self._write, _about)

    def _write(self, system: str) -> None:
        library = EditorLibrary(self.app.campaign, system_named(system))
        self.app.open(new_entry(library, "parties", "", self._saved))

    def _saved(self, party: Draft) -> None:
        self.app.page.tell(f"{party.name} is saved. Press b to build a fight for it.")


def _about(system: str, width: int) -> Sequence[Textlike]:
    return paragraphs(editor_of(system).about, width)
