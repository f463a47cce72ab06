"""A fight in motion: its state, its content, and what each system must say about them."""

import re
from abc import abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from tracker.engine.core.content.fields import SIDES, Side
from tracker.engine.core.content.library import Library
from tracker.engine.core.content.linker import Linker
from tracker.engine.core.content.models import Content
from tracker.engine.core.encounters.events import Headline, News, WaveBeaten
from tracker.engine.core.errors import Reason, Refusal, RuleRefusal
from tracker.engine.core.events import Ended, Fell, Healed, Note, Rose, WardAbsorbed
from tracker.engine.core.flow import Flow
from tracker.engine.core.limits import MAX_NESTING
from tracker.engine.core.narrator import Narrator
from tracker.engine.core.plan import PLAIN
from tracker.engine.core.reminders import Reminder
from tracker.engine.core.state import Fight, Fighter, Identity, Modifier, Option, Outcome, Question, Result

if TYPE_CHECKING:
    from tracker.engine.core.system import System

F = TypeVar("F", bound=Fighter)
T = TypeVar("T")
LibraryLoader = Callable[[], Library]


class Battle(Flow, Generic[F]):
    """Each system subclasses this, narrows `fight` and `content`, and keeps its rules in other files."""

    def __init__(
        self, system: "System", fight: Fight, content: Content, load_library: LibraryLoader | None = None
    ) -> None:
        super().__init__(fight)
        self.system = system
        #: `announce(moment, fighter, target, **details)` sets off effects, and `modifiers(stat, ...)` gives
        #: what they do to a stat. A system's `Effects` puts its own in place of these.
        self.announce: Callable[..., None] = lambda *_, **__: None
        self.modifiers: Callable[..., list[Modifier]] = lambda *_, **__: []
        self.content_watchers: list[Callable[[], None]] = []
        #: Replaced whole by `replace_content`, so caches belong on it and not on the battle.
        self.content = content
        #: Gives the campaign's library, for what the fight has not used so far.
        self.load_library: LibraryLoader = load_library or (lambda: Library(system.content, []))
        #: Whether the present command has `force` before it, and whether `free`.
        self.forced = self.free = False
        #: How the app plays the party. Only a simulation changes it.
        self.plan = PLAIN
        #: Forecasts and numbers that hold while the fight is only played. A simulation's fights share one.
        self.memo: dict[Hashable, Any] | None = None
        #: Those whose "would die" effects are running, and an end that a script has called for.
        self._falling: set[str] = set()
        self._ending: Result | None = None
        self.fighters = cast("list[F]", fight.fighters)
        self.by_id = {fighter.id: fighter for fighter in self.fighters}

    # What a system must say.

    @abstractmethod
    def create_fighter(self, spec: Any) -> F:
        """A fresh fighter as written, with its `starts_with`. The core fills in who it is."""

    @abstractmethod
    def damage_types(self) -> Mapping[str, str]:
        """The types that `damage` takes: each spelling, and the type that it means."""

    @abstractmethod
    def resisted(self, fighter: F, amount: int, kind: str) -> tuple[int, str]:
        """What typed damage comes to (below 0 if it heals), and the working, such as `4 × 1.5`."""

    # What a system may say.

    def arrange(self, encounter: Any) -> None:
        """The opening fighters are created: takes what else the encounter says, such as its floors."""

    def joined(self, fighter: F) -> None:
        """A reinforcement has been added to `fighters`. Rolls for it belong in a task."""

    def leaving(self, fighter: F) -> None:
        """A fighter has been taken out of `fighters`, which is no death."""

    def became(self, fighter: F, fresh: F, refill: bool) -> None:
        """A phase has begun: the fighter has the name and HP of `fresh`, and is to take the rest."""

    def fell(self, fighter: F, by: F | None) -> None:
        """A fighter's HP has reached 0."""

    def rose(self, fighter: F) -> None:
        """A fallen fighter has HP again."""

    def ended(self) -> None:
        """The fight has its result. Tasks queued here still run."""

    def reopened(self) -> None:
        """The fight's result has been taken back, because the fallen got up."""

    def normalize(self) -> None:
        """Brings what follows from other values into line, after a correction or a hand edit."""

    # What every system gets.

    def order(self) -> list[F]:
        return self.system.turn_order.order(self)

    def active(self) -> F | None:
        up: F | None = self.system.turn_order.active(self)
        return up

    def reorder(self, fighter: F, place: int) -> None:
        self.system.turn_order.reorder(self, fighter, place)

    def advance(self) -> None:
        self.system.turn_order.advance(self)

    def play_sensibly(self) -> None:
        self.system.policy.play(self)

    def prefer(self, question: Question) -> Option:
        return self.system.policy.prefer(self, question)

    def able(self, id: str) -> F | None:
        """That fighter, if it is here and standing."""
        fighter = self.by_id.get(id)
        return fighter if fighter and not fighter.down else None

    def standing(self, side: Side) -> list[F]:
        return [fighter for fighter in self.fighters if fighter.side == side and not fighter.down]

    def kind_of(self, fighter: Fighter) -> str:
        """What it is one of, as `Rat 2` is a Rat. It stays that through its later phases."""
        if fighter.former_names:
            return re.sub(r" [0-9]+$", "", fighter.former_names[0])
        return self.content.roster[fighter.origin].name

    def everyone(self) -> dict[str, Identity]:
        """All who are or were in the fight, by id."""
        people: list[Identity] = [*self.fighters, *self.fight.departed]
        return {one.id: one for one in people}

    def narrator(self) -> Narrator:
        """The GM's. `secrecy.narrator_for` gives any audience's."""
        return Narrator(self.everyone(), self.content)

    def note(self, text: str) -> None:
        """A line in the log for the GM alone."""
        self.emit(Note(text))

    def headline(self, news: Headline) -> None:
        self.emit(news)
        self.reminded = True

    def remind(self, fighter: F, label: str, text: str) -> None:
        """Shows the GM a sentence to apply by hand. `label` names what it stands on."""
        self.emit(Reminder(fighter.id, label, text))
        self.reminded = True

    def forbid(self, reason: str) -> None:
        """Refuses the command by a rule of the game, unless it is forced."""
        if not self.forced:
            raise RuleRefusal(reason)

    def check(self, *reasons: Reason | None) -> None:
        """Refuses the command by the first of these that holds, and that `force` does not overrule."""
        for reason in filter(None, reasons):
            if not reason.forceable:
                raise Refusal(reason.text)
            self.forbid(reason.text)

    def remembered(self, work: Callable[..., T], *about: Hashable) -> T:
        """`work(battle, *about)`, done once if there is a memo. It must depend on the content alone."""
        if self.memo is None:
            return work(self, *about)
        if (key := (work, about)) not in self.memo:
            self.memo[key] = work(self, *about)
        return cast("T", self.memo[key])

    def replace_content(self, content: Content) -> None:
        self.content = content
        for watcher in self.content_watchers:
            watcher()

    def fetch(self, table: str, word: str) -> str:
        """The id of the entry that `word` names, brought in from the library if need be."""
        if word in self.content.table(table):
            return word
        linker = Linker(self.load_library(), self.content)
        try:
            id = linker.resolve(table, word)
        except ValueError as error:
            raise Refusal(str(error)) from None
        if id not in self.content.table(table):
            self.replace_content(linker.finish())
        return id

    def hurt(self, fighter: F, amount: int, by: F | None = None) -> int:
        """Takes ward and HP, with the fall that may follow, and gives the HP lost. Tell of the blow first."""
        lost = fighter.hp_loss(amount)
        if fighter.ward and amount > 0:
            absorbed = min(int(amount), fighter.ward)
            fighter.ward -= absorbed
            self.emit(WardAbsorbed(fighter.id, absorbed, fighter.ward))
        if not lost:
            return 0
        fighter.hp -= lost
        fighter.taken += lost
        if by is not None:
            by.dealt += lost
        if not fighter.hp:
            self.fall(fighter, by)
        elif self.scripts.has_thresholds():
            self.unsettled = True
        return lost

    def hurt_by_hand(self, fighter: F, amount: int, kind: str | None, by: F | None) -> None:
        """The GM's `damage`, for a system in which more than the amount depends on its type."""
        self.hurt(fighter, amount, by)

    def heal(self, fighter: F, amount: int) -> int:
        """Gives HP back, tells of it, and gives the HP gained. The fallen get up."""
        was_out, gained = not fighter.hp, min(amount, fighter.max_hp - fighter.hp)
        fighter.hp += gained
        self.emit(Healed(fighter.id, gained, fighter.hp))
        if was_out and gained:
            self.rise(fighter)
        return gained

    def fall(self, fighter: F, by: F | None) -> None:
        """A fighter's HP have reached 0. A "would die" effect comes first, and may leave it standing (E5)."""
        if fighter.id in self._falling:
            return
        self.unsettled = True
        if len(self._falling) < MAX_NESTING:
            self._falling.add(fighter.id)
            self.scripts.would_fall(fighter)
            self._falling.remove(fighter.id)
        if fighter.hp:
            self.headline(News(fighter.id, "does not fall"))
            return
        self.emit(Fell(fighter.id, by.id if by else None))
        self.fell(fighter, by)
        self.scripts.fell(fighter)

    def rise(self, fighter: F) -> None:
        if fighter.id in self._falling:
            return
        self.emit(Rose(fighter.id))
        self.unsettled = True
        self.rose(fighter)

    def conclude(self, outcome: Outcome, winner: Side | None, by_fall: bool = False) -> None:
        """Ends the fight at once. A task that calls this should queue nothing."""
        fight = self.fight
        fight.result = Result(outcome, winner, by_fall, fight.agenda[:] if by_fall else [])
        fight.agenda.clear()
        self.emit(Ended(outcome, winner))
        self.ended()

    def end_soon(self, winner: Side | None) -> None:
        """Ends the fight once the present task is done, whoever is left standing."""
        self._ending = self._ending or Result("victory" if winner else "draw", winner)
        self.unsettled = True

    def judge(self) -> None:
        fight = self.fight
        if (ending := self._ending) and not fight.result:
            self.conclude(ending.outcome, ending.winner)
        self._ending = None
        if fight.phase == "setup":
            return
        left: Sequence[Side] = [side for side in SIDES if self.standing(side)]
        between_waves = bool(fight.waves) and left == ["party"]
        if fight.waves and "enemies" not in left:
            left = [*left, "enemies"]
        winner = left[0] if len(left) == 1 else None
        if fight.result and fight.result.by_fall and (len(left) == 2 or winner != fight.result.winner):
            fight.agenda[:] = fight.result.shelved
            fight.result = None
            self.emit(Note("The fight goes on.", private=False, role="heading"))
            self.reopened()
        if not fight.result and len(left) < 2:
            self.conclude("victory" if winner else "draw", winner, by_fall=True)
        if between_waves and not (fight.between_waves or fight.result):
            self.headline(WaveBeaten(fight.wave, fight.wave + len(fight.waves)))
            self.system.turn_order.cut_short(self)
        fight.between_waves = between_waves
