from collections.abc import Iterator
from typing import Any, cast

from tracker.analysis.decisions import WHEN_TO_HEAL, Decision, about_clock
from tracker.analysis.scoring import BaseScorer, Readers
from tracker.engine.core.battle import Battle
from tracker.engine.zones.check_events import Checked, Struck
from tracker.engine.zones.events import Reminded, Used
from tracker.engine.zones.rules.field import serves
from tracker.engine.zones.state import ZonesFight


class Scorer(BaseScorer):
    effort_of_an_event = 3

    def readers(self) -> Readers:
        return {Checked: self._checked, Used: self._used, Struck: self._struck, Reminded: self.reminded}

    def decisions(self, battle: Battle[Any]) -> Iterator[Decision]:
        yield from super().decisions(battle)
        yield WHEN_TO_HEAL  # anyone with IP can make a Remedy
        for clock in cast("ZonesFight", battle.fight).clocks:
            if not clock.full and serves(clock, "party"):
                yield about_clock(clock.name)

    def _checked(self, checked: Checked) -> None:
        self.tally.die_rolls += 1
        if checked.table and checked.ability:
            self.uses[checked.check.fighter, checked.table, checked.ability] += 1

    def _used(self, used: Used) -> None:
        self.uses[used.fighter, used.table, used.id] += 1

    def _struck(self, blow: Struck) -> None:
        if blow.by and blow.table and blow.source:
            self.damage[blow.by, blow.table, blow.source] += blow.lost
        elif blow.source:  # a hazard
            self.suffered[blow.fighter, "", blow.source] += blow.lost
