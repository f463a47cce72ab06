"""A fight's result reaches the right sheet, once, and looking at a fight changes nothing."""

import shutil

import pytest

from tests.parties.crew import Crew
from tracker.storage import pending_results
from tracker.storage.campaign import Campaign


@pytest.mark.parametrize(("wounds", "hp"), [("carry", 45), ("heal", 60)])
def test_the_gm_chooses_whether_wounds_carry_over(crew, wounds, hp):
    crew.fight("start; damage Ines 15; end party", rules={"wounds": wounds})
    assert crew.next_fight()["Ines"].hp == hp


def test_a_result_reaches_the_party_once_however_often_the_end_is_played(crew):
    fight = crew.fight("start; damage Ines 15; end party; undo; damage Ines 5; end party; undo; redo").close()
    crew.open(fight.path)
    assert crew.next_fight()["Ines"].hp == 40


@pytest.mark.parametrize("back", ["undo", "jump 1"])
def test_a_result_that_is_taken_back_is_announced(crew, back):
    fight = crew.fight("start; damage Ines 15; end party")
    assert not fight.said
    assert "result is taken back" in fight(back).said
    assert crew.next_fight()["Ines"].hp == 60


def test_an_undo_on_the_sheet_says_whose_result_it_takes_back(crew):
    crew.fight("start; damage Ines 15; end party")
    assert crew.sheet("undo").said == "The result of Cellar is taken back from the sheet."


def test_a_rest_on_the_sheet_heals_and_can_be_undone(crew):
    crew.fight("start; damage Ines 15; end party")
    assert (crew.sheet("rest")["Ines"].hp, crew.sheet("undo")["Ines"].hp) == (60, 45)


@pytest.mark.parametrize(
    ("change", "hp"), [("set Ines max_hp 99; heal Ines 30", 60), ("set Ines max_hp 20", 60)]
)
def test_a_maximum_that_a_fight_changes_is_neither_kept_nor_a_wound(crew, change, hp):
    crew.fight(f"start; {change}; set Ines notes Cursed; tag Ines Wet; end party")
    ines = crew.sheet()["Ines"]
    assert (ines.hp, ines.max_hp, ines.notes, ines.tags) == (hp, 60, "", [])


def test_a_die_that_a_fight_changes_stays_there_and_a_level_comes_home(zones):
    zones.sheet("set Ines mig d10")
    zones.fight("start; set Ines dex d12; set Ines mig d6; end; adjust Ines +10 xp; session Ines; pick 2")
    ines = zones.sheet()["Ines"]
    assert (ines.level, ines.dex, ines.mig, ines.mp == ines.max_mp) == (6, 8, 10, True)


def two_endings(crew):
    """The first copy ends with 5 damage. The second, which the sheet has, with 12."""
    fight = crew.fight("start; damage Ines 5; end party")
    first = fight.path
    fight.table.save_as(first.with_name("b.toml"))
    fight("undo; damage Ines 7; end party").close()
    return first


@pytest.mark.parametrize("look", ["", "jump 1", "jump 1; jump 3", "undo; redo", "note Seen"])
def test_looking_at_an_older_copy_changes_nothing(crew, look):
    crew.open(two_endings(crew))(look).close()
    assert crew.sheet()["Ines"].hp == 48


def test_a_new_ending_in_an_older_copy_takes_the_place_of_the_other_and_says_so(crew):
    old = crew.open(two_endings(crew))("undo; damage Ines 1; end party")
    assert "takes the place of" in old.said
    assert crew.sheet()["Ines"].hp == 54


def test_a_result_that_the_app_died_before_sending_is_sent_when_the_fight_is_opened(crew, monkeypatch):
    fight = crew.fight("start; damage Ines 5")
    with monkeypatch.context() as patch:
        patch.setattr(pending_results, "post", lambda *_: None)
        fight("end party").close()
    assert crew.sheet()["Ines"].hp == 60
    assert "lacked this fight's result" in crew.open(fight.path).said
    assert crew.sheet()["Ines"].hp == 55


@pytest.fixture
def elsewhere(tmp_path):
    """Another campaign, with a party of the same name."""
    (tmp_path / "elsewhere" / "content").mkdir(parents=True)
    crew = Crew(Campaign(tmp_path / "elsewhere"), "zones")
    with crew.tables:
        yield crew


