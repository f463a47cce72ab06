"""Files as people save them, and files past the limits."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.pitfalls.cast import each_system, encounter, fighter
from tests.support import snapshot
from tracker.engine.core.errors import FileError
from tracker.storage.database import uri_of
from tracker.storage.files import MAX_FILE_BYTES, file_stem
from tracker.table import Table

PLAIN = """\
[cards.cut]
dice = ["slash 3-6"]

[[fighters]]
name = "Inès"
side = "party"
hp = 30
stagger = 15
speed_dice = 2
moves = ["cut"]
"""


def opened(campaign, data):
    path = campaign.folder / "fight.toml"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return Table.open(path, campaign, seed=1)


@pytest.mark.parametrize(
    "written",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "  \n\n").rstrip(),
        PLAIN.replace("party", "Party").replace("slash", "SLASHING").replace('["cut"]', '["Cut"]'),
        PLAIN.replace("hp", "HP").replace("speed_dice", "Speed-Dice").replace("fighters", "Fighters"),
        PLAIN.replace("3-6", "3 – 6"),
        PLAIN.replace('["cut"]', '"cut"').replace("30", '"30"'),
    ],
)
def test_a_file_as_people_save_it_gives_what_a_clean_one_does(campaign, written):
    clean, other = opened(campaign, PLAIN).battle, opened(campaign, written).battle
    assert (snapshot(other), other.content.written()) == (snapshot(clean), clean.content.written())


@pytest.mark.parametrize(
    ("written", "said"),
    [
        (PLAIN.encode("utf-16"), "UTF-8"),
        (PLAIN.encode("cp1252"), "line 5.*UTF-8"),
        (PLAIN.replace('"party"', "“party”"), "line 6.*straight quotes"),
        (PLAIN.replace('"party"', "party"), 'line 6.*go in "quotes"'),
        ("Tonight's fight\n" + PLAIN, "line 1.*Put # before a title"),
        (PLAIN.replace("stagger", "stager"), '"stager".*"stagger"'),
        (PLAIN.replace("slash", "slahs"), '"slahs".*"slash"'),
        (PLAIN.replace('["cut"]', '["cutt"]'), '"cutt".*"cut"'),
        ('system = "zone"\n' + PLAIN, '"zones"'),
        (PLAIN.replace("30", "-30"), "hp"),
    ],
)
def test_a_slip_is_named_with_its_place_and_the_likely_fix(campaign, written, said):
    with pytest.raises(FileError, match=f"fight.toml.*{said}"):
        opened(campaign, written)


@pytest.mark.parametrize(
    "written",
    [
        b"#" * (MAX_FILE_BYTES + 1),
        "a = " + "[" * 100_000,
        "a." * 100_000 + "b = 1",
        PLAIN + "count = 501",
        PLAIN.replace("30", "10000000"),
        PLAIN.replace("3-6", "101d6"),
        PLAIN.replace('["slash 3-6"]', str(["slash 1"] * 101)),
        PLAIN.replace("Inès", "x" * 121),
    ],
    ids=["size", "nesting", "dotted key", "fighters", "number", "dice in a roll", "dice on a card", "name"],
)
def test_a_file_past_a_limit_is_refused_with_the_limit(campaign, written):
    with pytest.raises(FileError, match=r"\b(8 MB|32|500|1,000,000|100|120)\b"):
        opened(campaign, written)


@pytest.mark.parametrize(
    "written",
    [PLAIN * 2000, PLAIN + "light = " + "9" * 200_000, PLAIN + "deck = [" + '"cut",\n' * 50_000 + "]"],
    ids=["fighters", "number", "list"],
)
def test_a_huge_file_that_is_past_a_limit_is_refused_unparsed(campaign, monkeypatch, written):
    monkeypatch.delattr("tomllib.loads")
    with pytest.raises(FileError, match="more than the limit"):
        opened(campaign, written)


@pytest.mark.parametrize(
    ("line", "dice"),
    [
        ("slash 4-8 on hit: inflict 2 bleed, block 2-5", 2),
        ("slash 4 [On Hit] Inflict 1 Burn; evade 3; blunt 1d4 [On Hit] Draw 1 card, guard 2", 4),
        ("slash 4 [On Hit] Step aside, block 2 blows", 1),
    ],
)
def test_a_die_that_follows_a_sentence_is_a_die(campaign, line, dice):
    assert len(opened(campaign, PLAIN.replace("slash 3-6", line)).battle.content.cards["cut"].dice) == dice


def test_an_encounter_is_found_by_its_name(campaign):
    (path := campaign.content / "hurry.toml").write_text('Name = "Dock Brawl"\n' + PLAIN, "utf-8")
    assert campaign.locate(Path("dock brawl")) == campaign.locate(Path("Hurry")) == path


@each_system
def test_a_fights_name_never_becomes_a_path(campaign, system):
    with opened(campaign, encounter(system, [fighter(system, "Ines", "party")], name="../../x:\\y")) as table:
        table.save_anew()
        assert table.record.path.parent == campaign.saves


@pytest.mark.parametrize(
    ("name", "stem"), [("CON", "con_"), ("nul", "nul_"), ("?*", "untitled"), ("a. ", "a")]
)
def test_a_file_name_suits_windows(name, stem):
    assert file_stem(name) == stem


@pytest.mark.parametrize(
    ("given", "used"),
    [("file:///C:/a%20b/x", "file:///C:/a%20b/x"), ("file://nas/games/x", "file:////nas/games/x")],
)
def test_a_history_on_a_windows_share_has_no_host_in_its_uri(given, used):
    assert uri_of(SimpleNamespace(as_uri=lambda: given)) == used


def test_an_encounter_overrides_the_campaign_which_overrides_the_shipped_content(campaign):
    def cost(own=""):
        campaign.refresh()
        return (
            opened(campaign, PLAIN.replace('["cut"]', '["scald"]') + own).battle.content.cards["scald"].cost
        )

    assert cost() == 1
    (campaign.content / "mine.toml").write_text("[cards.scald]\ncost = 2")
    assert cost() == 2
    campaign.edited.mkdir()
    (campaign.edited / "mine.toml").write_text("[cards.scald]\ncost = 3")
    assert cost() == 3
    assert cost("[cards.scald]\ncost = 4") == 4
    (campaign.edited / "again.toml").write_text("[cards.scald]\ncost = 5")
    with pytest.raises(FileError, match="again"):
        cost()
