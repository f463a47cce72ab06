"""The order of play: by DEX, unless an ambush or the GM says otherwise (P1)."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle


def _precedence(battle: "PercentBattle") -> Callable[[PercentFighter], tuple[bool, int, bool, int]]:
    ambush = battle.fight.ambush
    written = {fighter.id: place for place, fighter in enumerate(battle.fighters)}
    return lambda fighter: (
        fighter.side != ambush,
        -fighter.dex,
        fighter.side != "party",
        written[fighter.id],
    )


def line_up(battle: "PercentBattle") -> None:
    battle.fight.order = [fighter.id for fighter in sorted(battle.fighters, key=_precedence(battle))]


def seat(battle: "PercentBattle", fighter: PercentFighter) -> None:
    """Puts one fighter where its DEX says, and moves nobody else."""
    precedence = _precedence(battle)
    others = [battle.by_id[id] for id in battle.fight.order if id != fighter.id and id in battle.by_id]
    own = precedence(fighter)
    slower = (place for place, other in enumerate(others) if not other.placed and precedence(other) > own)
    others.insert(next(slower, len(others)), fighter)
    battle.fight.order = [one.id for one in others]


def normalize(battle: "PercentBattle") -> None:
    """Makes the order name each fighter once, whatever was done to a save by hand."""
    battle.fight.order = [id for id in dict.fromkeys(battle.fight.order) if id in battle.by_id]
    seated = set(battle.fight.order)
    for fighter in battle.fighters:
        if fighter.id not in seated:
            seat(battle, fighter)
