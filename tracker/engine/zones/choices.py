"""All that a fighter could do with its turn, each priced in HP."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from tracker.engine.core.content.fields import OPPOSITE
from tracker.engine.core.encounters import aiming
from tracker.engine.core.events import Did
from tracker.engine.zones import prices
from tracker.engine.zones.content.abilities import Consumable, Payload
from tracker.engine.zones.content.terms import ATTRIBUTES, BACKLINE, ZONES
from tracker.engine.zones.moments import Situation
from tracker.engine.zones.prospects import Means, Prospect, means_of, prospect, prospects
from tracker.engine.zones.rules import actions, attacks, companions, conditions, field, stats, strikes
from tracker.engine.zones.rules.checks import sizes_of
from tracker.engine.zones.rules.forecast import losses, successes
from tracker.engine.zones.rules.hits import blow_of
from tracker.engine.zones.state import Clock, ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

#: What an action is worth, and what takes it.
Choice = tuple[float, Callable[[], None]]
Priced = list[tuple[float, ZonesFighter]]


def best_choice(battle: "ZonesBattle", fighter: ZonesFighter) -> Choice:
    best: Choice = 0.1, partial(_from_safety, battle, fighter, guard)
    foes = aiming.in_sight(battle.standing(OPPOSITE[fighter.side]))
    for actor in (fighter, *companions.companions_of(battle, fighter)):
        means = means_of(battle, actor)
        rows = prospects(battle, actor, means, foes)
        foes_in_order = aiming.order_of_foes(battle, actor, foes)
        for at, one in enumerate(means):
            if one.ability.mp > actor.mp and "cost" not in battle.heard:
                continue
            if one.hostile:
                priced = [
                    (harm_worth(battle, actor, one, foe, row[at]), foe)
                    for foe, row in zip(foes, rows, strict=True)
                    if row[at]
                ]
            else:
                priced = _priced_for_allies(battle, actor, one)
            best = _better_use(battle, actor, one, priced, foes_in_order, best) or best
    for choice in (*_consumables(battle, fighter, foes, best[0]), *_objectives(battle, fighter)):
        if choice[0] > best[0]:
            best = choice
    return best


def best_use(battle: "ZonesBattle", fighter: ZonesFighter, key: attacks.Key) -> Choice | None:
    """The same for one ability, however little good it does."""
    means, foes = Means.of(battle, key), aiming.in_sight(battle.standing(OPPOSITE[fighter.side]))
    if means.hostile:
        found = [(prospect(battle, fighter, means, foe), foe) for foe in foes]
        priced = [(harm_worth(battle, fighter, means, foe, one), foe) for one, foe in found if one]
    else:
        priced = _priced_for_allies(battle, fighter, means, anyone=True)
    if all(price <= 0 for price, _ in priced):
        priced = [(1.0, target) for _, target in priced]
    return _better_use(battle, fighter, means, priced, aiming.order_of_foes(battle, fighter, foes), None)


def guard(battle: "ZonesBattle", fighter: ZonesFighter) -> None:
    if actions.forbidden(battle, fighter, "guard"):
        battle.emit(Did(fighter.id, "passes"))
    else:
        actions.guard(battle, fighter, None)


def _from_safety(
    battle: "ZonesBattle", fighter: ZonesFighter, act: Callable[..., None], *details: object
) -> None:
    """Acts from the zone with the fewest hazards, its own backline if that is one."""
    if "legs" not in fighter.seals:
        home = BACKLINE[fighter.side]
        perils = [zone for one in battle.fight.hazards if one.spares != fighter.side for zone in one.zones]
        field.move(battle, fighter, min(ZONES if home == ZONES[0] else ZONES[::-1], key=perils.count))
    act(battle, fighter, *details)


# Attacks and spells.


def harm_worth(
    battle: "ZonesBattle", user: ZonesFighter, means: Means, foe: ZonesFighter, odds: Prospect | None
) -> float:
    """A blow earns its share of the foe's fall, so a side finishes what it has begun."""
    assert odds is not None
    bearer = battle.by_id[odds.bearer]
    if odds.least >= 0 and odds.most < bearer.hp and not bearer.ward:
        lost, fall = odds.mean, 0.0
    else:
        lost, fall = losses(bearer, odds.outcomes)
    besides = odds.afflictions
    if means.has_sentences:
        besides += battle.effects.worth_of_hit(user, means.key, foe)
    return lost + prices.FALL * (lost / (bearer.hp or 1) + fall) / 2 + (odds.hit - fall) * besides


def help_worth(battle: "ZonesBattle", payload: Payload, ally: ZonesFighter) -> float:
    worth = prices.healing(battle.plan, payload.heals, ally) if payload.heals else 0.0
    if payload.restores and ally.spells and ally.mp < 10:
        worth += min(payload.restores, ally.max_mp - ally.mp) * prices.MP * 2
    if cures := payload.cures:
        worth += prices.STATUS * len(
            [name for name in conditions.ailments(ally) if "all" in cures or name in cures]
        )
    return worth


def _priced_for_allies(
    battle: "ZonesBattle", user: ZonesFighter, means: Means, anyone: bool = False
) -> Priced:
    """Those whom it would help or, if `anyone` will do, all that it can reach."""
    priced = []
    for ally in attacks.meant_for(battle, user, means.ability):
        price = help_worth(battle, means.ability, ally)
        if means.has_sentences:
            price += battle.effects.worth_of_hit(user, means.key, ally)
        if (price > 0 or anyone) and not attacks.out_of_reach(battle, user, means.key, ally):
            priced.append((price, ally))
    return priced


