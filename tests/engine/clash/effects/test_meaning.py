"""Whom a sentence is about, how far its parts reach, and when its amounts are read."""

import pytest

from tests.engine.clash.effects.lexicon import LEXICON, effects
from tests.engine.clash.effects.stage import Stage
from tracker.engine.effects.reading import read
from tracker.engine.effects.suggestions import hint


def stacks(stage, status):
    return [one.statuses.get(status, 0) for one in stage.battle.fighters]


def hp(stage):
    return [one.hp for one in stage.battle.fighters]


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("Give 2 Smoke to a random ally without Smoke", [1, 2, 0, 1]),
        ("Inflict 2 Smoke on all enemies with Smoke", [1, 0, 0, 3]),
        ("Each enemy who has no Smoke gains 2 Smoke", [1, 0, 2, 1]),
        ("All smoking enemies gain 2 Smoke", [1, 0, 0, 3]),
    ],
)
def test_a_filter_is_about_those_that_it_narrows(text, after):
    assert stacks(Stage(card=text).do("status a smoke 1", "status d smoke 1").hit(), "smoke") == after


def test_librarians_are_the_party_whoever_speaks_of_them():
    stage = Stage(cur={"passive": "At the end of the Scene, all librarians lose 3 HP"}).do("round")
    assert hp(stage) == [47, 47, 50, 50]


def test_on_a_kill_a_later_target_is_the_earlier_verbs_too():
    text = "On kill, deal 2 damage and inflict 1 Smoke to all other enemies"
    stage = Stage("slash 50", ada={"passive": text}).hit()
    assert (stage.dog.hp, stage.dog.statuses) == (48, {"smoke": 1})


def test_an_amount_is_read_once_for_a_group_and_for_a_list():
    stage = Stage(card="All allies gain Smoke equal to your Smoke").do("status a smoke 3").hit()
    assert stacks(stage, "smoke") == [6, 3, 0, 0]
    stage = Stage(card="Gain Smoke and Charge equal to your Smoke").do("status a smoke 3").hit()
    assert stage.ada.statuses == {"smoke": 6, "charge": 3}


def test_a_sentence_that_can_stand_alone_does_not_take_the_trigger_before_it():
    stage = Stage(
        ada={"passive": "On clash win, gain 1 Charge. Deal +3-3 damage against targets with Smoke."}
    )
    assert stage.do("status c charge 1", "status c smoke 1").hit().cur.hp == 42


def test_a_range_for_a_whole_side_does_not_pile_up():
    stage = Stage(["slash 5"] * 4, ada={"passive": "Boost the Power of all dice of all allies by 1-2"}).hit()
    assert set(stage.rolls()) <= {6, 7}


def test_a_capital_opens_a_sentence_where_the_full_stop_is_missing():
    stage = Stage(card="[On Use] Gain 2 Charge If target has Burn, gain 1 Smoke").hit()
    assert stage.ada.statuses == {"charge": 2}


def test_they_is_the_subject_of_the_trigger():
    stage = Stage(cur={"passive": "When this character is hit, they gain 2 Charge"}).hit()
    assert stacks(stage, "charge") == [0, 0, 2, 0]


def test_they_is_never_you():
    stage = Stage(card="If you have no Burn, they gain 2 Charge").hit()
    assert stacks(stage, "charge") == [0, 0, 2, 0]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Slash damage +3", (42, 45)),
        ("Slash Stagger damage +3", (45, 42)),
        ("Deal +3 damage and Stagger damage", (42, 42)),
        ("Deal double damage", (40, 40)),
    ],
)
def test_a_flat_amount_of_damage_is_hp_alone_and_a_multiplier_is_both_bars(text, left):
    cur = Stage(ada={"passive": text}).hit().cur
    assert (cur.hp, cur.stagger) == left


def test_on_use_on_a_die_is_about_that_die():
    assert Stage(["slash 5", "slash 5 [On Use] Gain +3 Power"]).hit().rolls() == [5, 8]


