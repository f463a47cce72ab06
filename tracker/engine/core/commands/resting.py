"""`rest`, for a system in which that fills HP and whatever else it says."""

from collections.abc import Callable
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.command import Commands
from tracker.engine.core.errors import Refusal
from tracker.engine.core.events import Did
from tracker.engine.core.params import Someone
from tracker.engine.core.state import Fighter

RestFighter = Callable[[Any, Any], None]


def rest_command(commands: Commands, does: str) -> Callable[[RestFighter], RestFighter]:
    """Decorates the function that gives one fighter back all but its HP."""

    def register(refresh: RestFighter) -> RestFighter:
        help = f"{does}: the whole party's, unless fighters are named"

        @commands.add("rest", help, Someone(ask="Who rests?", several=True, optional=True))
        def rest(battle: Battle[Any], named: list[Fighter] | None) -> None:
            fighters = named or [fighter for fighter in battle.fighters if fighter.side == "party"]
            if not fighters:
                raise Refusal("Nobody is in the party. Name who rests.")
            if battle.fight.phase != "setup" and not battle.fight.result:
                battle.forbid("Nobody rests in the middle of a fight.")
            for fighter in fighters:
                battle.emit(Did(fighter.id, "rests"))
                refresh(battle, fighter)
                if fighter.hp < fighter.max_hp:
                    battle.heal(fighter, fighter.max_hp)

        return refresh

    return register
