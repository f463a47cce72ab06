"""A percent fight, as the core sees it."""

from collections.abc import Mapping

from tracker.engine.core.battle import Battle
from tracker.engine.percent.content.fields import NORMAL, NORMAL_DEFENSES
from tracker.engine.percent.content.tables import PercentContent, PercentEncounter, PercentSpec
from tracker.engine.percent.rules import order, phases, turns
from tracker.engine.percent.rules.damage import flat_part, total_of, working
from tracker.engine.percent.rules.statuses import afflict, fresh
from tracker.engine.percent.state import PercentFight, PercentFighter


class PercentBattle(Battle[PercentFighter]):
    fight: PercentFight
    content: PercentContent

    def create_fighter(self, spec: PercentSpec) -> PercentFighter:
        start = spec.starts_with
        patterned = [id for entry in spec.pattern for id in entry if id in self.content.abilities]
        fighter = PercentFighter(
            hp=min(spec.hp, start.hp) if start and start.hp is not None else spec.hp,
            max_hp=spec.hp,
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
        for one in start.statuses if start else ():
            afflict(fighter, fresh(one.status, self.content.statuses[one.status], one.dc))
        return fighter

    def arrange(self, encounter: PercentEncounter) -> None:
        self.fight.ambush, self.fight.doing = encounter.ambush, encounter.doing
        for fighter in self.fighters:
            fighter.doing = fighter.doing or encounter.doing
        order.line_up(self)

    def joined(self, fighter: PercentFighter) -> None:
        order.seat(self, fighter)

    def became(self, fighter: PercentFighter, fresh: PercentFighter, refill: bool) -> None:
        phases.become(self, fighter, fresh, refill)

    def leaving(self, fighter: PercentFighter) -> None:
        self.fight.order.remove(fighter.id)
        if self.fight.up == fighter.id:
            self.fight.up = None
            turns.move_on_later(self)

    def fell(self, fighter: PercentFighter, by: PercentFighter | None) -> None:
        if self.fight.up == fighter.id:
            turns.move_on_later(self)

    def reopened(self) -> None:
        if not self.able(self.fight.up or ""):
            turns.move_on_later(self)

    def normalize(self) -> None:
        order.normalize(self)
        for fighter in self.fighters:
            fighter.spares = [id for id in fighter.spares if id != fighter.weapon]

    def damage_types(self) -> Mapping[str, str]:
        elements = self.content.names("elements") | self.shelf().names("elements")
        named = {name: id for id, name in elements.items()}
        return {kind: kind for kind in (*NORMAL_DEFENSES, *elements)} | named | {NORMAL: "physical"}

    def resisted(self, fighter: PercentFighter, amount: int, kind: str) -> tuple[int, str]:
        parts = [flat_part(self.content, fighter, amount, kind)]
        return total_of(parts), working(parts)
