"""The closures of percent's operations."""

from dataclasses import replace

from tracker.engine.core.events import Did, Warded
from tracker.engine.effects.compile import Apply, Compiler
from tracker.engine.effects.syntax import Lose, Recover
from tracker.engine.percent import legal
from tracker.engine.percent.dialect import evaluate
from tracker.engine.percent.dialect.context import PercentContext
from tracker.engine.percent.dialect.syntax import (
    Afflict,
    Change,
    Cure,
    Dispel,
    Drain,
    FreeAttack,
    Harm,
    Revive,
    TakeUp,
    Ward,
)
from tracker.engine.percent.rules import bars, numbers, statuses
from tracker.engine.percent.rules.actions import under_way
from tracker.engine.percent.rules.attacks import Attack
from tracker.engine.percent.state import PercentFighter

COMPILER = evaluate.COMPILER


def _doer(ctx: PercentContext, fighter: PercentFighter) -> PercentFighter | None:
    """Who is credited with it. What a status does to its bearer goes to whoever inflicted that."""
    if fighter is not ctx.me:
        return ctx.battle.by_id.get(ctx.me.id)
    affliction = fighter.affliction(ctx.listener.sentence.status)
    return ctx.battle.by_id.get(affliction.by or "") if affliction else None


def healer(ctx: PercentContext) -> PercentFighter | None:
    """Whose "healing given" counts."""
    return ctx.me if ctx.listener.sentence.site in ("ability", "attack") else None


@COMPILER.builds(Harm)
def _harm(node: Harm, compiler: Compiler) -> Apply:
    amount = compiler.amount(node.amount, least=0)

    def harm(ctx: PercentContext, fighter: PercentFighter) -> None:
        if number := amount(ctx):
            bars.harm(ctx.battle, fighter, number, node.element, _doer(ctx, fighter), ctx.cause)

    return harm


def _take(ctx: PercentContext, fighter: PercentFighter, bar: str, amount: int) -> int:
    if bar == "mp":
        return bars.change_mp(ctx.battle, fighter, -amount, ctx.cause)
    return bars.drop_hp(ctx.battle, fighter, amount, _doer(ctx, fighter), ctx.cause) if amount else 0


def _give(ctx: PercentContext, fighter: PercentFighter, bar: str, amount: int) -> None:
    if bar == "mp":
        bars.change_mp(ctx.battle, fighter, amount, ctx.cause)
    elif amount and fighter.hp < fighter.max_hp:
        bars.restore(ctx.battle, fighter, amount, healer(ctx), ctx.cause, action=ctx.action)


@COMPILER.builds(Lose)
def _lose(node: Lose, compiler: Compiler) -> Apply:
    amount = compiler.amount(node.amount, least=0)
    return lambda ctx, fighter: _take(ctx, fighter, node.bar, amount(ctx))


@COMPILER.builds(Recover)
def _recover(node: Recover, compiler: Compiler) -> Apply:
    amount = compiler.amount(node.amount, least=0)

    def recover(ctx: PercentContext, fighter: PercentFighter) -> None:
        """Healing that is aimed at the fallen raises them (P14)."""
        aimed = ctx.action.get("helps") and fighter.id in ctx.action.get("targets", ())
        if not fighter.down or (node.bar == "hp" and (aimed or (fighter is ctx.me and ctx.dying))):
            _give(ctx, fighter, node.bar, amount(ctx))

    return recover


@COMPILER.builds(Revive)
def _revive(node: Revive, compiler: Compiler) -> Apply:
    amount = compiler.amount(node.amount, least=1)

    def revive(ctx: PercentContext, fighter: PercentFighter) -> None:
        if fighter.down:
            bars.restore(ctx.battle, fighter, amount(ctx), None, ctx.cause)

    return revive


@COMPILER.builds(Drain)
def _drain(node: Drain, compiler: Compiler) -> Apply:
    amount = compiler.amount(node.amount, least=0)

    def drain(ctx: PercentContext, fighter: PercentFighter) -> None:
        taken = _take(ctx, fighter, node.bar, amount(ctx))
        if not ctx.me.down:
            _give(ctx, ctx.me, node.bar, taken)

    return drain


