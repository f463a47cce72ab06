"""Choosing one of Textual's themes. Each is used while the cursor is on it."""

from typing import TYPE_CHECKING

from tracker.ui.kit.dialogs import Picker
from tracker.ui.kit.gauges import meter, pips
from tracker.ui.kit.listing import Item
from tracker.ui.kit.text import Styled, Textlike

if TYPE_CHECKING:
    from tracker.ui.app import TrackerApp


class ThemePage(Picker[str]):
    verb = "keep it"

    def __init__(self, app: "TrackerApp") -> None:
        themes = sorted(app.available_themes.values(), key=lambda theme: (not theme.dark, theme.name))
        items = [Item(theme.name, theme.name, group="Dark" if theme.dark else "Light") for theme in themes]
        super().__init__("Theme", items, self._keep, _sample)
        self.kept = app.theme
        self.listing.point_at(lambda name: name == self.kept)

    def press(self, key: str) -> None:
        super().press(key)
        self.listing.search(self.entry.text)
        if self.app.page is self and self.listing.current:
            self.app.use_theme(self.listing.current.value)

    def closed(self) -> None:
        self.app.use_theme(self.kept)

    def _keep(self, theme: str) -> None:
        self.app.use_theme(theme)
        self.app.preferences.remember(theme)


def _sample(theme: str, width: int) -> list[Textlike]:
    return [
        [Styled("An ally", "party"), " against ", Styled("an enemy", "enemies")],
        [
            Styled("Slash 6", "attack"),
            " beats ",
            Styled("Block 2", "defense"),
            Styled("  STAGGERED", "alert"),
        ],
        meter(35, 42, min(width, 30), "hp"),
        meter(9, 20, min(width, 30), "stagger"),
        [
            pips(2, 4, "light"),
            Styled("  +2", "positive"),
            Styled(" −1", "negative"),
            Styled("  Burn 2", "status"),
        ],
    ]
