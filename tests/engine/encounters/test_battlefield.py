"""E2 and E6 in zones: scripts that work hazards and clocks."""

from tests.engine.encounters.stage import Stage, passive_of_the_rat, started
from tests.pitfalls.cast import reopened
from tracker.engine.zones.rules.field import serves

FLOOD = {"name": "Flood", "damage": 4, "spares": "enemies"}
RITUAL = {"name": "The Ritual", "sections": 3}


def scripted(*effects, flood=FLOOD, **keys):
    return started("zones", effects=list(effects), hazards=[flood], clocks=[RITUAL], **keys)


def names(stage, kind):
    return [one["name"] for one in stage.state[kind]]


def test_e6_a_hazard_waits_for_the_sentence_that_starts_it_and_another_ends_it():
    stage = scripted("[Round 2] The Flood begins", "In round 3, end the Flood")
    assert names(stage, "hazards") == [] and "Flood" not in stage.players_log
    assert "Flood threatens the whole battlefield" in stage("round")
    assert "Flood is no danger any more" in stage("round")
    stage("round")
    assert stage["Ines"].taken == 4


def test_a_hazard_that_is_there_from_the_start_can_be_ended_and_started_again():
    stage = scripted(
        "[Round 2] End the Flood", "[Round 3] Start the Flood", flood=FLOOD | {"from_start": True}
    )
    seen = [names(stage, "hazards")]
    for _ in range(2):
        stage("round")
        seen.append(names(stage, "hazards"))
    assert seen == [["Flood"], [], ["Flood"]]


def test_e2_a_crisis_starts_a_clock_whose_filling_brings_a_summons():
    stage = scripted(
        "When the Rat enters Crisis, start the Ritual",
        "[Round End] Fill 2 sections of the Ritual",
        "When the Ritual fills, summon a Pup",
    )
    stage("round")
    assert names(stage, "clocks") == []
    stage("damage c 30; round")
    assert stage.state["clocks"] == [{"name": "The Ritual", "sections": 3, "filled": 2}]
    stage("round; round")
    assert stage.standing() == ["Rat", "Pup"]


def test_e2_a_clock_that_the_gm_fills_fires_at_once_and_is_undone():
    stage = scripted("When the Ritual is full, the enemies win")
    stage('tick "The Ritual" 3')
    assert stage.state["winner"] == "enemies"
    stage("undo")
    assert stage.state["winner"] is None


def test_e2_a_passive_summons_only_the_first_time_that_it_enters_crisis():
    stage = scripted(
        **passive_of_the_rat("zones", "When it enters Crisis, summon a Pup and the Flood begins")
    )
    stage("damage c 30; heal c 30; damage c 30")
    assert stage.standing() == ["Rat", "Pup"] and names(stage, "hazards") == ["Flood"]


def test_what_is_still_to_start_is_in_the_save(campaign):
    keys = {
        "effects": ["[Round 2] Start the Flood and start the Ritual"],
        "hazards": [FLOOD],
        "clocks": [RITUAL],
    }
    stage = Stage("zones", campaign=campaign, **keys)
    stage("start")
    stage.table.save_anew()
    stage.table = reopened(stage.table)
    with stage.table:
        stage("round")
    assert (names(stage, "hazards"), names(stage, "clocks")) == (["Flood"], ["The Ritual"])


def test_a_misspelt_clock_is_reported_with_the_nearest_one():
    stage = Stage("zones", effects=["When the Ritaul fills, the party wins"], clocks=[RITUAL])
    assert any('Did you mean "Ritual"' in one for one in stage.table.notices)


def test_the_party_is_not_taken_to_want_a_clock_that_a_script_fills():
    [ticking], [still] = (scripted(*one).battle.fight.clocks for one in (["[Round End] Tick the Ritual"], []))
    assert serves(still, "party") and not serves(ticking, "party")
