"""Equality and a repr for dataclasses, written once.

`dataclass` compiles both anew for each class as it is imported, and a first frame imports some two hundred.
"""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, ClassVar


class ByFields:
    """A base for classes that are declared with `@dataclass(eq=False, repr=False)`."""

    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __eq__(self, other: object) -> bool:
        kind: type = type(self)
        values = _values(kind)
        return type(other) is kind and values(self) == values(other)

    def __repr__(self) -> str:
        values = ", ".join(f"{one.name}={getattr(self, one.name)!r}" for one in fields(self))
        return f"{type(self).__name__}({values})"


@cache
def _values(kind: Any) -> Callable[[object], object]:
    names = [one.name for one in fields(kind)]
    return attrgetter(*names) if names else lambda _: ()
