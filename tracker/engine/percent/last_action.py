"""The latest action that an audience saw, gathered from the log for the pane that shows its working."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from tracker.engine.core.events import RoundBegan
from tracker.engine.core.narrator import Event, Span, Who, joined
from tracker.engine.core.reminders import Reminder
from tracker.engine.core.view import MAX_STEPS_BACK, Told
from tracker.engine.core.viewer import Viewer
from tracker.engine.percent import events
from tracker.engine.percent.battle import PercentBattle
from tracker.engine.percent.content.describe import named
from tracker.engine.percent.rules.damage import working
from tracker.engine.percent.status_events import Afflicted, Immune, Resisted
from tracker.engine.percent.view import LastAction, Outcome
from tracker.engine.percent.working import factor_words, summed

_FROM_EFFECTS = (events.Harmed, events.Recovered, events.MindChanged, Immune)


class LastActionReader:
    def __init__(self, viewer: Viewer[PercentBattle]) -> None:
        self._viewer, self._say, self._line = viewer, viewer.say, viewer.narrator.line

    def read(self) -> LastAction | None:
        seen = self._events()
        if not seen:
            return None
        attack = seen[0]
        if not isinstance(attack, events.Attacked):
            return LastAction(lines=tuple(map(tuple, self._viewer.narrator.lines(seen))))
        outcomes, lines = self._outcomes(seen)
        to_hit = self._say(summed(attack.fighter, attack.check))
        return LastAction(lines, self._say(Who(attack.fighter)), self._say(attack.means), to_hit, outcomes)

    def _events(self) -> list[Event]:
        """The event that opens it, and those that belong to it. Real dice spread them over several steps."""
        later: list[Event] = []
        for step in islice(self._viewer.history(), MAX_STEPS_BACK):
            for place, event in reversed(list(enumerate(step.events))):
                if not _opens_an_action(event):
                    later.append(event)
                elif not self._line(event):
                    later.clear()
                elif isinstance(event, events.Attacked):
                    return [event, *filter(self._line, takewhile(_in_the_same_turn, reversed(later)))]
                else:
                    rest = takewhile(_in_the_same_turn, step.events[place + 1 :][: len(later)])
                    return [event, *filter(self._line, rest)]
        return []

    def _outcomes(self, seen: Sequence[Event]) -> tuple[tuple[Outcome, ...], tuple[Told, ...]]:
        """How each blow fared, and the lines of all else that came of it. A counterattack is among those."""
        found: list[Outcome] = []
        lines: list[Told] = []
        victim, to_hit, countered = "", Told(), False
        for event in seen[1:]:
            countered |= isinstance(event, events.Attacked) and event.free is not None
            match event:
                case _ if countered or isinstance(event, _FROM_EFFECTS):
                    lines.append(tuple(self._line(event) or ()))
                case events.Attacked():
                    to_hit = self._say(summed(event.fighter, event.check))
                case events.Dodged() | events.Undodged():
                    found.append(self._dodge(event)._replace(to_hit=to_hit))
                    victim, to_hit = event.fighter, ()
                case events.Struck() if found:
                    found[-1] = found[-1]._replace(
                        damage=event.amount,
                        working=self._say(event.between(f"{working(event.parts, event.flat)} = ")),
                        by_type=tuple(filter(None, self._by_type(event))),
                        falls=not event.left,
                    )
                case Resisted(by=str()) | Afflicted(by=str()) if event.fighter == victim:
                    found[-1] = found[-1]._replace(statuses=(*found[-1].statuses, self._inflicted(event)))
                case Resisted(by=str()) | Afflicted(by=str()):
                    lines.append(tuple(self._line(event) or ()))
                case events.Reminded(table="abilities") | Reminder():
                    lines.append((Span(event.text, "reminder"),))
        return tuple(found), tuple(lines)

    def _dodge(self, event: events.Dodged | events.Undodged) -> Outcome:
        name = self._say(Who(event.fighter))
        if isinstance(event, events.Undodged):
            return Outcome(name, (Span("none", "dim"),), None, True)
        return Outcome(name, self._say(summed(event.fighter, event.check)), event.check.total, event.hit)

    def _by_type(self, blow: events.Struck) -> Iterator[Told]:
        for part in (part for part in blow.parts if part.percent):
            kind = named(self._viewer.battle.content, "elements", part.defense)
            words = (
                f"{kind:<9} {part.percent}% of {part.base} is {part.potential}, and {part.taken}% is taken"
            )
            yield self._say(blow.between(Span(words, "dim")))
        if blow.factors:
            yield self._say(blow.between(joined(", ", list(map(factor_words, blow.factors)))))

    def _inflicted(self, event: Resisted | Afflicted) -> tuple[Told, Told]:
        name = named(self._viewer.battle.content, "statuses", event.status)
        landed = Span(name, "status strong")
        if isinstance(event, Afflicted):
            return (), (landed,)
        roll = self._say([summed(event.fighter, event.check), f" v DC {event.dc}"])
        return roll, (Span(f"not {name}", "dim") if event.passed else landed,)


def _opens_an_action(event: Event) -> bool:
    if isinstance(event, events.Attacked):
        return event.number == 1 and event.free is None
    return isinstance(event, events.Helped | events.Spent)


def _in_the_same_turn(event: Event) -> bool:
    return not isinstance(event, events.TurnCame | RoundBegan)
