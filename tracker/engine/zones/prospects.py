"""What a fighter's attacks and spells could do to a foe, whatever HP that foe has.

A simulation meets the same two fighters in the same condition again and again, so it remembers these.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tracker.engine.core.content.fields import OPPOSITE
from tracker.engine.effects.steadiness import MAX_REMEMBERED, Steady, facts_read, lasting_key
from tracker.engine.zones import prices
from tracker.engine.zones.content.abilities import Ability
from tracker.engine.zones.content.terms import ATTRIBUTES, BACKLINE
from tracker.engine.zones.dialect import syntax as own
from tracker.engine.zones.dialect.words import SPECIES
from tracker.engine.zones.rules import attacks, stats
from tracker.engine.zones.rules.forecast import forecast
from tracker.engine.zones.state import ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

#: What stays the same for the same two `_condition_of`s.
_STEADY = Steady(
    (own.Against, own.ByLevel, own.DamageIs, own.Using, own.UsingNamed, own.Wears),
    frozenset({"sl", "level", "stacks", "statuses", "max hp", "max mp", "crisis score", "hr", *ATTRIBUTES}),
    frozenset(
        {"crisis", "guarding", "flying", "frontline", "own backline", "enchanted", "covering", "bonded"}
        | {"hit", "missed", "sole target", "someone's doing", "its weakness", "on itself"}
        | {"critical", "fumble", "doubles", "even", "odd"}
        | {"villain", "soldier", "elite", "champion", *SPECIES}
    ),
    unread=frozenset({"unusable"}),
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
    for_itself: bool
    melee: bool
    has_sentences: bool
    mp: int
    most_targets: int

    @classmethod
    def of(cls, battle: "ZonesBattle", key: attacks.Key) -> "Means":
        ability, profile = attacks.ability_at(battle.content, key), battle.content.profile(*key)
        return cls(
            key,
            ability,
            hostile=ability.aim == "enemy",
            for_itself=ability.aim == "self",
            melee=ability.range == "melee",
            has_sentences=bool(profile and profile.effects),
            mp=ability.mp,
            most_targets=ability.most_targets,
        )


class Outlook(dict[str, list[Prospect | None]]):
    """By a foe's id, a prospect for each of a user's `means`, or None. They are made when first asked for."""

    __slots__ = ("_crisis", "_remembered", "battle", "means", "user")

    def __init__(self, battle: "ZonesBattle", user: ZonesFighter, only: list[Means] | None = None) -> None:
        self.battle, self.user, memo = battle, user, battle.memo
        self._remembered: dict[Hashable, list[Prospect | None]] | None = None
        if only or memo is None or _others_have_a_say(battle):
            self.means = only or _means_of(battle, user)
            return
        if (facts := memo.get("facts")) is None:
            facts = memo["facts"] = facts_read(battle.content.index) | (battle.heard & {"flying"})
        # With less in the key, it is met again sooner. Of its zone, its sums read only the far backline.
        self._crisis = "crisis" in facts or "flying" in facts
        place = (
            (user.zone, user.guarding) if facts or user.seals else user.zone == BACKLINE[OPPOSITE[user.side]]
        )
        key = _condition_of(battle, user, self._crisis), place
        if (known := memo.get(key)) is None:
            if len(memo) > MAX_REMEMBERED:
                memo.clear()
            means = _means_of(battle, user)
            known = memo[key] = means, {} if _is_steady(battle, user, means) else None
        self.means, self._remembered = known

    @property
    def remembers(self) -> bool:
        return self._remembered is not None

    def __missing__(self, id: str) -> list[Prospect | None]:
        battle, foe, remembered = self.battle, self.battle.by_id[id], self._remembered
        if remembered is None:
            return self.setdefault(id, self._row(foe))
        key = _condition_of(battle, foe, self._crisis), foe.zone, foe.guarding
        if (row := remembered.get(key)) is None:
            row = self._row(foe)
            if _is_steady(battle, foe, []):
                remembered[key] = row
        self[id] = row
        return row

    def _row(self, foe: ZonesFighter) -> list[Prospect | None]:
        return [prospect(self.battle, self.user, one, foe) for one in self.means]


def _means_of(battle: "ZonesBattle", fighter: ZonesFighter) -> list[Means]:
    return [Means.of(battle, one) for one in attacks.repertoire(battle, fighter)]


def _others_have_a_say(battle: "ZonesBattle") -> bool:
    return battle.has_bodyguards and any(one.covering or one.protecting for one in battle.fighters)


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


def steady_key(battle: "ZonesBattle", one: ZonesFighter) -> Hashable:
    """What stands for all that a fighter's own numbers depend on. None if they cannot be remembered."""
    if battle.memo is None or not _is_steady(battle, one, []):
        return None
    return _condition_of(battle, one, crisis=True), one.zone, one.guarding, one.covering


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
        fighter.id,
        fighter.origin,
        *fighter.own_statuses,
        lasting_key(fighter, battle.fight.round),
    )
    if key not in memo:
        memo[key] = _STEADY.holds(battle.effects, fighter, [one.key for one in means])
    return bool(memo[key])
