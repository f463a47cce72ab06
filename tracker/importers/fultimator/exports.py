"""A Fultimator export: one character, a list of them, or a zip of such files."""

import json
from collections.abc import Mapping
from pathlib import Path

from tracker.engine.core.errors import FileError
from tracker.engine.core.limits import MAX_NESTING
from tracker.engine.core.words import fold
from tracker.importers.batch import Batch, plain_id
from tracker.importers.decoding import Decoder
from tracker.importers.fultimator.fields import Fields
from tracker.importers.fultimator.kit import Kit
from tracker.importers.fultimator.npcs import read_npc
from tracker.importers.fultimator.pcs import read_pc
from tracker.importers.limits import MAX_RECORDS
from tracker.importers.matching import Incoming
from tracker.importers.report import Location
from tracker.importers.text import name_of
from tracker.storage.files import depth_of, refuse

_TOO_DEEP = f"It nests deeper than the limit of {MAX_NESTING} levels."
_TOO_MANY = f"It has more than the limit of {MAX_RECORDS:,} records. Split it."
_NO_CHARACTER = 'It is no NPC or PC from Fultimator, whose "dataType" is "npc" or "pc".'


def parse_exports(files: Mapping[Path, bytes], location: Location, decoder: Decoder) -> list[Fields]:
    """The characters in a file, or in the files of a zip. Raises FileError if there are none."""
    characters: list[Fields] = []
    problems = []
    for path, data in files.items():
        inner = Location(location.report, path)
        try:
            characters += _parse(decoder.decode(data, inner), inner)
        except FileError as error:
            problems += error.problems
        if len(characters) > MAX_RECORDS:
            raise refuse(location.file, _TOO_MANY)
    if not characters:
        raise FileError(problems)
    location.report.refuse(FileError(problems))
    return characters


def _parse(text: str, location: Location) -> list[Fields]:
    try:
        parsed = json.loads(text, strict=False)
    except RecursionError:
        raise refuse(location.file, _TOO_DEEP) from None
    except ValueError as error:
        raise refuse(location.file, f"It is not valid JSON: {error}. Export it again.") from None
    if isinstance(parsed, list) and len(parsed) > MAX_RECORDS:
        raise refuse(location.file, _TOO_MANY)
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
    batch.neutral = {"zone": "frontline", "starts_with": None}
    readable, records = [], []
    for character in characters:
        location, kind = character.location, _kind(character)
        if not kind:
            location.note("skipped", _NO_CHARACTER)
            continue
        if not character.get("dataType"):
            location.note("guess", f'It has no "dataType", and is taken to be "{kind}".')
        name = name_of(character.text("name"), location, location.file.stem)
        # A content file calls it "level", and `matching` compares namesakes with what that file has.
        fields = character.data | {"level": character.get("lvl")}
        readable.append((character, name))
        records.append((Incoming(fold(plain_id(name)), "name", name, fields), plain_id(name), location))
    for (character, name), id in zip(readable, batch.plain_ids_for("bestiary", records), strict=True):
        kit = Kit(batch, id, name)
        with character.location.record(name), kit.all_or_nothing():
            fighter = (read_pc if _kind(character) == "pc" else read_npc)(character, kit)
            batch.add("bestiary", kit.owner, {"name": name, **fighter})


def _kind(character: Fields) -> str | None:
    if kind := character.text("dataType").lower():
        return kind if kind in ("npc", "pc") else None
    if character.part("attributes") and character.get("lvl"):
        return "pc" if "classes" in character.data else "npc"
    return None
