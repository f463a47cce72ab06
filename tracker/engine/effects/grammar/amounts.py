"""How much: numbers, ranges, X, and whatever can be counted in a fight."""

from dataclasses import replace
from typing import Literal

from tracker.engine.effects.grammar.cursor import TOO_LARGE, Cursor, Unsound, rule, rule_with
from tracker.engine.effects.grammar.owners import names_the_user, note_unowned
from tracker.engine.effects.grammar.targets import one, whose
from tracker.engine.effects.syntax import MAX_VALUE, OWN_STATUS, Amount, Arithmetic, Between, Count, One, X

_SHARES = {
    "half": (1, 2),
    "a/1 half": (1, 2),
    "a/1 third": (1, 3),
    "2 thirds": (2, 3),
    "a/1 quarter/fourth": (1, 4),
    "3 quarters/fourths": (3, 4),
    "twice/double": (2, 1),
    "triple/thrice": (3, 1),
}
_SHARE_WORDS = "% / divided half third thirds quarter fourth quarters fourths twice double triple thrice"
_OF_TWO: dict[str, Literal["+", "at most"]] = {"sum/total of": "+", "lesser/lower/smaller of": "at most"}
ROUNDED_DOWN = ", rounded/round down | ( rounded/round down ) | rounded down"


def times(left: Amount, right: Amount) -> Amount:
    if isinstance(left, int) and isinstance(right, int):
        if abs(left * right) > MAX_VALUE:
            raise Unsound(TOO_LARGE)
        return left * right
    (one, first), (other, second) = _split(left), _split(right)
    rest = Arithmetic(first, "*", second) if first and second else first or second
    assert rest is not None
    return rest if one * other == 1 else Arithmetic(times(one, other), "*", rest)


def _split(product: Amount) -> tuple[int, Amount | None]:
    """Its plain number, which always comes first, and the rest."""
    if isinstance(product, int):
        return product, None
    if isinstance(product, Arithmetic) and product.op == "*" and isinstance(product.left, int):
        return product.left, product.right
    return 1, product


def scaled(whole: Amount, by: Amount, over: int) -> Amount:
    return times(by, whole) if over == 1 else Arithmetic(times(by, whole), "/", over)


def minus(left: Amount, right: Amount) -> Amount:
    return Arithmetic(left, "+", times(-1, right))


@rule
def count(c: Cursor) -> Count | None:
    """Something counted: "target's HP", "stacks of Burn on self", "cards in hand"."""
    c.take("total? number/amount/count/point of")
    start, of = c.at, whose(c)
    c.take("current/remaining")
    found = _stacks(c) or _measure(c)
    if found is None:
        return None
    if found.what == "stacks" and c.take("spent/consumed this? way?"):
        return Count("spent")
    of = of or _bearer(c)
    found = replace(found, of=of or found.of)
    if of is None and found.of == "self" and not names_the_user(c, start):
        note_unowned(c, found, start)
    return found


@rule
def _stacks(c: Cursor) -> Count | None:
    if c.take("x"):
        return X
    if c.reach("stack spent/consumed/removed/purged"):
        return None
    said = c.take("stack of?")
    if said or not (past := c.reach_any(c.vocabulary.measures)):
        past = 0
    of = whose(c) if said else None
    status = OWN_STATUS if c.take("this status") else c.status(past)
    if status is None:
        return X if said and c.words[c.at - 1] == "stack" else None
    c.take("stack count? | count | status effect?")
    return Count("stacks", of or "self", status)


@rule
def _measure(c: Cursor) -> Count | None:
    found: Count | None = c.first(c.vocabulary.count_rules)
    if found:
        return found
    what = c.choose(c.vocabulary.measures)
    return Count(what) if what else None


@rule
def _bearer(c: Cursor) -> One | None:
    if c.take("on/of"):
        return one(c)
    c.take("that")
    who = one(c)
    return who if c.take("have/hold") else None


@rule
def quantity(c: Cursor, counts: bool = False) -> Amount | None:
    """A sum of terms. Before a noun, as in "5+ Smoke", a bare name is no term, so `counts` is off."""
    total = _term(c, counts)
    while total is not None and (more := _next_term(c, counts)) is not None:
        total = Arithmetic(total, "+", more)
    return total