@COMPILER.builds(Ward)
def _ward(node: Ward, compiler: Compiler) -> Apply:
    amount = compiler.amount(node.amount, least=0)

    def ward(ctx: PercentContext, fighter: PercentFighter) -> None:
        if (number := amount(ctx)) > fighter.ward:
            fighter.ward = number
            ctx.battle.emit(Warded(fighter.id, number))

    return ward


def is_resisted(ctx: PercentContext, node: Afflict, fighter: PercentFighter) -> bool:
    return not node.sure and (
        node.dc is not None or fighter.side != ctx.me.side or (node.hostile and fighter is not ctx.me)
    )


@COMPILER.builds(Afflict)
def _afflict(node: Afflict, compiler: Compiler) -> Apply:
    dc = None if node.dc is None else compiler.amount(node.dc, least=0)

    def afflict(ctx: PercentContext, fighter: PercentFighter) -> None:
        battle, by = ctx.battle, ctx.battle.by_id.get(ctx.me.id)
        status, asked = battle.content.statuses[node.status], dc(ctx) if dc else None
        new = statuses.fresh(node.status, status, asked)
        new.turns, new.by = node.turns or new.turns, by.id if by else None
        new.ability = ctx.action.get("ability") if ctx.acting else None
        if is_resisted(ctx, node, fighter):
            new.dc = asked if node.skill else new.dc
            statuses.inflict(battle, fighter, new, by, ctx.cause, node.skill)
        else:
            statuses.grant(battle, fighter, new, by, ctx.cause)

    return afflict


def cured_by(ctx: PercentContext, node: Cure | Dispel, fighter: PercentFighter) -> list[str]:
    if isinstance(node, Cure) and node.status is not None:
        return [ctx.status(node.status)]
    entries = ctx.battle.content.statuses
    return [one.status for one in fighter.statuses if entries[one.status].harms == isinstance(node, Cure)]


@COMPILER.runs(Cure)
@COMPILER.runs(Dispel)
def _cure(node: Cure | Dispel, ctx: PercentContext, fighter: PercentFighter) -> None:
    battle = ctx.battle
    for status in cured_by(ctx, node, fighter):
        statuses.cure(battle, fighter, status, ctx.cause)
    if isinstance(node, Dispel) or node.status is None:
        friends = {one.id for one in battle.everyone().values() if one.side == fighter.side}
        battle.effects.end(fighter, lambda one: (one.giver in friends) == isinstance(node, Dispel))


def may_attack_freely(ctx: PercentContext, node: FreeAttack, fighter: PercentFighter) -> bool:
    """A free attack leads to no other."""
    battle, me = ctx.battle, ctx.me
    if ctx.action.get("free") or fighter is me or me.down or numbers.hindrance(battle, me):
        return False
    if not node.ability:
        return True
    reason = legal.against_using(battle, me, node.ability)
    return battle.content.aims[node.ability] == "enemy" and (reason is None or reason.kind == "unknown")


@COMPILER.runs(FreeAttack)
def _free_attack(node: FreeAttack, ctx: PercentContext, fighter: PercentFighter) -> None:
    """However many hits an attack has, each sentence answers it once."""
    if not may_attack_freely(ctx, node, fighter):
        return
    task = Attack(ctx.me.id, [fighter.id], node.ability or None, free=ctx.cause, share=node.share)
    finish = under_way(ctx.battle)
    if finish is None:
        ctx.battle.then(task)
    elif task not in finish.following:
        finish.following.append(task)


@COMPILER.runs(TakeUp)
def _take_up(node: TakeUp, ctx: PercentContext, fighter: PercentFighter) -> None:
    if fighter.doing == node.skill:
        return
    fighter.doing = node.skill
    ctx.battle.emit(Did(fighter.id, f"now dodges with {ctx.battle.content.skills[node.skill].name}"))


@COMPILER.builds(Change)
def _change(node: Change, compiler: Compiler) -> Apply:
    amount = compiler.amount(node.amount)

    def leave(ctx: PercentContext, bearer: PercentFighter) -> None:
        """Its amount is settled now."""
        if number := amount(ctx):
            effects = ctx.battle.effects
            new = effects.granted(ctx, node.lasts or "fight", bearer)
            new.stat, new.amount, new.qualifiers = node.stat, number, list(node.qualifiers())
            new.does = effects.change_words(replace(node, amount=number)) if ctx.battle.logged else ""
            effects.give(bearer, new)

    return leave
