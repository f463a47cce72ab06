"""The screen's room goes to what is in play."""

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
        screen.row(one.name, f"{one.hp.now}/{one.hp.max}" if one.hp else "took") for one in view.fighters
    )
