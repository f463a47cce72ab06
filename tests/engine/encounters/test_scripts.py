"""E1 to E3, E5, E6 and E10: what an encounter's sentences, and its fighters', make happen."""

import pytest

from tests.engine.encounters.stage import Stage, beast, passive_of_the_rat, started
from tests.pitfalls.cast import each_system, fighter, reopened
from tracker.analysis.simulator import Simulator
from tracker.engine.core.encounters.upcoming import upcoming
from tracker.engine.core.limits import MAX_PHASES, MAX_SUMMONED


def scripted(system, *effects, **keys):
    return started(system, effects=list(effects), **keys)


def with_passive(system, *effects, **keys):
    """The Rat has them."""
    return started(system, **passive_of_the_rat(system, *effects), **keys)


#: The same script, as the encounter's sentence and as the Rat's own.
either_way = pytest.mark.parametrize("owned", [False, True], ids=["encounter", "passive"])


def about_the_rat(system, owned, sentence, **keys):
    if owned:
        return with_passive(system, sentence.replace("the Rat", "it"), **keys)
    return scripted(system, sentence, **keys)


def test_e1_in_round_7_the_rat_gains_3_power_for_the_fight():
    stage = scripted("clash", "[Round 7] The Rat gains +3 Power for the fight", rat={"pattern": ["bite"]})
    lost = []
    for _ in range(8):
        before = stage["a"].hp + stage["b"].hp
        stage.enemies_round()
        lost.append(before - stage["a"].hp - stage["b"].hp)
    assert lost == [2] * 6 + [5, 5]


def test_e1_a_standing_sentence_counts_while_its_condition_holds():
    stage = scripted(
        "clash", "While any Pup is alive, the Rat's dice gain +3 Power", "[Round 2] Summon a Pup"
    )
    stage("force play c bite a; round; force play c bite b; round; damage pup 99; force play c bite a; round")
    assert (stage["a"].hp, stage["b"].hp) == (56, 55)


@each_system
def test_e1_when_the_rat_falls_the_party_wins(system):
    stage = scripted(system, "When the Rat falls, the party wins", others=[fighter(system, "Cur", "enemies")])
    stage("damage cur 99; heal cur 5")
    assert stage.state["outcome"] is None
    stage("damage rat 99")
    assert (stage.state["winner"], stage.standing()) == ("party", ["Cur"])
    stage("undo")
    assert stage.state["outcome"] is None


@each_system
def test_e1_sides_are_as_the_gm_means_them_and_nobody_is_credited(system):
    stage = scripted(
        system, "[Round 2] All players lose 5 HP", "When the Rat drops below 50 HP, all enemies lose 7 HP"
    )
    stage("round; damage rat 20")
    assert [(one.hp, one.dealt) for one in stage.battle.fighters] == [(55, 0), (55, 0), (33, 0)]


@each_system
@either_way
def test_e2_every_third_round_is_3_6_and_so_on(system, owned):
    stage = about_the_rat(system, owned, "Every third round, summon a Pup")
    assert [stage.state["round"] for _ in range(7) if "joins" in stage("round")] == [3, 6]


@each_system
@either_way
@pytest.mark.parametrize("crossing", ["damage c 2", "set c hp 29"])
def test_e2_a_threshold_fires_once_right_after_the_command_that_crosses_it(system, owned, crossing):
    stage = about_the_rat(system, owned, "When the Rat drops below half HP, summon a Pup")
    assert "Pup" not in stage("damage c 30")
    assert "Pup joins the fight" in stage(crossing)
    assert "Pup" not in stage("heal c 60; damage c 45")


@each_system
@either_way
def test_e2_crisis_is_half_hp_or_less(system, owned):
    stage = about_the_rat(system, owned, "When the Rat enters Crisis, it becomes the Dire Rat")
    stage("damage c 29")
    assert stage["c"].name == "Rat"
    stage("damage c 1")
    assert (stage["c"].name, stage["c"].hp) == ("Dire Rat", 30)


def test_e2_and_e10_a_threshold_comes_between_two_dice_and_stops_space_but_not_round():
    sentence = "When the Rat drops below 55 HP, it becomes the Dire Rat at full HP"
    stage = scripted("clash", sentence, cards={"twice": {"dice": ["slash 10", "slash 7"]}})
    stage("force play a twice c; next; next; next")
    assert (stage["c"].name, stage["c"].hp) == ("Dire Rat", 90)
    stage("next")
    assert stage["c"].hp == 83
    stage("undo 2; round")
    assert (stage["c"].hp, stage.state["round"]) == (83, 2)


@each_system
def test_each_of_a_group_has_its_own_threshold(system):
    pack = [fighter(system, "Cur", "enemies", count=2)]
    stage = scripted(system, "When a Cur drops below 20 HP, it flees", others=pack)
    assert "Cur 2 leaves the fight" in stage("damage e 50")
    assert stage.standing() == ["Rat", "Cur 1"]


