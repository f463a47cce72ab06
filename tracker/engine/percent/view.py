"""What a view of a percent fight holds. viewer.py fills it in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from tracker.engine.core.view import AbilityView, Bar, FighterView, Lazy, Sheet, Told, View


class Defense(NamedTuple):
    name: str
    #: The percentage taken.
    percent: int


class Numbers(NamedTuple):
    """As they stand, with armor and statuses."""

    pow: int
    knw: int
    dex: int
    physical: int
    energy: int
    #: The elements of which it takes more or less than all.
    elements: tuple[Defense, ...]
    dodge: int
    weapon: str


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class PercentSheet(Sheet):
    #: Its plain attack, and then its abilities.
    hand: tuple[AbilityView, ...] = ()


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class PercentFighterView(FighterView):
    """What is shown of a percent fighter."""

    #: None if it has no MP, or while its numbers are secret.
    mp: Bar | None
    acted: bool
    #: The skill that it dodges with, and whether that is the usual one.
    doing: str
    evading: bool
    numbers: Lazy[Numbers | None]
    sheet: Lazy[PercentSheet]

    @property
    def bars(self) -> dict[str, Bar]:
        return super().bars | ({"MP": self.mp} if self.mp else {})


class Outcome(NamedTuple):
    """How an attack fared against one target."""

    name: Told
    dodge: Told
    #: None if it could not be dodged.
    dodge_total: int | None
    hit: bool
    damage: int | None = None
    #: The sum behind the damage, and the same type by type.
    working: Told = ()
    by_type: tuple[Told, ...] = ()
    falls: bool = False
    #: For each status, its resistance roll if it had one, and what came of it.
    statuses: tuple[tuple[Told, Told], ...] = ()
    #: For each hit of an attack but the first, its own roll.
    to_hit: Told = ()


class LastAction(NamedTuple):
    """The latest action that this audience saw. Any but an attack has only `lines`."""

    #: For an attack, its reminders and what its effects did.
    lines: tuple[Told, ...] = ()
    fighter: Told = ()
    means: Told = ()
    to_hit: Told = ()
    outcomes: tuple[Outcome, ...] = ()


class Chance(NamedTuple):
    target: str
    hit: float
    #: If every hit lands, and on average.
    damage: int
    expected: float
    fells: bool


class Preview(NamedTuple):
    """An action before its roll, in full against its first target."""

    fighter: str
    ability: str
    #: One to each target. An action that only helps has none.
    chances: tuple[Chance, ...]
    #: Labels and words, such as "Rolls" and `+5 Swords v +3 Evade`.
    rows: tuple[tuple[str, Told], ...]
    targets: tuple[str, ...]
    #: True once it is given, and waits for a real die.
    given: bool = False


class Odds(Protocol):
    """What would come of an action, by the ids of fighters and of an ability ("" for the plain attack)."""

    def against(self, fighter: str, ability: str, target: str) -> Chance: ...
    def best(self, fighter: str, ability: str) -> Chance | None: ...
    def helps(self, fighter: str, ability: str) -> Told: ...
    def aimed(self, fighter: str, ability: str, targets: Sequence[str]) -> Preview: ...
    def waiting(self) -> Preview | None: ...


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class PercentView(View[PercentFighterView]):
    """What is shown of a percent fight."""

    #: The first in sight who still has a turn to take.
    due: str | None
    #: Whether whoever is up is kept from acting.
    hindered: bool
    last_action: Lazy[LastAction | None]
    #: For the GM alone.
    enemies_to_play: bool = False
    odds: Odds | None = None
