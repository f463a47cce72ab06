"""The odds of a clash, against a model written in icepool and against the engine's own play."""

from functools import cache
from math import sqrt

import pytest
from icepool import Die

from tests.analysis.support import answer, call, duel, saved
from tests.engine.clash.support import declared
from tracker.analysis.odds.calculate import Budget, calculate, sample
from tracker.analysis.odds.matchup import aimed, supposed
from tracker.engine.core.agenda import Stride
from tracker.engine.core.snapshot import copy

KEYS = ("expected_hp_loss", "expected_stagger_loss", "staggered", "killed")
ATTACKS = ("slash", "pierce", "blunt")


def figures(campaign, path, *more):
    result = answer(campaign, "odds", path, "Ines", "mine", "Rat", "theirs", *more)
    return result, [[side[key] for key in KEYS] for side in result["fighters"]]


def by_icepool(cards, bars, weak_to=None):
    """C14 to C19 for plain dice. `bars` is (HP, Stagger) for each, and the second fighter may be weak."""

    def parsed(die):
        kind, roll = die.split()
        low, high = map(int, roll.split("-"))
        return kind, Die(range(low, high + 1))

    def after(now, who, hp=0, stagger=0, kind=None):
        times = 1 if kind is None else 2 if now[who][1] == 0 else 1.5 if (who, kind) == (1, weak_to) else 1
        lost = int(hp * times), int(stagger * times)
        own = tuple(
            max(0, min(most, was - less)) for most, was, less in zip(bars[who], now[who], lost, strict=True)
        )
        return (own, now[1]) if who == 0 else (now[0], own)

    @cache
    def clash(hands, now):
        hands = tuple(hand if all(own) else () for hand, own in zip(hands, now, strict=True))
        if not any(hands) or not all(hp for hp, _ in now):
            return Die([now])
        if not all(hands):
            who = 0 if hands[0] else 1
            (kind, die), rest = parsed(hands[who][0]), tuple(hand[1:] for hand in hands)
            if kind not in ATTACKS:
                return clash(rest, now)
            return die.map(lambda roll: clash(rest, after(now, 1 - who, roll, roll, kind)))
        kinds, dice = zip(*(parsed(hand[0]) for hand in hands), strict=True)

        def pair(*rolls):
            won = None if rolls[0] == rolls[1] else int(rolls[1] > rolls[0])
            stays = [
                kinds[who] == "evade" and (won == who or (won is None and kinds[1 - who] != "evade"))
                for who in (0, 1)
            ]
            rest = tuple(hand if stay else hand[1:] for hand, stay in zip(hands, stays, strict=True))
            if won is None:
                return clash(rest, now)
            roll, margin = rolls[won], abs(rolls[0] - rolls[1])
            if kinds[won] == "evade":
                return clash(rest, after(now, won, stagger=-roll))
            if kinds[won] == "block":
                return clash(rest, after(now, 1 - won, stagger=margin))
            blow = margin if kinds[1 - won] == "block" else roll
            return clash(rest, after(now, 1 - won, blow, blow, kinds[won]))

        return dice[0].map(lambda one: dice[1].map(lambda two: pair(one, two)))

    ends = clash(tuple(map(tuple, cards)), bars)
    found = []
    for who, (hp, stagger) in enumerate(bars):
        left, poise = ends.marginals[who].marginals
        found.append([hp - left.mean(), stagger - poise.mean(), poise.probability(0), left.probability(0)])
    return [pytest.approx([float(one) for one in side]) for side in found]


@pytest.mark.parametrize(
    ("mine", "theirs", "bars"),
    [
        (["slash 1-6"], ["pierce 1-6"], ((50, 50), (50, 50))),
        (["slash 3-6", "blunt 2-6"], ["block 2-5", "pierce 1-4"], ((50, 50), (50, 50))),
        (["block 1-8", "block 1-4"], ["block 2-5", "evade 1-6"], ((50, 6), (50, 6))),
        (["pierce 1-4", "slash 2-7", "slash 1-6"], ["blunt 2-4", "evade 1-6"], ((50, 50), (50, 9))),
        (["evade 1-4", "slash 2-5"], ["evade 1-4", "blunt 1-6"], ((50, 5), (50, 5))),
        (["slash 3-7", "slash 3-7", "slash 1-4"], ["blunt 2-8", "blunt 2-8"], ((9, 5), (40, 8))),
        (["slash 1-6", "pierce 1-6", "blunt 1-6"], ["pierce 1-5", "block 1-3"], ((4, 20), (11, 20))),
    ],
)
def test_the_odds_are_those_that_icepool_works_out(campaign, mine, theirs, bars):
    first, second = ({"hp": hp, "stagger": stagger} for hp, stagger in bars)
    second |= {"resist": {"slash": "weak"}, "stagger_resist": {"slash": "weak"}}
    result, found = figures(campaign, duel(campaign, {"dice": mine}, {"dice": theirs}, first, second))
    assert result["exact"]
    assert found == by_icepool((mine, theirs), bars, weak_to="slash")


