"""The folder that an import writes to: a content file for each source, and `encounters/` for stages."""

from contextlib import suppress
from itertools import count
from pathlib import Path

import tomli_w

from tracker.engine.core.content.library import Source, drafts_in
from tracker.engine.core.errors import FileError
from tracker.engine.core.words import fold, shorten, slug
from tracker.engine.systems import system_named
from tracker.importers.batch import ENCOUNTERS, Batch, Table
from tracker.importers.ledger import Account, Ledger, digest
from tracker.importers.merging import Change, merge
from tracker.importers.report import Location, Report, Stage
from tracker.storage.cache import read_cached
from tracker.storage.campaign import Campaign, toml_files
from tracker.storage.files import MAX_FILE_BYTES, file_stem, parse_toml, read_bytes, refuse, replace

_HEADER = "# Imported from {}. Edit it freely: importing again keeps your changes.\n"


class Destination:
    def __init__(self, campaign: Campaign, report: Report) -> None:
        self.folder = report.out.resolve()
        self.report = report
        self.ledger = Ledger.read(self.folder)
        self.batches: list[Batch] = []
        shelves = campaign.shelves
        self.in_campaign = self.folder.is_relative_to(campaign.content)
        #: The files that would be read on the same level as what is written here.
        self._beside = {source.file: source for source in shelves.prepared if self.in_campaign}
        for path in toml_files(self.folder):
            with suppress(FileError):
                self._beside[str(path)] = self._beside.get(str(path)) or read_cached(path)
        self._others = [*shelves.shipped, *(shelves.edited if self.in_campaign else [])]
        self._taken: dict[tuple[str, str], set[str]] = {}

    def open(self, path: Path, name: str, system: str, contents: str) -> Batch:
        """A batch for a source, with the ids of its last import. `contents` is a digest of the source."""
        home = path.resolve()
        account = self.ledger.find(home, system, contents, (batch.account for batch in self.batches))
        if account is None:
            account = Account(stem=self._free_stem(name), system=system, path="", digest="")
            self.ledger.accounts.append(account)
        account.path, account.digest = _printable(home), contents
        location = Location(self.report, path)
        batch = Batch(account, system_named(system), location, lambda table: self._ids(system, table))
        self.batches.append(batch)
        return batch

    def citable(self) -> list[Account]:
        """The imports that a mod can refer to: those of this run, and earlier ones that are still here."""
        now = {batch.account.stem for batch in self.batches}
        named = (account for account in self.ledger.accounts if account.package)
        return [one for one in named if one.stem in now or (self.folder / f"{one.stem}.toml").is_file()]

    def path_of(self, batch: Batch) -> Path:
        return self.folder / f"{batch.account.stem}.toml"

    def stage_path(self, id: str) -> Path:
        return self.folder / ENCOUNTERS / f"{slug(id)}.toml"

    def write(self) -> None:
        """Raises FileError if the folder cannot be written to."""
        barren = {
            batch.account.stem for batch in self.batches if not batch.tables and not batch.account.written
        }
        self.ledger.accounts = [one for one in self.ledger.accounts if one.stem not in barren]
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
        path, account = self.path_of(batch), batch.account
        data = read_bytes(path) if path.exists() else b""
        held = parse_toml(path, data)
        old = data.decode().replace("\r\n", "\n")
        fresh = {table: self._still_here(batch, table) for table in batch.tables if table != ENCOUNTERS}
        heading = _header(batch) + tomli_w.dumps({"system": account.system})
        merged = merge(old or heading, held, account.written if old else {}, fresh)
        if len(merged.text.encode()) > MAX_FILE_BYTES:
            raise refuse(
                batch.location.file,
                f"It makes a file above the limit of {MAX_FILE_BYTES // 10**6} MB. Split it.",
            )
        if merged.text != old:
            replace(path, merged.text.replace("\n", "\r\n") if b"\r\n" in data else merged.text)
            read_cached(path)  # now, so that the next fight need not parse it
        self.report.files.append(path)
        for (table, id), change in merged.changes.items():
            self._settle(batch, table, id, change, Location(self.report, path, f"{table}.{id}"))
        for table, ids in account.written.items():
            for id in (id for id in ids if id not in batch.tables.get(table, {})):
                if table != ENCOUNTERS and isinstance(held.get(table), dict) and id in held[table]:
                    self.report.note(
                        "kept", path, f"{table}.{id}", "It did not come in this time, and stays."
                    )

    def _write_stage(self, batch: Batch, id: str, encounter: Table) -> None:
        path = self.stage_path(id)
        text = _header(batch) + tomli_w.dumps(encounter)
        change: Change = "new"
        if path.exists():
            old = path.read_bytes().replace(b"\r\n", b"\n")
            untouched = digest(old) == batch.account.written.get(ENCOUNTERS, {}).get(id)
            change = "unchanged" if old == text.encode() else "updated" if untouched else "kept"
        if change in ("new", "updated"):
            replace(path, text, durable=False)
        self._settle(batch, ENCOUNTERS, id, change, Location(self.report, path), text.encode())
        self.report.files.append(path)
        self.report.stages.append(Stage(encounter["name"], path))

    def _settle(
        self, batch: Batch, table: str, id: str, change: Change, location: Location, text: bytes = b""
    ) -> None:
        self.report.counts[table] += 1
        self.report.changes[change] += 1
        written = batch.account.written.setdefault(table, {})
        now = digest(text or batch.tables[table][id])
        if change != "kept":
            written[id] = now
        elif written.get(id) == now:
            location.note("kept", "You have edited or removed it, and that stands.")
        else:
            location.note(
                "kept", "You have edited or removed it, so the change in its source is not applied."
            )

    def _still_here(self, batch: Batch, table: str) -> dict[str, Table]:
        """Its entries, but for those that the GM has moved to another file."""
        entries = dict(batch.tables[table])
        if before := batch.account.written.get(table):
            for source in self.sources(batch.account.system):
                if source.file != str(self.path_of(batch)) and not source.is_encounter:
                    for id in (draft.id for draft in drafts_in(source, table)):
                        if id in before and id in entries:
                            del entries[id]
                            self._settle(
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
            ids += [id for one in self.ledger.accounts for id in one.ids.get(table, {}).values()]
            if table == ENCOUNTERS:
                ids += [path.stem for path in toml_files(self.folder / ENCOUNTERS)]
            self._taken[system, table] = set(map(fold, ids))
        return self._taken[system, table]

    def _free_stem(self, name: str) -> str:
        used = {account.stem for account in self.ledger.accounts}
        stems = (file_stem(name) + (f"_{number}" if number > 1 else "") for number in count(1))
        return next(
            stem for stem in stems if stem not in used and not (self.folder / f"{stem}.toml").exists()
        )


def _header(batch: Batch) -> str:
    return _HEADER.format(shorten(Path(batch.account.path).name))


def _printable(path: Path) -> str:
    return str(path).encode(errors="replace").decode()
