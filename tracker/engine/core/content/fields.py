"""The kinds of value that files hold, each as forgiving as it can be without guessing."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, cast, get_args

from annotated_types import Ge, Le, MaxLen
from pydantic import BeforeValidator
from pydantic_core import CoreSchema, core_schema

from tracker.engine.core.limits import (
    MAX_ITEMS,
    MAX_LINE_LENGTH,
    MAX_NAME_LENGTH,
    MAX_NOTES_LENGTH,
    MAX_NUMBER,
)
from tracker.engine.core.words import match, plain, unknown

Handler = Callable[[Any], CoreSchema]


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Ref:
    """Marks a string as the id of an entry in `table`: `Annotated[str, Ref("cards")]`.

    Validated with a Linker as its context, it becomes the id as its file spells it, and the entry
    is drawn into the fight's content. Editors read the mark to complete ids.
    """

    table: str

    def __get_pydantic_core_schema__(self, source: Any, handler: Handler) -> CoreSchema:
        return core_schema.with_info_after_validator_function(
            lambda word, info: info.context.resolve(self.table, word) if info.context else word,
            handler(source),
        )


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class AnyRef:
    """As Ref, for an id from the first of several tables that has it, or else one of a few `words`."""

    tables: tuple[str, ...]
    words: tuple[str, ...] = ()

    def __get_pydantic_core_schema__(self, source: Any, handler: Handler) -> CoreSchema:
        return core_schema.with_info_after_validator_function(
            lambda word, info: info.context.resolve_any(self, word) if info.context else word, handler(source)
        )


def refs_in(shapes: Iterable[Any]) -> Iterator[Ref]:
    """The Ref marks in annotations, however deep in lists and optionals."""
    for shape in shapes:
        if isinstance(shape, Ref):
            yield shape
        yield from refs_in(get_args(shape))


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Spelled:
    """Lets a Literal of words be written in any case and spacing, or by an alias."""

    what: str
    aliases: Mapping[str, str] = field(default_factory=dict)

    def __get_pydantic_core_schema__(self, source: Any, handler: Handler) -> CoreSchema:
        words: tuple[str, ...] = get_args(source)
        return core_schema.no_info_before_validator_function(
            lambda word: spell(self.what, str(word), words, self.aliases), handler(source)
        )


def spell(what: str, word: str, words: tuple[str, ...], aliases: Mapping[str, str]) -> str:
    """The one of `words` that `word` stands for. Raises ValueError with the nearest."""
    if found := match(word, words):
        return found
    if alias := match(word, aliases):
        return aliases[alias]
    raise ValueError(unknown(what, word, words))


class Text:
    """A string of limited length, which is then tidied.

    `Field(max_length=...)` with an `AfterValidator` says the same, but pydantic takes three times as long to
    build that, and a fight has a hundred such fields to build before its first frame.
    """

    def __init__(self, max_length: int, tidy: Callable[[str], str]) -> None:
        self.max_length, self.tidy = max_length, tidy

    def __get_pydantic_core_schema__(self, source: Any, handler: Handler) -> CoreSchema:
        text = cast("CoreSchema", {**handler(source), "max_length": self.max_length})
        return core_schema.no_info_after_validator_function(self.tidy, text)


def _one_line(text: str) -> str:
    return plain(text).strip()


def _lines(text: str) -> str:
    return "\n".join(plain(line) for line in text.strip().splitlines())


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


Name = Annotated[str, Text(MAX_NAME_LENGTH, _one_line)]
OneLine = Annotated[str, Text(MAX_LINE_LENGTH, _one_line)]
Notes = Annotated[str, Text(MAX_NOTES_LENGTH, _lines)]
Whole = Annotated[int, Ge(-MAX_NUMBER), Le(MAX_NUMBER)]
Amount = Annotated[int, Ge(0), Le(MAX_NUMBER)]
Positive = Annotated[int, Ge(1), Le(MAX_NUMBER)]

#: For lists, `Annotated[list[Line], Few, OneOrMore]`: not endless, and a lone string needs no brackets.
Few = MaxLen(MAX_ITEMS)
OneOrMore = BeforeValidator(_listed)

SIDE_ALIASES = {"enemy": "enemies", "foes": "enemies", "players": "party", "player": "party"}
Side = Annotated[Literal["party", "enemies"], Spelled("side", SIDE_ALIASES)]
SIDES: tuple[Side, Side] = ("party", "enemies")
OPPOSITE: dict[Side, Side] = {"party": "enemies", "enemies": "party"}
Roller = Annotated[Literal["app", "real"], Spelled("kind of dice")]
_AIM_ALIASES = {"evenly": "spread", "weak": "weakest", "strong": "strongest", "at random": "random"}
Aim = Annotated[Literal["spread", "weakest", "strongest", "random"], Spelled("aim", _AIM_ALIASES)]
AIMS: tuple[Aim, ...] = ("spread", "weakest", "strongest", "random")
FighterId = Annotated[str, Ref("fighters")]
