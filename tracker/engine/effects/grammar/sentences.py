"""Puts clauses together: which trigger, condition and price governs which operations."""

from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.alternatives import (
    greater_amounts,
    with_instead,
    with_more,
    with_otherwise,
)
from tracker.engine.effects.grammar.chains import AND_THEN, chain
from tracker.engine.effects.grammar.conditions import chance, guard
from tracker.engine.effects.grammar.cursor import END, Cursor, Unsound, check_depth, rule, rule_with
from tracker.engine.effects.grammar.flavour import flavour
from tracker.engine.effects.grammar.operations import handed
from tracker.engine.effects.grammar.owners import (
    check_consequence,
)
from tracker.engine.effects.grammar.prices import price, sacrifice
from tracker.engine.effects.grammar.sequels import check_sequel
from tracker.engine.effects.grammar.statement import Statement
from tracker.engine.effects.grammar.tails import (
    ASKED_WHEN,
    aside,
    by_paying,
    multiplied_by,
    repeated_times,
    riders,
)
from tracker.engine.effects.grammar.triggers import When, duration, limit, tag, triggers
from tracker.engine.effects.grammar.verbs import Subject
from tracker.engine.effects.scripts.syntax import WOULD_FALL
from tracker.engine.effects.syntax import (
    STANDING,
    ByChance,
    Condition,
    If,
    Lasts,
    Limit,
    May,
    Operations,
    Repeat,
    Spend,
    Trigger,
    negation,
)

_OPENS_WITH: dict[str, Trigger] = {
    "start/begin a/each? battle/fight/act/encounter/combat with": "battle start",
    "start/begin each round with": "round start",
}
_IN_RETURN = "to/:/and | in order to | , then? | ./; if you do so? ,"


def statements(c: Cursor) -> list[Statement] | None:
    """The whole text, or None. Flavour is left out."""
    found: list[Statement] = []
    tags: list[When] = []
    joined = False
    while c.word != END:
        if special := _special(c):
            found += [special] if special.operations else []  # a mere note has none
            if tags and c.word not in (END, "[", "\n", "."):
                continue
        elif not (joined or tags) and flavour(c):
            pass
        else:
            said = Statement()
            if new := tag(c):
                tags, said.opens = new, True
                _skip(c, "\n")
                if (c.word == "[" or tags[0].trigger == STANDING) and c.sees(_special):
                    continue
            said.tags, said.joined = tags, joined
            if not _statement(c, said, found):
                return None
            ended = c.word in (END, ";", ".", "\n", "[") or _opens_a_sentence(c) or c.sees(_special)
            if not (ended or (c.take(AND_THEN) and c.word != END)):
                return None
        joined = not _opens_a_sentence(c)
        stops = _skip(c, ";", ".", "\n")
        joined = joined and not stops & {".", "\n"}
        if "\n" in stops:
            tags = []
    return found


def _special(c: Cursor) -> Statement | None:
    found: Statement | None = c.first(c.vocabulary.statement_rules)
    return found


def _opens_a_sentence(c: Cursor) -> bool:
    """A capital where the full stop was left out."""
    written = c.as_written()
    return written in ("If", "Unless", "Otherwise") or (written.istitle() and c.sees(tag))


def _skip(c: Cursor, *marks: str) -> set[str]:
    skipped = set()
    while c.word in marks:
        skipped.add(c.word)
        c.at += 1
    return skipped


def _statement(c: Cursor, said: Statement, found: list[Statement]) -> bool:
    last = found[-1] if found and not said.opens else None
    if last and (most := _only_a_limit(c)):
        shares = len(found) > 1 and (found[-2].whens or last.tags == found[-2].tags != [])
        if shares and not (last.whens or last.opens):
            raise Unsound("That limit could be for the last sentence, or for them all.")
        last.limit = most
        return True
    if last and len(found) == 1 and not (last.whens or last.tags) and (whens := _only_a_trigger(c)):
        last.whens = whens
        return True
    if last and (test := _proviso(c)):
        for earlier in found:
            earlier.operations = (If(test, earlier.operations),)
        return True
    if last and (narrowed := riders(c, last, last.operations) or greater_amounts(c, last.operations)):
        last.operations = narrowed
        return True
    if last and c.take("however/but ,?") and c.sees(guard):
        return False  # it may be an exception to what came before, or an addition
    if c.take("in exchange/return ,") and last and any(isinstance(one, If) for one in last.operations):
        return False  # it may be owed only if that happened
    opening = c.at
    c.take("meanwhile/furthermore/moreover ,")
    otherwise = c.take("otherwise/else ,? | if not ,")
    stop = c.at
    also = c.take("also/additionally/and ,? | in addition ,?")
    said.joined |= c.take("then ,?") or also
    start = said.start = c.at
    operations = _clause(c, said, Subject())
    if operations is None:
        return False
    check_depth(operations)
    if any(when.trigger == WOULD_FALL for when in said.whens or said.tags):
        said.instead = False  # instead of the fall, and not of an earlier statement
    if not (otherwise or said.instead):
        loose = c.words[stop - 1] == ";" and start == stop and not said.whens
        if last and last.trigger_last and loose and not c.dialect.stands(operations):
            raise Unsound("The trigger may or may not reach past the semicolon. Put it first.")
        if (
            last
            and last.conditional
            and c.words[stop - 1] == ";"
            and said.whens
            and not (last.whens or last.tags)
        ):
            raise Unsound("The condition may or may not reach past the semicolon. Use a full stop.")
        if last and last.conditional and c.words[stop - 1] == ";" and not (said.whens or said.conditional):
            if not also:
                raise c.either(
                    "The condition may or may not reach past the semicolon.", stop - 1, stop, ", and", "."
                )
            last.operations = with_more(last.operations, operations)
            return True
        said.operations, said.words = operations, c.words[start : c.at]
        if last and last.operations and not said.whens:
            check_sequel(c, last, said, opening)
        found.append(said)
        return True
    if last is None or said.whens or said.limit or (said.instead and any(when.only for when in last.whens)):
        return False
    if otherwise:
        merged = with_otherwise(last.operations, operations)
    else:
        merged = with_instead(last.operations, operations, c.words[start : c.at])
    last.operations = merged or ()
    check_depth(last.operations)
    return merged is not None


