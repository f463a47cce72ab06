"""Many copies of one state, much faster than thawing a snapshot for each."""

from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

T = TypeVar("T")
Maker = Callable[[], Any]


def cloner(state: T) -> Callable[[], T]:
    """A function that gives a fresh copy of `state` as it is now. What cannot change is shared."""
    return _maker(state) or (lambda: state)


def _maker(value: Any) -> Maker | None:
    """None for a value that needs no copying."""
    kind: Any = type(value)
    if kind in (list, tuple):
        if not _makers(enumerate(value)):
            return value.copy().copy if kind is list else None
        items = [cloner(item) for item in value]
        return lambda: kind([make() for make in items])
    if kind is dict:
        if not _makers(value.items()):
            return dict(value).copy
        entries = {key: cloner(item) for key, item in value.items()}
        return lambda: {key: make() for key, make in entries.items()}
    if not is_dataclass(value) or kind.__dataclass_params__.frozen:
        return None
    parts = {field.name: getattr(value, field.name) for field in fields(value)}
    makers = _makers(parts.items())

    def make_record() -> Any:
        for name, make in makers:
            parts[name] = make()
        return kind(**parts)

    return make_record


def _makers(parts: Iterable[tuple[Any, Any]]) -> list[tuple[Any, Maker]]:
    return [(key, make) for key, part in parts if (make := _maker(part))]
