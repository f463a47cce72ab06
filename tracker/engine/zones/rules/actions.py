"""The actions that are no attack: Guard, Hinder, Study, Inventory, Objective and fleeing."""

from typing import TYPE_CHECKING

from tracker.engine.core.agenda import Task
from tracker.engine.core.content.fields import OPPOSITE, Side
from tracker.engine.core.errors import Refusal
from tracker.engine.core.events import Did, Note
from tracker.engine.core.state import FULLY_KNOWN
from tracker.engine.core.tagged import tagged
from tracker.engine.zones.content.abilities import Consumable
from tracker.engine.zones.content.tables import ZonesContent
from tracker.engine.zones.content.terms import Pair, Status
from tracker.engine.zones.events import Reminded, Toward, Used
from tracker.engine.zones.rules import conditions, field
from tracker.engine.zones.rules.checks import new_throw, record, roll_check
from tracker.engine.zones.rules.hits import land, pay
from tracker.engine.zones.rules.turns import leader
from tracker.engine.zones.state import Check, ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

HINDER_DIFFICULTY = 10
HINDRANCES: tuple[Status, ...] = ("dazed", "shaken", "slow", "weak")
#: What Study has to meet for each depth, and what the players then see.
STUDY = {10: "its rank, species, HP and MP", 13: "its dice, defenses and affinities", 16: "all about it"}

#: Everyone has these. A `consumables` entry with the same id replaces one.
BASIC_CONSUMABLES = {
    "remedy": Consumable.model_construct(name="Remedy", ip=3, heals=50),
    "elixir": Consumable.model_construct(name="Elixir", ip=3, restores=50),
    "tonic": Consumable.model_construct(name="Tonic", ip=2, cures=["all"]),
    "elemental_shard": Consumable.model_construct(name="Elemental Shard", ip=2, damage=10),
}


def consumables(content: ZonesContent) -> dict[str, Consumable]:
    return BASIC_CONSUMABLES | content.consumables


def guard(battle: "ZonesBattle", fighter: ZonesFighter, ally: ZonesFighter | None) -> None:
    if ally:
        stand_by(battle, fighter, ally)
        if ally.covering:
            battle.forbid(f"{ally.name} is covering someone, and so cannot be covered.")
    fighter.guarding, fighter.covering = True, ally.id if ally else None
    battle.emit(Did(fighter.id, "guards, and resists every damage type until its next turn"))
    if ally:
        battle.emit(Toward(fighter.id, "covers", ally.id, " against melee"))


def stand_by(battle: "ZonesBattle", fighter: ZonesFighter, ally: ZonesFighter) -> None:
    """Takes a fighter to the ally whom it means to cover or protect."""
    if ally is fighter:
        raise Refusal(f"Name an ally other than {fighter.name}.")
    if ally.side != fighter.side or ally.down:
        battle.forbid(f"{ally.name} is not a standing ally of {fighter.name}.")
    field.move(battle, fighter, ally.zone)


def consume(
    battle: "ZonesBattle", user: ZonesFighter, id: str, target: ZonesFighter, kind: str | None = None
) -> None:
    item = consumables(battle.content)[id]
    if target.down and battle.under_way:
        battle.forbid(f"{target.name} is out of the fight.")
    battle.emit(Used(user.id, "consumables", id))
    pay(battle, user, "ip", item.ip)
    land(battle, item.model_copy(update={"type": kind}) if kind else item, ("consumables", id), target, user)
    battle.events += (Reminded(text, user.id) for text in item.reminders)


def sections_for(check: Check, difficulty: int) -> int:
    """What an Objective check does to a clock."""
    margin = check.total - difficulty
    return 1 + (margin >= 3) + (margin >= 6) if check.meets(difficulty) else 0


def _check(
    battle: "ZonesBattle", fighter: ZonesFighter, pair: str, what: str, verb: str, difficulty: int | None
) -> Check:
    check = roll_check(battle, fighter, pair, 0, what)
    new_throw(battle)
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
            roll_check(battle, fighter, self.pair, self.plus, "the check", place)
            for place, fighter in enumerate(present, 1)
        ]
        new_throw(battle)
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
            check = _check(battle, fighter, self.pair, "Hinder", "rolls to Hinder", HINDER_DIFFICULTY)
            if check.meets(HINDER_DIFFICULTY):
                conditions.inflict(battle, target, self.status)
            else:
                battle.emit(Did(target.id, "is not hindered"))


@tagged("zones.study")
class Study(Task):
    fighter: str
    target: str

    def run(self, battle: "ZonesBattle") -> None:
        fighter, target = battle.by_id.get(self.fighter), battle.by_id.get(self.target)
        if not (fighter and target):
            return
        check = _check(battle, fighter, "ins+ins", "Study", "rolls to Study", None)
        learned = [what for difficulty, what in STUDY.items() if check.meets(difficulty)]
        if len(learned) <= target.known:
            battle.emit(Toward(fighter.id, "learns nothing new about", target.id))
            return
        if fighter.side == "party":
            target.known = min(len(learned), FULLY_KNOWN)
        battle.emit(Toward(fighter.id, "studies", target.id, f", and learns {learned[-1]}"))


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
            check = _check(
                battle, fighter, self.pair, "the Objective", "works on an Objective", self.difficulty
            )
            if sections := sections_for(check, self.difficulty):
                field.tick(battle, clock, -sections if self.erases else sections)


@tagged("zones.flee")
class Flee(Task):
    side: Side

    def run(self, battle: "ZonesBattle") -> None:
        runner, chaser = leader(battle, self.side), leader(battle, OPPOSITE[self.side])
        if not (runner and chaser):
            return
        running = roll_check(battle, runner, "dex+dex", 0, "fleeing")
        chasing = roll_check(battle, chaser, "dex+dex", 0, "the chase", place=2)
        new_throw(battle)
        record(battle, running, "leads the flight")
        record(battle, chasing, "gives chase")
        if running.standing > chasing.standing:
            battle.conclude("fled", None)
        else:
            battle.fight.caught = self.side
            battle.emit(Note("There is no getting away this turn.", private=False, role="alert"))
