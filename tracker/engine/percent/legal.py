"""What the rules let a fighter do with its turn. The commands and the policy go by these same reasons."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tracker.engine.core.errors import Reason
from tracker.engine.core.legal import NOT_YOUR_TURN, TARGET, LegalAction, word_for
from tracker.engine.core.params import quote
from tracker.engine.core.words import counted
from tracker.engine.percent.content.entries import Ability
from tracker.engine.percent.rules import numbers
from tracker.engine.percent.rules.turns import TURNS
from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle


def against_using(
    battle: "PercentBattle", fighter: PercentFighter, id: str, targets: int = 1
) -> Reason | None:
    ability = battle.content.abilities[id]
    if id not in fighter.abilities:
        return Reason("unknown", f"{fighter.name} does not have {ability.name}.")
    if numbers.uses_left(battle.content, fighter, id) == 0:
        return Reason("uses", f"{fighter.name} has no uses of {ability.name} left.", "no uses left")
    if ability.targets and targets > ability.targets:
        return Reason("target", f"{ability.name} reaches {counted(ability.targets, 'target')} at most.")
    return None


def against_aiming(fighter: PercentFighter, ability: Ability | None, target: PercentFighter) -> Reason | None:
    if target.down and not (ability and ability.heals):
        return Reason("target", f"{target.name} is down.")
    if target is fighter and not (ability and ability.helps):
        return Reason("target", f"{fighter.name} would be its own target.")
    return None


def targets(
    battle: "PercentBattle", fighter: PercentFighter, ability: Ability | None
) -> list[PercentFighter]:
    """Whom an attack or an ability is for: friends if it helps, and otherwise foes."""
    helps = bool(ability and ability.helps)
    meant = (one for one in battle.fighters if (one.side == fighter.side) == helps)
    return [one for one in meant if not against_aiming(fighter, ability, one)]


def legal(battle: "PercentBattle", fighter: PercentFighter) -> Iterator[LegalAction]:
    content, who = battle.content, word_for(battle, fighter)
    out_of_turn = None if fighter is battle.active() else NOT_YOUR_TURN
    held_up = TURNS.why_not(battle, fighter) or out_of_turn
    weapon = content.weapons[fighter.weapon].name if fighter.weapon else "Unarmed"
    yield LegalAction(
        "attack",
        "Attack",
        ("attack", who, TARGET),
        targets(battle, fighter, None),
        blocked_by=held_up,
        detail=fighter.attack or weapon,
        entry=("weapons", fighter.weapon) if fighter.weapon else None,
    )
    for id in fighter.abilities:
        ability, left = content.abilities[id], numbers.uses_left(content, fighter, id)
        yield LegalAction(
            "use",
            ability.name,
            ("use", who, quote(id), TARGET),
            targets(battle, fighter, ability),
            max_targets=ability.targets or 1,
            blocked_by=against_using(battle, fighter, id) or held_up,
            cost="" if left is None else f"{left} of {counted(ability.uses or 0, 'use')} left",
            detail=ability.description,
            entry=("abilities", id),
        )
    for id in fighter.spares:
        words = ("wield", who, quote(id))
        yield LegalAction("wield", content.weapons[id].name, words, blocked_by=held_up, entry=("weapons", id))
    yield LegalAction("spend", "Something else", ("spend", who), blocked_by=held_up)
