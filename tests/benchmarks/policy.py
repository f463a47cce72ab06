"""How often the clash system's own chooser beats random play, in a mirror fight.

python -m tests.benchmarks.policy
"""

import random

from tests.benchmarks.engine import mirror_fight
from tracker.engine.clash import policy
from tracker.engine.clash.declare import declaring, hand
from tracker.engine.core.agenda import Stride
from tracker.engine.core.content.fields import OPPOSITE


def declare_at_random(battle, side, rng):
    """Any card that can be paid for, at any foe, on every die."""
    for fighter in battle.standing(side):
        while not hand.unable(battle, fighter) and (place := hand.empty_place(battle, fighter)):
            if not (playable := [slot for slot in hand.slots(battle, fighter) if not slot.why_not]):
                break
            slot, target = rng.choice(playable), rng.choice(battle.standing(OPPOSITE[side]))
            declaring.declare(battle, fighter, slot.card, target, place, slot.source, slot.position)


def wins_against_random_play(side, fights):
    prepared, rng, wins = mirror_fight(), random.Random(1), 0
    for seed in range(fights):
        battle = prepared.open(seed)
        for fighter in battle.fighters:
            fighter.aims = "weakest"
        battle.step(Stride.ROUND)
        while not battle.fight.result:
            policy.declare_for(battle, {fighter.id for fighter in battle.standing(side)})
            declare_at_random(battle, OPPOSITE[side], rng)
            battle.step(Stride.ROUND)
        wins += battle.fight.result.winner == side
    return wins


if __name__ == "__main__":
    for side in OPPOSITE:
        print(f"as the {side}, it wins {wins_against_random_play(side, 1000)} of 1,000")
