"""A clash fight, played by keys."""

import asyncio
import re
import time

import pytest

from tests.pitfalls.cast import encounter, fighter
from tests.support import shipped_encounters
from tests.ui.driver import SIZES
from tracker.ui.app import TrackerApp
from tracker.ui.kit.text import Styled, text_in, wrap
from tracker.ui.screens.start import StartPage

CARDS = {
    "cut": {"cost": 1, "dice": ["slash 6 [On Hit] Inflict 2 Bleed", "blunt 3"]},
    "wall": {"dice": ["block 2"]},
    "omen": {"dice": ["pierce 4"], "effects": "[On Use] The lamps flicker"},
    "volley": {"cost": 2, "range": "ranged", "dice": ["pierce 2-6", "counter evade 3-8", "blunt 10-12"]},
    "wave": {"range": "mass each", "dice": ["blunt 9"]},
}


def duel(**ines):
    moves = {"deck": [], "moves": list(CARDS)}
    rat = fighter("clash", "Rat", "enemies", 2, resist={"slash": "weak"}, **moves)
    return encounter("clash", [fighter("clash", "Ines", "party", **moves | ines), rat], cards=CARDS)


def shipped(name):
    return next(path for path in shipped_encounters("clash") if path.stem == name)


def test_the_first_lesson_is_won_by_keys_in_the_real_app(campaign):
    async def play(app):
        async with app.run_test(size=(80, 24)) as pilot:
            await pilot.press("enter")
            table = app.page.table
            table.battle.fight.chance.reseed(1)
            while not (fight := table.battle.fight).result:
                choosing = fight.phase == "declare" and table.battle.active()
                await pilot.press(
                    *("1" if fight.question else ["A"] if choosing else ">" if fight.round else ["space"])
                )
            return table.state(), "".join(app.canvas.render_line(y).text for y in range(24))

    app = TrackerApp(campaign, StartPage())
    state, screen = asyncio.run(play(app))
    app.close_pages()
    assert state["winner"] == "party" and "The party wins" in screen
    assert [save.name for save in campaign.saved_fights()] == ["first_lesson.toml"]


def test_a_round_of_four_against_four_takes_about_thirty_keys(screens):
    """docs/figures.md gives this count."""
    screen = screens(shipped("closing_time")).press("space")
    screen.keys = 0
    screen.press("e")
    while screen.state["round"] == 1:
        playable = screen.state["phase"] == "declare" and "play a card" in screen.prompt
        screen.press(screen.prompt.partition("is up")[2].strip()[0] if playable else "space")
        if "At whom?" in screen.prompt:
            screen.press("enter")
    assert screen.keys == 29


@pytest.mark.parametrize("size", SIZES)
def test_a_declaration_is_two_keys_and_the_clash_shows_its_sums(screens, size):
    screen = screens(duel(), size).press("space").command("status a strength 1")
    screen.press("1", "b", "2", "enter")
    assert screen.row("Ines", "Cut", "⇄", "Rat")
    screen.press("space")
    assert screen.row("6 +1 Strength") and screen.row("5 × 1.5 = 7 HP")
    assert screen.fighter("Rat")["statuses"] == {"bleed": 2}


@pytest.mark.parametrize("size", SIZES)
def test_every_die_of_every_card_is_in_sight(screens, size):
    screen = screens(duel(), size).press("space")
    assert all(roll in screen.text for roll in ("2-6", "3-8", "10-12"))


def test_a_long_name_keeps_its_number(screens):
    rats = fighter("clash", "Ratcatcher's Apprentice", "enemies", count=2)
    screen = screens(encounter("clash", [fighter("clash", "Ines", "party"), rats])).press("space")
    assert (
        screen.row("Apprentice 1", "60/60") and screen.row("Apprentice 2", "60/60") and "…" not in screen.text
    )


def test_the_odds_come_while_a_card_is_aimed_and_never_to_the_players(screens):
    screen = screens(duel()).press("space").command("play b wall a").press("1")
    for _ in range(2000):
        if screen.resize(80, 24).row("deals"):
            break
        time.sleep(0.01)
    assert screen.row("deals 9.0, takes 0")
    assert not screen.press("escape", "v", "1").row("deals")


def test_a_refusal_says_how_to_force_it(screens):
    screen = screens(duel()).press("space").command("set a light 0").command("play a cut b")
    assert screen.row("Light") and "Press ! to force it" in screen.text
    assert screen.press("!").row("Ines", "Cut", "Rat")


def test_space_pauses_at_a_reminder_and_power_applies_one(screens):
    screen = screens(duel()).press("space", "3", "b", "space", "space")
    assert screen.row("The lamps flicker") and screen.fighter("Rat")["hp"] == 60
    assert screen.type("ba2\n ").fighter("Rat")["hp"] == 54


