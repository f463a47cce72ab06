"""The zones system, as the rest of the program finds it."""

from tracker.engine.core.system import System
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.commands import COMMANDS
from tracker.engine.zones.content.tables import ZonesContent, ZonesEncounter, ZonesSpec
from tracker.engine.zones.settings import ZONES_SETTINGS
from tracker.engine.zones.state import ZonesFight

SYSTEM = System(
    name="zones",
    content=ZonesContent,
    encounter=ZonesEncounter,
    fighter=ZonesSpec,
    fight=ZonesFight,
    battle=ZonesBattle,
    commands=COMMANDS,
    settings=ZONES_SETTINGS,
)
