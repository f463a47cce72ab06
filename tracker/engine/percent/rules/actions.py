"""What a fighter does with its turn besides attacking, and the tests that take none."""

from dataclasses import field
from typing import TYPE_CHECKING

from tracker.engine.core.agenda import Task
from tracker.engine.core.events import Did
from tracker.engine.core.tagged import tagged
from tracker.engine.percent.content.fields import AbilityId, SkillId, WeaponId
from tracker.engine.percent.events import Helped, Reminded, Spent, Tested
from tracker.engine.percent.moments import ActionDetails, StoredAction
from tracker.engine.percent.rules import bars, numbers, statuses, usage
from tracker.engine.percent.rules.checks import passes, skill_check, throw
from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle


def actor(battle: "PercentBattle", id: str, forced: bool) -> PercentFighter | None:
    """Whoever acts, unless it has left or fallen since the command was given."""
    return battle.by_id.get(id) if forced else battle.able(id)


def seen_first(battle: "PercentBattle", ids: list[str]) -> list[str]:
    return sorted((id for id in ids if id in battle.by_id), key=lambda id: battle.by_id[id].hidden)


def remind(battle: "PercentBattle", fighter: PercentFighter, id: str) -> None:
    if text := battle.content.abilities[id].reminder:
        battle.emit(Reminded(fighter.id, "abilities", id, text))


def _aid(
    battle: "PercentBattle", helper: PercentFighter, target: PercentFighter, action: ActionDetails
) -> None:
    """What an ability's `heals`, `cures` and `grants` do."""
    ability = battle.content.abilities[action["ability"]]
    if ability.heals:
        bars.restore(battle, target, bars.healing(battle, helper, ability), helper, action=action)
    for status in ability.cures:
        statuses.cure(battle, target, status)
    for status in ability.grants:
        statuses.grant(battle, target, statuses.fresh(status, battle.content.statuses[status]), helper)


@tagged("percent.help")
class Help(Task):
    """An ability that is no attack. Nobody dodges it, so nothing is rolled."""

    fighter: str
    targets: list[str]
    ability: AbilityId
    forced: bool = False

    def run(self, battle: "PercentBattle") -> None:
        if not (helper := actor(battle, self.fighter, self.forced)):
            return
        ability, aided = battle.content.abilities[self.ability], seen_first(battle, self.targets)
        action = usage.action_of(battle, helper, self.ability)
        action["targets"] = aided
        base, amount = (
            numbers.stat(battle, helper, ability.stat or "knw"),
            bars.healing(battle, helper, ability),
        )
        battle.emit(Helped(helper.id, aided, self.ability, base, ability.heals, amount))
        battle.announce("action start", helper, action=action)
        usage.pay(battle, helper, self.ability)
        targets = [battle.by_id[id] for id in aided]
        for target in targets:
            _aid(battle, helper, target, action)
        battle.announce("use", helper, next(iter(targets), None), action=action)
        for target in targets:
            battle.announce("reach", helper, target, action=action)
        remind(battle, helper, self.ability)
        battle.then(Finish(action))


@tagged("percent.finish")
class Finish(Task):
    """The end of an action. An attack that has hit helps its user now, if its ability says so."""

    action: StoredAction
    hit: bool = False
    #: The counterattacks and the like that wait for it.
    following: list[Task] = field(default_factory=list)

    def run(self, battle: "PercentBattle") -> None:
        if fighter := battle.able(self.action["by"]):
            if self.hit and "ability" in self.action:
                _aid(battle, fighter, fighter, self.action)
            target = battle.by_id.get(next(iter(self.action["targets"]), ""))
            battle.announce("used", fighter, target, action=self.action)
        battle.announce("action end")
        for task in self.following:
            battle.then(task)


def under_way(battle: "PercentBattle") -> Finish | None:
    """The end of the action that is being played, if one is."""
    return next((task for task in (*battle.pending, *battle.fight.agenda) if isinstance(task, Finish)), None)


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
            check = skill_check(battle, fighter, self.skill)
            check.modifier += self.modifier
            throw(battle, fighter, check, "", self.total)
            passed = None if self.dc is None else passes(battle.fight.rules, check.total, self.dc)
            battle.emit(Tested(fighter.id, check, self.dc, passed))
