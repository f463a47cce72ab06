"""Names, secrets and typing, through the app."""

import asyncio

import pytest
from textual import events

from tests.pitfalls.cast import do, each_system, encounter, fighter, four, one, started, written
from tests.support import shipped_encounters
from tests.ui.driver import SIZES, Driver
from tracker.engine.core.params import quote
from tracker.engine.core.secrecy import GM
from tracker.table import Table
from tracker.ui.app import TrackerApp
from tracker.ui.screens.opening import fight_page
from tracker.writeup import markdown


@each_system
def test_a_rat_that_comes_after_one_has_gone_takes_nobodys_name_or_letter(campaign, system):
    cast = [fighter(system, "Ines", "party", 6), fighter(system, "Rat", "enemies", count=3)]
    with started(campaign, system, cast) as table:
        do(table, 'play a 1 "Rat 3"' if system == "clash" else "note ready")
        do(table, 'remove "Rat 2"; add Rat')
        named = [(one["letter"], one["name"]) for one in table.state()["fighters"]]
        assert named == [("a", "Ines"), ("b", "Rat 1"), ("d", "Rat 3"), ("e", "Rat 4")]
        table.do("round")
        assert (one(table, "Rat 3")["hp"] < 60) == (system == "clash")


@each_system
@pytest.mark.parametrize("name", ["[bold]Rat[/]", "O'Neil", "비나", "a", "=1+1", "*Rat*"])
def test_any_name_is_shown_as_typed_and_can_be_addressed(screens, system, name):
    cast = [fighter(system, name, "party"), fighter(system, "Cur", "enemies")]
    screen = screens(encounter(system, cast), (120, 36)).press("space")
    screen.command(f"damage {quote(name)} 7")
    assert screen.fighter(name)["hp"] == 53
    assert f"{name} takes 7 damage" in screen.text
    assert "[bold]" not in markdown(screen.table.view(GM)) and "*Rat*" not in markdown(screen.table.view(GM))


@each_system
def test_a_terminal_escape_in_a_name_never_reaches_the_screen(screens, system):
    screen = screens(encounter(system)).command("set a name X")
    screen.table.do('set b name "\x1b[31mRed\x07"')
    assert "Red" in screen.press("space").text
    assert not {"\x1b", "\x07"} & set(screen.text + markdown(screen.table.view(GM)))


@each_system
@pytest.mark.parametrize("size", SIZES)
def test_a_hidden_enemy_leaves_no_trace_in_the_players_view(screens, system, size):
    """Speeds are fixed and nobody rolls, so the two fights differ in the lurker alone."""
    cast = four(system)
    lurker = fighter(system, "Lurker In The Dark", "enemies", 9, hidden=True, hp=12345)
    frames = []
    for fighters in (cast, [*cast[:2], lurker, *cast[2:]]):
        screen = screens(encounter(system, fighters), size)
        if system == "zones":
            screen.command("roll Ines 8 7").command("roll Rat 1 2")
        screen.press("v")
        frames.append([screen.text, screen.press("space").text])
        if len(fighters) == 5:
            screen.press("v").command("damage c 3").command("tag c sly 2").press("v")
        frames[-1].append(screen.text)
    assert frames[0] == frames[1]


@each_system
def test_a_slip_in_a_number_asks_again(screens, system):
    screen = screens(encounter(system)).press("space", "d", "b").type("1o\n")
    assert '"1o" is no amount' in screen.text and screen.fighter("Rat")["hp"] == 60
    assert screen.type("10\n").fighter("Rat")["hp"] == 50


@each_system
def test_keys_sent_in_one_burst_all_arrive_in_order(campaign, system):
    async def burst(app):
        async with app.run_test(size=(80, 24)) as pilot:
            for key in " db12\r?\x1b:heal b 5\rdb1\r":
                name = {" ": "space", "\r": "enter", "\x1b": "escape"}.get(key, key)
                app.post_message(events.Key(name, key))
            await pilot.pause()

    with Table.open(written(campaign, system), campaign) as table:
        asyncio.run(burst(TrackerApp(campaign, fight_page(table))))
        assert one(table, "Rat")["hp"] == 60 - 12 + 5 - 1


@each_system
def test_a_doubled_space_never_answers_a_question(screens, system):
    screen = screens(encounter(system)).press("space").command("set Ines dice real")
    screen.command("play a 1 b" if system == "clash" else "attack Ines Rat").press(*["space"] * 9)
    assert screen.state["question"]["kind"] == "roll"
    assert "The question comes first" in screen.text


def test_a_doubled_space_never_throws_away_a_declaration(screens):
    screen = screens(encounter("clash")).press("space", "1", "space", "space")
    assert "At whom?" in screen.prompt
    screen.press("enter", "space", "space")
    assert len(screen.table.battle.fight.actions) == 1


@pytest.mark.parametrize("path", shipped_encounters(), ids=lambda path: path.stem)
def test_every_shipped_example_plays_to_its_end_by_keys(campaign, path):
    screen = Driver.on(campaign, path).play_out()
    assert screen.state["outcome"] == "victory"
    assert "Dealt" in screen.text
    screen.close()
