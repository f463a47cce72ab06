"""What sentences would do at a moment, without doing it. Forecasts and the policy go by this."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from tracker.engine.effects.compile import Number, Test
from tracker.engine.effects.evaluate import affordable
from tracker.engine.effects.syntax import (
    Amount,
    ByChance,
    Condition,
    Count,
    Grant,
    If,
    Joined,
    Lose,
    May,
    Not,
    Operation,
    Operations,
    Recover,
    Repeat,
    Spend,
    Target,
    walk,
)
from tracker.engine.percent.dialect import execute
from tracker.engine.percent.dialect.context import PercentContext
from tracker.engine.percent.dialect.execute import COMPILER
from tracker.engine.percent.dialect.syntax import (
    Afflict,
    Change,
    Cure,
    Dispel,
    Drain,
    FreeAttack,
    Harm,
    Passes,
    Revive,
    Ward,
)
from tracker.engine.percent.moments import Foreseen
from tracker.engine.percent.rules import bars, forecast
from tracker.engine.percent.rules.checks import skill_check
from tracker.engine.percent.rules.damage import flat_damage
from tracker.engine.percent.state import PercentFighter


class Imagined(PercentContext):
    """Its dice show their average."""

    #: Whether its fighter is taken to say yes to a "you may".
    willing = False

    def roll(self, low: int, high: int) -> int:
        return (low + high) // 2


@lru_cache(maxsize=4096)
def _number(amount: Amount) -> Number:
    return COMPILER.amount(amount)


@lru_cache(maxsize=4096)
def _test(test: Condition) -> Test:
    return COMPILER.condition(test)


def outcomes(ctx: Imagined, operations: Operations, chance: float = 1) -> Iterator[Foreseen]:
    if not chance:
        return
    for operation in operations:
        if isinstance(operation, If):
            holds = _chance(ctx, operation.condition)
            yield from _price(ctx, operation.condition, chance * holds)
            yield from outcomes(ctx, operation.then, chance * holds)
            yield from outcomes(ctx, operation.otherwise, chance * (1 - holds))
        elif isinstance(operation, Repeat):
            yield from outcomes(ctx, operation.operations * operation.times, chance)
        else:
            for fighter, share in _reached(ctx, operation):
                ctx.each = fighter
                blank = Foreseen(ctx.listener.sentence.label, chance * share, fighter.id, "")
                yield from _outcomes_for(ctx, operation, fighter, blank)


def _price(ctx: Imagined, test: Condition, chance: float) -> Iterator[Foreseen]:
    price = test.price if isinstance(test, May) else test
    if chance and isinstance(price, Spend):
        ctx.spent = ctx.that_much = affordable(price, COMPILER)(ctx) or 0
        yield Foreseen(ctx.listener.sentence.label, chance, ctx.one(price.of).id, "mp", -ctx.spent)


def _chance(ctx: Imagined, test: Condition) -> float:
    match test:
        case ByChance(percent):
            return max(0, min(100, _number(percent)(ctx))) / 100
        case Spend():
            return affordable(test, COMPILER)(ctx) is not None
        case May(price):
            return ctx.willing and (price is None or _chance(ctx, price))
        case Not(inner):
            return 1 - _chance(ctx, inner)
        case Joined(op, tests):
            product = 1.0
            for one in tests:
                product *= _chance(ctx, one) if op == "and" else 1 - _chance(ctx, one)
            return product if op == "and" else 1 - product
        case Passes(skill, dc, of):
            one = ctx.one(of)
            return (
                forecast.chance_to_pass(
                    ctx.battle, one, skill_check(ctx.battle, one, skill), _number(dc)(ctx)
                )
                if one
                else 1
            )
    unrolled = [
        what for what in ("natural", "margin") if what not in ctx.details and Count(what) in walk(test)
    ]
    return _over_the_dice(ctx, test, unrolled[0]) if unrolled else _test(test)(ctx)


def _over_the_dice(ctx: Imagined, test: Condition, what: str) -> float:
    """The chance of a condition on the attack's roll, given that the attack hits."""
    chance = 0.0
    spreads = ctx.details.get("spreads")
    if spreads:
        for number, likely in spreads(what).items():
            ctx.details[what] = number
            chance += likely * _test(test)(ctx)
    ctx.details.pop(what, None)
    return chance


def _reached(ctx: Imagined, operation: Operation) -> list[tuple[Any, float]]:
    """Each fighter that it may reach, with how likely that is."""
    to = operation.to
    aimed = to.count is not None and to.pick == "chosen" and ctx.action.get("helps") and not to.where
    if aimed or to.count is None or to.pick in ("lowest hp", "highest hp"):
        ctx.picked = found = _targets(to if not aimed else Target("helped"))(ctx)
        return [(one, 1) for one in found]
    pool = _targets(Target(to.who, where=to.where))(ctx)
    ctx.picked = pool[: to.count]
    return [(one, min(1, to.count / len(pool))) for one in pool]


@lru_cache(maxsize=1024)
def _targets(to: Target) -> Any:
    return COMPILER.targets(to)


def _outcomes_for(
    ctx: Imagined, node: Operation, fighter: PercentFighter, one: Foreseen
) -> Iterator[Foreseen]:
    battle = ctx.battle
    match node:
        case Harm(amount, _, element):
            damage = flat_damage(battle, fighter, max(0, _number(amount)(ctx)), element, ctx.me)
            yield one._replace(what="damage", amount=damage.total)
        case Lose(bar, amount) | Drain(bar, amount):
            lost = min(max(0, _number(amount)(ctx)), getattr(fighter, bar))
            yield one._replace(what=bar, amount=-lost)
            if isinstance(node, Drain):
                yield one._replace(fighter=ctx.me.id, what=bar, amount=lost)
        case Recover("hp", amount):
            told = bars.recovery(
                battle, fighter, max(0, _number(amount)(ctx)), execute.healer(ctx), action=ctx.action
            )
            yield one._replace(what="hp", amount=told.worth)
        case Recover(bar, amount):
            yield one._replace(what=bar, amount=_number(amount)(ctx))
        case Revive(amount) if fighter.down:
            yield one._replace(what="hp", amount=_number(amount)(ctx))
        case Ward(amount):
            yield one._replace(what="ward", amount=_number(amount)(ctx))
        case Afflict(status):
            likely = 1.0
            if execute.is_resisted(ctx, node, fighter):
                dc = None if node.dc is None else _number(node.dc)(ctx)
                likely = forecast.chance_to_afflict(battle, fighter, status, dc, ctx.me, node.skill)
            yield one._replace(chance=one.chance * likely, what="status", qualifiers=(status,))
        case Cure() | Dispel():
            yield from (
                one._replace(what="cure", qualifiers=(id,)) for id in execute.cured_by(ctx, node, fighter)
            )
        case FreeAttack() if execute.may_attack_freely(ctx, node, fighter):
            yield one._replace(fighter=ctx.me.id, what="attack", amount=node.share)
        case Change(stat, amount):
            yield one._replace(
                what=stat, amount=_number(amount)(ctx), qualifiers=node.qualifiers(), lasts=node.lasts or ""
            )
        case Grant(_, lasts):
            yield one._replace(what="effect", lasts=lasts)
