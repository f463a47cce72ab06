"""B17: taking an ally's place, by standing ready before the roll or by stepping in after it."""

from typing import TYPE_CHECKING

from tracker.engine.core.command import Retake
from tracker.engine.core.errors import Reason, Refusal
from tracker.engine.core.events import Did
from tracker.engine.zones.events import Moved, Toward
from tracker.engine.zones.rules import retakes
from tracker.engine.zones.rules.conditions import sealed
from tracker.engine.zones.state import Throw, ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle


def against_standing_by(fighter: ZonesFighter, ally: ZonesFighter) -> Reason | None:
    """Why a fighter cannot go to an ally, to cover or protect it."""
    if ally is fighter:
        return Reason("target", f"Name an ally other than {fighter.name}.", forceable=False)
    if ally.side != fighter.side or ally.down:
        return Reason("target", f"{ally.name} is not a standing ally of {fighter.name}.")
    return None if ally.zone == fighter.zone else sealed(fighter, "legs")


def against_protecting(fighter: ZonesFighter) -> Reason | None:
    if fighter.down:
        return Reason("down", f"{fighter.name} is out of the fight.", "out")
    if fighter.has_protected:
        text = f"{fighter.name} has taken someone's place already, and cannot again until its next turn."
        return Reason("uses", text, "until its next turn")
    return None


def protector_of(battle: "ZonesBattle", fighter: ZonesFighter) -> ZonesFighter | None:
    """Who stands ready to take the next attack or spell in a fighter's place."""
    for other in battle.fighters:
        if other.protecting == fighter.id and other.zone == fighter.zone and not other.down:
            return other
    return None


def stand_ready(battle: "ZonesBattle", fighter: ZonesFighter, ally: ZonesFighter) -> None:
    _go_to(battle, fighter, ally)
    fighter.protecting, battle.has_bodyguards = ally.id, True


def _go_to(battle: "ZonesBattle", fighter: ZonesFighter, ally: ZonesFighter) -> None:
    if fighter.zone != ally.zone:
        fighter.zone = ally.zone
        battle.emit(Moved(fighter.id, ally.zone))


def face_danger(battle: "ZonesBattle", target: ZonesFighter, aimed: bool = True) -> ZonesFighter:
    """Who takes what is coming at a target. Nobody stands ready against what is not `aimed`."""
    if not (battle.logged or battle.has_bodyguards):  # nor will the step be taken again
        return target
    throw, replay = retakes.throw(battle), battle.fight.replay
    late = battle.able(replay.protectors.pop(target.id, "")) if replay else None
    if late:
        throw.protectors[target.id] = late.id
    protector = late or (protector_of(battle, target) if aimed else None)
    if protector is None:
        throw.endangered.append(target.id)
        return target
    _go_to(battle, protector, target)
    protector.protecting, protector.has_protected = None, True
    battle.emit(Toward(protector.id, "steps in for", target.id))
    return protector


def protect_now(battle: "ZonesBattle", fighter: ZonesFighter, ally: ZonesFighter) -> Retake:
    if ally.id not in battle.fight.throw.endangered:
        raise Refusal(f"`now` takes the attack just made on {ally.name}, and there was none.")
    forced = battle.forced
    if not forced and fighter.id in battle.fight.throw.protectors.values():
        battle.check(against_protecting(fighter))

    def change(before: "ZonesBattle", replay: Throw) -> None:
        protector, threatened = (retakes.require_last(before, replay, one.id) for one in (fighter, ally))
        before.forced = forced
        before.check(against_protecting(protector), against_standing_by(protector, threatened))
        replay.protectors[ally.id] = fighter.id
        before.emit(Did(fighter.id, "protects, and the action is played again with its dice"))

    return retakes.again(battle, change)
