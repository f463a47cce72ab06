"""Fighters who come in after the fight has opened (E3), or leave before it ends."""

from tracker.engine.core.agenda import Task
from tracker.engine.core.battle import Battle, F
from tracker.engine.core.carryover.packing import part_with
from tracker.engine.core.content.fields import Side
from tracker.engine.core.content.models import FighterSpec
from tracker.engine.core.encounters.events import Arrived, Cued, News
from tracker.engine.core.limits import MAX_FIGHTERS, MAX_SUMMONED
from tracker.engine.core.roster import dismiss, enlist
from tracker.engine.core.tagged import tagged


def welcome(battle: Battle[F], arrivals: list[F]) -> None:
    """Gives fighters who have just been enlisted their places in the fight."""
    for fighter in arrivals:
        battle.headline(Arrived(fighter.id))
        battle.joined(fighter)
    battle.unsettled = True


def room_left(battle: Battle[F]) -> int:
    """How many more fighters can come in, besides the waves that are still to come."""
    fight, roster = battle.fight, battle.content.roster
    due = sum(roster[origin].count for wave in fight.waves for origin in wave.groups)
    return max(0, MAX_FIGHTERS - len(fight.fighters) - len(fight.departed) - due)


def summon(battle: Battle[F], spec: FighterSpec, side: Side, count: int, hidden: bool = False) -> None:
    """Brings in as many of them as the limits allow. The log says when one is first reached."""
    fight = battle.fight
    if count <= 0 or fight.summoned > MAX_SUMMONED:
        return
    allowed = min(count, MAX_SUMMONED - fight.summoned, room_left(battle))
    fight.summoned += allowed
    if allowed:
        arrivals = enlist(battle, spec, side, allowed)
        for fighter in arrivals:
            fighter.hidden |= hidden
        welcome(battle, arrivals)
    if allowed < count:
        fight.summoned = MAX_SUMMONED + 1
        limit = f"the limit is {MAX_SUMMONED} summoned, and {MAX_FIGHTERS} fighters in all"
        battle.headline(Cued(f"Nobody more is summoned in this fight: {limit}."))


def send_off(battle: Battle[F], fighter: F) -> None:
    """Takes a fighter out, which is no death."""
    battle.headline(News(fighter.id, "leaves the fight"))
    part_with(battle, fighter)
    dismiss(battle, fighter)


def leave_soon(battle: Battle[F], fighter: F) -> None:
    """Once the blow that is under way has no more need of it."""
    battle.then(Leave(fighter.id))
    battle.unsettled = True


@tagged("leave")
class Leave(Task):
    fighter: str

    def run(self, battle: Battle[F]) -> None:
        if fighter := battle.able(self.fighter):
            send_off(battle, fighter)
