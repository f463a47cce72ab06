"""Seeded fights of every kind of card, with a GM who corrects things at random."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from tests.engine.clash.support import Bout, foe, hero
from tracker.engine.clash.content.tables import ClashRules
from tracker.engine.clash.resolve import actions
from tracker.engine.core.commands.corrections import switch_values
from tracker.engine.core.errors import Refusal
from tracker.engine.core.snapshot import copy, freeze

CARDS = {
    "mix": {"cost": 1, "dice": ["evade 1-6", "slash 1d4+1 [On Hit] Inflict 2 Bleed", "block 1-6"]},
    "shot": {
        "range": "ranged",
        "dice": ["pierce 2-6 [On Clash Win] Destroy the opponent's next die", "pierce 1-4"],
    },
    "guard": {
        "dice": ["counter blunt 2d3", "counter evade 1-6", "block 1-4"],
        "effects": "The lamps flicker",
    },
    "wave": {"cost": 2, "range": "mass each", "dice": ["blunt 2-7", "block 1-4", "slash 2-5"]},
    "flood": {"range": "mass sum", "dice": ["blunt 4-12"], "recharge": 2},
    "tea": {"range": "instant", "effects": "[On Use] Deal 3 Stagger damage to the target"},
    "mantle": {"transform": ["shot", "wave"]},
}
DECK = ["mix", "mix", "shot", "guard", "wave", "tea", "cut", "jab", "wall"]
TABLES = {
    "abnormality_pages": {"ember": {"allies": "[Round Start] Gain 1 Fairy"}, "thorn": {"color": "red"}},
    "floors": {"attic": {"abnormality_pages": ["ember", "thorn"], "ego": ["flood", "mantle"]}},
    "egos": {"shift": {"pages": ["flood"], "keeps": "She still believes in it"}},
    "floor": "attic",
    "enemy_floor": "attic",
}
STEPS = ["next", "next", "die", "die", "auto all", "auto", "round"]
MEDDLING = (
    "play {a} {n}; play {a} {n} {b}; force play {a} {n} {b}; force unplay {a}; force retarget {a} 1 {b}; "
    "pair {a} 1 {b}; damage {a} {n}{n}; heal {a} {n}; stagger {a} {n}{n}; set {a} stagger {n}; destroy {a}; "
    "power {a} {n}; remove {a}; add Rat; add Boss; order {a} {n}; set {a} speed {n}; set {a} speed_dice {n}; "
    "set {a} dice real; set {a} dice app; coins {a} 9; emotion party {n}; ego a; set {a} form none; "
    "set {a} form mantle; set {a} boss yes; set {a} boss no; status {a} haste {n}; status {a} immobilized; "
    "tag {a} x 2; discard {a}; draw {a}; give {a} flood ego; undo"
)


def random_fight(seed):
    rng = random.Random(seed)
    rules = {name: rng.choice(switch_values(ClashRules, name)) for name in ClashRules.model_fields}
    body = {"hp": 40, "stagger": 14, "speed": "1-6", "speed_dice": 2, "deck": DECK}
    fighters = hero(ego="shift", **body), hero("Oren", **body), foe(**body), foe("Boss", boss=True, **body)
    return Bout(*fighters, cards=CARDS, seed=seed, rules=rules, **TABLES).do("start"), rng


def cards_of(battle, fighter):
    """Its own nine, wherever they are."""
    if fighter.form and fighter.form.rounds_left:
        return Counter(fighter.form.hand + fighter.form.deck)
    played = [action.card for action in actions.live(battle, fighter) if action.source == "hand"]
    return Counter(fighter.hand + fighter.deck + played)


@pytest.mark.parametrize("seed", range(12))
def test_no_correction_at_any_moment_breaks_a_fight(seed):
    fight, rng = random_fight(seed)
    for _ in range(120):
        letters = [fighter.letter for fighter in fight.battle.fighters] or ["a"]
        command = rng.choice(rng.choice([STEPS, MEDDLING.split("; ")]))
        if fight.battle.fight.question and rng.random() < 0.7:
            command = "auto all"
        with suppress(Refusal):
            fight.do(command.format(a=rng.choice(letters), b=rng.choice(letters), n=rng.randint(1, 4)))
        battle = fight.battle
        assert fight.json and freeze(copy(battle)) == fight.frozen
        for fighter in battle.fighters:
            assert 0 <= fighter.stagger <= fighter.max_stagger and 0 <= fighter.light <= fighter.max_light
            assert cards_of(battle, fighter) == Counter(DECK)
    assert fight.lines(players=True)


@pytest.mark.parametrize("seed", range(6))
def test_a_fight_is_the_same_by_the_die_by_the_step_and_by_the_round(seed):
    def played(step):
        fight, _ = random_fight(seed)
        declared_in = 0
        while not (state := fight.battle.fight).result:
            if state.question or declared_in < state.round:
                declared_in = declared_in if state.question else state.round
                fight.do("auto all")
            else:
                fight.do(step)
        return fight.lines()

    assert played("die") == played("next") == played("round")
