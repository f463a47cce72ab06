"""Puts clauses together: which trigger, condition and price governs which actions."""

from dataclasses import replace

from tracker.engine.clash.effects.grammar import amounts
from tracker.engine.clash.effects.grammar.actions import action, handed
from tracker.engine.clash.effects.grammar.conditions import chance, guard
from tracker.engine.clash.effects.grammar.cursor import END, Cursor, Unsound, check_depth, rule, rule_with
from tracker.engine.clash.effects.grammar.giving import Actions, Subject
from tracker.engine.clash.effects.grammar.targets import whose
from tracker.engine.clash.effects.grammar.triggers import (
    Limit,
    When,
    duration,
    first_time,
    limit,
    tag,
    triggers,
)
from tracker.engine.clash.effects.nodes import walk
from tracker.engine.clash.effects.syntax import (
    OWN_STATUS,
    SELF,
    Action,
    Amount,
    Bar,
    Coins,
    Compare,
    Condition,
    Count,
    Discard,
    Draw,
    Exhaust,
    If,
    Inflict,
    Lasts,
    Lose,
    Modify,
    Recover,
    Repeat,
    Spend,
    Trigger,
)

MAX_REPEATS = 20
_PAID_IN: dict[str, Bar] = {"hp": "hp", "stagger resist?": "stagger"}
_OPENS_WITH: dict[str, Trigger] = {
    "start/begin a/each? battle/fight/act/encounter with": "battle start",
    "start/begin each round with": "round start",
}
_AND = ", and? then? | and then? | then"


class Statement:
    """The words between two stops."""

    def __init__(self) -> None:
        self.tags: list[When] = []  # set off before it, or before an earlier statement of its line
        self.whens: list[When] = []  # in its own words
        self.opens = False  # it comes straight after its tags
        self.joined = False  # it follows the last statement with no full stop between them
        self.limit: Limit | None = None
        self.instead = False
        self.actions: Actions = ()


def statements(c: Cursor) -> list[Statement] | None:
    """The whole text, or None."""
    found: list[Statement] = []
    tags: list[When] = []
    joined = False
    while c.word != END:
        said = Statement()
        if c.take("[ single use ;/.? ] | [ exhaust on? use? ]"):
            said.tags, said.actions = [When("use")], (Exhaust(),)
            found.append(said)
        else:
            if new := tag(c):
                tags, said.opens = new, True
                _skip(c, "\n")
            said.tags, said.joined = tags, joined
            if not _statement(c, said, found):
                return None
            if not (c.word in (END, ";", ".", "\n", "[") or (c.take(_AND) and c.word != END)):
                return None
        stops = _skip(c, ";", ".", "\n")
        joined = not stops & {".", "\n"}
        if "\n" in stops:
            tags = []
    return found or None


def _skip(c: Cursor, *marks: str) -> set[str]:
    skipped = set()
    while c.word in marks:
        skipped.add(c.word)
        c.at += 1
    return skipped


def _statement(c: Cursor, said: Statement, found: list[Statement]) -> bool:
    last = found[-1] if found and not said.opens else None
    if last and (most := _only_a_limit(c)):
        last.limit = most
        return True
    otherwise = c.take("otherwise/else ,? | if not ,")
    c.take("then/also/additionally/and ,?")
    start = c.at
    actions = _clause(c, said, Subject())
    if actions is None:
        return False
    check_depth(actions)
    if not (otherwise or said.instead):
        said.actions = actions
        found.append(said)
        return True
    if last is None or said.whens or said.limit:
        return False
    if otherwise:
        merged = _with_otherwise(last.actions, actions)
    else:
        merged = _with_instead(last.actions, actions, c.words[start : c.at])
    last.actions = merged or ()
    check_depth(last.actions)
    return merged is not None


@rule
def _only_a_limit(c: Cursor) -> Limit | None:
    most = limit(c)
    return most if c.word in (END, ".", "\n") else None


def _with_otherwise(before: Actions, actions: Actions) -> Actions | None:
    last = before[-1]
    if not isinstance(last, If):
        return None
    if last.otherwise:
        chained = _with_otherwise(last.otherwise, actions)
        return (*before[:-1], replace(last, otherwise=chained)) if chained else None
    return (*before[:-1], replace(last, otherwise=actions))


