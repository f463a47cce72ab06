"""Bringing a party's sheet into line with its file: renames, edits, newcomers and leavers."""

from collections.abc import Callable, Iterator
from typing import Any

from tracker.engine.core.battle import Battle, F
from tracker.engine.core.carryover.edits import (
    EMPTY,
    apply_edits,
    as_written,
    editable_fields,
    plain_fields,
)
from tracker.engine.core.carryover.merging import differing, overrule, shift
from tracker.engine.core.carryover.packing import members_of, pack, restore_shared, unused_key, wear
from tracker.engine.core.carryover.results import kept_aside
from tracker.engine.core.carryover.rules import Values, bars_of
from tracker.engine.core.state import Baseline, Carryover, Identity


def follow(old: Battle[F], new: Battle[F]) -> list[str]:
    """Gives `new`, a sheet fresh from the party's file, all that `old` has. Logs the news, and gives it."""
    had = pack(old)
    baselines = {key: _baseline(old, fighter) for key, fighter in members_of(old).items()}
    new.fight.receipts, new.fight.chance = old.fight.receipts, old.fight.chance
    restore_shared(new, had.shared)
    news = _follow_id(old, new) + _identify(new, had, baselines)
    _remember_leavers(old, new)
    had.aside |= baselines
    new.fight.brought = had
    for key, fighter in members_of(new).items():
        if key in had.members:
            news += _take_over(new, fighter, had, key)
        had.aside.pop(key, None)
    new.fight.brought = pack(new)
    if old.fight.question:
        news.append(f"This was still unanswered, so give its command again: {old.fight.question.prompt}")
    new.normalize()
    new.note("The party's file has changed, and the sheet follows it.")
    for line in news:
        new.note(line)
    return news


def records_aside(sheet: Battle[F]) -> dict[str, str]:
    """The names on the records that belong to nobody in the party's file, by key."""
    records, members = sheet.fight.brought or Carryover(), members_of(sheet)
    return {key: records.names.get(key, key) for key in records.members if key not in members}


def assign(sheet: Battle[F], key: str, fighter: F) -> None:
    """Gives a member a record that was kept aside, on top of all that it has had since it joined."""
    rules, member, records = sheet.system.carryover, fighter.member or "", pack(sheet)
    written = rules.values(sheet, as_written(sheet, fighter))
    slots = sheet.system.fighter.GEAR
    fighter = wear(sheet, fighter, {}, slots)
    news = _take_over(sheet, fighter, records, key)
    fighter = sheet.by_id[fighter.id]
    fighter = wear(sheet, fighter, fighter.loadout | records.loadouts[member], records.loadouts[member])
    apply_edits(sheet, fighter, records.edits[member])
    rules.restore(sheet, fighter, shift(rules.values(sheet, fighter), written, records.members[member]))
    for part in (records.members, records.loadouts, records.edits, records.names, records.aside):
        part.pop(key, None)
    records.merged = {old: member if now == key else now for old, now in records.merged.items()}
    records.merged[key] = member
    sheet.fight.brought = records
    for line in news:
        sheet.note(line)


def _entry(battle: Battle[F], fighter: F) -> Values:
    """A member as its file writes it, but for its name."""
    origin = fighter.origin if fighter.first_origin is None else fighter.first_origin
    written = battle.content.roster[origin].written()
    return {key: value for key, value in written.items() if key not in ("name", "count")}


def _baseline(battle: Battle[F], fighter: F) -> Baseline:
    written = as_written(battle, fighter)
    values = battle.system.carryover.values(battle, written)
    return Baseline(_entry(battle, fighter), values, _shown(battle, written), _shown(battle, fighter))


def _shown(battle: Battle[F], fighter: F) -> Values:
    """The fields in which a file and a sheet can disagree."""
    bars, maxima = bars_of(fighter), [f"max_{bar}" for bar in bars_of(fighter)]
    names = {*battle.system.fighter.model_fields, *battle.system.carryover.ALSO_EDITED, *maxima} - {*bars}
    shown = {name: value for name, value in plain_fields(fighter).items() if name in names}
    return shown | editable_fields(battle, fighter)


def _follow_id(old: Battle[F], new: Battle[F]) -> list[str]:
    was, now = old.fight.party or "", new.fight.party
    new.fight.former_parties = [id for id in dict.fromkeys([*old.fight.former_parties, was]) if id != now]
    return [] if was == now else [f'The party "{was}" is now "{now}", and keeps its sheet.']


