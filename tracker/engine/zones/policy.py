"""A sensible turn for either side: each possible action is priced in HP, and the dearest is taken.

It spends no Fabula or Ultima Points, and draws no luck from the fight, so a step that it took can be
taken again for a point.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from tracker.engine.core.agenda import Task
from tracker.engine.core.chance import Chance
from tracker.engine.core.content.fields import OPPOSITE
from tracker.engine.core.encounters import aiming, patterns
from tracker.engine.core.encounters.events import PassedOver
from tracker.engine.core.events import Did
from tracker.engine.core.tagged import tagged
from tracker.engine.zones.content.abilities import Ability, Effect
from tracker.engine.zones.content.terms import ATTRIBUTES, BACKLINE, ZONES
from tracker.engine.zones.rules import actions, attacks, field, turns
from tracker.engine.zones.rules.checks import sizes_of
from tracker.engine.zones.rules.conditions import unable
from tracker.engine.zones.rules.forecast import forecast, successes
from tracker.engine.zones.state import Clock, ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

#: What things are worth, in HP.
FALL, STATUS, SEAL, MP, IP, SECTION = 20.0, 4.0, 7.0, 0.15, 2.0, 9.0
#: Healing is worth this much of its HP to someone in Crisis, and nothing to anyone else.
HEALING = 0.7
#: How far a whim moves the price of a target, so that a side does not always gang up on one.
WHIM = 0.3

Plan = tuple[float, Callable[[], None]]


def take_turn(battle: "ZonesBattle", fighter: ZonesFighter) -> None:
    turns.begin_turn(battle, fighter)
    act(battle, fighter)
    turns.finish_turn(battle, fighter)


def ranked(battle: "ZonesBattle", fighter: ZonesFighter, ability: Ability) -> list[ZonesFighter]:
    """Whom an ability could be meant for, the best target first and those out of its reach last."""

    def worth(target: ZonesFighter) -> tuple[bool, float]:
        price = _harm(battle, fighter, ability, target) if ability.aim == "enemy" else need(ability, target)
        return not attacks.out_of_reach(battle, fighter, ability, target), price

    return sorted(attacks.meant_for(battle, fighter, ability), key=worth, reverse=True)


def need(effect: Effect, ally: ZonesFighter) -> float:
    """How much good an effect would do, in Crisis or not."""
    return (
        _help(effect, ally)
        + min(effect.heals, ally.max_hp - ally.hp)
        + min(effect.restores, ally.max_mp - ally.mp)
    )


def act(battle: "ZonesBattle", fighter: ZonesFighter) -> None:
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
        table = next((table for table in ("attacks", "spells") if id in battle.content.table(table)), None)
        if table is None:
            actions.guard(battle, fighter, None)
        elif plans := list(_uses(battle, fighter, (table, id), _whims(battle), whatever_good=True)):
            max(plans, key=lambda plan: plan[0])[1]()
        else:
            ability = attacks.ability_at(battle.content, (table, id))
            why_not = unable(fighter, ability) or "There is nobody in reach to use it on."
            battle.emit(PassedOver(fighter.id, ability.name, why_not))
            continue
        if rest := list(entry[number:]):
            battle.then(FollowPattern(fighter.id, rest))
        return True
    return False


def _whims(battle: "ZonesBattle") -> dict[str, float]:
    chance = Chance(~battle.fight.chance.seed, battle.fight.checks_rolled * 16)
    return {other.id: 1 + WHIM * chance.below(100) / 100 for other in battle.fighters}


def _choose(battle: "ZonesBattle", fighter: ZonesFighter) -> None:
    fancy = _whims(battle)
    plans: list[Plan] = [
        *(plan for key in attacks.repertoire(fighter) for plan in _uses(battle, fighter, key, fancy)),
        *_consumables(battle, fighter),
        *_objectives(battle, fighter),
        (0.1, partial(_from_safety, battle, fighter, partial(actions.guard, battle, fighter, None))),
    ]
    max(plans, key=lambda plan: plan[0])[1]()


def _from_safety(battle: "ZonesBattle", fighter: ZonesFighter, deed: Callable[[], None]) -> None:
    """Acts from the zone with the fewest hazards, its own backline if that is one."""
    if "legs" not in fighter.seals:
        hazards = battle.fight.hazards
        zones = ZONES if BACKLINE[fighter.side] == ZONES[0] else ZONES[::-1]
        field.move(
            battle, fighter, min(zones, key=lambda z: sum(field.threatens(h, fighter, z) for h in hazards))
        )
    deed()


def _help(effect: Effect, ally: ZonesFighter) -> float:
    healed = min(effect.heals, ally.max_hp - ally.hp) * HEALING if ally.crisis else 0
    restored = min(effect.restores, ally.max_mp - ally.mp) * MP * 2 if ally.spells and ally.mp < 10 else 0
    cured = sum("all" in effect.cures or name in effect.cures for name in (*ally.statuses, *ally.seals))
    return healed + restored + cured * STATUS


def _harm(battle: "ZonesBattle", fighter: ZonesFighter, ability: Ability, foe: ZonesFighter) -> float:
    odds = forecast(battle, fighter, ability, foe)
    statuses = sum(one not in foe.statuses and one not in foe.immunities for one in ability.inflicts)
    seals = sum(part not in foe.seals for part in ability.seals)
    return odds.hp_loss + odds.fall * FALL + (odds.hit - odds.fall) * (statuses * STATUS + seals * SEAL)


def _uses(
    battle: "ZonesBattle",
    fighter: ZonesFighter,
    key: attacks.Key,
    fancy: dict[str, float],
    whatever_good: bool = False,
) -> Iterator[Plan]:
    ability = attacks.ability_at(battle.content, key)
    if unable(fighter, ability):
        return
    hostile = ability.aim == "enemy"
    priced = [
        (
            _harm(battle, fighter, ability, target) * fancy[target.id] if hostile else _help(ability, target),
            target,
        )
        for target in attacks.meant_for(battle, fighter, ability)
        if not attacks.out_of_reach(battle, fighter, ability, target)
    ]
    priced = [pair for pair in priced if pair[0] > 0] or (priced if whatever_good else [])
    by_aim = hostile and not aiming.gangs_up(fighter)
    groups: dict[str, list[tuple[float, ZonesFighter]]] = {}
    for pair in aiming.priced_in_order(battle, fighter, priced) if by_aim else priced:
        groups.setdefault(attacks.zone_for(fighter, ability, pair[1]), []).append(pair)
    for group in list(groups.values())[: 1 if by_aim else None]:
        best = (group if by_aim else sorted(group, key=lambda pair: -pair[0]))[: ability.most_targets]
        while unable(fighter, ability, len(best)):
            best.pop()
        deed = partial(_use, battle, fighter, key, [target for _, target in best])
        worth = sum(price for price, _ in best) - ability.cost(len(best)) * MP
        yield worth, deed if ability.range == "melee" else partial(_from_safety, battle, fighter, deed)


def _use(battle: "ZonesBattle", fighter: ZonesFighter, key: attacks.Key, targets: list[ZonesFighter]) -> None:
    battle.fight.aimed_at += [one.id for one in targets if one.side != fighter.side]
    attacks.use(battle, fighter, key, targets)


def _consumables(battle: "ZonesBattle", fighter: ZonesFighter) -> Iterator[Plan]:
    for id, item in actions.consumables(battle.content).items() if fighter.ip else ():
        if item.ip > fighter.ip:
            continue
        for target in battle.standing(fighter.side if item.damage is None else OPPOSITE[fighter.side]):
            worth = _help(item, target) if item.damage is None else min(item.damage, target.hp)
            if worth > item.ip * IP:
                yield worth - item.ip * IP, partial(actions.consume, battle, fighter, id, target)


def best_pair(fighter: ZonesFighter) -> str:
    first, second = sorted(ATTRIBUTES, key=lambda attribute: -fighter.die(attribute))[:2]
    return f"{first}+{second}"


def _objectives(battle: "ZonesBattle", fighter: ZonesFighter) -> Iterator[Plan]:
    """A side works on the clocks that win it the fight; the party, also on those that end a hazard."""
    for clock in battle.fight.clocks:
        stops_a_hazard = clock.stops and not clock.wins and fighter.side == "party" and not clock.hidden
        if clock.full or not (clock.wins == fighter.side or stops_a_hazard):
            continue
        pair = best_pair(fighter)
        sizes = sizes_of(fighter, pair)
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
