"""Reads the events of simulated fights into a Tally."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar

from tracker.analysis.decisions import PLAINLY, TARGETS, Decision
from tracker.analysis.tally import Ending, Source, Tally
from tracker.engine.core.agenda import Stride
from tracker.engine.core.battle import Battle
from tracker.engine.core.content.fields import OPPOSITE, Side
from tracker.engine.core.content.models import Content
from tracker.engine.core.encounters.events import ScriptReminder
from tracker.engine.core.events import Fell
from tracker.engine.core.narrator import Event
from tracker.engine.core.reminders import Reminder
from tracker.engine.core.state import Identity

#: Whose it is, and its content table and id. With no table, the id is a name.
Cause = tuple[str, str, str]
Readers = dict[type[Event], Callable[[Any], None]]


class BaseScorer:
    """Each system's subclass says which of its events are dice, uses, damage and reminders."""

    #: How far play goes before a side has to choose again.
    stride: ClassVar[Stride] = Stride.STEP
    #: So that a unit of effort takes about as long in every system.
    effort_of_an_event: ClassVar[int] = 1

    def __init__(self, battle: Battle[Any]) -> None:
        """`battle` is the opening of all the fights."""
        self.content = battle.content
        self._opening = battle.everyone().keys()
        self._gone_before = len(battle.fight.departed)
        self._sides: dict[str, Side] = {}
        #: What each fighter is one of, as `Rat 2` is a Rat.
        self.kinds: dict[str, str] = {}
        self._meet(battle.everyone().values(), battle.content)
        self.tally = Tally()
        self.uses: dict[Cause, int] = defaultdict(int)
        self.damage: dict[Cause, int] = defaultdict(int)
        #: Damage that is nobody's doing, by whom it struck. It counts for the other side.
        self.suffered: dict[Cause, int] = defaultdict(int)
        self._fallen: set[str] = set()
        self._readers = self.readers() | {
            Reminder: self.reminded,
            ScriptReminder: self.reminded,
            Fell: lambda fell: self._fallen.add(fell.fighter),
        }

    def readers(self) -> Readers:
        raise NotImplementedError

    def decisions(self, battle: Battle[Any]) -> Iterator[Decision]:
        """What a plan could decide for the party just now."""
        kinds = {battle.kind_of(foe) for foe in battle.standing("enemies") if not foe.hidden}
        if len(kinds) > 1:
            yield TARGETS, frozenset({PLAINLY, *kinds})

    def reminded(self, reminder: Any) -> None:
        self.tally.reminders[reminder.text] += 1

    def score(self, battle: Battle[Any]) -> None:
        """Counts a fight that has ended, or that never will."""
        self._meet((one for id, one in battle.everyone().items() if id not in self._sides), battle.content)
        self._read(battle.events)
        tally, result = self.tally, battle.fight.result
        ending: Ending = (result.winner or "draw") if result else "endless"
        tally.fights += 1
        tally.effort += len(battle.events) * self.effort_of_an_event
        tally.endings[ending] += 1
        if result:
            tally.rounds[battle.fight.round] += 1
        for fighter in battle.fighters:
            if fighter.id not in self._opening:
                tally.arrivals[fighter.id, [*fighter.former_names, fighter.name][0], fighter.side] += 1
            tally.falls[fighter.id] += not fighter.hp or fighter.id in self._fallen
            tally.dealt[fighter.id] += fighter.dealt
            tally.taken[fighter.id] += fighter.taken
        for gone in battle.fight.departed[self._gone_before :]:
            tally.dealt[gone.id] += gone.dealt
            tally.taken[gone.id] += gone.taken
        self._fallen.clear()

    def finish(self) -> Tally:
        """The tally, with what each side used under its name."""
        for cause, count in self.uses.items():
            self.tally.uses[self._source(cause)] += count
        for cause, amount in self.damage.items():
            self.tally.damage[self._source(cause)] += amount
        for cause, amount in self.suffered.items():
            side, name = self._source(cause)
            self.tally.damage[OPPOSITE[side], name] += amount
        return self.tally

    def _meet(self, fighters: Iterable[Identity], content: Content) -> None:
        for one in fighters:
            self._sides[one.id], self.kinds[one.id] = one.side, content.roster[one.origin].name

    def _read(self, events: list[Event]) -> None:
        readers = self._readers
        for event in events:
            if type(event) in readers:
                readers[type(event)](event)

    def _source(self, cause: Cause) -> Source:
        fighter, table, id = cause
        entry = self.content.table(table).get(id) if table else None
        return self._sides[fighter], entry.name if entry else id
