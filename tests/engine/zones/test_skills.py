"""The shipped skills, each as the rules' table has it."""

import pytest

from tests.engine.zones.arena import fight, npc, pc
from tracker.engine.zones.rules.forecast import forecast

GEAR = '[shields.lid]\n[attacks.dirk]\ncategory = "dagger"'


def skilled(skills, more="", first="party"):
    kit = pc(more=", ".join(filter(None, [f"skills = {{ {skills} }}", more])))
    return fight(kit, pc("Oda"), npc(), npc("Bat"), top=GEAR, first=first)


def test_adrenaline_adds_twice_its_level_in_crisis_and_the_sum_names_it():
    game = skilled("adrenaline = 3")
    assert "Adrenaline" not in game("roll Kit 4 7", "free attack Kit Bat sword")
    assert "HR 7 + 10 + 6 Adrenaline = 23" in game("damage Kit 23", "roll Kit 4 7", "attack Kit Rat sword")


def test_the_forecast_counts_a_skill():
    game = skilled("adrenaline = 3")
    before = forecast(game.battle, game["Kit"], ("attacks", "sword"), game["Rat"])
    game("damage Kit 23")
    after = forecast(game.battle, game["Kit"], ("attacks", "sword"), game["Rat"])
    assert after.damage == pytest.approx(before.damage + 6 * before.hit)


def test_frenzy_makes_a_critical_of_any_pair_but_a_fumble_with_its_weapons():
    game = skilled("frenzy = 1")
    assert "CRITICAL" in game("roll Kit 2 2", "force attack Kit Rat dirk")
    assert "CRITICAL" not in game("roll Kit 1 1", "force attack Kit Rat dirk")
    assert "CRITICAL" not in game("roll Kit 2 2", "force attack Kit Rat sword")


def test_provoke_enrages_the_loser_who_must_aim_at_the_provoker_while_it_is_enraged():
    game = skilled("provoke = 2")
    assert "+ 2 Provoke" in game("roll Kit 4 5", "roll Rat 4 6", "use Kit provoke Rat")
    assert (list(game["Rat"].statuses), game["Kit"].mp) == (["enraged"], 40)
    game.refuses("attack Rat Oda sword", "Kit")
    game("cure Rat enraged", "attack Rat Oda sword")


@pytest.mark.parametrize(
    "ending", [["damage Kit 99"], ["roll Oda 8 7", "roll Rat 1 2", "use Oda provoke Rat"]]
)
def test_provoke_ends_when_the_provoker_is_out_or_another_provokes(ending):
    provoker = "skills = { provoke = 1 }"
    game = fight(pc(more=provoker), pc("Oda", provoker), npc(), npc("Bat"))
    game("roll Kit 8 7", "roll Rat 1 2", "use Kit provoke Rat", "act Bat", *ending)
    game("attack Rat Oda sword")


def test_bodyguard_has_the_covered_ally_resist_until_the_guards_next_turn():
    game = skilled("bodyguard = 1")
    game("guard Kit Oda", "damage Oda 10 fire")
    assert game.lost("Oda") == 5
    game("round", "act Kit", "damage Oda 10 fire")
    assert game.lost("Oda") == 15


@pytest.mark.parametrize(("gear", "defense", "lost"), [('shield = "lid"', 8, 14), ("", 10, 17)])
def test_defensive_mastery_needs_a_shield_or_martial_armor_and_dodge_needs_neither(gear, defense, lost):
    game = skilled("defensive_mastery = 3, dodge = 2", gear, first="enemies")
    game("roll Rat 4 7", "attack Rat Kit sword")
    assert (game.defenses("Kit")[0], game.lost("Kit")) == (defense, lost)


def test_defensive_mastery_comes_before_affinities():
    game = skilled("defensive_mastery = 3", 'shield = "lid", affinities.physical = "vulnerable"', "enemies")
    game("roll Rat 4 7", "attack Rat Kit sword")
    assert game.lost("Kit") == (17 - 3) * 2


def test_weapon_mastery_adds_its_level_to_accuracy_at_its_own_range():
    game = skilled("melee_weapon_mastery = 2, ranged_weapon_mastery = 4")
    assert "+ 2 Melee Weapon Mastery = 5" in game("roll Kit 1 2", "free attack Kit Rat sword")
    assert "+ 4 Ranged Weapon Mastery = 7" in game("roll Kit 1 2", "free attack Kit Rat bow")
    assert "Mastery" not in game("cast Kit spark Rat")


@pytest.mark.parametrize(
    ("skill", "its", "other"), [("bladestorm", "sword", "bow"), ("barrage", "bow", "sword")]
)
def test_bladestorm_and_barrage_buy_one_more_target_for_10_mp(skill, its, other):
    game = skilled(f"{skill} = 1")
    game.refuses(f"attack Kit Rat,Bat {other}", "target")
    game(f"free attack Kit Rat {its}", "heal Rat 50")
    assert game["Kit"].mp == 45
    game("roll Kit 4 7", f"attack Kit Rat,Bat {its}")
    assert game["Kit"].mp == 35 and game.lost("Rat") == game.lost("Bat") > 0


def test_cheap_shot_adds_its_level_and_the_targets_statuses_if_it_is_taken():
    game = skilled("cheap_shot = 2")
    game("status Rat slow", "status Rat weak", "roll Kit 4 7", "attack Kit Rat sword")
    assert game.lost("Rat") == 17
    assert "HR 7 + 10 + 4 Cheap Shot = 21" in game("accept Kit")
    assert game.lost("Rat") == 21


def test_cheap_shot_needs_a_sole_target_with_a_status():
    game = skilled("cheap_shot = 2")
    game("roll Kit 4 7", "free attack Kit Rat sword")
    game.refuses("accept Kit", "Nothing is on offer")
    game("status Rat slow", "roll Kit 4 7", "attack Kit Rat,Bat sweep")
    game.refuses("accept Kit", "Nothing is on offer")


def test_warning_shot_trades_the_damage_for_a_status_or_for_mp():
    game = skilled("warning_shot = 2")
    game("roll Kit 4 7", "attack Kit Rat bow", "accept Kit", "pick 3")
    assert (game.lost("Rat"), game["Rat"].max_mp - game["Rat"].mp) == (0, 20)
    game("undo", "pick 1")
    assert (game.lost("Rat"), list(game["Rat"].statuses)) == (0, ["shaken"])
