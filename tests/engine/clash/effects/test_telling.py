"""Reminders, and what the log says of effects to the GM and to the players."""

import pytest

from tests.engine.clash.effects.stage import NO_MOVES, Stage

ODD = "inflict 2 Burn and the rope snaps"


def test_a_reminder_is_never_half_applied():
    stage = Stage(f"slash 5 [On Hit] {ODD}").hit()
    assert (stage.reminders, stage.cur.statuses) == ([f"[On Hit] {ODD}"], {})


def test_a_reminder_waits_for_its_trigger():
    stage = Stage(f"slash 5 [On Hit] {ODD}", ada={"passive": f"[Round End] {ODD}"}).clash("maul")
    assert stage.reminders == []
    assert stage.do("round").reminders == [f"[Round End] {ODD}"]


def test_space_stops_at_a_reminder_before_the_die_that_it_concerns():
    stage = Stage(["slash 5", "slash 5 Stronger under a full moon"]).do("play a trick c")
    while not stage.reminders:
        stage.do("next")
    assert stage.rolls() == [5]
    assert stage.do("power a 2", "next").rolls() == [5, 7]


def test_with_no_trigger_it_shows_when_its_card_is_used_or_its_fighter_arrives():
    stage = Stage(card="Rings a bell", ada={"passive": "Smells of rain"})
    assert stage.reminders == ["Smells of rain"]
    assert stage.hit().do("round").reminders == ["Smells of rain", "Rings a bell"]


def test_a_page_reminds_a_side_once():
    stage = Stage(abnormality_pages={"tide": {"allies": "[Round End] The tide climbs"}})
    assert stage.do("page party tide", "round").reminders == ["[Round End] The tide climbs"]


def test_what_a_save_holds_as_a_reminder_stays_one():
    text = "[On Hit] Inflict 2 Burn"
    stage = Stage(f"slash 5 {text}")
    stage.battle.replace_content(stage.battle.content.extended(sentences={text: False}))
    assert (stage.hit().reminders, stage.cur.statuses) == ([text], {})
    assert not stage.battle.content.reading(text, "die").automatic


def test_the_log_names_each_cause_and_each_bonus():
    stage = Stage("slash 5 [On Hit] Inflict 2 Burn", "[On Use] +3 Power", ada={"passive": "+1 Power"})
    log = stage.do("status a feeble 2").hit().log()
    assert "Ada: +3 Power on Trick (Trick, on use)" in log
    assert "Slash 7 (5 +1 Knack −2 Feeble +3 Trick)" in log
    assert "Cur gains 2 Burn (Trick, on hit)" in log


QUIRKS = [
    "+1 Power",
    "Maximum +1",
    "Deal +1 damage",
    "All enemies lose 1 Power",
    "All enemies take 1 more damage",
    "[Round Start] All enemies gain +1 Power",
    "[Round Start] Inflict 1 Burn to all enemies",
    "[On Hit] The rope snaps",
]


@pytest.mark.parametrize("text", QUIRKS)
def test_the_players_read_an_enemy_s_passive_only_once_it_is_revealed(text):
    stage = Stage(cur={"passive": text}).do("play c maul a", "play b jab d", "round")
    assert "Quirk" not in stage.log(players=True)
    stage.cur.known = 3
    assert "Quirk" in stage.log(players=True)


def test_an_enemy_s_passive_that_stops_it_goes_unnamed():
    stage = Stage(cur={"passive": "If Emotion Level is 1 or more, cannot act"})
    assert "Maul is lost (an effect)" in stage.do("play c maul a", "emotion enemies 1", "round").log()


@pytest.mark.parametrize("text", QUIRKS[3:7])
def test_a_hidden_enemy_s_effect_leaves_no_name_and_no_gap(text):
    stage = Stage(cur={"passive": text, "hidden": True}).do("play b jab d", "play d maul b", "round")
    log = stage.log(players=True)
    assert "Cur" not in log
    assert "Quirk" not in log
    assert "Dog Blunt 9 beats Bo" in log


def test_the_card_that_an_enemy_discards_stays_secret():
    stage = Stage(card="When discarded, gain 1 Charge", cur=NO_MOVES).do("give c trick", "discard c trick")
    assert "Trick, on discard" in stage.log()
    assert "Trick" not in stage.log(players=True)
