"""Turns syntax into closures. Each kind of node has a builder, which a dialect can add or replace."""

from collections import ChainMap
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

from tracker.engine.core.limits import MAX_NUMBER
from tracker.engine.effects.context import Context
from tracker.engine.effects.index import Listener
from tracker.engine.effects.scripts.names import is_named
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Amount,
    Condition,
    Count,
    Effect,
    Group,
    If,
    Joined,
    May,
    Node,
    Operation,
    Operations,
    Property,
    Repeat,
    Spend,
    Target,
    Value,
    parts,
    substituted,
    syntax_node,
)

#: The closures. Their first argument is the dialect's Context.
Number = Callable[[Any], int]
Test = Callable[[Any], bool]
Apply = Callable[[Any, Any], object]  # to one fighter
#: One step of an effect. It gives the number of the next, or None for the one that follows.
Instruction = Callable[[Any], int | None]
Builder = TypeVar("Builder", bound=Callable[[Any, "Compiler"], Any])
Runner = TypeVar("Runner", bound=Callable[..., Any])


@syntax_node
class Counted(Value):
    """A number in `Context.counted`."""

    position: int


class Compiler:
    def __init__(self, base: "Compiler | None" = None) -> None:
        self._builders: ChainMap[type, Callable[[Any, Compiler], Any]] = ChainMap()
        #: By name, from the context and a fighter: a Count's number, and an Is's truth.
        self.measures: ChainMap[str, Callable[[Any, Any], int]] = ChainMap()
        self.facts: ChainMap[str, Callable[[Any, Any], bool]] = ChainMap()
        #: By name, from the context: the members of a Target's group.
        self.groups: ChainMap[str, Callable[[Any], list[Any]]] = ChainMap()
        if base:
            self._builders, self.measures = base._builders.new_child(), base.measures.new_child()
            self.facts, self.groups = base.facts.new_child(), base.groups.new_child()

    def builds(self, kind: type[Node]) -> Callable[[Builder], Builder]:
        """Registers what makes a Value's Number, a Condition's Test, or an Operation's Apply."""

        def register(builder: Builder) -> Builder:
            self._builders[kind] = builder
            return builder

        return register

    def runs(self, kind: type[Node]) -> Callable[[Runner], Runner]:
        """For a node with no parts to compile: registers the closure itself, which takes the node first."""

        def register(runner: Runner) -> Runner:
            self._builders[kind] = lambda node, _: partial(runner, node)
            return runner

        return register

    def exactly(self, value: Amount) -> Number:
        if isinstance(value, int):
            return lambda _: value
        return cast("Number", self._build(value))

    def amount(self, value: Amount, least: int = -MAX_NUMBER) -> Number:
        """Held to what a save can store."""
        if isinstance(value, int):
            return self.exactly(max(least, value))
        number = self.exactly(value)

        def held(ctx: Context) -> int:
            found = number(ctx)
            return found if least <= found <= MAX_NUMBER else max(least, min(found, MAX_NUMBER))

        return held

    def condition(self, test: Condition) -> Test:
        return cast("Test", self._build(test))

    def targets(self, target: Target) -> Callable[[Any], list[Any]]:
        return cast("Callable[[Any], list[Any]]", self._build(target))

    def group(self, who: Group) -> Callable[[Any], list[Any]]:
        return (lambda ctx: ctx.named(who)) if is_named(who) else self.groups[who]

    def standing(self, listener: Listener) -> Number:
        """What a standing change comes to: 0 if its conditions do not hold."""
        assert listener.change is not None
        amount = self.amount(listener.change.amount)
        if not listener.tests:
            return amount
        holds = self.condition(Joined("and", listener.tests))
        return lambda ctx: amount(ctx) if holds(ctx) else 0

    def program(self, operations: Operations) -> list[Instruction]:
        """A flat list of steps, so that one number says how far an effect has got."""
        steps: list[Instruction] = []
        self._append(steps, operations)
        return steps

    def _build(self, node: Node) -> Any:
        return self._builders[type(node)](node, self)

    def _append(self, steps: list[Instruction], operations: Operations) -> None:
        for operation in operations:
            if isinstance(operation, If):
                self._append_choice(steps, operation)
            elif isinstance(operation, Repeat):
                for _ in range(operation.times):
                    self._append(steps, operation.operations)
            elif not isinstance(operation, Property):
                steps.append(self._applying(operation))

    def _append_choice(self, steps: list[Instruction], choice: If) -> None:
        test, then = choice.condition, choice.then
        holds = self.condition(test)
        # Nobody pays to do something to a target that has fallen.
        needs_a_target = isinstance(test, Spend | May) and then and all(one.to == TARGET for one in then)
        targets = self.targets(TARGET)

        def branch(ctx: Context) -> int | None:
            if needs_a_target and not targets(ctx):
                return end
            ctx.choice = choice
            if not holds(ctx):
                if isinstance(test, May) and not choice.otherwise and ctx.effects.offers_options:
                    ctx.effects.offer(ctx, test, end)
                return otherwise
            ctx.reached = ctx.reached or not then
            return None

        steps.append(branch)
        self._append(steps, then)
        if choice.otherwise:
            steps.append(lambda _: end)
        otherwise = len(steps)
        self._append(steps, choice.otherwise)
        end = len(steps)

    def _applying(self, operation: Operation) -> Instruction:
        counts: list[Number] = []

        def remember(node: Node) -> Node | None:
            """What is counted for a whole group is counted once, before the first of them changes it."""
            of_a_group = any(isinstance(part, Target) for part in parts(node))
            if isinstance(node, Value) and (of_a_group or (isinstance(node, Count) and node.of != "each")):
                counts.append(self.exactly(node))
                return Counted(len(counts) - 1)
            return node if isinstance(node, Target | Effect) else None

        one_fighter = operation.to in (SELF, TARGET)
        apply: Apply = self._build(operation if one_fighter else substituted(operation, remember))
        targets, any_fighter = self.targets(operation.to), operation.reaches_the_fallen
        picked, filtered = operation.to.count is not None, operation.to.where is not None

        def to_self(ctx: Context) -> None:
            ctx.each = me = ctx.me
            if any_fighter or not me.down:
                apply(ctx, me)
            ctx.reached = True

        def as_its_own(ctx: Context, fighter: Any) -> None:
            """An encounter's sentence is nobody's doing, so each fighter does it to itself."""
            nobody, ctx.me = ctx.me, fighter
            try:
                apply(ctx, fighter)
            finally:
                ctx.me = nobody

        def to_the_next(ctx: Context) -> int | None:
            """One fighter at a time, as each may bring a question."""
            if ctx.due is None:
                ctx.due = targets(ctx)
                ctx.counted = [count(ctx) for count in counts] if counts else ()
                if picked:
                    ctx.picked = ctx.due
                    return ctx.step
                if filtered:
                    ctx.picked = ctx.due
            if ctx.due:
                ctx.each = fighter = ctx.due[0]
                if any_fighter or not fighter.down:
                    (apply if ctx.me.id else as_its_own)(ctx, fighter)
            ctx.due, ctx.reached = ctx.due[1:] or None, True
            return ctx.step if ctx.due else None

        return to_self if operation.to == SELF else to_the_next
