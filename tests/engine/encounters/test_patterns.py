"""E8 and E9: what the app plays for an enemy, and at whom."""

import re
from collections import Counter

import pytest

from tests.engine.encounters.stage import Stage, beast, started
from tests.pitfalls.cast import each_system, fighter
from tracker.engine.core.errors import FileError

#: How the log says that a fighter used something.
USES = r"Rat (?:declares|attacks with|casts|attacks .*? with) (Jab|Bite|Howl)"


def played(stage):
    return re.findall(USES, stage.enemies_round())


def patterned(system, pattern, **keys):
    return started(
        system, rat={"pattern": pattern} | ({"speed_dice": 2} if system == "clash" else {}), **keys
    )


@each_system
def test_e8_a_pattern_has_an_entry_for_each_round_and_starts_again_at_its_end(system):
    stage = patterned(system, [["jab", "bite"], "bite", []])
    assert [played(stage) for _ in range(4)] == [["Jab", "Bite"], ["Bite"], [], ["Jab", "Bite"]]


@each_system
def test_e8_a_round_that_the_gm_plays_by_hand_is_one_of_them(system):
    stage = patterned(system, ["jab", "bite"])
    stage("round")
    assert played(stage) == ["Bite"]


def test_e8_in_zones_it_has_an_entry_for_each_turn():
    stage = started("zones", rat={"pattern": ["jab", "bite", "guard"], "rank": "elite"})
    assert played(stage) == ["Jab", "Bite"]
    assert "Rat guards" in stage.enemies_round()


@each_system
def test_e8_a_new_phase_starts_its_own_pattern(system):
    dire = beast(system, "Dire Rat", pattern=["bite", "jab", "jab"])
    stage = patterned(system, ["jab"], bestiary={"dire_rat": dire})
    stage("round; become c dire_rat")
    assert [played(stage), played(stage)] == [["Bite"], ["Jab"]]


def test_e8_a_phase_that_begins_in_act_1_starts_its_pattern_in_the_next_round():
    dire = beast("clash", "Dire Rat", pattern=["bite", "jab"])
    stage = patterned("clash", ["jab"], bestiary={"dire_rat": dire})
    stage("auto all; next; become c dire_rat; round")
    assert played(stage) == ["Bite"]


@each_system
def test_e8_what_cannot_be_paid_for_is_passed_over_and_the_gm_reads_why(system):
    stage = patterned(system, [["howl", "howl", "bite"]])
    log = stage.enemies_round()
    assert re.findall(USES, log) == ["Howl", "Bite"]
    assert re.search("Rat's pattern passes over Howl. .*(needs 3 Light|no uses|MP)", log)
    assert "pattern" not in stage.players_log


def test_e8_in_clash_the_gm_can_change_it_and_a_second_e_declares_nothing_twice():
    stage = patterned("clash", [["bite", "bite"]])
    stage("play c jab a; auto; auto")
    assert [one["card"] for one in stage.state["fighters"][2]["declared"]] == ["jab", "bite"]


@each_system
def test_an_unknown_name_in_a_pattern_is_reported_with_the_nearest(system):
    with pytest.raises(FileError, match=r'pattern\[2\].*Did you mean "bite"'):
        Stage(system, rat={"pattern": ["jab", "bight"]})


def victims(system, seed, **keys):
    """Whom each of four enemies attacks in round 1. Ines has the fewest HP, and Ugo the most."""
    pack = [fighter(system, "Cur", "enemies", count=4, pattern=["bite"], **keys)]
    stage = started(system, seed=seed, heroes=["Ines", "Oren", "Pia", "Ugo"], others=pack)
    stage("remove rat; set a max_hp 40; set d max_hp 99; heal d 99")
    if system == "clash":
        stage("auto")
        return [action.target for action in stage.battle.fight.actions.values()]
    while len(stage.battle.fight.aimed_at) < 4:
        up = stage.battle.active()
        done = stage.battle.system.turn_order.done(stage.battle, up)
        stage(f"auto {up.letter}" if up.side == "enemies" and not done else "next")
    return stage.battle.fight.aimed_at


@each_system
def test_e9_by_default_a_side_shares_its_attacks_with_some_chance_in_it(system):
    rounds = [victims(system, seed) for seed in range(12)]
    assert all(max(Counter(targets).values()) <= 2 for targets in rounds)
    assert len({targets[0] for targets in rounds}) >= 3


@pytest.mark.parametrize("system", ["clash", "percent"])
def test_e9_weakest_gangs_up(system):
    assert victims(system, 1, aims="weakest") == ["ines"] * 4


@each_system
def test_e9_strongest_goes_for_the_most_hp(system):
    assert victims(system, 1, aims="strongest") == ["ugo"] * 4


@each_system
def test_e9_random_takes_no_heed_of_who_has_been_attacked(system):
    assert any(max(Counter(victims(system, seed, aims="random")).values()) >= 3 for seed in range(30))
