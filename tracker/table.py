"""An open fight: apply a command, save, undo. It is the one door for the app and the command line."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Self

from tracker.engine.core.battle import Battle
from tracker.engine.core.command import Refresh, Restore, Retake, Travel, perform, split
from tracker.engine.core.content.library import Source
from tracker.engine.core.errors import FileError, Refusal
from tracker.engine.core.events import Note
from tracker.engine.core.narrator import Event, text_of
from tracker.engine.core.refresh import refresh
from tracker.engine.core.report import fight_report
from tracker.engine.core.secrecy import Audience
from tracker.engine.core.system import System
from tracker.engine.core.view import View
from tracker.engine.core.viewer import view
from tracker.engine.core.words import counted, fold, plain
from tracker.storage import parties
from tracker.storage.campaign import Campaign
from tracker.storage.encounters import open_encounter
from tracker.storage.files import read_source, refuse, unused_paths
from tracker.storage.history import Step
from tracker.storage.lock import InUse, Lock
from tracker.storage.party_link import PartyLink
from tracker.storage.record import Record, history_path
from tracker.storage.resume import look_at, recover, resume
from tracker.storage.saves import is_save

#: The commands that only play the fight, as a simulation does. Any other may change what a memo rests on.
_PLAYING = {"next", "die", "round", "auto", "attack", "use", "cast", "guard", "turn", "roll", "pick"}
_PLAYING |= {"accept", "damage", "heal"}


class Table:
    def __init__(self, record: Record, campaign: Campaign, notices: Sequence[str] = ()) -> None:
        self.record = record
        self.campaign = campaign
        self._viewed, self._views = (record.battle, record.step), dict[Audience, View[Any]]()
        #: Warnings for whoever shows them, and empties the list.
        self.notices = list(notices)
        self.party = PartyLink(record, campaign)
        self.notices += self.party.opened(self.notices)

    @classmethod
    def open(cls, path: Path, campaign: Campaign, seed: int | None = None) -> Self:
        """Resumes a save in place, or starts an encounter, which is in memory until `save_as`."""
        campaign.refresh_if_changed()
        path = campaign.locate(path)
        if not history_path(path).exists() and not is_save(source := read_source(path)):
            return cls.start(source, campaign, seed)
        record, notices = resume(path, campaign)
        return cls(record, campaign, notices)

    @classmethod
    def start(cls, encounter: Source, campaign: Campaign, seed: int | None = None) -> Self:
        battle, warnings = open_encounter(encounter, campaign, seed)
        record = Record.begin(battle)
        record.encounter = campaign.reference_to(Path(encounter.file))
        return cls(record, campaign, warnings)

    @classmethod
    def watch(cls, path: Path, campaign: Campaign) -> Self:
        """A save as it stands, to be read while another copy of the app may be writing it."""
        return cls(look_at(campaign.locate(path), campaign), campaign)

    @classmethod
    def recover(cls, path: Path, campaign: Campaign) -> Self:
        return cls(recover(path, campaign), campaign)

    @classmethod
    def party_sheet(cls, system: System, party: str, campaign: Campaign) -> Self:
        record, notices = parties.open_sheet(campaign, system, party)
        return cls(record, campaign, notices)

    @property
    def battle(self) -> Battle[Any]:
        """Another object after each undo and refusal: do not hold on to it."""
        return self.record.battle

    def state(self) -> dict[str, Any]:
        return fight_report(self.battle)

    def view(self, audience: Audience) -> View[Any]:
        """The fight as that audience may know it. It is made once for each step."""
        battle, step = self._viewed
        if battle is not self.battle or step != self.record.step:
            self._viewed, self._views = (self.battle, self.record.step), {}
        if audience not in self._views:
            self._views[audience] = view(self.battle, audience, self.steps_back)
        return self._views[audience]

    def steps_back(self) -> Iterator[Step]:
        """The log, newest step first."""
        return self.record.history.back_from(self.record.step)

    def apply(self, line: str) -> list[str]:
        """Carries out a command as `do` does, and gives its lines of the log."""
        events = self.do(line)
        return [text_of(line) for line in self.battle.narrator().lines(events)]

    def do(self, line: str) -> Sequence[Event]:
        """Carries out a command as one step, and saves. Raises Refusal, having changed nothing."""
        record, command = self.record, plain(" ".join(split(line)))
        answering, content = self._continued_step(command), self.battle.content
        if fold(command.partition(" ")[0]) not in _PLAYING:
            self.battle.memo = None
        try:
            match request := perform(self.battle, line):
                case Travel() as travel:
                    events = self._travel(travel)
                case Retake() as retake:
                    events = self._retake(retake, command)
                case Restore() as restore:
                    events = self._restore(restore)
                case Refresh(forced):
                    refresh(self.battle, self._encounter(), forced)
                    self.battle.settle()
                    events = record.commit(self.battle, command).events
                case None:
                    events = record.commit(self.battle, command, answering).events
        except FileError as error:
            record.roll_back()
            raise Refusal(str(error)) from None
        except BaseException:
            record.roll_back()
            raise
        if self.battle.memo is None or self.battle.content is not content:
            # The answer to a question is the rest of the command that asked it.
            self.battle.memo = None if self.battle.fight.question else {}
        self.notices += self.party.changed(by_new_step=not isinstance(request, Travel | Restore))
        return events

    def save_as(self, path: Path) -> None:
        """Goes on in a new save, with the whole history. It never takes the place of another file."""
        path = path.resolve()
        if path == self.record.path:
            return
        if path.is_dir() or (path.exists() and path.stat().st_size):
            raise refuse(path, "It exists already, and is never written over. Choose another name.")
        lock = Lock(path)
        self.party.moving_to(path)
        self.record.keep_at(lock)

    def save_anew(self) -> None:
        """Gives a fight that is only in memory a save of its own in the campaign."""
        for path in unused_paths(self.campaign.saves, self.battle.fight.name):
            try:
                self.save_as(path)
            except InUse:
                continue
            return

    @property
    def behind(self) -> bool:
        """Whether the last step, or the result that its party should have, is still to be written."""
        return self.record.unsaved is not None or self.party.behind

    def retry_saving(self) -> None:
        if self.record.unsaved:
            self.record.save()
        self.notices += self.party.retry()

    def close(self) -> None:
        self.retry_saving()
        self.record.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _continued_step(self, command: str) -> int | None:
        """An answer carries on the command that asked, so a retake starts from that one."""
        if self.battle.fight.question and fold(command.partition(" ")[0]) in ("roll", "pick"):
            return next((step.origin for step in self.steps_back()), None)
        return None

    def _travel(self, travel: Travel) -> Sequence[Event]:
        record = self.record
        here, span = record.step, record.history.span()
        there = min(max(here + travel.by, span[0]), span[-1]) if travel.to is None else travel.to
        if there not in span:
            raise Refusal(f"The history has steps {span[0]} to {span[-1]}.")
        if there == here and travel.to is None:
            raise Refusal(f"There is nothing to {'undo' if travel.by < 0 else 'redo'}.")
        far = abs(there - here)
        what = record.history.step(max(here, there)).command if far == 1 else counted(far, "step")
        record.move_to(there)
        return [Note(f"{'Undone' if there < here else 'Redone'}: {what}")]

    def _restore(self, restore: Restore) -> Sequence[Event]:
        branches = self.record.history.branches()
        if not branches:
            raise Refusal("No steps have been left behind. `redo` brings back those that were only undone.")
        if restore.which > len(branches):
            raise Refusal(f"Steps have been left behind {counted(len(branches), 'time')}.")
        branch = branches[restore.which - 1]
        self.record.move_to(branch.last, branch.id)
        return [Note(f"Restored: step {branch.last}. `restore` again goes back to where you were.")]

    def _encounter(self) -> Source | None:
        """The file that the fight was started from, as it is now, with the rest of the campaign."""
        self.campaign.refresh_if_changed()
        return self.campaign.encounter_of(self.record.encounter, self.battle.system, self.battle.fight.name)

    def _retake(self, retake: Retake, command: str) -> Sequence[Event]:
        record = self.record
        first = record.history.step(record.history.step(record.step).origin)
        while retake.past_rolls and fold(first.command.partition(" ")[0]) == "roll":
            first = record.history.step(record.history.step(first.number - 1).origin)
        if first.number - 1 not in record.history.span() or first.command.startswith(("(", "refresh")):
            raise Refusal("There is no step to take again.")
        before = record.at(first.number - 1)
        before.replace_content(self.battle.content)
        before.events += self.battle.events  # such as the seat that asked for it
        retake.prepare(before)
        perform(before, first.command)
        return record.commit(before, command, first.number).events
