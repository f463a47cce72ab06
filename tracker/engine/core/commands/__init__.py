"""The commands that every system has."""

from tracker.engine.core.command import Commands
from tracker.engine.core.commands import corrections, fighters, party, stepping, table_talk

SHARED = Commands(
    stepping.commands, corrections.commands, fighters.commands, party.commands, table_talk.commands
)
