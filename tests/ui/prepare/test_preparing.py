"""From an idea to a running fight, by keys alone."""

import subprocess
import sys
import time

import pytest

from tests.analysis.support import call
from tests.pitfalls.cast import each_system
from tests.support import ROOT
from tests.ui.driver import SIZES
from tracker.analysis.tuning.tuner import ROUGH
from tracker.engine.systems import NAMES, system_named
from tracker.ui.prepare.editor import EntryPage
from tracker.ui.prepare.editor_library import EditorLibrary

QUICK = {"clash": "20\n10\nslash 2-6, block 1-4", "percent": "20\n8 fire +2", "zones": "20\n\n5"}


def write_card(screen, name="Hot Tea", die="blunt 2-6 [On Hit] Inflict 2 Burn"):
    return screen.press("e", "ctrl+n").type(f"{name}\n1\n\n{die}")


def builder(screen, system):
    """With the system's party in it."""
    return screen.press("b", *["down"] * NAMES.index(system), "enter", "+", "enter")


def test_a_card_is_written_put_in_a_deck_played_and_still_there_after_a_restart(screens, campaign):
    screen = write_card(screens())
    assert screen.row("Automatic")
    builder(screen.press("ctrl+s", "escape"), "clash")
    for name in ("Moth", "Mite"):
        screen.press("ctrl+n").type(f"{name}\n{QUICK['clash']}").press("ctrl+s")
    screen.press("home", "G", "down", "enter").type("hot tea\n\n").press("escape", "escape", "space")
    assert [one["name"] for one in screen.state["fighters"]][4:] == ["Moth", "Mite"]
    assert "hot_tea" in screen.fighter("Odile")["deck"]
    assert screen.play_out().state["winner"] == "party"
    screen.close()
    assert "hot_tea" in screens().type("/first lesson\n").fighter("Odile")["deck"]
    assert call(campaign, "check", campaign.content).exit_code == 0
    assert {path.name for path in campaign.content.iterdir()} == {"edited"}


@each_system
@pytest.mark.parametrize("size", SIZES[:2])
def test_a_fight_is_built_in_any_system_with_a_quick_enemy(screens, system, size):
    screen = builder(screens(size=size), system).press("ctrl+n").type(f"Moth\n{QUICK[system]}")
    assert screen.row("20/20")
    screen.press("ctrl+s", "right", "space")
    assert screen.state["system"] == system and screen.fighter("Moth 2")["max_hp"] == 20
    assert screen.play_out().state["winner"] == "party"


def test_the_difficulty_comes_in_the_background(screens):
    screen = builder(screens(), "clash").press("+").type("odd glove\n")
    assert "Playing it out" in screen.prompt
    for _ in range(6000):
        if "Playing it out" not in screen.resize(80, 24).prompt:
            break
        time.sleep(0.01)
    assert "Easy" in screen.prompt and screen.row("ignored")


def test_tuning_changes_the_enemies_hp_and_can_be_undone(screens, monkeypatch):
    monkeypatch.setattr("tracker.analysis.tuning.tuner.FINE", ROUGH)
    monkeypatch.setattr("tracker.analysis.tuning.tuner.MAX_SCALE", 1.5)
    monkeypatch.setattr("tracker.analysis.runs.cores", lambda: 1)
    screen = builder(screens(), "clash").press("+").type("odd glove\n")
    page = screen.page
    assert screen.press("T").type("most\n").row("such as 70")
    screen.press(*["backspace"] * 4).type("50\n")
    for _ in range(6000):
        if "use these HP" in screen.resize(80, 24).text:
            break
        time.sleep(0.01)
    assert screen.row("out of reach") and screen.row("14 → 21", "Odd Glove")
    screen.press("enter")
    assert screen.page is page and page.encounter.fighters[0]["hp"] == 21
    screen.press("u")
    assert "hp" not in page.encounter.fighters[0] and "name" not in page.encounter.settings


def test_a_reminder_is_offered_the_nearest_automatic_wording(screens):
    screen = write_card(screens(), die="slash 1-4 [On Hit] Inflict 2 Bleeed")
    assert screen.row("A reminder")
    assert screen.press("tab").row("Automatic") and "Bleeed" not in screen.text


def test_an_automatic_sentence_is_read_back_as_it_is_typed(screens):
    screen = write_card(screens(), die="slash 1-4 on hit, inflict 2 Bleed next Scene")
    assert screen.row("[On Hit] The target gains 2 Bleed next round.")


