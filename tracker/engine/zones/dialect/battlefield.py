"""What a script does to hazards and clocks (E2, E6)."""

from dataclasses import replace
from typing import TYPE_CHECKING

from tracker.engine.core.encounters.events import Cued
from tracker.engine.effects.compile import Apply, Compiler, Test
from tracker.engine.effects.syntax import walk
from tracker.engine.zones.content.encounters import ZonesEncounter
from tracker.engine.zones.dialect.context import ZonesContext
from tracker.engine.zones.dialect.evaluate import COMPILER
from tracker.engine.zones.dialect.grammar.battlefield import Filled, Switch, Tick
from tracker.engine.zones.rules import field
from tracker.engine.zones.state import Clock

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle


def lay_out(battle: "ZonesBattle", encounter: ZonesEncounter) -> None:
    """A hazard or a clock that a sentence starts waits for that, unless it is there `from_start`."""
    fight, scripted = battle.fight, _scripted(battle) if encounter.features() else set()
    ticked = {node.clock for node in scripted if isinstance(node, Tick) and node.sections > 0}
    for hazard in encounter.hazards:
        waits = Switch(True, hazard=hazard.name) in scripted
        fight.hazards_to_start += [hazard] if waits else []
        fight.hazards += [hazard] if hazard.from_start or not waits else []
    for spec in encounter.clocks:
        clock = Clock(**spec.model_dump(exclude={"from_start"}), runs_itself=spec.name in ticked)
        waits = Switch(True, clock=spec.name) in scripted
        fight.clocks_to_start += [clock] if waits else []
        fight.clocks += [replace(clock)] if spec.from_start or not waits else []


def _scripted(battle: "ZonesBattle") -> set[Switch | Tick]:
    entries = battle.content.index.entries.values()
    effects = (one.effect for listeners in entries for found in listeners.values() for one in found)
    return {node for effect in effects for node in walk(effect) if isinstance(node, Switch | Tick)}


def _clock(battle: "ZonesBattle", name: str) -> Clock | None:
    return next((clock for clock in battle.fight.clocks if clock.name == name), None)


@COMPILER.builds(Filled)
def _filled(node: Filled, _: Compiler) -> Test:
    return lambda ctx: (clock := _clock(ctx.battle, node.clock)) is not None and clock.full


@COMPILER.runs(Tick)
def _tick(node: Tick, ctx: ZonesContext, _: object) -> None:
    if (clock := _clock(ctx.battle, node.clock)) and not (clock.full and node.sections > 0):
        field.tick(ctx.battle, clock, node.sections)
        ctx.battle.unsettled = True


@COMPILER.builds(Switch)
def _switch(node: Switch, _: Compiler) -> Apply:
    if node.hazard:
        return lambda ctx, _: (_start_hazard if node.on else _end_hazard)(ctx.battle, node.hazard)
    return lambda ctx, _: (_start_clock if node.on else _end_clock)(ctx.battle, node.clock)


def _start_hazard(battle: "ZonesBattle", name: str) -> None:
    fight = battle.fight
    for hazard in fight.hazards_to_start:
        if hazard.name == name and all(one.name != name for one in fight.hazards):
            fight.hazards.append(hazard)
            battle.headline(Cued(f"{name} threatens the {field.extent(hazard)}.", private=False))


def _end_hazard(battle: "ZonesBattle", name: str) -> None:
    for hazard in [one for one in battle.fight.hazards if one.name == name]:
        battle.fight.hazards.remove(hazard)
        battle.headline(Cued(f"{name} is no danger any more.", private=False))


def _start_clock(battle: "ZonesBattle", name: str) -> None:
    """One that is running goes on. One that is full starts again."""
    fight, running = battle.fight, _clock(battle, name)
    if running is None or running.full:
        for clock in fight.clocks_to_start:
            if clock.name == name:
                fight.clocks[:] = [*(one for one in fight.clocks if one is not running), replace(clock)]
                battle.headline(Cued(f"A clock of {clock.sections} starts: {name}.", private=clock.hidden))


def _end_clock(battle: "ZonesBattle", name: str) -> None:
    if clock := _clock(battle, name):
        battle.fight.clocks.remove(clock)
        battle.headline(Cued(f"A clock is cleared away: {name}.", private=clock.hidden))
