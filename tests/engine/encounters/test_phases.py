"""E4: a fighter becomes a bestiary entry."""

from tests.engine.encounters.stage import beast, started
from tests.parties.crew import Crew
from tests.pitfalls.cast import each_system
from tracker.engine.core.narrator import text_of
from tracker.engine.core.secrecy import GM, TABLE
from tracker.engine.core.viewer import view


@each_system
def test_e4_it_takes_the_name_and_numbers_and_keeps_its_letter_place_and_hp(system):
    stage = started(system)
    place = stage.state["order"].index("Rat")
    assert "Rat becomes Dire Rat" in stage("damage rat 20; tag rat wet; become rat dire_rat")
    rat = stage["c"]
    assert (rat.name, rat.hp, rat.max_hp, rat.tags[0].text) == ("Dire Rat", 40, 90, "wet")
    assert stage.state["order"].index("Dire Rat") == place


@each_system
def test_e4_hp_stay_within_the_new_maximum_or_fill_it(system):
    stage = started(system)
    stage("become c pup")
    assert stage["c"].hp == 10
    stage("become c dire_rat full")
    assert stage["c"].hp == 90
    stage("undo 2")
    assert (stage["c"].name, stage["c"].hp) == ("Rat", 60)


@each_system
def test_two_who_become_the_same_have_names_of_their_own(system):
    stage = started(system)
    stage("add pup; become c dire_rat; become d dire_rat")
    assert stage.standing() == ["Dire Rat", "Dire Rat 2"]


def test_e4_in_clash_it_keeps_statuses_coins_and_what_is_aimed_at_it_and_its_cards_play_out():
    dire = beast(
        "clash", "Dire Rat", deck=["bite"] * 9, speed_dice=2, passives=["thick"], resist={"pierce": 0}
    )
    stage = started("clash", bestiary={"dire_rat": dire}, passives={"thick": {}})
    stage("status c charge 2; coins c 2; play a jab c; play c jab b; become c dire_rat")
    rat = stage["c"]
    assert (rat.statuses, rat.positive, rat.passives, rat.speed_dice) == ({"charge": 2}, 2, ["thick"], 2)
    assert rat.hand == ["bite"] * 4
    stage("round")
    assert stage["b"].hp < 60 and stage["c"].stagger < 40
    assert stage["c"].hand + stage["c"].deck == ["bite"] * 9


def test_in_clash_it_keeps_what_its_sides_emotion_level_gave():
    stage = started("clash")
    stage("coins c 9; round; become c dire_rat")
    assert stage["c"].max_light == 4


def test_in_percent_it_takes_stats_and_abilities_and_keeps_statuses():
    dire = beast("percent", "Dire Rat", abilities=["bite"], stats={"pow": 33})
    stage = started("percent", bestiary={"dire_rat": dire}, statuses={"wet": {}})
    stage("status c wet; become c dire_rat")
    assert (stage["c"].pow, stage["c"].abilities, stage["c"].statuses[0].status) == (33, ["bite"], "wet")


def test_in_zones_it_takes_dice_turns_and_affinities_and_keeps_its_zone():
    dire = beast("zones", "Dire Rat", rank="elite", attributes={"mig": 12}, affinities={"fire": "immune"})
    stage = started("zones", bestiary={"dire_rat": dire})
    stage("move c frontline; status c slow; become c dire_rat; damage c 9 fire")
    rat = stage["c"]
    assert (rat.mig, rat.turns, rat.hp, rat.zone, list(rat.statuses)) == (12, 2, 60, "frontline", ["slow"])


@each_system
def test_a_members_phase_is_over_with_the_fight_and_its_sheet_is_as_it_was(system, campaign):
    crew = Crew(campaign, system)
    with crew.tables:
        crew.sheet("set Ines max_hp 70")
        wolf = {"bestiary": {"wolf": beast(system, "Wolf", hp=200)}}
        crew.fight("start; become Ines wolf full; end party", **wolf).close()
        after = crew.next_fight()
        assert after.names == ["Ines", "Oren"] and (after["Ines"].hp, after["Ines"].max_hp) == (70, 70)


@each_system
def test_the_log_calls_a_fighter_by_the_name_that_it_had_then(system):
    stage = started(system, effects=["When the Rat drops below half HP, it becomes the Dire Rat"])
    stage("damage c 1")
    assert stage("damage c 40").startswith("Rat takes 40")
    stage("damage c 2")
    for audience in (GM, TABLE):
        lines = map(text_of, view(stage.battle, audience, stage.table.steps_back).log.lines_back())
        assert [line.split(" takes")[0] for line in lines if " takes" in line] == ["Dire Rat", "Rat", "Rat"]
