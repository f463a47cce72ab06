"""This system's things in a few cells each, as every pane shows them."""

from typing import TypeAlias

from tracker.engine.clash.view import ClashView, Coins
from tracker.ui.fight.frame import Frame
from tracker.ui.kit.text import Line, Styled, line

ClashFrame: TypeAlias = Frame[ClashView]


def coins(held: Coins) -> Line:
    return line(
        Styled(f"+{held.positive}", "positive" if held.positive else "dim"),
        " ",
        Styled(f"−{held.negative}", "negative" if held.negative else "dim"),
    )
