"""A zones fight, as the core sees it."""

from collections.abc import Mapping

from tracker.engine.core.battle import Battle
from tracker.engine.core.content.fields import SIDES
from tracker.engine.zones.content.tables import RETIRING_STRESS, ZonesContent, ZonesEncounter, ZonesSpec
from tracker.engine.zones.content.terms import DAMAGE_TYPES, TYPE_ALIASES
from tracker.engine.zones.creation import create_fighter
from tracker.engine.zones.events import WORKINGS
from tracker.engine.zones.rules import phases, stress, turns
from tracker.engine.zones.rules.hits import after_affinity
from tracker.engine.zones.state import Clock, ZonesFight, ZonesFighter


class ZonesBattle(Battle[ZonesFighter]):
    fight: ZonesFight
    content: ZonesContent

    @property
    def under_way(self) -> bool:
        return self.fight.phase != "setup" and not self.fight.result

    def spec_of(self, fighter: ZonesFighter) -> ZonesSpec:
        return self.content.roster[fighter.origin]

    def create_fighter(self, spec: ZonesSpec) -> ZonesFighter:
        return create_fighter(spec, self.content)

    def arrange(self, encounter: ZonesEncounter) -> None:
        fight = self.fight
        fight.goals = {side: goal for side in SIDES if (goal := getattr(encounter.goals, side))}
        fight.lethal = list(dict.fromkeys(encounter.lethal))
        fight.leaders = {one.side: one.id for one in reversed(self.fighters) if self.spec_of(one).leader}
        fight.hazards = list(encounter.hazards)
        fight.clocks = [Clock(**dict(clock)) for clock in encounter.clocks]
        if "session_xp" in encounter.rules.model_fields_set:  # it outranks the party's own
            fight.rules = encounter.rules
        self.normalize()

    def judge(self) -> None:
        super().judge()
        turns.lapse(self)

    def joined(self, fighter: ZonesFighter) -> None:
        self.fight.lapsed = False

    def became(self, fighter: ZonesFighter, fresh: ZonesFighter, refill: bool) -> None:
        phases.become(self, fighter, fresh, refill)

    def fell(self, fighter: ZonesFighter, by: ZonesFighter | None) -> None:
        fighter.guarding, fighter.covering, fighter.protecting = False, None, None
        fighter.slain = bool(by and by.lethal)
        if not self.fight.result:
            stress.console(self, fighter, "for the fall")

    def ended(self) -> None:
        stress.settle_stress(self)

    def reopened(self) -> None:
        stress.refund(self)

    def normalize(self) -> None:
        for fighter in self.fighters:
            fighter.mp, fighter.ip = min(fighter.mp, fighter.max_mp), min(fighter.ip, fighter.max_ip)
            if fighter.stress >= RETIRING_STRESS:
                fighter.stress = RETIRING_STRESS
                if not fighter.retired:
                    stress.retire(self, fighter)
        for clock in self.fight.clocks:
            clock.filled = min(clock.filled, clock.sections)

    def damage_types(self) -> Mapping[str, str]:
        return {str(kind): str(kind) for kind in DAMAGE_TYPES} | TYPE_ALIASES

    def resisted(self, fighter: ZonesFighter, amount: int, kind: str) -> tuple[int, str]:
        affinity = fighter.affinity(kind)
        working = f"{amount} {kind} {WORKINGS[affinity]}" if affinity in WORKINGS else ""
        return after_affinity(amount, affinity), working
