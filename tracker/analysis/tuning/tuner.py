"""Narrows in on the scale of HP at which the party wins as often as asked."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from math import log, sqrt
from typing import NamedTuple

from tracker.analysis.assessment import SEARCH, Allowance
from tracker.analysis.planning import Search
from tracker.analysis.runs import Runner
from tracker.analysis.simulator import Simulator
from tracker.analysis.tally import Tally
from tracker.analysis.tuning.scaling import Scaler
from tracker.engine.core.errors import Refusal
from tracker.engine.core.plan import PLAIN, PartyPlan

#: How near the rate has to come, and how near is not worth improving on.
TOLERANCE, NEAR_ENOUGH = 0.05, 0.025
MIN_SCALE, MAX_SCALE = 0.02, 20.0
#: The fights that a probe starts with.
FIRST_FIGHTS = 40
_SEEDS_APART = 1000


def win_rate_from(text: str) -> float:
    """Reads "70" or "70%". A number between 0 and 1 is refused, as it may mean either."""
    try:
        number = float(text.strip().removesuffix("%").replace(",", "."))
    except ValueError:
        number = -1
    if number != 0 and not 1 <= number <= 100:
        raise Refusal("Give the win rate as a percentage from 0 to 100, such as 70.")
    return number / 100


class Precision(NamedTuple):
    fights: Allowance
    near_enough: float
    #: How many probes may go to their full number of fights.
    full_probes: int

    def is_full(self, probe: "Probe") -> bool:
        return probe.tally.fights >= self.fights.fights_like(probe.tally)


ROUGH = Precision(Allowance(60, 60, 0), 0.15, 1)
FINE = Precision(Allowance(350, 1600, 180_000), NEAR_ENOUGH, 2)
OTHER_RATE = Allowance(100, 1000, 60_000)


@dataclass(slots=True, eq=False)
class Probe:
    scale: float
    simulator: Simulator
    tally: Tally = field(default_factory=Tally)

    @property
    def log_odds(self) -> float:
        wins = self.tally.endings["party"]
        return log((wins + 0.5) / (self.tally.fights - wins + 0.5))


class Tuner:
    """Its fields are filled in as the fights are played."""

    def __init__(self, scaler: Scaler, target: float, planned: bool, seed: int) -> None:
        self.scaler, self.target, self.with_plan, self.seed = scaler, target, planned, seed
        self.scale, self.plan = 1.0, PLAIN
        self.plain, self.planned = Tally(), Tally()
        #: What it is doing, and how many fights it has played in all.
        self.probe: Probe | None = None
        self.fights = 0
        self.done = False
        self._probes = 0

    @property
    def aimed(self) -> Tally:
        """The fights of the way of playing that was asked about."""
        return self.planned if self.with_plan else self.plain

    @property
    def reached(self) -> bool:
        """A rate that is low only because fights are stopped as endless does not count."""
        tally = self.aimed
        ends = tally.per_fight(tally.endings["endless"]) <= TOLERANCE
        return self.done and ends and round(abs(tally.win_rate - self.target), 6) <= TOLERANCE

    @property
    def at_a_limit(self) -> bool:
        return self.scale in (MIN_SCALE, MAX_SCALE)

    def play(self, runner: Runner) -> Iterator[None]:
        """Yields when there is news."""
        best = yield from self._narrow(runner, 1.0, PLAIN, ROUGH if self.with_plan else FINE)
        search = Search(best.simulator)
        if self.with_plan:
            # A plan depends on the HP, and the HP on the plan: so it is sought again near the answer.
            yield from self._search(runner, search, best, share=0.3)
            best = yield from self._narrow(runner, best.scale, self.plan, ROUGH)
            yield from self._search(runner, search, best, share=0.8)
            best = yield from self._narrow(runner, best.scale, self.plan, FINE)
        elif best.tally.win_rate < 1:
            yield from self._search(runner, search, best, share=1)
        other = best
        if self.plan != PLAIN:
            other = Probe(best.scale, best.simulator)
            fights = OTHER_RATE.fights_like(best.tally)
            yield from self._play(runner, other, PLAIN if self.with_plan else self.plan, fights)
        self.plain, self.planned = (other.tally, best.tally) if self.with_plan else (best.tally, other.tally)
        self.scale, self.done = best.scale, not runner.give_up()

    def _search(self, runner: Runner, search: Search, probe: Probe, share: float) -> Iterator[None]:
        if probe.tally.win_rate == 1 and probe.scale == MAX_SCALE:
            return
        self.probe = None
        search.move_to(probe.simulator)
        for played in search.play(runner, int(share * SEARCH.fights_like(probe.tally))):
            self.fights += played
            yield
        self.plan = search.best_plan()

    def _narrow(
        self, runner: Runner, scale: float, plan: PartyPlan, care: Precision
    ) -> Generator[None, None, Probe]:
        """Gives the probe that came nearest."""
        probes = [self._probe_at(scale)]
        probe: Probe | None = probes[0]
        while probe:
            yield from self._measure(runner, probe, plan, care)
            full = [one for one in probes if care.is_full(one)]
            near = any(self._miss(one) <= care.near_enough for one in full)
            probe = (
                None
                if near or len(full) >= care.full_probes or runner.give_up()
                else self._next(probes, care)
            )
            if probe and probe not in probes:
                probes.append(probe)
        nearest = min(reversed(probes), key=lambda one: round(self._miss(one) + self._error(one), 2))
        if self._miss(nearest) < TOLERANCE + 2 * self._error(nearest):
            yield from self._play(runner, nearest, plan, care.fights.fights_like(nearest.tally))
        return nearest

    def _probe_at(self, scale: float) -> Probe:
        """Each has fights of its own, or a run of bad dice would mislead them all alike."""
        self._probes += 1
        battle = self.scaler.open(self.scaler.at(scale))
        return Probe(scale, Simulator(battle, self.seed * _SEEDS_APART + self._probes))

    def _next(self, probes: list[Probe], care: Precision) -> Probe | None:
        """A new one; or an old one that needs more fights, where no other HP are left to try."""
        by_scale = sorted(probes, key=lambda one: one.scale)
        hard = next((one for one in by_scale if one.tally.win_rate <= self.target), None)
        easy = next((one for one in reversed(by_scale) if not hard or one.scale < hard.scale), None)
        if easy and hard:
            scale = self._between(easy, hard)
        else:
            scale = _further(by_scale[-1 if easy else 0].scale, up=hard is None, steps=len(probes))
        if scale:
            return self._probe_at(scale)
        doubtful = [one for one in (easy, hard) if one and self._miss(one) < TOLERANCE + 4 * self._error(one)]
        return next((one for one in doubtful if not care.is_full(one)), None)

    def _measure(self, runner: Runner, probe: Probe, plan: PartyPlan, care: Precision) -> Iterator[None]:
        """Doubles its fights, until its rate is clearly off or it has them all."""
        while not runner.give_up():
            most = care.fights.fights_like(probe.tally)
            yield from self._play(runner, probe, plan, min(max(FIRST_FIGHTS, 2 * probe.tally.fights), most))
            if care.is_full(probe) or self._miss(probe) > max(2 * self._error(probe), care.near_enough):
                return

    def _play(self, runner: Runner, probe: Probe, plan: PartyPlan, fights: int) -> Iterator[None]:
        self.probe = probe
        for batch in runner.tallies(probe.simulator, range(probe.tally.fights, fights), plan):
            probe.tally += batch
            self.fights += batch.fights
            yield

    def _miss(self, probe: Probe) -> float:
        return abs(probe.tally.win_rate - self.target)

    def _error(self, probe: Probe) -> float:
        """The standard error of its rate, if that were the target."""
        return sqrt(max(self.target * (1 - self.target), 0.05) / max(1, probe.tally.fights))

    def _between(self, easy: Probe, hard: Probe) -> float | None:
        """Where a straight line through their log-odds meets the target. None if no other HP lie between."""
        target = min(max(self.target, 0.01), 0.99)
        fall = easy.log_odds - hard.log_odds
        share = (easy.log_odds - log(target / (1 - target))) / fall if fall > 0 else 0.5
        ends = [self.scaler.changes(one.scale) for one in (easy, hard)]
        for part in (min(max(share, 0.15), 0.85), 0.5):
            scale: float = round(easy.scale * (hard.scale / easy.scale) ** part, 3)
            if self.scaler.changes(scale) not in ends:
                return scale
        return None


def _further(scale: float, up: bool, steps: int) -> float | None:
    """Each step is longer than the last. None at a limit."""
    factor = min(1.12**2 ** (steps - 1), 2.0)
    further = round(min(scale * factor, MAX_SCALE) if up else max(scale / factor, MIN_SCALE), 3)
    return None if further == scale else further
