"""The actions that are no attack: Guard, Hinder, Study, Inventory, Objective and fleeing."""

from dataclasses import replace
from typing import TYPE_CHECKING

from tracker.engine.core.agenda import Task
from tracker.engine.core.content.fields import OPPOSITE, Side
from tracker.engine.core.errors import Reason
from tracker.engine.core.events import Did, Note
from tracker.engine.core.state import FULLY_KNOWN
from tracker.engine.core.tagged import tagged
from tracker.engine.zones.check_events import GIVES_CHASE, LEADS_THE_FLIGHT
from tracker.engine.zones.content.abilities import Consumable
from tracker.engine.zones.content.tables import ZonesContent
from tracker.engine.zones.content.terms import Pair, Status
from tracker.engine.zones.events import Reminded, Toward, Used
from tracker.engine.zones.moments import Situation
from tracker.engine.zones.rules import conditions, field, retakes
from tracker.engine.zones.rules.checks import record, roll_check
from tracker.engine.zones.rules.counters import pay, too_dear
from tracker.engine.zones.rules.hits import land
from tracker.engine.zones.rules.protection import against_standing_by, face_danger
from tracker.engine.zones.rules.turns import leader
from tracker.engine.zones.state import Check, ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

HINDER_DIFFICULTY = 10
#: What Study has to meet for each depth, and what the players then see.
STUDY = {10: "its rank, species, HP and MP", 13: "its dice, defenses and affinities", 16: "all about it"}


def is_harmful(content: ZonesContent, id: str) -> bool:
    profile = content.profile("consumables", id)
    return content.inventory[id].harmful or bool(profile and profile.harms_its_target)


def forbidden(battle: "ZonesBattle", fighter: ZonesFighter, action: str) -> Reason | None:
    """Whether an effect keeps a fighter from Guard, Hinder or the like."""
    if "unusable" not in battle.heard:
        return None
    for bar in battle.modifiers("unusable", fighter, about=Situation(fighter.id, action=action)):
        why = f"{fighter.name} cannot take the {action.title()} action, for {bar.label_for(fighter.id)}."
        return Reason("unusable", why, "not now")
    return None


def against_covering(fighter: ZonesFighter, ally: ZonesFighter) -> Reason | None:
    if ally.covering:
        return Reason("target", f"{ally.name} is covering someone, and so cannot be covered.")
    return against_standing_by(fighter, ally)


def guard(battle: "ZonesBattle", fighter: ZonesFighter, ally: ZonesFighter | None) -> None:
    battle.check(forbidden(battle, fighter, "guard"), against_covering(fighter, ally) if ally else None)
    if ally:
        field.move(battle, fighter, ally.zone)
        battle.has_bodyguards = True
    fighter.guarding, fighter.covering = True, ally.id if ally else None
    battle.emit(Did(fighter.id, "guards, and resists every damage type until its next turn"))
    if ally:
        battle.emit(Toward(fighter.id, "covers", ally.id, " against melee"))
    _done(battle, fighter, "guard", ally)


def _done(
    battle: "ZonesBattle", fighter: ZonesFighter, action: str, target: ZonesFighter | None = None
) -> None:
    if "act" in battle.heard:
        about = Situation(fighter.id, action=action, targets=[target.id] if target else [])
        battle.announce("act", fighter, about=about)


def against_consuming(
    battle: "ZonesBattle", user: ZonesFighter, item: Consumable, kind: str | None = None
) -> Reason | None:
    if kind and item.types and kind not in item.types:
        *most, last = item.types
        return Reason("type", f"{item.name} deals {', '.join(most)}{' or ' if most else ''}{last} damage.")
    return forbidden(battle, user, "inventory") or too_dear(user, "ip", item.ip)


def consume(
    battle: "ZonesBattle", user: ZonesFighter, id: str, target: ZonesFighter, kind: str | None = None
) -> None:
    item = battle.content.inventory[id]
    if target.down and battle.under_way:
        battle.forbid(f"{target.name} is out of the fight.")
    battle.check(against_consuming(battle, user, item, kind))
    retakes.throw(battle)
    battle.emit(Used(user.id, "consumables", id))
    pay(battle, user, "ip", item.ip)
    target = target if target.side == user.side else face_danger(battle, target, aimed=False)
    about = Situation(user.id, "consumables", id, [target.id], [target.id], [target.id])
    land(battle, item.model_copy(update={"type": kind}) if kind else item, target, about)
    battle.events += (Reminded(text, user.id) for text in item.reminders)
    if item.effects:
        for moment in ("hit", "used"):
            battle.effects.of_the_item(moment, user, replace(about))
    _done(battle, user, "inventory", target)