def test_tab_goes_through_the_meanings_of_a_sentence_that_has_two(screens):
    screen = write_card(screens(), die="slash 1-4 [On Hit] Lose 9% of your HP")
    assert screen.press("tab").row("their own maximum HP")
    assert screen.press("tab").row("their own HP")


def test_a_word_that_is_used_like_a_status_becomes_one_in_a_key(screens):
    screen = write_card(screens(), die="slash 1-4 [On Hit] Gain 2 Ink")
    assert screen.row("make Ink a status")
    assert screen.press("ctrl+n").row("The user gains 2 Ink")


def test_a_slip_is_shown_as_it_is_typed_and_cannot_be_saved(screens, campaign):
    screen = write_card(screens(), die="slahs 1-4")
    assert "slash" in screen.prompt
    assert screen.press("ctrl+s").row("Put this right first") and not campaign.edited.exists()


def test_unsaved_work_is_asked_about(screens, campaign):
    screen = write_card(screens()).press("escape")
    assert screen.row("your changes are not saved")
    assert screen.press("escape", "ctrl+c").row("not saved") and not screen.app.quitted
    assert screen.press("escape", "escape", "y").row("Content") and not campaign.edited.exists()


def test_editing_a_prepared_entry_overrides_it_and_leaves_its_file_alone(screens, campaign):
    prepared = campaign.content / "mine.toml"
    prepared.write_text(text := "# my notes\n[cards.zap]\ncost = 1\n")
    screens().type("ezap\n").press("down", "ctrl+x", "3", "ctrl+s")
    assert prepared.read_text() == text
    assert campaign.library(system_named("clash")).find("cards", "zap").data["cost"] == 3


def test_an_entry_starts_as_a_copy_and_deleting_it_says_where_it_is_used(screens):
    screen = screens().type("escald").press("ctrl+y")
    assert screen.row("Scald 2") and screen.row("Inflict 2")
    builder(screen.press("ctrl+s", "escape"), "clash")
    screen.press("home", "G", "down", "enter").type("scald 2\n\n").press("escape", "escape")
    assert screen.type("escald 2").press("ctrl+x").row("Night Shift")


@each_system
def test_every_shipped_entry_comes_out_of_the_editor_as_it_went_in(screens, campaign, system):

    screen, library = screens(), EditorLibrary(campaign, system_named(system))
    for table in library.system.tables:
        for item in library.items(table):
            screen.app.open(page := EntryPage.editing(library, item.value, print))
            assert screen.resize(80, 24) and not page.checked.errors
            assert page.checked.entry.written() == library.look_up(item.value).entry.written()
            page.close()


@pytest.mark.parametrize(("system", "slot"), [("percent", "weapon"), ("zones", "armor")])
def test_gear_is_changed_in_the_other_systems_and_the_party_keeps_it(screens, system, slot):
    def worn(screen):
        battle = screen.table.battle
        return getattr(battle.content.roster[battle.by_id[screen.page.frame().selected.id].origin], slot)

    name = {"percent": "toll bridge", "zones": "towpath"}[system]
    screen = screens().type(f"/{name}\n")
    before, at = worn(screen), system_named(system).fighter.GEAR.index(slot)
    after = worn(screen.press("G", *["down"] * at, "enter", "home", "enter", "escape"))
    screen.close()
    screen = screens().type(f"/{name}").press("end", "enter")
    assert before != after == worn(screen)


@each_system
def test_the_same_search_brings_in_a_reinforcement(screens, system):
    screen = screens().type(
        f"/{ {'clash': 'closing', 'percent': 'toll bridge', 'zones': 'towpath'}[system] }\n "
    )
    before = len(screen.state["fighters"])
    assert len(screen.press("+", "right", "enter").state["fighters"]) == before + 2


def test_none_of_this_is_loaded_on_the_way_to_a_fight(campaign):
    script = """
import sys
from tests.ui.driver import Driver
from tracker.storage.campaign import Campaign, Path
Driver.on(Campaign(Path(sys.argv[1])), Path("first_lesson"))
print(*sys.modules)
"""
    ran = subprocess.run(
        [sys.executable, "-c", script, campaign.folder], capture_output=True, text=True, cwd=ROOT
    )
    assert "tracker.ui.clash.screen" in ran.stdout
    for unwanted in ("ui.prepare", "importers", "analysis", "engine.zones", "engine.percent"):
        assert f"tracker.{unwanted}" not in ran.stdout
