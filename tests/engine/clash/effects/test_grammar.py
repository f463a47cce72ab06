from itertools import product

import pytest

from tests.engine.clash.effects.lexicon import LEXICON, STATUSES, actions, effects
from tracker.engine.clash.dialect.card_syntax import Draw
from tracker.engine.clash.dialect.syntax import ModifyDice, WhichDice
from tracker.engine.effects.reading import read
from tracker.engine.effects.suggestions import hint
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Compare,
    Count,
    Effect,
    If,
    Inflict,
    Is,
    Not,
    Recover,
    Repeat,
    Spend,
    Target,
)

BURN, DRAW, LIGHT = Inflict("burn", 2, TARGET), Draw(1, SELF), Recover("light", 1, SELF)
STAGGERED = Is("staggered", "target")


@pytest.mark.parametrize(
    "text",
    [
        "[On Hit] Inflict 4 Bind next round",
        "[on hit] inflict 4 BIND next round.",
        "On hit: Inflict 4 Bind next Scene",
        "On hit, inflict four Bind next turn",
        "On hit – apply 4 stacks of Bind to the target next round",
        "Inflict 4 ‘Bind’ next round upon a successful attack",
        "[On Hit]\r\nNext round, inflict 4 Bind on the opponent\r\n",
        "\ufeff [On-Hit]  The target gains\u00a04 Bind next round!",
    ],
)
def test_spelling_makes_no_difference(text):
    assert effects(text) == (Effect("hit", (Inflict("bind", 4, TARGET, next_round=True),)),)


@pytest.mark.parametrize(
    ("trigger", "wordings"),
    {
        "use": ["[On Use]", "[On Play]", "When used,", "On use:"],
        "hit": ["[On Hit]", "When you hit,", "On a successful hit,", "When an attack lands,"],
        "when hit": ["[When Hit]", "When this character is hit,", "On being hit,"],
        "clash win": ["[On Clash Win]", "Upon winning a clash,", "Whenever you win a clash,"],
        "clash lose": ["[On Clash Lose]", "[On Clash Loss]", "After losing a clash,"],
        "combat start": ["[Combat Start]", "At the start of the combat phase,"],
        "clash start": ["[Start of Clash]", "[Clash Start]", "When a clash begins,"],
        "discard": ["[On Discard]", "When discarded,", "Whenever you discard a page,", "If discarded,"],
        "battle start": ["[Battle Start]", "At the start of the Act,", "When the fight begins,"],
        "round start": ["[Round Start]", "At the beginning of each Scene,", "Each round,", "Turn start:"],
        "round end": ["[Round End]", "[End of Scene]", "At the end of every turn,"],
        "roll": ["[On Roll]", "[On Rolling a Die]", "When a die is rolled,", "Each time you roll a die,"],
        "kill": ["[On Kill]", "Upon defeating an enemy,"],
        "stagger": ["[On Stagger]", "When you Stagger an enemy,"],
        "when staggered": ["[When Staggered]", "On being Staggered,"],
        "death": ["[On Death]", "When this character dies,"],
        "ally death": ["[On Ally Death]", "On an ally’s death,", "When an ally dies,"],
    }.items(),
)
def test_each_trigger_has_its_wordings(trigger, wordings):
    for wording in wordings:
        assert effects(f"{wording} draw a card", "passive") == (Effect(trigger, (DRAW,)),), wording


@pytest.mark.parametrize(
    "wordings",
    [
        [
            "HP is 30% or less",
            "HP is at 30% or lower",
            "HP ≤ 30%",
            "at most 30% HP",
            "you have 30% HP or less",
        ],
        ["target has 3 or more Burn", "the target has 3+ Burn", "target's Burn is at least 3"],
        ["target has Burn", "the opponent has any Burn", "target is afflicted with Burn"],
        ["hand size is 2 or less", "there are two or fewer pages in hand", "you hold at most 2 cards"],
        ["Singleton", "there are no duplicates in the deck", "your deck has no duplicates"],
        ["one-sided", "this attack is one-sided", "unopposed"],
        ["Speed is higher than target's", "faster than the target", "user's Speed is higher"],
        ["Emotion Level is 2 or higher", "at Emotion Level 2 and above", "Emotion Level 2+"],
        ["this die is a Slash die", "it is Slashing", "rolling a Slash die", "Slash"],
    ],
)
def test_one_condition_has_many_wordings(wordings):
    assert len({actions(f"[On Hit] If {wording}, draw 1 card") for wording in wordings}) == 1


