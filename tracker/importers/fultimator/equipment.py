"""What a player character owns, and which of it is in use, in each of Fultimator's schemas."""

from typing import NamedTuple

from tracker.engine.core.words import shorten
from tracker.engine.zones.content.fighters import ACCESSORY_SLOTS
from tracker.importers.fultimator.fields import Fields

_SOURCES = ("weapons", "customWeapons", "armor", "shields", "accessories")
_ROOM = {"armor": 1, "shields": 1, "accessories": ACCESSORY_SLOTS}
_CUSTOMIZATION = "weapon_customization_"
#: The customizations that its numbers already hold.
_COUNTED = ("accurate", "powerful", "elemental", "transforming")


class Equipment(NamedTuple):
    """By "weapons", "armor", "shields" and "accessories"."""

    used: dict[str, list[Fields]]
    spare: dict[str, list[Fields]]


def equipment_of(pc: Fields) -> Equipment:
    inventories = [*pc.each("equipment")[:1], pc]
    owned = {source: [one for held in inventories for one in held.each(source)] for source in _SOURCES}
    slotted = _slotted(pc.part("equippedSlots"), owned)
    found = Equipment({}, {})
    for source, pieces in owned.items():
        kind = "weapons" if source == "customWeapons" else source
        used, spare = found.used.setdefault(kind, []), found.spare.setdefault(kind, [])
        for piece in pieces:
            equipped = piece.flag("isEquipped") if slotted is None else piece in slotted
            if equipped and len(used) == _ROOM.get(kind):
                piece.location.note("guess", "There is no slot left for it, so it is carried.")
                equipped = False
            (used if equipped else spare).extend(_forms(piece) if source == "customWeapons" else [piece])
    return found


def _slotted(slots: Fields, owned: dict[str, list[Fields]]) -> set[Fields] | None:
    """None for an export from before there were slots."""
    if not slots:
        return None
    found = set()
    for slot in filter(None, map(slots.part, slots.data)):
        pieces, index = owned.get(slot.text("source"), []), slot.number("index", default=-1)
        named = [piece for piece in pieces if piece.name == slot.name]
        if piece := pieces[index] if 0 <= index < len(pieces) else next(iter(named), None):
            found.add(piece)
        else:
            slot.location.note(
                "missing", f'"{shorten(slot.name)}" is not among its gear, so the slot is empty.'
            )
    return found


def _forms(weapon: Fields) -> list[Fields]:
    """A custom weapon as an ordinary one, or as two if it transforms. The form that it is in comes first."""
    forms = [_form(weapon, weapon.data)]
    if "transforming" in _customizations(weapon):
        second = {"name": weapon.text("secondWeaponName") or f"{weapon.name} (transformed)"}
        for key, value in weapon.data.items():
            for prefix in ("secondSelected", "secondCurrent", "second"):
                if key.startswith(prefix) and (rest := key.removeprefix(prefix)):
                    second[rest[0].lower() + rest[1:]] = value
                    break
        shared = ("accuracyCheck", "category", "range", "type", "rareAccuracyBonus", "rareDamageBonus")
        forms.append(_form(weapon, {key: weapon.get(key) for key in shared} | second))
    return forms[::-1] if weapon.text("activeForm") == "secondary" else forms


def _customizations(weapon: Fields) -> list[str]:
    return [one.name.removeprefix(_CUSTOMIZATION) for one in weapon.each("customizations")]


def _form(weapon: Fields, data: dict[str, object]) -> Fields:
    form = Fields(data, weapon.location)
    has = _customizations(form)
    unread = [f"!It has the customization {word}." for word in has if word not in _COUNTED]
    if unread:
        names = ", ".join(word for word in has if word not in _COUNTED)
        form.location.note("check", f"The export does not say what these do, so they are reminders: {names}.")
    ordinary: dict[str, object] = {"hands": 2, "special": unread}
    if not form.part("damage"):  # the newer schemas store its totals
        powerful = 7 if form.text("category").lower().endswith("heavy") else 5
        retyped = "elemental" in has or form.flag("overrideDamageType")
        check = form.get("accuracyCheck")
        pair = check if isinstance(check, list) else [form.text(f"accuracyCheck.att{n}") for n in "12"]
        ordinary |= dict(zip(("att1", "att2"), pair, strict=False)) | {
            "prec": (2 if "accurate" in has else 0)
            + form.flag("rareAccuracyBonus")
            + form.number("precModifier"),
            "damage": 5
            + (powerful if "powerful" in has else 0)
            + (2 if "elemental" in has else 0)
            + (4 if form.flag("rareDamageBonus") else 0)
            + form.number("damageModifier"),
            "type": form.text("customDamageType", "type") if retyped else form.text("type"),
        }
    return Fields(data | ordinary, weapon.location)
