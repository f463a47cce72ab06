"""Attacks, spells and rules, for NPCs and PCs alike."""

import re
from collections.abc import Collection

from tracker.engine.core.words import shorten
from tracker.engine.zones.content.terms import CATEGORIES, TYPE_ALIASES, read_pair
from tracker.importers.batch import TomlTable
from tracker.importers.fultimator.fields import Fields
from tracker.importers.fultimator.prose import effects_of, with_damage_apart

#: In the languages that Fultimator has.
_HOW_MANY = {
    1: "one single una uno um uma une eine",
    2: "two dos due dois duas deux zwei",
    3: "three tres três tre trois drei trzy",
    4: "four cuatro quattro quatro quatre vier",
    5: "five cinco cinque cinq fünf",
}
_COUNTS = {word: number for number, words in _HOW_MANY.items() for word in words.split()}
#: The letter stands for "target": T, or B, O or A in Italian, Spanish and Portuguese.
_FOR_EACH_TARGET = r"[x×*] ?[tboa]\b|\b[tboa] ?[x×*]|(?:per|/) ?(?:t|creature)|each"
_USUAL_TARGETS = 3


def roll_of(thing: Fields, otherwise: str = "") -> str:
    pair = [
        thing.text(f"accuracy.attr{n}", f"weapon.accuracy.attr{n}", f"weapon.att{n}", f"attr{n}", f"att{n}")
        for n in "12"
    ]
    return read_pair(pair) if any(pair) or not otherwise else otherwise


def _element(word: str) -> str:
    return TYPE_ALIASES.get(word.lower(), word.lower())


def worded(effects: list[str], owner: str) -> TomlTable:
    """The keys of an entry's sentences, which may call its owner by name."""
    return {"effects": effects, "owner": owner if effects else None}


def rule(thing: Fields, owner: str, counted: Collection[str] = ()) -> TomlTable:
    """A special rule or a skill. One that has only a name is a reminder by that name."""
    effects = effects_of(thing.prose("effect", "description", "quality")[:1], thing.location, counted)
    return worded(effects or [f"!{thing.name or 'It has no text.'}"], owner)


def attack(thing: Fields, owner: str, accuracy: int, damage: int, counted: Collection[str] = ()) -> TomlTable:
    """With the totals that its owner's level and skills give it."""
    kind = _element(thing.text("damage.type", "type", "weapon.damage.type", "weapon.type") or "physical")
    category = thing.text("weapon.category", "category").lower()
    harmless = kind == "nodmg"
    texts = thing.prose("special", "effect", "quality", "weapon.quality")
    return {
        "roll": roll_of(thing),
        "accuracy": accuracy,
        "against": "magic defense" if thing.text("accuracy.defense").lower() == "mdef" else None,
        "damage": "none" if harmless else damage,
        "high_roll": False if thing.flag("damage.hrZero") and not harmless else None,
        "type": None if harmless else kind,
        "range": "ranged" if is_ranged(thing) else "melee",
        "category": next((one for one in CATEGORIES if one in re.split("[_ ]", category)), None),
        "hands": 2
        if thing.text("weapon.hands", "hands") in ("2", "2.0") or thing.flag("isTwoHand")
        else None,
        **worded(effects_of(texts, thing.location, counted), owner),
    }


def is_ranged(thing: Fields) -> bool:
    written = thing.text("weapon.range", "range").lower()
    return thing.flag("ranged", "isRanged") or written.endswith(("distance", "ranged"))


def spell(thing: Fields, owner: str, accuracy: int, each_target: bool = False) -> TomlTable:
    """With `each_target`, a cost that is only a number is paid for each target, as a PC's is."""
    offensive = thing.flag("isOffensive") or thing.text("type").lower() == "offensive"
    target, duration = thing.text("targetDescription", "targetDesc", "target"), thing.text("duration")
    entry: TomlTable = {"offensive": offensive, **_cost(thing)}
    entry |= _targets(thing, target, bool(entry["per_target"]))
    if each_target and (entry.get("targets") or entry.get("battlefield")) and not thing.part("cost"):
        entry["per_target"] = True
    if offensive:
        entry |= {"roll": roll_of(thing, "ins+wlp"), "accuracy": accuracy + thing.number("accuracy.value")}
        entry |= {"against": "defense"} if thing.text("accuracy.defense").lower() == "def" else {}
        entry |= _stated_damage(thing)
    texts = effects_of([*thing.prose("effect", "description")[:1], *thing.prose("special")], thing.location)
    return entry | {
        "duration": None if duration.lower().startswith(("instant", "istant")) else duration,
        "description": target and f"Target: {target}",
        **worded([part for text in texts for part in with_damage_apart(text, owner)], owner),
    }


def _cost(thing: Fields) -> TomlTable:
    if thing.part("cost"):
        return {"mp": thing.number("cost.amount"), "per_target": thing.flag("cost.perTarget") or None}
    written = thing.text("mp")
    number = re.search("[0-9]{1,4}", written)
    per_target = bool(re.search(_FOR_EACH_TARGET, written, re.IGNORECASE))
    mp = int(number[0]) if number else 0
    if not re.fullmatch(r"[0-9]*(?: ?[x×*] ?t)?(?: ?mp)?", written, re.IGNORECASE):
        each = " for each target" if per_target else ""
        thing.location.note("guess", f'Its cost, "{shorten(written, 30)}", is read as {mp} MP{each}.')
    return {"mp": mp, "per_target": per_target or None}


def _targets(thing: Fields, target: str, per_target: bool) -> TomlTable:
    words = re.findall(r"[^\W_]+", target.lower())
    if words == ["self"]:
        return {"target": "self"}
    sides = {"enemy" for word in words if word.startswith("enem")} | {
        "ally" for word in words if word in ("ally", "allies")
    }
    keys: TomlTable = {"target": sides.pop() if len(sides) == 1 else None}
    said = [int(word) if word.isdecimal() and len(word) < 3 else _COUNTS.get(word, 0) for word in words]
    if not any(said) and re.search(r"\b(?:any number|all|every\w*|each)\b", " ".join(words)):
        return keys | {"battlefield": True}
    # Its words are what its page shows, and "maxTargets" is often a default that nobody changed.
    most = max(said, default=0) or thing.number("maxTargets")
    if not most and per_target:
        most = _USUAL_TARGETS
        thing.location.note(
            "guess", f"It is paid for by the target and gives no limit, so it is given {most}."
        )
    return keys | {"targets": most if most > 1 else None}


def _stated_damage(thing: Fields) -> TomlTable:
    """Only the newer schemas have it outside the prose."""
    if not (damage := thing.number("damage.value")):
        return {}
    kind = _element(thing.text("damage.type"))
    return {"damage": damage, "type": kind, "high_roll": False if thing.flag("damage.hrZero") else None}
