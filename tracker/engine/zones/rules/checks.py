"""Checks and contests, and the points that change a check after its dice are seen."""

from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, cast

from tracker.engine.core.command import Retake
from tracker.engine.core.errors import Refusal
from tracker.engine.core.events import Did
from tracker.engine.zones.content.terms import Attribute
from tracker.engine.zones.events import Checked, Gained
from tracker.engine.zones.rules.hits import gain
from tracker.engine.zones.state import Check, Throw, ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

_NO_DICE = Throw()


@cache
def attributes_of(pair: str) -> tuple[Attribute, Attribute]:
    return cast("tuple[Attribute, Attribute]", tuple(pair.split("+")))


def sizes_of(fighter: ZonesFighter, pair: str) -> tuple[int, int]:
    first, second = attributes_of(pair)
    return fighter.die(first), fighter.die(second)


def roll_check(
    battle: "ZonesBattle", fighter: ZonesFighter, pair: str, modifier: int, what: str, place: int = 1
) -> Check:
    """Rolls a task's first check, or its second. It changes nothing: `record` makes it count."""
    fight = battle.fight
    check = Check(fight.checks_rolled + place, fighter.id, pair, (0, 0), modifier)
    replay = fight.replay or _NO_DICE
    for seen in replay.checks:
        if (seen.number, seen.fighter) == (check.number, fighter.id):
            check.faces, check.bond, check.points = seen.faces, seen.bond, seen.points
            fight.chance.draws = max(fight.chance.draws, replay.draws)
    first, second = (
        face or battle.roll(fighter, 1, size, f"{what}, {attribute.upper()} d{size}")
        for face, attribute, size in zip(
            check.faces, attributes_of(pair), sizes_of(fighter, pair), strict=True
        )
    )
    check.faces = (first, second)
    return check


def record(
    battle: "ZonesBattle",
    check: Check,
    what: str,
    difficulty: int | None = None,
    table: str | None = None,
    ability: str | None = None,
) -> None:
    """Tells of a check, takes the points spent on it, and pays for a fumble."""
    fight, fighter = battle.fight, battle.by_id[check.fighter]
    fight.checks_rolled = check.number
    fight.throw.checks.append(check)
    if check.points:
        spend_points(battle, fighter, check.points, "on this check")
    battle.emit(Checked(check, what, sizes_of(fighter, check.pair), table, ability, difficulty))
    if check.critical:
        battle.emit(Did(fighter.id, "has an opportunity"))
    elif check.fumble and fighter.pc:
        gain(battle, fighter, "fp", 1, "for the fumble")


def new_throw(battle: "ZonesBattle") -> None:
    """Forgets the last action's dice. Call it once a task's own are all rolled."""
    battle.fight.throw = Throw()
    battle.fight.replay = None


def points_of(fighter: ZonesFighter) -> int:
    return fighter.fp if fighter.pc else fighter.up


def afford(battle: "ZonesBattle", fighter: ZonesFighter, points: int = 1) -> None:
    if points_of(fighter) < points:
        battle.forbid(f"{fighter.name} has no {'Fabula' if fighter.pc else 'Ultima'} Points left.")


def spend_points(battle: "ZonesBattle", fighter: ZonesFighter, points: int, why: str) -> None:
    """Takes Fabula Points from a player character and Ultima Points from anyone else. Both become XP."""
    points = min(points, points_of(fighter))
    if not points:
        return
    if fighter.pc:
        fighter.fp -= points
        battle.fight.fp_spent += points
    else:
        fighter.up -= points
        battle.fight.up_spent += points
    battle.emit(Gained(fighter.id, "FP" if fighter.pc else "UP", points, points_of(fighter), why, "spends"))


def last_check(battle: "ZonesBattle", fighter: ZonesFighter) -> Check | None:
    return next((check for check in reversed(battle.fight.throw.checks) if check.fighter == fighter.id), None)


def invoke(battle: "ZonesBattle", fighter: ZonesFighter, changed: Check, what: str) -> Retake:
    """Takes the last step again, with one check changed and every other die as it fell.

    The points are paid as the check is made again, so a second invoking pays for both, once.
    """
    fight = battle.fight
    checks = [changed if check.number == changed.number else replace(check) for check in fight.throw.checks]
    changed.points += 1
    forced = battle.forced

    def prepare(before: "ZonesBattle") -> None:
        if changed.number <= before.fight.checks_rolled or fighter.id not in before.by_id:
            raise Refusal(f"A point is spent right after the check. `undo` goes back to {fighter.name}'s.")
        if not forced:
            afford(before, before.by_id[fighter.id], changed.points)
        before.fight.replay = Throw(checks, list(fight.throw.seal_turns), fight.chance.draws)
        for other in before.fighters:
            if other.id in battle.by_id:
                other.rolls = list(battle.by_id[other.id].rolls)
        before.events += (*battle.events, Did(fighter.id, what))

    return Retake(prepare, past_rolls=True)
