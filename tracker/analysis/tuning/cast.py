"""Everyone whom an encounter can bring in: at its opening, in a wave, by a summons or as a phase."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from tracker.engine.core.content.fields import Side
from tracker.engine.core.content.models import Content, Entry, FighterSpec
from tracker.engine.core.opening import Prepared
from tracker.engine.core.words import key_of, keys_of
from tracker.engine.effects.content import Worded, WordedContent
from tracker.engine.effects.reading import Reading
from tracker.engine.effects.scripts.names import ENCOUNTER, name_in
from tracker.engine.effects.scripts.syntax import Become, Summon
from tracker.engine.effects.syntax import walk

#: The keys and positions that lead to a table in the encounter's file.
Location = tuple[str | int, ...]
#: The table and the id of an entry.
EntryKey = tuple[str, str]


@dataclass(eq=False)
class Role:
    spec: FighterSpec
    side: Side
    #: Where it is written. A member of the party is not in the encounter's file.
    location: Location | None
    #: Its name, and those of its earlier phases.
    names: set[str] = field(default_factory=set)

    def answers_to(self, name: str) -> bool:
        return any(key_of(own) in keys_of(name) for own in self.names)


def cast_of(prepared: Prepared) -> list[Role]:
    encounter, content = prepared.encounter, prepared.content
    cast = [Role(spec, spec.side or "party", None, {spec.name}) for spec in prepared.members]
    groups: list[tuple[Location, Any]] = [((), encounter)]
    groups += [(("waves", number), wave) for number, wave in enumerate(encounter.waves)]
    for place, group in groups:
        for number, spec in enumerate(group.fighters):
            cast.append(Role(spec, spec.side or "enemies", (*place, "fighters", number), {spec.name}))
    known = -1
    while known < (known := sum(len(role.names) for role in cast)):
        for owner in (None, *cast):
            readings = script_of(prepared) if owner is None else _readings_for(content, owner.spec)
            for node in walk(tuple(reading.effects for reading in readings)):
                if isinstance(node, Summon | Become):
                    _bring_in(cast, content, node, owner)
    return cast


def script_of(prepared: Prepared) -> list[Reading]:
    content = prepared.content
    if not isinstance(content, WordedContent):
        return []
    return [content.reading(text, "passive", ENCOUNTER) for text in prepared.encounter.effects if text]


def readings_of(content: Content, entry: Entry) -> list[Reading]:
    if not (isinstance(entry, Worded) and isinstance(content, WordedContent)):
        return []
    return [content.reading(text, site, entry.owner_name()) for text, site in entry.sentences()]


def entries_of(content: Content, spec: FighterSpec) -> list[EntryKey]:
    """Its passives, cards, gear and so on, and all that those have in turn."""
    tables = [table for table in content.tables() if table not in ("bestiary", "parties")]
    found: list[EntryKey] = []
    waiting: list[Entry] = [spec]
    while waiting:
        for word in _words_in(
            waiting.pop().model_dump(mode="json", exclude={"name", "description", "notes"})
        ):
            for table in tables:
                if word in content.table(table) and (table, word) not in found:
                    found.append((table, word))
                    waiting.append(content.table(table)[word])
    return found


def _readings_for(content: Content, spec: FighterSpec) -> list[Reading]:
    entries = [spec, *(content.table(table)[id] for table, id in entries_of(content, spec))]
    return [reading for entry in entries for reading in readings_of(content, entry)]


def _words_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _words_in(part)


def _bring_in(cast: list[Role], content: Content, node: Summon | Become, owner: Role | None) -> None:
    name = name_in(node.to)
    subjects = [role for role in cast if role.answers_to(name)] if name else [owner] if owner else []
    side = subjects[0].side if subjects else "enemies"
    if isinstance(node, Summon):
        side, subjects = node.side or side, []
    spec, location = content.bestiary[node.entry], ("bestiary", node.entry)
    role = next((role for role in cast if (role.location, role.side) == (location, side)), None)
    if role is None:
        cast.append(role := Role(spec, side, location, {spec.name}))
    role.names.update(name for earlier in subjects for name in [*earlier.names])
