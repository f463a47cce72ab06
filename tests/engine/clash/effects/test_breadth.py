"""Sorts of card, types of die, and other ways to say what the grammar knows."""

import pytest

from tests.engine.clash.effects.lexicon import LEXICON, effects
from tests.engine.clash.effects.stage import Stage
from tracker.engine.core.errors import Refusal
from tracker.engine.effects.reading import read

SAME = [
    ("passive", "Max HP +10, and recover 2 HP each round", "Max HP +10. [Round Start] Recover 2 HP"),
    ("passive", "Gain 1 Charge. This occurs when you are hit", "When hit, gain 1 Charge"),
    (
        "passive",
        "If at the end of the round, you have no Light, draw 1 card",
        "[Round End] If you have no Light, draw 1 card",
    ),
    ("passive", "Enemies that hit you gain 1 Bind next round", "When hit, inflict 1 Bind next round"),
    (
        "passive",
        "Take half damage from Burn and Smoke",
        "Take half damage from Burn. Take half damage from Smoke",
    ),
    ("passive", "Immediately draw 2 cards", "[Battle Start] Draw 2 cards"),
    (
        "passive",
        "After losing 2 clashes in a round, gain 1 Haste next round",
        "[Round End] If you lost 2 clashes this round, gain 1 Haste next round",
    ),
    (
        "passive",
        "Slash dice gain +1 Power while Block dice lose 1 Power",
        "Slash dice gain +1 Power. Block dice lose 1 Power",
    ),
    (
        "card",
        "Inflict 2 Burn next round. If one-sided, inflict 1 more",
        "Inflict 2 Burn next round. If one-sided, inflict 1 Burn next round",
    ),
    ("card", "At the cost of 4 HP, draw 1 card", "Lose 4 HP to draw 1 card"),
    ("card", "Draw 1 card at the cost of 2 Charge", "Spend 2 Charge to draw 1 card"),
    (
        "card",
        "If the enemy is slower than you, gain +1 Power",
        "If the target is slower than you, gain +1 Power",
    ),
    (
        "card",
        "If the target has neither Burn nor Bind, draw 1 card",
        "If the target has no Burn and has no Bind, draw 1 card",
    ),
    ("card", "This card is destroyed on use", "Single use"),
    ("card", "The target's Light becomes 0", "The target loses all Light"),
    ("die", "On hit, the following dice gain +1 Power", "On hit, the remaining dice gain +1 Power"),
    ("passive", "Killing an enemy grants 1 Charge", "On kill, gain 1 Charge"),
    ("passive", "Start each fight with 2 extra cards in hand", "[Battle Start] Draw 2 cards"),
    ("die", "On hit, 2 Burn is inflicted on all enemies", "On hit, inflict 2 Burn on all enemies"),
    ("die", "On hit, all Smoke on the target is removed", "On hit, remove all Smoke from the target"),
    ("die", "On hit, Jab is added to hand", "On hit, add Jab to hand"),
    ("die", "On hit, force the target to lose 2 Light", "On hit, the target loses 2 Light"),
    (
        "die",
        "[On Hit] If the target is Staggered, it takes 4 damage",
        "[On Hit] If the target is Staggered, deal 4 damage",
    ),
    ("die", "[On Hit] If this die kills the target, draw 1 card", "[On Kill] Draw 1 card"),
    ("die", "[On Hit] Deal triple damage", "Deal triple damage"),
    ("die", "[OnHit][Once per round] Inflict Burn x2", "On hit, inflict 2 Burn once per round"),
    (
        "die",
        "On hit, reuse this die until it rolls its minimum (up to 3 times)",
        "On hit, reuse this die unless it rolls its minimum (up to 3 times)",
    ),
    ("card", "On hit with this card, gain 1 Charge", "On hit, gain 1 Charge"),
    (
        "card",
        "[On Use] At the end of each round, recover 2 HP for the rest of the fight",
        "[On Use] For the fight, at the end of each round, recover 2 HP",
    ),
    (
        "card",
        "At the end of the round, if this card is still in hand, take 2 damage",
        "While this card is in hand, take 2 damage at the end of the round",
    ),
    (
        "card",
        "Spend all Charge; gain 1 Haste for each Charge",
        "Spend all Charge; gain 1 Haste for each Charge spent",
    ),
    (
        "card",
        "Add Jab and One-Two to the hands of all allies",
        "All allies add Jab to their hand and add One-Two to their hand",
    ),
    ("passive", "If you lose a clash, gain 1 Charge", "On clash lose, gain 1 Charge"),
    (
        "passive",
        "Whenever the user makes a successful Blunt attack, draw 1 card",
        "On hit with a Blunt die, draw 1 card",
    ),
    (
        "passive",
        "At the start and end of each round, gain 1 Charge",
        "At round start or round end, gain 1 Charge",
    ),
    (
        "passive",
        "Starting with round 2, draw 1 card every 3 rounds",
        "[Every 3 rounds from round 2] Draw 1 card",
    ),
    (
        "passive",
        "On the second round and every 3 rounds after that, draw 1 card",
        "[Every 3 rounds from round 2] Draw 1 card",
    ),
    (
        "passive",
        "Gain +1 Power, but lose 1 Light at the end of each round",
        "Gain +1 Power. [Round End] Lose 1 Light",
    ),
    (
        "passive",
        "Take 1 less damage, and draw 1 card on clash win",
        "Take 1 less damage. On clash win, draw 1 card",
    ),
    (
        "passive",
        "Blunt dice gain +1 Power and take 2 more damage",
        "Blunt dice gain +1 Power. Take 2 more damage",
    ),
    ("passive", "Cards used against you lose 1 Power", "The target's dice lose 1 Power"),
    ("passive", "Deal +2 damage to enemies whose Light is 0", "If the target has no Light, deal +2 damage"),
    ("passive", "Add a Jab card to hand: 'Cost 0 - Slash 1-4.'", "[Battle Start] Add Jab to hand"),
    ("passive", "Who sent you here? Gain +1 Power", "Gain +1 Power"),
]
IN_DOUBT = """
passive | When an enemy is Staggered, remove all Bleed
passive | When an enemy with Bleed is hit, recover HP equal to the Bleed
passive | When an ally wins a clash, the next die gains +1 Power
passive | When an ally is hit, reduce the damage taken by 2
passive | When an ally hits an enemy, deal 1 damage to them
passive | When an ally hits, deal +2 damage
passive | If a character is Staggered, take 50% more damage
passive | Inflict 1 more Burn when inflicting Burn
passive | When hit, mark the attacker as 'Foe'. Deal double damage to the Foe
passive | Explode!
card | When you draw a card, gain 1 Charge
passive | Taking damage deals 2 damage
die | [On Hit] Recover twice as much HP
passive | The first attack die each round gains +2 Power and inflicts 1 Burn
die | [On Hit] All allies gain 1 Haste. If Singleton, gain 1 more
die | [On Clash Win] The first die deals 3 damage
card | Only one Combat card can be used per round
passive | Enemies that hit you gain 1 Bind and lose 1 Light
passive | On kill, recover 20% of max HP and gain 1 Strength permanently. (Up to 3)
die | [On Hit] Deal 3 damage if marked
die | [On Hit] All Burn is removed
die | [On Hit] Deal 3 damage and recover that much HP
die | [On Hit] Make the target take 3 damage and draw a card
card | Gain 2 Strength and take 5 damage at the end of the round
card | [Combat Start] Inflict 1 additional Bleed this round
"""


