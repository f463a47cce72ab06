"""A save is written from the parts of the last one, and must read as if it were written whole."""

import json
import tomllib

import pytest

from tests.support import sensible_line, shipped_encounters, shipped_only
from tracker.engine.core.snapshot import freeze
from tracker.storage.save_writer import SaveWriter
from tracker.storage.saves import Saved
from tracker.table import Table

LIKE_JSON = '"fighters":[{"id":"b"},]é}'


@pytest.mark.parametrize("path", shipped_encounters(), ids=lambda path: path.stem)
def test_each_step_is_written_whole_whoever_comes_goes_or_changes(path):
    table, writer = Table.open(path, shipped_only(), 1), SaveWriter()
    table.battle.fight.description = table.battle.fighters[0].notes = LIKE_JSON
    changes = {4: "remove b", 6: "undo 2", 8: "add a enemies"}
    for step in range(12):
        table.do(changes.get(step) or sensible_line(table.battle))
        battle, frozen = table.battle, freeze(table.battle)
        written = writer.write(Saved(battle, "id", step), frozen, battle.content)
        read = tomllib.loads(written.decode())
        assert read["fight"] | {"fighters": read["fighters"]} == json.loads(frozen)
        assert read["content"] == json.loads(json.dumps(battle.content.written()))
    assert read["fight"]["description"] == LIKE_JSON
