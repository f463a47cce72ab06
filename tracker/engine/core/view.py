"""A fight as one audience may know it: frozen data from which secrets are absent.

Every screen, page and copied text is drawn from a View. Each system's view.py adds its own fields.
A fighter's `id` here is its true id for the GM, and for the players the name that they know it by.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, takewhile
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from tracker.engine.core.by_fields import ByFields
from tracker.engine.core.content.fields import Side
from tracker.engine.core.encounters.events import Headline
from tracker.engine.core.events import RoundBegan
from tracker.engine.core.narrator import Event, Narrator, Span
from tracker.engine.core.state import Outcome, Phase

T = TypeVar("T", covariant=True)
#: A line of the log, or a part of one.
Told: TypeAlias = tuple[Span, ...]
#: An action that is further back than this is old news, and looking for it would slow every key.
MAX_STEPS_BACK = 40


class Lazy(Generic[T]):
    """A part that is too slow to work out for all at every key. Call it before the fight moves on."""

    __slots__ = ("_made", "_make")

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._made: tuple[T] | None = None

    def __call__(self) -> T:
        self._made = self._made or (self._make(),)
        return self._made[0]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lazy) and self() == other()


class Bar(NamedTuple):
    now: int
    max: int


class Badge(NamedTuple):
    """A word or two beside a fighter: a status, a tag or a lasting effect."""

    name: str
    #: Its stack or its time left, such as `2+1` or `(3)`.
    detail: str = ""
    role: str = "status"


class Sentence(NamedTuple):
    text: str
    #: False for a reminder, which is the GM's to apply.
    automatic: bool


class Item(NamedTuple):
    """One thing in a list: a passive, a piece of gear, a number with its label."""

    name: str
    about: str = ""
    role: str = "entry"
    sentences: tuple[Sentence, ...] = ()


class OfferView(NamedTuple):
    """Something that a fighter may do right now, with `accept`."""

    fighter: str
    name: str
    text: str


class Section(NamedTuple):
    title: str
    items: tuple[Item, ...]
    #: True for items so short that several share a row.
    inline: bool = False


class AbilityView(NamedTuple):
    """An attack, a spell or an ability, in a system that has no cards."""

    #: Its content table and id. In percent, the plain attack has neither.
    table: str
    id: str
    name: str
    about: str
    #: Such as `10 MP`; and the uses that it has left, if they are limited.
    cost: str = ""
    uses: Bar | None = None
    why_not: str = ""
    sentences: tuple[Sentence, ...] = ()
    #: Whether it is used on targets that have to be chosen.
    aimed: bool = True


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Sheet(ByFields):
    """All that this audience knows of one fighter, beyond its row. It is empty if that is nothing."""

    sections: tuple[Section, ...] = ()
    #: Its cards or its abilities, each with an `id`.
    hand: tuple[Any, ...] = ()
    #: For the GM alone.
    description: str = ""
    notes: str = ""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class FighterView(ByFields):
    """A fighter as one audience knows it."""

    id: str
    name: str
    side: Side
    down: bool
    #: None while its numbers are secret. The players then go by what they saw it take.
    hp: Bar | None
    ward: int
    dealt: int
    taken: int
    statuses: tuple[Badge, ...]
    tags: tuple[Badge, ...]
    #: A path under content/, unchecked. It can give a name away, so it is never sent as it stands.
    portrait: str
    real_dice: bool
    #: For the GM alone. `players_name` is empty where the players use the GM's.
    letter: str = ""
    hidden: bool = False
    players_name: str = ""
    #: For the GM alone: what to remember when it acts or is aimed at.
    reminders: Lazy[tuple[Item, ...]] = field(default_factory=lambda: Lazy(tuple))
    sheet: Lazy[Sheet]

    @property
    def bars(self) -> dict[str, Bar]:
        """Those that this audience knows, by their labels."""
        return {"HP": self.hp} if self.hp else {}


class Departed(NamedTuple):
    name: str
    dealt: int
    taken: int


class OptionView(NamedTuple):
    id: str
    name: str
    text: str = ""
    #: An Abnormality Page's.
    color: str = ""
    tier: int = 0


class QuestionView(NamedTuple):
    kind: str
    prompt: str
    fighter: str | None
    #: The lowest and highest face, when it asks for a die.
    faces: tuple[int, int] | None
    options: tuple[OptionView, ...]


class ResultView(NamedTuple):
    outcome: Outcome
    winner: Side | None
    text: str


class Step(Protocol):
    """A step of the history, as storage keeps it."""

    @property
    def command(self) -> str: ...
    @property
    def origin(self) -> int: ...
    @property
    def round(self) -> int: ...
    @property
    def events(self) -> Sequence[Event]: ...


#: Gives a fight's steps, newest first.
History: TypeAlias = Callable[[], Iterable[Step]]


class Log:
    """The lines that this audience may read. It reads no further back than it is asked to."""

    def __init__(self, narrator: Narrator, history: History) -> None:
        self._narrator, self._history = narrator, history

    def lines_back(self, most_steps: int | None = None) -> Iterator[Told]:
        """Newest first."""
        events = (event for step in islice(self._history(), most_steps) for event in reversed(step.events))
        return map(tuple, self._narrator.lines_back(events))

    def last_outcome(self) -> list[Told]:
        """The latest step that it has lines of: without the routine ones, unless there are no others."""
        for step in islice(self._history(), MAX_STEPS_BACK):
            telling = (event for event in step.events if not event.ROUTINE)
            if lines := list(self.told(telling)) or list(self.told(step.events)):
                return lines
        return []

    def headlines(self) -> list[Told]:
        """The last step's cues, arrivals, phases and waves, which nobody should miss."""
        steps = islice(self._history(), 1)
        return list(self.told(one for step in steps for one in step.events if isinstance(one, Headline)))

    def last_round(self, round: int) -> list[Told]:
        """What happened in the present round, and in the one before if nothing has yet, less the routine."""
        steps = takewhile(lambda step: step.round >= round - 1, self._history())
        lines: list[Told] = []
        for event in (event for step in steps for event in reversed(step.events) if not event.ROUTINE):
            lines += self.told([event])
            if isinstance(event, RoundBegan) and (event.number < round or self._played_in(round)):
                break
        return lines[::-1]

    def _played_in(self, round: int) -> bool:
        """Whether a step since the one that began this round has told of more than routine."""
        steps = list(takewhile(lambda step: step.round >= round, self._history()))
        return any(self.told(event for step in steps[:-1] for event in step.events if not event.ROUTINE))

    def told(self, events: Iterable[Event]) -> Iterator[Told]:
        return map(tuple, self._narrator.lines(events))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Log) and list(self.lines_back()) == list(other.lines_back())


