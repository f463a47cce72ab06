"""While a card is aimed: its odds against whatever it would meet."""

from collections.abc import Callable
from functools import partial
from typing import cast

from tracker.engine.clash.battle import ClashBattle
from tracker.engine.clash.state import Fighter
from tracker.engine.core.snapshot import freeze, thaw
from tracker.ui.fight.scene import Scene, Work
from tracker.ui.kit.text import Line, Styled, Textlike, clip, line, width_of

WIDTH = 44
_SHORTEST_NAME = 4


def odds_line(scene: Scene[ClashBattle], fighter: Fighter, card_id: str, target: Fighter) -> Textlike:
    """`v Warden: deals 4.1, takes 0.3, Stagger 20%`. None until it is worked out, and for the players."""
    battle = scene.battle
    if scene.players or battle.fight.phase != "declare" or fighter is target or fighter.down or target.down:
        return None
    figures = scene.later(
        ("odds", fighter.id, card_id, target.id), partial(_work, battle, fighter, card_id, target)
    )
    if figures is None:
        return None
    room = max(_SHORTEST_NAME, WIDTH - width_of(figures) - len("v : "))
    return [Styled("v ", "dim"), clip(scene.name(target), room), Styled(": ", "dim"), figures]


def _work(battle: ClashBattle, fighter: Fighter, card: str, target: Fighter) -> Work:
    """Only the snapshot is taken on the thread that reads the keys."""
    system, frozen, content = battle.system, freeze(battle), battle.content
    ids, was_staggered = (fighter.id, target.id), target.staggered

    def work(give_up: Callable[[], bool]) -> Line | None:
        from tracker.analysis.odds.calculate import QUICK, reckon
        from tracker.analysis.odds.matchup import aimed
        from tracker.analysis.wording import percent

        copy = cast("ClashBattle", thaw(system, frozen, content))
        if (odds := reckon(aimed(copy, ids[0], card, ids[1]), QUICK, give_up)) is None:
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
