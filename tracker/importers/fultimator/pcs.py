"""A player character."""

from itertools import chain

from tracker.engine.core.limits import MAX_NAME_LENGTH
from tracker.engine.core.words import shorten
from tracker.engine.zones.creation import STARTING_FP, STARTING_IP
from tracker.importers.batch import TomlTable
from tracker.importers.fultimator import abilities
from tracker.importers.fultimator.equipment import equipment_of
from tracker.importers.fultimator.fields import Fields
from tracker.importers.fultimator.kit import Kit
from tracker.importers.fultimator.prose import effects_of
from tracker.importers.fultimator.skills import skills_of
from tracker.importers.fultimator.traits import (
    affinities_of,
    attributes_of,
    condition_of,
    nonzero,
    statuses_in,
)
from tracker.importers.text import notes_of

_KNOWN = (
    "dataType schemaVersion name lvl info attributes stats statuses immunities affinities classes "
    "weapons customWeapons armor shields accessories equipment equippedSlots modifiers notes quirk items "
    "id uid"
)
_FEELINGS = {
    **{word: word for word in ("admiration", "inferiority", "loyalty", "mistrust", "affection", "hatred")},
    "loyality": "loyalty",
}


def read_pc(pc: Fields, kit: Kit) -> TomlTable:
    level, dice, info = pc.number("lvl", default=5), attributes_of(pc), pc.part("info")
    classes, modifiers = pc.each("classes"), pc.part("modifiers")
    bars, maxima = _bars(
        pc, {"hp": level + 5 * dice["mig"], "mp": level + 5 * dice["wlp"], "ip": STARTING_IP}
    )
    used, spare = equipment_of(pc)
    spells = [one for job in classes for one in job.each("spells")]
    ordinary = [one for one in spells if one.text("spellType") in ("", "default")]
    for one in (one for one in spells if one not in ordinary):
        one.location.note(
            "guess", f'A spell of the kind "{shorten(one.text("spellType"))}" is kept as a reminder.'
        )
    pc.report_unused(_KNOWN)
    return {
        "side": "party",
        "description": notes_of(info.text("description"), info.location),
        "identity": info.text("identity"),
        "level": level,
        "attributes": dice,
        **bars,
        **nonzero(
            defense_bonus=modifiers.number("def")
            + sum(one.number("modifiers.def", "defModifier") for one in used["weapons"]),
            magic_defense_bonus=modifiers.number("mdef")
            + sum(one.number("modifiers.mdef", "mDefModifier") for one in used["weapons"]),
            initiative=modifiers.number("init"),
            magic_bonus=modifiers.number("magicPrec"),
            xp=info.number("exp"),
            money=info.number("zenit"),
        ),
        "fp": info.number("fabulapoints", default=STARTING_FP),
        "affinities": affinities_of(pc),
        "immunities": statuses_in(pc, "immunities"),
        "attacks": kit.ids("attacks", used["weapons"], lambda weapon: _attack(weapon, kit.name, modifiers)),
        "spells": kit.ids(
            "spells", ordinary, lambda one: abilities.spell(one, kit.name, 0, each_target=True)
        ),
        "armor": "".join(
            kit.ids(
                "armors",
                used["armor"],
                lambda one: _gear(one, kit.name, one.number("def") if one.flag("martial") else 0),
            )
        ),
        "shield": "".join(kit.ids("shields", used["shields"], lambda one: _gear(one, kit.name))),
        "accessories": kit.ids("accessories", used["accessories"], lambda one: _gear(one, kit.name)),
        "items": [
            shorten(one.text("name") or "Item", MAX_NAME_LENGTH)
            for one in chain(*spare.values(), pc.each("items"))
        ],
        "skills": skills_of(pc, classes, kit),
        "reminders": [said for one in spells if one not in ordinary and (said := one.saying())],
        "bonds": [_bond(bond) for bond in info.each("bonds")],
        "notes": _notes(pc, classes),
        "starts_with": condition_of(pc, "stats", maxima),
    }