def _better_use(
    battle: "ZonesBattle",
    user: ZonesFighter,
    means: Means,
    priced: Priced,
    order: aiming.Order,
    to_beat: Choice | None,
) -> Choice | None:
    """The best way to use an ability on those targets, unless that is no better than `to_beat`."""
    at_most = 0.0
    for price, _ in priced:
        at_most += max(0.0, price)
    key, ability = means.key, means.ability
    if not priced or (to_beat and at_most <= to_beat[0]) or attacks.unable(battle, user, key):
        return None
    required = attacks.required_target(battle, user, key)
    priced = [pair for pair in priced if pair[0] > 0 or pair[1] is required]
    priced = order.sorted(priced) if means.hostile else sorted(priced, key=lambda pair: -pair[0])
    if required:
        priced.sort(key=lambda pair: pair[1] is not required)
    most = attacks.most_targets(battle, user, key) if len(priced) > 1 else 1
    groups = [priced[:most]] if most == 1 or not means.melee else _by_zone(user, means, priced, most)
    if required or (means.hostile and order.places):
        del groups[1:]
    best = None
    for group in filter(None, groups):
        while len(group) > 1 and attacks.unable(battle, user, key, len(group)):
            group.pop()
        worth = sum([price for price, _ in group]) - ability.cost(len(group)) * prices.MP
        if means.hostile and order.strays(group[0][1]):
            worth *= aiming.OFF_PLAN
        if to_beat is None or worth > to_beat[0]:
            targets = [target for _, target in group]
            act = partial(_use, battle, user) if means.melee else partial(_from_safety, battle, user, _use)
            best = to_beat = worth, partial(act, key, targets)
    return best


def _by_zone(user: ZonesFighter, means: Means, priced: Priced, most: int) -> list[Priced]:
    groups: dict[str, Priced] = {}
    for pair in priced:
        groups.setdefault(attacks.zone_for(user, means.ability, pair[1]), []).append(pair)
    return [group[:most] for group in groups.values()]


def _use(battle: "ZonesBattle", fighter: ZonesFighter, key: attacks.Key, targets: list[ZonesFighter]) -> None:
    battle.fight.aimed_at += [one.id for one in targets if one.side != fighter.side]
    # A rule may go by the zone that it has just left.
    if "unusable" in battle.heard and attacks.objection(battle, fighter, key, targets):
        guard(battle, fighter)
    else:
        strikes.begin(battle, fighter, key, targets)


# Consumables and clocks.


def _consumables(
    battle: "ZonesBattle", fighter: ZonesFighter, foes: list[ZonesFighter], to_beat: float
) -> Iterator[Choice]:
    if not fighter.ip:
        return
    allies = battle.standing(fighter.side)
    for id, item in actions.consumables(battle.content).items():
        price = item.ip * prices.IP
        if item.ip > fighter.ip or (item.damage is not None and 2 * item.damage - price <= to_beat):
            continue
        for target in allies if item.damage is None else foes:
            worth, kind = (
                (help_worth(battle, item, target), None)
                if item.damage is None
                else _thrown(battle, fighter, item, target)
            )
            if worth - price > to_beat and not actions.against_consuming(battle, fighter, item):
                yield worth - price, partial(actions.consume, battle, fighter, id, target, kind)


def _thrown(
    battle: "ZonesBattle", user: ZonesFighter, item: Consumable, foe: ZonesFighter
) -> tuple[float, str]:
    """Its damage, and the type that it is best made with."""
    kinds = item.types or [item.type]
    kind = next((kind for kind in kinds if "vulnerable" in stats.affinities(battle, foe, kind)), kinds[0])
    return min(blow_of(battle, item.damage or 0, kind, foe, Situation(user.id)).felt(0), foe.hp), kind


def best_pair(battle: "ZonesBattle", fighter: ZonesFighter) -> str:
    first, second = sorted(ATTRIBUTES, key=lambda attribute: -stats.die(battle, fighter, attribute))[:2]
    return f"{first}+{second}"


def _objectives(battle: "ZonesBattle", fighter: ZonesFighter) -> Iterator[Choice]:
    for clock in battle.fight.clocks:
        if clock.full or not field.serves(clock, fighter.side):
            continue
        section = _section_worth(battle, fighter, clock)
        if section <= 0 or actions.forbidden(battle, fighter, "objective"):
            continue
        pair = best_pair(battle, fighter)
        sizes = sizes_of(battle, fighter, pair)
        sections = sum(
            chance for margin in (0, 3, 6) for _, chance in successes(sizes, clock.difficulty + margin)
        )
        task = actions.Objective(fighter.id, clock.name, pair, clock.difficulty)
        worth = min(sections, clock.sections - clock.filled) * section
        yield worth, partial(_from_safety, battle, fighter, _queue, task)


def _queue(battle: "ZonesBattle", _: ZonesFighter, task: actions.Objective) -> None:
    battle.then(task)


def _section_worth(battle: "ZonesBattle", fighter: ZonesFighter, clock: Clock) -> float:
    """Each empty section has its share of what the full clock would save."""
    if fighter.side == "party" and clock.name in battle.plan.ignored_clocks:
        return 0
    if fighter.side == "party" and clock.name in battle.plan.rushed_clocks:
        return prices.CALLED_FOR
    foes, left = battle.standing(OPPOSITE[fighter.side]), clock.sections - clock.filled
    if clock.wins:
        return sum(foe.hp + prices.FALL for foe in foes) / left
    allies = battle.standing(fighter.side)
    each_round = sum(
        (hazard.damage or prices.STATUS)
        * len([one for one in allies if field.threatens(hazard, one, one.zone)])
        for hazard in field.stopped_by(battle, clock)
    )
    rounds_to_come = sum([foe.hp for foe in foes]) / (prices.ATTACK * max(1, len(allies)))
    return each_round * rounds_to_come / left
