"""A zones fight, as the core sees it."""

from collections.abc import Mapping
from typing import Any

from tracker.engine.core import offers
from tracker.engine.core.battle import Battle
from tracker.engine.core.content.fields import SIDES, Side
from tracker.engine.core.events import Did
from tracker.engine.zones.check_events import WORKINGS, all_added, times, unnamed
from tracker.engine.zones.content.encounters import ZonesEncounter
from tracker.engine.zones.content.fighters import RETIRING_STRESS, ZonesSpec
from tracker.engine.zones.content.tables import ZonesContent
from tracker.engine.zones.content.terms import DAMAGE_TYPES, TYPE_ALIASES
from tracker.engine.zones.creation import create_fighter
from tracker.engine.zones.dialect import battlefield
from tracker.engine.zones.dialect.effects import ZonesEffects
from tracker.engine.zones.moments import Moment, Situation
from tracker.engine.zones.rules import companions, phases, retakes, stats, stress, turns
from tracker.engine.zones.rules.hits import blow_of, bring_down
from tracker.engine.zones.state import ZonesFight, ZonesFighter


class ZonesBattle(Battle[ZonesFighter]):
    fight: ZonesFight
    content: ZonesContent
    #: The moments and stats that any sentence or lasting effect concerns.
    #: Rules that run for every check look here first.
    heard: set[str]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.effects = ZonesEffects(self)
        #: The blow that is being dealt, for whatever its victim's fall sets off.
        self._blow: Situation | None = None
        #: False until somebody covers or protects an ally, and while no villain has an entrance to make.
        #: Until then, the rules look for none.
        self.has_bodyguards = any(one.covering or one.protecting for one in self.fighters)
        self.awaits_villains = True

    @property
    def under_way(self) -> bool:
        return self.fight.phase != "setup" and not self.fight.result

    def standing(self, side: Side) -> list[ZonesFighter]:
        return [
            one for one in self.fighters if one.side == side and one.hp > 0 and not (one.retired or one.left)
        ]

    def sides_of(self, fighter: ZonesFighter) -> tuple[list[ZonesFighter], list[ZonesFighter]]:
        """Those who stand on its side, and on the other."""
        allies: list[ZonesFighter] = []
        foes: list[ZonesFighter] = []
        for one in self.fighters:
            if one.hp > 0 and not (one.retired or one.left):
                (allies if one.side == fighter.side else foes).append(one)
        return allies, foes

    def announce_at(
        self, moment: Moment, fighter: ZonesFighter, about: Situation, targets: list[str]
    ) -> None:
        """A moment of an action that concerns only some of its targets."""
        if moment in self.heard:
            self.announce(moment, fighter, about=about.at(targets))

    def spec_of(self, fighter: ZonesFighter) -> ZonesSpec:
        return self.content.roster[fighter.origin]

    def create_fighter(self, spec: ZonesSpec) -> ZonesFighter:
        return create_fighter(spec, self.content)

    def arrange(self, encounter: ZonesEncounter) -> None:
        fight = self.fight
        fight.goals = {side: goal for side in SIDES if (goal := getattr(encounter.goals, side))}
        fight.lethal = list(dict.fromkeys(encounter.lethal))
        fight.leaders = {one.side: one.id for one in reversed(self.fighters) if self.spec_of(one).leader}
        battlefield.lay_out(self, encounter)
        if "session_xp" in encounter.rules.model_fields_set:  # it outranks the party's own
            fight.rules = encounter.rules
        self.normalize()

    def settle(self) -> None:
        super().settle()
        if self.fight.question:
            return
        if self.awaits_villains:
            stress.greet_villains(self)
        if self.logged or self.fight.replay:  # a simulation takes no step again, but may open in one
            retakes.step_ended(self)
        offers.step_ended(self)

    def judge(self) -> None:
        self.effects.end_all(lambda one: one.giver and _is_kept_up(one.ends) and not self.able(one.giver))
        super().judge()
        turns.lapse(self)

    def joined(self, fighter: ZonesFighter) -> None:
        self.fight.lapsed, self.awaits_villains = False, True

    def became(self, fighter: ZonesFighter, fresh: ZonesFighter, refill: bool) -> None:
        self.awaits_villains = True
        phases.become(self, fighter, fresh, refill)

    def hurt(
        self,
        fighter: ZonesFighter,
        amount: int,
        by: ZonesFighter | None = None,
        blow: Situation | None = None,
    ) -> int:
        in_crisis, outer = fighter.crisis, self._blow
        if blow is None and amount >= fighter.hp:  # the scripts of its fall are not told by whom
            blow = Situation(by.id if by else None, targets=[fighter.id])
        self._blow = blow
        lost = Battle.hurt(self, fighter, amount, by)
        if not in_crisis and fighter.crisis:
            self.notice_crisis(fighter, by)
        self._blow = outer
        return lost

    def hurt_by_hand(
        self, fighter: ZonesFighter, amount: int, kind: str | None, by: ZonesFighter | None
    ) -> None:
        blow = Situation(by.id if by else None, targets=[fighter.id], word=kind)
        blow.lost = {fighter.id: fighter.hp_loss(amount)}
        self.hurt(fighter, amount, by, blow)
        if amount > 0:
            if kind:
                bring_down(self, fighter, stats.affinity(self, fighter, kind))
            self.announce("damaged", fighter, about=blow)

    def blow_on(self, fighter: ZonesFighter, by: ZonesFighter | None = None) -> Situation:
        return self._blow or Situation(by.id if by else None, targets=[fighter.id])

    def notice_crisis(self, fighter: ZonesFighter, by: ZonesFighter | None = None) -> None:
        """For a fighter who was not in Crisis before."""
        if fighter.crisis and not fighter.down:
            self.emit(Did(fighter.id, "is in Crisis"))
            self.announce("crisis", fighter, about=self.blow_on(fighter, by))

    def fell(self, fighter: ZonesFighter, by: ZonesFighter | None) -> None:
        fighter.guarding, fighter.covering, fighter.protecting = False, None, None
        fighter.slain = bool(by and by.lethal)
        if not self.fight.result:
            stress.console(self, fighter, "for the fall")
        self.announce("death", fighter, about=self.blow_on(fighter, by))
        if by and by is not fighter:
            self.announce("kill", by, about=self.blow_on(fighter, by))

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
        companions.follow_owners(self)
        for clock in self.fight.clocks:
            clock.filled = min(clock.filled, clock.sections)

    def damage_types(self) -> Mapping[str, str]:
        return {str(kind): str(kind) for kind in DAMAGE_TYPES} | TYPE_ALIASES

    def resisted(self, fighter: ZonesFighter, amount: int, kind: str) -> tuple[int, str]:
        blow = blow_of(self, amount, kind, fighter, Situation())
        steps = [*map(times, unnamed(blow.factors, fighter.id)), *filter(None, [WORKINGS.get(blow.affinity)])]
        summed = f"{amount} {kind}{all_added(unnamed(blow.terms, fighter.id))}"
        working = " ".join([f"({summed})" if blow.terms and steps else summed, *steps])
        return blow.felt(0), working if steps or blow.terms else ""


def _is_kept_up(ends: str | None) -> bool:
    """B18: a spell ends when its caster is out, and so does what lasts while a status does."""
    return ends is not None and (ends == "spell" or ends.startswith("while "))
