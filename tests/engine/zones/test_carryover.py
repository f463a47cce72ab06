"""What a party carries from fight to fight, and that a result reaches its sheet exactly once."""

import random
import shutil

import pytest
from click.testing import CliRunner

from tests.engine.zones.arena import Arena, pc
from tests.engine.zones.saga import KIT
from tracker.cli import cli
from tracker.engine.core.carryover.packing import pack
from tracker.storage.campaign import Campaign
from tracker.table import Table

#: Kit falls and takes Stress; Oda is hurt, slowed, and spends a point.
HARD_FIGHT = [
    "start",
    "damage Kit 99",
    "damage Oda 10",
    "status Oda slow",
    "fabula Oda",
    "damage Rat 99",
    "pick 1",
]
LETHAL = 'lethal = "enemies"'
BEFORE, AFTER = (45, 1, 3, 45, 3, [], 0), (22, 2, 5, 35, 2, ["slow"], 1)


def summary(game):
    kit, oda = game["Kit"], game["Oda"]
    return kit.hp, kit.stress, kit.fp, oda.hp, oda.fp, list(oda.statuses), game.state["session"]["fp_spent"]


def test_b5_b13_wounds_statuses_points_and_stress_reach_the_sheet_and_the_next_fight(saga):
    saga.fight(*HARD_FIGHT, top=LETHAL)
    assert summary(saga.sheet()) == summary(saga.fight()) == AFTER


def test_b13_whoever_surrenders_comes_back_at_no_less_than_crisis(saga):
    saga.fight("start", "damage Kit 40", "damage Oda 5", "surrender")
    game = saga.fight()
    assert (game["Kit"].hp, game["Oda"].hp, game["Kit"].down) == (22, 40, False)


def test_switch_wounds_heal_keeps_the_rest(saga):
    saga.fight("start", "inventory Oda elixir", *HARD_FIGHT[1:], top=f'{LETHAL}\nrules.wounds = "heal"')
    sheet = saga.sheet()
    assert (summary(sheet), sheet["Oda"].ip) == ((45, 2, 5, 45, 2, [], 1), 3)


def test_what_counts_turns_ends_with_the_fight(saga):
    saga.fight("start", "seal Kit head 3", "status Kit slow 2", "guard Kit", "end")
    kit = saga.fight()["Kit"]
    assert (kit.seals, kit.statuses, kit.guarding) == ({}, {}, False)


def test_everything_on_the_sheet_goes_into_a_fight_and_comes_back(saga):
    changes = [
        "buy Kit Tent",
        "identity Kit Pick",
        "bond Kit Home affection",
        "set Kit xp 12",
        "set Kit dex d12",
    ]
    changes += [
        "set Kit max_mp 70",
        "equip Kit accessories wick_ring",
        "adjust Kit -3 ip -4 mp",
        "session Kit",
        "pick 1",
    ]
    kit = saga.sheet(*changes, "scene").state["fighters"][0]
    assert (kit["level"], kit["max_mp"], kit["mp"]) == (6, 81, 77)
    assert saga.fight("end").state["fighters"][0] == kit
    assert saga.sheet().state["fighters"][0] == kit
    assert saga.sheet().state["session"] == {"number": 2, "scenes": 1, "fp_spent": 0, "up_spent": 0}


def test_nothing_arrives_until_the_last_question_is_answered(saga):
    saga.fight(*HARD_FIGHT[:-1], top=LETHAL)
    assert summary(saga.sheet()) == BEFORE


def test_an_end_that_is_undone_is_taken_back_and_counts_once_when_played_again(saga):
    game = saga.fight(*HARD_FIGHT, top=LETHAL)
    for again in (["redo 2"], HARD_FIGHT[-2:], ["end party", "pick 1"]):
        game("undo 2")
        assert summary(saga.sheet()) == BEFORE
        game(*again)
        assert summary(saga.sheet()) == AFTER


