"""A campaign folder: the GM's `content/` over the shipped content, and `saves/`."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from platformdirs import user_data_path

from tracker.engine.core.content.library import Library, Source
from tracker.engine.core.errors import FileError, Problem
from tracker.engine.core.words import fold, nearest, plain, title
from tracker.engine.systems import NAMES
from tracker.storage.cache import read_cached
from tracker.storage.files import read_source, refuse, version_of

if TYPE_CHECKING:
    from tracker.engine.core.system import System

_PACKAGE = Path(__file__).resolve().parents[1]
#: Inside the package when it is installed from a wheel, and beside it in a checkout.
SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent / "content"


class ContentFiles(NamedTuple):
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
        self._read_versions: dict[Path, object] = {}

    @classmethod
    def find(cls, folder: Path | None = None) -> "Campaign":
        """The folder given; else the current one, if it is a campaign; else the user's data folder."""
        if folder is not None:
            return cls(folder)
        if Path("content").is_dir() and Path("saves").is_dir():
            return cls(Path())
        return cls(user_data_path("battle-tracker", appauthor=False))

    @cached_property
    def content_files(self) -> ContentFiles:
        content_files = ContentFiles([], [], [], [])
        self._read_versions = self._versions()
        for path in self._read_versions:
            if any(path.is_relative_to(SHIPPED / name) for name in NAMES):
                level = content_files.shipped
            else:
                level = content_files.edited if path.is_relative_to(self.edited) else content_files.prepared
            try:
                source = read_cached(path)
            except FileError as error:
                content_files.unreadable.extend(error.problems)
            else:
                if "save_format" not in source.data:
                    level.append(source)
        return content_files

    def refresh(self) -> None:
        """Forgets what was read, after files under `content/` have changed."""
        self.__dict__.pop("content_files", None)
        self._libraries.clear()

    def refresh_if_changed(self) -> bool:
        """Looks whether any content file has come, gone or changed since it was read."""
        changed = "content_files" in self.__dict__ and self._versions() != self._read_versions
        if changed:
            self.refresh()
        return changed

    def _versions(self) -> dict[Path, object]:
        shipped = [path for name in NAMES for path in toml_files(SHIPPED / name)]
        return {path: version_of(path) for path in [*toml_files(self.content), *shipped]}

    def library(self, system: "System") -> Library:
        if system.name not in self._libraries:
            levels = [
                [file for file in level if file.system == system.name] for level in self.content_files.levels
            ]
            shared = [[file for file in level if not file.is_encounter] for level in levels]
            # An encounter's entries are its own first: others may use them, but they override nothing.
            borrowed = [[file] for level in levels for file in level if file.is_encounter]
            self._libraries[system.name] = Library(system.content, shared + borrowed)
        return self._libraries[system.name]

    def encounters(self) -> list[Source]:
        """The GM's own, then the shipped ones."""
        return [file for level in self.content_files.levels for file in level if file.is_encounter]

    def reference_to(self, file: Path) -> str:
        """How a save names its encounter: from the campaign's folder if it can, so that both can be moved."""
        if file.is_relative_to(self.folder):
            return file.relative_to(self.folder).as_posix()
        return "" if file.is_relative_to(SHIPPED) else plain(str(file))

    def encounter_of(self, reference: str, system: "System", fight_name: str) -> Source | None:
        """The file that a save names; else the encounter that has its fight's name. Raises FileError."""
        if (path := self.folder / reference).is_file():
            return source if (source := read_source(path)).system == system.name else None
        for file in self.encounters():
            name = str(file.get("name") or title(Path(file.file).stem))
            if file.system == system.name and name == fight_name:
                return file
        return None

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

    def locate_save(self, path: Path) -> Path:
        """The file, if it or its history exists; else the save in this campaign that is so called."""
        if path.exists() or path.with_name(f"{path.name}.history").exists():
            return path.resolve()
        known = {save.stem: save for save in self.saved_fights()}
        for stem, found in known.items():
            if fold(stem) == fold(str(path).removesuffix(".toml")):
                return found
        guess = nearest(path.stem, known)
        hint = f' Did you mean "{guess}"?' if guess else ""
        raise refuse(path, f"There is no such file, nor a save of that name in {self.saves}.{hint}")


def toml_files(folder: Path) -> list[Path]:
    """Those under a folder, but for the dot files that editors and macOS leave about."""
    found = folder.rglob("*.[tT][oO][mM][lL]")
    return sorted(path for path in found if not path.name.startswith(".") and path.is_file())
