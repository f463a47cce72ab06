"""The kinds of node that zones adds to the shared syntax."""

from collections.abc import Callable
from typing import Any, TypeVar

from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Amount,
    Between,
    ByChance,
    Condition,
    Grant,
    Joined,
    Lose,
    May,
    Modify,
    Node,
    One,
    Operation,
    Operations,
    Spend,
    Target,
    Value,
    contains,
    is_negative,
    syntax_node,
    walk,
)

T = TypeVar("T")

#: In place of a status: every one, or one of its bearer's choice. In place of any word: what Choose came to.
ALL, ANY_ONE, CHOSEN = "(all)", "(one)", "(chosen)"
#: Multi for "any number of targets".
ANY_NUMBER = 500

#: Taken off what a fighter recovers, for "cannot recover HP".
ALL_HEALING = 9999
#: Taken off its actions, for "cannot act".
ALL_ACTIONS = 99

#: Stats of what a fighter does to others, and of what is done to it.
OUTGOING = frozenset(
    {
        *("check", "critical pairs", "cost", "unusable", "multi", "more targets", "against", "must target"),
        *("dealt", "dealt percent", "no high roll", "type", "ignores", "reaches flying", "misses flying"),
    }
)
AFFINITY_STATS = ("vulnerable", "resistant", "immune", "absorbing", "neutral")
LOST_AFFINITY_STATS = ("not vulnerable", "not resistant", "not immune", "not absorbing")
INCOMING = frozenset(
    {"check against", "defense", "defense at least", "defense fixed", "taken", "taken percent"}
).union(["untargetable"], AFFINITY_STATS, LOST_AFFINITY_STATS)
#: Those of which more is bad for whoever has them.
_BURDENS = frozenset(
    {
        *(
            "taken percent",
            "taken",
            "cost",
            "unusable",
            "must target",
            "no recovery",
            "grounded",
            "check against",
        ),
        *("vulnerable", "neutral", "not resistant", "not immune", "not absorbing"),
    }
)
#: Those that still count once the dice have fallen.
OF_DAMAGE = frozenset({"dealt", "dealt percent", "no high roll", "type", "ignores"})


@syntax_node
class ByLevel(Value):
    """A number that grows with its owner's level: each step is a level, and the number from there on."""

    base: int
    steps: tuple[tuple[int, int], ...]


# Conditions


@syntax_node
class Using(Condition):
    """What is being done: "attack", "melee", "spell", "guard", a weapon's category, or "this" very entry."""

    kind: str


THIS = Using("this")
#: The weapon that a spell was cast on.
WEAPON = Using("chosen weapon")


@syntax_node
class UsingNamed(Condition):
    attack: str | None = None
    spell: str | None = None


@syntax_node
class DamageIs(Condition):
    type: str


@syntax_node
class Against(Condition):
    """Something is true, as "each", of whoever is at the other end of the sum."""

    condition: Condition


@syntax_node
class Wears(Condition):
    """A shield, martial armor, or a weapon of a category."""

    what: str
    of: One = "self"


@syntax_node
class UsedUp(Condition):
    """This entry has been used so many times in the fight, the round or the turn."""

    times: int
    per: str


@syntax_node
class FailsCheck(Condition):
    """That fighter rolls this pair there and then, and falls short of the difficulty."""

    pair: str
    difficulty: int
    of: One


# Operations


@syntax_node
class Change(Modify):
    """`word` or `status` says which defense, attribute, damage type or status the stat is about."""

    word: str = ""
    status: str | None = None

    def qualifiers(self) -> tuple[str, ...]:
        return (self.status or self.word,)


@syntax_node
class Damage(Operation):
    """With no type, it has that of its attack or spell, and otherwise none."""

    scales = True

    amount: Amount
    type: str
    to: Target


@syntax_node
class Afflict(Operation):
    """A status or a Seal. With 0 turns it lasts as long as it usually does."""

    status: str
    to: Target
    turns: int = 0


@syntax_node
class Cure(Operation):
    status: str
    to: Target


@syntax_node
class Plain(Operation):
    """One that needs no number: "dispel", "land", "survive", "protect", "arm", or "end" of this effect."""

    reaches_the_fallen = True

    what: str
    to: Target = SELF


@syntax_node
class FreeAttack(Operation):
    """`to` makes it. With no `at`, it picks its target. In place of a range, it may be with WEAPON."""

    reaches_the_fallen = True

    to: Target
    at: Target | None = None
    attack: str | None = None
    range: str = ""


@syntax_node
class Pick(Operation):
    """From here on, "the target" is whom its owner picks."""

    among: Target


@syntax_node
class Choose(Operation):
    """From here on, CHOSEN is one of these statuses, damage types or attributes."""

    among: tuple[str, ...]
    at_random: bool = False


@syntax_node
class Options(Operation):
    options: tuple[Operations, ...]


@syntax_node
class Costs(Operation):
    """What an action costs in MP. With 0, only whether that is for each target is said."""

    mp: int
    per_target: bool = False


@syntax_node
class Contest(Operation):
    """An action is decided by both sides' rolling this pair."""

    pair: str


def rewritten(node: T, change: Callable[[Any], Any]) -> T:
    """A tree with `change` applied to each node, the innermost first."""
    made: Any = node
    if isinstance(node, tuple):
        made = tuple(rewritten(part, change) for part in node)
    elif isinstance(node, Node):
        fields = {name: rewritten(part, change) for name, part in vars(node).items()}
        made = change(type(node)(**fields))
    result: T = made
    return result


def is_a_means(test: Condition) -> bool:
    """Whether it says with what something is done."""
    if isinstance(test, Joined) and test.op == "or":
        return all(map(is_a_means, test.conditions))
    return isinstance(test, Using | UsingNamed)


def is_decided(node: object) -> bool:
    """Whether a die, a price or a question has a part in it."""
    return contains(node, May | Spend | ByChance | Between | FailsCheck)


def is_a_burden(change: Modify) -> bool:
    return (change.stat in _BURDENS) != is_negative(change.amount)


def harms(operation: object) -> bool:
    if isinstance(operation, Grant):
        inner = (node for node in walk(operation.effect) if isinstance(node, Operation) and node.to == SELF)
        return any(is_a_burden(node) if isinstance(node, Modify) else harms(node) for node in inner)
    return isinstance(operation, Damage | Afflict | Lose) or operation in (
        Plain("dispel", TARGET),
        Plain("land", TARGET),
    )
