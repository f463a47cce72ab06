"""Whom the app aims a fighter at (E9)."""

from collections.abc import Iterable, Sequence

from tracker.engine.core.battle import Battle, F
from tracker.engine.core.chance import Chance
from tracker.engine.core.content.fields import OPPOSITE
from tracker.engine.core.limits import MAX_FIGHTERS
from tracker.engine.core.plan import first_of
from tracker.engine.core.state import Fighter

#: How many attacks' worth of chance there is in `spread`. Above 1, a foe is sometimes picked twice first.
SPREAD_CHANCE = 1.5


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


def priced_in_order(battle: Battle[F], fighter: F, priced: list[tuple[float, F]]) -> list[tuple[float, F]]:
    """The same, where turns are taken: for foes that each come with what an attack on it is worth.

    Those whom it could not harm go last.
    """
    foes = in_order(battle, fighter, battle.standing(OPPOSITE[fighter.side]), battle.fight.aimed_at)
    places = {foe.id: place for place, foe in enumerate(foes)}
    return sorted(priced, key=lambda pair: (pair[0] <= 0, places[pair[1].id]))
