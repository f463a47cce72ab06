"""Commands mean what was typed."""

import pytest

from tests.pitfalls.cast import do, each_system, one, started
from tracker.engine.core.command import split


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("note Door #2 is the mimic", "note Door #2 is the mimic"),
        ("Say #1 fan # a comment", "Say #1 fan"),
        ("force tag a #2 3", "force tag a #2 3"),
        ("damage a 5 #ouch", "damage a 5"),
        ("#note to self", ""),
        ("# note #2", ""),
    ],
)
def test_in_free_text_only_a_hash_before_a_space_starts_a_comment(line, meant):
    assert " ".join(split(line)) == meant


@each_system
def test_a_sign_changes_a_value_that_cannot_be_negative(campaign, system):
    with started(campaign, system) as table:
        for line, hp in [("-20", 40), ("+5", 45), ("+99", 60), ("7", 7), ("−99", 0)]:
            table.do(f"set Rat hp {line}")
            assert one(table, "Rat")["hp"] == hp


def test_where_it_can_be_the_sign_is_part_of_the_number(campaign):
    with started(campaign, "zones") as table:
        do(table, "set Rat accuracy_bonus +2; set Rat accuracy_bonus -1")
        assert table.battle.fighters[1].accuracy_bonus == -1
