"""This system's numbers in a few words each, as every pane says them."""

from typing import TypeAlias

from tracker.engine.core.words import signed
from tracker.engine.percent.view import Numbers, PercentFighterView, PercentView
from tracker.ui.fight.frame import Frame
from tracker.ui.fight.wording import packed
from tracker.ui.kit.text import Line, Styled, join

PercentFrame: TypeAlias = Frame[PercentView]


def in_order(view: PercentView) -> list[PercentFighterView]:
    return [view.by_id[id] for id in view.order]


def taken(percent: int, text: str) -> Styled:
    return Styled(text, "dim" if percent == 100 else "defense" if percent < 100 else "attack")


def elements(fighter: PercentFighterView) -> list[Styled]:
    """Those of which a fighter takes more or less than all."""
    known = fighter.numbers()
    elements = known.elements if known else ()
    return [taken(percent, f"{name} {percent}%") for name, percent in elements]


def doing(fighter: PercentFighterView) -> Styled:
    return Styled(fighter.doing, "dim" if fighter.evading else "")


def stats(known: Numbers) -> Line:
    values = {"POW": known.pow, "KNW": known.knw, "DEX": known.dex}
    return join("   ", ([Styled(f"{name} ", "dim"), Styled(str(n), "strong")] for name, n in values.items()))


def defenses(fighter: PercentFighterView, known: Numbers, width: int) -> list[Line]:
    """What a fighter takes, and what it dodges with."""
    normal = [
        taken(n, f"{name} {n}%") for name, n in (("Physical", known.physical), ("Energy", known.energy))
    ]
    dodge = [Styled("dodges by ", "dim"), Styled(f"{fighter.doing} {signed(known.dodge)}")]
    return packed([*normal, *elements(fighter), dodge], width)
