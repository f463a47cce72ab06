"""What must hold in this system, whatever commands come in whatever order."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from tests.stress.lines import any_line
from tests.support import shipped_encounters, shipped_only
from tracker.engine.core.errors import Refusal
from tracker.engine.core.secrecy import GM, TABLE, narrator_for
from tracker.engine.core.snapshot import copy, freeze
from tracker.table import Table


@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_gm_does_the_state_holds_and_nobody_has_two_turns(seed):
    luck = random.Random(seed)
    table = Table.open(shipped_encounters("percent")[seed % 2], shipped_only(), seed)
    ticks, rounds = Counter(), set()
    for _ in range(250):
        with suppress(Refusal):
            events = table.do(any_line(table.battle, luck, never=("end", "undo", "redo", "jump", "reroll")))
            present = max(rounds, default=0)
            for event in events:
                if event.tag == "round":
                    rounds.add(present := event.number)
                elif event.tag == "percent.suffered":
                    ticks[present, event.fighter, event.status] += 1
            for players in (False, True):
                narrator_for(table.battle, TABLE if players else GM).lines(events)
        battle = table.battle
        assert freeze(copy(battle)) == freeze(battle)
        assert sorted(battle.fight.order) == sorted(battle.by_id)
        assert all(0 <= one.hp <= one.max_hp for one in battle.fighters)
    assert len(rounds) > 1
    assert set(ticks.values()) <= {1}