@pytest.mark.parametrize(
    ("site", "text"),
    [
        ("die", "[On Clash Win] Gain 1 Charge (max 1)"),
        ("die", "[On Clash Win] Draw 1 card (1 time)"),
        ("die", "[On Hit] Draw 1 card, up to 3 times"),
        ("card", "On use, all enemies lose 2 HP, gain 1 Charge"),
        ("card", "[On Use] Lose 20% of your HP"),
        ("card", "[On Use] Lose half your HP"),
        ("card", "[On Hit] Deal 2 damage and inflict 1 Burn to all enemies"),
        ("card", "[On Hit] Deal 2 damage to the target if Staggered"),
        ("card", "[On Hit] If target has Burn, draw 1 card; restore 1 Light"),
        ("card", "[On Use] gain 2 Charge if target has Burn, recover 3 HP"),
        ("card", "On hit, inflict 1 Burn. Recover 2 HP"),
        ("card", "[On Use] All allies gain 1 Haste if they have Burn"),
        ("die", "[On Hit] Deal 1 damage per Burn"),
        ("die", "[On Hit] Deal 10% of max HP as damage"),
        ("die", "[On Hit] Target loses 1 Light per Burn"),
        ("die", "[On Hit] If target has Burn, remove all Burn"),
        ("die", "[On Hit] Double Bleed if the target has Bleed"),
        ("die", "[On Hit] Remove all Strength"),
        ("die", "[On Clash Win] Destroy the next die"),
        ("die", "[On Hit] If Staggered, deal 3 damage"),
        ("die", "+1 Power if target has Burn and HP is below 50%"),
        ("passive", "When hit, there is a 25% chance to take no damage"),
        ("passive", "On kill, draw 1 card. Max HP +5"),
        ("card", "For 3 rounds, at the start of each round, draw 1 card"),
        ("card", "[On Use] After 2 rounds, gain 3 Strength"),
        ("card", "[On Use] Spend 3 Charge; gain 1 Strength"),
        ("card", "[On Use] If the user takes damage this round, draw 1 card"),
        ("card", "[Combat Start] If the user won a clash this round, draw 1 card"),
        ("passive", "After the third round, all dice gain +1 Power"),
        ("passive", "When Staggered, take double damage"),
        ("passive", "All allies recover 2 HP on hit"),
        ("passive", "All allies gain +1 Power while HP is below 50%"),
        ("die", "[On Clash Lose] Deal 2 bonus damage"),
        ("die", "[On Hit] If target has no Burn or Bleed, inflict 1 Burn"),
        ("card", "Deal 3 damage to a random enemy and inflict 1 Burn"),
        ("card", "Deal 3 damage to a random enemy. That enemy gains 1 Bind"),
        ("card", "Restore 5 HP to an ally and cure Burn"),
        ("card", "Discard a card and gain Charge equal to the card's cost"),
        ("card", "All allies recover 3 HP. If Singleton, recover 6 HP instead"),
        ("card", "Draw 1 card next round. If Singleton, draw 2 cards instead"),
        ("card", "Spend up to 6 Charge to gain 1 Strength per 3 Charge"),
        ("card", "[On Use] Draw 1 card. Restore 1 Light. (Once per round)"),
        ("passive", "When an ally dies, deal +2 damage"),
        ("passive", "When this character hits an enemy, they gain 1 Smoke"),
        ("passive", "When an ally dies, gain Charge equal to their Charge"),
    ],
)
def test_what_could_be_meant_in_two_ways_is_a_reminder_that_says_so(site, text):
    reading = read(text, LEXICON, site)
    assert not reading.automatic
    assert hint(reading)


