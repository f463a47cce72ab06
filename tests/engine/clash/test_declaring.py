"""Fighters, hands, Light and ACT 0 (C1 to C5, C10 to C12)."""

import pytest

from tests.engine.clash.support import Bout, foe, hero
from tracker.engine.clash.declare import hand
from tracker.engine.core.errors import Refusal, RuleRefusal

DECK = ["cut"] * 9


def test_c1_c2_a_key_page_sets_all_but_the_deck_and_the_fighters_own_keys_override_it():
    page = {"hp": 42, "stagger": 20, "light": 4, "speed_dice": 2, "resist": {"slash": "weak", "blunt": 0.5}}
    ines = {
        "name": "Ines",
        "side": "party",
        "key_page": "fixer",
        "hp": 50,
        "resist": {"blunt": 2},
        "deck": DECK,
    }
    seen = Bout(ines, foe(), key_pages={"fixer": page}).a
    assert (seen.hp, seen.stagger, seen.light, seen.speed_dice) == (50, 20, 4, 2)
    assert (seen.resist, seen.deck) == ({"slash": 1.5, "blunt": 2}, DECK)


def test_c2_key_page_and_deck_can_be_changed_before_the_fight():
    pages = {"light": {"hp": 10, "stagger": 5}, "heavy": {"hp": 60, "stagger": 30}}
    fight = Bout({"name": "Ines", "side": "party", "key_page": "light", "deck": DECK}, foe(), key_pages=pages)
    fight.do("equip a key_page heavy; equip a deck jab jab; start")
    assert (fight.a.hp, fight.a.hand) == (60, ["jab", "jab"])


def test_c3_a_deck_of_another_size_is_only_a_warning():
    assert "has 2 cards" in Bout(hero(deck=["cut", "cut"]), foe()).table.notices[0]


def test_c3_moves_are_always_in_hand_and_never_drawn():
    fight = Bout(hero(moves="jab", speed_dice=2), foe()).do("start; play a jab; play a jab; round")
    assert (fight.a.json["hand"], fight.a.deck, fight.b.hp_lost) == (["jab"], [], 2)


@pytest.mark.parametrize(("switch", "rounds"), [("next round", 2), ("this round", 1)])
def test_c5_the_staggered_cannot_act_until_their_bar_is_full_again(switch, rounds):
    fight = Bout(hero(deck=DECK, starts_with={"light": 0}), foe(), rules={"stagger_lasts": switch})
    fight.do("start; stagger a 50")
    for _ in range(rounds):
        with pytest.raises(RuleRefusal, match="Ines is Staggered"):
            fight.do("play a cut")
        fight.do("round")
    assert (fight.a.stagger, fight.a.light, len(fight.a.hand)) == (50, rounds, 4 + rounds)


def test_c5_all_resistances_of_the_staggered_are_fragile():
    fight = Bout(hero(), foe(resist={"slash": "immune"})).do("start; stagger b 50; damage b 3 slashing")
    assert fight.b.hp_lost == 6


def test_c10_four_cards_and_full_light_then_one_of_each_a_round():
    fight = Bout(hero(deck=DECK, speed_dice=2), foe()).do("start")
    assert (len(fight.a.hand), len(fight.a.deck), fight.a.light) == (4, 5, 3)
    fight.do("play a cut; play a cut; round")
    assert (len(fight.a.hand), len(fight.a.deck), fight.a.light) == (3, 6, 2)


def test_c10_a_hand_has_no_limit_and_an_empty_deck_gives_nothing():
    fight = Bout(hero(deck=DECK), foe()).do("start" + "; round" * 7)
    assert (fight.a.hand, fight.a.deck, fight.a.light) == (DECK, [], 3)


def test_c10_draws_are_random_and_a_seed_repeats_them():
    def opening(seed):
        return tuple(Bout(hero(deck=["cut", "jab", "wall"] * 3), foe(), seed=seed).do("start").a.hand)

    assert len({opening(seed) for seed in range(8)}) > 4
    assert opening(3) == opening(3)


def test_c11_light_is_paid_on_declaring_and_comes_back_with_the_card():
    fight = Bout(hero(deck=["cut", "jab", "wall", "smash"]), foe()).do("start")
    before = fight.a.json
    assert fight.do("play a cut").a.light == 2
    assert fight.do("unplay a").a.json == before
    assert fight.json["active"] == "Ines"


def test_c11_declarations_stand_once_act_1_has_begun_unless_forced():
    fight = Bout(hero(speed_dice=2), foe()).do("start; play a jab; play a cut; next; next")
    for command in ("unplay a", "play b jab", "retarget a cut b"):
        with pytest.raises(RuleRefusal, match="ACT 1 has begun"):
            fight.do(command)
    assert fight.do("force unplay a; force play b cut; round").actors == ["Ines", "Rat"]


