"""Whom the app aims a fighter at (E9)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Generic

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


def in_order(battle: Battle[F], fighter: F, foes: list[F], aimed_at: Sequence[str]) -> list[F]:
    """For one who does not gang up: its foes, the one to attack first, and the hidden last.

    `aimed_at` has the target of each attack that its side has made in this round.
    """
    if len(foes) < 2:
        return foes
    if fighter.aims == "strongest":
        return sorted(foes, key=lambda foe: (foe.hidden, -foe.hp))
    fight, ranked = battle.fight, []
    # Apart from the fight's dice, so that a step that is taken again is aimed as it was.
    chance = Chance(~fight.chance.seed, (fight.round * MAX_FIGHTERS + len(aimed_at)) * MAX_FIGHTERS)
    for at, foe in enumerate(foes):
        share = 0 if fighter.aims == "random" else aimed_at.count(foe.id)
        ranked.append((foe.hidden, share + SPREAD_CHANCE * chance.below(1000) / 1000, at, foe))
    ranked.sort()
    return [foe for _, _, _, foe in ranked]


def in_sight(foes: list[F]) -> list[F]:
    """Nobody aims at a hidden foe while there is another."""
    for foe in foes:
        if foe.hidden:
            return [one for one in foes if not one.hidden] or foes
    return foes


@dataclass(slots=True)
class Order(Generic[F]):
    """Where turns are taken: which foes a fighter goes for first. With neither, it goes by worth alone."""

    #: All its foes, one after the other, whatever each is worth.
    strict: list[F]
    #: Those whom the party's plan puts before the rest.
    planned: list[F]

    def sorted(self, priced: list[tuple[float, F]]) -> list[tuple[float, F]]:
        """For foes that each come with what an attack on it is worth. Those whom it cannot harm go last."""
        if not (self.strict or self.planned):
            return by_worth(priced)
        places = {foe.id: at for at, foe in enumerate(self.strict)} or {foe.id: 0 for foe in self.planned}
        return sorted(priced, key=lambda pair: (pair[0] <= 0, places.get(pair[1].id, len(places)), -pair[0]))

    def strays(self, target: Fighter) -> bool:
        """Whether an action that goes first at this target leaves the party's plan."""
        return bool(self.planned) and all(foe is not target for foe in self.planned)


def by_worth(priced: list[tuple[float, F]]) -> list[tuple[float, F]]:
    return sorted(priced, key=itemgetter(0), reverse=True)


def order_of_foes(battle: Battle[F], fighter: F, foes: list[F]) -> Order[F]:
    planned = planned_targets(battle, fighter, foes) if battle.plan.targets else []
    if planned or gangs_up(fighter):
        return Order([], planned)
    return Order(in_order(battle, fighter, foes, battle.fight.aimed_at), [])