def test_a_real_die_is_named_checked_and_rolled_on_enter(screens):
    screen = screens(duel(dice="real")).press("space", "4", "b", "space", "space")
    assert "What does Ines roll" in screen.prompt and "Pierce 2-6" in screen.prompt
    assert screen.type("7\n").row("shows 2 to 6, not 7")
    assert screen.type("5\n").fighter("Rat")["hp"] == 55
    assert 43 <= screen.press("enter").fighter("Rat")["hp"] <= 45


def test_a_page_is_picked_with_one_key_and_shown_in_force(screens):
    screen = screens(shipped("first_lesson"), (120, 36)).press("space").command("coins a,b,c,d 3").press(">")
    assert screen.text.count("GREEN") == 3
    name = screen.table.battle.fight.question.options[1].label
    assert screen.press("2").row(f"▲{name}") and screen.state["round"] == 2


def test_the_order_scrolls_to_follow_whoever_is_up(screens):
    crowd = [fighter("clash", "Ines", "party", 6), fighter("clash", "Rat", "enemies", count=40)]
    screen = screens(encounter("clash", crowd)).press(*["space"] * 31)
    assert screen.text.count("Rat 30") >= 3 and screen.row("▸", "Rat 30", " 60 ")


def test_the_players_see_their_hand_and_no_enemy_numbers_until_they_are_revealed(screens):
    screen = screens(duel(hp=77), (120, 36)).press("space", "v")
    assert screen.row("Slash 6") and screen.row("[On Hit] Inflict") and "60/60" not in screen.text
    assert screen.press("V", "b").row("Rat", "60/60")


def boss_fight(screens, size=(80, 24)):
    """Ines (a) and Oren (b), with two Speed Dice each, against a boss (c), who has declared, and a Rat."""
    cards = {
        "jab": {"dice": "pierce 2-5"},
        "maul": {"dice": "blunt 7-9"},
        "big": {"cost": 3, "dice": "slash 8-8"},
    }
    own = {"deck": [], "moves": list(cards), "speed_dice": 2}
    cast = [
        fighter("clash", "Ines", "party", 9, **own),
        fighter("clash", "Oren", "party", 8, **own),
        fighter("clash", "Boss", "enemies", 2, boss=True, **own),
        fighter("clash", "Rat", "enemies", 1, **own),
    ]
    screen = screens(encounter("clash", cast, cards=cards), size).press("space")
    return screen.command("play c jab a").command("play c maul b")


def declared(screen, name):
    return [(one["card"], one["target"]) for one in screen.fighter(name)["declared"]]


def test_an_aimed_card_shows_the_dice_that_it_would_meet_and_a_digit_meets_another(screens):
    screen = boss_fight(screens).press("1")
    while not screen.row("▸c Boss"):
        screen.press("right")
    assert screen.row("⇄1 Jab", "Pierce 2-5") and screen.row("2 Maul", "Blunt 7-9")
    assert declared(screen.press("2"), "Boss") == [("jab", "ines"), ("maul", "ines")]
    assert screen.row("Maul", "⇄ Ines")


def test_any_declaration_is_changed_in_four_keys_whoever_is_up(screens):
    screen = boss_fight(screens).command("play b big c").command("play b jab d")
    assert declared(screen.press("x", "b", "1", "2"), "Oren") == [("jab", "rat"), ("maul", "boss")]
    assert screen.fighter("Oren")["light"] == 3
    assert declared(screen.press("x", "b", "1", "3"), "Oren") == [("jab", "rat"), ("big", "boss")]
    assert declared(screen.press("g", "b", "2", "c"), "Oren") == [("jab", "boss"), ("big", "boss")]
    assert declared(screen.press("delete", "b", "1"), "Oren") == [("jab", "boss")]


def test_a_card_whose_target_is_gone_can_be_aimed_anew(screens):
    screen = boss_fight(screens).command("play a jab d").command("play b big d").command("set d hp 1")
    while "has no target" not in screen.prompt:
        screen.press("space")
    assert screen.press("g", "c", "space").fighter("Boss")["taken"] == 8


def test_on_a_small_screen_a_kill_shows_as_a_kill_and_the_fallen_fold_away(screens):
    cast = [fighter("clash", "Hero", "party", count=5), fighter("clash", "Rat", "enemies", count=5)]
    screen = screens(encounter("clash", cast)).press("space").command("damage f 99").command("damage g 99")
    assert screen.row("Rat 2 falls") and not screen.row("coins")
    assert screen.row("DOWN", "Rat 1", "Rat 2")


def test_the_menu_says_what_it_would_do_with_a_declared_card(screens):
    screen = screens(duel(speed_dice=2)).command("start").command("auto").command("play a cut b")
    screen.press(".")
    assert screen.row("Take back: Cut") and screen.row("Aim anew: Cut")
    assert screen.row("Inflict 2 Bleed · Blunt 3")
    assert screen.type("take back\n").fighter("Ines")["declared"] == []


