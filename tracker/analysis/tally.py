"""What many fights add up to. It is all whole numbers, so the order of the fights changes nothing."""

from collections import Counter
from dataclasses import dataclass, field, fields
from math import sqrt
from typing import Literal, Self

from tracker.engine.core.content.fields import Side

Ending = Literal["party", "enemies", "draw", "endless"]
#: A side, and the name of a card, an attack or a status.
Source = tuple[Side, str]

#: The standard errors on either hand that hold 95% of a normal distribution.
Z = 1.96


@dataclass(slots=True)
class Tally:
    fights: int = 0
    #: Card dice, or checks.
    die_rolls: int = 0
    #: A measure of the work of playing them that no clock enters into.
    effort: int = 0
    endings: Counter[Ending] = field(default_factory=Counter)
    #: How many fights ended in each round. The endless are not among them.
    rounds: Counter[int] = field(default_factory=Counter)
    #: By fighter: the fights in which it fell, and the HP that it took from others and lost.
    falls: Counter[str] = field(default_factory=Counter)
    dealt: Counter[str] = field(default_factory=Counter)
    taken: Counter[str] = field(default_factory=Counter)
    #: The fights in which each came in after the opening, by its id, its name then, and its side.
    arrivals: Counter[tuple[str, str, Side]] = field(default_factory=Counter)
    uses: Counter[Source] = field(default_factory=Counter)
    damage: Counter[Source] = field(default_factory=Counter)
    #: How often each sentence was left to a GM who was not there.
    reminders: Counter[str] = field(default_factory=Counter)

    def __iadd__(self, other: Self) -> Self:
        for part in fields(self):
            mine, theirs = getattr(self, part.name), getattr(other, part.name)
            if isinstance(mine, Counter):
                mine.update(theirs)
            else:
                setattr(self, part.name, mine + theirs)
        return self

    def per_fight(self, total: int) -> float:
        return total / self.fights if self.fights else 0.0

    @property
    def win_rate(self) -> float:
        return self.per_fight(self.endings["party"])

    @property
    def win_interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which keeps a width when a side has won every fight."""
        fights, wins = self.fights, self.endings["party"]
        if not fights:
            return 0.0, 1.0
        middle = (wins + Z * Z / 2) / (fights + Z * Z)
        reach = Z * sqrt(wins * (fights - wins) / fights + Z * Z / 4) / (fights + Z * Z)
        return middle - reach if wins else 0.0, middle + reach if wins < fights else 1.0

    @property
    def mean_rounds(self) -> float:
        """Of the fights that ended."""
        ended = self.rounds.total()
        return sum(number * count for number, count in self.rounds.items()) / ended if ended else 0.0
