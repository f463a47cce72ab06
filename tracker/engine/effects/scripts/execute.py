"""The closures of scripts."""

from tracker.engine.core.encounters import arrivals, phases, waves
from tracker.engine.core.encounters.events import Cued, News, Said, ScriptReminder
from tracker.engine.core.events import Damaged
from tracker.engine.core.secrecy import set_hidden
from tracker.engine.core.state import FULLY_KNOWN, Fighter
from tracker.engine.effects.compile import Apply, Compiler, Number, Test
from tracker.engine.effects.context import Context
from tracker.engine.effects.evaluate import SHARED
from tracker.engine.effects.scripts.names import ENCOUNTER, answers_to, is_named
from tracker.engine.effects.scripts.syntax import (
    AllFallen,
    Become,
    Concerns,
    EndFight,
    Headcount,
    HeardBy,
    Leave,
    NextWave,
    Remind,
    Reveal,
    RoundIs,
    Say,
    SetHp,
    Summon,
    Threshold,
)
from tracker.engine.effects.syntax import SELF, Count, walk


@SHARED.builds(Threshold)
def _threshold(node: Threshold, compiler: Compiler) -> Test:
    holds = compiler.condition(node.condition)
    about = {part.of for part in walk(node) if isinstance(part, Count) and is_named(part.of)}

    def crossed(ctx: Context) -> bool:
        # It has fired, even if a chance or a condition after it leaves it nothing to do.
        ctx.reached = all(map(ctx.one, about)) and holds(ctx)
        return ctx.reached

    return crossed


@SHARED.builds(Concerns)
def _concerns(node: Concerns, _: Compiler) -> Test:
    if node.who == "self":
        return lambda ctx: ctx.target is ctx.me
    return lambda ctx: ctx.target is not None and answers_to(ctx.target, node.who)


@SHARED.builds(HeardBy)
def _heard_by(node: HeardBy, compiler: Compiler) -> Test:
    only = compiler.condition(node.only) if node.only else lambda _: True
    return lambda ctx: bool(ctx.me.id) and answers_to(ctx.me, node.who) and only(ctx)


@SHARED.builds(RoundIs)
def _round_is(node: RoundIs, _: Compiler) -> Test:
    return lambda ctx: node.holds(ctx.round)


@SHARED.builds(Headcount)
def _headcount(node: Headcount, _: Compiler) -> Number:
    return lambda ctx: sum(not one.down and answers_to(one, node.who) for one in ctx.battle.fighters)


@SHARED.runs(AllFallen)
def _all_fallen(node: AllFallen, ctx: Context) -> bool:
    named = [one for one in ctx.battle.fighters if answers_to(one, node.who)]
    gone = any(answers_to(one, node.who) for one in ctx.battle.fight.departed)
    return (bool(named) or gone) and all(one.down for one in named)


@SHARED.builds(Summon)
def _summon(node: Summon, compiler: Compiler) -> Apply:
    amount = compiler.amount(node.amount, least=0)

    def summon(ctx: Context, fighter: Fighter) -> None:
        nobodys = node.to == SELF and ctx.listener.sentence.owner == ENCOUNTER
        side = node.side or ("enemies" if nobodys else fighter.side)
        arrivals.summon(ctx.battle, ctx.battle.content.bestiary[node.entry], side, amount(ctx), node.hidden)

    return summon


@SHARED.runs(Become)
def _become(node: Become, ctx: Context, fighter: Fighter) -> None:
    if phases.may_change(ctx.battle, fighter):
        phases.become(ctx.battle, fighter, ctx.battle.content.bestiary[node.entry], node.refill)


@SHARED.builds(SetHp)
def _set_hp(node: SetHp, compiler: Compiler) -> Apply:
    amount = compiler.amount(node.amount, least=0)

    def set_hp(ctx: Context, fighter: Fighter) -> None:
        change = min(amount(ctx), fighter.max_hp) - fighter.hp
        if change > 0:
            ctx.battle.heal(fighter, change)
        elif change < 0:
            ctx.battle.emit(Damaged(fighter.id, -change, fighter.hp + change))
            fighter.hp += change
            if not fighter.hp:
                ctx.battle.fall(fighter, None)

    return set_hp


@SHARED.runs(Reveal)
def _reveal(node: Reveal, ctx: Context, fighter: Fighter) -> None:
    before = fighter.hidden, fighter.unmasked, fighter.known
    set_hidden(ctx.battle, fighter, False)
    if node.part == "numbers":
        fighter.known = FULLY_KNOWN
    elif fighter.alias and (node.part == "name" or not before[0]):
        fighter.unmasked = True
    if before != (fighter.hidden, fighter.unmasked, fighter.known):
        known = "has no more secrets" if node.part == "numbers" else "is known by name now"
        ctx.battle.headline(News(fighter.id, "appears" if before[0] else known))


@SHARED.runs(Say)
def _say(node: Say, ctx: Context, fighter: Fighter) -> None:
    if node.how == "spoken":
        ctx.battle.headline(Said(fighter.id, node.text))
    else:
        ctx.battle.headline(Cued(node.text, private=node.how == "cue"))


@SHARED.runs(Remind)
def _remind(node: Remind, ctx: Context, fighter: Fighter) -> None:
    sentence = ctx.listener.sentence
    if sentence.owner == ENCOUNTER:
        ctx.battle.headline(ScriptReminder(sentence.text))
    else:
        ctx.effects.remind(fighter, sentence)


@SHARED.builds(Leave)
def _leave(*_: object) -> Apply:
    return lambda ctx, fighter: arrivals.leave_soon(ctx.battle, fighter)


@SHARED.builds(NextWave)
def _next_wave(*_: object) -> Apply:
    return lambda ctx, _: waves.next_wave(ctx.battle) if ctx.battle.fight.waves else None


@SHARED.builds(EndFight)
def _end_fight(node: EndFight, _: Compiler) -> Apply:
    return lambda ctx, _: ctx.battle.end_soon(node.winner)
