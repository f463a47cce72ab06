"""Operations joined by "and", and how far what follows them reaches back."""

from collections.abc import Callable
from dataclasses import replace

from tracker.engine.effects.grammar.conditions import chance, guard
from tracker.engine.effects.grammar.cursor import Cursor, Unsound, check_depth
from tracker.engine.effects.grammar.doubts import HOW_FAR
from tracker.engine.effects.grammar.operations import operation
from tracker.engine.effects.grammar.owners import (
    check_cure,
    check_group_tail,
    check_loss,
)
from tracker.engine.effects.grammar.prices import price
from tracker.engine.effects.grammar.statement import Part, Statement
from tracker.engine.effects.grammar.tails import (
    tail,
)
from tracker.engine.effects.grammar.triggers import When, duration, triggers
from tracker.engine.effects.grammar.verbs import UNSAID_TARGET, Subject
from tracker.engine.effects.syntax import (
    SELF,
    STANDING,
    TARGET,
    If,
    Modify,
    Operations,
    leaves,
)

_SUCCESSES = ("hit", "clash win")
AND_THEN = ", and/but? then? | but | and then? | then"
#: Reads a clause that opens with a condition, a price or a time of its own.
ClauseReader = Callable[[Cursor, Statement, Subject], Operations | None]


def chain(c: Cursor, said: Statement, subject: Subject, clause: ClauseReader) -> Operations | None:
    """Operations joined by "and". A condition after them governs those since the last "then" or condition."""
    done: Operations = ()
    group: Operations = ()
    opened_by_trigger = bool(said.whens)
    start = stop = c.at
    while found := operation(c, subject):
        if any(when.trigger in _SUCCESSES for when in said.whens or said.tags):
            check_loss(c, found[0], start)
        check_cure(c, group, found[0], start)
        earlier = done + group
        c.dialect.check_part(c, said, Part(*found, start, earlier))
        group, subject = _sharing_a_target(c, said, group, found[0]), found[1]
        check_depth(found[0])
        after_a_comma = c.words[start - 1] == ","
        closed, most = False, said.limit
        start, whens = c.at, said.whens
        while tailed := tail(c, said, group):
            loose = c.words[start] in ("to", "from") or (after_a_comma and isinstance(tailed[0], If))
            if loose and len(group) > len(found[0]):
                raise Unsound(HOW_FAR)  # "take 1 less damage and deal +2 damage to enemies with Burn"
            if subject.who and subject.who not in (SELF, TARGET):
                may_be_theirs = c.site == "passive" and said.whens != whens and subject.who.count is None
                check_group_tail(c, tailed if tailed is not group else (), may_be_theirs, start)
            group, closed, start, whens = tailed, True, c.at, said.whens
            check_depth(group)
        if (
            earlier
            and said.whens
            and not opened_by_trigger
            and _is_for_the_last_alone(c, said, earlier, stop)
        ):
            said.whens, said.trigger_last, c.at = [], False, stop
            return earlier if c.depth == c.clause_depth + 1 else None
        stop = c.at
        if said.limit is not most and ((done and c.words[stop - 1] != ")") or _goes_on(c)):
            raise Unsound("That limit could be for one part, or for them all. Put it first.")
        if not c.take(AND_THEN):
            return done + group
        if c.sees(triggers) or c.reach("otherwise/else/[") or (said.whens and not opened_by_trigger):
            c.at = stop
            # A new statement would slip out from under the conditions of this one.
            return done + group if c.depth == c.clause_depth + 1 or c.reach(", otherwise/else") else None
        if closed or not {"then", "but"}.isdisjoint(c.words[stop : c.at]):
            done, group = done + group, ()
        if said.conditional and c.words[c.at - 1] in ("and", "but") and (c.reach("if") or c.sees(chance)):
            raise c.either("The second condition may or may not need the first.", stop, c.at, ".", ", then")
        if said.priced and c.words[c.at - 1] == "and" and c.sees(price):
            raise c.either("The second price may or may not need the first.", stop, c.at, ".", ", then")
        if c.sees(guard) or c.sees(chance) or c.sees(price) or c.sees(duration):
            rest = clause(c, said, Subject(lasts=subject.lasts))
            return done + group + rest if rest else None
        start = c.at
    return None


def _goes_on(c: Cursor) -> bool:
    return c.sees(lambda c: operation(c, Subject()) if c.take(AND_THEN) else None)


def _is_for_the_last_alone(c: Cursor, said: Statement, earlier: Operations, stop: int) -> bool:
    """In "Gain +1 Power, but take 2 damage at the end of each round", the Power waits for nothing."""
    at_the_end = said.whens[0].trigger == "round end"
    if at_the_end and c.site in ("card", "die"):
        raise Unsound("The first part could be for now, or for the end of the round. Put that time first.")
    link = c.words[stop : stop + 2]
    set_apart = at_the_end or "but" in link or (link == [",", "and"] and c.site == "passive")
    lasting = all(one.for_good or (isinstance(one, Modify) and one.lasts is None) for one in leaves(earlier))
    return set_apart and lasting and not said.tags


def _sharing_a_target(c: Cursor, said: Statement, before: Operations, new: Operations) -> Operations:
    """In "deal 6 damage and inflict 2 Burn to all enemies", the damage may be for them all."""
    to = new[-1].to
    if to is UNSAID_TARGET and any(one.to.who in ("enemies", "other enemies") for one in before):
        raise Unsound("The second part could be for the target, or for the same enemies. Say whom it is for.")
    if to.who not in ("enemies", "other enemies") or not any(one.to is UNSAID_TARGET for one in before):
        return before + new
    if all(when.trigger != "kill" for when in said.whens or said.tags or [When(STANDING)]):
        raise Unsound("The first part could be for the target, or for them all. Say whom each is for.")
    return (*(replace(one, to=to) if one.to is UNSAID_TARGET else one for one in before), *new)
