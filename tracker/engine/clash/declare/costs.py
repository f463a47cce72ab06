"""What a card costs now. Effects change the cost of single copies, which keep that from pile to pile."""

from typing import TYPE_CHECKING, Literal

from tracker.engine.clash.state import Fighter, Repriced
from tracker.engine.core.limits import MAX_NUMBER

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle

Pile = Literal["hand", "deck"]


def cost(battle: "ClashBattle", fighter: Fighter, card: str) -> int:
    """That of the copy that it would play: its cheapest."""
    facts = battle.facts[card]
    if facts.fixed_cost or not (fighter.repriced or "cost" in battle.heard):
        return facts.cost
    change = copy.change if fighter.repriced and (copy := _cheapest(fighter, card)) else 0
    if "cost" in battle.heard:
        for modifier in battle.modifiers("cost", fighter, card=card):
            change += modifier.amount
    return max(0, facts.cost + change)


def take(fighter: Fighter, card: str) -> int:
    """The change on the copy that is about to leave the hand."""
    if not (fighter.repriced and (copy := _cheapest(fighter, card))):
        return 0
    fighter.repriced.remove(copy)
    return copy.change


def keep(fighter: Fighter, card: str, change: int, pile: Pile) -> None:
    """A copy with that change has come to a pile."""
    if change:
        fighter.repriced.append(Repriced(card, change, pile))


def follow(battle: "ClashBattle", fighter: Fighter, card: str, out_of: Pile, copies: int) -> None:
    """One of so many copies has gone to the other pile, and may be one whose cost was changed."""
    changed = _changed(fighter, card, out_of)
    if changed and (which := battle.fight.chance.below(copies)) < len(changed):
        changed[which].pile = "deck" if out_of == "hand" else "hand"


def reprice(
    battle: "ClashBattle", fighter: Fighter, card: str, pile: Pile, copies: int, by: int | None
) -> None:
    """Changes the cost of so many copies in a pile. With no `by`, it becomes 0."""
    changed = _changed(fighter, card, pile)
    fresh = [Repriced(card, 0, pile) for _ in range(copies - len(changed))]
    for copy in [*changed, *fresh][:copies]:
        copy.change = shifted(battle, card, copy.change, by)
    fighter.repriced = [copy for copy in [*fighter.repriced, *fresh] if copy.change]


def shifted(battle: "ClashBattle", card: str, change: int, by: int | None) -> int:
    to_nothing = -battle.facts[card].cost
    return to_nothing if by is None else max(to_nothing, min(change + by, MAX_NUMBER))


def _changed(fighter: Fighter, card: str, pile: Pile) -> list[Repriced]:
    return [copy for copy in fighter.repriced if (copy.card, copy.pile) == (card, pile)]


def _cheapest(fighter: Fighter, card: str) -> Repriced | None:
    changed = _changed(fighter, card, "hand")
    best = min(changed, key=lambda copy: copy.change, default=None)
    has_a_plain_one = len(changed) < fighter.hand.count(card)
    return None if best and best.change > 0 and has_a_plain_one else best
