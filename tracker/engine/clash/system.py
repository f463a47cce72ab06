"""The clash system, as the rest of the program finds it."""

from tracker.engine.clash.battle import ClashBattle
from tracker.engine.clash.commands import COMMANDS
from tracker.engine.clash.content.key_pages import ClashSpec
from tracker.engine.clash.content.tables import ClashContent, ClashEncounter
from tracker.engine.clash.settings import CLASH_SETTINGS
from tracker.engine.clash.state import Fight
from tracker.engine.core.system import System

SYSTEM = System(
    name="clash",
    content=ClashContent,
    encounter=ClashEncounter,
    fighter=ClashSpec,
    fight=Fight,
    battle=ClashBattle,
    commands=COMMANDS,
    settings=CLASH_SETTINGS,
)
