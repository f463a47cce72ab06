"""Speed, and the places that it gives in the order (C7 to C9)."""

from typing import TYPE_CHECKING

from tracker.engine.clash.content.key_pages import MAX_SPEED_DICE
from tracker.engine.clash.events import SpeedRolled
from tracker.engine.clash.state import Fighter, Place
from tracker.engine.core.agenda import Task
from tracker.engine.core.errors import Refusal
from tracker.engine.core.tagged import tagged

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle


def speed_dice(battle: "ClashBattle", fighter: Fighter) -> int:
    """How many it has, with effects."""
    count = fighter.speed_dice
    for change in battle.modifiers("speed dice", fighter):
        count += change.amount
    return count if 0 <= count <= MAX_SPEED_DICE else max(0, min(count, MAX_SPEED_DICE))


def dice_at(battle: "ClashBattle", fighter: Fighter, place: Place) -> int:
    """How many of its Speed Dice stand at that place."""
    count = speed_dice(battle, fighter)
    return int(place.die < count) if fighter.boss else count


def places_of(battle: "ClashBattle", fighter: Fighter) -> list[Place]:
    return [place for place in battle.fight.places if place.fighter == fighter.id]


def places_due(battle: "ClashBattle", fighter: Fighter) -> int:
    return max(1, speed_dice(battle, fighter)) if fighter.boss else 1


def standing_places(battle: "ClashBattle") -> list[Place]:
    return [place for place in battle.fight.places if battle.by_id[place.fighter].hp]


@tagged("clash.speed")
class RollSpeed(Task):
    """Rolls for every place that is missing, or `afresh` for them all."""

    afresh: bool = False

    def run(self, battle: "ClashBattle") -> None:
        fight = battle.fight
        held = {(place.fighter, place.die): place for place in fight.places}
        due = {one.id: places_due(battle, one) if one.boss else 1 for one in battle.fighters}
        rolled = []
        for number, fighter in enumerate(battle.fighters):
            rolls = {}
            for die in range(due[fighter.id] if fighter.hp else 0):
                if self.afresh or (fighter.id, die) not in held:
                    rolls[die] = _roll(battle, fighter, die)
            if rolls:
                rolled.append((number, fighter, rolls))
        for number, fighter, rolls in rolled:
            if battle.logged:
                battle.emit(SpeedRolled(fighter.id, list(rolls.values())))
            bonus = _bonus(battle, fighter)
            for die, roll in rolls.items():
                place = held.get((fighter.id, die)) or _new_place(battle, fighter, number, die)
                place.roll, place.speed, place.moved = roll, roll + bonus, 0.0
        fight.places[:] = [place for place in fight.places if place.actions or place.die < due[place.fighter]]
        if rolled or fight.queue:
            sort(battle)


def apply_haste(battle: "ClashBattle") -> None:
    """Standing rolls take Haste and Bind as ACT 0 begins, and only then."""
    for place in battle.fight.places:
        place.speed = place.roll + _bonus(battle, battle.by_id[place.fighter])
    sort(battle)


def set_speed(battle: "ClashBattle", fighter: Fighter, speeds: list[int]) -> None:
    """One number is for all of a boss's places; several are for each in turn. It can stand for the roll."""
    places = places_of(battle, fighter)
    number = battle.fighters.index(fighter)
    missing = sorted(set(range(places_due(battle, fighter))) - {place.die for place in places})
    places += [_new_place(battle, fighter, number, die) for die in missing]
    if len(speeds) not in (1, len(places)):
        each = f", or {len(places)}: one for each of its places" if len(places) > 1 else ""
        raise Refusal(f"Give {fighter.name} one number{each}.")
    for place, speed in zip(places, speeds * len(places), strict=False):
        place.roll, place.speed, place.moved = place.roll + speed - place.speed, speed, 0.0
    sort(battle)


def move(battle: "ClashBattle", fighter: Fighter, number: int) -> None:
    """Puts a fighter, or a boss's fastest die, at that place among those who stand."""
    if battle.fight.phase == "setup":
        raise Refusal(f"Speed is rolled as the fight starts. `set {fighter.letter} speed N` settles it now.")
    others = standing_places(battle)
    place = next((place for place in others if place.fighter == fighter.id), None)
    if place is None:
        raise Refusal(f"{fighter.name} has no place in the order.")
    if number > len(others):
        raise Refusal(f"The order has places 1 to {len(others)}.")
    keys = [_key(other) for other in others if other is not place]
    if keys:
        # Just past a neighbour, so that it stays beside those of the same Speed.
        keys = [keys[0] - 0.001, *keys, keys[-1] + 0.001]
        place.moved += (keys[number - 1] + keys[number]) / 2 - _key(place)
        sort(battle)


def sort(battle: "ClashBattle") -> None:
    fight = battle.fight
    fight.places.sort(key=_key)
    if fight.queue:
        rank = {id: number for number, id in enumerate(lined_up(battle))}
        # A leaver's action has no place, but still marks where its pair resolves.
        for before, id in zip([0, *fight.queue], fight.queue, strict=False):
            rank.setdefault(id, rank.get(before, -1))
        fight.queue.sort(key=rank.__getitem__)


def lined_up(battle: "ClashBattle") -> list[int]:
    """The ids of the round's actions as they resolve: by Speed, but mass cards first and then ranged."""
    fight, facts = battle.fight, battle.facts
    waves: tuple[list[int], ...] = ([], [], [])
    for place in fight.places:
        for id in place.actions:
            waves[facts[fight.actions[id].card].wave].append(id)
    return waves[0] + waves[1] + waves[2]


def _key(place: Place) -> float:
    return place.tie + place.moved - place.speed


def _roll(battle: "ClashBattle", fighter: Fighter, die: int) -> int:
    return battle.roll_dice(fighter, fighter.speed_roll, f"Speed Die {die + 1}" if fighter.boss else "Speed")


def _bonus(battle: "ClashBattle", fighter: Fighter) -> int:
    bonus = 0
    for change in battle.modifiers("speed", fighter):
        bonus += change.amount
    return bonus


def _new_place(battle: "ClashBattle", fighter: Fighter, number: int, die: int) -> Place:
    """On equal Speed the party goes first, then whoever came first, then a boss's dice in turn."""
    fight = battle.fight
    arrival = number + len(fight.departed)
    if die and (own := places_of(battle, fighter)):
        arrival = int(own[0].tie % 0.5 * 1024)
    tie = (fighter.side == "enemies") / 2 + arrival / 1024 + die / 65536
    fight.places.append(place := Place(fighter.id, die, 0, 0, tie))
    return place
