"""What a party has agreed on before a simulated fight. Each system's policy follows it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class PartyPlan(NamedTuple):
    """Things are named as the table knows them. What it leaves open is played plainly."""

    #: Kinds of enemy, as `Rat 2` is a Rat, in the order in which they are brought down.
    targets: tuple[str, ...] = ()
    #: Abnormality Pages and E.G.O. pages, the most wanted first.
    pages: tuple[str, ...] = ()
    ego_pages: tuple[str, ...] = ()
    #: Healing comes before all else for one who has less than this percentage of its HP, and for no other.
    heals_below: int | None = None
    #: The clocks that come before all else, and those that are left alone.
    rushed_clocks: tuple[str, ...] = ()
    ignored_clocks: tuple[str, ...] = ()
    #: Which cards meet an attacker's, in place of going at the target: "all", "none", or those that defend.
    clashes_with: str = "defensive"

    def wants_healed(self, hp: int, max_hp: int) -> bool | None:
        """None if it does not say."""
        return None if self.heals_below is None else 100 * hp < self.heals_below * max_hp


PLAIN = PartyPlan()


def first_of(ranking: Sequence[str], present: Iterable[str]) -> str | None:
    """The highest in a ranking of those that are there."""
    there = set(present)
    return next((name for name in ranking if name in there), None)
