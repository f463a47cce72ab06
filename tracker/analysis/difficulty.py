"""How hard an encounter is, in a word and a line."""

from dataclasses import dataclass
from time import monotonic

from tracker.analysis.simulator import GiveUp, Simulator
from tracker.analysis.tally import Tally
from tracker.analysis.wording import between, percent
from tracker.engine.core.battle import Shelf
from tracker.engine.core.content.fields import SIDES
from tracker.engine.core.opening import Prepared
from tracker.engine.core.state import Carryover
from tracker.engine.core.words import counted

#: The least win rate that earns each word.
GRADES = {"Easy": 0.85, "Fair": 0.7, "Hard": 0.3, "Deadly": 0.05, "Hopeless": 0.0}
#: An estimate plays this many fights, or as many as there is time for.
FIGHTS = 200
SECONDS = 3.0


@dataclass(frozen=True, slots=True)
class Difficulty:
    tally: Tally

    @property
    def grade(self) -> str:
        if 2 * self.tally.endings["endless"] > self.tally.fights:
            return "Stalemate"
        return next(word for word, least in GRADES.items() if round(self.tally.win_rate, 2) >= least)

    def words(self) -> str:
        """`Hard: the party wins 55% (48–62%), in about 6 rounds`."""
        tally = self.tally
        if self.grade == "Stalemate":
            return f"Stalemate: {percent(tally.per_fight(tally.endings['endless']))} of fights never end"
        wins = f"{percent(tally.win_rate)} ({between(*tally.win_interval)})"
        return f"{self.grade}: the party wins {wins}, in about {counted(round(tally.mean_rounds), 'round')}"


def estimate(
    prepared: Prepared, give_up: GiveUp, shelf: Shelf | None = None, carryover: Carryover | None = None
) -> Difficulty | None:
    """A quick simulation, fit for another thread. None if it gave up, or if a side has nobody standing."""
    battle = prepared.open(0, shelf, carryover)
    if not all(battle.standing(side) for side in SIDES):
        return None
    simulator, deadline = Simulator(battle, 0), monotonic() + SECONDS
    tally = simulator.play(range(1), give_up)
    tally += simulator.play(range(1, FIGHTS), lambda: give_up() or monotonic() > deadline)
    return None if give_up() else Difficulty(tally)
