"""What an effect sentence means, as plain frozen data."""

from typing import Literal

from tracker.engine.clash.effects.nodes import Node

# Where a sentence is written. Abnormality Pages and E.G.O. forms carry passives.
Place = Literal["die", "card", "passive", "status"]

Trigger = Literal[
    "standing",  # no trigger: it holds for as long as its die, card, passive or status does
    "battle start",
    "round start",
    "combat start",  # as ACT 1 begins
    "use",
    "clash start",
    "roll",
    "clash win",
    "clash lose",
    "hit",
    "when hit",
    "stagger",  # the owner Staggers somebody
    "when staggered",
    "kill",
    "death",
    "ally death",
    "discard",
    "round end",
]

Bar = Literal["hp", "stagger", "light"]
Lasts = Literal["round", "next round", "fight"]

# A set of die kinds. The empty set stands for any die.
Kinds = frozenset[str]
ANY_DIE: Kinds = frozenset()
ATTACKS: Kinds = frozenset({"slash", "pierce", "blunt"})
DEFENSES: Kinds = frozenset({"block", "evade"})

# In a status's own sentences, this status id means that status: its stack is X.
OWN_STATUS = ""

MAX_VALUE = 9999  # no number in a sentence goes past this


# Targets

One = Literal["self", "target", "each"]  # "each" is whoever the action is being applied to
Who = Literal[
    "self", "target", "both", "allies", "other allies", "enemies", "other enemies", "everyone", "others"
]


class Target(Node):
    who: Who
    count: int | None = None  # None: all of them
    pick: Literal["random", "lowest hp", "highest hp"] = "random"


SELF = Target("self")
TARGET = Target("target")


# Amounts

Measure = Literal[
    "stacks",
    "hp",
    "max hp",
    "lost hp",
    "stagger",
    "max stagger",
    "lost stagger",
    "light",
    "max light",
    "lost light",
    "speed",
    "hand",
    "deck",
    "emotion",
    "coins",
    "allies",  # the others on that side who still stand
    "fallen allies",
    "enemies",
    "round",
    "roll",  # with Power
    "natural roll",
    "damage",  # the HP damage of the hit at hand
    "spent",  # earlier in the same sentence
    "discarded",
    "that much",  # whichever of those two came last
    "cost",  # of the card in play
]


class Between(Node):
    low: int
    high: int


class Count(Node):
    what: Measure
    of: One = "self"
    status: str = OWN_STATUS


class Arithmetic(Node):
    left: "Amount"
    op: Literal["+", "*", "/", "at most"]  # division rounds down
    right: "Amount"


Amount = int | Between | Count | Arithmetic
X = Count("stacks")


# Conditions

Comparison = Literal["<", "<=", "=", ">=", ">"]
Fact = Literal["staggered", "one-sided", "singleton", "max roll", "min roll"]


class Compare(Node):
    left: Amount
    op: Comparison
    right: Amount


class Is(Node):
    fact: Fact
    of: One = "self"


class DieIs(Node):
    kinds: Kinds
    of: One = "self"


class Holds(Node):
    card: str
    of: One = "self"


class Chance(Node):
    percent: Amount


class Spend(Node):
    """Holds when the price can be paid, and pays it."""

    status: str | None  # None: Light
    amount: Amount | None  # None: all there is, which must be something
    of: One = "self"
    up_to: bool = False


class Not(Node):
    condition: "Condition"


class Joined(Node):
    op: Literal["and", "or"]
    conditions: tuple["Condition", ...]


Condition = Compare | Is | DieIs | Holds | Chance | Spend | Not | Joined


# Actions

Stat = Literal[
    "power",
    "min",
    "max",
    "dealt",  # bonus damage
    "dealt percent",
    "taken",
    "taken percent",
    "speed",
    "speed dice",
    "cannot act",
    "ignores power",
]
# "card" is the card in play and "all" is whatever the fighter rolls. "unsaid" never leaves the grammar.
Which = Literal["this", "next", "last", "card", "all", "unsaid"]


class Dice(Node):
    which: Which = "unsaid"
    kinds: Kinds = ANY_DIE
    first: Amount | None = None  # only so many on each card


class Inflict(Node):
    status: str
    amount: Amount
    to: Target
    next_round: bool = False


class Restack(Node):
    """Sets a stack that is already there."""

    status: str
    amount: Amount
    to: Target


class Lose(Node):
    bar: Bar
    amount: Amount
    to: Target


class Recover(Node):
    bar: Bar
    amount: Amount
    to: Target


class Draw(Node):
    amount: Amount | None  # None: every copy of `card`
    to: Target
    card: str | None = None


class Discard(Node):
    amount: Amount | None  # None: all
    to: Target
    pick: Literal["random", "lowest", "highest"] = "random"
    card: str | None = None


class AddCard(Node):
    card: str
    amount: Amount
    to: Target
    pile: Literal["hand", "deck"] = "hand"


class Exhaust(Node):
    pass


class Coins(Node):
    amount: Amount
    to: Target
    negative: bool = False


class Destroy(Node):
    dice: Dice
    to: Target


class Modify(Node):
    """Changes a value that the rules read: all the time if standing, and otherwise from its trigger on."""

    stat: Stat
    amount: Amount
    to: Target
    dice: Dice = Dice()  # for damage taken, the attacker's
    bars: tuple[Bar, ...] = ()  # for damage
    lasts: Lasts | None = None  # None: as long as the die or card that `dice` names


class UsableIf(Node):
    condition: Condition


class If(Node):
    condition: Condition
    then: tuple["Action", ...]
    otherwise: tuple["Action", ...] = ()


class Repeat(Node):
    times: int
    actions: tuple["Action", ...]


class Grant(Node):
    """Gives the owner an effect for a while. "Draw 1 card next round" grants a Round Start effect."""

    effect: "Effect"
    lasts: Lasts


Action = (
    Inflict
    | Restack
    | Lose
    | Recover
    | Draw
    | Discard
    | AddCard
    | Exhaust
    | Coins
    | Destroy
    | Modify
    | UsableIf
    | If
    | Repeat
    | Grant
)


class Effect(Node):
    trigger: Trigger
    actions: tuple[Action, ...]
    per_round: int | None = None  # "once per round"
    per_fight: int | None = None
