"""Conditions and amounts that speak of dice, cards and Speed."""

from tracker.engine.clash.dialect.grammar.dice import a_die, dice
from tracker.engine.clash.dialect.syntax import DieIs, Holds
from tracker.engine.effects.grammar.amounts import minus
from tracker.engine.effects.grammar.comparisons import amount_of
from tracker.engine.effects.grammar.conditions import IS, IS_NOT, fact
from tracker.engine.effects.grammar.cursor import Cursor, rule, rule_with
from tracker.engine.effects.grammar.targets import one, whose
from tracker.engine.effects.syntax import TARGET, Amount, Compare, Comparison, Condition, Count, Is, Not, One

_EXTREMES: dict[str, str] = {"its? max value?": "max roll", "its? min value?": "min roll"}


@rule
def extreme_roll(c: Cursor, left: Count) -> Condition | None:
    """What follows "the roll is"."""
    name = c.choose(_EXTREMES) if left.what in ("roll", "natural roll") else None
    return Is(name, left.of) if name else None


@rule
def die_is(c: Cursor) -> Condition | None:
    """As in "this die is a Slash die", "the opposing die is Evade", "this attack is one-sided"."""
    of: One = "self"
    if found := dice(c):
        if found[0].which not in ("this", "card"):
            return None
        of = "target" if found[1] == TARGET else "self"
    elif not c.take("this/it/attack"):
        bare = a_die(c)
        return DieIs(bare) if bare and c.reach(",/:/./;") else None
    negated = c.take(IS_NOT)
    linked = negated or c.take(f"{IS} | 's")
    c.take("used")
    test = fact(c, of) or clashing(c, of)
    if test is None and linked and (kinds := a_die(c)):
        test = DieIs(kinds, of)
    return Not(test) if test and negated else test


@rule
def in_hand(c: Cursor) -> Condition | None:
    if c.take("your? hand is empty"):
        return Compare(Count("hand"), "=", 0)
    if c.take("there is | your? hand have/contain/hold"):
        return fact(c, "self") or amount_of(c, "self")
    card = c.entry("cards")
    return Holds(card) if card and c.take("is? in your? hand") else None


@rule
def faced_with(c: Cursor, of: One) -> Condition | None:
    if c.take("clashing/clash with/against | facing/against"):
        of = "target" if of == "self" else "self"
    elif not c.take("using/rolling/use/roll"):
        return None
    kinds = a_die(c)
    return DieIs(kinds, of) if kinds else None


@rule
def outpaces(c: Cursor, of: One) -> Condition | None:
    op: Comparison | None = ">" if c.take("faster") else "<" if c.take("slower") else None
    if op is None:
        return None
    other = one(c) if c.take("than") else "target" if of == "self" else "self"
    return Compare(Count("speed", of), op, Count("speed", other)) if other else None


@rule
def in_hand_of(c: Cursor) -> Count | None:
    of = whose(c) if c.take("card in") else None
    return Count("hand", of) if of and c.take("hand") else None


@rule
def clashing(c: Cursor, _: One) -> Condition | None:
    return Not(Is("one-sided")) if c.take("in a? clash | clashing") and not c.reach("with/against") else None


@rule
def card_held(c: Cursor, of: One) -> Condition | None:
    card = c.entry("cards")
    return Holds(card, of) if card and c.take("in your/their? hand") else None


@rule
def against_a_die(c: Cursor) -> Condition | None:
    if not c.take("against"):
        return None
    if c.take("a? 1 sided attack/attacks"):
        return Is("one-sided")
    kinds = a_die(c)
    return DieIs(kinds, "target") if kinds else None


@rule_with("difference")
def speed_difference(c: Cursor) -> Amount | None:
    return (
        minus(Count("speed"), Count("speed", "target"))
        if c.take("difference in speed | speed difference")
        else None
    )