@rule
def amount(c: Cursor) -> Amount | None:
    """What follows "equal to" or "by"."""
    if op := c.choose(_OF_TWO):
        left = quantity(c, True)
        right = quantity(c, True) if c.take("and") else None
        return None if left is None or right is None else Arithmetic(left, op, right)
    found = quantity(c, True)
    match found:
        case Arithmetic(whole, "/", int(over)) if c.take(ROUNDED_DOWN.replace("down", "up")):
            return Arithmetic(Arithmetic(whole, "+", over - 1), "/", over)
    c.take(ROUNDED_DOWN)
    return found


@rule_with("+ plus - minus subtracted")
def _next_term(c: Cursor, counts: bool) -> Amount | None:
    sign = c.choose({"+/plus": 1, "-/minus | subtracted by": -1})
    term = _term(c, counts) if sign else None
    return times(sign, term) if sign and term is not None else None


@rule
def _term(c: Cursor, counts: bool) -> Amount | None:
    if (part := _part_of(c, counts)) is not None:
        return part
    value = _factor(c, counts)
    while value is not None:
        if (more := _next_factor(c, counts)) is not None:
            value = times(value, more)
        elif over := _divisor(c):
            value = Arithmetic(value, "/", over)
        else:
            break
    return value


@rule_with(_SHARE_WORDS)
def share(c: Cursor) -> tuple[Amount, int] | None:
    """A numerator and a denominator: "half", "2/3", "25%"."""
    if named := c.choose(_SHARES):
        return named
    number = X if c.take("x") else c.number()
    over = 100 if c.take("%") else _divisor(c) if c.word == "/" else None
    return (number, over) if number is not None and over else None


@rule_with(_SHARE_WORDS)
def _part_of(c: Cursor, counts: bool) -> Amount | None:
    part = share(c)
    if part is None:
        return None
    c.take("of")
    whole = _factor(c, counts)
    return None if whole is None or isinstance(whole, int) else scaled(whole, *part)


@rule_with("* time multiplied x")
def _next_factor(c: Cursor, counts: bool) -> Amount | None:
    if c.take("* | time | multiplied by") or (c.site != "status" and c.take("x")):
        return _factor(c, counts)
    return X if c.words[c.at - 1].isdigit() and c.take("x") else None


@rule_with("/ divided")
def _divisor(c: Cursor) -> int | None:
    return (c.number() or None) if c.take("/ | divided by") else None


@rule
def _factor(c: Cursor, counts: bool) -> Amount | None:
    if c.take("("):
        sign = -1 if c.take("-") else 1
        inner = amount(c)
        return times(sign, inner) if inner is not None and c.take(")") else None
    if c.take("x"):
        return X
    if c.take("that much/many"):
        return Count("that much")
    found: Amount | None = c.first((*c.vocabulary.amount_rules, _range))
    if found is not None:
        return found
    number = c.number()
    return count(c) if number is None and counts else number


@rule_with("- to between d")
def _range(c: Cursor) -> Amount | None:
    between = c.take("between")
    low = c.number()
    if not between and c.take("d"):
        sides, many = c.number(), 1 if low is None else low
        if not sides or not 0 < many <= 10:
            return None
        total: Amount = Between(1, sides)
        for _ in range(many - 1):
            total = Arithmetic(total, "+", Between(1, sides))
        return total
    high = c.number() if low is not None and c.take("and" if between else "-/to") else None
    if low is None or high is None:
        return None
    if high < low:
        raise Unsound(f"A range runs from low to high: {high}-{low}.")
    return Between(low, high)


@rule_with("per for")
def per(c: Cursor) -> Amount | None:
    """How many times over: "per stack", "for every 2 Emotion Levels"."""
    if not c.take("per | for each"):
        return None
    size = c.number()
    found = c.first(c.vocabulary.amount_rules) or count(c)
    return scaled(found, 1, size or 1) if found and size != 0 else None


@rule_with("max most to capped")
def ceiling(c: Cursor) -> int | None:
    """The most that an amount may come to: "(max 3)", ", up to 3"."""
    c.take(",")
    bracket = c.take("(")
    if not c.take("max .? of/:? | at most | up? to a max of | up to | capped at"):
        return None
    c.take("+")
    most = c.number()
    if c.reach("time") or (bracket and not c.take(")")):
        return None
    return most