BLEEDS = {"dice": ["slash 2-6 [On Hit] Inflict 2 Bleed", "blunt 1d4+1 [On Clash Win] Recover 2 HP"]}
MIXED = {"dice": ["pierce 1-6", "evade 1-5", "slash 2-4"]}
CASES = {
    "added die": ({"dice": ["slash 2-6 [On Hit] Add a Blunt die (1-4) to this card"]}, MIXED),
    "marks": (
        {"dice": ["slash 2-6 [On Hit] Mark the target", "slash 1-4 Gain +3 Power against marked enemies"]},
        MIXED,
    ),
    "effects": (BLEEDS, MIXED),
    "power": ({"dice": ["slash 1-4", "slash 1-4"], "effects": "[On Use] Gain 2 Strength"}, MIXED),
    "ranged": ({"range": "ranged", "dice": ["pierce 1-6", "pierce 2-5"]}, MIXED),
    "mass sum": ({"range": "mass sum", "dice": ["blunt 6-14"]}, MIXED),
    "mass each": ({"range": "mass each", "dice": ["blunt 2-7", "slash 1-6"]}, MIXED),
    "counter": (BLEEDS, {"dice": ["block 1-4", "counter slash 1-6"]}),
    "destroy": ({"dice": ["slash 1-6 [On Clash Win] Destroy the opponent's next die", "blunt 1-4"]}, MIXED),
}


@pytest.mark.parametrize("case", CASES)
def test_the_exact_odds_are_what_many_sampled_clashes_come_to(case):
    bout = declared(*CASES[case], first={"hp": 9, "stagger": 7}, second={"hp": 12, "stagger": 7})
    matchup = supposed(bout.battle, bout.battle.fighters[0], "attack", bout.battle.fighters[1], "answer")
    exact, sampled = calculate(matchup), sample(matchup, 1500)
    assert exact.samples is None
    for who in (0, 1):
        for truth, found, error in zip(
            exact.figures(who), sampled.figures(who), sampled.errors(who), strict=True
        ):
            assert found == pytest.approx(truth, abs=2 * error)


@pytest.mark.parametrize("case", ["effects", "power", "ranged", "destroy", "added die", "marks"])
def test_the_odds_are_what_the_fight_itself_plays(case):
    bout = declared(*CASES[case], first={"hp": 30, "stagger": 7}, second={"hp": 12, "stagger": 7})
    odds = calculate(
        supposed(bout.battle, bout.battle.fighters[0], "attack", bout.battle.fighters[1], "answer")
    )
    losses, fights = 0, 600
    for seed in range(fights):
        battle = copy(bout.battle)
        battle.fight.chance.reseed(seed)
        while not battle.fight.result and (battle.fight.phase == "declare" or battle.active()):
            battle.step(Stride.STEP)
        losses += 12 - battle.fighters[1].hp
    assert losses / fights == pytest.approx(
        odds.figures(1).expected_hp_loss, abs=4 * sqrt(odds.bars[2].variance / fights)
    )


def test_five_against_four_is_certain(campaign):
    _, found = figures(campaign, duel(campaign, "slash 5", "slash 4", second={"hp": 5, "stagger": 9}))
    assert found == [[0, 0, 0, 0], [5, 5, 0, 1]]


def test_a_card_that_is_aimed_meets_what_its_target_has_declared():
    bout = declared("slash 5", "block 3").do("unplay a")
    ines, rat = (fighter.id for fighter in bout.battle.fighters)
    assert calculate(aimed(copy(bout.battle), ines, "attack", rat)).figures(1).expected_hp_loss == 2
    bout.do("unplay b")
    assert calculate(aimed(copy(bout.battle), ines, "attack", rat)).figures(1).expected_hp_loss == 5


def test_too_many_outcomes_are_sampled_and_say_their_error():
    bout = declared(BLEEDS, MIXED)
    matchup = supposed(bout.battle, bout.battle.fighters[0], "attack", bout.battle.fighters[1], "answer")
    odds = calculate(matchup, Budget(effort=100, samples=200))
    assert odds.samples == 200
    assert 0 < odds.errors(1).expected_hp_loss < 1


def test_a_save_gives_the_odds_from_full_bars_unless_asked_for_now(campaign):
    save = saved(campaign, duel(campaign, "slash 5", "slash 4"), "start; set b hp 3")
    assert figures(campaign, save)[1][1] == [5, 5, 0, 0]
    assert figures(campaign, save, "--now")[1][1] == [3, 5, 0, 1]


def test_the_report_names_the_reminders_that_it_ignored(campaign):
    path = duel(campaign, "slash 1-6 [On Hit] The lamps flicker", "block 1-4")
    said = call(campaign, "odds", path, "a", "mine", "b", "theirs").stdout
    assert "Exact, from full bars" in said
    assert "Ignored the reminder: [On Hit] The lamps flicker" in said


def test_a_wrong_card_is_named_with_the_nearest(campaign):
    result = call(campaign, "odds", duel(campaign, "slash 5", "slash 4"), "Ines", "mien", "Rat", "theirs")
    assert result.exit_code == 1
    assert "mine" in result.stderr.lower()
