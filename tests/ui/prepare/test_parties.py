"""Making a party, and giving it rewards, with keys alone."""

import tomllib

from tests.parties.crew import Crew
from tests.pitfalls.cast import fighter
from tests.ui.driver import Driver
from tracker.ui.fight.page import FightPage


def edited(campaign, table, system="clash"):
    return tomllib.loads((campaign.edited / system / f"{table}.toml").read_text("utf-8"))[table]


def new_member(screens, system):
    screen = screens(size=(100, 36)).type(f"/new party\n{system}\nOwls\n\n")
    return screen.type("Wren")


def test_a_clash_party_is_made_with_the_deck_screen_and_a_passive_written_on_the_spot(screens, campaign):
    screen = new_member(screens, "clash")
    labels = [row.field.path[0] for row in screen.page.form.rows]
    assert labels[:4] == ["name", "key_page", "deck", "passives"]
    screen.type("\n\nporter\n").press("down").type("paper cut" + "\n" * 9).press("escape")
    assert screen.row("deck", "Paper Cut ×9") and screen.row("key page", "Porter")
    screen.press("down").type("night eyes").press("ctrl+n")
    assert screen.row("name", "Night Eyes")
    screen.press("ctrl+s")
    assert screen.row("passives", "night_eyes") and "Nothing is wrong" in screen.prompt
    screen.press("ctrl+s", "ctrl+s")
    [wren] = edited(campaign, "parties")["owls"]["fighters"]
    assert wren == {
        "name": "Wren",
        "key_page": "porter",
        "deck": ["paper_cut"] * 9,
        "passives": ["night_eyes"],
    }
    assert screen.row("Owls is saved")


def test_a_percent_members_weapon_is_chosen_from_the_library(screens):
    screen = new_member(screens, "percent").type("\n40\n\n\n\nsabre\n")
    assert screen.row("weapon", "Ferry Sabre")
    screen.press("ctrl+x")
    assert screen.row("weapon", "+ choose")


def test_a_status_is_written_from_a_list_of_stacks(screens, campaign):
    screen = new_member(screens, "clash")
    while screen.page.form.row.field.path != ("starts_with", "statuses"):
        screen.press("down")
    screen.type("ink 3").press("ctrl+n", "ctrl+s")
    assert screen.row("statuses", "ink 3") and edited(campaign, "statuses") == {"ink": {"name": "Ink"}}


def test_e11_a_reward_is_taken_at_the_victory_and_found_in_the_next_deck(campaign):
    crew = Crew(campaign, "clash")
    with crew.tables:
        enemies = [fighter("clash", "Rat", "enemies", deck="hook")]
        fight = crew.fight("start; damage Rat 99", fighters=enemies, rewards=["scald"])
        screen = Driver(campaign, FightPage(fight.table), (100, 30))
        assert screen.row("Scald", "Hook")
        assert not screen.press("v").row("Scald")
        screen.press("v", "%")
        assert screen.row("From Rat")
        assert screen.press("down", "enter").row("Hook", "owned")
        assert screen.press("escape", "P").row("Owns", "Hook, Jab")
        screen.press("G", "down", "enter")
        listed = [(item.label, item.group) for item in screen.page.finder.listing.shown]
        assert listed[:2] == [("Hook", "Owned"), ("Jab", "Owned")] and listed[2][1] == "The rest"
        assert screen.type("scald").row("Scald", "not owned")
        screen.close()


def test_gear_is_changed_for_the_next_fight_from_the_victory(campaign):
    crew = Crew(campaign, "clash")
    with crew.tables:
        screen = Driver(campaign, FightPage(crew.fight("start; damage Rat 99").table), (80, 24))
        assert screen.row("G gear")
        screen.press("down", "G", "down", "enter").type("hook").press("enter", "enter", "escape")
        assert screen.row("Oren")
        screen.press("escape", "escape")
        assert screen.row("THE PARTY WINS")
        assert "hook" in crew.next_fight()["Oren"].deck
        screen.close()


def test_a_zones_member_is_shown_with_a_player_characters_numbers(screens):
    assert new_member(screens, "zones").row("HP", "45/45")
