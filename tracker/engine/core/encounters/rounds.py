"""What happens in every system as a round begins."""

from tracker.engine.core.battle import Battle, F
from tracker.engine.core.encounters.events import Cued
from tracker.engine.core.encounters.waves import next_wave
from tracker.engine.core.events import RoundBegan


def begin_round(battle: Battle[F]) -> list[F]:
    """Gives the fighters of the wave that arrives with it, if one does."""
    fight = battle.fight
    fight.round += 1
    fight.aimed_at.clear()
    battle.emit(RoundBegan(fight.round))
    for cue in fight.cues:
        if cue.round == fight.round:
            for line in cue.text.splitlines():
                battle.headline(Cued(line))
    if fight.round == 1:
        battle.unsettled = True
    return next_wave(battle) if fight.waves and not battle.standing("enemies") else []
