"""What the rules let a fighter do with its turn. The commands and the policy go by these same reasons."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from tracker.engine.core import offers
from tracker.engine.core.errors import Reason
from tracker.engine.core.legal import NO_TARGET, NOT_YOUR_TURN, TARGET, LegalAction, word_for
from tracker.engine.core.params import quote
from tracker.engine.core.words import counted
from tracker.engine.percent.rules import usage
from tracker.engine.percent.rules.turns import TURNS
from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle


def against_using(
    battle: "PercentBattle", fighter: PercentFighter, id: str, targets: int = 1
) -> Reason | None:
    name, terms = battle.content.abilities[id].name, usage.usage(battle, fighter, id)
    if id not in fighter.abilities:
        return Reason("unknown", f"{fighter.name} does not have {name}.")
    if terms.uses and fighter.used.get(id, 0) >= terms.uses:
        return Reason("uses", f"{fighter.name} has no uses of {name} left.", "no uses left")
    if turns := fighter.cooldowns.get(id):
        wait = counted(turns, "turn")
        return Reason("cooldown", f"{fighter.name} has to wait {wait} for {name}.", f"wait {wait}")
    if terms.mp > fighter.mp:
        return Reason("mp", f"{name} costs {terms.mp} MP, and {fighter.name} has {fighter.mp}.", "too few MP")
    if terms.hp and terms.hp >= fighter.hp:
        return Reason("hp", f"{name} costs {terms.hp} HP, and {fighter.name} has {fighter.hp}.", "too few HP")
    if terms.targets and targets > terms.targets:
        return Reason("target", f"{name} reaches {counted(terms.targets, 'target')} at most.")
    if battle.modifiers("no abilities", fighter):
        return Reason("forbidden", f"{fighter.name} cannot use abilities now.", "no abilities now")
    if text := battle.unmet(fighter, None, id):
        return Reason("condition", f'{name} cannot be used now: "{text}"', "not usable now")
    return None


def against_aiming(
    battle: "PercentBattle", fighter: PercentFighter, id: str | None, target: PercentFighter
) -> Reason | None:
    content = battle.content
    if target.down and id not in content.revives:
        return Reason("target", f"{target.name} is down.")
    if target is fighter and (id is None or content.aims[id] == "enemy"):
        return Reason("target", f"{fighter.name} would be its own target.")
    if id and (text := battle.unmet(fighter, target, id)):
        return Reason("target", f'{content.abilities[id].name} cannot be used on {target.name}: "{text}"')
    return None


def taunter(battle: "PercentBattle", fighter: PercentFighter) -> PercentFighter | None:
    """Whom a fighter's attacks have to include."""
    givers = (battle.able(one.giver or "") for one in reversed(fighter.granted) if one.stat == "must target")
    return next((one for one in givers if one and one.side != fighter.side and not one.hidden), None)


def against_sparing(
    battle: "PercentBattle", fighter: PercentFighter, attacked: Sequence[PercentFighter]
) -> Reason | None:
    if (due := taunter(battle, fighter)) and not any(one is due for one in attacked):
        return Reason("target", f"{fighter.name} has to attack {due.name}.")
    return None


def targets(battle: "PercentBattle", fighter: PercentFighter, id: str | None) -> list[PercentFighter]:
    """Whom an attack or an ability is for."""
    aim = battle.content.aims[id] if id else "enemy"
    meant = [one for one in battle.fighters if (one.side == fighter.side) == (aim != "enemy")]
    if aim == "self":
        meant = [fighter]
    elif aim == "enemy" and (due := taunter(battle, fighter)) and not _reaches_all(battle, fighter, id):
        meant = [due]
    return [one for one in meant if not against_aiming(battle, fighter, id, one)]


def _reaches_all(battle: "PercentBattle", fighter: PercentFighter, id: str | None) -> bool:
    return id is not None and usage.usage(battle, fighter, id).reaches_all


def is_aimed(battle: "PercentBattle", fighter: PercentFighter, id: str) -> bool:
    """Whether its targets have to be chosen."""
    return battle.content.aims[id] != "self" and not _reaches_all(battle, fighter, id)


def legal(battle: "PercentBattle", fighter: PercentFighter) -> Iterator[LegalAction]:
    content, who = battle.content, word_for(battle, fighter)
    out_of_turn = None if fighter is battle.active() else NOT_YOUR_TURN
    held_up = TURNS.why_not(battle, fighter) or out_of_turn
    yield from offers.legal(battle, fighter)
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
        ability, terms = content.abilities[id], usage.usage(battle, fighter, id)
        left, aimed = usage.uses_left(battle, fighter, id), is_aimed(battle, fighter, id)
        reached = targets(battle, fighter, id)
        uses = "" if left is None else f"{left} of {counted(terms.uses or 0, 'use')} left"
        yield LegalAction(
            "use",
            ability.name,
            ("use", who, quote(id), TARGET) if aimed else ("use", who, quote(id)),
            reached if aimed else (),
            max_targets=terms.targets or 1,
            blocked_by=against_using(battle, fighter, id)
            or held_up
            or (None if aimed or reached else NO_TARGET),
            cost=", ".join(filter(None, (terms.price, uses))),
            detail=ability.description,
            entry=("abilities", id),
        )
    for id in fighter.spares:
        words = ("wield", who, quote(id))
        yield LegalAction("wield", content.weapons[id].name, words, blocked_by=held_up, entry=("weapons", id))
    yield LegalAction("spend", "Something else", ("spend", who), blocked_by=held_up)
