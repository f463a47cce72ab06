"""Personal and floor E.G.O. (C28 to C33)."""

import pytest

from tests.engine.clash.support import Bout, foe, hero
from tracker.engine.clash.declare import hand
from tracker.engine.core.errors import RuleRefusal

PAGES = {
    "oath": {"dice": "slash 2", "recharge": 3},
    "verdict": {"dice": "blunt 2"},
    "beak": {"dice": "pierce 2", "recharge": 4},
    "mantle": {"transform": ["claw"] * 9, "recharge": 2},
    "claw": {"dice": "slash 1"},
}


def personal(**ego):
    """At Emotion Level 3, about to begin a round."""
    egos = {"shift": {"pages": ["oath", "verdict"]} | ego}
    fight = Bout(hero(ego="shift", moves="jab"), hero("Oren"), foe(speed=6), cards=PAGES, egos=egos)
    return fight.do("start; emotion party 3")


def transformed(**ego):
    return personal(**ego).do("round; play a shift; round")


def on_a_floor(*pages, **keys):
    """About to rise to Emotion Level 3."""
    party = hero(deck=["cut"] * 9), hero("Oren", moves="jab"), hero("Tam", ego="shift", moves="jab")
    tables = {"floors": {"attic": {"ego": list(pages)}}, "egos": {"shift": {}}, "cards": PAGES}
    return Bout(*party, foe(), floor="attic", **tables, **keys).do("start; emotion party 2; coins a 15")


def test_c28_the_card_comes_with_the_rise_to_level_3_and_takes_a_die_but_no_target():
    fight = personal().do("emotion party 2; round")
    assert fight.a.json["hand"] == ["jab"]
    assert fight.do("coins a 10; round").a.json["hand"] == ["jab", "shift"]
    assert fight.do("play a shift").a.json["declared"] == [{"card": "shift", "target": None}]
    with pytest.raises(RuleRefusal, match="no empty Speed Die"):
        fight.do("play a jab")


def test_c28_the_card_waits_for_its_requirement():
    fight = personal(requires="HP is 50% or less").do("damage a 49; round")
    assert "shift" not in fight.a.json["hand"]
    assert "shift" in fight.do("damage a 1; round").a.json["hand"]


def test_c29_the_form_and_its_two_pages_come_after_act_1():
    fight = personal().do("round; play a shift").act_1()
    assert (fight.json["phase"], fight.a.json["form"], fight.a.json["hand"]) == ("resolve", None, ["jab"])
    fight.do("next")
    assert (fight.a.json["form"], fight.a.json["hand"]) == ("shift", ["jab", "oath", "verdict"])


def test_c29_one_who_is_staggered_first_does_not_transform_and_keeps_the_card():
    fight = personal().do("round; play a shift; play c smash a; round")
    assert (fight.a.form, fight.a.json["hand"]) == (None, ["jab", "shift"])


def test_c30_failing_to_keep_a_form_loses_it_until_the_gm_grants_it_again():
    fight = transformed(keeps="not Staggered")
    assert fight.do("round").a.form
    assert fight.do("stagger a 50; round; round; round").a.json["hand"] == ["jab"]
    assert fight.do("ego a; play a shift; round").a.json["form"] == "shift"


def test_c30_a_requirement_that_cannot_be_read_is_asked_at_the_end_of_each_later_round():
    fight = transformed(keeps="She still believes in it")
    assert fight.json["question"] is None
    assert fight.do("round").options == ["yes", "no"]
    assert fight.do("pick 1").a.form
    assert fight.do("round; pick 2").a.form is None


def test_c31_each_fighter_with_no_personal_ego_picks_among_the_pages_that_it_lacks():
    fight = on_a_floor("beak", "mantle").do("round")
    assert (fight.json["question"]["fighter"], fight.options) == ("Ines", ["beak", "mantle"])
    fight.do("pick 1; pick 2")
    assert [[page.card for page in one.ego_pages] for one in (fight.a, fight.b, fight.c)] == [
        ["beak"],
        ["mantle"],
        [],
    ]
    fight.do("coins a 21; round")
    assert (fight.json["question"], fight.b.json["hand"]) == (None, ["jab", "mantle", "beak"])


def test_c31_with_one_per_side_the_gm_names_who():
    fight = on_a_floor("beak", rules={"floor_ego": "one per side"}).do("round")
    assert fight.options == ["ines", "oren"]
    assert [len(one.ego_pages) for one in (fight.do("pick 2").a, fight.b)] == [0, 1]


def test_c32_a_floors_form_swaps_the_deck_for_three_full_rounds():
    fight = on_a_floor("mantle").do("round")
    old_hand = list(fight.a.hand)
    fight.do("play a mantle; round")
    assert (fight.a.hand, len(fight.a.deck)) == (["claw"] * (4 + 1), 4)
    for rounds_left in (3, 2, 1):
        assert (fight.a.json["form"], fight.a.form.rounds_left) == ("mantle", rounds_left)
        fight.do("play a claw; round")
    assert (fight.a.form, fight.a.hand) == (None, [*old_hand, "cut"])
    assert fight.a.hand + fight.a.deck == ["cut"] * 9


def test_c33_a_personal_page_recharges_from_its_users_coins_from_its_own_clash_on():
    fight = transformed().do("coins a 5; play a oath c; play c jab a; round; coins b 2")
    assert hand.recharges(fight.battle, fight.battle.fighters[0])[0] == ("oath", 1, 3, False)
    assert "oath" not in fight.a.json["hand"] + fight.a.deck
    fight.do("coins a 2 negative")
    with pytest.raises(RuleRefusal, match="recharging: 3 of 3"):
        fight.do("play a oath")
    assert "oath" in fight.do("round").a.json["hand"]


def test_c33_a_floor_page_recharges_from_the_whole_side_and_a_rise_does_not_clear_the_count():
    fight = on_a_floor("beak").do("round; coins a 20; play a beak; round; coins b 3; round")
    assert fight.level() == 4
    assert "beak" not in fight.a.json["hand"]
    assert "beak" in fight.do("coins c 1; round").a.json["hand"]


def test_a_page_that_never_resolved_needs_no_recharge():
    assert "oath" in transformed().do("play a oath c; play c smash b; stagger a 50; round").a.json["hand"]


def test_ego_pages_and_forms_can_be_given_by_hand():
    fight = Bout(cards=PAGES, egos={"shift": {"pages": "oath"}}).do(
        "start; give b beak ego; set a form shift"
    )
    assert (fight.a.json["hand"][-1], fight.b.json["hand"][-1]) == ("oath", "beak")
    assert fight.do("play b beak; round; set b recharge 4").b.json["hand"][-1] == "beak"
    assert fight.do("set b form mantle; set b form_rounds 1; round").b.json["form"] is None
    assert fight.do("set a form none").a.ego_pages == []


def test_give_knows_an_ego_page_and_a_transformation_card_from_other_cards():
    fight = personal().do("give b oath; give b shift; play b oath; round")
    assert (fight.b.deck, fight.b.json["hand"][-1]) == ([], "shift")
    assert fight.b.json["ego_pages"] == [{"card": "oath", "coins": 0, "needed": 3, "ready": False}]


def test_a_card_in_play_stays_with_its_own_deck_when_the_gm_swaps_decks():
    fight = on_a_floor("mantle").do("play a cut; set a form mantle; coins a -15; round")
    assert "cut" not in fight.a.hand + fight.a.deck
    assert fight.do("set a form none").a.hand + fight.a.deck == ["cut"] * 9
