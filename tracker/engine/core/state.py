"""The state that every system's fight has. It is all that a save and an undo step hold."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple

from pydantic import ConfigDict

from tracker.engine.core.agenda import Stride, Task
from tracker.engine.core.by_fields import ByFields
from tracker.engine.core.chance import Chance
from tracker.engine.core.content.fields import (
    Aim,
    Amount,
    FighterId,
    Name,
    Notes,
    OneLine,
    Positive,
    Roller,
    Side,
)
from tracker.engine.core.content.models import Cue, FighterSpec, Rules

Phase = Literal["setup", "declare", "resolve", "turn"]
Outcome = Literal["victory", "draw", "fled", "surrendered"]

#: `Fighter.known` when the players may see everything.
FULLY_KNOWN = 3


class State(ByFields):
    """A part of a fight. A misspelt key in a save that was edited by hand is an error."""

    __slots__ = ()
    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(extra="forbid")


def empty() -> list[Any]:
    """A default for a list. With `list` itself, pydantic parses a built-in's signature for every field."""
    return []


@dataclass(slots=True, eq=False, repr=False)
class Tag(State):
    text: OneLine
    turns: Positive | None = None
    #: True for one that only the GM sees.
    secret: bool = False


@dataclass(slots=True, eq=False, repr=False)
class Granted(State):
    """What a sentence has left on a fighter for a while: its `part`th Grant, or a change to a `stat`."""

    label: str
    text: str
    part: Amount = 0
    #: Its first and last round. With no last, rounds do not end it.
    since: Amount = 0
    until: Amount | None = None
    #: The target, and the X or the skill level, that the sentence saw.
    target: FighterId | None = None
    stack: Amount | None = None
    stat: str | None = None
    amount: int | None = None
    #: What else the rules need to know of that change, as in a Modifier.
    qualifiers: list[str] = field(default_factory=empty)
    #: It ends when the fighter `ends_with` has had the moment `ends` so many more times.
    ends: str | None = None
    ends_with: str | None = None
    left: Amount | None = None
    #: Who left it, and the site and owner's name with which its text is read.
    giver: str | None = None
    site: str | None = None
    owner: str | None = None
    #: What it does, in the app's own words, and what was chosen for it.
    does: str = ""
    chosen: str | None = None


class Modifier(NamedTuple):
    """One thing that changes a stat. `secret` is the fighter that one must know to read its label."""

    label: str
    stat: str
    amount: int
    secret: str = ""
    qualifiers: tuple[str, ...] = ()

    def label_for(self, fighter_id: str) -> str:
        """Its label in words that the affected fighter's player may read."""
        return self.label if self.secret in ("", fighter_id) else "an effect"


@dataclass(slots=True, eq=False, repr=False)
class Offer(State):
    """A "you may" that its fighter can still take, by running `task`."""

    fighter: str
    label: str
    text: str
    task: Task
    #: True if it would have changed the last action. That is then played again, with `key` promised.
    retakes: bool = False
    key: str = ""
    #: Whether the app would take it, and whether the log has told of it.
    wise: bool = True
    told: bool = False


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Identity(State):
    """Who a fighter is, which the log and the end screen still need after it has left."""

    id: Name = ""
    letter: Name = ""
    name: Name = ""
    side: Side = "enemies"
    #: Its place in the content's roster.
    origin: Amount = 0
    hidden: bool = False
    #: What the players call it, until it is `unmasked`.
    alias: Name = ""
    unmasked: bool = False
    #: How much of an enemy the players may see, from 0 to FULLY_KNOWN.
    known: Amount = 0
    dealt: int = 0
    taken: int = 0


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Fighter(Identity):
    """What every system keeps of a fighter."""

    hp: Amount
    max_hp: Positive
    #: Temporary HP, which are lost first.
    ward: Amount = 0
    #: The HP that `set` has taken from it, less those given. To the players, that is damage like any other.
    set_lower: int = 0
    dice: Roller = "app"
    #: What its next real dice show.
    rolls: list[int] = field(default_factory=empty)
    tags: list[Tag] = field(default_factory=empty)
    granted: list[Granted] = field(default_factory=empty)
    #: How often each sentence with a limit has fired in this round or turn, and in this fight.
    fired: dict[str, int] = field(default_factory=dict)
    fired_ever: dict[str, int] = field(default_factory=dict)
    notes: Notes = ""
    #: Whom the app aims it at; None for its side's way.
    aims: Aim | None = None
    #: How many turns it is into its pattern.
    pattern_step: int = 0
    #: What it was called in each earlier phase.
    former_names: list[Name] = field(default_factory=empty)
    #: Its key in the party that brought it: the name that it first had there.
    member: Name | None = None
    #: What `equip` has changed of the way it was written.
    loadout: dict[str, str | list[str]] = field(default_factory=dict)
    #: Its place in the roster before that.
    first_origin: Amount | None = None

    def take_from(self, spec: FighterSpec) -> None:
        """Takes what every system's entries say of a fighter."""
        self.hidden, self.alias, self.dice, self.notes = spec.hidden, spec.alias, spec.dice, spec.notes
        self.aims = spec.aims

    @property
    def down(self) -> bool:
        """Out of the fight, though still on the table."""
        return self.hp <= 0

    def hp_loss(self, damage: int) -> int:
        """The HP that so much damage would cost it, once its ward is used up."""
        through = damage - self.ward
        return self.hp if through > self.hp else through if through > 0 else 0


@dataclass(slots=True, eq=False, repr=False)
class ComingWave(State):
    #: The places of its fighters in the content's roster.
    groups: list[Amount]
    name: Name = ""


