"""How fast the bare clash engine plays: whole fights of four against four, with plain cards.

    python -m tests.benchmarks.engine [FIGHTS]

The figure is the time for each card die rolled, in calls of `random.randint` timed in the same run.
It includes opening each fight and choosing every card and target.
"""

import random
import sys
from time import process_time

from tracker.engine.clash.resolve.pairs import Pair
from tracker.engine.clash.system import SYSTEM
from tracker.engine.core.agenda import Stride
from tracker.engine.core.content.library import Library, Source
from tracker.engine.core.opening import prepare

BUDGET = 40
BATCH = 50
CARDS = {
    "cut": {"cost": 1, "dice": ["slash 3-6", "slash 2-6"]},
    "wall": {"cost": 1, "dice": ["block 3-7", "blunt 2-6"]},
    "jab": {"dice": ["pierce 1-4", "block 1-4"]},
    "duck": {"dice": ["evade 2-6", "pierce 1-4"]},
    "flurry": {"cost": 2, "dice": ["slash 3-7", "pierce 3-7", "blunt 2-6"]},
}
FIGHTER = {
    "hp": 60,
    "stagger": 30,
    "speed_dice": 2,
    "resist": {"slash": "weak", "blunt": "endured"},
    "stagger_resist": {"pierce": "endured"},
    "deck": ["cut", "cut", "cut", "wall", "wall", "jab", "jab", "duck", "flurry"],
    "count": 4,
}
MIRROR = {
    "cards": CARDS,
    "fighters": [FIGHTER | {"name": "Hero", "side": "party"}, FIGHTER | {"name": "Foe", "side": "enemies"}],
}


def mirror_fight():
    return prepare(SYSTEM, Source("mirror.toml", MIRROR), Library(SYSTEM.content, []))


def dice_in_a_fight(prepared, seed):
    battle = prepared.open(seed)
    while not battle.fight.result:
        battle.play_sensibly()
        battle.step(Stride.ROUND)
    return sum(event.rolled for event in battle.events if type(event) is Pair)


def seconds_for_a_randint(calls=20_000):
    began, randint = process_time(), random.randint
    for _ in range(calls):
        randint(1, 6)
    return (process_time() - began) / calls


def main(fights=2000):
    prepared = mirror_fight()
    dice, seconds, yardsticks = 0, 0.0, []
    # The two are timed by turns, so that a busy machine slows both alike.
    for first in range(0, fights, BATCH):
        yardsticks.append(seconds_for_a_randint())
        began = process_time()
        dice += sum(dice_in_a_fight(prepared, seed) for seed in range(first, min(first + BATCH, fights)))
        seconds += process_time() - began
    calls = seconds / dice / (sum(yardsticks) / len(yardsticks))
    print(f"{fights:,} fights, {dice / fights:.0f} card dice each, in {seconds:.2f} s of CPU time")
    print(f"{dice / seconds:,.0f} dice and {fights / seconds:,.0f} fights a second")
    print(f"{calls:.1f} calls of random.randint for each die (budget: {BUDGET})")
    return calls <= BUDGET


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
