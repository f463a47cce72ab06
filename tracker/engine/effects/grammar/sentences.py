"""Puts clauses together: which trigger, condition and price governs which operations."""

from dataclasses import replace

from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.conditions import chance, guard
from tracker.engine.effects.grammar.cursor import END, Cursor, Unsound, check_depth, rule, rule_with
from tracker.engine.effects.grammar.flavour import flavour
from tracker.engine.effects.grammar.operations import handed, operation
from tracker.engine.effects.grammar.prices import price, sacrifice
from tracker.engine.effects.grammar.triggers import When, duration, first_time, limit, tag, triggers
from tracker.engine.effects.grammar.verbs import Subject
from tracker.engine.effects.syntax import (
    Amount,
    Condition,
    If,
    Inflict,
    Lasts,
    Limit,
    May,
    Modify,
    Operation,
    Operations,
    Repeat,
    Spend,
    Trigger,
    walk,
)

MAX_REPEATS = 20
_OPENS_WITH: dict[str, Trigger] = {
    "start/begin a/each? battle/fight/act/encounter with": "battle start",
    "start/begin each round with": "round start",
}
_IN_RETURN = "to/:/and | in order to | , then? | ./; if you do so? ,"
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
        self.operations: Operations = ()


def statements(c: Cursor) -> list[Statement] | None:
    """The whole text, or None. Flavour is left out."""
    found: list[Statement] = []
    tags: list[When] = []
    joined = False
    while c.word != END:
        if special := c.first(c.vocabulary.statement_rules):
            found.append(special)
        elif not (joined or tags) and flavour(c):
            pass
        else:
            said = Statement()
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
    return found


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
    operations = _clause(c, said, Subject())
    if operations is None:
        return False
    check_depth(operations)
    if not (otherwise or said.instead):
        said.operations = operations
        found.append(said)
        return True
    if last is None or said.whens or said.limit:
        return False
    if otherwise:
        merged = _with_otherwise(last.operations, operations)
    else:
        merged = _with_instead(last.operations, operations, c.words[start : c.at])
    last.operations = merged or ()
    check_depth(last.operations)
    return merged is not None


@rule
def _only_a_limit(c: Cursor) -> Limit | None:
    most = limit(c)
    return most if c.word in (END, ".", "\n") else None


def _with_otherwise(before: Operations, operations: Operations) -> Operations | None:
    last = before[-1]
    if not isinstance(last, If):
        return None
    if last.otherwise:
        chained = _with_otherwise(last.otherwise, operations)
        return (*before[:-1], replace(last, otherwise=chained)) if chained else None
    return (*before[:-1], replace(last, otherwise=operations))


def _with_instead(before: Operations, operations: Operations, words: list[str]) -> Operations | None:
    """In "Gain 1 Haste next round. If ..., gain 2 Haste instead", the 2 Haste is for the next round too."""
    choice = operations[0]
    if len(operations) != 1 or not isinstance(choice, If) or choice.otherwise:
        return None
    alike = [old for old in before if any(_alike(old, new) for new in choice.then)]
    if len(before) > 1 and not alike:
        return None
    replaced = tuple(alike) or before
    then = tuple(_as_before(new, replaced[-1], words) for new in choice.then)
    return (*(old for old in before if old not in replaced), If(choice.condition, then, replaced))


def _alike(old: Operation, new: Operation) -> bool:
    return type(old) is type(new) and all(
        getattr(old, field, None) == getattr(new, field, None) for field in ("status", "bar", "stat")
    )


def _as_before(new: Operation, old: Operation, words: list[str]) -> Operation:
    while isinstance(old, If) and old.then:
        old = old.then[-1]
    if isinstance(new, Inflict) and isinstance(old, Inflict):
        if "round" not in words:
            new = replace(new, next_round=old.next_round)
        if "to" not in words and "gain" not in words:
            new = replace(new, to=old.to)
    elif isinstance(new, Modify) and type(old) is type(new):
        new = new.in_place_of(old)
    return new


@rule
def _clause(c: Cursor, said: Statement, subject: Subject) -> Operations | None:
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
    if c.take("you/user? may choose? to?"):
        return _optional(c, said, subject)
    if cost := price(c):
        return _guarded(c, said, subject, cost) if c.take(_IN_RETURN) else (If(cost, ()),)
    if paid := sacrifice(c):
        rest = _clause(c, said, subject)
        return (If(paid[0], (paid[1], *rest)),) if rest else None
    if test := chance(c) or guard(c):
        c.take(",/:? then? | to/of/that")
        return _guarded(c, said, subject, test)
    if (per := amounts.per(c)) is not None and c.take(","):
        operations = _clause(c, said, subject)
        return _multiplied(operations, per) if operations else None
    return _chain(c, said, subject)


def _optional(c: Cursor, said: Statement, subject: Subject) -> Operations | None:
    """What follows "you may"."""
    cost = price(c)
    if cost and not c.take(_IN_RETURN):
        return None
    return _guarded(c, said, subject, May(cost))


def _timed_clause(
    c: Cursor, said: Statement, subject: Subject, lasts: tuple[Lasts, ...]
) -> Operations | None:
    """In "This round, on hit, ...", it is the trigger that lasts, and not what it does."""
    start, before = c.at, said.whens
    operations = _clause(c, said, subject._replace(lasts=lasts))
    if operations is None or before or not said.whens:
        return operations
    c.at, said.whens, said.limit, said.instead = start, [], None, False
    operations = _clause(c, said, subject)
    said.whens = [when._replace(lasts=when.lasts or lasts) for when in said.whens]
    return operations


def _multiplied(operations: Operations, per: Amount) -> Operations | None:
    multiplied: list[Operation] = []
    for each in operations:
        if not each.scales or (amount := vars(each)["amount"]) is None:
            return None
        multiplied.append(replace(each, amount=amounts.times(amount, per)))
    return tuple(multiplied)


def _guarded(c: Cursor, said: Statement, subject: Subject, test: Condition) -> Operations | None:
    then = _clause(c, said, subject)
    if then is None:
        return None
    if len(then) == 1 and isinstance(then[0], Repeat) and isinstance(test, Spend):
        return (Repeat(then[0].times, (If(test, then[0].operations),)),)  # the price is paid each time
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


def _chain(c: Cursor, said: Statement, subject: Subject) -> Operations | None:
    """Operations joined by "and". A condition after them governs those since the last "then" or condition."""
    done: Operations = ()
    group: Operations = ()
    opened_by_trigger = bool(said.whens)
    while found := operation(c, subject):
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
        if c.sees(guard) or c.sees(chance) or c.sees(price) or c.sees(duration):
            rest = _clause(c, said, Subject(lasts=subject.lasts))
            return done + group + rest if rest else None
    return None


@rule
def _tail(c: Cursor, said: Statement, group: Operations) -> Operations | None:
    comma = c.take(", but?")
    if _aside(c, said):
        return None if comma and said.whens and c.reach(",") else group
    if times := _repeats(c):
        return None if any(isinstance(node, Repeat) for node in walk(group)) else (Repeat(times, group),)
    bracket = c.take("(")
    test = price(c) if c.take("by") else _by_chance(c) or guard(c)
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
