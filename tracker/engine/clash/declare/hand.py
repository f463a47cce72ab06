"""What a fighter could declare, by number, and what stands in the way. Nothing here changes a fight."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from tracker.engine.clash.declare import costs, order
from tracker.engine.clash.resolve import actions
from tracker.engine.clash.state import CardSource, EgoPage, Fighter, Place
from tracker.engine.core.content.fields import OPPOSITE
from tracker.engine.core.encounters.patterns import entry_due
from tracker.engine.core.errors import Reason

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle


_GONE = Reason("away", "That card has left the hand.", "has left the hand")


#: A card, where it comes from, and its position in `fighter.hand` if that is where.
Held = tuple[str, CardSource, int]


class Slot(NamedTuple):
    #: From 1. It stays the same through ACT 0.
    number: int
    #: None for the gap that a card has left.
    card: str | None
    source: CardSource
    #: Its position in `fighter.hand`, if that is its source.
    position: int = 0
    blocked_by: Reason | None = None
    #: False for an E.G.O. page that is recharging, and for what is declared already.
    held: bool = True

    @property
    def why_not(self) -> str:
        """In a few words, to go beside the card. Empty if it can be played."""
        return self.blocked_by.brief if self.blocked_by else ""


class Recharge(NamedTuple):
    card: str
    coins: int
    needed: int
    #: A page with all its coins still waits for the next ACT 0.
    ready: bool


def slots(battle: "ClashBattle", fighter: Fighter) -> list[Slot]:
    """Moves, E.G.O. and then the hand, which is last as it can grow."""
    found: list[Slot] = []
    for card, source, away in _lasting(battle, fighter):
        reason = about_card(battle, fighter, card, "away", away) if away else _obstacle(battle, fighter, card)
        found.append(Slot(len(found) + 1, card, source, 0, reason, not away))
    first = len(found)
    for position, card in enumerate(fighter.hand):
        while len(found) - first in fighter.gaps:
            found.append(_gap(len(found) + 1))
        found.append(Slot(len(found) + 1, card, "hand", position, _obstacle(battle, fighter, card)))
    while len(found) - first in fighter.gaps:
        found.append(_gap(len(found) + 1))
    return found


def playable(battle: "ClashBattle", fighter: Fighter) -> list[Held]:
    """What is in the slots that nothing blocks, without the work of saying why the others are."""
    held: list[Held] = []
    for card in fighter.moves:
        if _within_reach(battle, fighter, card) and not _move_is_away(battle, fighter, card):
            held.append((card, "move", 0))
    for page in fighter.ego_pages:
        ready = page.used_at is None and _within_reach(battle, fighter, page.card)
        if ready and not _declared(battle, fighter, page.card, "ego"):
            held.append((page.card, "ego", 0))
    form = fighter.ego if fighter.ego_stage == "offered" else None
    if form and _within_reach(battle, fighter, form) and not _declared(battle, fighter, form, "form"):
        held.append((form, "form", 0))
    light, facts = fighter.light, battle.facts
    printed_costs = not (fighter.repriced or "cost" in battle.heard)
    for position, card in enumerate(fighter.hand):
        own = facts[card]
        if (
            own.cost <= light
            if printed_costs and not own.conditional
            else _within_reach(battle, fighter, card)
        ):
            held.append((card, "hand", position))
    return held


def _move_is_away(battle: "ClashBattle", fighter: Fighter, card: str) -> bool:
    return battle.facts[card].single_use and _declared(battle, fighter, card, "move")


def _within_reach(battle: "ClashBattle", fighter: Fighter, card: str) -> bool:
    if costs.cost(battle, fighter, card) > fighter.light:
        return False
    return not (battle.facts[card].conditional and unusable(battle, fighter, card))


def slot_for(battle: "ClashBattle", fighter: Fighter, card: str) -> Slot:
    """Where a pattern's card comes from: wherever the fighter has it, or else nowhere, as a move."""
    if own := [slot for slot in slots(battle, fighter) if slot.card == card]:
        return min(own, key=lambda slot: bool(slot.blocked_by))
    if card in fighter.exhausted:
        return Slot(0, card, "move", 0, about_card(battle, fighter, card, "away", "is exhausted"), False)
    return Slot(0, card, "move", 0, _obstacle(battle, fighter, card))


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


