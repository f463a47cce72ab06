"""Fits statements to their site, and fills in what goes without saying."""

from dataclasses import replace
from typing import TYPE_CHECKING

from tracker.engine.effects.grammar.cursor import Unsound
from tracker.engine.effects.grammar.scope import check
from tracker.engine.effects.grammar.statement import Statement
from tracker.engine.effects.grammar.triggers import When
from tracker.engine.effects.scripts.fitting import SITES, lasting
from tracker.engine.effects.scripts.syntax import TRIGGERS
from tracker.engine.effects.syntax import (
    PICKED,
    SELF,
    STANDING,
    UNSAID,
    Count,
    Effect,
    Grant,
    If,
    Limit,
    Modify,
    Operation,
    Operations,
    Property,
    Repeat,
    Site,
    Target,
    Trigger,
    parts,
    walk,
)

if TYPE_CHECKING:
    from tracker.engine.effects.dialect import Dialect


def effects_of(dialect: "Dialect", said: list[Statement], site: Site) -> tuple[Effect, ...]:
    found = fitted_effects(dialect, said, site)
    for effect in found:
        check(dialect, effect, site)
    dialect.check_together(found)
    return found


def fitted_effects(dialect: "Dialect", said: list[Statement], site: Site) -> tuple[Effect, ...]:
    found: list[Effect] = []
    whens: list[When] = []
    for statement in said:
        if not statement.operations:
            continue
        if own := _quoted_for_good(statement, site):
            found += own
            continue
        before = whens
        whens, operations = _governed(dialect, statement, site, whens)
        if statement.limit and len({when.trigger for when in statement.whens or whens}) > 1:
            raise Unsound(
                "That limit could be for each trigger, or for them all. Give each its own sentence."
            )
        for when in whens:
            # The limit of a trigger that is left for later is that trigger's.
            limit = statement.limit if whens is statement.whens or not statement.whens else None
            effect = _effect(dialect, when, operations, limit, site)
            last = found[-1] if found else None
            # What one statement spends or discards, the next may count.
            if last and last.trigger == effect.trigger and not (last.limit or effect.limit):
                narrowed = whens is before and when.only is not None
                found[-1] = Effect(last.trigger, _carried_on(last.operations, effect.operations, narrowed))
            else:
                found.append(effect)
        if whens == [When("battle start")] and not any(one.tags or one.whens for one in said):
            whens = []  # it went without saying for that statement alone
    return tuple(found)


def _carried_on(earlier: Operations, later: Operations, narrowed: bool) -> Operations:
    """What narrows a trigger, as in "every third hit", is asked once for all the statements under it."""
    match earlier[-1], later:
        case If(test, then, ()), (If(same, more, ()),) if narrowed and test == same:
            return (*earlier[:-1], If(test, then + more))
    return earlier + later


def _quoted_for_good(said: Statement, site: Site) -> list[Effect]:
    """A passive that says `dice gain "[On Hit] ..."`, and nothing of when, simply has that effect."""
    grants = [
        one for one in said.operations if isinstance(one, Grant) and (one.lasts, one.to) == (UNSAID, SELF)
    ]
    plain = site == "passive" and not (said.tags or said.whens or said.limit)
    return [grant.effect for grant in grants] if plain and len(grants) == len(said.operations) else []


def _governed(
    dialect: "Dialect", said: Statement, site: Site, before: list[When]
) -> tuple[list[When], Operations]:
    """A statement's triggers, and what it does at them."""
    tags, whens, operations = said.tags, said.whens, said.operations
    if not whens and any(tag.lasts for tag in tags):
        tags, whens = [], tags
    left_behind = any(when.lasts or dialect.comes_later(when.trigger, site) for when in whens)
    numbered = [when for when in whens if Count("round") in walk(when.only)]
    if any(when.trigger == "round end" for when in numbered) and dialect.stands(operations):
        raise Unsound('Say for how long, or "from round 4 on".')
    if whens and ((said.opens and tags) or left_behind):
        if numbered:
            raise Unsound("Those rounds could be counted from now, or from the start of the fight.")
        operations = tuple(
            Grant(_effect(dialect, when, operations, said.limit, "passive", granted=True), lasts)
            for when in whens
            for lasts in when.lasts or (dialect.granted_for(when, tags),)
        )
        whens = []
    only_restricts = all(isinstance(operation, Property) for operation in operations)
    stands = dialect.stands(operations)
    if whens or (tags and not only_restricts):
        if (whens or tags)[0].trigger == STANDING and not (stands and said.limit is None):
            return [When(dialect.unsaid_trigger(operations, said.limit, site))], operations
        return whens or tags, operations
    follows = bool(before) and before[0].trigger != STANDING
    if follows and not only_restricts and (said.joined or dialect.carries_on(before, operations, site)):
        return before, operations
    if stands and said.limit is None:
        return [When(STANDING)], operations
    return [When(dialect.unsaid_trigger(operations, said.limit, site))], operations


def _effect(
    dialect: "Dialect",
    when: When,
    operations: Operations,
    limit: Limit | None,
    site: Site,
    granted: bool = False,
) -> Effect:
    if when.trigger not in dialect.triggers[site] and not (when.trigger in TRIGGERS and site in SITES):
        other = next((other for other, its in dialect.triggers.items() if when.trigger in its), None)
        advice = f" Write this on a {other}." if other else ""
        raise Unsound(f"{when.trigger.title()} never comes for a {site}.{advice}")
    trigger = when.trigger if limit or granted else dialect.trigger_meant(when.trigger, operations)
    operations = _fitted(dialect, operations, trigger, site, [])
    return Effect(trigger, (If(when.only, operations),) if when.only else operations, limit)


def _fitted(
    dialect: "Dialect", operations: Operations, trigger: Trigger, site: Site, picks: list[Target]
) -> Operations:
    """Operations that share the words "a random ally" share one Target, and so one pick."""
    fitted: list[Operation] = []
    for operation in operations:
        match operation:
            case If(test, then, otherwise):
                fitted.append(
                    If(
                        test,
                        _fitted(dialect, then, trigger, site, picks),
                        _fitted(dialect, otherwise, trigger, site, picks),
                    )
                )
            case Repeat(times, inner):
                fitted.append(Repeat(times, _fitted(dialect, inner, trigger, site, [])))
            case _:
                for one in dialect.fit(lasting(operation, trigger), trigger, site):
                    if picks and one.to is picks[-1]:
                        one = replace(one, to=PICKED)
                    elif one.to.count is not None or _changes_who_fits(one):
                        picks.append(one.to)
                    fitted.append(one)
    return tuple(fitted)


def _changes_who_fits(operation: Operation) -> bool:
    """In "all enemies with Burn lose all Burn and take 5 damage", both are for those who had it."""
    changed: str = vars(operation).get("status") or vars(operation).get("bar", "")
    tested = (part for node in walk(operation.to.where) for part in parts(node) if isinstance(part, str))
    return bool(changed) and not isinstance(operation, Modify) and any(changed in part for part in tested)
