"""What an effect sentence means, as plain frozen data. A dialect adds nodes of its own."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from types import UnionType
from typing import Any, ClassVar, Literal, TypeVar, dataclass_transform

# The names that a dialect chooses.
Site = str  # where a sentence is written: "card", "passive", "status"
Trigger = str  # a moment that the rules announce
Lasts = str  # a duration: "round", "next round", "fight"
One = str  # "self", "target", or "each": whoever the operation is being applied to
Group = str  # "self", "target", "both", or a group such as "allies"
Kinds = frozenset[str]  # kinds of die or damage; the empty set stands for any

#: The trigger of a sentence with none: it holds for as long as its card, passive or status does.
STANDING = "standing"
#: In a status's own sentences, this status id means that status: its stack is X.
OWN_STATUS = ""
#: The duration of a granted effect, until its trigger and site have settled it.
UNSAID = ""
MAX_VALUE = 9999  # no number in a sentence goes past this


class Node:
    """Each kind of node is declared with `@syntax_node`."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    # Shared, because compiling these for each of a hundred classes would slow the first frame.
    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(parts(self))

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({values})"

    def words(self, writer: Any) -> str:
        """Its read-back, unless the dialect's Writer has that."""
        return ""


N = TypeVar("N", bound=Node)
_BRANCH = (Node, tuple)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def syntax_node(kind: type[N]) -> type[N]:
    """Makes a dataclass of a kind of node. It is mypy that keeps it frozen."""
    kind.__doc__ = kind.__doc__ or kind.__name__  # or dataclass makes one up, which is a third of its work
    return dataclass(eq=False, repr=False)(kind)


def parts(node: object) -> tuple[object, ...]:
    if isinstance(node, Node):
        return tuple(vars(node).values())
    return node if isinstance(node, tuple) else ()


def branches(node: object) -> list[object]:
    return [part for part in parts(node) if isinstance(part, _BRANCH)]


def walk(node: object) -> list[object]:
    """A node and all the nodes inside it, in the order written."""
    if not isinstance(node, _BRANCH):
        return [node]
    found: list[object] = []
    waiting = [node]
    while waiting:
        found.append(node := waiting.pop())
        for part in reversed(node if isinstance(node, tuple) else vars(node).values()):
            if isinstance(part, _BRANCH):
                waiting.append(part)
    return found


def contains(node: object, kind: type | UnionType) -> bool:
    """Whether it is a node of that kind, or has one inside."""
    return any(isinstance(part, kind) for part in walk(node))


def substituted(node: Any, change: Callable[[Node], Node | None]) -> Any:
    """A tree in which each node is what `change` gives for it, if that gives anything."""
    if isinstance(node, tuple):
        return tuple(substituted(part, change) for part in node)
    if not isinstance(node, Node):
        return node
    return change(node) or type(node)(
        **{name: substituted(part, change) for name, part in vars(node).items()}
    )


class Condition(Node):
    """Something that is true or not."""


@syntax_node
class Target(Node):
    who: Group
    count: int | None = None  # None: all of them
    pick: str = "random"  # or "chosen", "lowest hp", "highest hp"
    where: Condition | None = None  # only those of whom this holds, as "each"


SELF = Target("self")
TARGET = Target("target")
#: Those on whom the effect's last pick fell.
PICKED = Target("picked")


# Amounts


class Value(Node):
    """A number that is worked out in play."""


Amount = int | Value


@syntax_node
class Between(Value):
    low: int
    high: int


@syntax_node
class Count(Value):
    what: str  # a measure: "stacks", "hp", "round"
    of: One = "self"
    status: str = OWN_STATUS


@syntax_node
class Arithmetic(Value):
    left: Amount
    op: Literal["+", "*", "/", "at most"]  # division rounds down
    right: Amount


X = Count("stacks")


def is_negative(amount: Amount) -> bool:
    """As written: a product has its sign in its first factor."""
    first = amount.left if isinstance(amount, Arithmetic) and amount.op == "*" else amount
    return isinstance(first, int) and first < 0


# Conditions

Comparison = Literal["<", "<=", "=", ">=", ">"]


@syntax_node
class Compare(Condition):
    left: Amount
    op: Comparison
    right: Amount


@syntax_node
class Is(Condition):
    fact: str
    of: One = "self"


@syntax_node
class ByChance(Condition):
    percent: Amount


