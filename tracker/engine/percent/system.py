"""The percent system, as the rest of the program finds it."""

from tracker.engine.core.legal import GearRule
from tracker.engine.core.policy import Policy
from tracker.engine.core.system import CommandsAndSettings, System
from tracker.engine.percent.battle import PercentBattle
from tracker.engine.percent.carryover import PercentCarryover
from tracker.engine.percent.content.describe import influence_text, weapon_text
from tracker.engine.percent.content.tables import PercentContent, PercentEncounter, PercentSpec
from tracker.engine.percent.legal import legal
from tracker.engine.percent.policy import play_part, play_sensibly, prefer
from tracker.engine.percent.report import REPORT
from tracker.engine.percent.rules.turns import TURN_ORDER
from tracker.engine.percent.state import PercentFight
from tracker.engine.percent.viewer import PercentViewer


def _commands() -> CommandsAndSettings:
    from tracker.engine.percent.commands import COMMANDS
    from tracker.engine.percent.settings import PERCENT_SETTINGS

    return COMMANDS, PERCENT_SETTINGS


SYSTEM = System(
    name="percent",
    content=PercentContent,
    encounter=PercentEncounter,
    fighter=PercentSpec,
    fight=PercentFight,
    battle=PercentBattle,
    load_commands=_commands,
    turn_order=TURN_ORDER,
    actions=legal,
    policy=Policy(play_sensibly, prefer, play_part),
    report=REPORT,
    viewer=PercentViewer,
    gear_rules={
        "weapon": GearRule(weapon_text),
        "spares": GearRule(weapon_text),
        "armor": GearRule(influence_text),
    },
    carryover=PercentCarryover(),
)
