"""A zones fight and its party's sheet, played by keys."""

from pathlib import Path

import pytest

from tests.pitfalls.cast import encounter, fighter
from tests.support import shipped_encounters
from tests.ui.driver import SIZES


@pytest.fixture
def start(screens):
    def start(size=(80, 24), **keys):
        cast = [fighter("zones", "Kit", "party"), fighter("zones", "Rat", "enemies", hp=44)]
        screen = screens(encounter("zones", cast, **keys), size)
        return screen.command("roll Kit 8 7").command("roll Rat 1 2").press("space")

    return start


@pytest.mark.parametrize("size", SIZES)
def test_an_attack_is_two_keys_with_its_odds_before_and_its_working_after(start, size):
    screen = start(size).command("roll Kit 4 7").press("a")
    assert screen.row("Hits", "%", "expected")
    assert screen.press("enter").row("DEX 4 + MIG 7", "12") and screen.row("HIT", "8 physical")
    assert screen.fighter("Kit")["zone"] == "enemy backline"


def test_a_point_is_spent_after_the_dice_are_seen(start):
    screen = start().command("roll Kit 1 2").press("a", "enter")
    assert "spend FP" in screen.prompt and screen.fighter("Rat")["hp"] == 44
    screen.command("roll Kit 7 5").press("f", "enter")
    assert (screen.fighter("Rat")["hp"], screen.fighter("Kit")["fp"]) == (36, 2)


@pytest.mark.parametrize("size", SIZES)
def test_an_offer_is_named_on_the_prompt_line_and_taken_by_one_key(screens, size):
    cast = [
        fighter("zones", "Kit", "party", skills={"cheap_shot": 2}),
        fighter("zones", "Rat", "enemies", hp=44),
    ]
    screen = (
        screens(encounter("zones", cast), size).command("roll Kit 8 7").command("roll Rat 1 2").press("space")
    )
    screen.command("status Rat weak").command("roll Kit 4 7").press("a", "enter")
    assert "Kit: Cheap Shot" in screen.prompt and not screen.page.busy
    assert screen.press(";").fighter("Rat")["hp"] == 44 - 8 - 3
    assert "Cheap Shot" not in screen.prompt


def test_a_standing_reminder_is_on_the_screen_while_its_fighter_is_up_or_aimed_at(screens):
    cast = [fighter("zones", "Kit", "party"), fighter("zones", "Rat", "enemies", passives=["odd"])]
    screen = screens(encounter("zones", cast, passives={"odd": {"effects": "It counts as two."}}), (80, 24))
    screen.command("roll Kit 8 7").command("roll Rat 1 2").press("space")
    assert screen.press("a").row("It counts as two.")
    assert screen.press("enter").row("It counts as two.")


def test_an_attack_after_the_end_says_so_and_opens_no_prompt(start):
    screen = start().type("db99\na")
    assert screen.row("The fight is over") and not screen.page.busy


def test_the_arrows_move_and_a_seal_says_why_not(start):
    screen = start().press("right")
    assert screen.fighter("Kit")["zone"] == "frontline"
    assert screen.command("seal Kit legs 2").press("right").row("legs", "Sealed")


def test_study_is_what_shows_the_players_an_enemys_numbers(start):
    screen = start().press("v")
    assert "44/44" not in screen.text
    assert screen.command("roll Kit 5 6").press("l", "enter").row("Rat", "44/44")


@pytest.mark.parametrize("size", SIZES)
def test_the_battlefield_has_its_zones_hazard_and_clock(screens, size):
    screen = screens(shipped_encounters("zones")[0], size).press("space")
    assert screen.row("Party backline", "Frontline", "Enemy backline")
    assert screen.row("Floodwater") and screen.row("Close the Sluice")


def test_stress_is_asked_as_the_fight_ends_and_reaches_the_sheet(screens):
    screen = screens(shipped_encounters("zones")[0]).press("space").type("da99\n").command("end party")
    assert "Maren" in screen.prompt
    assert screen.press("1").row("Maren Stress 1")
    assert screen.press("P").fighter("Maren")["stress"] == 1


@pytest.mark.parametrize("size", SIZES)
def test_an_item_is_bought_on_the_sheet_and_the_purchase_undone(screens, size):
    screen = screens(size=size).type("/lantern barge\nbKettle\n\n")
    assert screen.row("4", "Kettle") and screen.row("Maren", "115z")
    assert screen.press("u").row("Maren", "120z")


def test_the_menu_reaches_a_casters_whole_list_with_costs_and_every_other_action(screens):
    spells = {f"spell_{number}": {"mp": number, "damage": number} for number in range(1, 13)}
    cast = [fighter("zones", "Ines", "party", spells=list(spells)), fighter("zones", "Rat", "enemies")]
    screen = screens(encounter("zones", cast, spells=spells)).command("start").command("turn a").press(".")
    assert screen.row("Spell 12", "12 MP")
    screen.type("spell 12\n").press("b")
    assert screen.fighter("Ines")["mp"] == screen.fighter("Ines")["max_mp"] - 12
    screen.command("round").command("turn a").press(".").type("hinder\n")
    assert screen.row("Hinder: slow")
    assert screen.type("slow\n").press("b").page.table.apply("undo") == ["Undone: hinder Ines b slow"]


@pytest.mark.parametrize(
    ("letter", "typed", "command"),
    [
        ("a", "protect\nc", "protect a c"),
        ("a", "test\ndex+ins\n10\n", "test a dex+ins 10"),
        ("a", "flee\n", "flee party"),
        ("b", "flee\n", "flee enemies"),
        ("a", "surrender\n", "surrender"),
    ],
)
def test_the_menu_has_protect_test_flee_and_surrender(screens, letter, typed, command):
    cast = [fighter("zones", *one) for one in (("Ines", "party"), ("Rat", "enemies"), ("Oren", "party"))]
    screen = screens(encounter("zones", cast)).command("start").command(f"turn {letter}").press(".")
    assert screen.row("Protect") and bool(screen.row("Surrender")) == (letter == "a")
    assert screen.type(typed).page.table.apply("undo") == [f"Undone: {command}"]


def test_other_targets_are_listed_whole_or_not_at_all(screens):
    screen = screens(Path("towpath_toll"), size=(80, 24)).command("start").command("force turn a").press("1")
    assert screen.row("Others", "Tough").rstrip("│ ").endswith("%")
