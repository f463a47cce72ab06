"""What a clash fighter takes from the bestiary entry that it becomes (E4)."""

from typing import TYPE_CHECKING

from tracker.engine.clash.declare import order, piles
from tracker.engine.clash.emotion import ego, levels
from tracker.engine.clash.resolve import actions
from tracker.engine.clash.state import Fighter
from tracker.engine.core.encounters.patterns import FROM_NEXT_TURN
from tracker.engine.core.encounters.phases import take_bar, take_fields

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle

_NUMBERS = ("speed_dice", "speed_roll", "boss", "resist", "stagger_resist", "key_page", "passives")
_CARDS = ("hand", "deck", "moves", "exhausted", "gaps")


def become(battle: "ClashBattle", fighter: Fighter, fresh: Fighter, refill: bool) -> None:
    fight, declared = battle.fight, actions.live(battle, fighter)
    if fighter.ego != fresh.ego or (fighter.form and fighter.form.id != fresh.ego):
        ego.end_form(battle, fighter)
    if fighter.ego != fresh.ego:
        fighter.ego, fighter.ego_stage = fresh.ego, "dormant"
    levels.grow(fresh, 0, fight.sides[fighter.side].level)
    take_bar(fighter, fresh, "stagger", refill)
    take_bar(fighter, fresh, "light", refill)
    take_fields(fighter, fresh, _NUMBERS + _CARDS)
    battle.effects.forget()
    if fighter.stagger:
        fighter.staggered_in = None
    for action in declared:
        if action.source == "hand":
            action.source = "move"  # it plays out, and does not go into the new deck
    if declared or fight.phase == "resolve":
        fighter.pattern_step = FROM_NEXT_TURN
    if fight.phase != "setup":
        piles.draw(battle, fighter, piles.OPENING_HAND)
        battle.then(order.RollSpeed())
