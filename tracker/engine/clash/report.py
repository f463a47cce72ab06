"""This system's JSON keys. Scripts depend on them: add to them, never change them."""

from typing import Any

from tracker.engine.clash.battle import ClashBattle
from tracker.engine.clash.content.dice import DAMAGE_TYPES
from tracker.engine.clash.declare import hand, order
from tracker.engine.clash.emotion import levels
from tracker.engine.clash.resolve import actions
from tracker.engine.clash.state import Fighter
from tracker.engine.core.content.fields import Side
from tracker.engine.core.report import Report


def fighter_report(battle: ClashBattle, fighter: Fighter) -> dict[str, Any]:
    keys = ("stagger", "max_stagger", "staggered", "light", "max_light", "boss", "ego")
    return {key: getattr(fighter, key) for key in keys} | {
        "speed_dice": order.speed_dice(battle, fighter),
        "speeds": [place.speed for place in order.places_of(battle, fighter)],
        "hand": [slot.card for slot in hand.slots(battle, fighter) if slot.held],
        "deck": list(fighter.deck),
        "exhausted": list(fighter.exhausted),
        "declared": [
            {"card": action.card, "target": action.target} for action in actions.live(battle, fighter)
        ],
        "coins": {"positive": fighter.positive, "negative": fighter.negative},
        "statuses": dict(fighter.statuses),
        "next_statuses": dict(fighter.next_statuses),
        "form": fighter.form.id if fighter.form else None,
        "ego_pages": [charge._asdict() for charge in hand.recharges(battle, fighter)],
        "passives": list(fighter.passives),
        "resist": {kind: fighter.resist.get(kind, 1.0) for kind in DAMAGE_TYPES},
        "stagger_resist": {kind: fighter.stagger_resist.get(kind, 1.0) for kind in DAMAGE_TYPES},
    }


def side_report(battle: ClashBattle, side: Side) -> dict[str, Any]:
    team, now = battle.fight.sides[side], levels.progress(battle, side)
    return {
        "emotion_level": team.level,
        "pages": list(team.pages),
        "floor": team.floor,
        "coins": {"positive": now.positive, "negative": now.negative},
    }


REPORT = Report(fighter_report, side_report)
