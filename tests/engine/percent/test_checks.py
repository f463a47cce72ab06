"""P4 to P7, and the GM's ways into a roll."""

import pytest

from tests.engine.percent.support import duel, extra
from tracker.engine.core.errors import Refusal


def test_p4_to_hit_adds_proficiency_modifiers_and_the_advanced_proficiencies_that_apply():
    sword = {"percent": 90, "skill": "swords", "advanced": "fencing", "to_hit": 1}
    fight = duel(wren={"skills": {"swords": 5, "fencing": 2, "sniping": 9}}, weapons={"long_sword": sword})
    log = fight("roll Wren 10", "attack Wren Bandit mod 4")
    assert log[1].endswith("with Long Sword: 10 + 5 Swords + 1 DEX + 2 Fencing + 1 Long Sword + 4 mod = 23")


def test_p5_a_skill_roll_is_the_die_its_rank_and_a_tenth_of_its_stat():
    fight = duel(wren={"stats": {"pow": 39, "dex": 14}, "skills": {"swimming": 2}})
    assert (
        fight("roll Wren 7", "test Wren swimming")[-1] == "Wren tests Swimming: 7 + 2 Swimming + 3 POW = 12"
    )


def test_p5_a_skill_that_is_lacking_has_rank_0_and_is_based_on_dex():
    assert duel()("roll Wren 7", "test Wren climbing")[-1].endswith("7 + 0 Climbing + 1 DEX = 8")


def test_p5_the_table_sets_the_dice_and_the_divisor():
    fight = duel(rules={"roll": "3d6+1", "stat_divisor": 2})
    assert fight("roll Wren 1 2 3", "test Wren swords")[-1].endswith("7 + 5 Swords + 7 DEX = 19")


def test_p5_the_gm_can_give_a_finished_total_for_either_side():
    fight = duel()
    log = fight("total Wren 14", "total Bandit 15", "attack Wren Bandit")
    assert log[-1] == "Bandit dodges: 15 as given against 14"
    assert fight.battle.fight.chance.draws == 0


def test_p6_a_swimmer_dodges_with_swimming_and_with_dex_although_swimming_is_pow():
    fight = duel(bandit={"stats": {"pow": 50, "dex": 10}, "skills": {"evade": 9, "swimming": 2}})
    log = fight("doing Bandit swimming", "roll Bandit 10", "attack Wren Bandit hit 5")
    assert log[-1] == "Bandit dodges: 10 + 2 Swimming + 1 DEX = 13 against 5"


def test_p6_an_encounter_says_what_everyone_is_doing_newcomers_included():
    fight = duel(bandit={"doing": "flying"}, doing="swimming")
    fight("add mud_cur")
    assert [one["doing"] for one in fight.state["fighters"]] == ["swimming", "flying", "swimming"]


@pytest.mark.parametrize(("dodge", "lost"), [(14, 27), (15, 27), (16, 0)])
def test_p7_a_dodge_must_be_higher_and_a_tie_hits(dodge, lost):
    fight = duel()
    fight(f"attack Wren Bandit hit 15 dodge {dodge}")
    assert fight.lost("Bandit") == lost


def test_several_targets_each_dodge_one_roll_in_one_undo_step():
    fight = duel(others=[extra("Cur")])
    fight("attack Wren b,c hit 15 dodge 16,3")
    assert (fight.lost("Bandit"), fight.lost("Cur")) == (0, 27)
    fight("undo")
    assert (fight.lost("Cur"), fight["Wren"].turn) == (0, "begun")


def test_a_modifier_serves_one_roll():
    log = duel()("mod Wren -2", "roll Wren 9 9", "test Wren swords", "test Wren swords")
    assert [line.rpartition("= ")[2] for line in log[-2:]] == ["13", "15"]


@pytest.mark.parametrize(("switch", "outcome"), [("resists", "success"), ("fails", "failure")])
def test_a_test_takes_no_turn_and_meets_its_dc_as_the_switch_says(switch, outcome):
    fight = duel(rules={"meeting_dc": switch})
    assert fight("test Wren swimming 12 total 12")[-1].endswith(f"against DC 12: {outcome}")
    assert fight["Wren"].turn == "begun"


def test_real_dice_are_asked_for_one_by_one():
    fight = duel(wren={"dice": "real"}, bandit={"dice": "real"})
    asked = []
    for command in ("attack Wren Bandit brand", "roll Wren 15", "roll Bandit 2"):
        fight(command)
        asked.append(fight.state["question"]["prompt"])
    assert asked == [
        "What does Wren roll for Swords to hit?",
        "What does Bandit roll for Evade to dodge?",
        "What does Bandit roll for Fortitude against Burning?",
    ]
    with pytest.raises(Refusal, match="shows 1 to 20, not 21"):
        fight("roll Bandit 21")
    fight("total Bandit 3")
    assert (fight.state["question"], fight.lost("Bandit"), fight.statuses("Bandit")) == (
        None,
        27,
        ["burning"],
    )


def test_unused_dice_and_totals_lapse_with_the_round():
    fight = duel()
    fight("roll Wren 20", "total Bandit 3", "round")
    assert (fight["Wren"].rolls, fight["Bandit"].total) == ([], None)


def test_undo_is_no_free_reroll_but_reroll_is_one():
    fight = duel(rules={"roll": "1d1000"})
    first = fight("attack Wren Bandit")
    assert fight("undo", "attack Wren Bandit")[1:] == first
    assert fight("reroll")[1] != first[0]
