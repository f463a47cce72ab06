"""The players' screen in a second terminal: it follows a save or the GM, and writes nothing."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tracker.engine.core.errors import TrackerError
from tracker.storage.campaign import Campaign
from tracker.storage.files import version_of
from tracker.table import Table
from tracker.ui.fight.board import Board
from tracker.ui.kit.page import Hint
from tracker.ui.kit.text import Styled, Textlike


class WatchPage(Board):
    def __init__(self, save: Path | None, campaign: Campaign) -> None:
        """With no save named, it follows the GM: it shows whichever was written last."""
        self.named, self.campaign = campaign.locate(save) if save else None, campaign
        self.live, self.shows = True, self._latest()
        super().__init__(Table.watch(self.shows[0], campaign), players=True)

    def corner(self) -> Textlike:
        return Styled("live", "good") if self.live else Styled("waiting for the save", "alert")

    def hints(self) -> Iterable[Hint]:
        back = [("escape", "back")] if self.app.beneath(self) else []
        return [("↑↓", "another fighter"), *back, ("q", "quit")]

    def press(self, key: str) -> None:
        if key == "q":
            self.app.quit()
        elif key in ("up", "down"):
            self.select(1 if key == "down" else -1)
        else:
            super().press(key)

    def tick(self) -> bool:
        if (latest := self._latest()) == self.shows:
            return False
        self.live = False
        with suppress(TrackerError):  # the last good state stays up
            table = Table.watch(latest[0], self.campaign)
            picked = self.picked if latest[0] == self.shows[0] else None
            self.table.close()
            super().__init__(table, players=True)
            self.shows, self.live, self.picked = latest, True, picked
            self.message = None
            self.show_headlines()
        return True

    def closed(self) -> None:
        self.table.close()

    def _latest(self) -> tuple[Path, tuple[int, ...]]:
        """The save to show, and its version."""
        save = self.named
        with suppress(OSError):  # a save can go while the folder is read
            save = save or next(iter(self.campaign.saved_fights()), None)
        save = save or self.shows[0]
        return save, version_of(save)
