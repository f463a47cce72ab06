"""What may follow a simple clause: its duration, trigger, condition or an aside."""

from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    If,
    Modify,
    Operations,
    leaves,
)
from tracker.engine.zones.dialect.grammar import damage, levels, numbers
from tracker.engine.zones.dialect.grammar.conditions import against, any_guard
from tracker.engine.zones.dialect.grammar.durations import duration, for_a_while, left_behind, limit
from tracker.engine.zones.dialect.grammar.openings import Said, take_trigger
from tracker.engine.zones.dialect.grammar.people import ABILITY_SITES
from tracker.engine.zones.dialect.grammar.subjects import Subject
from tracker.engine.zones.dialect.syntax import (
    THIS,
    Damage,
    only_if,
)


@rule
def tail(c: Cursor, said: Said, done: Operations, group: Operations) -> tuple[Operations, Operations] | None:
    c.take(",")
    if lasts := duration(c):
        # "It gains +2 Defense and becomes Vulnerable until..." is about both, but not about a status before.
        changes = all(isinstance(leaf, Modify) for leaf in leaves(group))
        earlier = tuple(
            (for_a_while((one,), lasts) or (one,))[0] if changes and _only_changes((one,)) else one
            for one in done
        )
        lasting = for_a_while(group, lasts)
        return (earlier, lasting) if lasting else None
    if c.site in ABILITY_SITES and c.take("instead of taking/suffering/dealing? any? damage"):
        return numbers.change(Subject(SELF, THIS), "dealt percent", -100) + done, group
    if not said.instead and c.take("instead") and not c.reach("of"):
        said.instead = True
        return done, group
    if said.limit is None and (most := limit(c)):
        said.limit = most
        return done, group
    if said.when is None and not c.reach("if | opportunity :/-") and take_trigger(c, said):
        if c.notes.get("whose") != "target":
            return _for_its_own_clause(c, said, done, group)
        when, said.when, c.notes["trigger"] = said.when, None, ""
        lasts = duration(c) or ("spell" if c.site == "scene spell" else None)
        if lasts is None:
            said.when = when  # for a duration that opened the sentence
            return (done, group) if not done else None
        del c.notes["whose"]
        return (done, left_behind(TARGET, when, group, None, lasts)) if when else None
    bracket = c.take("(")
    if bracket and (steps := levels.steps(c)):
        grown = levels.grown(group, steps)
        return (done, grown) if grown and c.take(")") else None
    if aside := _aside(c, bracket, group):
        return (done, group + aside) if not bracket or c.take(")") else None
    test = against(c) or any_guard(c)
    if test is None or (bracket and not c.take(")")) or (c.reach(",") and not c.reach(", and/but/then/or")):
        return None
    if done and _only_changes(done) and _only_changes(group):
        # "It gains +1 Defense and deals 5 extra damage while in Crisis" is about both.
        if not any(isinstance(one, If) for one in done):
            return (), (If(test, done + group),)
        return None
    return done, (If(test, group),)


@rule
def _aside(c: Cursor, bracket: bool, group: Operations) -> Operations | None:
    """As in "(treat HR as 0)", "damage that ignores Resistances"."""
    if c.site in ABILITY_SITES and isinstance(group[-1], Damage):
        c.take("that/which")
        return damage.ignores(c, Subject(SELF, THIS))
    return numbers.treats(c, Subject(said=False)) if bracket else None


def _for_its_own_clause(
    c: Cursor, said: Said, done: Operations, group: Operations
) -> tuple[Operations, Operations] | None:
    """In "The target suffers 10 damage, and is dazed on a critical", the damage needs no critical."""
    if not (done and said.when and c.site in ABILITY_SITES):
        return done, group
    when, said.when, c.notes["trigger"] = said.when, None, ""
    return (done, only_if(when.only, group)) if when.trigger == "hit" else None


def _only_changes(operations: Operations) -> bool:
    return all(isinstance(leaf, Modify) and leaf.lasts is None for leaf in leaves(operations))
