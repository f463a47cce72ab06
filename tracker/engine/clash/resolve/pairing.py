"""Who clashes with whom (C13)."""

from typing import TYPE_CHECKING

from tracker.engine.clash.resolve import actions
from tracker.engine.clash.state import PlayedCard

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle


def pairs(battle: "ClashBattle") -> dict[int, int]:
    """Each clashing action's id, and its opponent's: as fixed in ACT 1, or as declared so far in ACT 0."""
    fight = battle.fight
    if fight.phase != "declare":
        return {action.id: action.against for action in fight.actions.values() if action.against}
    found: dict[int, int] = {}
    unanswered: dict[tuple[str, str], list[int]] = {}
    for place in fight.places:
        for id in place.actions:
            action = fight.actions[id]
            if action.against:
                found[id] = action.against
            elif not action.target or not action.dice:
                continue
            elif rivals := unanswered.get((action.target, action.fighter)):
                found[id] = other = rivals.pop(0)
                found[other] = id
            else:
                unanswered.setdefault((action.fighter, action.target), []).append(id)
    return found


def fix(battle: "ClashBattle") -> None:
    declared = battle.fight.actions
    for id, other in pairs(battle).items():
        declared[id].against = other


def pair(battle: "ClashBattle", first: PlayedCard, second: PlayedCard) -> None:
    """Aims two actions at each other, whatever they were aimed at or paired with."""
    for action, other in ((first, second), (second, first)):
        if action.against != other.id:
            actions.unpair(battle, action)
    first.against, first.target = second.id, second.fighter
    second.against, second.target = first.id, first.fighter
