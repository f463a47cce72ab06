"""What a card surely gives back to its side when it is used, so that the app does not waste it."""

from typing import TYPE_CHECKING, NamedTuple

from tracker.engine.clash.content.cards import Card
from tracker.engine.clash.dialect.card_syntax import AimedAt
from tracker.engine.effects.syntax import Recover

if TYPE_CHECKING:
    from tracker.engine.clash.content.tables import ClashContent


class Refill(NamedTuple):
    bar: str
    amount: int
    #: A group, as a sentence names it, and how many of it; None for all.
    who: str
    many: int | None


def refills_of(card: Card, content: "ClashContent", aims_at: str | None) -> tuple[tuple[Refill, ...], bool]:
    """Its refills, and whether they are all that it does."""
    refills, does_more = [], bool(card.dice or card.transform)
    for reading in (content.reading(text, "card") for text in card.effects if text):
        does_more |= not reading.automatic
        for effect in reading.effects:
            for step in effect.operations:
                if isinstance(step, AimedAt):
                    continue
                if effect.trigger in ("use", "combat start") and (refill := _refill(step, aims_at)):
                    refills.append(refill)
                else:
                    does_more = True
    return tuple(refills), not does_more


def _refill(step: object, aims_at: str | None) -> Refill | None:
    if not (isinstance(step, Recover) and isinstance(step.amount, int) and step.amount > 0):
        return None
    who, many = (aims_at, 1) if step.to.who == "target" else (step.to.who, step.to.count)
    if who in ("self", "allies", "other allies") and step.to.where is None:
        return Refill(step.bar, step.amount, who, many)
    return None
