"""The odds, against icepool and against the engine's own play."""

from itertools import product

import pytest
from icepool import d

from tests.engine.percent.support import duel
from tracker.engine.core.command import perform
from tracker.engine.core.snapshot import copy, freeze
from tracker.engine.percent.rules.forecast import forecast


def odds(fight, ability=None):
    return forecast(fight.battle, fight["Wren"], fight["Bandit"], ability)


@pytest.mark.parametrize("evade", [-40, 0, 6, 11, 200])
@pytest.mark.parametrize(
    ("roll", "die"),
    [
        ("1d20", d(20)),
        ("3d6", 3 @ d(6)),
        ("1d100", d(100)),
        ("2d8-1d4+2", 2 @ d(8) - d(4) + 2),
        ("7", d(1) + 6),
    ],
)
def test_the_chance_to_hit_is_icepools(roll, die, evade):
    expected = odds(duel(bandit={"skills": {"evade": evade}}, rules={"roll": roll}))
    chance = float((die + 5 + 1 >= die + evade).probability(True))
    assert expected.chance == pytest.approx(chance, abs=1e-9)
    assert expected.expected == pytest.approx(chance * 27, abs=1e-7)


@pytest.mark.parametrize(
    "before",
    [
        [],
        ["mod Wren -3", "bonus Wren 20 fire", "mod Bandit 1"],
        ["total Wren 8"],
        ["total Bandit 9"],
        ["rule meeting_dc fails", "doing Bandit swimming", "status Bandit chilled"],
        ["set Bandit hp 20"],
    ],
    ids=" and ".join,
)
def test_the_forecast_is_the_mean_of_every_way_that_the_engine_plays_it(before):
    bandit = {"skills": {"evade": 6, "fortitude": 9}, "defenses": {"physical": 80, "fire": 130}}
    fight = duel(bandit=bandit, rules={"roll": "1d4"})
    fight(*before)
    frozen, expected = freeze(fight.battle), odds(fight, "brand")
    assert freeze(fight.battle) == frozen
    outcomes = []
    for to_hit, *defending in product(range(1, 5), repeat=3):
        battle = copy(fight.battle)
        wren, target = battle.fighters
        wren.rolls, target.rolls = [to_hit], defending
        perform(battle, "attack Wren Bandit brand")
        damage = sum(event.amount for event in battle.events if event.tag == "percent.struck")
        outcomes.append((damage > 0, damage, bool(target.affliction("burning")), target.down))
    played = [sum(column) / len(outcomes) for column in zip(*outcomes, strict=True)]
    felled = expected.chance * expected.fells
    assert played == pytest.approx(
        [expected.chance, expected.expected, expected.statuses.get("burning", 0), felled]
    )
