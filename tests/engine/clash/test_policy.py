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
    cards = {
        "tea": {
            "range": "instant",
            "effects": ["[On Use] Gain 1 Strength; gain 1 Haste", "[On Use] Draw 1 card"],
        }
    }
    fight = Bout(hero(moves=["tea", "jab"]), foe(), cards=cards).do("start; auto a")
    assert [action.card for action in fight.battle.fight.actions.values()] == ["tea", "jab"]


def declared_with(card, commands, **keys):
    fight = Bout(hero(moves="tea", hp=20, **keys), foe(), cards={"tea": card}).do(
        f"start; {commands}; auto a"
    )
    return [action.card for action in fight.battle.fight.actions.values()]


@pytest.mark.parametrize(
    ("text", "need"),
    [
        ("Restore 2 Light", "set a light 1"),
        ("Recover 6 HP", "set a hp 14"),
        ("All allies recover 6 Stagger", "set a stagger 2"),
    ],
)
def test_a_refill_is_kept_until_it_is_needed(text, need):
    card = {"range": "instant", "effects": [f"[On Use] {text}"]}
    assert (declared_with(card, "note a fresh"), declared_with(card, need)) == ([], ["tea"])


def test_a_card_of_one_use_is_not_spent_on_a_scratch():
    card = {"range": "instant", "single_use": True, "effects": ["[On Use] Recover 6 HP; draw 1 card"]}
    assert (declared_with(card, "set a hp 19"), declared_with(card, "set a hp 15")) == ([], ["tea"])
