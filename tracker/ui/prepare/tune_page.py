"""The builder's page that tunes its enemies' HP to a win rate."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from tracker.analysis.runs import Runner
from tracker.analysis.simulator import GiveUp
from tracker.analysis.tuning import outcome
from tracker.analysis.tuning.scaling import Scaler
from tracker.analysis.tuning.tuner import Tuner, win_rate_from
from tracker.analysis.verdict import plan_parts
from tracker.engine.core.content.library import Source
from tracker.ui.kit.blocks import Block, pane
from tracker.ui.kit.page import Hint, Page
from tracker.ui.kit.text import Styled, Textlike, paragraphs
from tracker.ui.kit.text_input import TextInput
from tracker.ui.prepare.encounter_draft import EncounterDraft
from tracker.ui.prepare.rating import PausableWork


class TunePage(Page):
    def __init__(self, encounter: EncounterDraft, then: Callable[[dict[str, Any]], object]) -> None:
        """`then` is given the tuned encounter."""
        self.title, self._encounter, self._then = f"Tune {encounter.name}", encounter, then
        self._entry, self._with_plan = TextInput(), True
        #: Whom it scales comes first. None is every enemy.
        self._whom: list[str | None] = [None]
        self._whom += dict.fromkeys(change.name for change in self._scaler().changes(1))
        self._tuner: Tuner | None = None
        self._work: PausableWork | None = None

    def body(self, width: int, height: int) -> Block:
        whom, how = self._whom[0] or "every enemy", outcome.how_played(self._with_plan)
        rows: list[Textlike] = [
            ["The HP of  ", Styled(whom, "strong"), Styled(", in every wave and phase", "dim")],
            ["The party  ", Styled(how, "strong")],
            "",
        ]
        if self._tuner and self._tuner.done:
            rows += _result(self._tuner, width - 4)
        return pane("", rows, width, height)

    def prompt(self, width: int) -> Textlike:
        if self._work and self._work.failure:
            return Styled(self._work.failure, "alert")
        if self._tuner:
            return None if self._tuner.done else Styled(outcome.progress(self._tuner), "dim")
        ask = "How often should the party win, in percent? "
        return [Styled(ask, "ask"), self._entry.draw(width - len(ask))]

    def hints(self) -> Iterable[Hint]:
        if self._tuner is None:
            return [("enter", "tune"), ("↑↓", "whose HP"), ("tab", "how the party plays"), ("escape", "back")]
        if self._tuner.done:
            return [("enter", "use these HP"), ("escape", "leave them as they were")]
        return [("escape", "stop")]

    def typing(self) -> TextInput | None:
        return None if self._tuner else self._entry

    def press(self, key: str) -> None:
        if key == "escape":
            self.close()
        elif self._tuner is None:
            self._set_up(key)
        elif key == "enter" and self._tuner.done:
            self.close()
            self._then(self._tuner.scaler.at(self._tuner.scale))

    def closed(self) -> None:
        if self._work:
            self._work.stop()

    def _set_up(self, key: str) -> None:
        if key == "tab":
            self._with_plan = not self._with_plan
        elif key == "down":
            self._whom.append(self._whom.pop(0))
        elif key == "up":
            self._whom.insert(0, self._whom.pop())
        elif key == "enter":
            self._tuner = Tuner(self._scaler(), win_rate_from(self._entry.text), self._with_plan, seed=0)
            self._work = PausableWork(self._tune, self.app.redraw_soon)
            self._work.resume()
        else:
            self._entry.press(key)

    def _scaler(self) -> Scaler:
        encounter = self._encounter
        library, carryover = encounter.campaign.library(encounter.system), encounter.opening().carryover
        return Scaler(encounter.system, Source("", encounter.draft()), library, carryover, self._whom[0])

    def _tune(self, give_up: GiveUp) -> Iterator[None]:
        assert self._tuner is not None
        with Runner(None, give_up) as runner:
            yield from self._tuner.play(runner)


def _result(tuner: Tuner, width: int) -> list[Textlike]:
    rows: list[Textlike] = [*paragraphs(outcome.headline(tuner), width, "good" if tuner.reached else "alert")]
    if warning := outcome.warning(tuner):
        rows += paragraphs(warning, width, "reminder")
    if parts := plan_parts(tuner.plan, brief=True):
        rows += paragraphs(f"The plan: {'; '.join(parts)}.", width, "dim")
    rows.append("")
    for name, was, hp in tuner.scaler.changes(tuner.scale):
        rows.append([Styled(f"{was:>5} → ", "dim"), Styled(f"{hp:<5} ", "hp"), Styled(name, "enemies")])
    for text in tuner.scaler.sentences(tuner.scale).values():
        rows += paragraphs(f"Now reads: {text}", width)
    return rows
