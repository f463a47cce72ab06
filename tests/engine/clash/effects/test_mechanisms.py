"""Immunities, floors, tallies, costs, and what else becomes of cards and dice."""

import pytest

from tests.engine.clash.effects.stage import Stage
from tracker.engine.clash.declare import costs
from tracker.engine.core.errors import Refusal


def cost(stage, card):
    return costs.cost(stage.battle, stage.ada, card)


@pytest.mark.parametrize("text", ["Immune to Burn and Bind", "Cannot be inflicted with ailments"])
def test_an_immune_fighter_gains_none_of_that_status(text):
    stage = Stage(card="Inflict 2 Burn and 1 Charge", cur={"passive": text}).hit()
    assert stage.cur.statuses == {"charge": 1}
    assert "Cur is immune to Burn" in stage.log()


def test_an_immunity_can_be_given_for_a_while():
    stage = Stage(card="Become immune to Smoke this round, then gain 2 Smoke").hit()
    assert (stage.ada.statuses, len(stage.ada.granted)) == ({}, 1)
    assert stage.do("round").ada.granted == []


def test_extra_stacks_by_cards_are_not_added_to_a_passives():
    passive = ["When inflicting Smoke using cards, inflict 1 additional stack", "[On Hit] Inflict 1 Smoke"]
    assert Stage("slash 5 [On Hit] Inflict 2 Smoke", ada={"passive": passive}).hit().cur.statuses == {
        "smoke": 4
    }


def test_ailments_are_counted_and_cured():
    stage = Stage(card="Gain 1 Charge for each ailment on self, then remove all ailments")
    stage.do("status a burn 3", "status a bind 1", "status a haste 1").hit()
    assert stage.ada.statuses == {"haste": 1, "charge": 2}


@pytest.mark.parametrize(("status", "hp", "left"), [("burn", 42, 3), ("bleed", 42, 2)])
def test_a_status_can_be_set_off(status, hp, left):
    stage = Stage(f"slash 5 [On Hit] Trigger {status} on the target").do(f"status c {status} 3").hit()
    assert (stage.cur.hp, stage.cur.statuses) == (hp, {status: left})


@pytest.mark.parametrize(
    ("text", "bars"),
    [
        ("HP does not go below 50%", (25, 0)),
        ("Cannot be Staggered. HP cannot fall below 1", (1, 1)),
        ("Takes no damage", (50, 50)),
        ("Immune to Stagger damage. Cannot die", (1, 50)),
    ],
)
def test_a_floor_holds_against_dice_and_effects(text, bars):
    cur = Stage("slash 90 [On Hit] Deal 9 damage", cur={"passive": text}).hit().cur
    assert (cur.hp, cur.stagger) == bars


def test_nobody_aims_at_one_who_cannot_be_targeted():
    stage = Stage(cur={"passive": "Cannot be targeted"})
    with pytest.raises(Refusal, match="cannot be targeted"):
        stage.do("play a trick c")
    assert {action.target for action in stage.do("auto party").battle.fight.actions.values()} == {"dog"}


def test_resistances_change_for_a_while():
    stage = Stage(
        card="[Combat Start] The target's Stagger damage resistances change to Fatal this round"
    ).hit()
    assert (stage.cur.hp, stage.cur.stagger) == (45, 40)
    assert stage.do("round", "play a jab c").resolve().cur.stagger == 36


@pytest.mark.parametrize(("dice", "gained"), [(["slash 4", "slash 4"], {"charge": 1}), (["slash 7"], {})])
def test_a_cards_tally_is_read_when_its_dice_are_done(dice, gained):
    assert (
        Stage(dice, "If 8 or more damage was dealt with this page, gain 1 Charge").hit().ada.statuses
        == gained
    )


def test_a_fighters_tallies_are_of_this_round_and_the_last():
    lines = [
        "If this character was not hit this round, gain 1 Charge",
        "If you took 5+ damage last round, gain 3 Smoke",
    ]
    stage = Stage(cur={"passive": lines}).hit().do("round")
    assert stage.cur.statuses == {"smoke": 3}
    assert stage.do("round").cur.statuses == {"smoke": 2, "charge": 1}


def test_every_third_time():
    stage = Stage(["slash 1"] * 7, ada={"passive": "Every third attack die gains +2 Power"}).hit()
    assert stage.rolls() == [1, 1, 3, 1, 1, 3, 1]


def test_a_limit_for_each_card():
    stage = Stage(["slash 1"] * 3, ada={"passive": "On hit, gain 1 Charge, once per card", "speed_dice": 2})
    assert stage.do("play a trick c").hit().ada.statuses == {"charge": 2}