def test_any_action_goes_with_any_trigger_and_condition_in_either_order():
    triggers = ["[On Use]", "[On Hit]", "On clash lose:", "When hit,", "[On Stagger]"]
    conditions = ["target is Staggered", "my HP is below half", "you have 2+ Charge and Speed is 4 or more"]
    operations = [
        "inflict 2-4 Burn to 2 random enemies next round",
        "all other allies recover 3 Stagger",
        "restore 1 Light and draw a card",
        "add Jab to hand",
        "the next die gains +2 Power",
        "destroy the target's next die",
        "take 25% less damage this round",
        "target cannot act next round",
        "gain 1 Negative coin",
    ]
    for trigger, condition, operation in product(triggers, conditions, operations):
        before = actions(f"{trigger} If {condition}, {operation}", "passive")
        assert before == actions(f"{trigger} {operation} if {condition}", "passive")
        assert before[0].then == actions(f"{trigger} {operation}", "passive")


@pytest.mark.parametrize("joint", ["; ", " and ", ", then ", ". ", "\n", ", ", ", and then "])
def test_actions_join(joint):
    assert actions(f"[On Hit] Inflict 2 Burn{joint}draw 1 card") == (BURN, DRAW)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("If target is Staggered, inflict 2 Burn and draw 1 card", (If(STAGGERED, (BURN, DRAW)),)),
        ("If target is Staggered, inflict 2 Burn. Draw 1 card", (If(STAGGERED, (BURN,)), DRAW)),
        ("Inflict 2 Burn, then draw 1 card if target is Staggered", (BURN, If(STAGGERED, (DRAW,)))),
        ("Inflict 2 Burn if target is Staggered, and draw 1 card", (If(STAGGERED, (BURN,)), DRAW)),
        ("Inflict 2 Burn unless target is Staggered", (If(Not(STAGGERED), (BURN,)),)),
        (
            "If target is Staggered, draw 1 card, otherwise restore 1 Light",
            (If(STAGGERED, (DRAW,), (LIGHT,)),),
        ),
        ("Draw 1 card. If target is Staggered, restore 1 Light instead", (If(STAGGERED, (LIGHT,), (DRAW,)),)),
        ("Spend 1 Smoke to draw 1 card, up to twice", (Repeat(2, (If(Spend("smoke", 1), (DRAW,)),)),)),
    ],
)
def test_what_a_condition_governs(text, meaning):
    assert actions(f"[On Hit] {text}") == meaning


def test_what_is_said_once_serves_the_whole_list():
    assert actions("[On Hit] Give 2 Haste and Stagger Protection to all other allies next round") == (
        Inflict("haste", 2, Target("other allies"), True),
        Inflict("stagger_protection", 2, Target("other allies"), True),
    )


def test_instead_keeps_the_time_of_what_it_replaces():
    (choice,) = actions("[On Hit] Inflict 1 Bind next round. If one-sided, inflict 3 Bind instead")
    assert choice.then == (Inflict("bind", 3, TARGET, True),)


def test_one_text_holds_several_triggers():
    both = (Effect("clash win", (BURN,)), Effect("clash lose", (DRAW,)))
    assert effects("[On Clash Win] Inflict 2 Burn [On Clash Lose] Draw 1 card") == both
    assert effects("Inflict 2 Burn on clash win, and draw 1 card on clash lose") == both


@pytest.mark.parametrize(
    ("place", "text", "trigger", "which", "lasts"),
    [
        ("die", "+2 Power", "standing", "this", None),
        ("card", "+2 Power", "standing", "card", None),
        ("passive", "+2 Power", "standing", "all", None),
        ("card", "[On Use] Dice gain +2 Power", "use", "card", None),
        ("card", "[Combat Start] Dice gain +2 Power", "combat start", "all", "round"),
        ("card", "Gain +2 Power next round", "use", "all", "next round"),
        ("passive", "[Battle Start] Gain +2 Power", "battle start", "all", "fight"),
        ("passive", "[Round End] Gain +2 Power", "round end", "all", "next round"),
    ],
)
def test_the_place_says_which_dice_and_how_long(place, text, trigger, which, lasts):
    assert effects(text, place) == (
        Effect(trigger, (ModifyDice("power", 2, SELF, WhichDice(which), (), lasts=lasts),)),
    )


def test_names_are_found_by_id_or_name_and_reported():
    reading = read("[On Use] Add the last word to hand; add ONE TWO to deck; gain 1 oath", LEXICON, "card")
    assert reading.mentions == (("statuses", "oath"), ("cards", "last_word"), ("cards", "one_two"))
    assert actions("[On Hit] Gain one stack of The Oath That Binds") == (Inflict("oath", 1, SELF),)


def test_every_shipped_status_is_automatic():
    assert len(STATUSES) == 17
    assert all(effects(text, "status") for status in STATUSES.values() for text in status["effects"])


def test_a_condition_stands_alone():
    assert read("not Staggered.", LEXICON, None).condition == Not(Is("staggered"))
    assert read("an ally has died", LEXICON, None).condition == Compare(Count("fallen allies"), ">=", 1)
    assert not read("has not told a lie", LEXICON, None).automatic
    assert "no target" in hint(read("target is Staggered", LEXICON, None))
