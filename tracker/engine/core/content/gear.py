"""Naming a card, Key Page or piece of gear, whichever table it is in. It is then known as `table.id`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pydantic_core import CoreSchema, core_schema

from tracker.engine.core.content.fields import Ref
from tracker.engine.core.words import fold, shorten, unknown

if TYPE_CHECKING:
    from tracker.engine.core.content.linker import Linker
    from tracker.engine.core.content.models import Content

#: Stands where a Ref has its table.
ANY_GEAR = "gear"


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class GearRef(Ref):
    """Marks a string as naming an entry of any table that `equip` takes from."""

    table: str = ANY_GEAR

    def __get_pydantic_core_schema__(self, source: Any, handler: Callable[[Any], CoreSchema]) -> CoreSchema:
        return core_schema.with_info_after_validator_function(
            lambda word, info: resolve_gear(info.context, word) if info.context else word, handler(source)
        )


def gear_tables(content: "type[Content]") -> list[str]:
    spec: Any = content.tables()["bestiary"]
    return list(dict.fromkeys(map(spec.gear_table, spec.GEAR)))


def table_and_id(gear: str) -> tuple[str, str]:
    table, _, id = gear.partition(".")
    return table, id


def resolve_gear(linker: "Linker", word: str) -> str:
    """What an id, a name or `table.id` stands for. Raises ValueError."""
    tables = gear_tables(linker.library.content)
    table, id = table_and_id(word)
    if id and table in tables:
        return f"{table}.{linker.resolve(table, id)}"
    entries = list(_entries(linker, tables))
    found = [(table, id) for table, id, _ in entries if fold(id) == fold(word)]
    found = found or [(table, id) for table, id, name in entries if fold(name) == fold(word)]
    if not found:
        what = "card or Key Page" if "cards" in tables else "piece of gear"
        raise ValueError(unknown(what, word, {id: name for _, id, name in entries}))
    if len(found) > 1:
        either = " or ".join(f"{table}.{id}" for table, id in found[:3])
        raise ValueError(f'More than one thing is called "{shorten(word)}". Write {either}.')
    [(table, id)] = found
    return f"{table}.{linker.resolve(table, id)}"


def _entries(linker: "Linker", tables: list[str]) -> Iterator[tuple[str, str, str]]:
    for table in tables:
        for id, name in (linker.library.names(table) | linker.held.names(table)).items():
            yield table, id, name