def test_a_changed_cost_stays_with_that_copy():
    own = {"moves": [], "deck": ["trick"] * 2}
    stage = Stage(card="Reduce the cost of this card by 2", trick={"cost": 3}, ada=own).hit()
    assert cost(stage, "trick") == 3
    stage.do("round", "set a light 3")
    assert cost(stage, "trick") == 1
    assert stage.do("play a trick c").ada.light == 2
    assert cost(stage, "trick") == 3
    assert cost(stage.do("unplay a"), "trick") == 1


def test_the_cost_of_a_whole_hand_changes_but_for_a_card_that_says_no():
    fixed = {"rock": {"cost": 2, "dice": ["blunt 1"], "effects": ["The cost of this page cannot be changed"]}}
    stage = Stage(card="Lower the Cost of all pages in hand by 1", cards=fixed).hit()
    assert [cost(stage, card) for card in ("maul", "wall", "jab", "rock")] == [1, 0, 0, 2]


def test_a_standing_discount_follows_what_it_counts():
    stage = Stage(card="This card costs 1 less per Charge", trick={"cost": 5}).do("status a charge 3")
    assert (cost(stage, "trick"), cost(stage, "maul")) == (2, 2)


def test_a_card_returns_to_the_hand_at_once_or_later():
    own = {"moves": [], "deck": ["trick"]}
    assert Stage(card="Return this card to hand", ada=own).hit().ada.hand == ["trick"]
    stage = Stage(card="Exhausts on use and returns to hand after 2 rounds", ada=own).hit()
    assert stage.do("round").ada.hand == []
    assert (stage.do("round").ada.hand, stage.ada.exhausted) == (["trick"], [])


@pytest.mark.parametrize(("text", "rounds"), [("Cooldown: 2 rounds", 3), ("Usable only once per round", 1)])
def test_a_card_waits_out_its_cooldown(text, rounds):
    stage = Stage(card=text, ada={"speed_dice": 2}).do("play a trick c")
    for _ in range(rounds):
        with pytest.raises(Refusal, match=text):
            stage.do("play a trick c")
        stage.do("round")
    stage.do("play a trick c")


@pytest.mark.parametrize("text", ["This die is rolled 3 times", "[On Hit] Reuse this die (up to 2 times)"])
def test_a_die_is_used_again(text):
    assert Stage([f"slash 5 {text}", "slash 1"]).hit().rolls() == [5, 5, 5, 1]


def test_a_counter_die_is_added():
    stage = Stage(cur={"passive": "Gain a Counter die (Slash, 8) at combat start"}).do("next", "undo").hit()
    assert (stage.ada.hp, stage.cur.hp) == (42, 50)


def test_a_declared_card_is_cancelled():
    stage = Stage("slash 5 [On Hit] Cancel the target's next card").do("play c maul b").hit()
    assert stage.bo.hp == 50


def test_dice_are_given_an_effect_for_their_card():
    text = "[On Use] All Slash dice on this page gain '[On Hit] Inflict 1 Smoke'"
    stage = Stage(["slash 1", "blunt 1", "slash 1"], text, ada={"speed_dice": 2})
    assert stage.do("play a trick c", "play a jab c").resolve().cur.statuses == {"smoke": 2}


def test_a_card_works_while_it_is_in_hand():
    own = {"moves": ["jab"], "deck": ["trick"], "speed_dice": 2}
    stage = Stage(card="While this card is in hand, Slash dice gain +2 Power", ada=own)
    assert stage.do("play a jab c").resolve().rolls() == [6]
    assert stage.do("round", "play a jab c").hit().rolls() == [6, 4, 5]


def test_of_passives_that_do_not_stack_the_strongest_counts():
    texts = {
        "one": "Dice Power +1 (Cannot Overlap)",
        "two": "Dice Power +2. (Cannot Overlap)",
        "own": "Slash dice +4",
    }
    passives = {id: {"effects": [text]} for id, text in texts.items()}
    assert Stage(ada={"passives": [*texts]}, passives=passives).hit().rolls() == [11]


def test_one_effect_at_random_is_any_of_them():
    text = "Gain 1 Charge, 1 Smoke or 1 Haste at random"
    gained = {frozenset(Stage(card=text, seed=seed).hit().ada.statuses) for seed in range(9)}
    assert gained == {frozenset({status}) for status in ("charge", "smoke", "haste")}


def test_an_effect_lasts_for_several_rounds():
    stage = Stage(ada={"passive": "For 3 rounds, gain 1 Charge at the start of the round"})
    assert stage.do(*["round"] * 4).ada.statuses == {"charge": 3}


