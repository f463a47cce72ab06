"""The rule systems. Each is a folder here whose `system.py` has a SYSTEM, imported when it is played."""

from importlib import import_module
from typing import TYPE_CHECKING

from tracker.engine.core.content.library import Source
from tracker.engine.core.errors import FileError, Problem
from tracker.engine.core.words import fold, unknown

if TYPE_CHECKING:
    from tracker.engine.core.system import System

NAMES = ("clash", "percent", "zones")


def system_named(name: str) -> "System":
    system: System = import_module(f"tracker.engine.{name}.system").SYSTEM
    return system


def system_of(source: Source) -> "System":
    if source.system not in NAMES:
        raise FileError([Problem(source.file, "system", unknown("system", str(source.get("system")), NAMES))])
    system = system_named(source.system)
    if source.get("system") is None:
        _refuse_tables_of_others(source, system)
    return system


def _refuse_tables_of_others(source: Source, default: "System") -> None:
    """With `system` forgotten, the errors would all be about keys that are right."""
    known = {*map(fold, default.content.tables()), *default.encounter.spellings()}
    for key in (key for key in source.data if fold(key) not in known):
        if having := [name for name in NAMES if fold(key) in map(fold, system_named(name).content.tables())]:
            lines = " or ".join(f'system = "{name}"' for name in having)
            message = f"The {default.name} system has no such table. Write {lines} at the top of the file."
            raise FileError([Problem(source.file, key, message)])
