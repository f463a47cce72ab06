"""The open table: its QR code and links, and who is seated. Players read it over the GM's shoulder."""

from collections.abc import Iterable
from functools import lru_cache
from time import monotonic
from typing import TYPE_CHECKING

import segno

from tracker.engine.core.errors import Refusal
from tracker.engine.core.words import counted
from tracker.ui.kit.blocks import Block, beside, block, pane, window
from tracker.ui.kit.dialogs import Confirm
from tracker.ui.kit.listing import chosen
from tracker.ui.kit.page import Hint, Page, hint
from tracker.ui.kit.text import Styled, Tap, Textlike, fit, join, paragraphs, spread, tappable
from tracker.ui.serving import Serving
from tracker.web.addresses import Address, Listen, PortInUse
from tracker.web.room import SeatStatus

if TYPE_CHECKING:
    from tracker.ui.app import TrackerApp

_ADDRESSES_EVERY = 2.0
_NOBODY = (
    "Nobody has connected. If a phone cannot: is it on this Wi-Fi, and not a guest network? "
    "Does this machine's firewall let Python in on port {port}?"
)
_ONLY_HERE = "Only this machine can reach this address."


def open_table(app: "TrackerApp", listen: Listen | None) -> None:
    """Shows the join screen, having opened the table if need be. Raises TrackerError."""
    if app.serving is None:
        app.start_serving(Serving(app, listen))
    assert app.serving
    app.open(JoinPage(app.serving))


def open_table_or_offer(app: "TrackerApp") -> None:
    try:
        open_table(app, app.listen)
    except PortInUse as error:
        any_port = error.listen._replace(port=0)
        app.open(
            Confirm(
                "Port in use", str(error), {"f": ("take any free port", lambda: open_table(app, any_port))}
            )
        )


@lru_cache(maxsize=4)
def qr_rows(text: str, height: int) -> list[str]:
    """Two modules to a cell, with the dark ones drawn. Empty if it cannot fit."""
    code = segno.make_qr(text, error="l")
    for border in (4, 3, 2):
        modules = [list(row) for row in code.matrix_iter(border=border)]
        modules.append([0] * len(modules))
        rows = [
            "".join(" ▄▀█"[2 * upper + lower] for upper, lower in zip(*modules[at : at + 2], strict=True))
            for at in range(0, len(modules) - 1, 2)
        ]
        if len(rows) <= height:
            return rows
    return []


