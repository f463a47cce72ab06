import pytest

from tests.benchmarks.policy import wins_against_random_play
from tests.engine.clash.support import Bout, foe, hero


@pytest.mark.parametrize("side", ["party", "enemies"])
def test_sensible_play_beats_random_play_in_a_mirror_fight(side):
    assert wins_against_random_play(side, 100) >= 70


def test_it_spreads_its_cards_once_a_foe_is_as_good_as_dead():
    fight = Bout(hero(speed_dice=2), foe("Ox"), foe(hp=3)).do("start; auto party")
    assert [one["target"] for one in fight.a.json["declared"]] == ["rat", "ox"]


def test_it_transforms_and_then_plays_its_ego_pages():
    tables = {"egos": {"shift": {"pages": "oath"}}, "cards": {"oath": "slash 6"}}
    fight = Bout(hero(ego="shift", moves="cut"), foe(), **tables).do(
        "start; ego a; auto a; round; auto a; round"
    )
    assert (fight.a.json["form"], fight.rolls) == ("shift", ["slash 6"])


def test_a_free_instant_is_played_once_and_leaves_the_die_for_another_card():
    cards = {"tea": {"range": "instant", "effects": ["[On Use] Restore 1 Light"]}}
    fight = Bout(hero(moves=["tea", "jab"]), foe(), cards=cards).do("start; auto a")
    assert [action.card for action in fight.battle.fight.actions.values()] == ["tea", "jab"]
