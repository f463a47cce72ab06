"""Statuses: resisting them, carrying them and shaking them off (P12, P13)."""

from typing import TYPE_CHECKING

from tracker.engine.core.agenda import Task
from tracker.engine.core.tagged import tagged
from tracker.engine.percent.content.entries import Status
from tracker.engine.percent.content.fields import StatusId
from tracker.engine.percent.events import Reminded
from tracker.engine.percent.moments import ActionDetails
from tracker.engine.percent.rules import bars, numbers
from tracker.engine.percent.rules.checks import Check, passes, skill_check, throw
from tracker.engine.percent.rules.damage import flat_damage
from tracker.engine.percent.state import Affliction, PercentFighter
from tracker.engine.percent.status_events import Afflicted, Cured, Immune, Resisted, Suffered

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


def cure(battle: "PercentBattle", fighter: PercentFighter, status: str, cause: str = "") -> None:
    if affliction := fighter.affliction(status):
        fighter.statuses.remove(affliction)
        battle.emit(Cured(fighter.id, status, cause))


def is_immune(battle: "PercentBattle", fighter: PercentFighter, id: str) -> bool:
    """Immunity to every status keeps no boon away."""
    found = [numbers.about(one) for one in battle.modifiers("immune", fighter)]
    return id in found or ("" in found and battle.content.statuses[id].harms)


def _shrugs_off(battle: "PercentBattle", fighter: PercentFighter, id: str, by: PercentFighter | None) -> bool:
    if immune := is_immune(battle, fighter, id):
        battle.emit(Immune(fighter.id, id, by.id if by else None))
    return immune


def _land(
    battle: "PercentBattle", bearer: PercentFighter, affliction: Affliction, by: PercentFighter | None
) -> None:
    if affliction.turns and bearer is by and bearer.turn == "begun":
        affliction.turns += 1  # the turn spent on it is not one of them
    afflict(bearer, affliction)
    battle.announce("afflicted", bearer, by, status=affliction.status)


def grant(
    battle: "PercentBattle",
    bearer: PercentFighter,
    new: Affliction,
    by: PercentFighter | None,
    cause: str = "",
) -> None:
    """Gives a status with no roll."""
    if not _shrugs_off(battle, bearer, new.status, by):
        battle.emit(Afflicted(bearer.id, new.status, new.dc, new.turns, by.id if by else None, cause))
        _land(battle, bearer, new, by)


def resistance(
    battle: "PercentBattle", victim: PercentFighter, id: str, skill: str, by: PercentFighter | None = None
) -> Check:
    return skill_check(battle, victim, skill, "resist roll", by, status=id)


def raised_dc(
    battle: "PercentBattle", victim: PercentFighter, id: str, dc: int, by: PercentFighter | None
) -> int:
    return max(0, dc + numbers.total(numbers.only(battle.modifiers("dc", by, victim), id))) if by else dc


def inflict(
    battle: "PercentBattle",
    victim: PercentFighter,
    new: Affliction,
    by: PercentFighter | None,
    cause: str = "",
    skill: str | None = None,
) -> None:
    """The victim rolls to resist it, with `skill` if not the status's own. It may ask for a real die."""
    status = battle.content.statuses[new.status]
    skill = skill or status.resist
    if not skill or new.dc is None:
        new.dc = None
        grant(battle, victim, new, by, cause)
        return
    if _shrugs_off(battle, victim, new.status, by):
        return
    dc = raised_dc(battle, victim, new.status, new.dc, by)
    check = throw(battle, victim, resistance(battle, victim, new.status, skill, by), f"against {status.name}")
    passed = passes(battle.fight.rules, check.total, dc)
    battle.emit(Resisted(victim.id, new.status, check, dc, passed, by=new.by, cause=cause))
    if passed:
        battle.announce("resist", victim, by, status=new.status)
        return
    old = victim.affliction(new.status)
    new.dc = max(dc, (old and old.dc) or 0) if status.resist else None
    _land(battle, victim, new, by)


@tagged("percent.inflict")
class Inflict(Task):
    """A hit carries a status."""

    fighter: str
    status: StatusId
    by: str
    dc: int | None = None
    ability: str | None = None

    def run(self, battle: "PercentBattle") -> None:
        if victim := battle.able(self.fighter):
            affliction = fresh(self.status, battle.content.statuses[self.status], self.dc)
            affliction.by, affliction.ability = self.by, self.ability
            inflict(battle, victim, affliction, battle.by_id.get(self.by))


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
        check = throw(
            battle, victim, resistance(battle, victim, self.status, status.resist), f"against {status.name}"
        )
        passed = passes(battle.fight.rules, check.total, affliction.dc)
        battle.emit(Resisted(victim.id, self.status, check, affliction.dc, passed, again=True))
        affliction.check_in = status.check_every
        if passed:
            victim.statuses.remove(affliction)
            battle.announce("resist", victim, status=self.status)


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
            bars.restore(battle, bearer, status.heals)
        if status.damage:
            damage = flat_damage(battle, bearer, status.damage, status.type)
            lost = bearer.hp_loss(damage.total)
            told = Suffered(bearer.id, self.status, damage.parts, damage.total, lost, bearer.hp - lost)
            told.by, told.ability, told.flat, told.factors = (
                affliction.by,
                affliction.ability,
                damage.flat,
                damage.factors,
            )
            battle.emit(told)
            by = battle.by_id.get(affliction.by or "")
            battle.hurt(bearer, damage.total, by, ActionDetails(types=[status.type or ""]))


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
