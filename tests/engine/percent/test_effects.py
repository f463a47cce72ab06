"""Sentences in play. Wren deals 27 with a plain hit, and the Bandit 10."""

import pytest

from tests.engine.percent.support import duel, extra, hit
from tracker.engine.core.errors import Refusal
from tracker.engine.core.legal import legal_actions
from tracker.engine.core.snapshot import copy, freeze
from tracker.engine.percent.rules.forecast import forecast


def using(*effects, wren=None, others=(), bandit=None, **keys):
    """Wren has 20 MP, and one ability: Trick."""
    wren = {"mp": 20, "abilities": "trick"} | (wren or {})
    return duel(wren, bandit, others, abilities={"trick": {"effects": list(effects), **keys}})


def having(*effects, who="wren", **keys):
    return duel(
        **{who: {"mp": 20, "passives": "knack"}}, passives={"knack": {"effects": list(effects)}}, **keys
    )


def struck(fight):
    return hit(fight, attacker="Bandit", target="Wren")


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("+20% fire damage", 33),
        ("Deals 5 extra damage", 32),
        ("Deals double damage", 54),
        ("Deals 150% of KNW as fire damage", 30),
        ("Deal 12 ice damage", 12),
        ("Hits three times", 81),
        ("Strikes twice, dealing half damage", 26),
        ("[On Hit] Deal 4 fire damage", 31),
        ("Deals double damage to Burning targets", 27),
        ("Deals no damage", 0),
        ("Spend 5 MP to deal +10% damage", 30),
        ("!Deals double damage", 27),
    ],
)
def test_an_attack_deals_what_its_sentence_and_its_forecast_say(text, damage):
    fight = using(text)
    before = freeze(fight.battle)
    assert forecast(fight.battle, fight["Wren"], fight["Bandit"], "trick").damage == damage
    assert freeze(fight.battle) == before
    hit(fight, "trick")
    assert fight.lost("Bandit") == damage


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("Take 20% less physical damage", 21),
        ("Takes 20% less energy damage", 27),
        ("Reduce all damage taken by 3", 24),
        ("Takes half damage from attacks", 13),
        ("Immune to physical damage", 0),
        ("When hit, 100% chance to take no damage", 0),
        ("While below half HP, take half damage", 27),
    ],
)
def test_a_passive_guards(text, damage):
    fight = having(text, who="bandit")
    hit(fight)
    assert fight.lost("Bandit") == damage


def test_the_working_names_each_modifier():
    passives = {"rage": {"effects": ["+10% damage", "+2 to hit"]}, "hide": {"effects": "Take 2 less damage"}}
    fight = duel({"passives": "rage"}, {"passives": "hide", "defenses": {"physical": 80}}, passives=passives)
    log = fight("roll Wren 10", "roll Bandit 1", "attack Wren Bandit")
    assert "Wren attacks Bandit with Long Sword: 10 + 5 Swords + 1 DEX + 2 Rage = 18" in log
    assert "Bandit takes 30 × 80% − 2 = 22 damage (78 HP left) with Rage +10%, Hide −2 taken" in log


def test_the_players_read_no_name_of_an_enemys_passive():
    fight = having("Attacks against you have -2 to hit", "Take 2 less damage", who="bandit")
    told = " ".join(fight.for_players("roll Wren 20", "roll Bandit 1", "attack Wren Bandit"))
    assert "− 2 effect" in told
    assert "Knack" not in told


def test_an_ability_costs_mp():
    fight = using(mp=15)
    hit(fight, "trick")
    assert [fight.state["fighters"][0][key] for key in ("mp", "max_mp")] == [5, 20]
    fight("round")
    (trick,) = (one for one in legal_actions(fight.battle, fight["Wren"]) if one.kind == "use")
    assert (trick.cost, trick.blocked_by.kind) == ("15 MP", "mp")
    with pytest.raises(Refusal, match="costs 15 MP, and Wren has 5"):
        hit(fight, "trick")


@pytest.mark.parametrize("written", [{"cooldown": 2}, {"effects": ["Cooldown: 2 turns"]}])
def test_a_cooldown_sits_out_that_many_turns(written):
    fight = duel({"abilities": "trick"}, abilities={"trick": written})
    hit(fight, "trick")
    for _ in range(2):
        fight("round")
        with pytest.raises(Refusal, match="has to wait"):
            hit(fight, "trick")
    fight("round")
    hit(fight, "trick")
    assert fight.lost("Bandit") == 54


