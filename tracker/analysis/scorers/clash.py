from collections.abc import Iterator
from functools import cached_property
from typing import Any, cast

from tracker.analysis.decisions import EGO_PAGES, PAGES, WHEN_TO_CLASH, WHEN_TO_HEAL, Decision
from tracker.analysis.scoring import BaseScorer, Readers
from tracker.engine.clash.battle import ClashBattle
from tracker.engine.clash.events import BarMoved, Declared, Used
from tracker.engine.clash.resolve.pairs import Pair
from tracker.engine.core.agenda import Stride
from tracker.engine.core.battle import Battle

CARDS = "playable_cards"
_QUESTIONS = {"abnormality_page": PAGES, "ego_page": EGO_PAGES}


class Scorer(BaseScorer):
    stride = Stride.ROUND

    @cached_property
    def _statuses(self) -> set[str]:
        return set(self.content.names("statuses").values())

    def readers(self) -> Readers:
        return {
            Pair: self._pair,
            Used: self._used,
            Declared: self._declared,
            BarMoved: self._bar_moved,
        }

    def decisions(self, battle: Battle[Any]) -> Iterator[Decision]:
        if question := battle.fight.question:
            if question.side == "party" and question.kind in _QUESTIONS:
                yield _QUESTIONS[question.kind], frozenset(option.label for option in question.options)
            return
        yield from super().decisions(battle)
        if len(battle.standing("enemies")) > 1:
            yield WHEN_TO_CLASH
        facts = cast("ClashBattle", battle).facts
        held = (id for one in battle.standing("party") for id in (*one.hand, *one.moves))
        if any(refill.bar == "hp" for id in held for refill in facts[id].refills):
            yield WHEN_TO_HEAL

    def _pair(self, pair: Pair) -> None:
        self.tally.die_rolls += pair.rolled
        if (blow := pair.blow) and blow.lost and (die := pair.first if pair.won == 1 else pair.second):
            self.damage[die.fighter, CARDS, die.card] += blow.lost

    def _used(self, used: Used) -> None:
        self.uses[used.fighter, CARDS, used.card] += 1
        if used.against and used.target:
            self.uses[used.target, CARDS, used.against] += 1

    def _declared(self, declared: Declared) -> None:
        if declared.verb == "plays":
            self.uses[declared.fighter, CARDS, declared.card] += 1

    def _bar_moved(self, moved: BarMoved) -> None:
        if moved.bar != "hp" or moved.change > 0:
            return
        name = moved.cause.rpartition(", ")[0]
        lost = -moved.change - moved.overkill
        if moved.by:
            self.damage[moved.by, "", name] += lost
        elif name in self._statuses:  # the rest are prices that their users pay
            self.suffered[moved.fighter, "", name] += lost
