"""The closures of clash's operations on bars, stacks, cards and coins. Those on dice are in boosts.py."""

from collections.abc import Callable
from functools import partial
from typing import cast

from tracker.engine.clash import bars, statuses
from tracker.engine.clash.content.dice import DAMAGE_TYPES, Kind
from tracker.engine.clash.declare import piles
from tracker.engine.clash.dialect import boosts
from tracker.engine.clash.dialect.card_syntax import AddCard, Discard, Draw, Exhaust, Sort
from tracker.engine.clash.dialect.cards import CARDS
from tracker.engine.clash.dialect.context import ClashContext
from tracker.engine.clash.dialect.evaluate import ClashCompiler, is_of_a_sort
from tracker.engine.clash.dialect.syntax import (
    Coins,
    Destroy,
    Mark,
    ModifyDice,
    Purge,
    Resize,
    Retype,
    SetOff,
    WhichDice,
)
from tracker.engine.clash.emotion import coins
from tracker.engine.clash.events import CardsMoved, Withstood
from tracker.engine.clash.resolve.pairs import Change
from tracker.engine.clash.resolve.throws import changed
from tracker.engine.clash.state import Fighter
from tracker.engine.core.events import Did
from tracker.engine.core.state import Modifier, Tag
from tracker.engine.core.words import fold
from tracker.engine.effects.compile import Apply, Compiler
from tracker.engine.effects.events import Boosted
from tracker.engine.effects.syntax import Count, Inflict, Lose, Recover, Restack

COMPILER = ClashCompiler(CARDS)

_ABOUT_STACKS = ("immunity", "stacks gained", "stacks inflicted", "status inflicted")
_RECOVER = {"hp": bars.recover_hp, "stagger": bars.recover_stagger, "light": bars.change_light}


@COMPILER.builds(Inflict)
def _inflict(node: Inflict, compiler: Compiler) -> Apply:
    amount = compiler.amount(node.amount, least=0)

    def inflict(ctx: ClashContext, fighter: Fighter) -> None:
        status = ctx.status(node.status)
        later = node.next_round or _gone_at_once(ctx, status)
        stacks = amount(ctx)
        if not stacks:
            return
        if ctx.battle.heard.isdisjoint(_ABOUT_STACKS):
            statuses.add_stacks(ctx.battle, fighter, status, stacks, later, ctx.cause)
        elif immunity := _about(ctx, "immunity", fighter, status):
            ctx.battle.emit(Withstood(fighter.id, status, "" if immunity[0].secret else immunity[0].label))
        else:
            extra = _about(ctx, "stacks gained", fighter, status)
            if fighter is not ctx.me:
                extra += _about(ctx, "stacks inflicted", ctx.me, status)
            changes = [Change(one.label, "hp", one.amount, "percent" in one.qualifiers) for one in extra]
            stacks = changed(stacks, changes, "hp", 1)
            given = statuses.add_stacks(ctx.battle, fighter, status, stacks, later, ctx.cause)
            if given and fighter is not ctx.me:
                ctx.battle.announce("status inflicted", ctx.me, fighter, status=status, damage=given)

    return inflict


def _about(ctx: ClashContext, stat: str, fighter: Fighter, status: str) -> list[Modifier]:
    """The fighter's traits that bear on this infliction of a status."""
    if not (found := ctx.battle.modifiers(stat, fighter)):
        return found
    names = (status, "") if ctx.battle.content.statuses[status].ailment else (status,)
    by_a_card = ctx.listener.sentence.site in ("card", "die")
    return [
        one for one in found if one.qualifiers[0] in names and (by_a_card or "by cards" not in one.qualifiers)
    ]


