"""Which card the app plays next for a fighter: the one that is worth the most now, in points of damage."""

from typing import TYPE_CHECKING

from tracker.engine.clash.content.facts import Facts
from tracker.engine.clash.content.refills import Refill
from tracker.engine.clash.declare import hand
from tracker.engine.clash.state import Fighter

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle

#: What a card is worth beyond its dice, by where it comes from.
EAGERNESS = {"hand": 0, "move": 0, "ego": 5, "form": 100}
#: What a point that comes back to each bar is worth, and a healing that the party's plan calls for.
POINTS = {"hp": 0.7, "stagger": 0.3, "light": 2.0}
CALLED_FOR = 50


def best_card(battle: "ClashBattle", fighter: Fighter, tried: list[str]) -> hand.Held | None:
    best, most, facts = None, -1.0, battle.facts
    for held in hand.playable(battle, fighter):
        id, source, _ = held
        card = facts[id]
        worth = card.worth + EAGERNESS[source]
        if card.refills:
            extra = _refills_worth(battle, fighter, card)
            worth = -1 if extra is None else worth + extra
        if worth > most and id not in tried and not (card.transforms and (fighter.form or fighter.next_form)):
            best, most = held, worth
    return best


def _refills_worth(battle: "ClashBattle", fighter: Fighter, card: Facts) -> float | None:
    """None if the card is better kept."""
    offered = gained = 0.0
    healed: list[Fighter] = []
    for refill in card.refills:
        for missing, one in _recipients(battle, fighter, card, refill):
            offered += POINTS[refill.bar] * refill.amount
            gained += POINTS[refill.bar] * min(refill.amount, missing)
            if refill.bar == "hp":
                healed.append(one)
    kept_for_it = not card.dice and (card.only_refills or card.single_use)
    if healed and fighter.side == "party" and battle.plan.heals_below is not None:
        if any(battle.plan.wants_healed(one.hp, one.max_hp) for one in healed):
            return gained + CALLED_FOR
        return None if kept_for_it else 0
    if not kept_for_it or any(2 * one.hp < one.max_hp for one in healed):
        return gained
    if card.single_use:
        return gained if 2 * gained > offered else None
    # One that waits for its turn may find wounds by then, and is worth a try if it costs nothing.
    return gained if gained or (healed and not card.instant and not card.cost) else None


def _recipients(
    battle: "ClashBattle", user: Fighter, card: Facts, refill: Refill
) -> list[tuple[int, Fighter]]:
    """Each with how much its bar will lack once the card is paid for."""

    def missing(one: Fighter) -> int:
        if refill.bar == "light":
            return one.max_light - one.light + (card.cost if one is user else 0)
        if refill.bar == "hp":
            return one.max_hp - one.hp
        return one.max_stagger - one.stagger if one.stagger else 0

    if refill.who == "self":
        return [(missing(user), user)]
    allies = [one for one in battle.standing(user.side) if one is not user or refill.who == "allies"]
    return [(missing(one), one) for one in by_need(allies)[: refill.many]]


def by_need(fighters: list[Fighter]) -> list[Fighter]:
    return sorted(fighters, key=lambda one: one.hp / one.max_hp)
