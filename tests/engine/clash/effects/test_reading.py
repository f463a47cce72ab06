import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.clash.effects.lexicon import LEXICON
from tracker.engine.effects.grammar.cursor import Cursor
from tracker.engine.effects.reading import MAX_LENGTH, read, read_from
from tracker.engine.effects.suggestions import hint, rewordings, unknown_name

PLACES = ["die", "card", "passive", "status"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[On Hit]",
        "[On Hit] Inflict 2 Burn and knock the target prone",
        "[On Hit] Inflict 2 Burn if it is raining",
        "[On Hit] Inflict 2 Burn. The rope snaps",
        "[On Hit] Inflict 2 Burn\n[On Sneeze] Draw 1 card",
        "[On Hit] Inflict 2.5 Burn",
        "[On Hit] Do not inflict 2 Burn",
        "[On Hit] Recover HP",
        "[After Tea] Gain 2 Strength",
        "[On Hit] Inflict 2 Burn or 2 Bleed",
        "[On Hit] Inflict 2 Burn for 3 rounds",
    ],
)
def test_what_is_not_understood_in_full_does_nothing(text):
    reading = read(text, LEXICON, "die")
    assert (reading.automatic, reading.effects) == (False, ())


@pytest.mark.parametrize(
    ("place", "text", "advice"),
    [
        ("card", "[On Use] Gain 2 Strenght", '"Strength" for "Strenght"'),
        ("card", "[On Use] Gain 2 Strenght and hum a tune", '"Strength" for "Strenght"'),
        ("die", "[On Hitt] Inflcit 2 Burn", '"Hit" for "Hitt" and "Inflict" for "Inflcit"'),
        ("die", "[On Hit] Inflict 2 Frostbite", 'no status "Frostbite"'),
        ("card", "[On Use] Add 'Moon Rock' to hand", 'no card "Moon Rock"'),
        ("die", "[On Hit] Inflict X Burn", "only in a status"),
        ("die", "Inflict 2 Burn", "Say when"),
        ("die", "[On Hit] This die gains +1 Power", "has been used"),
        ("passive", "This die gains +1 Power", "No die is in sight"),
        ("passive", "[Round End] Inflict 1 Burn", "no target"),
        ("passive", "[On Hit] Exhaust this card", "Only a card"),
        ("passive", "Usable only if Staggered", "on a card"),
        ("card", "[Round Start] Draw 1 card", "on a passive"),
        ("card", "[On Use] Recover HP equal to the roll", "Nothing has been rolled"),
        ("die", "[On Roll] This die gains +3 max", "has been rolled"),
        ("die", "[On Roll] Destroy the opposing die", "has been rolled"),
        ("passive", "[Round Start] Gain +2 Speed", "Speed is settled"),
        ("passive", "[Round End] Gain +1 Power this round", "round is over"),
        ("passive", "If Speed is 4 or more, gain +1 Speed", "from Speed"),
        ("passive", "When Staggered, recover 5 Stagger", "recovers no Stagger"),
        ("passive", "Block dice take 2 less damage", "taken from attacks"),
        ("passive", "Evade dice deal +2 damage", "deals no damage"),
        ("passive", "Slash dice cannot act", "Only a fighter"),
        ("passive", "Once per round, take 2 less damage", "Say when"),
        ("die", "[On Hit] Deal 10000 damage", "at most 9999"),
        ("die", "[On Hit] Deal 4-2 damage", "low to high"),
        ("die", "[On Hit] Draw 1 card 21 times", "at most 20"),
        ("die", "[On Hit] " + "Draw 1 card; " * 80, f"more than {MAX_LENGTH} characters"),
    ],
)
def test_a_near_miss_says_what_is_wrong(place, text, advice):
    reading = read(text, LEXICON, place)
    assert not reading.automatic
    assert advice in hint(reading)


def test_plain_prose_is_no_near_miss():
    assert (
        hint(read("[Round End] The tide climbs one stair; ask who is still on it", LEXICON, "passive")) == ""
    )


@pytest.mark.parametrize(
    ("place", "text", "triggers"),
    [
        ("die", "[On Hit] The rope snaps", ("hit",)),
        ("die", "on clash win: cackle\n[On Clash Lose] sulk", ("clash win", "clash lose")),
        ("passive", "Ring the bell at the end of each round", ("round end",)),
        ("passive", "Smells of rain", ("standing",)),
        ("card", "[Round Start] Smells of rain", ("standing",)),
    ],
)
def test_a_reminder_knows_its_moment(place, text, triggers):
    assert read(text, LEXICON, place).reminds == triggers


@pytest.mark.parametrize(
    ("place", "text", "wordings"),
    [
        ("die", "[On Hit] Inflict 2 Brun nxet round", ["[On Hit] Inflict 2 Burn next round"]),
        ("die", "Inflict 2 Burn", ["[On Hit] Inflict 2 Burn", "[On Clash Win] Inflict 2 Burn"]),
        (None, "HP is 50% or lses", ["HP is 50% or less"]),
        ("card", "Lose 10% of your HP", ["Lose 10% of your maximum HP", "Lose 10% of your current HP"]),
        (
            "passive",
            "When hit, they lose 1 Light",
            ["When hit, the user lose 1 Light", "When hit, the target lose 1 Light"],
        ),
        (
            "card",
            "Each ally takes 1 damage, recover 2 HP",
            ["Each ally takes 1 damage and they recover 2 HP", "Each ally takes 1 damage. You recover 2 HP"],
        ),
    ],
)
def test_a_suggestion_mends_a_slip_or_says_what_was_left_open(place, text, wordings):
    assert list(rewordings(read(text, LEXICON, place))) == wordings