@syntax_node
class Spend(Condition):
    """Holds when the price can be paid, and pays it: in a status's stacks, or else in a resource."""

    status: str | None
    amount: Amount | None  # None: all there is, which must be something
    of: One = "self"
    up_to: bool = False
    resource: str = ""


@syntax_node
class May(Condition):
    """Holds when its owner wants it to, and then pays the price, if there is one."""

    price: Spend | None = None


@syntax_node
class Not(Condition):
    condition: Condition


@syntax_node
class Joined(Condition):
    op: Literal["and", "or"]
    conditions: tuple[Condition, ...]


_OPPOSITES: dict[Comparison, Comparison] = {"<": ">=", "<=": ">", ">=": "<", ">": "<="}


def joined(op: str, *conditions: Condition | None) -> Condition | None:
    """Flat, and with none twice."""
    flat: list[Condition] = []
    for one in filter(None, conditions):
        flat += one.conditions if isinstance(one, Joined) and one.op == op else [one]
    flat = list(dict.fromkeys(flat))
    if len(flat) < 2:
        return flat[0] if flat else None
    return Joined("and" if op == "and" else "or", tuple(flat))


def has(status: str, who: One) -> Condition:
    return Compare(Count("stacks", who, status), ">=", 1)


def negation(test: Condition) -> Condition:
    match test:
        case Not(inner):
            return inner
        case Compare(Count("stacks") as stacks, ">=", 1):
            return Compare(stacks, "=", 0)
        case Compare(left, op, right) if op in _OPPOSITES:
            return Compare(left, _OPPOSITES[op], right)
    return Not(test)


# Operations


class Operation(Node):
    """Something that a sentence does. It is applied to each fighter of `to`, which may be a field."""

    to: Target = SELF
    #: Whether "for each stack, ..." multiplies its `amount`.
    scales: ClassVar[bool] = False
    #: Whether it is applied to a fighter who is down.
    reaches_the_fallen: ClassVar[bool] = False
    #: Whether it makes sense with no trigger, though it is no Modify.
    for_good: ClassVar[bool] = False


Operations = tuple[Operation, ...]


@syntax_node
class Inflict(Operation):
    scales = True

    status: str
    amount: Amount
    to: Target
    next_round: bool = False


@syntax_node
class Restack(Operation):
    """Sets a stack that is already there. With 0, it cures the status."""

    status: str
    amount: Amount
    to: Target


@syntax_node
class Lose(Operation):
    scales = True

    bar: str
    amount: Amount
    to: Target


@syntax_node
class Recover(Operation):
    scales = True
    reaches_the_fallen = True  # for its own owner, as it falls

    bar: str
    amount: Amount
    to: Target


@syntax_node
class Modify(Operation):
    """Changes a stat that the rules ask about: all the time if standing, or else from its trigger on."""

    scales = True

    stat: str
    amount: Amount
    to: Target
    lasts: Lasts | None = field(default=None, kw_only=True)

    def in_place_of(self, old: Any) -> "Modify":
        """Said with "instead", it takes what it leaves unsaid from the one that it replaces."""
        return replace(self, lasts=self.lasts or old.lasts)

    def qualifiers(self) -> tuple[str, ...]:
        """What else the rules need to know of it, such as the bars that it is for."""
        return ()

    def about_one_part(self) -> bool:
        """Written on one part of an entry, such as a die, whether it holds for that part alone."""
        return True


class Property(Operation):
    """Says something of the entry that it is on, whatever trigger it stands under. The rules read it."""


@syntax_node
class UsableIf(Property):
    condition: Condition


@syntax_node
class If(Operation):
    condition: Condition
    then: Operations
    otherwise: Operations = ()


@syntax_node
class Repeat(Operation):
    times: int
    operations: Operations


@syntax_node
class Grant(Operation):
    """Gives a fighter an effect for a while. "Draw 1 card next round" grants a Round Start effect."""

    reaches_the_fallen = True

    effect: "Effect"
    lasts: Lasts
    to: Target = SELF


@syntax_node
class Limit(Node):
    times: int
    per: str  # "round", "fight" or "turn"


@syntax_node
class Effect(Node):
    trigger: Trigger
    operations: Operations
    limit: Limit | None = None


def leaves(operations: Operations) -> list[Operation]:
    """The operations under any conditions."""
    found: list[Operation] = []
    for operation in operations:
        found += leaves(operation.then + operation.otherwise) if isinstance(operation, If) else [operation]
    return found


def only_if(test: Condition | None, operations: Operations) -> Operations:
    return (If(test, operations),) if test else operations
