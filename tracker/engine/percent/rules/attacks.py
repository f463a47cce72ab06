"""An attack from its roll to its end (P4, P6, P7, P12). Each roll is a task of its own."""

from dataclasses import field, replace
from typing import TYPE_CHECKING

from tracker.engine.core.agenda import Task
from tracker.engine.core.tagged import tagged
from tracker.engine.percent.content.fields import AbilityId
from tracker.engine.percent.events import Attacked, Dodged, Struck, Undodged
from tracker.engine.percent.moments import ActionDetails, StoredAction
from tracker.engine.percent.rules import usage
from tracker.engine.percent.rules.actions import Finish, Help, actor, remind, seen_first, under_way
from tracker.engine.percent.rules.checks import Term, dodge_check, hits, throw
from tracker.engine.percent.rules.damage import damage_of
from tracker.engine.percent.rules.statuses import Inflict
from tracker.engine.percent.rules.strikes import roll_to_hit, strike_of
from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle


@tagged("percent.attack")
class Attack(Task):
    """One roll to hit, which each target then tries to dodge. An attack of several hits has one for each."""

    fighter: str
    targets: list[str]
    ability: AbilityId | None = None
    #: The GM's finished totals, which serve for every hit: to hit, and for the dodges in the targets' order.
    total: int | None = None
    dodges: list[int] = field(default_factory=list)
    modifier: int = 0
    bonus: dict[str, int] = field(default_factory=dict)
    forced: bool = False
    #: Which hit it is, and of how many. 0 until it is paid for.
    number: int = 0
    hits: int = 0
    #: For a counterattack or the like, the name of what gives it.
    free: str | None = None
    #: The percentage of its usual damage that it deals.
    share: int = 100

    def action(self, battle: "PercentBattle", attacker: PercentFighter) -> ActionDetails:
        action = usage.action_of(battle, attacker, self.ability)
        action["targets"], action["helps"] = self.targets, False
        if self.free is not None:
            action["free"], action["given_by"], action["share"] = True, self.free, self.share
        return action

    def run(self, battle: "PercentBattle") -> None:
        attacker = actor(battle, self.fighter, self.forced)
        targets = [battle.by_id[id] for id in self.targets if id in battle.by_id]
        must_stand = self.number > 1 or self.free is not None
        if not attacker or not targets or (must_stand and all(one.down for one in targets)):
            return
        if self.number:
            self._roll(battle, attacker, targets)
        else:
            self._begin(battle, attacker, targets)

    def _begin(
        self, battle: "PercentBattle", attacker: PercentFighter, targets: list[PercentFighter]
    ) -> None:
        action = strike_of(battle, attacker, self.action(battle, attacker), targets[0]).action
        battle.announce("action start", attacker, action=action)
        if self.ability:
            usage.pay(battle, attacker, self.ability)
            battle.announce("use", attacker, targets[0], action=action)
        battle.announce("attack", attacker, targets[0], action=action)
        for target in targets:
            battle.announce("targeted", target, attacker, action=action)
        battle.then(replace(self, number=1))
        battle.then(Finish(action))

    def _roll(self, battle: "PercentBattle", attacker: PercentFighter, targets: list[PercentFighter]) -> None:
        action, sole = self.action(battle, attacker), targets[0] if len(targets) == 1 else None
        strike = strike_of(battle, attacker, action, sole)
        check = roll_to_hit(battle, attacker, strike, sole)
        check.modifier += self.modifier
        throw(battle, attacker, check, "to hit", self.total)
        count = self.hits or usage.times_hit(battle, attacker, targets[0], strike.action)
        told = Attacked(attacker.id, seen_first(battle, self.targets), check, self.ability, strike.weapon)
        told.stat, told.number, told.hits, told.free = strike.stat, self.number, count, self.free
        battle.emit(told)
        if self.ability and self.number == 1:
            remind(battle, attacker, self.ability)
        bonus = {
            kind: attacker.bonus.get(kind, 0) + self.bonus.get(kind, 0)
            for kind in attacker.bonus | self.bonus
        }
        attacker.bonus = {}
        dodges = iter(self.dodges)
        for id in self.targets:
            blow = Blow(attacker.id, id, check.total, self.ability, next(dodges, None), bonus, self.forced)
            blow.action, blow.natural = strike.action, check.dice
            if not sole and check.dice is not None and (target := battle.by_id.get(id)):
                at_it = roll_to_hit(battle, attacker, strike_of(battle, attacker, action, target), target)
                blow.edge = _difference(check.terms, at_it.terms)
            battle.then(blow)
        if self.number < count:
            battle.then(replace(self, number=self.number + 1, hits=count, bonus=bonus))


