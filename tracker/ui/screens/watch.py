"""The players' screen in a second terminal: it follows a save, and writes nothing."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tracker.engine.core.errors import TrackerError
from tracker.storage.campaign import Campaign
from tracker.table import Table
from tracker.ui.fight.board import Board
from tracker.ui.kit.page import Hint
from tracker.ui.kit.text import Styled, Textlike


class WatchPage(Board):
    def __init__(self, save: Path, campaign: Campaign) -> None:
        self.save = campaign.locate(save)
        self.stamp, self.live = self._stamp(), True
        super().__init__(Table.watch(self.save, campaign), players=True)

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
        if (stamp := self._stamp()) == self.stamp:
            return False
        self.live = False
        with suppress(TrackerError):  # the last good state stays up
            table = Table.watch(self.save, self.table.campaign)
            self.table.close()
            super().__init__(table, players=True)
            self.stamp, self.live = stamp, True
        return True

    def closed(self) -> None:
        self.table.close()

    def _stamp(self) -> tuple[int, ...]:
        with suppress(OSError):
            found = self.save.stat()
            return found.st_mtime_ns, found.st_size, found.st_ino
        return ()
