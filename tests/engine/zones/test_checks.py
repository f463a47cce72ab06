"""Checks, attacks and damage: B1 to B6."""

import pytest

from tests.engine.zones.arena import fight, npc, pc, setup
from tracker.engine.core.errors import FileError
from tracker.engine.zones.rules import stats


def test_b1_an_attribute_is_a_d6_to_a_d12():
    assert setup(pc(more='attributes = { dex = "d12" }'), npc())["Kit"].dex == 12
    with pytest.raises(FileError, match="d6, d8, d10 or d12"):
        setup(pc(more="attributes = { dex = 7 }"), npc())


def test_b1_hp_follow_the_base_die_and_rolls_the_current_one():
    game = fight()
    game("status Kit weak", "status Kit shaken", "roll Kit 3 7")
    assert (game["Kit"].max_hp, game["Kit"].max_mp) == (45, 45)
    game.refuses("attack Kit Rat", "MIG d6 shows 1 to 6, not 7")


def test_b2_dice_4_and_7_plus_1_against_12_hit_for_17():
    game = fight(pc(more="accuracy_bonus = 1"), npc(more="defense = 12"))
    assert game("roll Kit 4 7", "attack Kit Rat").splitlines()[1:] == [
        "Kit attacks with Sword: DEX 4 + MIG 7 + 1 = 12",
        "  hits Rat (Def 12): HR 7 + 10 = 17 physical (33 HP left)",
    ]
    assert game.lost("Rat") == 17


def test_b2_two_6s_are_a_critical_against_20_for_14():
    game = fight(pc(), npc(more="defense = 20"))
    log = game("roll Kit 6 6", "attack Kit Rat bow")
    assert "CRITICAL" in log and "opportunity" in log
    assert game.lost("Rat") == 14


def test_b2_two_5s_against_11_miss():
    game = fight(pc(), npc(more="defense = 11"))
    assert "misses Rat" in game("roll Kit 5 5", "attack Kit Rat")
    assert game.lost("Rat") == 0


def test_b2_a_fumble_fails_whatever_the_total_and_gives_only_a_pc_a_point():
    game = fight(pc(more="accuracy_bonus = 20"), npc())
    assert "FUMBLE" in game("roll Kit 1 1", "attack Kit Rat")
    game("roll Rat 1 1", "attack Rat Kit")
    assert (game.lost("Rat"), game["Kit"].fp, game["Rat"].fp) == (0, 4, 0)


def test_b2_in_a_contest_a_critical_outranks_any_total_and_a_fumble_is_below_any():
    game = setup(pc(), npc(more="initiative = 20"))
    assert "The party goes first" in game("roll Kit 6 6", "roll Rat 8 7", "start")
    game = setup(pc(more="initiative = 20"), npc())
    assert "The enemies go first" in game("roll Kit 1 1", "roll Rat 1 2", "start")


def test_a_test_takes_no_turn_and_works_before_the_fight():
    game = setup()
    assert "= 10 v 10, success" in game("roll Kit 4 6", "test Kit DEX+Insight 10")
    game = fight()
    assert "= 9 v 10, failure" in game("roll Kit 4 6", "test Kit dex+ins 10 mod -1")
    assert game.state["active"] == "Kit"
    game.refuses("test Kit dex", "two attributes")


def test_b3_martial_armor_fixes_defense_and_bonuses_still_add():
    game = fight(pc(more='armor = "diving_plate", shield = "hatch_cover"'), npc())
    game("status Kit slow")
    assert game.defenses("Kit") == (13, 8)


def test_b3_a_spell_goes_against_magic_defense():
    game = fight(pc(), npc(more="defense = 20, attributes = { ins = 6 }"))
    game("roll Kit 2 4", "cast Kit spark Rat")
    assert game.lost("Rat") == 19


def test_b3_multi_is_one_roll_against_each_target():
    game = fight(pc(), npc("Soft"), npc("Hard", "defense = 12"), npc("Third"))
    game.refuses("attack Kit Soft,Hard,Third sweep", "2 targets at most")
    game.refuses("attack Kit Soft,Hard sword", "1 target at most")
    game("roll Kit 4 6", "attack Kit Soft,Hard sweep")
    assert (game.lost("Soft"), game.lost("Hard")) == (11, 0)


@pytest.mark.parametrize(
    ("affinity", "hp"),
    [("neutral", 15), ("vulnerable", 0), ("resistant", 23), ("immune", 30), ("absorbing", 40)],
)
@pytest.mark.parametrize("how", [["damage Rat 15 fire"], ["roll Kit 4 5", "cast Kit spark Rat extra -5"]])
def test_b4_15_fire_at_30_of_40_hp(affinity, hp, how):
    game = fight(pc(), npc(more=f'hp = 40, starts_with.hp = 30, affinities.fire = "{affinity}"'))
    game(*how)
    assert game["Rat"].hp == hp


