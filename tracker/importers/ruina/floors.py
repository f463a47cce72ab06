"""Abnormality Pages and E.G.O. pages, gathered into their floors."""

import re
from collections import defaultdict
from functools import partial

from tracker.engine.core.words import fold
from tracker.importers.batch import TomlTable
from tracker.importers.ruina.package import Package, Record
from tracker.importers.ruina.texts import best
from tracker.importers.text import name_of, unstyled, whole
from tracker.importers.wording import sentences

#: The line with which a page's text begins. Its `TargetType` says the same.
_WHO_HAS_IT = re.compile(
    r"\A\s*\[(?:single|one|all) (?:ally|allies|librarians?|characters|allies (?:and|&) enemies)\]",
    re.IGNORECASE,
)


def read_floors(package: Package) -> None:
    floors: defaultdict[str, TomlTable] = defaultdict(lambda: {"abnormality_pages": [], "ego": []})

    def floor_of(record: Record) -> TomlTable:
        name = name_of(record.node.get("sephirah"), record.location.at(f"line {record.node.line}"), "Other")
        floors[fold(name)].setdefault("name", name)
        return floors[fold(name)]

    pages = []
    for record in package.records("emotioncard", "name state sephirah emotionlevel targettype script"):
        key, floor = record.node.get("name"), floor_of(record)
        names = [best(package.texts.field("abnormalitycard", key, "cardname")) or key]
        pages.append(record.read(names, partial(_page, record, package), f"{floor['name']} {record.id}"))
    for page, id in zip(pages, package.add("abnormality_pages", pages), strict=True):
        if id:
            floor_of(page.record)["abnormality_pages"].append(id)
    for record in package.records("emotionego"):
        if card := package.follow("cards", record.node.first("card"), "card", record.location):
            floor_of(record)["ego"].append(card)
    batch = package.batch
    for key, floor in floors.items():
        id = batch.id_for("floors", key, f"{batch.source.stem} {floor['name']}")
        with batch.location.record(floor["name"]):
            batch.add("floors", id, {"name": floor["name"], **floor})


def _page(record: Record, package: Package) -> TomlTable:
    node, location = record.node, record.location
    text = unstyled(best(package.texts.field("abnormalitycard", node.get("name"), "abilitydesc")))
    effects = sentences(_WHO_HAS_IT.sub("", text), location)
    if not effects:
        location.note("missing", "This page has no text here. It is a reminder that names its script.")
        effects = sentences(f"Script {node.get('script') or node.get('name')}", location)
    target = fold(node.get("targettype"))
    if target == "selectone":
        location.note(
            "guess", "In the game this page goes to one fighter. By the clash rules, all allies have it."
        )
    return {
        "tier": whole(node.get("emotionlevel"), "EmotionLevel"),
        "color": {"positive": "green", "negative": "red"}.get(fold(node.get("state")), node.get("state")),
        "allies": effects,
        "enemies": effects if target == "allincludingenemy" else [],
    }
