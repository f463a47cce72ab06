"""What a percent fight holds. Whatever armor, skills and statuses change is worked out in numbers.py."""

from dataclasses import dataclass, field
from typing import Literal

from tracker.engine.core.content.fields import Amount, FighterId, Positive, Side, Whole
from tracker.engine.core.state import Fight, Fighter, State, empty
from tracker.engine.percent.content.fields import (
    AbilityId,
    ArmorId,
    Defenses,
    PassiveId,
    Percents,
    QuickLine,
    Ranks,
    SkillId,
    StatusId,
    WeaponId,
)
from tracker.engine.percent.content.tables import PercentRules

#: How far a fighter is with this round's turn. Statuses act as it begins, and tags count down as it is done.
Turn = Literal["waiting", "begun", "done"]


@dataclass(slots=True, eq=False, repr=False)
class Affliction(State):
    """A status on a fighter."""

    status: StatusId
    #: None when no roll ends it.
    dc: Amount | None = None
    #: At the start of which of its bearer's coming turns the next check is, from 1.
    check_in: Amount = 1
    #: How many more turns it lasts at most.
    turns: Positive | None = None
    #: Who is credited with its damage, and the ability that inflicted it.
    by: str | None = None
    ability: str | None = None


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class PercentFighter(Fighter):
    """A fighter, with what percent adds."""

    mp: Amount = 0
    max_mp: Amount = 0
    pow: Amount = 10
    knw: Amount = 10
    dex: Amount = 10
    skills: Ranks = field(default_factory=dict)
    defenses: Defenses = field(default_factory=dict)
    weapon: WeaponId | None = None
    spares: list[WeaponId] = field(default_factory=empty)
    armor: ArmorId | None = None
    attack: QuickLine | None = None
    abilities: list[AbilityId] = field(default_factory=empty)
    #: How often it has used each ability that has a limit.
    used: dict[AbilityId, Amount] = field(default_factory=dict)
    #: For how many more of its turns each ability is out of use.
    cooldowns: dict[AbilityId, Positive] = field(default_factory=dict)
    passives: list[PassiveId] = field(default_factory=empty)
    #: None is Evade.
    doing: SkillId | None = None
    statuses: list[Affliction] = field(default_factory=empty)
    turn: Turn = "waiting"
    #: True once the GM has given it a place in the order, which DEX then leaves alone.
    placed: bool = False
    #: One-offs: what its next roll comes to, what is added to that roll, and to its next attack.
    total: Whole | None = None
    modifier: Whole = 0
    bonus: Percents = field(default_factory=dict)

    def affliction(self, status: str) -> Affliction | None:
        return next((one for one in self.statuses if one.status == status), None)


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class PercentFight(Fight):
    """A fight, with what percent adds."""

    rules: PercentRules
    fighters: list[PercentFighter] = field(default_factory=empty)
    #: Ids, in the order of play.
    order: list[str] = field(default_factory=empty)
    up: FighterId | None = None
    ambush: Side | None = None
    #: What a newcomer is doing, unless it says.
    doing: SkillId | None = None
    #: The latest round whose unused real dice have been forgotten.
    lapsed: Amount = 0
    #: How many actions have begun, which tells their offers apart, and the offers that the last step took.
    actions: int = 0
    accepted: list[str] = field(default_factory=empty)
