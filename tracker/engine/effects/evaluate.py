"""The closures of the amounts, conditions and targets that every dialect has."""

import operator
from collections.abc import Callable
from functools import partial
from math import gcd
from typing import TypeVar

from tracker.engine.core.content.fields import OPPOSITE
from tracker.engine.core.state import Fighter, Option
from tracker.engine.effects.compile import Apply, Compiler, Counted, Number, Test
from tracker.engine.effects.context import Context, includes
from tracker.engine.effects.index import GROUPS
from tracker.engine.effects.lasting import leave_change, leave_effect
from tracker.engine.effects.syntax import (
    Amount,
    Arithmetic,
    Between,
    ByChance,
    Compare,
    Count,
    Grant,
    Group,
    Is,
    Joined,
    May,
    Modify,
    Not,
    Spend,
    Target,
    X,
)

T = TypeVar("T")

#: What a dialect's compiler starts from.
SHARED = Compiler()

SUMS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "*": operator.mul,
    "/": operator.floordiv,
    "at most": min,
}
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}

SHARED.measures.update(
    {
        "hp": lambda _, one: one.hp,
        "max hp": lambda _, one: one.max_hp,
        "lost hp": lambda _, one: one.max_hp - one.hp,
        "allies": lambda ctx, one: sum(ally is not one for ally in ctx.battle.standing(one.side)),
        "fallen allies": lambda ctx, one: sum(
            ally is not one and ally.side == one.side and ally.down for ally in ctx.battle.fighters
        ),
        "enemies": lambda ctx, one: len(ctx.battle.standing(OPPOSITE[one.side])),
        "round": lambda ctx, _: ctx.round,
        "damage": lambda ctx, _: ctx.details.get("damage", 0),
        "spent": lambda ctx, _: ctx.spent,
        "that much": lambda ctx, _: ctx.that_much,
    }
)


def _members(group: Group, ctx: Context) -> list[Fighter]:
    if group in ("allies", "enemies"):
        return ctx.battle.standing(ctx.me.side if group == "allies" else OPPOSITE[ctx.me.side])
    found = [one for one in ctx.battle.fighters if not one.down and includes(group, ctx.me, one)]
    return [one for one in found if one is not ctx.target] if group == "other enemies" else found


SHARED.groups.update({group: partial(_members, group) for group in (*GROUPS, "other enemies")})
SHARED.groups.update(
    self=lambda ctx: [ctx.me],
    picked=lambda ctx: [one for one in ctx.picked if not one.down],
    target=lambda ctx: [one for one in ctx.aimed_at() if not one.down],
    both=lambda ctx: [ctx.me, *(one for one in ctx.aimed_at() if not one.down)],
)


@SHARED.builds(Target)
def _target(target: Target, compiler: Compiler) -> Callable[[Context], list[Fighter]]:
    members, count = compiler.group(target.who), target.count
    if count is None and target.where is None:
        return members
    fits = compiler.condition(target.where) if target.where else None

    def find(ctx: Context) -> list[Fighter]:
        pool = []
        for member in members(ctx):
            ctx.each = member
            if fits is None or fits(ctx):
                pool.append(member)
        if count is None:
            return pool
        if target.pick == "random":
            return ctx.battle.fight.chance.sample(pool, count)
        if target.pick == "chosen":
            return _chosen(ctx, pool, count)
        end, _, measure = target.pick.partition(" ")
        return sorted(pool, key=partial(compiler.measures[measure], ctx), reverse=end == "highest")[:count]

    return find


def _chosen(ctx: Context, pool: list[Fighter], count: int) -> list[Fighter]:
    if count == 1 and any(one is ctx.named_beforehand() for one in pool):
        return [ctx.named_beforehand()]
    pool = [one for one in pool if not one.hidden or ctx.me.side != "party"]
    if len(pool) <= count:
        return pool
    left, chosen = {one.id: one for one in pool}, list[Fighter]()
    while len(chosen) < count:
        question = f"whom does {ctx.me.name} choose{' next' if chosen else ''}?"
        chosen.append(
            left.pop(ctx.choose("effect_target", question, [Option(id, left[id].name) for id in left]))
        )
    return chosen


@SHARED.builds(Counted)
def _counted(node: Counted, _: Compiler) -> Number:
    return lambda ctx: ctx.counted[node.position]


@SHARED.builds(Between)
def _between(between: Between, _: Compiler) -> Number:
    return lambda ctx: ctx.roll(between.low, between.high)


