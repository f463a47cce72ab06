"""Ten item slots, and the three ways to come by an item: money, IP and a character's Identity."""

from typing import TYPE_CHECKING

from tracker.engine.core.errors import Refusal
from tracker.engine.core.events import Did
from tracker.engine.core.limits import MAX_ITEMS
from tracker.engine.core.words import match, unknown
from tracker.engine.zones.rules.counters import pay
from tracker.engine.zones.state import ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

COMMON_PRICE = 5
USUAL_IP = 1


def stow(battle: "ZonesBattle", fighter: ZonesFighter, item: str, how: str = "gains") -> None:
    if len(fighter.items) >= fighter.slots:
        battle.forbid(f"{fighter.name} has no room: all {fighter.slots} item slots are taken.")
    _add(fighter.items, item)
    battle.emit(Did(fighter.id, f"{how} {item} ({len(fighter.items)} of {fighter.slots} slots)"))


def buy(battle: "ZonesBattle", fighter: ZonesFighter, item: str, price: int) -> None:
    _no_consumable(battle, item)
    stow(battle, fighter, item, "buys")
    pay(battle, fighter, "money", price)


def produce(battle: "ZonesBattle", fighter: ZonesFighter, item: str, ip: int) -> None:
    _no_consumable(battle, item)
    _missing(battle, fighter, item)
    stow(battle, fighter, item, "produces")
    pay(battle, fighter, "ip", ip)


def have_by_identity(battle: "ZonesBattle", fighter: ZonesFighter, item: str) -> None:
    _no_consumable(battle, item)
    _missing(battle, fighter, item)
    _add(fighter.identity_items, item)
    battle.emit(Did(fighter.id, f"has {item} by Identity, free and in no slot"))


def drop(battle: "ZonesBattle", fighter: ZonesFighter, word: str) -> str:
    for held in (fighter.items, fighter.identity_items):
        if item := match(word, held):
            held.remove(item)
            battle.emit(Did(fighter.id, f"parts with {item}"))
            return item
    raise Refusal(f"{fighter.name}: " + unknown("item", word, [*fighter.items, *fighter.identity_items]))


def _add(held: list[str], item: str) -> None:
    if len(held) >= MAX_ITEMS:
        raise Refusal(f"That is more than the limit of {MAX_ITEMS} items.")
    held.append(item)


def _missing(battle: "ZonesBattle", fighter: ZonesFighter, item: str) -> None:
    if had := match(item, [*fighter.items, *fighter.identity_items]):
        battle.forbid(f"{fighter.name} has {had} already.")


def _no_consumable(battle: "ZonesBattle", item: str) -> None:
    if id := match(item, [*battle.content.inventory, *battle.load_library().names("consumables")]):
        battle.forbid(f"{item} is made from IP as it is used, and takes no slot: `inventory FIGHTER {id}`.")
