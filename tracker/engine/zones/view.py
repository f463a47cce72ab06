"""What a view of a zones fight holds. viewer.py fills it in, with as much as Study has shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from tracker.engine.core.content.fields import Side
from tracker.engine.core.view import AbilityView, Bar, FighterView, Item, Lazy, Sheet, Told, View
from tracker.engine.zones.content.terms import Affinity, Zone

AFFINITY_ROLES: dict[Affinity, str] = {
    "vulnerable": "attack",
    "neutral": "dim",
    "resistant": "defense",
    "immune": "defense",
    "absorbing": "good",
}


class AttributeDie(NamedTuple):
    name: str
    size: int
    base: int


class Resistance(NamedTuple):
    kind: str
    affinity: Affinity


class Numbers(NamedTuple):
    """What Study shows at 13."""

    dice: tuple[AttributeDie, ...]
    defense: int
    magic_defense: int
    #: What its zone adds to its Defense.
    footing: int
    #: Its own, without Guard's, and its weak points first.
    affinities: tuple[Resistance, ...]
    immunities: tuple[str, ...]


class Belongings(NamedTuple):
    """What a character keeps from fight to fight."""

    identity: str
    xp: Bar
    money: int
    #: A row to each slot: None for one that is free.
    accessories: tuple[Item | None, ...]
    slots: int
    items: tuple[str, ...]
    identity_items: tuple[str, ...]
    bonds: tuple[Item, ...]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ZonesSheet(Sheet):
    #: `Level 10 champion 3`, `minor villain`, its species and so on.
    kind: tuple[str, ...] = ()
    hand: tuple[AbilityView, ...] = ()
    belongings: Belongings | None = None


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ZonesFighterView(FighterView):
    """What is shown of a zones fighter."""

    zone: Zone
    pc: bool
    #: Why it is out, if it is: "down", "retired", "escaped" or "surrendered".
    absence: str
    crisis: bool
    guarding: bool
    #: Those left and all, this round. How many it has tells its rank, so until that is known it shows one.
    turns: Bar | None
    level: int | None = None
    mp: Bar | None = None
    ip: Bar | None = None
    fp: int | None = None
    up: int | None = None
    stress: Bar | None = None
    numbers: Lazy[Numbers | None]
    sheet: Lazy[ZonesSheet]

    @property
    def bars(self) -> dict[str, Bar]:
        own = {"MP": self.mp, "IP": self.ip}
        return super().bars | {label: bar for label, bar in own.items() if bar and bar.max}


class SideView(NamedTuple):
    side: Side
    goal: str
    lethal: bool
    #: Who rolls its initiative, and with what. The players know only their own, or a hidden one's stand-in.
    leader: str | None
    initiative: str


class HazardView(NamedTuple):
    name: str
    zones: tuple[Zone, ...]
    does: str


class ClockView(NamedTuple):
    name: str
    filled: Bar
    difficulty: int
    #: True, for the GM, if the players do not see it.
    hidden: bool

    @property
    def full(self) -> bool:
        return self.filled.now >= self.filled.max


class ObstacleView(NamedTuple):
    name: str
    zone: Zone


class Session(NamedTuple):
    number: int
    scenes: Bar
    fp_spent: int
    up_spent: int


class RolledDie(NamedTuple):
    name: str
    size: int
    face: int
    high_roll: bool


class CheckView(NamedTuple):
    fighter: Told
    #: The attack or spell, or what else it was for.
    means: Told
    #: Empty while the roller's dice are secret. `added` is such as ` + 1 + 2 bond`.
    dice: tuple[RolledDie, ...]
    added: str
    summed: Told
    total: int
    verdict: Told
    critical: bool
    fumble: bool


class Outcome(NamedTuple):
    """How a check fared against one target, in parts that a narrow pane can leave out."""

    name: Told
    defense: Told
    hit: bool
    working: Told = ()
    damage: Told = ()
    affinity: Told = ()
    #: Statuses, Seals and its fall.
    marks: Told = ()


class LastRoll(NamedTuple):
    """The latest checks that this audience saw, and what came of them."""

    checks: tuple[CheckView, ...]
    outcomes: tuple[Outcome, ...]
    lines: tuple[Told, ...]
    #: Whether nothing else has happened since.
    fresh: bool


class Chance(NamedTuple):
    target: str
    hit: float
    #: Expected, and below 0 if the target absorbs it.
    damage: float
    fall: float


class Preview(NamedTuple):
    """An attack or a spell before its roll, in full against its first target."""

    fighter: str
    target: str
    #: Its content table and id.
    ability: tuple[str, str]
    title: str
    objection: str
    #: None if it needs no check.
    chance: Chance | None
    #: Labels and words, such as "Check" and `d10 + d8 v Def 9`.
    rows: tuple[tuple[str, Told], ...]
    #: How it would fare against those who are not aimed at.
    others: Told
    costs: Told


class Odds(Protocol):
    """What would come of an attack or a spell, by the ids of fighters and an ability's table and id."""

    def best(self, fighter: str, ability: tuple[str, str]) -> Chance | Told: ...
    def aimed(self, fighter: str, ability: tuple[str, str] | None, targets: Sequence[str]) -> Preview: ...
    def waiting(self) -> Preview | None: ...


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ZonesView(View[ZonesFighterView]):
    """What is shown of a zones fight."""

    sides: tuple[SideView, ...]
    hazards: tuple[HazardView, ...]
    clocks: tuple[ClockView, ...]
    obstacles: tuple[ObstacleView, ...]
    session: Session
    last_roll: Lazy[LastRoll | None]
    #: Those who can still spend a point on the check that they have just made.
    spenders: Lazy[tuple[str, ...]]
    #: For the GM alone.
    odds: Odds | None = None

    def summary(self) -> list[str]:
        return [f"{clock.name}: {clock.filled.now} of {clock.filled.max}" for clock in self.clocks]
