"""What the manual shows is what the app does."""

import json
import re
import shlex

import pytest

from tests.analysis.support import answer, call
from tests.reference import reference
from tests.support import ROOT
from tracker import open_fight

PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
MEANT_AS_A_REMINDER = "[Round End] Ask who is holding the lamp"


def page(name):
    return PAGES[ROOT / "docs" / f"{name}.md"]


def each_block(language):
    found = [
        pytest.param(block, id=path.stem)
        for path, text in PAGES.items()
        for block in re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)
    ]
    assert found
    return pytest.mark.parametrize("block", found)


@each_block("toml")
def test_a_content_example_is_clean_and_an_encounter_plays(campaign, block):
    (path := campaign.content / "example.toml").write_text(block, "utf-8")
    found = answer(campaign, "check", path)
    assert found["warnings"] == []
    assert {effect["text"] for effect in found["effects"] if not effect["automatic"]} <= {MEANT_AS_A_REMINDER}
    if "[[fighters]]" in block:
        assert answer(campaign, "simulate", path, "--fights", 2, "--seed", 1)["endless"] == 0


@each_block("console")
def test_a_command_prints_what_is_shown(campaign, block):
    command, _, printed = block.removeprefix("$ ").partition("\n")
    typed, _, words = command.rpartition("battle-tracker")
    assert call(campaign, *shlex.split(words), typed=" ".join(shlex.split(typed)[1:-1])).stdout == printed


@pytest.mark.parametrize("system", ["clash", "percent", "zones"])
def test_the_worked_round_is_what_its_commands_log(campaign, system):
    opening, *lines = "".join(re.findall(r"```text\n(.*?)```", page(system), re.DOTALL)).splitlines()
    _, _, encounter, _, seed = opening.split()
    with open_fight(encounter, seed=int(seed), campaign=campaign.folder) as fight:
        for line in lines:
            if line.startswith(":"):
                unread = iter(fight.apply(line[1:]))
            else:
                assert line in unread
        assert fight.state()["round"] == 2


@pytest.mark.parametrize(
    ("system", "letter", "last"),
    [("clash", "C", 33), ("percent", "P", 14), ("zones", "Z", 21), ("zones", "B", 24)],
)
def test_each_rule_is_given_once(system, letter, last):
    given = re.findall(
        rf"{letter}(\d+)", " ".join(re.findall(r"^- \*\*(.+?)\*\*", page(system), re.MULTILINE))
    )
    assert sorted(map(int, given)) == list(range(1, last + 1))


@each_block("python")
def test_the_python_example_runs(campaign, monkeypatch, capsys, block):
    monkeypatch.chdir(campaign.folder)
    exec(block, {})
    assert "Odile" in capsys.readouterr().out


def test_every_sentence_in_the_vocabulary_is_automatic(campaign):
    rows = [row for row in page("content").partition("### Triggers")[2].splitlines() if row.startswith("|")]
    sentences = re.findall("`(.+?)`", "".join(rows))
    entries = (
        f"[{table}.s{n}]\neffects = {json.dumps(text)}\n"
        for n, text in enumerate(sentences)
        for table in ("cards", "passives")
    )
    (path := campaign.content / "example.toml").write_text("".join(entries), "utf-8")
    automatic = {
        effect["text"] for effect in answer(campaign, "check", path)["effects"] if effect["automatic"]
    }
    assert len(sentences) > 50 and automatic == set(sentences)


def test_every_script_in_the_tables_is_automatic(campaign):
    tables = page("encounters").partition("## Sentences")[2].partition("## Phases")[0]
    sentences = re.findall("`(.+?)`", "".join(row for row in tables.splitlines() if row.startswith("|")))
    text = f'effects = {json.dumps(sentences)}\nfighters = [{{ from = "inspector", side = "enemies" }}]'
    (path := campaign.content / "example.toml").write_text(text, "utf-8")
    found = answer(campaign, "check", path)["effects"]
    assert len(sentences) > 20 and [effect["text"] for effect in found if effect["automatic"]] == sentences


def test_the_reference_is_what_the_registries_give():
    assert page("reference") == reference(), "run: python -m tests.reference"


def test_every_link_leads_somewhere():
    for path, text in PAGES.items():
        for target, heading in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", text):
            linked = (path.parent / target).resolve()
            assert linked.exists(), target
            titles = re.findall("^#+ (.*)", PAGES.get(linked, ""), re.MULTILINE)
            assert not heading or heading in [title.lower().replace(" ", "-") for title in titles], heading


def test_the_checks_run_the_readmes_test_command():
    [command] = [line for line in (ROOT / ".ci" / "run").read_text().splitlines() if "pytest" in line]
    assert f"\n{command}\n" in PAGES[ROOT / "README.md"]
