"""What a fighter's attacks and spells could do to a foe, whatever HP that foe has.

A simulation meets the same two fighters in the same condition again and again, so it remembers these.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tracker.engine.effects import syntax
from tracker.engine.effects.index import Listeners
from tracker.engine.effects.scripts.names import named_in
from tracker.engine.zones import prices
from tracker.engine.zones.content.abilities import Ability
from tracker.engine.zones.content.terms import ATTRIBUTES, Zone
from tracker.engine.zones.dialect import syntax as own
from tracker.engine.zones.rules import attacks, stats
from tracker.engine.zones.rules.forecast import forecast
from tracker.engine.zones.state import ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

#: What a sentence may ask about and still give the same answer for the same two `condition_of`s.
_STEADY_NODES = (
    *(syntax.Arithmetic, syntax.Compare, syntax.Is, syntax.Joined, syntax.Not),
    *(own.Against, own.ByLevel, own.DamageIs, own.UsedUp, own.Using, own.UsingNamed, own.Wears),
)
_STEADY_COUNTS = {"sl", "level", "stacks", "statuses", "max hp", "max mp", "crisis score", "hr", *ATTRIBUTES}
_MAX_REMEMBERED = 20_000


@dataclass(frozen=True, slots=True)
class Prospect:
    """One use of an ability on one foe that it can reach."""

    #: Who would take it, and from where it is used.
    bearer: str
    zone: Zone
    hit: float
    #: Each damage that a hit may do, with its chance; their sum, and the extremes.
    outcomes: tuple[tuple[int, float], ...]
    mean: float
    least: int
    most: int
    #: What the statuses and Seals that it would newly bring are worth.
    afflictions: float


@dataclass(frozen=True, slots=True)
class Means:
    """One of a fighter's attacks, spells or actions."""

    key: attacks.Key
    ability: Ability
    hostile: bool
    melee: bool
    has_sentences: bool

    @classmethod
    def of(cls, battle: "ZonesBattle", key: attacks.Key) -> "Means":
        ability, profile = attacks.ability_at(battle.content, key), battle.content.profile(*key)
        return cls(
            key, ability, ability.aim == "enemy", ability.range == "melee", bool(profile and profile.effects)
        )


def means_of(battle: "ZonesBattle", fighter: ZonesFighter) -> list[Means]:
    memo, key = battle.memo, ("means", fighter.id, fighter.origin)
    found: list[Means] | None = memo.get(key) if memo else None
    if found is None:
        found = [Means.of(battle, one) for one in attacks.repertoire(battle, fighter)]
        if memo is not None:
            memo[key] = found
    return found


def prospects(
    battle: "ZonesBattle", user: ZonesFighter, means: list[Means], foes: list[ZonesFighter]
) -> list[list[Prospect | None]]:
    """For each foe, one for each of the user's `means_of`. None where it is not for that foe."""
    memo = battle.memo
    if memo is None or _others_have_a_say(battle):
        return [[prospect(battle, user, one, foe) for one in means] for foe in foes]
    if len(memo) > _MAX_REMEMBERED:
        memo.clear()
    rows, mine = [], _condition_of(battle, user)
    for foe in foes:
        key = mine, _condition_of(battle, foe)
        if (row := memo.get(key)) is None:
            row = [prospect(battle, user, one, foe) for one in means]
            if _is_steady(battle, user, means) and _is_steady(battle, foe, []):
                memo[key] = row
        rows.append(row)
    return rows


def prospect(battle: "ZonesBattle", user: ZonesFighter, means: Means, foe: ZonesFighter) -> Prospect | None:
    if not means.hostile or attacks.out_of_reach(battle, user, means.key, foe):
        return None
    return prospect_if_reached(battle, user, means, foe)


def prospect_if_reached(
    battle: "ZonesBattle", user: ZonesFighter, means: Means, foe: ZonesFighter
) -> Prospect:
    ability, odds = means.ability, forecast(battle, user, means.key, foe)
    statuses = [
        one for one in ability.inflicts if one not in foe.statuses and not stats.immune(battle, foe, one)
    ]
    seals = [part for part in ability.seals if part not in foe.seals]
    damages = [damage for damage, _ in odds.outcomes] or [0]
    return Prospect(
        odds.bearer.id,
        attacks.zone_for(user, ability, foe),
        odds.hit,
        tuple(odds.outcomes),
        odds.damage,
        min(damages),
        max(damages),
        len(statuses) * prices.STATUS + len(seals) * prices.SEAL,
    )


def _others_have_a_say(battle: "ZonesBattle") -> bool:
    return any(one.covering or one.protecting for one in battle.fighters)


def _condition_of(battle: "ZonesBattle", one: ZonesFighter) -> Hashable:
    """All of a fighter that play can change, and that a forecast reads."""
    basics = one.id, one.origin, one.zone, one.hp <= one.max_hp // 2, one.guarding, one.landed
    if not (one.statuses or one.seals or one.own_statuses or one.granted):
        return basics
    now = battle.fight.round
    lasting = [
        (
            left.label,
            left.text,
            left.part,
            left.stat,
            left.amount,
            left.stack,
            left.chosen,
            left.giver,
            left.ends,
            left.since > now,
        )
        for left in one.granted
    ]
    return basics, *one.statuses, None, *one.seals, None, *one.own_statuses, *lasting


def _is_steady(battle: "ZonesBattle", fighter: ZonesFighter, means: list[Means]) -> bool:
    """Whether its sentences read nothing but the conditions of the two fighters."""
    index, memo = battle.content.index, battle.memo
    assert memo is not None
    key = (
        "steady",
        bool(means),
        fighter.origin,
        *fighter.own_statuses,
        *((one.label, one.text, one.part) for one in fighter.granted),
    )
    if key not in memo:
        sources = [battle.effects.listeners(fighter), *(index.entries.get(one.key, {}) for one in means)]
        sources += [index.granted(left) for left in fighter.granted]
        memo[key] = not any(heard.endswith(" around") for heard in index.heard) and all(
            map(_reads_steadily, sources)
        )
    return bool(memo[key])


def _reads_steadily(listeners: Listeners) -> bool:
    standing = [one for found in listeners.values() for one in found if one.change]
    for node in syntax.walk(tuple((one.tests, one.change) for one in standing)):
        if named_in(node):
            return False
        if isinstance(node, syntax.Count):
            if node.what not in _STEADY_COUNTS:
                return False
        elif isinstance(node, syntax.Condition | syntax.Value) and not isinstance(node, _STEADY_NODES):
            return False
    return True
