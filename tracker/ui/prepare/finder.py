"""Searching the library as you type. The builder, the gear screen and a running fight all use it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from tracker.engine.core.content.library import Draft
from tracker.engine.core.errors import Refusal
from tracker.engine.core.words import fold
from tracker.ui.kit.blocks import Block, beside, pane
from tracker.ui.kit.listing import Item, Listing
from tracker.ui.kit.page import Hint, Page
from tracker.ui.kit.text import Styled, Textlike, paragraphs
from tracker.ui.kit.text_input import TextInput
from tracker.ui.prepare.editor_library import EditorLibrary
from tracker.ui.prepare.previews import preview


@dataclass(frozen=True, slots=True)
class Extra:
    """A row after the matches, whatever is searched for. It is given the search."""

    label: str
    about: str
    does: Callable[[str], object]


class Finder:
    """A search line and its matches, with their extras."""

    def __init__(self, items: Sequence[Item[Draft]], extras: Sequence[Extra] = ()) -> None:
        self.entry = TextInput()
        self._listing: Listing[Any] = Listing(items)
        self._extras = [Item(extra, extra.label) for extra in extras]
        self._listing.shown += self._extras

    @property
    def listing(self) -> Listing[Any]:
        if self.entry.text != self._listing.searched:
            self._listing.search(self.entry.text)
            self._listing.shown += self._extras
        return self._listing

    @property
    def current(self) -> Draft | Extra | None:
        return self.listing.current.value if self.listing.current else None

    def point_at(self, id: str) -> None:
        self.listing.point_at(lambda one: isinstance(one, Draft) and fold(one.id) == fold(id))

    def press(self, key: str) -> bool:
        return self.listing.press(key) or self.entry.press(key)

    def prompt(self, width: int) -> Textlike:
        return [Styled("Search ", "ask"), self.entry.draw(width - 7, "type a name")]


class SearchPage(Page):
    """The matches on the left, and on the right whichever the cursor is on."""

    verb = "choose"

    def __init__(
        self, title: str, library: EditorLibrary, finder: Finder, then: Callable[[Draft], object]
    ) -> None:
        self.title, self.library, self.finder, self.then = title, library, finder, then

    def body(self, width: int, height: int) -> Block:
        left, current = self.finder.listing.width_beside(width, 60), self.finder.current
        room, name, foot = width - left - 4, "", None
        rows: Sequence[Textlike] = []
        if isinstance(current, Draft):
            rows = preview(self.library, self.library.look_up(current), room)
            name, foot = current.name, Styled(f"in {self.library.location_of(current.source)}", "dim")
        elif current:
            rows = paragraphs(current.about, room)
        return beside(
            self.finder.listing.pane("", left, height), pane(name, rows, room + 4, height, foot=foot)
        )

    def prompt(self, width: int) -> Textlike:
        return self.finder.prompt(width)

    def hints(self) -> Iterable[Hint]:
        return [("type", "to search"), ("↑↓", "move"), ("enter", self.verb), ("escape", "back")]

    def typing(self) -> TextInput | None:
        return self.finder.entry

    def press(self, key: str) -> None:
        current = self.finder.current
        if key == "enter" and isinstance(current, Extra):
            current.does(self.finder.entry.text.strip())
        elif key == "enter" and isinstance(current, Draft):
            self.choose(current)
        elif not self.finder.press(key):
            super().press(key)

    def rows_in_sight(self) -> Listing[Any]:
        return self.finder.listing

    def choose(self, draft: Draft) -> None:
        if errors := self.library.look_up(draft).errors:
            raise Refusal(f"{draft.name} cannot be used until this is put right. {errors[0]}")
        self.then(draft)
        self.close()
