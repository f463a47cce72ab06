"""Who sits where, which page each browser is shown, and what its messages do. No network is in here."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from tracker.engine.core.errors import FileError, Refusal
from tracker.engine.core.view import View
from tracker.seat import Move, Seat, seat_names, seats_at, table_view
from tracker.storage.campaign import Campaign
from tracker.storage.seating import Seating, new_secret
from tracker.table import Table
from tracker.web import pages
from tracker.web.portraits import Portrait, find_portrait

#: What the GM reads for the seat of a fighter whom the table does not see.
UNSEEN = "(hidden)"


class Visitor(NamedTuple):
    """A browser that has come by one of the two links."""

    link: str
    #: The secret in its cookie. The table screen has none.
    browser: str | None


class Message(BaseModel):
    """All that a page can say."""

    model_config = ConfigDict(extra="forbid", strict=True)

    do: Literal["ping", "sit", "leave", "move"]
    id: Annotated[str, Field(pattern=r"^[0-9a-z]{1,40}$")]
    #: The fighter whose seat is asked for.
    fighter: str = ""
    moment: str = ""
    action: str = ""
    targets: tuple[str, ...] = ()
    face: int | None = None


class SeatStatus(NamedTuple):
    key: str
    name: str
    taken: bool
    connected: bool
    ready: bool


class Room:
    def __init__(
        self,
        campaign: Campaign,
        table: Callable[[], Table | None],
        gm_is_answering: Callable[[], bool] = lambda: False,
    ) -> None:
        """`table` gives the fight that the players are shown now. Raises FileError."""
        self.campaign, self.table, self._gm_is_answering = campaign, table, gm_is_answering
        self.seating = Seating.load(campaign)
        self.seating.save(campaign)
        pages.compile_templates()
        #: Once for each page that it has open.
        self.present: list[Visitor] = []
        self._drawn_for: object = None
        #: By a seat's fighter, or the link for a page with no seat.
        self._pages: dict[str, str] = {}

    # What the GM sees and does.

    def statuses(self) -> list[SeatStatus]:
        """Of the seats that are taken, or in the players' sight."""
        table, holders = self.table(), self.seating.seats
        if table is None:
            return []
        names = seat_names(table)
        return [
            SeatStatus(key, names.get(key, UNSEEN), key in holders, self.is_connected(key), seat.is_ready)
            for key, seat in seats_at(table).items()
            if key in names or key in holders
        ]

    def taken_seats(self) -> dict[str, Seat]:
        table = self.table()
        seats = seats_at(table) if table else {}
        return {key: seat for key, seat in seats.items() if key in self.seating.seats}

    def is_connected(self, seat_key: str) -> bool:
        return any(visitor.browser == self.seating.seats.get(seat_key, "") for visitor in self.present)

    def unshown_portraits(self) -> list[str]:
        table, problems = self.table(), []
        if table:
            for fighter in table_view(table).fighters:
                if fighter.portrait:
                    try:
                        find_portrait(self.campaign.content, fighter.portrait, fighter.name)
                    except ValueError as why:
                        problems.append(f"{fighter.name}'s portrait is not shown: {why}.")
        return problems

    def change(self, **values: object) -> None:
        """Raises FileError, having changed nothing."""
        seating = self.seating.model_copy(update=values)
        seating.save(self.campaign)
        self.seating = seating

    def free(self, seat_key: str) -> None:
        self.change(seats={key: holder for key, holder in self.seating.seats.items() if key != seat_key})

    def renew_links(self) -> None:
        """Whoever had the old link may have a seat, so all are freed."""
        self.change(join=new_secret(), screen=new_secret(), seats={}, locked=False)

    # What a browser sees and does.

    def admits(self, link: str) -> bool:
        typed = link.encode(errors="replace")
        return any(
            secrets.compare_digest(typed, one.encode()) for one in (self.seating.join, self.seating.screen)
        )

    def page(self, visitor: Visitor) -> str:
        """Each is drawn once a step, however many browsers show it."""
        table = self.table()
        state = self.seating, table and (table.battle, table.record.step)
        if state != self._drawn_for:
            self._drawn_for, self._pages = state, {}
        seat = self._seat_of(visitor)
        key = seat.fighter_id if seat else visitor.link
        if key not in self._pages:
            self._pages[key] = self._draw(table, seat, visitor)
        return self._pages[key]

    def portrait(self, visitor: Visitor, token: str) -> Portrait | None:
        """Only that of a fighter in sight."""
        table, seat = self.table(), self._seat_of(visitor)
        in_sight = self._portraits(seat.view() if seat else table_view(table)) if table else {}
        return next((one for one in in_sight.values() if one.token == token), None)

    def receive(self, visitor: Visitor, message: Message) -> Seat | None:
        """Gives the seat, if it has made a move. Raises Refusal, in words fit for a player."""
        if visitor.browser is None or visitor.link != self.seating.join:
            raise Refusal("This page only shows the fight.")
        if message.do != "move":
            self._sit(visitor.browser, message.fighter if message.do == "sit" else None)
            return None
        seat = self._seat_of(visitor)
        if seat is None:
            raise Refusal("You have no seat in this fight.")
        if self.seating.read_only:
            raise Refusal("The GM has made the seats read-only.")
        if self._gm_is_answering():
            raise Refusal("The GM is typing that die already.")
        move = Move(message.id, message.moment, message.action, message.targets, message.face)
        return seat if seat.submit(move) else None

    def _sit(self, browser: str, name: str | None) -> None:
        """Takes a seat, or with no name leaves it. A seat in another party stays the browser's."""
        table, seats = self.table(), self.seating.seats
        here, names = (seats_at(table), seat_names(table)) if table else ({}, {})
        wanted = next((key for key, called in names.items() if called == name), None)
        if wanted and seats.get(wanted) == browser:
            return
        if self.seating.locked:
            raise Refusal("The GM has locked the seats.")
        if name is not None and wanted is None:
            raise Refusal("That fighter is not here.")
        if wanted in seats:
            raise Refusal(f"Someone has {name}'s seat. The GM can free it.")
        kept = {key: holder for key, holder in seats.items() if holder != browser or key not in here}
        try:
            self.change(seats=kept | {wanted: browser} if wanted else kept)
        except FileError:
            raise Refusal("The GM's machine cannot keep the seats just now.") from None

    def _seat_of(self, visitor: Visitor) -> Seat | None:
        table = self.table()
        if table is None or visitor.browser is None:
            return None
        held = (
            seat for key, seat in seats_at(table).items() if self.seating.seats.get(key) == visitor.browser
        )
        return next(held, None)

    def _draw(self, table: Table | None, seat: Seat | None, visitor: Visitor) -> str:
        if table is None:
            return pages.waiting()
        view = seat.view() if seat else table_view(table)
        portraits = {name: portrait.token for name, portrait in self._portraits(view).items()}
        if seat:
            return pages.seat(view, portraits, seat.offers(), seat.moment, self.seating)
        if visitor.link == self.seating.screen:
            return pages.screen(view, portraits)
        taken = [name for key, name in seat_names(table).items() if key in self.seating.seats]
        return pages.lobby(view, portraits, taken, self.seating.locked)

    def _portraits(self, view: View[Any]) -> dict[str, Portrait]:
        found = {}
        for fighter in view.fighters:
            if fighter.portrait:
                with suppress(ValueError):
                    found[fighter.name] = find_portrait(self.campaign.content, fighter.portrait, fighter.name)
        return found