@pytest.mark.parametrize(
    ("own", "worn", "result"),
    [
        ("immune", "absorbing", "absorbing"),
        ("vulnerable", "immune", "immune"),
        ("resistant", "immune", "immune"),
        ("vulnerable", "resistant", "neutral"),
        ("resistant", "resistant", "resistant"),
    ],
)
def test_b4_two_affinities_to_one_type(own, worn, result):
    kit = pc(more=f'affinities.ice = "{own}", accessories = "charm"')
    game = setup(kit, npc(), top=f'accessories.charm.affinities.ice = "{worn}"')
    assert stats.affinity(game.battle, game["Kit"], "ice") == result


def test_b5_slow_enraged_and_dazed_leave_both_defenses_at_6():
    game = fight(pc(more="attributes = { dex = 10, ins = 8 }"), npc())
    game("status Kit slow", "status Kit enraged", "status Kit dazed")
    kit = game.state["fighters"][0]
    assert (kit["defense"], kit["magic_defense"]) == (6, 6)
    assert kit["statuses"] == ["slow", "enraged", "dazed"]


@pytest.mark.parametrize(
    ("status", "lowered"),
    {
        "slow": "dex",
        "dazed": "ins",
        "weak": "mig",
        "shaken": "wlp",
        "enraged": "dex ins",
        "poisoned": "mig wlp",
    }.items(),
)
def test_b5_each_status_lowers_its_dice_once(status, lowered):
    game = fight(pc(more="attributes = { dex = 12, ins = 12, mig = 12, wlp = 12 }"), npc())
    game(f"status Kit {status}", f"status Kit {status}")
    dice = game.state["fighters"][0]["attributes"]
    assert dice == {name: 10 if name in lowered else 12 for name in dice}
    game(f"cure Kit {status}")
    assert set(game.state["fighters"][0]["attributes"].values()) == {12}


def test_an_immunity_stops_a_status_unless_it_is_forced():
    game = fight(pc(), npc(more='immunities = "slow"'))
    assert "cannot be made slow" in game("roll Kit 7 8", "attack Kit Rat inflict slow")
    game.refuses("status Rat slow", "force")
    game("force status Rat slow")
    assert "slow" in game["Rat"].statuses


def test_b6_maxima():
    dice = "level = 7, attributes = { mig = 10, wlp = 6 }"
    game = setup(
        pc(more=dice),
        npc(more=dice),
        pc("Big", "hp_bonus = 5, ip_bonus = 2"),
        pc("Set", "hp = 9, hp_bonus = 5"),
    )
    assert [(one.max_hp, one.max_mp, one.max_ip) for one in game.battle.fighters] == [
        (57, 37, 6),
        (64, 37, 0),
        (50, 45, 8),
        (9, 45, 6),
    ]


def test_b6_crisis_is_half_rounded_down_and_follows_a_corrected_maximum():
    game = fight()
    game("set Kit hp 23")
    assert not game["Kit"].crisis
    game("damage Kit 1")
    assert game["Kit"].crisis
    game("set Kit max_hp 43")
    assert not game["Kit"].crisis


def test_a_corrected_die_or_level_moves_the_maxima():
    game = fight()
    game("damage Kit 5", "set Kit mig d10", "set Kit level 6")
    assert (game["Kit"].hp, game["Kit"].max_hp, game["Kit"].max_mp) == (51, 56, 46)


def test_a_corrected_defense_still_follows_zones():
    game = fight()
    game("set Kit defense 12", "move Kit party backline")
    assert game.defenses("Kit")[0] == 13


def test_with_no_attack_a_fighter_punches():
    game = fight('{ name = "Kit", side = "party" }', npc())
    assert "Unarmed Strike" in game("roll Kit 4 5", "attack Kit Rat")
    assert game.lost("Rat") == 5


def test_an_ability_that_a_fighter_lacks_needs_force():
    game = fight()
    game.refuses("attack Kit Rat swrod", 'Did you mean "sword"')
    game.refuses("attack Kit Rat boathook", "does not have Boathook")
    game("roll Kit 4 5", "force attack Kit Rat boathook")
    assert game.lost("Rat") == 15


def test_real_dice_are_asked_for_one_at_a_time():
    game = fight(pc(more='dice = "real"'), npc())
    game("attack Kit Rat")
    assert "Sword, DEX d8" in game.state["question"]["prompt"]
    game.refuses("roll Kit 9", "1 to 8")
    game("roll Kit 4")
    assert "Sword, MIG d8" in game.state["question"]["prompt"]
    game("roll Kit 7")
    assert (game.lost("Rat"), game.state["active"]) == (17, "Rat")
