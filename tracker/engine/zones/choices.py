"""All that a fighter could do with its turn, each priced in HP."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import TYPE_CHECKING

from tracker.engine.core.encounters import aiming
from tracker.engine.core.events import Did
from tracker.engine.zones import prices, worths
from tracker.engine.zones.content.terms import BACKLINE, ZONES, Zone
from tracker.engine.zones.prospects import Means, Outlook
from tracker.engine.zones.rules import actions, attacks, companions, field, strikes
from tracker.engine.zones.rules.checks import sizes_of
from tracker.engine.zones.state import Clock, ZonesFighter
from tracker.engine.zones.worths import Priced

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

#: What takes an action.
Choice = Callable[[], None]
#: For less than this, it Guards.
WORTH_A_TURN = 0.1


def best_choice(battle: "ZonesBattle", fighter: ZonesFighter) -> Choice:
    chooser = Chooser(battle, fighter, WORTH_A_TURN)
    chooser.weigh_abilities(fighter)
    if battle.content.has_companions:
        for companion in companions.companions_of(battle, fighter):
            chooser.weigh_abilities(companion)
    if fighter.ip:
        chooser.weigh_consumables()
    for clock in battle.fight.clocks:
        if field.serves(clock, fighter.side) and not clock.full:
            chooser.weigh_objective(clock)
    return chooser.choice or partial(_guard_in_safety, battle, fighter)


def best_use(battle: "ZonesBattle", fighter: ZonesFighter, key: attacks.Key) -> Choice | None:
    """The same for one ability, however little good it does."""
    means, chooser = Means.of(battle, key), Chooser(battle, fighter, -inf)
    if means.hostile:
        priced = worths.of_harm(Outlook(battle, fighter, [means]), 0, chooser.in_sight)
    else:
        priced = worths.of_support(battle, fighter, means, chooser.allies, anyone=True)
    if all(price <= 0 for price, _ in priced):
        priced = [(1.0, target) for _, target in priced]
    order = aiming.order_of_foes(battle, fighter, chooser.in_sight)
    most, required = attacks.most_targets(battle, fighter, key), attacks.required_target(battle, fighter, key)
    chooser.weigh_use(fighter, means, priced, order, most, required)
    return chooser.choice


class Chooser:
    """Goes through a fighter's actions, and keeps the first of those that are worth the most."""

    __slots__ = ("_hampered", "allies", "battle", "choice", "fighter", "foes", "in_sight", "worth")

    def __init__(self, battle: "ZonesBattle", fighter: ZonesFighter, to_beat: float) -> None:
        self.battle, self.fighter = battle, fighter
        self.allies, self.foes = battle.sides_of(fighter)
        self.in_sight = aiming.in_sight(self.foes)
        self.worth = to_beat
        self.choice: Choice | None = None
        self._hampered = True

    def weigh_abilities(self, user: ZonesFighter) -> None:
        battle, heard = self.battle, self.battle.heard
        outlook, order = Outlook(battle, user), aiming.order_of_foes(battle, user, self.in_sight)
        self._hampered = attacks.is_hampered(battle, user)
        widened = not heard.isdisjoint(attacks.OF_TARGETS)
        for at, means in enumerate(outlook.means):
            if means.mp > user.mp and not self._hampered:
                continue
            most = attacks.most_targets(battle, user, means.key) if widened else means.most_targets
            required = attacks.required_target(battle, user, means.key) if "must target" in heard else None
            if not means.hostile:
                if priced := worths.of_support(battle, user, means, self.allies):
                    self.weigh_use(user, means, priced, order, most, required)
            elif most == 1 and not (required or order.planned):
                self._weigh_single(outlook, at, order)
            else:
                self.weigh_use(user, means, worths.of_harm(outlook, at, self.in_sight), order, most, required)

    def _weigh_single(self, outlook: Outlook, at: int, order: aiming.Order[ZonesFighter]) -> None:
        """The usual case: one target, which is the best, or the first in its order that it can harm."""
        user, means = outlook.user, outlook.means[at]
        most, target = 0.0, None
        for foe in order.strict or self.in_sight:
            odds = outlook[foe.id][at]
            if odds and (worth := worths.of_a_blow(self.battle, user, means, foe, odds)) > most:
                most, target = worth, foe
                if order.strict:
                    break
        if target and (worth := most - means.mp * prices.MP) > self.worth:
            self._keep(worth, user, means, [target])

    def weigh_use(
        self,
        user: ZonesFighter,
        means: Means,
        priced: Priced,
        order: aiming.Order[ZonesFighter],
        most: int,
        required: ZonesFighter | None,
    ) -> None:
        """Of an ability, on the `most` of those targets that it does best on."""
        battle, key = self.battle, means.key
        if len(priced) > 1:
            priced = order.sorted(priced) if means.hostile else aiming.by_worth(priced)
        if required:
            priced.sort(key=lambda pair: pair[1] is not required)
        while priced and priced[-1][0] <= 0 and priced[-1][1] is not required:
            priced.pop()
        groups = [priced[:most]] if most == 1 or not means.melee else _by_zone(user, means, priced, most)
        if required or (means.hostile and (order.strict or order.planned)):
            del groups[1:]
        for group in groups:
            while len(group) > 1 and attacks.unable(battle, user, key, len(group)):
                group.pop()
            worth, targets = 0.0, []
            for price, target in group:
                worth += price
                targets.append(target)
            if means.mp:
                worth -= means.ability.cost(len(group)) * prices.MP
            if targets and order.planned and means.hostile and order.strays(targets[0]):
                worth *= aiming.OFF_PLAN
            if targets and worth > self.worth:
                self._keep(worth, user, means, targets)

    def _keep(self, worth: float, user: ZonesFighter, means: Means, targets: list[ZonesFighter]) -> None:
        if not (self._hampered and attacks.unable(self.battle, user, means.key)):
            self.worth, self.choice = worth, partial(_use, self.battle, user, means, targets)

    def weigh_consumables(self) -> None:
        battle, fighter = self.battle, self.fighter
        for id, item, ip, most in battle.remembered(worths.consumables):
            if ip > fighter.ip or most - ip * prices.IP <= self.worth:
                continue
            price, damage = ip * prices.IP, item.damage
            if damage is None:
                priced = worths.of_help(battle, item, self.allies)
            else:
                priced = [(worths.of_throwing(battle, fighter, item, foe), foe) for foe in self.in_sight]
            for worth, target in priced:
                if worth - price > self.worth and not actions.against_consuming(battle, fighter, item):
                    kind = None if damage is None else worths.best_type(battle, item, target)
                    self.worth = worth - price
                    self.choice = partial(actions.consume, battle, fighter, id, target, kind)

    def weigh_objective(self, clock: Clock) -> None:
        battle, fighter, left = self.battle, self.fighter, clock.sections - clock.filled
        section = worths.of_a_section(battle, clock, self.allies, self.foes)
        if len(worths.MARGINS) * section <= self.worth or actions.forbidden(battle, fighter, "objective"):
            return
        pair = worths.best_pair(battle, fighter)
        worth = min(worths.sections(sizes_of(battle, fighter, pair), clock.difficulty), left) * section
        if worth > self.worth:
            task = actions.Objective(fighter.id, clock.name, pair, clock.difficulty)
            self.worth, self.choice = worth, partial(_work_on, battle, fighter, task)


