"""The closures of clash's operations on bars, stacks, cards and coins. Those on dice are in boosts.py."""

from collections.abc import Callable

from tracker.engine.clash import bars, statuses
from tracker.engine.clash.declare import piles
from tracker.engine.clash.dialect import boosts
from tracker.engine.clash.dialect.context import ClashContext
from tracker.engine.clash.dialect.evaluate import EVALUATOR, ClashCompiler
from tracker.engine.clash.dialect.syntax import (
    AddCard,
    Coins,
    Destroy,
    Discard,
    Draw,
    Exhaust,
    ModifyDice,
    WhichDice,
)
from tracker.engine.clash.emotion import coins
from tracker.engine.clash.events import CardsMoved
from tracker.engine.clash.state import Fighter
from tracker.engine.effects.compile import Apply, Compiler
from tracker.engine.effects.syntax import Count, Inflict, Lose, Recover, Restack

COMPILER = ClashCompiler(EVALUATOR)

_RECOVER = {"hp": bars.recover_hp, "stagger": bars.recover_stagger, "light": bars.change_light}


@COMPILER.builds(Inflict)
def _inflict(node: Inflict, compiler: Compiler) -> Apply:
    amount = compiler.amount(node.amount, least=0)

    def inflict(ctx: ClashContext, fighter: Fighter) -> None:
        status = ctx.status(node.status)
        later = node.next_round or _gone_at_once(ctx, status)
        statuses.add_stacks(ctx.battle, fighter, status, amount(ctx), later, ctx.cause)

    return inflict


def _gone_at_once(ctx: ClashContext, status: str) -> bool:
    """Strength given as a round ends would decay before it did anything, so it waits for the next."""
    effect = ctx.listener.effect
    if effect is None or effect.trigger != "round end":
        return False
    strikes = "round end" in ctx.effects.index.entries["statuses", status]
    return ctx.battle.content.statuses[status].decay == "gone" and not strikes


@COMPILER.builds(Restack)
def _restack(node: Restack, compiler: Compiler) -> Apply:
    amount = compiler.amount(node.amount)

    def restack(ctx: ClashContext, fighter: Fighter) -> None:
        status = ctx.status(node.status)
        statuses.add_stacks(
            ctx.battle, fighter, status, amount(ctx) - ctx.stacks(fighter, status), cause=ctx.cause
        )

    return restack


@COMPILER.builds(Lose)
def _lose(node: Lose, compiler: Compiler) -> Apply:
    amount = compiler.amount(node.amount, least=0)
    if node.bar == "light":
        return lambda ctx, fighter: bars.change_light(ctx.battle, fighter, -amount(ctx), ctx.cause)
    take = bars.lose_hp if node.bar == "hp" else bars.lose_stagger

    def lose(ctx: ClashContext, fighter: Fighter) -> None:
        by = None if ctx.listener.sentence.status or fighter is ctx.me else ctx.me
        take(ctx.battle, fighter, amount(ctx), by, ctx.cause)

    return lose


@COMPILER.builds(Recover)
def _recover(node: Recover, compiler: Compiler) -> Apply:
    amount, give_back = compiler.amount(node.amount, least=0), _RECOVER[node.bar]

    def recover(ctx: ClashContext, fighter: Fighter) -> None:
        if fighter.hp:
            give_back(ctx.battle, fighter, amount(ctx), ctx.cause)
        elif node.bar == "hp" and fighter is ctx.me and ctx.dying:
            ctx.battle.heal(fighter, amount(ctx))

    return recover


@COMPILER.builds(Coins)
def _coins(node: Coins, compiler: Compiler) -> Apply:
    amount = compiler.amount(node.amount)
    return lambda ctx, fighter: coins.gain(ctx.battle, fighter, amount(ctx), node.negative, ctx.cause)


@COMPILER.builds(Draw)
def _draw(node: Draw, compiler: Compiler) -> Apply:
    amount = compiler.amount(Count("deck", "each") if node.amount is None else node.amount)
    if card := node.card:
        return lambda ctx, fighter: piles.draw_named(ctx.battle, fighter, card, amount(ctx), ctx.cause)
    return lambda ctx, fighter: piles.draw(ctx.battle, fighter, amount(ctx), ctx.cause)


@COMPILER.builds(AddCard)
def _add_card(node: AddCard, compiler: Compiler) -> Apply:
    amount = compiler.amount(node.amount)
    return lambda ctx, fighter: piles.add_card(
        ctx.battle, fighter, node.card, amount(ctx), node.pile, ctx.cause
    )


@COMPILER.builds(Discard)
def _discard(node: Discard, compiler: Compiler) -> Apply:
    amount = compiler.amount(Count("hand", "each") if node.amount is None else node.amount)

    def discard(ctx: ClashContext, fighter: Fighter) -> None:
        many, ctx.that_much = amount(ctx), 0
        for _ in range(many):
            if not (slots := [slot for slot, card in enumerate(fighter.hand) if node.card in (None, card)]):
                break
            piles.discard(ctx.battle, fighter, _discarded(ctx, node, fighter.hand, slots), ctx.cause)
            ctx.discarded += 1
            ctx.that_much += 1

    return discard


def _discarded(ctx: ClashContext, node: Discard, hand: list[str], slots: list[int]) -> int:
    if node.pick != "random":
        return (min if node.pick == "lowest" else max)(slots, key=lambda at: ctx.battle.cards[hand[at]].cost)
    all_alike = node.amount is None or node.card
    return slots[0 if all_alike else ctx.battle.fight.chance.below(len(slots))]


@COMPILER.builds(Exhaust)
def _exhausting(*_: object) -> Apply:
    return lambda ctx, _: _exhaust(ctx)


def _exhaust(ctx: ClashContext) -> None:
    """A card in play goes when its action ends. One that is back in the deck goes now."""
    me, action = ctx.me, ctx.action
    if action and action.progress in ("waiting", "under way"):
        action.exhausted = True
        return
    card = ctx.card or (action.card if action and not action.exhausted else None)
    pile = me.moves if action and action.source == "move" else me.deck
    if card in pile:
        pile.remove(card)
        me.exhausted.append(card)
        ctx.battle.emit(CardsMoved(me.id, "exhausts", [card], ctx.cause))
        if action:
            action.exhausted = True


@COMPILER.builds(ModifyDice)
def _modify(node: ModifyDice, compiler: Compiler) -> Apply:
    amount, many = compiler.amount(node.amount), _how_many(node.dice, compiler)
    return lambda ctx, fighter: boosts.modify(ctx, fighter, node, amount(ctx), many(ctx))


@COMPILER.builds(Destroy)
def _destroy(node: Destroy, compiler: Compiler) -> Apply:
    many = _how_many(node.dice, compiler)
    return lambda ctx, fighter: boosts.destroy(ctx, fighter, node.dice, many(ctx))


def _how_many(dice: WhichDice, compiler: Compiler) -> Callable[[ClashContext], int | None]:
    return (lambda _: None) if dice.first is None else compiler.amount(dice.first, least=0)
