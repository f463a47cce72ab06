"""What a verb hands out or takes away: "2 Burn to all enemies next round", "+1 Power per stack"."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.cursor import END, Cursor, Unsound, rule, rule_with
from tracker.engine.effects.grammar.targets import kinds, owner, target
from tracker.engine.effects.grammar.triggers import duration
from tracker.engine.effects.syntax import OWN_STATUS, SELF, TARGET, Amount, Arithmetic, Kinds, Lasts, Target

_MORE = {"more/extra/additional/bonus/increased/further": 1, "less/fewer/reduced": -1}
_WHOLES = {"max .?": "max", "current/remaining": "current", "missing/lost": "lost"}
_MULTIPLES = {
    "1.5 x/time/* | x/* 1.5": 150,
    "half as? much?": 50,
    "double | twice as? much?": 200,
    "triple/thrice | 3 time as much": 300,
}


@dataclass(eq=False, repr=False)
class Thing:
    """One thing in a verb's list, as far as it has been read."""

    noun: str = "status"
    amount: Amount | None = None
    status: str = OWN_STATUS
    bars: tuple[str, ...] = ()
    taken: bool = False  # of damage: "damage taken", "from attacks"
    kinds: Kinds = frozenset()
    struck: bool = False  # `kinds` was said after it: "from Slash attacks"
    source: str = ""  # of damage, if a dialect's rule has read one
    all: bool = False
    percent: bool = False
    part: tuple[Amount, int] | None = None  # of a bar or a stack: "half", "10%"
    whole: str = ""  # what a part of a bar is of: "max", "current" or "lost"
    yours: bool = False  # the part is of the user's, whoever gains or loses it
    whole_at: int = 0  # the word before which that is said
    sign: int = 0  # 1 for "+2" or "2 more", -1 for "-2" or "2 less"
    per: Amount | None = None
    amount_last: bool = False  # its amount follows it: "equal to ...", "by 2"
    most: int | None = None
    to: Target | None = None
    owned: bool = False  # `to` or `scope` was said before it, as a possessive
    also: Target | None = None  # "to a random ally and self"
    towards: bool = False  # `to` was said with "to" or "on"
    shares_to: bool = False  # it has an amount of its own, and takes `to` from the next in its list
    away: bool = False  # `to` was said with "from"
    scope: Any = None  # what the dialect's own rules have narrowed it to, such as some dice
    lasts: tuple[Lasts, ...] = ()

    def total(self, unsaid: Amount | None = None) -> Amount | None:
        amount = unsaid if self.amount is None else self.amount
        if amount is None:
            return None
        if self.per is not None:
            amount = amounts.times(amount, self.per)
        if self.most is not None and isinstance(amount, int):
            raise Unsound(
                'That maximum could be of the stack, or of how often. Say "once per round" or the like.'
            )
        return amount if self.most is None else Arithmetic(amount, "at most", self.most)


@rule
def things(c: Cursor) -> list[Thing] | None:
    """A list. What is said once serves all: "1 Feeble and Bind to all enemies next round"."""
    found = [first] if (first := _thing(c)) else []
    while found and (more := _next_thing(c)):
        found.append(more)
    if (
        len(found) > 1
        and found[-2].towards
        and found[-1].to is None
        and found[-1].noun == "status"
        and found[-2].to not in (SELF, TARGET)
    ):
        raise Unsound("The last part could be for the same fighters, or for another. Say whom it is for.")
    for earlier, thing in pairwise(found):
        if earlier.owned and thing.to is None and thing.scope is None:
            thing.to, thing.scope, thing.owned = earlier.to, earlier.scope, True
    for thing, later in reversed(list(pairwise(found))):
        if _is_said_twice(thing, later):
            continue
        if later.lasts and not thing.lasts and _is_at_once(c, thing) and not _is_at_once(c, later):
            raise Unsound("The first part could be for now, or for that time. Give it a verb of its own.")
        if later.per is not None and thing.per is None and not (_unmeasured(thing) or _unmeasured(later)):
            raise Unsound("That count could be for the last part, or for both. Give each its own sentence.")
        if thing.to is None:
            thing.to, thing.also, thing.towards = later.to, later.also, later.towards
            thing.shares_to = later.towards and not (_unmeasured(thing) or _unmeasured(later))
        thing.scope = thing.scope or later.scope
        thing.lasts = thing.lasts or later.lasts
        thing.taken |= later.taken
        if later.struck and thing.noun == "damage" and not (thing.kinds or thing.source):
            thing.kinds, thing.struck = later.kinds, True
        thing.source = thing.source or later.source
        if thing.per is None:
            thing.per, thing.most = later.per, later.most if thing.most is None else thing.most
        if _unmeasured(thing):
            if thing.noun == "status" and later.amount is not None and not later.amount_last:
                raise Unsound("The first status has no number. Give it its own.")
            _measure_like(thing, later)
            thing.amount_last = later.amount_last
    for earlier, thing in pairwise(found):
        if _unmeasured(thing):
            counted = earlier.amount_last or (earlier.per is not None and earlier.per is not thing.per)
            if thing.noun == "status" and (counted or (_is_at_once(c, earlier) and not earlier.all)):
                raise Unsound("The last status may or may not share that amount. Give it its own.")
            _measure_like(thing, earlier)
    return found or None


