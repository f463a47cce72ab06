"""Importing a second time."""

import random
import shutil

import pytest

from tests.importers.desk import HEADER, card, cards, die, mod
from tests.importers.test_fultimator import npc
from tracker.storage.edited import keep_entries

HOOK, OAR = "Hook,1,slash 3-6\n", "Oar,2,blunt 2-7\n"


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def written(desk):
    return {path: path.read_bytes() for path in desk.out.rglob("*.toml")}


def test_the_same_source_changes_nothing_though_it_has_moved(desk):
    source = desk.put("harbor/", mod())
    before = written(desk.take(source))
    assert desk.take(source).report.changes == {"unchanged": 5}
    (desk.folder / "old").mkdir()
    assert written(desk.take(source.rename(desk.folder / "old" / "harbor"))) == before


def test_changes_in_the_source_come_in_and_ids_do_not_depend_on_order(desk):
    desk.bring("cards.csv", HEADER + HOOK + OAR)
    desk.bring("cards.csv", HEADER + "Net,0,evade 1-4\n" + OAR.replace("2-7", "4-9") + HOOK)
    assert desk.report.changes == {"new": 1, "updated": 1, "unchanged": 1}
    assert desk.table("cards")["oar"]["dice"] == ["blunt 4-9"]


def test_a_card_that_a_mod_renames_keeps_its_id(desk):
    desk.bring("harbor/", mod()).bring("harbor/", mod("Boathook"))
    assert desk.table("cards")["harbor_hook_pull"]["name"] == "Boathook"


def test_edits_and_comments_stand_while_other_cards_are_updated(desk):
    file = desk.bring("cards.csv", HEADER + HOOK + OAR).out / "cards.toml"
    edit(file, "cost = 1", "cost = 0  # too dear")
    desk.bring("cards.csv", HEADER + HOOK.replace("3-6", "1-2") + OAR.replace("2-7", "4-9"))
    assert "cost = 0  # too dear" in file.read_text("utf-8")
    assert [card["dice"] for card in desk.table("cards").values()] == [["slash 3-6"], ["blunt 4-9"]]
    assert "cards.hook: You have edited or removed it, so the change" in desk.said("kept")


def test_a_card_that_was_removed_stays_away_and_one_that_left_the_source_stays(desk):
    file = desk.bring("cards.csv", HEADER + HOOK + OAR).out / "cards.toml"
    file.write_text(file.read_text("utf-8").partition("[cards.oar]")[0], "utf-8")
    assert list(desk.bring("cards.csv", HEADER + OAR).table("cards")) == ["hook"]
    assert "cards.hook: It did not come in this time" in desk.said("kept")


def test_a_card_moved_to_another_file_is_not_written_twice(desk):
    desk.bring("cards.csv", HEADER + HOOK)
    (desk.out / "cards.toml").rename(desk.campaign.content / "mine.toml")
    desk.campaign.refresh()
    assert list(desk.bring("cards.csv", HEADER + HOOK + OAR).table("cards")) == ["oar"]


def test_an_edited_stage_stands(desk):
    stage = desk.bring("harbor/", mod()).report.stages[0].path
    edit(stage, "count = 2", "count = 5")
    assert desk.bring("harbor/", mod()).stage()["fighters"][0]["count"] == 5


def test_an_import_takes_no_id_and_no_file_that_is_the_gms(desk):
    desk.out.mkdir()
    (desk.out / "cards.toml").write_text("[cards.hook]\ncost = 9\n", "utf-8")
    desk.bring("cards.csv", HEADER + HOOK)
    assert {id: card["cost"] for id, card in desk.table("cards").items()} == {"hook": 9, "cards_2_hook": 1}


def test_a_file_left_half_edited_is_not_touched(desk):
    edit(desk.bring("cards.csv", HEADER + HOOK).out / "cards.toml", "cost = 1", "cost =")
    before = written(desk)
    assert "not valid TOML" in desk.bring("cards.csv", HEADER + HOOK + OAR).errors
    assert written(desk) == before


def dice(desk):
    return {id: card["dice"][0] for id, card in desk.table("cards").items()}


@pytest.mark.parametrize("hook", ["slash 3-6", "slash 4-6"])
def test_a_new_card_with_a_like_name_takes_no_id(desk, hook):
    desk.bring("cards.csv", HEADER + HOOK)
    desk.bring("cards.csv", f"{HEADER}Hook+,1,slash 5-9\nHook,1,{hook}")
    assert dice(desk) == {"hook": hook, "hook_2": "slash 5-9"}


def test_nor_does_it_when_the_other_has_gone(desk):
    desk.bring("cards.csv", HEADER + HOOK).bring("cards.csv", HEADER + "Hook+,1,slash 5-9")
    assert dice(desk) == {"hook": "slash 3-6", "hook_2": "slash 5-9"}


