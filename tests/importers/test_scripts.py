import pytest

from tests.importers.desk import HEADER
from tracker.importers.scripts import sentence_for

ON_DICE = {
    "bleeding2atk": "[On Hit] Inflict 2 Bleed next round",
    "burn3pw": "[On Clash Win] Inflict 3 Burn",
    "vulnerable1pl": "[On Clash Lose] Inflict 1 Fragile next round",
    "recoverHp2pw": "[On Clash Win] Recover 2 HP",
    "break4atk": "[On Hit] Deal 4 Stagger damage",
    "weakBinding2atk": "[On Hit] Inflict 2 Feeble next round; inflict 2 Bind next round",
    "powerUpNext3pw": "[On Clash Win] The next die gains +3 Power",
    "powerUp2targetBurn": "If target has Burn, this die gains +2 Power",
    "powerDown2target": "The target's current die loses 2 Power",
    "ally1endurance4atk": "[On Hit] Give 4 Endurance to 1 random ally next round",
    "harbor_bleeding1atk": "[On Hit] Inflict 1 Bleed next round",
}
ON_CARDS = {
    "energy2": "[On Use] Restore 2 Light",
    "drawCard": "[On Use] Draw 1 card",
    "quickness2": "[On Use] Gain 2 Haste next round",
    "endurance1friend": "[On Use] Give 1 Endurance to all allies next round",
    "enemy2weak3thisRound": "[Combat Start] Inflict 3 Feeble on 2 random enemies this round",
    "hitUp1thisRound": "[Combat Start] Blunt dice gain +1 Power this round",
    "energy1paralysis1": "[On Use] Restore 1 Light; gain 1 Paralysis next round",
}


@pytest.mark.parametrize(("place", "sentences"), [("die", ON_DICE), ("card", ON_CARDS)])
def test_an_id_becomes_a_sentence_by_its_pattern(place, sentences):
    assert {script: sentence_for(script, place) for script in sentences} == sentences


def test_those_sentences_are_all_automatic(desk):
    rows = [f"{id},1,slash 1-4 {id}" for id in ON_DICE] + [f"{id},1,slash 1-4,{id}" for id in ON_CARDS]
    report = desk.bring("cards.csv", HEADER + "\n".join(rows)).report
    assert report.automatic == report.effects == len(rows)


@pytest.mark.parametrize(
    "script", ["harbor1", "bleeding2", "bleedingatk", "bleeding2atkTwice", "burn0atk", "a" * 9999]
)
def test_an_id_that_is_only_partly_understood_is_not_guessed(script):
    assert sentence_for(script, "die") is None


@pytest.mark.parametrize(
    ("holder", "script"),
    [
        ("card", "power_2"),
        ("card", "power2"),
        ("card", "powerUp1thisRound"),
        ("card", "power2costCharge"),
        ("card", "bleeding2"),
        ("die", "smoke1selfsmoke4atk"),
        ("die", "self_bleeding1atk"),
        ("die", "burn_1atk"),
    ],
)
def test_an_id_of_known_words_in_an_unproven_pattern_is_not_guessed(holder, script):
    assert sentence_for(script, holder) is None
