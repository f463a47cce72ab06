"""Statuses: resisting them, carrying them and shaking them off (P12, P13)."""

from typing import TYPE_CHECKING

from tracker.engine.core.agenda import Task
from tracker.engine.core.tagged import tagged
from tracker.engine.percent.content.entries import Status
from tracker.engine.percent.content.fields import StatusId
from tracker.engine.percent.events import Afflicted, Cured, Reminded, Resisted, Suffered
from tracker.engine.percent.rules.checks import passes, skill_check, throw
from tracker.engine.percent.rules.damage import flat_part, total_of
from tracker.engine.percent.state import Affliction, PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle


def fresh(id: str, status: Status, dc: int | None = None) -> Affliction:
    """A status as it lands. One that no skill resists has no DC."""
    dc = None if not status.resist else status.dc if dc is None else dc
    return Affliction(id, dc, status.check_every, status.turns)


def afflict(fighter: PercentFighter, affliction: Affliction) -> None:
    """Statuses do not stack: a second helping takes the place of the first."""
    old = fighter.affliction(affliction.status)
    if old:
        fighter.statuses[fighter.statuses.index(old)] = affliction
    else:
        fighter.statuses.append(affliction)


def cure(battle: "PercentBattle", fighter: PercentFighter, status: str) -> None:
    if affliction := fighter.affliction(status):
        fighter.statuses.remove(affliction)
        battle.emit(Cured(fighter.id, status))


@tagged("percent.inflict")
class Inflict(Task):
    """A hit carries a status, and the victim rolls to resist it."""

    fighter: str
    status: StatusId
    by: str
    dc: int | None = None
    ability: str | None = None

    def run(self, battle: "PercentBattle") -> None:
        if not (victim := battle.able(self.fighter)):
            return
        status = battle.content.statuses[self.status]
        affliction = fresh(self.status, status, self.dc)
        affliction.by, affliction.ability = self.by, self.ability
        if status.resist and affliction.dc is not None:
            check = throw(
                battle, victim, skill_check(battle, victim, status.resist), f"against {status.name}"
            )
            passed = passes(battle.fight.rules, check.total, affliction.dc)
            battle.emit(Resisted(victim.id, self.status, check, affliction.dc, passed, by=self.by))
            if passed:
                return
            if old := victim.affliction(self.status):
                affliction.dc = max(affliction.dc, old.dc or 0)
        else:
            battle.emit(Afflicted(victim.id, self.status, turns=affliction.turns, by=self.by))
        afflict(victim, affliction)


@tagged("percent.recheck")
class Recheck(Task):
    """The check period has come."""

    fighter: str
    status: StatusId

    def run(self, battle: "PercentBattle") -> None:
        victim, status = battle.able(self.fighter), battle.content.statuses[self.status]
        affliction = victim.affliction(self.status) if victim else None
        if not victim or not affliction or affliction.dc is None or not status.resist:
            return
        check = throw(battle, victim, skill_check(battle, victim, status.resist), f"against {status.name}")
        passed = passes(battle.fight.rules, check.total, affliction.dc)
        battle.emit(Resisted(victim.id, self.status, check, affliction.dc, passed, again=True))
        affliction.check_in = status.check_every
        if passed:
            victim.statuses.remove(affliction)


@tagged("percent.suffer")
class Suffer(Task):
    """What a status does to its bearer each turn."""

    fighter: str
    status: StatusId

    def run(self, battle: "PercentBattle") -> None:
        bearer, status = battle.able(self.fighter), battle.content.statuses[self.status]
        if not bearer or not (affliction := bearer.affliction(self.status)):
            return
        if status.reminder:
            battle.emit(Reminded(bearer.id, "statuses", self.status, status.reminder))
        if status.heals and bearer.hp < bearer.max_hp:
            battle.heal(bearer, status.heals)
        if status.damage:
            parts = [flat_part(battle.content, bearer, status.damage, status.type)] if status.type else []
            amount = total_of(parts) if parts else status.damage
            lost, by = bearer.hp_loss(amount), affliction.by
            battle.emit(
                Suffered(
                    bearer.id, self.status, parts, amount, lost, bearer.hp - lost, by, affliction.ability
                )
            )
            battle.hurt(bearer, amount, battle.by_id.get(by or ""))


def as_turn_begins(battle: "PercentBattle", fighter: PercentFighter) -> None:
    checks: list[Task] = []
    for affliction in fighter.statuses:
        if affliction.dc is not None:
            affliction.check_in = max(0, affliction.check_in - 1)
            if not affliction.check_in:
                checks.append(Recheck(fighter.id, affliction.status))
    effects: list[Task] = [Suffer(fighter.id, affliction.status) for affliction in fighter.statuses]
    for task in (
        checks + effects if battle.fight.rules.status_damage == "after the check" else effects + checks
    ):
        battle.then(task)


def as_turn_ends(battle: "PercentBattle", fighter: PercentFighter) -> None:
    for affliction in list(fighter.statuses):
        if affliction.turns == 1:
            cure(battle, fighter, affliction.status)
        elif affliction.turns:
            affliction.turns -= 1
