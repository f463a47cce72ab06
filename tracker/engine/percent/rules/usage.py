"""What it takes to use an ability, and how far it reaches."""

from typing import TYPE_CHECKING, NamedTuple

from tracker.engine.core.limits import MAX_FIGHTERS
from tracker.engine.percent.content.fields import MAX_HITS
from tracker.engine.percent.events import Paid
from tracker.engine.percent.moments import ActionDetails
from tracker.engine.percent.rules import numbers
from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle


class Usage(NamedTuple):
    mp: int = 0
    hp: int = 0
    cooldown: int = 0
    #: None where there is no limit.
    uses: int | None = None
    targets: int | None = None

    @property
    def reaches_all(self) -> bool:
        return self.targets == MAX_FIGHTERS

    @property
    def price(self) -> str:
        return " + ".join(f"{amount} {bar}" for amount, bar in ((self.mp, "MP"), (self.hp, "HP")) if amount)


def action_of(battle: "PercentBattle", fighter: PercentFighter, id: str | None) -> ActionDetails:
    """As far as it is known before its weapon and targets are."""
    if id is None:
        return ActionDetails(by=fighter.id)
    return ActionDetails(by=fighter.id, ability=id, helps=battle.content.aims[id] != "enemy")


def usage(battle: "PercentBattle", fighter: PercentFighter, id: str) -> Usage:
    ability = battle.content.abilities[id]
    changes = numbers.changes_for(battle, fighter, action=action_of(battle, fighter, id))

    def stated(stat: str, key: int | None = None) -> int:
        """A key and a sentence may both say it."""
        return max(key or 0, *(one.amount for one in said)) if (said := changes(stat)) else key or 0

    if mp := stated("mp price", ability.mp):
        mp = max(0, mp + numbers.total(changes("cost"))) * numbers.product(changes("cost times")) // 100
    return Usage(
        mp,
        stated("hp price"),
        stated("cooldown", ability.cooldown),
        stated("uses", ability.uses) or None,
        min(MAX_FIGHTERS, stated("targets", ability.targets or battle.content.allies_chosen.get(id))) or None,
    )


def times_hit(
    battle: "PercentBattle", fighter: PercentFighter, target: PercentFighter, action: ActionDetails
) -> int:
    """With several targets, it goes by the first."""
    own = battle.content.abilities[action["ability"]].hits if "ability" in action else 1
    changes = numbers.changes_for(battle, fighter, target, action=action)
    stated = max([own, *(one.amount for one in changes("hits"))])
    return max(1, min(stated + numbers.total(changes("more hits")), MAX_HITS))


def uses_left(battle: "PercentBattle", fighter: PercentFighter, id: str) -> int | None:
    """None for an ability that has no limit."""
    uses = usage(battle, fighter, id).uses
    return None if uses is None else max(0, uses - fighter.used.get(id, 0))


def pay(battle: "PercentBattle", fighter: PercentFighter, id: str) -> None:
    """If the GM has forced it, it takes what there is."""
    terms = usage(battle, fighter, id)
    if terms.uses:
        fighter.used[id] = min(terms.uses, fighter.used.get(id, 0) + 1)
    if terms.cooldown:
        # The turn spent on it is not one of them.
        fighter.cooldowns[id] = terms.cooldown + (fighter.turn == "begun")
    mp, hp = min(terms.mp, fighter.mp), max(0, min(terms.hp, fighter.hp - 1))
    if mp or hp:
        fighter.mp -= mp
        battle.emit(Paid(fighter.id, id, mp, hp, fighter.mp))
        battle.lose_hp(fighter, hp)


def cool_down(fighter: PercentFighter) -> None:
    fighter.cooldowns = {id: turns - 1 for id, turns in fighter.cooldowns.items() if turns > 1}