@pytest.mark.parametrize(("site", "text", "plainly"), SAME)
def test_it_means_what_the_plainer_words_do(site, text, plainly):
    assert effects(text, site) == effects(plainly, site)


@pytest.mark.parametrize(("site", "text"), [line.split(" | ") for line in IN_DOUBT.strip().splitlines()])
def test_what_is_in_doubt_is_a_reminder(site, text):
    assert not read(text, LEXICON, site).automatic


def test_a_die_takes_the_type_that_the_target_resists_least():
    card = [
        "Attack dice change to the type the target is weakest to",
        "On hit with a Blunt die, gain 1 Charge",
    ]
    stage = Stage(card=card, cur={"resist": {"blunt": 2}}).hit()
    assert (stage.cur.hp, stage.ada.statuses) == (40, {"charge": 1})
    assert Stage(card=card).hit().ada.statuses == {}


def test_cards_are_drawn_discarded_and_counted_by_their_sort():
    cards = {"bolt": {"range": "ranged", "cost": 1, "dice": ["pierce 1"]}}
    text = "Draw 9 Ranged cards; discard all 2-Cost cards; gain 1 Charge for each Ranged card in hand"
    stage = Stage(card=text, cards=cards, ada={"moves": ["trick"], "deck": ["bolt"] * 5 + ["maul"] * 5}).hit()
    assert (stage.ada.hand, stage.ada.statuses) == (["bolt"] * 5, {"charge": 5})


def test_no_hand_holds_a_second_copy():
    cards = {"key": {"effects": "Only one copy of this card can be held at a time"}}
    stage = Stage(
        card="Add 2 copies of Key to hand", cards=cards, ada={"moves": ["trick"], "deck": ["key"] * 3}
    )
    assert (stage.ada.hand, stage.ada.deck) == (["key"], ["key"] * 2)
    assert stage.hit().ada.hand == ["key"]


