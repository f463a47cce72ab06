"""Waves of enemies, each of which arrives once the last has fallen (E7)."""

from tracker.engine.core.battle import Battle, F
from tracker.engine.core.encounters.arrivals import welcome
from tracker.engine.core.encounters.events import WaveBegan
from tracker.engine.core.roster import enlist


def next_wave_number(battle: Battle[F]) -> int:
    """The opening enemies are wave 1, unless the encounter is written as waves alone."""
    opened = any(one.side == "enemies" for one in battle.everyone().values())
    return battle.fight.wave + 1 if opened else 1


def next_wave(battle: Battle[F]) -> list[F]:
    """Brings in the first of the waves that are still to come, and gives its fighters."""
    fight = battle.fight
    wave = fight.waves.pop(0)
    fight.wave, fight.between_waves = next_wave_number(battle), False
    battle.headline(WaveBegan(fight.wave, wave.name))
    specs = [battle.content.roster[origin] for origin in wave.groups]
    arrivals = [one for spec in specs for one in enlist(battle, spec, spec.side or "enemies", spec.count)]
    welcome(battle, arrivals)
    return arrivals
