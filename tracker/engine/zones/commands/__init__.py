"""The typed commands of the zones system."""

from tracker.engine.core.command import Commands
from tracker.engine.core.commands import SHARED, free
from tracker.engine.zones.commands import (
    acting,
    ailments,
    battlefield,
    entries,
    points,
    sheet,
    sides,
    striking,
)

COMMANDS = Commands(
    SHARED,
    free.commands,
    striking.commands,
    acting.commands,
    points.commands,
    ailments.commands,
    battlefield.commands,
    sides.commands,
    sheet.commands,
    entries.commands,
)
