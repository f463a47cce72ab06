"""Puts one sentence together: its trigger, conditions, price, choices and duration, and what it does."""

from dataclasses import replace

from tracker.engine.effects.grammar.conditions import chance
from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Condition,
    Effect,
    Grant,
    If,
    Lasts,
    May,
    Operations,
    only_if,
    walk,
)
from tracker.engine.zones.dialect.grammar import damage, doubts, numbers, recovery, verbs
from tracker.engine.zones.dialect.grammar.choices import (
    a_price,
    as_an_action,
    chooses,
    contest,
    harm_as_a_price,
    paid_for,
    resists,
)
from tracker.engine.zones.dialect.grammar.conditions import any_guard
from tracker.engine.zones.dialect.grammar.durations import duration, for_a_while, left_behind, limit
from tracker.engine.zones.dialect.grammar.flavour import flavour_before_a_subject, flavour_before_a_verb
from tracker.engine.zones.dialect.grammar.lists import STOP
from tracker.engine.zones.dialect.grammar.openings import Said, implied, is_a_condition, take_trigger
from tracker.engine.zones.dialect.grammar.people import ABILITY_SITES
from tracker.engine.zones.dialect.grammar.subjects import Subject, subject, unsaid, with_what
from tracker.engine.zones.dialect.grammar.tails import ON_TOP, tail
from tracker.engine.zones.dialect.syntax import THIS
from tracker.engine.zones.dialect.words import SPECIES

_BY_NATURE = f"as/being a {'/'.join(SPECIES)} ,"
_AND = ", and/then? then? | and then? | then | , but | but"


@rule
def clause(c: Cursor, said: Said, about: Subject | None = None) -> Operations | None:
    """Whatever opens a clause governs all the rest of it. `said` changes only if it is read."""
    trial = replace(said)
    trigger = c.notes.get("trigger", "")
    found = _clause(c, trial, about)
    if found is None:
        c.notes["trigger"] = trigger
    else:
        vars(said).update(vars(trial))
    return found


def _clause(c: Cursor, said: Said, about: Subject | None) -> Operations | None:
    start = c.at
    c.take("during/in a conflict ,? | effect/special/passive :")
    flavour_before_a_subject(c)
    if c.site == "passive":
        c.take(_BY_NATURE)
    if c.site not in ABILITY_SITES and not said.when and (more := recovery.whenever_healed(c)):
        return more
    if said.when is None and not is_a_condition(c) and take_trigger(c, said):
        if c.notes.get("whose") == "target":
            found = _on_the_target(c, said, None)
        else:
            c.take(",/:/-")
            found = body(c, said, about)
        if found:
            return found
        said.when, c.notes["trigger"], c.at = None, "", start
    if said.limit is None and (most := limit(c)):
        said.limit = most
        if c.take(":"):
            return sequence(c, said)
        c.take(",")
        return body(c, said, about)
    if c.site == "attack":
        c.take(f"{ON_TOP} ,?")
    if c.take("instead of dealing? damage ,?"):
        rest = clause(c, said, about)
        return numbers.change(Subject(SELF, THIS), "dealt percent", -100) + rest if rest else None
    if c.take("instead ,?"):
        said.instead = True
        return clause(c, said, about)
    if lasts := duration(c):
        c.take(",/:")
        return _timed(c, said, about, lasts)
    before = c.at
    if test := chance(c) or any_guard(c):
        c.take(",/:? then? | to/of/that")
        if found := body(c, said, about):
            otherwise = body(c, said) if c.take(", and otherwise") else ()
            return None if otherwise is None else (If(test, found, otherwise),)
        c.at = before
    return _chain(c, said, about)


@rule
def sequence(c: Cursor, said: Said) -> Operations | None:
    """Clauses parted by "; then", of which none governs the next."""
    found = clause(c, said)
    while found and c.take("; then"):
        more = clause(c, said)
        found = found + more if more else None
    return found


@rule
def _bracketed(c: Cursor, said: Said) -> Operations | None:
    found = sequence(c, said) if c.take("(") else None
    return found if c.take(")") else None


def body(c: Cursor, said: Said, about: Subject | None = None) -> Operations | None:
    return _bracketed(c, said) or clause(c, said, about)


def _either_way(c: Cursor, said: Said, test: Condition) -> Operations | None:
    """What a choice or a price governs, in the app's own wording."""
    then = body(c, said)
    otherwise = body(c, said) if then and c.take(", and otherwise") else ()
    return (If(test, then, otherwise),) if then and otherwise is not None else None


def _left_on(c: Cursor, who: Subject) -> Operations | None:
    """The app's own wording: "the target gains ([Always] ...) until this spell ends"."""
    inner, outer = Said(), c.notes.get("trigger", "")
    c.notes["trigger"] = ""
    operations = _bracketed(c, inner)
    c.notes["trigger"] = outer
    lasts = duration(c)
    if not (operations and inner.when and lasts):
        return None
    return (
        Grant(Effect(inner.when.trigger, only_if(inner.when.only, operations), inner.limit), lasts, who.who),
    )


