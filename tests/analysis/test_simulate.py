"""`simulate`, as a GM calls it."""

import pytest

from tests.analysis.support import answer, call, duel, encounter, saved
from tests.engine.clash.support import foe, hero
from tests.support import shipped_encounters
from tracker.analysis.simulator import MAX_ROUNDS, MAX_STALE_ROUNDS

PASSIVE = {"moves": []}


def simulated(campaign, path, *more, fights=20):
    return answer(campaign, "simulate", path, "--fights", fights, "--seed", 1, "--no-plan", *more)


def test_a_fight_with_no_luck_in_it_is_counted_to_the_point(campaign):
    result = simulated(campaign, duel(campaign, "slash 4, slash 3", "blunt 5", second={"hp": 8}))
    # Each round the Rat's 5 beats the 4, and the 3 lands: three rounds for 8 HP.
    assert (result["party_win_rate"], result["rounds"], result["die_rolls"]) == (1, {"3": 20}, 20 * 9)
    assert [(one["fall_rate"], one["damage_dealt"], one["damage_taken"]) for one in result["fighters"]] == [
        (0, 8, 15),
        (1, 15, 8),
    ]
    assert result["cards"] == [
        {"name": "Theirs", "side": "enemies", "damage": 15, "uses": 3},
        {"name": "Mine", "side": "party", "damage": 8, "uses": 3},
    ]
    assert result["party_win_interval"] == [pytest.approx(0.8389, abs=1e-4), 1]


def test_the_interval_holds_a_chance_that_is_known(campaign):
    # Whoever wins a pair kills. Of the 20 pairs that do not tie, 1-6 beats 1-4 in 14.
    path = duel(campaign, "slash 1-6", "slash 1-4", {"hp": 1}, {"hp": 1})
    result = simulated(campaign, path, fights=2000)
    low, high = result["party_win_interval"]
    assert low < 14 / 20 < high < low + 0.05
    assert result["mean_rounds"] == pytest.approx(24 / 20, abs=0.04)


def test_effects_and_statuses_are_credited_without_overkill(campaign):
    mine = {"dice": "slash 1", "effects": ["[On Use] Deal 4 damage to the target", "[On Use] Take 1 damage"]}
    rat = PASSIVE | {"hp": 10, "starts_with": {"statuses": {"burn": 2}}}
    result = simulated(campaign, duel(campaign, mine, "slash 1", second=rat))
    assert {one["name"]: one["damage"] for one in result["cards"]} == {"Mine": 8, "Burn": 2}


def test_an_enemys_secret_passive_is_credited_by_name(campaign):
    thorns = {"passives": {"thorns": {"effects": ["When hit, deal 2 damage to the attacker"]}}}
    path = duel(campaign, "slash 5", "slash 1", second=PASSIVE | {"hp": 10, "passives": ["thorns"]}, **thorns)
    assert {"name": "Thorns", "side": "enemies", "damage": 2, "uses": 0} in simulated(campaign, path)["cards"]


def test_reminders_are_counted_and_named(campaign):
    mine = {"dice": "slash 5", "effects": ["[On Use] The lights flicker"]}
    path = duel(campaign, mine, "slash 1", second=PASSIVE | {"hp": 10})
    assert simulated(campaign, path)["reminders"] == [{"text": "[On Use] The lights flicker", "times": 40}]
    assert "Ignored 40 reminders" in call(campaign, "simulate", path, "--fights", 20).stdout


@pytest.mark.parametrize(
    ("mine", "rounds"), [("evade 1", MAX_STALE_ROUNDS), ("slash 2", MAX_ROUNDS)], ids=["stalled", "too slow"]
)
def test_a_fight_that_cannot_end_is_stopped_and_counted(campaign, mine, rounds):
    path = duel(campaign, mine, "evade 1", second={"hp": 100_000})
    result = simulated(campaign, path, fights=3)
    assert (result["endless"], result["party_win_rate"], result["rounds"]) == (3, 0, {})
    # Each side rolls one die a round, or two once its Emotion Level has brought a second Speed Die.
    assert 2 * rounds <= result["die_rolls"] / 3 <= 4 * (rounds + 1)
    assert "Stalemate" in call(campaign, "simulate", path, "--fights", 3).stdout


