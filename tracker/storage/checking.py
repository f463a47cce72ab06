"""Finding everything that is wrong in content files, encounters and saves, without playing them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from tracker.engine.core.content.library import Library, Source, drafts_in
from tracker.engine.core.content.models import Verdict
from tracker.engine.core.errors import FileError, Problem
from tracker.engine.core.opening import link, prepare
from tracker.engine.systems import system_of
from tracker.storage.campaign import Campaign, toml_files
from tracker.storage.files import read_source
from tracker.storage.resume import load
from tracker.storage.saves import is_save


@dataclass(slots=True)
class Findings:
    files: int = 0
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    #: Each sentence in the files, with its file and place.
    effects: list[tuple[str, str, Verdict]] = field(default_factory=list)


def check(paths: Iterable[Path], campaign: Campaign) -> Findings:
    """Files that are checked together can use each other's entries, as they would in one folder."""
    findings, sources = Findings(), []
    for path in _files(paths, campaign, findings):
        findings.files += 1
        try:
            source = read_source(path)
            if is_save(source):
                load(path, campaign, source)
            else:
                sources.append(source)
        except FileError as error:
            findings.errors += error.problems
    in_campaign = {source.file for level in campaign.content_files.levels for source in level}
    outsiders = [source for source in sources if source.file not in in_campaign and not source.is_encounter]
    for source in sources:
        try:
            _check_source(source, outsiders, campaign, findings)
        except FileError as error:
            findings.errors += error.problems
    findings.errors = list(dict.fromkeys(findings.errors))
    warnings = dict.fromkeys(findings.warnings + campaign.content_files.unreadable)
    findings.warnings = [warning for warning in warnings if warning not in findings.errors]
    return findings


def _files(paths: Iterable[Path], campaign: Campaign, findings: Findings) -> Iterable[Path]:
    files: list[Path] = []
    for path in paths:
        try:
            files += toml_files(path.resolve()) if path.is_dir() else [campaign.locate(path)]
        except FileError as error:
            findings.errors += error.problems
    return dict.fromkeys(files)


def _check_source(source: Source, outsiders: list[Source], campaign: Campaign, findings: Findings) -> None:
    system = system_of(source)
    beside = [other for other in outsiders if other.system == system.name]
    library = Library(system.content, [beside, *campaign.library(system).levels])
    for level in library.levels:
        if any(other.file == source.file for other in level):
            home = Library(system.content, [level])
            for draft in (draft for table in system.tables for draft in drafts_in(source, table)):
                findings.errors += home.doubles(home.find(draft.table, draft.id) or draft)
    linker, _ = link(system, source, library)
    try:
        linker.finish()
    finally:
        findings.effects += [found for found in linker.verdicts if found[0] == source.file]
        findings.warnings += [
            found for found in linker.warnings if source.is_encounter or found.file == source.file
        ]
    if source.is_encounter:
        findings.warnings += prepare(system, source, library).warnings
