"""An import from end to end: find the files, read them, review what came in, and write it."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from pathlib import Path

from tracker.engine.core.errors import FileError, Problem
from tracker.engine.core.words import fold, unknown
from tracker.engine.systems import system_named
from tracker.importers.archives import json_files
from tracker.importers.batch import Batch, TomlTable
from tracker.importers.destination import Destination
from tracker.importers.discovery import InputFile, find_files
from tracker.importers.fultimator.exports import parse_exports, read_characters
from tracker.importers.ledger import digest
from tracker.importers.report import Location, Report
from tracker.importers.review import review
from tracker.importers.ruina.documents import Document, read_csharp, read_document
from tracker.importers.ruina.mods import read_mods
from tracker.importers.sheets.cards import add_cards, card_sheets, read_sheet
from tracker.importers.sheets.grids import Grid, read_text, read_workbook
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
    encodings: Mapping[Path, str] | None = None,
) -> Report:
    """Raises FileError only if `out` or `party` is at fault; all else is in the report.

    `progress` is last called before anything is written, so it can stop the import by raising.
    `encodings` overrules the guess for a file, or for all under one of `paths`.
    """
    report = Report(out)
    if party and not campaign.library(system_named("clash")).find("parties", party):
        raise FileError([Problem("", "--party", unknown("party", party, parties(campaign)))])
    if out.exists() and not out.is_dir():
        raise refuse(out, "It is a file. Give a folder to import into.")
    destination = Destination(campaign, report, encodings or {})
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


def _find(paths: Sequence[Path], report: Report) -> list[InputFile]:
    files: dict[Path, InputFile] = {}
    for path in paths:
        try:
            for found in find_files(path, report):
                files.setdefault(found.path.resolve(), found)
        except FileError as error:
            report.errors += error.problems
    return list(files.values())


def _read(found: InputFile, destination: Destination) -> list[Document]:
    """Reads a file that stands by itself. XML is only parsed: a mod's files need each other."""
    path, report = found.path, destination.report
    location, decode = Location(report, path), destination.decoder.decode
    try:
        data = read_bytes(path)
        if found.format == "xml":
            return read_document(decode(data, location), digest(data), location, found.given)
        if found.format == "csharp":
            return read_csharp(decode(data, location), location, found.given)
        if found.format == "json":
            _read_exports({path: data}, location, digest(data), destination)
        elif found.format == "text":
            _read_sheets([read_text(decode(data, location), path)], location, digest(data), destination)
        elif exports := json_files(data, location):
            _read_exports(exports, location, digest(data), destination)
        else:
            _read_sheets(read_workbook(data, path), location, digest(data), destination)
    except FileError as error:
        if path == found.given:
            report.errors += error.problems
        elif found.format == "text" and path.suffix.lower() not in _SHEET_SUFFIXES:
            location.note("unused", error.problems[0].message)  # a README, or a licence
        else:
            report.refuse(error)
    return []


def _read_sheets(grids: list[Grid], location: Location, contents: str, destination: Destination) -> None:
    rows = [
        row for grid, columns in card_sheets(grids, location) for row in read_sheet(grid, columns, location)
    ]
    outline = [(digest(row.name), digest({"name": row.name, **row.record.fields})) for row in rows]
    add_cards(rows, destination.open(location.file, location.file.stem, "clash", contents, outline))


def _read_exports(files: Mapping[Path, bytes], location: Location, contents: str, to: Destination) -> None:
    characters = parse_exports(files, location, to.decoder)
    outline = [(digest(one.get("name")), digest(one.data)) for one in characters]
    read_characters(characters, to.open(location.file, location.file.stem, "zones", contents, outline))


def _opponents(campaign: Campaign, chosen: str | None, batch: Batch) -> TomlTable:
    """The keys that set a stage against a party: the one chosen now or before, or else the first."""
    library = campaign.library(batch.system)
    wishes = filter(None, [chosen, batch.source.party, *parties(campaign)])
    found = next(filter(None, (library.find("parties", wish) for wish in wishes)), None)
    if found is None:
        batch.location.note(
            "missing", "There is no party to set its stages against. Add one to each encounter."
        )
        return {}
    party = batch.source.party = found.id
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
    productive = {batch.location.file.resolve() for batch in to.batches if batch.tables}
    productive |= {document.location.file.resolve() for document in documents if report.counts}
    blamed = {error.file for error in report.errors}
    for path in (path for path in paths if str(path) not in blamed):
        if not any(file.is_relative_to(path.resolve()) for file in productive):
            report.errors.append(Problem(str(path), "", "Nothing in it could be imported."))