def sections_for(check: Check, difficulty: int) -> int:
    """What an Objective check does to a clock."""
    margin = check.total - difficulty
    return 1 + (margin >= 3) + (margin >= 6) if check.meets(difficulty) else 0


def _check(
    battle: "ZonesBattle", fighter: ZonesFighter, pair: str, action: str, verb: str, difficulty: int | None
) -> Check:
    what = "the Objective" if action == "objective" else action.title()
    check = roll_check(battle, fighter, pair, 0, what, Situation(fighter.id, action=action))
    record(battle, check, verb, difficulty)
    return check


@tagged("zones.test")
class OpenChecks(Task):
    """One throw for all who are tested, so that any of them can spend a point on it."""

    fighters: list[str]
    pair: Pair
    difficulty: int | None = None
    plus: int = 0

    def run(self, battle: "ZonesBattle") -> None:
        present = [battle.by_id[id] for id in self.fighters if id in battle.by_id]
        checks = [
            roll_check(battle, fighter, self.pair, self.plus, "the check", Situation(fighter.id), place)
            for place, fighter in enumerate(present, 1)
        ]
        for check in checks:
            record(battle, check, "makes a check", self.difficulty)


@tagged("zones.hinder")
class Hinder(Task):
    fighter: str
    target: str
    status: Status
    pair: Pair

    def run(self, battle: "ZonesBattle") -> None:
        fighter, target = battle.by_id.get(self.fighter), battle.by_id.get(self.target)
        if fighter and target:
            check = _check(battle, fighter, self.pair, "hinder", "rolls to Hinder", HINDER_DIFFICULTY)
            if check.meets(HINDER_DIFFICULTY):
                conditions.inflict(battle, target, self.status, Situation(fighter.id))
            else:
                battle.emit(Did(target.id, "is not hindered"))
            _done(battle, fighter, "hinder", target)


@tagged("zones.study")
class Study(Task):
    fighter: str
    target: str

    def run(self, battle: "ZonesBattle") -> None:
        fighter, target = battle.by_id.get(self.fighter), battle.by_id.get(self.target)
        if not (fighter and target):
            return
        check = _check(battle, fighter, "ins+ins", "study", "rolls to Study", None)
        learned = [what for difficulty, what in STUDY.items() if check.meets(difficulty)]
        if len(learned) <= target.known:
            battle.emit(Toward(fighter.id, "learns nothing new about", target.id))
        else:
            if fighter.side == "party":
                target.known = min(len(learned), FULLY_KNOWN)
            battle.emit(Toward(fighter.id, "studies", target.id, f", and learns {learned[-1]}"))
        _done(battle, fighter, "study", target)


@tagged("zones.objective")
class Objective(Task):
    fighter: str
    clock: str
    pair: Pair
    difficulty: int
    erases: bool = False

    def run(self, battle: "ZonesBattle") -> None:
        fighter = battle.by_id.get(self.fighter)
        clock = next((one for one in battle.fight.clocks if one.name == self.clock), None)
        if fighter and clock:
            check = _check(battle, fighter, self.pair, "objective", "works on an Objective", self.difficulty)
            if sections := sections_for(check, self.difficulty):
                field.tick(battle, clock, -sections if self.erases else sections)
            if not battle.fight.result:
                _done(battle, fighter, "objective")


@tagged("zones.flee")
class Flee(Task):
    side: Side

    def run(self, battle: "ZonesBattle") -> None:
        runner, chaser = leader(battle, self.side), leader(battle, OPPOSITE[self.side])
        if not (runner and chaser):
            return
        running = roll_check(battle, runner, "dex+dex", 0, "fleeing", Situation(runner.id, action="contest"))
        chasing = roll_check(
            battle, chaser, "dex+dex", 0, "the chase", Situation(chaser.id, action="contest"), place=2
        )
        record(battle, running, LEADS_THE_FLIGHT)
        record(battle, chasing, GIVES_CHASE)
        if running.rank > chasing.rank:
            battle.conclude("fled", None)
        else:
            battle.fight.caught = self.side
            battle.emit(Note("There is no getting away this turn.", private=False, role="alert"))