def test_each_hit_has_its_own_rolls_and_the_price_is_paid_once():
    fight = using(hits=3, mp=5)
    fight("roll Wren 10 1 10", "roll Bandit 1 20 1", "attack Wren Bandit trick")
    assert (fight.lost("Bandit"), fight["Wren"].mp) == (54, 15)


def test_a_drain_heals_its_user():
    fight = using("Drains half the damage dealt", "Steal 4 MP", bandit={"mp": 3}, mp=10)
    fight("damage Wren 30")
    hit(fight, "trick")
    assert (fight.lost("Wren"), fight["Wren"].mp, fight["Bandit"].mp) == (17, 13, 0)


@pytest.mark.parametrize("text", ["Heals 20 HP", "The target recovers 20 HP", "Restore 20 HP to an ally"])
def test_a_flat_heal_is_for_an_ally_and_raises_the_fallen(text):
    fight = using(text, others=[extra("Ash", side="party")])
    fight("damage Ash 100", "use Wren trick Ash")
    assert fight["Ash"].hp == 20


@pytest.mark.parametrize(("dodge", "lost"), [(1, 15), (30, 30)])
def test_an_ability_that_harms_and_helps_helps_its_user_on_a_hit(dodge, lost):
    fight = using(stat="pow", percent=10, heals=50)
    fight("damage Wren 30", f"attack Wren Bandit trick hit 20 dodge {dodge}")
    assert fight.lost("Wren") == lost


def test_an_ability_can_inflict_without_damage():
    fight = using(damage="none", inflicts="burning")
    fight("roll Bandit 1")
    hit(fight, "trick")
    assert (fight.lost("Bandit"), fight.statuses("Bandit")) == (0, ["burning"])


def test_an_effect_asks_for_a_real_die_and_is_saved_half_way():
    fight = using("Inflict Burning (DC 15) and recover 5 MP", mp=10, bandit={"dice": "real"})
    hit(fight, "trick")
    assert "Fortitude against Burning" in fight.battle.fight.question.prompt
    assert freeze(copy(fight.battle)) == freeze(fight.battle)
    fight("roll Bandit 14")
    assert (fight["Bandit"].affliction("burning").dc, fight["Wren"].mp) == (15, 15)


@pytest.mark.parametrize(("die", "lost"), [(11, 37), (12, 27)])
def test_a_sentence_can_call_for_a_roll(die, lost):
    fight = using("The target must pass a DC 12 Fortitude roll or take 10 damage")
    fight(f"roll Bandit {die}")
    hit(fight, "trick")
    assert fight.lost("Bandit") == lost


def test_a_counter_takes_no_turn_waits_for_every_hit_and_is_not_countered():
    knack = {"knack": {"effects": "When attacked, counterattack"}}
    fight = duel(
        {"passives": "knack"}, {"passives": "knack"}, passives=knack, abilities={"brand": {"hits": 2}}
    )
    fight("roll Bandit 20", "roll Wren 1")
    log = hit(fight, "brand")
    assert [line.split()[1] for line in log if "attack" in line] == ["attacks", "attacks", "makes"]
    assert (fight.lost("Wren"), fight["Bandit"].turn) == (10, "waiting")


def test_you_may_costs_no_key_and_is_taken_by_one():
    fight = having("When hit, you may spend 5 MP to counterattack")
    struck(fight)
    assert (fight.battle.fight.question, fight.lost("Bandit")) == (None, 0)
    fight("roll Wren 20", "roll Bandit 1", "accept Wren")
    assert (fight.lost("Bandit"), fight["Wren"].mp) == (27, 15)


def test_an_offer_that_changes_the_attack_plays_it_again():
    fight = having("You may spend 5 MP to deal +50% damage")
    hit(fight)
    assert fight.lost("Bandit") == 27
    fight("accept Wren")
    assert (fight.lost("Bandit"), fight["Wren"].mp, fight.battle.fight.offers) == (42, 15, [])


def test_the_app_takes_an_offer_that_is_worth_it():
    fight = having("When hit, you may counterattack", who="bandit")
    hit(fight)
    assert any("free attack" in line for line in fight("auto"))


