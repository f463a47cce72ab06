"""What a table remembers from step to step changes no play, and no number on the screen."""

import random
from contextlib import suppress

import pytest

from tests.engine.encounters.stage import Stage, passive_of_the_rat
from tests.pitfalls.cast import fighter
from tests.stress.lines import any_line
from tests.support import sensible_line, shipped_encounters, shipped_only
from tracker.engine.core.command import perform
from tracker.engine.core.errors import Refusal
from tracker.engine.core.secrecy import GM
from tracker.engine.core.snapshot import copy, freeze
from tracker.engine.core.viewer import view
from tracker.table import Table


def numbers(seen):
    """Everyone's, with the odds of all that they have."""
    found = []
    for one in seen.fighters:
        ids = [held.id if seen.system == "percent" else (held.table, held.id) for held in one.sheet().hand]
        found += [one.numbers(), *(seen.odds.best(one.id, id) for id in ids)]
    return found


def step(table, line):
    forgetful = copy(table.battle)
    table.do(line)
    if line.split()[0] in ("auto", "next"):
        perform(forgetful, line)
        assert freeze(forgetful) == freeze(table.battle), line
    assert numbers(table.view(GM)) == numbers(view(copy(table.battle), GM)), line


def play(path, seed, steps):
    """Gives after how many steps something was remembered."""
    table, rng, remembering = Table.open(path, shipped_only(), seed), random.Random(seed), 0
    for _ in range(steps):
        with suppress(Refusal):
            step(table, any_line(table.battle, rng) if rng.random() < 0.3 else sensible_line(table.battle))
            remembering += bool(table.battle.memo)
    return remembering


@pytest.mark.parametrize(
    "path", shipped_encounters("percent") + shipped_encounters("zones"), ids=lambda path: path.stem
)
def test_in_a_shipped_fight_with_corrections(path):
    assert play(path, 1, 40) > 10


@pytest.mark.parametrize(
    ("system", "sentence"),
    [
        ("zones", "You gain a +2 bonus to Defense during even rounds"),
        ("zones", "While you are in Crisis, you gain a +2 bonus to Defense"),
        ("percent", "While wounded, gain +5 DEX"),
    ],
)
def test_with_a_number_that_play_alone_changes(system, sentence):
    table, had = Stage(system, **passive_of_the_rat(system, sentence)).table, set()
    while not table.battle.fight.result and table.record.step < 40:
        step(table, sensible_line(table.battle))
        had |= {one.numbers() for one in table.view(GM).fighters if one.side == "enemies"}
    assert len(had) > 1


def test_with_a_level_that_is_gained_by_an_answer():
    passives = {"seasoned": {"effects": ["You gain a bonus to Defense equal to your level"]}}
    fighters = [fighter("zones", "Ines", "party", passives=["seasoned"]), fighter("zones", "Rat", "enemies")]
    stage = Stage("zones", passives=passives, fighters=fighters)
    level = stage["Ines"].level
    for line in ("set Ines xp 9", "scene", "scene", "scene", "pick 1"):
        step(stage.table, line)
    assert stage["Ines"].level == level + 1
