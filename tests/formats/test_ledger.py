"""The list of imports that the first release wrote opens whole, and keeps its ids."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from tracker.importers.importing import import_files, usual_folder
from tracker.importers.ledger import LEDGER, Ledger

RELEASED = Path(__file__).parent / "imports-v1"
SHEET = (RELEASED / "cards.csv").read_text("utf-8")


def test_nothing_in_it_is_lost(tmp_path):
    Ledger.read(RELEASED / "imported").save(tmp_path)
    assert json.loads((tmp_path / LEDGER).read_bytes()) == json.loads(
        (RELEASED / "imported" / LEDGER).read_bytes()
    )


@pytest.mark.parametrize(
    ("sheet", "changes", "added"),
    [
        (SHEET, {"unchanged": 4}, {}),
        (
            SHEET.replace("Strike,", "Strike+,3,slash 5-9,\nStrike,"),
            {"unchanged": 4, "new": 1},
            {"strike_2": 3},
        ),
        (SHEET.replace("Jab,0,blunt 1-4,\n", ""), {"unchanged": 3}, {}),
        (SHEET.replace("Jab,2", "Jab,3"), {"unchanged": 3, "updated": 1}, {"jab_2": 3}),
    ],
    ids=["the same", "a row added", "a namesake deleted", "a namesake changed"],
)
def test_its_cards_keep_their_ids(tmp_path, campaign, sheet, changes, added):
    out = shutil.copytree(RELEASED / "imported", usual_folder(campaign))
    # The sheet has moved since, from a folder that is no more.
    ledger = (out / LEDGER).read_text("utf-8")
    (out / LEDGER).write_text(ledger.replace("/tmp/gm", (tmp_path / "gone").as_posix()), "utf-8")
    (tmp_path / "cards.csv").write_text(sheet, "utf-8")
    assert import_files([tmp_path / "cards.csv"], out, campaign).changes == changes
    cards = tomllib.loads((out / "cards.toml").read_text("utf-8"))["cards"]
    costs = {"strike": 1, "jab": 0, "jab_2": 2, "parry": 1}
    assert {id: card["cost"] for id, card in cards.items()} == costs | added
