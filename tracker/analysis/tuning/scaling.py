"""Rewrites an encounter with its enemies' HP scaled.

What has to change in the library, such as a summoned minion, becomes an entry of the encounter's own.
That overrides the library's in this encounter and in no other.
"""

from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from functools import partial
from typing import Any, NamedTuple

from tracker.analysis.tuning.cast import EntryKey, Location, Role, cast_of, entries_of, readings_of, script_of
from tracker.analysis.tuning.thresholds import Thresholds, thresholds_in
from tracker.engine.core.battle import Battle
from tracker.engine.core.content.library import Library, Source
from tracker.engine.core.content.linker import Linker, overlay
from tracker.engine.core.errors import Refusal
from tracker.engine.core.limits import MAX_NUMBER
from tracker.engine.core.opening import prepare
from tracker.engine.core.state import Carryover
from tracker.engine.core.system import System
from tracker.engine.core.words import fold, match, unknown
from tracker.engine.effects.reading import Reading
from tracker.engine.effects.scripts.names import AN_ENEMY, THE_ENEMIES, is_named
from tracker.engine.effects.syntax import MAX_VALUE
from tracker.storage.files import numbered

Written = dict[str, Any]


class Change(NamedTuple):
    name: str
    was: int
    hp: int


def times(scale: float, hp: int, most: int = MAX_NUMBER) -> int:
    return max(1, min(round(hp * scale), most)) if hp else 0


