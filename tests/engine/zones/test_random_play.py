"""What must hold in this system, whatever commands come in whatever order."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from tests.stress.lines import any_line
from tests.support import shipped_encounters, shipped_only
from tracker.engine.core.errors import Refusal
from tracker.engine.core.snapshot import copy, freeze
from tracker.engine.zones.content.terms import ATTRIBUTES, DIE_SIZES
from tracker.engine.zones.rules import stats
from tracker.table import Table


def assert_sound(battle):
    fight = battle.fight
    assert freeze(copy(battle)) == freeze(battle)
    for one in battle.fighters:
        assert 0 <= one.hp <= one.max_hp and 0 <= one.mp <= one.max_mp and 0 <= one.ip <= one.max_ip
        assert min(one.fp, one.up, one.money, one.xp) >= 0 and 0 <= one.stress <= 3
        assert one.retired or one.stress < 3
        assert all(stats.die(battle, one, name) in DIE_SIZES for name in ATTRIBUTES)
    if battle.under_way:
        assert battle.standing("party") and battle.standing("enemies")
        played = [id for id in fight.played if id in battle.by_id]
        to_come = battle.order()[len(played) :]
        assert Counter(one.id for one in to_come) == +Counter({f.id: f.turns_left for f in battle.fighters})
        assert battle.active() is next(iter(to_come), None)
    assert fight.question or not fight.agenda
    assert fight.question or not fight.replay


@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_gm_does_the_points_and_the_turns_add_up(seed):
    rng, done = random.Random(seed), set()
    table = Table.open(shipped_encounters("zones")[seed % 2], shipped_only(), seed)
    for _ in range(250):
        with suppress(Refusal):
            line = (
                "undo 5" if table.battle.fight.result and rng.random() < 0.3 else any_line(table.battle, rng)
            )
            table.do(line)
            done.add(line.split()[0])
        assert_sound(table.battle)
    assert len(done) > 20