def _with_instead(before: Actions, actions: Actions, words: list[str]) -> Actions | None:
    """In "Gain 1 Haste next round. If ..., gain 2 Haste instead", the 2 Haste is for the next round too."""
    choice = actions[0]
    if len(actions) != 1 or not isinstance(choice, If) or choice.otherwise:
        return None
    alike = [old for old in before if any(_alike(old, new) for new in choice.then)]
    if len(before) > 1 and not alike:
        return None
    replaced = tuple(alike) or before
    then = tuple(_as_before(new, replaced[-1], words) for new in choice.then)
    return (*(old for old in before if old not in replaced), If(choice.condition, then, replaced))


def _alike(old: Action, new: Action) -> bool:
    return type(old) is type(new) and all(
        getattr(old, field, None) == getattr(new, field, None) for field in ("status", "bar", "stat")
    )


def _as_before(new: Action, old: Action, words: list[str]) -> Action:
    while isinstance(old, If) and old.then:
        old = old.then[-1]
    if isinstance(new, Inflict) and isinstance(old, Inflict):
        if "round" not in words:
            new = replace(new, next_round=old.next_round)
        if "to" not in words and "gain" not in words:
            new = replace(new, to=old.to)
    elif isinstance(new, Modify) and isinstance(old, Modify) and new.dice.which == "unsaid":
        new = replace(new, dice=old.dice, lasts=new.lasts or old.lasts)
    return new


@rule
def _clause(c: Cursor, said: Statement, subject: Subject) -> Actions | None:
    """Whatever opens a clause governs all the rest of it."""
    if not said.whens and (opening := c.choose(_OPENS_WITH)):
        said.whens = [When(opening)]
        return handed(c)
    if _aside(c, said):
        c.take(",/:/-")
        return _clause(c, said, subject)
    if lasts := duration(c):
        c.take(",/:")
        return _timed_clause(c, said, subject, lasts)
    if price := _price(c):
        if not c.take("to/:/and | in order to | , then? | . if you do ,"):
            return (If(price, ()),)
        return _guarded(c, said, subject, price)
    if paid := _sacrifice(c):
        rest = _clause(c, said, subject)
        return (If(paid[0], (paid[1], *rest)),) if rest else None
    if test := chance(c) or guard(c):
        c.take(",/:? then? | to/of/that")
        return _guarded(c, said, subject, test)
    if (per := amounts.per(c)) is not None and c.take(","):
        actions = _clause(c, said, subject)
        return _multiplied(actions, per) if actions else None
    return _chain(c, said, subject)


def _timed_clause(c: Cursor, said: Statement, subject: Subject, lasts: tuple[Lasts, ...]) -> Actions | None:
    """In "This round, on hit, ...", it is the trigger that lasts, and not what it does."""
    start, before = c.at, said.whens
    actions = _clause(c, said, subject._replace(lasts=lasts))
    if actions is None or before or not said.whens:
        return actions
    c.at, said.whens, said.limit, said.instead = start, [], None, False
    actions = _clause(c, said, subject)
    said.whens = [when._replace(lasts=when.lasts or lasts) for when in said.whens]
    return actions


def _multiplied(actions: Actions, per: Amount) -> Actions | None:
    multiplied: list[Action] = []
    for each in actions:
        if not isinstance(each, Inflict | Lose | Recover | Draw | Coins | Modify) or each.amount is None:
            return None
        multiplied.append(replace(each, amount=amounts.times(each.amount, per)))
    return tuple(multiplied)


def _guarded(c: Cursor, said: Statement, subject: Subject, test: Condition) -> Actions | None:
    then = _clause(c, said, subject)
    if then is None:
        return None
    if len(then) == 1 and isinstance(then[0], Repeat) and isinstance(test, Spend):
        return (Repeat(then[0].times, (If(test, then[0].actions),)),)  # the price is paid each time
    return (If(test, then),)


