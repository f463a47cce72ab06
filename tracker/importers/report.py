"""What an import has to tell: how much came in, and each guess, gap and skipped record, with its place."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from tracker.engine.core.content.linker import singular
from tracker.engine.core.errors import FileError, Problem
from tracker.engine.core.words import counted, shorten

Kind = Literal["skipped", "missing", "kept", "check", "guess", "unused"]
#: In the order in which they matter to a GM.
HEADINGS: dict[Kind, str] = {
    "skipped": "Skipped",
    "missing": "Missing",
    "kept": "Kept as it was",
    "check": "Worth a look",
    "guess": "Guessed",
    "unused": "Not used",
}
_NOUNS = {"bestiary": "fighter", "key_pages": "Key Page", "abnormality_pages": "Abnormality Page"}


class Note(NamedTuple):
    kind: Kind
    file: str
    places: list[str]
    message: str

    def __str__(self) -> str:
        return str(Problem(self.file, "".join(self.places[:1]), self.words))

    @property
    def words(self) -> str:
        """The message, and its places but the first."""
        return f"{self.message} Also at {', '.join(self.places[1:])}." if self.places[1:] else self.message


class Stage(NamedTuple):
    name: str
    path: Path


@dataclass(slots=True)
class Report:
    out: Path
    #: How many entries came in, by table; stages count as "encounters".
    counts: Counter[str] = field(default_factory=Counter)
    #: How many of them were "new", "updated", "unchanged" or "kept".
    changes: Counter[str] = field(default_factory=Counter)
    effects: int = 0
    automatic: int = 0
    files: list[Path] = field(default_factory=list)
    stages: list[Stage] = field(default_factory=list)
    #: The files whose encoding was guessed, each with the guess.
    guessed_encodings: dict[Path, str] = field(default_factory=dict)
    #: The name of the party that the stages are set against.
    party: str = ""
    #: The paths given that yielded nothing, and what could not be written.
    errors: list[Problem] = field(default_factory=list)
    cards: list[dict[str, Any]] = field(default_factory=list)
    key_pages: list[dict[str, Any]] = field(default_factory=list)
    fighters: list[dict[str, Any]] = field(default_factory=list)
    attacks: list[dict[str, Any]] = field(default_factory=list)
    _places: dict[tuple[Kind, str, str], dict[str, None]] = field(default_factory=dict)

    def note(self, kind: Kind, file: Path | str, place: str, message: str) -> None:
        """The same words about one file make one note, with all their places."""
        self._places.setdefault((kind, str(file), message), {})[place] = None

    def refuse(self, error: FileError) -> None:
        for problem in error.problems:
            self.note("skipped", problem.file, problem.place, problem.message)

    @property
    def notes(self) -> list[Note]:
        return [
            Note(kind, file, [place for place in places if place], message)
            for wanted in HEADINGS
            for (kind, file, message), places in self._places.items()
            if kind == wanted
        ]

    def summary(self) -> list[str]:
        if not self.counts:
            return ["Nothing was imported."]
        amounts = [counted(n, _NOUNS.get(table) or singular(table)) for table, n in self.counts.items()]
        changes = ", ".join(f"{number} {change}" for change, number in self.changes.items())
        lines = [f"Imported {', '.join(amounts)}: {changes}."]
        if self.effects:
            share = f"{self.automatic} of {counted(self.effects, 'effect')} automatic"
            rest = "; the rest are reminders" if self.automatic < self.effects else ""
            lines.append(f"{share} ({100 * self.automatic // self.effects}%){rest}.")
        return lines

    def tally(self) -> str:
        """`2 skipped, 14 guessed`."""
        numbers = Counter(note.kind for note in self.notes)
        return ", ".join(f"{number} {HEADINGS[kind].lower()}" for kind, number in numbers.items())

    def as_json(self) -> dict[str, Any]:
        """Scripts depend on these keys: add to them, never change them."""
        notes = self.notes
        return {
            "cards": self.cards,
            "key_pages": self.key_pages,
            "fighters": self.fighters,
            "attacks": self.attacks,
            "encounters": [{"name": stage.name, "file": str(stage.path)} for stage in self.stages],
            "files": [str(path) for path in self.files],
            "counts": dict(self.counts),
            "changes": dict(self.changes),
            "effect_count": self.effects,
            "automatic_count": self.automatic,
            "errors": [str(error) for error in self.errors],
            "warnings": [str(note) for note in notes],
            "notes": [note._asdict() for note in notes],
        }


class Unusable(ValueError):
    """Why a record cannot be imported, with the very place if that is narrower than the record."""

    def __init__(self, message: str, place: str = "") -> None:
        super().__init__(message)
        self.place = place


@dataclass(frozen=True, slots=True)
class Location:
    """A place in a file that is being read."""

    report: Report
    file: Path
    place: str = ""

    def at(self, place: str) -> "Location":
        return Location(self.report, self.file, place)

    def note(self, kind: Kind, message: str) -> None:
        self.report.note(kind, self.file, self.place, message)

    @contextmanager
    def record(self, name: str) -> Iterator[None]:
        """A ValueError inside skips this record, and no more."""
        try:
            yield
        except ValueError as error:
            place = error.place if isinstance(error, Unusable) else ""
            self.at(place or self.place).note("skipped", f'"{shorten(name)}" is skipped. {error}')