def _bars(pc: Fields, base: dict[str, int]) -> tuple[TomlTable, dict[str, int]]:
    """The keys for HP, MP and IP, and the maxima that they give."""
    keys: TomlTable = {}
    maxima = {}
    for bar, amount in base.items():
        bonus = pc.number(f"modifiers.{bar}") + sum(
            job.number(f"benefits.{bar}plus") for job in pc.each("classes")
        )
        stored = pc.part(f"stats.{bar}")
        maxima[bar] = stored.number("max", default=amount + bonus)
        keys |= nonzero(**{f"{bar}_bonus": bonus})
        if maxima[bar] != amount + bonus:
            keys[bar] = maxima[bar]
            message = f"Its maximum {bar.upper()} is {maxima[bar]}, where the formula gives {amount + bonus}."
            stored.location.note("check", f"{message} The {maxima[bar]} is kept.")
    return keys, maxima


def _attack(weapon: Fields, owner: str, modifiers: Fields) -> TomlTable:
    """A weapon's `prec` and `damage` are its totals, with its own modifiers already in them."""
    bonus = modifiers.number("rangedPrec" if abilities.is_ranged(weapon) else "meleePrec")
    accuracy = weapon.number("accuracy.value", "prec") + bonus
    entry = abilities.attack(
        weapon, owner, accuracy, weapon.number("damage.value", "damage"), _counted(weapon)
    )
    return entry | ({"using": "punch"} if weapon.text("base.name", "name") == "Unarmed Strike" else {})


def _gear(piece: Fields, owner: str, fixed: int = 0) -> TomlTable:
    def total(key: str, modifier: str) -> int:
        # Some exports have 0 here, and the number only in the item that this one was made from.
        own = piece.number(key) or piece.number(f"base.{key}") + piece.number(f"base.{key}bonus")
        return own + piece.number(f"modifiers.{key}", f"{modifier}Modifier")

    extra = [
        f"Your {reach.lower()} attacks deal {abs(amount)} {'extra' if amount > 0 else 'less'} damage."
        for reach in ("Melee", "Ranged")
        if (amount := piece.number(f"damage{reach}Modifier", f"modifiers.damage{reach}"))
    ]
    return {
        **nonzero(
            defense=fixed,
            defense_bonus=total("def", "def") - fixed,
            magic_defense_bonus=total("mdef", "mDef"),
            initiative=total("init", "init"),
            accuracy_bonus=piece.number("modifiers.accuracy", "precModifier"),
            magic_bonus=piece.number("modifiers.magic", "magicModifier"),
        ),
        **abilities.worded(
            [*extra, *effects_of(piece.prose("quality"), piece.location, _counted(piece))], owner
        ),
    }


def _counted(piece: Fields) -> list[str]:
    """The bonuses that its numbers hold, which its quality may only be explaining."""
    paths = {
        "defense": ("defModifier", "mDefModifier", "modifiers.def", "modifiers.mdef"),
        "accuracy": ("precModifier", "modifiers.accuracy"),
        "magic": ("magicModifier", "modifiers.magic"),
        "initiative": ("initModifier", "modifiers.init"),
        "damage": ("damageModifier", "damageMeleeModifier", "damageRangedModifier", "modifiers.damage"),
    }
    return ["hp", "mp", *(bonus for bonus, where in paths.items() if any(map(piece.flag, where)))]


def _bond(bond: Fields) -> TomlTable:
    feelings = [feeling for key, feeling in _FEELINGS.items() if bond.flag(key)]
    return {"name": shorten(bond.text("name") or "Someone", MAX_NAME_LENGTH), "feelings": feelings}


def _notes(pc: Fields, classes: list[Fields]) -> str:
    info = pc.part("info")
    facts = [f"{key.title()}: {info.text(key)}" for key in ("pronouns", "theme", "origin") if info.text(key)]
    facts += [f"{job.name} {job.number('lvl')}" for job in classes]
    return notes_of("\n".join([*facts, *(note.saying() for note in pc.each("notes"))]), pc.location)
