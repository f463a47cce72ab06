"""What is in scope at each trigger. A sentence that speaks of anything else cannot be run."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tracker.engine.effects.grammar.cursor import Unsound
from tracker.engine.effects.syntax import (
    OWN_STATUS,
    STANDING,
    TARGET,
    UNSAID,
    Between,
    ByChance,
    Condition,
    Count,
    Effect,
    Grant,
    If,
    Is,
    Modify,
    Node,
    Operations,
    Property,
    Repeat,
    Restack,
    Site,
    Spend,
    Target,
    Trigger,
    UsableIf,
    walk,
)

if TYPE_CHECKING:
    from tracker.engine.effects.dialect import Dialect

#: What a GM is told when a sentence needs something that is not there.
MISSING = {
    "status": "X and its stacks mean something only in a status's own sentences.",
    "target": 'There is no target at that moment. Say who: "self", "a random enemy", "all allies".',
    "damage": "No damage has been dealt at that moment. Use [On Hit] or [When Hit].",
    "picked": "Nobody is picked earlier in this sentence.",
    "each": 'Say whose: "target\'s" or "user\'s".',
    "spent": "Nothing is spent earlier in this sentence.",
    "that much": "Nothing is spent or discarded earlier in this sentence.",
}


def check(dialect: "Dialect", effect: Effect, site: Site, kept: Iterable[str] = ()) -> None:
    """An effect that is left for later has `kept` the target and the X that its sentence saw."""
    scope = {*kept, *dialect.scope(effect.trigger, site)}
    if site == "status":
        scope.add("status")
    _check_all(dialect, effect.operations, effect.trigger, site, scope, ())


def check_requirement(dialect: "Dialect", test: Condition) -> None:
    if any(isinstance(node, ByChance | Between) for node in walk(test)):
        raise Unsound("A requirement cannot be left to chance.")
    _require(dialect, test, set())


def _check_all(
    dialect: "Dialect",
    operations: Operations,
    trigger: Trigger,
    site: Site,
    scope: set[str],
    tests: tuple[Condition, ...],
) -> None:
    for operation in operations:
        match operation:
            case If(test, then, otherwise):
                if trigger != STANDING:
                    _require(dialect, test, scope)
                if any(isinstance(node, Spend) for node in walk(test)):
                    scope |= {"spent", "that much"}
                if isinstance(test, Spend) and test.amount is None and test.status:
                    scope.add(f"{test.of} has no {test.status}")
                _check_all(dialect, then + otherwise, trigger, site, scope, (*tests, test))
            case Repeat(_, inner):
                _check_all(dialect, inner, trigger, site, scope, tests)
            case Grant(effect, lasts, to):
                if lasts == UNSAID:
                    raise Unsound('Say for how long, such as "this round".')
                dialect.check(operation, trigger, site, scope, tests)
                _require(dialect, to, scope | {"each"})
                check(dialect, effect, "passive", scope & {"status", "target"})
            case UsableIf(test):
                if site not in dialect.usable_sites or trigger != STANDING or tests:
                    raise Unsound(
                        f'"Usable only if" stands by itself, on a {" or ".join(dialect.usable_sites)}.'
                    )
                _require(dialect, test, {"target"})
            case Property():
                dialect.check(operation, trigger, site, scope, tests)
            case Modify() if trigger == STANDING:
                dialect.check(operation, trigger, site, scope, tests)
                if operation.to.count is not None or operation.to.who == "other enemies":
                    raise Unsound("Say when they are picked, with a trigger such as [Round Start].")
                seen = scope | dialect.stat_scope(operation, site)
                _require(dialect, tests, seen)
                _require(dialect, operation, seen | {"each"})
            case _:
                _require(dialect, operation, scope | {"each"})
                dialect.check(operation, trigger, site, scope, tests)
                if trigger == "kill" and operation.to == TARGET and not operation.reaches_the_fallen:
                    raise Unsound('The target has fallen by then. Say who: "all enemies", "a random enemy".')
        if isinstance(operation, Restack) and operation.amount == 0 and not tests:
            scope.add(f"{operation.to.who} has no {operation.status}")
        if operation.to.count is not None or (operation.to.where and trigger != STANDING):
            scope.add("picked")


def _require(dialect: "Dialect", nodes: object, scope: set[str]) -> None:
    if any(isinstance(node, Target) and node.where for node in walk(nodes)):
        scope = scope | {"each"}  # a filter is about each of its group
    for node in walk(nodes):
        if isinstance(node, Count) and f"{node.of} has no {node.status}" in scope:
            raise Unsound('Those stacks are gone by then. Say "the amount spent", or count them first.')
        for need in _needs(dialect, node):
            if need not in scope:
                raise Unsound(dialect.missing[need])


def _needs(dialect: "Dialect", node: object) -> list[str]:
    values = vars(node) if isinstance(node, Node) else {}
    needs = [values["of"]] if values.get("of") in ("target", "each") else []
    if (who := values.get("of") or values.get("who")) in dialect.needs:
        needs.append(dialect.needs[who])
    if values.get("status") == OWN_STATUS and values.get("what", "stacks") == "stacks":
        needs.append("status")
    match node:
        case Target("target" | "both"):
            needs.append("target")
        case Target("picked"):
            needs.append("picked")
        case Count(name) | Is(name) if name in dialect.needs:
            needs.append(dialect.needs[name])
        case _ if type(node) in dialect.needs:
            needs.append(dialect.needs[type(node)])
    return needs
