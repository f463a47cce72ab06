"""Coins, Emotion Levels and Abnormality Pages (C20 to C27)."""

import pytest

from tests.engine.clash.support import Bout, duel, foe, hero
from tracker.engine.clash.emotion import levels
from tracker.engine.core.errors import Refusal


def with_floor(green=3, red=3, **keys):
    pages = {
        f"{color}{tier}_{number}": {"tier": tier, "color": color}
        for tier in (1, 2, 3)
        for color, count in (("green", green), ("red", red))
        for number in range(count)
    }
    floors = {"attic": {"abnormality_pages": list(pages)}}
    return Bout(abnormality_pages=pages, floors=floors, **{"floor": "attic"} | keys).do("start")


def colors(fight):
    return sorted(option["color"] for option in fight.json["question"]["options"])


def test_c20_each_pair_gives_the_winner_a_positive_coin_and_the_loser_a_negative():
    fight = duel("slash 5, slash 5, slash 1", "slash 2, block 2, evade 2")
    assert (fight.attacker.coins, fight.defender.coins) == ((2, 1), (1, 2))


@pytest.mark.parametrize(
    ("dice", "coins"), [("slash 5, slash 5, slash 1", (1, 0)), ("slash 5, slash 1", (0, 0))]
)
def test_c20_by_card_the_side_that_won_more_pairs_wins(dice, coins):
    fight = duel(dice, "slash 2, slash 2, slash 2", rules={"coins_per": "card"})
    assert (fight.attacker.coins, fight.defender.coins) == (coins, coins[::-1])


def test_c20_a_kill_gives_the_killer_three_and_each_living_ally_of_the_victim_three():
    fight = Bout(hero(), hero("Oren"), foe(hp=1, count=3)).do("start; damage e 1; play a jab c")
    fight.act_1()
    assert [one.coins for one in (fight.a, fight.b)] == [(3, 0), (0, 0)]
    assert [one.coins for one in (fight.c, fight.d, fight.e)] == [(0, 3), (0, 6), (0, 0)]


def test_c21_three_four_six_and_one_over_four_fighters_leave_level_0():
    fight = Bout(hero(count=4), foe()).do("start; coins a 3; coins b 4 negative; coins c 6; coins d 1")
    assert levels.progress(fight.battle, "party").mean == 3.5
    assert fight.level() == 0
    assert (fight.do("round").level(), fight.level("enemies")) == (1, 0)


@pytest.mark.parametrize(("level", "needed"), list(enumerate([3, 3, 5, 7, 9])))
def test_c21_each_level_has_its_threshold_and_nothing_is_rounded(level, needed):
    fight = Bout(hero(count=2), foe()).do("start" + (f"; emotion party {level}" if level else ""))
    assert fight.do(f"coins a {2 * needed - 1}; round").level() == level
    assert fight.do("coins b 1; round").level() == level + 1


def test_c21_a_side_rises_by_one_at_most_and_stops_at_five():
    fight = Bout().do("start")
    assert [fight.do("coins a 99; round").level() for _ in range(6)] == [1, 2, 3, 4, 5, 5]


@pytest.mark.parametrize(("switch", "level"), [(True, 1), (False, 0)])
def test_c21_enemies_rise_unless_switched_off(switch, level):
    assert Bout(rules={"enemy_emotion": switch}).do("start; coins b 3; round").level("enemies") == level


@pytest.mark.parametrize(("switch", "level"), [("lost", 0), ("counted", 1)])
def test_c21_the_coins_of_the_dead(switch, level):
    fight = Bout(hero(count=2), foe(), rules={"coins_of_the_dead": switch})
    assert fight.do("start; coins a 3; damage a 100; coins b -3 negative; round").level() == level


@pytest.mark.parametrize(("switch", "coins", "level"), [("reset", (0, 0), 1), ("keep", (2, 1), 2)])
def test_c22_a_rise_clears_the_coins(switch, coins, level):
    fight = Bout(rules={"coins_on_level_up": switch}).do("start; coins a 2; coins a 1 negative; round")
    assert (fight.a.coins, fight.do("round").level()) == (coins, level)