@each_system
def test_a_threshold_that_is_left_to_chance_has_one_chance(system):
    stage = with_passive(system, "When HP drops below half, with a 1% chance, summon a Pup")
    stage("damage c 31")
    assert list(stage["c"].fired_ever.values()) == [1] and stage.standing() == ["Rat"]


@each_system
def test_a_passive_hears_of_a_named_fighters_fall(system):
    stage = with_passive(system, "When a Pup falls, lose 10 HP")
    stage("add pup count 2; damage d,e 99; damage a 99")
    assert stage["c"].hp == 40


@each_system
def test_e3_a_summons_comes_to_its_owners_side_or_the_enemies(system):
    friend = fighter(system, "Witch", "party", passives=["calling"])
    passives = {"calling": {"effects": ["[Round 2] Summon a Dire Rat"]}}
    stage = scripted(system, "[Round 2] Summon 2 Pups", others=[friend], passives=passives)
    stage("round")
    assert stage.standing() == ["Rat", "Pup 1", "Pup 2"] and "Dire Rat" in stage.standing("party")
    assert {"Pup 1", "Pup 2", "Dire Rat"} <= set(stage.state["order"])


@each_system
def test_e7_pending_summons_do_not_hold_off_a_victory(system):
    stage = scripted(system, "[Round 3] Summon 2 Pups")
    stage("damage rat 99")
    assert stage.state["winner"] == "party"


@each_system
@either_way
@pytest.mark.parametrize(
    ("rescue", "hp"), [("it becomes the Dire Rat at full HP", 90), ("it recovers 7 HP instead", 7)]
)
def test_e5_one_who_would_die_and_is_left_with_hp_does_not_fall(system, owned, rescue, hp):
    stage = about_the_rat(system, owned, f"Once per fight, when the Rat would die, {rescue}")
    log = stage("damage c 999 by a")
    assert (stage["c"].hp, stage.state["outcome"]) == (hp, None)
    assert "falls" not in log and "coin" not in log and "back in the fight" not in log
    stage("damage c 999")
    assert stage.state["winner"] == "party"


def test_e5_it_holds_against_a_status_and_keeps_the_declared_cards():
    stage = with_passive("clash", "Once per fight, when this would die, survive with 5 HP")
    stage("status c bleed 99; play c jab a; round")
    assert "Rat does not fall" in stage.players_log and stage["a"].hp < 60


@each_system
def test_e6_a_script_reveals_speaks_and_ends_the_fight(system):
    effects = [
        '[Round 2] Reveal the Cur and say "The lamps go out"',
        "At the end of round 2, the enemies win",
    ]
    stage = scripted(system, *effects, others=[fighter(system, "Cur", "enemies", hidden=True)])
    stage("round")
    assert "Cur appears\nThe lamps go out" in stage.players_log
    stage("round")
    assert (stage.state["winner"], stage.state["round"]) == ("enemies", 2)


@each_system
def test_a_sentence_can_put_something_off_to_the_next_round(system):
    stage = scripted(system, "When Ines falls, summon a Pup next round")
    stage("damage a 99")
    assert stage.standing() == ["Rat"]
    stage("round; round")
    assert stage.standing() == ["Rat", "Pup"]


@each_system
@either_way
def test_a_reminder_is_shown_just_when_its_trigger_comes(system, owned):
    stage = about_the_rat(system, owned, "When the Rat drops below half HP, the roof begins to creak")
    assert "creak" not in stage("damage c 30; round")
    assert "creak" in stage("damage c 1")
    stage = about_the_rat(system, owned, "[Round 3] The roof begins to creak")
    assert ["creak" in stage("round") for _ in range(3)] == [False, True, False]
    assert "creak" not in stage.players_log


@each_system
def test_a_summons_without_end_stops_at_the_limit(system):
    pup = beast(system, "Pup", passives=["litter"])
    passives = {"litter": {"effects": ["[Round Start] Summon 9 Pups"]}}
    stage = scripted(system, "[Round 1] Summon a Pup", bestiary={"pup": pup}, passives=passives)
    assert stage("round; round; round; round").count(f"the limit is {MAX_SUMMONED} summoned") == 1
    assert len(stage.standing()) == 1 + MAX_SUMMONED


@each_system
def test_a_phase_without_end_stops_at_the_limit(system):
    dire = beast(system, "Dire Rat", passives=["nature"])
    stage = with_passive(
        system, "When this would die, become the Dire Rat at full HP", bestiary={"dire_rat": dire}
    )
    log = stage(";".join(["damage c 999"] * (MAX_PHASES + 1)))
    assert f"the limit is {MAX_PHASES} phases" in log and stage.state["winner"] == "party"


