"""The zones system, as the rest of the program finds it."""

from tracker.engine.core.legal import GearRule
from tracker.engine.core.policy import Policy
from tracker.engine.core.system import CommandsAndSettings, System
from tracker.engine.zones import policy
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.carryover import ZonesCarryover
from tracker.engine.zones.content.describe import ability_text, gear_text
from tracker.engine.zones.content.encounters import ZonesEncounter
from tracker.engine.zones.content.fighters import ACCESSORY_SLOTS, ZonesSpec
from tracker.engine.zones.content.tables import ZonesContent
from tracker.engine.zones.legal import legal
from tracker.engine.zones.report import REPORT
from tracker.engine.zones.rules.order import TURN_ORDER
from tracker.engine.zones.state import ZonesFight
from tracker.engine.zones.viewer import ZonesViewer

_GEAR = GearRule(lambda _, gear: gear_text(gear))


def _commands() -> CommandsAndSettings:
    from tracker.engine.zones.commands import COMMANDS
    from tracker.engine.zones.settings import ZONES_SETTINGS

    return COMMANDS, ZONES_SETTINGS


SYSTEM = System(
    name="zones",
    content=ZonesContent,
    encounter=ZonesEncounter,
    fighter=ZonesSpec,
    fight=ZonesFight,
    battle=ZonesBattle,
    load_commands=_commands,
    turn_order=TURN_ORDER,
    actions=legal,
    policy=Policy(policy.play_sensibly, play_part=policy.play_part),
    report=REPORT,
    viewer=ZonesViewer,
    gear_rules={
        "attacks": GearRule(lambda _, attack: ability_text(attack)),
        "armor": _GEAR,
        "shield": _GEAR,
        "accessories": _GEAR._replace(most=ACCESSORY_SLOTS),
    },
    carryover=ZonesCarryover(),
)
