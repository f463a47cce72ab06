"""In a sentence of several parts, how far a receiver, a count, a time, a limit or a condition reaches."""

import pytest

from tests.engine.clash.effects.lexicon import LEXICON, effects
from tests.engine.clash.effects.stage import Stage
from tracker.engine.effects.reading import read

DOUBTFUL = {
    "receiver": [
        ("passive", "When an enemy is Staggered, all other enemies take 3 Stagger damage"),
        ("card", "Choose an ally. They recover 5 HP and gain 1 Haste next round"),
        ("card", "Give an ally 2 Protection and heal 5 HP"),
        ("card", "A random ally gains 2 Strength and all other allies gain 1 Strength"),
        ("card", "All enemies with Burn take 3 damage and all others gain 1 Burn"),
        ("passive", "When an ally is hit, all other allies gain 1 Charge"),
        ("die", "On hit, inflict 2 Burn and 1 Smoke to self"),
        ("die", "On hit, inflict 1 Bind and 1 Haste to all allies"),
        ("card", "Gain 2 Protection and 1 Strength to all allies"),
        ("card", "Deal 2 damage to a random enemy. Inflict 1 Burn"),
        ("card", "All allies recover 3 HP. Also gain 1 Haste"),
        ("card", "Deal 5 damage to a random enemy and 3 damage to another random enemy"),
    ],
    "amount": [
        ("passive", "Slash dice deal +1 damage and Blunt dice +2"),
        ("card", "Spend up to 5 Charge: gain +1 Power and recover 1 HP for each spent"),
        ("die", "On hit, inflict 2 Burn and 1 Bleed per Charge"),
        ("die", "On hit, deal 3 damage and Bleed"),
        ("die", "On hit, inflict Bleed and 2 Burn"),
        ("passive", "At the end of each round, take damage equal to your Burn and Bleed"),
    ],
    "bar": [("passive", "Take 20% less damage and 10% more Stagger damage")],
    "time": [
        ("card", "At the end of the round, recover 5 HP. Then draw a card"),
        ("card", "For the rest of the fight, gain +1 Power and lose 1 HP each round"),
        ("passive", "On stagger, inflict 2 Fragile and deal 5 damage next round"),
        ("passive", "On kill, gain 1 Light and 1 Strength for 2 rounds"),
        ("card", "Gain +1 Power and take 2 less damage this round"),
        ("card", "Cannot be targeted and recover 5 HP next round"),
        ("card", "All allies gain 1 Strength and all enemies lose 1 Power for 2 rounds"),
        ("card", "Gain 1 Strength, gain 1 Endurance, and gain 1 Haste next round"),
        ("card", "This round, on hit, inflict 1 Burn. Also recover 1 HP"),
    ],
    "trigger": [
        ("passive", "When hit, gain 1 Charge, but cannot recover HP"),
        ("passive", "Slash dice inflict 1 Bleed on hit and Pierce dice gain +1 Power"),
        ("passive", "Recover 2 HP each round and Max HP +10"),
        ("passive", "If HP is below half, gain +1 Power and recover 2 HP each round"),
        ("passive", "Max HP +10 and recover 2 HP each round"),
        ("passive", "Immune to Burn and recover 2 HP when hit"),
        ("card", "The first die gains +2 Power and inflicts 1 Bleed on hit"),
        ("die", "On clash win, the next die gains +2 Power and inflicts 1 Burn"),
    ],
    "limit": [
        ("passive", "On kill, gain +1 Power for the fight (max 3) and recover 5 HP"),
        ("passive", "Once per fight, when Staggered, recover 10 HP. Then gain 2 Strength"),
        ("passive", "On clash win or on kill, restore 1 Light (once per fight)"),
        ("passive", "Every third hit, inflict 2 Burn. Every second hit, recover 2 HP"),
    ],
    "condition": [
        ("card", "Spend 2 Charge to draw a card and spend 2 Smoke to restore 1 Light"),
        ("die", "On hit, if the target has Burn, deal 2 damage. The target also gains 1 Bind"),
        ("passive", "[Round Start] If HP is below half, gain 1 Strength. Recover 2 HP too"),
        ("passive", "If HP is below half, +1 Power. Also take 2 less damage"),
        ("card", "Spend 3 Charge to draw a card. Also restore 1 Light"),
        ("die", "If the target has Burn, +2 Power; on hit, inflict 1 Bleed"),
        ("card", "Draw a card, restore 1 Light if Singleton"),
        ("passive", "Take 1 less damage and deal +2 damage to enemies with Burn"),
        ("passive", "If you don't have Burn and Bleed, gain +1 Power"),
        ("passive", "If the target has Burn or Bleed and you have Charge, gain +1 Power"),
    ],
    "whose": [
        ("card", "Target takes 5 damage, or 10 if Staggered"),
        ("card", "Each ally recovers 2 HP and draw a card"),
        ("card", "All enemies discard a card and draw a card"),
        ("die", "If Staggered, deal +5 damage"),
        ("die", "On hit, inflict 2 Burn if below half HP"),
        ("card", "All allies gain 1 Strength if HP is below half"),
        ("passive", "If the target has Burn and Speed is 5 or more, gain +1 Power"),
        ("passive", "Slash dice gain +2 Power. They deal 1 less damage"),
        ("passive", "Raise the maximum of Slash dice by 3 and lower the minimum by 1"),
    ],
}


@pytest.mark.parametrize(("site", "text"), [case for cases in DOUBTFUL.values() for case in cases])
def test_what_may_reach_one_part_or_more_is_a_reminder_with_a_reason(site, text):
    reading = read(text, LEXICON, site)
    assert not reading.automatic
    assert reading.fault
    assert all(read(wording, LEXICON, site).automatic for wording in reading.wordings)


@pytest.mark.parametrize(
    ("site", "text", "plain"),
    [
        (
            "passive",
            "Take 2 less damage and 1 less Stagger damage from Slash attacks",
            "Take 2 less damage from Slash attacks. Take 1 less Stagger damage from Slash attacks",
        ),
        (
            "passive",
            "Take 1 less damage and 2 less damage from Burn",
            "Take 1 less damage. Take 2 less damage from Burn",
        ),
        (
            "passive",
            "Gain +1 Power and +1 Power to Slash dice",
            "Gain +1 Power. Slash dice gain +1 Power",
        ),
        (
            "card",
            "Give a random ally 1 Strength and 1 Fragile to a random enemy",
            "Give 1 Strength to a random ally. Give 1 Fragile to a random enemy",
        ),
        ("card", "Inflict 2 Burn and Smoke on self", "Gain 2 Burn and 2 Smoke"),
        (
            "die",
            "On hit, inflict 1 Burn and Bleed per Charge",
            "On hit, inflict 1 Burn per Charge and 1 Bleed per Charge",
        ),
    ],
)
def test_a_clear_list_means_what_its_parts_do(site, text, plain):
    assert effects(text, site) == effects(plain, site)


def test_by_so_much_with_no_verb_is_not_a_gain_of_power():
    assert not read("Lower the maximum of Slash dice by 1 and Blunt dice by 2", LEXICON, "card").automatic


def test_every_third_hit_is_counted_once_however_many_sentences_follow():
    passive = "Every third hit, inflict 2 Smoke. Then inflict 1 Charge"
    assert Stage(["slash 2"] * 2, ada={"passive": passive}).hit().cur.statuses == {}
    assert Stage(["slash 2"] * 3, ada={"passive": passive}).hit().cur.statuses == {"smoke": 2, "charge": 1}
