"""The actions, conditions, targets and amounts of the vocabulary, by play."""

import pytest

from tests.engine.clash.effects.stage import NO_MOVES, Stage
from tracker.engine.core.errors import Refusal

HURT = {"starts_with": {"hp": 20, "stagger": 20, "light": 0}}
WEAK = {"resist": {"slash": "fragile"}, "stagger_resist": {"slash": "fragile"}}


def on_hit(text, **keys):
    return Stage(f"slash 5 [On Hit] {text}", **keys).hit()


def test_a_status_comes_this_round_or_the_next():
    stage = on_hit("Inflict 2 Fragile; gain 1 Haste next round")
    assert (stage.cur.statuses, stage.ada.statuses, stage.ada.next_statuses) == (
        {"fragile": 2},
        {},
        {"haste": 1},
    )
    assert (stage.do("round").cur.statuses, stage.ada.statuses) == ({}, {"haste": 1})


@pytest.mark.parametrize(
    ("text", "left"),
    [("Remove all Burn from target", 0), ("Halve target's Burn", 2), ("Target loses 1 Burn", 4)],
)
def test_stacks_are_taken_away(text, left):
    assert on_hit(text, cur={"starts_with": {"statuses": {"burn": 5}}}).cur.statuses.get("burn", 0) == left


def test_an_effect_s_damage_ignores_resistances():
    cur = on_hit("Deal 3 damage and 4 Stagger damage", cur=WEAK).cur
    assert (cur.hp, cur.stagger) == (37, 36)


def test_recovery_stops_at_the_maximum():
    ada = on_hit("Recover 3 HP and 99 Stagger; restore 2 Light", ada=HURT).ada
    assert (ada.hp, ada.stagger, ada.light) == (23, 50, 2)


def test_cards_are_drawn_discarded_and_added():
    stage = Stage(card="[On Use] Discard a card with the highest cost; add 2 Wall to hand; draw 1 Feint")
    stage.do("give a jab", "give a maul", "give a feint deck").hit()
    assert (stage.ada.hand, stage.ada.deck) == (["jab", "wall", "wall", "feint"], ["maul"])
    stage = Stage(card="[On Use] Discard all cards; draw 1 card", ada={"deck": ["jab"] * 9}).hit()
    assert (len(stage.ada.hand), len(stage.ada.deck)) == (1, 8)


def test_an_exhausted_card_does_not_go_back():
    stage = on_hit("Exhaust this card", ada={"moves": [], "deck": ["trick"] * 9})
    assert (stage.ada.exhausted, len(stage.ada.hand + stage.ada.deck)) == (["trick"], 8)
    stage = Stage(card="When discarded, exhaust this card", ada=NO_MOVES).do(
        "give a trick", "discard a trick"
    )
    assert (stage.ada.exhausted, stage.ada.deck) == (["trick"], [])


def test_coins():
    stage = on_hit("Gain 2 Positive coins; target gains 1 Negative coin")
    assert (stage.ada.positive, stage.cur.negative) == (2, 1)


@pytest.mark.parametrize(
    ("first", "card", "own", "theirs"),
    [
        ("+2 Power", "", [7, 5, 5], [2, 2, 2]),
        ("", "+1 Power", [6, 6, 6], [2, 2, 2]),
        ("", "Blunt dice gain +1 Power", [5, 6, 5], [2, 2, 2]),
        ("", "The last die gains +3 Power", [5, 5, 8], [2, 2, 2]),
        ("", "[On Use] The first 2 dice gain +1 Power", [6, 6, 5], [2, 2, 2]),
        ("[On Use] This die gains +1 Power", "", [6, 5, 5], [2, 2, 2]),
        ("[On Roll] Gain +1 Power", "", [6, 5, 5], [2, 2, 2]),
        ("[On Clash Win] Add +2 Power to the next die", "", [5, 7, 5], [2, 2, 2]),
        ("[On Clash Win] The next Slash die gains +2 Power", "", [5, 5, 7], [2, 2, 2]),
        ("[On Hit] Remaining dice gain +1 Power", "", [5, 6, 6], [2, 2, 2]),
        ("Reduce Power of target's current die by 1", "", [5, 5, 5], [1, 2, 2]),
        ("[On Clash Win] Target's next die loses 9 Power", "", [5, 5, 5], [2, 1, 2]),
        ("", "[Start of Clash] All of target's dice gain +1 Power", [5, 5, 5], [3, 3, 3]),
        ("This die is unaffected by Power", "+1 Power", [5, 6, 6], [2, 2, 2]),
        ("[On Clash Win] Destroy the target's next die", "", [5, 5, 5], [2, 2]),
        ("[On Clash Win] Destroy all of target's dice", "", [5, 5, 5], [2]),
        ("[On Clash Win] Destroy the next die on this card", "", [5, 5], [2, 2, 2]),
    ],
)
def test_which_dice_are_meant(first, card, own, theirs):
    stage = Stage([f"slash 5 {first}", "blunt 5", "slash 5"], card).clash("feint")
    assert (stage.rolls(), stage.rolls("cur")) == (own, theirs)


