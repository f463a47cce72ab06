"""What a "you may" offers in zones: whether it can be taken, its words, and its key."""

from collections.abc import Iterator
from typing import Any

from tracker.engine.effects.context import Context
from tracker.engine.effects.evaluate import affordable
from tracker.engine.effects.syntax import (
    TARGET,
    If,
    May,
    Modify,
    Operations,
    Spend,
    walk,
)
from tracker.engine.zones.dialect import worth
from tracker.engine.zones.dialect.context import ZonesContext
from tracker.engine.zones.dialect.evaluate import COMPILER, members
from tracker.engine.zones.dialect.execute import can_protect, free_attack
from tracker.engine.zones.dialect.plain_words import settled
from tracker.engine.zones.dialect.readback import ZonesWriter
from tracker.engine.zones.dialect.syntax import FreeAttack, Plain, is_decided
from tracker.engine.zones.moments import WiderReach


def price_in(choice: If) -> Spend | None:
    return choice.condition.price if isinstance(choice.condition, May) else None


def _is_sealed(ctx: ZonesContext, price: Spend | None) -> bool:
    return price is not None and price.resource == "mp" and "head" in ctx.me.seals


def _reaches(choice: If) -> list[Modify]:
    """Its changes that give more targets."""
    changes = (node for node in walk(choice.then) if isinstance(node, Modify))
    return [change for change in changes if change.stat in ("multi", "more targets")]


def is_possible(ctx: Any, choice: If) -> bool:
    price = price_in(choice)
    fatal = price and price.resource == "hp" and worth.price_of(ctx, price) >= ctx.me.hp
    if fatal or _is_sealed(ctx, price):
        return False
    if _reaches(choice):
        return key_of(ctx) in ctx.battle.fight.promised
    for node in choice.then:
        if isinstance(node, FreeAttack):
            return any(free_attack(ctx, node, one).choices(ctx.battle) for one in members(ctx, node.to))
        if isinstance(node, Plain) and node.what == "protect":
            return can_protect(ctx)
    return True


def text_of(ctx: ZonesContext, choice: If) -> str:
    if ctx.target and Plain("protect", TARGET) in choice.then:
        return f"{ctx.me.name} takes {ctx.target.name}'s place"
    return ctx.effects.in_words(ctx, choice.then, ctx.me.name) + _price_in_words(ctx, price_in(choice))


def _price_in_words(ctx: ZonesContext, price: Spend | None) -> str:
    return f" ({ZonesWriter(ctx.battle.content.lexicon).price(settled(ctx, price))})" if price else ""


def key_of(ctx: Any) -> str:
    listener = ctx.listener
    own = f"{ctx.me.id}/{listener.sentence.label}/{listener.number}"
    return own if listener.effect.trigger == "use" else f"{own}/{ctx.step}/{','.join(ctx.about.targets)}"


def wider_reach(ctx: Any, operations: Operations) -> list[WiderReach]:
    """Those of a sentence's offers that pay for more targets."""
    return [reach for option in _options(ctx, operations) if (reach := _reach_of(ctx, option))]


def _reach_of(ctx: Any, option: If) -> WiderReach | None:
    price, changes = price_in(option), _reaches(option)
    if not changes or (price and affordable(price, COMPILER)(ctx) is None) or _is_sealed(ctx, price):
        return None
    sizes = {change.stat: COMPILER.amount(change.amount)(ctx) for change in changes}
    paid = f"{ctx.label}{_price_in_words(ctx, price)}"
    return WiderReach(key_of(ctx), paid, sizes.get("multi", 0), sizes.get("more targets", 0))


def _options(ctx: Context, operations: Operations) -> Iterator[If]:
    """The "you may"s that would be reached."""
    for one in operations:
        if isinstance(one, If) and isinstance(one.condition, May):
            yield one
        elif isinstance(one, If) and not is_decided(one.condition):
            yield from _options(ctx, one.then if COMPILER.condition(one.condition)(ctx) else one.otherwise)
