"""Statuses and Seals, given and taken by hand."""

from collections.abc import Iterator, Sequence
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.command import Commands
from tracker.engine.core.commands.statuses import add_cure, status_command
from tracker.engine.core.errors import Refusal
from tracker.engine.core.params import Choice, Number, Someone
from tracker.engine.core.state import Option
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.content.terms import (
    FORBIDS,
    LOWERS,
    PART_ALIASES,
    PARTS,
    STATUS_ALIASES,
    STATUSES,
    Part,
)
from tracker.engine.zones.rules import conditions, stats
from tracker.engine.zones.state import ZonesFighter

commands = Commands()
TURNS = Number(name="TURNS", ask="For how many turns?", least=1, optional=True)


class _SomeStatus(Choice):
    """One of the six, or one of the GM's own, which is fetched as it is named."""

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> str:
        id = super().read(battle, word, earlier)
        return id if id in LOWERS else battle.fetch("statuses", id)


def _statuses(battle: ZonesBattle, *_: object) -> Iterator[Option]:
    yield from (Option(status, status, " ".join(LOWERS[status]).upper()) for status in STATUSES)
    own = battle.load_library().names("statuses") | battle.content.names("statuses")
    yield from (Option(id, name) for id, name in own.items() if id not in LOWERS)


@status_command(
    commands,
    "Give a status, until it is cured or for so many turns",
    _SomeStatus(name="STATUS", ask="Which status?", among=_statuses, aliases=STATUS_ALIASES),
    TURNS,
)
def status(battle: ZonesBattle, fighter: ZonesFighter, id: str, turns: int | None) -> None:
    if stats.immune(battle, fighter, id):
        battle.forbid(f"{fighter.name} cannot be made {conditions.name_of(battle, id)}.")
    conditions.afflict(battle, fighter, id, turns or 0)


def _parts(*_: object) -> Iterator[Option]:
    return (Option(part, part, FORBIDS[part]) for part in PARTS)


@commands.add(
    "seal",
    "Seal a fighter's head, arms or legs, for d4 turns or as many as are given",
    Someone(ask="Seal whom?", several=True),
    Choice(name="PART", ask="Which part?", among=_parts, aliases=PART_ALIASES),
    TURNS,
)
def seal(battle: ZonesBattle, fighters: list[ZonesFighter], part: Part, turns: int | None) -> None:
    if battle.fight.camp:
        raise Refusal("A Seal counts turns, so it lasts only within a fight.")
    if not turns and battle.fight.question:
        battle.require_play()
    for fighter in fighters:
        if turns:
            conditions.seal(battle, fighter, part, turns)
        else:
            battle.then(conditions.RollSeal(fighter.id, part))


def _borne(battle: ZonesBattle, fighter: ZonesFighter) -> dict[str, str]:
    names = conditions.ailments(fighter)
    return {name: f"Sealed {name}" if name in PARTS else conditions.name_of(battle, name) for name in names}


add_cure(
    commands,
    _borne,
    lambda battle, fighter, name: conditions.cure(battle, fighter, [name]),
    {word: [name] for word, name in (STATUS_ALIASES | PART_ALIASES).items()}
    | {word: list(PARTS) for word in ("seal", "seals", "sealed")},
)