def five_a_side(screens, size):
    own = {"deck": [], "moves": list(CARDS)}
    heroes = ["Ines", "Oren", "Bartholomew", "Wen", "Mrs Okafor"]
    cast = [fighter("clash", name, "party", speed_dice=2, **own) for name in heroes]
    cast.append(fighter("clash", "Harbourmaster", "enemies", speed_dice=3, **own))
    cast.append(fighter("clash", "Dock Rat", "enemies", count=4, **own))
    screen = screens(encounter("clash", cast, cards=CARDS), size).press("space")
    for who, whom in zip("aabbccddeefffghij", "fghijfghijabcdeab", strict=True):
        screen.command(f"play {who} cut {whom}")
    return screen


@pytest.mark.parametrize("size", [(80, 24), (120, 30), (120, 36)])
def test_with_five_a_side_every_declaration_and_every_fighter_is_in_sight(screens, size):
    screen = five_a_side(screens, size)
    for _ in ("the GM", "the players"):
        assert len(re.findall(r"Cut +[→⇄] \w", screen.text)) == 17 and "more" not in screen.text
        assert all(screen.row(one.name) for one in screen.page.shown.view.fighters)
        assert screen.row("Emotion") and screen.row("Dock Rat 4 declares Cut at Oren")
        screen.press("v")


def test_tab_brings_back_the_bars_that_a_long_order_has_crowded_out(screens):
    screen = five_a_side(screens, (80, 24))
    assert not screen.row("Coins") and screen.click("Tab bars").row("Coins") and screen.row("Wen", "60/60")
    assert not screen.press("tab").row("Coins")


def test_names_are_never_cut_so_far_that_two_look_alike(screens):
    cards = {"long": {"name": "An Uncommonly Long Card", "dice": "slash 3"}}
    own = {"deck": [], "moves": ["long"]}
    cast = [fighter("clash", "Ines", "party", count=16, **own)]
    cast += [fighter("clash", name, "enemies", 9, **own) for name in ("Stationmaster", "Stationer")]
    screen = screens(encounter("clash", cast, cards=cards)).press("space", "e")
    assert screen.row("Stationm…", "An Uncommonly") and screen.row("Stationer An Uncommonly")


@pytest.mark.parametrize("size", SIZES)
def test_a_card_that_cannot_be_played_says_why(screens, size):
    screen = screens(duel(), size).press("space").command("set a light 1")
    assert screen.text.count("needs 2 Light") >= 1 and "needs 1 Light" not in screen.text


def test_a_card_has_the_same_digit_in_the_menu_as_in_the_hand(screens):
    screen = screens(duel(speed_dice=3, moves=[], deck=["cut", "wall", "omen", "volley"])).press("space")
    screen.command("play a 1 b").command("set a light 0")
    hand = screen.page.shown.selected.sheet().hand
    assert [held.number for held in hand] == [2, 3, 4]
    screen.press(".")
    assert all(screen.row(f"{held.number} {held.card.name}  ", "Light") for held in hand)
    assert screen.row("5 Take back")
    free = next(held for held in hand if not held.why_not)
    assert declared(screen.press(str(free.number), "b"), "Ines")[-1] == (free.id, "rat")


def test_a_long_question_is_asked_whole(screens):
    screen = screens(duel(dice="real")).command('set a name "Ines of the Long Road Between the Hills"')
    screen.press("space", "4", "b", "space", "space")
    question = screen.table.battle.fight.question.prompt
    assert len(question) > 70 and question in " ".join(" ".join(screen.lines[-3:-1]).split())
    assert screen.type("5\n").fighter("Rat")["hp"] == 55


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_a_die_that_is_left_over_stands_under_its_own_card(screens, size):
    screen = screens(duel(), size).press("space").command("play a wall b").command("play b cut a")
    heading = screen.press("space").row("Ines", "Wall", "Rat", "Cut", "││ Ines")
    spare = screen.row("Blunt 3", "◀")
    assert heading and spare.index("Blunt 3") > spare.index("◀")


def test_a_comma_is_never_wrapped_away_from_its_word():
    rows = wrap(["hits Juno: ", Styled("7 HP", "hp"), ", 10 Stagger"], 15)
    assert [text_in(row).strip() for row in rows] == ["hits Juno: 7", "HP, 10 Stagger"]


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_a_kill_outranks_the_dice_that_its_mass_attack_destroys(screens, size):
    own = {"deck": [], "moves": list(CARDS)}
    cast = [fighter("clash", "Ines", "party", 9, **own), fighter("clash", "Rat", "enemies", count=6, **own)]
    screen = screens(encounter("clash", cast, cards=CARDS), size).press("space").command("set b hp 1")
    for rat in "cdefg":
        screen.command(f"play {rat} wall a")
    screen.command("play a wave")
    while screen.fighter("Rat 1")["hp"]:
        screen.press("space")
    assert screen.row("destroyed") and screen.row("Rat 1 falls")