@pytest.mark.parametrize(
    ("place", "text"),
    [
        ("die", "[On Hit] Inflict 2 Burn and howl at the moon"),
        ("die", "[On Hit] Set them alight with 3 Burn"),
        ("die", "[On Hit] Inflict 2 Blind"),
        ("card", "Seal 2 damage"),
        ("card", "[Round Start] Draw 1 card"),
        ("passive", "Fond of Burn"),
        ("passive", "While any Moth is near, take 50% less damage"),
        ("passive", "! Gain 2 Strenght"),
    ],
)
def test_there_is_no_suggestion_that_would_say_something_else(place, text):
    assert rewordings(read(text, LEXICON, place)) == ()


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Gain 2 Ink", ("statuses", "Ink")),
        ("gain 2 ink next round", ("statuses", "ink")),
        ("Spend 3 Wet Ink to draw 1 card", ("statuses", "Wet Ink")),
        ("Gain 2 Ink and 1 Quill", ("statuses", "Ink")),
        ("Gain 2 Ink and sign the book", None),
    ],
)
def test_a_word_that_is_used_like_a_status_is_found(text, found):
    assert unknown_name(read(text, LEXICON, "card")) == found


@pytest.mark.parametrize(
    "text",
    [
        *("Heal 2 Bleed", "Restore 2 Charge", "Recover 3 HP and 2 Burn", "+2 Bleed", "Add 2 Burn"),
        *("Take 2 Strength from the target", "Gain 1 Light from an ally", "Recover 2 HP from target"),
    ],
)
def test_what_could_be_read_two_ways_is_a_reminder(text):
    assert not read(f"[On Use] {text}", LEXICON, "card").automatic


def survives(text, place):
    reading = read(text, LEXICON, place)
    assert reading.automatic == bool(reading.effects)
    assert reading.reminds
    assert read(text, LEXICON, None).effects == ()
    return reading


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(max_size=60), st.sampled_from(PLACES))
def test_any_string_is_read_and_a_suggestion_is_automatic(text, place):
    assert isinstance(hint(survives(text, place)), str)
    assert all(read(one, LEXICON, place).automatic for one in rewordings(read(text, LEXICON, place)))


SEEDS = """[ On Hit ] If target has 3 + Burn or HP is below half , use 2 Charge to deal 2 - 4 damage , twice
When rolling an attack die , take X damage , then X becomes 2 X / 3 ; otherwise discard a random card
[ On Use ] Gain 1 Haste next round . At Emotion Level 3 or more , gain 2 Haste instead ( max 3 )
This round , on kill , all allies ' Slash dice gain + 1 Power per 2 stacks of Smoke on target
Usable only if not Staggered . 25 % chance to add ' Jab ' to target 's hand once per round
Lower the maximum of the first X dice on each card by ( 1 + the roll ) unless faster than the target"""


def test_scrambled_sentences_never_crash():
    rng = random.Random(7)
    seeds, vocabulary = [line.split() for line in SEEDS.splitlines()], [*SEEDS.split(), "\n", "0", '"']
    automatic = 0
    for attempt in range(2000):
        words = rng.choice(seeds)[: rng.randint(1, 30)]
        for _ in range(rng.randint(0, 3)):
            at = rng.randrange(len(words) + 1)
            words[at : at + rng.randint(0, 2)] = rng.sample(vocabulary, rng.randint(0, 2))
        reading = survives(" ".join(words), rng.choice(PLACES))
        automatic += reading.automatic
        if attempt % 2 == 0:  # the shortcuts that make reading quick never change a meaning
            slow = Cursor(reading.text, LEXICON, reading.site)
            slow.hasty = False
            assert read_from(slow, reading.text).effects == reading.effects, reading.text
        assert attempt % 40 or isinstance(hint(reading), str)
    assert automatic > 20


@pytest.mark.parametrize(
    "text",
    [
        "[On Hit] Deal " + "(" * 900,
        "[On Hit] Deal " + "1+" * 480 + "1 damage",
        "[On Hit] Deal " + "9999*" * 190 + "1 damage",
        "[On Hit] Draw 1 card" + " twice" * 150,
        "[On Hit] Draw 1 card" + " if Slash" * 100,
        "[On Hit] " + "if Staggered, " * 70,
        "this round, " * 75 + "on hit draw 1 card",
        "if " + "not " * 240,
        "9" * 999,
        "*a " * 333,
        "\ufdfa" * 999,
        "[On Hit] " * 100_000,
    ],
    ids=range(12),
)
def test_monstrous_texts_are_reminders(text):
    reading = survives(text, "die")
    assert not reading.automatic
    assert isinstance(hint(reading), str)
