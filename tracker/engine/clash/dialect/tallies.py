"""Counts of what has happened with a card, in this round and in the last, for the sentences that ask."""

from collections.abc import Callable
from functools import partial

from tracker.engine.clash.dialect.context import ClashContext
from tracker.engine.clash.dialect.syntax import ATTACKS, CARD_TALLIES, ROUND_TALLIES
from tracker.engine.clash.resolve import actions
from tracker.engine.clash.state import Fighter

#: What each moment adds to: a count of times, and a sum of its damage.
ADDS_TO = {
    "hit": ("hits", "damage dealt"),
    "when hit": ("hits taken", ""),
    "damaged": ("", "damage taken"),
    "clash win": ("wins", ""),
    "clash lose": ("losses", ""),
    "use": ("cards used", ""),
    "kill": ("kills", ""),
    "roll": ("dice rolled", ""),
    "attacked": ("attacks faced", ""),
}
NEVER = 1000  # rounds since a card that was never used


def note(moment: str, ctx: ClashContext) -> None:
    times, total = ADDS_TO.get(moment, ("", ""))
    for name, amount in ((times, 1), (total, ctx.damage)):
        if name and amount:
            _add(ctx.me.tallies, f"{name} this round", amount)
            if ctx.action and name in CARD_TALLIES:
                _add(ctx.action.tallies, name, amount)
    if moment == "roll" and ctx.throw and ctx.throw.kind in ATTACKS:
        _add(ctx.me.tallies, "attack dice rolled this round", 1)
    if moment == "attacked" and not ctx.action:
        _add(ctx.me.tallies, "one-sided attacks faced this round", 1)
    if moment == "use" and ctx.action:
        if (reach := ctx.battle.cards[ctx.action.card].range) in ("ranged", "melee"):
            _add(ctx.me.tallies, f"{reach} cards used this round", 1)
        ctx.me.used_in.setdefault(ctx.action.card, []).append(ctx.round)


def _add(tallies: dict[str, int], name: str, amount: int) -> None:
    tallies[name] = tallies.get(name, 0) + amount


def _uses(ctx: ClashContext, fighter: Fighter) -> list[int]:
    """The round of each use of the card at hand. One that is declared counts already."""
    card = ctx.action.card if ctx.action else ctx.card or ""
    waiting = [ctx.round for one in actions.live(ctx.battle, fighter) if one.card == card and not one.used]
    return [*fighter.used_in.get(card, ()), *waiting]


def _of_the_card(name: str, ctx: ClashContext, fighter: Fighter) -> int:
    action = ctx.action_of(fighter)
    return action.tallies.get(name, 0) if action else 0


def _of_the_fighter(name: str, _: ClashContext, fighter: Fighter) -> int:
    return fighter.tallies.get(name, 0)


MEASURES: dict[str, Callable[[ClashContext, Fighter], int]] = {
    **{f"{name} with the card": partial(_of_the_card, name) for name in CARD_TALLIES},
    **{name: partial(_of_the_fighter, name) for name in ROUND_TALLIES},
    "uses this fight": lambda ctx, one: len(_uses(ctx, one)),
    "uses this round": lambda ctx, one: _uses(ctx, one).count(ctx.round),
    "rounds since use": lambda ctx, one: ctx.round - max(_uses(ctx, one), default=-NEVER),
}
