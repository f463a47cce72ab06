"""Brings a fight back into line after a correction, or after its save was edited by hand."""

from typing import TYPE_CHECKING

from tracker.engine.clash.declare import order
from tracker.engine.clash.resolve import actions
from tracker.engine.clash.state import Fighter, PlayedCard, Team
from tracker.engine.core.content.fields import SIDES

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle


def normalize(battle: "ClashBattle") -> None:
    fight = battle.fight
    for side in SIDES:
        fight.sides.setdefault(side, Team())
    if fight.phase == "turn":
        fight.phase = "declare"
    _mend_actions(battle)
    _mend_places(battle)
    for fighter in battle.fighters:
        _mend_bars(battle, fighter)
    order.sort(battle)
    if fight.phase != "setup" and not any(isinstance(task, order.RollSpeed) for task in fight.agenda):
        battle.then(order.RollSpeed())


def _mend_bars(battle: "ClashBattle", fighter: Fighter) -> None:
    fighter.stagger = min(fighter.stagger, fighter.max_stagger)
    fighter.light = min(fighter.light, fighter.max_light)
    fighter.gaps[:] = sorted(set(fighter.gaps))
    if fighter.stagger:
        fighter.staggered_in = None
    elif fighter.staggered_in is None:
        fighter.staggered_in = battle.fight.round
        actions.lose_all(battle, fighter)
    if not fighter.hp:
        actions.lose_all(battle, fighter)


def _mend_actions(battle: "ClashBattle") -> None:
    fight = battle.fight
    fight.actions = declared = {action.id: action for action in fight.actions.values() if action.id > 0}
    fight.declared = max([fight.declared, *declared])
    fight.queue = [id for id in dict.fromkeys(fight.queue) if id in declared]
    clash = fight.clash
    if clash and not {clash.first, clash.second or clash.first} <= declared.keys():
        fight.clash = clash = None
    for action in declared.values():
        _mend_dice(battle, action)
        if action.fighter not in battle.by_id:
            action.dice, action.aside = [], ()
            action.progress = "lost" if action.progress in actions.LIVE else action.progress
        if action.progress == "under way" and not (clash and action.id in (clash.first, clash.second)):
            action.progress = "waiting"
        other = declared.get(action.against or 0)
        if not other or (other.against, other.fighter, other.target) != (
            action.id,
            action.target,
            action.fighter,
        ):
            action.against = None


def _mend_dice(battle: "ClashBattle", action: PlayedCard) -> None:
    """The card may have been given other dice."""
    card = battle.cards[action.card]
    playable = (*card.lineup, *range(len(card.own_dice), len(card.dice)))
    action.dice = [index for index in action.dice if index in playable and action.progress in actions.LIVE]
    action.aside = tuple(index for index in action.aside if 0 <= index < len(card.dice))


def _mend_places(battle: "ClashBattle") -> None:
    fight = battle.fight
    held = {(place.fighter, place.die): place for place in fight.places if place.fighter in battle.by_id}
    fight.places[:] = held.values()
    for place in fight.places:
        place.actions[:] = [id for id in dict.fromkeys(place.actions) if id in fight.actions]
