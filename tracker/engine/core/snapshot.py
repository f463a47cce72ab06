"""A fight's state as bytes and back: what undo restores, and how a fight is copied."""

from typing import Any

from tracker.engine.core.battle import Battle, LibraryLoader
from tracker.engine.core.content.models import Content
from tracker.engine.core.system import System
from tracker.engine.core.tagged import adapter


def freeze(battle: Battle[Any]) -> bytes:
    return adapter(battle.system.fight).dump_json(battle.fight, exclude_none=True)


def thaw(
    system: System, frozen: bytes, content: Content, load_library: LibraryLoader | None = None
) -> Battle[Any]:
    return system.battle(system, adapter(system.fight).validate_json(frozen), content, load_library)


def copy(battle: Battle[Any]) -> Battle[Any]:
    return thaw(battle.system, freeze(battle), battle.content, battle.load_library)