def test_another_ending_takes_the_place_of_the_first(saga):
    game = saga.fight(*HARD_FIGHT[:-1], "pick 2", top=LETHAL)
    assert saga.sheet()["Kit"].retired
    game("undo", "pick 1")
    sheet = saga.sheet()
    assert (summary(sheet), sheet["Kit"].retired) == (AFTER, False)


def test_a_fight_that_healing_reopens_is_taken_back(saga):
    game = saga.fight(*HARD_FIGHT, "heal Rat 1", top=LETHAL)
    assert summary(saga.sheet()) == BEFORE
    game("damage Rat 1", "pick 1")
    assert summary(saga.sheet()) == AFTER


def test_reopening_copying_or_renaming_a_finished_fight_adds_nothing(saga):
    game = saga.reopen(saga.fight(*HARD_FIGHT, top=LETHAL))
    game.table.save_as(saga.campaign.saves / "copy.toml")
    saga.reopen(game)("undo", "redo", "note done")
    assert summary(saga.sheet()) == AFTER


def test_what_happened_on_the_sheet_meanwhile_is_kept(saga):
    game = saga.fight(*HARD_FIGHT, top=LETHAL)
    after = saga.sheet("rest", "buy Kit Tent", "bond Kit Oda", "session", "pick 2", "pick 2").state
    game("undo 2", "redo 2")
    assert saga.sheet().state == after


def test_shopping_while_a_fight_is_paused_is_kept(saga):
    game = saga.fight("start", "produce Kit Chalk", "adjust Kit +100z")
    saga.sheet("buy Kit Tent")
    game("end")
    kit = saga.sheet()["Kit"]
    assert (kit.money, kit.items) == (115, ["Rope", "Tent", "Chalk"])


def test_undoing_an_old_fight_leaves_a_later_ones_result(saga):
    old = saga.fight("start", "damage Kit 5", "adjust Kit +10z", "end")
    saga.fight("start", "damage Kit 7", "adjust Kit +1z", "end")
    old("undo")
    sheet = saga.sheet()
    assert (sheet.lost("Kit"), sheet["Kit"].money) == (7, 21)


def test_a_result_waits_while_the_sheet_is_open_elsewhere(saga):
    sheet = saga.open_sheet()
    game = saga.fight(*HARD_FIGHT, top=LETHAL)
    assert "has not had this fight's result yet" in game.table.notices[-1]
    game.table.close()
    assert summary(saga.fight()) == AFTER
    sheet.table.close()
    assert summary(saga.sheet()) == AFTER


def test_a_waiting_result_that_is_undone_never_arrives(saga):
    sheet = saga.open_sheet()
    saga.fight(*HARD_FIGHT, "undo", top=LETHAL).table.close()
    sheet.table.close()
    assert summary(saga.sheet()) == BEFORE
    assert not list(saga.campaign.saves.rglob("*.json"))


def test_a_result_is_not_lost_to_an_undo_on_the_sheet(saga):
    saga.sheet("buy Kit Tent")
    game = saga.fight(*HARD_FIGHT, top=LETHAL)
    assert summary(saga.sheet("undo")) == BEFORE
    saga.reopen(game)
    assert summary(saga.sheet()) == AFTER


def test_z14_the_retired_stay_on_the_sheet_and_out_of_fights(saga):
    saga.sheet("retire Kit")
    assert [fighter.name for fighter in saga.fight("end").battle.fighters] == ["Oda", "Rat"]
    kit = saga.sheet()["Kit"]
    assert (kit.retired, kit.items) == (True, ["Rope"])
    saga.sheet("set Kit retired no")
    assert saga.fight()["Kit"].money == 20


def test_a_member_who_is_renamed_or_taken_out_of_the_fight_keeps_what_happened(saga):
    saga.fight("start", "set Kit name Fox", "damage Fox 5", "fabula Oda", "remove Oda", "add Fox", "end")
    sheet = saga.sheet()
    assert (sheet.lost("Kit"), sheet["Oda"].fp, len(sheet.battle.fighters)) == (5, 2, 2)


