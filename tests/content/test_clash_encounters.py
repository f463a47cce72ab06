"""Each shipped clash encounter is as hard as it says, when both sides choose for themselves."""

from functools import cache
from statistics import mean

import pytest

from tests.support import shipped_encounters, shipped_only
from tracker.engine.clash.events import EgoGained, FormChanged, PageTaken, Staggered
from tracker.engine.clash.resolve.pairs import Pair
from tracker.engine.clash.system import SYSTEM
from tracker.engine.core.agenda import Stride
from tracker.engine.core.opening import prepare
from tracker.storage.files import read_source

FIGHTS = 60
MAX_LENGTH = 40
#: The party's share of wins. The margins are wide, so that a better chooser does not break them.
WINS = {"Easy": (0.9, 1), "Fair": (0.55, 0.95), "Hard": (0.25, 0.8), "Deadly": (0.03, 0.45)}
SOURCES = {path.stem: read_source(path) for path in shipped_encounters("clash")}


def played_out(battle):
    fight = battle.fight
    while not fight.result and fight.round <= MAX_LENGTH:
        if fight.question:
            fight.answers.append(battle.prefer(fight.question).id)
            battle.settle()
        else:
            battle.play_sensibly()
            battle.step(Stride.ROUND)
    return battle


@cache
def fights(name):
    prepared = prepare(SYSTEM, SOURCES[name], shipped_only().library(SYSTEM))
    return [played_out(prepared.open(seed)) for seed in range(FIGHTS)]


def grade(name):
    return SOURCES[name].data["description"].partition(":")[0]


def seen(kind, name="the_last_train"):
    return [(battle, event) for battle in fights(name) for event in battle.events if type(event) is kind]


def test_they_run_from_easy_to_deadly():
    assert sorted(map(grade, SOURCES), key=list(WINS).index) == [
        "Easy",
        "Easy",
        "Fair",
        "Fair",
        "Hard",
        "Deadly",
    ]


@pytest.mark.parametrize("name", SOURCES)
def test_it_ends_and_is_as_hard_as_it_says(name):
    results = [battle.fight.result for battle in fights(name)]
    assert all(results)
    least, most = WINS[grade(name)]
    assert least <= mean(result.winner == "party" for result in results) <= most


def test_the_last_train_has_its_second_phase_and_its_train():
    driven = [battle for battle in fights("the_last_train") if battle.by_id["stationmaster"].former_names]
    assert len(driven) > FIGHTS / 2 and driven[0].by_id["stationmaster"].name == "The Driver"
    for battle in fights("the_last_train"):
        assert ("the_night_mail" in battle.by_id) == (battle.fight.round >= 7)


def test_stocktaking_is_won_only_in_its_third_wave():
    assert {
        battle.fight.wave for battle in fights("stocktaking") if battle.fight.result.winner == "party"
    } == {3}


def test_the_first_lesson_is_short_and_safe_and_mostly_reaches_a_pick():
    lessons = fights("first_lesson")
    assert mean(battle.fight.round for battle in lessons) < 4
    assert all(len(battle.standing("party")) == 4 for battle in lessons)
    assert mean(bool(battle.fight.sides["party"].pages) for battle in lessons) > 0.4


def test_the_boss_fight_reaches_emotion_level_5():
    assert mean(battle.fight.sides["party"].level == 5 for battle in fights("the_last_train")) > 0.7


def test_the_boss_fight_has_every_kind_of_card_and_die():
    actions = {
        battle.cards[event.card].range
        for battle in fights("the_last_train")
        for event in battle.events
        if event.tag == "clash.declared"
    }
    assert actions == {"melee", "ranged", "mass sum", "mass each", "instant"}
    outcomes = {pair.outcome for _, pair in seen(Pair)}
    assert outcomes >= {"hit", "blocked", "evaded", "tie", "deflected", "withstood"}
    answers = [
        battle.cards[pair.second.card].dice[pair.second.index] for battle, pair in seen(Pair) if pair.second
    ]
    assert any(die.counter for die in answers)
    assert "stationmaster" in {event.fighter for _, event in seen(Staggered)}


def test_the_boss_fight_gives_both_sides_every_kind_of_page_and_ego():
    pages = [(event.side, battle.content.abnormality_pages[event.page]) for battle, event in seen(PageTaken)]
    assert len({(side, page.tier) for side, page in pages}) == 2 * 3
    assert len({(side, page.color) for side, page in pages}) == 2 * 2
    forms = {event.form for _, event in seen(FormChanged)}
    assert forms == {"dead_letter", "beast_of_burden", "bear_suit", "the_bylaws", "iron_horse"}
    recharged = {event.card for _, event in seen(EgoGained) if event.verb == "has recharged"}
    assert recharged >= {"all_i_can_carry", "every_umbrella"}
