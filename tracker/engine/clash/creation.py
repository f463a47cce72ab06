"""From a fighter as written to one in a fight (C1, C2)."""

from typing import TypeVar

from tracker.engine.clash.content.dice import Kind
from tracker.engine.clash.content.key_pages import USUAL_SPEED, ClashSpec, Resistances
from tracker.engine.clash.content.tables import ClashContent
from tracker.engine.clash.state import Fighter
from tracker.engine.core.limits import MAX_NUMBER

T = TypeVar("T")


def create_fighter(content: ClashContent, spec: ClashSpec) -> Fighter:
    page = content.key_pages[spec.key_page] if spec.key_page else spec
    hp, stagger = spec.hp or page.hp or 1, spec.stagger or page.stagger or 1
    light = _first(spec.light, page.light, 3)
    fighter = Fighter(
        hp=hp,
        max_hp=hp,
        stagger=stagger,
        max_stagger=stagger,
        light=light,
        max_light=light,
        speed_dice=_first(spec.speed_dice, page.speed_dice, 1),
        speed_roll=spec.speed or page.speed or USUAL_SPEED,
        boss=spec.boss,
        resist=_resistances(spec.resist, page.resist),
        stagger_resist=_resistances(spec.stagger_resist, page.stagger_resist),
        key_page=spec.key_page,
        passives=[*_first(spec.passives, page.passives, [])],
        deck=[*spec.deck],
        moves=[*dict.fromkeys(spec.moves)],
        ego=spec.ego,
    )
    if start := spec.starts_with:
        fighter.hp = min(hp, _first(start.hp, None, hp))
        fighter.stagger = min(stagger, _first(start.stagger, None, stagger))
        fighter.staggered_in = None if fighter.stagger else 0
        fighter.light = min(light, _first(start.light, None, light))
        fighter.statuses = {id: capped(content, id, stack) for id, stack in start.statuses.items()}
    return fighter


def capped(content: ClashContent, status: str, stack: int) -> int:
    return min(stack, content.statuses[status].max or MAX_NUMBER)


def _first(own: T | None, inherited: T | None, default: T) -> T:
    return own if own is not None else inherited if inherited is not None else default


def _resistances(own: Resistances | None, inherited: Resistances | None) -> dict[Kind, float]:
    return (inherited.given if inherited else {}) | (own.given if own else {})
