"""P2, P3 and P8 to P11."""

import pytest

from tests.engine.percent.support import duel, hit


def test_the_great_fire_slash_example():
    fight = duel(bandit={"defenses": {"physical": 80, "fire": 100}})
    assert "Bandit takes 30 × 80% + 6 × 100% = 30 damage (70 HP left)" in hit(fight, "great_fire_slash")
    assert fight.lost("Bandit") == 30


def test_p2_a_long_sword_deals_90_percent_of_pow():
    fight = duel()
    hit(fight)
    assert fight.lost("Bandit") == 27


@pytest.mark.parametrize(("rules", "damage"), [({}, 15), ({"unarmed_percent": 30}, 9)])
def test_p2_unarmed_is_half_of_pow_and_is_rolled_with_unarmed(rules, damage):
    fight = duel(wren={"weapon": None, "skills": {"swords": 5, "unarmed": 2}}, rules=rules)
    log = fight("roll Wren 10", "attack Wren Bandit dodge 1")
    assert "Wren attacks Bandit unarmed: 10 + 2 Unarmed + 1 DEX = 13" in log
    assert fight.lost("Bandit") == damage


def test_p3_a_pow_weapon_with_a_knw_ability_counts_as_unarmed():
    fight = duel()
    log = fight("roll Wren 10", "attack Wren Bandit mind_spike dodge 1")
    assert "Wren attacks Bandit with Mind Spike: 10 + 0 Unarmed + 1 DEX = 11" in log
    assert fight.lost("Bandit") == 20 * (50 + 30) // 100


def test_p3_a_knw_weapon_serves_a_knw_ability():
    fight = duel(wren={"weapon": "wand"})
    hit(fight, "mind_spike")
    assert fight.lost("Bandit") == 20 * (70 + 30) // 100


@pytest.mark.parametrize(("switch", "percent"), [("pow weapon", 70), ("any mismatch", 50)])
def test_p3_a_knw_weapon_with_a_pow_ability_goes_by_the_switch(switch, percent):
    fight = duel(wren={"weapon": "wand"}, rules={"counts_as_unarmed": switch})
    hit(fight, "great_fire_slash")
    assert fight.lost("Bandit") == 30 * (percent + 10 + 20) // 100


def test_p8_every_bonus_is_added_type_by_type():
    fight = duel(wren={"armor": "gloves"}, armors={"gloves": {"bonus": {"fire": 10}}})
    fight("bonus Wren 50 ice")
    log = fight("attack Wren Bandit great_fire_slash hit 9 dodge 1 bonus 20")
    assert (
        "Bandit takes 36 × 100% + 9 × 100% + 15 × 100% = 60 damage (40 HP left) with Gloves +10% fire" in log
    )


def test_p8_a_bonus_serves_one_attack():
    fight = duel()
    fight("bonus Wren 10", "attack Wren Bandit hit 1 dodge 2", "round")
    hit(fight)
    assert fight.lost("Bandit") == 27


def test_p8_a_type_that_falls_below_zero_takes_nothing_from_the_others():
    fight = duel()
    fight("attack Wren Bandit great_fire_slash hit 9 dodge 1 bonus -500")
    assert fight.lost("Bandit") == 6


@pytest.mark.parametrize(
    ("weapon", "ability", "damage"),
    [("long_sword", "", 27 * 0.5), ("wand", "", 14 * 2), ("wand", "pebbles", 14 * 0.5)],
    ids=["POW meets Physical", "KNW meets Energy", "an ability names the other"],
)
def test_p9_normal_damage_meets_the_defense_of_its_stat(weapon, ability, damage):
    fight = duel(
        wren={"weapon": weapon, "abilities": ["pebbles"]},
        bandit={"defenses": {"physical": 50, "energy": 200}},
        abilities={"pebbles": {"stat": "knw", "defense": "physical"}},
    )
    hit(fight, ability)
    assert fight.lost("Bandit") == int(damage)


def test_p9_an_element_meets_only_its_own_defense():
    fight = duel(bandit={"defenses": {"physical": 0, "energy": 0, "fire": 150}})
    hit(fight, "great_fire_slash")
    assert fight.lost("Bandit") == 9


def test_p9_typed_damage_from_the_gm_meets_the_defense_too():
    fight = duel(bandit={"defenses": {"physical": 50, "fire": 150}})
    log = fight("damage Bandit 10 fire", "damage Bandit 10 normal", "damage Bandit 10")
    assert log[0] == "Bandit takes 10 × 150% = 15 damage (85 HP left)"
    assert fight.lost("Bandit") == 15 + 5 + 10


@pytest.mark.parametrize(("ranks", "taken"), [(2, 90 - 20 - 10), (30, 0)])
def test_p10_armor_and_skills_add_their_points_to_no_less_than_zero(ranks, taken):
    fight = duel(
        bandit={"defenses": {"physical": 90}, "armor": "mail", "skills": {"toughness": ranks}},
        armors={"mail": {"defenses": {"physical": -20}}},
        skills={"toughness": {"defenses": {"physical": -5}}},
    )
    hit(fight)
    assert fight.state["fighters"][1]["defenses"]["physical"] == taken
    assert fight.lost("Bandit") == 27 * taken // 100


def test_p11_27_at_80_percent_is_21():
    fight = duel(bandit={"defenses": {"physical": 80}})
    hit(fight)
    assert fight.lost("Bandit") == 21


def test_p11_fractions_are_kept_until_the_total():
    fight = duel(wren={"stats": {"pow": 13, "dex": 14}}, bandit={"defenses": {"physical": 50}})
    assert "Bandit takes 13 × 50% + 2.6 × 100% = 9 damage (91 HP left)" in hit(fight, "great_fire_slash")


def test_p11_the_rounding_is_exact_where_floats_fall_short():
    assert int(100 * 0.29) == 28
    fight = duel(wren={"stats": {"pow": 100, "dex": 14}}, weapons={"long_sword": {"percent": 29}})
    hit(fight)
    assert fight.lost("Bandit") == 29


def test_a_quick_attack_needs_no_stats_or_weapon():
    fight = duel(wren={"defenses": {"fire": 50}}, bandit={"attack": "12 Fire +3"})
    log = fight("roll Bandit 10", "attack Bandit Wren dodge 1")
    assert "Bandit attacks Wren: 10 + 0 Unarmed + 3 mod = 13" in log
    assert fight.lost("Wren") == 6
