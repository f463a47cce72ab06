"""Who is in the fight: names, ids and letters, arriving and leaving."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import fields
from itertools import count, product
from string import ascii_lowercase
from typing import Any

from tracker.engine.core.battle import Battle, F
from tracker.engine.core.carryover.edits import apply_edits, edits_of
from tracker.engine.core.content.fields import Side
from tracker.engine.core.content.linker import Linker
from tracker.engine.core.content.models import FighterSpec
from tracker.engine.core.errors import FileError, Refusal
from tracker.engine.core.limits import MAX_FIGHTERS, MAX_NAME_LENGTH
from tracker.engine.core.state import Identity
from tracker.engine.core.words import fold, shorten, slug, unknown

_WHO_IT_IS = (*(field.name for field in fields(Identity)), "dice", "rolls", "tags", "notes", "member", "aims")


def find(battle: Battle[F], word: str) -> F:
    """The fighter with that letter, name or id."""
    folded = fold(word)
    for key in ("letter", "name", "id"):
        for fighter in battle.fighters:
            if fold(getattr(fighter, key)) == folded:
                return fighter
    group = [f.name for f in battle.fighters if fold(f.name.rpartition(" ")[0]) == folded]
    if group and folded:
        raise Refusal(f'Which "{shorten(word)}"? Give a letter, or a name in quotes such as "{group[0]}".')
    raise Refusal(unknown("fighter", word, (fighter.name for fighter in battle.fighters)))


def enlist(battle: Battle[F], spec: FighterSpec, side: Side, how_many: int = 1) -> list[F]:
    """Adds fresh fighters, with names, ids and letters that nobody in this fight has had."""
    everyone = battle.everyone().values()
    if len(everyone) + how_many > MAX_FIGHTERS:
        raise Refusal(f"That is more than the limit of {MAX_FIGHTERS} fighters in one fight.")
    origin = enrol(battle, spec)
    names = free_names(spec.name, spec.count > 1 or how_many > 1, {fold(one.name) for one in everyone})
    used_letters = {one.letter for one in everyone}
    letters = (letter for letter in _letters() if letter not in used_letters)
    used_ids = {one.id for one in everyone}
    sided = spec if spec.side == side else spec.model_copy(update={"side": side})
    arrivals = [battle.create_fighter(sided) for _ in range(how_many)]
    for fighter in arrivals:
        fighter.name, fighter.letter = next(names), next(letters)
        fighter.id = next(id for id in _ids(fighter.name) if id not in used_ids)
        fighter.side, fighter.origin = side, origin
        fighter.take_from(spec)
        used_ids.add(fighter.id)
        battle.fighters.append(fighter)
        battle.by_id[fighter.id] = fighter
    return arrivals


def dismiss(battle: Battle[F], fighter: F) -> None:
    battle.fighters[:] = [other for other in battle.fighters if other is not fighter]
    del battle.by_id[fighter.id]
    battle.fight.departed.append(Identity(**{f.name: getattr(fighter, f.name) for f in fields(Identity)}))
    battle.unsettled = True
    battle.leaving(fighter)


def refit(battle: Battle[F], fighter: F, loadout: Mapping[str, Any], replacing: Collection[str] = ()) -> F:
    """Creates a fighter again as written, but for `loadout`.

    It keeps who it is, its values and its edits, except the edits to the slots that it is `replacing`.
    """
    rules = battle.system.carryover
    edits, values = edits_of(battle, fighter), rules.values(battle, fighter)
    linker = Linker(battle.load_library(), battle.content)
    first = fighter.origin if fighter.first_origin is None else fighter.first_origin
    written = battle.content.roster[first].written() | dict(loadout)
    given = {key: value for key, value in written.items() if value != ""}
    if spec := linker.validate(battle.system.fighter, given, "", fighter.name):
        linker.review(spec, "", fighter.name)
    try:
        battle.replace_content(linker.finish())
    except FileError as error:
        raise Refusal(str(error)) from None
    assert spec is not None
    fitted = battle.create_fighter(spec.model_copy(update={"side": fighter.side}))
    for key in _WHO_IT_IS:
        setattr(fitted, key, getattr(fighter, key))
    fitted.origin, fitted.first_origin = enrol(battle, spec), first
    fitted.loadout = {key: spec.written().get(key, value) for key, value in loadout.items()}
    apply_edits(battle, fitted, {k: v for k, v in edits.items() if k not in (*replacing, *_WHO_IT_IS)})
    rules.restore(battle, fitted, values)
    battle.fighters[:] = [fitted if other is fighter else other for other in battle.fighters]
    battle.by_id[fitted.id] = fitted
    return fitted


def enrol(battle: Battle[F], spec: FighterSpec) -> int:
    """Its place in the content's roster, where it is put if it has none."""
    roster = battle.content.roster
    # Comparing models is slow, and most that differ have other names.
    for origin, known in enumerate(roster):
        if known is spec or (known.name == spec.name and known == spec):
            return origin
    battle.replace_content(battle.content.extended(roster=[*roster, spec]))
    return len(roster)


def free_names(name: str, numbered: bool, used: set[str]) -> Iterator[str]:
    if not numbered and fold(name) not in used:
        yield name
    for number in count(2 if fold(name) in used else 1):
        if fold(candidate := f"{name[: MAX_NAME_LENGTH - 4]} {number}") not in used:
            yield candidate


def _letters() -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(ascii_lowercase, repeat=length))


def _ids(name: str) -> Iterator[str]:
    stem = slug(name)[:40] or "fighter"
    yield stem
    yield from (f"{stem}_{number}" for number in count(2))
