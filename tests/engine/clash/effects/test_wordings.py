"""Narrowed triggers, tiers, labels, kinds of card and copied dice."""

import pytest

from tests.engine.clash.effects.stage import Stage

THREE = ["slash 2", "slash 2", "slash 2"]


def with_passive(text, dice="slash 5", **more):
    return Stage(dice, ada={"passive": text}, **more)


@pytest.mark.parametrize(("burning", "charge"), [("c", 1), ("a", None)])
def test_an_enemy_with_a_status_is_the_one_who_has_it(burning, charge):
    stage = with_passive("On hitting an enemy with Burn, gain 1 Charge").do(f"status {burning} burn 1")
    assert stage.hit().ada.statuses.get("charge") == charge


def test_their_card_is_the_librarians_own():
    text = "When the librarian wins a clash, the last die on their current card gains +4 Power"
    assert with_passive(text, ["slash 5", "slash 5"]).clash().rolls() == [5, 9]


@pytest.mark.parametrize(
    ("die", "charge"), [("slash 3", 1), ("slash 4", 1), ("slash 5", None), ("block 3", None)]
)
def test_an_attack_die_that_loses_or_ties_misses(die, charge):
    assert (
        with_passive("When an attack misses, gain 1 Charge", die).clash().ada.statuses.get("charge") == charge
    )


@pytest.mark.parametrize(
    ("text", "charge"),
    [
        ("On the first hit of each round, gain 1 Charge", 1),
        ("Every second successful Slash attack, gain 1 Charge", 1),
        ("On hit, gain 1 Charge (max 2 per round)", 2),
        ("When dealing damage, gain 1 Charge", 3),
    ],
)
def test_how_often_three_hits_count(text, charge):
    assert with_passive(text, THREE).hit().ada.statuses == {"charge": charge}


@pytest.mark.parametrize(("damage", "roll"), [(0, 5), (10, 6), (30, 8), (45, 10)])
def test_only_the_furthest_tier_counts(damage, roll):
    stage = with_passive("If HP is 80/40/10% or less, all dice gain +1/3/5 Power")
    assert (stage.do(f"damage a {damage}") if damage else stage).hit().rolls() == [roll]


def test_a_share_of_a_bar_can_have_a_maximum():
    assert Stage(card="Lose 50% of max HP (max 7)").hit().ada.hp == 43


@pytest.mark.parametrize(("hurt", "roll"), [("c", 7), ("d", 5)])
def test_a_bonus_against_the_weakest_enemy(hurt, roll):
    stage = with_passive("Gain +2 Power against the enemy with the lowest HP").do(f"damage {hurt} 1")
    assert stage.hit().rolls() == [roll]


def test_a_pick_by_the_damage_taken():
    stage = with_passive("[Round End] The enemy who took the most damage this round gains 1 Charge")
    stage.do("play a trick d").resolve().do("round")
    assert (stage.cur.statuses, stage.dog.statuses) == ({}, {"charge": 1})


def test_each_of_a_group_has_a_chance_of_its_own():
    stages = [Stage(card="Each enemy gains 1 Charge at a 50% chance", seed=seed).hit() for seed in range(6)]
    assert any(stage.cur.statuses != stage.dog.statuses for stage in stages)


@pytest.mark.parametrize(("card", "roll"), [("[Oath] [On Use] Gain 1 Charge", 7), ("Gain 1 Charge", 5)])
def test_a_kind_of_card_can_be_asked_about(card, roll):
    assert with_passive("[Oath] cards gain +2 Power", card=card).hit().rolls() == [roll]


@pytest.mark.parametrize(
    ("dice", "card", "rolls"),
    [
        (["slash 2", "slash 3"], "Add a copy of the first die to this card", [2, 3, 2]),
        (["slash 2 [On Hit] Duplicate this die", "slash 3"], (), [2, 3, 2]),
    ],
)
def test_a_copied_die_comes_last_and_is_not_copied_again(dice, card, rolls):
    assert Stage(dice, card).hit().rolls() == rolls


def test_power_up_is_power_for_the_round():
    assert Stage(["slash 2", "blunt 2"], "Gain 3 Slash Power Up this round").hit().rolls() == [5, 2]


def test_the_first_card_of_a_round():
    assert with_passive("The first card used each round gains +2 Power").hit().rolls() == [7]


