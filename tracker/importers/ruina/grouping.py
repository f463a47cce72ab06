"""Which XML files make up one mod, and so share their IDs."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from tracker.importers.ruina.documents import MANIFEST, Document

Group = tuple[Path, list[Document]]


def by_mod(documents: list[Document]) -> list[Group]:
    """Each mod's folder (or its only file), with its documents."""
    manifests = {_folder(document) for document in documents if document.kind == MANIFEST}
    marked = {home for document in documents if (home := _beside_data(document))}
    homes: defaultdict[Path, list[Document]] = defaultdict(list)
    for document in documents:
        above = [_folder(document), *_folder(document).parents]
        given = document.given.resolve() if document.given.is_dir() else above[0]
        homes[next((f for known in (manifests, marked) for f in above if f in known), given)].append(document)
    groups: list[Group] = []
    for home, found in homes.items():
        if home in manifests | marked:
            groups.append((home, found))
        elif len(found) == 1 and not found[0].given.is_dir():
            groups.append((found[0].location.file.resolve(), found))
        else:
            groups += _split_by_ids(home, found)
    return groups


def _folder(document: Document) -> Path:
    return document.location.file.parent.resolve()


def _beside_data(document: Document) -> Path | None:
    """The folder whose `Data/` it is in, looking no higher than the path that was given."""
    top = document.given.resolve() if document.given.is_dir() else _folder(document)
    inside = (
        folder for folder in [_folder(document), *_folder(document).parents] if folder.is_relative_to(top)
    )
    return next((folder.parent for folder in inside if folder.name.lower() == "data"), None)


def _split_by_ids(home: Path, documents: list[Document]) -> Iterator[Group]:
    """A folder with no sign of a mod is one, unless its subfolders use the same IDs for their cards."""
    inner: defaultdict[Path, list[Document]] = defaultdict(list)
    for document in documents:
        folder = _folder(document)
        steps = folder.relative_to(home).parts if folder.is_relative_to(home) else ()
        inner[home.joinpath(*steps[:1])].append(document)
    ids = [
        {record.get("id") for document in found if document.kind == "card" for record in document.records}
        for found in inner.values()
    ]
    if sum(map(len, ids)) > len(set().union(*ids)):
        yield from inner.items()
    else:
        yield home, documents
