"""The state of a zones fight. rules/stats.py works out dice, defenses and affinities from it."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from tracker.engine.core.content.fields import Amount, FighterId, Name, OneLine, Positive, Ref, Side
from tracker.engine.core.state import Fight, Fighter, State, empty
from tracker.engine.zones.content.encounters import HazardSpec, ZonesRules
from tracker.engine.zones.content.terms import (
    BACKLINE,
    MAX_TURNS,
    Affinity,
    Die,
    Element,
    Pair,
    Part,
    Status,
    Zone,
)

#: How deep Study has to go for the players to see each thing. `Fighter.known` holds the depth reached.
BARS, DEFENSES, ABILITIES = 1, 2, 3


@dataclass(slots=True, eq=False, repr=False)
class Bond(State):
    name: Name
    strength: Positive
    feelings: list[OneLine] = field(default_factory=empty)


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class ZonesFighter(Fighter):
    """A fighter, with what zones adds."""

    #: A player character, who has Fabula Points and Stress.
    pc: bool = False
    level: Positive = 5
    #: Its base dice.
    dex: Die = 8
    ins: Die = 8
    mig: Die = 8
    wlp: Die = 8
    mp: Amount = 0
    max_mp: Amount = 0
    ip: Amount = 0
    max_ip: Amount = 0
    fp: Amount = 0
    up: Amount = 0
    zone: Zone = "frontline"
    #: The turns that each status has left; 0 for one that stays until it is cured.
    statuses: dict[Status, Amount] = field(default_factory=dict)
    seals: dict[Part, Positive] = field(default_factory=dict)
    #: The same for the GM's own statuses, which end with the fight.
    own_statuses: dict[Annotated[str, Ref("statuses")], Amount] = field(default_factory=dict)

    fixed_defense: Amount | None = None
    fixed_magic_defense: Amount | None = None
    defense_bonus: int = 0
    magic_defense_bonus: int = 0
    accuracy_bonus: int = 0
    magic_bonus: int = 0
    initiative: int = 0
    #: Every affinity that it has to a type, its gear's included.
    affinities: dict[Element, list[Affinity]] = field(default_factory=dict)
    immunities: list[Status] = field(default_factory=empty)
    attacks: list[Annotated[str, Ref("attacks")]] = field(default_factory=empty)
    spells: list[Annotated[str, Ref("spells")]] = field(default_factory=empty)
    actions: list[Annotated[str, Ref("actions")]] = field(default_factory=empty)
    #: Each with its skill level.
    passives: dict[Annotated[str, Ref("passives")], Positive] = field(default_factory=dict)
    flying: bool = False
    #: Whether it is kept on the ground for the rest of the round.
    landed: bool = False
    #: A companion's owner, by name, and the level that its HP follow.
    owner: Name | None = None
    owner_level: Amount = 0
    #: True for a villain whose entrance is still to come.
    awaited: bool = False

    turns: Annotated[int, Field(ge=0, le=MAX_TURNS)] = 1
    turns_taken: Amount = 0
    guarding: bool = False
    covering: FighterId | None = None
    protecting: FighterId | None = None
    #: Whether it has taken someone's place since its last turn.
    has_protected: bool = False
    lethal: bool = False
    #: Whether it has used this fight's one declaration of an item or obstacle.
    declared: bool = False

    #: How it left the fight, other than by falling.
    left: Literal["escaped", "surrendered"] | None = None
    #: Whether a foe who meant to kill brought it down.
    slain: bool = False
    #: Whether it has had this fight's 2 Fabula Points for falling or Surrendering.
    consoled: bool = False
    #: What the fight's end cost it, which is given back if the fight reopens.
    toll: list[Literal["stress", "retired"]] = field(default_factory=empty)

    stress: Amount = 0
    retired: bool = False
    xp: Amount = 0
    money: Amount = 0
    bonds: list[Bond] = field(default_factory=empty)
    slots: int = 0
    items: list[Name] = field(default_factory=empty)
    identity_items: list[Name] = field(default_factory=empty)

    @property
    def down(self) -> bool:
        return self.hp <= 0 or self.retired or self.left is not None

    @property
    def crisis(self) -> bool:
        return self.hp <= self.max_hp // 2

    @property
    def turns_left(self) -> int:
        return 0 if self.down else max(0, self.turns - self.turns_taken)

    def footing(self, zone: Zone) -> int:
        """What a zone adds to its Defense: 1 in its own backline, and −1 in the other."""
        return 0 if zone == "frontline" else 1 if zone == BACKLINE[self.side] else -1


@dataclass(slots=True, eq=False, repr=False)
class Term(State):
    """A part of a sum, and what it comes from."""

    name: str
    amount: int
    #: The fighter that players must know to read its name.
    secret: str = ""


@dataclass(slots=True, eq=False, repr=False)
class Check(State):
    """Two attribute dice and what is added to them."""

    #: Its place among all the checks of the fight, from 1.
    number: int
    fighter: str
    pair: Pair
    #: A face of 0 is still to be rolled.
    faces: tuple[int, int]
    modifier: int = 0
    #: The strength of the bond that was invoked.
    bond: int = 0
    #: The Fabula or Ultima Points spent on it.
    points: int = 0
    #: The part of `modifier` that effects add.
    terms: list[Term] = field(default_factory=empty)
    #: The lowest pair that is a critical.
    critical_from: int = 6

    @property
    def total(self) -> int:
        return self.faces[0] + self.faces[1] + self.modifier + self.bond

    @property
    def high_roll(self) -> int:
        return max(self.faces)

    @property
    def critical(self) -> bool:
        return self.faces[0] == self.faces[1] and self.faces[0] >= self.critical_from

    @property
    def fumble(self) -> bool:
        return self.faces[0] == self.faces[1] == 1

    def meets(self, target: int) -> bool:
        first, second = self.faces
        if first == second and (self.critical or self.fumble):
            return self.critical
        return self.total >= target

    @property
    def rank(self) -> tuple[int, int]:
        """How it ranks in a contest."""
        return (-1, 0) if self.fumble else (int(self.critical), self.total)


@dataclass(slots=True, eq=False, repr=False)
class Throw(State):
    """The dice and decisions of one step, kept so that it can be taken again once they are seen."""

    checks: list[Check] = field(default_factory=empty)
    seal_turns: list[int] = field(default_factory=empty)
    #: In a step that is taken again: where the fight's chance goes on from, once these dice are reached.
    draws: int = 0
    #: Its place among the fight's throws, and whether its step is still under way.
    number: int = 0
    open: bool = False
    #: Whether nothing has happened since, so that its step can be taken again.
    fresh: bool = False
    #: The answer to each question that it asked, and the offers that were taken in it.
    answers: dict[str, str] = field(default_factory=dict)
    accepted: list[str] = field(default_factory=empty)
    #: Whom it put in danger, and who took the place of each after the roll.
    endangered: list[str] = field(default_factory=empty)
    protectors: dict[str, str] = field(default_factory=dict)


@dataclass(slots=True, eq=False, repr=False)
class Clock(State):
    name: Name
    sections: Positive
    filled: Amount = 0
    difficulty: Amount = 10
    hidden: bool = False
    stops: Name | None = None
    wins: Side | None = None
    #: Whether a script fills it. Then nobody is taken to want it full, unless it wins or stops something.
    runs_itself: bool = False

    @property
    def full(self) -> bool:
        return self.filled >= self.sections


@dataclass(slots=True, eq=False, repr=False)
class Obstacle(State):
    name: OneLine
    zone: Zone


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class ZonesFight(Fight):
    """A fight, with what zones adds."""

    rules: ZonesRules
    fighters: list[ZonesFighter] = field(default_factory=empty)
    goals: dict[Side, OneLine] = field(default_factory=dict)
    lethal: list[Side] = field(default_factory=empty)
    #: The leaders that were named. A side's first standing fighter stands in for one who is not there.
    leaders: dict[Side, FighterId] = field(default_factory=dict)
    hazards: list[HazardSpec] = field(default_factory=empty)
    clocks: list[Clock] = field(default_factory=empty)
    obstacles: list[Obstacle] = field(default_factory=empty)
    #: The hazards and clocks that a sentence starts, as they are when it does.
    hazards_to_start: list[HazardSpec] = field(default_factory=empty)
    clocks_to_start: list[Clock] = field(default_factory=empty)

    #: The side that won the initiative, and the one whose turn it is.
    first: Side = "party"
    side_up: Side = "party"
    #: Whom the GM has picked to act now.
    chosen: FighterId | None = None
    #: The order in which each side's fighters are suggested, where the GM has changed it.
    lineup: list[FighterId] = field(default_factory=empty)
    #: Who took each turn of this round.
    played: list[FighterId] = field(default_factory=empty)
    #: Whether this round's unused real dice have been forgotten.
    lapsed: bool = False
    #: The extra actions that whoever is up has taken in this turn.
    extra_actions: Amount = 0
    #: The side whose last turn was a flight that failed.
    caught: Side | None = None

    checks_rolled: Amount = 0
    throw: Throw = field(default_factory=Throw)
    #: The dice that a step has to use, while it is taken again.
    replay: Throw | None = None

    #: The game sessions that have ended, and what has been counted since the last.
    sessions: int = 0
    scenes: int = 0
    fp_spent: int = 0
    up_spent: int = 0
