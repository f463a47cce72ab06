"""What a simulation leaves out of the log, and what it remembers, changes nothing in its fights."""

import pytest

from tests.engine.encounters.stage import Stage
from tests.support import shipped_encounters, shipped_only, snapshot
from tracker.analysis.simulator import Simulator
from tracker.table import Table


class Logging(Simulator):
    """Plays each fight as a table would, and with nothing remembered."""

    def _open(self, number, plan):
        battle = super()._open(number, plan)
        battle.logged, battle.memo = True, None
        return battle


def ends(kind, battle, fights):
    """How each fight stood at its end, less what only the log and a retake read."""
    played = []

    class Keeping(kind):
        def _open(self, number, plan):
            opened = super()._open(number, plan)
            played.append(opened.fight)
            return opened

    Keeping(battle, 1).play(range(fights))
    states = [snapshot(battle.system.battle(battle.system, fight, battle.content)) for fight in played]
    for state in states:
        state.pop("throw", None)
        for left in (left for one in state["fighters"] for left in one["granted"]):
            del left["does"]
    return states


@pytest.mark.parametrize("path", shipped_encounters(), ids=lambda path: path.stem)
def test_a_shipped_fight_ends_as_it_would_with_its_log(path):
    battle = Table.open(path, shipped_only(), 1).battle
    assert ends(Simulator, battle, 4) == ends(Logging, battle, 4)


def test_a_threshold_that_another_crosses_fires_at_once():
    effects = [
        "When the Rat has 3 or more Strength, summon a Pup",
        "When the Rat drops below half HP, it gains 3 Strength",
    ]
    battle = Stage("clash", effects=effects).battle
    simulated = ends(Simulator, battle, 10)
    assert any(state["summoned"] for state in simulated)
    assert simulated == ends(Logging, battle, 10)


def test_a_step_that_was_being_taken_again_has_no_say_in_the_rest_of_the_fight():
    stage = Stage("zones")
    stage("start; set Ines fp 1; set Ines dice real; roll Ines 3 4; force attack Ines Rat; invoke Ines both")
    assert stage.battle.fight.replay
    assert ends(Simulator, stage.battle, 4) == ends(Logging, stage.battle, 4)
