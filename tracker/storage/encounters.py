"""Starting a fight from a prepared encounter, which is only ever read."""

import secrets
from pathlib import Path
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.content.library import Source
from tracker.engine.core.errors import FileError
from tracker.engine.core.opening import Prepared, prepare
from tracker.engine.core.words import plain, title
from tracker.engine.systems import system_of
from tracker.storage.campaign import Campaign
from tracker.storage.files import refuse
from tracker.storage.parties import read_sheet
from tracker.storage.resume import library_loaders


def read_encounter(source: Source, campaign: Campaign) -> Prepared:
    """Raises FileError with all that is wrong in it, and in the content that it uses."""
    system = system_of(source)
    unreadable = campaign.content_files.unreadable
    try:
        prepared = prepare(system, source, campaign.library(system))
    except FileError as error:
        raise FileError([*error.problems, *unreadable]) from None
    if not source.is_encounter:
        raise refuse(Path(source.file), "It is not an encounter: it has no [[fighters]] and no party.")
    prepared.warnings.extend(unreadable)
    return prepared


def open_encounter(
    source: Source, campaign: Campaign, seed: int | None = None
) -> tuple[Battle[Any], list[str]]:
    """A fight in setup, with its party as the last fight left it, and what the GM should hear."""
    prepared = read_encounter(source, campaign)
    system = prepared.system
    carryover, news = read_sheet(campaign, system, prepared.encounter.party, prepared.content)
    seed = secrets.randbits(32) if seed is None else seed
    battle = prepared.open(seed, library_loaders(campaign)(system), carryover)
    battle.fight.name = battle.fight.name or plain(title(Path(source.file).stem))[:100]
    return battle, [*map(str, prepared.warnings_for(battle)), *news]
