"""Checks and contests, and the points that change a check after its dice are seen."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import TYPE_CHECKING, cast

from tracker.engine.core.command import Retake
from tracker.engine.core.errors import Reason, Refusal
from tracker.engine.core.events import Did
from tracker.engine.zones.check_events import FOR_A_SIDE, Checked, DidForItsSide
from tracker.engine.zones.content.terms import Attribute
from tracker.engine.zones.events import Gained
from tracker.engine.zones.moments import Situation
from tracker.engine.zones.rules import opportunities, retakes, stats
from tracker.engine.zones.rules.counters import gain
from tracker.engine.zones.state import Check, Term, Throw, ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle


@cache
def attributes_of(pair: str) -> tuple[Attribute, Attribute]:
    return cast("tuple[Attribute, Attribute]", tuple(pair.split("+")))


def sizes_of(battle: "ZonesBattle", fighter: ZonesFighter, pair: str) -> tuple[int, int]:
    first, second = attributes_of(pair)
    if not fighter.statuses and "die size" not in battle.heard:
        return getattr(fighter, first), getattr(fighter, second)
    return stats.die(battle, fighter, first), stats.die(battle, fighter, second)


def check_terms(battle: "ZonesBattle", fighter: ZonesFighter, about: Situation) -> list[Term]:
    """What effects add to a check: the roller's own, and those of whomever it is aimed at."""
    terms = stats.terms(battle, "check", fighter, about)
    if fighter.owner_level and about.table and (level := battle.spec_of(fighter).skill_level):
        terms.append(Term("companion", level))
    if "check against" in battle.heard:
        for id in about.targets:
            terms += stats.terms(battle, "check against", battle.by_id[id], about)
    return terms


def critical_from(battle: "ZonesBattle", fighter: ZonesFighter, about: Situation) -> int:
    any_pair = "critical pairs" in battle.heard and battle.modifiers("critical pairs", fighter, about=about)
    return 2 if any_pair else 6


def roll_check(
    battle: "ZonesBattle",
    fighter: ZonesFighter,
    pair: str,
    modifier: int,
    what: str,
    about: Situation,
    place: int = 1,
) -> Check:
    """Rolls a task's first check, or a later one. It changes nothing: `record` makes it count."""
    fight, terms = battle.fight, check_terms(battle, fighter, about)
    number, critical = fight.checks_rolled + place, critical_from(battle, fighter, about)
    check = Check(number, fighter.id, pair, (0, 0), modifier, 0, 0, terms, critical)
    for term in terms:
        check.modifier += term.amount
    if replay := fight.replay:
        for seen in replay.checks:
            if (seen.number, seen.fighter, seen.pair) == (check.number, fighter.id, pair):
                check.faces, check.bond, check.points = seen.faces, seen.bond, seen.points
                fight.chance.draws = max(fight.chance.draws, replay.draws)
    sizes = sizes_of(battle, fighter, pair)
    first, second = _dice_named(what, pair, sizes)
    check.faces = (
        check.faces[0] or battle.roll(fighter, 1, sizes[0], first),
        check.faces[1] or battle.roll(fighter, 1, sizes[1], second),
    )
    return check


@lru_cache(maxsize=1024)
def _dice_named(what: str, pair: str, sizes: tuple[int, int]) -> list[str]:
    """As they are asked for, when they are real."""
    return [f"{what}, {name.upper()} d{size}" for name, size in zip(attributes_of(pair), sizes, strict=True)]


def record(
    battle: "ZonesBattle",
    check: Check,
    what: str,
    difficulty: int | None = None,
    about: Situation | None = None,
) -> None:
    """Tells of a check, takes the points spent on it, and gives what a critical or a fumble does."""
    fight, fighter = battle.fight, battle.by_id[check.fighter]
    fight.checks_rolled = check.number
    if battle.logged:
        retakes.throw(battle).checks.append(check)
    if check.points:
        spend_points(battle, fighter, check.points, "on this check")
    table, ability = (about.table, about.ability) if about else (None, None)
    battle.emit(Checked(check, what, sizes_of(battle, fighter, check.pair), table, ability, difficulty))
    if fighter.granted:
        battle.effects.use_up("next check", fighter)
    if check.faces[0] != check.faces[1]:
        return
    for_its_side = what in FOR_A_SIDE
    if check.critical:
        battle.emit((DidForItsSide if for_its_side else Did)(fighter.id, "has an opportunity"))
    elif check.fumble and fighter.pc:
        gain(battle, fighter, "fp", 1, "for the fumble")
    if about is None:  # an attack's comes once it has landed
        opportunities.follow(battle, Situation(fighter.id, check=check), for_its_side)


def points_of(fighter: ZonesFighter) -> int:
    return fighter.fp if fighter.pc else fighter.up


def no_points(fighter: ZonesFighter, points: int = 1) -> Reason | None:
    if points_of(fighter) >= points:
        return None
    text = f"{fighter.name} has no {'Fabula' if fighter.pc else 'Ultima'} Points left."
    return Reason("points", text, "no points")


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


def just_rolled(battle: "ZonesBattle") -> list[ZonesFighter]:
    """Those who made the last checks, and have a point to spend on them."""
    ids = dict.fromkeys(check.fighter for check in battle.fight.throw.checks)
    return [one for id in ids if (one := battle.by_id.get(id)) and points_of(one)]


def invoke(battle: "ZonesBattle", fighter: ZonesFighter, changed: Check, what: str) -> Retake:
    """Takes the last step again, with one check changed and every other die as it fell.

    The points are paid as the check is made again, so a second invoking pays for both, once.
    """
    changed, forced = replace(changed, points=changed.points + 1), battle.forced

    def change(before: "ZonesBattle", replay: Throw) -> None:
        if changed.number <= before.fight.checks_rolled or fighter.id not in before.by_id:
            raise Refusal(f"A point is spent right after the check. `undo` goes back to {fighter.name}'s.")
        if not forced:
            before.check(no_points(before.by_id[fighter.id], changed.points))
        replay.checks = [changed if check.number == changed.number else check for check in replay.checks]
        before.emit(Did(fighter.id, what))

    return retakes.again(battle, change)
