"""Skill rolls: what is added to the dice, and what a total achieves (P5, P6, P7, P12)."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tracker.engine.core.state import State
from tracker.engine.core.words import title
from tracker.engine.percent.content.tables import PercentRules
from tracker.engine.percent.rules import numbers
from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle


@dataclass(slots=True)
class Check(State):
    """A skill roll, before or after its dice are thrown."""

    skill: str
    rank: int
    stat: str
    from_stat: int
    modifier: int = 0
    #: What the dice showed. None before the roll, and when the GM gave the total.
    dice: int | None = None
    total: int = 0

    @property
    def plus(self) -> int:
        return self.rank + self.from_stat + self.modifier


def skill_check(
    battle: "PercentBattle", fighter: PercentFighter, skill: str, modifier: int = 0, stat: str | None = None
) -> Check:
    content = battle.content
    if stat is None:
        stat = content.skills[skill].stat if skill in content.skills else "dex"
    from_stat = numbers.stat(content, fighter, stat) // battle.fight.rules.stat_divisor
    return Check(skill, numbers.rank(content, fighter, skill), stat, from_stat, modifier + fighter.modifier)


def dodge_check(battle: "PercentBattle", fighter: PercentFighter) -> Check:
    modifier = sum(influence.dodge for influence in numbers.influences(battle.content, fighter))
    return skill_check(battle, fighter, fighter.doing or battle.content.evade, modifier, stat="dex")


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
