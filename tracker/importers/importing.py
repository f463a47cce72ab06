"""An import from end to end: find the files, read them, review what came in, and write it."""

from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path

from tracker.engine.core.errors import FileError, Problem
from tracker.engine.core.words import fold, unknown
from tracker.engine.systems import system_named
from tracker.importers.batch import Batch, Table
from tracker.importers.destination import Destination
from tracker.importers.fultimator.exports import parse_export, read_characters
from tracker.importers.ledger import digest
from tracker.importers.report import Location, Report
from tracker.importers.review import review
from tracker.importers.ruina.documents import Document, read_document
from tracker.importers.ruina.mods import read_mods
from tracker.importers.sheets.cards import headed, read_sheet
from tracker.importers.sheets.grids import read_text, read_workbook
from tracker.importers.survey import Found, survey
from tracker.storage.campaign import Campaign
from tracker.storage.files import read_bytes, refuse

#: Hears how much is done, from 0 to 1, and what is being done.
Progress = Callable[[float, str], None]
_READ, _REVIEWED = 0.4, 0.85
_SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")


def usual_folder(campaign: Campaign) -> Path:
    return campaign.content / "imported"


def parties(campaign: Campaign) -> dict[str, str]:
    """The names of the parties that a stage can be played against, by id, the GM's own first."""
    return campaign.library(system_named("clash")).names("parties")


def import_files(
    paths: Sequence[Path],
    out: Path,
    campaign: Campaign,
    party: str | None = None,
    progress: Progress = lambda share, doing: None,
) -> Report:
    """Raises FileError only if `out` or `party` is at fault; all else is in the report.

    `progress` is last called before anything is written, so it can stop the import by raising.
    """
    report = Report(out)
    if party and not campaign.library(system_named("clash")).find("parties", party):
        raise FileError([Problem("", "--party", unknown("party", party, parties(campaign)))])
    if out.exists() and not out.is_dir():
        raise refuse(out, "It is a file. Give a folder to import into.")
    destination = Destination(campaign, report)
    files = _find(paths, report)
    documents: list[Document] = []
    for number, found in enumerate(files):
        progress(_READ * number / len(files), f"Reading {found.path.name}")
        documents += _read(found, destination)
    read_mods(documents, destination, lambda batch: _opponents(campaign, party, batch))
    batches = [batch for batch in destination.batches if batch.tables]
    _review(batches, destination, campaign, progress)
    progress(_REVIEWED, "Writing")
    destination.write()
    campaign.refresh()
    _conclude(paths, documents, destination)
    return report


def _find(paths: Sequence[Path], report: Report) -> list[Found]:
    files: dict[Path, Found] = {}
    for path in paths:
        try:
            for found in survey(path, report):
                files.setdefault(found.path.resolve(), found)
        except FileError as error:
            report.errors += error.problems
    return list(files.values())


def _read(found: Found, destination: Destination) -> list[Document]:
    """Reads a file that stands by itself. XML is only parsed: a mod's files need each other."""
    path, report = found.path, destination.report
    location = Location(report, path)
    try:
        data = read_bytes(path)
        if found.shape == "xml":
            return read_document(data, location, found.given)
        if found.shape == "json":
            characters = parse_export(data, location)
            read_characters(characters, destination.open(path, path.stem, "zones", digest(data)))
            return []
        grids = read_workbook(data, path) if found.shape == "workbook" else [read_text(data, location)]
        sheets = headed(grids, location)
        batch = destination.open(path, path.stem, "clash", digest(data))
        for grid, columns in sheets:
            read_sheet(grid, columns, batch)
    except FileError as error:
        if path == found.given:
            report.errors += error.problems
        elif found.shape == "text" and path.suffix.lower() not in _SHEET_SUFFIXES:
            location.note("unused", error.problems[0].message)  # a README, or a licence
        else:
            report.refuse(error)
    return []


def _opponents(campaign: Campaign, chosen: str | None, batch: Batch) -> Table:
    """The keys that set a stage against a party: the one chosen now or before, or else the first."""
    library = campaign.library(batch.system)
    wishes = filter(None, [chosen, batch.account.party, *parties(campaign)])
    found = next(filter(None, (library.find("parties", wish) for wish in wishes)), None)
    if found is None:
        batch.location.note(
            "missing", "There is no party to set its stages against. Add one to each encounter."
        )
        return {}
    party = batch.account.party = found.id
    batch.location.report.party = found.name
    fights = [file for file in campaign.encounters() if fold(str(file.get("party"))) == fold(party)]
    floors = (library.find("floors", str(file.get("floor") or "")) for file in fights)
    return {"party": party, "floor": next((floor.id for floor in floors if floor), None)}


def _review(batches: list[Batch], destination: Destination, campaign: Campaign, progress: Progress) -> None:
    total, done = sum(len(table) for batch in batches for table in batch.tables.values()), count()

    def tick() -> None:
        if (number := next(done)) % 20 == 0:
            progress(_READ + (_REVIEWED - _READ) * min(1, number / total), "Reading the effects")

    for system in dict.fromkeys(batch.system.name for batch in batches):
        try:
            review([batch for batch in batches if batch.system.name == system], destination, campaign, tick)
        except FileError as error:
            destination.report.errors += error.problems


def _conclude(paths: Sequence[Path], documents: list[Document], to: Destination) -> None:
    report = to.report
    fruitful = {batch.location.file.resolve() for batch in to.batches if batch.tables}
    fruitful |= {document.location.file.resolve() for document in documents if report.counts}
    blamed = {error.file for error in report.errors}
    for path in (path for path in paths if str(path) not in blamed):
        if not any(file.is_relative_to(path.resolve()) for file in fruitful):
            report.errors.append(Problem(str(path), "", "Nothing in it could be imported."))
