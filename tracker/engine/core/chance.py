"""Chance as state: a seed and a counter, so that undo takes the rolls back too."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")
_sixteen_numbers = struct.Struct("<16I").unpack


class _LastHash:
    """One hash serves sixteen draws. It is kept here, where it is no part of the state."""

    _index: int = -1
    _numbers: tuple[int, ...] = ()


@dataclass(slots=True)
class Chance(_LastHash):
    """Every draw goes through `below`, so a subclass that overrides it can walk every outcome."""

    seed: int
    draws: int = 0

    def reseed(self, seed: int) -> None:
        self.seed, self._index = seed, -1

    def below(self, limit: int) -> int:
        """A number from 0 up to, but not including, `limit`."""
        draw = self.draws
        self.draws = draw + 1
        if draw >> 4 != self._index:
            self._index = draw >> 4
            self._numbers = _sixteen_numbers(blake2b(b"%d/%d" % (self.seed, self._index)).digest())
        return self._numbers[draw & 15] * limit >> 32

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        """Up to `count` of the items, none twice."""
        pool = list(items)
        return [pool.pop(self.below(len(pool))) for _ in range(min(count, len(pool)))]
