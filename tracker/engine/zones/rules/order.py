"""The order of play, as the core asks for it."""

from tracker.engine.core.errors import Refusal
from tracker.engine.core.turns import TurnOrder
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.rules import turns
from tracker.engine.zones.state import ZonesFighter


def order(battle: ZonesBattle) -> list[ZonesFighter]:
    if battle.fight.camp:
        return []
    played = [battle.by_id[id] for id in battle.fight.played if id in battle.by_id]
    return played + turns.to_come(battle)


def active(battle: ZonesBattle) -> ZonesFighter | None:
    return turns.up(battle) if battle.under_way else None


def reorder(battle: ZonesBattle, fighter: ZonesFighter, place: int) -> None:
    if place > (places := len(battle.order())):
        raise Refusal(f"The order has {places} places.")
    turns.put_in_place(battle, fighter, place)


def cut_short(battle: ZonesBattle) -> None:
    for fighter in battle.fighters:
        acting = turns.EndTurn(fighter.id) in battle.fight.agenda
        fighter.turns_taken = max(fighter.turns_taken, fighter.turns - 1 if acting else fighter.turns)


TURN_ORDER = TurnOrder(
    order, active, reorder, turns.advance, cut_short, done=lambda _, fighter: not fighter.turns_left
)
