"""A sensible turn for either side: each possible action is priced in HP, and the dearest is taken.

It spends no Fabula or Ultima Points, and draws nothing from the fight's chance, so a step that it took
can be taken again for a point.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from tracker.engine.core import offers
from tracker.engine.core.agenda import Task
from tracker.engine.core.chance import Chance
from tracker.engine.core.content.fields import OPPOSITE, SIDES
from tracker.engine.core.encounters import aiming, patterns
from tracker.engine.core.encounters.events import PassedOver
from tracker.engine.core.events import Did
from tracker.engine.core.tagged import tagged
from tracker.engine.zones.content.abilities import Payload
from tracker.engine.zones.content.terms import ATTRIBUTES, BACKLINE, ZONES
from tracker.engine.zones.moments import Situation
from tracker.engine.zones.prices import FALL, HEALING, IP, MP, SEAL, SECTION, STATUS
from tracker.engine.zones.rules import actions, attacks, companions, conditions, field, stats, strikes, turns
from tracker.engine.zones.rules.checks import sizes_of
from tracker.engine.zones.rules.forecast import forecast, successes
from tracker.engine.zones.rules.hits import blow_of
from tracker.engine.zones.state import Clock, ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

#: How far a whim moves the price of a target, so that a side does not always gang up on one.
WHIM = 0.3

Plan = tuple[float, Callable[[], None]]


def play_sensibly(battle: "ZonesBattle") -> None:
    """One turn of a simulated fight, with every "you may" of both sides decided as it comes."""
    battle.fight.app_decides = list(SIDES)
    if battle.fight.offers and any([offers.take_wise_ones(battle, side) for side in SIDES]):  # noqa: C419
        return
    if fighter := battle.active():
        take_turn(battle, fighter)


def take_turn(battle: "ZonesBattle", fighter: ZonesFighter) -> None:
    if turns.lost_action(battle, fighter):
        battle.then(turns.Pass(fighter.id))
        return
    turns.begin_turn(battle, fighter)
    act(battle, fighter)
    turns.finish_turn(battle, fighter)


def ranked(battle: "ZonesBattle", fighter: ZonesFighter, key: attacks.Key) -> list[ZonesFighter]:
    """Whom an ability could be meant for, the best target first and those out of its reach last."""
    ability, required = attacks.ability_at(battle.content, key), attacks.required_target(battle, fighter, key)

    def worth(target: ZonesFighter) -> tuple[bool, bool, float]:
        price = _worth(battle, fighter, key, target) + (
            0 if ability.aim == "enemy" else need(ability, target)
        )
        return not attacks.out_of_reach(battle, fighter, key, target), target is required, price

    return sorted(attacks.meant_for(battle, fighter, ability), key=worth, reverse=True)


def need(payload: Payload, ally: ZonesFighter) -> float:
    """How much good something would do, in Crisis or not."""
    healed, restored = min(payload.heals, ally.max_hp - ally.hp), min(payload.restores, ally.max_mp - ally.mp)
    return _help(payload, ally) + healed + restored


def act(battle: "ZonesBattle", fighter: ZonesFighter) -> None:
    if fighter.down:  # to something that came with the start of its turn
        return
    entry = patterns.entry_due(battle, fighter)
    if entry is None or (entry and not _follow(battle, fighter, entry)):
        _choose(battle, fighter)
    elif not entry:
        battle.emit(Did(fighter.id, "passes"))


@tagged("zones.follow_pattern")
class FollowPattern(Task):
    """The rest of a pattern's entry, which is aimed once the part before it has landed."""

    fighter: str
    rest: list[str]

    def run(self, battle: "ZonesBattle") -> None:
        if fighter := battle.able(self.fighter):
            _follow(battle, fighter, self.rest)


