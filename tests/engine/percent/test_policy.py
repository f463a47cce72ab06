import random

import pytest
import tomli_w

from tests.engine.percent.support import duel, extra
from tests.support import shipped_encounters, shipped_only, table_for
from tracker.engine.core.agenda import Stride
from tracker.engine.core.command import perform
from tracker.engine.core.content.fields import SIDES
from tracker.engine.core.legal import legal_actions
from tracker.engine.core.opening import prepare
from tracker.engine.core.snapshot import copy
from tracker.engine.percent.system import SYSTEM
from tracker.storage.files import read_source


def test_it_picks_the_attack_that_the_target_is_weak_to():
    fight = duel(bandit={"defenses": {"physical": 20, "energy": 150}})
    assert "with Mind Spike" in fight("auto Wren")[0]


def test_it_finishes_off_a_foe_rather_than_scratch_another():
    fight = duel(others=[extra("Cur", stats={"pow": 20, "dex": 9}, starts_with={"hp": 25})])
    assert fight("auto Wren")[0].startswith("Wren attacks Cur")


def test_it_leaves_a_hidden_foe_alone():
    fight = duel(others=[extra("Cur", starts_with={"hp": 25}, hidden=True)])
    assert fight("auto Wren")[0].startswith("Wren attacks Bandit")


@pytest.mark.parametrize(("hp", "heals"), [(5, True), (95, False)])
def test_it_heals_a_friend_only_in_need(hp, heals):
    monk = extra("Monk", side="party", starts_with={"hp": hp})
    fight = duel(others=[monk], abilities={"salve": {"heals": 150}})
    assert fight("auto Wren")[0].startswith("Wren uses Salve on Monk") is heals


def test_auto_plays_the_enemies_up_to_the_partys_next_turn():
    fight = duel(others=[extra("Cur", 7), extra("Monk", 5, "party"), extra("Snail", 1)])
    assert fight("auto") == ["It is Wren's turn first."]
    fight("auto party", "auto")
    assert [one["name"] for one in fight.state["fighters"] if one["acted"]] == ["Wren", "Bandit", "Cur"]


def any_action(battle, fighter, rng):
    allowed = [one for one in legal_actions(battle, fighter) if not one.blocked_by]
    action = rng.choice([one for one in allowed if one.words[0] in ("attack", "use")])
    return action.line([rng.choice(list(action.targets))] if action.targets else [])


def test_it_beats_random_play_in_a_mirror_fight():
    crew = shipped_only().library(SYSTEM).find("parties", "ferry_crew").data["fighters"]
    twins = [one | {"side": side} for side in SIDES for one in crew]
    table = table_for(tomli_w.dumps({"system": "percent", "fighters": twins}))
    table.apply("start")
    opening, rng, wins = table.battle, random.Random(1), 0
    for seed in range(100):
        battle = copy(opening)
        battle.fight.chance.reseed(seed)
        careless = SIDES[seed % 2]
        while not battle.fight.result:
            up = battle.active()
            if up and up.side == careless:
                perform(battle, any_action(battle, up, rng))
            else:
                battle.play_sensibly()
            if not battle.fight.result:
                battle.step(Stride.STEP)
        wins += battle.fight.result.winner != careless
    assert wins >= 70, wins


@pytest.mark.parametrize("path", shipped_encounters("percent"), ids=lambda path: path.stem)
def test_a_shipped_encounter_is_as_hard_as_it_says(path):
    prepared, wins = prepare(SYSTEM, read_source(path), shipped_only().library(SYSTEM)), 0
    for seed in range(60):
        battle = prepared.open(seed)
        while not battle.fight.result:
            assert battle.fight.round < 50
            battle.play_sensibly()
            battle.step(Stride.STEP)
        wins += battle.fight.result.winner == "party"
    low, high = {"Easy": (0.8, 1), "Hard": (0.3, 0.7)}[prepared.encounter.description.partition(":")[0]]
    assert low <= wins / 60 <= high
