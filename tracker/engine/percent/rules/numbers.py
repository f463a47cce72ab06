"""A fighter's stats, ranks and defenses as they stand, with its armor and statuses (P9, P10, P13)."""

from collections.abc import Sequence

from tracker.engine.percent.content.entries import Influence
from tracker.engine.percent.content.fields import NORMAL_DEFENSES
from tracker.engine.percent.content.tables import PercentContent
from tracker.engine.percent.state import PercentFighter


def influences(content: PercentContent, fighter: PercentFighter) -> Sequence[Influence]:
    worn: list[Influence] = [content.armors[fighter.armor]] if fighter.armor else []
    for affliction in fighter.statuses:
        worn.append(content.statuses[affliction.status])
    return worn


def stat(content: PercentContent, fighter: PercentFighter, name: str) -> int:
    value: int = getattr(fighter, name)
    for influence in influences(content, fighter):
        value += getattr(influence.stats, name)
    return max(0, value)


def rank(content: PercentContent, fighter: PercentFighter, skill: str) -> int:
    value = fighter.skills.get(skill, 0)
    for influence in influences(content, fighter):
        value += influence.skills.get(skill, 0)
    return value


def defense(content: PercentContent, fighter: PercentFighter, name: str) -> int:
    """The percentage taken."""
    taken = fighter.defenses.get(name, 100)
    for influence in influences(content, fighter):
        taken += influence.defenses.get(name, 0)
    for id, skill in content.protective_skills.items():
        if name in skill.defenses:
            taken += skill.defenses[name] * max(0, rank(content, fighter, id))
    return max(0, taken)


def defenses(content: PercentContent, fighter: PercentFighter) -> dict[str, int]:
    """Physical, Energy, and each element of which the fighter takes more or less than all."""
    every = {name: defense(content, fighter, name) for name in (*NORMAL_DEFENSES, *sorted(content.elements))}
    return {name: taken for name, taken in every.items() if taken != 100 or name in NORMAL_DEFENSES}


def uses_left(content: PercentContent, fighter: PercentFighter, ability: str) -> int | None:
    """None for an ability that has no limit."""
    uses = content.abilities[ability].uses
    return None if uses is None else max(0, uses - fighter.used.get(ability, 0))


def hindrance(content: PercentContent, fighter: PercentFighter) -> str | None:
    """The status that costs a fighter its turn, if one does."""
    return next((one.status for one in fighter.statuses if content.statuses[one.status].loses_turn), None)
