"""A campaign folder: the GM's `content/` over the shipped content, and `saves/`."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from platformdirs import user_data_path

from tracker.engine.core.content.library import Library, Source
from tracker.engine.core.errors import FileError, Problem
from tracker.engine.core.system import System
from tracker.engine.core.words import fold, nearest, plain
from tracker.engine.systems import NAMES
from tracker.storage.cache import read_cached
from tracker.storage.files import refuse

_PACKAGE = Path(__file__).resolve().parents[1]
#: Inside the package when it is installed from a wheel, and beside it in a checkout.
SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent / "content"


@dataclass(frozen=True, slots=True)
class Shelves:
    """Every content file, by level."""

    edited: list[Source]
    prepared: list[Source]
    shipped: list[Source]
    #: Files that could not be read, and so are on no level.
    unreadable: list[Problem]

    @property
    def levels(self) -> list[list[Source]]:
        return [self.edited, self.prepared, self.shipped]


class Campaign:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.content = self.folder / "content"
        self.edited = self.content / "edited"
        self.saves = self.folder / "saves"
        self._libraries: dict[str, Library] = {}

    @classmethod
    def find(cls, folder: Path | None = None) -> "Campaign":
        """The folder given; else the current one, if it is a campaign; else the user's data folder."""
        if folder is not None:
            return cls(folder)
        if Path("content").is_dir() and Path("saves").is_dir():
            return cls(Path())
        return cls(user_data_path("battle-tracker", appauthor=False))

    @cached_property
    def shelves(self) -> Shelves:
        shelves = Shelves([], [], [], [])
        shipped = [path for name in NAMES for path in toml_files(SHIPPED / name)]
        homes = dict.fromkeys(toml_files(self.content), shelves.prepared)
        homes |= dict.fromkeys(toml_files(self.edited), shelves.edited)
        homes |= dict.fromkeys(shipped, shelves.shipped)
        for path, level in homes.items():
            try:
                source = read_cached(path)
            except FileError as error:
                shelves.unreadable.extend(error.problems)
            else:
                if "save_format" not in source.data:
                    level.append(source)
        return shelves

    def refresh(self) -> None:
        """Forgets what was read, after files under `content/` have changed."""
        self.__dict__.pop("shelves", None)
        self._libraries.clear()

    def library(self, system: System) -> Library:
        if system.name not in self._libraries:
            levels = [[file for file in level if file.system == system.name] for level in self.shelves.levels]
            shared = [[file for file in level if not file.is_encounter] for level in levels]
            # An encounter's entries are its own first: others may use them, but they override nothing.
            borrowed = [[file] for level in levels for file in level if file.is_encounter]
            self._libraries[system.name] = Library(system.content, shared + borrowed)
        return self._libraries[system.name]

    def encounters(self) -> list[Source]:
        """The GM's own, then the shipped ones."""
        return [file for level in self.shelves.levels for file in level if file.is_encounter]

    def saved_fights(self) -> list[Path]:
        """Newest first."""
        paths = [path for path in self.saves.glob("*.toml") if path.is_file()]
        return sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)

    def locate(self, path: Path) -> Path:
        """The file if it exists; else the encounter in this campaign that is so called, or whose file is."""
        if path.exists():
            return path.resolve()
        files = self.encounters()[::-1]
        known = {name: Path(file.file) for file in files if (name := plain(str(file.get("name") or "")))}
        known |= {Path(file.file).stem: Path(file.file) for file in files}
        for stem, found in reversed(known.items()):
            if fold(stem) == fold(str(path).removesuffix(".toml")):
                return found
        neighbours = [str(other) for other in path.parent.glob("*.toml")]
        guess = nearest(str(path), neighbours, 0.85) or nearest(path.stem, known)
        raise refuse(path, "There is no such file." + (f' Did you mean "{guess}"?' if guess else ""))


def toml_files(folder: Path) -> list[Path]:
    """Those under a folder, but for the dot files that editors and macOS leave about."""
    found = folder.rglob("*.[tT][oO][mM][lL]")
    return sorted(path for path in found if not path.name.startswith(".") and path.is_file())