def _follow(battle: "ZonesBattle", fighter: ZonesFighter, entry: Sequence[str]) -> bool:
    """Plays what it can of a pattern's entry (E8). False if that is nothing."""
    for number, id in enumerate(entry, 1):
        tables = ("attacks", "spells", "actions")
        table = next((table for table in tables if id in battle.content.table(table)), None)
        if table is None:
            _guard(battle, fighter)
        elif plans := list(_uses(battle, fighter, (table, id), _whims(battle), whatever_good=True)):
            max(plans, key=lambda plan: plan[0])[1]()
        else:
            reason = attacks.unable(battle, fighter, (table, id))
            why_not = reason.text if reason else "There is nobody in reach to use it on."
            battle.emit(PassedOver(fighter.id, attacks.ability_at(battle.content, (table, id)).name, why_not))
            continue
        if rest := list(entry[number:]):
            battle.then(FollowPattern(fighter.id, rest))
        return True
    return False


def _whims(battle: "ZonesBattle") -> dict[str, float]:
    chance = Chance(~battle.fight.chance.seed, battle.fight.checks_rolled * 16)
    return {other.id: 1 + WHIM * chance.below(100) / 100 for other in battle.fighters}


def _choose(battle: "ZonesBattle", fighter: ZonesFighter) -> None:
    whims = _whims(battle)
    plans: list[Plan] = [
        *(
            plan
            for actor in (fighter, *companions.companions_of(battle, fighter))
            for key in attacks.repertoire(battle, actor)
            for plan in _uses(battle, actor, key, whims)
        ),
        *_consumables(battle, fighter),
        *_objectives(battle, fighter),
        (0.1, partial(_from_safety, battle, fighter, partial(_guard, battle, fighter))),
    ]
    max(plans, key=lambda plan: plan[0])[1]()


def _guard(battle: "ZonesBattle", fighter: ZonesFighter) -> None:
    if actions.forbidden(battle, fighter, "guard"):
        battle.emit(Did(fighter.id, "passes"))
    else:
        actions.guard(battle, fighter, None)


def _from_safety(battle: "ZonesBattle", fighter: ZonesFighter, act: Callable[[], None]) -> None:
    """Acts from the zone with the fewest hazards, its own backline if that is one."""
    if "legs" not in fighter.seals:
        hazards = battle.fight.hazards
        zones = ZONES if BACKLINE[fighter.side] == ZONES[0] else ZONES[::-1]
        safest = min(zones, key=lambda zone: sum(field.threatens(one, fighter, zone) for one in hazards))
        field.move(battle, fighter, safest)
    act()


def _help(payload: Payload, ally: ZonesFighter) -> float:
    healed = min(payload.heals, ally.max_hp - ally.hp) * HEALING if ally.crisis else 0
    restored = min(payload.restores, ally.max_mp - ally.mp) * MP * 2 if ally.spells and ally.mp < 10 else 0
    cured = [name for name in conditions.ailments(ally) if "all" in payload.cures or name in payload.cures]
    return healed + restored + len(cured) * STATUS


def _worth(battle: "ZonesBattle", fighter: ZonesFighter, key: attacks.Key, target: ZonesFighter) -> float:
    ability = attacks.ability_at(battle.content, key)
    sentences = battle.effects.worth_of_hit(fighter, key, target)
    if ability.aim != "enemy":
        return _help(ability, target) + sentences
    odds = forecast(battle, fighter, key, target)
    new = [
        one
        for one in ability.inflicts
        if one not in target.statuses and not stats.immune(battle, target, one)
    ]
    seals = [part for part in ability.seals if part not in target.seals]
    besides = len(new) * STATUS + len(seals) * SEAL + sentences
    return odds.hp_loss + odds.fall * FALL + (odds.hit - odds.fall) * besides