@each_system
@pytest.mark.parametrize(
    ("sentence", "warning"),
    [
        ("[Round 3] Summon 2 Dire Rast", 'Did you mean "Dire Rat"'),
        ("When Inez falls, the enemies win", 'Did you mean "Ines"'),
        ("When the Pup falls, the party wins", None),
        ("[Round 3] Recover 5 HP", "has no owner"),
    ],
)
def test_a_bad_script_is_reported(system, sentence, warning):
    notices = "\n".join(Stage(system, effects=[sentence]).table.notices)
    assert warning in notices if warning else "Pup" not in notices


def test_a_fighter_who_is_only_in_the_library_is_reported():
    [notice] = Stage("clash", effects=["When the Inspector falls, the party wins"]).table.notices
    assert "names Inspector, who is not in this encounter" in notice


@each_system
def test_a_save_holds_all_that_its_scripts_need_and_what_has_fired(system, campaign):
    effects = ["When the Rat drops below half HP, summon a Pup", "[Round 2] The Rat becomes the Dire Rat"]
    stage = scripted(system, *effects, "When the Pup falls, the party wins", campaign=campaign)
    stage("damage c 31")
    stage.table.save_anew()
    stage.table = reopened(stage.table)
    with stage.table:
        stage("round")
        assert stage.standing() == ["Dire Rat", "Pup"]
        stage("damage pup 99")
        assert stage.state["winner"] == "party"


@each_system
def test_a_simulation_plays_the_scripts(system):
    battle = Stage(system, effects=["[Round 2] The enemies win", "[Round 1] Ask for a name"]).battle
    tally = Simulator(battle, seed=1).play(range(3))
    assert (tally.endings, tally.rounds) == ({"enemies": 3}, {2: 3})
    assert tally.reminders == {"[Round 1] Ask for a name": 3}


@each_system
def test_the_gm_is_shown_what_is_coming_and_when(system):
    half = "When the Rat drops below half HP, it becomes the Dire Rat"
    waves = [{"fighters": [{"from": "pup", "count": 2}]}]
    stage = scripted(system, half, "[Round 3] Summon a Pup", "Every 2 rounds, summon a Pup", waves=waves)
    assert [one[:2] for one in upcoming(stage.battle)] == [
        ("Round 2", "Every 2 rounds, summon a Pup"),
        ("Round 3", "Summon a Pup"),
        ("When the Rat drops below half HP", "it becomes the Dire Rat"),
        ("Wave 2", "Pup ×2"),
    ]
    stage("round; round; damage c 31")
    assert [one.when for one in upcoming(stage.battle)] == ["Round 4", "Wave 2"]


@each_system
def test_a_new_phases_opening_effects_happen_as_it_begins_and_the_old_ones_not_again(system):
    passives = {name: {"effects": ["[Battle Start] Summon a Pup"]} for name in ("litter", "second_litter")}
    bestiary = {"dire_rat": beast(system, "Dire Rat", passives=list(passives))}
    stage = started(system, rat={"passives": ["litter"]}, passives=passives, bestiary=bestiary)
    assert len(stage.standing()) == 2
    stage("become c dire_rat")
    assert len(stage.standing()) == 3


@each_system
def test_e5_to_revive_as_it_would_die_is_not_to_fall(system):
    stage = with_passive(system, "Once per fight, when you would die, revive with 20 HP")
    assert "falls" not in stage("damage c 99")
    assert stage["c"].hp == 20 and stage.state["winner"] is None


@pytest.mark.parametrize("system", ["percent", "zones"])
def test_e1_a_sentence_can_wait_for_a_named_fighters_turn(system):
    stage = scripted(system, "At the end of the Rat's turn, all players lose 2 HP", rat={"pattern": [[]]})
    stage.enemies_round()
    assert [one.hp for one in stage.battle.fighters] == [58, 58, 60]


@each_system
def test_e1_a_named_fighter_deals_damage_only_while_it_stands(system):
    stage = scripted(system, "[Round End] The Rat deals 3 damage to all players", "[Round 2] Summon a Pup")
    stage("round; damage c 99; round")
    assert (stage["a"].hp, stage["b"].hp) == (57, 57)


@pytest.mark.parametrize("system", ["percent", "zones"])
@pytest.mark.parametrize(("kind", "enemies"), [("fire", ["Rat", "Pup"]), ("", ["Rat"])])
def test_an_encounter_can_wait_for_damage_of_one_type(system, kind, enemies):
    stage = scripted(system, "When the Rat takes fire damage, summon a Pup")
    stage(f"damage Rat 1 {kind}")
    assert stage.standing() == enemies


@pytest.mark.parametrize(("dice", "enemies"), [("6 6", ["Rat", "Pup"]), ("1 2", ["Rat"])])
def test_an_encounter_in_zones_can_wait_for_a_hit(dice, enemies):
    stage = scripted("zones", "When the Rat is hit, summon a Pup")
    stage(f"roll Ines {dice}; force attack Ines Rat")
    assert stage.standing() == enemies
