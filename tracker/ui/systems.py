"""Finds a system's panes and editor, which are imported only when that system is played."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tracker.ui.fight.system_screen import SystemScreen
    from tracker.ui.prepare.system_editor import SystemEditor


def screen_of(system: str) -> "SystemScreen[Any]":
    screen: SystemScreen[Any] = import_module(f"tracker.ui.{system}.screen").SCREEN
    return screen


def editor_of(system: str) -> "SystemEditor":
    editor: SystemEditor = import_module(f"tracker.ui.{system}.editor").EDITOR
    return editor
