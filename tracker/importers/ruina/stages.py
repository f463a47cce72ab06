"""Enemies with their decks, and each wave of a stage as an encounter."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from tracker.engine.core.limits import MAX_FIGHTERS, MAX_NAME_LENGTH
from tracker.engine.core.words import shorten
from tracker.importers.batch import ENCOUNTERS, Batch, Table
from tracker.importers.ruina.package import Package, Record
from tracker.importers.ruina.texts import best, key_of
from tracker.importers.text import name_of


def read_enemies(package: Package) -> None:
    decks: dict[str, Record] = {}
    for deck in package.records("deck"):
        if decks.setdefault(deck.id, deck) is not deck:
            deck.location.note("skipped", "An earlier deck has this ID, so nobody can hold this one.")
    idle = dict(decks)
    for record in package.records("enemy", "name nameid bookid deckid"):
        localised = package.texts.records("name", record.node.get("nameid") or record.id)
        names = [one.text for one in localised or package.texts.records("name", record.id)]
        deck_id = key_of(record.node.get("deckid") or record.node.get("bookid"))
        read = partial(_enemy, record, deck_id, decks.get(deck_id), package)
        if package.enter("bestiary", record, [*names, record.node.get("name")], read):
            idle.pop(deck_id, None)
    for deck in idle.values():
        deck.location.note("unused", "No enemy that was imported holds this deck.")


def _enemy(record: Record, deck_id: str, deck: Record | None, package: Package) -> Table:
    books = record.node.all("bookid")
    page = books and package.follow("key_pages", books[0], "Key Page", record.location)
    if not page:
        raise ValueError("It has no Key Page to take its HP from.")
    if books[1:]:
        record.location.note("guess", "It has several Key Pages, and is given the first.")
    if deck is None:
        record.location.note("missing", f"The deck {shorten(deck_id)} is not among what was imported.")
        return {"key_page": page}
    cards = (package.follow("cards", card, "card", deck.location) for card in deck.node.all("card"))
    return {"key_page": page, "deck": list(filter(None, cards))}


def read_stages(package: Package, opponents: Callable[[Batch], Table]) -> None:
    stages = list(package.records("stage", "name wave unit"))
    against = opponents(package.batch) if stages else {}
    for stage in stages:
        title = name_of(best([stage.node.get("name")]), stage.location, f"Stage {stage.id}")
        waves = stage.node.all("wave")
        if not waves:
            stage.location.note("skipped", f'"{shorten(title)}" is skipped. It has no Wave.')
        for number, wave in enumerate(waves, 1):
            name = f"{title[: MAX_NAME_LENGTH - 12]}, wave {number}" if waves[1:] else title
            id = package.id_for(ENCOUNTERS, stage, name, f"{stage.id} wave {number}")
            with stage.location.record(name):
                units = [
                    package.follow("bestiary", unit, "enemy", stage.location) for unit in wave.all("unit")
                ]
                if not 0 < len(enemies := list(filter(None, units))) <= MAX_FIGHTERS:
                    raise ValueError(
                        f"It has {len(enemies)} enemies, where a fight takes 1 to {MAX_FIGHTERS}."
                    )
                fighters = [
                    {"from": enemy, "side": "enemies"} | ({"count": count} if count > 1 else {})
                    for enemy, count in Counter(enemies).items()
                ]
                package.batch.add(
                    ENCOUNTERS, id, {"name": name, "system": "clash", **against, "fighters": fighters}
                )