def test_an_evade_that_stays_is_not_the_next_die_and_does_not_pile_up_power():
    stage = Stage(["evade 5 [On Roll] +1 Power [On Clash Win] The next die gains +1 Power", "slash 1"])
    assert stage.clash("feint").rolls() == [6, 6, 6, 4]


def test_a_passive_s_next_die_is_whichever_comes_and_a_card_s_ends_with_it():
    text = "[On Hit] The next die gains +2 Power"
    assert Stage(ada={"passive": text}).hit().do("round").hit().rolls() == [5, 7]
    assert Stage(f"slash 5 {text}").hit().do("round").hit().rolls() == [5, 5]


def test_with_no_clash_the_target_s_dice_are_those_of_its_next_card():
    stage = Stage("slash 5 [On Hit] Destroy the target's next die").do("play c feint b").hit()
    assert stage.rolls("cur") == [2, 2]


def test_a_card_with_no_dice_speaks_of_its_user_s_dice_this_round():
    stage = Stage([], "All dice gain +2 Power", trick={"range": "instant"})
    assert stage.do("play a trick", "play a jab c", "round", "play a jab c", "round").rolls() == [6, 4]


@pytest.mark.parametrize(
    ("lasts", "rolls"), [("this round", [6, 4, 4]), ("next round", [4, 6, 4]), ("for the fight", [6, 6, 6])]
)
def test_how_long_a_change_lasts(lasts, rolls):
    stage = Stage(["block 1"], f"[Combat Start] All allies gain +2 Power {lasts}").do("play a trick c")
    assert stage.do(*["play b jab d", "round"] * 3).rolls("bo") == rolls


def test_an_aura_ends_with_its_bearer():
    stage = Stage(cur={"passive": "All enemies lose 1 Power"}).do("play b jab d", "round")
    assert stage.do("damage c 99", "play b jab d", "round").rolls("bo") == [3, 4]


@pytest.mark.parametrize(
    ("text", "limits"), [("Minimum +2", (5, 6)), ("Maximum +2", (3, 8)), ("Maximum -9", (3, 3))]
)
def test_a_die_s_minimum_and_maximum(text, limits):
    throw = Stage(f"slash 3-6 {text}").hit().battle.fight.clash.pairs[0].first
    assert (throw.low, throw.high) == limits


@pytest.mark.parametrize(
    ("dealt", "taken", "hp", "stagger"),
    [
        ("Deal +2 damage and Stagger damage", "", 14, 14),
        ("Deal +2 Stagger damage", "", 10, 14),
        ("[On Clash Win] Deal double damage", "", 20, 20),
        ("[On Clash Win] Target takes 1 more damage", "", 12, 10),
        ("", "When hit, take 2 less damage", 6, 10),
        ("", "Take 2 less damage from Blunt attacks", 10, 10),
        ("", "[On Clash Lose] Take half damage", 5, 5),
        ("", "All allies take 9 less Stagger damage", 10, 0),
        ("Deal +2 damage and Stagger damage", ["Take 1 more damage", "Take 10% less damage"], 14, 12),
    ],
)
def test_damage_is_added_to_then_scaled_then_resisted(dealt, taken, hp, stagger):
    cur = Stage(f"slash 5 {dealt}", cur=WEAK | {"passive": taken}).clash().cur
    assert (50 - cur.hp, 50 - cur.stagger) == (hp, stagger)


@pytest.mark.parametrize(
    ("text", "stagger"), [("Block dice deal +2 Stagger damage", 3), ("Deal +2 damage and Stagger damage", 1)]
)
def test_a_block_has_only_the_bonus_damage_that_names_it(text, stagger):
    cur = Stage("block 5", ada={"passive": text}).clash().cur
    assert (cur.hp, 50 - cur.stagger) == (50, stagger)


def test_speed_and_speed_dice():
    stage = on_hit("Target gains +4 Speed and 1 Speed Die next round")
    assert stage.do("round").table.state()["order"][0] == "Cur"
    assert stage.table.state()["fighters"][2]["speed_dice"] == 2
    assert stage.do("round").table.state()["order"][0] == "Ada"
    boss = Stage(cur={"boss": True, "passive": "[Round Start] Gain 1 Speed Die"})
    assert boss.table.state()["order"].count("Cur") == 2


def test_one_who_cannot_act_loses_its_card():
    stage = Stage("slash 5 [On Hit] Target cannot act this round").do("play c jab b").hit()
    assert stage.bo.hp == 50
    assert stage.do("round", "play c jab b", "round").bo.hp == 46


def test_usable_only_if():
    stage = Stage(card=["Usable only at 2+ Charge", "Usable only if target has Burn"])
    with pytest.raises(Refusal, match="Usable only at 2"):
        stage.do("play a trick c")
    with pytest.raises(Refusal, match="target has Burn"):
        stage.do("status a charge 2", "status d burn", "play a trick c")
    with pytest.raises(Refusal, match="target has Burn"):
        stage.do("play a trick d", "retarget a trick c")


