"""What a view of a clash fight holds. viewer.py fills it in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from tracker.engine.core.content.fields import Side
from tracker.engine.core.view import Bar, FighterView, Lazy, Sentence, Sheet, Told, View


class DieView(NamedTuple):
    kind: str
    #: Such as `3-6`. Empty while it is secret.
    roll: str
    attack: bool
    counter: bool
    sentence: Sentence | None = None

    @property
    def label(self) -> str:
        return f"{'Counter ' if self.counter else ''}{self.kind.title()} {self.roll}".rstrip()


class CardView(NamedTuple):
    """While its owner's numbers are secret, it has only a name and a range, and dice if a switch allows."""

    name: str
    range: str
    dice: tuple[DieView, ...] = ()
    cost: int | None = None
    sentences: tuple[Sentence, ...] = ()
    single_use: bool = False
    #: If it transforms its user, the names of the cards that the form has.
    brings: tuple[str, ...] = ()

    @property
    def all_sentences(self) -> list[Sentence]:
        return [*self.sentences, *(die.sentence for die in self.dice if die.sentence)]

    @property
    def mass(self) -> bool:
        return self.range.startswith("mass")


class HeldCard(NamedTuple):
    #: The number that plays it, which stays the same through ACT 0.
    number: int
    id: str
    card: CardView
    #: Whether it is declared at someone.
    aimed: bool
    ego: bool
    why_not: str
    #: An E.G.O. page's coins, while it recharges.
    recharge: Bar | None


class Copies(NamedTuple):
    card: CardView
    copies: int


class Resistance(NamedTuple):
    kind: str
    hp: float
    stagger: float


class Coins(NamedTuple):
    positive: int
    negative: int


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ClashSheet(Sheet):
    key_page: str = ""
    #: Such as `1-6, 2 Speed Dice`.
    speed: str = ""
    resistances: tuple[Resistance, ...] = ()
    hand: tuple[HeldCard, ...] = ()
    deck: tuple[Copies, ...] = ()
    exhausted: tuple[Copies, ...] = ()


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ClashFighterView(FighterView):
    """What is shown of a clash fighter."""

    staggered: bool
    boss: bool
    stagger: Bar | None = None
    light: Bar | None = None
    coins: Coins | None = None
    sheet: Lazy[ClashSheet]

    @property
    def bars(self) -> dict[str, Bar]:
        own = {"Stagger": self.stagger, "Light": self.light}
        return super().bars | {label: bar for label, bar in own.items() if bar}


class Declaration(NamedTuple):
    fighter: str
    card: CardView
    target: str | None
    #: The name of the target's card that it clashes with, as things stand.
    against: str | None
    #: "waiting", "under way", "done", "fizzled" or "lost".
    progress: str
    #: True while it waits to be aimed at someone who has fallen or left.
    target_gone: bool = False


class OrderRow(NamedTuple):
    """A declared card, or the Speed Dice that are still empty at one place in the order."""

    speed: int
    fighter: str
    #: False for a later row of the same place.
    first: bool
    #: Whether it is next to declare, or to resolve.
    up: bool
    declared: Declaration | None = None
    empty: int = 0
    #: Why its empty dice stay so: "Staggered", "cannot act" or "passed".
    idle: str = ""


class Page(NamedTuple):
    name: str
    color: str
    #: A line to each of its sentences.
    text: str


class Progress(NamedTuple):
    """Toward the next Emotion Level."""

    coins: Coins
    living: int
    mean: float
    needed: int
    rises: bool


class Emotion(NamedTuple):
    side: Side
    level: int
    pages: tuple[Page, ...]
    #: None at the top, and for the players' view of the enemies: the mean would tell how many they are.
    progress: Progress | None


class Roll(NamedTuple):
    die: DieView
    total: int
    #: `4 +2 Strength`, or nothing for a roll with no Power; and its range, if an effect has moved that.
    working: Told
    rolled_on: str


class Exchange(NamedTuple):
    """One die and whatever met it: nothing, one die, or all of a card's against a summed mass die."""

    roll: Roll
    target: str
    against: tuple[Roll, ...]
    #: 1 or 2 for the side that won; 0 if neither did.
    won: int
    victim: str | None
    result: Told


class ClashInPlay(NamedTuple):
    """The action under way or just finished, die by die. Fighters go by name, as one may have left."""

    title: str
    fighter: str
    side: Side
    card: CardView
    target: str | None
    target_side: Side | None
    against: CardView | None
    exchanges: tuple[Exchange, ...]
    #: The dice still to roll, on each side.
    to_come: tuple[tuple[DieView, ...], tuple[DieView, ...]]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ClashView(View[ClashFighterView]):
    """What is shown of a clash fight."""

    #: In ACT 1, mass and ranged cards stand first, as they resolve.
    rows: tuple[OrderRow, ...]
    #: The party's and the enemies'.
    emotion: tuple[Emotion, Emotion]
    clash: Lazy[ClashInPlay | None]
    #: Whose is the latest card that can still be taken back.
    last_declarer: str | None
    #: In ACT 1, the card under way or next.
    next_up: Declaration | None
    #: For the GM alone: whether an enemy could still declare.
    enemies_to_declare: bool = False
    #: For the GM alone: takes a snapshot, and gives a function that makes a battle of it on any thread.
    odds: Callable[[], Callable[[], Any]] | None = None

    @property
    def declared(self) -> list[Declaration]:
        return [row.declared for row in self.rows if row.declared]

    def aimed_at(self, id: str) -> list[Declaration]:
        """The cards still to resolve that are aimed at a fighter, mass attacks included."""
        side = self.by_id[id].side
        return [
            one
            for one in self.declared
            if one.progress in ("waiting", "under way")
            and (one.target == id or (one.card.mass and self.by_id[one.fighter].side != side))
        ]

    def summary(self) -> list[str]:
        lines = [
            f"{one.side.title()}: Emotion Level {one.level}" + "".join(f", {page.name}" for page in one.pages)
            for one in self.emotion
        ]
        for one in self.declared:
            if one.progress == "waiting":
                aim = f" at {self.by_id[one.target].name}" if one.target else ""
                lines.append(f"{self.by_id[one.fighter].name} has declared {one.card.name}{aim}")
        return lines
