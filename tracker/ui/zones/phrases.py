"""This system's numbers in a few words each, as every pane says them."""

from typing import TypeAlias

from tracker.engine.zones.content.terms import Affinity
from tracker.engine.zones.view import AFFINITY_ROLES, AttributeDie, ZonesFighterView, ZonesView
from tracker.ui.fight.frame import Frame
from tracker.ui.kit.text import Line, Styled

ZonesFrame: TypeAlias = Frame[ZonesView]
SECRET = Styled("?", "dim")
_AFFINITY_SIGNS: dict[Affinity, str] = {
    "vulnerable": "×2",
    "resistant": "½",
    "immune": "×0",
    "absorbing": "heals",
}


def turn_pips(fighter: ZonesFighterView, room: int) -> Line:
    """A full pip for each turn that it has yet to take."""
    if fighter.turns is None:
        return []
    left, turns = fighter.turns
    if turns > room:
        return [Styled(str(left), "light") if left else Styled("○", "dim")]
    return [Styled("●" * left, "light"), Styled("○" * (turns - left), "dim")]


def die(attribute: AttributeDie, text: str) -> Styled:
    return Styled(text, "status strong" if attribute.size < attribute.base else "")


def affinities(fighter: ZonesFighterView, brief: bool = False) -> list[Styled]:
    numbers = fighter.numbers()
    return [
        Styled(f"{kind} {_AFFINITY_SIGNS[affinity] if brief else affinity}", AFFINITY_ROLES[affinity])
        for kind, affinity in (numbers.affinities if numbers else ())
    ]
