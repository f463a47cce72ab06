"""Imports XML files, a mod at a time."""

from collections.abc import Callable
from pathlib import Path

from tracker.importers.batch import Batch, TomlTable
from tracker.importers.destination import Destination
from tracker.importers.ledger import Outline, digest
from tracker.importers.markup import Node
from tracker.importers.ruina.cards import read_cards
from tracker.importers.ruina.documents import CSHARP, DATA, MANIFEST, Document
from tracker.importers.ruina.floors import read_floors
from tracker.importers.ruina.grouping import by_mod
from tracker.importers.ruina.key_pages import read_key_pages
from tracker.importers.ruina.package import ORIGIN, Package
from tracker.importers.ruina.stages import read_enemies, read_stages
from tracker.importers.ruina.texts import Texts
from tracker.importers.text import one_line


def read_mods(
    documents: list[Document], destination: Destination, opponents: Callable[[Batch], TomlTable]
) -> None:
    """`opponents` gives the keys that set a batch's stages against a party."""
    groups = by_mod(documents)
    mods = [(home, found) for home, found in groups if any(one.kind in DATA.values() for one in found)]
    # Localisation that was given apart from any data serves them all.
    homes = {home for home, _ in mods}
    loose = [one for home, found in groups if home not in homes for one in found]
    if not mods:
        for document in loose:
            document.location.note(
                "unused", "It has only names and texts. Import it together with the data files."
            )
    game = next((mod for mod in mods if _is_the_game(*mod, loose)), None)
    for mod in sorted(mods, key=lambda mod: mod is not game):
        home, found = mod
        manifest = _manifest(found)
        name = one_line(manifest.get("title")) or (home.name if home.is_dir() else home.stem)
        contents = digest([document.digest for document in found if document.kind != CSHARP])
        batch = destination.open(home, name, "clash", contents, _outline(found))
        imported = batch.source
        imported.package = ORIGIN if mod is game else manifest.get("id").lower()
        others = {one.package: one for one in destination.packages()} | {imported.package: imported}
        texts = Texts([*found, *loose], others[ORIGIN].scripts if ORIGIN in others else {})
        package = Package(batch, found, texts, others)
        read_cards(package)
        read_key_pages(package)
        read_enemies(package)
        read_stages(package, opponents)
        read_floors(package)
        imported.exports = dict(package.ids) if imported.package else {}
        if mod is game:
            imported.scripts = texts.scripts()
            batch.location.note("guess", "This is taken to be the game's own data, which mods can refer to.")


def _outline(documents: list[Document]) -> Outline:
    records = (record for one in documents if one.kind in DATA.values() for record in one.records)
    return [(digest([one.key, one.get("id"), one.get("name")]), digest(one.flattened())) for one in records]


def _manifest(documents: list[Document]) -> Node:
    return next(
        (one.records[0] for one in documents if one.kind == MANIFEST and one.records), Node("", "", 0)
    )


def _is_the_game(home: Path, documents: list[Document], loose: list[Document]) -> bool:
    """The game has localisation, and none of the signs of a mod."""
    kinds = {document.kind for document in documents} - {CSHARP}
    if not home.is_dir() or MANIFEST in kinds or (home / "Data").is_dir():
        return False
    if kinds <= set(DATA.values()) and not loose:
        return False
    return not any(_cites(record) for document in documents for record in document.records)


def _cites(node: Node) -> bool:
    return node.attributes.get("pid", "").lower() == ORIGIN or any(map(_cites, node.children))
