"""A fighter's numbers as they stand: its own, with its statuses, its zone and every effect."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tracker.engine.zones.content.terms import DIE_SIZES, LOWERS, Affinity, Attribute, Defense, Zone
from tracker.engine.zones.moments import Situation, Stat, word_of
from tracker.engine.zones.state import Term, ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

_LOST_AFFINITIES: dict[Stat, Affinity] = {
    "not vulnerable": "vulnerable",
    "not resistant": "resistant",
    "not immune": "immune",
    "not absorbing": "absorbing",
}
_AFFINITY_STATS: tuple[Stat, ...] = ("vulnerable", "resistant", "immune", "absorbing")
OF_AFFINITIES = frozenset({"neutral", *_AFFINITY_STATS, *_LOST_AFFINITIES})
_DEFENSE_STATS: tuple[Stat, ...] = ("defense", "defense fixed", "defense at least")


@dataclass(slots=True)
class Sum:
    total: int
    #: The part of it that effects add.
    terms: list[Term]


def terms(
    battle: "ZonesBattle", stat: Stat, fighter: ZonesFighter, about: Situation | None = None, word: str = ""
) -> list[Term]:
    """The modifiers of a stat that are for that word, or for all."""
    if stat not in battle.heard and not fighter.granted:
        return []
    found = battle.modifiers(stat, fighter, about=about)
    return [Term(one.label, one.amount, one.secret) for one in found if word_of(one) in (word, "all")]


def total(some: Collection[Term]) -> int:
    return sum(term.amount for term in some) if some else 0


def die(battle: "ZonesBattle", fighter: ZonesFighter, attribute: Attribute) -> int:
    """An attribute's current size."""
    steps = total(terms(battle, "die size", fighter, word=attribute)) if "die size" in battle.heard else 0
    for status in fighter.statuses:
        if attribute in LOWERS[status]:
            steps -= 1
    base: int = getattr(fighter, attribute)
    return max(DIE_SIZES[0], min(base + 2 * steps, DIE_SIZES[-1])) if steps else base


def defense(
    battle: "ZonesBattle",
    fighter: ZonesFighter,
    which: Defense = "defense",
    about: Situation | None = None,
    zone: Zone | None = None,
) -> Sum:
    """A number that an effect fixes stands in for the whole sum, and the zone still moves it."""
    if which == "defense":
        fixed, own = fighter.fixed_defense, fighter.defense_bonus
        footing = fighter.footing(zone or fighter.zone)
    else:
        fixed, own, footing = fighter.fixed_magic_defense, fighter.magic_defense_bonus, 0
    own += die(battle, fighter, "dex" if which == "defense" else "ins") if fixed is None else fixed
    if battle.heard.isdisjoint(_DEFENSE_STATS):
        return Sum(own + footing, [])
    added = terms(battle, "defense", fighter, about, which)
    for one in terms(battle, "defense fixed", fighter, about, which):
        added = [Term(one.name, one.amount - own, one.secret)]
    for floor in terms(battle, "defense at least", fighter, about, which):
        if floor.amount > own + total(added):
            added = [Term(floor.name, floor.amount - own, floor.secret)]
    return Sum(own + total(added) + footing, added)


def affinities(
    battle: "ZonesBattle", fighter: ZonesFighter, kind: str, about: Situation | None = None
) -> set[str]:
    """Every affinity that a fighter has to a damage type, but for Guard's."""
    held: set[str] = set(fighter.affinities.get(kind, ()))  # type: ignore[call-overload]
    if battle.heard.isdisjoint(OF_AFFINITIES):
        return held
    if "neutral" in battle.heard and terms(battle, "neutral", fighter, about, kind):
        held.clear()
    for stat in _AFFINITY_STATS:
        if stat in battle.heard and terms(battle, stat, fighter, about, kind):
            held.add(stat)
    for stat, affinity in _LOST_AFFINITIES.items() if held else ():
        if stat in battle.heard and terms(battle, stat, fighter, about, kind):
            held.discard(affinity)
    return held


def combined(held: Collection[str]) -> Affinity:
    """B4: absorbing beats immune, which beats the rest; vulnerable and resistant cancel."""
    if "absorbing" in held:
        return "absorbing"
    if "immune" in held:
        return "immune"
    resists, suffers = "resistant" in held, "vulnerable" in held
    if resists == suffers:
        return "neutral"
    return "resistant" if resists else "vulnerable"


def affinity(
    battle: "ZonesBattle",
    fighter: ZonesFighter,
    kind: str,
    about: Situation | None = None,
    ignoring: Collection[str] = (),
) -> Affinity:
    """What its affinities to a damage type come to, with Guard's resistance."""
    if kind == "untyped":
        return "neutral"
    if kind not in fighter.affinities and not fighter.guarding and battle.heard.isdisjoint(OF_AFFINITIES):
        return "neutral"
    held = affinities(battle, fighter, kind, about)
    if fighter.guarding:
        held.add("resistant")
    return combined(held.difference(ignoring)) if held else "neutral"


def immune(battle: "ZonesBattle", fighter: ZonesFighter, status: str) -> bool:
    return status in fighter.immunities or bool(terms(battle, "status immunity", fighter, word=status))


def flying(battle: "ZonesBattle", fighter: ZonesFighter) -> bool:
    """B19: not in Crisis, nor for the rest of a round in which it was brought down."""
    if not (fighter.flying or battle.modifiers("flying", fighter)):
        return False
    return not (fighter.crisis or fighter.landed or battle.modifiers("grounded", fighter))
