"""The report of an import, and the way from it into a stage."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache, partial
from itertools import accumulate, groupby
from pathlib import Path

from tracker.engine.core.words import counted, plain
from tracker.importers.decoding import ENCODINGS, sample
from tracker.importers.importing import parties
from tracker.importers.report import HEADINGS, Kind, Report
from tracker.storage.files import read_bytes
from tracker.ui.kit.blocks import Block, pane
from tracker.ui.kit.dialogs import Picker, ScrollPage
from tracker.ui.kit.listing import Item
from tracker.ui.kit.page import Hint
from tracker.ui.kit.text import Line, Styled, Textlike, line, paragraphs, wrap
from tracker.ui.screens.opening import open_file

_ROLES: dict[Kind, str] = {"skipped": "alert", "missing": "reminder", "check": "reminder", "kept": "status"}


class ReportPage(ScrollPage):
    def __init__(
        self,
        report: Report,
        encodings: Mapping[Path, str],
        again: Callable[[str | None, Mapping[Path, str]], object],
    ) -> None:
        """`encodings` are those that the GM has named. `again` imports with a party and encodings."""
        self._sections = cache(self._lay_out)
        super().__init__("Imported" if report.counts else "Not imported", self._rows)
        self.report, self.encodings, self.again = report, encodings, again
        #: The files whose encoding the GM may want to change. One inside a zip cannot be read again here.
        self._encoded = [path for path in {**report.guessed_encodings, **encodings} if path.is_file()]
        self._tally = report.tally()
        self._width = self._room = 0

    def heading(self) -> Textlike:
        return self._tally

    def body(self, width: int, height: int) -> Block:
        rows = [row for words in self.report.summary() for row in paragraphs(words, width - 4)]
        if self.report.files:
            rows += paragraphs(f"The files are in {self.report.out}", width - 4, "dim")
        top = min(len(rows) + 2, height // 2)
        self._width, self._room = width - 4, height - top - 2
        return pane("", rows, width, top) + super().body(width, height - top)

    def prompt(self, width: int) -> Textlike:
        if not (stages := self.report.stages):
            return (
                [Styled("e", "key"), " reads it in another encoding, if letters are wrong."]
                if self._encoded
                else None
            )
        which = stages[0].name if len(stages) == 1 else f"one of {counted(len(stages), 'encounter')}"
        against = f" against {self.report.party}" if self.report.party else ""
        return [Styled("Enter", "key"), f" plays {which}{against}."]

    def hints(self) -> Iterable[Hint]:
        playing = [("enter", "play"), ("p", "party")] if self.report.stages else []
        encoding = [("e", "encoding")] if self._encoded else []
        return [
            *playing,
            *encoding,
            ("↑↓", "scroll"),
            ("pagedown", "page"),
            ("tab", "next heading"),
            ("escape", "back"),
        ]

    def press(self, key: str) -> None:
        stages = self.report.stages
        if key == "enter" and stages[1:]:
            self.app.open(Picker("Play", [Item(stage.path, stage.name) for stage in stages], self._play))
        elif key == "enter" and stages:
            self._play(stages[0].path)
        elif key == "p" and stages:
            items = [Item(id, name) for id, name in parties(self.app.campaign).items()]
            self.app.open(Picker("Play against", items, self._against))
        elif key == "e" and self._encoded[1:]:
            files = [Item(path, plain(path.name)) for path in self._encoded]
            self.app.open(Picker("Whose letters are wrong?", files, self._offer_encodings))
        elif key == "e" and self._encoded:
            self._offer_encodings(self._encoded[0])
        elif key == "tab":
            self._next_heading()
        else:
            super().press(key)

    def _play(self, path: Path) -> None:
        open_file(self.app, path)

    def _against(self, party: str) -> None:
        self.close()
        self.again(party, self.encodings)

    def _offer_encodings(self, path: Path) -> None:
        data, items = read_bytes(path), []
        for encoding, script in ENCODINGS.items():
            with suppress(UnicodeError):
                if encoding != "utf-16":  # it is never in doubt, and any bytes can be read as it
                    letters = plain(sample(data.decode(encoding)))
                    items.append(Item(encoding, f"{script} ({encoding}): {letters}"))
        self.app.open(Picker(f"Read {plain(path.name)} as", items, partial(self._read_as, path)))

    def _read_as(self, path: Path, encoding: str) -> None:
        self.close()
        self.again(None, {**self.encodings, path: encoding})

    def _next_heading(self) -> None:
        """Or back to the first, once the end is in sight."""
        *starts, end = accumulate(map(len, self._sections(self._width)), initial=0)
        later = [start for start in starts if start > self.top and self.top + self._room < end]
        self.top = later[0] if later else 0

    def _rows(self, width: int) -> list[Line]:
        rows = [row for section in self._sections(width) for row in section]
        return rows or [line(Styled("Nothing was guessed, missing or skipped.", "good"))]

    def _lay_out(self, width: int) -> list[list[Line]]:
        sections = []
        if errors := self.report.errors:
            found = [(error.file, error.place, error.message) for error in errors]
            sections.append(_section(Styled("Failed", "heading alert"), found, width))
        for kind, notes in groupby(self.report.notes, key=lambda note: note.kind):
            found = [(note.file, "".join(note.places[:1]), note.words) for note in notes]
            sections.append(_section(Styled(HEADINGS[kind], f"heading {_ROLES.get(kind, '')}"), found, width))
        return sections


def _section(heading: Styled, found: list[tuple[str, str, str]], width: int) -> list[Line]:
    rows = [line(heading, Styled(f"  {len(found)}", "dim"))]
    for file, notes in groupby(found, key=lambda note: note[0]):
        rows += paragraphs(Path(file).name, width, "strong")
        for _, place, words in notes:
            rows += wrap(
                ["  ", [Styled(run.text, "entry") for run in line(place and f"{place}: ")], words], width, 4
            )
    return [*rows, []]