def _is_said_twice(thing: Thing, later: Thing) -> bool:
    """In "5 damage and 2 damage to self", what follows the second is what sets it apart."""
    same = all(vars(thing)[name] == vars(later)[name] for name in ("noun", "status", "bars", "percent"))
    return same and (thing.kinds == later.kinds or later.struck) and not _unmeasured(thing)


def _is_at_once(c: Cursor, thing: Thing) -> bool:
    """A blow or a refill, which does not last as a status or a bonus does."""
    if thing.noun == "damage":
        return not (thing.sign or thing.percent)
    return thing.noun in c.vocabulary.maxima


def _unmeasured(thing: Thing) -> bool:
    return thing.amount is None and thing.part is None and not thing.all


def _measure_like(thing: Thing, other: Thing) -> None:
    thing.amount, thing.all, thing.part, thing.yours = other.amount, other.all, other.part, other.yours
    thing.percent, thing.sign, thing.whole = other.percent, other.sign, other.whole


@rule_with(", and as")
def _next_thing(c: Cursor) -> Thing | None:
    thing = _thing(c) if c.take(", and? | and | as well as") else None
    # In "gain 1 Haste and X becomes 0", what follows "and" is the subject of another verb.
    return None if c.reach("become/is/increase/decrease/gain/lose/deal/'s") else thing


@rule
def _thing(c: Cursor) -> Thing | None:
    thing = Thing()
    thing.amount = _as(c)
    if thing.amount is None and not c.sees(_some_ones):
        _how_much(c, thing)
    if not noun(c, thing):
        return None
    adjuncts(c, thing)
    if thing.towards and (also := _and_someone(c)):
        thing.also = also
        adjuncts(c, thing)
    return thing


@rule_with("'s")
def _some_ones(c: Cursor) -> Target | None:
    """In "raise one ally's Power by 2", the "one" is no amount."""
    return owner(c) if c.word in ("a", "1") else None


@rule_with("as")
def _as(c: Cursor) -> Amount | None:
    """The amount in "10% of target's max HP as damage"."""
    amount = amounts.amount(c)
    return amount if not c.reach("as well/long") and c.take("as") else None


def _how_much(c: Cursor, thing: Thing) -> None:
    if c.take("all of? | full"):
        thing.all = True
        return
    if c.take("a extra/additional/bonus/further | another"):
        thing.amount, thing.sign = 1, 1
    elif c.reach("extra/additional/bonus") and c.words[c.at + 1].isdigit():
        c.at, thing.sign = c.at + 1, 1
    thing.sign = c.choose({"+": 1, "-": -1}) or thing.sign
    start = c.at
    if c.take("no"):
        thing.amount, thing.percent = 0, True
    elif thing.amount and not c.sees(amounts.quantity):
        return
    elif (number := amounts.quantity(c)) is not None and not c.reach("/ | thirds/third/quarter/quarters"):
        thing.amount, thing.percent = number, c.take("%")
        thing.part = (number, 100) if thing.percent else None
    else:
        c.at = start
        thing.part = amounts.share(c)
        end, c.at = c.at, start
        thing.amount = c.choose(_MULTIPLES)
        thing.percent = thing.amount is not None
        c.at = max(c.at, end)
        if thing.part is None and not thing.percent and c.take("a"):
            thing.amount = 1
    thing.sign = c.choose(_MORE) or thing.sign
    c.take("amount/point of | of")
    if thing.part:
        thing.yours = c.word == "your"
        c.take("your/their/its own?")
        thing.whole_at = c.at
        if any(c.reach(f"max/current/remaining/missing/lost .? {bar}") for bar in c.vocabulary.maxima):
            thing.whole = c.choose(_WHOLES) or ""


