"""What a system says about whose go it is, and how an action spends a turn."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from tracker.engine.core.battle import Battle, F
from tracker.engine.core.errors import Reason


class TurnOrder(NamedTuple):
    """Each is called with the battle."""

    #: The order of play, with a fighter once for each place that it holds.
    order: Callable[[Any], list[Any]]
    #: Who is up, if anyone is.
    active: Callable[[Any], Any]
    #: Moves a fighter to a place in the order, from 1, with nobody skipped or doubled.
    reorder: Callable[[Any, Any, int], None]
    #: Does what `next` means when the agenda is empty: starts, or finishes with a fighter.
    #: `round` calls it again and again, so each call must bring the next round closer.
    advance: Callable[[Any], None]
    #: Leaves nothing to do in this round but what is under way, as a wave's fall does.
    cut_short: Callable[[Any], None]
    #: Whether a fighter has nothing left to do in this round.
    done: Callable[[Any, Any], bool]


class TurnRules(NamedTuple):
    """For a system in which an action takes a turn. Each is called with the battle and the fighter."""

    #: What keeps it from any action, even a free one.
    unable: Callable[[Any, Any], Reason | None]
    #: Why it has no turn to spend.
    spent: Callable[[Any, Any], Reason | None]
    begin: Callable[[Any, Any], None]
    finish: Callable[[Any, Any], None]

    def why_not(self, battle: Battle[F], fighter: F) -> Reason | None:
        return self.unable(battle, fighter) or self.spent(battle, fighter)

    @contextmanager
    def turn_of(self, battle: Battle[F], fighter: F) -> Iterator[None]:
        """Spends a fighter's turn on what is done or queued inside, unless the command is `free`."""
        battle.require_play()
        battle.check(self.unable(battle, fighter))
        if battle.free:
            yield
            return
        battle.check(self.spent(battle, fighter))
        self.begin(battle, fighter)
        yield
        self.finish(battle, fighter)


def up_first(battle: Battle[F], *_: object) -> list[F]:
    """Everyone, for a prompt: whoever is up, then those who have yet to act, the same side's first."""
    up, done = battle.active(), battle.system.turn_order.done
    side = up.side if up else "party"
    return sorted(
        battle.fighters, key=lambda one: (one is not up, one.down, done(battle, one), one.side != side)
    )
