"""When an open fight tells its party's sheet anything, and in which campaign.

Copies of a save are one fight to the sheet. The copy that agrees with the sheet can take its result
back or change it; any other changes it only by a new ending, and never by being looked at.
"""

import os
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

from tracker.engine.core.carryover.packing import is_settled, outcome
from tracker.engine.core.carryover.results import FightResult, same_outcome
from tracker.engine.core.errors import FileError
from tracker.engine.core.state import Carryover
from tracker.storage import parties, pending_results
from tracker.storage.campaign import Campaign
from tracker.storage.record import Record
from tracker.storage.sheet_files import sheet_path


def campaign_of(save: Path, started_in: str, present: Campaign) -> Campaign:
    """The campaign that has the save in its `saves/`; else the one where it began; else the present one."""
    folders = [folder.parent for folder in save.parents if folder.name == "saves"]
    if started_in:
        folders.append((save.parent / started_in).resolve())
    for folder in folders:
        if folder == present.folder:
            break
        if (folder / "content").is_dir() or (folder / "saves" / "parties").is_dir():
            return Campaign(folder)
    return present


class PartyLink:
    """Each method gives what the GM should hear."""

    def __init__(self, record: Record, campaign: Campaign) -> None:
        self._record, self._present = record, campaign
        #: What the fight had to tell when it was last asked.
        self._told = self._result()
        self._unposted: FightResult | None = None
        #: Whether the sheet has still to take in something from this fight.
        self.behind = False
        self._is_new = record.step == 0
        self._on_sheet = self._results_on_sheet()
        self._said: set[str] = set()

    @property
    def campaign(self) -> Campaign:
        """Where the party's sheet is."""
        path = self._record.path
        return campaign_of(path, self._record.campaign, self._present) if path else self._present

    def moving_to(self, save: Path) -> None:
        """Lets the save find its campaign from a folder outside it."""
        if self._record.battle.fight.party:
            folder = self.campaign.folder
            with suppress(ValueError):  # Windows has no way from one drive to another
                folder = Path(os.path.relpath(folder, save.parent))
            self._record.campaign = folder.as_posix()

    def opened(self, notices: list[str]) -> list[str]:
        """Sends a result that the fight died before sending. `notices` are not given a second time."""
        self._said.update(notices)
        if not (self._reports and self._told.over):
            return []
        try:
            last = parties.last_heard(self.campaign, self._record)
        except FileError:
            return []
        if last is None:
            missing = self._began_here()
        else:
            is_behind = last.save == self._told.save and last.step < self._told.step
            missing = is_behind and not _agree(last, self._told)
        if not missing:
            return []
        return ["The party's sheet lacked this fight's result, and is given it.", *self._send(self._told)]

    def changed(self, by_new_step: bool) -> list[str]:
        """After a step, or an undo, redo or jump."""
        if self._record.battle.fight.camp:
            had, self._on_sheet = self._on_sheet, self._results_on_sheet()
            return [
                f"The result of {name} is taken back from the sheet."
                for id, name in had.items()
                if id not in self._on_sheet
            ]
        if not self._reports:
            return []
        before, self._told = self._told, self._result(self._told)
        self._told.by_new_step = by_new_step
        if (before.sent, before.over) != (self._told.sent, self._told.over):
            return self._tell(before, self._told)
        if self._is_new and by_new_step:
            # The sheet learns who set out, so that it knows them through whatever the file does next.
            with suppress(FileError):
                return self._update_sheet()
        return []

    def retry(self) -> list[str]:
        return self._send(self._unposted) if self.behind else self.changed(by_new_step=False)

    @property
    def _reports(self) -> bool:
        fight = self._record.battle.fight
        return bool(fight.party and fight.brought and self._record.path and not fight.camp)

    def _result(self, last: FightResult | None = None) -> FightResult:
        record, save = self._record, ""
        battle, fight = record.battle, record.battle.fight
        if path := record.path:
            save = f"{path.parent.name}/{path.name}"
        brought = fight.brought or Carryover()
        sent = outcome(battle)
        sent = last.sent if last and last.sent == sent else deepcopy(sent)  # few steps change it
        return FightResult(record.id, fight.name, is_settled(battle), brought, sent, save, record.step)

    def _results_on_sheet(self) -> dict[str, str]:
        return {id: one.name for id, one in self._record.battle.fight.receipts.items() if one.over}

    def _began_here(self) -> bool:
        return parties.has_met(self.campaign, self._record)

    def _tell(self, before: FightResult, now: FightResult) -> list[str]:
        by_new_step = now.by_new_step
        try:
            last = self._unposted or parties.last_heard(self.campaign, self._record)
        except FileError:
            last = before
        if last is None:
            return self._send(now) if by_new_step or self._is_new or self._began_here() else []
        if _agree(last, before):
            said = []
            if last.over and not now.over:
                said = ["This fight's result is taken back from the party's sheet, until it ends again."]
            elif now.over and not by_new_step:
                said = ["The party's sheet has the fight's result as it stands at this step."]
            return said + self._send(now)
        if now.over and by_new_step:
            replaced = "This ending takes the place of the one that the party's sheet had from this fight."
            return ([replaced] if last.over else []) + self._send(now)
        if _agree(last, now) or not last.over:
            return self._send(now) if by_new_step else []
        return self._once(["The party's sheet keeps the result that it has from another copy of this fight."])

    def _send(self, result: FightResult | None) -> list[str]:
        self._record.wait_for_disk()  # the sheet hears of no step that a crash could undo
        battle, was_behind = self._record.battle, self.behind
        try:
            self._unposted, self.behind = result, True
            if result:
                sheet = sheet_path(self.campaign, battle.system, battle.fight.party or "")
                pending_results.post(sheet, result)
            self._unposted = None
            news = self._update_sheet()
        except FileError as error:
            return [] if was_behind else [f"The party's sheet has not had this fight's result yet. {error}"]
        self.behind = False
        return news

    def _update_sheet(self) -> list[str]:
        self._record.wait_for_disk()
        is_new, self._is_new = self._is_new, False
        sheet, news = parties.update_sheet(self.campaign, self._record.battle, is_new)
        if sheet != self._record.sheet:
            self._record.sheet = sheet
            self._record.save()
        return [line for line in news if line not in self._said]

    def _once(self, lines: list[str]) -> list[str]:
        new = [line for line in lines if line not in self._said]
        self._said.update(new)
        return new


def _agree(last: FightResult, result: FightResult) -> bool:
    if not last.save and last.over:  # format 1 carried more out of a fight, so only this can be compared
        return result.over
    return same_outcome(last.sent, result.sent, result.brought)
