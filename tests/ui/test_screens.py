"""What every system's fight has around it: sheets, rules, history, copies, keys and themes."""

import asyncio
from pathlib import Path

import pytest
from textual import events

from tests.pitfalls.cast import each_system, encounter, fighter, four, written
from tests.ui.driver import SIZES
from tracker.engine.core.errors import TrackerError
from tracker.engine.systems import system_named
from tracker.table import Table
from tracker.ui import launch
from tracker.ui.app import TrackerApp
from tracker.ui.fight.keymap import actions_of
from tracker.ui.preferences import Preferences, config_path
from tracker.ui.screens.opening import fight_page
from tracker.ui.systems import screen_of


@pytest.fixture(autouse=True)
def settings_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr("tracker.ui.preferences.user_config_path", lambda *_, **__: tmp_path)


@each_system
@pytest.mark.parametrize("size", SIZES)
def test_each_screen_opens_by_its_key_and_esc_leaves_it(screens, system, size):
    screen = screens(encounter(system), size).press("space")
    board = screen.text
    titles = {"i": "Sheet", "R": "Rules", "/": "History", "?": "Keys and commands", "+": "reinforcement"}
    for key, title in (titles | {"ctrl+p": "Every action", "ctrl+o": "Battle Tracker"}).items():
        assert title in screen.press(key).lines[0]
        assert screen.press("escape").text == board


@each_system
def test_no_two_actions_share_a_key_and_the_palette_has_every_command(screens, system):
    keys = [action.key for action in actions_of(screen_of(system)) if action.key]
    assert len(keys) == len(set(keys))
    actions = [item.value for item in screens(encounter(system)).press("ctrl+p").page.listing.shown]
    reached = {getattr(action.does, "command", None) for action in actions}
    assert reached >= {command.name for command in system_named(system).commands}


@each_system
def test_several_targets_are_one_undo_step(screens, system):
    screen = screens(encounter(system)).type(" dBd9\n")
    assert [one["hp"] for one in screen.state["fighters"]] == [60, 51, 60, 51]
    assert {one["hp"] for one in screen.press("u").state["fighters"]} == {60}


@each_system
def test_the_history_is_searched_and_jumped_into(screens, system):
    screen = screens(encounter(system)).type(" db5\ndd6\ndb7\n/cur takes\n")
    assert (screen.fighter("Rat")["hp"], screen.fighter("Cur")["hp"]) == (55, 54)
    assert screen.press("U").fighter("Rat")["hp"] == 48


def test_a_switch_is_changed_in_mid_fight(screens):
    screen = screens(encounter("clash")).press("space", "R", "down", "enter")
    assert screen.row("speed rolls", "● each round")
    assert screen.press("escape", "u").table.battle.fight.rules.speed_rolls == "once"


@each_system
def test_notes_are_kept_on_the_sheet_and_from_the_players(screens, system):
    screen = screens(encounter(system), (120, 50)).type("inowes money").press("ctrl+s")
    assert screen.row("owes money") and not screen.press("escape", "v", "i").row("owes money")


def test_the_sheet_reads_its_sentences_back(screens):
    ines = fighter("clash", "Ines", "party", 6, passives=["hot"])
    passives = {"hot": {"effects": ["on hit, inflict 1 Burn"]}}
    screen = screens(encounter("clash", [ines, fighter("clash", "Rat", "enemies")], passives=passives))
    assert screen.press("i", "r").row("[On Hit] The target gains 1 Burn at once.")


def test_the_command_line_completes_and_remembers(screens):
    screen = screens(encounter("clash")).type(":dama").press("tab").type("b 5\n")
    assert screen.press(":", "up", "enter").fighter("Rat")["hp"] == 50


@each_system
def test_the_round_is_copied_for_a_chat_without_its_secrets(screens, campaign, system):
    cast = [*four(system), fighter(system, "Lurker", "enemies", hidden=True)]
    screen = screens(encounter(system, cast)).type(" db5\nde5\n>y")
    copied = screen.app.copied
    assert "Round 1\n" in copied and "Rat takes 5" in copied and "Lurker" not in copied and "55" not in copied
    assert (campaign.saves / "copied" / "round.txt").read_text("utf-8") == copied + "\n"
    assert screen.press("Y").app.copied.startswith(screen.state["active"])


def test_a_long_round_is_copied_in_parts_that_fit_a_chat_message(screens):
    screen = screens(Path("the_recital")).press("space").command("auto all").press(">")
    first, second = screen.press("y").app.copied, screen.press("y").app.copied
    assert first != second and max(len(first), len(second)) <= 2000 < len(first + second)


def test_save_as_goes_on_in_a_new_file_and_open_goes_back(screens, campaign):
    screen = screens(written(campaign, "clash")).type(" db5\n").press("ctrl+s").type("../Plan B\ndb5\n")
    assert screen.table.record.path == campaign.saves / "plan_b.toml"
    assert screen.press("ctrl+o").type("/cellar\n").fighter("Rat")["hp"] == 55


def test_the_mouse_selects_aims_and_presses(screens):
    screen = screens(encounter("clash")).click("Space").click("damage").click("Cur").type("4\n")
    assert screen.fighter("Cur")["hp"] == 56


def test_keys_are_rebound_and_a_clash_between_two_is_reported(screens):
    config_path().write_text('[keys]\ndamage = "Ctrl-D"\nheal = "u"\nundoo = "z"\n')
    screen = screens(encounter("clash"), (200, 50))
    assert screen.row("keys.heal", '"undo" too') and screen.row("keys.undoo", '"undo"')
    assert screen.press("ctrl+d").type("b9\nhb2\n").fighter("Rat")["hp"] == 53


def test_a_theme_is_remembered(screens):
    screens().press("ctrl+t").type("solarized-light\n")
    assert Preferences.load().theme == "solarized-light"


def test_a_crash_says_where_the_fight_is_and_writes_its_details_down(campaign, monkeypatch, tmp_path):
    async def crash(app):
        async with app.run_test():
            monkeypatch.setattr(Table, "do", lambda *_: 1 / 0)
            app.post_message(events.Key("space", " "))
            while not app.crash:
                await asyncio.sleep(0)

    monkeypatch.setattr(TrackerApp, "run", lambda app: asyncio.run(crash(app)))
    monkeypatch.setattr(launch, "user_log_path", lambda *_, **__: tmp_path / "logs")
    with pytest.raises(TrackerError, match=r"crashed.*\n.*saved in .*cellar.toml\n.*details are in"):
        launch.launch(campaign, fight_page(Table.open(written(campaign, "clash"), campaign)))
    [details] = (tmp_path / "logs").iterdir()
    assert "ZeroDivisionError" in details.read_text()
