"""A percent fight, as the core sees it."""

from collections.abc import Mapping
from typing import Any

from tracker.engine.core import offers
from tracker.engine.core.battle import Battle
from tracker.engine.percent.content.fields import NORMAL, NORMAL_DEFENSES
from tracker.engine.percent.content.tables import PercentContent, PercentEncounter, PercentSpec
from tracker.engine.percent.dialect.effects import PercentEffects
from tracker.engine.percent.moments import ActionDetails
from tracker.engine.percent.rules import order, phases, turns
from tracker.engine.percent.rules.damage import flat_damage
from tracker.engine.percent.rules.statuses import afflict, fresh
from tracker.engine.percent.state import PercentFight, PercentFighter


class PercentBattle(Battle[PercentFighter]):
    fight: PercentFight
    content: PercentContent

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.effects = PercentEffects(self)
        #: As `announce` and `modifiers` do, these let the rules ask without knowing of sentences.
        self.foresee, self.unmet = self.effects.foresee, self.effects.unusable
        self.concerns = self.effects.concerns

    def settle(self) -> None:
        super().settle()
        fight = self.fight
        deciding = fight.app_decides if fight.question else []
        if fight.promised or any(not offer.told for offer in fight.offers):
            fight.accepted = fight.promised
        offers.step_ended(self)
        fight.app_decides = deciding

    def create_fighter(self, spec: PercentSpec) -> PercentFighter:
        start, hp, mp = spec.starts_with, spec.maximum(self.content, "hp"), spec.maximum(self.content, "mp")
        patterned = [id for entry in spec.pattern for id in entry if id in self.content.abilities]
        fighter = PercentFighter(
            hp=min(hp, start.hp) if start and start.hp is not None else hp,
            max_hp=hp,
            mp=min(mp, start.mp) if start and start.mp is not None else mp,
            max_mp=mp,
            passives=list(dict.fromkeys(spec.passives)),
            pow=spec.stats.pow,
            knw=spec.stats.knw,
            dex=spec.stats.dex,
            skills=dict(spec.skills),
            defenses=dict(spec.defenses),
            weapon=spec.weapon,
            spares=[id for id in dict.fromkeys(spec.spares) if id != spec.weapon],
            armor=spec.armor,
            attack=spec.attack,
            abilities=list(dict.fromkeys([*spec.abilities, *patterned])),
            doing=spec.doing or self.fight.doing,
        )
        if start:
            for one in start.statuses:
                afflict(fighter, fresh(one.status, self.content.statuses[one.status], one.dc))
        return fighter

    def arrange(self, encounter: PercentEncounter) -> None:
        self.fight.ambush, self.fight.doing = encounter.ambush, encounter.doing
        for fighter in self.fighters:
            fighter.doing = fighter.doing or encounter.doing
        order.line_up(self)

    def joined(self, fighter: PercentFighter) -> None:
        order.seat(self, fighter)
        if self.fight.round:
            self.announce("battle start", fighter)

    def became(self, fighter: PercentFighter, fresh: PercentFighter, refill: bool) -> None:
        phases.become(self, fighter, fresh, refill)

    def leaving(self, fighter: PercentFighter) -> None:
        self.fight.order.remove(fighter.id)
        if self.fight.up == fighter.id:
            self.fight.up = None
            turns.move_on_later(self)

    def fell(self, fighter: PercentFighter, by: PercentFighter | None) -> None:
        self.announce("death", fighter, by)
        if fighter.down:
            for ally in self.standing(fighter.side):
                self.announce("ally death", ally)
        if self.fight.up == fighter.id:
            turns.move_on_later(self)

    def reopened(self) -> None:
        if not self.able(self.fight.up or ""):
            turns.move_on_later(self)

    def normalize(self) -> None:
        order.normalize(self)
        for fighter in self.fighters:
            fighter.spares = [id for id in fighter.spares if id != fighter.weapon]
            fighter.mp = min(fighter.mp, fighter.max_mp)

    def damage_types(self) -> Mapping[str, str]:
        elements = self.content.names("elements") | self.load_library().names("elements")
        named = {name: id for id, name in elements.items()}
        return {kind: kind for kind in (*NORMAL_DEFENSES, *elements)} | named | {NORMAL: "physical"}

    def resisted(self, fighter: PercentFighter, amount: int, kind: str) -> tuple[int, str]:
        damage = flat_damage(self, fighter, amount, kind)
        return damage.total, damage.working

    def hurt(
        self,
        fighter: PercentFighter,
        amount: int,
        by: PercentFighter | None = None,
        action: ActionDetails | None = None,
    ) -> int:
        lost = self.lose_hp(fighter, amount, by, action)
        if amount > 0:
            self.announce("damaged", fighter, by, damage=amount, action=action)
        return lost

    def hurt_by_hand(
        self, fighter: PercentFighter, amount: int, kind: str | None, by: PercentFighter | None
    ) -> None:
        self.hurt(fighter, amount, by, ActionDetails(types=[kind or ""]))

    def lose_hp(
        self,
        fighter: PercentFighter,
        amount: int,
        by: PercentFighter | None = None,
        action: ActionDetails | None = None,
    ) -> int:
        """As `hurt` does, for a loss that need not be damage."""
        lost = super().hurt(fighter, amount, by)
        if lost and fighter.down and by and by is not fighter:
            self.announce("kill", by, fighter, damage=amount, action=action)
        return lost
