"""B20: a companion has no turn, and acts on its owner's."""

from typing import TYPE_CHECKING

from tracker.engine.core.words import fold
from tracker.engine.zones.creation import grow
from tracker.engine.zones.state import ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle


def borrows_turns(fighter: ZonesFighter) -> bool:
    return bool(fighter.owner_level and not fighter.turns)


def named_owner(battle: "ZonesBattle", companion: ZonesFighter) -> ZonesFighter | None:
    name = fold(companion.owner or "")
    others = (one for one in battle.fighters if one is not companion) if name else ()
    return next((one for one in others if name in (fold(one.name), fold(battle.spec_of(one).name))), None)


def turn_taker(battle: "ZonesBattle", fighter: ZonesFighter) -> ZonesFighter:
    """Whose turn its action takes. With no owner named, a companion goes with any ally who has a turn."""
    if not borrows_turns(fighter):
        return fighter
    if owner := named_owner(battle, fighter):
        return owner
    allies = (one for one in (battle.active(), *battle.fighters) if one and one.side == fighter.side)
    return next((one for one in allies if one.turns_left), fighter)


def companions_of(battle: "ZonesBattle", fighter: ZonesFighter) -> list[ZonesFighter]:
    others = (one for one in battle.fighters if one is not fighter and not one.down)
    return [one for one in others if one.owner_level and turn_taker(battle, one) is fighter]


def with_companions(battle: "ZonesBattle", fighter: ZonesFighter) -> list[ZonesFighter]:
    """All who act on its turn, itself last."""
    return [*companions_of(battle, fighter), fighter] if battle.content.has_companions else [fighter]


def follow_owners(battle: "ZonesBattle") -> None:
    """A companion's HP follow its owner's level."""
    for one in battle.fighters:
        if one.owner and one.owner_level and (owner := named_owner(battle, one)):
            grow(battle.spec_of(one), battle.content, one, "owner_level", owner.level)
