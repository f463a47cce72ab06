"""What a percent fighter takes from the bestiary entry that it becomes (E4)."""

from typing import TYPE_CHECKING

from tracker.engine.core.encounters.patterns import FROM_NEXT_TURN
from tracker.engine.core.encounters.phases import take_bar, take_fields
from tracker.engine.percent.rules.turns import EndTurn
from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle

_NUMBERS = ("pow", "knw", "dex", "skills", "defenses")
_MOVES = ("weapon", "spares", "armor", "attack", "abilities", "passives", "used", "cooldowns")


def become(battle: "PercentBattle", fighter: PercentFighter, fresh: PercentFighter, refill: bool) -> None:
    take_fields(fighter, fresh, _NUMBERS + _MOVES)
    take_bar(fighter, fresh, "mp", refill)
    if EndTurn(fighter.id) in battle.fight.agenda:
        fighter.pattern_step = FROM_NEXT_TURN
