"""What a verb means for each kind of thing: "lose" hurts a bar, shrinks a stack and lowers a stat."""

from typing import Any, NamedTuple

from tracker.engine.effects.grammar.amounts import minus, scaled, times
from tracker.engine.effects.grammar.cursor import Cursor
from tracker.engine.effects.grammar.objects import Thing
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Amount,
    Count,
    Effect,
    Grant,
    Inflict,
    Lasts,
    Lose,
    Modify,
    One,
    Operations,
    Recover,
    Restack,
    Target,
)

Verb = str  # a meaning in `Vocabulary.verbs`


#: Equal to TARGET, but the words for a later verb's target may be meant for this one too.
UNSAID_TARGET = Target("target")


class Subject(NamedTuple):
    who: Target | None = None
    scope: Any = None  # as in Thing
    lasts: tuple[Lasts, ...] = ()  # said before the verb: "Next round, ..."


def give(c: Cursor, verb: Verb, subject: Target | None, thing: Thing) -> Operations | None:
    """The operations that one thing stands for, or None if the verb does not go with it."""
    if thing.away and verb not in ("lose", "lower"):
        return None  # "take 2 Strength from the target" gives it nothing, and may or may not be theft
    if thing.noun not in ("status", "damage", *c.vocabulary.maxima):
        return _stat(verb, subject, thing)
    if thing.noun == "damage" and (thing.sign or thing.percent or verb not in ("deal", "inflict", "take")):
        return _damage_change(verb, subject, thing)
    to = recipient(verb, subject, thing)
    if to is None or thing.taken or thing.kinds:
        return None
    down = (verb in ("lose", "lower")) != (thing.sign < 0)
    if thing.noun == "status":
        return _stacks(verb, thing, to, down)
    return timed(_bars(c, verb, thing, to, down), thing.lasts)


def recipient(verb: Verb, subject: Target | None, thing: Thing) -> Target | None:
    outward = verb in ("inflict", "deal")
    if subject not in (None, SELF) and (outward or thing.to not in (None, subject)):
        return None  # only a sentence's owner acts on others
    if verb == "give" and thing.to is None:
        return None
    return thing.to or (UNSAID_TARGET if outward else subject or SELF)


def within_two_rounds(lasts: tuple[Lasts, ...]) -> bool:
    return set(lasts) <= {"round", "next round"}


def timed(operations: Operations | None, lasts: tuple[Lasts, ...]) -> Operations | None:
    """Things that happen at once, put off to the start of the next round if the sentence says so."""
    if operations is None or not within_two_rounds(lasts):
        return None
    now = operations if lasts != ("next round",) else ()
    return (*now, Grant(Effect("round start", operations), "next round")) if "next round" in lasts else now


def _stacks(verb: Verb, thing: Thing, to: Target, down: bool) -> Operations | None:
    if verb == "recover":
        return None  # "heal 2 Bleed" takes stacks away, and "restore 2 Charge" gives them
    stack = Count("stacks", "each", thing.status)
    if down and verb in ("lose", "lower", "gain"):
        less = scaled(stack, *thing.part) if thing.part else thing.total()
        return timed((Restack(thing.status, 0 if less is None else minus(stack, less), to),), thing.lasts)
    amount = thing.total(1)
    if (
        down
        or amount is None
        or thing.all
        or thing.part
        or thing.percent
        or not within_two_rounds(thing.lasts)
    ):
        return None
    return tuple(
        Inflict(thing.status, amount, to, when == "next round") for when in thing.lasts or ("round",)
    )


def _bars(c: Cursor, verb: Verb, thing: Thing, to: Target, down: bool) -> Operations | None:
    amount = None if thing.part else thing.total()
    if whole := c.vocabulary.maxima.get(thing.noun):
        bar = thing.noun
        if thing.all:
            amount = Count(bar if down or verb in ("deal", "inflict", "take") else whole, "each")
        elif thing.part:
            if down and not thing.whole:
                at = thing.whole_at
                raise c.either(
                    "That could be of the maximum, or of what is left.", at, at, " maximum", " current"
                )
            measure = {"current": bar, "lost": f"lost {bar}"}.get(thing.whole, whole)
            of: One = "self" if thing.yours and to != SELF else "each"
            thing.amount = scaled(Count(measure, of), *thing.part)
            amount = thing.total()
        hurts = verb in ("deal", "inflict", "take")
        if verb == "recover" and down:
            return None  # less of what would be recovered anyway
        if amount is None or (hurts and (bar not in c.dialect.damaged_by_name or thing.sign)):
            return None
        return (Lose(bar, amount, to) if down or hurts else Recover(bar, amount, to),)
    if amount is None or thing.percent or thing.part:
        return None
    return tuple(Lose(bar, amount, to) for bar in thing.bars or ("hp",))


def _stat(verb: Verb, subject: Target | None, thing: Thing) -> Operations | None:
    amount = thing.total()
    if amount is None or thing.percent or thing.part or verb in ("recover", "deal"):
        return None
    if verb in ("inflict", "take") and not thing.sign:
        return None
    to = thing.to or subject or (TARGET if verb == "inflict" else SELF)
    return _modify(thing.noun, with_sign(verb, thing, amount), to, thing)


def _damage_change(verb: Verb, subject: Target | None, thing: Thing) -> Operations | None:
    amount = thing.total()
    if amount is None or verb == "recover":
        return None
    if thing.percent and not thing.sign and verb in ("deal", "inflict", "take"):  # "half damage"
        if thing.per is not None:
            return None
        amount = amount - 100 if isinstance(amount, int) else minus(amount, 100)
    else:
        amount = with_sign(verb, thing, amount)
    to = thing.to or subject or SELF
    if thing.taken and thing.away:
        return None  # "damage taken from the target" is not taken by it
    if verb in ("deal", "inflict"):
        if thing.taken or (thing.to not in (None, TARGET) and thing.scope is None):
            return None
        to = subject or SELF
    elif thing.towards and verb in ("raise", "lower") and not thing.taken:
        if thing.to != TARGET:
            return None  # "damage to all enemies" is not theirs
        to = subject or SELF
    if thing.taken or verb == "take":
        return _modify("taken percent" if thing.percent else "taken", amount, to, thing)
    return _modify("dealt percent" if thing.percent else "dealt", amount, to, thing)


def with_sign(verb: Verb, thing: Thing, amount: Amount) -> Amount:
    """ "Lose -1 Power" and "reduce by -1" mean less too, as people write them."""
    return times(-1, amount) if verb in ("lose", "lower") or thing.sign < 0 else amount


def _modify(stat: str, amount: Amount, to: Target, thing: Thing) -> Operations:
    return tuple(Modify(stat, amount, to, lasts=lasts) for lasts in thing.lasts or (None,))
