"""Attacks and spells, for NPCs and PCs alike."""

import re

from tracker.engine.core.words import shorten
from tracker.engine.zones.content.terms import ELEMENTS, TYPE_ALIASES, read_pair
from tracker.importers.batch import Table
from tracker.importers.fultimator.fields import Fields

_TYPES = "|".join([*ELEMENTS, "wind"])
# HR is TM in Italian, and RA in Spanish and Portuguese.
_DAMAGE = re.compile(rf"\b(?:HR|TM|RA) ?\+ ?([0-9]{{1,4}})\W{{0,5}}(?:({_TYPES})\b)?", re.IGNORECASE)
_MULTI = re.compile(r"\bmulti ?\(? ?([1-9][0-9]?)\b", re.IGNORECASE)
_HOW_MANY = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}


def roll_of(thing: Fields, otherwise: str = "") -> str:
    pair = [
        thing.text(f"accuracy.attr{n}", f"weapon.accuracy.attr{n}", f"weapon.att{n}", f"attr{n}", f"att{n}")
        for n in "12"
    ]
    return read_pair(pair) if any(pair) or not otherwise else otherwise


def _element(word: str) -> str:
    return TYPE_ALIASES.get(word.lower(), word.lower())


def attack(thing: Fields, accuracy: int, damage: int) -> Table:
    """With the totals that its owner's level and skills give it."""
    kind = _element(thing.text("damage.type", "type", "weapon.damage.type", "weapon.type") or "physical")
    prose = [text for text in (thing.text("special"), thing.text("effect", "quality")) if text]
    multi = _MULTI.search(" ".join(prose))
    if multi:
        thing.location.note(
            "guess", f'"{multi[0]})" in its text is read as up to {multi[1]} targets.'.replace("))", ")")
        )
    harmless = kind == "nodmg"
    return {
        "roll": roll_of(thing),
        "accuracy": accuracy,
        "against": "magic defense" if thing.text("accuracy.defense").lower() == "mdef" else None,
        "damage": 0 if harmless else damage,
        "high_roll": False if harmless or thing.flag("damage.hrZero") else None,
        "type": None if harmless else kind,
        "range": "ranged" if is_ranged(thing) else "melee",
        "targets": int(multi[1]) if multi else None,
        "reminders": list(dict.fromkeys(prose)),
    }


def is_ranged(thing: Fields) -> bool:
    written = thing.text("weapon.range", "range").lower()
    return thing.flag("ranged", "isRanged") or written.endswith(("distance", "ranged"))


def spell(thing: Fields, accuracy: int, each_target: bool = False) -> Table:
    """With `each_target`, a cost that is only a number is paid for each target, as a PC's is."""
    offensive = thing.flag("isOffensive") or thing.text("type").lower() == "offensive"
    target = thing.text("targetDescription", "targetDesc", "target")
    prose = thing.text("effect", "description")
    entry: Table = {"offensive": offensive, **_cost(thing), "targets": _targets(thing, target)}
    if each_target and entry["targets"] and not thing.part("cost"):
        entry["per_target"] = True
    if offensive:
        entry |= {"roll": roll_of(thing, "ins+wlp"), "accuracy": accuracy + thing.number("accuracy.value")}
        entry |= {"against": "defense"} if thing.text("accuracy.defense").lower() == "def" else {}
        entry |= _damage(thing, prose)
    duration = thing.text("duration")
    return entry | {
        "target": "self" if target.lower() == "self" else None,
        "duration": None if duration.lower().startswith(("instant", "istant")) else duration,
        "description": target and f"Target: {target}",
        "reminders": [prose] if prose else [],
    }


def _cost(thing: Fields) -> Table:
    if thing.part("cost"):
        return {"mp": thing.number("cost.amount"), "per_target": thing.flag("cost.perTarget") or None}
    written = thing.text("mp")
    number = re.search("[0-9]{1,4}", written)
    per_target = bool(re.search(r"[x×*] ?[tb]\b|\b[tb] ?[x×*]|(?:per|/) ?t", written, re.IGNORECASE))
    mp = int(number[0]) if number else 0
    if not re.fullmatch(r"[0-9]*(?: ?[x×*] ?t)?(?: ?mp)?", written, re.IGNORECASE):
        each = " for each target" if per_target else ""
        thing.location.note("guess", f'Its cost, "{shorten(written, 30)}", is read as {mp} MP{each}.')
    return {"mp": mp, "per_target": per_target or None}


def _targets(thing: Fields, target: str) -> int | None:
    if most := thing.number("maxTargets"):
        return most if most > 1 else None
    found = re.search(rf"\b([1-9][0-9]?|{'|'.join(_HOW_MANY)})\b", target.lower())
    if found and (most := _HOW_MANY.get(found[1]) or int(found[1])) > 1:
        thing.location.note("guess", f'"{shorten(target)}" is read as up to {most} targets.')
        return most
    if not found and target.lower() != "self" and _cost(thing)["per_target"]:
        thing.location.note(
            "guess", "It is paid for by the target and gives no limit, so it is given the usual 3."
        )
        return 3
    return None


def _damage(thing: Fields, prose: str) -> Table:
    if damage := thing.number("damage.value"):
        kind = _element(thing.text("damage.type"))
        return {"damage": damage, "type": kind, "high_roll": False if thing.flag("damage.hrZero") else None}
    if not (found := _DAMAGE.search(prose)):
        thing.location.note("guess", "Its text gives no damage such as HR + 15, so it deals none by itself.")
        return {}
    # The stated type is often a default that nobody changed, so the text comes first.
    named = re.search(rf"\b({_TYPES}) damage", prose, re.IGNORECASE)
    kind = _element(
        found[2] or (named[1] if named else thing.text("damage.type", "damagetype") or "physical")
    )
    thing.location.note("guess", f"Its damage is read from its text as HR + {int(found[1])} {kind}.")
    return {"damage": int(found[1]), "type": kind}