@pytest.mark.parametrize(
    ("condition", "commands"),
    [
        ("target has 2+ Burn", ["status c burn 2"]),
        ("target is bleeding", ["status c bleed"]),
        ("HP is 50% or less", ["damage a 25"]),
        ("Speed is 7 or more", ["set a speed 7"]),
        ("slower than the target", ["set c speed 9"]),
        ("there are 2 or more cards in hand", ["give a jab", "give a jab"]),
        ("Wall is in hand", ["give a wall"]),
        ("target is Staggered", ["stagger c 99"]),
        ("not one-sided", ["play c jab a"]),
        ("not Singleton", ["give a jab", "give a jab deck"]),
        ("Emotion Level is 2 or higher", ["emotion party 2"]),
        ("the opposing die is a Block die", ["play c wall a"]),
        ("an ally has died", ["damage b 99"]),
        ("it is round 2", ["round"]),
    ],
)
def test_a_condition_holds_only_when_it_is_met(condition, commands):
    for before, power in (([], 0), (commands, 1)):
        stage = Stage(f"slash 5 If {condition}, +1 Power", ada={"moves": ["trick"]})
        assert stage.do(*before).hit().rolls() == [5 + power]


def test_a_price_is_paid_in_full_or_not_at_all():
    for held, left, stagger in ((1, 1, 45), (5, 1, 33), (9, 3, 27)):
        charged = {"starts_with": {"statuses": {"charge": held}}}
        stage = on_hit("Spend 2 Charge to deal 6 Stagger damage, up to three times", ada=charged)
        assert (stage.ada.statuses["charge"], stage.cur.stagger) == (left, stagger)


def test_nothing_is_paid_for_a_target_that_has_fallen():
    stage = on_hit("Spend 1 Light to inflict 2 Burn", cur={"hp": 1})
    assert stage.ada.light == 3


def test_a_chance_and_a_range_take_their_luck_from_the_fight():
    stage = Stage(["slash 1"] * 80, "[On Hit] 25% chance to gain 2-4 Haste", cur={"hp": 999}).hit()
    gains = [event.change for event in stage.events if event.tag == "clash.status"]
    assert set(gains) == {2, 3, 4}
    assert 10 <= len(gains) <= 30


@pytest.mark.parametrize(
    ("whom", "marked"),
    [
        ("self", "A"),
        ("the target", "C"),
        ("each other", "AC"),
        ("all allies", "AB"),
        ("all other allies", "B"),
        ("all enemies", "CD"),
        ("all other enemies", "D"),
        ("everyone else", "BCD"),
        ("5 random enemies", "CD"),
        ("the enemy with the lowest HP", "C"),
    ],
)
def test_targets(whom, marked):
    fighters = on_hit(f"Inflict 1 Burn to {whom}").battle.fighters
    assert "".join(one.name[0] for one in fighters if one.statuses == {"burn": 1}) == marked


def test_one_random_pick_gets_the_whole_list():
    picked = set()
    for seed in range(8):
        fighters = on_hit("Give 1 Strength and 2 Haste to a random ally", seed=seed).battle.fighters
        (lucky,) = (one for one in fighters if one.statuses)
        assert lucky.statuses == {"strength": 1, "haste": 2}
        picked.add(lucky.name)
    assert picked == {"Ada", "Bo"}


def test_a_mass_attack_s_target_is_every_opponent():
    stage = Stage(
        card="[On Use] Inflict 1 Haste; target loses 2 Light next round", trick={"range": "mass each"}
    )
    assert [one.statuses for one in stage.hit().battle.fighters] == [{}, {}, {"haste": 1}, {"haste": 1}]
    assert [one.light for one in stage.do("round").battle.fighters] == [3, 3, 1, 1]


@pytest.mark.parametrize(
    ("text", "burn"),
    [
        ("Inflict 2 Burn per Charge", 10),
        ("Inflict 1 Burn for every 2 Charge", 2),
        ("Inflict 2 Burn per Charge (max 3)", 3),
        ("Inflict 1 Burn for each enemy", 2),
        ("Inflict Burn equal to the roll", 6),
        ("Inflict Burn equal to the natural roll", 5),
        ("Inflict Burn equal to half the damage dealt", 6),
        ("Spend all Charge to inflict that much Burn", 5),
    ],
)
def test_amounts(text, burn):
    charged = {"starts_with": {"statuses": {"charge": 5, "strength": 1}}}
    assert on_hit(text, ada=charged, cur=WEAK).cur.statuses == {"burn": burn}


def test_a_share_of_a_large_bar_is_exact():
    stage = on_hit("If target's HP is above 50%, target recovers all HP", cur={"hp": 90_000})
    assert stage.cur.hp == 90_000
