"""What a fighter's attacks and spells could do to a foe, whatever HP that foe has.

A simulation meets the same two fighters in the same condition again and again, so it remembers these.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tracker.engine.effects.steadiness import MAX_REMEMBERED, Steady, facts_read, lasting_key
from tracker.engine.zones import prices
from tracker.engine.zones.content.abilities import Ability
from tracker.engine.zones.content.terms import ATTRIBUTES
from tracker.engine.zones.dialect import syntax as own
from tracker.engine.zones.rules import attacks, stats
from tracker.engine.zones.rules.forecast import forecast
from tracker.engine.zones.state import ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

#: What stays the same for the same two `_condition_of`s.
_STEADY = Steady(
    (own.Against, own.ByLevel, own.DamageIs, own.UsedUp, own.Using, own.UsingNamed, own.Wears),
    frozenset({"sl", "level", "stacks", "statuses", "max hp", "max mp", "crisis score", "hr", *ATTRIBUTES}),
)


@dataclass(frozen=True, slots=True)
class Prospect:
    """One use of an ability on one foe that it can reach."""

    #: Who would take it.
    bearer: str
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
    if len(memo) > MAX_REMEMBERED:
        memo.clear()
    if (facts := memo.get("facts")) is None:
        facts = memo["facts"] = facts_read(battle.content.index) | (battle.heard & {"flying"})
    # With less in the key, it is met again sooner. Of the user's zone, its sums read only the far backline.
    crisis = "crisis" in facts or "flying" in facts
    place = (user.zone, user.guarding) if facts or user.seals else user.footing(user.zone) < 0
    rows, mine = [], (_condition_of(battle, user, crisis), place)
    for foe in foes:
        key = mine, _condition_of(battle, foe, crisis), foe.zone, foe.guarding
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
        odds.hit,
        tuple(odds.outcomes),
        odds.damage,
        min(damages),
        max(damages),
        len(statuses) * prices.STATUS + len(seals) * prices.SEAL,
    )


def _others_have_a_say(battle: "ZonesBattle") -> bool:
    return bool([one for one in battle.fighters if one.covering or one.protecting])


def _condition_of(battle: "ZonesBattle", one: ZonesFighter, crisis: bool) -> Hashable:
    """What play can change of a fighter and a forecast reads, besides its zone and its Guard."""
    basics = one.id, one.origin, (crisis or one.flying) and one.crisis, one.landed
    if not (one.statuses or one.seals or one.own_statuses or one.granted):
        return basics
    return (
        basics,
        *one.statuses,
        None,
        *one.seals,
        None,
        *one.own_statuses,
        lasting_key(one, battle.fight.round),
    )


def _is_steady(battle: "ZonesBattle", fighter: ZonesFighter, means: list[Means]) -> bool:
    memo = battle.memo
    assert memo is not None
    key = (
        "steady",
        bool(means),
        fighter.origin,
        *fighter.own_statuses,
        lasting_key(fighter, battle.fight.round),
    )
    if key not in memo:
        memo[key] = _STEADY.holds(battle.effects, fighter, [one.key for one in means])
    return bool(memo[key])