def test_on_a_page_what_lasts_for_all_allies_happens_once():
    pages = {"tea": {"allies": ["For 3 rounds, all allies gain 1 Charge at the end of the round"]}}
    stage = Stage(abnormality_pages=pages).do("page party tea", "round")
    assert (stage.ada.statuses, stage.bo.statuses) == ({"charge": 1}, {"charge": 1})


def test_a_standing_change_keeps_its_filter():
    stage = Stage(ada={"passive": "All allies with Charge gain +2 Power"}).do(
        "status b charge 1", "play b jab c"
    )
    assert (stage.hit().rolls(), stage.rolls("bo")) == ([5], [6])


def test_what_an_enemys_passive_leaves_on_a_player_keeps_its_name_secret():
    text = '[Combat Start] All enemies gain "[On Hit] Lose 1 HP" this round'
    stage = Stage(cur={"passive": text}).hit()
    assert stage.ada.hp == 49
    assert "Quirk" not in stage.log(players=True)


def test_flavour_does_nothing_and_leaves_its_neighbours_automatic():
    stage = Stage(card="You call down a rain of light. Deal 3 damage").hit()
    assert (stage.cur.hp, stage.reminders) == (42, [])


@pytest.mark.parametrize("text", ["The target is knocked prone", "Walks through walls", "You swap places"])
def test_in_doubt_it_is_no_flavour(text):
    assert Stage(card=f"{text}. Deal 3 damage").hit().cur.hp == 45


def test_a_maximum_is_changed_for_the_fight_and_its_bar_with_it():
    stage = Stage("slash 5 [On Hit] Lower target's Max Stagger Resist by 20%", ada={"passive": "Max HP +10"})
    stage.hit()
    assert (stage.ada.hp, stage.ada.max_hp) == (60, 60)
    assert (stage.cur.stagger, stage.cur.max_stagger) == (40, 40)


@pytest.mark.parametrize(
    ("passive", "hp"), [("HP recovery +2", 46), ("Cannot recover HP", 40), ("Healing received -50%", 42)]
)
def test_recovery_can_be_changed(passive, hp):
    assert Stage(card="Lose 10 HP, then recover 4 HP", ada={"passive": passive}).hit().ada.hp == hp


@pytest.mark.parametrize(
    ("keys", "stacks"),
    [
        ({"card": "Gain 2 Strength for 3 rounds"}, [2, 2, 2, 0]),
        ({"card": "Gain 2 Strength for the next 2 rounds"}, [0, 2, 2, 0]),
        ({"ada": {"passive": "Gain 2 Strength for the rest of the fight"}}, [2, 2, 2, 2]),
        ({"ada": {"passive": "[Battle Start] Gain 2 Strength for 3 rounds"}}, [2, 2, 2, 0]),
    ],
)
def test_a_status_that_ends_with_the_round_can_be_given_for_longer(keys, stacks):
    stage = Stage(**keys).hit()
    seen = []
    for round in range(1, 5):
        while stage.battle.fight.round < round or (round > 1 and stage.battle.fight.phase != "declare"):
            stage.do("next")
        seen.append(stage.ada.statuses.get("strength", 0))
    assert seen == stacks


@pytest.mark.parametrize(
    ("passive", "hp"),
    [
        ("The first attack die of each card gains 3-3 Power", 37),
        ("Dice on cards with only one die gain +3 Power", 40),
        ("Cards with a cost of 0 gain +1 Power", 38),
        ("One-sided attacks deal +1 damage", 38),
    ],
)
def test_dice_are_picked_by_their_place_and_their_card(passive, hp):
    assert Stage(("slash 5", "slash 5"), ada={"passive": passive}).hit().cur.hp == hp


@pytest.mark.parametrize(("effects", "hp"), [([], (41, 50)), (["Cannot be redirected"], (50, 41))])
def test_a_card_is_redirected_from_an_ally_to_the_user(effects, hp):
    maul = {"dice": ["blunt 9"], "effects": effects}
    stage = Stage(card="Redirect the target's next card to self", cards={"maul": maul})
    stage.do("play a trick c", "play c maul b").resolve()
    assert (stage.ada.hp, stage.bo.hp) == hp


@pytest.mark.parametrize(("spent", "hp"), [("Charge", 47), ("Smoke", 50)])
def test_spending_a_status_is_a_trigger(spent, hp):
    card = f"Gain 2 {spent}. Spend 1 {spent} to draw 1 card"
    assert Stage(card=card, ada={"passive": "When spending Charge, lose 3 HP"}).hit().ada.hp == hp
