"""The party's sheet between fights: Z16 to Z21, B14 and B15."""

import pytest

from tests.engine.zones.arena import npc, pc, setup
from tracker.engine.core.errors import FileError


@pytest.fixture
def sheet(saga):
    return saga.open_sheet()


def test_z16_a_positive_strengthening_removes_1_stress(sheet):
    sheet("set Kit stress 2", "bond Kit oda loyalty")
    assert (sheet["Kit"].stress, sheet["Kit"].bonds[0].strength) == (1, 2)
    sheet("bond Kit Oda hatred")
    assert (sheet["Kit"].stress, sheet["Kit"].bonds[0].feelings) == (1, ["loyalty", "hatred"])
    sheet.refuses("bond Kit Oda", "strongest")
    sheet('bond Kit "The old mill"', 'bond Kit "The old mill"', "unbond Kit Oda")
    assert (sheet["Kit"].stress, [bond.strength for bond in sheet["Kit"].bonds]) == (0, [2])


def test_z17_three_accessories(sheet):
    sheet("equip Kit accessories wick_ring cork_soles pilots_cap")
    assert (sheet["Kit"].max_mp, sheet["Kit"].immunities, sheet["Kit"].initiative) == (55, ["slow"], 2)
    sheet.refuses("equip Kit accessories wick_ring cork_soles pilots_cap tarred_gloves", "3")
    with pytest.raises(FileError, match="accessories"):
        setup(pc(more='accessories = ["wick_ring", "cork_soles", "pilots_cap", "tarred_gloves"]'), npc())


def test_new_gear_leaves_a_fighter_where_and_as_it_was():
    game = setup()
    game("move Kit enemy", "damage Kit 5", "set Kit fp 1", "equip Kit shield hatch_cover")
    assert (game["Kit"].zone, game.lost("Kit"), game["Kit"].fp, game.defenses("Kit")[0]) == (
        "enemy backline",
        5,
        1,
        9,
    )


def test_z18_ten_slots_and_more_from_an_accessory(sheet):
    sheet("adjust Kit" + " +Nail" * 9, "identity Kit A lucky coin")
    sheet.refuses("buy Kit Tent", "all 10 item slots")
    sheet.refuses("produce Kit Tent", "all 10 item slots")
    sheet("equip Kit accessories many_pocketed_belt", "buy Kit Tent")
    assert (len(sheet["Kit"].items), sheet["Kit"].slots) == (11, 13)
    sheet.refuses("equip Kit accessories", "11 items in 10 slots")


def test_z18_what_is_bought_only_with_ip_takes_no_slot(sheet):
    sheet.refuses("buy Kit Remedy", "made from IP")
    sheet("damage Kit 20", "inventory Kit remedy")
    assert (sheet.lost("Kit"), sheet["Kit"].ip, sheet["Kit"].items) == (0, 3, ["Rope"])


def test_z19_prices(sheet):
    sheet("buy Kit Lantern", 'buy Kit "Silver bell" 12', "identity Kit Lockpick")
    assert (sheet["Kit"].money, sheet["Kit"].identity_items) == (3, ["Lockpick"])
    sheet.refuses("buy Kit Chalk", "costs 5z, and Kit has 3z")


def test_z19_ip_produce_a_missing_item(sheet):
    sheet("produce Kit Chalk", "produce Kit Tent 4")
    assert (sheet["Kit"].ip, sheet["Kit"].items) == (1, ["Rope", "Chalk", "Tent"])
    sheet.refuses("produce Kit rope", "already")
    sheet.refuses("produce Kit Boat 2", "costs 2 IP")


def test_an_item_is_handed_over_or_dropped(sheet):
    sheet("drop Kit rope to Oda")
    assert (sheet["Kit"].items, sheet["Oda"].items) == ([], ["Rope"])
    sheet.refuses("drop Oda rop", 'Did you mean "Rope"')


