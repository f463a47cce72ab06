"""A fighter's stats, ranks and defenses as they stand, and what changes them (P9, P10, P13)."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from tracker.engine.core.state import Modifier
from tracker.engine.percent.content.entries import Influence
from tracker.engine.percent.content.fields import NORMAL, NORMAL_DEFENSES
from tracker.engine.percent.content.tables import PercentContent
from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle


def influences(content: PercentContent, fighter: PercentFighter) -> list[Influence]:
    worn: list[Influence] = [content.armors[fighter.armor]] if fighter.armor else []
    return worn + [content.statuses[one.status] for one in fighter.statuses]


def changes(
    battle: "PercentBattle",
    stat: str,
    fighter: PercentFighter,
    other: PercentFighter | None = None,
    **details: Any,
) -> list[Modifier]:
    """What the keys of its armor and statuses do to one of moments.STATS, and then what sentences do."""
    found = battle.modifiers(stat, fighter, other, **details) if stat in battle.effects.index.heard else []
    if stat not in battle.content.influenced_stats:
        return found
    return [one for worn in influences(battle.content, fighter) for one in worn.changes.get(stat, ())] + found


def about(change: Modifier) -> str:
    """The damage type, skill or status that it is for. Empty if it is for all."""
    return change.qualifiers[0] if change.qualifiers else ""


def only(found: Iterable[Modifier], *words: str) -> list[Modifier]:
    """Those that are for all, or for one of these."""
    return [one for one in found if not (word := about(one)) or word in words]


def against(found: Iterable[Modifier], defense: str) -> list[Modifier]:
    """Those that count for damage which meets that defense."""
    return only(found, defense, NORMAL) if defense in NORMAL_DEFENSES else only(found, defense)


def total(found: Iterable[Modifier]) -> int:
    return sum(one.amount for one in found)


def product(found: Iterable[Modifier]) -> int:
    """In percent, of changes that each multiply."""
    percent = 100
    for one in found:
        percent = percent * max(0, 100 + one.amount) // 100
    return percent


def stat(battle: "PercentBattle", fighter: PercentFighter, name: str) -> int:
    own: int = getattr(fighter, name)
    return max(0, own + total(changes(battle, name, fighter)))


def rank(battle: "PercentBattle", fighter: PercentFighter, skill: str) -> int:
    return fighter.skills.get(skill, 0) + total(only(changes(battle, "rank", fighter), skill))


def defense_changes(
    battle: "PercentBattle",
    fighter: PercentFighter,
    name: str,
    by: PercentFighter | None = None,
    **details: Any,
) -> list[Modifier]:
    """The points that are added to the percentage that it takes."""
    fixed = battle.modifiers("defense set", fighter, by, **details)
    return _defense_changes(battle, fighter, name, fixed, changes(battle, "defense", fighter, by, **details))


def _defense_changes(
    battle: "PercentBattle", fighter: PercentFighter, name: str, fixed: list[Modifier], added: list[Modifier]
) -> list[Modifier]:
    own = fighter.defenses.get(name, 100)
    found = [one._replace(amount=one.amount - 1 - own) for one in against(fixed, name)[-1:]]
    found += against(added, name)
    for id, skill in battle.content.protective_skills.items():
        if name in skill.defenses and (ranks := rank(battle, fighter, id)) > 0:
            found.append(Modifier(skill.name, "defense", skill.defenses[name] * ranks, "", (name,)))
    return found


def defenses(battle: "PercentBattle", fighter: PercentFighter) -> dict[str, int]:
    """The percentages taken, whoever attacks: of Physical, Energy, and each element where it is not 100."""
    fixed, added = battle.modifiers("defense set", fighter), changes(battle, "defense", fighter)
    times, found = battle.modifiers("taken times", fighter), {}
    for name in (*NORMAL_DEFENSES, *sorted(battle.content.elements)):
        points = total(_defense_changes(battle, fighter, name, fixed, added))
        taken = max(0, fighter.defenses.get(name, 100) + points) * product(against(times, name)) // 100
        if taken != 100 or name in NORMAL_DEFENSES:
            found[name] = taken
    return found


def hindrance(battle: "PercentBattle", fighter: PercentFighter) -> str | None:
    """The name of what costs a fighter its turn, if anything does. The players read it."""
    found = changes(battle, "cannot act", fighter)
    return ("an effect" if found[0].secret else found[0].label) if found else None
