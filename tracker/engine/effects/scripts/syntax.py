"""The nodes and triggers of scripts, each with its read-back."""

from typing import Any, Literal

from tracker.engine.core.content.fields import Side
from tracker.engine.effects.scripts.names import noun_of, plurals
from tracker.engine.effects.syntax import (
    SELF,
    Amount,
    Condition,
    Group,
    One,
    Operation,
    Target,
    Value,
    syntax_node,
)

#: Anything has changed: a blow has landed, or a command is done. Thresholds are tested then.
CHANGE = "threshold"
#: Someone has no HP, and is about to fall; and has fallen. Everyone hears, with that one as the target.
WOULD_FALL, FALL = "would die", "on a fall"
TRIGGERS = (CHANGE, WOULD_FALL, FALL)


@syntax_node
class Threshold(Condition):
    """At CHANGE: its effect fires the first time that this holds."""

    condition: Condition


@syntax_node
class Concerns(Condition):
    """At WOULD_FALL and FALL: whether it is one of these who falls."""

    who: Group


@syntax_node
class HeardBy(Condition):
    """In an encounter's sentence: it is each fighter of that name who has the trigger, as if in a passive."""

    who: One
    only: Condition | None = None


@syntax_node
class RoundIs(Condition):
    """One of the listed rounds, or else `first` and every `step` rounds after it, up to `last`."""

    listed: tuple[int, ...] = ()
    first: int = 1
    step: int = 1
    last: int | None = None

    def holds(self, round: int) -> bool:
        return self.next_from(round) == round

    def next_from(self, round: int) -> int | None:
        if self.listed:
            return min((one for one in self.listed if one >= round), default=None)
        due = max(self.first, round + (self.first - round) % self.step)
        return due if due <= (self.last or due) else None

    def tag(self) -> str:
        if self.listed:
            return f"Round{'s' if self.listed[1:] else ''} {', '.join(map(str, self.listed))}"
        if self.step == 1:
            return f"Rounds {self.first}-{self.last}" if self.last else f"Round {self.first}+"
        return f"Every {self.step} rounds from round {self.first}"

    def words(self, writer: Any) -> str:
        return f"the round is one of [{self.tag()}]"


@syntax_node
class Headcount(Value):
    """How many of them are standing."""

    who: Group

    def words(self, writer: Any) -> str:
        return f"the number of living {plurals(noun_of(self.who))[0]}"


@syntax_node
class AllFallen(Condition):
    """There have been some in the fight, and none is standing."""

    who: Group

    def words(self, writer: Any) -> str:
        return f"each {noun_of(self.who)} has fallen"


class Scripted(Operation):
    """An operation that changes the course of the fight. The GM is shown that it is coming."""

    reaches_the_fallen = True


@syntax_node
class Summon(Scripted):
    scales = True

    entry: str
    amount: Amount
    to: Target = SELF
    #: None for the side of `to`, or the enemies' if that is nobody.
    side: Side | None = None
    hidden: bool = False

    def words(self, writer: Any) -> str:
        name = noun_of(f"@{writer.name('bestiary', self.entry)}")
        whom = f"{writer.number(self.amount)} {name if self.amount == 1 else plurals(name)[0]}"
        side = f" for the {self.side}" if self.side else ""
        how = f"{side}, hidden" if self.hidden else side
        if self.to == SELF:
            return f"{whom} arrive{'s' if self.amount == 1 else ''}{how}"
        return f"{writer.does(self.to, 'summon')} {whom}{how}"


@syntax_node
class Become(Scripted):
    entry: str
    to: Target = SELF
    refill: bool = False

    def words(self, writer: Any) -> str:
        hp = " at full HP" if self.refill else ", keeping its HP"
        return f"{writer.does(self.to, 'become')} {writer.name('bestiary', self.entry)}{hp}"


@syntax_node
class SetHp(Operation):
    """It also keeps one who would fall from falling, and raises one who just has."""

    reaches_the_fallen = True

    amount: Amount
    to: Target = SELF

    def words(self, writer: Any) -> str:
        return f"{writer.does(self.to, 'stand')} at {writer.number(self.amount)} HP"


@syntax_node
class Reveal(Scripted):
    to: Target = SELF
    part: Literal["", "name", "numbers"] = ""

    def words(self, writer: Any) -> str:
        return f"reveal {f'the {self.part} of ' if self.part else ''}{writer.target(self.to)}"


@syntax_node
class Say(Scripted):
    text: str
    to: Target = SELF
    #: To everyone; by `to`, to everyone; or to the GM alone.
    how: Literal["narrated", "spoken", "cue"] = "narrated"

    def words(self, writer: Any) -> str:
        verb = {"narrated": "say", "cue": "tell the GM"}.get(self.how) or writer.does(self.to, "say")
        return f'{verb} "{self.text}"'


@syntax_node
class Remind(Scripted):
    """Shows the GM its own sentence, which is a reminder."""


@syntax_node
class Leave(Scripted):
    reaches_the_fallen = False

    to: Target = SELF

    def words(self, writer: Any) -> str:
        return f"{writer.does(self.to, 'leave')} the fight"


@syntax_node
class NextWave(Scripted):
    def words(self, writer: Any) -> str:
        return "the next wave arrives"


@syntax_node
class EndFight(Scripted):
    winner: Side | None

    def words(self, writer: Any) -> str:
        return {"party": "the party wins", "enemies": "the enemies win", None: "the fight ends in a draw"}[
            self.winner
        ]
