"""The screen's room goes to what is in play."""

from pathlib import Path

import pytest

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
