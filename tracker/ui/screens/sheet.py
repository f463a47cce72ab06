"""A fighter's whole sheet."""

from collections.abc import Iterable, Sequence

from tracker.engine.core.params import quote
from tracker.ui.fight.frame import name_of
from tracker.ui.fight.page import FightPage
from tracker.ui.fight.panes import sheet_rows
from tracker.ui.kit.dialogs import Reader
from tracker.ui.kit.page import Hint
from tracker.ui.kit.text import Textlike
from tracker.ui.kit.text_area import TextAreaPage


class SheetPage(Reader):
    def __init__(self, fight: FightPage) -> None:
        super().__init__("Sheet", self._rows)
        self.fight = fight

    def heading(self) -> Textlike:
        return name_of(self.fight.frame().selected)

    def hints(self) -> Iterable[Hint]:
        return [("←→", "another fighter"), ("↑↓", "scroll"), ("n", "write notes"), ("escape", "back")]

    def press(self, key: str) -> None:
        if key in ("left", "right"):
            self.top = 0
            self.fight.select(-1 if key == "left" else 1)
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
        return sheet_rows(frame, self.fight.system_screen, frame.selected, width)
