"""The odds of one attack, against icepool and against the engine's own play."""

from itertools import product

import pytest
from icepool import d
from icepool import map as dice_map

from tests.engine.zones.arena import fight, npc, pc
from tracker.engine.core.command import perform
from tracker.engine.core.snapshot import copy
from tracker.engine.zones.rules.attacks import ability_at
from tracker.engine.zones.rules.checks import sizes_of
from tracker.engine.zones.rules.forecast import forecast

SWORD, BOW, SPARK = ("attacks", "sword"), ("attacks", "bow"), ("spells", "spark")


def odds_of(game, key):
    return forecast(game.battle, game["Kit"], key, game["Rat"])


@pytest.mark.parametrize(
    ("dex", "mig", "plus", "defense"), [(6, 6, 0, 13), (8, 10, 1, 11), (12, 12, 9, 8), (12, 6, -2, 30)]
)
def test_the_odds_agree_with_icepool(dex, mig, plus, defense):
    def damage(a, b):
        hits = a == b >= 6 or (a + b + plus >= defense and a + b > 2)
        return (max(a, b) + 10) // 2 if hits else 0

    expected = dice_map(damage, d(dex), d(mig))
    kit = pc(more=f"attributes = {{ dex = {dex}, mig = {mig} }}, accuracy_bonus = {plus}")
    odds = odds_of(
        fight(kit, npc(more=f'hp = 8, defense = {defense}, affinities.physical = "resistant"')), SWORD
    )
    assert odds.damage == pytest.approx(float(expected.mean()))
    assert odds.hit == pytest.approx(float(expected.probability(">", 0)))
    assert odds.fall == pytest.approx(float(expected.probability(">=", 8)))


@pytest.mark.parametrize(
    ("key", "before"),
    [
        (SWORD, ["move Rat enemy", "status Kit weak"]),
        (SWORD, ["guard Rat", "set Rat hp 8"]),
        (BOW, ["move Kit enemy", "move Rat party", "set Rat physical vulnerable", "set Rat hp 28"]),
        (BOW, ["protect Bat Rat"]),
        (SPARK, ["status Rat dazed", "move Kit enemy"]),
        (SPARK, ["set Rat fire absorbing", "damage Rat 21"]),
    ],
)
def test_the_odds_are_the_average_of_every_roll_that_the_engine_can_play(key, before):
    game = fight(pc(more="attributes.dex = 10"), npc(), npc("Bat", "defense = 12"))
    game(*before)
    first, second = sizes_of(game.battle, game["Kit"], ability_at(game.battle.content, key).roll)
    losses, falls = [], []
    for faces in product(range(1, first + 1), range(1, second + 1)):
        battle = copy(game.battle)
        battle.by_id["kit"].rolls += faces
        perform(battle, f"attack Kit Rat {key[1]}")
        losses.append(
            sum(was.hp - now.hp for was, now in zip(game.battle.fighters, battle.fighters, strict=True))
        )
        falls.append(any(one.down for one in battle.fighters))
    odds = odds_of(game, key)
    assert odds.hp_loss == pytest.approx(sum(losses) / len(losses))
    assert odds.fall == pytest.approx(sum(falls) / len(falls))
    assert odds.hit == pytest.approx(sum(map(bool, losses)) / len(losses))
