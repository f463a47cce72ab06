"""How a fighter differs from its entry, field by field, and making another differ in the same way."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tracker.engine.core.battle import Battle, F
from tracker.engine.core.carryover.rules import Values
from tracker.engine.core.errors import Refusal
from tracker.engine.core.state import Fighter
from tracker.engine.core.tagged import adapter
from tracker.engine.core.words import fold

#: Stands for a field with nothing in it, as TOML has no None.
EMPTY = ""


def plain_fields(state: object) -> Values:
    """A fighter or a fight as a save holds it."""
    dumped: Values = adapter(type(state)).dump_python(state, mode="json", exclude_none=True)
    return dumped


def name_in_file(battle: Battle[F], fighter: F) -> str:
    if fighter.member is None:
        return fighter.name
    names = battle.fight.brought.names if battle.fight.brought else {}
    return names.get(fighter.member, fighter.member)


def as_written(battle: Battle[F], fighter: F) -> F:
    """A fresh fighter from the same entry, in the same gear. It is in no fight."""
    spec = battle.content.roster[fighter.origin]
    fresh = battle.create_fighter(spec.model_copy(update={"side": fighter.side}))
    fresh.take_from(spec)
    fresh.id, fresh.letter, fresh.side = fighter.id, fighter.letter, fighter.side
    fresh.name, fresh.origin = name_in_file(battle, fighter), fighter.origin
    return fresh


def editable_fields(battle: Battle[F], fighter: F) -> Values:
    dumped = plain_fields(fighter)
    dumped["tags"] = [tag for tag in dumped["tags"] if "turns" not in tag]  # only a fight counts turns
    return {name: dumped.get(name, EMPTY) for name in battle.system.carryover.editable(battle, fighter)}


def edits_of(battle: Battle[F], fighter: F) -> Values:
    written, editable = as_written(battle, fighter), battle.system.carryover.editable(battle, fighter)
    changed = [name for name in editable if getattr(fighter, name) != getattr(written, name)]
    plain = editable_fields(battle, fighter) if changed else {}
    return {name: plain[name] for name in changed}


def apply_edits(battle: Battle[F], fighter: F, edits: Mapping[str, Any]) -> None:
    """An edit that names what is no longer there is left out, and the log says so."""
    for name, value in edits.items():
        try:
            _apply(battle, fighter, name, value)
        except (Refusal, ValueError) as error:
            why = error if isinstance(error, Refusal) else "The sheet's value does not fit."
            battle.note(f"{fighter.name} has the {name.replace('_', ' ')} of the party's file. {why}")


def move_maximum(fighter: Fighter, bar: str, maximum: int) -> None:
    """What is missing from the bar stays missing, though nobody falls or rises."""
    now, least = getattr(fighter, bar), 1 if bar == "hp" else 0
    if now >= least:
        setattr(fighter, bar, max(least, now + maximum - getattr(fighter, f"max_{bar}")))
    setattr(fighter, f"max_{bar}", maximum)


def _apply(battle: Battle[F], fighter: F, name: str, value: object) -> None:
    stored = {key: part for key, part in (plain_fields(fighter) | {name: value}).items() if part != EMPTY}
    edited = adapter(type(fighter)).validate_python(stored, context=_Fetching(battle))
    others = (fold(other.name) for other in battle.fighters if other.id != fighter.id)
    if name == "name" and fold(edited.name) in others:
        raise Refusal(f'Someone else is called "{edited.name}".')
    if name.startswith("max_"):
        move_maximum(fighter, name.removeprefix("max_"), getattr(edited, name))
    else:
        setattr(fighter, name, getattr(edited, name, None))


class _Fetching(NamedTuple):
    """A validation context that brings each entry that is named into the fight."""

    battle: Battle[Any]

    def resolve(self, table: str, word: str) -> str:
        return self.battle.fetch(table, word) if table in self.battle.system.tables else word