def test_only_so_many_cards_of_a_kind_are_played_in_a_round():
    cards = {"vow": {"effects": "This is a [Pact] card"}}
    stage = Stage(card="Only one Pact card can be used per round", cards=cards, ada={"speed_dice": 2})
    with pytest.raises(Refusal, match="Only one Pact card"):
        stage.do("play a vow", "play a trick c")
    assert stage.do("round").hit().rolls() == [5]


def test_a_card_that_cannot_be_played_exhausts_itself_from_the_hand():
    card = ["Unplayable", "Exhaust this card at the end of the round if it is still in your hand"]
    stage = Stage(card=card, ada={"moves": [], "deck": ["trick", "trick", "jab"]})
    with pytest.raises(Refusal, match="Unplayable"):
        stage.do("play a trick c")
    assert (stage.do("round").ada.hand, stage.ada.exhausted) == (["jab"], ["trick", "trick"])


def test_what_does_not_stack_reaches_each_fighter_once_a_round():
    stage = Stage(card="[Combat Start] All allies gain 1 Charge and 1 Smoke (Does not stack)")
    assert stage.do("play b trick d").hit().bo.statuses == {"charge": 1, "smoke": 1}
    assert stage.do("round").hit().bo.statuses["charge"] == 2


def test_stacks_are_doubled_and_halved():
    ada, cur = (
        {"passive": "Inflict twice as much Smoke"},
        {"passive": "When inflicted with Bind, halve the amount"},
    )
    assert Stage(card="Inflict 3 Smoke and 3 Bind", ada=ada, cur=cur).hit().cur.statuses == {
        "smoke": 6,
        "bind": 1,
    }


def test_a_die_is_known_by_its_place_on_the_card():
    passive = [
        "The first attack die of each card inflicts 1 Smoke on hit",
        "On hit with the last die, gain 1 Charge",
    ]
    stage = Stage(["block 1", "slash 1", "slash 1", "slash 1"], ada={"passive": passive}).hit()
    assert (stage.cur.statuses, stage.ada.statuses) == ({"smoke": 1}, {"charge": 1})


def test_a_card_involves_what_its_words_name():
    passive = {"passive": "When using a card involving Smoke, all dice on it gain +2 Power"}
    assert Stage("slash 5 [On Hit] Inflict 1 Smoke", ada=passive).hit().rolls() == [7]
    assert Stage(ada=passive).hit().rolls() == [5]


def test_the_target_can_be_asked_for_by_name():
    card = "If the target is the Dog, gain +3 Power"
    assert Stage(card=card).do("play b trick d").hit().rolls("bo") == [8]
    assert Stage(card=card).hit().rolls() == [5]


def test_an_effect_can_wait_for_a_later_round():
    stage = Stage(card="In 2 rounds, gain 3 Charge").hit()
    assert [stage.do("round").ada.statuses.get("charge") for _ in range(3)] == [None, 3, 3]


def test_speed_that_is_left_to_chance_is_rolled_for_each_round():
    stage = Stage(ada={"passive": "Gain 1-4 Speed"})
    speeds = {stage.do("round").battle.fight.places[0].speed for _ in range(20)}
    assert speeds == {7, 8, 9, 10}


def test_taking_no_damage_on_a_lost_clash_is_for_that_die():
    stage = Stage(["block 1 [On Clash Lose] Take no damage"]).clash("feint")
    assert stage.ada.hp == 46


def test_what_the_target_was_like_is_asked_as_the_attack_begins():
    passive = {"passive": "After attacking the enemy with the most HP, gain 1 Charge"}
    assert Stage(ada=passive).hit().ada.statuses == {"charge": 1}
    assert Stage(ada=passive).do("damage c 1").hit().ada.statuses == {}


def test_they_are_all_those_who_fit_the_condition():
    stage = Stage(ada={"passive": "At the end of the round, if any enemy has Charge, they take 3 damage"})
    assert (stage.do("status d charge 1", "round").cur.hp, stage.dog.hp) == (50, 47)


def test_a_card_is_used_again_once_and_goes_back_once():
    held = {"moves": [], "deck": ["trick"]}
    stage = Stage(["slash 5 [On Hit] Use this card again on another random enemy", "slash 1"], ada=held).hit()
    assert (stage.cur.hp, stage.dog.hp, stage.ada.deck) == (44, 44, ["trick"])


def test_the_remaining_dice_go_on_after_a_kill():
    passive = {"passive": "On kill, the remaining dice are used against a random enemy"}
    stage = Stage(["slash 50", "slash 7"], ada=passive).clash("feint")
    assert (stage.cur.hp, stage.dog.hp) == (0, 43)
