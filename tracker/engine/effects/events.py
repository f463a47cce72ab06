"""What the log tells of effects, besides the changes that name them as their cause.

Their tags are part of the save format, and date from when only clash had effects.
"""

from tracker.engine.core.narrator import Event, Secret, Span, Who, Words
from tracker.engine.core.tagged import tagged


@tagged("clash.fired")
class Fired(Event):
    """The cause of the lines that follow, when the players may not read it in those."""

    fighter: str
    cause: str

    def tell(self) -> Words:
        return Secret(self.fighter, [Who(self.fighter), Span(f": {self.cause}", "dim")])


@tagged("clash.boosted")
class Boosted(Event):
    """An effect has left something behind: "+2 Power on the next die"."""

    fighter: str
    what: str
    cause: str = ""

    def tell(self) -> Words:
        line: Words = [Who(self.fighter), f": {self.what}"]
        return [line, Span(f" ({self.cause})", "dim")] if self.cause else Secret(self.fighter, line)


@tagged("clash.chain")
class ChainCut(Event):
    fighter: str
    label: str

    def tell(self) -> Words:
        where: Words = Secret(self.fighter, [" at ", Who(self.fighter), f"'s {self.label}"])
        return [Span("Effects keep setting each other off.", "alert"), " The chain stops", where, "."]
