"""Statuses and Seals: getting them, counting them down, and being rid of them."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from tracker.engine.core.agenda import Task
from tracker.engine.core.events import Did
from tracker.engine.core.tagged import tagged
from tracker.engine.core.words import counted
from tracker.engine.zones.content.abilities import Ability
from tracker.engine.zones.content.terms import FORBIDS, Part, Status
from tracker.engine.zones.events import Afflicted, Sealed
from tracker.engine.zones.state import ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

SEAL_DIE = 4
_NEEDS: dict[str, Part] = {"weapon": "arms", "punch": "arms", "kick": "legs"}


def afflict(battle: "ZonesBattle", fighter: ZonesFighter, status: Status, turns: int = 0) -> None:
    """Gives a status, for so many turns or until it is cured. A repeat keeps the longer."""
    had = fighter.statuses.get(status, turns)
    fighter.statuses[status] = max(had, turns) if had and turns else 0
    battle.emit(Afflicted(fighter.id, status, fighter.statuses[status]))


def inflict(battle: "ZonesBattle", fighter: ZonesFighter, status: Status) -> None:
    if status in fighter.immunities:
        battle.emit(Did(fighter.id, f"cannot be made {status}"))
    else:
        afflict(battle, fighter, status)


def seal(battle: "ZonesBattle", fighter: ZonesFighter, part: Part, turns: int) -> None:
    fighter.seals[part] = max(turns, fighter.seals.get(part, 0))
    battle.emit(Sealed(fighter.id, part, fighter.seals[part]))


def cure(battle: "ZonesBattle", fighter: ZonesFighter, ailments: Collection[str]) -> bool:
    """Takes away the named statuses and Seals, or "all". Says whether there were any."""
    everything = "all" in ailments
    statuses = [status for status in fighter.statuses if everything or status in ailments]
    parts = [part for part in fighter.seals if everything or part in ailments]
    for status in statuses:
        del fighter.statuses[status]
    for part in parts:
        del fighter.seals[part]
    if gone := [*statuses, *(f"Sealed: {part}" for part in parts)]:
        battle.emit(Did(fighter.id, f"is no longer {', '.join(gone)}"))
    return bool(gone)


def count_down(battle: "ZonesBattle", fighter: ZonesFighter) -> None:
    """As a fighter's last turn of the round ends."""
    if not (fighter.seals or fighter.statuses):
        return
    cure(battle, fighter, [name for name, turns in (fighter.statuses | fighter.seals).items() if turns == 1])
    for status, turns in fighter.statuses.items():
        fighter.statuses[status] = max(0, turns - 1)
    for part in fighter.seals:
        fighter.seals[part] -= 1


def sealed(fighter: ZonesFighter, part: Part) -> str | None:
    """Why a fighter cannot use that part, if it cannot."""
    if part not in fighter.seals:
        return None
    left = counted(fighter.seals[part], "more turn")
    return f"{fighter.name}'s {part} {'is' if part == 'head' else 'are'} Sealed for {left}: {FORBIDS[part]}."


def barred_part(fighter: ZonesFighter, ability: Ability) -> Part | None:
    """The Sealed part that an ability needs, if there is one."""
    if (part := _NEEDS.get(ability.using)) in fighter.seals:
        return part
    return "head" if ability.mp and "head" in fighter.seals else None


def unable(fighter: ZonesFighter, ability: Ability, targets: int = 1) -> str | None:
    """Why a fighter cannot use an ability at all, if it cannot."""
    if fighter.seals and (part := barred_part(fighter, ability)):
        return sealed(fighter, part)
    cost = ability.cost(targets)
    return f"That costs {cost} MP, and {fighter.name} has {fighter.mp}." if cost > fighter.mp else None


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
            battle.fight.throw.seal_turns.append(turns)
        seal(battle, fighter, self.part, turns)
