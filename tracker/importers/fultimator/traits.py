"""What NPCs and PCs have alike."""

from collections.abc import Mapping

from tracker.engine.core.content.fields import spell
from tracker.engine.core.words import shorten
from tracker.engine.zones.content.terms import (
    AFFINITIES,
    AFFINITY_ALIASES,
    ATTRIBUTE_ALIASES,
    ELEMENTS,
    STATUSES,
    TYPE_ALIASES,
    read_die,
)
from tracker.importers.batch import TomlTable
from tracker.importers.fultimator.fields import Fields


def attributes_of(character: Fields) -> dict[str, int]:
    written = character.part("attributes")
    dice = {}
    for short in dict.fromkeys(ATTRIBUTE_ALIASES.values()):
        words = [word for word, meaning in ATTRIBUTE_ALIASES.items() if meaning == short]
        if not (size := written.text(*(path for word in words for path in (f"{word}.base", word)))):
            raise ValueError(f'Its "attributes" have no "{words[0]}".')
        dice[short] = read_die(size.removesuffix(".0").lstrip("0"))
    return dice


def affinities_of(character: Fields) -> dict[str, str]:
    found: dict[str, str] = {}
    for written in (character.part("speciesGrants.affinities"), character.part("affinities")):
        for key in (key for key in written.data if written.text(key)):
            try:
                kind = spell("damage type", key, ELEMENTS, TYPE_ALIASES)
                affinity = spell("affinity", written.text(key), AFFINITIES, AFFINITY_ALIASES)
            except ValueError as error:
                written.location.note("skipped", str(error))
            else:
                found |= {kind: affinity} if affinity != "neutral" else {}
    return found


def statuses_in(character: Fields, *paths: str) -> list[str]:
    found = []
    for path in paths:
        for word in character.flags(path):
            if word.lower() in STATUSES:
                found.append(word.lower())
            elif not word.endswith("Up"):  # a raised die, which is a passive
                character.part(path).location.note("skipped", f'There is no status "{shorten(word)}".')
    return list(dict.fromkeys(found))


def condition_of(character: Fields, path: str, maxima: Mapping[str, int]) -> TomlTable:
    """Its `starts_with`: the bars that were not full when it was exported, and its statuses."""
    start: TomlTable = {}
    for bar, most in maxima.items():
        written = character.part(f"{path}.{bar}")
        now = written.number("current", default=most)
        if now > most:
            written.location.note(
                "guess", f"Its current {bar.upper()}, {now}, is lowered to its maximum, {most}."
            )
        elif now < most:
            start[bar] = max(0, now)
            message = (
                f'It enters fights with {start[bar]} of {most} {bar.upper()}, as exported: see "starts_with".'
            )
            written.location.note("check", message)
    return start | ({"statuses": statuses} if (statuses := statuses_in(character, "statuses")) else {})


def nonzero(**numbers: int) -> dict[str, int]:
    return {key: number for key, number in numbers.items() if number}
