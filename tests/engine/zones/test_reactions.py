"""B16, B17 and B23: free attacks, two weapons, counterattacks, Protect and opportunities."""

import pytest

from tests.engine.zones.arena import fight, npc, pc

COUNTER = "skills = { counterattack = 1 }"
KNIVES = '[attacks.dirk]\ncategory = "dagger"\ndamage = 4\n[attacks.kris]\ncategory = "dagger"\ndamage = 6'


def test_b16_a_free_attack_takes_no_turn_and_may_have_hr_0():
    game = fight()
    game("roll Kit 4 7", "free attack Kit Rat sword", "roll Kit 4 7", "free attack Kit Rat sword hr 0")
    assert (game.lost("Rat"), game.state["active"]) == (17 + 10, "Kit")


def test_b16_two_weapons_of_one_category_give_two_attacks_with_hr_0_for_one_action():
    kit = '{ name = "Kit", side = "party", zone = "frontline", attacks = ["dirk", "kris"] }'
    game = fight(kit, npc(), npc("Bat"), top=KNIVES)
    game("roll Kit 4 7 5 8", "dual Kit Rat,Bat")
    assert (game.lost("Rat"), game.lost("Bat"), game["Kit"].turns_left) == (4, 6, 0)


def test_b16_weapons_of_no_common_category_are_no_pair():
    fight().refuses("dual Kit Rat", "same `category`")


def test_b16_a_counterattack_follows_an_even_melee_total_hit_or_miss_and_has_hr_0():
    game = fight(pc(more=COUNTER), npc(), first="enemies")
    assert "Kit may use Counterattack" in game("roll Rat 1 3", "attack Rat Kit sword")
    game("roll Kit 4 7", "accept Kit")
    assert (game.lost("Kit"), game.lost("Rat"), game["Kit"].turns_left) == (0, 10, 1)


def test_b16_an_odd_total_or_a_ranged_attack_brings_no_counterattack():
    game = fight(pc(more=COUNTER), npc(), npc("Bat"), first="enemies")
    game("roll Rat 4 5", "attack Rat Kit sword")
    game.refuses("accept Kit", "Nothing is on offer")
    game("roll Bat 4 6", "force attack Bat Kit bow")
    game.refuses("accept Kit", "Nothing is on offer")


def test_an_offer_that_nobody_takes_costs_no_key_and_lapses_with_the_next_action():
    game = fight(pc(more=COUNTER), npc(), first="enemies")
    game("roll Rat 1 3", "attack Rat Kit sword")
    assert (game.state["question"], game.state["active"]) == (None, "Kit")
    game("guard Kit")
    game.refuses("accept Kit", "Nothing is on offer")


def test_the_app_takes_an_enemys_counterattack():
    game = fight(pc(), npc(more=COUNTER))
    game("roll Kit 1 3", "attack Kit Rat sword")
    assert "Rat makes a free attack" in game("auto")


def test_b17_protect_now_takes_the_attack_just_made_again_with_the_same_dice():
    game = fight(pc(), pc("Oda", "defense = 12"), npc(), first="enemies")
    game("roll Rat 4 7", "attack Rat Kit sword")
    assert game.lost("Kit") == 17
    assert "misses Oda" in game("protect Oda Kit now")
    assert (game.lost("Kit"), game.lost("Oda"), game["Rat"].turns_left) == (0, 0, 0)


def test_b17_a_protector_who_was_a_target_already_is_affected_twice():
    game = fight(pc(), pc("Oda"), npc(), first="enemies")
    game("roll Rat 4 7", "attack Rat Kit,Oda sweep", "protect Oda Kit now")
    assert (game.lost("Kit"), game.lost("Oda")) == (0, 24)


def test_b17_nobody_protects_twice_before_its_own_next_turn():
    game = fight(pc(), pc("Oda"), npc(), npc("Bat"), first="enemies")
    game("protect Oda Kit", "roll Rat 4 7", "attack Rat Kit sword")
    assert (game.lost("Kit"), game.lost("Oda")) == (0, 17)
    game.refuses("protect Oda Kit", "until its next turn")
    game("act Oda", "protect Oda Kit")


def test_b17_the_protect_skill_is_offered_after_the_roll():
    game = fight(pc(), pc("Oda", "skills = { protect = 1 }"), npc(), first="enemies")
    game("roll Rat 4 7", "attack Rat Kit sword", "accept Oda")
    assert (game.lost("Kit"), game.lost("Oda")) == (0, 17)
    game("undo")
    assert (game.lost("Kit"), game.lost("Oda")) == (17, 0)


def critical(*more, top=""):
    game = fight(pc(), npc(more='affinities.ice = "vulnerable"'), *more, top=top)
    assert "Kit may use Opportunity" in game("roll Kit 6 6", "attack Kit Rat sword")
    assert game.state["question"] is None
    return game


def test_b23_an_opportunity_gives_4_to_the_next_check_alone():
    game = critical()
    game("accept Kit")
    game.pick("advantage")
    game("roll Kit 1 3 1 3")
    assert "+ 4 Advantage = 8" in game("test Kit dex+mig")
    assert "Advantage" not in game("test Kit dex+mig")


def test_b23_an_opportunity_inflicts_a_status_fills_a_clock_or_reveals():
    game = critical(top="clocks = { Gate = 6 }")
    game("accept Kit")
    game.pick("weak")
    assert list(game["Rat"].statuses) == ["weak"]
    game("undo")
    game.pick("clock")
    assert game.battle.fight.clocks[0].filled == 2
    game("undo")
    assert "Rat is vulnerable to ice" in game.pick("reveal")


def test_b23_an_opportunity_does_what_the_spell_says():
    spell = '[spells.hail]\ndamage = 5\neffects = "Opportunity: each target hit by this spell suffers slow."'
    game = fight(top=spell)
    game("roll Kit 7 7", "force cast Kit hail Rat")
    assert not game["Rat"].statuses
    game("accept Kit")
    game.pick("own")
    assert list(game["Rat"].statuses) == ["slow"]


def test_b23_a_fumble_gives_the_other_side_an_opportunity():
    assert "Rat may use Opportunity" in fight()("roll Kit 1 1", "attack Kit Rat sword")


@pytest.mark.parametrize(("kind", "mp"), [("fire", 40), ("ice", 45), ("", 45)])
def test_damage_that_the_gm_types_is_heard_with_its_type(kind, mp):
    kindling = '[passives.kindling]\neffects = "When you suffer fire damage, you lose 5 MP."'
    game = fight(pc(more='passives = "kindling"'), npc(), top=kindling)
    game(f"damage Kit 4 {kind}")
    assert game["Kit"].mp == mp