def test_c23_a_rise_adds_light_and_refills_it_and_level_4_adds_a_speed_die():
    fight = Bout().do("start")
    seen = [(fight.do("set a light 0; coins a 9; round").a.light, fight.a.speed_dice) for _ in range(5)]
    assert seen == [(4, 1), (5, 1), (6, 1), (7, 2), (8, 2)]


def test_c23_a_boss_rolls_a_place_for_its_new_die_and_keeps_the_old():
    fight = Bout(hero(speed=3), foe("Boss", boss=True, speed="1-6", dice="real"))
    fight.do("roll b 1; start; emotion enemies 3; coins b 7; round; roll b 6")
    assert fight.json["order"] == ["Boss", "Ines", "Boss"]


def test_a_reinforcement_has_what_its_sides_level_gives():
    late = Bout().do("start; emotion enemies 4; add Rat").c
    assert (late.light, late.max_light, late.speed_dice) == (7, 7, 2)


@pytest.mark.parametrize(("level", "played", "drawn"), [(5, 2, 2), (5, 1, 1), (4, 2, 1)])
def test_c24_at_level_5_two_cards_bring_one_more_draw(level, played, drawn):
    fight = Bout(hero(deck=["jab"] * 9), foe()).do(f"start; emotion party {level}; coins a 9")
    assert len(fight.do("play a jab;" * played + "round").a.hand) == 4 - played + drawn


def test_c25_each_rise_offers_three_pages_of_its_tier_and_never_one_that_was_picked():
    fight, picked = with_floor(green=4), []
    for tier in (1, 1, 2, 2, 3):
        options = fight.do("coins a 9; round").json["question"]["options"]
        assert [option["tier"] for option in options] == [tier] * 3
        assert not set(fight.options) & set(picked)
        picked.append(options[1]["id"])
        fight.do("pick 2")
    assert (fight.json["sides"]["party"]["pages"], fight.json["round"]) == (picked, 6)


@pytest.mark.parametrize(
    ("negative", "reds"), [(0, 0), (2, 0), (3, 1), (4, 1), (6, 1), (7, 2), (8, 2), (10, 2), (11, 3), (12, 3)]
)
def test_c26_red_pages_are_the_negative_share_of_twelve_coins_in_thirds(negative, reds):
    fight = with_floor().do(f"coins a {12 - negative}; coins a {negative} negative; round")
    assert colors(fight) == ["green"] * (3 - reds) + ["red"] * reds


@pytest.mark.parametrize(
    ("green", "red", "coin", "offered"),
    [(1, 3, "", ["green", "red", "red"]), (3, 1, "negative", ["green", "green", "red"]), (0, 1, "", ["red"])],
)
def test_c26_a_colour_that_has_run_out_is_filled_from_the_other(green, red, coin, offered):
    assert colors(with_floor(green, red).do(f"coins a 3 {coin}; round")) == offered


def test_c27_enemies_with_a_floor_pick_after_the_party_and_auto_can_pick_for_them():
    fight = with_floor(enemy_floor="attic").do("coins a,b 3; round")
    with pytest.raises(Refusal, match="A question is open"):
        fight.do("auto")
    assert fight.do("pick 1").json["question"]["side"] == "enemies"
    assert len(fight.do("auto").json["sides"]["enemies"]["pages"]) == 1
    assert fight.json["phase"] == "declare"


def test_c27_a_side_with_no_floor_rises_with_no_pick():
    fight = with_floor().do("coins b 3; round")
    assert (fight.level("enemies"), fight.json["question"]) == (1, None)


def test_an_open_pick_is_not_changed_by_space_loose_dice_or_undo():
    fight = with_floor(green=9).do("coins a 3; round")
    offered = fight.options
    with pytest.raises(Refusal, match="A question is open"):
        fight.do("next")
    assert fight.do("dice 9d6; pick 1; undo").options == offered
