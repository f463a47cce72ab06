"""Party sheets, their histories and waiting results, as format 1 stored them, open whole."""

import json
import shutil
from pathlib import Path

import pytest

from tests.formats.test_formats import as_known
from tests.parties.crew import Visit
from tracker.engine.systems import NAMES, system_named
from tracker.storage.campaign import Campaign
from tracker.table import Table

FOLDER = Path(__file__).parent / "parties_v1"
pytestmark = pytest.mark.parametrize("system", NAMES)


@pytest.fixture
def campaign(tmp_path):
    return Campaign(shutil.copytree(FOLDER, tmp_path / "campaign"))


def sheet(campaign, system, commands=""):
    with Table.party_sheet(system_named(system), "crew", campaign) as table:
        return Visit(table)(commands)


def test_a_sheet_opens_as_it_was_left_with_its_whole_history(campaign, system):
    state = json.loads((FOLDER / "expected.json").read_text("utf-8"))[system]
    with Table.open(campaign.saves / "parties" / system / "crew.toml", campaign) as table:
        assert not table.notices and as_known(table.state(), state) == state
        last = table.record.step
        table.do("jump 0")
        assert [fighter.name for fighter in table.battle.fighters] == ["Ines", "Oren", "Tam"]
        table.do(f"jump {last}")
        assert as_known(table.state(), state) == state


def test_the_next_fight_has_the_waiting_result_and_all_that_the_sheet_showed(campaign, system):
    fight = Visit(Table.open(campaign.content / f"{system}_cellar.toml", campaign))
    ines, oren = fight["Ines"], fight["Oren"]
    has = {
        "clash": {"deck": ["hook"] * 9, "speed_dice": 3},
        "percent": {"pow": 40},
        "zones": {"attacks": ["hook"], "level": 6, "dex": 12, "money": 150, "items": []},
    }[system]
    assert {field: getattr(ines, field) for field in has} == has
    assert (ines.hp, oren.notes) == (53, "Owes a favour")
    assert system != "zones" or (oren.max_mp, oren.items) == (70, ["Rope", "Rope"])


def test_old_fights_count_once_and_can_be_finished_or_taken_back(campaign, system):
    def play(name, commands=""):
        with Table.open(campaign.saves / f"{system}_{name}.toml", campaign) as table:
            Visit(table)(commands)
        after = sheet(campaign, system)
        return after["Ines"].hp, after["Oren"].hp

    assert play("waiting") == play("ended") == play("ended", "note Read again") == (53, 50)
    assert play("paused", "end party") == (53, 43)
    assert play("ended", "undo 2") == (58, 43)
    assert play("waiting", "undo") == (60, 43)
    assert play("ended", "redo") == (55, 43)


def test_the_record_that_a_rename_once_lost_can_be_given_back(campaign, system):
    assert sheet(campaign, system, "assign Tam Tamsin")["Tamsin"].hp == 37
