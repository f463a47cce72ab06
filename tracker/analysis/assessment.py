"""How a fight goes when the party plays plainly, and when it follows the best plan that can be found."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tracker.analysis.difficulty import settles_the_grade
from tracker.analysis.planning import Search
from tracker.analysis.runs import Runner
from tracker.analysis.simulator import Simulator
from tracker.analysis.tally import Tally
from tracker.engine.core.content.models import Content
from tracker.engine.core.plan import PLAIN, PartyPlan


class Allowance(NamedTuple):
    """How many fights to play. It goes by their effort and not by the clock, so a seed gives one result."""

    least: int
    most: int
    effort: int

    def fights_like(self, tally: Tally) -> int:
        affordable = self.effort * tally.fights // max(1, tally.effort)
        return max(self.least, min(affordable // 10 * 10, self.most))


#: For each of the two rates, and for the search. A unit of effort takes 50 to 100 microseconds, so the
#: three together take under 20 seconds on two cores.
RATE = Allowance(100, 1000, 90_000)
SEARCH = Allowance(200, 1500, 150_000)
MAX_SEARCH = 10_000
#: The fights by whose effort the rest is planned.
FIRST_FIGHTS = 20
#: A quick look asks after so many fights whether it can stop.
QUICK_STEP = 5


def ignored_sentences(content: Content, tally: Tally) -> list[str]:
    """Those of a fight that only a GM can apply, whether or not they came up."""
    return sorted(
        {*tally.reminders, *(text for text, automatic in content.sentences.items() if not automatic)}
    )


@dataclass(slots=True)
class Assessment:
    """It is filled in as the fights are played."""

    simulator: Simulator
    stage: Literal["plain", "search", "planned", "done"] = "plain"
    plain: Tally = field(default_factory=Tally)
    #: None until it is found. If nothing beats plain play it is PLAIN, and `planned` is `plain`.
    plan: PartyPlan | None = None
    planned: Tally | None = None
    #: The fights that each rate is to have, those of the search, and those of the search so far.
    fights: int = RATE.most
    search_fights: int = 0
    searched: int = 0

    def play(
        self, runner: Runner, fights: int | None = None, with_plan: bool = True, quick: bool = False
    ) -> Iterator[None]:
        """Yields when there is news. If `quick`, each rate stops as soon as its word is sure."""
        self.fights = fights or RATE.most
        yield from self._measure(runner, self.plain, PLAIN, min(self.fights, FIRST_FIGHTS), quick)
        self.fights = fights or RATE.fights_like(self.plain)
        self.search_fights = self._search_size(fights) if with_plan else 0
        yield from self._measure(runner, self.plain, PLAIN, self.fights, quick)
        if with_plan and not runner.give_up():
            yield from self._find_plan(runner)
        if self.plan == PLAIN:
            self.planned = self.plain
        elif self.plan:
            self.stage, self.planned = "planned", Tally()
            yield from self._measure(runner, self.planned, self.plan, self.fights, quick)
        if not runner.give_up():
            self.stage = "done"
            yield

    @property
    def ignored_sentences(self) -> list[str]:
        return ignored_sentences(self.simulator.opening.content, self.plain)

    def _search_size(self, fights: int | None) -> int:
        """A GM who asks for few fights gets a short search, and one who asks for many, a long one."""
        usual = SEARCH.fights_like(self.plain)
        return min(5 * fights, max(usual, fights // 2), MAX_SEARCH) if fights else usual

    def _measure(
        self, runner: Runner, tally: Tally, plan: PartyPlan, fights: int, quick: bool
    ) -> Iterator[None]:
        while tally.fights < fights and not runner.give_up() and not (quick and settles_the_grade(tally)):
            last = min(fights, tally.fights + QUICK_STEP) if quick else fights
            for batch in runner.tallies(self.simulator, range(tally.fights, last), plan):
                tally += batch
                yield

    def _find_plan(self, runner: Runner) -> Iterator[None]:
        if self.plain.win_rate == 1:
            self.plan = PLAIN
            return
        self.stage, search = "search", Search(self.simulator)
        for played in search.play(runner, self.search_fights):
            self.searched += played
            yield
        if not runner.give_up():
            self.plan = search.best_plan()
