"""`battle-tracker import`."""

import json

import pytest
from click.testing import CliRunner

from tests.importers.desk import HEADER, mod
from tests.importers.test_fultimator import BITE, npc, pc
from tests.importers.test_video_game import GAME
from tracker.cli import cli


@pytest.fixture
def call(campaign):
    return lambda *words: CliRunner().invoke(cli, [*map(str, words), "--campaign", str(campaign.folder)])


def test_json_has_the_keys_that_scripts_depend_on(desk, call, tmp_path):
    result = call("import", desk.put("harbor/", mod()), "--out", tmp_path / "out", "--json")
    found = json.loads(result.stdout)
    hook = found["cards"][0]
    assert [hook[key] for key in ("id", "name", "cost", "range")] == [
        "harbor_hook_pull",
        "Hook Pull",
        1,
        "melee",
    ]
    assert [hook["dice"][1][key] for key in ("kind", "min", "max", "counter")] == ["block", 2, 5, False]
    assert [page["name"] for page in found["key_pages"]] == ["Deckhand"]
    assert [found["fighters"][0][key] for key in ("hp", "max_hp", "stagger", "speed_dice")] == [20, 20, 12, 1]
    assert len(found["warnings"]) == 2
    assert sorted(result.stderr.splitlines()) == sorted(f"warning: {line}" for line in found["warnings"])


@pytest.mark.parametrize("in_campaign", [True, False])
def test_all_that_is_written_passes_check(desk, call, tmp_path, in_campaign):
    out = desk.out if in_campaign else tmp_path / "out"
    sheet = HEADER + "Hook,1,slash 3-6 burn1atk\n"
    files = {"a.csv": sheet, "b.csv": sheet, "eel.json": npc(attacks=[BITE]), "odile.json": pc()}
    paths = [desk.put("loose/", files), desk.put("harbor/", mod()), desk.put("game/", GAME)]
    assert "Imported 6 cards" in call("import", *paths, "--out", out).stdout
    checked = call("check", out, "--json")
    assert (checked.exit_code, json.loads(checked.stdout)["errors"]) == (0, [])


def test_the_summary_says_how_much_came_in_and_how_to_play_it(desk, call):
    lines = call("import", desk.put("harbor/", mod())).stdout.splitlines()
    assert lines[0] == "Imported 2 cards, 1 Key Page, 1 fighter, 1 encounter: 5 new."
    assert lines[1] == "1 of 2 effects automatic (50%); the rest are reminders."
    assert lines[-1] == "To play Low Tide: battle-tracker harbor_low_tide"


def test_a_wrong_path_fails_the_command_but_not_the_other_paths(desk, call):
    result = call("import", desk.folder / "lost.csv", desk.put("a.csv", HEADER + "Hook,1,slash 3"))
    assert (result.exit_code, list(desk.table("cards"))) == (1, ["hook"])
    assert "lost.csv: There is no such file or folder." in result.stderr


def test_a_misspelt_party_is_refused(desk, call):
    result = call("import", desk.put("harbor/", mod()), "--party", "nigt_shift")
    assert (result.exit_code, desk.out.exists()) == (1, False)
    assert 'Did you mean "night_shift"?' in result.stderr


def test_the_template_is_never_written_over_a_file(call, tmp_path):
    assert call("import", "--template", tmp_path / "mine.csv").exit_code == 0
    assert "There is such a file already" in call("import", "--template", tmp_path / "mine.csv").stderr


def test_an_encoding_can_be_named_and_a_misspelt_one_is_refused(desk, call):
    path = desk.put("sheets/a.csv", (HEADER + "Żagiel,1,slash 3").encode("cp1250"))
    assert 'Did you mean "cp1252"?' in call("import", path, "--encoding", "cp1252x").stderr
    assert call("import", path, "--encoding", "base64").exit_code == 2
    assert call("import", path.parent, "--encoding", "Windows-1250").exit_code == 0
    assert desk.only("cards")["name"] == "Żagiel"
