"""A Fultimator export: one character, or a list of them."""

import json

from tracker.engine.core.limits import MAX_NESTING
from tracker.importers.batch import Batch
from tracker.importers.fultimator.abilities import Kit
from tracker.importers.fultimator.fields import Fields
from tracker.importers.fultimator.npcs import read_npc
from tracker.importers.fultimator.pcs import read_pc
from tracker.importers.limits import MAX_RECORDS
from tracker.importers.report import Location
from tracker.importers.text import decode, name_of
from tracker.storage.files import depth_of, refuse

_TOO_DEEP = f"It nests deeper than the limit of {MAX_NESTING} levels."
_NO_CHARACTER = 'It is no NPC or PC from Fultimator, whose "dataType" is "npc" or "pc".'


def parse_export(data: bytes, location: Location) -> list[Fields]:
    """Raises FileError if there is no character in it."""
    try:
        parsed = json.loads(decode(data, location), strict=False)
    except RecursionError:
        raise refuse(location.file, _TOO_DEEP) from None
    except ValueError as error:
        raise refuse(location.file, f"It is not valid JSON: {error}. Export it again.") from None
    if isinstance(parsed, list) and len(parsed) > MAX_RECORDS:
        raise refuse(location.file, f"It has more than the limit of {MAX_RECORDS:,} records. Split it.")
    if depth_of(parsed) > MAX_NESTING:
        raise refuse(location.file, _TOO_DEEP)
    if isinstance(parsed, list):
        found = [Fields(one, location.at(f"[{number}]")) for number, one in enumerate(parsed, 1)]
    else:
        found = [Fields(parsed, location)]
    if not any(map(_kind, found)):
        raise refuse(location.file, _NO_CHARACTER)
    return found


def read_characters(characters: list[Fields], batch: Batch) -> None:
    batch.neutral = {"zone": "frontline"}
    for character in characters:
        location, kind = character.location, _kind(character)
        if not kind:
            location.note("skipped", _NO_CHARACTER)
            continue
        if not character.get("dataType"):
            location.note("guess", f'It has no "dataType", and is taken to be "{kind}".')
        name = name_of(character.text("name"), location, location.file.stem)
        kit = Kit(batch, batch.plain_id_for("bestiary", name, location))
        with location.record(name), kit.all_or_nothing():
            fighter = (read_pc if kind == "pc" else read_npc)(character, kit)
            batch.add("bestiary", kit.owner, {"name": name, **fighter})


def _kind(character: Fields) -> str | None:
    if kind := character.text("dataType").lower():
        return kind if kind in ("npc", "pc") else None
    if character.part("attributes") and character.get("lvl"):
        return "pc" if "classes" in character.data else "npc"
    return None
