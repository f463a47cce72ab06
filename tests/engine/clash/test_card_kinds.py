"""Ranged, mass, counter, instant and single-use cards."""

import pytest

from tests.engine.clash.support import Bout, duel, foe, hero
from tracker.engine.clash.declare import declaring
from tracker.engine.clash.resolve import resolving
from tracker.engine.core.errors import RuleRefusal


def ranged(dice):
    return {"range": "ranged", "dice": dice}


def test_mass_resolves_first_then_ranged_then_melee():
    cards = {"shot": ranged("pierce 2"), "wave": {"range": "mass sum", "dice": "blunt 3"}}
    fighters = hero(speed=6), hero("Oren", moves="shot"), hero("Tam", speed=1, moves="wave"), foe()
    fight = Bout(*fighters, cards=cards).do("start; play a cut d; play b shot d; play c wave; round")
    assert fight.actors == ["Tam", "Oren", "Ines"]


def test_a_melee_attack_that_beats_a_ranged_one_deals_nothing_and_goes_to_the_back():
    fight = duel(ranged("pierce 2"), "slash 5, blunt 1")
    assert fight.rolls == ["pierce 2 v slash 5", "blunt 1", "slash 5"]
    assert fight.attacker.lost == (6, 6)


def test_a_block_that_beats_a_ranged_die_deals_no_stagger_damage():
    fight = duel(ranged("pierce 2"), "block 5")
    assert (fight.attacker.lost, fight.defender.coins) == ((0, 0), (1, 0))


@pytest.mark.parametrize("loser", ["slash 2", ranged("slash 2")])
def test_a_ranged_die_that_wins_hits(loser):
    assert duel(ranged("pierce 5"), loser).defender.lost == (5, 5)


def mass_attack(kind, roll, *answers, **keys):
    """A mass attack on one foe for each answer, and on one more who has no card."""
    cards = {"wave": {"range": kind, "dice": roll}} | {f"card{n}": card for n, card in enumerate(answers)}
    foes = [foe(f"Rat {n}", speed=6, moves=f"card{n}") for n in range(len(answers))]
    fight = Bout(hero(moves="wave", **keys), *foes, foe("Idle"), cards=cards).do("start; play a wave")
    for letter in "bcd"[: len(answers)]:
        fight.do(f"play {letter} 1 a")
    return fight


def test_mass_sum_must_beat_the_whole_card_and_then_destroys_it():
    fight = mass_attack("mass sum", "blunt 6", "slash 2, block 3", "slash 3, slash 3", "slash 7").do("round")
    assert [one.hp_lost for one in (fight.b, fight.c, fight.d, fight.e)] == [6, 0, 0, 6]
    assert fight.attacker.hp_lost == 3 + 3 + 7


def test_mass_each_goes_die_against_die_and_destroys_those_that_it_beats():
    fight = mass_attack("mass each", "blunt 4, blunt 4, blunt 4", "slash 4, block 3").do("round")
    assert (fight.b.hp_lost, fight.c.hp_lost) == (8, 12)
    assert fight.rolls[-1] == "slash 4"


def test_a_mass_die_is_rolled_once_for_all_and_keeps_its_power():
    fight = mass_attack("mass sum", "blunt 1-20", "slash 1", dice="real").do("power a 2; round")
    assert fight.do("roll a 9").rolls == ["blunt 11 v slash 1", "blunt 11"]
    assert sum(pair.rolled for pair in fight.pairs) == 2


def test_counter_dice_meet_a_one_sided_attack_and_a_winner_stays_for_that_card_only():
    cards = {"two": "slash 2, slash 3", "guard": "counter blunt 4, counter block 9"}
    fight = Bout(hero(speed_dice=3, moves="two"), foe(moves="guard"), cards=cards)
    fight.do("start; play b guard; play a two; play a two; play a two; round")
    assert fight.rolls == [
        *("slash 2 v blunt 4", "slash 3 v blunt 4"),
        *("slash 2 v block 9", "slash 3 v block 9"),
        *("slash 2", "slash 3"),
    ]
    assert fight.attacker.hp_lost == 8


def test_a_counter_die_that_loses_is_spent():
    assert duel("slash 5, slash 5", "counter blunt 4").rolls == ["slash 5 v blunt 4", "slash 5"]


def test_counter_dice_stay_out_of_a_clash():
    assert duel("slash 5, slash 5", "block 1, counter blunt 9").rolls == ["slash 5 v block 1", "slash 5"]


def test_the_staggered_lose_their_counter_dice():
    fight = duel("slash 5, slash 5", "counter blunt 1, counter blunt 9", second={"stagger": 5})
    assert fight.rolls == ["slash 5 v blunt 1", "slash 5"]


def test_an_instant_is_used_as_it_is_declared_and_takes_no_speed_die():
    fight = Bout(hero(deck=["tea"], moves="cut"), foe(), cards={"tea": {"range": "instant", "cost": 2}})
    fight.do("start; play a cut; play a tea")
    assert (fight.a.light, fight.a.hand, fight.a.deck) == (0, [], ["tea"])
    assert fight.do("round").rolls == ["slash 4"]


def test_a_single_use_card_does_not_return_once_used_but_does_if_it_is_lost():
    fight = Bout(hero(deck=["bomb"]), foe(), cards={"bomb": {"single_use": True, "dice": "blunt 3"}})
    assert fight.do("start; play a bomb; stagger a 99").a.deck == ["bomb"]
    fight.do("round; round; play a bomb; round")
    assert (fight.a.hand, fight.a.deck, fight.a.exhausted) == ([], [], ["bomb"])


def test_a_single_use_move_is_declared_once():
    cards = {"bomb": {"single_use": True, "dice": "blunt 3"}}
    fight = Bout(hero(moves="bomb", speed_dice=2), foe(), cards=cards).do("start; play a bomb")
    with pytest.raises(RuleRefusal, match="declared already"):
        fight.do("play a bomb")
    assert fight.do("round").a.moves == []


@pytest.mark.parametrize(
    ("card", "lost"),
    [
        ("slash 4, slash 4", (0, 8)),
        ("counter slash 4", (0, 4)),
        ({"range": "mass sum", "dice": "slash 2"}, (3, 0)),
    ],
)
def test_clash_now_plays_just_those_two_cards_and_leaves_the_round_open(card, lost):
    fight = Bout(hero(moves="mine"), foe(moves="three"), cards={"mine": card, "three": "blunt 3"})
    battle = fight.do("start").battle
    ines, rat = battle.fighters
    mine = declaring.declare(battle, ines, "mine", rat if battle.facts["mine"].aimed else None)
    resolving.clash_now(battle, mine, declaring.declare(battle, rat, "three", ines))
    assert (fight.a.hp_lost, fight.b.hp_lost) == lost
    assert (battle.fight.round, battle.fight.queue) == (1, [])