F = TypeVar("F", bound=FighterView, covariant=True)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class View(ByFields, Generic[F]):
    """A fight as one audience knows it."""

    system: str
    name: str
    #: True unless it is the GM's. `seat` is the id, in this view, of the fighter whose seat it is.
    players: bool
    seat: str | None
    round: int
    phase: Phase
    #: True for a party's sheet between fights.
    camp: bool
    has_party: bool
    result: ResultView | None
    fighters: tuple[F, ...]
    departed: tuple[Departed, ...]
    #: Ids, with a fighter once for each place that it holds.
    order: tuple[str, ...]
    #: To the players, a hidden fighter's turn passes for that of the next in sight.
    active: str | None
    #: The players see the party's questions. While another is open, they only know that one is.
    question: QuestionView | None
    gm_is_deciding: bool
    log: Log
    #: For the GM alone: the encounter's description, and what is still to come in it, with when.
    description: str = ""
    upcoming: tuple[Item, ...] = ()
    #: For the GM alone: how many waves are among that, and the next round for which it has something.
    waves_to_come: int = 0
    next_cue: int | None = None
    #: For the GM alone: the open offers. A seat finds its own among its legal actions.
    may: tuple[OfferView, ...] = ()
    #: For the GM alone: what a victory offers; and on a party's sheet, whose records are kept aside.
    offer: tuple[Item, ...] = ()
    records_aside: tuple[str, ...] = ()
    #: On a party's sheet, what it owns, with the latest rewards first.
    owns: tuple[Item, ...] = ()

    @cached_property
    def by_id(self) -> dict[str, F]:
        return {fighter.id: fighter for fighter in self.fighters}

    @property
    def under_way(self) -> bool:
        return self.phase != "setup" and not self.result and not self.camp

    def summary(self) -> list[str]:
        """What else a chat should be told of how things stand, after the fighters."""
        return []