@pytest.mark.parametrize("folder", ["campaign/saves", "campaign/saves/old", "desk"])
def test_a_result_goes_to_the_campaign_that_its_save_belongs_to(zones, elsewhere, tmp_path, folder):
    fight = zones.next_fight()
    fight.table.save_as(tmp_path / folder / "cellar.toml")
    fight("start; adjust Ines +300z").close()
    zones.open(fight.path, elsewhere.campaign)("end party")
    assert zones.sheet()["Ines"].money == 320
    assert not elsewhere.campaign.saves.exists()


def test_another_campaigns_finished_save_pays_nobody_here(zones, elsewhere):
    fight = zones.fight("start; adjust Ines +300z; end party").close()
    elsewhere.sheet()
    elsewhere.open(fight.path).close()
    for file in fight.path.parent.glob("cellar.*"):
        shutil.copy(file, elsewhere.campaign.saves)
    elsewhere.open(elsewhere.campaign.saves / "cellar.toml")("undo; redo")
    assert (zones.sheet()["Ines"].money, elsewhere.sheet()["Ines"].money) == (320, 20)


def test_an_item_that_is_handed_over_in_two_fights_is_still_one_item(zones):
    first, second = (zones.fight("start; drop Ines Rope to Oren") for _ in range(2))
    first("end")
    assert "Rope was handed over or used elsewhere" in second("end").said
    sheet = zones.sheet()
    assert (sheet["Ines"].items, sheet["Oren"].items) == ([], ["Rope", "Rope"])
    second("undo")
    assert zones.sheet()["Oren"].items == ["Rope", "Rope"]
    first("undo")
    assert zones.sheet()["Ines"].items == zones.sheet()["Oren"].items == ["Rope"]


def test_stress_from_two_fights_adds_up_and_the_retirement_is_announced(zones):
    first, second = (zones.fight("start; adjust Ines +2 stress") for _ in range(2))
    first("end")
    assert "Ines retires" in second("end").said
    assert zones.sheet()["Ines"].retired
    second("undo")
    assert (zones.sheet()["Ines"].stress, zones.sheet()["Ines"].retired) == (2, False)


def test_gear_changed_in_a_fight_leaves_the_sheets_other_slots_and_can_be_undone(zones):
    fight = zones.fight()
    zones.sheet("equip Ines armor oilskin")
    fight("equip Ines attacks hook")
    assert zones.sheet()["Ines"].loadout == {"armor": "oilskin", "attacks": ["hook"]}
    fight("undo")
    assert zones.sheet()["Ines"].loadout == {"armor": "oilskin"}


def test_a_member_who_is_taken_out_of_a_fight_keeps_its_new_gear(clash):
    clash.fight("equip Ines deck hook; start; remove Ines; end party")
    assert clash.next_fight()["Ines"].deck == ["hook"]


def test_a_correction_after_the_end_says_that_it_stays_in_that_fight(crew):
    fight = crew.fight("start; end party; damage Ines 5")
    assert "this fight only" not in "".join(fight.log)
    assert "Ines has that in this fight only" in fight("set Ines notes Knighted").log[-1]


def test_a_member_who_becomes_another_for_a_fight_comes_home_as_itself(zones):
    zones.write(zones.member("Ines"), bestiary={"wolf": {"level": 30, "attacks": ["hook"]}})
    zones.sheet("set Ines level 6")
    zones.fight("start; become Ines wolf; end party")
    ines = zones.sheet()["Ines"]
    assert (ines.level, ines.max_hp, ines.attacks, ines.money, ines.items) == (6, 60, ["jab"], 20, ["Rope"])


def test_a_walk_through_an_old_fight_leaves_a_deck_that_was_changed_since(clash):
    old = clash.fight("equip Ines deck hook; start; end party")
    clash.sheet("give Ines jab deck")
    old("jump 0; jump 3")
    assert clash.sheet()["Ines"].deck == ["hook", "jab"]


def test_an_older_copy_does_not_bring_back_a_result_that_was_undone_while_it_waited(crew):
    sheet, fight = crew.open_sheet(), crew.fight("start; damage Ines 5; end party")
    first = fight.path
    fight.table.save_as(first.with_name("b.toml"))
    fight("undo").close()
    sheet.close()
    crew.sheet()
    crew.open(first)
    assert crew.sheet()["Ines"].hp == 60
