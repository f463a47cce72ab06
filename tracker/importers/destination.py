"""The folder that an import writes to: a content file for each source, and `encounters/` for stages."""

import os
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

import tomli_w

from tracker.engine.core.content.library import Source, drafts_in
from tracker.engine.core.errors import FileError
from tracker.engine.core.words import fold, shorten, slug
from tracker.engine.systems import system_named
from tracker.importers.batch import ENCOUNTERS, Batch, TomlTable
from tracker.importers.decoding import Decoder
from tracker.importers.ledger import ImportedSource, Ledger, Outline, digest, is_revision, printable
from tracker.importers.merging import Change, merge
from tracker.importers.report import Location, Report, Stage
from tracker.storage.cache import read_cached
from tracker.storage.campaign import Campaign, toml_files
from tracker.storage.files import MAX_FILE_BYTES, file_stem, parse_toml, read_bytes, refuse, replace

_HEADER = "# Imported from {}. Edit it freely: importing again keeps your changes.\n"


class Destination:
    def __init__(self, campaign: Campaign, report: Report, encodings: Mapping[Path, str]) -> None:
        self.folder = report.out.resolve()
        self.report = report
        self.ledger = Ledger.read(self.folder)
        self.decoder = Decoder(encodings, self.ledger.encodings)
        self.batches: list[Batch] = []
        self._opened: set[str] = set()
        content_files = campaign.content_files
        self.in_campaign = self.folder.is_relative_to(campaign.content)
        #: The files that would be read on the same level as what is written here.
        self._beside = {source.file: source for source in content_files.prepared if self.in_campaign}
        for path in toml_files(self.folder):
            with suppress(FileError):
                self._beside[str(path)] = self._beside.get(str(path)) or read_cached(path)
        self._edited = content_files.edited if self.in_campaign else []
        self._others = [*content_files.shipped, *self._edited]
        self._taken: dict[tuple[str, str], set[str]] = {}

    def open(self, path: Path, name: str, system: str, contents: str, outline: Outline) -> Batch:
        """A batch for a source, with the ids of its last import. `contents` is a digest of the source."""
        home, location = path.resolve(), Location(self.report, path)
        imported = self._earlier_import(location, system, contents, outline)
        if imported is None:
            imported = ImportedSource(stem=self._free_stem(name), system=system, path="", digest="")
            self.ledger.sources.append(imported)
        same_file = imported.digest == contents
        # A copy does not take the original's place, or a change to it would replace their entries.
        if not (same_file and Path(imported.path).exists()):
            imported.path, imported.relative_path = printable(home), self._relative(home)
        imported.digest, imported.outline = contents, outline
        batch = Batch(
            imported,
            system_named(system),
            location,
            lambda table: self._ids(system, table),
            self._held(imported),
            same_file,
        )
        self.batches.append(batch)
        self._opened.add(imported.stem)
        return batch

    def _earlier_import(
        self, location: Location, system: str, contents: str, outline: Outline
    ) -> ImportedSource | None:
        """That of this source, though it may have been copied or moved since."""
        home = location.file.resolve()
        path, relative = printable(home), self._relative(home)
        free = [one for one in self.ledger.sources if one.system == system and one.stem not in self._opened]
        namesakes = [one for one in free if Path(one.path).name == Path(path).name]
        gone = [one for one in namesakes if not Path(one.path).exists()]
        certain = [
            *(one for one in namesakes if one.path == path),
            *(one for one in gone if one.relative_path == relative),
            *(one for one in namesakes if one.digest == contents),
        ]
        if certain:
            return certain[0]
        for one in gone:
            if is_revision(one.outline or self._outline_of_cards(one), outline):
                location.note("guess", f"Most of it is as {one.path} was, so it is taken to be that, moved.")
                return one
        for one in gone:
            location.note(
                "guess",
                f"It differs from {one.path}, so it comes in beside that import, in a file of its own. "
                "To update that one, import it from that place.",
            )
        return None

    def _outline_of_cards(self, imported: ImportedSource) -> Outline:
        """A sheet's outline, from what its import wrote."""
        held = self._held(imported).get("cards", {})
        written = imported.written.get("cards", {})
        return [(digest(held.get(id, {}).get("name")), contents) for id, contents in written.items()]

    def _held(self, imported: ImportedSource) -> dict[str, dict[str, TomlTable]]:
        """The entries that its content file has now, by table and id."""
        source = self._beside.get(str(self.folder / f"{imported.stem}.toml"))
        if source is None:
            return {}
        return {table: {one.id: dict(one.data) for one in drafts_in(source, table)} for table in imported.ids}

    def _relative(self, path: Path) -> str:
        if path.anchor != self.folder.anchor:  # on another drive
            return printable(path)
        return printable(Path(os.path.relpath(path, self.folder)))

    def packages(self) -> list[ImportedSource]:
        """The imports that a mod can refer to: those of this run, and earlier ones that are still here."""
        named = (one for one in self.ledger.sources if one.package)
        return [
            one for one in named if one.stem in self._opened or (self.folder / f"{one.stem}.toml").is_file()
        ]

    def path_of(self, batch: Batch) -> Path:
        return self.folder / f"{batch.source.stem}.toml"

    def stage_path(self, id: str) -> Path:
        return self.folder / ENCOUNTERS / f"{slug(id)}.toml"

    def write(self) -> None:
        """Raises FileError if the folder cannot be written to."""
        empty = {batch.source.stem for batch in self.batches if not batch.tables and not batch.source.written}
        self.ledger.sources = [one for one in self.ledger.sources if one.stem not in empty]
        if not (batches := [batch for batch in self.batches if batch.tables]):
            return
        try:
            # The ids go first, so that an import cut short can simply be run again.
            self.ledger.save(self.folder)
            for batch in batches:
                try:
                    self._write_content(batch)
                except FileError as error:
                    self.report.errors += error.problems
                else:
                    for id, encounter in batch.tables.get(ENCOUNTERS, {}).items():
                        self._write_stage(batch, id, encounter)
            self.ledger.save(self.folder)
        except OSError as error:
            raise refuse(self.report.out, f"It cannot be written to: {error.strerror}.") from None

    def _write_content(self, batch: Batch) -> None:
        path, imported = self.path_of(batch), batch.source
        data = read_bytes(path) if path.exists() else b""
        held = parse_toml(path, data)
        old = data.decode().replace("\r\n", "\n")
        fresh = {table: self._still_here(batch, table) for table in batch.tables if table != ENCOUNTERS}
        heading = _header(batch) + tomli_w.dumps({"system": imported.system})
        merged = merge(old or heading, held, imported.written if old else {}, fresh)
        if len(merged.text.encode()) > MAX_FILE_BYTES:
            raise refuse(
                batch.location.file,
                f"It makes a file above the limit of {MAX_FILE_BYTES // 10**6} MB. Split it.",
            )
        if merged.text != old:
            replace(path, merged.text.replace("\n", "\r\n") if b"\r\n" in data else merged.text)
            read_cached(path)  # now, so that the next fight need not parse it
        self.report.files.append(path)
        edits = {table: self._edits_in_app(imported.system, table) for table in fresh}
        for (table, id), change in merged.changes.items():
            if change != "kept" and (edit := edits[table].get(fold(id))):
                self._record_hidden(batch, table, id, change, Location(self.report, edit, f"{table}.{id}"))
            else:
                self._record_change(batch, table, id, change, Location(self.report, path, f"{table}.{id}"))
        for table, ids in imported.written.items():
            for id in (id for id in ids if id not in batch.tables.get(table, {})):
                if table != ENCOUNTERS and isinstance(held.get(table), dict) and id in held[table]:
                    self.report.note(
                        "kept", path, f"{table}.{id}", "It did not come in this time, and stays."
                    )

    def _write_stage(self, batch: Batch, id: str, encounter: TomlTable) -> None:
        path = self.stage_path(id)
        text = _header(batch) + tomli_w.dumps(encounter)
        change: Change = "new"
        if path.exists():
            old = path.read_bytes().replace(b"\r\n", b"\n")
            untouched = digest(old) == batch.source.written.get(ENCOUNTERS, {}).get(id)
            change = "unchanged" if old == text.encode() else "updated" if untouched else "kept"
        if change in ("new", "updated"):
            replace(path, text, durable=False)
        self._record_change(batch, ENCOUNTERS, id, change, Location(self.report, path), text.encode())
        self.report.files.append(path)
        self.report.stages.append(Stage(encounter["name"], path))

    def _record_change(
        self, batch: Batch, table: str, id: str, change: Change, location: Location, text: bytes = b""
    ) -> None:
        self.report.counts[table] += 1
        self.report.changes[change] += 1
        written = batch.source.written.setdefault(table, {})
        now = digest(text or batch.tables[table][id])
        if change != "kept":
            written[id] = now
        elif written.get(id) == now:
            location.note("kept", "You have edited or removed it, and that stands.")
        else:
            location.note(
                "kept", "You have edited or removed it, so the change in its source is not applied."
            )

    def _edits_in_app(self, system: str, table: str) -> dict[str, Path]:
        """By folded id, the file of each entry from the app's editor. Those outrank what is imported."""
        sources = (one for one in self._edited if one.system == system and not one.is_encounter)
        return {fold(draft.id): Path(one.file) for one in sources for draft in drafts_in(one, table)}

    def _record_hidden(self, batch: Batch, table: str, id: str, change: Change, location: Location) -> None:
        self.report.counts[table] += 1
        self.report.changes["kept"] += 1
        batch.source.written.setdefault(table, {})[id] = digest(batch.tables[table][id])
        what = "what its source says" if change == "unchanged" else "the change in its source"
        location.note(
            "kept",
            f"You have edited it in the app, and that edit hides {what}. Delete the edit to take that.",
        )

    def _still_here(self, batch: Batch, table: str) -> dict[str, TomlTable]:
        """Its entries, but for those that the GM has moved to another file."""
        entries = dict(batch.tables[table])
        if before := batch.source.written.get(table):
            for source in self.sources(batch.source.system):
                if source.file != str(self.path_of(batch)) and not source.is_encounter:
                    for id in (draft.id for draft in drafts_in(source, table)):
                        if id in before and id in entries:
                            del entries[id]
                            self._record_change(
                                batch,
                                table,
                                id,
                                "kept",
                                Location(self.report, Path(source.file), f"{table}.{id}"),
                            )
        return entries

    def sources(self, system: str) -> list[Source]:
        return [source for source in self._beside.values() if source.system == system]

    def _ids(self, system: str, table: str) -> set[str]:
        if (system, table) not in self._taken:
            sources = [*self.sources(system), *(one for one in self._others if one.system == system)]
            ids = [draft.id for source in sources for draft in drafts_in(source, table)]
            ids += [id for one in self.ledger.sources for id in one.ids.get(table, {}).values()]
            if table == ENCOUNTERS:
                ids += [path.stem for path in toml_files(self.folder / ENCOUNTERS)]
            self._taken[system, table] = set(map(fold, ids))
        return self._taken[system, table]

    def _free_stem(self, name: str) -> str:
        used = {imported.stem for imported in self.ledger.sources}
        stems = (file_stem(name) + (f"_{number}" if number > 1 else "") for number in count(1))
        return next(
            stem for stem in stems if stem not in used and not (self.folder / f"{stem}.toml").exists()
        )


def _header(batch: Batch) -> str:
    return _HEADER.format(shorten(Path(batch.source.path).name))
