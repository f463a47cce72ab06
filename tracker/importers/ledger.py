"""What was imported into a folder: each record's id, and what was written under it.

From this, importing again keeps the ids, and tells the GM's edits from changes in the source.
"""

import json
from hashlib import blake2b
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from tracker.storage.files import read_bytes, refuse, replace

LEDGER = ".imported.json"
_MAX_BYTES = 100_000_000
Outline = list[tuple[str, str]]


def digest(value: object) -> str:
    data = value if isinstance(value, bytes) else json.dumps(value, sort_keys=True, default=str).encode()
    return blake2b(data, digest_size=8).hexdigest()


def printable(path: Path) -> str:
    """A path as JSON can hold it, though its bytes may be no text."""
    return str(path).encode(errors="replace").decode()


class ImportedSource(BaseModel):
    """One source: a spreadsheet, a mod or an export."""

    #: Its content file's name, less `.toml`. It is what `file_stem` allows, and so never a path.
    stem: str = Field(pattern=r"^[^/\\:.]+$")
    system: str
    path: str
    #: The same from the ledger's folder, which still holds when a campaign moves with its sources inside.
    relative_path: str = ""
    digest: str
    #: For each record, digests of its name and of all that it says, to know the source when it moves.
    outline: Outline = []
    #: By table, the id that each record was given. Stages are the table "encounters".
    ids: dict[str, dict[str, str]] = {}
    #: By table, the ids whose records were no longer in it at the last import.
    left: dict[str, list[str]] = {}
    #: By table and id, the record's name and the digest of its other fields, as they were last read.
    read: dict[str, dict[str, tuple[str, str]]] = {}
    #: By table and id, the digest of what was last written.
    written: dict[str, dict[str, str]] = {}
    party: str | None = None
    #: What mods call it in a `Pid`, and by table the ids that they reach with the game's own IDs.
    package: str = ""
    exports: dict[str, dict[str, str]] = {}
    #: The game's effect texts by script id, which mods use too.
    scripts: dict[str, list[str]] = {}
    #: By a Key Page's id, the Light that its enemies open with, if that is less than their maximum.
    opening_light: dict[str, int] = {}


class Ledger(BaseModel):
    format: int = Field(1, le=1)
    sources: list[ImportedSource] = Field([], alias="accounts")
    #: By a file's path, the encoding that the GM named for it.
    encodings: dict[str, str] = {}

    @classmethod
    def read(cls, folder: Path) -> "Ledger":
        if not (path := folder / LEDGER).is_file():
            return cls()
        try:
            return cls.model_validate_json(read_bytes(path, _MAX_BYTES))
        except ValidationError:
            message = "This list of earlier imports is damaged. Restore it, or import into another folder."
            raise refuse(path, message) from None

    def save(self, folder: Path) -> None:
        replace(folder / LEDGER, self.model_dump_json(indent=1, exclude_defaults=True, by_alias=True))


def is_revision(old: Outline, new: Outline) -> bool:
    """Whether most records are as they were, and the others have either changed or gone, but not both.

    Two people's sheets from one template share most rows, but each has some that the other lacks.
    """
    same, names = set(new), {name for name, _ in new}
    still_named = [name in names for name, contents in old if (name, contents) not in same]
    return 2 * len(still_named) < len(old) and len(set(still_named)) <= 1
