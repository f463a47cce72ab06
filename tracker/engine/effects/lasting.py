"""Effects and changes that a sentence leaves on a fighter for a while."""

import re
from typing import Any, Literal, NamedTuple

from tracker.engine.core.battle import Battle
from tracker.engine.core.limits import MAX_ITEMS
from tracker.engine.core.state import Fighter, Granted, Identity, Modifier
from tracker.engine.core.words import counted
from tracker.engine.effects.context import Context
from tracker.engine.effects.events import Boosted
from tracker.engine.effects.syntax import STANDING, TARGET, Grant, Lasts, Modify, Target, walk


class Duration(NamedTuple):
    """It ends when its bearer, or its giver, has had that moment so many times."""

    moment: str
    of: Literal["bearer", "giver"] = "bearer"
    times: int = 1


_ROUNDS = re.compile(r"(next )?(?:round|([0-9]+) rounds)")
_A_LATER_ROUND = re.compile(r"in ([0-9]+) rounds")
_LASTS = {"round": " this round", "next round": " next round", "fight": " for the fight", None: ""}


def span(ctx: Context, lasts: Lasts) -> tuple[int, int | None]:
    """Its first and its last round. With no last, rounds do not end it."""
    if later := _A_LATER_ROUND.fullmatch(lasts):
        return ctx.round + int(later[1]), ctx.round + int(later[1])
    if not (found := _ROUNDS.fullmatch(lasts)):
        return ctx.round, None
    first = ctx.round + bool(found[1])
    return first, first + int(found[2] or 1) - 1


def lasting_words(lasts: Lasts | None) -> str:
    return _LASTS.get(lasts, f" for {lasts}" if lasts and _ROUNDS.fullmatch(lasts) else f" {lasts}")


def leave_effect(ctx: Context, bearer: Fighter, grant: Grant) -> None:
    sentence, trigger = ctx.listener.sentence, grant.effect.trigger
    part = ctx.effects.index.grants_in(sentence).index(grant)
    stack = ctx.stacks(ctx.me, sentence.status) if sentence.status else sentence.level
    targets = {node for node in walk(grant.effect) if isinstance(node, Target)}
    aimed = targets == {TARGET} and trigger in ("round start", "round end")
    for target in [one for one in ctx.aimed_at() if not one.down] if aimed else [ctx.target]:
        left = _leave(ctx, bearer, grant.lasts, part)
        left.target, left.stack = target.id if target else None, stack if ctx.stack is None else ctx.stack
    what = "has an effect" if trigger == STANDING else f"an effect waits for {trigger.title()}"
    if bearer.id:
        ctx.battle.emit(Boosted(bearer.id, what + lasting_words(grant.lasts), ctx.cause))


def leave_change(ctx: Context, bearer: Fighter, change: Modify, amount: int) -> None:
    """Its amount is settled now."""
    if amount:
        left = _leave(ctx, bearer, change.lasts or "fight", 0)
        left.stat, left.amount = change.stat, amount
        what = ctx.effects.describe(change.stat, amount) + lasting_words(change.lasts)
        ctx.battle.emit(Boosted(bearer.id, what, ctx.cause))


def _leave(ctx: Context, bearer: Fighter, lasts: Lasts, part: int) -> Granted:
    sentence = ctx.listener.sentence
    left = Granted(sentence.label, sentence.text, part, *span(ctx, lasts))
    left.site, left.owner, left.giver = (
        sentence.site,
        sentence.owner or None,
        (ctx.giver or ctx.me).id or None,
    )
    if duration := ctx.effects.duration(lasts):
        left.ends, left.left = duration.moment, duration.times
        left.ends_with = (bearer if duration.of == "bearer" else ctx.me).id
    if len(bearer.granted) < MAX_ITEMS:
        bearer.granted.append(left)
    return left


def on_anyone(battle: Battle[Any]) -> list[Granted]:
    return [left for one in (*battle.fighters, *battle.fight.script_owners) for left in one.granted]


def author_of(battle: Battle[Any], bearer: Fighter, one: Granted) -> Identity:
    """Who left it. What an encounter's script leaves counts as its bearer's own."""
    if not one.giver:
        return bearer
    return battle.by_id.get(one.giver) or battle.everyone().get(one.giver, bearer)


def secret_of(battle: Battle[Any], bearer: Fighter, one: Granted) -> str:
    """The fighter that players must know to read its label, if any. It is the giver, whoever bears it."""
    author = author_of(battle, bearer, one)
    return author.id if author.hidden or (one.site == "passive" and author.side != "party") else ""


def as_modifier(battle: Battle[Any], bearer: Fighter, one: Granted, stat: str) -> Modifier:
    """A hidden fighter leaves no name on others."""
    author = author_of(battle, bearer, one)
    if author.hidden and author is not bearer:
        return Modifier("effect", stat, one.amount or 0, "", tuple(one.qualifiers))
    return Modifier(one.label, stat, one.amount or 0, secret_of(battle, bearer, one), tuple(one.qualifiers))


def expire(battle: Battle[Any], moment: str, fighter: Fighter | None = None) -> list[tuple[Fighter, Granted]]:
    """Ends what lasts until that moment, and starts the limits of that period again. Gives what ended.

    The moments are "round end", and a fighter's own, such as "turn start" and "turn end".
    """
    ended, now = [], battle.fight.round
    for bearer in (*battle.fighters, *battle.fight.script_owners):
        if moment == "round end":
            bearer.fired.clear()
        elif moment == "turn end" and bearer.fired:
            bearer.fired = {key: times for key, times in bearer.fired.items() if not key.startswith("turn: ")}
        for one in bearer.granted[:]:
            if one.left and one.ends == moment and (fighter is None or one.ends_with == fighter.id):
                one.left -= 1
            if one.left == 0 or (moment == "round end" and one.until is not None and one.until <= now):
                bearer.granted.remove(one)
                ended.append((bearer, one))
    return ended


def time_left(battle: Battle[Any], one: Granted) -> str:
    """As in "this round", "2 turns"."""
    if one.left and one.ends:
        return counted(one.left, one.ends.split()[0])
    if one.until is None:
        return "for the fight"
    if one.until > max(one.since, battle.fight.round):
        return counted(one.until - battle.fight.round + 1, "round")
    if one.since > battle.fight.round + 1:
        return f"in {one.since - battle.fight.round} rounds"
    return "next round" if one.since > battle.fight.round else "this round"
