"""What the core asks of a fight's scripts. They are sentences, which engine/effects/scripts/ runs."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from tracker.engine.core.state import Fighter


class Upcoming(NamedTuple):
    when: str
    what: str
    #: The round in which it comes, if that is known.
    round: int | None = None


class Scripts:
    """As they are in a fight that has none."""

    def has_thresholds(self) -> bool:
        return False

    def test_thresholds(self) -> bool:
        """A task or a command is done: fires each threshold that it has crossed (E2). False if none fired."""
        return False

    def would_fall(self, fighter: Fighter) -> None:
        """It has no HP. If it has some after this, it does not fall (E5)."""

    def fell(self, fighter: Fighter) -> None:
        """It has fallen, and its system has done what follows from that."""

    def opening_effects(self, fighter: Fighter) -> Collection[object]:
        """What it does as a fight starts."""
        return ()

    def open_phase(self, fighter: Fighter, done: Collection[object]) -> None:
        """It has become another: fires the opening effects that are new to it."""

    def foretelling(self, fighter: Fighter) -> Collection[str]:
        """Those of its sentences that tell what is still to come."""
        return ()

    def upcoming(self) -> Iterable[Upcoming]:
        return ()


def script_owner() -> Fighter:
    """With no id, which tells it from a fighter. It sees the sides as the party does."""
    return Fighter(side="party", hp=1, max_hp=1)
