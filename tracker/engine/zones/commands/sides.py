"""Goals, intent and leaders, and the ways out of a fight."""

from dataclasses import replace

from tracker.engine.core.command import Commands
from tracker.engine.core.content.fields import OPPOSITE, SIDES, Side
from tracker.engine.core.errors import Refusal
from tracker.engine.core.events import SIDE_NAMES, Did, Note
from tracker.engine.core.params import FighterOrSide, Someone, Text, side_param
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.commands.params import YES_OR_NO
from tracker.engine.zones.rules import actions, stress, turns
from tracker.engine.zones.state import ZonesFighter

commands = Commands()


@commands.add(
    "goal",
    "State what a side fights for",
    side_param("Whose Goal?", optional=False),
    Text(ask="What is it?", greedy=True),
)
def goal(battle: ZonesBattle, side: Side, text: str) -> None:
    turns.require_fight(battle)
    battle.fight.goals[side] = text
    battle.emit(Note(f"Goal of {SIDE_NAMES[side].lower()}: {text}", private=False))


@commands.add(
    "lethal",
    "Say that a side or one fighter means to kill, or with `no` that it does not",
    FighterOrSide(ask="Who means to kill?"),
    replace(YES_OR_NO, optional=True),
)
def lethal(battle: ZonesBattle, who: ZonesFighter | Side, answer: str | None) -> None:
    turns.require_fight(battle)
    deadly, fight = answer != "no", battle.fight
    if isinstance(who, ZonesFighter):
        who.lethal = deadly
        battle.emit(Did(who.id, "means to kill" if deadly else "does not mean to kill"))
    else:
        fight.lethal = [side for side in SIDES if (deadly if side == who else side in fight.lethal)]
        told = f"The Goal of {SIDE_NAMES[who].lower()} is {'' if deadly else 'not '}lethal."
        battle.emit(Note(told, private=False, role="alert"))


@commands.add("leader", "Name a fighter as its side's leader", Someone(ask="Who leads?"))
def leader(battle: ZonesBattle, fighter: ZonesFighter) -> None:
    turns.require_fight(battle)
    if fighter.down:
        raise Refusal(f"A leader is in the fight, and {fighter.name} is out of it.")
    battle.fight.leaders[fighter.side] = fighter.id
    battle.emit(Did(fighter.id, f"leads {SIDE_NAMES[fighter.side].lower()}"))


@commands.add(
    "flee",
    "Spend a turn on a DEX contest between the leaders, to get the party away",
    side_param("Who flees?"),
)
def flee(battle: ZonesBattle, side: Side | None) -> None:
    side = side or "party"
    turns.ready(battle)
    up = battle.active()
    if battle.fight.caught == side and up and up.side == OPPOSITE[side]:
        battle.forbid("A flight that failed is tried again on that side's next turn.")
    with turns.turn_of(battle, turns.next_of(battle, side)):
        battle.then(actions.Flee(side))


@commands.add("surrender", "The whole party gives up: 2 Fabula Points and 1 Stress for each")
def surrender(battle: ZonesBattle) -> None:
    turns.require_fight(battle)
    stress.surrender(battle)


def _fallen(battle: ZonesBattle) -> list[ZonesFighter]:
    return sorted(stress.characters(battle), key=lambda fighter: fighter.hp)


@commands.add(
    "sacrifice", "A fallen player character gives their life, for good", Someone(ask="Who?", among=_fallen)
)
def sacrifice(battle: ZonesBattle, fighter: ZonesFighter) -> None:
    if not fighter.pc or fighter.retired:
        raise Refusal(f"{fighter.name} is not one of the party's player characters.")
    if fighter.hp:
        battle.forbid(f"The Sacrifice is made at 0 HP, and {fighter.name} has {fighter.hp}.")
    stress.sacrifice(battle, fighter)