def _timed(c: Cursor, said: Said, about: Subject | None, lasts: Lasts) -> Operations | None:
    """In "Until this spell ends, when you are hit, ...", it is the trigger that lasts."""
    inner, outer = Said(), c.notes.get("trigger", "")
    c.notes["trigger"] = ""
    if take_trigger(c, inner):
        found = _on_the_target(c, inner, lasts)
    else:
        c.notes["trigger"] = outer
        operations = clause(c, inner, about)
        inner.when = inner.when or implied(c)
        if operations and inner.when:
            its_rounds = inner.when.trigger.startswith("round") and TARGET in walk(operations)
            bearer = TARGET if c.notes.pop("whose", None) or its_rounds else SELF
            found = left_behind(bearer, inner.when, operations, inner.limit, lasts)
        else:
            said.limit, said.instead = said.limit or inner.limit, said.instead or inner.instead
            lasting = operations and all(isinstance(one, Grant) and one.lasts == lasts for one in operations)
            found = operations if lasting or not operations else for_a_while(operations, lasts)
    c.notes["trigger"] = outer
    return found


def _on_the_target(c: Cursor, said: Said, lasts: Lasts | None) -> Operations | None:
    """The rest of a sentence whose trigger has been read, and is left on someone."""
    bearer, when = TARGET if c.notes.pop("whose", None) else SELF, said.when
    lasts = lasts or ("spell" if c.site == "scene spell" else None)
    c.take(",/:")
    c.notes["trigger"] = "" if bearer == TARGET else c.notes["trigger"]
    operations = clause(c, said)
    if operations is None or when is None or lasts is None:
        return None
    most, said.when, said.limit = said.limit, None, None
    return left_behind(bearer, when, operations, most, lasts)


def _chain(c: Cursor, said: Said, about: Subject | None) -> Operations | None:
    """Simple clauses joined by "and". What follows one, such as a condition, is about that one."""
    done: Operations = ()
    opening = c.at
    while found := _simple(c, said, about):
        group, about = found
        while (tailed := tail(c, said, done, group)) is not None:
            done, group = tailed
        doubts.check_clause(c, about, opening, done, group)
        done += group
        stop = c.at
        if c.word in STOP or not c.take(_AND) or c.reach("or/otherwise"):
            c.at = stop
            return done
        if c.sees(any_guard) or c.sees(duration):
            when = said.when
            rest = clause(c, said, about)
            # A trigger that opens the rest is not for what came before it.
            return done + rest if rest and said.when == when else None
        if not c.sees(lambda c, last=about: _simple(c, replace(said), last)):  # type: ignore[misc]
            c.at = stop
            return done
        opening = c.at
    return None


@rule
def _simple(c: Cursor, said: Said, about: Subject | None) -> tuple[Operations, Subject] | None:
    """A subject, unless it is the one before, and what it does."""
    verbs.fillers(c)
    if found := damage.damage_changes(c) or numbers.stat_changes(c):
        return found, about or unsaid(c)
    start = c.at
    for read in (subject, with_what):
        if (who := read(c)) and (found := _does(c, said, who)):
            return found, who
        c.at = start
    who = about or unsaid(c)
    if found := _does(c, said, who):
        return found, who
    if flavour_before_a_verb(c):
        found = verbs.for_so_much(c) or verbs.predicate(c, Subject())
        return (found, Subject()) if found else None
    return None


@rule
def _does(c: Cursor, said: Said, who: Subject) -> Operations | None:
    verbs.fillers(c)
    if not said.instead and c.reach("instead") and not c.reach("instead choose/be/is"):
        c.at += 1
        found = _does(c, said, who)
        said.instead = found is not None
        return found
    if found := verbs.predicate(c, who):
        lasts = c.notes.pop("lasts", None) or who.lasts
        return for_a_while(found, lasts) if lasts else found
    if found := chooses(c, said, who, body) or contest(c, who) or resists(c, said, who, clause):
        return found
    start = c.at
    if who.who in (SELF, TARGET) and c.word == "have" and (luck := chance(c)) and c.take("to/of"):
        rest = clause(c, said, who)
        return (If(luck, rest),) if rest else None
    c.at = start
    if c.take("gain") and c.reach("( ["):
        return _left_on(c, who)
    c.at = start
    optional = c.take("may instead? | may instead? choose to | is able to")
    if optional and c.take("have this :"):
        return _either_way(c, said, May())
    verbs.fillers(c)
    if c.take("use/spend/take a/1/your action | use/spend/take it/he 's action"):
        return as_an_action(c, said, who, clause)
    if price := a_price(c) if who.who == SELF else None:
        if c.take("for this :"):
            return _either_way(c, said, May(price) if optional else price)
        return paid_for(c, said, price, optional, clause)
    if not optional or (who.using and who.said):
        return None
    if (harm := harm_as_a_price(c, who)) is not None:
        rest = clause(c, said, Subject())
        return (If(May(), harm + rest),) if rest else None
    rest = clause(c, said, Subject(who.who))
    return (If(May(), rest),) if rest else None
