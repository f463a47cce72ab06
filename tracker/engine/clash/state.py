"""What a clash fight keeps. Nothing here knows a rule."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from tracker.engine.clash.content.cards import CardId
from tracker.engine.clash.content.dice import Kind
from tracker.engine.clash.content.key_pages import USUAL_SPEED, Resistance, SpeedDice
from tracker.engine.clash.content.tables import ClashRules
from tracker.engine.clash.resolve.pairs import Bonus, Boost, Pair
from tracker.engine.core import state as core
from tracker.engine.core.content.fields import Amount, FighterId, Positive, Ref, Side
from tracker.engine.core.dice import Dice
from tracker.engine.core.state import State, empty

PlayableId = Annotated[str, Ref("playable_cards")]
PageId = Annotated[str, Ref("abnormality_pages")]
StatusId = Annotated[str, Ref("statuses")]

#: Where a declared card came from. "form" is a personal E.G.O.'s transformation card.
CardSource = Literal["hand", "move", "ego", "form"]
Progress = Literal["waiting", "under way", "done", "fizzled", "lost"]


@dataclass(slots=True, eq=False, repr=False)
class EgoPage(State):
    card: CardId
    #: A personal page recharges from its user's coins, a floor's from the whole side's.
    personal: bool = False
    #: While it recharges, what those had `earned` when it was used.
    used_at: int | None = None


@dataclass(slots=True, eq=False, repr=False)
class Repriced(State):
    """One copy of a card whose cost an effect has changed. A move or an E.G.O. page counts as in hand."""

    card: PlayableId
    change: int
    pile: Literal["hand", "deck"]


@dataclass(slots=True, eq=False, repr=False)
class Returning(State):
    """An exhausted card that comes back as a round begins."""

    card: CardId
    round: Amount
    pile: Literal["hand", "moves"]


@dataclass(slots=True, eq=False, repr=False)
class Form(State):
    """A transformation: a personal E.G.O. by its id, or a floor's by its card's."""

    id: PlayableId
    #: Only a floor's form runs out. Until it does, the fighter's own cards wait here.
    rounds_left: Positive | None = None
    hand: list[CardId] = field(default_factory=empty)
    deck: list[CardId] = field(default_factory=empty)
    moves: list[CardId] = field(default_factory=empty)


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Fighter(core.Fighter):
    """A fighter, with what clash adds."""

    stagger: Amount
    max_stagger: Positive
    #: The round in which it was Staggered, while it is.
    staggered_in: Amount | None = None
    light: Amount = 3
    max_light: Amount = 3
    speed_dice: SpeedDice = 1
    speed_roll: Dice = USUAL_SPEED
    boss: bool = False
    #: By damage type; one that is missing is 1.
    resist: dict[Kind, Resistance] = field(default_factory=dict)
    stagger_resist: dict[Kind, Resistance] = field(default_factory=dict)
    key_page: Annotated[str, Ref("key_pages")] | None = None
    passives: list[Annotated[str, Ref("passives")]] = field(default_factory=empty)

    hand: list[CardId] = field(default_factory=empty)
    #: The draw pile, in no order: each draw is random.
    deck: list[CardId] = field(default_factory=empty)
    moves: list[CardId] = field(default_factory=empty)
    exhausted: list[CardId] = field(default_factory=empty)
    #: The slots that cards have left in this ACT 0, so that the others keep their numbers.
    gaps: list[Amount] = field(default_factory=empty)
    extra_draws: Amount = 0
    repriced: list[Repriced] = field(default_factory=empty)
    returning: list[Returning] = field(default_factory=empty)
    #: Kept only if a sentence asks: what it has done and suffered lately, and when it used each card.
    tallies: dict[str, int] = field(default_factory=dict)
    used_in: dict[str, list[int]] = field(default_factory=dict)
    #: The last round whose turn has counted down its tags.
    turn_ended_in: Amount = 0

    positive: int = 0
    negative: int = 0
    #: Every coin that it has had, which no rise clears.
    earned: int = 0

    ego: Annotated[str, Ref("egos")] | None = None
    #: "offered" while it holds the transformation card; "lost" until the GM grants it again.
    ego_stage: Literal["dormant", "offered", "used", "lost"] = "dormant"
    ego_pages: list[EgoPage] = field(default_factory=empty)
    form: Form | None = None
    #: The form that begins when this round ends.
    next_form: PlayableId | None = None

    statuses: dict[StatusId, Positive] = field(default_factory=dict)
    #: Stacks that become current when this round ends.
    next_statuses: dict[StatusId, Positive] = field(default_factory=dict)
    #: Power on whichever die it rolls next.
    next_power: list[Bonus] = field(default_factory=empty)
    boosts: list[Boost] = field(default_factory=empty)

    @property
    def staggered(self) -> bool:
        return not self.stagger


@dataclass(slots=True, eq=False, repr=False)
class Place(State):
    """A place in the order: a fighter's, or that of one of a boss's Speed Dice."""

    fighter: FighterId
    #: Which of a boss's dice it is, from 0.
    die: Amount
    roll: int
    #: The roll with Haste and Bind, as they stood when ACT 0 began.
    speed: int
    #: Places sort by `tie + moved - speed`. `tie` is below 1, and only the GM's `order` sets `moved`.
    tie: float = 0.0
    moved: float = 0.0
    #: Finished with, in this ACT 0.
    passed: bool = False
    #: The ids of its actions, as declared.
    actions: list[int] = field(default_factory=empty)


@dataclass(slots=True, eq=False, repr=False)
class PlayedCard(State):
    """A declared card, from ACT 0 until the round ends."""

    id: int
    fighter: FighterId
    card: PlayableId
    source: CardSource
    #: The slot that it left in the hand, and the Light that was paid for it.
    slot: Amount
    paid: Amount
    #: The positions on the card of the dice still to roll, the next one first.
    dice: list[int]
    target: FighterId | None = None
    progress: Progress = "waiting"
    #: The action that it clashes with. In ACT 0, only the GM's `pair` sets it.
    against: int | None = None
    #: Counter dice and held defense, which wait for a one-sided attack.
    aside: tuple[int, ...] = ()
    #: Its front die has been rolled and has stayed, so it ends with this clash.
    stayed: bool = False
    #: It has begun to resolve, whatever became of it then.
    used: bool = False
    #: It will not go back into the deck.
    exhausted: bool = False
    boosts: tuple[Boost, ...] = ()
    #: The change in cost that this copy has, and in how many rounds it goes back to the hand, if it does.
    repriced: int = 0
    returns_after: Amount | None = None
    tallies: dict[str, int] = field(default_factory=dict)


@dataclass(slots=True, eq=False, repr=False)
class Front(State):
    """One opponent of a mass attack, and the card that it meets it with."""

    fighter: FighterId
    action: int | None = None
    #: How many of that card's dice have withstood a "mass each" die.
    kept: Amount = 0


@dataclass(slots=True, eq=False, repr=False)
class Clash(State):
    """The action under way or just finished: a clash, a one-sided action or a mass attack."""

    first: int
    second: int | None = None
    pairs: list[Pair] = field(default_factory=empty)
    over: bool = False
    fronts: tuple[Front, ...] = ()
    #: A set-aside die that has stayed, and so ends with this action: its action's id and its position.
    stayed: tuple[int, int] | None = None


@dataclass(slots=True, eq=False, repr=False)
class Team(State):
    """What a side has in common."""

    level: Annotated[int, Field(ge=0, le=5)] = 0
    floor: Annotated[str, Ref("floors")] | None = None
    pages: list[PageId] = field(default_factory=empty)
    #: Every coin that its fighters have had, which no rise clears.
    earned: int = 0


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Fight(core.Fight):
    """A fight, with what clash adds."""

    rules: ClashRules
    fighters: list[Fighter] = field(default_factory=empty)
    sides: dict[Side, Team] = field(default_factory=lambda: {"party": Team(), "enemies": Team()})
    #: Fastest first. The fallen keep theirs, in case they get up.
    places: list[Place] = field(default_factory=empty)
    #: This round's actions, by id.
    actions: dict[int, PlayedCard] = field(default_factory=dict)
    #: In ACT 1, the ids of the actions still to resolve, from the one under way on.
    queue: list[int] = field(default_factory=empty)
    #: The ids of the actions that have set dice aside, in the order that they did.
    guards: list[int] = field(default_factory=empty)
    clash: Clash | None = None
    #: The id of the last action declared.
    declared: Amount = 0
