"""`refresh` takes corrected content into a running fight."""

import re

import pytest

from tests.pitfalls import cast
from tests.support import sensible_line, shipped_encounters
from tracker.engine.core.errors import Refusal
from tracker.table import Table

LIBRARY = """
[cards.bite]
cost = 0
dice = ["pierce 4", "slash 4", "block 3"]
[cards.jab]
cost = 0
dice = ["blunt 9"]
[bestiary.rat]
hp = 30
stagger = 30
moves = ["bite"]
"""
FIGHT = """
[cards.jab]
cost = 0
dice = ["blunt 2", "blunt 3"]
[[fighters]]
name = "Ann"
side = "party"
hp = 50
stagger = 50
moves = ["jab"]
[[fighters]]
from = "rat"
side = "enemies"
[[waves]]
fighters = [{ from = "rat", name = "Late Rat" }]
"""


@pytest.fixture
def table(campaign, tmp_path):
    (campaign.content / "library.toml").write_text(LIBRARY)
    (tmp_path / "fight.toml").write_text(FIGHT)
    with Table.open(tmp_path / "fight.toml", campaign, 1) as table:
        table.save_anew()
        table.do("start")
    with Table.open(table.record.path, campaign) as table:
        yield table


def correct(table, old, new):
    (table.campaign.content / "library.toml").write_text(LIBRARY.replace(old, new))


def test_a_corrected_card_comes_in_as_one_step(table):
    correct(table, '"pierce 4", "slash 4", "block 3"', '"pierce 8"')
    assert "The card Bite has changed." in table.apply("refresh")
    assert len(table.battle.content.cards["bite"].dice) == 1
    assert len(table.battle.content.cards["jab"].dice) == 2, "the encounter's own card stays its own"
    table.do("undo")
    assert len(table.battle.content.cards["bite"].dice) == 3


def test_corrected_fighters_keep_their_wounds(table):
    table.do("damage Rat 7")
    table.do("add rat")
    correct(table, "hp = 30", "hp = 20")
    assert "Rat: max hp 30 → 20." in table.apply("refresh")
    assert [(one.hp, one.max_hp) for one in table.battle.fighters[1:]] == [(13, 20), (20, 20)]
    assert [spec.hp for spec in table.battle.content.roster if spec.name == "Late Rat"] == [20]


def test_a_value_that_the_gm_set_stays(table):
    table.do("set Rat max_hp 25")
    correct(table, "hp = 30", "hp = 20")
    assert "Rat keeps its max hp, which the fight has changed." in table.apply("refresh")


def test_broken_content_is_refused(table):
    correct(table, "pierce 4", "pierce four")
    with pytest.raises(Refusal, match=re.escape("library.toml")):
        table.do("refresh")


@pytest.mark.parametrize("steps", range(1, 6))
def test_a_card_can_lose_dice_at_any_step(table, steps):
    for _ in range(steps):
        table.do(sensible_line(table.battle))
    correct(table, '"pierce 4", "slash 4", "block 3"', '"pierce 8"')
    table.do("refresh")
    while not table.battle.fight.result:
        table.do(sensible_line(table.battle))


def test_with_no_change_there_is_no_step(campaign):
    for path in shipped_encounters():
        with Table.open(path, campaign, 1) as table, pytest.raises(Refusal, match="Nothing"):
            table.do("refresh")


def test_a_moved_encounter_does_not_lose_its_own_entries_to_the_campaigns(table, tmp_path):
    moved = (tmp_path / "fight.toml").rename(tmp_path / "moved.toml")
    correct(table, "hp = 30", "hp = 20")
    with pytest.raises(Refusal, match="encounter file is gone"):
        table.do("refresh")
    assert "The card Jab has changed." in table.apply("force refresh")
    table.do("undo")
    moved.rename(table.campaign.content / "fight.toml")
    assert "Rat: max hp 30 → 20." in table.apply("refresh")
    assert len(table.battle.content.cards["jab"].dice) == 2


def wave(name, count=1):
    return f'[[waves]]\nfighters = [{{ from = "rat", name = "{name}", count = {count} }}]\n'


def enemies(table):
    return [one.name for one in table.battle.fighters if one.side == "enemies"]


def test_the_waves_to_come_are_as_the_file_has_them_now(table, tmp_path):
    (tmp_path / "fight.toml").write_text(FIGHT.replace('"Late Rat"', '"Late Rat", count = 2'))
    assert "Wave 2 is now Late Rat ×2." in table.apply("refresh")
    table.do("wave")
    (tmp_path / "fight.toml").write_text(FIGHT + wave("King"))
    assert "Wave 3 is now King." in table.apply("refresh")
    table.do("wave")
    assert enemies(table) == ["Rat", "Late Rat 1", "Late Rat 2", "King"]
    assert not table.battle.fight.waves


def test_a_wave_that_is_deleted_does_not_come(table, tmp_path):
    (tmp_path / "fight.toml").write_text(FIGHT.partition("[[waves]]")[0])
    assert "No wave is to come now." in table.apply("refresh")
    table.do("damage Rat 30")
    assert table.battle.fight.result.winner == "party"


@pytest.mark.parametrize("lines", [[], ["start"], ["add rat", "start"], ["start", "wave"]])
def test_a_fight_of_waves_alone_neither_skips_nor_repeats_one(campaign, tmp_path, lines):
    (campaign.content / "library.toml").write_text(LIBRARY)
    written = FIGHT.partition('[[fighters]]\nfrom = "rat"')[0] + wave("Ash") + wave("Birch") + wave("Cedar")
    (tmp_path / "fight.toml").write_text(written)
    with Table.open(tmp_path / "fight.toml", campaign, 1) as table:
        for line in lines:
            table.do(line)
        (tmp_path / "fight.toml").write_text(written + wave("King"))
        table.do("refresh")
        if not lines:
            table.do("start")
        while table.battle.fight.waves:
            table.do("wave")
        assert [name for name in enemies(table) if name != "Rat"] == ["Ash", "Birch", "Cedar", "King"]


@cast.each_system
def test_a_threshold_for_another_fighter_comes_in(campaign, system):
    effects = ["When the Rat drops below half HP, it recovers 1 HP"]
    with cast.started(campaign, system, effects=effects) as table:
        cast.written(campaign, system, effects=[*effects, "When Cur drops below half HP, it recovers 5 HP"])
        cast.do(table, "refresh; damage Cur 40")
        assert table.battle.by_id["cur"].hp == 25


@pytest.mark.parametrize("reopens", [False, True])
@pytest.mark.parametrize(
    ("system", "sentence"),
    [
        ("clash", "[Round Start] This round, when you take damage, recover 1 HP"),
        ("percent", "[Battle Start] For 3 turns, when you take damage, recover 1 HP"),
        ("zones", "At the start of each round, this round, when you suffer damage, you recover 1 Hit Point"),
    ],
)
def test_a_lasting_effect_outlives_the_sentence_that_left_it(campaign, system, sentence, reopens):
    fighters = cast.four(system)
    fighters[1]["passives"] = ["nature"]
    table = cast.started(campaign, system, fighters, passives={"nature": {"effects": [sentence]}})
    assert table.battle.by_id["rat"].granted
    cast.written(campaign, system, fighters, passives={"nature": {}})
    table.do("refresh")
    with cast.reopened(table) if reopens else table as table:
        table.do("damage Rat 10")
        assert table.battle.by_id["rat"].hp == 51