class JoinPage(Page):
    title = "The table is open"

    def __init__(self, serving: Serving) -> None:
        self.server, self.room = serving.server, serving.room
        self.addresses, self._looked_at = self.server.addresses(), monotonic()
        self.address = self.addresses[0]
        self.for_the_screen = False
        self.cursor = 0

    def url(self, for_the_screen: bool) -> str:
        seating = self.room.seating
        return self.address.url(self.server.port, seating.screen if for_the_screen else seating.join)

    def corner(self) -> Textlike:
        return Styled("the link is not encrypted", "dim")

    def body(self, width: int, height: int) -> Block:
        code = qr_rows(self.url(self.for_the_screen), height - 1)
        left = len(code[0]) + 1 if code and len(code[0]) + 30 <= width else 0
        rows = self._rows(min(width - left, 72) - 4, height - 3)
        if not left:
            rows.insert(0, Styled("Enlarge the window for a QR code.", "reminder"))
        title = "Scan for the table screen" if self.for_the_screen else "Scan to take a seat"
        drawn = block([[" ", Styled(row, "qr")] for row in code if left], left, height - 1)
        about = pane(title, rows, min(width - left, 72), height - 1)
        return [*beside(drawn, about), fit([" Players join at ", Styled(self.url(False), "strong")], width)]

    def prompt(self, width: int) -> Textlike:
        return ["The table screen is at ", Styled(self.url(True), "strong")]

    def hints(self) -> Iterable[Hint]:
        other = "the players' code" if self.for_the_screen else "the screen's code"
        return [("tab", other), ("c", "copy its link"), ("x", "close the table"), ("escape", "back")]

    def press(self, key: str) -> None:
        seating, seats = self.room.seating, self.room.statuses()
        if key in ("left", "right"):
            at = self.addresses.index(self.address) + (1 if key == "right" else -1)
            self.address = self.addresses[at % len(self.addresses)]
        elif key in ("up", "down"):
            self.cursor = (self.cursor + (1 if key == "down" else -1)) % max(1, len(seats))
        elif key == "tab":
            self.for_the_screen = not self.for_the_screen
        elif key == "f" and seats[self.cursor :]:
            self._free(seats[self.cursor])
        elif key == "l":
            self.room.change(locked=not seating.locked)
        elif key == "r":
            self.room.change(read_only=not seating.read_only)
        elif key == "n":
            text = "Both links end at once, and every seat is freed. The players then scan the new code."
            self.app.open(Confirm("New link", text, {"y": ("make a new link", self.room.renew_links)}))
        elif key == "c":
            self.app.copy_to_clipboard(self.url(self.for_the_screen))
            self.tell("Copied, if this terminal has a clipboard.")
        elif key == "x":
            self.app.stop_serving()
            self.close()
        elif key in ("enter", "space"):
            self.close()
        else:
            super().press(key)

    def tap(self, tap: Tap) -> None:
        if tap.verb == "row":
            self.cursor = int(tap.what)
        super().tap(tap)

    def tick(self) -> bool:
        """A laptop can change networks while this is up."""
        if monotonic() - self._looked_at < _ADDRESSES_EVERY:
            return False
        before, self.addresses, self._looked_at = self.addresses, self.server.addresses(), monotonic()
        if self.addresses != before:
            self.address = self.addresses[0]
        return self.addresses != before

    def _free(self, seat: SeatStatus) -> None:
        if not seat.taken:
            raise Refusal(f"Nobody has {seat.name}'s seat.")
        self.room.free(seat.key)

    def _rows(self, width: int, height: int) -> list[Textlike]:
        seating, seats, present = self.room.seating, self.room.statuses(), self.room.present
        rows: list[Textlike] = [*self._address_rows(self.address, width), ""]
        if present:
            screens = sum(visitor.browser is None for visitor in present)
            connected = f"{counted(len(present) - screens, 'player')} and {counted(screens, 'screen')}"
            rows.append(Styled(f"Connected: {connected}", "good"))
        else:
            rows += paragraphs(_NOBODY.format(port=self.server.port), width, "reminder")
        rows.append("")
        for at in window(len(seats), max(3, height - len(rows) - 5), self.cursor):
            seat = seats[at]
            row = spread(Styled(seat.name, "party"), _state(seat), width - 2)
            rows.append(tappable(chosen(row, width, at == self.cursor), "row", at))
        rows += [
            "",
            join("  ", [hint("f", "free that seat"), hint("n", "new link")]),
            hint("l", "unlock the seats: they are LOCKED" if seating.locked else "lock the seats"),
            hint("r", "let seats play: they are READ-ONLY" if seating.read_only else "make seats read-only"),
        ]
        return rows + [
            row for text in self.room.unshown_portraits() for row in paragraphs(text, width, "alert")
        ]

    def _address_rows(self, address: Address, width: int) -> list[Textlike]:
        rows: list[Textlike] = [*paragraphs(f"{address.host}  {address.adapter}", width, "strong")]
        if len(self.addresses) > 1:
            place = f"{self.addresses.index(address) + 1} of {len(self.addresses)}"
            rows.append(hint("right", f"another address ({place})"))
        if address.host.startswith("127.") or address.host == "::1":
            rows += paragraphs(_ONLY_HERE, width, "dim")
        return rows


def _state(seat: SeatStatus) -> Textlike:
    if not seat.taken:
        return Styled("free", "dim")
    seated = Styled("seated", "good") if seat.connected else Styled("seated, away", "reminder")
    return [seated, Styled(", ready", "good") if seat.ready else None]
