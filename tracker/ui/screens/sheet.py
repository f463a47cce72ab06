"""A fighter's whole sheet."""

from collections.abc import Iterable, Sequence

from tracker.engine.core.errors import Refusal
from tracker.engine.core.params import quote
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
        scene = self.fight.scene()
        return scene.name(scene.selected)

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
        if self.fight.players:
            raise Refusal("Notes are the GM's alone. Leave the players' view first.")
        fighter = self.fight.table.battle.by_id[self.fight.scene().selected.id]

        def keep(notes: str) -> None:
            self.fight.do(f"set {fighter.letter} notes {quote(notes)}")

        self.app.open(TextAreaPage(f"Notes on {fighter.name}", fighter.notes, keep))

    def _rows(self, width: int) -> Sequence[Textlike]:
        scene = self.fight.scene()
        return sheet_rows(scene, self.fight.system_screen, scene.selected, width)
