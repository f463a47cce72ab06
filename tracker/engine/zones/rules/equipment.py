"""B24: the Equipment action, which swaps any worn gear but armor."""

from typing import TYPE_CHECKING

from tracker.engine.core.errors import Reason
from tracker.engine.core.events import Did
from tracker.engine.core.roster import refit
from tracker.engine.zones.creation import resize
from tracker.engine.zones.moments import Situation
from tracker.engine.zones.state import ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

_SUMS = ("defense_bonus", "magic_defense_bonus", "accuracy_bonus", "magic_bonus", "initiative", "slots")
_LISTS = ("attacks", "fixed_defense", "affinities", "immunities")


def against_changing(slot: str) -> Reason | None:
    return Reason("armor", "Armor is not changed during a fight.") if slot == "armor" else None


def change(battle: "ZonesBattle", fighter: ZonesFighter, slot: str, ids: str | list[str]) -> None:
    """It takes only what the gear makes different, so that the GM's corrections and all else stay."""
    before = battle.create_fighter(battle.spec_of(fighter).model_copy(update={"side": fighter.side}))
    fitted = refit(battle, fighter, fighter.loadout | {slot: ids}, replacing=[slot])
    battle.fighters[:] = [fighter if one is fitted else one for one in battle.fighters]
    battle.by_id[fighter.id] = fighter
    fighter.origin, fighter.first_origin, fighter.loadout = fitted.origin, fitted.first_origin, fitted.loadout
    after = battle.create_fighter(battle.spec_of(fighter).model_copy(update={"side": fighter.side}))
    for name in _SUMS:
        setattr(fighter, name, getattr(fighter, name) + getattr(after, name) - getattr(before, name))
    for name in _LISTS:
        if getattr(after, name) != getattr(before, name):
            setattr(fighter, name, getattr(after, name))
    for bar in ("max_hp", "max_mp", "max_ip"):
        resize(
            fighter,
            bar.removeprefix("max_"),
            getattr(fighter, bar) + getattr(after, bar) - getattr(before, bar),
        )
    battle.emit(Did(fighter.id, f"changes {slot}"))
    battle.announce("act", fighter, about=Situation(fighter.id, action="equipment"))
