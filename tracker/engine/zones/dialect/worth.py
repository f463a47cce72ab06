"""What a sentence's operations would be worth to their owner's side, in HP. It changes nothing."""

from dataclasses import replace

from tracker.engine.effects.syntax import (
    STANDING,
    Between,
    Count,
    Grant,
    If,
    Lose,
    May,
    Modify,
    Node,
    Operation,
    Operations,
    Recover,
    Spend,
    Value,
    contains,
    walk,
)
from tracker.engine.zones import prices
from tracker.engine.zones.content.terms import PARTS
from tracker.engine.zones.dialect.context import ZonesContext
from tracker.engine.zones.dialect.evaluate import COMPILER, members
from tracker.engine.zones.dialect.execute import is_folded
from tracker.engine.zones.dialect.syntax import (
    ALL,
    ANY_ONE,
    CHOSEN,
    Afflict,
    Cure,
    Damage,
    FreeAttack,
    Options,
    Plain,
    harms,
    is_decided,
)
from tracker.engine.zones.rules import attacks, conditions, hits, stats
from tracker.engine.zones.state import ZonesFighter

_PER_POINT = {"hp": 1.0, "mp": prices.MP, "ip": prices.IP, "fp": prices.POINT, "up": prices.POINT}
#: An ally is worth protecting if the protector has so many more HP.
_HARDIER = 12


def worth(ctx: ZonesContext, operations: Operations) -> float:
    return sum(_worth(ctx, operation) for operation in operations)


def price_of(ctx: ZonesContext, price: Spend | None) -> float:
    return _number(ctx, price.amount or 0) * _PER_POINT[price.resource] if price else 0


def settled(ctx: ZonesContext, node: object) -> object:
    """A node with the skill level and whatever was chosen filled in."""
    if isinstance(node, Value) and all(
        part == Count("sl") for part in walk(node) if isinstance(part, Count | Between)
    ):
        return COMPILER.amount(node)(ctx)
    if isinstance(node, Node) and ctx.chosen:
        return replace(node, **{name: ctx.chosen for name, part in vars(node).items() if part == CHOSEN})
    return node


def _number(ctx: ZonesContext, amount: object) -> int:
    """Dice are not rolled for it, and count as 3."""
    if isinstance(amount, int):
        return amount
    return 3 if contains(amount, Between) else COMPILER.amount(amount)(ctx)  # type: ignore[arg-type]


def _worth(ctx: ZonesContext, operation: Operation) -> float:
    match operation:
        case If(May(price), then):
            return max(0, worth(ctx, then) - price_of(ctx, price))
        case If(Spend() as price, then):
            return worth(ctx, then) - price_of(ctx, price)
        case If(test, then, otherwise):
            if is_decided(test):
                return worth(ctx, then) / 2
            return worth(ctx, then if COMPILER.condition(test)(ctx) else otherwise)
        case Options(options):
            return max(worth(ctx, option) for option in options)
    if is_folded(ctx, operation) or operation.to.who == "picked":
        return 0
    each = []
    for fighter in members(ctx, operation.to):
        ctx.each = fighter
        good = _good_for(ctx, operation, fighter)
        each.append(good if fighter.side == ctx.me.side else -good)
    return sum(sorted(each, reverse=True)[: operation.to.count])


def _good_for(ctx: ZonesContext, operation: Operation, one: ZonesFighter) -> float:
    battle, had = ctx.battle, conditions.ailments(one)
    match operation:
        case Damage(amount, kind):
            felt = hits.after_affinity(_number(ctx, amount), stats.affinity(battle, one, kind or "untyped"))
            return -min(felt, one.hp) - (prices.FALL if felt >= one.hp else 0)
        case Lose(bar, amount):
            idle = bar == "mp" and not one.spells
            return (
                0 if idle else -min(_number(ctx, amount), COMPILER.measures[bar](ctx, one)) * _PER_POINT[bar]
            )
        case Recover("hp", amount):
            return prices.healing(battle.plan, _number(ctx, amount), one)
        case Recover("mp", amount):
            return min(_number(ctx, amount), one.max_mp - one.mp) * prices.MP
        case Recover(bar, amount):
            return _number(ctx, amount) * _PER_POINT[bar]
        case Afflict(status) if status not in had and not stats.immune(battle, one, status):
            return -prices.SEAL if status in PARTS else -prices.STATUS
        case Cure(status):
            cured = (
                len(had) if status == ALL else min(1, len(had)) if status == ANY_ONE else had.count(status)
            )
            return cured * prices.STATUS
        case FreeAttack():
            return prices.ATTACK
        case Plain("protect"):
            return prices.STATUS if ctx.me.hp >= one.hp + _HARDIER and one.hp <= one.max_hp * 2 / 3 else -1
        case Plain("survive"):
            return prices.FALL
        case Plain("dispel"):
            return sum(
                prices.LASTING * (1 if left.giver != one.id and _foe(ctx, left.giver, one) else -1)
                for left in one.granted
                if left.ends == "spell"
            )
        case Grant():
            return _lasting(ctx, operation, one)
    return 0


def _foe(ctx: ZonesContext, id: str | None, of: ZonesFighter) -> bool:
    giver = ctx.battle.by_id.get(id or "")
    return giver is not None and giver.side != of.side


def _lasting(ctx: ZonesContext, grant: Grant, one: ZonesFighter) -> float:
    changes = [node for node in walk(grant.effect) if isinstance(node, Modify)]
    if grant.lasts == "action" and grant.effect.trigger == STANDING:
        return sum(_for_this_action(ctx, change) for change in changes)
    if any(left.label == ctx.listener.sentence.label for left in one.granted):
        return 0
    size = prices.LASTING if grant.lasts in ("spell", "fight") else prices.STATUS
    if any(change.stat == "actions" for change in changes):
        size += prices.ATTACK
    return -size if harms(grant) else size


def _for_this_action(ctx: ZonesContext, change: Modify) -> float:
    amount, about = _number(ctx, change.amount), ctx.about
    if change.stat.endswith("percent"):
        used, high_roll = attacks.used_in(ctx.battle, about), about.check.high_roll if about.check else 5
        blows = (hits.blow_from(ctx.battle, used, target, about) for target in ctx.aimed_at())
        more = sum(blow.felt(high_roll) for blow in blows if blow) * amount / 100
        return more if change.stat == "dealt percent" else -more
    return {"dealt": amount, "taken": -amount, "no high roll": 0}.get(change.stat, abs(amount))
