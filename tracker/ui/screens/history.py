"""The whole log, to search and to jump about in."""

from collections.abc import Iterable, Sequence

from tracker.engine.core.errors import Refusal
from tracker.engine.core.narrator import text_of
from tracker.storage.history import Branch, Step
from tracker.ui.fight.page import FightPage
from tracker.ui.kit.blocks import Block, beyond, pane, window
from tracker.ui.kit.dialogs import Picker
from tracker.ui.kit.listing import Item, Listing, chosen
from tracker.ui.kit.page import Hint
from tracker.ui.kit.text import Line, Styled, Textlike, fit, line, tappable, tint, wrap


class _InOrder(Listing[Step]):
    """Whatever is searched for, steps stay in the order in which they were taken."""

    def search(self, text: str) -> None:
        if text != self.searched:
            super().search(text)
            self.shown.sort(key=lambda item: item.value.number)
            self.cursor = max(0, len(self.shown) - 1)


def _describe(branch: Branch) -> tuple[str, str]:
    steps = f"Step {branch.last}" if branch.first == branch.last else f"Steps {branch.first} to {branch.last}"
    return steps, f"round {branch.round}"


class HistoryPage(Picker[Step]):
    def __init__(self, fight: FightPage) -> None:
        super().__init__("History", [], lambda step: fight.do(f"jump {step.number}"))
        self.fight, record = fight, fight.table.record
        self.branches = [] if fight.players else record.history.branches()
        self.here, self.log = record.step, fight.prompter.view.log
        last = self.here if fight.players else record.history.span()[-1]
        items = [self._item(step) for step in record.history.back_from(last)]
        self.listing = _InOrder([item for item in reversed(items) if item.label or item.detail])
        self.listing.cursor = max(0, sum(item.value.number <= self.here for item in self.listing.shown) - 1)

    def corner(self) -> Textlike:
        return None if self.fight.players else Styled(f"at step {self.here}", "dim")

    def body(self, width: int, height: int) -> Block:
        listing = self.listing
        listing.search(self.entry.text)
        near = window(len(listing.shown), 2 * height, listing.cursor)
        rows = [(at, row) for at in near for row in self._rows(at, width - 4)]
        focus = next((place for place, (at, _) in enumerate(rows) if at == listing.cursor), 0)
        seen = window(len(rows), height - 2, focus)
        drawn = [row for _, row in rows[seen.start : seen.stop]] or [line(Styled("Nothing matches.", "dim"))]
        steps = range(rows[seen.start][0], rows[seen.stop - 1][0] + 1) if seen else range(0)
        return pane(
            "Step, round, command and log", drawn, width, height, foot=beyond(steps, len(listing.shown))
        )

    def hints(self) -> Iterable[Hint]:
        jump = ("enter", "jump there (later steps can be redone)")
        if self.branches:
            return [
                ("enter", "jump there"),
                ("tab", "steps left behind"),
                ("type", "to search"),
                ("escape", "back"),
            ]
        return [("type", "to search"), ("↑↓", "move"), jump, ("escape", "back")]

    def press(self, key: str) -> None:
        if key == "tab" and self.branches:
            items = [Item(which, *_describe(branch)) for which, branch in enumerate(self.branches, 1)]
            picker = Picker("Steps left behind, the latest first", items, self._restore, self._preview)
            picker.verb = "restore them"
            self.app.open(picker)
        else:
            super().press(key)

    def _restore(self, which: int) -> None:
        self.close()
        self.fight.do(f"restore {which}")

    def _preview(self, which: int, width: int) -> list[Textlike]:
        branch, record = self.branches[which - 1], self.fight.table.record
        try:
            battle = record.at(branch.last, branch.id)
        except Refusal as refusal:
            return [*wrap(Styled(str(refusal), "alert"), width)]
        rows: list[Textlike] = [Styled(f"After step {branch.last}, {branch.command}:", "dim")]
        return rows + [[Styled(one.name, one.side), f"  {one.hp}/{one.max_hp} HP"] for one in battle.fighters]

    def _item(self, step: Step) -> Item[Step]:
        told = " ".join(map(text_of, self.log.told(step.events)))
        return Item(step, "" if self.fight.players else step.command or "(opened)", told)

    def _rows(self, at: int, width: int) -> Sequence[Line]:
        item, on = self.listing.shown[at], at == self.listing.cursor
        step, lead = item.value, min(36, width // 4)
        told = [row for said in self.log.told(step.events) for row in wrap(said, width - lead - 2, 2)]
        # A gap in the numbers would tell the players of a step that they did not see.
        number = Styled(
            "" if self.fight.players else f"{step.number:>4}", "key" if step.number == self.here else "dim"
        )
        head = fit([number, Styled(f" R{step.round:<2} ", "dim"), Styled(item.label, "entry")], lead - 1)
        rows = [
            line(head if not place else " " * (lead - 1), " ", row) for place, row in enumerate(told or [[]])
        ]
        rows = [tint(row, "dim") if step.number > self.here else row for row in rows]
        return [tappable(chosen(row, width, on and not place), "row", at) for place, row in enumerate(rows)]
