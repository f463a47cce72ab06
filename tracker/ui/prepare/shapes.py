"""What a content model's fields hold, read from their annotations, and how each is typed as lines of text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BeforeValidator
from pydantic.fields import FieldInfo

from tracker.engine.core.content.fields import AnyRef, Ref
from tracker.engine.core.content.models import Encounter, Entry, FighterSpec, Model
from tracker.engine.core.limits import MAX_ITEMS, MAX_NOTES_LENGTH
from tracker.engine.core.words import fold, plain

#: Stands for a line break, as a value is typed on one line.
BREAK = "↵"
#: Stands for an empty list among lists.
NOTHING = "nothing"
_TRUTHS = {"yes": True, "no": False, "true": True, "false": False, "y": True, "n": False}
#: Keys that all fighters have, and that belong next to what each can do.
_BESIDE_MOVES = ("pattern", "aims")
_PAIR = re.compile(r"(.*?)\s*[=:]\s*(.*)|(.*\S)\s+(\S+)")


@dataclass(frozen=True, slots=True)
class Value:
    """One number, word, id or sentence."""

    kind: Any = str
    choices: tuple[str, ...] = ()
    #: The table that it is an id in.
    table: str | None = None
    #: If it is several ids with commas between, as one turn of a pattern is: the tables that they are in.
    several_from: tuple[str, ...] = ()

    def read(self, text: str) -> Any:
        """As a file would hold it. What does not fit stays text, for the model to complain of."""
        if self.several_from:
            return [] if text.lower() == NOTHING else [id.strip() for id in text.split(",") if id.strip()]
        if self.kind is bool:
            return _TRUTHS.get(text.lower(), text)
        if self.kind is not str and re.fullmatch(r"[-+]?[0-9]{1,15}(\.[0-9]{1,9})?", text):
            return float(text) if "." in text else int(text)
        return text.replace(BREAK, "\n")


@dataclass(frozen=True, slots=True)
class Shape:
    """One key of a table."""

    key: str
    holds: Literal["one", "list", "pairs", "table", "tables"] = "one"
    value: Value = field(default_factory=Value)
    #: Of pairs, what comes before each value.
    name: Value = field(default_factory=Value)
    about: str = ""
    #: What stands if it is left empty.
    default: str = ""
    required: bool = False
    most: int = MAX_ITEMS
    #: Whether it is text of several lines.
    long: bool = False
    #: The model's own ways of reading a short form, such as one string for a list.
    expanders: tuple[Any, ...] = ()

    @property
    def label(self) -> str:
        return plain(self.key.replace("_", " "))

    def parts(self, written: Any) -> list[Any]:
        """A file's value as its items or its pairs, in whichever short form the file has it."""
        if written is None:
            return []
        if self.holds != "one":
            for expand in self.expanders:
                with suppress(ValueError):
                    written = expand(written)
        if self.holds == "pairs" and isinstance(written, dict):
            return [f"{name} {shown(value)}" for name, value in written.items()]
        parts = written if self.holds != "one" and isinstance(written, list) else [written]
        return [part or NOTHING for part in parts] if self.value.several_from else parts

    def read(self, lines: Sequence[str]) -> Any:
        """The value that these lines stand for, or None if there are none."""
        if not lines:
            return None
        if self.holds == "one" or (self.holds == "pairs" and len(lines) == 1 and lines[0].isdecimal()):
            return self.value.read(lines[0])
        if self.holds == "list":
            return [self.value.read(line) for line in lines]
        return {name: self.value.read(value) for name, value in map(pair_in, lines)}


def pair_in(line: str) -> tuple[str, str]:
    """`fire 20` or `fire = 20`."""
    found = _PAIR.fullmatch(line)
    return (found[1] or found[3] or "", found[2] or found[4] or "") if found else (line, "")


def shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        return ", ".join(f"{key.replace('_', ' ')} {shown(part)}" for key, part in value.items())
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    return plain(str(value).replace("\n", BREAK))


def spelled(model: type[Model], written: Mapping[str, Any]) -> dict[str, Any]:
    """A table with its keys as the model spells them. Unknown keys stay as they are."""
    return {model.spellings().get(fold(word), word): value for word, value in written.items()}


@cache
def shapes_of(model: type[Model]) -> tuple[Shape, ...]:
    """The name, then what is particular to this model, then what all of its kind have."""
    base = next((base for base in (FighterSpec, Encounter, Entry) if issubclass(model, base)), Model)
    fields = sorted(
        model.model_fields.items(),
        key=lambda f: (f[0] != "name", f[0] in base.model_fields, f[0] not in _BESIDE_MOVES),
    )
    return tuple(_shape(info.alias or name, info) for name, info in fields)


def _shape(key: str, info: FieldInfo) -> Shape:
    kind, marks = _bare(info.annotation, info.metadata)
    inner = [_value(*_bare(part)) for part in get_args(kind)] if get_origin(kind) is not Literal else []
    value = inner[-1] if inner else _value(kind, marks)
    nested = isinstance(value.kind, type) and issubclass(value.kind, Model)
    holds: Any = ("one", "list", "pairs")[len(inner)] if not nested else "tables" if inner else "table"
    usual = None if info.is_required() or nested else info.get_default(call_default_factory=True)
    return Shape(
        key,
        holds,
        value,
        inner[0] if inner else value,
        info.description or "",
        "" if usual is None else shown(usual),
        info.is_required(),
        min((mark.max_length for mark in marks if hasattr(mark, "max_length")), default=MAX_ITEMS),
        any(getattr(mark, "max_length", None) == MAX_NOTES_LENGTH for mark in marks),
        tuple(mark.func for mark in reversed(marks) if isinstance(mark, BeforeValidator)),
    )


def _value(kind: Any, marks: Sequence[Any]) -> Value:
    if get_origin(kind) is Literal:
        return Value(str, get_args(kind))
    if get_origin(kind) is list:
        _, inside = _bare(get_args(kind)[0])
        among = next(mark for mark in inside if isinstance(mark, Ref | AnyRef))
        tables = among.tables if isinstance(among, AnyRef) else (among.table,)
        return Value(str, (*getattr(among, "words", ()), NOTHING), several_from=tables)
    if ref := next((mark for mark in marks if isinstance(mark, Ref)), None):
        return Value(str, getattr(ref, "words", ()), ref.table)
    return Value(kind, ("yes", "no") if kind is bool else ())


def _bare(kind: Any, marks: Sequence[Any] = ()) -> tuple[Any, list[Any]]:
    """A type without its `| None`, and the marks that were on it."""
    if get_origin(kind) is Annotated:
        return _bare(get_args(kind)[0], [*_unfolded(get_args(kind)[1:]), *marks])
    if get_origin(kind) in (Union, UnionType):
        return _bare(next(one for one in get_args(kind) if one is not NoneType), marks)
    return kind, list(marks)


def _unfolded(marks: Sequence[Any]) -> Iterator[Any]:
    for mark in marks:
        yield from mark.metadata if isinstance(mark, FieldInfo) else [mark]
