"""A player character."""

from itertools import chain

from tracker.engine.core.limits import MAX_NAME_LENGTH
from tracker.engine.core.words import shorten
from tracker.engine.zones.creation import STARTING_FP, STARTING_IP
from tracker.importers.batch import Table
from tracker.importers.fultimator import abilities
from tracker.importers.fultimator.equipment import equipment_of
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
    "dataType schemaVersion name lvl info attributes stats statuses immunities affinities classes "
    "weapons customWeapons armor shields accessories equipment equippedSlots modifiers notes quirk items "
    "id uid"
)
_FEELINGS = {
    **{word: word for word in ("admiration", "inferiority", "loyalty", "mistrust", "affection", "hatred")},
    "loyality": "loyalty",
}


def read_pc(pc: Fields, kit: Kit) -> Table:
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
            + sum(one.number("modifiers.def", "defModifier") for one in used["weapons"])
            + _dodge(classes, used),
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
        "attacks": kit.ids("attacks", used["weapons"], lambda weapon: _attack(weapon, modifiers)),
        "spells": kit.ids("spells", ordinary, lambda one: abilities.spell(one, 0, each_target=True)),
        "armor": "".join(kit.ids("armors", used["armor"], _armor)),
        "shield": "".join(kit.ids("shields", used["shields"], _gear)),
        "accessories": kit.ids("accessories", used["accessories"], _gear),
        "items": [
            shorten(one.text("name") or "Item", MAX_NAME_LENGTH)
            for one in chain(*spare.values(), pc.each("items"))
        ],
        "reminders": _reminders(pc, classes, [one for one in spells if one not in ordinary]),
        "bonds": [_bond(bond) for bond in info.each("bonds")],
        "notes": _notes(pc),
        "starts_with": condition_of(pc, "stats", maxima),
    }


def _bars(pc: Fields, base: dict[str, int]) -> tuple[Table, dict[str, int]]:
    """The keys for HP, MP and IP, and the maxima that they give."""
    keys: Table = {}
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


def _dodge(classes: list[Fields], used: dict[str, list[Fields]]) -> int:
    if used["shields"] or any(armor.flag("martial") for armor in used["armor"]):
        return 0
    skills = (skill for job in classes for skill in job.each("skills"))
    return sum(skill.number("currentLvl") for skill in skills if skill.text("specialSkill") == "Dodge")


def _attack(weapon: Fields, modifiers: Fields) -> Table:
    """A weapon's `prec` and `damage` are its totals, with its own modifiers already in them."""
    bonus = modifiers.number("rangedPrec" if abilities.is_ranged(weapon) else "meleePrec")
    accuracy = weapon.number("accuracy.value", "prec") + bonus
    entry = abilities.attack(weapon, accuracy, weapon.number("damage.value", "damage"))
    return entry | ({"using": "punch"} if weapon.text("base.name", "name") == "Unarmed Strike" else {})


def _gear(piece: Fields, fixed: int = 0) -> Table:
    def total(key: str, modifier: str) -> int:
        # Some exports have 0 here, and the number only in the item that this one was made from.
        own = piece.number(key) or piece.number(f"base.{key}") + piece.number(f"base.{key}bonus")
        return own + piece.number(f"modifiers.{key}", f"{modifier}Modifier")

    return {
        **nonzero(
            defense=fixed,
            defense_bonus=total("def", "def") - fixed,
            magic_defense_bonus=total("mdef", "mDef"),
            initiative=total("init", "init"),
            accuracy_bonus=piece.number("modifiers.accuracy", "precModifier"),
            magic_bonus=piece.number("modifiers.magic", "magicModifier"),
        ),
        "reminders": [quality] if (quality := piece.text("quality")) else [],
    }


def _armor(piece: Fields) -> Table:
    return _gear(piece, piece.number("def") if piece.flag("martial") else 0)


def _bond(bond: Fields) -> Table:
    feelings = [feeling for key, feeling in _FEELINGS.items() if bond.flag(key)]
    return {"name": shorten(bond.text("name") or "Someone", MAX_NAME_LENGTH), "feelings": feelings}


def _reminders(pc: Fields, classes: list[Fields], spells: list[Fields]) -> list[str]:
    lines = []
    for job in classes:
        lines.append(f"{shorten(job.text('name'))} {job.number('lvl')}")
        for skill in job.each("skills"):
            if level := skill.number("currentLvl"):
                lines.append(skill.saying() + (f" (SL {level})" if level > 1 else ""))
        lines.append(job.part("heroic").saying())
    return list(filter(None, [*lines, *(spell.saying() for spell in spells), pc.part("quirk").saying()]))


def _notes(pc: Fields) -> str:
    info = pc.part("info")
    facts = [f"{key.title()}: {info.text(key)}" for key in ("pronouns", "theme", "origin") if info.text(key)]
    return notes_of("\n".join([*facts, *(note.saying() for note in pc.each("notes"))]), pc.location)
