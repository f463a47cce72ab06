"""Who may know what: whom an audience sees, and by which names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from tracker.engine.core.battle import Battle
from tracker.engine.core.errors import Refusal
from tracker.engine.core.narrator import Narrator
from tracker.engine.core.roster import find
from tracker.engine.core.state import Identity
from tracker.engine.core.words import fold


class Audience(NamedTuple):
    """The GM, the whole table, or one seat: `seat(fighter.id)`."""

    players: bool
    seat: str | None = None


GM, TABLE = Audience(players=False), Audience(players=True)


def seat(fighter_id: str) -> Audience:
    return Audience(players=True, seat=fighter_id)


def audience_named(battle: Battle[Any], word: str) -> Audience:
    """`players`, or the seat of the party's fighter with that letter, name or id. Raises Refusal."""
    if fold(word) == "players":
        return TABLE
    fighter = find(battle, word)
    if fighter.side != "party":
        raise Refusal(
            f'{fighter.name} is not in the party, and so has no seat. Name one who is, or "players".'
        )
    return seat(fighter.id)


def narrator_for(battle: Battle[Any], audience: Audience) -> Narrator:
    names = players_names(battle, audience.seat) if audience.players else None
    return Narrator(battle.everyone(), battle.content, names)


def set_hidden(battle: Battle[Any], fighter: Identity, hidden: bool) -> None:
    """Hides or reveals a fighter who is in the fight already. Nobody else's name changes by it."""
    if battle.fight.phase != "setup":
        battle.fight.seen = [one.id for one in _seen(battle)]
    fighter.hidden = hidden


def players_names(battle: Battle[Any], seat: str | None = None) -> dict[str, str]:
    """What the players call each fighter in their sight, by id, in the order in which they first saw them.

    The first Rat that they saw gets the group's first name, and so on, so no gap tells of a hidden one.
    """
    seen = _seen(battle, seat)
    true_names: dict[str, list[str]] = defaultdict(list)
    for one in sorted(battle.everyone().values(), key=_arrival):
        if not one.alias or one.unmasked:
            true_names[_group(one.name)].append(one.name)
    groups: dict[str, list[tuple[Identity, bool]]] = defaultdict(list)
    for one in seen:
        # One who is unmasked still holds its number among those who shared its alias.
        if one.alias:
            groups[_group(one.alias)].append((one, not one.unmasked))
        if not one.alias or one.unmasked:
            groups[_group(one.name)].append((one, True))
    names: dict[str, str] = {}
    for group, members in groups.items():
        first = members[0][0]
        called = first.alias if _group(first.alias) == group else first.name
        numbered = _numbered(called, true_names[group], len(members))
        names |= {one.id: name for (one, used), name in zip(members, numbered, strict=False) if used}
    return {one.id: names[one.id] for one in seen if not one.hidden or one.id == seat}


def _seen(battle: Battle[Any], seat: str | None = None) -> list[Identity]:
    """`fight.seen` is written only as someone is hidden or revealed. Later arrivals follow it."""
    everyone = battle.everyone()
    earlier = {id: everyone[id] for id in battle.fight.seen if id in everyone}
    later = [one for one in everyone.values() if one.id not in earlier and (not one.hidden or one.id == seat)]
    return [*earlier.values(), *sorted(later, key=lambda one: (one.hidden, _arrival(one)))]


def _arrival(fighter: Identity) -> tuple[int, str]:
    return len(fighter.letter), fighter.letter


def _numbered(called: str, true_names: Sequence[str], members: int) -> Iterator[str]:
    """Names for so many members of a group: the GM's, in their order, and then new ones."""
    stem = _split(called)[0]
    if members == 1:
        yield stem if len(true_names) > 1 else called
        return
    yield from true_names
    highest = max((max(1, _split(name)[1]) for name in true_names), default=0)
    yield from (f"{stem} {number}" for number in count(highest + 1))


def _group(name: str) -> str:
    return fold(_split(name)[0])


def _split(name: str) -> tuple[str, int]:
    """`Rat 2` is Rat and 2; `Rat` is Rat and 0."""
    stem, _, number = name.rpartition(" ")
    return (stem, int(number)) if stem and number.isdecimal() else (name, 0)