@pytest.mark.parametrize(
    ("setup", "command", "complaint"),
    [
        ("set a light 0", "play a cut c", r"needs 1 Light \(0 left\)"),
        ("play a jab", "play a cut c", "no empty Speed Die"),
        ("set a moves jab", "play a cut c", "not in its hand"),
        ("note fine", "play a cut b", "own side"),
        ("stagger a 50", "play a cut c", "Staggered"),
    ],
)
def test_force_does_what_the_rules_refuse(setup, command, complaint):
    fight = Bout(hero(), hero("Oren"), foe()).do(f"start; {setup}")
    with pytest.raises(RuleRefusal, match=complaint):
        fight.do(command)
    assert fight.do(f"force {command}; round").rolls[-1] == "slash 4"


def test_a_misspelt_card_gets_the_nearest():
    with pytest.raises(Refusal, match=r'Ines has no card "smsh"\. Did you mean "smash"'):
        Bout().do("start; play a smsh")


def test_cards_keep_their_numbers_through_act_0():
    fight = Bout(hero(deck=["cut", "jab", "wall", "smash"], speed_dice=3), foe()).do("start")
    labels = [option.label for option in fight.offer("play", "a")]
    fight.do("play a 2; play a 4; play a 1; unplay a 2")
    assert [option.label for option in fight.offer("play", "a")] == ["·", "·", *labels[2:]]
    with pytest.raises(Refusal, match="has left the hand"):
        fight.do("play a 2")
    assert all(slot.card for slot in hand.slots(fight.do("round").battle, fight.battle.fighters[0]))


def test_the_turn_to_declare_moves_on_by_itself_and_passes_over_those_with_nothing_to_play():
    poor = hero("Oren", speed=4, moves="cut", starts_with={"light": 0})
    fight = Bout(hero(speed_dice=2), poor, foe()).do("start; play a jab")
    assert fight.json["active"] == "Ines"
    assert fight.do("play a jab").json["active"] == "Rat"


def test_a_doubled_space_throws_away_no_declaration():
    fight = Bout(hero(speed_dice=2), foe()).do("start; play a cut; next; next")
    assert (fight.json["phase"], fight.json["active"]) == ("declare", None)
    assert fight.do("play b wall; next").rolls == ["slash 4 v block 5"]


def test_the_suggested_target_is_an_unanswered_attacker_and_then_the_weakest():
    foes = (
        foe("Ox"),
        foe("Rat", hp=9),
        foe("Ghost", hp=1, hidden=True),
        foe("Clam", hp=5, resist={"slash": 0}),
    )
    fight = Bout(hero(speed_dice=2), *foes).do("start; play b jab a")
    assert [option.label for option in fight.offer("play", "a", "cut")] == ["Ox", "Rat", "Clam", "Ghost"]
    assert fight.do("play a cut; play a cut").a.json["declared"][1] == {"card": "cut", "target": "rat"}


def test_an_unaimed_card_offers_no_target():
    fight = Bout(hero(moves="wave"), foe(), cards={"wave": {"range": "mass each", "dice": "blunt 2"}})
    assert fight.do("start").offer("play", "a", "wave") == []


def test_auto_declares_for_the_enemies_or_for_whoever_is_named():
    fight = Bout(hero(), hero("Oren"), foe(count=2)).do("start; auto")
    assert [len(one["declared"]) for one in fight.json["fighters"]] == [0, 0, 1, 1]
    assert [len(one["declared"]) for one in fight.do("auto b").json["fighters"]] == [0, 1, 1, 1]
    assert fight.do("auto party").json["active"] is None


def test_a_fighter_staggered_in_act_0_loses_its_cards_and_can_declare_again_if_that_was_a_mistake():
    fight = Bout().do("start; play a cut; stagger a 50; set a stagger 9")
    assert (fight.a.json["declared"], fight.a.light, fight.json["active"]) == ([], 2, "Ines")


def test_an_enemys_hand_and_a_hidden_fighter_stay_out_of_the_players_log():
    fight = Bout(hero(), foe(deck=["wall"] * 9), foe("Ghost", hidden=True)).do("start; play c jab a; round")
    told = "\n".join(fight.lines(players=True))
    assert "Rat rolls Speed" in told and "Rat draws" not in told
    assert "Wall" not in told and "Ghost" not in told


@pytest.mark.parametrize(
    ("sentence", "aimed"),
    [("[On Use] Restore 2 Light", False), ("[On Use] Inflict 2 Burn", True), ("Stare someone down", True)],
)
def test_a_card_with_no_dice_takes_a_target_only_if_its_sentences_may_name_one(sentence, aimed):
    fight = Bout(hero(moves="ploy"), foe(), cards={"ploy": {"effects": sentence}}).do("start")
    assert bool(fight.offer("play", "a", "ploy")) == aimed
