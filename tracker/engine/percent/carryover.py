"""What a percent party's members take from fight to fight."""

from collections.abc import Mapping
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.carryover.rules import CarryoverRules, Values
from tracker.engine.core.errors import Refusal
from tracker.engine.percent.rules.statuses import afflict
from tracker.engine.percent.state import Affliction, PercentFighter


class PercentCarryover(CarryoverRules[PercentFighter]):
    ALSO_EDITED = ("pow", "knw", "dex")
    BOOKKEEPING = ("order", "lapsed", "actions", "accepted")

    def wounds(self, battle: Battle[PercentFighter], fighter: PercentFighter) -> Values:
        statuses = [
            {key: value for key in ("status", "dc", "turns") if (value := getattr(one, key)) is not None}
            for one in fighter.statuses
        ]
        return super().wounds(battle, fighter) | {"statuses": statuses}

    def restore(
        self, battle: Battle[PercentFighter], fighter: PercentFighter, values: Mapping[str, Any]
    ) -> None:
        super().restore(battle, fighter, values)
        if "statuses" in values:
            fighter.statuses.clear()
        for kept in values.get("statuses", ()):
            try:
                id = battle.fetch("statuses", kept["status"])
            except Refusal as refusal:
                battle.note(f"{fighter.name} leaves a status behind. {refusal}")
                continue
            period = battle.content.table("statuses")[id].check_every
            afflict(fighter, Affliction(id, kept.get("dc"), period, kept.get("turns")))
