"""Puts pydantic's complaints into a GM's words."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from tracker.engine.core.content.models import MisplacedKey
from tracker.engine.core.errors import Problem
from tracker.engine.core.words import shorten

_SHAPES: dict[type, str] = {dict: "a table", list: "a list"}
_TABLE = "This should be a table of keys and values, not {value}."
_WHOLE = "This should be a whole number, not {value}."
_NUMBER = "This should be a number, not {value}."
_YES_OR_NO = "This should be true or false, not {value}."
_LIST = "This should be a list in square brackets, not {value}."
_WORDINGS = {
    "missing": "This is missing. Add it.",
    "unexpected_keyword_argument": "There is no such key. Check its spelling, or remove it.",
    "string_type": 'This should be text in "quotes", not {value}.',
    "string_too_long": "This is longer than the limit of {max_length:,} characters.",
    "too_long": "This has more than the limit of {max_length:,} items.",
    "greater_than_equal": "This should be at least {ge:,}, not {value}.",
    "less_than_equal": "This should be at most {le:,}, not {value}.",
    "value_error": "{error}",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), _WHOLE),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), _NUMBER),
    **dict.fromkeys(("bool_type", "bool_parsing"), _YES_OR_NO),
    **dict.fromkeys(("list_type", "tuple_type"), _LIST),
    **dict.fromkeys(("dict_type", "model_type", "dataclass_type"), _TABLE),
}


def explain(error: ValidationError, file: str, place: str, written: Any) -> Iterator[Problem]:
    """One problem for each complaint about `written`, which stands at `place` in `file`."""
    for details in error.errors():
        yield Problem(file, _locate(place, details["loc"], written), _word(details))


def _word(details: ErrorDetails) -> str:
    value = details["input"]
    if isinstance(value, MisplacedKey):
        return value.complaint
    shown = _SHAPES.get(type(value)) or f'"{shorten(str(value), 40)}"'
    if wording := _WORDINGS.get(details["type"]):
        return wording.format(value=shown, **details.get("ctx", {}))
    return f"{details['msg']}."


def _locate(place: str, path: Sequence[str | int], written: Any) -> str:
    """`fighters[2 "Rat"].deck[3]`: items count from 1, and carry their names."""
    for step in path:
        if isinstance(step, int):
            written = written[step] if isinstance(written, list) and step < len(written) else None
            name = written.get("name") if isinstance(written, dict) else None
            place += f'[{step + 1} "{shorten(str(name), 30)}"]' if name else f"[{step + 1}]"
        elif step != "[key]":
            written = written.get(step) if isinstance(written, dict) else None
            place += f"{'.' if place else ''}{shorten(step.strip())}"
    return place
