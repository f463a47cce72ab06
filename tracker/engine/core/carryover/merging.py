"""Putting together two changes that were made to one plain value. None stands for a missing key."""

from collections.abc import Mapping
from typing import Any


def shift(value: Any, old: Any, new: Any) -> Any:
    """`value`, changed in the way that `old` changed into `new`: both changes count."""
    if old == new:
        return value
    if value == old:
        return new
    kinds = {type(part) for part in (value, old, new) if part is not None}
    if kinds == {int}:
        return (value or 0) + (new or 0) - (old or 0)
    if kinds == {dict}:
        value, old, new = value or {}, old or {}, new or {}
        return _present({key: shift(value.get(key), old.get(key), new.get(key)) for key in value | new})
    if kinds == {list}:
        return without(value or [], without(old or [], new or [])) + without(new or [], old or [])
    return new


def overrule(value: Any, old: Any, new: Any) -> Any:
    """`value`, but `new` in each field in which that differs from `old`."""
    if old == new:
        return value
    if all(isinstance(part, dict) for part in (value, old, new)):
        return _present({key: overrule(value.get(key), old.get(key), new.get(key)) for key in value | new})
    return new


def differing(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in new.items() if value != old.get(key)}


def without(items: list[Any], gone: list[Any]) -> list[Any]:
    """`items`, less one of each for each time that it is in `gone`."""
    left = list(items)
    for item in gone:
        if item in left:
            left.remove(item)
    return left


def _present(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}