@COMPILER.builds(Purge)
def _purge(node: Purge, _: Compiler) -> Apply:
    def purge(ctx: ClashContext, fighter: Fighter) -> None:
        battle = ctx.battle
        ailments = [
            id for id in fighter.statuses | fighter.next_statuses if battle.content.statuses[id].ailment
        ]
        if node.how == "random":
            ailments = battle.fight.chance.sample(ailments, 1)
        for pending, stacks in ((False, fighter.statuses), (True, fighter.next_statuses)):
            for id in [id for id in stacks if id in ailments]:
                left = stacks[id] // 2 if node.how == "half" else 0
                statuses.add_stacks(battle, fighter, id, left - stacks[id], pending, ctx.cause)

    return purge


@COMPILER.builds(Mark)
def _mark(node: Mark, _: Compiler) -> Apply:
    def worn(fighter: Fighter) -> list[Tag]:
        return [tag for tag in fighter.tags if fold(tag.text) == fold(node.name)]

    def take_off(ctx: ClashContext, fighter: Fighter) -> None:
        for tag in worn(fighter):
            fighter.tags.remove(tag)
            ctx.battle.emit(Did(fighter.id, f"is no longer tagged {tag.text}", private=tag.secret))

    def mark(ctx: ClashContext, fighter: Fighter) -> None:
        if node.moves:
            for other in ctx.battle.fighters:
                if other is not fighter and other.side == fighter.side:
                    take_off(ctx, other)
        if not (worn(fighter) or fighter.down):
            fighter.tags.append(Tag(node.name))
            ctx.battle.emit(Boosted(fighter.id, f"tagged {node.name}", ctx.cause))

    return take_off if node.removes else mark


@COMPILER.builds(SetOff)
def _set_off(node: SetOff, _: Compiler) -> Apply:
    def set_off(ctx: ClashContext, fighter: Fighter) -> None:
        """It is what the status does as a round ends or, if that is nothing, at its first trigger."""
        own = ctx.effects.index.entries["statuses", ctx.status(node.status)]
        triggered = [listeners for listeners in own.values() if listeners[0].effect]
        struck = ClashContext(ctx.effects, fighter)
        struck.set_off = True
        ctx.effects.fire([(one, struck) for one in own.get("round end") or next(iter(triggered), [])])

    return set_off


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
        change = amount(ctx) - ctx.stacks(fighter, status)
        ctx.that_much = abs(statuses.add_stacks(ctx.battle, fighter, status, change, cause=ctx.cause))

    return restack


@COMPILER.builds(Lose)
def _lose(node: Lose, compiler: Compiler) -> Apply:
    amount = compiler.amount(node.amount, least=0)
    if node.bar == "light":
        return lambda ctx, fighter: bars.change_light(ctx.battle, fighter, -amount(ctx), ctx.cause)
    take = bars.lose_hp if node.bar == "hp" else bars.lose_stagger

    def lose(ctx: ClashContext, fighter: Fighter) -> None:
        by = None if ctx.listener.sentence.status or fighter is ctx.me else ctx.me
        damage = amount(ctx)
        if "suffered" in ctx.battle.heard:
            damage = _suffered(ctx, fighter, node.bar, damage)
        lost = take(ctx.battle, fighter, damage, by, ctx.cause)
        if "status damage" in ctx.battle.heard and lost and node.bar == "hp" and ctx.listener.sentence.status:
            ctx.battle.announce("status damage", fighter, status=ctx.listener.sentence.status, damage=lost)

    return lose


def _suffered(ctx: ClashContext, fighter: Fighter, bar: str, damage: int) -> int:
    """An effect's damage, with what changes that. What a fighter does to itself is a price, and stays."""
    status = ctx.listener.sentence.status
    if not (found := ctx.battle.modifiers("suffered", fighter)) or (fighter is ctx.me and not status):
        return damage
    sources = (
        ("effects", "ailments") if status and ctx.battle.content.statuses[status].ailment else ("effects",)
    )
    changes = [
        Change(one.label, "hp", one.amount, one.stat.endswith("percent"))
        for one in found
        if one.qualifiers[0] in ("", status) and bar in one.qualifiers[1:] and one.qualifiers[-1] in sources
    ]
    return changed(damage, changes, "hp", 1)