def _difference(shared: list[Term], own: list[Term]) -> list[Term]:
    """What one roll gains or loses against one of its targets."""
    lost = [replace(term, amount=-term.amount) for term in shared if term not in own]
    return [term for term in own if term not in shared] + lost


def sure_to_hit(
    battle: "PercentBattle", attacker: PercentFighter, target: PercentFighter, action: ActionDetails
) -> bool:
    return bool(
        battle.modifiers("sure hit", attacker, target, action=action)
        or battle.modifiers("cannot dodge", target, attacker, action=action)
    )


@tagged("percent.blow")
class Blow(Task):
    """One target's dodge and, once effects have had their say, the damage."""

    fighter: str
    target: str
    to_hit: int
    ability: AbilityId | None = None
    total: int | None = None
    bonus: dict[str, int] = field(default_factory=dict)
    forced: bool = False
    action: StoredAction | None = None
    #: What the attack's dice showed, and what is added to its total against this target alone.
    natural: int | None = None
    edge: list[Term] = field(default_factory=list)
    #: By how much it has hit. None until it has.
    margin: int | None = None

    def run(self, battle: "PercentBattle") -> None:
        attacker, target = battle.by_id.get(self.fighter), actor(battle, self.target, self.forced)
        if attacker and target:
            action = self.action or usage.action_of(battle, attacker, self.ability)
            (self._dodge if self.margin is None else self._land)(battle, attacker, target, action)

    def _dodge(
        self, battle: "PercentBattle", attacker: PercentFighter, target: PercentFighter, action: ActionDetails
    ) -> None:
        to_hit, margin = self.to_hit + sum(term.amount for term in self.edge), 0
        if self.total is None and sure_to_hit(battle, attacker, target, action):
            battle.emit(Undodged(target.id, attacker.id))
        else:
            dodge = throw(
                battle, target, dodge_check(battle, target, attacker, action=action), "to dodge", self.total
            )
            battle.emit(Dodged(target.id, attacker.id, dodge, to_hit, hits(to_hit, dodge.total), self.edge))
            margin = to_hit - dodge.total
        details = {"action": action, "natural": self.natural, "margin": abs(margin)}
        if hits(margin, 0):
            battle.announce("hitting", attacker, target, **details)
            battle.announce("being hit", target, attacker, **details)
            battle.then(replace(self, margin=margin))
        else:
            battle.announce("miss", attacker, target, **details)
            battle.announce("dodge", target, attacker, **details)
            battle.announce("attacked", target, attacker, **details)

    def _land(
        self, battle: "PercentBattle", attacker: PercentFighter, target: PercentFighter, action: ActionDetails
    ) -> None:
        strike = strike_of(battle, attacker, action, target, self.bonus)
        damage = damage_of(battle, attacker, strike, target)
        battle.announce("blow end")
        amount, lost = damage.total, target.hp_loss(damage.total)
        if not strike.harmless:
            told = Struck(target.id, attacker.id, damage.parts, amount, lost, target.hp - lost, self.ability)
            told.weapon, told.flat, told.factors = strike.weapon, damage.flat, damage.factors
            battle.emit(told)
        details = {"action": strike.action, "natural": self.natural, "margin": self.margin, "damage": amount}
        battle.hurt(target, amount, attacker, strike.action)
        if finish := under_way(battle):
            finish.hit = True
        battle.announce("hit", attacker, target, **details)
        battle.announce("reach", attacker, target, **details)
        battle.announce("when hit", target, attacker, **details)
        battle.announce("attacked", target, attacker, **details)
        for ally in battle.standing(target.side):
            if ally is not target and ally is not attacker:
                battle.announce("ally hit", ally, attacker, **details)
        if not target.down:
            for one in strike.inflicts:
                battle.then(Inflict(target.id, one.status, attacker.id, one.dc, self.ability))


def is_attack(
    battle: "PercentBattle", fighter: PercentFighter, id: str, targets: list[PercentFighter]
) -> bool:
    """An ability whose sentences only speak of its user is an attack too, if the GM aims it at foes."""
    aim, at_foes = battle.content.aims[id], all(one.side != fighter.side for one in targets)
    return aim == "enemy" or (aim == "self" and at_foes and battle.content.may_attack(id))


def action(
    battle: "PercentBattle", fighter: PercentFighter, targets: list[PercentFighter], ability: str | None
) -> Attack | Help:
    ids = [target.id for target in targets]
    if ability and not is_attack(battle, fighter, ability, targets):
        return Help(fighter.id, ids, ability, battle.forced)
    return Attack(fighter.id, ids, ability, forced=battle.forced)
