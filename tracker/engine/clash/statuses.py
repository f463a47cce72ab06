"""Stacks of statuses. What a status does is in its sentences, which dialect/ runs."""

from typing import TYPE_CHECKING

from tracker.engine.clash.events import Stacked
from tracker.engine.clash.state import Fighter
from tracker.engine.core.limits import MAX_NUMBER

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle


def add_stacks(
    battle: "ClashBattle",
    fighter: Fighter,
    status: str,
    amount: int,
    next_round: bool = False,
    cause: str = "",
) -> int:
    """Adds stacks up to the status's `max`, or takes them if `amount` is below 0. Gives the change."""
    stacks = fighter.next_statuses if next_round else fighter.statuses
    before = stacks.get(status, 0)
    after = max(0, min(before + amount, battle.content.statuses[status].max or MAX_NUMBER))
    if after:
        stacks[status] = after
    else:
        stacks.pop(status, None)
    if not (before and after) and not next_round:
        battle.effects.forget_statuses(fighter)
    if after != before and battle.logged:
        battle.emit(Stacked(fighter.id, status, after - before, after, next_round, cause))
    if after > before and "status gained" in battle.heard:
        battle.announce("status gained", fighter, status=status, damage=after - before)
    return after - before


def decay(battle: "ClashBattle", fighter: Fighter) -> None:
    """As a round ends, its stacks fade, and next round's become current."""
    if not (fighter.statuses or fighter.next_statuses):
        return
    rules, stacks = battle.content.statuses, {}
    for id, stack in fighter.statuses.items():
        if left := min(rules[id].decayed(stack), rules[id].max or MAX_NUMBER):
            stacks[id] = left
        if left != stack and rules[id].decay != "gone" and fighter.hp and battle.logged:
            battle.emit(Stacked(fighter.id, id, left - stack, left, cause="it fades"))
    for id, stack in fighter.next_statuses.items():
        stacks[id] = min(stacks.get(id, 0) + stack, rules[id].max or MAX_NUMBER)
    if list(stacks) != list(fighter.statuses):
        battle.effects.forget_statuses(fighter)
    fighter.statuses, fighter.next_statuses = stacks, {}
