"""Zones, hazards and clocks."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tracker.engine.core.command import Commands
from tracker.engine.core.content.fields import spell
from tracker.engine.core.errors import Refusal, or_refuse
from tracker.engine.core.events import Note
from tracker.engine.core.limits import MAX_ITEMS
from tracker.engine.core.params import Choice, Number, Someone, Text
from tracker.engine.core.state import Option
from tracker.engine.core.turns import up_first
from tracker.engine.core.words import fold, signed
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.commands.params import DAMAGE_TYPE, RIDER, Label, TwoAttributes, actor
from tracker.engine.zones.content.describe import effect_text
from tracker.engine.zones.content.encounters import MAX_SECTIONS, HazardSpec
from tracker.engine.zones.content.terms import ZONE_ALIASES, ZONES, Part, Status, Zone
from tracker.engine.zones.rules import actions, field, turns
from tracker.engine.zones.state import Clock, ZonesFighter
from tracker.engine.zones.worths import best_pair

commands = Commands()


def _zones(_: ZonesBattle, fighters: list[ZonesFighter]) -> Iterator[Option]:
    """Always in the battlefield's order, so that each zone keeps its digit."""
    for zone in ZONES:
        footing = fighters[0].footing(zone)
        effect = f"Def {signed(footing)}" + (" Acc +1" if footing < 0 else "") if footing else ""
        yield Option(zone, zone, effect)


def _zone(word: str) -> Any:
    return or_refuse(spell, "zone", word, ZONES, ZONE_ALIASES)


@commands.add(
    "move",
    "Move to any zone; it takes no turn",
    Someone(ask="Who moves?", several=True, among=up_first),
    Text(name="ZONE", ask="To which zone?", among=_zones, greedy=True),
)
def move(battle: ZonesBattle, fighters: list[ZonesFighter], word: str) -> None:
    zone: Zone = _zone(word)
    if battle.fight.camp:
        battle.require_play()
    for fighter in fighters:
        field.move(battle, fighter, zone)


def _make_room(battle: ZonesBattle, things: list[Any], name: str) -> None:
    """A new one takes the place of any with its name."""
    turns.require_fight(battle)
    things[:] = [thing for thing in things if fold(thing.name) != fold(name)]
    if len(things) >= MAX_ITEMS:
        raise Refusal(f"That is more than the limit of {MAX_ITEMS}.")


@commands.add(
    "hazard",
    "Put a hazard on one zone, on several as `front,enemy`, or on `all`; it strikes as each round ends",
    Label(name="NAME", ask="What is the hazard?"),
    Text(name="ZONES", ask="Where?", among=(*ZONES, "all")),
    Number(name="DAMAGE", ask="How much damage?", optional=True),
    DAMAGE_TYPE,
    RIDER,
    Text(ask="What else does it do?", keyword="reminder", optional=True),
)
def hazard(
    battle: ZonesBattle,
    name: str,
    where: str,
    damage: int | None,
    kind: str | None,
    rider: Status | Part | None,
    reminder: str | None,
) -> None:
    named = ZONES if fold(where) == "all" else [_zone(word) for word in where.split(",")]
    zones = [zone for zone in ZONES if zone in named]
    written = {
        "name": name,
        "zones": zones,
        "type": kind or "physical",
        "reminders": [reminder] if reminder else [],
    }
    danger = HazardSpec.model_validate(written).with_more(damage or 0, rider)
    _make_room(battle, battle.fight.hazards, name)
    battle.fight.hazards.append(danger)
    told = ": ".join(filter(None, (f"{name} threatens the {field.extent(danger)}", effect_text(danger))))
    battle.emit(Note(told, private=False, role="alert"))


@commands.add(
    "clock",
    "Start a clock",
    Label(name="NAME", ask="What is the clock for?"),
    Number(name="SECTIONS", ask="How many sections?", least=1, most=MAX_SECTIONS),
    Number(name="DC", ask="Against which DC?", optional=True),
    Choice(name="STATE", ask="Seen or hidden?", keyword="as", among=("seen", "hidden"), optional=True),
)
def clock(battle: ZonesBattle, name: str, sections: int, difficulty: int | None, state: str | None) -> None:
    new = Clock(name, sections, hidden=state == "hidden")
    _make_room(battle, battle.fight.clocks, name)
    battle.fight.clocks.append(new if difficulty is None else replace(new, difficulty=difficulty))
    field.tick(battle, battle.fight.clocks[-1], 0)


def _clocks(battle: ZonesBattle, *_: object) -> Iterator[Option]:
    clocks = sorted(battle.fight.clocks, key=lambda clock: (clock.full, clock.hidden))
    return (Option(one.name, one.name, f"{one.filled} of {one.sections}") for one in clocks)


def _clock(battle: ZonesBattle, name: str) -> Clock:
    return next(clock for clock in battle.fight.clocks if clock.name == name)


CLOCK = Choice(name="CLOCK", ask="Which clock?", among=_clocks)


@commands.add(
    "tick",
    "Fill a section of a clock, or so many; below 0 erases them",
    CLOCK,
    Number(ask="How many sections?", least=-MAX_SECTIONS, most=MAX_SECTIONS, optional=True),
)
def tick(battle: ZonesBattle, name: str, sections: int | None) -> None:
    field.tick(battle, _clock(battle, name), 1 if sections is None else sections)


@commands.add(
    "objective",
    "Make a check to fill a clock, or `to erase` it: 1 section, 2 with a margin of 3, and 3 with 6",
    actor("Who works on it?"),
    CLOCK,
    TwoAttributes(optional=True),
    Number(name="DC", ask="Against which DC?", optional=True),
    Choice(name="AIM", ask="To fill it or erase it?", among=("fill", "erase"), keyword="to", optional=True),
)
def objective(
    battle: ZonesBattle,
    fighter: ZonesFighter,
    name: str,
    pair: str | None,
    difficulty: int | None,
    aim: str | None,
) -> None:
    clock = _clock(battle, name)
    # Nobody works toward the other side's win.
    erases = aim == "erase" if aim else clock.wins not in (None, fighter.side)
    with turns.turn_of(battle, fighter):
        battle.check(actions.forbidden(battle, fighter, "objective"))
        if clock.full and not erases:
            battle.forbid(f"{name} is full.")
        needed = clock.difficulty if difficulty is None else difficulty
        battle.then(actions.Objective(fighter.id, name, pair or best_pair(battle, fighter), needed, erases))


def _features(battle: ZonesBattle) -> dict[str, list[Any]]:
    fight = battle.fight
    return {"hazard": fight.hazards, "obstacle": fight.obstacles, "clock": fight.clocks}


def _clearable(battle: ZonesBattle) -> Iterator[Option]:
    return (Option(one.name, one.name, kind) for kind, things in _features(battle).items() for one in things)


@commands.add(
    "clear",
    "Take away a hazard, an obstacle or a clock",
    Choice(name="NAME", ask="Clear what?", among=_clearable),
)
def clear(battle: ZonesBattle, name: str) -> None:
    things, gone = next(
        (kept, one) for kept in _features(battle).values() for one in kept if one.name == name
    )
    things.remove(gone)
    battle.emit(Note(f"{name} is cleared away.", private=isinstance(gone, Clock) and gone.hidden))