@rule
def _proviso(c: Cursor) -> Condition | None:
    """What must hold for all that came before: "This ability is nullified while Staggered"."""
    bracket = c.take("(")
    c.take("this ability/effect/passive?")
    off = c.take("is? nullified/disabled/inactive | do not activate/work/apply")
    test = guard(c) if off or c.take("only? works/activates/apply/is active? only?") else None
    if test is None or (bracket and not c.take(".? )")):
        return None
    return negation(test) if off else test


@rule_with("occurs activates triggers happens")
def _only_a_trigger(c: Cursor) -> list[When] | None:
    """As in "This occurs at the end of each round"."""
    whens = triggers(c) if c.take("this effect/ability? occurs/activates/triggers/happens") else None
    return whens if c.word in (END, ".", "\n") else None


@rule
def _only_a_limit(c: Cursor) -> Limit | None:
    most = limit(c)
    return most if c.word in (END, ".", "\n") else None


@rule
def _clause(c: Cursor, said: Statement, subject: Subject) -> Operations | None:
    """Whatever opens a clause governs all the rest of it."""
    if not said.whens and (opening := c.choose(_OPENS_WITH)):
        said.whens = [When(opening)]
        return handed(c)
    if aside(c, said):
        said.limit_first = said.limit is not None
        c.take(",/:/-")
        return _clause(c, said, subject)
    if lasts := duration(c):
        c.take(",/:")
        said.timed = True
        return _timed_clause(c, said, subject, lasts)
    if grouped := _bracketed(c):
        return grouped
    if (times := _times_over(c)) is not None:
        repeated = _clause(c, said, subject)
        return repeated_times(times, repeated) if repeated else None
    if c.take("you/user? may choose? to? | if you/user so? chooses/choose/wish/wishes/want ,"):
        return _optional(c, said, subject)
    if cost := by_paying(c) or price(c):
        if c.take(_IN_RETURN):
            return _guarded(c, said, subject, cost)
        if (
            isinstance(cost.amount, int)
            and not cost.up_to
            and c.reach(";/.")
            and c.words[c.at + 1] not in (END, "[", "\n", "then")
        ):
            raise c.either("What follows may or may not depend on the price.", c.at, c.at + 1, " to")
        return (If(cost, ()),)
    if paid := sacrifice(c):
        rest = _clause(c, said, subject)
        return (If(paid[0], (paid[1], *rest)),) if rest else None
    if test := chance(c) or guard(c):
        said.conditional = True
        set_off = c.take(",/:? then? | to/of/that")
        if not set_off and c.reach("win/lose/clash") and c.sees(triggers):
            return None  # in "when an ally wins a clash", the clash is not the user's
        return _guarded(c, said, subject, test)
    if (per := amounts.per(c)) is not None and c.take(","):
        operations = _clause(c, said, subject)
        return multiplied_by(operations, per) if operations else None
    return chain(c, said, subject, _clause)


@rule_with("(")
def _bracketed(c: Cursor) -> Operations | None:
    """Several sentences that one condition governs."""
    found: list[Statement] = []
    more = c.take("(")
    while more:
        said = Statement()
        if not _statement(c, said, found) or said.whens or said.limit:
            return None
        more = c.take(";/.") and c.word != ")"
    return tuple(one for said in found for one in said.operations) if found and c.take(")") else None


@rule_with("over")
def _times_over(c: Cursor) -> int | None:
    times = c.number()
    return times if c.take("time over ,") else None


def _optional(c: Cursor, said: Statement, subject: Subject) -> Operations | None:
    """What follows "you may"."""
    cost = by_paying(c) or price(c)
    if cost and not c.take(_IN_RETURN):
        return None
    return _guarded(c, said, subject, May(cost))


def _timed_clause(
    c: Cursor, said: Statement, subject: Subject, lasts: tuple[Lasts, ...]
) -> Operations | None:
    """In "This round, on hit, ...", it is the trigger that lasts, and not what it does."""
    start, before = c.at, dict(vars(said))
    if not said.whens and (operations := _clause(c, said, subject)) and said.whens:
        said.whens = [when._replace(lasts=when.lasts or lasts) for when in said.whens]
        return operations
    c.at = start
    vars(said).update(before)
    return _clause(c, said, subject._replace(lasts=lasts))


def _guarded(c: Cursor, said: Statement, subject: Subject, test: Condition) -> Operations | None:
    if subject.lasts and not isinstance(test, ByChance):
        raise Unsound(ASKED_WHEN)
    said.priced |= isinstance(test, Spend)
    start, first = c.at, c.word
    then = _clause(c, said, subject)
    if then is None:
        return None
    check_consequence(c, test, then, start, c.at)
    if len(then) == 1 and isinstance(then[0], Repeat) and isinstance(test, Spend) and first != "(":
        return (Repeat(then[0].times, (If(test, then[0].operations),)),)  # the price is paid each time
    return (If(test, then),)
