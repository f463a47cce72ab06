"""A simulation's result as plain data: what `simulate --json` prints, and the report is drawn from."""

from typing import Any

from tracker.analysis.difficulty import Difficulty
from tracker.analysis.simulator import Simulator
from tracker.analysis.tally import Source, Tally


def summary(simulator: Simulator, tally: Tally, asked: int) -> dict[str, Any]:
    """Damage and uses are means for one fight. Ties are broken by name, so that a seed gives one text."""
    battle, mean = simulator.opening, tally.per_fight

    present = [((one.id, one.name, one.side), tally.fights) for one in battle.fighters]
    present += sorted(tally.arrivals.items(), key=lambda pair: (-pair[1], pair[0]))

    def rank(source: Source) -> tuple[int, int, Source]:
        return -tally.damage[source], -tally.uses[source], source

    return {
        "name": battle.fight.name,
        "system": battle.system.name,
        "seed": simulator.seed,
        "fights": tally.fights,
        "interrupted": tally.fights < asked,
        "difficulty": Difficulty(tally).grade if tally.fights else None,
        "party_win_rate": tally.win_rate,
        "party_win_interval": list(tally.win_interval),
        "party_wins": tally.endings["party"],
        "enemy_wins": tally.endings["enemies"],
        "draws": tally.endings["draw"],
        "endless": tally.endings["endless"],
        "mean_rounds": tally.mean_rounds,
        "rounds": {str(number): count for number, count in sorted(tally.rounds.items())},
        "die_rolls": tally.die_rolls,
        "fighters": [
            {
                "id": id,
                "name": name,
                "side": side,
                "present_rate": mean(fights),
                "fall_rate": mean(tally.falls[id]),
                "damage_dealt": mean(tally.dealt[id]),
                "damage_taken": mean(tally.taken[id]),
            }
            for (id, name, side), fights in present
        ],
        "cards": [
            {
                "name": name,
                "side": side,
                "damage": mean(tally.damage[side, name]),
                "uses": mean(tally.uses[side, name]),
            }
            for side, name in sorted({*tally.damage, *tally.uses}, key=rank)
        ],
        "reminders_ignored": tally.reminders.total(),
        "reminders": [
            {"text": text, "times": times}
            for text, times in sorted(tally.reminders.items(), key=lambda pair: (-pair[1], pair[0]))
        ],
        "rules": battle.fight.rules.model_dump(mode="json"),
    }
