"""This system's JSON keys. Scripts depend on them: add to them, never change them."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from tracker.engine.core.content.fields import Side
from tracker.engine.core.report import Report
from tracker.engine.effects.turns import shown
from tracker.engine.zones.content.terms import ATTRIBUTES, ELEMENTS
from tracker.engine.zones.rules import stats
from tracker.engine.zones.rules.turns import leader
from tracker.engine.zones.state import ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

_AS_THEY_ARE = (
    *("mp", "max_mp", "ip", "max_ip", "fp", "up", "zone", "crisis", "pc", "level", "turns", "turns_left"),
    *("guarding", "lethal", "stress", "retired", "xp", "money", "slots"),
)
_LISTS = ("attacks", "spells", "actions", "items", "identity_items")


def fighter_report(battle: "ZonesBattle", fighter: ZonesFighter) -> dict[str, Any]:
    spec = battle.spec_of(fighter)
    affinities = (kind for kind in ELEMENTS if stats.affinities(battle, fighter, kind))
    return {
        **{key: getattr(fighter, key) for key in _AS_THEY_ARE},
        **{key: list(getattr(fighter, key)) for key in _LISTS},
        "defense": stats.defense(battle, fighter).total,
        "magic_defense": stats.defense(battle, fighter, "magic defense").total,
        "statuses": [*fighter.statuses, *fighter.own_statuses],
        "seals": dict(fighter.seals),
        "lasting": [
            {"name": label, "time_left": left} for label, left, _ in shown(battle, fighter, battle.narrator())
        ],
        "passives": dict(fighter.passives),
        "flying": stats.flying(battle, fighter),
        "rank": spec.rank,
        "attributes": {attribute: stats.die(battle, fighter, attribute) for attribute in ATTRIBUTES},
        "affinities": {kind: stats.affinity(battle, fighter, kind) for kind in affinities},
        "bonds": [asdict(bond) for bond in fighter.bonds],
        "armor": spec.armor,
        "shield": spec.shield,
        "accessories": list(spec.accessories),
    }


def side_report(battle: "ZonesBattle", side: Side) -> dict[str, Any]:
    fight, leading = battle.fight, leader(battle, side)
    return {
        "goal": fight.goals.get(side),
        "lethal": side in fight.lethal,
        "leader": leading.name if leading else None,
        "first": fight.phase != "setup" and fight.first == side,
    }


def field_report(battle: "ZonesBattle") -> dict[str, Any]:
    fight = battle.fight
    return {
        "hazards": [{"name": hazard.name, "zones": list(hazard.zones)} for hazard in fight.hazards],
        "clocks": [{"name": c.name, "sections": c.sections, "filled": c.filled} for c in fight.clocks],
        "offers": [
            {"fighter": battle.by_id[one.fighter].name, "name": one.label, "text": one.text}
            for one in fight.offers
        ],
        "obstacles": [asdict(obstacle) for obstacle in fight.obstacles],
        "session": {
            "number": fight.sessions + 1,
            "scenes": fight.scenes,
            "fp_spent": fight.fp_spent,
            "up_spent": fight.up_spent,
        },
    }


REPORT = Report(fighter_report, side_report, field_report)
