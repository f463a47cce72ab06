"""The commands that every system has."""

from tracker.engine.core.command import Commands
from tracker.engine.core.commands import corrections, encounter, fighters, party, stepping, table_talk

SHARED = Commands(
    stepping.commands,
    corrections.commands,
    fighters.commands,
    party.commands,
    encounter.commands,
    table_talk.commands,
)