@rule
def noun(c: Cursor, thing: Thing) -> bool | None:
    if c.follows_the():
        c.take("amount/number of")
    holder = owner(c)
    thing.to = holder or thing.to
    thing.owned = bool(c.first(c.vocabulary.before_noun_rules, thing) or holder)
    past = c.reach_any(c.vocabulary.nouns)
    stack = c.take("stack of?")
    status = OWN_STATUS if c.take("x | this status") else c.status(0 if stack else past)
    if status is not None or (stack and c.words[c.at - 1] == "stack"):
        thing.status = status or OWN_STATUS
        c.take("stack | status effect?")
        return True
    thing.taken = c.take("incoming")
    thing.kinds = kinds(c) or thing.kinds
    named = None if stack else c.choose(c.vocabulary.nouns)
    if named is None:
        return None
    thing.noun, thing.bars = named
    if thing.noun == "damage":
        thing.taken |= c.take("taken/received | you take/receive")
        c.take("dealt | you deal")
    return True


def adjuncts(c: Cursor, thing: Thing) -> None:
    """Whom, when and how much, in any order."""
    while _adjunct(c, thing):
        pass


@rule
def _adjunct(c: Cursor, thing: Thing) -> bool | None:
    if not thing.lasts and (lasts := duration(c)):
        thing.lasts = lasts
    elif thing.per is None and (per := amounts.per(c)) is not None:
        thing.per = per
    elif c.take("at once | immediately/instantly"):
        pass
    elif thing.most is None and not _is_settled(thing) and (most := amounts.ceiling(c)) is not None:
        thing.most = most
    elif thing.amount is None and (c.take("equal to | by") or c.reach("+/-")):
        thing.sign = c.choose({"+": 1, "-": -1}) or thing.sign
        thing.amount = amounts.amount(c)
        thing.amount_last = True
        thing.percent = c.take("%")
        thing.part = (thing.amount, 100) if thing.percent and thing.amount is not None else None
        return thing.amount is not None or None
    elif not (
        c.take(amounts.ROUNDED_DOWN) or c.first(c.vocabulary.adjunct_rules, thing) or _to_someone(c, thing)
    ):
        return None
    return True


@rule_with("to of on for from")
def _to_someone(c: Cursor, thing: Thing) -> bool | None:
    away, towards = c.word == "from", c.word in ("to", "on")
    found = target(c) if thing.to is None and c.take("to/of/on/for/from") else None
    if (
        found is None
        or c.reach("that/who/whose/'s")
        or (c.reach("with/without") and not c.reach("with a/lowest/highest"))
    ):
        return None  # "to enemies with Burn" is a condition
    changed = thing.noun == "damage" and (
        (thing.sign and towards) or (away and (thing.sign or thing.percent))
    )
    if changed and found.where and found.who == "enemies":
        return None
    thing.to, thing.away, thing.towards = found, away, towards
    return True


@rule_with("and")
def _and_someone(c: Cursor) -> Target | None:
    """One who is not the subject of another verb."""
    found = target(c) if c.take("and to/on?") else None
    start = c.at
    duration(c)
    ended, c.at = c.word in (END, ".", ";", "[", "\n"), start
    return found if ended else None


def _is_settled(thing: Thing) -> bool:
    """A maximum after "+1 Power for the fight" is not of its amount."""
    return isinstance(thing.amount, int) and bool(thing.lasts) and thing.per is None and thing.part is None
