"""Sums, dice, sides and wards, in every system."""

import pytest

from tests.pitfalls.cast import do, each_system, one, reopened, started
from tests.support import sensible_line
from tracker.engine.core.errors import Refusal


def hp(table):
    return [fighter["hp"] for fighter in table.state()["fighters"]]


@each_system
def test_an_amount_can_be_a_sum(campaign, system):
    with started(campaign, system) as table:
        do(table, "damage Rat 5+3; damage Cur 10-3; heal Cur 1+1")
        assert hp(table) == [60, 52, 60, 55]


@each_system
def test_dice_are_rolled_once_for_a_whole_side_and_shown(campaign, system):
    with started(campaign, system) as table:
        rolled = table.apply("damage enemies 2d6+1")[0]
        total = int(rolled.removeprefix("2d6+1 rolls ").split()[0])
        assert 3 <= total <= 13 and hp(table) == [60, 60 - total, 60, 60 - total]


@each_system
def test_healing_a_side_leaves_its_fallen_down(campaign, system):
    with started(campaign, system) as table:
        do(table, "damage Rat 99; damage Cur 20; heal enemies 5")
        assert hp(table) == [60, 0, 60, 45]


@pytest.mark.parametrize("amount", ["3-6", "-2", "five", "2d", "500d6"])
def test_what_is_no_amount_is_refused(campaign, amount):
    with started(campaign, "clash") as table, pytest.raises(Refusal):
        table.do(f"damage Rat {amount}")


@each_system
def test_a_ward_is_lost_first_and_replaces_only_a_smaller_one(campaign, system):
    table = started(campaign, system)
    do(table, "ward Ines 5; ward Ines 10; ward Ines 7; damage Ines 4")
    with reopened(table) as table:
        assert (one(table, "Ines")["hp"], one(table, "Ines")["ward"]) == (60, 6)
        assert do(table, "damage Ines 10") == [
            "Ines takes 10 damage (56 HP left)",
            "Ines's ward takes 6 of it, and is gone",
        ]
        do(table, "ward Ines 9; ward Ines 0")
        assert (one(table, "Ines")["hp"], one(table, "Ines")["ward"]) == (56, 0)


@each_system
def test_a_ward_takes_the_blows_of_a_fight(campaign, system):
    with started(campaign, system) as table:
        do(table, "ward party 1000; ward enemies 1000")
        while table.state()["round"] < 3:
            table.do(sensible_line(table.battle))
        assert hp(table) == [60] * 4
        assert sum(fighter["ward"] for fighter in table.state()["fighters"]) < 4000
