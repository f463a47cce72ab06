"""What is still to come in an encounter, and when. It is for the GM alone."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from tracker.engine.core.battle import Battle, F
from tracker.engine.core.content.models import Content, FighterSpec
from tracker.engine.core.encounters.patterns import entry_due
from tracker.engine.core.encounters.scripts import Upcoming
from tracker.engine.core.encounters.waves import next_wave_number
from tracker.engine.core.words import title

#: The tables in which any system has what a pattern plays.
_PLAYED = ("cards", "abilities", "attacks", "spells")


def upcoming(battle: Battle[F]) -> list[Upcoming]:
    """The soonest first, then whatever waits on the fight's course, and last what patterns play now."""
    fight = battle.fight
    if fight.result or fight.camp:
        return []
    coming = [*_cues(battle), *battle.scripts.upcoming(), *_waves(battle)]
    return [*sorted(coming, key=lambda one: (one.round is None, one.round or 0)), *_patterns(battle)]


def group_name(spec: FighterSpec) -> str:
    return f"{spec.name} ×{spec.count}" if spec.count > 1 else spec.name


def entry_name(content: Content, entry: Sequence[str]) -> str:
    """One entry of a pattern, in words."""
    tables = [content.table(table) for table in _PLAYED if table in content.tables()]
    names = (next((table[id].name for table in tables if id in table), title(id)) for id in entry)
    return ", ".join(names) or "nothing"


def _patterns(battle: Battle[F]) -> Iterator[Upcoming]:
    named = cache(partial(entry_name, battle.content))  # a crowd shares a few entries
    for fighter in battle.fighters:
        if not fighter.down and (entry := entry_due(battle, fighter)) is not None:
            yield Upcoming(f"{fighter.name} plays", named(tuple(entry)), battle.fight.round)


def _cues(battle: Battle[F]) -> Iterator[Upcoming]:
    for cue in battle.fight.cues:
        if cue.round > battle.fight.round:
            yield Upcoming(f"Round {cue.round}", " ".join(cue.text.split()), cue.round)


def _waves(battle: Battle[F]) -> Iterator[Upcoming]:
    fight, roster = battle.fight, battle.content.roster
    for number, wave in enumerate(fight.waves, next_wave_number(battle)):
        who = ", ".join(group_name(roster[origin]) for origin in wave.groups)
        due = fight.round + 1 if fight.between_waves and wave is fight.waves[0] else None
        yield Upcoming(f"Wave {number}", f"{wave.name}: {who}" if wave.name else who, due)
