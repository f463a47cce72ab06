"""The one key for whatever a fighter may do right now, and how the prompt line tells of it."""

from typing import Any

from tracker.engine.core.prompter import OpenRefusal
from tracker.ui.fight.actions import KeyAction, PartialCommand
from tracker.ui.fight.frame import Frame
from tracker.ui.kit.text import Line, Styled, Textlike, clip, join, line, width_of

_GAP = "   "


def _accept(frame: Frame[Any]) -> PartialCommand:
    offers = frame.view.may
    if not offers:
        raise OpenRefusal("Nothing is on offer. An offer lasts until the next action.")
    if len({offer.fighter for offer in offers}) > 1:
        return PartialCommand("accept", asks=["OFFER"])
    return PartialCommand("accept", [frame.view.by_id[offers[0].fighter]], ["OFFER"] if offers[1:] else [])


ACCEPT = KeyAction("accept", ";", "accept", _accept, "Take up what is on offer, such as a counterattack")


def with_offers(frame: Frame[Any], rest: Textlike, width: int) -> Textlike:
    """The prompt line, led by what is on offer: in words where there is room, and otherwise by name."""
    offers = frame.view.may
    if not (offers and frame.keys.get("accept")):
        return rest
    names = ", ".join(dict.fromkeys(offer.name for offer in offers))
    whose = {offer.fighter for offer in offers}
    said = f"{frame.view.by_id[offers[0].fighter].name}: {names}" if len(whose) == 1 else names
    room = width - width_of(line(rest)) - len(_GAP)
    hint: Line = line(frame.hint("accept", ""), Styled(said, "ask strong"))
    detail = line(Styled(f" ({offers[0].text})", "dim")) if len(offers) == 1 else []
    hint += detail if width_of(hint + detail) <= room else []
    return join(_GAP, [clip(hint, max(room, width * 2 // 5)), rest])
