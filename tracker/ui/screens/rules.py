"""The rules' switches in plain words, to be changed at any moment."""

from collections.abc import Iterable

from tracker.engine.core.commands.corrections import switch_values
from tracker.engine.core.params import quote
from tracker.ui.fight.page import FightPage
from tracker.ui.kit.blocks import Block, beyond, pane, window
from tracker.ui.kit.dialogs import TextDialog
from tracker.ui.kit.listing import Item, Listing, chosen
from tracker.ui.kit.page import Hint, Page
from tracker.ui.kit.text import Line, Styled, Textlike, fit, join, tappable, wrap


class RulesPage(Page):
    title = "Rules"

    def __init__(self, fight: FightPage) -> None:
        self.fight = fight
        self.model = type(fight.table.battle.fight.rules)
        self.listing = Listing([Item(name, name.replace("_", " ")) for name in self.model.model_fields])

    def body(self, width: int, height: int) -> Block:
        rows = [
            (at, row) for at in range(len(self.listing.shown)) for row in self._rows(at, width - 4, height)
        ]
        focus = next(place for place, (at, _) in enumerate(rows) if at == self.listing.cursor)
        seen = window(len(rows), height - 2, focus)
        drawn = [tappable(row, "row", at) for at, row in rows[seen.start : seen.stop]]
        return pane("Switches", drawn, width, height, foot=beyond(seen, len(rows)))

    def prompt(self, width: int) -> Textlike:
        return Styled("A change holds from now on, and is a step that can be undone.", "dim")

    def hints(self) -> Iterable[Hint]:
        return [("↑↓", "move"), ("enter", "change it"), ("escape", "back")]

    def press(self, key: str) -> None:
        if key in ("enter", "space", "left", "right"):
            self._change(self.listing.shown[self.listing.cursor].value, -1 if key == "left" else 1)
        elif not self.listing.press(key):
            super().press(key)

    def _value(self, name: str) -> str:
        value = self.fight.table.battle.fight.rules.model_dump(mode="json")[name]
        return str(value).lower() if isinstance(value, bool) else str(value)

    def _change(self, name: str, by: int) -> None:
        def put(value: str) -> None:
            self.fight.do(f"rule {name} {quote(value)}")

        if values := switch_values(self.model, name):
            put(values[(values.index(self._value(name)) + by) % len(values)])
        else:
            about = self.model.model_fields[name].description or ""
            self.app.open(TextDialog(name.replace("_", " "), about, put, self._value(name)))

    def _rows(self, at: int, width: int, height: int) -> list[Line]:
        item = self.listing.shown[at]
        now = self._value(item.value)
        values = switch_values(self.model, item.value) or [now]
        marks = (
            Styled(f"● {value}", "good") if value == now else Styled(f"○ {value}", "dim") for value in values
        )
        head = chosen(
            [fit(Styled(item.label, "strong"), 22), join("   ", marks)], width, at == self.listing.cursor
        )
        about = wrap(["    ", Styled(self.model.model_fields[item.value].description or "", "dim")], width, 4)
        roomy = height > 3 * len(self.listing.shown) + 4
        return [head, *about, []] if roomy else [head, *about]
