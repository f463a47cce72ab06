"""The command line, as a script would use it."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.analysis.support import answer, call, saved
from tests.pitfalls.cast import each_system, fighter, four, written
from tests.support import ROOT
from tracker.cli import cli

KEYS = {"system", "round", "phase", "winner", "outcome", "order", "active", "question", "sides", "fighters"}
FIGHTER_KEYS = {
    "clash": "stagger max_stagger staggered light max_light speed_dice hand deck coins statuses form",
    "percent": "statuses",
    "zones": "mp max_mp zone defense magic_defense crisis statuses seals fp stress retired",
}


@each_system
def test_run_prints_the_final_state_and_writes_no_file(campaign, system):
    path = written(campaign, system)
    result = call(
        campaign, "run", path, "--json", typed="start\n\n# a remark\ndamage b,d 60  # and another\n"
    )
    state = json.loads(result.stdout)
    assert state.keys() >= KEYS
    assert (state["phase"], state["winner"], state["outcome"]) == ("over", "party", "victory")
    assert state["fighters"][0].keys() >= set(
        f"id letter name side hp max_hp down {FIGHTER_KEYS[system]}".split()
    )
    assert not list(campaign.saves.iterdir())


@each_system
def test_a_seed_gives_the_same_fight(campaign, system):
    def log(seed):
        script = "start\n" + ("auto all\nround\n" if system == "clash" else "auto a\nround\n") * 2
        return call(campaign, "run", written(campaign, system), "--seed", seed, typed=script).stdout

    assert log(1) == log(1) != log(2)


def test_a_refused_command_stops_run_names_its_line_and_changes_nothing(campaign):
    save = saved(campaign, written(campaign, "clash"), "start")
    result = call(campaign, "run", save, typed="damage Rat 1\ndamge Rat 2\ndamage Rat 4\n")
    assert result.exit_code == 1
    assert "line 2" in result.stderr and '"damage"' in result.stderr
    assert answer(campaign, "run", save)["fighters"][1]["hp"] == 59


def test_run_answers_each_line_as_it_arrives(campaign):
    words = ["run", written(campaign, "clash"), "--campaign", campaign.folder]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8", "cwd": ROOT}
    with subprocess.Popen([sys.executable, "-m", "tracker", *map(str, words)], **pipes) as run:
        print("\ufeffdamage Rat 4 slash\r", file=run.stdin, flush=True)
        assert "Rat takes" in run.stdout.readline()
    assert run.returncode == 0


def test_run_never_saves_over_another_file(campaign):
    path = written(campaign, "clash")
    result = call(campaign, "run", path, "--save", path, typed="start")
    assert result.exit_code == 1 and "never written over" in result.stderr


def test_check_gives_errors_warnings_and_each_effects_kind(campaign):
    path = campaign.content / "cards.toml"
    effects = '["[On Use] Gain 1 Strength", "[On Use] Gain 1 Strenght"]'
    path.write_text(f'[cards.a]\neffects = {effects}\n[cards.b]\ndice = ["slahs 1"]\n')
    result = call(campaign, "check", path, "--json")
    found = json.loads(result.stdout)
    assert result.exit_code == 1 and "slash" in found["errors"][0] and "Strength" in found["warnings"][0]
    assert [effect["automatic"] for effect in found["effects"]] == [True, False]


@each_system
def test_log_writes_markdown_and_keeps_secrets_from_the_players(campaign, system):
    path = written(campaign, system, [*four(system), fighter(system, "Lurker", "enemies", hidden=True)])
    save = saved(campaign, path, "start; damage Lurker 3; damage Rat 4; note a *trap*; end party")
    whole, told = (call(campaign, "log", save, *flags).stdout for flags in ([], ["--players"]))
    assert whole.startswith("# Cellar") and "## Round 1" in whole and r"a \*trap\*" in whole
    assert "Lurker takes 3" in whole and "56/60" in whole
    assert "Rat takes 4" in told and not any(secret in told for secret in ("Lurker", "trap", "56"))


def test_a_save_of_the_campaign_is_found_by_its_name(campaign):
    save = saved(campaign, written(campaign, "clash"), "start; damage Rat 4")
    campaign.saves.mkdir(exist_ok=True)
    for ending in ("", ".history"):
        save.with_name(save.name + ending).rename(campaign.saves / f"rat_hunt.toml{ending}")
    assert "Rat takes 4" in call(campaign, "log", "Rat Hunt").stdout
    assert "rat_hunt_recovered" in call(campaign, "recover", "rat_hunt").stdout
    said = call(campaign, "view", "rat_hnut").stderr
    assert str(campaign.saves) in said and 'Did you mean "rat_hunt"?' in said


def test_what_is_no_roll_is_quoted_as_it_was_typed(campaign):
    assert '"Juno real" is no roll' in call(campaign, "run", "first_lesson", typed="dice Juno real").stderr


def test_recover_makes_a_new_save_from_the_history(campaign):
    save = saved(campaign, written(campaign, "clash"), "start; damage Rat 4")
    save.write_text("")
    assert answer(campaign, "run", call(campaign, "recover", save).stdout.strip())["fighters"][1]["hp"] == 56


def test_party_applies_commands_to_a_sheet_that_lasts(campaign):
    assert call(campaign, "party", "lantern_barge", typed="buy Maren Kettle").exit_code == 0
    assert "Kettle" in answer(campaign, "party", "lantern_barge")["fighters"][0]["items"]


@pytest.mark.parametrize(
    ("words", "said"),
    [(["run", "first_leson"], '"first_lesson"'), (["chek", "x"], "'check'"), (["first_lesson"], "terminal")],
)
def test_a_wrong_call_says_what_to_do(campaign, words, said):
    result = call(campaign, *words)
    assert result.exit_code and said in result.stderr and not result.stdout


def test_init_sets_up_a_campaign_that_is_found_from_inside_it(campaign, tmp_path, monkeypatch):
    assert call(campaign, "init", tmp_path / "new").exit_code == 0
    monkeypatch.chdir(tmp_path / "new")
    assert "Rat 3 rolls" in CliRunner().invoke(cli, ["run", "my_first_fight"], input="start").stdout
    example = tmp_path / "new" / "content" / "my_first_fight.toml"
    example.write_text("# mine")
    assert call(campaign, "init").exit_code == 0 and example.read_text() == "# mine"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("sim", "plain,simulate"), ("run x --see", "plain,--seed"), ("saves/", "file,saves/")],
)
def test_the_shell_completes_commands_flags_and_files(campaign, typed, offered):
    assert "_BATTLE_TRACKER_COMPLETE" in call(campaign, "completion", "zsh").stdout
    asked = {"COMP_WORDS": f"battle-tracker {typed}", "COMP_CWORD": str(len(typed.split()))}
    result = CliRunner().invoke(
        cli, prog_name="battle-tracker", env=asked | {"_BATTLE_TRACKER_COMPLETE": "bash_complete"}
    )
    assert result.stdout.split() == [offered]


@pytest.mark.parametrize(("table", "system"), [("abilities", "percent"), ("Spells", "zones")])
def test_a_file_that_forgets_its_system_is_told_so(campaign, table, system):
    (path := campaign.content / "mine.toml").write_text(f"[{table}.zap]\nmp = 5\n")
    assert f'Write system = "{system}" at the top' in call(campaign, "check", path).stderr
