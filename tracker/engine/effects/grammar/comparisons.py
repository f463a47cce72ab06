"""Conditions that weigh one number against another."""

from dataclasses import replace

from tracker.engine.effects.grammar.amounts import amount, count, minus, quantity, share, times
from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.targets import one, whose
from tracker.engine.effects.syntax import Amount, Between, Compare, Comparison, Condition, Count, Joined, One

COMPARISONS: dict[str, Comparison] = {
    "at least | atleast | no/not less/fewer/lower than | at or above/over | >=": ">=",
    "greater/higher/more than or equal to": ">=",
    "at most | no/not more/higher than | at or below/under | <= | less/lower than or equal to | up to": "<=",
    "more/higher/greater/faster than | above/over/exceeds/>": ">",
    "less/fewer/lower/slower than | below/under/<": "<",
    "exactly/equals/= | equal to | only": "=",
}
_THAN_THE_OTHER: dict[str, Comparison] = {"higher/greater": ">", "lower": "<"}
_AFTER: dict[str, Comparison] = {
    "+ | or/and more/higher/above/greater/over/up/faster/later": ">=",
    "or/and less/lower/below/fewer/under/slower": "<=",
}
_SIDES: dict[str, str] = {"other? ally/allies": "allies", "enemy/enemies": "enemies"}


@rule
def extreme(c: Cursor, left: Count) -> Condition | None:
    if left.what in c.vocabulary.maxima and c.take("full/max"):
        return Compare(left, ">=", replace(left, what=c.vocabulary.maxima[left.what]))
    return Compare(left, "=", 0) if c.take("empty") else None


@rule
def bound(c: Cursor, left: Count, plain: Comparison) -> Condition | None:
    op = c.choose(COMPARISONS)
    if op is None and (rival := c.choose(_THAN_THE_OTHER)):
        return Compare(left, rival, replace(left, of="target" if left.of == "self" else "self"))
    if left.what in c.vocabulary.maxima and (part := share(c)):
        if c.take("of? your/their/its? max"):
            c.take(left.what)
        op = op or c.choose(_AFTER)
        return _share_of(c, left, op or "=", part)
    right = quantity(c)
    if right is None and op:
        right = amount(c)
        if right is None and (other := whose(c) or one(c)):
            right = replace(left, of=other)
    if right is None:
        return None
    if isinstance(right, Between):
        return Compare(left, op, right) if op else _within(left, right)
    if op in (">", "<") and (by := margin(c)) is not None:
        return Compare(minus(left, right) if op == ">" else minus(right, left), ">=", by)
    if (left.what, right) == ("speed", 1):
        plain = "="  # every Speed is at least that
    return Compare(left, op or c.choose(_AFTER) or plain, right)


@rule
def margin(c: Cursor) -> int | None:
    """As in "by 3 or more", "by at least 3"."""
    at_least = c.take("by at least")
    number = c.number() if at_least or c.take("by") else None
    return number if at_least or c.take("+ | or more/higher") else None


def _within(left: Count, span: Between) -> Condition:
    return Joined("and", (Compare(left, ">=", span.low), Compare(left, "<=", span.high)))


def _share_of(c: Cursor, left: Count, op: Comparison, part: tuple[Amount, int]) -> Condition:
    """Cross-multiplied, so that nothing is rounded: 21 of 41 HP is over half."""
    return Compare(
        times(left, part[1]), op, times(replace(left, what=c.vocabulary.maxima[left.what]), part[0])
    )


@rule
def losses(c: Cursor) -> Condition | None:
    """Group is left: "an ally has died", "2 or more allies are dead", "no other ally is alive"."""
    if c.take(
        "alone | is alone | last 1? standing | only/last 1 alive/left"
        "| all other? allies is dead | all other? allies have died/fallen"
    ):
        return Compare(Count("allies"), "=", 0)
    op = c.choose(COMPARISONS)
    number = 0 if c.take("no") else 1 if c.take("a/any") else c.number()
    op = op or c.choose(_AFTER) or (">=" if number else "=")
    if number is None:
        return None
    if c.take(
        "other? ally/allies is dead/down/defeated | other? ally/allies have died/fallen"
        "| other? ally/allies have been defeated/killed"
    ):
        return Compare(Count("fallen allies"), op, number)
    what = c.choose(_SIDES)
    return (
        Compare(Count(what), op, number)
        if what and c.take("is alive/standing/left | remain/remains")
        else None
    )


@rule
def level(c: Cursor, of: One) -> Condition | None:
    """As in "at 20+ Charge", "below half HP", "at Emotion Level 3 or above"."""
    if not c.reach("at least/most/or"):
        c.take("at")
    start = c.at
    if (left := count(c)) and (found := bound(c, replace(left, of=of), ">=")):
        return found
    c.at = start
    return amount_of(c, of, bare=False)


@rule
def amount_of(c: Cursor, of: One, bare: bool = True) -> Condition | None:
    """As in "4 or more Burn", "no Light", "50% HP or less", "more HP than target", or with `bare`, "Burn"."""
    if c.take("full/max"):
        left = count(c)
        if left is None or left.what not in c.vocabulary.maxima:
            return None
        return Compare(replace(left, of=of), ">=", Count(c.vocabulary.maxima[left.what], of))
    op = c.choose(COMPARISONS)
    if op is None and (rival := _more_than_another(c, of)):
        return rival
    part = share(c)
    number = None if part else 0 if c.take("no") else quantity(c)
    op = op or c.choose(_AFTER)
    if part:
        c.take("of? your/their/its? max?")
    elif number is None:
        if not bare or op:
            return None
        c.take("a/any")
    left = count(c) or _held(c)
    if left is None:
        unmeasured = part is None and number is None
        return c.first(c.vocabulary.possession_rules, of) if unmeasured else None
    c.take("left/remaining")
    left = replace(left, of=of) if left.of == "self" else left
    op = op or c.choose(_AFTER)
    if part:
        return _share_of(c, left, op, part) if op and left.what in c.vocabulary.maxima else None
    if number is None:
        return Compare(left, ">=", 1)
    if isinstance(number, Between):
        return Compare(left, op, number) if op else _within(left, number)
    return Compare(
        left, op or ("=" if number == 0 or left.what in c.vocabulary.exact_measures else ">="), number
    )


@rule
def _more_than_another(c: Cursor, of: One) -> Condition | None:
    op: Comparison | None = ">" if c.take("more/higher") else "<" if c.take("less/lower/fewer") else None
    left = count(c) if op else None
    other = one(c) if left and c.take("than") else None
    return Compare(replace(left, of=of), op, replace(left, of=other)) if op and left and other else None


def _held(c: Cursor) -> Count | None:
    what = c.choose(c.vocabulary.held_measures)
    return Count(what) if what else None
