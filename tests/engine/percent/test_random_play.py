"""What must hold in this system, whatever commands come in whatever order."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from tests.engine.percent.support import duel, extra
from tests.stress.lines import any_line
from tests.support import shipped_encounters, shipped_only
from tracker.engine.core.errors import Refusal
from tracker.engine.core.secrecy import GM, TABLE, narrator_for
from tracker.engine.core.snapshot import copy, freeze
from tracker.engine.core.viewer import view
from tracker.table import Table


@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_gm_does_the_state_holds_and_nobody_has_two_turns(seed):
    rng = random.Random(seed)
    table = Table.open(shipped_encounters("percent")[seed % 2], shipped_only(), seed)
    ticks, rounds = Counter(), set()
    for _ in range(250):
        with suppress(Refusal):
            events = table.do(any_line(table.battle, rng, never=("end", "undo", "redo", "jump", "reroll")))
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


PASSIVES = [
    "When attacked, you may spend 1 MP to counterattack",
    "You may spend 1 MP to gain +2 to hit",
    "When hit, you may spend 1 MP to take half damage",
    "When hit, the attacker must pass a DC 12 Fortitude roll or take 1d4 damage",
    "At the end of your turn, an ally recovers 1d4 HP",
    "When you take damage, your next attack deals +10% damage",
    "When you die, inflict Burning on all enemies",
]
TRICKS = {
    "flurry": {"mp": 1, "targets": 2, "effects": ["Hits 2-3 times", "Drains half the damage dealt"]},
    "hex": {"cooldown": 1, "effects": ["The target loses its next turn", "Deals 2d6 fire damage"]},
    "rally": {"effects": ["All allies gain +2 to hit until your next turn", "Gain a ward of 5"]},
}


@pytest.mark.parametrize("dice", ["app", "real"])
def test_effects_hold_up_under_any_commands(dice):
    rng, armed = random.Random(1), {"hp": 400, "mp": 30, "passives": "knack", "abilities": list(TRICKS)}
    others = [extra("Ash", side="party", **armed), extra("Cur", **armed)]
    passives = {"knack": {"effects": PASSIVES}}
    table = duel(armed | {"dice": dice}, armed, others, passives=passives, abilities=TRICKS).table
    for _ in range(150):
        battle = table.battle
        lines = ["next", f"auto {rng.choice('abcd')}"]
        with suppress(Refusal):
            lines.append(any_line(battle, rng, never=("end", "jump", "remove")))
        lines += [f"accept {offer.fighter}" for offer in battle.fight.offers]
        if question := battle.fight.question:
            lines += [f"roll {question.fighter} 2" if question.faces else "pick 1"] * 4
        with suppress(Refusal):
            narrator_for(table.battle, TABLE).lines(table.do(rng.choice(lines)))
        battle = table.battle
        assert freeze(copy(battle)) == freeze(battle)
        assert all(0 <= one.mp <= one.max_mp for one in battle.fighters)
        assert all(one.sheet() for one in view(battle, GM).fighters)
    assert table.battle.fight.actions > 5