def _aside(c: Cursor, said: Statement) -> bool:
    """Words that are about the whole statement, wherever in it they stand."""
    if not said.whens and (whens := triggers(c)):
        said.whens = whens
    elif not (said.whens or said.limit) and (first := first_time(c)):
        said.whens, said.limit = [first[0]], first[1]
    elif said.limit is None and (most := limit(c)):
        said.limit = most
    elif not said.instead and c.take("instead"):
        said.instead = True
    else:
        return False
    return True


def _chain(c: Cursor, said: Statement, subject: Subject) -> Actions | None:
    """Actions joined by "and". A condition after them governs those since the last "then" or condition."""
    done: Actions = ()
    group: Actions = ()
    opened_by_trigger = bool(said.whens)
    while found := action(c, subject):
        group, subject = group + found[0], found[1]
        check_depth(found[0])
        closed = False
        while tailed := _tail(c, said, group):
            group, closed = tailed, True
            check_depth(group)
        stop = c.at
        if not c.take(_AND):
            return done + group
        if c.sees(triggers) or c.reach("otherwise/else/[") or (said.whens and not opened_by_trigger):
            c.at = stop
            # A new statement would slip out from under the conditions of this one.
            return done + group if c.depth == 1 or c.reach(", otherwise/else") else None
        if closed or "then" in c.words[stop : c.at]:
            done, group = done + group, ()
        if c.sees(guard) or c.sees(chance) or c.sees(_price) or c.sees(duration):
            rest = _clause(c, said, Subject(lasts=subject.lasts))
            return done + group + rest if rest else None
    return None


@rule
def _tail(c: Cursor, said: Statement, group: Actions) -> Actions | None:
    comma = c.take(", but?")
    if _aside(c, said):
        return None if comma and said.whens and c.reach(",") else group
    if times := _repeats(c):
        return None if any(isinstance(node, Repeat) for node in walk(group)) else (Repeat(times, group),)
    bracket = c.take("(")
    test = _price(c) if c.take("by") else _by_chance(c) or guard(c)
    if test is None or (bracket and not c.take(")")):
        return None
    # In "draw 1 card, if Staggered, recover 2 HP", the condition may belong to either side.
    return None if comma and c.reach(",") else (If(test, group),)


@rule_with("%")
def _by_chance(c: Cursor) -> Condition | None:
    c.take("with/at")
    return chance(c)


@rule_with("twice thrice time")
def _repeats(c: Cursor) -> int | None:
    bracket = c.take("(")
    c.take("up to")
    times = c.choose({"twice": 2, "thrice": 3})
    if times is None and ((times := c.number()) is None or not c.take("time")):
        return None
    if times > MAX_REPEATS:
        raise Unsound(f"An action can be repeated at most {MAX_REPEATS} times.")
    return times if not bracket or c.take(")") else None


@rule_with("to")
def _sacrifice(c: Cursor) -> tuple[Condition, Action] | None:
    """A price in cards or blood, and whether it can be met: "Discard 2 cards to", "Pay 3 HP to"."""
    if c.take("spend/pay/sacrifice"):
        amount = c.number()
        bar = c.choose(_PAID_IN)
        paid: Actions = (Lose(bar, amount, SELF),) if bar and amount is not None else ()
    else:
        paid = found[0] if c.reach("lose/take/discard") and (found := action(c, Subject())) else ()
    match paid if c.take("to") else ():
        case (Lose(bar, int(amount), to) as loss,) if to == SELF:
            return Compare(Count(bar), ">=" if bar == "light" else ">", amount), loss
        case (Discard(int(amount), to, _, None) as loss,) if to == SELF:
            return Compare(Count("hand"), ">=", amount), loss
    return None


@rule
def _price(c: Cursor) -> Spend | None:
    if not c.take("spend/use/consume/pay/expend/spending/consuming/paying"):
        return None
    up_to = c.take("up to")
    amount = None
    if not c.take("all of?") and (amount := 1 if c.take("a") else amounts.quantity(c)) is None:
        return None
    stack = c.take("stack of? | of")
    of = whose(c) or "self"
    status = c.status(c.reach("light"))
    if status is None and not c.take("light"):
        if not stack:
            return None
        status = OWN_STATUS
    c.take("stack")
    if c.take("on/from target/enemy"):
        of = "target"
    return Spend(status, amount, of, up_to)
