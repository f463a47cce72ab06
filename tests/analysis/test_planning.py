"""The plan that `simulate` finds for the party."""

from pathlib import Path

import pytest

from tests.analysis.support import answer, call, encounter
from tests.engine.clash.support import foe, hero
from tests.support import shipped_only
from tracker.analysis.loading import fight_in
from tracker.analysis.planning import Search
from tracker.analysis.runs import Runner
from tracker.analysis.simulator import Simulator
from tracker.engine.core.agenda import Stride
from tracker.engine.core.plan import PLAIN, PartyPlan

CARDS = {
    "hit": "slash 2-9",
    "bite": "pierce 3-4",
    "mend": {"effects": ["[On Use] All other allies recover 12 HP"]},
}
ANN = hero("Ann", moves="hit", hp=30, stagger=900)
BRUTE = foe("Brute", moves="bite", hp=24, stagger=900)
HEALER = foe("Healer", moves="mend", hp=26, stagger=900)


def simulated(campaign, path, *more):
    return answer(campaign, "simulate", path, "--fights", 30, "--seed", 1, *more)


def with_a_healer(campaign):
    return encounter(campaign, ANN, BRUTE, HEALER, cards=CARDS, rules={"enemy_emotion": False})


def test_against_a_healer_the_plan_is_to_kill_it_first(campaign):
    result = simulated(campaign, with_a_healer(campaign))
    assert result["plan"].startswith("Healer first")
    assert result["party_win_rate"] + 0.3 < result["planned_win_rate"]
    assert result["difficulty_range"] == "{difficulty} to {planned_difficulty}".format(**result)


def test_the_report_gives_both_rates_and_the_plan(campaign):
    path = with_a_healer(campaign)
    result, text = (
        simulated(campaign, path),
        call(campaign, "simulate", path, "--fights", 30, "--seed", 1).stdout,
    )
    plain, planned = (round(100 * result[key]) for key in ("party_win_rate", "planned_win_rate"))
    assert f"{plain}% played plainly, {planned}% with a plan: Healer first." in text
    assert "No sentences were ignored" in text and max(map(len, text.splitlines())) <= 80


def test_without_a_plan_the_other_keys_are_the_same(campaign):
    path = with_a_healer(campaign)
    both, plain = simulated(campaign, path), simulated(campaign, path, "--no-plan")
    assert (plain["plan"], plain["planned_win_rate"], plain["interrupted"]) == (None, None, False)
    assert all(both[key] == plain[key] for key in plain if "plan" not in key and key != "difficulty_range")


def test_a_seed_gives_one_plan_whatever_the_jobs(campaign):
    path = with_a_healer(campaign)
    assert simulated(campaign, path, "--jobs", 1) == simulated(campaign, path, "--jobs", 2)


def test_a_later_wave_is_planned_for(campaign):
    waves = [{"fighters": [BRUTE, HEALER]}]
    path = encounter(
        campaign, ANN, foe(hp=1, moves="bite"), cards=CARDS, waves=waves, rules={"enemy_emotion": False}
    )
    result = simulated(campaign, path)
    assert result["plan"].startswith("Healer first")
    assert [one["name"] for one in result["fighters"]] == ["Ann", "Rat", "Brute", "Healer"]


def test_pages_are_ranked_by_what_they_do_and_not_by_colour(campaign):
    pages = {
        "thorn": {"color": "red", "allies": ["[Round End] Take 6 damage"]},
        "whetstone": {"allies": ["All dice gain +4 Power"]},
        "pebble": {},
    }
    fighters = hero(moves="flurry", hp=45, stagger=900), foe(moves="flurry", hp=55, stagger=900)
    keys = {
        "abnormality_pages": pages,
        "floors": {"attic": {"abnormality_pages": [*pages]}},
        "floor": "attic",
    }
    path = encounter(campaign, *fighters, cards={"flurry": "slash 1-6, slash 1-6, slash 1-6"}, **keys)
    assert "pages, best first: Whetstone, Pebble, Thorn" in simulated(campaign, path)["plan"]


def test_where_nothing_can_be_decided_the_plan_is_plain_play(campaign):
    fighters = hero(moves="hit", hp=9), foe(moves="hit", hp=9)
    result = simulated(campaign, encounter(campaign, *fighters, cards=CARDS))
    assert 0 < result["planned_win_rate"] == result["party_win_rate"] < 1
    assert result["plan"] == "none was found that beats plain play"


@pytest.mark.parametrize("seed", [0, -(2**63), 2**63 - 1])
def test_the_search_plays_no_fight_that_any_seed_measures(campaign, monkeypatch, seed):
    seeds = []
    monkeypatch.setattr(
        "tracker.analysis.simulator._play_out", lambda battle, *_: seeds.append(battle.fight.chance.seed)
    )
    list(Search(Simulator(fight_in(with_a_healer(campaign), campaign)[0], seed)).play(Runner(), 1))
    assert seeds and min(seeds) > 2**63 * 10**9


def played_with(plan, name, rounds, change=lambda battle: None):
    battle = fight_in(Path(name), shipped_only())[0]
    battle.plan = plan
    change(battle)
    while battle.fight.round <= rounds and not battle.fight.result:
        battle.play_sensibly()
        battle.step(Stride.STEP)
    return battle


@pytest.mark.parametrize("name", ["toll_bridge", "the_ninth_lock"])
def test_where_turns_are_taken_the_party_follows_the_order_of_targets(name):
    def toughen(battle):
        for one in battle.fighters:
            one.hp = one.max_hp = 5000
        for clock in battle.fight.clocks if battle.system.name == "zones" else ():
            clock.hidden = True

    def taken(first):
        enemies = played_with(PartyPlan((first.name,)), name, 2, toughen).standing("enemies")
        return {one.id: one.taken for one in enemies}

    one, *_, other = played_with(PLAIN, name, -1).standing("enemies")
    at_one, at_the_other = taken(one), taken(other)
    assert at_one[one.id] > at_the_other[one.id] and at_the_other[other.id] > at_one[other.id]


@pytest.mark.parametrize("name", ["toll_bridge", "the_ninth_lock"])
def test_the_party_heals_when_its_plan_says(name):
    def wound(battle):
        for one in battle.fighters:
            one.max_hp, one.hp = 1000, 700

    def healed(below):
        party = played_with(PartyPlan(heals_below=below), name, 1, wound).standing("party")
        return sum(one.hp + one.taken - 700 for one in party)

    assert healed(75) > healed(50)


def test_a_clock_is_rushed_or_left_alone():
    def filled(**keys):
        return played_with(PartyPlan(**keys), "the_ninth_lock", 1).fight.clocks[0].filled

    clock = ("Close the Sluice",)
    assert filled(rushed_clocks=clock) > filled(ignored_clocks=clock)
