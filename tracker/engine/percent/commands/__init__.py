"""The percent system's own commands."""

from tracker.engine.core.command import Commands
from tracker.engine.core.commands import SHARED, free
from tracker.engine.percent.commands import acting, conditions, offers, one_offs

COMMANDS = Commands(
    SHARED, free.commands, acting.commands, one_offs.commands, conditions.commands, offers.commands
)
