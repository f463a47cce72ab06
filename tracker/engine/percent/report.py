"""This system's JSON keys. Scripts depend on them: add to them, never change them."""

from typing import Any

from tracker.engine.core.report import Report
from tracker.engine.percent.battle import PercentBattle
from tracker.engine.percent.content.fields import STATS
from tracker.engine.percent.rules import numbers
from tracker.engine.percent.state import PercentFighter


def fighter_report(battle: PercentBattle, fighter: PercentFighter) -> dict[str, Any]:
    content = battle.content
    return {
        "mp": fighter.mp,
        "max_mp": fighter.max_mp,
        "statuses": [one.status for one in fighter.statuses],
        "checks": {
            one.status: {"dc": one.dc, "in": one.check_in} for one in fighter.statuses if one.dc is not None
        },
        "stats": {name: numbers.stat(battle, fighter, name) for name in STATS},
        "skills": {skill: numbers.rank(battle, fighter, skill) for skill in fighter.skills},
        "defenses": numbers.defenses(battle, fighter),
        "weapon": fighter.weapon,
        "armor": fighter.armor,
        "abilities": list(fighter.abilities),
        "passives": list(fighter.passives),
        "cooldowns": dict(fighter.cooldowns),
        "doing": fighter.doing or content.evade,
        "acted": fighter.turn == "done",
    }


REPORT = Report(fighter_report)
