"""The builder's lines on how hard its fight is, which is played out on another thread."""

from collections.abc import Callable, Iterator
from threading import Event, Thread, Timer
from time import monotonic
from typing import Any, NamedTuple

from tracker.analysis.assessment import Assessment
from tracker.analysis.runs import Runner
from tracker.analysis.simulator import GiveUp, Simulator
from tracker.analysis.verdict import headline
from tracker.engine.core.battle import Battle
from tracker.engine.core.words import counted
from tracker.ui.kit.text import Styled

#: Seconds: long enough for the frame that asked to be painted first, and between two pieces of news.
_DELAY, _NEWS_EVERY = 0.03, 0.3


class PausableWork:
    """Work that waits while a key is handled or another page is on top, and then goes on where it was."""

    def __init__(self, work: Callable[[GiveUp], Iterator[None]], redraw: Callable[[], None]) -> None:
        """`work` yields when it has news, and `redraw` is then called on the other thread."""
        self._redraw = redraw
        self._go, self._stopped = Event(), False
        self._waking: Timer | None = None
        #: Why the work broke off, if it did.
        self.failure = ""
        Thread(target=self._run, args=(work,), daemon=True).start()

    def resume(self) -> None:
        if not self._waking:
            self._waking = Timer(_DELAY, self._go.set)
            self._waking.start()

    def pause(self) -> None:
        if self._waking and not self._stopped:
            self._waking.cancel()
            self._waking = None
            self._go.clear()

    def stop(self) -> None:
        self._stopped = True
        self._go.set()

    def _give_up(self) -> bool:
        self._go.wait()
        return self._stopped

    def _run(self, work: Callable[[GiveUp], Iterator[None]]) -> None:
        if self._give_up():
            return
        told = monotonic()
        try:
            for _ in work(self._give_up):
                if monotonic() > told + _NEWS_EVERY and not self._give_up():
                    self._redraw()
                    told = monotonic()
        except Exception as error:  # or the page would wait for ever
            self.failure = f"It could not be played out: {error}"
        if not self._stopped:
            self._redraw()


class Lines(NamedTuple):
    verdict: Styled
    remarks: Styled


class Rating:
    def __init__(self, battle: Battle[Any], redraw: Callable[[], None]) -> None:
        #: They are replaced together, by the other thread.
        self.lines = Lines(Styled("Playing it out, to see how hard it is…", "dim"), Styled("", "dim"))
        self._assessment = Assessment(Simulator(battle, 0))
        self.work = PausableWork(self._play, redraw)

    def _play(self, give_up: GiveUp) -> Iterator[None]:
        assessment = self._assessment
        for _ in assessment.play(Runner(1, give_up), quick=True):
            if assessment.plain.fights:
                self.lines = Lines(Styled(headline(assessment), "strong"), self._remarks())
                yield

    def _remarks(self) -> Styled:
        assessment = self._assessment
        ignored = len(assessment.ignored_sentences)
        doing = {
            "plain": f"{counted(assessment.plain.fights, 'fight')} so far…",
            "search": f"Looking for a plan: {assessment.searched} of {assessment.search_fights} fights…",
            "planned": "Measuring the plan…",
            "done": "",
        }[assessment.stage]
        text = f"{counted(ignored, 'sentence') if ignored else 'No sentences'} ignored. {doing}"
        return Styled(text.rstrip(), "reminder" if ignored else "dim")
