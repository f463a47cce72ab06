"""Statuses and Seals: getting them, counting them down, and being rid of them."""

from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from tracker.engine.core.agenda import Task
from tracker.engine.core.errors import Reason
from tracker.engine.core.events import Did
from tracker.engine.core.tagged import tagged
from tracker.engine.core.words import counted
from tracker.engine.zones.content.abilities import Ability
from tracker.engine.zones.content.terms import FORBIDS, LOWERS, Part
from tracker.engine.zones.events import Afflicted, Sealed
from tracker.engine.zones.moments import Situation
from tracker.engine.zones.rules import retakes, stats
from tracker.engine.zones.state import ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

SEAL_DIE = 4
_NEEDS: dict[str, Part] = {"weapon": "arms", "punch": "arms", "kick": "legs"}


def ailments(fighter: ZonesFighter) -> list[str]:
    """Its statuses of both kinds, and its Sealed parts."""
    return [*fighter.statuses, *fighter.seals, *fighter.own_statuses]


def afflict(battle: "ZonesBattle", fighter: ZonesFighter, status: str, turns: int = 0) -> None:
    """Gives a status, for so many turns or until it is cured. A repeat keeps the longer."""
    own = None if status in LOWERS else battle.content.statuses[status]
    borne = fighter.own_statuses if own else cast("dict[str, int]", fighter.statuses)
    turns = turns or (own and own.turns) or 0
    had = borne.get(status, turns)
    borne[status] = max(had, turns) if had and turns else 0
    battle.emit(Afflicted(fighter.id, name_of(battle, status), borne[status]))


def name_of(battle: "ZonesBattle", status: str) -> str:
    return (
        status
        if status in LOWERS or status not in battle.content.statuses
        else battle.content.statuses[status].name
    )


def inflict(
    battle: "ZonesBattle", fighter: ZonesFighter, status: str, about: Situation | None = None, turns: int = 0
) -> None:
    if stats.immune(battle, fighter, status):
        battle.emit(Did(fighter.id, f"cannot be made {name_of(battle, status)}"))
        return
    new = status not in ailments(fighter)
    afflict(battle, fighter, status, turns)
    if new:
        battle.announce(
            "afflicted", fighter, about=replace(about or Situation(), targets=[fighter.id], word=status)
        )


def inflict_seal(
    battle: "ZonesBattle", fighter: ZonesFighter, part: Part, turns: int | None, by: str | None
) -> None:
    """For d4 turns, unless they are given. A d4 that was seen before the step was taken again stands."""
    replay = battle.fight.replay
    if stats.immune(battle, fighter, part):
        battle.emit(Did(fighter.id, f"cannot have its {part} Sealed"))
    elif turns:
        seal(battle, fighter, part, turns)
    elif by and replay and replay.seal_turns:
        retakes.throw(battle).seal_turns.append(replay.seal_turns[0])
        seal(battle, fighter, part, replay.seal_turns.pop(0))
    else:
        battle.then(RollSeal(fighter.id, part, by))


def seal(battle: "ZonesBattle", fighter: ZonesFighter, part: Part, turns: int) -> None:
    fighter.seals[part] = max(turns, fighter.seals.get(part, 0))
    battle.emit(Sealed(fighter.id, part, fighter.seals[part]))


def cure(battle: "ZonesBattle", fighter: ZonesFighter, names: Collection[str]) -> bool:
    """Takes away the named statuses and Seals, or "all". Says whether there were any."""
    ended = [name for name in ailments(fighter) if "all" in names or name in names]
    gone = [f"Sealed: {name}" if name in fighter.seals else name_of(battle, name) for name in ended]
    for borne in _counts(fighter):
        for name in ended:
            borne.pop(name, None)
    if gone:
        battle.emit(Did(fighter.id, f"is no longer {', '.join(gone)}"))
    if fighter.granted:
        for name in ended:
            battle.effects.expire(f"while {name}", fighter)
    return bool(ended)


def _counts(fighter: ZonesFighter) -> list[dict[Any, int]]:
    return [fighter.statuses, fighter.seals, fighter.own_statuses]


def recover_from(battle: "ZonesBattle", fighter: ZonesFighter, names: Collection[str]) -> bool:
    """As `cure`, but by the rules: an effect can stand in its way."""
    meant = [name for name in ailments(fighter) if "all" in names or name in names]
    for name in meant[:]:
        for term in stats.terms(battle, "no recovery", fighter, word=name)[:1]:
            cause = "an effect" if term.secret else term.name
            battle.emit(Did(fighter.id, f"cannot recover from {name_of(battle, name)}, for {cause}"))
            meant.remove(name)
    return cure(battle, fighter, meant) or any(name in names or "all" in names for name in ailments(fighter))


def count_down(battle: "ZonesBattle", fighter: ZonesFighter) -> None:
    """As a fighter's last turn of the round ends."""
    if not (fighter.statuses or fighter.seals or fighter.own_statuses):
        return
    if ending := [name for borne in _counts(fighter) for name, turns in borne.items() if turns == 1]:
        cure(battle, fighter, ending)
    for borne in _counts(fighter):
        for name, turns in borne.items():
            borne[name] = max(0, turns - 1)


def sealed(fighter: ZonesFighter, part: Part) -> Reason | None:
    """Why a fighter cannot use that part, if it cannot."""
    if part not in fighter.seals:
        return None
    left, verb = counted(fighter.seals[part], "more turn"), "is" if part == "head" else "are"
    return Reason("sealed", f"{fighter.name}'s {part} {verb} Sealed for {left}: {FORBIDS[part]}.", f"⊘{part}")


def sealed_against(fighter: ZonesFighter, ability: Ability) -> Reason | None:
    """Why a Seal stops an ability, if one does."""
    if not fighter.seals:
        return None
    part = _NEEDS.get(ability.using)
    return (sealed(fighter, part) if part else None) or (sealed(fighter, "head") if ability.mp else None)


@tagged("zones.seal")
class RollSeal(Task):
    """Rolls how long a Seal lasts. Whoever inflicts it rolls; failing that, its victim."""

    fighter: str
    part: Part
    by: str | None = None

    def run(self, battle: "ZonesBattle") -> None:
        if not (fighter := battle.by_id.get(self.fighter)):
            return
        roller = battle.by_id.get(self.by or "", fighter)
        turns = battle.roll(roller, 1, SEAL_DIE, f"the turns of the Seal, d{SEAL_DIE}")
        if self.by:
            retakes.throw(battle).seal_turns.append(turns)
        seal(battle, fighter, self.part, turns)
