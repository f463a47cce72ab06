"""An effect that asks waits on the agenda, and is saved and undone like any task."""

from tests.engine.clash.effects.stage import Stage
from tracker.engine.core.snapshot import copy


def asked(stage):
    stage.do("play a trick c")
    while not stage.battle.fight.question:
        stage.do("next")
    return stage


def test_it_stops_in_the_middle_of_its_list_and_before_the_dice():
    stage = asked(Stage(card="[On Use] Gain 3 Charge; you may spend 2 Charge to deal 7 damage; gain 1 Smoke"))
    assert "you may spend 2 Charge" in stage.battle.fight.question.prompt
    assert (stage.ada.statuses, stage.cur.hp) == ({"charge": 3}, 50)
    stage.do("pick 1")
    assert (stage.ada.statuses, stage.cur.hp) == ({"charge": 1, "smoke": 1}, 38)
    stage.do("undo", "pick 2")
    assert (stage.ada.statuses, stage.cur.hp) == ({"charge": 3, "smoke": 1}, 45)


def test_nobody_is_asked_about_a_price_that_cannot_be_paid():
    assert Stage(card="[On Use] You may spend 2 Charge to deal 7 damage").hit().cur.hp == 45


def test_what_it_had_set_off_waits_with_it_through_a_save():
    stage = asked(
        Stage(
            card="[On Use] Deal 50 Stagger damage; you may gain 1 Charge",
            cur={"passive": "When Staggered, inflict 2 Smoke"},
        )
    )
    assert stage.ada.statuses == {}
    reopened = copy(stage.battle)
    reopened.fight.answers.append("yes")
    reopened.settle()
    assert list(reopened.by_id["ada"].statuses.items()) == [("charge", 1), ("smoke", 2)]


def test_a_die_is_remembered_across_a_question():
    stage = asked(Stage(dice=["slash 6 [On Hit] You may inflict Burn equal to the roll", "slash 2"]))
    assert stage.cur.hp == 44
    stage.do("undo", "redo", "pick 1")
    assert (stage.cur.statuses, stage.cur.hp) == ({"burn": 6}, 42)


def test_a_no_does_not_use_up_its_limit():
    stage = asked(
        Stage(dice=["slash 1"] * 3, ada={"passive": "Once per round, on hit, you may gain 1 Charge"})
    )
    stage.do("pick 2", "pick 1")
    assert (stage.battle.fight.question, stage.ada.statuses, stage.cur.hp) == (None, {"charge": 1}, 47)


def test_a_question_as_the_round_ends_comes_before_the_statuses_fade():
    stage = Stage(ada={"passive": "[Round End] You may spend 2 Strength to gain 1 Charge"})
    stage.do("status a strength 2", "round", "pick 1")
    assert (stage.battle.fight.round, stage.ada.statuses) == (2, {"charge": 1})
