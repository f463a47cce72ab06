"""Enemies with their decks, and stages as encounters: one for each wave, and one for them all."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from tracker.engine.core.limits import MAX_FIGHTERS, MAX_NAME_LENGTH
from tracker.engine.core.words import shorten
from tracker.importers.batch import ENCOUNTERS, Batch, TomlTable
from tracker.importers.markup import Node
from tracker.importers.ruina.documents import STAGE_NAMES
from tracker.importers.ruina.package import Package, Parsed, Record
from tracker.importers.ruina.texts import best, key_of
from tracker.importers.text import name_of


def read_enemies(package: Package) -> None:
    decks: dict[str, Record] = {}
    for deck in package.records("deck"):
        if decks.setdefault(deck.id, deck) is not deck:
            deck.location.note("skipped", "An earlier deck has this ID, so nobody can hold this one.")
    enemies, deck_ids = [], []
    for record in package.records("enemy", "name nameid bookid deckid"):
        localised = package.texts.records("name", record.node.get("nameid") or record.id)
        names = [one.text for one in localised or package.texts.records("name", record.id)]
        deck_id = key_of(record.node.get("deckid") or record.node.get("bookid"))
        read = partial(_enemy, record, deck_id, decks.get(deck_id), package)
        enemies.append(record.read([*names, record.node.get("name")], read))
        deck_ids.append(deck_id)
    held = {deck_id for deck_id, id in zip(deck_ids, package.add("bestiary", enemies), strict=True) if id}
    for deck in (deck for deck in decks.values() if deck.id not in held):
        deck.location.note("unused", "No enemy that was imported holds this deck.")


def _enemy(record: Record, deck_id: str, deck: Record | None, package: Package) -> TomlTable:
    books = record.node.all("bookid")
    page = books and package.follow("key_pages", books[0], "Key Page", record.location)
    if not page:
        raise ValueError("It has no Key Page to take its HP from.")
    if books[1:]:
        record.location.note("guess", "It has several Key Pages, and is given the first.")
    light = package.opening_light(page)
    enemy = {"key_page": page, "starts_with": None if light is None else {"light": light}}
    if deck is None:
        record.location.note("missing", f"The deck {shorten(deck_id)} is not among what was imported.")
        return enemy
    cards = (package.follow("cards", card, "card", deck.location) for card in deck.node.all("card"))
    return enemy | {"deck": list(filter(None, cards))}


def read_stages(package: Package, opponents: Callable[[Batch], TomlTable]) -> None:
    stages = list(package.records("stage", "name wave unit"))
    against = opponents(package.batch) if stages else {}
    heading = {"system": "clash", **against}
    package.add(ENCOUNTERS, [one for stage in stages for one in _encounters(stage, heading, package)])


def _encounters(stage: Record, heading: TomlTable, package: Package) -> list[Parsed]:
    localised = package.texts.records(STAGE_NAMES, stage.id)
    names = [*(one.text for one in localised), stage.node.get("name")]
    title = name_of(best(names), stage.location, f"Stage {stage.id}")
    waves = stage.node.all("wave")
    if not waves:
        stage.location.note("skipped", f'"{shorten(title)}" is skipped. It has no Wave.')
    encounters = []
    for number, wave in enumerate(waves, 1):
        name = f"{title[: MAX_NAME_LENGTH - 12]}, wave {number}" if waves[1:] else title
        read = partial(_wave, wave, stage, heading, package)
        encounters.append(stage.read([name], read, f"{stage.id} wave {number}"))
    fought = [one.fields["fighters"] for one in encounters if one.fields]
    if fought[1:]:
        encounters.append(stage.read([title], partial(_all_waves, fought, heading)))
    return encounters


def _all_waves(waves: list[list[TomlTable]], heading: TomlTable) -> TomlTable:
    enemies = sum(fighter.get("count", 1) for wave in waves for fighter in wave)
    if enemies > MAX_FIGHTERS:
        raise ValueError(f"Its waves have {enemies} enemies, where a fight takes {MAX_FIGHTERS}.")
    return heading | {"fighters": waves[0], "waves": [{"fighters": wave} for wave in waves[1:]]}


def _wave(wave: Node, stage: Record, heading: TomlTable, package: Package) -> TomlTable:
    units = [package.follow("bestiary", unit, "enemy", stage.location) for unit in wave.all("unit")]
    enemies = list(filter(None, units))
    if not 0 < len(enemies) <= MAX_FIGHTERS:
        raise ValueError(f"It has {len(enemies)} enemies, where a fight takes 1 to {MAX_FIGHTERS}.")
    fighters = [
        {"from": enemy, "side": "enemies"} | ({"count": count} if count > 1 else {})
        for enemy, count in Counter(enemies).items()
    ]
    return heading | {"fighters": fighters}
