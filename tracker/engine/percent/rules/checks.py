"""Skill rolls: what is added to the dice, and what a total achieves (P5, P6, P7, P12)."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tracker.engine.core.state import Modifier, State
from tracker.engine.core.words import title
from tracker.engine.percent.content.tables import PercentRules
from tracker.engine.percent.rules import numbers
from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle


@dataclass(slots=True)
class Term(State):
    """A number in a sum, with the name of what it comes from."""

    name: str
    amount: int
    #: The fighter that one must know to read the name.
    secret: str = ""


def terms_of(changes: Iterable[Modifier]) -> list[Term]:
    """What comes from one source is one term."""
    sums: defaultdict[tuple[str, str], int] = defaultdict(int)
    for one in changes:
        sums[one.label, one.secret] += one.amount
    return [Term(name, amount, secret) for (name, secret), amount in sums.items() if amount]


@dataclass(slots=True)
class Check(State):
    """A skill roll, before or after its dice are thrown."""

    skill: str
    rank: int
    stat: str
    from_stat: int
    #: The GM's own.
    modifier: int = 0
    #: What the dice showed. None before the roll, and when the GM gave the total.
    dice: int | None = None
    total: int = 0
    terms: list[Term] = field(default_factory=list)

    @property
    def plus(self) -> int:
        return self.rank + self.from_stat + self.modifier + sum(term.amount for term in self.terms)


def skill_check(
    battle: "PercentBattle",
    fighter: PercentFighter,
    skill: str,
    kind: str = "",
    other: PercentFighter | None = None,
    **details: Any,
) -> Check:
    """`kind` is the stat of whatever adds to that kind of roll alone. A dodge is always on DEX."""
    entry = battle.content.skills.get(skill)
    stat = entry.stat if entry and kind != "dodge roll" else "dex"
    from_stat = numbers.stat(battle, fighter, stat) // battle.fight.rules.stat_divisor
    changes = numbers.changes_for(battle, fighter, other, **details)
    found = numbers.only(changes("rank"), skill) + changes("rolls")
    found += numbers.only(changes(kind), details.get("status", ""))
    own = fighter.skills.get(skill, 0)
    return Check(skill, own, stat, from_stat, fighter.modifier, terms=terms_of(found) if found else [])


def dodge_check(
    battle: "PercentBattle", fighter: PercentFighter, attacker: PercentFighter | None = None, **details: Any
) -> Check:
    return skill_check(
        battle, fighter, fighter.doing or battle.content.evade, "dodge roll", attacker, **details
    )


def hits(to_hit: int, dodge: int) -> bool:
    return dodge <= to_hit


def passes(rules: PercentRules, total: int, dc: int) -> bool:
    return total > dc or (total == dc and rules.meeting_dc == "resists")


def throw(
    battle: "PercentBattle", fighter: PercentFighter, check: Check, purpose: str, total: int | None = None
) -> Check:
    """Finishes a check, with the GM's total if there is one. A task makes one at most, before any change."""
    if total is None and fighter.total is not None:
        total, fighter.total = fighter.total, None
    if total is None:
        if fighter.dice == "real" or fighter.rolls:
            entry = battle.content.skills.get(check.skill)
            purpose = f"{entry.name if entry else title(check.skill)} {purpose}".strip()
        check.dice = battle.roll_dice(fighter, battle.fight.rules.roll, purpose)
        total = check.dice + check.plus
    check.total, fighter.modifier = total, 0
    return check
