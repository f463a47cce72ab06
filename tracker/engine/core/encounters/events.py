"""What an encounter's own turns of events look like in the log."""

from tracker.engine.core.narrator import Event, Secret, Span, Who, Words
from tracker.engine.core.tagged import tagged


class Headline(Event):
    """News that the GM must not miss: it stops a step, and stays on the screen until the next key (E10)."""

    __slots__ = ()


@tagged("cue")
class Cued(Headline):
    text: str
    private: bool = True

    def tell(self) -> Words:
        return Span(self.text, "note")

    def for_gm_only(self) -> bool:
        return self.private


@tagged("script_reminder")
class ScriptReminder(Headline):
    """One of the encounter's own sentences, which the GM applies."""

    text: str

    def tell(self) -> Words:
        return Span(f"Reminder: {self.text}", "reminder")

    def for_gm_only(self) -> bool:
        return True


@tagged("said")
class Said(Headline):
    fighter: str
    text: str

    def tell(self) -> Words:
        return [Who(self.fighter), ": ", Span(f'"{self.text}"', "note")]


@tagged("news")
class News(Headline):
    """Something with no numbers to it: "<fighter> appears"."""

    fighter: str
    what: str

    def tell(self) -> Words:
        return [Who(self.fighter), f" {self.what}"]


@tagged("arrived")
class Arrived(Headline):
    fighter: str

    def tell(self) -> Words:
        return [Who(self.fighter), " joins the fight"]


@tagged("became")
class Became(Headline):
    """`was` and `name` are as the players know them, unless it is `private`."""

    fighter: str
    was: str
    name: str
    hp: int
    max_hp: int
    private: bool = False

    def tell(self) -> Words:
        change = f"{self.was} becomes {self.name}" if self.was != self.name else f"{self.name} changes"
        return [Span(change, "alert"), Secret(self.fighter, Span(f" ({self.hp} of {self.max_hp} HP)", "dim"))]

    def renames(self) -> tuple[str, str, str]:
        return self.fighter, self.was, self.name

    def for_gm_only(self) -> bool:
        return self.private


@tagged("wave")
class WaveBegan(Headline):
    number: int
    name: str = ""

    def tell(self) -> Words:
        return Span(f"Wave {self.number}: {self.name}" if self.name else f"Wave {self.number}", "heading")


@tagged("wave_beaten")
class WaveBeaten(Headline):
    number: int
    total: int

    def tell(self) -> Words:
        beaten = f"Wave {self.number} of {self.total} is beaten."
        return Span(f"{beaten} The next arrives as the next round begins.", "note")

    def for_gm_only(self) -> bool:
        return True


@tagged("passed_over")
class PassedOver(Event):
    """Something in a pattern that could not be played."""

    fighter: str
    what: str
    why: str

    def tell(self) -> Words:
        return [Who(self.fighter), f"'s pattern passes over {self.what}. ", Span(self.why, "dim")]

    def for_gm_only(self) -> bool:
        return True
