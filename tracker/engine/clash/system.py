"""The clash system, as the rest of the program finds it."""

from tracker.engine.clash.battle import ClashBattle
from tracker.engine.clash.carryover import ClashCarryover
from tracker.engine.clash.content.key_pages import ClashSpec
from tracker.engine.clash.content.tables import ClashContent, ClashEncounter
from tracker.engine.clash.legal import GEAR_RULES, RULINGS, legal
from tracker.engine.clash.policy import POLICY
from tracker.engine.clash.report import REPORT
from tracker.engine.clash.state import Fight
from tracker.engine.clash.turn_order import TURN_ORDER
from tracker.engine.clash.viewer import ClashViewer
from tracker.engine.core.system import CommandsAndSettings, System


def _commands() -> CommandsAndSettings:
    from tracker.engine.clash.commands import COMMANDS
    from tracker.engine.clash.settings import CLASH_SETTINGS

    return COMMANDS, CLASH_SETTINGS


SYSTEM = System(
    name="clash",
    content=ClashContent,
    encounter=ClashEncounter,
    fighter=ClashSpec,
    fight=Fight,
    battle=ClashBattle,
    load_commands=_commands,
    turn_order=TURN_ORDER,
    actions=legal,
    policy=POLICY,
    report=REPORT,
    viewer=ClashViewer,
    carryover=ClashCarryover(),
    gear_rules=GEAR_RULES,
    rulings=RULINGS,
)