@pytest.mark.parametrize(
    ("site", "text", "same"),
    [
        (
            "die",
            "[On Hit] Remove all of target's Strength and Haste",
            "[On Hit] The target loses all Strength. The target loses all Haste",
        ),
        (
            "card",
            "All allies recover HP equal to 10% of max HP",
            "All allies recover HP equal to 10% of their own max HP",
        ),
        ("card", "This card's cost is reduced by 1 per dead ally", "This card costs 1 less per dead ally"),
        ("card", "Give 2 Haste to the selected ally", "Give 2 Haste to an ally"),
        ("card", "Cannot be used on Staggered targets", "Usable only if the target is not Staggered"),
        (
            "card",
            "If this card kills or Staggers the target, draw 1 card",
            "[On Kill or Stagger] Draw 1 card",
        ),
        ("die", "If the natural roll is 1, gain 1 Haste", "[On Roll] If the natural roll is 1, gain 1 Haste"),
        ("card", "Give 1 Haste to a random enemy and self", "Give 1 Haste to a random enemy. Gain 1 Haste"),
        ("passive", "Increase damage to the target by 2", "Deal +2 damage"),
        ("passive", "Deal +2 damage to enemies with Burn", "If the target has Burn, deal +2 damage"),
        ("card", "If hit last round, draw 1 card", "If the user was hit last round, draw 1 card"),
        ("die", "+1 Power if Speed is 3-5", "+1 Power if Speed is at least 3 and Speed is at most 5"),
        (
            "passive",
            "[Round Start] Draw 1 card. If HP is below 50%, gain 1 Haste at once",
            "[Round Start] Draw 1 card. [Round Start] If HP is below 50%, gain 1 Haste",
        ),
        ("passive", "Immune to Burn damage", "Take 100% less damage from Burn"),
    ],
)
def test_what_goes_without_saying(site, text, same):
    assert effects(text, site) == effects(same, site)


@pytest.mark.parametrize(
    "text",
    [
        "Damage dealt to enemies with Burn is increased by 3",
        "[On Use] Discard a card, then return it to hand",
        "[On Use] Discard a card, then add a copy of it to the deck",
        "[On Use] Draw a card and lower the cost of it by 1",
        "Reduce damage taken from the target by 2",
        "All cards cost 1 more, but their dice gain +2 Power",
    ],
)
def test_what_is_said_of_one_is_not_run_for_another(text):
    assert not read(text, LEXICON, "passive").automatic


def test_a_leading_exclamation_mark_keeps_a_sentence_for_the_gm_at_its_trigger():
    stage = Stage("slash 5 ![On Clash Win] Inflict 2 Burn").hit()
    assert stage.reminders == []
    stage.do("round").clash()
    assert (stage.reminders, stage.cur.statuses) == (["![On Clash Win] Inflict 2 Burn"], {})


def test_a_reminder_that_may_govern_the_lines_after_it_makes_reminders_of_them():
    lines = ["[Round End] Gain 1 Charge", "Works only while the bell rings.", "[Round End] Gain 1 Smoke"]
    stage = Stage(ada={"passive": lines}).do("round")
    assert (stage.ada.statuses, stage.reminders) == ({"charge": 1}, lines[1:])
    assert [stage.battle.content.sentences[text] for text in lines] == [True, False, False]


def test_a_sentence_that_needs_more_stacks_than_there_can_be_is_pointed_out():
    content = Stage(card="Only usable at 11+ Charge").battle.content
    (warning,) = content.cards["trick"].warnings(content)
    assert "needs 11 Charge, which stops at 10" in warning


def test_a_card_that_speaks_of_an_ally_is_aimed_at_one():
    stage = Stage((), "Give 2 Charge to an ally")
    assert stacks(stage.do("play a trick b").resolve(), "charge") == [0, 2, 0, 0]
    stage.do("round", "damage b 9", "play a trick").resolve()
    assert stacks(stage, "charge") == [0, 4, 0, 0]


def test_a_tag_aims_a_card_at_an_ally_who_is_then_its_target():
    stage = Stage((), "[On Play][Target Ally] The target recovers 4 HP").do("damage b 9", "play a trick")
    assert stage.resolve().bo.hp == 45


def test_a_card_with_dice_asks_which_ally():
    stage = Stage(card="[On Use] Give 2 Charge to an ally").do("play a trick c")
    while not stage.battle.fight.question:
        stage.do("next")
    assert [option.label for option in stage.battle.fight.question.options] == ["Ada", "Bo"]
    assert stacks(stage.do("pick 2"), "charge") == [0, 2, 0, 0]


def test_c24_cards_that_are_lost_before_they_resolve_bring_no_extra_draw():
    def hand_after(*commands):
        stage = Stage(cur={"speed_dice": 2, "deck": ["jab"] * 9}).do("emotion enemies 5")
        return len(stage.do("play c feint a", "play c feint a", *commands, "round").cur.hand)

    assert hand_after() == 6
    assert hand_after("play a jab d", "next", "next", "next", "next", "set c stagger 0") == 5