@COMPILER.builds(Recover)
def _recover(node: Recover, compiler: Compiler) -> Apply:
    amount, give_back = compiler.amount(node.amount, least=0), _RECOVER[node.bar]

    def recover(ctx: ClashContext, fighter: Fighter) -> None:
        if fighter.hp:
            give_back(ctx.battle, fighter, amount(ctx), ctx.cause)
        elif node.bar == "hp" and fighter is ctx.me and ctx.dying:
            ctx.battle.heal(fighter, amount(ctx))

    return recover


@COMPILER.builds(Resize)
def _resize(node: Resize, compiler: Compiler) -> Apply:
    amount = compiler.amount(node.amount)
    return lambda ctx, fighter: bars.resize(ctx.battle, fighter, node.bar, amount(ctx), ctx.cause)


@COMPILER.builds(Coins)
def _coins(node: Coins, compiler: Compiler) -> Apply:
    amount = compiler.amount(node.amount)
    return lambda ctx, fighter: coins.gain(ctx.battle, fighter, amount(ctx), node.negative, ctx.cause)


@COMPILER.builds(Draw)
def _draw(node: Draw, compiler: Compiler) -> Apply:
    amount = compiler.amount(Count("deck", "each") if node.amount is None else node.amount)
    if node.sort is not None:
        return lambda ctx, fighter: _draw_a_sort(ctx, fighter, node.sort, amount(ctx))
    if card := node.card:
        return lambda ctx, fighter: piles.draw_named(ctx.battle, fighter, card, amount(ctx), ctx.cause)
    return lambda ctx, fighter: piles.draw(ctx.battle, fighter, amount(ctx), ctx.cause)


def _draw_a_sort(ctx: ClashContext, fighter: Fighter, sort: Sort | None, many: int) -> None:
    fitting = [card for card in fighter.deck if is_of_a_sort(ctx, card, sort)]
    for card in ctx.battle.fight.chance.sample(fitting, max(0, many)):
        piles.draw_named(ctx.battle, fighter, card, 1, ctx.cause)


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
            fitting = (
                node.card in (None, card) and is_of_a_sort(ctx, card, node.sort) for card in fighter.hand
            )
            if not (slots := [slot for slot, fits in enumerate(fitting) if fits]):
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
        ctx.battle.announce("exhaust", me, card=card)
        if action:
            action.exhausted = True


@COMPILER.builds(ModifyDice)
def _modify(node: ModifyDice, compiler: Compiler) -> Apply:
    amount, many = compiler.amount(node.amount), _how_many(node.dice, compiler)
    return lambda ctx, fighter: boosts.modify(ctx, fighter, node, amount(ctx), many(ctx))


@COMPILER.builds(Retype)
def _retype(node: Retype, _: Compiler) -> Apply:
    def retype(ctx: ClashContext, fighter: Fighter) -> None:
        throw, foe = ctx.throw, ctx.target
        if throw is None or throw.kind not in DAMAGE_TYPES or not (node.kind or foe):
            return
        # Of types that it resists alike, the die keeps its own.
        best = max((throw.kind, *DAMAGE_TYPES), key=partial(bars.resistances, ctx.battle, foe or fighter))
        if (kind := cast("Kind", node.kind or best)) != throw.kind:
            throw.kind = kind
            ctx.battle.emit(Boosted(fighter.id, f"{kind.title()} damage on this die", ctx.cause))

    return retype


@COMPILER.builds(Destroy)
def _destroy(node: Destroy, compiler: Compiler) -> Apply:
    many = _how_many(node.dice, compiler)
    return lambda ctx, fighter: boosts.destroy(ctx, fighter, node.dice, many(ctx))


def _how_many(dice: WhichDice, compiler: Compiler) -> Callable[[ClashContext], int | None]:
    return (lambda _: None) if dice.first is None else compiler.amount(dice.first, least=0)