@pytest.mark.parametrize("name", ["Hook", ""])
def test_the_second_of_two_namesakes_keeps_its_id_when_the_first_goes(desk, name):
    before = dice(desk.bring("cards.csv", f"{HEADER}{name},1,slash 3-6\n{name},2,blunt 2-7"))
    assert dice(desk.bring("cards.csv", f"{HEADER}{name},2,blunt 2-7")) == before


def test_and_when_it_changes_as_the_first_goes_or_afterwards(desk):
    desk.bring("cards.csv", HEADER + HOOK + "Hook,2,blunt 2-7")
    for die_now in ("blunt 2-8", "slash 3-6"):
        assert dice(desk.bring("cards.csv", f"{HEADER}Hook,2,{die_now}")) == {
            "hook": "slash 3-6",
            "hook_2": die_now,
        }


def test_one_that_could_be_either_namesake_replaces_neither(desk):
    desk.bring("cards.csv", HEADER + HOOK + "Hook,1,blunt 2-7").bring(
        "cards.csv", HEADER + "Hook,1,evade 1-4"
    )
    assert dice(desk) == {"hook": "slash 3-6", "hook_2": "blunt 2-7", "hook_3": "evade 1-4"}


def test_ids_stay_through_any_adding_removing_and_shuffling(desk):
    rng, known = random.Random(1), {}
    rows = [f"{name},1,slash {n}-20\n" for n, name in enumerate(["Hook", "Hook+", "hook!", ""] * 3, 1)]
    present = rows[:3]
    for _ in range(15):
        now = dice(desk.bring("cards.csv", HEADER + "".join(present)))
        assert known.items() <= now.items() and len(set(now.values())) == len(now)
        known = now
        absent = [row for row in rows if row not in present]
        # A namesake that comes just as another goes is that card, changed.
        present = [*present, *absent[:3]] if len(present) < 6 else rng.sample(present, 4)
        rng.shuffle(present)
        rng.shuffle(rows)


def test_a_mods_cards_keep_their_ids_when_renumbered_or_moved_to_another_file(desk):
    knot, reef = die(high=7), die(high=9)
    before = dice(desk.bring("harbor/", {"Data/A.xml": cards(card(1, "Knot", knot), card(1, "Knot", reef))}))
    files = {"Data/A.xml": cards(card(1, "Net", die())), "Data/B.xml": cards(card(2, "Knot", reef))}
    assert dice(desk.bring("harbor/", files)) == before | {"harbor_net": "slash 3-6"}


def test_a_character_keeps_its_id_when_a_namesake_goes(desk):
    desk.bring("all.json", [npc(lvl=5), npc(lvl=30)]).bring("all.json", [npc(lvl=30, rank="elite")])
    levels = {id: fighter["level"] for id, fighter in desk.table("bestiary").items()}
    assert levels == {"mock_lamprey": 5, "mock_lamprey_2": 30}


def test_another_sheet_of_the_same_name_never_takes_the_place_of_one_that_is_gone(desk):
    desk.bring("ann/cards.csv", HEADER + HOOK)
    shutil.rmtree(desk.folder / "ann")
    desk.bring("bo/cards.csv", HEADER + "Hook,1,blunt 1-2")
    assert dice(desk) == {"hook": "slash 3-6", "cards_2_hook": "blunt 1-2"}
    assert "comes in beside that import" in desk.said("guess")


def test_nor_does_another_mod(desk):
    desk.bring("a/harbor/", mod())
    shutil.rmtree(desk.folder / "a")
    assert len(desk.bring("b/harbor/", mod("Net Cast", "Trawler")).table("cards")) == 4


def test_nor_does_a_copy_that_has_changed(desk):
    desk.bring("ann/cards.csv", HEADER + HOOK).bring("bo/cards.csv", HEADER + HOOK)
    desk.bring("bo/cards.csv", HEADER + "Hook,1,blunt 1-2")
    assert dice(desk) == {"hook": "slash 3-6", "cards_2_hook": "blunt 1-2"}


def test_a_sheet_that_has_moved_and_changed_a_little_is_the_same_source(desk):
    sheet = HEADER + HOOK + OAR + "Net,0,evade 1-4"
    desk.bring("old/cards.csv", sheet)
    shutil.rmtree(desk.folder / "old")
    assert desk.bring("new/cards.csv", sheet.replace("1-4", "2-4")).report.changes == {
        "unchanged": 2,
        "updated": 1,
    }


def test_an_edit_in_the_app_is_said_to_hide_the_new_row(desk):
    desk.bring("cards.csv", HEADER + HOOK)
    keep_entries(desk.campaign, "clash", {"cards": {"hook": {"cost": 0, "dice": ["slash 9"]}}})
    assert desk.bring("cards.csv", HEADER + "Hook,1,slash 4-8").report.changes == {"kept": 1}
    assert "cards.hook: You have edited it in the app, and that edit hides the change" in desk.said("kept")
    assert dice(desk) == {"hook": "slash 4-8"}
