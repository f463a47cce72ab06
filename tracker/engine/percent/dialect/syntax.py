"""The nodes that percent adds to the effect language."""

from tracker.engine.effects.syntax import (
    Amount,
    Between,
    ByChance,
    Condition,
    Count,
    Lose,
    May,
    Modify,
    One,
    Operation,
    Operations,
    Spend,
    Target,
    UsableIf,
    is_negative,
    leaves,
    syntax_node,
    walk,
)
from tracker.engine.percent.content.fields import STATS
from tracker.engine.percent.moments import BAD_STATS

#: The targets of an ability that is no attack, and otherwise its user.
HELPED = Target("helped")

# The stats of moments.STATS, by when the rules ask for them.
#: They say what an ability is, and stand only on one.
ABILITY_STATS = frozenset({"targets", "mp price", "hp price", "cooldown", "uses"})
#: Of whoever attacks: before the roll, and as it lands.
AIMING_STATS = frozenset({"to hit", "sure hit", "base", "hits", "more hits"})
DAMAGE_STATS = frozenset(
    {"bonus", "boost", "dealt", "dealt times", "type", "meets", "ignores", "ignores armor", "harmless"}
)
#: Of whoever is attacked, likewise.
DODGING_STATS = frozenset({"dodge roll", "cannot dodge"})
GUARDING_STATS = frozenset({"defense", "defense set", "taken", "taken times"})
ATTACK_STATS = AIMING_STATS | DAMAGE_STATS
DEFENDING_STATS = DODGING_STATS | GUARDING_STATS
#: They are asked with nobody on the other side.
SOLITARY_STATS = frozenset(
    {*STATS, "immune", "cannot act", "no abilities", "must target", "cost", "cost times"}
)


@syntax_node
class Change(Modify):
    """A change to one of moments.STATS, perhaps for one damage type, skill or status alone."""

    element: str = ""
    skill: str = ""
    status: str | None = None
    #: For "base": the stat of which its amount is a percentage.
    base: str = ""

    def qualifiers(self) -> tuple[str, ...]:
        return self.element or self.skill or self.status or "", self.base


@syntax_node
class Harm(Operation):
    """Damage apart from an attack's own."""

    scales = True

    amount: Amount
    to: Target
    element: str = ""


@syntax_node
class Drain(Operation):
    """They lose it, and the sentence's owner recovers as much."""

    scales = True

    bar: str
    amount: Amount
    to: Target


@syntax_node
class Ward(Operation):
    scales = True

    amount: Amount
    to: Target


@syntax_node
class Revive(Operation):
    reaches_the_fallen = True

    amount: Amount
    to: Target


@syntax_node
class Afflict(Operation):
    """Gives a status. A foe rolls to resist it, and so does anyone if it has a DC of its own."""

    status: str
    to: Target
    #: It was said with a word such as "inflict".
    hostile: bool = False
    dc: Amount | None = None
    turns: int | None = None
    #: The skill that resists it, if not the status's own.
    skill: str = ""
    sure: bool = False


@syntax_node
class Cure(Operation):
    """Ends one status or, with None, every ailment."""

    status: str | None
    to: Target


@syntax_node
class Dispel(Operation):
    """Ends every boon: the statuses that do not harm, and what its own side has left on it."""

    to: Target


@syntax_node
class FreeAttack(Operation):
    """The sentence's owner attacks them, once the action under way is over."""

    to: Target
    ability: str = ""
    #: The percentage of its usual damage.
    share: int = 100


@syntax_node
class TakeUp(Operation):
    """They are now doing something else, and dodge with its skill."""

    skill: str
    to: Target


@syntax_node
class Using(Condition):
    """What is being done is an "attack", an "ability", "free" or "damage", and has all that is named."""

    kind: str = "attack"
    element: str = ""
    skill: str = ""
    weapon: str = ""
    ability: str = ""
    base: str = ""


@syntax_node
class Doing(Condition):
    skill: str
    of: One


@syntax_node
class Wields(Condition):
    weapon: str
    of: One


@syntax_node
class Passes(Condition):
    """It rolls a skill against a DC."""

    skill: str
    dc: Amount
    of: One


@syntax_node
class Concerns(Condition):
    """The status that was resisted, or has landed, is this one."""

    status: str


OF_THE_ROLL = (Count("natural"), Count("margin"))


def stands(operations: Operations) -> bool:
    """Whether these only describe stats, so that reading them changes nothing."""
    nodes = walk(operations)
    if any(
        isinstance(node, Spend | ByChance | Between | May | Passes) or node in OF_THE_ROLL for node in nodes
    ):
        return False
    return all(isinstance(leaf, UsableIf) or _is_passing(leaf) for leaf in leaves(operations))


def _is_passing(leaf: Operation) -> bool:
    return isinstance(leaf, Change) and leaf.lasts is None


def harms(leaf: Operation) -> bool:
    """Whether it is surely bad for whoever it happens to."""
    if isinstance(leaf, Change):
        return is_negative(leaf.amount) != (leaf.stat in BAD_STATS)
    if isinstance(leaf, Afflict):
        return leaf.hostile or leaf.dc is not None
    return isinstance(leaf, Harm | Lose | Drain | Dispel | FreeAttack)