class Scaler:
    def __init__(
        self,
        system: System,
        source: Source,
        library: Library,
        carryover: Carryover | None,
        only: str | None = None,
    ) -> None:
        """`only` names the one enemy to scale, with its later phases. Raises Refusal and FileError."""
        self._system, self._source, self._carryover = system, source, carryover
        self._campaign_library, self._library = library, library.above(source)
        self._prepared = prepare(system, source, library)
        self._opening = self.open(source.data)
        self._cast = cast_of(self._prepared)
        self._only = only
        self._scaled = self._chosen(only)
        self._script = self._thresholds(script_of(self._prepared), owned=False)
        self._entries = dict(self._entries_with_thresholds())

    def open(self, written: Mapping[str, Any]) -> Battle[Any]:
        prepared = prepare(self._system, Source(self._source.file, written), self._campaign_library)
        return prepared.open(0, None, deepcopy(self._carryover))

    def changes(self, scale: float) -> list[Change]:
        before = dict.fromkeys((role.spec.name, self._max_hp(role)) for role in self._scaled)
        return [Change(name, hp, times(scale, hp)) for name, hp in before]

    def sentences(self, scale: float) -> dict[str, str]:
        """Those that change, and what each becomes."""
        every = [*self._script, *(one for found in self._entries.values() for one in found)]
        return {old: new for old, new in _rewritten(every, scale).items() if old != new}

    def at(self, scale: float) -> Written:
        """The encounter as its file would hold it."""
        written = deepcopy(dict(self._source.data))
        scaled_entries = {
            role.location[1] for role in self._scaled if role.location and role.location[0] == "bestiary"
        }
        for role in self._cast:
            if role in self._scaled:
                self._set_hp(written, role, scale)
            elif role.location and scaled_entries & {
                *self._ancestors(self._table_at(deepcopy(written), role.location))
            }:
                self._set_hp(written, role, 1)
        for key, found in self._entries.items():
            self._rewrite_entry(written, key, _rewritten(found, scale))
        if self._script and (key_of_script := self._key(written, "effects", self._system.encounter)):
            written[key_of_script] = _reworded(written[key_of_script], _rewritten(self._script, scale))
        return written

    def _chosen(self, only: str | None) -> list[Role]:
        enemies = [role for role in self._cast if role.side == "enemies" and role.location]
        if not enemies:
            raise Refusal("It has no enemies, so there is nothing to tune.")
        if only is None:
            return enemies
        by_letter = [one for one in self._opening.fighters if fold(only) in (one.letter, fold(one.id))]
        self._only = name = by_letter[0].name if by_letter else only
        if chosen := [role for role in enemies if role.answers_to(name)]:
            return chosen
        raise Refusal(unknown("enemy", only, [role.spec.name for role in enemies]))

    # HP.

    def _max_hp(self, role: Role) -> int:
        hp: int = self._opening.create_fighter(role.spec.model_copy(update={"side": role.side})).max_hp
        return hp

    def _set_hp(self, written: Written, role: Role, scale: float) -> None:
        assert role.location is not None
        table, model = self._table_at(written, role.location), self._system.fighter
        inherited = Linker(self._library).inherit(table)
        new: Written = {self._key(inherited, "hp", model): times(scale, self._max_hp(role))}
        if (start := role.spec.starts_with) and start.hp is not None:
            new[self._key(inherited, "starts_with", model)] = {"hp": times(scale, start.hp)}
        merged = overlay(table, new)
        table.clear()
        table.update(merged)

    def _ancestors(self, table: Mapping[str, Any]) -> Iterator[str]:
        """The bestiary entries that it is `from`, whose HP it would inherit."""
        while (key := match("from", table)) and (draft := self._library.find("bestiary", str(table[key]))):
            yield draft.id
            table = draft.data

    # Sentences.

    def _thresholds(self, readings: list[Reading], owned: bool) -> list[Thresholds]:
        found = (thresholds_in(reading, partial(self._is_scaled, owned)) for reading in readings)
        return [one for one in found if one]

    def _is_scaled(self, owned: bool, who: str) -> bool:
        if who in (AN_ENEMY, THE_ENEMIES):
            return self._only is None
        if is_named(who):
            return any(role.answers_to(who[1:]) for role in self._scaled)
        return owned and who == "self"

    def _entries_with_thresholds(self) -> Iterator[tuple[EntryKey, list[Thresholds]]]:
        content = self._prepared.content
        used = {
            key: None
            for role in self._cast
            if role.side == "enemies"
            for key in entries_of(content, role.spec)
        }
        for table, id in used:
            owners = self._owners((table, id))
            scaled = [role for role in owners if role in self._scaled]
            # A passive that others have too is copied. Any other shared entry is left as it is.
            owned = bool(scaled) and (scaled == owners or table == "passives")
            if found := self._thresholds(readings_of(content, content.table(table)[id]), owned):
                yield (table, id), found

    def _owners(self, key: EntryKey) -> list[Role]:
        return [role for role in self._cast if key in entries_of(self._prepared.content, role.spec)]

    def _rewrite_entry(self, written: Written, key: EntryKey, sentences: dict[str, str]) -> None:
        table, id = key
        owners = self._owners(key)
        scaled = [role for role in owners if role in self._scaled]
        if table != "passives" or scaled in ([], owners):
            entry = self._table_at(written, key)
            entry.update(_reworded(entry, sentences))
            return
        draft = self._library.find(table, id)
        assert draft is not None
        new_id = next(stem for stem in numbered(f"{id}_tuned") if not self._library.find(table, stem))
        entries = written.setdefault(match(table, written) or table, {})
        entries[new_id] = _reworded(overlay(draft.data, {"name": draft.name}), sentences)
        for role in scaled:
            assert role.location is not None
            fighter = self._table_at(written, role.location)
            fighter.pop(match(table, fighter) or table, None)
            had = role.spec.written().get(table) or self._opening.create_fighter(role.spec).passives
            fighter[table] = _renamed(had, id, new_id)

    # The file.

    def _table_at(self, written: Written, location: Location) -> Written:
        """An entry that the file does not have is copied into it."""
        first, *rest = location
        if first in self._system.tables:
            entries = written.setdefault(match(str(first), written) or first, {})
            draft = self._library.find(str(first), str(rest[0]))
            assert draft is not None
            entry: Written = entries.setdefault(
                match(draft.id, entries) or draft.id, deepcopy(dict(draft.data))
            )
            return entry
        found: Any = written
        for step in location:
            if isinstance(step, str):
                found = found[match(step, found)]
            elif isinstance(found, list):
                found = found[step]
        table: Written = found
        return table

    @staticmethod
    def _key(written: Mapping[str, Any], key: str, model: Any) -> str:
        """A key as that table spells it."""
        return next((word for word in written if model.spellings().get(fold(word)) == key), key)


def _rewritten(found: list[Thresholds], scale: float) -> dict[str, str]:
    return {one.original: one.rewritten(lambda hp: times(scale, hp, MAX_VALUE)) for one in found}


def _mapped(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _mapped(part, change) for key, part in value.items()}
    if isinstance(value, list):
        return [_mapped(part, change) for part in value]
    return change(value) if isinstance(value, str) else value


def _reworded(value: Any, sentences: dict[str, str]) -> Any:
    """A sentence may be the end of a longer text, as a die's is."""

    def reword(text: str) -> str:
        old = max((old for old in sentences if old in text), key=len, default=None)
        return text.replace(old, sentences[old]) if old else text

    return _mapped(value, reword)


def _renamed(passives: Any, old: str, new: str) -> Any:
    return _mapped(passives, lambda id: new if id == old else id)
