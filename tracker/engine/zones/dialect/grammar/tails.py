"""What may follow a simple clause: its duration, trigger, condition or an aside."""

from tracker.engine.effects.grammar.amounts import quantity
from tracker.engine.effects.grammar.conditions import chance
from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.triggers import When
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Arithmetic,
    Count,
    If,
    Lose,
    Modify,
    Operation,
    Operations,
    Recover,
    leaves,
    only_if,
    walk,
)
from tracker.engine.zones.dialect.grammar import damage, doubts, levels, numbers
from tracker.engine.zones.dialect.grammar.conditions import against, any_guard
from tracker.engine.zones.dialect.grammar.durations import duration, for_a_while, lasting, left_behind, limit
from tracker.engine.zones.dialect.grammar.openings import Said, take_trigger
from tracker.engine.zones.dialect.grammar.people import ABILITY_SITES
from tracker.engine.zones.dialect.grammar.subjects import Subject
from tracker.engine.zones.dialect.syntax import THIS, Damage

ON_TOP = "in addition to it? 's? normal/usual? damage | on top of it? 's? normal/usual? damage"


@rule
def tail(c: Cursor, said: Said, done: Operations, group: Operations) -> tuple[Operations, Operations] | None:
    c.take(",")
    if lasts := duration(c):
        # "It gains +2 Defense and becomes Vulnerable until..." is about both, but not about a status before.
        doubts.check_time(c, lasts, done, group)
        changes = all(isinstance(leaf, Modify) for leaf in leaves(group))
        earlier = tuple(lasting(one, lasts) if changes and _can_last(one) else one for one in done)
        timed = for_a_while(group, lasts)
        return (earlier, timed) if timed else None
    if c.site in ABILITY_SITES and c.take("instead of taking/suffering/dealing? any? damage"):
        return numbers.change(Subject(SELF, THIS), "dealt percent", -100) + done, group
    if c.site == "attack" and not _only_changes(group) and c.take(ON_TOP):
        return done, group
    if not said.instead and c.take("instead") and not c.reach("of"):
        said.instead = True
        return done, group
    if said.when is None and not done and (when := _every_so_often(c, group)):
        if group[0].to == SELF:
            said.when = when
            return done, group
        lasts = duration(c) or ("spell" if c.site == "scene spell" else None)
        return (done, left_behind(group[0].to, when, group, None, lasts)) if lasts else None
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
    if more := _other_amount(c, group):
        return done, group + more
    bracket = c.take("(")
    if bracket and (steps := levels.steps(c)):
        grown = levels.grown(group, steps)
        return (done, grown) if grown and c.take(")") else None
    if aside := _aside(c, bracket, group):
        return (done, group + aside) if not bracket or c.take(")") else None
    start, test = (
        c.at,
        against(c) or any_guard(c) or (chance(c) if bracket and len(done + group) == 1 else None),
    )
    if test is None or (bracket and not c.take(")")) or (c.reach(",") and not c.reach(", and/but/then/or")):
        return None
    doubts.check_condition(c, start, test, group)
    if done and _only_changes(done) and _only_changes(group):
        # "It gains +1 Defense and deals 5 extra damage while in Crisis" is about both.
        if not any(isinstance(one, If) for one in done):
            return (), (If(test, done + group),)
        return None
    return done, (If(test, group),)


@rule
def _other_amount(c: Cursor, group: Operations) -> Operations | None:
    """In "HR + 10 fire damage, or HR + 20 if the target is slow", the difference is extra damage."""
    bracket, usual = c.take("("), group[-1]
    if not (c.take("or") or bracket) or c.site not in ("spell", "action") or len(group) > 1:
        return None
    other = quantity(c)
    if not isinstance(usual, Damage) or usual.to != TARGET or other is None:
        return None
    c.take(f"{usual.type} damage? | damage" if usual.type else "damage")
    c.take("instead")
    test = against(c) or any_guard(c)
    if test is None or (bracket and not c.take(")")):
        return None
    match usual.amount, other:
        case (int(first), int(second)) | (
            Arithmetic(Count("hr"), "+", int(first)),
            Arithmetic(Count("hr"), "+", int(second)),
        ):
            return numbers.change(Subject(SELF, THIS), "dealt", second - first, only=test)
    return None


def _every_so_often(c: Cursor, group: Operations) -> When | None:
    """As in "regenerates 5 HP each turn". Of anything but points and damage, "per turn" is a limit."""
    bearer = TARGET if c.site in ABILITY_SITES else SELF
    if not all(isinstance(one, Damage | Lose | Recover) and one.to == bearer for one in group):
        return None
    return c.choose({"each/per turn": When("turn start"), "each/per round": When("round end")})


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


def _can_last(operation: Operation) -> bool:
    """What is said of this attack holds for it alone."""
    return _only_changes((operation,)) and THIS not in walk(operation)
