"""The open table, as the app runs it. It is imported only when the GM opens one."""

from typing import TYPE_CHECKING

from tracker.seat import Seat, seat_names
from tracker.table import Table
from tracker.ui.fight.page import FightPage
from tracker.web.addresses import Listen
from tracker.web.room import UNSEEN, Room
from tracker.web.server import Server

if TYPE_CHECKING:
    from tracker.ui.app import TrackerApp


class Serving:
    def __init__(self, app: "TrackerApp", listen: Listen | None) -> None:
        """Takes the port. Raises TrackerError."""
        self.app = app
        self.room = Room(app.campaign, self._table, self._gm_is_answering)
        self.server = Server(self.room, listen, self._changed)

    @property
    def fight(self) -> FightPage | None:
        """The one that players are shown. A look at the party's sheet in mid-fight does not move them."""
        fights = [page for page in self.app.pages if isinstance(page, FightPage)]
        under_way = (page for page in fights if page.prompter.view.under_way)
        return next(under_way, fights[-1] if fights else None)

    def summary(self) -> str:
        """For the corner of the GM's screen."""
        seats, fight = self.room.taken_seats(), self.fight
        if seats and fight and fight.prompter.view.phase == "declare" and not fight.prompter.view.result:
            waited_for = [key for key, seat in seats.items() if not seat.is_ready]
            if len(waited_for) == 1:
                return f"waiting for {seat_names(fight.table).get(waited_for[0], UNSEEN)}"
            return f"{len(seats) - len(waited_for)} of {len(seats)} ready"
        away = sum(not self.room.is_connected(key) for key in seats)
        return f"{len(seats)} seated" + (f", {away} away" if away else "")

    def _table(self) -> Table | None:
        return fight.table if (fight := self.fight) else None

    def _gm_is_answering(self) -> bool:
        fight = self.fight
        return bool(fight and fight.prompter.view.question and fight.answering.entry.text)

    def _changed(self, moved: Seat | None) -> None:
        if moved and self.fight:
            self.fight.stepped()
        self.app.redraw()