@pytest.mark.parametrize(
    "text",
    [
        "Draw 1 card on hit; restore 1 Light",
        "After using 3 cards in a round, draw 1 card",
        "At the start of combat, gain 1 Haste",
        "[Round Start] All enemies gain 1 Bind at a 50% chance",
        "On hitting an enemy with a max roll, gain 1 Haste",
        "When hit by an enemy with Burn, remove all Burn",
        "On the first hit each round, take no damage",
        "On hit, inflict 1/2/3 Bleed if the target has 9/6/3 Burn",
        "Each round, the first die gains +2 Power",
        "If HP is 10/40/80% or less, all dice gain +5/3/1 Power",
    ],
)
def test_what_has_two_meanings_is_a_reminder(text):
    assert not with_passive(text).battle.content.reading(text, "passive").automatic


def test_a_group_is_counted_once():
    stage = Stage(card="All enemies gain 1 Smoke for each enemy without Smoke").hit()
    assert stage.cur.statuses == stage.dog.statuses == {"smoke": 2}


@pytest.mark.parametrize(("who", "roll"), [("d", 7), ("b", 5)])
def test_any_of_a_group_will_do(who, roll):
    stage = with_passive("If any enemy has Charge, all dice gain +2 Power").do(f"status {who} charge 1")
    assert stage.hit().rolls() == [roll]


@pytest.mark.parametrize(("end", "roll"), [("maximum", 40), ("minimum", 2)])
def test_a_die_that_always_rolls_one_end(end, roll):
    assert Stage(f"slash 2-40 This die always rolls its {end}").hit().rolls() == [roll]


@pytest.mark.parametrize(("reach", "hp"), [("melee", 47), ("ranged", 45)])
def test_an_exception_is_about_whoever_attacks(reach, hp):
    passive = "Take 2 less damage (excludes Ranged attacks)"
    assert Stage(trick={"range": reach}, cur={"passive": passive}).hit().cur.hp == hp


def test_the_margin_of_a_won_pair():
    die = "slash 7 [On Clash Win] Gain Charge equal to the difference between the rolls"
    assert Stage(die).clash().ada.statuses == {"charge": 3}


@pytest.mark.parametrize(("first", "statuses"), [("slash 5", {"charge": 1}), ("slash 1", {})])
def test_all_of_a_cards_dice_have_to_hit(first, statuses):
    stage = Stage([first, "slash 5"], "If all dice on this card hit, gain 1 Charge").clash()
    assert stage.ada.statuses == statuses


def test_a_sentence_can_be_about_another_fighters_moment():
    stage = Stage(cur={"passive": "When an enemy lands a hit, they gain 1 Charge"}).hit()
    assert (stage.ada.statuses, stage.cur.statuses) == ({"charge": 1}, {})


def test_one_sentence_can_both_change_a_roll_and_stand():
    stage = with_passive("Deal +2-2 damage and take 3-3 more damage")
    stage.do("play a trick d", "play c jab a").resolve()
    assert (stage.dog.hp, stage.ada.hp) == (43, 43)


@pytest.mark.parametrize(("dice", "statuses"), [(THREE, {}), (["slash 2", "block 2"], {"charge": 1})])
def test_a_card_is_told_by_its_dice(dice, statuses):
    assert (
        with_passive("When using a card with a defensive die, gain 1 Charge", dice).hit().ada.statuses
        == statuses
    )


def test_a_decimal_factor_rounds_down():
    assert Stage("slash 5 [On Hit] Gain Charge equal to 1.5 times the roll").hit().ada.statuses == {
        "charge": 7
    }


def test_a_page_gives_a_whole_side_an_effect_once():
    pages = {"tide": {"allies": "When an ally lands a hit, they gain 1 Charge"}}
    assert Stage(abnormality_pages=pages).do("page party tide", "round").hit().ada.statuses == {"charge": 1}


@pytest.mark.parametrize(
    ("command", "statuses"), [("status c burn 1", {"charge": 1}), ("status d burn 1", {})]
)
def test_a_kill_can_ask_what_the_fallen_had(command, statuses):
    stage = with_passive("On defeating an enemy with Burn, gain 1 Charge", "slash 60").do(command)
    assert stage.hit().ada.statuses == statuses


@pytest.mark.parametrize(
    ("dice", "statuses"), [(["slash 20", "slash 60"], {"charge": 1}), (["slash 60"], {})]
)
def test_a_kill_can_ask_whether_the_fallen_was_staggered(dice, statuses):
    stage = with_passive("On defeating a Staggered enemy, gain 1 Charge", dice, cur={"stagger": 10})
    assert stage.hit().ada.statuses == statuses
