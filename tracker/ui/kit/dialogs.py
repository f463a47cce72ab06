"""Ready-made pages: pick from a list, read a long text, type a line, or answer with one key."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic

from tracker.ui.kit.blocks import Block, beside, beyond, block, cover, pane
from tracker.ui.kit.listing import MOVES, Item, Listing, T
from tracker.ui.kit.page import Hint, Page
from tracker.ui.kit.text import Line, Styled, Textlike, paragraphs, wrap
from tracker.ui.kit.text_input import TextInput

#: Under a list with no preview, for the whole of a detail that its row may cut.
_DETAIL_ROWS = 2


class Picker(Page, Generic[T]):
    """Searches as you type. It closes before it calls `then`."""

    verb = "choose"

    def __init__(
        self,
        title: str,
        items: Sequence[Item[T]],
        then: Callable[[T], object],
        preview: Callable[[T, int], Sequence[Textlike]] | None = None,
    ) -> None:
        """`preview` is given a value and the width that it has."""
        self.title, self.then, self.preview = title, then, preview
        self.listing, self.entry = Listing(items), TextInput()

    def body(self, width: int, height: int) -> Block:
        self.listing.search(self.entry.text)
        current = self.listing.current
        if self.preview is None:
            whole = wrap(Styled(current.detail, "note"), width - 2) if current else []
            tall = _DETAIL_ROWS if any(item.detail for item in self.listing.items) else 0
            return self.listing.pane("", width, height - tall) + block(
                [[" ", row] for row in whole], width, tall
            )
        left = self.listing.width_beside(width, 60)
        rows = self.preview(current.value, width - left - 4) if current else []
        about = pane(current.label if current else "", rows, width - left, height)
        return beside(self.listing.pane("", left, height), about)

    def prompt(self, width: int) -> Textlike:
        return [Styled("Search ", "ask"), self.entry.draw(width - 7)]

    def hints(self) -> Iterable[Hint]:
        return [("type", "to search"), ("↑↓", "move"), ("enter", self.verb), ("escape", "back")]

    def typing(self) -> TextInput | None:
        return self.entry

    def press(self, key: str) -> None:
        self.listing.search(self.entry.text)
        if key == "enter" and (current := self.listing.current):
            self.choose(current.value)
        elif not self.listing.press(key) and not self.entry.press(key):
            super().press(key)

    def choose(self, value: T) -> None:
        self.close()
        self.then(value)


class ScrollPage(Page):
    """Scrolls through rows, which are made for the width that there is."""

    def __init__(self, title: str, rows: Callable[[int], Sequence[Textlike]]) -> None:
        self.title, self.rows = title, rows
        self.top = 0

    def heading(self) -> Textlike:
        return None

    def body(self, width: int, height: int) -> Block:
        rows = self.rows(width - 4)
        self.top = max(0, min(self.top, len(rows) - height + 2))
        shown = range(self.top, min(len(rows), self.top + height - 2))
        foot = beyond(shown, len(rows))
        return pane(self.heading(), rows[shown.start : shown.stop], width, height, foot=foot)

    def hints(self) -> Iterable[Hint]:
        return [("↑↓", "scroll"), ("pagedown", "a page on"), ("escape", "back")]

    def press(self, key: str) -> None:
        if key in MOVES or key == "space":
            self.top = max(0, self.top + MOVES.get(key, 10))
        elif key in ("escape", "enter", "q", "?"):
            self.close()


class _Dialog(Page):
    """A pane over the foot of the page beneath."""

    def __init__(self, title: str, text: str) -> None:
        self.title, self.text = title, text

    def header(self, width: int) -> Line:
        beneath = self.app.beneath(self)
        return beneath.header(width) if beneath else []

    def body(self, width: int, height: int) -> Block:
        beneath, rows = self.app.beneath(self), paragraphs(self.text, width - 4)
        under = beneath.draw(width, height + 3)[1:-2] if beneath else block([], width, height)
        return cover(under, pane(self.title, rows, width, min(height, len(rows) + 2), edge="ask"))


class TextDialog(_Dialog):
    """Takes a line of text. If `then` raises a TrackerError, it shows that and stays open."""

    def __init__(self, title: str, text: str, then: Callable[[str], object], start: str = "") -> None:
        super().__init__(title, text)
        self.then, self.entry = then, TextInput(start)

    def prompt(self, width: int) -> Textlike:
        return [Styled("> ", "ask"), self.entry.draw(width - 2)]

    def hints(self) -> Iterable[Hint]:
        return [("enter", "done"), ("escape", "back")]

    def typing(self) -> TextInput | None:
        return self.entry

    def press(self, key: str) -> None:
        if key == "enter":
            self.then(self.entry.text.strip())
            self.close()
        elif not self.entry.press(key):
            super().press(key)


class Confirm(_Dialog):
    """Takes one key. `answers` has, for each key, what it is called and what it does."""

    def __init__(
        self, title: str, text: str, answers: Mapping[str, tuple[str, Callable[[], object]]]
    ) -> None:
        super().__init__(title, text)
        self.answers = answers

    def hints(self) -> Iterable[Hint]:
        return [*((key, label) for key, (label, _) in self.answers.items()), ("escape", "back")]

    def press(self, key: str) -> None:
        if key in self.answers:
            self.close()
            self.answers[key][1]()
        else:
            super().press(key)


class LayoutNotice(_Dialog):
    """It takes the digits and Enter that follow, which were meant for a prompt that never opened."""

    def __init__(self, letter: str) -> None:
        text = f'Your keyboard layout typed "{letter}", which is no hotkey. Switch to a Latin layout.'
        super().__init__("Keyboard layout", text)

    def press(self, key: str) -> None:
        if len(key) == 1 and key.isalpha():
            self.close()
            self.app.page.press(key)
        else:
            super().press(key)