def test_z20_1_xp_for_taking_part_and_1_for_a_yes(sheet):
    sheet("session")
    assert sheet.state["question"]["options"][0]["text"] == "To any of these:\nDid you dare?"
    sheet("pick 1", "pick 2")
    assert (sheet["Kit"].xp, sheet["Oda"].xp) == (2, 1)
    sheet("session Oda", "pick 2")
    assert (sheet["Kit"].xp, sheet["Oda"].xp, sheet.state["session"]["number"]) == (2, 2, 3)


def test_z20_three_scenes_make_a_session(sheet):
    sheet("scene", "scene The ferry")
    assert sheet.state["question"] is None
    sheet("scene", "pick 2", "pick 2")
    assert (sheet["Kit"].xp, sheet.state["session"]["scenes"]) == (1, 0)


def test_switch_session_xp_on_the_sheet_or_in_an_encounter(saga):
    saga.sheet("rule session_xp 3")
    saga.fight("end")
    assert saga.sheet("session Kit", "pick 2")["Kit"].xp == 3
    saga.fight("end", top="rules.session_xp = 5")
    assert saga.sheet("session Kit", "pick 2")["Kit"].xp == 8


def test_b14_points_spent_in_fights_and_on_the_sheet_become_xp_once(saga):
    saga.fight("start", "ultima Rat recover", "fabula Kit", "fabula Kit", "ultima Rat escape")
    sheet = saga.sheet("fabula Oda a secret door", "session", "pick 2", "pick 2")
    assert "Kit gains 4 XP (1 for taking part, 2 for UP spent, 1 for FP spent)" in sheet.log
    assert saga.sheet("session", "pick 2", "pick 2")["Oda"].xp == 5


def test_b14_10_xp_buy_one_level_a_session(sheet):
    sheet("set Kit xp 24", "session Kit", "pick 2")
    assert (sheet["Kit"].level, sheet["Kit"].xp, sheet["Kit"].max_hp, sheet["Kit"].max_mp) == (6, 15, 46, 46)


def test_b15_rest_restores_hp_and_mp_clears_statuses_and_leaves_ip(sheet):
    sheet("adjust Kit -10 hp -10 mp -2 ip", "status Kit weak", "rest")
    assert (sheet["Kit"].hp, sheet["Kit"].mp, sheet["Kit"].ip, sheet["Kit"].statuses) == (45, 45, 4, {})


@pytest.mark.parametrize(
    ("command", "heading"),
    {"forge": "Forge", "push": "Push Yourself", "negotiate": "Negotiate", "research": "Research"}.items(),
)
def test_z21_a_named_entry_with_a_note_and_any_change(sheet, command, heading):
    log = sheet(f"{command} Kit A long night - well spent -15z +1 Stress -rope +Moon key")
    assert log.splitlines()[0] == f"{heading}, Kit: A long night - well spent"
    assert (sheet["Kit"].money, sheet["Kit"].stress, sheet["Kit"].items) == (5, 2, ["Moon key"])
    sheet.refuses(f"{command} Kit -5 hpp", 'Did you mean "hp"')


def test_every_change_is_undone_and_redone_after_a_restart(saga):
    changes = ["buy Kit Tent", "bond Kit Oda", "retire Oda", "session", "pick 1", "equip Kit armor oilskin"]
    before, after = saga.sheet().state, saga.sheet(*changes).state
    assert saga.sheet(f"undo {len(changes)}").state == before != after
    assert saga.sheet(f"redo {len(changes)}").state == after


@pytest.mark.parametrize(
    "command",
    ["start", "next", "attack Kit Oda", "surrender", "flee", "guard Kit", "add weir_eel", "remove Kit"],
)
def test_there_is_no_fighting_on_the_sheet(sheet, command):
    sheet.refuses(command, "between fights|party's file")


def test_a_correction_that_would_not_last_is_refused(sheet):
    sheet.refuses("set Kit defense 12", "party's file")