def test_a_lasting_change_counts_until_it_ends_and_can_be_dismissed():
    fight = using("Gain +10 POW for 2 turns")
    fight("use Wren trick")
    powers = []
    for _ in range(3):
        fight("round")
        powers.append(fight.state["fighters"][0]["stats"]["pow"])
    assert powers == [40, 40, 30]
    fight("use Wren trick", "dismiss Wren")
    assert fight.state["fighters"][0]["stats"]["pow"] == 30


def test_the_next_attack_is_only_the_next():
    fight = using("Your next attack deals double damage")
    fight("use Wren trick", "round")
    hit(fight)
    fight("round")
    hit(fight)
    assert fight.lost("Bandit") == 81


def test_a_stance_lasts_until_the_next_turn():
    fight = using("Until your next turn, when you are attacked, counterattack")
    fight("use Wren trick")
    assert any("free attack" in line for line in struck(fight))
    fight("round")
    assert not any("free attack" in line for line in struck(fight))


def test_a_status_has_sentences_of_its_own():
    hexed = {"turns": 2, "effects": ["Loses 5 HP at the start of each turn", "Takes double damage"]}
    fight = duel(statuses={"hexed": hexed})
    fight("status Bandit hexed")
    hit(fight)
    fight("next")
    assert fight.lost("Bandit") == 59


def test_a_weapons_sentences_need_the_weapon():
    sword = {"percent": 90, "effects": "Deals 5 extra damage"}
    fight = duel(weapons={"long_sword": sword})
    fight("free attack Wren Bandit mind_spike hit 20 dodge 1")
    assert fight.lost("Bandit") == 16
    hit(fight)
    assert fight.lost("Bandit") == 48


def test_one_roll_is_changed_against_each_target_alone():
    fight = using("+5 to hit against Asleep targets", others=[extra("Ash")], targets=2)
    fight("status Ash asleep", "roll Wren 4", "attack Wren Bandit,Ash trick dodge 12,12")
    assert (fight.lost("Bandit"), fight.lost("Ash")) == (0, 27)


def test_a_taunt_holds_its_victim():
    fight = using("Taunt the target for 1 turn", others=[extra("Ash", side="party")])
    hit(fight, "trick")
    with pytest.raises(Refusal, match="has to attack Wren"):
        hit(fight, attacker="Bandit", target="Ash")


def test_a_threshold_and_a_last_stand():
    fight = having(
        "When you fall below half HP, gain Warded", "Once per fight, when you would fall, survive with 1 HP"
    )
    fight("damage Wren 50")
    assert fight.statuses("Wren") == ["warded"]
    fight("damage Wren 99")
    assert fight["Wren"].hp == 1


def test_a_reminder_is_shown_when_it_matters():
    fight = having("[On Hit] The target drops whatever it is holding")
    assert any(line.startswith("Reminder: Wren, Knack") for line in hit(fight))


def test_the_forecast_weighs_what_is_left_to_chance():
    fight = using("25% chance to deal double damage", "Cannot be dodged")
    assert forecast(fight.battle, fight["Wren"], fight["Bandit"], "trick").expected == pytest.approx(33.75)


def test_the_app_heals_when_that_is_worth_more_than_a_blow():
    fight = using("Heals 40 HP", mp=5)
    fight("damage Wren 70", "auto Wren")
    assert (fight["Wren"].hp, fight["Wren"].mp) == (50, 15)


def test_a_passive_raises_a_maximum():
    wren = having("+10 max HP", "Maximum MP is increased by 5")["Wren"]
    assert (wren.hp, wren.max_hp, wren.max_mp) == (90, 90, 25)


def test_damage_over_time_stays_on_its_target_for_its_turns():
    fight = using("The target takes 5 damage each turn for 2 turns")
    hit(fight, "trick")
    fight("round", "round", "round")
    assert (fight.lost("Bandit"), fight.lost("Wren")) == (37, 0)


def test_healing_over_time_is_for_whoever_it_is_used_on():
    fight = using("Heals 10 HP per turn for 3 turns", others=[extra("Ash", side="party")])
    fight("damage Ash 50", "use Wren trick Ash", *["round"] * 5)
    assert fight.lost("Ash") == 20


@pytest.mark.parametrize(("kind", "mp"), [("fire", 15), ("ice", 20), ("", 20)])
def test_damage_that_the_gm_types_is_heard_with_its_type(kind, mp):
    fight = having("When you take fire damage, lose 5 MP")
    fight(f"damage Wren 4 {kind}")
    assert fight["Wren"].mp == mp
