"""Text being typed. Unlike Textual's Input, it needs no focus, so it never misses a key."""

import re
from dataclasses import dataclass, field

from tracker.engine.core.errors import Refusal
from tracker.engine.core.limits import MAX_LINE_LENGTH, MAX_NOTES_LENGTH
from tracker.engine.core.words import plain
from tracker.ui.kit.text import Line, Styled, cells, clip

#: A way from the cursor, and a pattern for the characters passed over on it.
_Span = tuple[int, str]
_WORD, _LINE = r"\W*\w*", r"[^\n]*"
_MOVES: dict[str, _Span] = {
    "left": (-1, "."),
    "right": (1, "."),
    **dict.fromkeys(["ctrl+left", "alt+left", "alt+b"], (-1, _WORD)),
    **dict.fromkeys(["ctrl+right", "alt+right", "alt+f"], (1, _WORD)),
    **dict.fromkeys(["home", "ctrl+a"], (-1, _LINE)),
    **dict.fromkeys(["end", "ctrl+e"], (1, _LINE)),
    "ctrl+home": (-1, ".*"),
    "ctrl+end": (1, ".*"),
}
_DELETIONS: dict[str, _Span] = {
    "backspace": (-1, "."),
    "delete": (1, "."),
    **dict.fromkeys(["ctrl+backspace", "alt+backspace"], (-1, _WORD)),
    **dict.fromkeys(["ctrl+delete", "alt+delete", "alt+d"], (1, _WORD)),
    "ctrl+w": (-1, r"\s*\S*"),
    "ctrl+u": (-1, _LINE),
    "ctrl+k": (1, _LINE),
}
_MAX_UNDO = 200


def typed_by(key: str) -> str:
    """The character that a key types, if it types one."""
    return " " if key == "space" else key if len(key) == 1 else ""


@dataclass(slots=True)
class TextInput:
    before: str = ""
    #: What stands after the cursor.
    after: str = ""
    multiline: bool = False
    #: What it held before each word, paste and deletion.
    _past: list[tuple[str, str]] = field(default_factory=list, compare=False, repr=False)

    @property
    def text(self) -> str:
        return self.before + self.after

    def put(self, text: str) -> None:
        self.before, self.after = text, ""

    def move_to(self, place: int) -> None:
        text = self.text
        self.before, self.after = text[:place], text[place:]

    def insert(self, text: str) -> None:
        """Raises Refusal if it does not fit."""
        lines = map(plain, re.split(r"\r\n|[\r\n]", text))
        text = ("\n" if self.multiline else " ").join(lines)
        limit = MAX_NOTES_LENGTH if self.multiline else MAX_LINE_LENGTH
        if len(self.text) + len(text) > limit:
            raise Refusal(f"That would pass the limit of {limit:,} characters.")
        if not (len(text) == 1 and text.isalnum() and self.before[-1:].isalnum() and self._past):
            self._remember()
        self.before += text

    def press(self, key: str) -> bool:
        """False if the key is not one that edits."""
        cursor = len(self.before)
        if key in _MOVES:
            self.move_to(self._reach(_MOVES[key]))
        elif key in _DELETIONS:
            self._remember()
            start, end = sorted((cursor, self._reach(_DELETIONS[key])))
            self.before, self.after = self.text[:start], self.text[end:]
        elif key == "ctrl+z" and self._past:
            self.before, self.after = self._past.pop()
        elif typed_by(key):
            self.insert(typed_by(key))
        else:
            return False
        return True

    def _reach(self, span: _Span) -> int:
        way, pattern = span
        found = re.match(pattern, self.after if way > 0 else self.before[::-1], re.S)
        return len(self.before) + (way * found.end() if found else 0)

    def _remember(self) -> None:
        self._past = [*self._past[-_MAX_UNDO:], (self.before, self.after)]

    def draw(self, width: int, hint: str = "") -> Line:
        """At most `width` cells, scrolled to the cursor. The hint shows while it is empty."""
        before = self.before[-max(1, width) :]
        while before and cells(before) > width - 3:
            before = before[1:]
        cursor = Styled(self.after[:1] or " ", "cursor")
        rest = Styled(self.after[1:]) if self.text else Styled(hint, "dim")
        return clip([Styled(before, "strong"), cursor, rest], width)
