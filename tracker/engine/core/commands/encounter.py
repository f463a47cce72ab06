"""Beginning a phase or a wave by hand."""

from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.command import Commands
from tracker.engine.core.encounters import phases, waves
from tracker.engine.core.errors import Refusal
from tracker.engine.core.params import Choice, FromTable, Someone
from tracker.engine.core.state import Fighter

commands = Commands()


def _enemies_first(battle: Battle[Any]) -> list[Fighter]:
    return sorted(battle.fighters, key=lambda fighter: (fighter.down, fighter.side == "party"))


@commands.add(
    "become",
    "Begin a phase: a fighter takes a bestiary entry's name, numbers and moves; `full` fills its bars",
    Someone(ask="Who changes?", among=_enemies_first),
    FromTable(name="ID", ask="Into what?", table="bestiary"),
    Choice(name="full", ask="At full HP?", among=("full",), optional=True),
)
def become(battle: Battle[Any], fighter: Fighter, id: str, full: str | None) -> None:
    if battle.fight.camp:
        raise Refusal("A phase lasts for one fight. Between fights, `set` and `equip` change a member.")
    phases.become(battle, fighter, battle.content.bestiary[id], refill=bool(full))


@commands.add("wave", "Bring in the next wave now, whoever is still standing")
def wave(battle: Battle[Any]) -> None:
    if not battle.fight.waves:
        raise Refusal("No wave is still to come. `add` brings in anyone.")
    if battle.fight.result:
        battle.require_play()
    waves.next_wave(battle)