@dataclass(slots=True, eq=False, repr=False)
class Option(State):
    id: str
    label: OneLine
    detail: Notes = ""
    #: More keys for the JSON and the screen, such as a page's colour and tier.
    facts: dict[str, str | int] = field(default_factory=dict)


@dataclass(slots=True, eq=False, repr=False)
class Question(State):
    """What the task at the head of the agenda needs from the GM: a choice, or a real die."""

    kind: str
    prompt: OneLine
    options: list[Option] = field(default_factory=empty)
    #: Whom it concerns, and on which side. The players' view shows only the party's.
    fighter: FighterId | None = None
    side: Side | None = None
    #: The lowest and highest face, when it asks for a die.
    faces: tuple[int, int] | None = None


@dataclass(slots=True, eq=False, repr=False)
class Result(State):
    outcome: Outcome
    winner: Side | None = None
    #: A fight that a fall ended reopens if the fallen get up, and takes up `shelved` again.
    by_fall: bool = False
    shelved: list[Task] = field(default_factory=empty)


@dataclass(slots=True, eq=False, repr=False)
class Baseline(State):
    """A member as its file wrote it, against which a later edit to that file is seen."""

    entry: dict[str, Any]
    #: The values and the fields of a fighter fresh from that entry, and the fields that the sheet showed.
    values: dict[str, Any]
    written: dict[str, Any]
    shown: dict[str, Any]


@dataclass(slots=True, eq=False, repr=False)
class Holdings(State):
    """The part of what a party carries that a fight can change."""

    shared: dict[str, Any] = field(default_factory=dict)
    #: Each member's values.
    members: dict[str, dict[str, Any]] = field(default_factory=dict)
    loadouts: dict[str, dict[str, str | list[str]]] = field(default_factory=dict)


@dataclass(slots=True, eq=False, repr=False)
class Carryover(Holdings):
    """All that a party carries between fights, by each member's key. See carryover/rules.py."""

    edits: dict[str, dict[str, Any]] = field(default_factory=dict)
    #: What the party's file calls a member, if not by its key.
    names: dict[str, str] = field(default_factory=dict)
    #: How the file last wrote each member who is no longer in it.
    aside: dict[str, Baseline] = field(default_factory=dict)
    #: The key of each record that `assign` has given away, and the key of the member who has it.
    merged: dict[str, str] = field(default_factory=dict)
    #: Each name that a member had and none has now, and what that member is called.
    renamed: dict[str, str] = field(default_factory=dict)


@dataclass(slots=True, eq=False, repr=False)
class Receipt(State):
    """What a fight last sent to its party's sheet, and how much of that the sheet has taken in.

    Both hold only what differs from what the party brought to that fight.
    """

    sent: Holdings
    absorbed: Holdings
    #: The rest is as the fight's result gave it.
    name: str = ""
    over: bool = False
    save: str = ""
    step: int = 0


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Fight(State):
    """A subclass narrows `rules` to its own model and `fighters` to a list of its own Fighter."""

    name: Name = ""
    description: Notes = ""
    round: Amount = 0
    phase: Phase = "setup"
    result: Result | None = None
    rules: Rules
    chance: Chance
    fighters: Sequence[Fighter] = ()
    departed: list[Identity] = field(default_factory=empty)
    #: Ids, in the order in which the players first saw them. See secrecy.py.
    seen: list[Name] = field(default_factory=empty)
    cues: list[Cue] = field(default_factory=empty)
    #: The number of the wave that is being fought, those still to come, and whether it has been beaten.
    wave: Positive = 1
    waves: list[ComingWave] = field(default_factory=empty)
    between_waves: bool = False
    #: Stands in as the owner of the encounter's own sentences, and keeps count of them. It is no fighter.
    script_owner: Fighter | None = None
    #: How many fighters scripts have brought in.
    summoned: Amount = 0
    #: Where turns are taken: the target of each attack that the app has chosen in this round.
    aimed_at: list[Name] = field(default_factory=empty)
    #: The id of the party that was brought in.
    party: Name | None = None
    #: On a sheet, the ids that its party had before, which fights begun then still name.
    former_parties: list[Name] = field(default_factory=empty)
    #: True for a party's sheet: its members between fights, with nobody to fight.
    camp: bool = False
    #: What the party had as the fight opened.
    brought: Carryover | None = None
    #: What each member who was taken out of the fight had then.
    parted: dict[str, dict[str, Any]] = field(default_factory=dict)
    parted_loadouts: dict[str, dict[str, str | list[str]]] = field(default_factory=dict)
    #: What the encounter offers at a victory, and all that the party has been given. See owning.py.
    rewards: list[OneLine] = field(default_factory=empty)
    rewarded: list[OneLine] = field(default_factory=empty)
    #: On a party's sheet, by the id of each fight that has reported to it.
    receipts: dict[str, Receipt] = field(default_factory=dict)
    agenda: list[Task] = field(default_factory=empty)
    question: Question | None = None
    offers: list[Offer] = field(default_factory=empty)
    #: For the step under way: the keys of the offers that are taken as they come, and the sides for which
    #: the app decides.
    promised: list[str] = field(default_factory=empty)
    app_decides: list[Side] = field(default_factory=empty)
    #: Whose turn is under way, in a system that takes turns.
    acting: str | None = None
    #: Option ids picked for the task at the head of the agenda.
    answers: list[str] = field(default_factory=empty)
    #: How far the command that a question interrupted was going, and from which round.
    stride: Stride = Stride.DIE
    set_out_in: Amount = 0

    @property
    def script_owners(self) -> tuple[Fighter, ...]:
        """The one that there is, or none."""
        return (self.script_owner,) if self.script_owner else ()
