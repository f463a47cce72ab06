"""The nodes that only clash has: those about dice, coins and statuses. Cards' are in card_syntax.py."""

from dataclasses import replace
from typing import Literal

from tracker.engine.core.words import counted
from tracker.engine.effects.grammar.amounts import times
from tracker.engine.effects.readback import Writer, plural
from tracker.engine.effects.scripts.names import noun_of
from tracker.engine.effects.syntax import (
    Amount,
    Condition,
    Group,
    Kinds,
    Lasts,
    Modify,
    Node,
    One,
    Operation,
    Target,
    Trigger,
    Value,
    is_negative,
    syntax_node,
)

#: Whichever of the two the sentence has attacking. It never leaves the grammar.
ATTACKER: One = "attacker"
ANY_DIE: Kinds = frozenset()
ATTACKS: Kinds = frozenset({"slash", "pierce", "blunt"})
DEFENSES: Kinds = frozenset({"block", "evade"})
WITH_A_DIE: frozenset[Trigger] = frozenset(
    {"roll", "clash win", "clash lose", "clash tie", "miss", "hit", "when hit", "stagger", "kill"}
)
ON_A_CARD: frozenset[Trigger] = WITH_A_DIE | {"combat start", "use", "clash start", "after use"}
CARD_TALLIES = ("hits", "damage dealt", "wins", "losses")
_MORE_TALLIES = (
    "dice rolled",
    "attack dice rolled",
    "attacks faced",
    "one-sided attacks faced",
    "ranged cards used",
    "melee cards used",
)
#: Facts about where the die at hand is on its card.
#: An index into a card's dice.
ORDINALS = {"first": 0, "second": 1, "third": 2, "fourth": 3, "last": -1}
PLACES = tuple(f"{nth} {die}" for die in ("die", "attack die") for nth in ORDINALS)
ROUND_TALLIES = tuple(
    f"{name} {period} round"
    for name in (*CARD_TALLIES, "hits taken", "damage taken", "cards used", "kills", *_MORE_TALLIES)
    for period in ("this", "last")
)
#: How the stats that are asked for before a roll begin.
RANGE = ("min", "max", "fixed roll")
#: The stats that are a fighter's own, and no die's.
OF_A_FIGHTER = ("speed", "speed dice", "cannot act")

# "card" is the card in play and "all" is whatever the fighter rolls. "unsaid" never leaves the grammar.
Which = Literal["this", "next", "last", "card", "all", "unsaid"]


@syntax_node
class WhichDice(Node):
    which: Which = "unsaid"
    kinds: Kinds = ANY_DIE
    first: Amount | None = None  # only so many on each card
    only: Condition | None = None  # what must hold of them. It never leaves the grammar


@syntax_node
class DieIs(Condition):
    kinds: Kinds
    of: One = "self"


@syntax_node
class Coins(Operation):
    scales = True

    amount: Amount
    to: Target
    negative: bool = False


@syntax_node
class Destroy(Operation):
    dice: WhichDice
    to: Target


@syntax_node
class ModifyDice(Modify):
    """Any change in clash. With no `lasts`, it ends with the die or card that `dice` names."""

    dice: WhichDice = WhichDice()  # for damage taken, the attacker's
    bars: tuple[str, ...] = ()  # for damage

    def in_place_of(self, old: "ModifyDice") -> Modify:
        return (
            replace(self, dice=old.dice, lasts=self.lasts or old.lasts)
            if self.dice.which == "unsaid"
            else self
        )

    def qualifiers(self) -> tuple[str, ...]:
        return self.bars

    def about_one_part(self) -> bool:
        return self.dice.which == "this"


@syntax_node
class Reuse(Operation):
    most: int | None = None  # on one use of its card

    def words(self, _: Writer) -> str:
        return "this die is used again" + (f" (up to {counted(self.most, 'time')})" if self.most else "")


@syntax_node
class AddCounter(Operation):
    die: str  # as a card would have it: "counter slash 4-8"
    count: int
    to: Target

    def words(self, w: Writer) -> str:
        dice = "die" if self.count == 1 else "dice"
        return f"{w.does(self.to, 'gain')} {self.count} {self.die.title()} {dice}"


@syntax_node
class StatusIs(Condition):
    """At a moment that comes with a status: which."""

    status: str | None  # None: any ailment

    def words(self, w: Writer) -> str:
        return f"that status is {w.status(self.status) if self.status else 'an ailment'}"


