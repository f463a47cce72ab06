"""The order of play, as the core asks for it."""

from tracker.engine.clash import rounds
from tracker.engine.clash.battle import ClashBattle
from tracker.engine.clash.declare import hand, order
from tracker.engine.clash.legal import is_ready
from tracker.engine.clash.resolve import actions
from tracker.engine.clash.state import Fighter
from tracker.engine.core.turns import TurnOrder


def in_order(battle: ClashBattle) -> list[Fighter]:
    if battle.fight.phase == "setup":
        return [fighter for fighter in battle.fighters if fighter.hp]
    return [battle.by_id[place.fighter] for place in order.standing_places(battle)]


def active(battle: ClashBattle) -> Fighter | None:
    """Whom a question is about; else who declares next, or whose action is under way or next."""
    fight = battle.fight
    if fight.question:
        return battle.by_id.get(fight.question.fighter or "")
    if fight.phase == "declare":
        place = hand.place_up(battle)
        return battle.by_id[place.fighter] if place else None
    action = actions.next_up(battle)
    return battle.by_id.get(action.fighter) if action else None


def _done(battle: ClashBattle, fighter: Fighter) -> bool:
    return is_ready(battle, fighter) or hand.unable(battle, fighter) is not None


TURN_ORDER = TurnOrder(in_order, active, order.move, rounds.advance, rounds.cut_short, done=_done)
