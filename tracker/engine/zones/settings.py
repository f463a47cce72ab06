"""What `set` corrects in a zones fight."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.errors import Refusal
from tracker.engine.core.params import Choice, Number, Text, unquote
from tracker.engine.core.settings import SETTINGS, Setting, attribute, bar, number
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.commands.params import YES_OR_NO, ZONE
from tracker.engine.zones.content.tables import HIGHEST_LEVEL, RETIRING_STRESS
from tracker.engine.zones.content.terms import (
    AFFINITIES,
    AFFINITY_ALIASES,
    ATTRIBUTES,
    DIE_SIZES,
    ELEMENTS,
    MAX_TURNS,
    Affinity,
    Element,
    read_die,
)
from tracker.engine.zones.creation import grow
from tracker.engine.zones.state import ZonesFighter

MAX_BONUS = 1_000
_SIGNED = Number(name="VALUE", ask="To what?", least=-MAX_BONUS, most=MAX_BONUS)


class _Die(Text):
    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> Any:
        try:
            return read_die(unquote(word))
        except ValueError as error:
            raise Refusal(str(error)) from None


def _grown(name: str, value: Number | _Die) -> Setting:
    """A level or a base die, which the maxima follow."""

    def put(battle: ZonesBattle, fighter: ZonesFighter, new: int) -> None:
        grow(battle.spec_of(fighter), battle.content, fighter, name, new)

    return replace(attribute(name, value), put=put)


def _defense(name: str) -> Setting:
    """The value as it stands. The bonus is what changes, so zones and statuses still move it."""

    def put(_: ZonesBattle, fighter: ZonesFighter, new: int) -> None:
        setattr(fighter, f"{name}_bonus", getattr(fighter, f"{name}_bonus") + new - getattr(fighter, name))

    return replace(attribute(name, _SIGNED), put=put)


def _affinity(kind: Element) -> Setting:
    def put(_: ZonesBattle, fighter: ZonesFighter, new: Affinity) -> None:
        fighter.affinities.pop(kind, None)
        if new != "neutral":
            fighter.affinities[kind] = [new]

    value = Choice(name="AFFINITY", ask="To what?", among=AFFINITIES, aliases=AFFINITY_ALIASES)
    return Setting(value, lambda fighter: " and ".join(fighter.affinities.get(kind) or ["neutral"]), put)


def _put_stress(battle: ZonesBattle, fighter: ZonesFighter, new: int) -> None:
    if fighter.stress == RETIRING_STRESS > new:
        _put_retired(battle, fighter, "no")
    fighter.stress = new


def _put_retired(battle: ZonesBattle, fighter: ZonesFighter, new: str) -> None:
    fighter.retired, battle.unsettled = new == "yes", True
    if not fighter.retired:
        fighter.stress = min(fighter.stress, RETIRING_STRESS - 1)


def _put_escaped(battle: ZonesBattle, fighter: ZonesFighter, new: str) -> None:
    fighter.left, battle.unsettled = "escaped" if new == "yes" else None, True


_FOR_ONE_FIGHT: dict[str, Setting] = {
    "defense": _defense("defense"),
    "magic_defense": _defense("magic_defense"),
    **{name: attribute(name, _SIGNED) for name in ("accuracy_bonus", "magic_bonus", "initiative")},
    "zone": attribute("zone", ZONE),
    "turns": number("turns", most=MAX_TURNS),
    "turns_taken": number("turns_taken", most=MAX_TURNS),
    "escaped": Setting(YES_OR_NO, lambda one: "yes" if one.left == "escaped" else "no", _put_escaped),
    **{str(kind): _affinity(kind) for kind in ELEMENTS},
}
_DIE = _Die(name="DIE", ask="To which die?", among=[f"d{size}" for size in DIE_SIZES])

ZONES_SETTINGS: dict[str, Setting] = {
    **bar("hp", least_maximum=1),
    **bar("mp"),
    **bar("ip"),
    **{name: number(name) for name in ("fp", "up")},
    "stress": replace(number("stress", most=RETIRING_STRESS), put=_put_stress),
    **SETTINGS,
    **{name: number(name) for name in ("xp", "money")},
    "level": _grown("level", Number(name="VALUE", ask="To what?", least=1, most=HIGHEST_LEVEL)),
    **{str(name): _grown(name, _DIE) for name in ATTRIBUTES},
    "retired": Setting(YES_OR_NO, lambda one: "yes" if one.retired else "no", _put_retired),
    **_FOR_ONE_FIGHT,
}
