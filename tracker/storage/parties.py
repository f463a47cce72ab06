"""A party's sheet: the app's own save of what the party carries from fight to fight."""

import secrets
from contextlib import closing
from pathlib import Path
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.carryover import deliver, pack
from tracker.engine.core.content.library import Library, Source
from tracker.engine.core.content.models import Content
from tracker.engine.core.opening import prepare
from tracker.engine.core.state import Carryover
from tracker.engine.core.system import System
from tracker.storage import pending_results
from tracker.storage.campaign import Campaign
from tracker.storage.files import file_stem, refuse
from tracker.storage.lock import Lock
from tracker.storage.record import Record
from tracker.storage.resume import load, resume, shelf_of


def sheet_path(campaign: Campaign, system: System, party: str) -> Path:
    return campaign.saves / "parties" / system.name / f"{file_stem(party)}.toml"


def carryover_of(campaign: Campaign, system: System, party: str | None) -> Carryover | None:
    """What a party would bring to a fight now."""
    if party is None or not (path := sheet_path(campaign, system, party)).exists():
        return None
    sheet = load(path, campaign).battle
    for pending in pending_results.waiting(path):
        deliver(sheet, pending.fight_id, pending.brought, pending.sent)
    return pack(sheet)


def open_sheet(campaign: Campaign, system: System, party: str) -> tuple[Record, list[str]]:
    """The sheet, brought up to date with the party as it is written now."""
    fresh = _create(campaign, system, party, campaign.library(system), None)
    record, notices = _open(campaign, fresh)
    if _outdates(fresh.content, record.battle.content):
        _recreate(campaign, record, campaign.library(system))
    _take_in(record)
    return record, notices


def report(campaign: Campaign, fight: Record, sent: Carryover) -> None:
    """Tells a fight's outcome to its party's sheet. Raises FileError if the sheet cannot take it."""
    battle = fight.battle
    system, party, brought = battle.system, battle.fight.party, battle.fight.brought
    assert party is not None and brought is not None
    pending = pending_results.PendingResult(
        fight.id, battle.fight.name, bool(battle.fight.result), brought, sent
    )
    pending_results.post(sheet_path(campaign, system, party), pending)
    # The fight's own copy of the party serves even if the prepared one is gone.
    tables = {table: entries for table, entries in battle.content.written().items() if table in system.tables}
    library = campaign.library(system).above(Source("", tables))
    record, _ = _open(campaign, _create(campaign, system, party, library, brought))
    with closing(record):
        listed = {None, *(fighter.member for fighter in record.battle.fighters)}
        if any(fighter.member not in listed for fighter in battle.fighters):
            _recreate(campaign, record, library)
        _take_in(record)
        if record.unsaved and record.path:
            raise refuse(record.path, f"It cannot be saved: {record.unsaved}.")


def _take_in(record: Record) -> None:
    assert record.path is not None
    for pending in pending_results.waiting(record.path):
        if deliver(record.battle, pending.fight_id, pending.brought, pending.sent):
            what = "The party is back from" if pending.over else "The sheet is brought into step with"
            record.battle.note(f"{what} {pending.name}.")
            record.commit(record.battle, f"({pending.name})")
        if not record.unsaved:
            pending_results.discard(record.path, pending)


def _open(campaign: Campaign, fresh: Battle[Any]) -> tuple[Record, list[str]]:
    path = sheet_path(campaign, fresh.system, fresh.fight.party or "")
    if path.exists():
        return resume(path, campaign)
    record = Record.begin(fresh)
    record.keep_at(Lock(path))
    return record, []


def _create(
    campaign: Campaign, system: System, party: str, library: Library, carryover: Carryover | None
) -> Battle[Any]:
    prepared = prepare(system, Source("party", {"party": party}), library)
    battle = prepared.open(secrets.randbits(32), shelf_of(campaign)(system), carryover, camp=True)
    battle.fight.name = prepared.content.parties[battle.fight.party or ""].name
    return battle


def _recreate(campaign: Campaign, record: Record, library: Library) -> None:
    old = record.battle
    battle = _create(campaign, old.system, old.fight.party or "", library, pack(old))
    battle.fight.receipts, battle.fight.chance = old.fight.receipts, old.fight.chance
    battle.fight.rules = old.fight.rules
    battle.note("The party's file has changed, and the sheet follows it.")
    record.commit(battle, "(the party's file)")


def _outdates(fresh: Content, held: Content) -> bool:
    tables = ((fresh.table(name), held.table(name)) for name in fresh.tables())
    return any(
        id in old and old[id].written() != entry.written() for new, old in tables for id, entry in new.items()
    )
