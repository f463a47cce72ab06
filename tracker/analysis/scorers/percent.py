from collections.abc import Iterator
from typing import Any, cast

from tracker.analysis.decisions import WHEN_TO_HEAL, Decision
from tracker.analysis.scoring import BaseScorer, Cause, Readers
from tracker.engine.core.battle import Battle
from tracker.engine.percent.content.tables import PercentContent
from tracker.engine.percent.events import Attacked, Dodged, Helped, Reminded, Struck
from tracker.engine.percent.status_events import Resisted, Suffered


class Scorer(BaseScorer):
    effort_of_an_event = 4

    def readers(self) -> Readers:
        return {
            Attacked: self._attacked,
            Dodged: self._checked,
            Resisted: self._checked,
            Helped: self._helped,
            Struck: self._struck,
            Suffered: self._suffered,
            Reminded: self.reminded,
        }

    def decisions(self, battle: Battle[Any]) -> Iterator[Decision]:
        yield from super().decisions(battle)
        aims = cast("PercentContent", battle.content).aims
        if any(aims[id] != "enemy" for one in battle.standing("party") for id in one.abilities):
            yield WHEN_TO_HEAL

    def _checked(self, _: object) -> None:
        self.tally.die_rolls += 1

    def _attacked(self, attack: Attacked) -> None:
        self._checked(attack)
        if attack.number == 1:
            self.uses[self._cause(attack.fighter, attack.ability, attack.weapon)] += 1

    def _helped(self, helped: Helped) -> None:
        self.uses[helped.fighter, "abilities", helped.ability] += 1

    def _struck(self, blow: Struck) -> None:
        self.damage[self._cause(blow.by, blow.ability, blow.weapon)] += max(0, blow.lost)

    def _suffered(self, harm: Suffered) -> None:
        self.suffered[harm.fighter, "statuses", harm.status] += max(0, harm.lost)

    def _cause(self, fighter: str, ability: str | None, weapon: str | None) -> Cause:
        if ability:
            return fighter, "abilities", ability
        if weapon:
            return fighter, "weapons", weapon
        return fighter, "", f"{self.kinds[fighter]}'s attack"
