"""What a zones party's members take from fight to fight."""

from collections.abc import Mapping
from typing import Any, cast

from tracker.engine.core.battle import Battle
from tracker.engine.core.carryover.rules import CarryoverRules, Values
from tracker.engine.core.words import fold
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.content.fighters import RETIRING_STRESS, STRONGEST_BOND, ZonesSpec
from tracker.engine.zones.content.tables import ZonesContent
from tracker.engine.zones.content.terms import ATTRIBUTES
from tracker.engine.zones.creation import maxima, resize, within
from tracker.engine.zones.rules.companions import named_owner
from tracker.engine.zones.state import Bond, ZonesFight, ZonesFighter

_COUNTED = ("fp", "up", "xp", "money")
_SESSION = ("sessions", "scenes", "fp_spent", "up_spent")
_EARNINGS = (*_COUNTED, "stress", "bonds", "items", "identity_items", "level", "max_hp", "max_mp", "max_ip")
#: Each is a sum over the gear, which a number kept from the sheet would shut out.
_FROM_GEAR = (
    *("defense_bonus", "magic_defense_bonus", "accuracy_bonus", "magic_bonus"),
    *("initiative", "affinities", "immunities"),
)
Zones = Battle[ZonesFighter]


class ZonesCarryover(CarryoverRules[ZonesFighter]):
    ALSO_EDITED = ATTRIBUTES
    NEVER_EDITED = (*_EARNINGS, *ATTRIBUTES, *_FROM_GEAR, "zone", "passives", "owner_level")
    BOOKKEEPING = ("checks_rolled", "throw", "replay", "owner_level", "promised", "app_decides")
    POSSESSIONS = ("items", "identity_items")

    def wounds(self, battle: Zones, fighter: ZonesFighter) -> Values:
        """Whoever fell or Surrendered comes back at no less than Crisis HP. What counts turns ends here."""
        beaten = not fighter.hp or fighter.left == "surrendered"
        hp = max(fighter.hp, fighter.max_hp // 2, 1) if beaten else fighter.hp
        return {
            "hp_lost": fighter.max_hp - hp,
            "mp_lost": fighter.max_mp - fighter.mp,
            "statuses": [status for status, turns in fighter.statuses.items() if not turns],
        }

    def earnings(self, battle: Zones, fighter: ZonesFighter) -> Values:
        usual = _maxima(battle, fighter)
        return {
            **{name: getattr(fighter, name) for name in (*_COUNTED, "stress", "retired")},
            "ip_spent": fighter.max_ip - fighter.ip,
            # As `"level 5" = "6"`: once the party's file says something other than 5, the file is the newer.
            "grown": {
                f"{name} {written}": str(getattr(fighter, name))
                for name, written in _as_written(battle, fighter).items()
                if getattr(fighter, name) != written
            },
            # Over the formula, so that a maximum still follows the level.
            "raised": {bar: by for bar in usual if (by := getattr(fighter, f"max_{bar}") - usual[bar])},
            "bonds": {
                bond.name: {"strength": bond.strength, "feelings": list(bond.feelings)}
                for bond in fighter.bonds
            },
            "items": list(fighter.items),
            "identity_items": list(fighter.identity_items),
        }

    def restore(self, battle: Zones, fighter: ZonesFighter, values: Mapping[str, Any]) -> None:
        """A sum of gains and losses can lie outside what a fighter can have, so each is brought within it."""
        has = self.values(battle, fighter) | dict(values)
        for name, written in _as_written(battle, fighter).items():
            setattr(fighter, name, int(has["grown"].get(f"{name} {written}", written)))
        if fighter.owner_level and (owner := named_owner(cast("ZonesBattle", battle), fighter)):
            fighter.owner_level = owner.level
        for bar, usual in _maxima(battle, fighter).items():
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

    def earned(self, fighter: ZonesFighter, now: Values, brought: Values) -> Values:
        """A session that ends at the table gives levels. Only the sheet changes a die or a maximum."""
        dice = {key: size for key, size in brought.get("grown", {}).items() if not key.startswith("level")}
        grown = (
            brought.get("grown", {}) if fighter.former_names else now["grown"]
        )  # a phase has its own level
        level = {key: new for key, new in grown.items() if key.startswith("level")}
        return now | {"grown": dice | level, "raised": brought.get("raised", {})}

    def after_file_edit(self, values: Values, old_entry: Values, new_entry: Values) -> Values:
        raised = {bar: by for bar, by in values["raised"].items() if old_entry.get(bar) == new_entry.get(bar)}
        return values | {"raised": raised}

    def after_renames(self, values: Values, renamed: Mapping[str, str]) -> Values:
        if "bonds" not in values:
            return values
        now = {fold(old): new for old, new in renamed.items()}
        # Of two bonds with one member, under both names, the stronger stays.
        bonds = sorted(values["bonds"].items(), key=lambda pair: pair[1].get("strength", 0))
        kept = {now.get(fold(name), name): bond for name, bond in bonds}
        order = (now.get(fold(name), name) for name in values["bonds"])
        return values | {"bonds": {name: kept[name] for name in order}}

    def shared(self, battle: Zones) -> Values:
        fight = cast("ZonesFight", battle.fight)
        # The switch is text because the latest setting holds, where numbers would add up.
        return {name: getattr(fight, name) for name in _SESSION} | {"session_xp": str(fight.rules.session_xp)}

    def restore_shared(self, battle: Zones, values: Mapping[str, Any]) -> None:
        fight = cast("ZonesFight", battle.fight)
        for name in _SESSION:
            setattr(fight, name, max(0, values.get(name, getattr(fight, name))))
        # With nothing carried, this is a party's first fight, which starts from the default.
        usual = type(fight.rules).model_fields["session_xp"].default
        fight.rules = fight.rules.model_copy(update={"session_xp": int(values.get("session_xp", usual))})

    def retired(self, fighter: ZonesFighter) -> bool:
        return fighter.retired


def _spec(battle: Zones, fighter: ZonesFighter) -> ZonesSpec:
    return cast("ZonesSpec", battle.content.roster[fighter.origin])


def _maxima(battle: Zones, fighter: ZonesFighter) -> dict[str, int]:
    return maxima(_spec(battle, fighter), cast("ZonesContent", battle.content), fighter)


def _as_written(battle: Zones, fighter: ZonesFighter) -> dict[str, int]:
    spec = _spec(battle, fighter)
    return {"level": spec.level} | {name: getattr(spec.attributes, name) for name in ATTRIBUTES}
