"""A fighter's whole sheet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass

from tracker.engine.core.params import quote
from tracker.engine.core.view import Sentence
from tracker.engine.effects.content import WordedContent
from tracker.ui.fight.frame import name_of
from tracker.ui.fight.page import FightPage
from tracker.ui.fight.panes import sheet_rows
from tracker.ui.fight.wording import sentence_text
from tracker.ui.kit.dialogs import ScrollPage
from tracker.ui.kit.page import Hint
from tracker.ui.kit.text import Styled, Textlike, wrap
from tracker.ui.kit.text_area import TextAreaPage


class SheetPage(ScrollPage):
    def __init__(self, fight: FightPage) -> None:
        super().__init__("Sheet", self._rows)
        self.fight = fight
        self._reading_back = False

    def heading(self) -> Textlike:
        return name_of(self.fight.frame().selected)

    def hints(self) -> Iterable[Hint]:
        read = ("r", "the sheet" if self._reading_back else "read back")
        return [("←→", "another fighter"), ("↑↓", "scroll"), ("n", "write notes"), read, ("escape", "back")]

    def press(self, key: str) -> None:
        if key in ("left", "right"):
            self.top = 0
            self.fight.select(-1 if key == "left" else 1)
        elif key == "r":
            self.top, self._reading_back = 0, not self._reading_back
        elif key == "n":
            self._write_notes()
        else:
            super().press("escape" if key == self.fight.keymap.keys["sheet"] else key)

    def _write_notes(self) -> None:
        self.fight.for_the_gm_alone()
        fighter = self.fight.frame().selected

        def keep(notes: str) -> None:
            self.fight.do(f"set {fighter.letter} notes {quote(notes)}")

        self.app.open(TextAreaPage(f"Notes on {fighter.name}", fighter.sheet().notes, keep))

    def _rows(self, width: int) -> Sequence[Textlike]:
        frame = self.fight.frame()
        if self._reading_back:
            return self._read_back(frame.selected.sheet(), width)
        return sheet_rows(frame, self.fight.system_screen, frame.selected, width)

    def _read_back(self, sheet: object, width: int) -> list[Textlike]:
        """Each automatic sentence on the sheet, and under it what the app takes it to mean."""
        content, rows = self.fight.table.battle.content, list[Textlike]()
        for sentence in dict.fromkeys(_sentences_in(sheet)):
            if not sentence.automatic or not isinstance(content, WordedContent):
                continue
            for said in content.read_backs(sentence.text):
                rows += [
                    *wrap(sentence_text(sentence), width, indent=2),
                    *wrap(["  ", Styled(said, "good")], width, indent=2),
                ]
        return rows or [Styled("No sentence on this sheet is automatic.", "dim")]


def _sentences_in(part: object) -> Iterator[Sentence]:
    if isinstance(part, Sentence):
        yield part
    elif isinstance(part, tuple):
        for inner in part:
            yield from _sentences_in(inner)
    elif is_dataclass(part):
        yield from _sentences_in(tuple(getattr(part, one.name) for one in fields(part)))
