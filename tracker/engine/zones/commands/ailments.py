"""Statuses and Seals, given and taken by hand."""

from collections.abc import Iterator

from tracker.engine.core.command import Commands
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
    Status,
)
from tracker.engine.zones.rules import conditions
from tracker.engine.zones.state import ZonesFighter

commands = Commands()
TURNS = Number(name="TURNS", ask="For how many turns?", least=1, optional=True)


def _statuses(*_: object) -> Iterator[Option]:
    return (Option(status, status, " ".join(LOWERS[status]).upper()) for status in STATUSES)


@commands.add(
    "status",
    "Give a status, until it is cured or for so many turns",
    Someone(ask="A status for whom?", several=True),
    Choice(name="STATUS", ask="Which status?", among=_statuses, aliases=STATUS_ALIASES),
    TURNS,
)
def status(battle: ZonesBattle, fighters: list[ZonesFighter], name: Status, turns: int | None) -> None:
    for fighter in fighters:
        if name in fighter.immunities:
            battle.forbid(f"{fighter.name} cannot be made {name}.")
        conditions.afflict(battle, fighter, name, turns or 0)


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


def _ailing_first(battle: ZonesBattle) -> list[ZonesFighter]:
    return sorted(battle.fighters, key=lambda fighter: not (fighter.statuses or fighter.seals))


def _borne(_: ZonesBattle, fighters: list[ZonesFighter]) -> Iterator[Option]:
    names = dict.fromkeys(name for fighter in fighters for name in (*fighter.statuses, *fighter.seals))
    return (Option(name, f"Sealed {name}" if name in PARTS else name) for name in (*names, "all"))


_AILMENTS = {name: name for name in (*STATUSES, *PARTS, "sealed")} | {"seal": "sealed", "seals": "sealed"}


@commands.add(
    "cure",
    "End a status or a Seal, or `all`",
    Someone(ask="Cure whom?", several=True, among=_ailing_first),
    Choice(name="STATUS", ask="Of what?", among=_borne, aliases=_AILMENTS | STATUS_ALIASES | PART_ALIASES),
)
def cure(battle: ZonesBattle, fighters: list[ZonesFighter], name: str) -> None:
    cured = [conditions.cure(battle, fighter, PARTS if name == "sealed" else [name]) for fighter in fighters]
    if not any(cured):
        who = f"{fighters[0].name} has nothing" if len(fighters) == 1 else "None of them has anything"
        raise Refusal(f"{who} of the kind to be cured of.")
