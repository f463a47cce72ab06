"""Every way that a step of the engine can go, found by running it again and again.

A run forks wherever the engine asks for a random number, and wherever it asks something of a bar that its
possible values answer differently. So one run serves all the values that the rules treat alike, and nothing
here needs to know where a rule draws its lines.
"""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterator
from math import floor
from typing import Any

from tracker.engine.core.chance import Chance


class Forks(Chance):
    """Stands in for a fight's Chance."""

    def __init__(self) -> None:
        super().__init__(0)
        #: The way taken at each fork of this run, and how many ways there are.
        self._path: list[tuple[int, int]] = []
        self._depth = 0
        #: This run's dice come up once in so many.
        self.one_in = 1

    def runs(self) -> Iterator[None]:
        """Yields before each run, until every path has been taken."""
        path = self._path
        while True:
            self._depth, self.one_in = 0, 1
            yield
            while path and path[-1][0] + 1 == path[-1][1]:
                path.pop()
            if not path:
                return
            path[-1] = path[-1][0] + 1, path[-1][1]

    def fork(self, ways: int) -> int:
        if self._depth == len(self._path):
            self._path.append((0, ways))
        self._depth += 1
        return self._path[self._depth - 1][0]

    def below(self, limit: int) -> int:
        self.one_in *= limit
        return self.fork(limit)


class PossibleBar:
    """The values that a bar may have begun a step with. Each fork on it leaves fewer."""

    def __init__(self, forks: Forks, possible: tuple[int, ...]) -> None:
        self.forks, self.possible = forks, possible

    def unknown(self) -> Any:
        """What the engine is given in place of the number."""
        possible = self.possible
        return Unknown(self, dict(zip(possible, possible, strict=True))) if possible[1:] else possible[0]

    def own(self, number: Any) -> Any:
        """The number in terms of this bar alone, which may fork on another."""
        return number if type(number) is Unknown and number.bar is self else int(number)

    def results(self, number: Any) -> tuple[int, ...]:
        """What a number of its own has come to, for each value that is still possible."""
        if type(number) is Unknown:
            return tuple(map(number.values.__getitem__, self.possible))
        return (number,) * len(self.possible)


Operation = Callable[[Any, Any], Any]


def _sum(operation: Operation) -> Operation:
    return lambda unknown, other: unknown.worked(operation, other)


def _reversed(operation: Operation) -> Operation:
    return _sum(lambda mine, other: operation(other, mine))


def _comparison(operation: Operation) -> Operation:
    return lambda unknown, other: unknown.worked(operation, other).settled()


class Unknown:
    """A number that depends on where a bar began. It is no int, so nothing can read it without asking."""

    __slots__ = ("bar", "values")

    def __init__(self, bar: PossibleBar, values: dict[int, Any]) -> None:
        self.bar, self.values = bar, values

    def worked(self, operation: Operation, other: Any) -> "Unknown":
        bar, mine = self.bar, self.values
        if type(other) is Unknown:
            if other.bar is bar:
                return Unknown(bar, {at: operation(mine[at], other.values[at]) for at in bar.possible})
            other = other.settled()
        return Unknown(bar, {at: operation(mine[at], other) for at in bar.possible})

    def settled(self) -> Any:
        """Its one value in this run. If it has several, the run forks."""
        bar, ways = self.bar, defaultdict(list)
        for at in bar.possible:
            ways[self.values[at]].append(at)
        value = list(ways)[bar.forks.fork(len(ways)) if len(ways) > 1 else 0]
        bar.possible = tuple(ways[value])
        return value

    __add__ = __radd__ = _sum(operator.add)
    __mul__ = __rmul__ = _sum(operator.mul)
    __sub__, __rsub__ = _sum(operator.sub), _reversed(operator.sub)
    __floordiv__, __rfloordiv__ = _sum(operator.floordiv), _reversed(operator.floordiv)
    __truediv__, __rtruediv__ = _sum(operator.truediv), _reversed(operator.truediv)
    __mod__, __rmod__ = _sum(operator.mod), _reversed(operator.mod)
    __lt__, __le__, __eq__ = _comparison(operator.lt), _comparison(operator.le), _comparison(operator.eq)
    __gt__, __ge__, __ne__ = _comparison(operator.gt), _comparison(operator.ge), _comparison(operator.ne)

    def __bool__(self) -> bool:
        return all(self.values.values()) or bool(self != 0)

    def __neg__(self) -> "Unknown":
        return self.worked(operator.mul, -1)

    def __abs__(self) -> "Unknown":
        return self.worked(lambda mine, _: abs(mine), None)

    def __floor__(self) -> "Unknown":
        return self.worked(lambda mine, _: floor(mine), None)

    def __index__(self) -> int:
        return int(self.settled())

    def __float__(self) -> float:
        return float(self.settled())

    def __hash__(self) -> int:
        return hash(self.settled())

    def __format__(self, spec: str) -> str:
        return format(self.settled(), spec)
