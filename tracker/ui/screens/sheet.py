"""A fighter's whole sheet."""

from collections.abc import Iterable, Sequence

from tracker.ui.fight.actions import ME, PartialCommand
from tracker.ui.fight.page import FightPage
from tracker.ui.fight.panes import sheet_rows
from tracker.ui.kit.dialogs import Reader
from tracker.ui.kit.page import Hint
from tracker.ui.kit.text import Textlike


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
            self.close()
            self.fight.order(PartialCommand("set", [ME, "notes"]))
            if self.fight.busy and not self.fight.players:
                self.fight.busy.entry.insert(self.fight.scene().selected.notes)
        else:
            super().press("escape" if key == self.fight.keymap.keys["sheet"] else key)

    def _rows(self, width: int) -> Sequence[Textlike]:
        scene = self.fight.scene()
        return sheet_rows(scene, self.fight.system_screen, scene.selected, width)
