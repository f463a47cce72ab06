"""How GMs shorten a sentence, and the short ones that could be meant two ways."""

import pytest

from tests.engine.clash.effects.lexicon import LEXICON, effects
from tests.engine.clash.effects.stage import Stage
from tracker.engine.effects.reading import read

THREE = ["slash 2", "block 2", "slash 2", "slash 2"]


@pytest.mark.parametrize(
    ("site", "short", "plain"),
    [
        ("die", "on hit 2 bleed", "[On Hit] Inflict 2 Bleed"),
        ("die", "If this hits, 3 dmg to stagger", "[On Hit] Deal 3 Stagger damage"),
        ("die", "clash win -> +2 pow to next die", "[On Clash Win] The next die gains +2 Power"),
        ("die", "On hit 50% to inflict Bind (2)", "[On Hit] 50% chance to inflict 2 Bind"),
        ("die", "On hit, if target has Burn, remove it", "On hit, if target has Burn, target loses all Burn"),
        ("die", "On hit, deal 5 damage and 2 damage to self", "On hit, deal 5 damage and take 2 damage"),
        (
            "die",
            "On hit, inflict 1 Bind and 2 Bind next round",
            "On hit, inflict 1 Bind. Inflict 2 Bind next round",
        ),
        ("card", "Draw 2 cards (3 if Singleton)", "If Singleton, draw 3 cards; otherwise draw 2 cards"),
        (
            "card",
            "Draw 2 cards if Singleton, otherwise 1",
            "If Singleton, draw 2 cards; otherwise draw 1 card",
        ),
        ("card", "Heal all allies 3 and give them 1 Haste", "All allies recover 3 HP and gain 1 Haste"),
        ("card", "If all dice hit, refund 1 Light", "If all dice on this card hit, restore 1 Light"),
        ("card", "On use: +2 Charge, +1 Light", "[On Use] Gain 2 Charge and restore 1 Light"),
        ("card", "Pay 5 HP: draw 2", "Pay 5 HP to draw 2 cards"),
        ("card", "Gain 3 Strength now and 3 Feeble next turn", "Gain 3 Strength. Gain 3 Feeble next round"),
        ("card", "CD 2 turns", "Cooldown: 2 rounds"),
        ("passive", "+1 pow w/ slash dice", "Slash dice gain +1 Power"),
        ("passive", "Regen 2 HP/turn", "[Round Start] Recover 2 HP"),
        ("passive", "On hit, gain 1 Charge (2/turn)", "On hit, gain 1 Charge twice per round"),
        ("passive", "Attackers take 2 damage", "When hit, deal 2 damage to the attacker"),
        ("passive", "When he kills an enemy he recovers 9 HP", "[On Kill] Recover 9 HP"),
        ("passive", "While she has Smoke, she takes 2 less damage", "With Smoke, take 2 less damage"),
        ("passive", "Their Slash dice gain +1 Power", "Slash dice gain +1 Power"),
        ("passive", "At Speed 1, gain +3 Power", "If Speed is 1, gain +3 Power"),
    ],
)
def test_a_short_wording_means_what_the_plain_one_does(site, short, plain):
    assert effects(short, site) == effects(plain, site)


@pytest.mark.parametrize(
    ("site", "text"),
    [
        ("die", "On hit, -2 Speed next round"),
        ("die", "On hit, cannot act next round"),
        ("die", "On hit, double Bleed"),
        ("die", "On hit: 2 Strength"),
        ("die", "When hit, inflict 2 Burn"),
        ("die", "Losing a clash deals 2 damage"),
        ("die", "On hit, inflict 2 Burn. If they already have Burn, draw a card"),
        ("die", "On hit, gain 1 Strength and inflict 1 Feeble next round"),
        ("die", "On hit, inflict 3 damage and 1 Feeble next round"),
        ("die", "On hit, inflict 2 Burn, and 1 Bleed if the target is Staggered"),
        ("die", "On hit, inflict 2 Bleed on a random enemy and 1 Bind"),
        ("die", "On hit, 50% chance to inflict 1 Burn and 50% chance to inflict 1 Bleed"),
        ("die", "On hit, inflict 1 Burn once per round and gain 1 Charge"),
        ("die", "On hit, gain 1 Charge and inflict 1 Burn twice"),
        ("die", "On hit, target lose 1 Light and discard a card"),
        ("die", "On hit, deal 5 damage to all other enemies and recover HP equal to the damage dealt"),
        ("card", "Next round, spend 2 Charge to draw a card"),
        ("card", "Next round, 2 Haste is gained"),
        ("card", "Next round, if you have 3 Charge, draw a card"),
        ("card", "This round, deal +2 damage to Staggered enemies"),
        ("die", "On hit, the target takes 3 damage and become Staggered"),
        ("card", "Discard up to 2 cards"),
        ("card", "On use: 3 Charge, draw a card"),
        ("passive", "Blunt dice deal +2 Stagger damage on clash win"),
        ("card", "The second die gains +2 Power next round"),
        ("card", "When you discard a card, gain 1 Charge"),
        ("passive", "When an enemy is Staggered or dies, gain 1 Haste"),
        ("card", "Draw 2 cards and discard 1 of them"),
        ("card", "All enemies take 2 damage and recover 2 HP"),
        ("card", "[On Clash Win] The third die gains +2 Power"),
        ("passive", "When an enemy is Staggered, takes 5 damage"),
        ("passive", "On kill, they recover 5 HP"),
        ("passive", "While their HP is below half, gain +2 Power"),
        ("passive", "Take 2 less damage when blocking"),
        ("passive", "Deal +2 damage when an ally is Staggered"),
        ("passive", "Reduce Blunt damage by 3"),
        ("passive", "Block dice gain +1 Power and on clash win recover 2 HP"),
        ("passive", "Enemies with Burn take +2 damage from your attacks"),
    ],
)
def test_what_could_be_meant_two_ways_is_a_reminder(site, text):
    reading = read(text, LEXICON, site)
    assert not reading.automatic
    assert all(read(wording, LEXICON, site).automatic for wording in reading.wordings)


@pytest.mark.parametrize(
    ("card", "rolls"),
    [
        ("The third die gains +3 Power", [2, 5, 2]),
        ("[On Use] The third attack die gains +3 Power", [2, 2, 5]),
        ("+3 Power to the 1st and 4th dice", [5, 2, 5]),
        ("Spend 1 Charge: the third die gains +3 Power", [2, 2, 2]),
    ],
)
def test_a_die_is_known_by_its_place(card, rolls):
    assert Stage(THREE, card).hit().rolls() == rolls


def test_a_die_in_its_place_has_a_trigger_of_its_own():
    assert Stage(THREE, "The third die inflicts 2 Smoke on hit").hit().cur.statuses == {"smoke": 2}


@pytest.mark.parametrize(("dice", "hp"), [("Slash dice deal", 38), ("The third die of each card deals", 42)])
def test_a_bonus_on_hit_is_that_hits_and_does_not_pile_up(dice, hp):
    assert Stage(THREE, ada={"passive": f"{dice} +2 damage on hit"}).hit().cur.hp == hp


def test_stacks_that_are_removed_can_be_counted():
    die = "slash 5 On hit, remove all of target's Burn and deal 2 damage per stack removed"
    stage = Stage(die).do("status c burn 4").hit()
    assert (stage.cur.hp, stage.cur.statuses) == (37, {})
