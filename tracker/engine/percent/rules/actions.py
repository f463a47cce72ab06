"""What a fighter does with its turn, and the tests that take none. Each roll is a task of its own."""

from dataclasses import field
from typing import TYPE_CHECKING

from tracker.engine.core.agenda import Task
from tracker.engine.core.events import Did
from tracker.engine.core.tagged import tagged
from tracker.engine.percent.content.fields import AbilityId, SkillId, WeaponId
from tracker.engine.percent.events import Afflicted, Attacked, Dodged, Helped, Reminded, Spent, Struck, Tested
from tracker.engine.percent.rules import numbers
from tracker.engine.percent.rules.checks import dodge_check, hits, passes, skill_check, throw
from tracker.engine.percent.rules.damage import add_up, healing, parts_against, strike_of, total_of
from tracker.engine.percent.rules.statuses import Inflict, afflict, cure, fresh
from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle


def _actor(battle: "PercentBattle", id: str, forced: bool) -> PercentFighter | None:
    """Whoever acts, unless it has left or fallen since the command was given."""
    return battle.by_id.get(id) if forced else battle.able(id)


def _seen_first(battle: "PercentBattle", ids: list[str]) -> list[str]:
    return sorted((id for id in ids if id in battle.by_id), key=lambda id: battle.by_id[id].hidden)


def _use(battle: "PercentBattle", fighter: PercentFighter, id: str) -> None:
    ability = battle.content.abilities[id]
    if ability.uses:
        fighter.used[id] = min(ability.uses, fighter.used.get(id, 0) + 1)
    if ability.reminder:
        battle.emit(Reminded(fighter.id, "abilities", id, ability.reminder))


@tagged("percent.attack")
class Attack(Task):
    """One roll to hit, which each target then tries to dodge."""

    fighter: str
    targets: list[str]
    ability: AbilityId | None = None
    #: The GM's finished totals: to hit, and for the dodges in the order of the targets.
    total: int | None = None
    dodges: list[int] = field(default_factory=list)
    modifier: int = 0
    bonus: dict[str, int] = field(default_factory=dict)
    forced: bool = False

    def run(self, battle: "PercentBattle") -> None:
        attacker = _actor(battle, self.fighter, self.forced)
        if not attacker or not any(target in battle.by_id for target in self.targets):
            return
        ability = battle.content.abilities[self.ability] if self.ability else None
        strike = strike_of(battle, attacker, ability, self.modifier)
        check = throw(battle, attacker, strike.check, "to hit", self.total)
        aimed = _seen_first(battle, self.targets)
        battle.emit(Attacked(attacker.id, aimed, check, self.ability, strike.weapon, strike.stat))
        if self.ability:
            _use(battle, attacker, self.ability)
        bonus, attacker.bonus = attacker.bonus, {}
        add_up(bonus, self.bonus)
        dodges = iter(self.dodges)
        for target in self.targets:
            battle.then(
                Blow(attacker.id, target, check.total, self.ability, next(dodges, None), bonus, self.forced)
            )


@tagged("percent.blow")
class Blow(Task):
    """One target's dodge, and the damage if it fails."""

    fighter: str
    target: str
    to_hit: int
    ability: AbilityId | None = None
    total: int | None = None
    bonus: dict[str, int] = field(default_factory=dict)
    forced: bool = False

    def run(self, battle: "PercentBattle") -> None:
        attacker, target = battle.by_id.get(self.fighter), _actor(battle, self.target, self.forced)
        if not attacker or not target:
            return
        dodge = throw(battle, target, dodge_check(battle, target), "to dodge", self.total)
        hit = hits(self.to_hit, dodge.total)
        battle.emit(Dodged(target.id, attacker.id, dodge, self.to_hit, hit))
        if not hit:
            return
        ability = battle.content.abilities[self.ability] if self.ability else None
        strike = strike_of(battle, attacker, ability, bonus=self.bonus)
        parts = parts_against(battle.content, strike, target)
        amount = total_of(parts)
        lost = target.hp_loss(amount)
        left = target.hp - lost
        battle.emit(Struck(target.id, attacker.id, parts, amount, lost, left, self.ability, strike.weapon))
        battle.hurt(target, amount, attacker)
        for infliction in strike.inflicts if left else ():
            battle.then(Inflict(target.id, infliction.status, attacker.id, infliction.dc, self.ability))


@tagged("percent.help")
class Help(Task):
    """An ability that heals, cures or grants. Nobody dodges it, so nothing is rolled."""

    fighter: str
    targets: list[str]
    ability: AbilityId
    forced: bool = False

    def run(self, battle: "PercentBattle") -> None:
        if not (helper := _actor(battle, self.fighter, self.forced)):
            return
        content, ability = battle.content, battle.content.abilities[self.ability]
        base, amount = numbers.stat(content, helper, ability.stat or "knw"), healing(content, helper, ability)
        aided = _seen_first(battle, self.targets)
        battle.emit(Helped(helper.id, aided, self.ability, base, ability.heals, amount))
        for target in (battle.by_id[id] for id in aided):
            if ability.heals:
                battle.heal(target, amount)
            for status in ability.cures:
                cure(battle, target, status)
            for status in ability.grants:
                boon = fresh(status, content.statuses[status])
                battle.emit(Afflicted(target.id, status, boon.dc, boon.turns, helper.id))
                if boon.turns and target is helper and helper.turn == "begun":
                    boon.turns += 1  # the turn spent on granting it is not one of them
                afflict(target, boon)
        _use(battle, helper, self.ability)


@tagged("percent.wield")
class Wield(Task):
    fighter: str
    weapon: WeaponId | None = None

    def run(self, battle: "PercentBattle") -> None:
        if not (fighter := battle.by_id.get(self.fighter)):
            return
        carried = dict.fromkeys([fighter.weapon, *fighter.spares])
        fighter.weapon, fighter.spares = self.weapon, [id for id in carried if id and id != self.weapon]
        name = battle.content.weapons[self.weapon].name if self.weapon else None
        battle.emit(Did(fighter.id, f"takes up the {name}" if name else "is now unarmed"))


@tagged("percent.spend")
class Spend(Task):
    """A turn spent on something that the rules do not cover."""

    fighter: str
    text: str = ""

    def run(self, battle: "PercentBattle") -> None:
        if self.fighter in battle.by_id:
            battle.emit(Spent(self.fighter, self.text))


@tagged("percent.test")
class SkillTest(Task):
    fighter: str
    skill: SkillId
    dc: int | None = None
    total: int | None = None
    modifier: int = 0

    def run(self, battle: "PercentBattle") -> None:
        if fighter := battle.by_id.get(self.fighter):
            check = throw(
                battle, fighter, skill_check(battle, fighter, self.skill, self.modifier), "", self.total
            )
            passed = None if self.dc is None else passes(battle.fight.rules, check.total, self.dc)
            battle.emit(Tested(fighter.id, check, self.dc, passed))


def action(
    battle: "PercentBattle", fighter: PercentFighter, targets: list[PercentFighter], ability: str | None
) -> Attack | Help:
    ids = [target.id for target in targets]
    if ability and battle.content.abilities[ability].helps:
        return Help(fighter.id, ids, ability, battle.forced)
    return Attack(fighter.id, ids, ability, forced=battle.forced)