@syntax_node
class Resize(Operation):
    """Changes a bar's maximum for the fight. What it adds to the maximum, it adds to the bar."""

    scales = for_good = True

    bar: Literal["hp", "stagger", "light"]
    amount: Amount
    to: Target

    def words(self, w: Writer) -> str:
        lower = is_negative(self.amount)
        size = w.factor(times(-1, self.amount) if lower else self.amount)
        bar = w.belonging(f"maximum {w.noun(self.bar)}", self.to)
        return f"{bar} is {'lowered' if lower else 'raised'} by {size} for the fight"


@syntax_node
class Sustained(Operation):
    """A status that would end with the round, given for longer. It never leaves the grammar."""

    status: str
    amount: int
    lasts: Lasts
    to: Target


@syntax_node
class Purge(Operation):
    """Cures ailments."""

    to: Target
    how: Literal["all", "half", "random"] = "all"

    def words(self, w: Writer) -> str:
        which = {"all": "all ailments", "half": "half of all ailments", "random": "a random ailment"}
        return f"{w.does(self.to, 'lose')} {which[self.how]}"


@syntax_node
class SetOff(Operation):
    """A status strikes now, as it would at its own moment."""

    status: str
    to: Target

    def words(self, w: Writer) -> str:
        return f"set off {w.status(self.status)} on {w.target(self.to)}"


@syntax_node
class EveryNth(Condition):
    """Counts the times that it is asked, and holds at every nth."""

    nth: int

    def words(self, _: Writer) -> str:
        return f"the count of such times is a multiple of {self.nth}"


@syntax_node
class CopyDie(Operation):
    """One of the card's dice is rolled once more, after the others."""

    which: Literal["this", "first", "last"]

    def words(self, _: Writer) -> str:
        return f"add a copy of {'this' if self.which == 'this' else f'the {self.which}'} die to this card"


@syntax_node
class HowMany(Value):
    """How many of a group fit its filter."""

    group: Target

    def words(self, w: Writer) -> str:
        return f"the number of {w.members(self.group)}"


@syntax_node
class AddDie(Operation):
    """New dice, after those that the card in play has left."""

    die: str  # as a card would have it: "slash 4-8"
    count: int = 1

    def words(self, _: Writer) -> str:
        return f"add {self.count} {self.die.title()} {'die' if self.count == 1 else 'dice'} to this card"


#: The name of a mark that is given none.
MARKED = "Marked"


def _marked(name: str) -> str:
    return "marked" if name == MARKED else f"marked as '{name}'"


@syntax_node
class Mark(Operation):
    """A mark is a tag on a fighter, so the GM can see it, give it and take it off."""

    reaches_the_fallen = True

    name: str
    to: Target
    removes: bool = False

    @property
    def moves(self) -> bool:
        """Given to one who is picked from a side, it leaves the others there."""
        return self.to.count == 1

    def words(self, w: Writer) -> str:
        becomes = "no longer " if self.removes else "the only one " if self.moves else ""
        return f"{w.target(self.to)} {'are' if plural(self.to) else 'is'} {becomes}{_marked(self.name)}"


@syntax_node
class Marked(Condition):
    name: str
    of: One = "self"

    def words(self, w: Writer) -> str:
        return f"{w.fighters[self.of]} is {_marked(self.name)}"


@syntax_node
class AtLeast(Value):
    amount: Amount
    least: int

    def words(self, w: Writer) -> str:
        return f"(the greater of {w.factor(self.amount)} and {self.least})"


@syntax_node
class Retype(Operation):
    """The attack die that has just been rolled deals another type of damage."""

    kind: str | None  # None: the one that the target resists least

    def words(self, _: Writer) -> str:
        kind = self.kind.title() if self.kind else "the type that the target is weakest to"
        return f"this die's type changes to {kind}"


@syntax_node
class Named(Condition):
    who: Group
    of: One = "target"

    def words(self, w: Writer) -> str:
        return f"{w.fighters[self.of]} is a {noun_of(self.who)}"


@syntax_node
class NotYetGiven(Condition):
    """Holds once a round for each fighter, whoever's sentence it is, so that copies do not add up."""

    of: One

    def words(self, w: Writer) -> str:
        return f"{w.fighters[self.of]} has not had this yet this round"
