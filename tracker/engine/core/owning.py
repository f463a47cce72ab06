"""What a party owns, and what a victory offers it (E11). Each thing is `table.id`; copies do not count."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from tracker.engine.core.battle import Battle, F
from tracker.engine.core.content.fields import refs_in
from tracker.engine.core.content.gear import gear_tables, table_and_id
from tracker.engine.core.content.models import Content, FighterSpec
from tracker.engine.core.words import title


class Offered(NamedTuple):
    gear: str
    #: The enemy who had it, or None for one of the encounter's own rewards.
    source: str | None


def owned(battle: Battle[F]) -> list[str]:
    """What its members start with, then its rewards."""
    fight, content = battle.fight, battle.content
    if fight.party and fight.party in content.parties:
        specs = list(content.parties[fight.party].fighters)
    else:
        specs = [_first_entry(battle, one) for one in battle.fighters if one.side == "party"]
    return list(
        dict.fromkeys([*(gear for spec in specs for gear in _gear_of(battle, spec)), *fight.rewarded])
    )


def owned_ids(battle: Battle[F], table: str | None = None) -> list[str]:
    pairs = map(table_and_id, owned(battle))
    return list(dict.fromkeys(id for its_table, id in pairs if table in (None, its_table)))


def offer(battle: Battle[F]) -> list[Offered]:
    """At a victory, the encounter's rewards and the beaten enemies' gear, less what is owned already."""
    fight, roster = battle.fight, battle.content.roster
    if not fight.result or fight.result.winner != "party":
        return []
    sources: dict[str, str | None] = dict.fromkeys(fight.rewards)
    for enemy in battle.fighters:
        # Those who were never seen took no part, and those who escaped took their things with them.
        if enemy.side == "enemies" and not (enemy.hp and (enemy.hidden or enemy.down)):
            phases = [spec for spec in roster if spec.name in enemy.former_names and spec.side != "party"]
            for spec in (*phases, roster[enemy.origin]):
                for gear in _gear_of(battle, spec):
                    sources.setdefault(gear, spec.name)
    has = set(owned(battle))
    return [Offered(gear, source) for gear, source in sources.items() if gear not in has]


def name_of(battle: Battle[F], gear: str) -> str:
    table, id = table_and_id(gear)
    entry = battle.content.table(table).get(id) or battle.load_library().find(table, id)
    return entry.name if entry else title(id)


def _first_entry(battle: Battle[F], fighter: F) -> FighterSpec:
    return battle.content.roster[fighter.origin if fighter.first_origin is None else fighter.first_origin]


def _gear_of(battle: Battle[F], spec: FighterSpec) -> Iterator[str]:
    for key, table in _keys_with_gear(battle.system.content):
        yield from (f"{table}.{id}" for id in _ids_in(getattr(spec, key)))


@cache
def _keys_with_gear(content: type[Content]) -> list[tuple[str, str]]:
    """Each key of a fighter that names such things, as `moves` does, with its table."""
    tables, fields = gear_tables(content), content.tables()["bestiary"].model_fields
    refs = {key: next(refs_in([*field.metadata, field.annotation]), None) for key, field in fields.items()}
    return [(key, ref.table) for key, ref in refs.items() if ref and ref.table in tables]


def _ids_in(value: str | Iterable[Any] | None) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    else:
        yield from (id for part in value or () for id in _ids_in(part))
