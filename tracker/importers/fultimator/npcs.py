"""An NPC, in the old schema or the new. Its maxima and defenses are not stored, but worked out."""

import re
from collections.abc import Collection

from tracker.engine.core.words import fold
from tracker.engine.zones.content.terms import read_rank, turns_of
from tracker.importers.batch import TomlTable
from tracker.importers.fultimator import abilities
from tracker.importers.fultimator.fields import Fields
from tracker.importers.fultimator.kit import Kit
from tracker.importers.fultimator.traits import (
    affinities_of,
    attributes_of,
    condition_of,
    nonzero,
    statuses_in,
)
from tracker.importers.text import notes_of

_KNOWN = (
    "dataType schemaVersion name lvl attributes rank villain species traits description affinities "
    "immunities speciesGrants statuses extra resources derived features armor shield sheild attacks spells "
    "weaponattacks special actions raregear notes phases multipart companionlvl companionpclvl "
    "id uid language published publishedAt createdBy imgurl label tags searchString"
)
#: No armor adds this much to DEX, so a number above it stands in DEX's place.
_MAX_BONUS = 5


def read_npc(npc: Fields, kit: Kit) -> TomlTable:
    level, dice, rank = npc.number("lvl", default=5), attributes_of(npc), _rank(npc)
    skill, owner_level = max(1, npc.number("companionlvl")), npc.number("companionpclvl") or 5
    precision = level // 10 + 3 * npc.flag("features.precision.enabled", "extra.precision")
    magic = level // 10 + 3 * npc.flag("features.magic.enabled", "extra.magic")
    extra_damage = 5 * (level // 20) + 5 * _is_vehicle(npc)
    bonus = {bar: npc.number(f"resources.{bar}.bonus", f"extra.{bar}") for bar in ("hp", "mp")}
    hp = (2 * level + 5 * dice["mig"] + bonus["hp"]) * turns_of(rank)
    if rank == "companion":
        hp = skill * dice["mig"] + owner_level // 2 + bonus["hp"]
    mp = (level + 5 * dice["wlp"] + bonus["mp"]) * (2 if rank.startswith("champion") else 1)
    initiative = _initiative(npc, rank)
    kit.batch.facts[kit.owner] = {"initiative": (dice["dex"] + dice["ins"]) // 2 + initiative}
    attacks = npc.each("attacks", "weaponattacks")
    gear = [piece for piece in (npc.part("armor"), npc.part("shield", "sheild")) if piece.text("quality")]
    rules, counted = npc.each("special", "raregear") + gear, _counted(npc, attacks)
    npc.report_unused(_KNOWN + (" multipliers" if _all_ones(npc.get("multipliers")) else ""))
    return {
        "description": notes_of(npc.text("description"), npc.location),
        "level": level,
        "rank": rank,
        "villain": npc.text("villain"),
        "species": npc.text("species"),
        "traits": npc.text("traits"),
        "attributes": dice,
        **({"skill_level": skill, "owner_level": owner_level} if rank == "companion" else {}),
        **nonzero(hp_bonus=bonus["hp"], mp_bonus=bonus["mp"], initiative=initiative),
        **_defenses(npc),
        "affinities": affinities_of(npc),
        "immunities": statuses_in(npc, "immunities", "speciesGrants.immunities"),
        "attacks": kit.ids("attacks", attacks, lambda one: _attack(one, kit.name, precision, extra_damage)),
        "spells": kit.ids("spells", npc.each("spells"), lambda one: abilities.spell(one, kit.name, magic)),
        "actions": kit.ids("actions", npc.each("actions"), lambda one: abilities.rule(one, kit.name)),
        "passives": kit.ids("passives", rules, lambda one: abilities.rule(one, kit.name, counted)),
        "flying": any(map(_is_just_flying, rules)) or None,
        "reminders": [f"{key.title()}: {npc.text(key)}" for key in ("phases", "multipart") if npc.flag(key)],
        "notes": notes_of("\n".join(note.saying() for note in npc.each("notes")), npc.location),
        "starts_with": condition_of(npc, "resources", {"hp": hp, "mp": mp}),
    }


def _is_vehicle(npc: Fields) -> bool:
    return fold(npc.text("rank")) == "groupvehicle"


def _rank(npc: Fields) -> str:
    written = "soldier" if _is_vehicle(npc) else npc.text("rank") or "soldier"
    try:
        return read_rank(written)
    except ValueError as error:
        npc.part("rank").location.note("guess", f"{error} It is taken to be a soldier.")
        return "soldier"


def _initiative(npc: Fields, rank: str) -> int:
    by_rank = turns_of(rank) if rank not in ("soldier", "companion") else 0
    quick = 4 * npc.flag("features.init.enabled", "extra.init")
    return npc.number("derived.init.bonus", "extra.extrainit") + quick + by_rank + npc.number("armor.init")


def _defenses(npc: Fields) -> TomlTable:
    armor, shield = npc.part("armor"), npc.part("shield", "sheild")
    # The new schema has folded `defbonus` and `mdefbonus` into `def` and `mdef`.
    new = npc.get("schemaVersion") is not None
    worn = armor.number("def")
    fixed = worn if worn > (_MAX_BONUS if new else 0) else None
    physical = (
        (0 if fixed else worn) + armor.number("defbonus") + shield.number("def") + shield.number("defbonus")
    )
    magical = sum(one.number("mdefbonus") or (one.number("mdef") if new else 0) for one in (armor, shield))
    return _defense(npc, "defense", "def", fixed, physical) | _defense(
        npc, "magic_defense", "mDef", None, magical
    )


def _defense(npc: Fields, key: str, word: str, fixed: int | None, gear: int) -> TomlTable:
    derived = npc.part(f"derived.{word.lower()}")
    bonus = npc.number(f"derived.{word.lower()}.bonus", f"extra.{word}")
    override = derived.get("override") if derived else npc.flag(f"extra.{word}Override")
    if override is None or override is False:
        return {key: fixed, **nonzero(**{f"{key}_bonus": gear + bonus})}
    return {key: bonus if override is True else derived.number("override")}


def _attack(thing: Fields, owner: str, precision: int, extra_damage: int) -> TomlTable:
    accuracy = thing.number("weapon.prec", "weapon.accuracy.value", "accuracy.value") + thing.number(
        "flathit"
    )
    damage = thing.number("weapon.damage.value", "weapon.damage", "damage.value", default=5)
    damage += extra_damage + 5 * thing.flag("extraDamage") + thing.number("flatdmg")
    counted = {
        "accuracy": thing.number("flathit"),
        "damage": thing.flag("extraDamage") or thing.number("flatdmg"),
    }
    return abilities.attack(thing, owner, precision + accuracy, damage, nonzero(**counted))


def _counted(npc: Fields, attacks: list[Fields]) -> Collection[str]:
    """The bonuses that its numbers hold, which a special rule may only be explaining."""
    paths = {
        "defense": ("extra.def", "extra.mDef", "derived.def.bonus", "derived.mdef.bonus"),
        "hp": ("extra.hp", "resources.hp.bonus"),
        "mp": ("extra.mp", "resources.mp.bonus"),
        "accuracy": ("extra.precision", "features.precision.enabled"),
        "magic": ("extra.magic", "features.magic.enabled"),
        "initiative": ("extra.init", "extra.extrainit", "features.init.enabled", "derived.init.bonus"),
    }
    counted = [bonus for bonus, where in paths.items() if any(map(npc.flag, where))]
    return [*counted, "damage"] if any(one.flag("extraDamage") for one in attacks) else counted


def _is_just_flying(rule: Fields) -> bool:
    """The rulebook's own skill, by its name, with no more text than a page number."""
    return fold(rule.name) == "flying" and bool(
        re.fullmatch(r"(?i)(?:\W*(?:see|pages?|pg?)\b.{0,30})?", rule.text("effect"))
    )


def _all_ones(value: object) -> bool:
    return all(map(_all_ones, value.values())) if isinstance(value, dict) else value == 1
