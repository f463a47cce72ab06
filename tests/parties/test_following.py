"""The sheet follows the party's file, and loses nothing in doing so."""

import pytest

from tracker.engine.core.errors import Refusal


def history_of(sheet):
    narrator = sheet.table.battle.narrator()
    return str([list(narrator.lines(step.events)) for step in sheet.table.steps_back()])


def test_a_member_keeps_everything_through_a_rename(crew):
    crew.sheet("set Ines max_hp 70; damage Ines 5; set Ines notes Owes a favour")
    crew.write(crew.member("Oren", hp=50), crew.member("Inès Roux"))
    for visit in (crew.next_fight(), crew.sheet()):
        member = visit["Inès Roux"]
        assert (member.hp, member.max_hp, member.notes) == (65, 70, "Owes a favour")
        assert "Ines is renamed Inès Roux" in visit.said
    assert not crew.sheet().said


def test_a_fight_begun_before_a_rename_pays_the_right_member_though_another_has_the_name(crew):
    fight = crew.fight("start; damage Ines 5")
    crew.write(crew.member("Vera"), crew.member("Oren", hp=50), crew.member("Ines", hp=30))
    fight("end party")
    crew.fight("start; damage Ines 1; damage Vera 2; end party")
    assert [crew.sheet()[name].hp for name in ("Vera", "Ines")] == [53, 29]


def test_two_members_can_swap_names(crew):
    crew.sheet("damage Ines 5")
    crew.write(crew.member("Oren"), crew.member("Ines", hp=50))
    assert [crew.sheet()[name].hp for name in ("Oren", "Ines")] == [55, 50]


def test_a_newcomer_starts_fresh_and_the_old_record_is_kept_until_the_gm_says_whose_it_is(zones):
    zones.sheet("adjust Ines +500z +7 xp; set Ines notes Owes a favour; equip Ines attacks hook")
    earlier = zones.fight("start; adjust Ines +3z")
    zones.write(zones.member("Vera", level=9), zones.member("Oren", hp=50))
    sheet = zones.sheet("adjust Vera +1 xp")
    assert "Ines is no longer in the party's file" in sheet.said and "`assign Ines FIGHTER`" in sheet.said
    assert (sheet["Vera"].money, sheet["Vera"].notes) == (20, "")
    zones.sheet("assign Ines Vera")
    earlier("end")
    vera = zones.next_fight()["Vera"]
    assert (vera.money, vera.xp, vera.level, vera.notes, vera.attacks) == (
        523,
        8,
        9,
        "Owes a favour",
        ["hook"],
    )
    with pytest.raises(Refusal):
        zones.sheet("assign Ines Oren")


def test_a_member_who_comes_back_has_its_record(crew):
    crew.sheet("damage Ines 5; set Ines notes Away")
    crew.write(crew.member("Oren", hp=50))
    crew.sheet()
    crew.write(crew.member("Oren", hp=50), crew.member("Ines", hp=80))
    assert (crew.sheet()["Ines"].hp, crew.sheet()["Ines"].notes) == (75, "Away")


def test_an_edit_to_one_member_leaves_what_the_sheet_has_for_another(crew):
    crew.sheet('set Ines notes "Owes a favour"; tag Ines Wanted; set Ines name Fox; set Fox dice real')
    crew.write(crew.member("Ines"), crew.member("Oren", hp=50, description="Taller now."))
    fox = crew.sheet()["Fox"]
    assert (fox.notes, [tag.text for tag in fox.tags], fox.dice) == ("Owes a favour", ["Wanted"], "real")


def test_where_both_changed_a_maximum_the_file_wins_and_the_log_says_what_it_replaced(crew):
    crew.sheet("set Ines max_hp 99; damage Ines 4; set Ines notes Kept")
    crew.write(crew.member("Ines", hp=70), crew.member("Oren", hp=50))
    sheet = crew.open_sheet()
    assert (sheet["Ines"].hp, sheet["Ines"].max_hp, sheet["Ines"].notes) == (66, 70, "Kept")
    assert "Ines: max hp is 70, in place of the sheet's 99." in history_of(sheet)


def test_money_in_the_file_is_taken_in_and_the_other_earnings_stay(zones):
    zones.sheet("adjust Ines +5z +7 xp +Tent; set Ines level 6")
    zones.write(zones.member("Ines", money=999, level=8), zones.member("Oren", hp=50, money=1))
    sheet = zones.sheet()
    ines = sheet["Ines"]
    assert (ines.money, ines.level, ines.xp, ines.items, sheet["Oren"].money) == (
        999,
        8,
        7,
        ["Rope", "Tent"],
        1,
    )
    assert "money is 999, in place of the sheet's 25" in sheet.said
    assert "level is 8, in place of the sheet's 6" in sheet.said
    assert "Oren: the file changes money." in sheet.said


@pytest.mark.parametrize("change", ["equip Ines deck hook", "give Ines hook deck"])
def test_a_deck_in_the_file_is_taken_in_after_the_sheet_has_changed_it(clash, change):
    clash.sheet(change)
    clash.write(clash.member("Ines", deck=["jab"] * 4 + ["hook"] * 5), clash.member("Oren", hp=50))
    assert clash.next_fight()["Ines"].deck == ["jab"] * 4 + ["hook"] * 5
    assert "in place of the sheet's" in clash.sheet().said