def test_a_rule_can_be_tried(campaign):
    path = duel(campaign, "slash 5", "slash 1", second=PASSIVE | {"hp": 40, "stagger": 5})
    tried = simulated(campaign, path, "--rule", "Stagger Lasts = this round", "--rule", "enemy_emotion=false")
    assert (simulated(campaign, path)["mean_rounds"], tried["mean_rounds"]) == (6, 8)
    assert tried["rules"]["enemy_emotion"] is False


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--rule", "speed_roll=once"], 'Did you mean "speed_rolls"'),
        (["--rule", "speed_rolls=never"], "once"),
        (["--rule", "speed_rolls"], "NAME=VALUE"),
        (["--fights", "0"], "--fights"),
        (["--jobs", "0"], "--jobs"),
    ],
)
def test_a_bad_option_is_refused_in_words(campaign, words, said):
    result = call(campaign, "simulate", duel(campaign, "slash 1", "slash 1"), *words)
    assert result.exit_code and said in result.stderr and not result.stdout


def test_a_save_is_played_from_where_it_stands_and_left_as_it_was(campaign):
    path = duel(campaign, "slash 5", "slash 1", second=PASSIVE)
    save = saved(campaign, path, "start; play a mine b; round; round; set b hp 10")
    before = save.read_bytes()
    result = simulated(campaign, save)
    assert (result["rounds"], result["fighters"][0]["damage_dealt"]) == ({"4": 20}, 10)
    assert save.read_bytes() == before


def test_a_save_that_waits_for_a_real_die_is_rolled_on_with_new_luck(campaign):
    path = duel(campaign, "slash 1-6", "slash 1-6", {"hp": 1, "dice": "real"}, {"hp": 1})
    save = saved(campaign, path, "start; auto all; round")
    assert 0.35 < simulated(campaign, save, fights=200)["party_win_rate"] < 0.65


def test_a_finished_save_is_refused(campaign):
    save = saved(campaign, duel(campaign, "slash 1", "slash 1"), "start; end")
    assert "The fight is over" in call(campaign, "simulate", save).stderr


def test_with_nobody_to_fight_it_warns_and_ends(campaign):
    result = call(campaign, "simulate", encounter(campaign, hero(moves=[])), "--fights", 2)
    assert 'Nobody has side = "enemies"' in result.stderr and "The party won 2" in result.stdout


def test_the_report_fits_80_columns_and_lines_up_wide_names(campaign):
    fighters = hero("비나", moves="hit", hp=30), foe("R" * 100, moves="hit", hp=30)
    result = call(
        campaign, "simulate", encounter(campaign, *fighters, cards={"hit": "slash 1-9"}), "--fights", 99
    )
    lines = result.stdout.splitlines()
    wide, long = (next(line for line in lines if line.startswith(name)) for name in ("비나", "RRR"))
    assert len(wide) + 2 == len(long) and max(map(len, lines)) <= 80
    assert "Ends in round" in result.stdout and not result.stderr


@pytest.mark.parametrize("path", shipped_encounters(), ids=lambda path: path.stem)
def test_every_shipped_encounter_is_played_to_its_end(campaign, path):
    result = simulated(campaign, path, fights=5)
    assert (result["endless"], sum(result["rounds"].values())) == (0, 5)
    credited = sum(one["damage"] for one in result["cards"])
    dealt, taken = (sum(one[key] for one in result["fighters"]) for key in ("damage_dealt", "damage_taken"))
    assert result["die_rolls"] > 0 and 0 < dealt - 1e-9 <= credited <= taken + 1e-9