def _uses(
    battle: "ZonesBattle",
    fighter: ZonesFighter,
    key: attacks.Key,
    whims: dict[str, float],
    whatever_good: bool = False,
) -> Iterator[Plan]:
    if attacks.unable(battle, fighter, key):
        return
    ability = attacks.ability_at(battle.content, key)
    hostile, required = ability.aim == "enemy", attacks.required_target(battle, fighter, key)
    priced = [
        (_worth(battle, fighter, key, target) * (whims[target.id] if hostile else 1), target)
        for target in attacks.reachable(battle, fighter, key)
    ]
    priced = [pair for pair in priced if pair[0] > 0 or pair[1] is required] or (
        priced if whatever_good else []
    )
    by_aim = hostile and not aiming.gangs_up(fighter)
    priced = (
        aiming.priced_in_order(battle, fighter, priced)
        if by_aim
        else sorted(priced, key=lambda pair: -pair[0])
    )
    groups: dict[str, list[tuple[float, ZonesFighter]]] = {}
    for pair in sorted(priced, key=lambda pair: pair[1] is not required) if required else priced:
        groups.setdefault(attacks.zone_for(fighter, ability, pair[1]), []).append(pair)
    for group in list(groups.values())[: 1 if by_aim or required else None]:
        best = group[: attacks.most_targets(battle, fighter, key) if len(group) > 1 else 1]
        while len(best) > 1 and attacks.unable(battle, fighter, key, len(best)):
            best.pop()
        use = partial(_use, battle, fighter, key, [target for _, target in best])
        worth = sum(price for price, _ in best) - ability.cost(len(best)) * MP
        yield worth, use if ability.range == "melee" else partial(_from_safety, battle, fighter, use)


def _use(battle: "ZonesBattle", fighter: ZonesFighter, key: attacks.Key, targets: list[ZonesFighter]) -> None:
    battle.fight.aimed_at += [one.id for one in targets if one.side != fighter.side]
    if attacks.objection(battle, fighter, key, targets):  # by a rule that goes by the zone that it has left
        _guard(battle, fighter)
    else:
        strikes.use(battle, fighter, key, targets)


def _consumables(battle: "ZonesBattle", fighter: ZonesFighter) -> Iterator[Plan]:
    for id, item in actions.consumables(battle.content).items() if fighter.ip else ():
        if actions.against_consuming(battle, fighter, item):
            continue
        for target in battle.standing(fighter.side if item.damage is None else OPPOSITE[fighter.side]):
            worth, kind = _help(item, target), None
            if item.damage is not None:
                kind = max(
                    item.types or [item.type],
                    key=lambda kind: "vulnerable" in stats.affinities(battle, target, kind),
                )
                worth = min(
                    blow_of(battle, item.damage, kind, target, Situation(fighter.id)).felt(0), target.hp
                )
            if worth > item.ip * IP:
                yield worth - item.ip * IP, partial(actions.consume, battle, fighter, id, target, kind)


def best_pair(battle: "ZonesBattle", fighter: ZonesFighter) -> str:
    first, second = sorted(ATTRIBUTES, key=lambda attribute: -stats.die(battle, fighter, attribute))[:2]
    return f"{first}+{second}"


def _objectives(battle: "ZonesBattle", fighter: ZonesFighter) -> Iterator[Plan]:
    """A side works on the clocks that win it the fight; the party, also on those that end a hazard."""
    for clock in battle.fight.clocks:
        if clock.full or not ((clock.wins or clock.stops) and field.serves(clock, fighter.side)):
            continue
        if actions.forbidden(battle, fighter, "objective"):
            return
        pair = best_pair(battle, fighter)
        sizes = sizes_of(battle, fighter, pair)
        sections = sum(
            chance for margin in (0, 3, 6) for _, chance in successes(sizes, clock.difficulty + margin)
        )
        task = actions.Objective(fighter.id, clock.name, pair, clock.difficulty)
        worth = min(sections, clock.sections - clock.filled) * _section(battle, clock)
        yield worth, partial(_from_safety, battle, fighter, partial(battle.then, task))


def _section(battle: "ZonesBattle", clock: Clock) -> float:
    """A clock that wins saves the trouble of felling every foe, and each empty section has its share."""
    if not clock.wins:
        return SECTION
    return sum(foe.hp + FALL for foe in battle.standing(OPPOSITE[clock.wins])) / (
        clock.sections - clock.filled
    )
