"""The screen's room goes to what is in play."""

from pathlib import Path

import pytest

from tests.pitfalls.cast import encounter, fighter
from tests.support import sensible_line, shipped_encounters

each_encounter = pytest.mark.parametrize("path", shipped_encounters(), ids=lambda path: path.stem)


def frames(screen, steps):
    """The GM's screen, an aimed action and the players' screen, at each step."""
    for _ in range(steps):
        battle = screen.table.battle
        if battle.fight.result and not battle.fight.question:
            return
        screen.page.do(sensible_line(battle))
        yield screen.press("v").text
        yield screen.press("v").text
        if not screen.table.battle.fight.question and screen.page.shown.view.active:
            step = screen.table.record.step
            yield screen.press("1").text
            screen.page.busy = None
            if screen.table.record.step != step:
                screen.page.do("undo")


@each_encounter
def test_nothing_is_cut_at_120_by_36(screens, path):
    for text in frames(screens(path, (120, 36)), 30):
        assert "…" not in text, text


@each_encounter
@pytest.mark.parametrize("size", [(80, 24), (120, 30)])
def test_the_players_see_every_fighter(screens, path, size):
    screen = screens(path, size).press("space", "v")
    view = screen.page.shown.view
    assert all(
        screen.row(one.name, str(one.hp.now))
        if one.hp
        else screen.row(one.name, "took") or screen.row(one.name, "?")
        for one in view.fighters
    )


@pytest.mark.parametrize("size", [(80, 24), (120, 30), (120, 36)])
def test_a_kill_is_in_sight_whatever_follows_it(screens, size):
    screen = screens(Path("the_recital"), size).press("space").command("damage h 99")
    assert screen.row("Tin Soldier 1 falls")


def test_the_end_of_a_wave_does_not_cover_the_kill(screens):
    screen = screens(Path("stocktaking")).press("space").command("damage enemies 99")
    assert screen.row("▌", "Tin Soldier falls", "Wave 1 of 3")


def test_the_header_tells_the_gm_of_coming_waves(screens):
    screen = screens(Path("stocktaking")).press("space")
    assert "# coming: round 2, 2 waves" in screen.lines[0]
    assert screen.click("# coming").row("Wave 3")
    assert "#" not in screen.press("escape", "v").lines[0]


def test_a_briefing_that_is_cut_says_how_to_read_the_rest(screens):
    screen = screens(Path("the_ninth_lock"))
    assert screen.row("# ", " more ─╯")
    whole = screen.page.shown.view.description.split()
    assert set(whole) <= set(screen.press("#").text.split())


@pytest.mark.parametrize("name", ["the_ninth_lock", "toll_bridge"])
def test_keys_that_the_prompt_line_has_no_room_for_go_to_the_footer(screens, name):
    screen, spilled = screens(Path(name), seed=3), 0
    while not screen.table.battle.fight.result:
        screen.page.do(sensible_line(screen.table.battle))
        assert "…" not in screen.resize(80, 24).prompt, screen.text
        spilled += "Space pass" in screen.lines[-1]
    assert spilled


def test_a_reminder_stands_once_and_a_spell_says_what_it_lacks(screens):
    screen = screens(Path("the_ninth_lock"), seed=3).press("space")
    screen.command("damage f,g 99").command("set e mp 0")
    assert screen.text.count("he offers terms once") == screen.text.count("! The Tollmaster") == 1
    assert screen.row("2 Open the Sluices", "needs 30 MP")


@pytest.mark.parametrize("system", ["clash", "percent", "zones"])
def test_five_a_side_are_all_in_the_players_sight_on_a_small_screen(screens, system):
    cast = [fighter(system, "Hero", "party", count=5), fighter(system, "Rat", "enemies", count=5)]
    screen = screens(encounter(system, cast)).press("space", "v")
    assert all(screen.row(f"Hero {number} ", "60") for number in range(1, 6))
    assert all(
        screen.row(f"Rat {number} ", "took") or screen.row(f"Rat {number} ", "?") for number in range(1, 6)
    )


def test_the_menu_has_all_that_an_action_does(screens):
    screen = screens(Path("first_lesson")).press("space").command("give a final_notice").press("up", "down")
    card = screen.page.shown.selected.sheet().hand[-1]
    screen.press(".", *["down"] * (card.number - 1))
    about = " ".join(row.strip("│ ") for row in screen.text.rpartition("┤")[2].splitlines())
    assert card.card.all_sentences and all(one.text in about for one in card.card.all_sentences)


def test_the_start_screen_has_room_for_a_long_save_name(screens, campaign):
    screen = screens(Path("first_lesson")).press("space")
    saved = screen.table.record.path
    saved.with_name("the_night_before_the_audit_second_try.toml").write_bytes(saved.read_bytes())
    assert screen.press("ctrl+o").row("The Night Before The Audit Second Try")
    assert "…" not in "".join(screen.lines[1:])
