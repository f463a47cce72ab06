"""Which file is a party's sheet. It stays where it is when the party's id changes."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tracker.engine.core.content.linker import Linker
from tracker.engine.core.errors import FileError
from tracker.engine.core.system import System
from tracker.engine.core.words import fold
from tracker.storage.cache import read_cached
from tracker.storage.campaign import Campaign, toml_files
from tracker.storage.files import file_stem, unused_paths
from tracker.storage.resume import load


class _Orphan(NamedTuple):
    """A sheet whose party is gone, and which may be that of another party, under a new id."""

    path: Path
    party: str
    #: Whether the two have most of their members in common.
    is_alike: bool


def sheet_path(campaign: Campaign, system: System, party: str) -> Path:
    """The party's own sheet; else the one that it had under another id; else where a new one goes."""
    folder = _folder(campaign, system)
    usual = folder / f"{file_stem(party)}.toml"
    ids = _ids_of(usual)
    if usual.exists() and ids[:1] in ([], [party]):  # a damaged sheet is reported, not passed over
        return usual
    sheets = {path: _ids_of(path) for path in toml_files(folder)}
    if own := next((path for path in sheets if sheets[path][:1] == [party]), None):
        return own
    if not is_written(campaign, system, party):
        return next((path for path in sheets if party in sheets[path]), usual)
    alike = [one.path for one in _orphans(campaign, system, party) if one.is_alike]
    # A party whose file cannot be read only seems to be gone.
    if len(alike) == 1 and not campaign.content_files.unreadable:
        return alike[0]
    if ids and fold(ids[0]) != fold(party):
        return next(unused_paths(folder, party))
    return usual


def is_written(campaign: Campaign, system: System, party: str) -> bool:
    """Whether the campaign has a party with just that id."""
    draft = campaign.library(system).find("parties", party)
    return draft is not None and fold(draft.id) == fold(party)


def left_behind(campaign: Campaign, system: System, party: str) -> list[str]:
    """For a party with no sheet, a word on each that may have been meant for it."""
    return [
        f'The party "{party}" has no sheet yet. {one.path.name} is the sheet of '
        f'"{one.party}", which no readable file has. If they are one party, give it that id again.'
        for one in _orphans(campaign, system, party)
    ]


def _folder(campaign: Campaign, system: System) -> Path:
    return campaign.saves / "parties" / system.name


def _ids_of(sheet: Path) -> list[str]:
    """Its party's id and then the former ones; none if it cannot be read."""
    with suppress(FileError, KeyError, TypeError):
        fight = read_cached(sheet).data["fight"]
        return [str(id) for id in (fight["party"], *fight.get("former_parties", ()))]
    return []


def _orphans(campaign: Campaign, system: System, party: str) -> Iterator[_Orphan]:
    for path in toml_files(_folder(campaign, system)):
        ids = _ids_of(path)
        if ids and not is_written(campaign, system, ids[0]):
            with suppress(FileError, KeyError, ValueError):
                linker = Linker(campaign.library(system))
                id = linker.resolve("parties", party)
                now = linker.finish().parties[id].fighters
                was = load(path, campaign).battle.content.parties[ids[0]].fighters
                shared = {fold(one.name) for one in now} & {fold(one.name) for one in was}
                yield _Orphan(path, ids[0], 2 * len(shared) > max(len(now), len(was)))
