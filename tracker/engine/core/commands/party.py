"""Commands about the party as a whole."""

from collections.abc import Iterator
from typing import Any

from tracker.engine.core import owning
from tracker.engine.core.battle import Battle
from tracker.engine.core.carryover import following
from tracker.engine.core.command import Commands
from tracker.engine.core.content.gear import gear_tables, resolve_gear, table_and_id
from tracker.engine.core.content.linker import Linker
from tracker.engine.core.errors import Refusal
from tracker.engine.core.events import Note
from tracker.engine.core.params import Choice, Ids, Someone
from tracker.engine.core.state import Fighter, Option

commands = Commands()


def _on_offer(battle: Battle[Any]) -> list[Option]:
    """What a victory offers; at any other time, all that the party does not own."""
    gear = [one.gear for one in owning.offer(battle)]
    if not gear:
        has, library = set(owning.owned(battle)), battle.load_library()
        known = (f"{table}.{id}" for table in gear_tables(library.content) for id in library.names(table))
        gear = [one for one in known if one not in has]
    return [Option(table_and_id(one)[1], owning.name_of(battle, one)) for one in gear]


@commands.add(
    "reward",
    "The party owns these cards, Key Pages or gear from now on",
    Ids(name="ID", ask="What does the party get?", among=_on_offer, greedy=True),
)
def reward(battle: Battle[Any], words: list[str]) -> None:
    linker = Linker(battle.load_library(), battle.content)
    try:
        named = [resolve_gear(linker, item.strip()) for word in words for item in _items(linker, word)]
    except ValueError as error:
        raise Refusal(str(error)) from None
    battle.replace_content(linker.finish())
    has = set(owning.owned(battle))
    for gear in dict.fromkeys(named):
        name = owning.name_of(battle, gear)
        if gear in has:
            battle.note(f"The party owns {name} already.")
        else:
            battle.fight.rewarded.append(gear)
            battle.emit(Note(f"The party gets {name}.", private=False, role="good"))
    if not battle.fight.party:
        battle.note("This fight brings in no `party`, so no sheet keeps that for the next.")


def _items(linker: Linker, word: str) -> list[str]:
    """Commas part several, unless they are in one name."""
    tables = gear_tables(linker.library.content)
    is_one = any(linker.library.find(table, word) for table in tables)
    return [word] if is_one else [item for item in word.split(",") if item.strip()]


def _records(battle: Battle[Any]) -> Iterator[Option]:
    if not battle.fight.camp:
        raise Refusal("Records are kept on the party's sheet. Give this command there.")
    return (Option(key, name) for key, name in following.records_aside(battle).items())


@commands.add(
    "assign",
    "On a party's sheet, give a member the record of one who is no longer in the party's file",
    Choice(name="RECORD", ask="Whose record?", among=_records),
    Someone(ask="Whose is it now?"),
)
def assign(battle: Battle[Any], key: str, fighter: Fighter) -> None:
    battle.note(f"{fighter.name} takes over the record of {following.records_aside(battle)[key]}.")
    following.assign(battle, key, fighter)