def test_skills_are_taken_in_one_by_one(crew_of):
    crew = crew_of("percent")
    crew.write(crew.member("Ines", skills={"swords": 1, "evade": 1}))
    crew.sheet("set Ines skill swords 5")
    crew.write(crew.member("Ines", skills={"swords": 1, "evade": 3}))
    sheet = crew.sheet()
    assert (sheet["Ines"].skills, sheet.said) == ({"swords": 5, "evade": 3}, "Ines: the file changes skills.")


def test_a_card_that_is_deleted_from_the_campaign_stays_on_the_sheet(clash):
    clash.sheet("equip Ines deck hook")
    clash.write(clash.member("Ines"), cards={"jab": {"dice": ["pierce 2-6"]}})
    assert clash.sheet()["Ines"].deck == ["hook"]


def test_a_mistake_in_the_partys_file_keeps_no_result_out(crew):
    fight = crew.fight("start; damage Ines 5")
    crew.write(crew.member("Ines", hp="many"))
    fight("end party")
    crew.write(crew.member("Ines"))
    assert crew.sheet()["Ines"].hp == 55


def test_a_member_who_was_given_a_deck_is_not_said_to_lack_one(clash):
    clash.write(clash.member("Ines", deck=[]), clash.member("Oren", deck=[]))
    clash.sheet("equip Ines deck" + " jab" * 9)
    said = clash.next_fight().said
    assert "Oren: It has no" in said and "Ines" not in said


def change_id(crew, id, *names):
    crew.id = id
    crew.write(*(crew.member(name, hp=60 if name == "Ines" else 50) for name in names or ("Ines", "Oren")))


def test_a_party_keeps_its_sheet_when_its_id_changes(crew):
    crew.sheet("damage Ines 5; set Ines notes Owes a favour")
    change_id(crew, "band")
    for visit in (crew.next_fight(), crew.sheet()):
        assert (visit["Ines"].hp, visit["Ines"].notes) == (55, "Owes a favour")
        assert 'The party "crew" is now "band", and keeps its sheet.' in visit.said
    assert not crew.sheet().said
    change_id(crew, "crew")
    assert crew.sheet()["Ines"].hp == 55


def test_fights_begun_under_each_of_its_ids_pay_the_one_sheet(crew):
    first = crew.fight("start; damage Ines 1")
    change_id(crew, "band")
    second = crew.fight("start; damage Ines 2")
    change_id(crew, "troupe")
    crew.fight("start; damage Ines 4; end party")
    first("end party")
    second("end party")
    sheet = crew.sheet()
    assert (sheet["Ines"].hp, sheet.said) == (53, "")


def test_a_new_party_that_takes_the_old_id_has_a_sheet_of_its_own(clash):
    clash.sheet("damage Ines 5")
    change_id(clash, "band")
    clash.sheet()
    both = {id: {"fighters": [clash.member("Ines"), clash.member("Oren", hp=50)]} for id in ("band", "crew")}
    clash.write(parties=both)
    clash.id = "crew"
    clash.sheet("damage Ines 1")
    assert clash.sheet()["Ines"].hp == 59
    clash.id = "band"
    assert clash.sheet()["Ines"].hp == 55


def test_a_sheet_that_may_be_another_partys_is_left_alone_and_named(clash):
    clash.sheet("damage Ines 5")
    change_id(clash, "band", "Ines", "Vera")
    for visit in (clash.next_fight(), clash.sheet()):
        assert visit["Ines"].hp == 60
        assert 'crew.toml is the sheet of "crew"' in visit.said and "give it that id again" in visit.said
    change_id(clash, "crew", "Ines", "Vera")
    assert clash.sheet()["Ines"].hp == 55


def test_a_sheet_is_named_though_the_id_and_every_name_have_changed(crew):
    crew.sheet("damage Ines 5")
    crew.id = "band"
    crew.write(crew.member("Vera"), crew.member("Ivo", hp=50))
    for visit in (crew.next_fight(), crew.sheet()):
        assert 'crew.toml is the sheet of "crew"' in visit.said
    crew.id = "crew"
    crew.write(crew.member("Vera"), crew.member("Ivo", hp=50))
    assert crew.sheet()["Vera"].hp == 55


def write_pair(zones, name, bond):
    zones.write(
        zones.member(name), zones.member("Oren", hp=50, bonds=[{"name": bond, "feelings": "loyalty"}])
    )


def bonds(visit):
    return [(bond.name, bond.strength) for bond in visit["Oren"].bonds]


@pytest.mark.parametrize(
    "edits",
    [
        [("Vera", "Ines")],
        [("Vera", "Vera")],
        [("Vera", "Ines"), ("Vera", "Vera")],
        [("Ada", "Ada"), ("Vera", "Ada")],
    ],
)
def test_a_bond_follows_a_rename_whether_or_not_the_file_rewrites_it(zones, edits):
    write_pair(zones, "Ines", "Ines")
    zones.sheet("bond Oren Ines affection")
    for name, bond in edits:
        write_pair(zones, name, bond)
        assert bonds(zones.next_fight()) == bonds(zones.sheet()) == [(name, 2)]


def test_a_bond_that_grows_in_a_fight_begun_before_a_rename_is_one_bond(zones):
    write_pair(zones, "Ines", "Ines")
    fight = zones.fight("start; bond Oren Ines affection")
    write_pair(zones, "Vera", "Ines")
    fight("end party")
    assert bonds(zones.sheet()) == [("Vera", 2)]
    fight("undo")
    assert bonds(zones.sheet()) == [("Vera", 1)]
