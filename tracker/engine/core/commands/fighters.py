"""Fighters arriving, leaving, changing places and gear, and being kept from the players."""

from collections.abc import Iterator
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.command import Commands
from tracker.engine.core.content.fields import Side
from tracker.engine.core.content.models import FighterSpec
from tracker.engine.core.encounters.arrivals import send_off, welcome
from tracker.engine.core.errors import Refusal
from tracker.engine.core.events import Did
from tracker.engine.core.limits import MAX_FIGHTERS
from tracker.engine.core.params import Choice, Ids, Number, Someone, Text, side_param
from tracker.engine.core.roster import enlist, refit
from tracker.engine.core.secrecy import set_hidden
from tracker.engine.core.state import FULLY_KNOWN, Fighter, Option
from tracker.engine.core.words import fold, nearest

commands = Commands()


def _not_on_a_sheet(battle: Battle[Any]) -> None:
    if battle.fight.camp:
        raise Refusal("Who is in a party is written in the party's file, and its sheet follows that.")


def _recruits(battle: Battle[Any]) -> list[Option]:
    names = {spec.name: spec.name for spec in battle.content.roster if spec.side == "enemies"}
    bestiary = battle.content.names("bestiary") | battle.load_library().names("bestiary")
    names |= {id: name for id, name in bestiary.items() if name not in names}
    return [Option(id, name) for id, name in names.items()]


def _recruit(battle: Battle[Any], word: str) -> tuple[FighterSpec, Side]:
    """How the fighter that `word` names was written: in this fight, or else in the bestiary."""
    roster = battle.content.roster
    for fighter in battle.everyone().values():
        if fold(word) in (fold(fighter.name), fold(roster[fighter.origin].name)):
            return roster[fighter.origin], fighter.side
    try:
        id = battle.fetch("bestiary", word)
    except Refusal:
        for fighter in battle.fighters:
            if fold(word) == fighter.letter:
                return roster[fighter.origin], fighter.side
        if guess := nearest(word, (spec.name for spec in roster)):
            raise Refusal(f'There is nobody like "{word}" to add. Did you mean "{guess}"?') from None
        raise
    spec = battle.content.bestiary[id]
    return spec, spec.side or "enemies"


@commands.add(
    "add",
    "Bring in a fresh fighter, from the bestiary or like one who is here",
    Text(name="NAME", ask="Add whom?", among=_recruits),
    side_param("On which side?"),
    Number(ask="How many?", keyword="count", least=1, most=MAX_FIGHTERS, optional=True),
    Choice(name="STATE", ask="Seen or hidden?", keyword="as", among=("seen", "hidden"), optional=True),
)
def add(battle: Battle[Any], name: str, side: Side | None, count: int | None, state: str | None) -> None:
    _not_on_a_sheet(battle)
    spec, usual_side = _recruit(battle, name)
    arrivals = enlist(battle, spec, side or usual_side, count or 1)
    for fighter in arrivals:
        fighter.hidden = state == "hidden" if state else fighter.hidden
    welcome(battle, arrivals)


@commands.add("remove", "Take a fighter out, which is no death", Someone(ask="Remove whom?", several=True))
def remove(battle: Battle[Any], fighters: list[Fighter]) -> None:
    _not_on_a_sheet(battle)
    for fighter in fighters:
        send_off(battle, fighter)


@commands.add(
    "order",
    "Move a fighter to a place in the order, from 1",
    Someone(ask="Move whom?"),
    Number(name="PLACE", ask="To which place?", least=1),
)
def order(battle: Battle[Any], fighter: Fighter, place: int) -> None:
    battle.reorder(fighter, place)
    battle.emit(Did(fighter.id, f"is moved to place {place}", private=True))


PART = Choice(name="numbers|name", ask="Its numbers, or its name?", among=("numbers", "name"), optional=True)


@commands.add(
    "hide",
    "Keep a fighter from the players, or only its numbers, or its name behind its alias",
    Someone(ask="Hide whom?", several=True),
    PART,
)
def hide(battle: Battle[Any], fighters: list[Fighter], part: str | None) -> None:
    for fighter in fighters:
        if part == "name" and not fighter.alias:
            raise Refusal(f"{fighter.name} has no alias. `set {fighter.letter} alias NAME` gives it one.")
        if part == "name":
            fighter.unmasked = False
        else:
            fighter.known = 0
        if part is None:
            set_hidden(battle, fighter, True)
        battle.emit(Did(fighter.id, f"keeps its {part} secret" if part else "is hidden", private=True))


@commands.add(
    "reveal",
    "Show the players a hidden fighter, or the numbers of one that they see, or the name behind its alias",
    Someone(ask="Reveal whom?", several=True),
    PART,
)
def reveal(battle: Battle[Any], fighters: list[Fighter], part: str | None) -> None:
    for fighter in fighters:
        if part == "name" and not fighter.alias:
            raise Refusal(f"{fighter.name} has no alias, so the players have its name already.")
        if part == "name":
            fighter.unmasked = True
        elif part or not fighter.hidden:
            fighter.known = FULLY_KNOWN
        if fighter.hidden:
            battle.emit(Did(fighter.id, "appears"))
        else:
            battle.emit(Did(fighter.id, "is known by name now" if part == "name" else "has no more secrets"))
        set_hidden(battle, fighter, False)


def _slots(battle: Battle[Any], _: Fighter) -> Iterator[Option]:
    return (Option(slot, slot.replace("_", " ")) for slot in battle.system.fighter.GEAR)


def _gear(battle: Battle[Any], _: Fighter, slot: str) -> list[Option]:
    table = battle.system.fighter.gear_table(slot)
    names = battle.content.names(table) | battle.load_library().names(table)
    return [Option(id, name) for id, name in names.items()]


@commands.add(
    "equip",
    "Before the fight, change what a fighter wears or brings; a party keeps the change",
    Someone(ask="Equip whom?"),
    Choice(name="SLOT", ask="Change what?", among=_slots),
    Ids(name="ID", ask="To what?", among=_gear, greedy=True, optional=True),
)
def equip(battle: Battle[Any], fighter: Fighter, slot: str, ids: list[str] | None) -> None:
    if battle.fight.phase != "setup":
        raise Refusal("Gear is changed before the fight starts. `set` corrects a value now.")
    several = battle.system.fighter.holds_several(slot)
    if ids and not several and len(ids) > 1:
        raise Refusal(f"Give one id for {slot}. A name with spaces goes in double quotes.")
    refit(battle, fighter, fighter.loadout | {slot: (ids or []) if several else "".join(ids or ())}, [slot])
    battle.emit(Did(fighter.id, f"changes {slot.replace('_', ' ')}", private=fighter.side != "party"))
