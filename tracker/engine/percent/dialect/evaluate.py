"""The closures of percent's amounts, conditions and targets."""

from collections.abc import Callable
from typing import Any

from tracker.engine.effects.compile import Compiler, Test
from tracker.engine.effects.syntax import Target
from tracker.engine.effects.turns import BY_TURNS
from tracker.engine.percent.content.fields import STATS
from tracker.engine.percent.dialect.context import PercentContext
from tracker.engine.percent.dialect.syntax import Concerns, Doing, Passes, Using, Wields
from tracker.engine.percent.events import Tested
from tracker.engine.percent.rules import numbers
from tracker.engine.percent.rules.checks import passes, skill_check, throw
from tracker.engine.percent.state import PercentFighter


class PercentCompiler(Compiler):
    def targets(self, target: Target) -> Callable[[Any], list[Any]]:
        """On an ability that is used on allies, "an ally" is whoever it is used on."""
        find = super().targets(target)
        if target.pick != "chosen" or target.where or target.who not in ("allies", "other allies"):
            return find

        def aimed(ctx: PercentContext) -> list[Any]:
            on_an_ability = ctx.listener.sentence.site == "ability" and ctx.action.get("helps")
            return ctx.aimed_at()[: target.count] if on_an_ability else find(ctx)

        return aimed


COMPILER = PercentCompiler(BY_TURNS)


def _stat(name: str) -> Callable[[PercentContext, PercentFighter], int]:
    def measure(ctx: PercentContext, fighter: PercentFighter) -> int:
        # A stat that follows from stats goes by their own values, or it would have no end.
        circular = ctx.listener.change and ctx.listener.change.stat in STATS
        return getattr(fighter, name) if circular else numbers.stat(ctx.battle, fighter, name)

    return measure


def _own(name: str) -> Callable[[PercentContext, PercentFighter], int]:
    return lambda _, fighter: getattr(fighter, name)


COMPILER.measures.update(
    {
        "mp": _own("mp"),
        "max mp": _own("max_mp"),
        "lost mp": lambda _, one: one.max_mp - one.mp,
        **{stat: _stat(stat) for stat in STATS},
        **{f"own {stat}": _own(stat) for stat in STATS},
        "ailments": lambda ctx, one: sum(
            ctx.battle.content.statuses[its.status].harms for its in one.statuses
        ),
        "natural": lambda ctx, _: ctx.details.get("natural") or 0,
        "margin": lambda ctx, _: ctx.details.get("margin") or 0,
    }
)
COMPILER.facts.update(
    wounded=lambda _, one: one.hp < one.max_hp,
    unarmed=lambda _, one: not one.weapon,
    armored=lambda _, one: bool(one.armor),
    unarmored=lambda _, one: not one.armor,
    acted=lambda _, one: one.turn == "done",
)
# The fallen are among them, as healing raises them. Any other operation passes them by.
COMPILER.groups.update(helped=lambda ctx: ctx.helped(), target=lambda ctx: ctx.targets())


@COMPILER.builds(Using)
def _using(node: Using, _: Compiler) -> Test:
    named = {"skill": node.skill, "weapon": node.weapon, "ability": node.ability, "stat": node.base}
    wanted = [(key, value) for key, value in named.items() if value]
    mark = {"attack": "skill", "ability": "ability", "free": "free", "damage": "types"}[node.kind]

    def holds(ctx: PercentContext) -> bool:
        action: dict[str, Any] = dict(ctx.action)
        typed = not node.element or node.element in action.get("types", ())
        return bool(action.get(mark)) and typed and all(action.get(key) == value for key, value in wanted)

    return holds


@COMPILER.builds(Doing)
def _doing(node: Doing, _: Compiler) -> Test:
    return lambda ctx: bool(one := ctx.one(node.of)) and (one.doing or ctx.battle.content.evade) == node.skill


@COMPILER.builds(Wields)
def _wields(node: Wields, _: Compiler) -> Test:
    return lambda ctx: bool(one := ctx.one(node.of)) and one.weapon == node.weapon


@COMPILER.builds(Concerns)
def _concerns(node: Concerns, _: Compiler) -> Test:
    return lambda ctx: ctx.details.get("status") == node.status


@COMPILER.builds(Passes)
def _passes(node: Passes, compiler: Compiler) -> Test:
    amount = compiler.amount(node.dc, least=0)

    def rolled(ctx: PercentContext) -> bool:
        """The fallen do not roll, and nothing comes of it."""
        battle, fighter = ctx.battle, ctx.one(node.of)
        if fighter is None or fighter.down:
            return True
        dc = amount(ctx)
        check = throw(battle, fighter, skill_check(battle, fighter, node.skill), f"against DC {dc}")
        passed = passes(battle.fight.rules, check.total, dc)
        battle.emit(Tested(fighter.id, check, dc, passed, ctx.cause))
        return passed

    return rolled
