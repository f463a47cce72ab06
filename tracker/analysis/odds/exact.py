"""The exact odds: the engine plays every outcome of a clash, one pair of dice at a time.

A *position* is all of a fight's state but the two fighters' bars. Outcomes that reach one position are
merged there, with the chance of each set of bars, so the work grows with the dice and not with their product.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from tracker.analysis.clone import cloner
from tracker.analysis.odds.forks import Forks, PossibleBar
from tracker.analysis.odds.matchup import Bars, Matchup
from tracker.analysis.odds.outcomes import Odds
from tracker.analysis.simulator import GiveUp
from tracker.engine.clash.battle import ClashBattle
from tracker.engine.clash.resolve import resolving
from tracker.engine.clash.state import Fight
from tracker.engine.core.agenda import Stride
from tracker.engine.core.chance import Chance
from tracker.engine.core.tagged import adapter

#: Effort is counted, not timed, so that whether odds are exact never depends on the machine.
#: Its unit is moving one set of bars, about a third of a microsecond. These are for a run of the engine.
_RUN, _EACH_FIGHTER, _EACH_VALUE = 200, 70, 6
#: More sets of bars than this would take too much memory.
MAX_SETS = 250_000

Chances = dict[Bars, float]
#: Some values of each of the four bars.
Values = tuple[tuple[int, ...], ...]


class Position(NamedTuple):
    dice_left: int
    frozen: bytes


#: For bars among those values: the chance of each next position (None at the end) and of what they become.
Steps = dict[Values, dict[tuple[Position | None, Values], float]]


class TooLarge(Exception):
    """It would take more than the effort allowed, or was given up."""


class Walk:
    def __init__(self, matchup: Matchup, effort: int, give_up: GiveUp) -> None:
        self._matchup, self._effort, self._give_up = matchup, effort, give_up
        self._opening = matchup.prepared()
        self._before = matchup.bars(self._opening)
        self._waiting: dict[Position, Chances] = defaultdict(lambda: defaultdict(float))
        self._odds = Odds()

    def odds(self) -> Odds:
        """Raises TooLarge."""
        declare, waiting = self._matchup.declare, self._waiting
        self._go_on(
            self._opening.fight, {self._before: 1.0}, lambda one: resolving.face_off(one, *declare(one))
        )
        while waiting:
            position = max(waiting)
            fight = adapter(Fight).validate_json(position.frozen)
            self._go_on(fight, waiting.pop(position), lambda one: resolving.play_on(one, Stride.DIE))
        return self._odds

    def _go_on(self, fight: Fight, chances: Chances, step: Callable[[ClashBattle], None]) -> None:
        for among, outcomes in self._steps(fight, chances, step).items():
            a, b, c, d = map(set, among)
            meant = [
                (bars, chance)
                for bars, chance in chances.items()
                if bars[0] in a and bars[1] in b and bars[2] in c and bars[3] in d
            ]
            self._spend(len(chances) // 3 + len(meant))
            shares = _shares(meant) if any(position is None for position, _ in outcomes) else []
            if meant:
                for (position, results), step_chance in outcomes.items():
                    becomes = [dict(zip(*pair, strict=True)) for pair in zip(among, results, strict=True)]
                    if position is None:
                        self._end(shares, becomes, step_chance)
                    else:
                        self._move(meant, becomes, step_chance, self._waiting[position])
            if sum(map(len, self._waiting.values())) > MAX_SETS:
                raise TooLarge

    def _steps(self, fight: Fight, chances: Chances, step: Callable[[ClashBattle], None]) -> Steps:
        matchup, fresh, forks = self._matchup, cloner(fight), Forks()
        possible = [tuple(sorted(set(values))) for values in zip(*chances, strict=True)]
        cost = _RUN + _EACH_FIGHTER * len(fight.fighters) + _EACH_VALUE * sum(map(len, possible))
        self._spend(10 * cost)
        steps: Steps = defaultdict(lambda: defaultdict(float))
        for _ in forks.runs():
            battle, bars = matchup.battle_of(fresh()), [PossibleBar(forks, values) for values in possible]
            one, two = (battle.by_id[id] for id in matchup.ids)
            one.hp, one.stagger, two.hp, two.stagger = (bar.unknown() for bar in bars)
            battle.fight.chance = forks
            step(battle)
            after = [bar.own(number) for bar, number in zip(bars, matchup.bars(battle), strict=True)]
            position = self._position(battle)
            results = tuple(bar.results(number) for bar, number in zip(bars, after, strict=True))
            steps[tuple(bar.possible for bar in bars)][position, results] += 1 / forks.one_in
            self._odds.note_reminders(battle)
            self._spend(cost)
            if forks.one_in * cost > self._effort and forks.one_in > 1000:
                raise TooLarge
        return steps

    def _position(self, battle: ClashBattle) -> Position | None:
        """It forgets all that the rest of the clash cannot see, so that more outcomes merge."""
        if not resolving.still_clashing(battle):
            return None
        fight, reach = battle.fight, self._matchup.reach
        fight.chance = Chance(0)
        if fight.clash:
            fight.clash.pairs.clear()
        for fighter in battle.fighters:
            fighter.dealt = fighter.taken = fighter.earned = fight.sides[fighter.side].earned = 0
            fighter.next_statuses.clear()
            if fighter.id in self._matchup.ids:
                fighter.hp = fighter.stagger = 0
            if not reach.coins:
                fighter.positive = fighter.negative = 0
            if not reach.hands:
                cards, held = sorted(fighter.hand + fighter.deck), len(fighter.hand)
                fighter.hand, fighter.deck, fighter.gaps = cards[:held], cards[held:], []
        dice = sum(len(action.dice) + len(action.aside) for action in fight.actions.values())
        # An Unknown that an effect has left elsewhere in the state is settled by `int`.
        return Position(
            dice, adapter(Fight).dump_json(fight, exclude_none=True, warnings=False, fallback=int)
        )

    def _move(
        self, meant: list[tuple[Bars, float]], becomes: list[dict[int, int]], step_chance: float, to: Chances
    ) -> None:
        self._spend(len(meant))
        a, b, c, d = becomes
        for (w, x, y, z), chance in meant:
            to[a[w], b[x], c[y], d[z]] += chance * step_chance

    def _end(self, shares: list[dict[int, float]], becomes: list[dict[int, int]], step_chance: float) -> None:
        for outcome, before, share, after in zip(self._odds.bars, self._before, shares, becomes, strict=True):
            for value, chance in share.items():
                outcome.add(before, after[value], chance * step_chance)

    def _spend(self, effort: int) -> None:
        self._effort -= effort
        if self._effort < 0 or self._give_up():
            raise TooLarge


def _shares(meant: list[tuple[Bars, float]]) -> list[dict[int, float]]:
    """The chance of each value of each bar, which at the end is all that matters."""
    a, b, c, d = shares = [defaultdict[int, float](float) for _ in range(4)]
    for (w, x, y, z), chance in meant:
        a[w] += chance
        b[x] += chance
        c[y] += chance
        d[z] += chance
    return [*shares]
