"""A page for text of several lines, such as notes and descriptions."""

from collections.abc import Callable, Iterable

from tracker.ui.kit.blocks import Block, beyond, pane, window
from tracker.ui.kit.dialogs import Confirm
from tracker.ui.kit.listing import MOVES
from tracker.ui.kit.page import Hint, Page
from tracker.ui.kit.text import Styled, Tap, Textlike, cells, tappable
from tracker.ui.kit.text_input import TextInput

_MAX_WIDTH = 100


class TextAreaPage(Page):
    """If `then` raises a TrackerError, it shows that and stays open. Unchanged text never reaches `then`."""

    def __init__(self, title: str, text: str, then: Callable[[str], object]) -> None:
        self.title, self.then = title, then
        self.entry = TextInput(text, multiline=True)
        self._opened_with = text
        self._width = _MAX_WIDTH
        #: The column that the cursor keeps to, as it goes up or down through shorter rows.
        self._column: int | None = None

    def body(self, width: int, height: int) -> Block:
        self._width = min(width - 5, _MAX_WIDTH)
        rows = self._rows()
        seen = window(len(rows), height - 2, self._cursor_row(rows))
        drawn = [tappable(self._draw(rows[at]), "row", at) for at in seen]
        return pane("", drawn, width, height, foot=beyond(seen, len(rows)))

    def hints(self) -> Iterable[Hint]:
        return [("ctrl+s", "done"), ("enter", "new line"), ("ctrl+z", "undo"), ("escape", "back")]

    def typing(self) -> TextInput:
        return self.entry

    def at_risk(self) -> str | None:
        changed = self.entry.text.strip() != self._opened_with.strip()
        return f"{self.title}: your changes are not saved." if changed else None

    def press(self, key: str) -> None:
        column, self._column = self._column, None
        if key in MOVES:
            self._go_to_row(self._cursor_row(self._rows()) + MOVES[key], column)
        elif key == "enter":
            self.entry.insert("\n")
        elif key in ("ctrl+s", "ctrl+enter"):
            self._finish()
        elif key == "escape" and (risk := self.at_risk()):
            answers = {"s": ("keep them", self._finish), "y": ("throw them away", self.close)}
            self.app.open(Confirm("Leave", risk, answers))
        elif not self.entry.press(key):
            super().press(key)

    def tap(self, tap: Tap) -> None:
        if tap.verb == "row":
            self._go_to_row(int(tap.what), self._width)
        else:
            super().tap(tap)

    def _finish(self) -> None:
        if self.at_risk():
            self.then(self.entry.text.strip())
        self.close()

    def _rows(self) -> list[range]:
        """The places in the text where the cursor can be, row by row. Rows break after a space."""
        text, rows = self.entry.text, []
        start = after_space = used = 0
        for at, character in enumerate(text + "\n"):
            if character == "\n":
                rows.append(range(start, at + 1))
                start, used = at + 1, 0
                continue
            used += cells(character)
            if used > self._width and at > start:
                end = after_space if after_space > start else at
                rows.append(range(start, end))
                start, used = end, cells(text[end : at + 1])
            if character == " ":
                after_space = at + 1
        return rows

    def _cursor_row(self, rows: list[range]) -> int:
        return next(number for number, row in enumerate(rows) if len(self.entry.before) in row)

    def _go_to_row(self, number: int, column: int | None) -> None:
        text, rows = self.entry.text, self._rows()
        if column is None:
            column = cells(self.entry.before[rows[self._cursor_row(rows)].start :])
        row = rows[max(0, min(number, len(rows) - 1))]
        self.entry.move_to(next((at for at in row if cells(text[row.start : at]) >= column), row[-1]))
        self._column = column

    def _draw(self, row: range) -> Textlike:
        text = self.entry.text[row.start : row.stop].rstrip("\n")
        if len(self.entry.before) not in row:
            return Styled(text)
        at = len(self.entry.before) - row.start
        return [Styled(text[:at]), Styled(text[at : at + 1] or " ", "cursor"), Styled(text[at + 1 :])]
