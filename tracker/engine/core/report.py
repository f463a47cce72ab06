"""A fight as JSON. Scripts depend on these keys: add to them, never change them."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tracker.engine.core.battle import Battle, F
from tracker.engine.core.content.fields import SIDES, Side
from tracker.engine.core.owning import owned_ids
from tracker.engine.core.state import Question


class Report(NamedTuple):
    """A system's own keys: for a fighter, a side and the fight as a whole. Each is called with the battle."""

    fighter: Callable[[Any, Any], dict[str, Any]]
    side: Callable[[Any, Side], dict[str, Any]] = lambda battle, side: {}
    fight: Callable[[Any], dict[str, Any]] = lambda battle: {}


def phase_of(battle: Battle[F]) -> str:
    return "over" if battle.fight.result else battle.fight.phase


def fight_report(battle: Battle[F]) -> dict[str, Any]:
    fight = battle.fight
    active = None if fight.result else battle.active()
    sides = {side: battle.system.report.side(battle, side) for side in SIDES}
    sides["party"] |= {"owns": owned_ids(battle)}
    return {
        "system": battle.system.name,
        "name": fight.name,
        "round": fight.round,
        "phase": phase_of(battle),
        "winner": fight.result.winner if fight.result else None,
        "outcome": fight.result.outcome if fight.result else None,
        "order": [fighter.name for fighter in battle.order()],
        "active": active.name if active else None,
        "question": _question_report(battle, fight.question) if fight.question else None,
        "rules": fight.rules.model_dump(mode="json"),
        "sides": sides,
        "fighters": [fighter_report(battle, fighter) for fighter in battle.fighters],
        **battle.system.report.fight(battle),
    }


def fighter_report(battle: Battle[F], fighter: F) -> dict[str, Any]:
    keys = (
        "id",
        "letter",
        "name",
        "side",
        "hp",
        "max_hp",
        "ward",
        "down",
        "hidden",
        "dice",
        "dealt",
        "taken",
    )
    tags = [{"text": tag.text, "turns": tag.turns} for tag in fighter.tags if not tag.secret]
    secrets = [{"text": tag.text, "turns": tag.turns} for tag in fighter.tags if tag.secret]
    return (
        {key: getattr(fighter, key) for key in keys}
        | {"tags": tags, "secrets": secrets, "alias": None if fighter.unmasked else fighter.alias or None}
        | battle.system.report.fighter(battle, fighter)
    )


def _question_report(battle: Battle[F], question: Question) -> dict[str, Any]:
    fighter = battle.by_id.get(question.fighter or "")
    return {
        "kind": question.kind,
        "prompt": question.prompt,
        "fighter": fighter.name if fighter else None,
        "side": question.side,
        "faces": list(question.faces) if question.faces else None,
        "options": [{"id": o.id, "name": o.label, "text": o.detail, **o.facts} for o in question.options],
    }
