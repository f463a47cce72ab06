"""What `set` corrects in a zones fight."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.errors import or_refuse
from tracker.engine.core.params import Choice, Number, Text, unquote
from tracker.engine.core.settings import SETTINGS, Setting, attribute, bar, number
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.commands.params import YES_OR_NO, ZONE
from tracker.engine.zones.content.fighters import HIGHEST_LEVEL, RETIRING_STRESS
from tracker.engine.zones.content.terms import (
    AFFINITIES,
    AFFINITY_ALIASES,
    ATTRIBUTES,
    DIE_SIZES,
    ELEMENTS,
    MAX_TURNS,
    Affinity,
    Defense,
    Element,
    read_die,
)
from tracker.engine.zones.creation import grow
from tracker.engine.zones.rules import stats
from tracker.engine.zones.state import ZonesFighter

MAX_BONUS = 1_000
_SIGNED = Number(name="VALUE", ask="To what?", least=-MAX_BONUS, most=MAX_BONUS)


class _Die(Text):
    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> Any:
        return or_refuse(read_die, unquote(word))


def _grown(name: str, value: Number | _Die) -> Setting:
    """A level or a base die, which the maxima follow."""

    def put(battle: ZonesBattle, fighter: ZonesFighter, new: int) -> None:
        grow(battle.spec_of(fighter), battle.content, fighter, name, new)

    return replace(attribute(name, value), put=put)


def _defense(which: Defense) -> Setting:
    """The value as it stands. The bonus is what changes, so zones and statuses still move it."""
    bonus = f"{which.replace(' ', '_')}_bonus"

    def now(battle: ZonesBattle, fighter: ZonesFighter) -> int:
        return stats.defense(battle, fighter, which).total

    def put(battle: ZonesBattle, fighter: ZonesFighter, new: int) -> None:
        setattr(fighter, bonus, getattr(fighter, bonus) + new - now(battle, fighter))

    return replace(attribute(bonus, _SIGNED), put=put, shown=now)


def _into_crisis(setting: Setting) -> Setting:
    def put(battle: ZonesBattle, fighter: ZonesFighter, new: int) -> None:
        in_crisis = fighter.crisis
        setting.put(battle, fighter, new)
        if not in_crisis:
            battle.notice_crisis(fighter)

    return replace(setting, put=put)


def _put_flying(_: ZonesBattle, fighter: ZonesFighter, new: str) -> None:
    fighter.flying, fighter.landed = new == "yes", False


def _affinity(kind: Element) -> Setting:
    def put(_: ZonesBattle, fighter: ZonesFighter, new: Affinity) -> None:
        fighter.affinities.pop(kind, None)
        if new != "neutral":
            fighter.affinities[kind] = [new]

    value = Choice(name="AFFINITY", ask="To what?", among=AFFINITIES, aliases=AFFINITY_ALIASES)
    return Setting(value, lambda fighter: " and ".join(fighter.affinities.get(kind) or ["neutral"]), put)


def _put_stress(battle: ZonesBattle, fighter: ZonesFighter, new: int) -> None:
    if fighter.stress == RETIRING_STRESS and new < RETIRING_STRESS:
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
    "magic_defense": _defense("magic defense"),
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
    "hp": _into_crisis(SETTINGS["hp"]),
    "flying": Setting(YES_OR_NO, lambda one: "yes" if one.flying else "no", _put_flying),
    **{name: number(name) for name in ("xp", "money")},
    "level": _grown("level", Number(name="VALUE", ask="To what?", least=1, most=HIGHEST_LEVEL)),
    **{str(name): _grown(name, _DIE) for name in ATTRIBUTES},
    "retired": Setting(YES_OR_NO, lambda one: "yes" if one.retired else "no", _put_retired),
    **_FOR_ONE_FIGHT,
}
