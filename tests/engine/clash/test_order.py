"""Speed, pairing, and whose turn it is when fighters come and go (C7 to C9, C12 to C14)."""

import pytest

from tests.engine.clash.support import Bout, foe, hero
from tracker.engine.clash.resolve import pairing
from tracker.engine.core.errors import Refusal


def test_c7_one_roll_each_and_as_many_actions_as_speed_dice():
    """The source's example: 3 dice rolling 6, 2 rolling 2 and 4 rolling 4."""
    trio = [hero(name, speed_dice=dice, speed="1-6") for name, dice in (("Ana", 3), ("Jo", 2), ("Bea", 4))]
    fight = Bout(*trio, foe(speed=1)).do("roll a 6; roll b 2; roll c 4; start")
    assert fight.json["order"] == ["Ana", "Bea", "Jo", "Rat"]
    for letter in "bbaaacccc":
        fight.do(f"play {letter} jab")
    assert fight.do("round").actors == ["Ana"] * 3 + ["Bea"] * 4 + ["Jo"] * 2


@pytest.mark.parametrize(("switch", "speeds"), [("once", 1), ("each round", 6)])
def test_c7_the_roll_stands_unless_the_switch_says_otherwise(switch, speeds):
    fight = Bout(hero(speed="1-6"), foe(), rules={"speed_rolls": switch}).do("start")
    assert len({fight.do("round").a.json["speeds"][0] for _ in range(40)}) == speeds


def test_c8_a_boss_holds_a_place_for_each_die():
    fight = Bout(hero(speed=4), foe("Boss", boss=True, speed_dice=3, speed="1-6"))
    assert fight.do("roll b 2 6 3; start").json["order"] == ["Boss", "Ines", "Boss", "Boss"]
    fight.do("play b jab; play b jab")
    assert [len(place.actions) for place in fight.battle.fight.places] == [1, 0, 1, 0]


def test_c9_ties_go_to_the_party_then_the_file_through_damage_a_rename_and_undo():
    fight = Bout(foe("Rat", speed=3), hero("Zoe", speed=3), foe("Bat", speed=3), hero("Abe", speed=3))
    assert fight.do("start").json["order"] == ["Zoe", "Abe", "Rat", "Bat"]
    fight.do("damage b 5; set b name Yan; set b speed 1; undo; round")
    assert fight.json["order"] == ["Yan", "Abe", "Rat", "Bat"]


@pytest.mark.parametrize("place", [1, 2, 3, 4])
def test_c9_the_gm_can_reorder_and_it_stands(place):
    fight = Bout(hero(), foe(count=2), foe("Bat", speed=4)).do(f"start; order d {place}; round")
    assert fight.json["order"].index("Bat") == place - 1
    assert [name for name in fight.json["order"] if name != "Bat"] == ["Ines", "Rat 1", "Rat 2"]


def test_speed_can_be_set_before_it_is_rolled_and_for_each_of_a_bosss_dice():
    fight = Bout(hero(dice="real", speed="1-6"), foe("Boss", boss=True, speed_dice=2))
    assert fight.do("set a speed 3; start; set b speed 9 1").json["order"] == ["Boss", "Ines", "Boss"]
    with pytest.raises(Refusal, match="one for each"):
        fight.do("set b speed 1 2 3")


def test_c12_actions_resolve_fastest_first_and_a_fighters_own_as_declared():
    fight = Bout(hero(speed=1, speed_dice=2), hero("Oren"), foe(speed=3))
    fight.do("start; play a jab; play a cut; play c cut b; round")
    assert list(zip(fight.actors, fight.rolls, strict=True)) == [
        ("Rat", "slash 4"),
        ("Ines", "pierce 1"),
        ("Ines", "slash 4"),
    ]


def test_retargeting_a_card_frees_it_from_its_pair():
    fight = Bout(hero(), foe(count=2)).do("start; play a cut b; play b wall a; pair a 1 b; retarget a cut c")
    assert (fight.do("round").rolls, fight.c.hp_lost) == (["slash 4"], 4)


def test_c13_an_action_takes_the_earliest_aimed_back_and_the_pair_resolves_at_the_earlier_place():
    fight = Bout(hero(speed=6), hero("Oren", speed=4), foe(speed_dice=3))
    fight.do("start; play a cut c; play c jab b; play c wall a; play c jab a; play b cut c")
    assert pairing.pairs(fight.battle) == {1: 3, 3: 1, 5: 2, 2: 5}
    assert fight.do("round").rolls == ["slash 4 v block 5", "slash 4 v pierce 1", "pierce 1"]


def test_c13_the_gm_can_pair_any_two():
    fight = Bout(hero(), hero("Oren"), foe("Boss", boss=True, speed_dice=2))
    fight.do("start; play a cut c; play c jab a; play c wall b; pair a cut c wall; round")
    assert fight.rolls == ["slash 4 v block 5", "pierce 1"]


def test_c13_pairs_are_fixed_as_act_1_begins():
    fight = Bout(hero(speed_dice=2), foe(speed_dice=2))
    fight.do("start; play a cut; play a jab; play b wall; play b jab; next; set b speed 9; round")
    assert fight.rolls == ["slash 4 v block 5", "pierce 1 v pierce 1"]


