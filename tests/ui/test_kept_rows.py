"""The fighters' rows that are kept from frame to frame are those that would be drawn anew."""

import random
from contextlib import suppress

import pytest

from tests.stress.lines import any_line
from tests.support import sensible_line, shipped_encounters
from tracker.engine.core.errors import Refusal
from tracker.engine.systems import NAMES
from tracker.ui.fight import fighter_table


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
@pytest.mark.parametrize("system", NAMES)
def test_through_play_corrections_and_the_players_view(screens, monkeypatch, system, size):
    screen, rng = screens(shipped_encounters(system)[0], size), random.Random(1)
    page, table = screen.page, screen.table
    for _ in range(40):
        with suppress(Refusal):
            table.do(any_line(table.battle, rng) if rng.random() < 0.4 else sensible_line(table.battle))
        page.players = rng.random() < 0.3
        drawn = page.draw(*size)
        with monkeypatch.context() as patch:
            patch.setattr(fighter_table, "_DRAWN", {})
            assert page.draw(*size) == drawn
    assert table.record.step > 10
