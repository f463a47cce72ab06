"""What earlier releases wrote opens whole."""

import json
import shutil
from pathlib import Path

import pytest

from tests.analysis.support import call
from tests.support import sensible_line
from tracker.engine.core.secrecy import GM
from tracker.storage import history, migrations
from tracker.storage.campaign import Campaign
from tracker.table import Table
from tracker.writeup import markdown

HERE = Path(__file__).parent
SAVES = [
    pytest.param(path.parent, name, state, id=f"{path.parent.name}/{name}")
    for path in HERE.glob("v*/expected.json")
    for name, state in json.loads(path.read_text("utf-8")).items()
]


def copied(folder, tmp_path):
    return Campaign(shutil.copytree(folder, tmp_path / "campaign"))


def as_known(now, then):
    """`now`, without the keys that later releases have added."""
    if isinstance(then, dict):
        return {key: as_known(now[key], then[key]) for key in then}
    return list(map(as_known, now, then)) + now[len(then) :] if isinstance(then, list) else now


def test_the_present_format_has_its_files():
    assert (HERE / f"v{max(migrations.FORMAT, history.FORMAT)}" / "expected.json").exists()


@pytest.mark.parametrize(("folder", "name", "state"), SAVES)
def test_a_save_opens_with_its_undo_and_plays_on(tmp_path, folder, name, state):
    campaign = copied(folder, tmp_path)
    with Table.open(campaign.saves / name, campaign) as table:
        assert not table.notices and as_known(table.state(), state) == state
        step = table.record.step
        assert "Round 1" in markdown(table.view(GM)) or table.battle.fight.camp
        table.do(f"undo {step}")
        assert table.record.step == 0
        table.do(f"redo {step}")
        assert as_known(table.state(), state) == state
        table.do("set a dice app")
        while not (table.battle.fight.result or table.battle.fight.camp):
            table.do(sensible_line(table.battle))


@pytest.mark.parametrize("folder", sorted(HERE.glob("v*")), ids=lambda folder: folder.name)
def test_content_and_parties_carry_on(tmp_path, folder):
    campaign = copied(folder, tmp_path)
    assert call(campaign, "check", campaign.content).exit_code == 0
    assert "Kettle" in Table.open(Path("towpath_toll"), campaign).state()["fighters"][0]["items"]
