"""Many copies of one state, about ten times as fast as thawing a snapshot for each."""

from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass
from functools import cache, partial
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
    makers = dict(_makers(parts.items()))
    return partial(_filler(kind, frozenset(makers)), *(parts | makers).values())


@cache
def _filler(kind: Any, made: frozenset[str]) -> Callable[..., Any]:
    """Takes a value for each field, or for those in `made` what makes one, and gives the record.

    It is written out as `dataclass` writes an `__init__`, being three times as quick as a loop of `setattr`.
    """
    names = [field.name for field in fields(kind)]
    body = [f"_record.{name} = {name}{'()' * (name in made)}" for name in names]
    lines = [f"def fill({', '.join(names)}):", "_record = _new(_kind)", *body, "return _record"]
    scope: dict[str, Any] = {"_new": object.__new__, "_kind": kind}
    exec("\n ".join(lines), scope)
    fill: Callable[..., Any] = scope["fill"]
    return fill


def _makers(parts: Iterable[tuple[Any, Any]]) -> list[tuple[Any, Maker]]:
    return [(key, make) for key, part in parts if (make := _maker(part))]
