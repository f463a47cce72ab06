"""B18 to B22 and B24, and what sentences leave behind them."""

import pytest

from tests.engine.zones.arena import fight, npc, pc, setup

SPELLS = """
[spells.ward]
mp = 5
duration = "scene"
effects = "Until this spell ends, the target gains a +2 bonus to Defense."
[spells.unweave]
effects = "The target is no longer affected by any spells with a duration of Scene."
"""


def warded():
    game = fight(pc(), pc("Oda"), npc(), top=SPELLS)
    game("force cast Kit ward Oda")
    assert game.defenses("Oda")[0] == 10
    return game


@pytest.mark.parametrize(
    "ending", ["damage Kit 99", "remove Kit", "force cast Rat unweave Oda", "dismiss Oda ward"]
)
def test_b18_a_scene_spell_ends_with_its_caster_a_dispel_or_a_dismissal(ending):
    game = warded()
    game(ending)
    assert game.defenses("Oda")[0] == 8


def test_b18_it_lasts_from_round_to_round_and_cast_again_it_replaces_itself():
    game = warded()
    game("round", "round", "force cast Kit ward Oda")
    assert (game.defenses("Oda")[0], len(game["Oda"].granted)) == (10, 1)


def test_b18_it_never_reaches_the_partys_sheet(saga):
    saga.fight("start", "force cast Kit ward Oda", "end", top=SPELLS)
    assert saga.sheet()["Oda"].granted == saga.fight()["Oda"].granted == []


def flier():
    return fight(pc(), npc(more='flying = true, affinities.fire = "vulnerable"'))


def test_b19_melee_from_the_ground_cannot_reach_a_flying_creature():
    game = flier()
    game.refuses("attack Kit Rat sword", "[Ff]lying")
    game("attack Kit Rat bow")


def test_b19_flying_is_off_in_crisis():
    flier()("damage Rat 25", "attack Kit Rat sword")


def test_b19_damage_to_which_it_is_vulnerable_grounds_it_for_the_rest_of_the_round():
    game = flier()
    game("damage Rat 2 fire", "roll Kit 1 2", "attack Kit Rat sword", "round")
    game.refuses("attack Kit Rat sword", "[Ff]lying")


def test_b20_a_companion_acts_on_its_owners_turn_and_follows_the_skill_level():
    hound = pc("Hound", 'rank = "companion", owner = "Kit", skill_level = 3, attributes.mig = 10')
    game = fight(pc(more="level = 11"), hound, npc())
    assert (game["Hound"].max_hp, game["Hound"].turns_left) == (3 * 10 + 5, 0)
    assert "= 6" in game("roll Hound 1 2", "attack Hound Rat sword")
    assert game["Kit"].turns_left == 0


def test_b21_a_new_feeling_replaces_its_opposite(saga):
    sheet = saga.sheet("bond Kit Mill loyalty", "bond Kit Mill affection", "bond Kit Mill mistrust")
    bond = sheet["Kit"].bonds[-1]
    assert (sorted(bond.feelings), bond.strength) == (["affection", "mistrust"], 2)


def test_b22_each_pc_gains_a_point_as_a_villain_enters_which_a_hidden_one_does_when_revealed():
    assert fight(pc(), npc(more='villain = "minor"'))["Kit"].fp == 4
    game = fight(pc(), npc(), npc("Count", 'villain = "major", hidden = true'))
    assert game["Kit"].fp == 3
    game("reveal Count", "hide Count", "reveal Count")
    assert game["Kit"].fp == 4


def test_switch_villain_entrance():
    assert fight(pc(), npc(more='villain = "minor"'), top="rules.villain_entrance = false")["Kit"].fp == 3


def test_b22_a_pc_with_no_points_gains_one_as_a_session_begins(saga):
    sheet = saga.sheet("set Kit fp 0", "session Oda", "pick 1")
    assert (sheet["Kit"].fp, sheet["Oda"].fp) == (1, 3)


GEAR = "[shields.lid]\ndefense_bonus = 2\n[armors.mail]\ndefense = 11"


def test_b24_the_equipment_action_takes_a_turn_and_swaps_anything_but_armor():
    game = fight(top=GEAR)
    game.refuses("equip Kit armor mail", "[Aa]rmor")
    game("equip Kit shield lid")
    assert (game.defenses("Kit")[0], game["Kit"].turns_left) == (10, 0)
    setup(top=GEAR)("equip Kit armor mail")


def test_b24_losing_hp_is_no_damage_and_ignores_affinities():
    game = fight(top='[spells.wither]\neffects = "The target loses 10 Hit Points."', first="enemies")
    game("guard Rat", "roll Kit 4 7", "force cast Kit wither Rat")
    assert game.lost("Rat") == 10


BURNING = """
[statuses.burning]
turns = 2
effects = ["At the end of your turn, you suffer 3 fire damage.", "You suffer a -1 penalty to Defense."]
[attacks.torch]
effects = "The target suffers Burning."
"""


def test_a_gms_own_status_is_inflicted_counts_and_wears_off():
    game = fight(top=BURNING)
    game("roll Kit 4 7", "force attack Kit Rat torch")
    assert game.defenses("Rat")[0] == 7
    game("act Rat", "next", "act Kit", "act Rat", "next", "act Kit", "act Rat")
    assert (game.lost("Rat"), game.defenses("Rat")[0]) == (7 + 3 + 3, 8)


def test_gear_consumables_and_hazards_take_sentences():
    top = """hazards = [{ name = "Fumes", effects = "The target suffers poisoned." }]
    [accessories.charm]
    effects = "You are immune to poisoned."
    [consumables.oil]
    ip = 1
    effects = "The target gains Resistance to fire damage until the end of the scene."
    """
    game = fight(pc(more='accessories = "charm"'), npc(), top=top)
    game("inventory Kit oil Kit", "damage Kit 10 fire", "round")
    assert (game.lost("Kit"), list(game["Kit"].statuses), list(game["Rat"].statuses)) == (5, [], ["poisoned"])


def test_damage_by_hand_tells_of_crisis():
    assert "Rat is in Crisis" in fight()("damage Rat 40")


def test_a_fallen_absorber_stays_down():
    game = fight(pc(), npc(more='affinities.fire = "absorbing"'), npc("Bat"))
    game("damage Rat 99", "force damage Rat,Bat 10 fire")
    assert game["Rat"].down


def test_a_shard_has_one_of_five_types():
    fight().refuses("inventory Kit shard Rat type dark", "earth")


def test_an_attack_with_no_damage_deals_no_high_roll():
    game = fight(top='[attacks.taunt]\ndamage = "none"\ninflicts = "shaken"')
    game("roll Kit 4 7", "force attack Kit Rat taunt")
    assert (game.lost("Rat"), list(game["Rat"].statuses)) == (0, ["shaken"])