def unable(battle: "ClashBattle", fighter: Fighter) -> Reason | None:
    """Why it can play nothing at all."""
    if not fighter.hp:
        return Reason("down", f"{fighter.name} has fallen. `heal` brings it back.", "fallen", forceable=False)
    if not fighter.stagger:
        return Reason("staggered", f"{fighter.name} is Staggered.", "Staggered")
    if cause := battle.effects.cannot_act(fighter):
        return Reason("cannot_act", f"{fighter.name} cannot act ({cause}).", "cannot act")
    return None


def unusable(
    battle: "ClashBattle", fighter: Fighter, card: str, target: Fighter | None = None
) -> Reason | None:
    """The card's own "usable only if", where that is not met, or a target that cannot be one."""
    if target and target.side != fighter.side and battle.modifiers("untargetable", target):
        return Reason("target", "That fighter cannot be targeted.", "cannot be targeted")
    if sentence := battle.effects.unusable(fighter, card, target):
        return about_card(battle, fighter, card, "requirement", f'says "{sentence.rstrip(".")}"')
    return None


def candidates(battle: "ClashBattle", fighter: Fighter, card: str) -> list[Fighter]:
    """Those who stand on the side that a card is for."""
    facts = battle.facts[card]
    side = OPPOSITE[fighter.side] if facts.aims_at == "enemies" else fighter.side
    found = battle.standing(side) if facts.aimed else []
    return [one for one in found if one is not fighter or facts.aims_at == "allies"]


def about_card(battle: "ClashBattle", fighter: Fighter, card: str, kind: str, brief: str) -> Reason:
    return Reason(kind, f"{fighter.name}'s {battle.cards[card].name} {brief}.", brief)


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
        if unable(battle, fighter):
            continue
        if entry_due(battle, fighter) or playable(battle, fighter):
            return place
    return None


def _lasting(battle: "ClashBattle", fighter: Fighter) -> Iterator[tuple[str, CardSource, str]]:
    """What it has besides its hand, each with why it is away, if it is."""
    declared = "is declared already"
    for card in fighter.moves:
        yield card, "move", declared if _move_is_away(battle, fighter, card) else ""
    for page in fighter.ego_pages:
        if _declared(battle, fighter, page.card, "ego"):
            yield page.card, "ego", declared
        elif page.used_at is None:
            yield page.card, "ego", ""
        else:
            charge = recharge(battle, fighter, page)
            yield page.card, "ego", f"is recharging: {charge.coins} of {charge.needed} coins"
    if fighter.ego and fighter.ego_stage == "offered":
        yield fighter.ego, "form", declared if _declared(battle, fighter, fighter.ego, "form") else ""


def _gap(number: int) -> Slot:
    return Slot(number, None, "hand", 0, _GONE, False)


def _declared(battle: "ClashBattle", fighter: Fighter, card: str, source: CardSource) -> bool:
    if source == "form" and fighter.next_form == card:
        return True
    for one in battle.fight.actions.values():
        if (
            one.card == card
            and one.fighter == fighter.id
            and one.source == source
            and one.progress in actions.LIVE
        ):
            return True
    return False


def _obstacle(battle: "ClashBattle", fighter: Fighter, id: str) -> Reason | None:
    if (cost := costs.cost(battle, fighter, id)) > fighter.light:
        card, brief = battle.cards[id], f"needs {cost} Light"
        return Reason("light", f"{fighter.name}'s {card.name} {brief} ({fighter.light} left).", brief)
    return unusable(battle, fighter, id)
