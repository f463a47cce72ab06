"""Zones, hazards, Seals and declarations: Z3 to Z10."""

import pytest

from tests.engine.zones.arena import fight, npc, pc


def apart(*others, **more):
    return fight(pc(zone=None), npc(zone=None), *others, **more)


def test_z3_fighters_start_in_their_own_backline_and_move_freely():
    game = apart()
    assert (game["Kit"].zone, game["Rat"].zone) == ("party backline", "enemy backline")
    game('move Kit "enemy backline"', "move Rat Party-Backline")
    assert (game["Kit"].zone, game["Rat"].zone) == ("enemy backline", "party backline")
    assert game.state["active"] == "Kit"
    game.refuses("move Kit frontlin", 'Did you mean "frontline"')


@pytest.mark.parametrize(
    ("zone", "defense", "total"), [("party backline", 9, 7), ("frontline", 8, 7), ("enemy backline", 7, 8)]
)
def test_z4_defense_and_accuracy_by_zone_and_magic_unaffected(zone, defense, total):
    game = apart()
    game(f"move Kit {zone}", "roll Kit 3 4 3 4")
    assert game.defenses("Kit") == (defense, 8)
    assert f"= {total}\n" in game("attack Kit Rat bow")
    assert "WLP 4 = 7\n" in game("force cast Kit spark Rat")


def test_z5_melee_moves_the_attacker_who_attacks_with_that_zones_modifiers():
    game = apart()
    game("roll Kit 3 5", "attack Kit Rat")
    assert (game["Kit"].zone, game.lost("Rat")) == ("enemy backline", 15)


def test_z5_sealed_legs_keep_melee_to_the_same_zone():
    game = apart()
    game("seal Kit legs 2")
    game.refuses("attack Kit Rat sword", "legs are Sealed")
    assert "with Bow" in game("attack Kit Rat")


def test_z5_the_targets_of_one_melee_attack_share_a_zone():
    apart(npc("Bat")).refuses("attack Kit Rat,Bat sweep", "share a zone")


@pytest.mark.parametrize("command", ["guard", "protect"])
def test_z6_guarding_or_protecting_moves_to_the_ally(command):
    game = apart(pc("Oda"))
    game("seal Kit legs 1")
    game.refuses(f"{command} Kit Oda", "legs are Sealed")
    game("cure Kit legs", f"{command} Kit Oda")
    assert game["Kit"].zone == "frontline"


def test_a_protector_takes_one_attack():
    game = apart(pc("Oda"))
    game("protect Kit Oda", "roll Rat 7 8 7 8", "attack Rat Oda bow", "force attack Rat Oda bow")
    assert (game.lost("Kit"), game.lost("Oda")) == (16, 16)


def test_z7_those_who_can_hear_you_are_the_whole_battlefield():
    game = apart(npc("Bat"), npc("Gnat", zone="party backline"))
    game("roll Kit 7 8", "cast Kit roar")
    assert [one.name for one in game.battle.fighters if one.statuses] == ["Rat", "Bat", "Gnat"]


def test_z8_a_hazard_strikes_its_zones_as_the_round_ends():
    hazard = """hazards = [{ name = "Embers", zones = ["frontline", "enemy backline"], damage = 6, \
        type = "fire", inflicts = "slow", reminder = "Paper burns." }]"""
    game = apart(pc("Oda", 'affinities.fire = "resistant"'), top=hazard)
    game.passes()
    assert game.lost("Rat") == 0
    assert "Reminder: Paper burns." in game("next")
    assert [game.lost(name) for name in ("Kit", "Oda", "Rat")] == [0, 3, 6]
    assert [bool(game[name].statuses) for name in ("Kit", "Oda", "Rat")] == [False, True, True]


def test_a_hazard_is_added_and_cleared_in_play():
    game = apart()
    game('hazard "Thin Ice" party,front 5 type ice', "round", 'clear "thin ice"', "round")
    assert (game.lost("Kit"), game.lost("Rat")) == (5, 0)


def test_a_hazard_that_fells_everyone_is_a_draw():
    game = apart()
    game("hazard Collapse all 99", "round")
    assert game.state["outcome"] == "draw"


def test_z9_a_seal_lasts_d4_turns():
    turns = set()
    game = fight()
    for _ in range(30):
        game("seal Rat head")
        turns.add(game["Rat"].seals["head"])
        game("cure Rat sealed")
    assert turns == {1, 2, 3, 4}


@pytest.mark.parametrize(
    ("part", "stopped"), [("head", {"spark"}), ("arms", {"sword", "bow", "jab"}), ("legs", {"boot"})]
)
def test_z9_each_seal_refuses_what_it_forbids_and_says_why(part, stopped):
    game = fight()
    game(f"seal Kit {part} 2")
    for ability in ("spark", "sword", "bow", "jab", "boot"):
        command = f"attack Kit Rat {ability}"
        if ability in stopped:
            game.refuses(command, f"{part} (is|are) Sealed for 2 more turns")
        game(f"force {command}" if ability in stopped else command)
        assert game.state["active"] == "Rat"
        game("undo")


def test_z9_sealed_legs_cannot_change_zone():
    game = fight()
    game("seal Kit legs 1", "move Kit frontline")
    game.refuses("move Kit party backline", "no change of zone")


def test_z9_parts_are_separate_and_a_repeat_keeps_the_longer():
    game = fight()
    game("seal Kit arms 3", "seal Kit legs 1", "seal Kit arms 2", "seal Kit legs 4")
    assert game.state["fighters"][0]["seals"] == {"arms": 3, "legs": 4}


def test_z9_any_ability_can_seal_and_its_user_rolls_the_d4():
    game = fight()
    game("roll Kit 7 8 3 7 8 2", "attack Kit Rat net", "force cast Kit spark Rat inflict head")
    assert game["Rat"].seals == {"legs": 3, "head": 2}


def test_z9_a_miss_seals_nothing():
    game = fight()
    game("roll Kit 1 2", "attack Kit Rat net")
    assert game["Rat"].seals == {}


def test_z10_each_player_declares_once_a_fight_for_a_fabula_point():
    game = fight(pc(), pc("Oda"), pc("Poor", "fp = 0"), npc())
    game("declare Kit frontline A toppled cart", "declare Oda enemy Loose ropes")
    assert game["Kit"].fp == 2
    assert game.state["obstacles"][0] == {"name": "A toppled cart", "zone": "frontline"}
    game.refuses("declare Kit frontline Another", "already")
    game.refuses("declare Poor frontline Another", "no Fabula Points")
