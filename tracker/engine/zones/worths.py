"""What one action is worth on each of its targets, in HP."""

from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING

from tracker.engine.zones import prices
from tracker.engine.zones.content.abilities import Consumable, Payload
from tracker.engine.zones.content.terms import ATTRIBUTES
from tracker.engine.zones.moments import Situation
from tracker.engine.zones.prospects import Means, Outlook, Prospect
from tracker.engine.zones.rules import attacks, conditions, field, stats
from tracker.engine.zones.rules.forecast import Sizes, losses, successes
from tracker.engine.zones.rules.hits import blow_of
from tracker.engine.zones.state import Clock, ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

Priced = list[tuple[float, ZonesFighter]]
#: By how much an Objective check has to meet its difficulty, for each section.
MARGINS = (0, 3, 6)


def of_harm(outlook: Outlook, at: int, foes: list[ZonesFighter]) -> Priced:
    """For one of an outlook's means, on the foes that it can reach."""
    priced = []
    for foe in foes:
        if odds := outlook[foe.id][at]:
            priced.append((of_a_blow(outlook.battle, outlook.user, outlook.means[at], foe, odds), foe))
    return priced


def of_a_blow(
    battle: "ZonesBattle", user: ZonesFighter, means: Means, foe: ZonesFighter, odds: Prospect
) -> float:
    """It earns its share of the foe's fall, so a side finishes what it has begun."""
    bearer = battle.by_id[odds.bearer]
    if odds.least >= 0 and odds.most < bearer.hp and not bearer.ward:
        lost, fall = odds.mean, 0.0
    else:
        lost, fall = losses(bearer, odds.outcomes)
    besides = odds.afflictions
    if means.has_sentences:
        besides += battle.effects.worth_of_hit(user, means.key, foe)
    return lost + prices.FALL * (lost / (bearer.hp or 1) + fall) / 2 + (odds.hit - fall) * besides


def of_help(
    battle: "ZonesBattle", payload: Payload, allies: list[ZonesFighter], all_of_them: bool = False
) -> Priced:
    """By its keys alone, on those whom it would help."""
    heals, restores, cures, priced = payload.heals, payload.restores, payload.cures, []
    for ally in allies:
        worth = prices.healing(battle.plan, heals, ally) if heals and ally.hp < ally.max_hp else 0.0
        if restores and ally.spells and ally.mp < 10:
            worth += min(restores, ally.max_mp - ally.mp) * prices.MP * 2
        if cures and (ally.statuses or ally.seals or ally.own_statuses):
            cured = [name for name in conditions.ailments(ally) if "all" in cures or name in cures]
            worth += prices.STATUS * len(cured)
        if worth or all_of_them:
            priced.append((worth, ally))
    return priced


def of_support(
    battle: "ZonesBattle", user: ZonesFighter, means: Means, allies: list[ZonesFighter], anyone: bool = False
) -> Priced:
    """On those whom it would help or, if `anyone` will do, on all that it can reach."""
    meant, priced = [user] if means.for_itself else allies, []
    for price, ally in of_help(battle, means.ability, meant, anyone or means.has_sentences):
        if means.has_sentences:
            price += battle.effects.worth_of_hit(user, means.key, ally)
        if (price > 0 or anyone) and not attacks.out_of_reach(battle, user, means.key, ally):
            priced.append((price, ally))
    return priced


def consumables(battle: "ZonesBattle") -> list[tuple[str, Consumable, int, float]]:
    """Each with its id, its IP, and the most that it can be worth."""
    return [(id, item, item.ip, _at_most(item)) for id, item in battle.content.inventory.items()]


def _at_most(item: Consumable) -> float:
    if item.damage is not None:
        return 2 * item.damage
    return inf if item.heals or item.cures else item.restores * prices.MP * 2


def of_throwing(battle: "ZonesBattle", user: ZonesFighter, item: Consumable, foe: ZonesFighter) -> float:
    blow = blow_of(battle, item.damage or 0, best_type(battle, item, foe), foe, Situation(user.id))
    return min(blow.felt(0), foe.hp)


def best_type(battle: "ZonesBattle", item: Consumable, foe: ZonesFighter) -> str:
    kinds = item.types or [item.type]
    return next((kind for kind in kinds if "vulnerable" in stats.affinities(battle, foe, kind)), kinds[0])


def of_a_section(
    battle: "ZonesBattle", clock: Clock, allies: list[ZonesFighter], foes: list[ZonesFighter]
) -> float:
    """Each empty section has its share of what the full clock would save."""
    if allies[0].side == "party" and clock.name in battle.plan.ignored_clocks:
        return 0
    if allies[0].side == "party" and clock.name in battle.plan.rushed_clocks:
        return prices.CALLED_FOR
    foes_hp, left = sum([foe.hp for foe in foes]), clock.sections - clock.filled
    if clock.wins:
        return (foes_hp + prices.FALL * len(foes)) / left
    each_round = 0.0
    for hazard in field.stopped_by(battle, clock):
        each_round += (hazard.damage or prices.STATUS) * len(field.caught_by(hazard, allies))
    rounds_to_come = foes_hp / (prices.ATTACK * len(allies))
    return each_round * rounds_to_come / left


def best_pair(battle: "ZonesBattle", fighter: ZonesFighter) -> str:
    first, second = sorted(ATTRIBUTES, key=lambda attribute: -stats.die(battle, fighter, attribute))[:2]
    return f"{first}+{second}"


@lru_cache(maxsize=256)
def sections(sizes: Sizes, difficulty: int) -> float:
    """How many an Objective check fills, on average."""
    return sum(chance for margin in MARGINS for _, chance in successes(sizes, difficulty + margin))
