"""A screen of the app: plain state that takes keys one at a time, and draws itself whole."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from tracker.ui.kit.blocks import Block, block, cover
from tracker.ui.kit.text import Line, Styled, Tap, Textlike, fit, line, spread, tint, width_of, wrap
from tracker.ui.kit.text_input import TextInput

if TYPE_CHECKING:
    from tracker.ui.app import TrackerApp
    from tracker.ui.kit.listing import Listing

#: A key as `press` gets it, or a word for several such as "arrows"; and what it does.
Hint: TypeAlias = tuple[str, str]
_KEY_LABELS = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "backspace": "Bksp"}
_KEY_LABELS |= {"up": "↑", "down": "↓", "left": "←", "right": "→", "letter": "letter", "type": "type"}
_MAX_MESSAGE_ROWS = 8


def key_label(key: str) -> str:
    """A key as its cap reads."""
    return _KEY_LABELS.get(key) or (key if len(key) == 1 or not key[0].isalpha() else key.title())


def hint(key: str, does: str) -> Line:
    tap = Tap("key", key)
    return [Styled(key_label(key), "key", tap), Styled(f" {does}", "dim", tap)]


class Page:
    """A header, a body, a prompt line and a footer of keys. A TrackerError from a key becomes a message."""

    app: "TrackerApp"
    title = ""
    #: Shown above the prompt line until the next key.
    message: Styled | None = None

    def body(self, width: int, height: int) -> Block:
        raise NotImplementedError

    def header(self, width: int) -> Line:
        return spread(Styled(self.title, "title"), self.corner(), width)

    def corner(self) -> Textlike:
        return None

    def prompt(self, width: int) -> Textlike:
        return None

    def hints(self) -> Iterable[Hint]:
        """The footer. If it is too long, those before the last give way."""
        return [("escape", "back")]

    def press(self, key: str) -> None:
        """`key` is the character that it types, or a name such as "space", "enter" or "ctrl+s"."""
        if key == "escape":
            self.close()

    def typing(self) -> TextInput | None:
        """Where text would go. With none, letters are hotkeys."""
        return None

    def paste(self, text: str) -> None:
        if entry := self.typing():
            entry.insert(text if entry.multiline else text.strip("\r\n"))

    def tap(self, tap: Tap) -> None:
        if tap.verb == "key":
            self.press(tap.what)
        elif tap.verb == "row" and (rows := self.rows_in_sight()) and rows.tapped(tap.what):
            self.press("enter")

    def rows_in_sight(self) -> "Listing[Any] | None":
        """The list whose rows a click selects, and a second click chooses."""
        return getattr(self, "listing", None)

    def scroll(self, rows: int) -> None:
        self.press("down" if rows > 0 else "up")

    def opened(self) -> None:
        """It has been put on top, or is on top again."""

    def content_changed(self) -> None:
        """Something else has changed the campaign's content files."""

    def tick(self) -> bool:
        """Called a few times a second, whether or not it is on top. True if it needs drawing again."""
        return False

    def at_risk(self) -> str | None:
        """What would be lost if it were closed now."""
        return None

    def wait_for_disk(self) -> None:
        """Called before anything is shown, whether or not it is on top."""

    def saved_in(self) -> Path | None:
        """The file that holds its work, for the GM to be told of after a crash."""
        return None

    def closed(self) -> None:
        """It has left the app: lets go of what it holds."""

    def close(self) -> None:
        self.app.leave(self)

    def tell(self, text: str, role: str = "good") -> None:
        self.message = Styled(text, role)

    def draw(self, width: int, height: int) -> Block:
        # Its rows are flat and nearly always fit, and measuring them is quicker than fitting them again.
        body = [row if width_of(row) == width else fit(row, width) for row in self.body(width, height - 3)]
        body = body[: height - 3] + block([], width, height - 3 - len(body))
        prompt, spilled = _spill(line(self.prompt(width - 2)), width - 1)
        bottom = [fit([" ", prompt], width), _footer((*spilled, *self.hints()), width)]
        return [fit([" ", self.header(width - 2)], width), *cover(body, self._message(width)), *bottom]

    def _message(self, width: int) -> Block:
        if self.message is None:
            return []
        text, role, _ = self.message
        rows = [row for part in text.splitlines() for row in wrap(tint(part, role), width - 4)]
        return [tint(fit([Styled(" ▌ ", role), row], width), "raised") for row in rows[:_MAX_MESSAGE_ROWS]]


def _spill(prompt: Line, width: int) -> tuple[Line, list[Hint]]:
    """The keys that end a prompt line go down to the footer, rather than be cut."""
    spilled: list[Hint] = []
    while width_of(prompt) > width and (tap := prompt[-1].tap) and tap.verb == "key":
        spilled.insert(0, (tap.what, prompt[-1].text.strip()))
        while prompt and (prompt[-1].tap == tap or not prompt[-1].text.strip()):
            prompt.pop()
    return prompt, spilled


@lru_cache(maxsize=32)
def _footer(hints: tuple[Hint, ...], width: int) -> Line:
    shown = [line(hint(key, does), "  ") for key, does in hints]
    while len(shown) > 1 and sum(map(width_of, shown)) > width:
        del shown[-2]
    return fit([" ", line(shown)[:-1]], width)