def _of_two(
    work: Callable[[int, int], T], left: Amount, right: Amount, compiler: Compiler
) -> Callable[[Context], T]:
    """One of the two is nearly always a plain number, which needs no call."""
    first, second = compiler.exactly(left), compiler.exactly(right)
    if isinstance(right, int):
        return lambda ctx: work(first(ctx), right)
    if isinstance(left, int):
        return lambda ctx: work(left, second(ctx))
    return lambda ctx: work(first(ctx), second(ctx))


@SHARED.builds(Arithmetic)
def _arithmetic(node: Arithmetic, compiler: Compiler) -> Number:
    return _of_two(SUMS[node.op], node.left, node.right, compiler)


@SHARED.builds(Count)
def _count(count: Count, compiler: Compiler) -> Number:
    """Whatever is not there counts as 0, such as the target of a death by Burn."""
    if count == X:
        return lambda ctx: (
            ctx.stacks(ctx.me, ctx.listener.sentence.status) if ctx.stack is None else ctx.stack
        )
    measure = _stacks(count.status) if count.what == "stacks" else compiler.measures[count.what]
    if count.of == "self":
        return lambda ctx: measure(ctx, ctx.me)
    return lambda ctx: measure(ctx, fighter) if (fighter := ctx.one(count.of)) else 0


def _stacks(status: str) -> Callable[[Context, Fighter], int]:
    if status:
        return lambda ctx, one: ctx.stacks(one, status)
    return lambda ctx, one: ctx.stacks(one, ctx.listener.sentence.status) if ctx.stack is None else ctx.stack


@SHARED.builds(Compare)
def _compare(test: Compare, compiler: Compiler) -> Test:
    return _of_two(_COMPARISONS[test.op], test.left, test.right, compiler)


@SHARED.builds(Is)
def _is(test: Is, compiler: Compiler) -> Test:
    fact = compiler.facts[test.fact]
    return lambda ctx: (fighter := ctx.one(test.of)) is not None and fact(ctx, fighter)


@SHARED.builds(Not)
def _not(test: Not, compiler: Compiler) -> Test:
    inner = compiler.condition(test.condition)
    return lambda ctx: not inner(ctx)


@SHARED.builds(Joined)
def _joined(test: Joined, compiler: Compiler) -> Test:
    tests = [compiler.condition(each) for each in test.conditions]
    combine = all if test.op == "and" else any
    return tests[0] if len(tests) == 1 else lambda ctx: combine(holds(ctx) for holds in tests)


@SHARED.builds(ByChance)
def _by_chance(test: ByChance, compiler: Compiler) -> Test:
    amount = compiler.amount(test.percent)

    def lucky(ctx: Context) -> bool:
        percent = amount(ctx)
        if not 0 < percent < 100:
            return percent > 0
        common = gcd(percent, 100)  # in lowest terms, so that the exact odds have few outcomes to walk
        return ctx.battle.fight.chance.below(100 // common) < percent // common

    return lucky


def affordable(price: Spend, compiler: Compiler) -> Callable[[Context], int | None]:
    """What would be paid, or None if it cannot be."""
    asked = None if price.amount is None else compiler.amount(price.amount, least=0)

    def due(ctx: Context) -> int | None:
        if (payer := ctx.one(price.of)) is None:
            return None
        if price.status is None:
            held = compiler.measures[price.resource](ctx, payer)
        else:
            held = ctx.stacks(payer, ctx.status(price.status))
        wanted = asked(ctx) if asked else held
        paid = min(wanted, held) if price.up_to else wanted
        return None if paid > held or (not paid and (price.up_to or not asked)) else paid

    return due


@SHARED.builds(Spend)
def _spend(price: Spend, compiler: Compiler) -> Test:
    due = affordable(price, compiler)

    def spend(ctx: Context) -> bool:
        if (paid := due(ctx)) is None:
            return False
        ctx.pay(ctx.one(price.of), price, paid)
        ctx.spent += paid
        ctx.that_much = paid
        return True

    return spend


@SHARED.builds(May)
def _may(option: May, compiler: Compiler) -> Test:
    if option.price is None:
        return lambda ctx: ctx.effects.wants(ctx)
    due, spend = affordable(option.price, compiler), compiler.condition(option.price)
    return lambda ctx: due(ctx) is not None and ctx.effects.wants(ctx) and spend(ctx)


@SHARED.builds(Grant)
def _grant(grant: Grant, _: Compiler) -> Apply:
    return lambda ctx, fighter: leave_effect(ctx, fighter, grant)


@SHARED.builds(Modify)
def _modify(change: Modify, compiler: Compiler) -> Apply:
    amount = compiler.amount(change.amount)
    return lambda ctx, fighter: leave_change(ctx, fighter, change, amount(ctx))
