"""The percent system, as the rest of the program finds it."""

from tracker.engine.core.system import System
from tracker.engine.percent.battle import PercentBattle
from tracker.engine.percent.commands import COMMANDS
from tracker.engine.percent.content.tables import PercentContent, PercentEncounter, PercentSpec
from tracker.engine.percent.settings import PERCENT_SETTINGS
from tracker.engine.percent.state import PercentFight

SYSTEM = System(
    name="percent",
    content=PercentContent,
    encounter=PercentEncounter,
    fighter=PercentSpec,
    fight=PercentFight,
    battle=PercentBattle,
    commands=COMMANDS,
    settings=PERCENT_SETTINGS,
)
