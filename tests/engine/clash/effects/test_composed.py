"""Sentences put together at random from the vocabulary, and then played."""

import random

import pytest

from tests.engine.clash.effects.lexicon import LEXICON
from tests.engine.clash.effects.stage import Stage
from tracker.engine.core.agenda import Stride
from tracker.engine.core.snapshot import copy
from tracker.engine.effects.reading import read

ON_A_CARD = """[On Use]|[On Hit]|[On Clash Win]|[On Clash Lose]|[Combat Start]|[Start of Clash]|[On Roll]
When hit,|On kill,|On stagger,"""
ELSEWHERE = """|[On Discard]|[Battle Start]|[Round Start]|[Round End]|When Staggered,|On death,
When an ally dies,|[Combat Start] This round, on hit,|Once per fight, when hit,
[After Use]|[On Clash Tie]|When damaged,|When an ally is hit,|When an enemy dies,
When the Emotion Level rises,|When you gain an ailment,|When inflicting Burn,|When healed,|When attacked,
After being attacked,|When drawn,|[On Exhaust]|When an enemy is damaged,|When an ally wins a clash,"""
CONDITIONS = """|||if target has Burn,|if HP is 80% or less,|if Speed is 4 or more,|if one-sided,
if Singleton,|if there are 2 or more cards in hand,|unless target is Staggered,
at Emotion Level 1 or higher,|50% chance to
spend 1 Charge to|spend all Light to|if it is a Slash die,|if the opposing die is Evade,|discard a card to"""
ACTIONS = """{who} gain {n} Burn|{who} gain {n} Bleed next round|{who} gain {n} Charge|{who} gain {n} Hex
{who} take {n} damage|{who} take {n} Stagger damage|{who} recover {n} HP|{who} recover {n} Stagger
{who} restore {n} Light|{who} lose {n} Light next round|{who} draw {n} cards|{who} discard {n} cards
{who} gain +{n} Power|{who} lose {n} Power this round|{who} gain +{n} max next round|{who} deal +{n} damage
{who} take {n} less damage|{who} take 50% more damage this round|{who} gain +{n} Speed|{who} lose 1 Speed Die
{who} gain {n} Negative coins|{who} cannot act this round|{who} lose all Burn|add Jab to hand
exhaust this card|the next die gains +{n} Power|target's next die loses {n} Power
destroy target's next die|destroy all dice
the last die gains +{n} min|inflict Burn equal to the roll|recover HP equal to the damage dealt
gain 1 Strength per Charge|steal {n} Light|ignore Power|Stagger the target
{who} become immune to Burn this round|{who} cannot be targeted next round|{who} cannot be Staggered
{who} take no damage this round|{who} lose all ailments|trigger Burn on {who}|cancel the next card of {who}
reuse this die (up to 2 times)|{who} gain a Counter die (Slash, 2-6)|return this card to hand after 1 round
return this card to hand|lower the cost of this card by {n}|raise the cost of all cards in hand by {n}
add a copy of this card to the deck|exhaust all cards in hand|you may gain {n} Charge|kill the target
all dice gain '[On Hit] Inflict 1 Bleed' this round|gain {n} Charge per hit taken this round
add a Blunt die (1-4) to this card|mark {who}|{who} exhaust a random card in their hand|draw {n} Melee cards
this die becomes Pierce|that fighter takes {n} damage|{who} lose a random ailment
use this card again on a random enemy|use the remaining dice against a random enemy"""
WHO = "you|target|all allies|all other allies|all enemies|2 random enemies|a random ally|everyone|an ally"


def pick(rng, choices):
    return rng.choice(choices.replace("\n", "|").split("|"))


def sentence(rng, place):
    while True:
        trigger = pick(rng, ON_A_CARD + "||" + ELSEWHERE)
        operations = [
            pick(rng, ACTIONS).format(who=pick(rng, WHO), n=pick(rng, "1|2|3|1-4|X"))
            for _ in range(rng.randint(1, 2))
        ]
        text = " ".join(f"{trigger} {pick(rng, CONDITIONS)} {', then '.join(operations)}".split())
        if read(text.replace("Hex", "Oath"), LEXICON, place).automatic:
            return text


