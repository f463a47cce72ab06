"""MP, IP, points, XP and money: gaining, losing and paying them."""

from typing import TYPE_CHECKING

from tracker.engine.core.errors import Reason
from tracker.engine.core.limits import MAX_NUMBER
from tracker.engine.zones.creation import within
from tracker.engine.zones.events import Gained, Verb, quantity
from tracker.engine.zones.state import ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

#: The fighter's fields that go up and down, and what each is counted in.
COUNTERS = {"mp": "MP", "ip": "IP", "fp": "FP", "up": "UP", "xp": "XP", "money": "z"}


def gain(battle: "ZonesBattle", fighter: ZonesFighter, what: str, amount: int, why: str = "") -> int:
    """Adds to one of the COUNTERS or takes from it, as far as it goes. Gives the change."""
    before = getattr(fighter, what)
    now = within(before + amount, 0, getattr(fighter, f"max_{what}", MAX_NUMBER))
    setattr(fighter, what, now)
    verb: Verb = "loses" if amount < 0 else "recovers" if what == "mp" else "gains"
    battle.emit(Gained(fighter.id, COUNTERS[what], abs(now - before), now, why, verb))
    return int(now - before)


def too_dear(fighter: ZonesFighter, what: str, cost: int) -> Reason | None:
    has, unit = getattr(fighter, what), COUNTERS[what]
    if cost <= has:
        return None
    text = f"That costs {quantity(cost, unit)}, and {fighter.name} has {quantity(has, unit)}."
    return Reason(what, text, f"needs {quantity(cost, unit)}")


def pay(battle: "ZonesBattle", fighter: ZonesFighter, what: str, cost: int, why: str = "") -> None:
    """Forced, it takes what there is."""
    if cost > (has := getattr(fighter, what)):
        battle.check(too_dear(fighter, what, cost))
    if paid := min(cost, has):
        setattr(fighter, what, has - paid)
        battle.emit(Gained(fighter.id, COUNTERS[what], paid, has - paid, why, "spends"))
