"""Triggers for statuses, healing, attacks, cards that are not in play, and what happens to others."""

import pytest

from tests.engine.clash.effects.stage import NO_MOVES, Stage


def test_gaining_a_status_is_a_moment_with_its_amount():
    stage = Stage(
        card="Gain 2 Haste and 1 Strength", ada={"passive": "When you gain Haste, gain that much Charge"}
    )
    assert stage.hit().ada.statuses["charge"] == 2
    assert stage.do("status a haste 3").ada.statuses["charge"] == 5


def test_what_a_sentence_gives_on_gaining_a_status_does_not_set_it_off_again():
    stage = Stage(card="Gain 1 Bind", ada={"passive": "When you gain an ailment, gain 1 Smoke"}).hit()
    assert stage.ada.statuses == {"bind": 1, "smoke": 1}


def test_inflicting_a_status_counts_only_what_took_hold_and_may_ask_for_a_card():
    passive = ["When inflicting an ailment with a card, gain 1 Charge", "[On Hit] Inflict 1 Smoke"]
    stage = Stage(
        card="Inflict 1 Bind and 1 Burn", ada={"passive": passive}, cur={"passive": "Immune to Burn"}
    )
    assert stage.hit().ada.statuses == {"charge": 1}


def test_a_statuss_damage_is_a_moment():
    stage = Stage(ada={"passive": "When you take Burn damage, gain Charge equal to the damage taken"})
    assert stage.do("status a burn 3", "damage a 5", "round").ada.statuses["charge"] == 3


def test_healing_is_a_moment_for_what_was_really_recovered():
    stage = Stage(
        card="Recover 9 HP", ada={"passive": "When healed, gain Charge equal to the amount recovered"}
    )
    assert stage.do("damage a 6", "heal a 2").hit().ada.statuses == {"charge": 6}


@pytest.mark.parametrize(
    ("card", "commands"),
    [
        ("Single use", ["play a trick c", "round"]),
        ("[On Discard] Exhaust this card", ["discard a trick"]),
        ("", ["exhaust a trick"]),
    ],
)
def test_a_card_hears_that_it_is_exhausted(card, commands):
    held = {"moves": [], "deck": ["trick"]}
    assert Stage(card=[card, "[On Exhaust] Gain 2 Charge"], ada=held).do(*commands).ada.statuses == {
        "charge": 2
    }


def test_a_card_hears_that_it_is_drawn():
    stage = Stage(card="When drawn, gain 1 Charge", ada={"moves": [], "deck": ["trick", "trick", "jab"]})
    assert stage.ada.statuses == {"charge": 2}


def test_being_attacked_comes_once_for_a_card_with_attack_dice():
    passive = [
        "When attacked, gain 1 Charge",
        "After suffering a one-sided attack, deal 2 damage to the attacker",
    ]
    stage = Stage(["slash 1", "slash 1"], cur={"passive": passive})
    assert (stage.hit().cur.statuses, stage.ada.hp) == ({"charge": 1}, 48)
    assert (Stage("slash 9", cur={"passive": passive}).clash().ada.hp) == 50
    assert Stage("block 9", cur={"passive": passive}).hit().cur.statuses == {}


def test_one_sided_attacks_are_counted():
    passive = "If you suffered a one-sided attack this round, gain 1 Charge"
    assert Stage(cur={"passive": passive}).hit().do("round").cur.statuses == {"charge": 1}
    assert Stage(cur={"passive": passive}).clash().do("round").cur.statuses == {}


def test_someone_elses_moment_knows_that_fighter_and_its_opponent():
    passive = "When an ally is hit, give them 1 Charge and deal 3 damage to the attacker"
    stage = Stage(ada={"passive": passive}).do("play c jab b", "play d jab a").resolve()
    assert (stage.bo.statuses, stage.ada.statuses, stage.cur.hp, stage.dog.hp) == ({"charge": 1}, {}, 47, 50)


def test_someone_elses_moment_can_be_narrowed():
    stage = Stage(ada={"passive": "When an enemy with Burn dies, gain Charge equal to their Burn"})
    assert stage.do("status c burn 4", "damage c 50").ada.statuses == {"charge": 4}


def test_someone_elses_moment_outlasts_a_question():
    stage = Stage(ada={"passive": "When an enemy is hit, you may deal 3 damage to them"})
    assert stage.do("play b jab d", "round", "undo", "round", "pick 1").dog.hp == 43


def test_a_group_can_each_have_a_trigger():
    stage = Stage(ada={"passive": "All allies inflict 1 Smoke on hit"}).do("play b feint d").hit()
    assert (stage.cur.statuses, stage.dog.statuses) == ({"smoke": 1}, {"smoke": 3})


def test_the_first_die_of_a_round_is_one_die():
    passive = "The first die you roll each round gains +2 Power"
    assert Stage(["slash 5", "slash 5"], ada={"passive": passive}).hit().rolls() == [7, 5]


def test_all_that_is_said_of_a_filtered_group_is_for_those_who_fitted_at_first():
    stage = Stage(card="All enemies with Smoke lose all Smoke and take 5 damage").do("status d smoke 2").hit()
    assert (stage.cur.hp, stage.dog.hp, stage.dog.statuses) == (45, 45, {})


def test_a_random_card_is_exhausted_from_the_targets_hand():
    stage = Stage(card="The target exhausts a random card in their hand", cur=NO_MOVES).hit()
    assert (len(stage.cur.hand), stage.cur.exhausted) == (3, ["maul"])
