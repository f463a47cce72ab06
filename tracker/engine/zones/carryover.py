"""What a party's members take from fight to fight, in the plain values that the core carries."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from tracker.engine.zones.content.tables import RETIRING_STRESS, STRONGEST_BOND
from tracker.engine.zones.content.terms import ATTRIBUTES
from tracker.engine.zones.creation import maxima, resize, within
from tracker.engine.zones.state import Bond, ZonesFight, ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

_COUNTED = ("fp", "up", "xp", "money")
_SESSION = ("sessions", "scenes", "fp_spent", "up_spent")


def wounds(fighter: ZonesFighter) -> dict[str, Any]:
    """Whoever fell or Surrendered comes back at no less than Crisis HP. What counts turns ends here."""
    beaten = not fighter.hp or fighter.left == "surrendered"
    hp = max(fighter.hp, fighter.max_hp // 2, 1) if beaten else fighter.hp
    return {
        "hp_lost": fighter.max_hp - hp,
        "mp_lost": fighter.max_mp - fighter.mp,
        "statuses": [status for status, turns in fighter.statuses.items() if not turns],
    }


def _as_written(battle: "ZonesBattle", fighter: ZonesFighter) -> dict[str, int]:
    spec = battle.spec_of(fighter)
    return {"level": spec.level} | {name: getattr(spec.attributes, name) for name in ATTRIBUTES}


def lasting_values(battle: "ZonesBattle", fighter: ZonesFighter) -> dict[str, Any]:
    usual = maxima(battle.spec_of(fighter), battle.content, fighter)
    return {
        **{name: getattr(fighter, name) for name in (*_COUNTED, "stress", "retired")},
        "ip_spent": fighter.max_ip - fighter.ip,
        # As `"level 5" = "6"`: once the party's file says something other than 5, the file is the newer.
        "grown": {
            f"{name} {written}": str(getattr(fighter, name))
            for name, written in _as_written(battle, fighter).items()
            if getattr(fighter, name) != written
        },
        "raised": {bar: by for bar in usual if (by := getattr(fighter, f"max_{bar}") - usual[bar])},
        "bonds": {
            bond.name: {"strength": bond.strength, "feelings": list(bond.feelings)} for bond in fighter.bonds
        },
        "items": list(fighter.items),
        "identity_items": list(fighter.identity_items),
    }


def inherit(battle: "ZonesBattle", fighter: ZonesFighter, carried: Mapping[str, Any]) -> None:
    """A sum of gains and losses can lie outside what a fighter can have, so each is brought within it."""
    has = lasting_values(battle, fighter) | wounds(fighter) | dict(carried)
    for name, written in _as_written(battle, fighter).items():
        setattr(fighter, name, int(has["grown"].get(f"{name} {written}", written)))
    for bar, usual in maxima(battle.spec_of(fighter), battle.content, fighter).items():
        resize(fighter, bar, usual + has["raised"].get(bar, 0))
    fighter.hp = within(fighter.max_hp - has["hp_lost"], 1, fighter.max_hp)
    fighter.mp = within(fighter.max_mp - has["mp_lost"], 0, fighter.max_mp)
    fighter.ip = within(fighter.max_ip - has["ip_spent"], 0, fighter.max_ip)
    fighter.statuses = dict.fromkeys(has["statuses"], 0)
    for name in _COUNTED:
        setattr(fighter, name, within(has[name]))
    fighter.stress = within(has["stress"], 0, RETIRING_STRESS)
    fighter.retired = has["retired"] or fighter.stress == RETIRING_STRESS
    fighter.bonds = [
        Bond(name, min(bond["strength"], STRONGEST_BOND), list(dict.fromkeys(bond.get("feelings", ()))))
        for name, bond in has["bonds"].items()
        if bond.get("strength", 0) > 0
    ]
    fighter.items, fighter.identity_items = list(has["items"]), list(has["identity_items"])


def party_lasting_values(fight: ZonesFight) -> dict[str, Any]:
    # The switch is text because the latest setting holds, where numbers would add up.
    return {name: getattr(fight, name) for name in _SESSION} | {"session_xp": str(fight.rules.session_xp)}


def inherit_party(fight: ZonesFight, carried: Mapping[str, Any]) -> None:
    for name in _SESSION:
        setattr(fight, name, max(0, carried.get(name, getattr(fight, name))))
    # With nothing carried, this is a party's first fight, which starts from the default.
    usual = type(fight.rules).model_fields["session_xp"].default
    fight.rules = fight.rules.model_copy(update={"session_xp": int(carried.get("session_xp", usual))})
