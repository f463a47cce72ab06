"""The rule systems. Each is a folder here whose `system.py` has a SYSTEM, imported when it is played."""

from importlib import import_module

from tracker.engine.core.content.library import Source
from tracker.engine.core.errors import FileError, Problem
from tracker.engine.core.system import System
from tracker.engine.core.words import unknown

NAMES = ("clash", "percent", "zones")


def system_named(name: str) -> System:
    system: System = import_module(f"tracker.engine.{name}.system").SYSTEM
    return system


def system_of(source: Source) -> System:
    if source.system not in NAMES:
        raise FileError([Problem(source.file, "system", unknown("system", str(source.get("system")), NAMES))])
    return system_named(source.system)