def _by_zone(user: ZonesFighter, means: Means, priced: Priced, most: int) -> list[Priced]:
    groups: dict[str, Priced] = {}
    for pair in priced:
        groups.setdefault(attacks.zone_for(user, means.ability, pair[1]), []).append(pair)
    return [group[:most] for group in groups.values()]


def guard(battle: "ZonesBattle", fighter: ZonesFighter) -> None:
    if actions.forbidden(battle, fighter, "guard"):
        battle.emit(Did(fighter.id, "passes"))
    else:
        actions.guard(battle, fighter, None)


def _seek_safety(battle: "ZonesBattle", fighter: ZonesFighter) -> None:
    """Moves to the zone with the fewest hazards, its own backline if that is one."""
    if "legs" not in fighter.seals:
        zone = home = BACKLINE[fighter.side]
        perils: list[Zone] = []
        for hazard in battle.fight.hazards:
            if hazard.spares != fighter.side:
                perils += hazard.zones
        if home in perils:
            zone = min(ZONES if home == ZONES[0] else ZONES[::-1], key=perils.count)
        field.move(battle, fighter, zone)


def _guard_in_safety(battle: "ZonesBattle", fighter: ZonesFighter) -> None:
    _seek_safety(battle, fighter)
    guard(battle, fighter)


def _use(battle: "ZonesBattle", fighter: ZonesFighter, means: Means, targets: list[ZonesFighter]) -> None:
    if not means.melee:
        _seek_safety(battle, fighter)
    for target in targets:
        if target.side != fighter.side:
            battle.fight.aimed_at.append(target.id)
    # A rule may go by the zone that it has just left.
    if "unusable" in battle.heard and attacks.objection(battle, fighter, means.key, targets):
        guard(battle, fighter)
    else:
        strikes.begin(battle, fighter, means.key, targets)


def _work_on(battle: "ZonesBattle", fighter: ZonesFighter, task: actions.Objective) -> None:
    _seek_safety(battle, fighter)
    battle.then(task)
