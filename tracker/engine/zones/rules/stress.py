"""Falling, Surrender and Sacrifice, and the Stress and retirement that are settled as a fight ends."""

from typing import TYPE_CHECKING

from tracker.engine.core.agenda import Task
from tracker.engine.core.events import Did, Note
from tracker.engine.core.state import Option
from tracker.engine.core.tagged import tagged
from tracker.engine.zones.content.fighters import RETIRING_STRESS
from tracker.engine.zones.events import Gained, Verb
from tracker.engine.zones.rules.counters import gain
from tracker.engine.zones.state import ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

CONSOLATION = 2


def characters(battle: "ZonesBattle") -> list[ZonesFighter]:
    """The player characters who have not retired."""
    return [fighter for fighter in battle.fighters if fighter.pc and not fighter.retired]


def console(battle: "ZonesBattle", fighter: ZonesFighter, why: str) -> None:
    """The Fabula Points for falling or Surrendering, once a fight."""
    if fighter.pc and not (fighter.consoled or fighter.retired or battle.fight.camp):
        fighter.consoled = True
        gain(battle, fighter, "fp", CONSOLATION, why)


def greet_villains(battle: "ZonesBattle") -> None:
    """B22: a Fabula Point for each player character as a villain enters, which a hidden one has yet to do."""
    for villain in battle.fighters:
        if villain.awaited and battle.under_way and not (villain.hidden or villain.down):
            villain.awaited = False
            if villain.side != "party" and battle.fight.rules.villain_entrance:
                for fighter in characters(battle):
                    gain(battle, fighter, "fp", 1, "as a villain enters")
    battle.awaits_villains = any(one.awaited for one in battle.fighters)


def retire(battle: "ZonesBattle", fighter: ZonesFighter, how: str = "retires, and leaves the party") -> None:
    fighter.retired = True
    battle.unsettled = True
    battle.emit(Did(fighter.id, how))


def sacrifice(battle: "ZonesBattle", fighter: ZonesFighter) -> None:
    """In place of living on, so the Fabula Points for the fall go back."""
    if fighter.consoled:
        fighter.consoled = False
        gain(battle, fighter, "fp", -CONSOLATION)
    fighter.hp = 0
    retire(battle, fighter, "makes the Sacrifice, and is gone for good")


def add_stress(battle: "ZonesBattle", fighter: ZonesFighter, amount: int, why: str = "") -> None:
    """Adds Stress or takes it away. The third point retires a character."""
    before = fighter.stress
    fighter.stress = max(0, min(RETIRING_STRESS, before + amount))
    verb: Verb = "gains" if amount > 0 else "loses"
    battle.emit(Gained(fighter.id, "Stress", abs(fighter.stress - before), fighter.stress, why, verb))
    if fighter.stress == RETIRING_STRESS and amount > 0 and not fighter.retired:
        retire(battle, fighter)


def surrender(battle: "ZonesBattle") -> None:
    battle.conclude("surrendered", "enemies")
    yielding = characters(battle)
    if not any(fighter.hp for fighter in yielding):  # only companions were left to give up
        return
    for fighter in yielding:
        fighter.left = "surrendered"
        console(battle, fighter, "for Surrendering")
        add_stress(battle, fighter, 1, "for Surrendering")


def settle_stress(battle: "ZonesBattle") -> None:
    """As the fight ends: what each fallen player character owes."""
    fight = battle.fight
    if fight.result and fight.result.outcome == "surrendered":
        return
    party = characters(battle)
    owing = [one for one in party if not one.hp and (fight.lethal or one.slain or one.lethal)]
    if owing and not any(fighter.hp for fighter in party):
        battle.emit(Note("The whole party has fallen: no Stress, and nobody retires.", private=False))
        return
    for fighter in owing:
        battle.then(Toll(fighter.id))


def refund(battle: "ZonesBattle") -> None:
    """The fight goes on after all, so what its end cost is given back."""
    for fighter in battle.fighters:
        if fighter.toll:
            fighter.stress = max(0, fighter.stress - ("stress" in fighter.toll))
            fighter.retired = fighter.retired and "retired" not in fighter.toll
            fighter.toll.clear()
            battle.emit(Did(fighter.id, "has its Stress settled when the fight does end"))


@tagged("zones.toll")
class Toll(Task):
    fighter: str

    def run(self, battle: "ZonesBattle") -> None:
        fighter = battle.by_id.get(self.fighter)
        if not fighter or fighter.hp or fighter.retired or fighter.toll:
            return
        options = [
            Option(
                "stress",
                "Take 1 Stress",
                f"Say how they lived: Stress {fighter.stress + 1} of {RETIRING_STRESS}.",
            ),
            Option("retire", "Retire", "They leave the party for good."),
        ]
        prompt = f"{fighter.name} fell in a fight to the death. What now?"
        if (
            fighter.stress + 1 < RETIRING_STRESS
            and battle.choose("stress", prompt, options, fighter) == "retire"
        ):
            retire(battle, fighter)
        else:
            fighter.toll.append("stress")
            add_stress(battle, fighter, 1, "for the fall")
        if fighter.retired:
            fighter.toll.append("retired")
