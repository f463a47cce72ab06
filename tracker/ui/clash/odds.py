"""While a card is aimed: its odds against whatever it would meet."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tracker.engine.clash.view import ClashFighterView
from tracker.ui.clash.phrases import ClashFrame
from tracker.ui.fight.frame import Work
from tracker.ui.kit.text import Line, Styled, line


def odds_line(frame: ClashFrame, fighter: ClashFighterView, card: str, target: ClashFighterView) -> Line:
    """`deals 4.1, takes 0.3, Stagger 20%`. Empty until it is worked out, and for the players."""
    snapshot = frame.view.odds
    if snapshot is None or frame.view.phase != "declare" or fighter is target or fighter.down or target.down:
        return []
    key = ("odds", fighter.id, card, target.id)
    return line(frame.later(key, partial(_work, snapshot, fighter, card, target)))


def _work(
    snapshot: Callable[[], Callable[[], Any]], fighter: ClashFighterView, card: str, target: ClashFighterView
) -> Work:
    """Only the snapshot is taken on the thread that reads the keys."""
    thaw, was_staggered = snapshot(), target.staggered

    def work(give_up: Callable[[], bool]) -> Line | None:
        from tracker.analysis.odds.calculate import QUICK, calculate
        from tracker.analysis.odds.matchup import aimed
        from tracker.analysis.wording import percent

        if (odds := calculate(aimed(thaw(), fighter.id, card, target.id), QUICK, give_up)) is None:
            return None
        mine, theirs, about = odds.figures(0), odds.figures(1), "~" if odds.samples else ""
        # There is room for one chance: a kill's if it is worth a thought, or else a Stagger's.
        kill = theirs.killed > 0 and (was_staggered or 2 * theirs.killed >= theirs.staggered)
        what, chance = (
            ("kill", theirs.killed) if kill else ("Stagger", 0 if was_staggered else theirs.staggered)
        )
        return line(
            "deals ",
            Styled(about + _amount(theirs.expected_hp_loss), "hp strong"),
            ", heals " if mine.expected_hp_loss < 0 else ", takes ",
            Styled(about + _amount(abs(mine.expected_hp_loss)), "strong"),
            [f", {what} ", Styled(percent(chance), "alert" if kill else "stagger")] if chance else None,
        )

    return work


def _amount(hp: float) -> str:
    return f"{hp:.1f}" if 0 < abs(hp) < 9.95 else f"{hp:.0f}"