def test_c14_the_opposing_dice_go_on_unopposed_at_the_pairs_place():
    fighters = hero(speed=6), foe(speed=5), hero("Oren", speed=4), hero("Tam", speed=1)
    fight = Bout(*fighters).do("start; play a smash b; play b cut d; play c jab b; play d cut b; round")
    assert fight.actors == ["Ines", "Tam", "Oren"]
    assert fight.d.hp_lost == 0


def test_c14_an_action_against_someone_gone_fizzles_with_its_light_spent_and_its_card_in_the_deck():
    fight = Bout(hero(), hero("Oren", deck=["cut"]), foe(hp=1, count=2))
    fight.do("start; play a jab c; play b cut c").act_1()
    assert fight.actors == ["Ines"]
    assert (fight.b.light, fight.b.deck, fight.json["round"]) == (2, ["cut"], 1)


def one_sided():
    """Five fighters in the order a to e, none clashing. Two have acted."""
    party = [hero(name, speed=speed) for name, speed in (("A", 9), ("B", 8), ("C", 7), ("D", 6), ("E", 5))]
    fight = Bout(*party, foe(moves=[], deck=[])).do("start")
    return fight.do("play a jab; play b jab; play c jab; play d jab; play e jab; next; next")


@pytest.mark.parametrize("how", ["remove {}", "damage {} 999"])
@pytest.mark.parametrize(("who", "actors"), [("a", "ABCDE"), ("b", "ABCDE"), ("c", "ABDE"), ("e", "ABCD")])
def test_losing_a_fighter_before_at_or_after_the_place_skips_and_doubles_nobody(how, who, actors):
    fight = one_sided().do(how.format(who)).do("round")
    assert "".join(fight.actors) == actors
    assert fight.json["round"] == 2


@pytest.mark.parametrize(
    ("correction", "actors"),
    [("set e speed 20", "ABECD"), ("set a speed 0", "ABCDE"), ("order c 6", "ABDEC")],
)
def test_a_speed_corrected_in_act_1_moves_only_what_is_still_to_come(correction, actors):
    assert "".join(one_sided().do(correction).do("round").actors) == actors


def test_a_fighter_removed_in_the_middle_of_its_clash_ends_it():
    fight = Bout(hero(moves="two"), foe(count=2), cards={"two": "slash 3, slash 3"})
    fight.do("start; play a two b; play b jab a; next; die; remove b; round")
    assert (fight.rolls, fight.json["round"]) == (["slash 3 v pierce 1"], 2)


def test_reinforcements_take_their_places_and_nobody_gets_a_second_helping():
    bestiary = {"hawk": foe("Hawk", speed=9, deck=["jab"] * 9), "slug": foe("Slug", speed=1)}
    fight = Bout(hero(deck=["cut"] * 9), foe(), bestiary=bestiary).do("start; play a cut; round; tag a x 3")
    before = fight.a.json
    fight.do("add hawk; add slug; set b speed 7")
    assert fight.json["order"] == ["Hawk", "Rat", "Ines", "Slug"]
    assert (fight.json["active"], len(fight.c.hand)) == ("Hawk", 4)
    assert fight.a.json == before


def test_a_reinforcement_in_act_1_waits_for_the_next_round():
    fight = one_sided().do("add Rat count 2; round")
    assert "".join(fight.actors) == "ABCDE"
    assert fight.json["order"][-3:] == ["Rat", "Rat 2", "Rat 3"]


def test_declared_targets_hold_when_rats_come_and_go():
    fight = Bout(hero(), foe(count=3)).do("start; play a cut d; remove c; add Rat; round")
    assert (fight.d.name, fight.d.hp_lost, fight.e.name) == ("Rat 3", 4, "Rat 4")


def test_with_everyone_staggered_stepping_still_comes_back():
    fight = Bout().do("start; stagger a,b 99; next; next; next; next")
    assert (fight.json["round"], fight.json["active"]) == (3, "Ines")


@pytest.mark.parametrize(("when", "gone_after"), [("before", 2), ("after", 3)])
@pytest.mark.parametrize("boss", [False, True])
def test_a_two_turn_tag_covers_two_of_its_bearers_turns(when, gone_after, boss):
    fight = Bout(hero(speed_dice=2, boss=boss), foe(speed=5, moves=[], deck=[])).do("start")
    turn = "play a jab; play a jab; next; next"
    fight.do(f"tag a Blind 2; {turn}" if when == "before" else f"{turn}; tag a Blind 2")
    for _ in range(gone_after - 1):
        assert fight.a.tags
        assert fight.do("next; play a jab; play a jab; next").a.tags
        fight.do("next")
    assert not fight.a.tags


def test_a_tag_counts_down_on_a_fighter_who_does_nothing():
    fight = Bout().do("start; tag a Blind 2; round")
    assert fight.a.tags[0].turns == 1
    assert not fight.do("round").a.tags


def test_a_reinforcement_who_reopens_a_fight_gets_a_hand_and_a_place():
    fight = Bout(hero(), foe(deck=["jab"] * 9)).do("start; damage b 100; add Rat")
    assert (fight.json["phase"], fight.json["order"], len(fight.c.hand)) == ("declare", ["Ines", "Rat 2"], 4)
