"""Whom the app aims a fighter at (E9)."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tracker.engine.core.battle import Battle, F
from tracker.engine.core.chance import Chance
from tracker.engine.core.limits import MAX_FIGHTERS
from tracker.engine.core.plan import first_of
from tracker.engine.core.state import Fighter

#: How many attacks' worth of chance there is in `spread`. Above 1, a foe is sometimes picked twice first.
SPREAD_CHANCE = 1.5
#: What an attack is worth that passes over the target of the party's plan, as a share of its own worth.
OFF_PLAN = 0.4


def gangs_up(fighter: Fighter) -> bool:
    """Whether it picks the target on which it does the most, as the party does unless told otherwise."""
    return fighter.aims == "weakest" or (fighter.aims is None and fighter.side == "party")


def planned_targets(battle: Battle[F], fighter: F, foes: Iterable[F]) -> list[F]:
    """Those of its foes in sight whom the party's plan would bring down next. None, if it does not say."""
    if fighter.side != "party" or not battle.plan.targets:
        return []
    kinds = [(battle.kind_of(foe), foe) for foe in foes if not foe.hidden]
    first = first_of(battle.plan.targets, (kind for kind, _ in kinds))
    return [foe for kind, foe in kinds if kind == first]


def in_order(battle: Battle[F], fighter: F, foes: Iterable[F], aimed_at: Sequence[str]) -> list[F]:
    """For one who does not gang up: its foes, the one to attack first, and the hidden last.

    `aimed_at` has the target of each attack that its side has made in this round.
    """
    fight = battle.fight
    # Apart from the fight's dice, so that a step that is taken again is aimed as it was.
    chance = Chance(~fight.chance.seed, (fight.round * MAX_FIGHTERS + len(aimed_at)) * MAX_FIGHTERS)

    def rank(foe: F) -> tuple[bool, float]:
        if fighter.aims == "strongest":
            return foe.hidden, -foe.hp
        share = 0 if fighter.aims == "random" else aimed_at.count(foe.id)
        return foe.hidden, share + SPREAD_CHANCE * chance.below(1000) / 1000

    return sorted(foes, key=rank)


def in_sight(foes: list[F]) -> list[F]:
    """Nobody aims at a hidden foe while there is another."""
    return [foe for foe in foes if not foe.hidden] or foes


class Order(NamedTuple):
    """Where turns are taken: which foes a fighter goes for first, whatever else they are worth."""

    #: By id, the lowest first. With none, it goes by what each is worth.
    places: dict[str, int]
    planned: bool = False

    def sorted(self, priced: list[tuple[float, F]]) -> list[tuple[float, F]]:
        """For foes that each come with what an attack on it is worth. Those whom it cannot harm go last."""
        places = self.places
        return sorted(priced, key=lambda pair: (pair[0] <= 0, places.get(pair[1].id, len(places)), -pair[0]))

    def strays(self, target: Fighter) -> bool:
        """Whether an action that goes first at this target leaves the party's plan."""
        return self.planned and target.id not in self.places


def order_of_foes(battle: Battle[F], fighter: F, foes: list[F]) -> Order:
    if planned := planned_targets(battle, fighter, foes):
        return Order({foe.id: 0 for foe in planned}, planned=True)
    if gangs_up(fighter):
        return Order({})
    return Order(
        {foe.id: place for place, foe in enumerate(in_order(battle, fighter, foes, battle.fight.aimed_at))}
    )
