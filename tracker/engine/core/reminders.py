"""A sentence that the app does not apply, shown to the GM when it matters."""

from tracker.engine.core.narrator import Event, Secret, Span, Who, Words
from tracker.engine.core.tagged import tagged


@tagged("clash.reminder")  # as it was first stored; every system uses it
class Reminder(Event):
    fighter: str
    #: The name of the card, passive or page that it stands on.
    label: str
    text: str

    def tell(self) -> Words:
        line: Words = [Span("Reminder: ", "reminder"), Who(self.fighter), f", {self.label}: ", self.text]
        return Secret(self.fighter, line)