def test_the_sheet_follows_the_partys_file_and_keeps_what_was_earned(saga):
    saga.sheet("set Kit,Oda level 6", "buy Kit Tent", "damage Kit 5", "rule session_xp 5")
    saga.write(pc(more=f"{KIT}, level = 8"), pc("New", more="xp = 1"))
    sheet = saga.sheet()
    assert [(one.name, one.level) for one in sheet.battle.fighters] == [("Kit", 8), ("New", 5)]
    assert (sheet["Kit"].money, sheet.lost("Kit"), sheet.state["rules"]["session_xp"]) == (15, 5, 5)
    saga.write(pc(more=KIT), pc("Oda"))
    assert saga.sheet()["Oda"].level == 6


def test_a_member_who_joined_the_file_after_the_sheet_was_made_gets_its_result(saga):
    saga.sheet("buy Kit Tent")
    saga.write(pc(more=KIT), pc("Oda"), pc("New"))
    saga.fight("start", "damage New 5", "end")
    sheet = saga.sheet()
    assert (sheet.lost("New"), sheet["Kit"].money) == (5, 15)


def test_a_fight_that_ends_after_the_file_has_changed_undoes_none_of_that(saga):
    game = saga.fight("start", "damage Oda 5")
    saga.write(pc(more=f"{KIT}, level = 8"))
    saga.sheet()
    game("end")
    assert [(one.name, one.level) for one in saga.sheet().battle.fighters] == [("Kit", 8)]


def test_a_save_finished_in_another_campaign_makes_a_sheet_there(saga, tmp_path):
    game = saga.fight(*HARD_FIGHT[:-1], top=LETHAL)
    shutil.copy(game.table.record.path, tmp_path / "moved.toml")
    elsewhere = Campaign(tmp_path / "elsewhere")
    with Table.open(tmp_path / "moved.toml", elsewhere) as table:
        table.apply("pick 1")
    with Table.open(next(elsewhere.saves.rglob("crew.toml")), elsewhere) as table:
        assert summary(Arena(table)) == AFTER


def test_two_sheets_do_not_roll_the_same_dice(saga):
    first = saga.sheet("dice 20d100").log
    shutil.rmtree(saga.campaign.saves)
    assert saga.sheet("dice 20d100").log != first


def test_the_sheet_does_not_swell_with_the_fights_behind_it(saga):
    saga.fight("start", "damage Kit 1", "end")
    [path] = saga.campaign.saves.rglob("crew.toml")
    lines = len(path.read_text().splitlines())
    saga.fight("start", "damage Kit 1", "end")
    assert len(path.read_text().splitlines()) - lines < 25


@pytest.mark.parametrize("seed", range(3))
def test_wherever_the_history_stands_the_sheet_has_that_steps_outcome(saga, seed):
    rng, opening = random.Random(seed), pack(saga.sheet().battle)
    game = saga.fight("start", "bond Kit Oda", "buy Kit Tent", "drop Kit rope to Oda", top=LETHAL)
    while not game.battle.fight.result:
        game(f"auto {game.state['active']}" if game.state["active"] else "next")
    while game.state["question"]:
        game("pick 1")
    game("adjust Oda +9z +12 xp", "session Oda", "pick 1", "rest")
    last = game.table.record.step
    for _ in range(10):
        game(f"jump {rng.randint(last - 7, last)}")
        settled = game.battle.fight.result and not game.state["question"]
        assert pack(saga.sheet().battle) == (pack(game.battle) if settled else opening)


def test_the_party_command(saga):
    call = ["party", "Crew", "--campaign", str(saga.campaign.folder)]
    result = CliRunner().invoke(cli, call, input="buy Kit Tent\n")
    assert result.output == "Kit buys Tent (2 of 10 slots)\nKit spends 5z (now 15)\n"
    assert '"money": 20' in CliRunner().invoke(cli, [*call, "--json"], input="undo\n").output
