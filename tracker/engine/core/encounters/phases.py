"""A fighter becoming another, as a boss does in its second phase (E4)."""

from collections.abc import Iterable

from tracker.engine.core.battle import Battle, F
from tracker.engine.core.content.models import FighterSpec
from tracker.engine.core.encounters.events import Became, Cued
from tracker.engine.core.limits import MAX_NOTES_LENGTH, MAX_PHASES
from tracker.engine.core.roster import enrol, free_names
from tracker.engine.core.secrecy import players_names
from tracker.engine.core.words import fold


def may_change(battle: Battle[F], fighter: F) -> bool:
    """Whether a script may begin another phase for it. If not, the log says why."""
    if len(fighter.former_names) < MAX_PHASES:
        return True
    battle.headline(
        Cued(f"{fighter.name} changes no more: the limit is {MAX_PHASES} phases for one fighter.")
    )
    return False


def become(battle: Battle[F], fighter: F, spec: FighterSpec, refill: bool = False) -> None:
    """It is changed in place, so whatever holds it or is aimed at it still does. `refill` fills its bars."""
    fresh = battle.create_fighter(spec.model_copy(update={"side": fighter.side, "starts_with": None}))
    was, was_out = fighter.name, not fighter.hp
    opened_with = battle.scripts.opening_effects(fighter)
    seemed = players_names(battle).get(fighter.id)
    if fold(spec.name) != fold(battle.content.roster[fighter.origin].name):
        taken = {fold(one.name) for one in battle.everyone().values() if one is not fighter}
        fighter.name = next(free_names(spec.name, False, taken))
    fighter.former_names.append(was)
    if fighter.member and fighter.first_origin is None:
        fighter.first_origin = fighter.origin
    fighter.origin, fighter.pattern_step = enrol(battle, spec), 0
    fighter.aims = spec.aims or fighter.aims
    if spec.notes not in fighter.notes:
        fighter.notes = f"{spec.notes}\n{fighter.notes}".strip()[:MAX_NOTES_LENGTH]
    take_bar(fighter, fresh, "hp", refill)
    if spec.alias:
        fighter.alias, fighter.unmasked = spec.alias, False
    seems = players_names(battle).get(fighter.id)
    if seemed and seems:
        battle.headline(Became(fighter.id, seemed, seems, fighter.hp, fighter.max_hp))
    if (seemed, seems) != (was, fighter.name):
        battle.headline(Became(fighter.id, was, fighter.name, fighter.hp, fighter.max_hp, private=True))
    battle.became(fighter, fresh, refill)
    if was_out and fighter.hp:
        battle.rise(fighter)
    battle.scripts.open_phase(fighter, opened_with)


def take_bar(fighter: F, fresh: F, bar: str, refill: bool) -> None:
    """Takes a bar's new maximum, and keeps what is in it up to that."""
    maximum = getattr(fresh, f"max_{bar}")
    setattr(fighter, f"max_{bar}", maximum)
    setattr(fighter, bar, maximum if refill else min(getattr(fighter, bar), maximum))


def take_fields(fighter: F, fresh: F, names: Iterable[str]) -> None:
    for name in names:
        setattr(fighter, name, getattr(fresh, name))
