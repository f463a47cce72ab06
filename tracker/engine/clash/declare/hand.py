"""What a fighter could declare, by number, and what stands in the way. Nothing here changes a fight."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from tracker.engine.clash import hooks
from tracker.engine.clash.declare import order
from tracker.engine.clash.resolve import actions
from tracker.engine.clash.state import EgoPage, Fighter, Place, Source

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle


class Slot(NamedTuple):
    #: From 1. It stays the same through ACT 0.
    number: int
    #: None for the gap that a card has left.
    card: str | None
    source: Source
    #: Its position in `fighter.hand`, if that is its source.
    position: int = 0
    #: Why this card cannot be played, in a few words. Empty if it can.
    why_not: str = ""
    #: False for an E.G.O. page that is recharging, and for what is declared already.
    held: bool = True


class Recharge(NamedTuple):
    card: str
    coins: int
    needed: int
    #: A page with all its coins still waits for the next ACT 0.
    ready: bool


def slots(battle: "ClashBattle", fighter: Fighter) -> list[Slot]:
    """Moves, E.G.O. and then the hand, which is last as it can grow."""
    lasting: list[tuple[str, Source, str]] = [(card, "move", "") for card in fighter.moves]
    for page in fighter.ego_pages:
        charge = recharge(battle, fighter, page)
        wait = "" if charge.ready else f"is recharging: {charge.coins} of {charge.needed} coins"
        lasting.append((page.card, "ego", wait))
    if fighter.ego and fighter.ego_stage == "offered":
        lasting.append((fighter.ego, "form", ""))
    found: list[Slot] = []
    for card, source, away in lasting:
        if (source != "move" or battle.cards[card].single_use) and _declared(battle, fighter, card, source):
            away = "is declared already"
        found.append(Slot(len(found) + 1, card, source, 0, away or _bar(battle, fighter, card), not away))
    first = len(found)
    for position, card in enumerate(fighter.hand):
        while len(found) - first in fighter.gaps:
            found.append(_gap(len(found) + 1))
        found.append(Slot(len(found) + 1, card, "hand", position, _bar(battle, fighter, card)))
    while len(found) - first in fighter.gaps:
        found.append(_gap(len(found) + 1))
    return found


def recharge(battle: "ClashBattle", fighter: Fighter, page: EgoPage) -> Recharge:
    needed = battle.cards[page.card].recharge
    if page.used_at is None:
        return Recharge(page.card, needed, needed, True)
    return Recharge(
        page.card, max(0, min(needed, earned(battle, fighter, page) - page.used_at)), needed, False
    )


def recharges(battle: "ClashBattle", fighter: Fighter) -> list[Recharge]:
    return [recharge(battle, fighter, page) for page in fighter.ego_pages]


def earned(battle: "ClashBattle", fighter: Fighter, page: EgoPage) -> int:
    """The running count of coins that a page recharges from (C33)."""
    return fighter.earned if page.personal else battle.fight.sides[fighter.side].earned


def unable(battle: "ClashBattle", fighter: Fighter) -> str:
    """Why it can play nothing at all, as the end of a sentence about it. Empty if it can act."""
    if not fighter.hp:
        return "has fallen"
    if not fighter.stagger:
        return "is Staggered"
    if battle.has_effects and (cause := hooks.cannot_act(battle, fighter)):
        return f"cannot act ({cause})"
    return ""


def empty_place(battle: "ClashBattle", fighter: Fighter) -> Place | None:
    """Where its fastest empty Speed Die stands."""
    places = order.places_of(battle, fighter)
    return next((one for one in places if len(one.actions) < order.dice_at(battle, fighter, one)), None)


def place_up(battle: "ClashBattle", among: Callable[[Fighter], bool] | None = None) -> Place | None:
    """In ACT 0, the fastest place that is not finished with, and has an empty die and a card for it."""
    for place in battle.fight.places:
        fighter = battle.by_id[place.fighter]
        if place.passed or len(place.actions) >= order.dice_at(battle, fighter, place):
            continue
        if among and not among(fighter):
            continue
        if not unable(battle, fighter) and any(not slot.why_not for slot in slots(battle, fighter)):
            return place
    return None


def _gap(number: int) -> Slot:
    return Slot(number, None, "hand", 0, "has left the hand", False)


def _declared(battle: "ClashBattle", fighter: Fighter, card: str, source: Source) -> bool:
    if source == "form" and fighter.next_form == card:
        return True
    return any(one.card == card and one.source == source for one in actions.live(battle, fighter))


def _bar(battle: "ClashBattle", fighter: Fighter, card: str) -> str:
    if (cost := battle.cards[card].cost) > fighter.light:
        return f"needs {cost} Light"
    if battle.has_effects and (sentence := hooks.unusable(battle, fighter, card)):
        return f'says "{sentence.rstrip(".")}"'
    return ""
