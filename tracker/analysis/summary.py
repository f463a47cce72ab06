"""A simulation's result as plain data: what `simulate --json` prints, and the report is drawn from."""

from typing import Any

from tracker.analysis.assessment import Assessment
from tracker.analysis.difficulty import grade
from tracker.analysis.tally import Source
from tracker.analysis.verdict import grade_range, plan_text


def summary(assessment: Assessment) -> dict[str, Any]:
    """Damage and uses are means for one plain fight. Ties go by name, so that a seed gives one text."""
    simulator, tally = assessment.simulator, assessment.plain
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
        "interrupted": assessment.stage != "done",
        "difficulty": grade(tally) if tally.fights else None,
        "difficulty_range": grade_range(assessment) if tally.fights else None,
        "party_win_rate": tally.win_rate,
        "party_win_interval": list(tally.win_interval),
        **_planned(assessment),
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
        "sentences_ignored": assessment.ignored_sentences,
        "reminders_ignored": tally.reminders.total(),
        "reminders": [
            {"text": text, "times": times}
            for text, times in sorted(tally.reminders.items(), key=lambda pair: (-pair[1], pair[0]))
        ],
        "rules": battle.fight.rules.model_dump(mode="json"),
    }


def _planned(assessment: Assessment) -> dict[str, Any]:
    """Each is None if no plan was measured."""
    plan, tally = assessment.plan, assessment.planned
    keys = "planned_win_rate", "planned_win_interval", "planned_difficulty", "planned_mean_rounds", "plan"
    if not (plan and tally and tally.fights):
        return dict.fromkeys(keys)
    values = tally.win_rate, list(tally.win_interval), grade(tally), tally.mean_rounds, plan_text(plan)
    return dict(zip(keys, values, strict=True))
