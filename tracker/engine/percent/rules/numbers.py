"""A fighter's stats, ranks and defenses as they stand, and what changes them (P9, P10, P13)."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

from tracker.engine.core.state import Modifier
from tracker.engine.percent.content.entries import Influence
from tracker.engine.percent.content.fields import NORMAL, NORMAL_DEFENSES
from tracker.engine.percent.content.tables import PercentContent
from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle

Changes = Callable[[str], list[Modifier]]


def influences(content: PercentContent, fighter: PercentFighter) -> list[Influence]:
    worn: list[Influence] = [content.armors[fighter.armor]] if fighter.armor else []
    return worn + [content.statuses[one.status] for one in fighter.statuses]


def changes_for(
    battle: "PercentBattle", fighter: PercentFighter, other: PercentFighter | None = None, **details: Any
) -> Changes:
    """For each of moments.STATS: what the keys of its armor and statuses do, and then what sentences do."""
    concerns = battle.concerns(fighter, details["action"].get("ability") if "action" in details else None)

    def changes(stat: str) -> list[Modifier]:
        if stat not in concerns:
            return []
        keyed = [one for worn in influences(battle.content, fighter) for one in worn.changes.get(stat, ())]
        return keyed + battle.modifiers(stat, fighter, other, **details)

    return changes


def about(change: Modifier) -> str:
    """The damage type, skill or status that it is for. Empty if it is for all."""
    return change.qualifiers[0] if change.qualifiers else ""


def only(found: list[Modifier], *words: str) -> list[Modifier]:
    """Those that are for all, or for one of these."""
    return found and [one for one in found if not (word := about(one)) or word in words]


def against(found: list[Modifier], defense: str) -> list[Modifier]:
    """Those that count for damage which meets that defense."""
    return only(found, defense, NORMAL) if defense in NORMAL_DEFENSES else only(found, defense)


def total(found: list[Modifier]) -> int:
    return sum(one.amount for one in found) if found else 0


def product(found: Iterable[Modifier]) -> int:
    """In percent, of changes that each multiply."""
    percent = 100
    for one in found:
        percent = percent * max(0, 100 + one.amount) // 100
    return percent


def stat(battle: "PercentBattle", fighter: PercentFighter, name: str) -> int:
    own: int = getattr(fighter, name)
    return max(0, own + total(changes_for(battle, fighter)(name)))


def rank(battle: "PercentBattle", fighter: PercentFighter, skill: str) -> int:
    return fighter.skills.get(skill, 0) + total(only(changes_for(battle, fighter)("rank"), skill))


def defense_changes(
    battle: "PercentBattle", fighter: PercentFighter, name: str, changes: Changes
) -> list[Modifier]:
    """The points that are added to the percentage that it takes."""
    own = fighter.defenses.get(name, 100)
    found = [one._replace(amount=one.amount - 1 - own) for one in against(changes("defense set"), name)[-1:]]
    found += against(changes("defense"), name)
    for id, skill in battle.content.protective_skills.items():
        if name in skill.defenses and (ranks := rank(battle, fighter, id)) > 0:
            found.append(Modifier(skill.name, "defense", skill.defenses[name] * ranks, "", (name,)))
    return found


def defenses(battle: "PercentBattle", fighter: PercentFighter) -> dict[str, int]:
    """The percentages taken, whoever attacks: of Physical, Energy, and each element where it is not 100."""
    changes = cache(changes_for(battle, fighter))
    times, found = changes("taken times"), {}
    for name in (*NORMAL_DEFENSES, *sorted(battle.content.elements)):
        points = total(defense_changes(battle, fighter, name, changes))
        taken = max(0, fighter.defenses.get(name, 100) + points) * product(against(times, name)) // 100
        if taken != 100 or name in NORMAL_DEFENSES:
            found[name] = taken
    return found


def hindrance(battle: "PercentBattle", fighter: PercentFighter) -> str | None:
    """The name of what costs a fighter its turn, if anything does. The players read it."""
    found = changes_for(battle, fighter)("cannot act")
    return ("an effect" if found[0].secret else found[0].label) if found else None
