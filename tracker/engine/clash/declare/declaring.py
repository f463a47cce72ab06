"""ACT 0: declaring cards and taking them back (C11). The commands check what the rules allow."""

from typing import TYPE_CHECKING

from tracker.engine.clash.declare import costs, order, piles
from tracker.engine.clash.events import Declared
from tracker.engine.clash.resolve import actions
from tracker.engine.clash.state import CardSource, Fighter, Place, PlayedCard

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle


def declare(
    battle: "ClashBattle",
    fighter: Fighter,
    card_id: str,
    target: Fighter | None,
    place: Place | None = None,
    source: CardSource = "move",
    position: int = 0,
) -> PlayedCard:
    """Pays for a card and puts it on a Speed Die at `place`. An instant takes effect here and now.

    `position` is where a card from the hand is in it.
    """
    fight, card = battle.fight, battle.facts[card_id]
    paid = min(costs.cost(battle, fighter, card_id), fighter.light)
    repriced = costs.take(fighter, card_id) if fighter.repriced and source == "hand" else 0
    slot = piles.take(fighter, position) if source == "hand" else 0
    fighter.light -= paid
    fight.declared = id = fight.declared + 1
    aim = target.id if target else None
    fight.actions[id] = action = PlayedCard(id, fighter.id, card_id, source, slot, paid, [*card.lineup], aim)
    action.repriced = repriced
    if card.instant:
        battle.emit(Declared(fighter.id, card_id, aim, "plays"))
        action.progress = "under way"
        actions.use(battle, fighter, action, target)
        if action.progress == "under way":
            actions.finish(battle, fighter, action)
        return action
    if battle.logged:
        battle.emit(Declared(fighter.id, card_id, aim))
    if place:
        place.actions.append(id)
    if fight.phase == "resolve":
        fight.queue.append(id)
        set_aside(battle, action)
        order.sort(battle)
    return action


def take_back(battle: "ClashBattle", fighter: Fighter, action: PlayedCard) -> None:
    actions.withdraw(battle, action)
    del battle.fight.actions[action.id]
    fighter.light = min(fighter.max_light, fighter.light + action.paid)
    if action.source == "hand":
        piles.put_back(fighter, action.card, action.slot)
        costs.keep(fighter, action.card, action.repriced, "hand")
    battle.emit(Declared(fighter.id, action.card, None, "takes back"))


def retarget(battle: "ClashBattle", action: PlayedCard, target: Fighter) -> None:
    actions.unpair(battle, action)
    action.target = target.id
    battle.emit(Declared(action.fighter, action.card, target.id, "now aims"))


def set_aside(battle: "ClashBattle", action: PlayedCard) -> None:
    """Counter dice leave their card, to wait for a one-sided attack."""
    action.aside = battle.facts[action.card].counters
    battle.fight.guards.append(action.id)
