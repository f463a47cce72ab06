"""A line of text being typed. Unlike Textual's Input, it needs no focus, so it never misses a key."""

import re
from dataclasses import dataclass

from tracker.engine.core.limits import MAX_LINE_LENGTH
from tracker.engine.core.words import plain
from tracker.ui.kit.text import Line, Styled, cells, clip


def typed_by(key: str) -> str:
    """The character that a key types, if it types one."""
    return " " if key == "space" else key if len(key) == 1 else ""


@dataclass(slots=True)
class Entry:
    before: str = ""
    #: What stands after the cursor.
    after: str = ""

    @property
    def text(self) -> str:
        return self.before + self.after

    def put(self, text: str) -> None:
        self.before, self.after = text, ""

    def insert(self, text: str) -> None:
        self.before += plain(text)[: max(0, MAX_LINE_LENGTH - len(self.text))]

    def press(self, key: str) -> bool:
        """False if the key is not one that edits."""
        before, after = self.before, self.after
        match key:
            case "backspace":
                self.before = before[:-1]
            case "delete":
                self.after = after[1:]
            case "left":
                self.before, self.after = before[:-1], before[-1:] + after
            case "right":
                self.before, self.after = before + after[:1], after[1:]
            case "home" | "ctrl+a":
                self.before, self.after = "", self.text
            case "end" | "ctrl+e":
                self.put(self.text)
            case "ctrl+u":
                self.before = ""
            case "ctrl+w":
                self.before = before.rstrip().removesuffix((re.findall(r"\S+", before) or [""])[-1])
            case _ if typed_by(key):
                self.insert(typed_by(key))
            case _:
                return False
        return True

    def draw(self, width: int, hint: str = "") -> Line:
        """At most `width` cells, scrolled to the cursor. The hint shows while it is empty."""
        before = self.before[-max(1, width) :]
        while before and cells(before) > width - 3:
            before = before[1:]
        cursor = Styled(self.after[:1] or " ", "cursor")
        rest = Styled(self.after[1:]) if self.text else Styled(hint, "dim")
        return clip([Styled(before, "strong"), cursor, rest], width)