def random_stage(seed):
    rng = random.Random(seed)

    def some(place, count):
        return [sentence(rng, place) for _ in range(count)]

    def card():
        kinds = rng.choices(["slash", "blunt", "block", "evade", "counter pierce"], k=rng.randint(0, 3))
        reach = rng.choice(["melee", "melee", "ranged", "mass each", "mass sum"]) if kinds else "instant"
        dice = [f"{kind} 2-9 {sentence(rng, 'die')}" for kind in kinds]
        return {"dice": dice, "effects": some("card", 1), "range": reach, "cost": 1}

    def fighter():
        deck = ["one", "two", "three"] * 3
        return {
            "passive": some("passive", 3),
            "moves": [],
            "deck": deck,
            "speed_dice": 2,
            "boss": seed % 2 == 0,
        }

    stage = Stage(
        cards={"one": card(), "two": card(), "three": card()},
        statuses={"hex": {"effects": some("status", 2), "decay": "-1"}},
        abnormality_pages={"tide": {"allies": some("passive", 1), "enemies": some("passive", 1)}},
        ada=fighter(),
        cur=fighter(),
        seed=seed,
    )
    is_open(stage)
    return stage.do("page party tide", "status a,d hex 3")


def is_open(stage):
    """Whether the fight goes on, once its questions are answered."""
    while stage.battle.fight.question:
        twin = copy(stage.battle)
        twin.fight.answers.append(twin.fight.question.options[0].id)
        twin.settle()
        assert stage.do("pick 1").battle.fight == twin.fight
    return not stage.battle.fight.result


@pytest.mark.parametrize("seed", range(40))
def test_any_automatic_sentences_play_together(seed):
    stage = random_stage(seed)
    for _ in range(4):
        for side in ("party", "enemies"):
            if is_open(stage) and stage.battle.fight.phase == "declare":
                stage.do(f"auto {side}")
        if is_open(stage):
            twin = copy(stage.battle)
            twin.step(Stride.ROUND)
            assert stage.do("round").battle.fight == twin.fight == copy(twin).fight
        for one in stage.battle.fighters:
            assert 0 <= one.hp <= one.max_hp
            assert 0 <= one.stagger <= one.max_stagger
            assert 0 <= one.light <= one.max_light
    assert not stage.reminders
    assert "Quirk" not in stage.log(players=True)


MOMENTS = {
    "[On Use]": 1,
    "[Combat Start]": 1,
    "[Start of Clash]": 1,
    "[On Roll]": 2,
    "[On Clash Win]": 1,
    "[On Clash Lose]": 1,
    "[On Hit]": 1,
    "When hit,": 1,
    "On kill,": 0,
}
TRUTHS = {
    "": 1,
    "if Speed is 6,": 1,
    "if target has Haste,": 0,
    "unless one-sided,": 1,
    "spend 9 Light to": 0,
}
REACHED = {"you": "a", "target": "c", "all allies": "ab", "all enemies": "cd", "all other allies": "b"}
RESULTS = {
    "gain {n} Bind": lambda one: one.statuses.get("bind", 0),
    "gain {n} Burn next round": lambda one: one.next_statuses.get("burn", 0),
    "take {n} damage": lambda one: -one.hp,
    "take {n} Stagger damage": lambda one: -one.stagger,
    "gain {n} Positive coins": lambda one: one.positive,
    "add {n} Jab to their hand": lambda one: len(one.hand),
}


def test_a_sentence_does_its_action_to_its_target_each_time_that_its_condition_holds():
    rng, dice = random.Random(3), ["slash 5", "slash 1"]
    cards = {"duo": {"dice": ["blunt 3", "blunt 3"]}}
    plain = Stage(dice, cards=cards).clash("duo").battle.fighters
    for _ in range(80):
        when, test, who, operation = (rng.choice([*parts]) for parts in (MOMENTS, TRUTHS, REACHED, RESULTS))
        size = rng.randint(1, 4)
        text = f"{when} {test} {who} {operation.format(n=size)}"
        stage = Stage(dice, text, cards=cards).clash("duo")
        for one, before in zip(stage.battle.fighters, plain, strict=True):
            due = size * MOMENTS[when] * TRUTHS[test] * (one.letter in REACHED[who])
            assert RESULTS[operation](one) - RESULTS[operation](before) == due, text
