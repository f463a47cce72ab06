"""A party's sheet: the app's own save of what the party carries from fight to fight."""

import secrets
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.carryover.following import follow
from tracker.engine.core.carryover.packing import pack
from tracker.engine.core.carryover.results import FightResult, deliver, last_result
from tracker.engine.core.content.library import Library, Source
from tracker.engine.core.content.linker import Linker
from tracker.engine.core.content.models import Content
from tracker.engine.core.errors import FileError
from tracker.engine.core.opening import prepare
from tracker.engine.core.state import Carryover
from tracker.engine.core.system import System
from tracker.storage import pending_results
from tracker.storage.campaign import Campaign
from tracker.storage.files import refuse
from tracker.storage.lock import Lock
from tracker.storage.record import Record
from tracker.storage.resume import library_loaders, load, resume
from tracker.storage.sheet_files import is_written, left_behind, sheet_path


def carryover_of(campaign: Campaign, system: System, party: str | None) -> Carryover | None:
    """What a party would bring to a fight now."""
    return read_sheet(campaign, system, party)[0]


def read_sheet(
    campaign: Campaign, system: System, party: str | None, spare: Content | None = None
) -> tuple[Carryover | None, list[str]]:
    """That, and the news that opening its sheet would bring. Nothing is written.

    `spare` has the party in case the campaign does not, as when an encounter from elsewhere defines it.
    """
    if party is None:
        return None, []
    if not (path := sheet_path(campaign, system, party)).exists():
        return None, left_behind(campaign, system, party)
    sheet, news = load(path, campaign).battle, list[str]()
    with suppress(FileError):
        sheet, news = _followed(campaign, sheet, party, spare)
    for result in pending_results.waiting(path):
        news += deliver(sheet, result) or []
    return pack(sheet), news


def open_sheet(campaign: Campaign, system: System, party: str) -> tuple[Record, list[str]]:
    """The sheet, brought up to date with the party's file and with the results that wait for it."""
    fresh = _create(campaign, system, party, campaign.library(system))
    party = fresh.fight.party or party
    if (path := sheet_path(campaign, system, party)).exists():
        record, notices = resume(path, campaign)
    else:
        notices, record = left_behind(campaign, system, party), _begin(fresh, path)
    return record, notices + _bring_up_to_date(campaign, record, party)


def update_sheet(campaign: Campaign, fight: Battle[Any], is_new: bool) -> tuple[str, list[str]]:
    """Opens and closes the sheet of a fight's party, and gives its id and the news. Raises FileError.

    The fight's own copy of the party makes the sheet if there is none, so that it knows the members.
    """
    system, party = fight.system, fight.fight.party or ""
    if (path := sheet_path(campaign, system, party)).exists():
        record, _ = resume(path, campaign)
    else:
        library = campaign.library(system).above(_tables_of(fight.content))
        record = _begin(_create(campaign, system, party, library, fight.fight.brought), path)
    with closing(record):
        news = _bring_up_to_date(campaign, record, party, fight.content if is_new else None)
        if record.unsaved:
            raise refuse(path, f"It cannot be saved: {record.unsaved}.")
    return record.id, news


def last_heard(campaign: Campaign, fight: Record) -> FightResult | None:
    """What the sheet has had, or is about to have, from a fight or any copy of it. Raises FileError."""
    battle = fight.battle
    path = sheet_path(campaign, battle.system, battle.fight.party or "")
    for result in pending_results.waiting(path):
        if result.fight_id == fight.id:
            return result
    if not path.exists():
        return None
    return last_result(load(path, campaign).battle, fight.id, battle.fight.brought or Carryover())


def has_met(campaign: Campaign, fight: Record) -> bool:
    """Whether this campaign's sheet is the one that a fight has been reporting to."""
    path = sheet_path(campaign, fight.battle.system, fight.battle.fight.party or "")
    with suppress(FileError):
        return bool(fight.sheet) and load(path, campaign).id == fight.sheet
    return False


def _bring_up_to_date(
    campaign: Campaign, record: Record, party: str, spare: Content | None = None
) -> list[str]:
    """The file comes first, so that a result counts on top of an edit and is never overruled unseen."""
    assert record.path is not None
    news: list[str] = []
    with suppress(FileError):  # a mistake in the party's file must not keep a result out
        sheet, news = _followed(campaign, record.battle, party, spare)
        if sheet is not record.battle:
            record.commit(sheet, "(the party's file)")
    for result in pending_results.waiting(record.path):
        if (told := deliver(record.battle, result)) is not None:
            news += told
            record.commit(record.battle, f"({result.name})")
        if not record.unsaved:
            pending_results.discard(record.path, result)
    return news


def _followed(
    campaign: Campaign, old: Battle[Any], party: str, spare: Content | None
) -> tuple[Battle[Any], list[str]]:
    """The sheet as the campaign's files have the party now, or `old` if they have not changed."""
    system = old.system
    # An entry that has been deleted from the campaign stays on the sheet.
    kept = [[_tables_of(content)] for content in (spare, old.content) if content]
    library = Library(system.content, [*campaign.library(system).levels, *kept])
    # A fight that began under a former id does not take the sheet back to it.
    has_new_id = party != old.fight.party and is_written(campaign, system, party)
    if not has_new_id and _is_current(old.content, library):
        return old, []
    new = _create(campaign, system, party if has_new_id else old.fight.party or "", library)
    usual, new.load_library = new.load_library, lambda: library
    news = follow(old, new)
    new.load_library = usual
    return (new, news) if has_new_id or _outdates(new.content, old.content) else (old, [])


def _begin(sheet: Battle[Any], path: Path) -> Record:
    record = Record.begin(sheet)
    record.keep_at(Lock(path))
    return record


def _create(
    campaign: Campaign, system: System, party: str, library: Library, carryover: Carryover | None = None
) -> Battle[Any]:
    prepared = prepare(system, Source("party", {"party": party}), library)
    battle = prepared.open(secrets.randbits(32), library_loaders(campaign)(system), carryover, camp=True)
    battle.fight.name = prepared.content.parties[battle.fight.party or ""].name
    return battle


def _tables_of(content: Content) -> Source:
    written = content.written()
    return Source("", {table: written[table] for table in content.tables() if table in written})


def _is_current(held: Content, library: Library) -> bool:
    """A quick look, as every fight with a party begins with one."""
    linker = Linker(library)
    for table in held.tables():
        for id in held.table(table):
            linker.resolve(table, id)
    try:
        return not _outdates(linker.finish(), held)
    except FileError:
        return False


def _outdates(fresh: Content, held: Content) -> bool:
    tables = ((fresh.table(name), held.table(name)) for name in fresh.tables())
    return any(
        id in old and old[id].written() != entry.written() for new, old in tables for id, entry in new.items()
    )
