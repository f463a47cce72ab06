"""What a zones fighter takes from the bestiary entry that it becomes (E4)."""

from typing import TYPE_CHECKING

from tracker.engine.core.encounters.patterns import FROM_NEXT_TURN
from tracker.engine.core.encounters.phases import take_bar, take_fields
from tracker.engine.zones.rules.turns import EndTurn
from tracker.engine.zones.state import ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

_NUMBERS = ("level", "dex", "ins", "mig", "wlp", "turns", "initiative", "accuracy_bonus", "magic_bonus")
_DEFENSES = ("fixed_defense", "fixed_magic_defense", "defense_bonus", "magic_defense_bonus")
_TRAITS = ("affinities", "immunities", "attacks", "spells", "actions", "passives", "flying")


def become(battle: "ZonesBattle", fighter: ZonesFighter, fresh: ZonesFighter, refill: bool) -> None:
    take_bar(fighter, fresh, "mp", refill)
    take_bar(fighter, fresh, "ip", refill=False)
    take_fields(fighter, fresh, _NUMBERS + _DEFENSES + _TRAITS)
    fighter.up = fresh.up or fighter.up
    fighter.lethal = fighter.lethal or fresh.lethal
    if EndTurn(fighter.id) in battle.fight.agenda:
        fighter.pattern_step = FROM_NEXT_TURN
