"""Dice expressions: `2d6+1`, `d20`, the range `3-6`, or a fixed `4`."""

import re
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

from pydantic_core import CoreSchema, core_schema

from tracker.engine.core.limits import MAX_DICE, MAX_NUMBER
from tracker.engine.core.words import shorten

_NUMBER = "[0-9]{1,9}"
_RANGE = re.compile(rf"({_NUMBER})(?:-|~|to|\.\.)({_NUMBER})")
_TERM = re.compile(rf"([+-])(?:({_NUMBER})?d({_NUMBER})|({_NUMBER}))")
_DASHES = str.maketrans("–—−", "---")


class Faces(NamedTuple):
    """What one physical die can show, and whether it is added or taken away."""

    low: int
    high: int
    sign: int = 1


@dataclass(frozen=True, slots=True)
class Dice:
    text: str
    faces: tuple[Faces, ...]
    plus: int
    low: int
    high: int

    @classmethod
    def parse(cls, written: "str | int | Dice") -> "Dice":
        """Raises ValueError, in words for a GM, when `written` is no roll."""
        if isinstance(written, Dice):
            return written
        words = str(written).lower().translate(_DASHES).strip()
        text = re.sub(r"(?<![0-9\s])\s+|(?<!\s)\s+(?![0-9\s])", "", words)
        faces, plus = _read_range(text) or _read_terms(text, str(written).strip())
        ends = [sorted((die.low * die.sign, die.high * die.sign)) for die in faces]
        low, high = plus + sum(end[0] for end in ends), plus + sum(end[1] for end in ends)
        if max(-low, high, *(die.high for die in faces)) > MAX_NUMBER:
            raise ValueError(f'"{shorten(text)}" can roll more than the limit of {MAX_NUMBER:,}.')
        return cls(text, faces, plus, low, high)

    @property
    def mean(self) -> float:
        return (self.low + self.high) / 2

    def spread(self) -> dict[int, float]:
        """The chance of each total."""
        chances = [1.0]
        for die in self.faces:
            sides = die.high - die.low + 1
            sums = [0.0] * sides + list(accumulate(chances + [0.0] * (sides - 1)))
            chances = [(sums[i + sides] - sums[i]) / sides for i in range(len(sums) - sides)]
        return dict(enumerate(chances, self.low))

    def __str__(self) -> str:
        return self.text

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(
            cls.parse, serialization=core_schema.to_string_ser_schema(when_used="always")
        )


def _read_range(text: str) -> tuple[tuple[Faces, ...], int] | None:
    if not (found := _RANGE.fullmatch(text)):
        return None
    low, high = int(found[1]), int(found[2])
    if low > high:
        raise ValueError(f'"{text}" runs backwards. Write "{high}-{low}".')
    return ((), low) if low == high else ((Faces(low, high),), 0)


def _read_terms(text: str, written: str) -> tuple[tuple[Faces, ...], int]:
    signed = text if text.startswith(("+", "-")) else f"+{text}"
    if _TERM.sub("", signed):
        raise ValueError(f'"{shorten(written)}" is no roll. Write one like 3-6, 2d6+1 or 4.')
    faces: list[Faces] = []
    plus = 0
    for mark, count, sides, number in _TERM.findall(signed):
        sign = -1 if mark == "-" else 1
        if number:
            plus += sign * int(number)
        elif len(faces) + int(count or 1) > MAX_DICE:
            raise ValueError(f'"{shorten(text)}" has more than the limit of {MAX_DICE} dice.')
        elif int(sides) < 1:
            raise ValueError(f'"{shorten(text)}" has a die with no sides.')
        else:
            faces += [Faces(1, int(sides), sign)] * int(count or 1)
    return tuple(faces), plus
