"""The start screen: resume a save, start an encounter, or prepare one."""

from collections.abc import Iterable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.engine.core.errors import TrackerError
from tracker.storage.files import typed_path
from tracker.ui.kit.blocks import Block, beside, pane
from tracker.ui.kit.dialogs import TextDialog
from tracker.ui.kit.listing import Listing
from tracker.ui.kit.page import Hint, Page, hint
from tracker.ui.kit.text import Line, Styled, Textlike, cells, join, spread
from tracker.ui.kit.text_input import TextInput
from tracker.ui.screens.offers import StartChoice, offers
from tracker.ui.screens.themes import ThemePage

if TYPE_CHECKING:
    from tracker.storage.lock import InUse
    from tracker.storage.resume import DamagedSave

_TOOLS = {"b": "build a fight", "e": "edit content", "i": "import"}


def _tool_page(key: str) -> Page:
    """Each is slow to import, so it is imported only when it is wanted."""
    if key == "b":
        from tracker.ui.prepare.builder import BuilderPage

        return BuilderPage()
    if key == "e":
        from tracker.ui.prepare.library import LibraryPage

        return LibraryPage()
    from tracker.ui.importing.page import ImportPage

    return ImportPage()


class StartPage(Page):
    def __init__(self, trouble: "InUse | DamagedSave | None" = None) -> None:
        """`trouble` is what kept the file on the command line from opening."""
        self.listing: Listing[StartChoice] = Listing([])
        self.search: TextInput | None = None
        self._trouble = trouble

    def opened(self) -> None:
        self.search = None
        self.app.campaign.refresh_if_changed()
        self.content_changed()
        if trouble := self._trouble:
            from tracker.ui.screens.opening import offer

            self._trouble = None
            offer(self.app, trouble)

    def tick(self) -> bool:
        import_module("tracker.ui.screens.opening")  # while the GM chooses, so that Enter need not wait
        return False

    def content_changed(self) -> None:
        campaign, was = self.app.campaign, self.listing.current
        self.listing = Listing(offers(campaign), marks_give_way=True)
        self.listing.search(self.search.text if self.search else "")
        if was:
            self.listing.point_at(lambda offer: offer.key == was.value.key)
        elif not campaign.saved_fights():
            self.listing.point_at(lambda offer: Path(offer.key).stem == "first_lesson")
        problems = campaign.content_files.unreadable + self.app.preferences.problems
        self.message = Styled("\n".join(map(str, problems)), "reminder") if problems else None

    def header(self, width: int) -> Line:
        folder = str(self.app.campaign.folder)
        folder = folder if len(folder) <= width - 28 else f"…{folder[29 - width :]}"
        return spread(Styled("Battle Tracker", "heading"), Styled(f"campaign {folder}", "dim"), width)

    def body(self, width: int, height: int) -> Block:
        left, current = self.listing.width_beside(width, 64), self.listing.current
        rows = current.value.preview(width - left - 4) if current else []
        title = current.label if current and cells(current.label) + 6 <= width - left else ""
        about = pane(title, rows, width - left, height)
        return beside(self.listing.pane("Fights", left, height), about)

    def prompt(self, width: int) -> Textlike:
        if self.search:
            return [Styled("Search ", "ask"), self.search.draw(width - 7)]
        current = self.listing.current
        return (
            join("  ", [hint("enter", current.value.verb), Styled(current.label, "strong")])
            if current
            else None
        )

    def hints(self) -> Iterable[Hint]:
        if self.search:
            return [("↑↓", "move"), ("enter", "open"), ("escape", "back")]
        tools = _TOOLS.items()
        last = ("escape", "back") if self.app.beneath(self) else ("q", "quit")
        return [("↑↓", "move"), ("/", "search"), *tools, ("o", "file"), ("ctrl+t", "theme"), last]

    def typing(self) -> TextInput | None:
        return self.search

    def press(self, key: str) -> None:
        if self.listing.press(key):
            return
        if key == "enter" and (current := self.listing.current):
            self._go(partial(current.value.open, self.app))
        elif self.search:
            self.search.press(key)
            self.search = None if key == "escape" else self.search
            self.listing.search(self.search.text if self.search else "")
        else:
            self._hotkey(key)

    def _hotkey(self, key: str) -> None:
        if key in _TOOLS:
            self.app.open(_tool_page(key))
        elif key == "/":
            self.search = TextInput()
        elif key in ("o", "ctrl+o"):
            self.app.open(
                TextDialog("Open a file", "Type the path of a save or an encounter.", self._open_path)
            )
        elif key == "ctrl+t":
            self.app.open(ThemePage(self.app))
        elif key == "q":
            self.app.quit()
        else:
            super().press(key)

    def _open_path(self, typed: str) -> None:
        from tracker.ui.screens.opening import open_file

        if not typed:
            raise TrackerError("Type a path, or press Esc.")
        self._go(partial(open_file, self.app, typed_path(typed)))

    def _go(self, action: partial[None]) -> None:
        self.app.look_at_content()
        self.app.unless_at_risk(action, "open it")
