"""E7: waves."""

import pytest

from tests.engine.encounters.stage import Stage, started
from tests.pitfalls.cast import each_system, fighter, reopened
from tests.support import sensible_line
from tracker.analysis.assessment import Assessment
from tracker.analysis.simulator import Simulator
from tracker.analysis.summary import summary
from tracker.engine.core.errors import FileError, Refusal

WAVES = [{"fighters": [{"from": "pup", "count": 2}]}, {"name": "Mother", "fighters": [{"from": "dire_rat"}]}]


@each_system
@pytest.mark.parametrize("step", ["next", "round"])
def test_e7_when_the_last_enemy_falls_the_round_ends_and_the_wave_arrives_as_the_next_begins(system, step):
    stage = started(system, waves=WAVES)
    assert "Wave 1 of 3 is beaten" in stage("damage rat 99")
    assert (stage.state["winner"], stage.standing()) == (None, [])
    assert stage(step).startswith("Round 2\nWave 2\nPup 1 joins the fight")
    assert (stage.state["round"], stage.standing()) == (2, ["Pup 1", "Pup 2"])
    assert {"Pup 1", "Pup 2"} <= set(stage.state["order"])
    assert "Wave 3: Mother" in stage("damage d,e 99; next")
    stage("damage f 99")
    assert stage.state["winner"] == "party"


@each_system
def test_e7_a_blow_that_ends_a_wave_ends_the_round_for_those_yet_to_act(system):
    stage = started(system, rat={"hp": 1}, waves=WAVES)
    while stage.standing():
        stage(sensible_line(stage.battle))
    stage("next")
    assert stage.standing() == ["Pup 1", "Pup 2"]


def test_e7_the_party_keeps_everything_and_the_wave_opens_with_four_cards():
    stage = started("clash", waves=WAVES, floor="the_long_shelves")
    stage("coins a,b 9; round; pick 1; damage a 7; status a charge 3; play a jab c")
    pages, hand = stage.state["sides"]["party"]["pages"], len(stage["a"].hand)
    stage("damage rat 99; next")
    assert (stage.state["sides"]["party"]["emotion_level"], stage.state["sides"]["party"]["pages"]) == (
        1,
        pages,
    )
    assert (stage["a"].hp, stage["a"].statuses["charge"]) == (53, 3)
    assert len(stage["a"].hand) == hand + 2  # the declared card came back, and the round gave one
    assert len(stage["Pup 1"].hand) == 4


@each_system
def test_a_wave_is_no_help_to_a_party_that_has_fallen(system):
    stage = started(system, waves=WAVES)
    stage("damage a,b,c 99")
    assert stage.state["winner"] == "enemies"


@each_system
def test_a_wave_waits_if_an_enemy_gets_up(system):
    stage = started(system, waves=WAVES)
    stage("damage rat 99; heal rat 5; round")
    assert stage.standing() == ["Rat"]


@each_system
def test_wave_brings_the_next_by_hand_and_undo_takes_it_back(system):
    stage = started(system, waves=WAVES[:1])
    stage("wave")
    assert stage.standing() == ["Rat", "Pup 1", "Pup 2"]
    with pytest.raises(Refusal, match="No wave is still to come"):
        stage("wave")
    stage("undo; damage rat 99; next")
    assert stage.standing() == ["Pup 1", "Pup 2"]


@each_system
def test_an_encounter_can_be_written_as_waves_alone(system):
    stage = Stage(system, waves=WAVES, fighters=[fighter(system, "Ines", "party")])
    assert "Wave 1\n" in stage("start")
    assert stage.standing() == ["Pup 1", "Pup 2"]


@each_system
def test_a_save_holds_its_waves(system, campaign):
    stage = started(system, waves=WAVES, campaign=campaign)
    stage("damage rat 99")
    stage.table.save_anew()
    stage.table = reopened(stage.table)
    with stage.table:
        stage("next")
        assert stage.standing() == ["Pup 1", "Pup 2"]


@each_system
def test_the_players_read_nothing_of_a_wave_until_it_arrives(system):
    stage = started(system, waves=WAVES)
    stage("damage rat 99")
    assert "Wave" not in stage.players_log and "Pup" not in stage.players_log


@each_system
def test_a_simulation_plays_every_wave_and_counts_those_who_arrive(system):
    simulator = Simulator(Stage(system, rat={"hp": 1}, heroes="ABCDE", waves=WAVES).battle, seed=1)
    played = Assessment(simulator, plain=simulator.play(range(3)), fights=3)
    fighters = {one["name"]: one for one in summary(played)["fighters"]}
    assert (fighters["Dire Rat"]["present_rate"], fighters["Dire Rat"]["damage_taken"]) == (1, 90)


@each_system
@pytest.mark.parametrize(
    ("wave", "complaint"),
    [
        ({"fighters": [{"from": "pupp"}]}, 'Did you mean "pup"'),
        ({"fighters": []}, r"waves\[1\]: It has no enemies"),
    ],
)
def test_a_bad_wave_is_reported(system, wave, complaint):
    with pytest.raises(FileError, match=complaint):
        Stage(system, waves=[wave])
