"""What a clash party's members take from fight to fight."""

from collections.abc import Mapping
from typing import Any, cast

from tracker.engine.clash.content.tables import ClashContent
from tracker.engine.clash.creation import capped
from tracker.engine.clash.state import Fighter
from tracker.engine.core.battle import Battle
from tracker.engine.core.carryover.rules import CarryoverRules, Values
from tracker.engine.core.errors import Refusal


class ClashCarryover(CarryoverRules[Fighter]):
    ALSO_EDITED = ("speed_roll",)

    def wounds(self, battle: Battle[Fighter], fighter: Fighter) -> Values:
        """Stagger and Light are full as each fight opens."""
        return {"hp_lost": fighter.max_hp - fighter.hp, "statuses": _lasting_statuses(battle, fighter)}

    def restore(self, battle: Battle[Fighter], fighter: Fighter, values: Mapping[str, Any]) -> None:
        super().restore(battle, fighter, values)
        if "statuses" not in values:
            return
        for id in _lasting_statuses(battle, fighter):
            del fighter.statuses[id]
        for word, stack in values["statuses"].items():
            try:
                id = battle.fetch("statuses", word)
            except Refusal as refusal:
                battle.note(f"{fighter.name} leaves a status behind. {refusal}")
                continue
            if stack > 0:
                fighter.statuses[id] = capped(cast("ClashContent", battle.content), id, stack)


def _lasting_statuses(battle: Battle[Fighter], fighter: Fighter) -> dict[str, int]:
    """The stacks that outlast a round's end, and so a fight's."""
    statuses = battle.content.table("statuses")
    return {id: stack for id, stack in fighter.statuses.items() if statuses[id].decay != "gone"}
