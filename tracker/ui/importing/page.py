"""The file picker with which an import begins."""

import os
from collections.abc import Iterable
from pathlib import Path

from tracker.engine.core.errors import Refusal
from tracker.engine.core.words import counted, plain, shorten
from tracker.importers.sheets.template import write_template
from tracker.ui.importing.progress import ProgressPage
from tracker.ui.kit.blocks import Block, beside, pane
from tracker.ui.kit.listing import Item, Listing
from tracker.ui.kit.page import Hint, Page
from tracker.ui.kit.text import Styled, Textlike, paragraphs
from tracker.ui.kit.text_input import TextInput

_KINDS = {
    "Spreadsheets of cards": "CSV, TSV or xlsx. Ctrl+T puts a template in this folder.",
    "Library of Ruina": "A mod's folder, or your own copy of the game's data.",
    "Fultimator": "NPCs and PCs, as JSON or a zip of them.",
}
_ABOUT_WIDTH = 30
_MARK = Styled("marked", "good")


class ImportPage(Page):
    title = "Import"

    def __init__(self, folder: Path | None = None) -> None:
        self.entry = TextInput()
        self.marked: list[Path] = []
        self.folder = (folder or Path.cwd()).resolve()
        self.listing = Listing[Path]([])

    def opened(self) -> None:
        current = self.listing.current
        try:
            self._go(self.folder)
        except Refusal as refusal:
            self.tell(str(refusal), "alert")
        # Not on the first row, where a doubled Enter would import all that happens to be here.
        self.listing.cursor = max(0, min(2, len(self.listing.shown) - 1))
        self.listing.point_at(lambda path: current is not None and path == current.value)

    def corner(self) -> Textlike:
        return Styled(f"{len(self.marked)} marked", "good") if self.marked else None

    def body(self, width: int, height: int) -> Block:
        self.listing.search(self.entry.text)
        about = _ABOUT_WIDTH if width >= 76 else 0
        where = _tail(str(self.folder), width - about - 8)
        empty = "Enter goes to that path." if self._typed_path() else "Nothing here has such a name."
        files = self.listing.pane(where, width - about, height, empty)
        return beside(files, pane("What comes in", self._about(about - 4), about, height)) if about else files

    def prompt(self, width: int) -> Textlike:
        return [Styled("Find ", "ask"), self.entry.draw(width - 5, "part of a name, or a whole path")]

    def hints(self) -> Iterable[Hint]:
        path = self._pointed()
        opens = path is not None and path != self.folder and os.path.isdir(path)  # noqa: PTH112
        keys = [
            ("enter", "open" if opens else "import"),
            ("↑↓", "move"),
            ("backspace", "up"),
            ("tab", "mark"),
        ]
        return [*keys, ("ctrl+t", "template"), ("escape", "back")]

    def typing(self) -> TextInput | None:
        return self.entry

    def press(self, key: str) -> None:
        self.listing.search(self.entry.text)
        path, typing = self._pointed(), bool(self.entry.text)
        if key == "enter":
            self._choose(path)
        elif key == "tab" and path:
            self._mark(path)
        elif key == "ctrl+t":
            written = write_template(self.folder)
            self._go(self.folder, written)
            self.tell(f"Wrote {written.name} here. Fill it in with any spreadsheet, then import it.")
        elif key in ("backspace", "left") and not typing:
            self._go(self.folder.parent, self.folder)
        elif key == "right" and not typing and path and path != self.folder and path.is_dir():
            self._go(path)
        elif key == "escape" and typing:
            self.entry.put("")
        elif not self.listing.press(key) and not self.entry.press(key):
            super().press(key)

    def _pointed(self) -> Path | None:
        current = self.listing.current
        return self._typed_path() or (current.value if current else None)

    def _typed_path(self) -> Path | None:
        """A path that was typed, or dropped on the terminal with quotes or backslashes round its spaces."""
        typed = self.entry.text.strip().strip("\"'")
        if typed != ".." and not typed.startswith("~") and not {"/", os.sep} & set(typed):
            return None
        return Path(os.path.normpath(self.folder / os.path.expanduser(typed.replace("\\ ", " "))))  # noqa: PTH111

    def _choose(self, path: Path | None) -> None:
        if path is None or not os.path.exists(path):  # noqa: PTH110
            raise Refusal(f'There is no file or folder "{shorten(self.entry.text or str(path))}".')
        if path.is_dir() and (path != self.folder or self._typed_path()):
            self._go(path, self.folder)
            return
        paths = self.marked if path == self.folder and self.marked else [*self.marked, path]
        self.marked = []
        self.entry.put("")
        self.app.open(ProgressPage(list(dict.fromkeys(paths))))

    def _mark(self, path: Path) -> None:
        self.marked = (
            [one for one in self.marked if one != path] if path in self.marked else [*self.marked, path]
        )
        self._go(self.folder, path)
        self.listing.press("down")

    def _go(self, folder: Path, to: Path | None = None) -> None:
        """Lists a folder, with the cursor on `to` if that is in it."""
        try:
            with os.scandir(folder) as entries:
                found = sorted((not one.is_dir(), one.name.casefold(), one.name) for one in entries)
        except OSError as error:
            raise Refusal(f"{folder} cannot be opened: {error.strerror}.") from None
        whole = (
            f"Import the {counted(len(self.marked), 'marked item')}"
            if self.marked
            else "Import all in this folder"
        )
        items = [Item(folder, whole), *([Item(folder.parent, "../")] if folder.parent != folder else [])]
        for is_file, _, name in found:
            if not name.startswith("."):
                mark = _MARK if folder / name in self.marked else None
                items.append(Item(folder / name, name if is_file else f"{name}/", mark=mark))
        self.folder, self.listing = folder, _Files(items)
        self.listing.point_at(lambda path: path == to and path != folder.parent)
        self.entry.put("")

    def _about(self, width: int) -> list[Textlike]:
        rows: list[Textlike] = []
        for kind, words in _KINDS.items():
            rows += [Styled(kind, "heading"), *paragraphs(words, width), None]
        return [*rows, *paragraphs("Importing again keeps the ids, and your edits.", width, "dim")]


class _Files(Listing[Path]):
    def search(self, text: str) -> None:
        """Never finds the first row, so that a search for "old" cannot import the whole folder."""
        if text != self.searched:
            super().search(text)
            self.shown = [item for item in self.shown if not text or item is not self.items[0]]


def _tail(path: str, width: int) -> str:
    return plain(path if len(path) <= width else f"…{path[1 - width :]}")
