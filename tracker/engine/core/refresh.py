"""Taking corrected content into a fight that is under way."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.content.library import Library, Source
from tracker.engine.core.content.linker import Linker, singular
from tracker.engine.core.content.models import Content, Encounter, FighterSpec
from tracker.engine.core.encounters.arrivals import room_left
from tracker.engine.core.encounters.scripts import script_owner
from tracker.engine.core.encounters.waves import next_wave_number
from tracker.engine.core.errors import Refusal, RuleRefusal
from tracker.engine.core.limits import MAX_FIGHTERS
from tracker.engine.core.opening import prepare
from tracker.engine.core.roster import enrol
from tracker.engine.core.state import ComingWave, Fighter
from tracker.engine.core.words import plain

#: How a fighter entered the fight, which no correction changes.
_ENTRANCE = {"side", "count", "hidden"}


def refresh(battle: Battle[Any], encounter: Source | None, forced: bool) -> None:
    """Replaces each entry with the library's, and corrects the fighters that were made from them.

    `encounter` is the fight's own file as it is now, if it is still there. Raises FileError and Refusal.
    """
    if battle.fight.camp:
        raise Refusal("A party's sheet takes in its files whenever it is opened.")
    if battle.fight.question or battle.fight.agenda:
        raise Refusal("Something is half done. Finish it or undo it, and then refresh.")
    if encounter is None and not forced:
        raise RuleRefusal(
            "This fight's encounter file is gone, so the campaign's entries would replace any of its own "
            "that have the same ids. Put the file back, or anywhere under content/."
        )
    old = battle.content
    prepared = prepare(battle.system, encounter, battle.load_library()) if encounter else None
    new = _relinked(battle, encounter, prepared.encounter if prepared else None)
    before = [_as_written(battle, fighter) for fighter in battle.fighters]
    battle.replace_content(new)
    changes = list(_changed_entries(old, new))
    if (old.script and old.script.effects) != (new.script and new.script.effects):
        battle.fight.script_owner = battle.fight.script_owner or script_owner()
        changes.append("The encounter's own effects have changed.")
    if prepared:
        changes += _take_in_waves(battle, prepared.encounter)
    for fighter, was in zip(battle.fighters, before, strict=True):
        if not fighter.member:  # a member's numbers belong to the party's sheet
            changes += _correct(fighter, was, _as_written(battle, fighter))
    if not changes and new.written() == old.written():
        raise Refusal(
            "Nothing that this fight uses has changed. Who is in it, its cues and its switches "
            "stay as they are."
        )
    battle.note("The fight takes in the campaign's content.")
    for change in changes:
        battle.note(plain(change))
    battle.normalize()
    battle.unsettled = True


def _relinked(battle: Battle[Any], encounter: Source | None, read: Encounter | None) -> Content:
    """An entry that the library no longer has stays as the fight has it."""
    old, library = battle.content, battle.load_library()
    tables = [table for table in old.tables() if table != "parties"]
    held = Source("", {table: entries for table, entries in old.written().items() if table in tables})
    levels = [[encounter]] if encounter else []
    linker = Linker(Library(library.content, [*levels, *library.levels, [held]]))
    written = read.everyone() if read else []
    if read:
        linker.review_script(read, "")
    for table in tables:
        for id in old.table(table):
            linker.resolve(table, id)
    for spec in written:
        if checked := linker.validate(battle.system.fighter, spec.written(), "", spec.name):
            linker.review(checked, "", spec.name)
    linked = linker.finish()
    return old.extended(
        **{table: {**old.table(table), **linked.table(table)} for table in tables},
        roster=list(_roster(battle, linked, written)),
        script=(read.script() if read.effects else None) if read else old.script,
        features=old.features,
        named=list(dict.fromkeys([*old.named, *linked.named])),
        sentences=linked.sentences | old.sentences,
    )


def _roster(battle: Battle[Any], new: Content, written: Sequence[FighterSpec]) -> Iterator[FighterSpec]:
    """Each fighter as its encounter, or the bestiary entry that it is a copy of, has it now."""
    old, unmatched = battle.content, list(written)
    fixed = {one.origin for one in battle.fighters if one.member or one.first_origin is not None}
    bestiary = [(entry.model_dump(exclude=_ENTRANCE), id) for id, entry in old.bestiary.items()]
    for origin, spec in enumerate(old.roster):
        entrance = {key: getattr(spec, key) for key in _ENTRANCE}
        same = (one for one in unmatched if (one.name, one.side) == (spec.name, spec.side))
        if origin in fixed:
            yield spec
        elif in_file := next(same, None):
            unmatched.remove(in_file)
            yield in_file.model_copy(update=entrance)
        elif id := next((id for entry, id in bestiary if entry == spec.model_dump(exclude=_ENTRANCE)), None):
            yield new.bestiary.get(id, spec).model_copy(update=entrance)
        else:
            yield spec


def _take_in_waves(battle: Battle[Any], encounter: Encounter) -> Iterator[str]:
    """The waves that are still to come become those that the file has after the one being fought."""
    fight, roster = battle.fight, battle.content.roster
    coming = [(wave.name, [roster[origin] for origin in wave.groups]) for wave in fight.waves]
    written = [(wave.name, list(wave.fighters)) for wave in encounter.waves]

    def unchanged(skipped: int) -> int:
        return sum(old == new for old, new in zip(coming, written[skipped:], strict=False))

    # The opening enemies count as a wave, but are not among the written ones. They may be added by hand.
    begun, has_opening = (
        next_wave_number(battle) - 1,
        any(one.side == "enemies" for one in encounter.fighters),
    )
    if begun and (has_opening or unchanged(begun - 1) > unchanged(begun)):
        begun -= 1
    if coming == (due := written[begun:]):
        return
    fight.waves = []
    if sum(spec.count for _, specs in due for spec in specs) > room_left(battle):
        raise Refusal(f"Its waves would pass the limit of {MAX_FIGHTERS} fighters in one fight.")
    fight.waves = [ComingWave([enrol(battle, spec) for spec in specs], name) for name, specs in due]
    for number, (_, specs) in enumerate(due, next_wave_number(battle)):
        who = (spec.name + (f" ×{spec.count}" if spec.count > 1 else "") for spec in specs)
        yield f"Wave {number} is now {', '.join(who)}."
    if not due:
        yield "No wave is to come now."


def _changed_entries(old: Content, new: Content) -> Iterator[str]:
    for table in old.tables():
        for id, entry in old.table(table).items():
            if new.table(table)[id].written() != entry.written():
                yield f"The {singular(table)} {entry.name} has changed."


def _as_written(battle: Battle[Any], fighter: Fighter) -> Fighter:
    spec = battle.content.roster[fighter.origin]
    fresh: Fighter = battle.create_fighter(spec.model_copy(update={"side": fighter.side}))
    fresh.take_from(spec)
    return fresh


def _correct(fighter: Fighter, was: Fighter, now: Fighter) -> Iterator[str]:
    """Gives it each value that was corrected, unless the fight has changed that value too."""
    names = [field.name for field in fields(fighter)]
    for name in names:
        old, new, label = getattr(was, name), getattr(now, name), name.replace("_", " ")
        if old == new or f"max_{name}" in names:
            continue
        if getattr(fighter, name) != old:
            yield f"{fighter.name} keeps its {label}, which the fight has changed."
            continue
        setattr(fighter, name, new)
        if (bar := name.removeprefix("max_")) != name and bar in names and (left := getattr(fighter, bar)):
            # What it has lost stays lost, but a correction neither fells it nor raises it.
            setattr(fighter, bar, min(new, max(1, left + new - old)))
        change = f"{old} → {new}" if type(new) is int else "is as written now"
        yield f"{fighter.name}: {label} {change}."
