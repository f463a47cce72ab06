"""The players' screen gives no secret away: not in its panes, prompts, completions or refusals."""

import os
import re

import pytest

from tests.pitfalls.cast import each_system, encounter, fighter, started
from tests.ui.driver import Driver
from tracker.ui.screens.watch import WatchPage
from tracker.writeup import MAX_MESSAGE_LENGTH, chat_parts

SECRET_GEAR = {
    "clash": (
        {"moves": ["garrote"]},
        {"cards": {"jab": {"dice": "slash 3"}, "garrote": {"dice": "slash 9"}}},
    ),
    "percent": ({"weapon": "garrote"}, {"weapons": {"garrote": {"percent": 90}}}),
    "zones": ({}, {"clocks": [{"name": "Garrote", "sections": 4, "hidden": True}]}),
}


@pytest.fixture
def ambush(screens):
    """Ann (a) against three Rats (b to d), of which c is hidden, and a hidden Lurker (e)."""

    def opened(system, size=(120, 36)):
        gear, tables = SECRET_GEAR[system]
        cast = [
            fighter(system, "Ann", "party", 9),
            fighter(system, "Rat", "enemies", 2, count=3, hp=713),
            fighter(system, "Lurker", "enemies", 1, hidden=True, **gear),
        ]
        screen = screens(encounter(system, cast, **tables), size)
        return screen.command("hide c").command("start").command("note The door is a mimic")

    return opened


def leaks(screen):
    shown = re.sub(r"http://\S+", "", screen.text).lower()  # a random port or link can have 713 in it
    return [word for word in ("Lurker", "Rat 3", "713", "mimic", "Garrote") if word.lower() in shown]


@each_system
def test_no_key_shows_a_secret(ambush, system):
    screen = ambush(system, (80, 24))
    assert {"Lurker", "Rat 3", "713"} <= set(leaks(screen))
    page = screen.page
    # Revealing and Study are meant to show more.
    keys = [key for key in page.keymap.by_key if key not in ("v", "V", "l", "q", "u")]
    for picked in ("ann", "rat_1"):
        for key in [*keys, *"123"]:
            page.players, page.picked, page.busy = True, picked, None
            assert not leaks(screen.press(key)), key
            if screen.page is not page:
                screen.press("escape")
            elif page.busy:
                assert not leaks(screen.press("enter")), key
            if screen.table.record.step != 3:
                page.do("jump 3")
    assert "Garrote" not in (screen.app.copied or "")


@each_system
def test_a_mistyped_name_is_matched_among_those_in_sight(ambush, system):
    screen = ambush(system).press("v")
    assert not leaks(screen.command("damage Lurkr 3")) and 'no fighter "Lurkr"' in screen.text
    assert 'Did you mean "Ann"?' in screen.command("damage An 3").text


def test_a_name_typed_on_the_players_screen_is_theirs_and_a_letter_is_the_gms(ambush):
    screen = ambush("percent").press("v").command('damage "Rat 2" 5').type("dd2\n")
    assert (screen.fighter("Rat 2")["taken"], screen.fighter("Rat 3")["taken"]) == (0, 7)
    assert screen.press("v").row("Rat 3", "“Rat 2”")


def test_the_command_history_is_the_players_own(ambush):
    screen = ambush("clash").press("v", ":", "up")
    assert screen.prompt.strip() == ":"
    assert "mimic" in screen.press("escape", "v", ":", "up").prompt


def test_a_refusal_that_tells_too_much_waits_for_the_gms_view(ambush):
    screen = ambush("clash").press("v").command("play b garote")
    assert not leaks(screen) and "Press v" in screen.text
    assert 'has no card "garote"' in screen.press("v").text


def test_a_rule_about_the_party_is_told_to_the_players(ambush):
    screen = ambush("clash").command("set a stagger 0").press("v").command("play a 1 b")
    assert "Ann is Staggered" in screen.text


@each_system
def test_the_players_footer_is_not_the_gms_keys(ambush, system):
    screen = ambush(system).press("v")
    assert "undo" not in screen.lines[-1] and "Space" not in screen.prompt


def test_view_follows_the_gm_to_the_next_fight_unless_a_save_is_named(campaign):
    with started(campaign, "percent") as first:
        following = Driver(campaign, WatchPage(None, campaign))
        named = Driver(campaign, WatchPage(first.record.path, campaign))
    os.utime(first.record.path, (1, 1))
    with started(campaign, "zones", [fighter("zones", "Zed", "party"), fighter("zones", "Eel", "enemies")]):
        for screen in (following, named):
            screen.page.tick()
            screen.resize(80, 24)
    assert "Zed" in following.text and "Ines" in named.text
    following.close()
    named.close()


def test_y_copies_what_happened_and_then_how_things_stand(ambush):
    screen = ambush("clash").command("play a jab b").press(">", "y")
    happened, standing = screen.app.copied.split("\n\n")
    assert "Ann uses Jab on Rat 1" in happened and "draws" not in happened
    assert standing.splitlines()[0] == "Ann: 60/60 HP, 40/40 Stagger, 3/3 Light"
    assert "Rat 1: standing, took 3" in standing and "Party: Emotion Level 0" in standing


def test_a_long_round_is_copied_a_part_to_a_key(ambush, campaign):
    screen = ambush("percent")
    for number in range(5):
        screen.page.do(f"say {number}{'x' * 900}")
    parts = [screen.press("y").app.copied for _ in range(3)]
    assert [part[-5:] for part in parts] == ["(1/3)", "(2/3)", "(3/3)"]
    assert all(f"{number}xx" in "".join(parts) for number in range(5))
    assert (campaign.saves / "copied" / "round-3.txt").read_text(encoding="utf-8").strip() == parts[2]


def test_no_part_is_too_long_for_a_chat():
    parts = chat_parts(["short", "y" * 4500, "end"])
    assert max(map(len, parts)) <= MAX_MESSAGE_LENGTH and "".join(parts).count("y") == 4500