def _identify(new: Battle[F], had: Carryover, baselines: dict[str, Baseline]) -> list[str]:
    """Gives each fighter the key of the member that it is, and `had` the names that they have now."""
    names = {key: had.names.get(key, key) for key in had.members}
    entries = [_entry(new, fighter) for fighter in new.fighters]
    places = {key: place for place, key in enumerate(baselines)}
    listed = {fighter.name for fighter in new.fighters}
    keys: dict[int, str] = {}

    def named(place: int, key: str) -> bool:
        return names[key] == new.fighters[place].name

    def alike(place: int, key: str) -> bool:
        return key in baselines and baselines[key].entry == entries[place]

    # From the surest sign to the least sure. A pair is made only where neither has a rival.
    signs: list[Callable[[int, str], bool]] = [
        lambda place, key: alike(place, key) and named(place, key),
        lambda place, key: alike(place, key) and places[key] == place,
        lambda place, key: alike(place, key) and names[key] not in listed,
        lambda place, key: named(place, key) and key in baselines,
        named,
    ]
    for sign in signs:
        free = [key for key in names if key not in keys.values()]
        pairs = [(at, key) for at in range(len(entries)) if at not in keys for key in free if sign(at, key)]
        for place, key in pairs:
            if sum(place == other_place or key == other_key for other_place, other_key in pairs) == 1:
                keys[place] = key

    news, renames = [], dict[str, str]()
    for place, fighter in enumerate(new.fighters):
        key = fighter.member = keys.get(place) or unused_key(fighter.name, {*names, *had.merged, *had.names})
        if key not in names:
            news.append(f"{fighter.name} joins the party.")
        elif key not in baselines:
            news.append(f"{fighter.name} is back in the party, with the record that was kept aside.")
        elif names[key] != fighter.name:
            news.append(f"{names[key]} is renamed {fighter.name}, and keeps everything.")
            renames[names[key]] = fighter.name
        had.names[key] = fighter.name
    _note_renames(new, had, renames)
    for key in baselines:
        if key not in keys.values():
            news.append(f"{names[key]} is no longer in the party's file. {kept_aside(names[key])}")
    return news


def _note_renames(sheet: Battle[F], records: Carryover, renames: dict[str, str]) -> None:
    """A name that has passed to another member means that member."""
    earlier = {old: renames.get(now, now) for old, now in records.renamed.items()}
    in_use = {fighter.name for fighter in sheet.fighters}
    records.renamed = {old: now for old, now in (earlier | renames).items() if old not in in_use}


def _remember_leavers(old: Battle[F], new: Battle[F]) -> None:
    """The sheet's log names fighters by their ids, so it needs those of the renamed and the gone."""
    for one in old.everyone().values():
        if new.fighters and one.id not in new.by_id:
            new.fight.departed.append(Identity(id=one.id, name=one.name, side=one.side))


def _take_over(sheet: Battle[F], fighter: F, had: Carryover, key: str) -> list[str]:
    """Gives a fighter as written the record under `key`. Where the file has changed since, the file wins."""
    rules, entry = sheet.system.carryover, _entry(sheet, fighter)
    was, worn = had.aside.get(key), had.loadouts.get(key, {})
    replaced = [slot for slot in worn if was and was.entry.get(slot) != entry.get(slot)]
    fighter = wear(sheet, fighter, {slot: ids for slot, ids in worn.items() if slot not in replaced})
    edits, values = had.edits.get(key, {}), rules.after_renames(had.members[key], had.renamed)
    if was is None:
        apply_edits(sheet, fighter, edits)
        rules.restore(sheet, fighter, values)
        return []
    now = _baseline(sheet, fighter)
    merged = {name: overrule(edits[name], was.written.get(name), now.written.get(name)) for name in edits}
    apply_edits(sheet, fighter, differing(now.written, merged))
    old_file, new_file = (rules.after_renames(one.values, had.renamed) for one in (was, now))
    values = rules.after_file_edit(overrule(values, old_file, new_file), was.entry, entry)
    rules.restore(sheet, fighter, values)

    changed = [name for name in was.entry | entry if was.entry.get(name) != entry.get(name)]
    lost = [(slot, worn[slot], entry.get(slot, EMPTY)) for slot in replaced if worn[slot] != entry.get(slot)]
    after = {name: value for name, value in _shown(sheet, fighter).items() if name not in worn}
    lost += _overruled("", was.written, now.written, was.shown, after)
    news = [f"{fighter.name}: the file changes {_words(changed)}."] if changed else []
    for what, old, new in lost:
        news.append(
            f"{fighter.name}: {_words(what)} is {_words(new)}, in place of the sheet's {_words(old)}."
        )
    return news


def _overruled(
    prefix: str, was_written: Values, written: Values, before: Values, after: Values
) -> Iterator[tuple[str, Any, Any]]:
    """Each field that both the file and the sheet changed, with the sheet's value and the present one."""
    for name in after:
        versions: list[Any] = [one.get(name, EMPTY) for one in (was_written, written, before, after)]
        old_file, new_file, old, new = versions
        if all(isinstance(version, dict) for version in versions):
            yield from _overruled(
                f"{prefix}{name} ", old_file, new_file, old, dict.fromkeys(old, EMPTY) | new
            )
        elif old_file != new_file and old not in (old_file, new):
            yield prefix + name, old, new


def _words(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(_words(part) for part in value.values() if part)
    if isinstance(value, list):
        return ", ".join(map(_words, value)) or "nothing"
    return str(value).replace("_", " ") or "nothing"
