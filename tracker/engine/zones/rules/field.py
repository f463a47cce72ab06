"""The battlefield: moving between zones, cover, hazards and clocks."""

from dataclasses import replace
from typing import TYPE_CHECKING

from tracker.engine.core.agenda import Task
from tracker.engine.core.content.fields import Side
from tracker.engine.core.errors import Reason
from tracker.engine.core.events import Note
from tracker.engine.core.tagged import tagged
from tracker.engine.core.words import fold
from tracker.engine.zones.content.encounters import HazardSpec
from tracker.engine.zones.content.terms import ZONES, Zone
from tracker.engine.zones.events import Moved, Reminded, Ticked
from tracker.engine.zones.moments import Situation
from tracker.engine.zones.rules.conditions import sealed
from tracker.engine.zones.rules.hits import land
from tracker.engine.zones.rules.protection import face_danger
from tracker.engine.zones.state import Clock, ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle


def stuck(fighter: ZonesFighter, zone: Zone) -> Reason | None:
    """Why a fighter cannot be in that zone, if it cannot."""
    return None if fighter.zone == zone else sealed(fighter, "legs")


def move(battle: "ZonesBattle", fighter: ZonesFighter, zone: Zone) -> None:
    if fighter.zone != zone:
        battle.check(stuck(fighter, zone))
        fighter.zone = zone
        battle.emit(Moved(fighter.id, zone))


def cover_of(battle: "ZonesBattle", fighter: ZonesFighter) -> ZonesFighter | None:
    """The guard who keeps melee away from a fighter. Cover holds while the two share a zone."""
    for guard in battle.fighters:
        if guard.covering == fighter.id and guard.zone == fighter.zone and not guard.down:
            return guard
    return None


def threatens(hazard: HazardSpec, fighter: ZonesFighter, zone: Zone) -> bool:
    return zone in hazard.zones and fighter.side != hazard.spares


def caught_by(hazard: HazardSpec, fighters: list[ZonesFighter]) -> list[ZonesFighter]:
    zones, spared = hazard.zones, hazard.spares
    return [one for one in fighters if one.zone in zones and one.side != spared]


def extent(hazard: HazardSpec) -> str:
    zones = [zone for zone in ZONES if zone in hazard.zones]
    return "whole battlefield" if len(zones) == len(ZONES) else " and the ".join(zones)


def serves(clock: Clock, side: Side) -> bool:
    """Whether a side wants a clock full: one that wins it the fight or, for the party, any in plain sight."""
    if clock.runs_itself and not (clock.wins or clock.stops):
        return False
    return clock.wins == side if clock.wins else side == "party" and not clock.hidden


def stopped_by(battle: "ZonesBattle", clock: Clock) -> list[HazardSpec]:
    return [one for one in battle.fight.hazards if fold(one.name) == fold(clock.stops or "")]


def tick(battle: "ZonesBattle", clock: Clock, sections: int) -> None:
    """Fills sections of a clock or erases them, and does what a full clock is for."""
    fight, before = battle.fight, clock.filled
    clock.filled = max(0, min(clock.sections, before + sections))
    battle.emit(Ticked(clock.name, clock.filled - before, clock.filled, clock.sections, clock.hidden))
    if not clock.full:
        return
    for hazard in stopped_by(battle, clock):
        fight.hazards.remove(hazard)
        battle.emit(Note(f"{hazard.name} is no danger any more.", private=False, role="good"))
    if clock.wins and not (fight.result or fight.camp):
        battle.conclude("victory", clock.wins)


@tagged("zones.hazard")
class HazardStrikes(Task):
    name: str

    def run(self, battle: "ZonesBattle") -> None:
        hazard = next((one for one in battle.fight.hazards if one.name == self.name), None)
        if hazard is None:
            return
        battle.emit(Note(f"{hazard.name} strikes the {extent(hazard)}.", private=False, role="alert"))
        caught = caught_by(hazard, battle.fighters)
        struck = [face_danger(battle, one, aimed=False) for one in caught if not one.down]
        about = Situation(table="hazards", ability=hazard.name, hit=[fighter.id for fighter in struck])
        payload = battle.content.profile_of(hazard).entry if hazard.effects else hazard
        for fighter in struck:
            if not fighter.down:
                land(battle, payload, fighter, about)
        if hazard.effects:
            battle.effects.of_the_hazard(hazard, replace(about, targets=about.hit, aimed=about.hit))
        battle.events += (Reminded(text) for text in hazard.reminders)
