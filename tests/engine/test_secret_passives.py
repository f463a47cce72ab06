"""An enemy's passive keeps its name from the players, wherever what it does to the party shows."""

import json

import pytest

from tests.engine.encounters.stage import passive_of_the_rat, started
from tracker.engine.core.secrecy import audience_named
from tracker.engine.core.view_report import view_report

EACH_ROUND = "At the start of each round, each enemy {} until the end of the round."
CASES = [
    ("clash", "[Round Start] All enemies lose 1 Power this round"),
    ("percent", "[Round Start] All enemies deal 20% less damage this round"),
    ("percent", "All enemies deal 20% less damage"),
    ("zones", EACH_ROUND.format("suffers a -2 penalty to Accuracy Checks")),
    ("zones", EACH_ROUND.format("suffers a -2 penalty to Defense")),
    ("zones", EACH_ROUND.format("suffers 2 extra damage")),
    ("zones", "Enemies suffer a -2 penalty to Accuracy Checks."),
]


def play_on(stage):
    """Gives the GM's log, and all that Ines has been shown."""
    log, shown = "", ""
    for _ in range(2 if stage.battle.system.name == "clash" else 8):
        battle = stage.battle
        up = battle.active()
        if battle.system.name == "clash":
            log += stage("auto all; round")
        else:
            waits = up and not battle.system.turn_order.done(battle, up)
            log += stage(f"auto {up.letter}" if waits else "next")
        shown += json.dumps(view_report(battle, audience_named(battle, "Ines"), stage.table.steps_back))
    return log, shown + stage.players_log


@pytest.mark.parametrize(("system", "sentence"), CASES)
@pytest.mark.parametrize("revealed", [False, True])
def test_its_name_shows_only_once_its_owners_numbers_are_revealed(system, sentence, revealed):
    stage = started(system, **passive_of_the_rat(system, sentence))
    if revealed:
        stage("reveal Rat numbers")
    log, shown = play_on(stage)
    assert "Nature" in log and "Reminder" not in log
    assert ("Nature" in shown) == revealed
