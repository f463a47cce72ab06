"""Small reshapings of a view, which would be clumsy in a template."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup

from tracker.engine.core.view import Told, View
from tracker.seat import SeatAction

if TYPE_CHECKING:
    from tracker.engine.clash.view import ClashView, Declaration, OrderRow

#: What holds up all of a fighter's actions alike, and so is said once and not on each card.
_GENERAL_REASONS = ("setup", "over", "question", "phase", "turn", "spent", "down", "staggered", "cannot_act")
#: The kinds of action that a page has a place for. Any other is listed under "Other actions".
_PLACED = {
    "attack",
    "use",
    "cast",
    "accept",
    "invoke",
    "inventory",
    "move",
    "roll",
    "pick",
    "equip",
    "unequip",
}


@lru_cache(maxsize=1024)  # every page shows the same lines of the log, step after step
def told(spans: Told) -> Markup:
    return Markup().join(
        Markup('<span class="{}">{}</span>').format(" ".join(f"is-{word}" for word in role.split()), text)
        if role
        else text
        for text, role in spans
    )


def initials(name: str) -> str:
    """What stands in for a portrait: `R2` for Rat 2, and `B` for The Bride."""
    words = name.split()
    number = words.pop() if len(words) > 1 and words[-1].isdecimal() else ""
    if len(words) > 1 and words[0].lower() in ("the", "a", "an"):
        del words[0]
    return "".join(word[0].upper() for word in words[:1]) + number[-2:]


def stage(view: View[Any]) -> str:
    """Where the fight stands, in a few words."""
    if view.camp:
        return "Between fights"
    if view.phase == "setup":
        return "About to begin"
    act = "Over" if view.result else {"declare": "Declare", "resolve": "Resolve"}.get(view.phase)
    return f"Round {view.round} · {act}" if act else f"Round {view.round}"


class End(NamedTuple):
    """One end of a bout: a fighter, and the card that it brings, if any."""

    fighter: str | None
    declared: "Declaration | None"


class Bout(NamedTuple):
    """A declared card, with the one that meets it. The party's end is on the left."""

    speed: int
    left: End
    right: End
    up: bool
    progress: str


def bouts(view: "ClashView") -> list[Bout]:
    """In the order in which they resolve."""
    rows, found = [row for row in view.rows if row.declared], []
    while rows:
        row = rows.pop(0)
        assert row.declared
        rival = next((other for other in rows if _clash(row, other)), None)
        if rival:
            rows.remove(rival)
        ends = [End(row.fighter, row.declared), End(row.declared.target, rival.declared if rival else None)]
        left, right = ends if view.by_id[row.fighter].side == "party" else reversed(ends)
        found.append(Bout(row.speed, left, right, row.up or bool(rival and rival.up), row.declared.progress))
    return found


def _clash(first: "OrderRow", second: "OrderRow") -> bool:
    one, two = first.declared, second.declared
    assert one and two
    at_each_other = (one.target, two.target) == (two.fighter, one.fighter)
    return at_each_other and (one.against, two.against) == (two.card.name, one.card.name)


class Choices:
    """A seat's legal actions, sorted into the parts of its page."""

    def __init__(self, offers: Sequence[SeatAction], read_only: bool) -> None:
        self.offers, self.read_only = offers, read_only

    def of_kind(self, *kinds: str) -> list[SeatAction]:
        return [offer for offer in self.offers if offer.action.kind in kinds]

    def is_open(self, offer: SeatAction) -> bool:
        return not (self.read_only or offer.action.blocked_by)

    def why_not(self, offer: SeatAction) -> str:
        reason = offer.action.blocked_by
        return (reason.brief or reason.text) if reason and reason.kind not in _GENERAL_REASONS else ""

    @property
    def others(self) -> list[SeatAction]:
        return [offer for offer in self.offers if offer.action.kind not in _PLACED]

    @property
    def aimable(self) -> list[SeatAction]:
        return [offer for offer in self.offers if offer.targets and self.is_open(offer)]

    @property
    def gear(self) -> dict[str, dict[object, dict[str, SeatAction]]]:
        """By slot, by entry, and then by "equip" and "unequip"."""
        slots: dict[str, dict[object, dict[str, SeatAction]]] = {}
        for offer in self.offers:
            if worn := offer.action.worn:
                slots.setdefault(worn[0], {}).setdefault(offer.action.entry, {})[offer.action.kind] = offer
        return slots
