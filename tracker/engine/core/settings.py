"""The values that `set` corrects."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.carryover.edits import move_maximum
from tracker.engine.core.content.fields import AIMS
from tracker.engine.core.errors import Refusal
from tracker.engine.core.limits import MAX_NAME_LENGTH, MAX_NUMBER
from tracker.engine.core.params import Choice, Number, Paragraphs, Param, Text
from tracker.engine.core.state import Fighter
from tracker.engine.core.words import fold


@dataclass(frozen=True, slots=True)
class Setting:
    value: Param
    #: Called with the fighter.
    get: Callable[[Any], object]
    #: Called with the battle, the fighter and the value. The battle's `normalize` follows.
    put: Callable[[Any, Any, Any], None]
    #: In place of `get`, for a value that the fighter alone does not hold. Called with the battle too.
    shown: Callable[[Any, Any], object] | None = None

    def show(self, battle: Battle[Any], fighter: Fighter) -> str:
        return str(self.shown(battle, fighter) if self.shown else self.get(fighter))


def attribute(name: str, value: Param) -> Setting:
    """A setting that is just a field of the fighter."""
    return Setting(value, lambda fighter: getattr(fighter, name), lambda _, f, new: setattr(f, name, new))


def number(name: str, least: int = 0, most: int = MAX_NUMBER) -> Setting:
    return attribute(name, Number(name="VALUE", ask="To what?", least=least, most=most))


def bar(name: str, least_maximum: int = 0) -> dict[str, Setting]:
    """The settings for a value and its `max_`, which keep the one within the other."""
    maximum = f"max_{name}"

    def put_value(_: Battle[Any], fighter: Fighter, new: int) -> None:
        setattr(fighter, name, min(new, getattr(fighter, maximum)))

    def put_maximum(battle: Battle[Any], fighter: Fighter, new: int) -> None:
        if battle.fight.camp:  # a greater maximum is a reward there, and no wound
            move_maximum(fighter, name, new)
        setattr(fighter, maximum, new)
        put_value(battle, fighter, getattr(fighter, name))

    value, limit = number(name), number(maximum, least_maximum)
    return {
        name: Setting(value.value, value.get, put_value),
        maximum: Setting(limit.value, limit.get, put_maximum),
    }


def _rename(battle: Battle[Any], fighter: Fighter, name: str) -> None:
    name = name.strip()
    if not fold(name) or len(name) > MAX_NAME_LENGTH:
        raise Refusal(f"A name has from 1 to {MAX_NAME_LENGTH} characters.")
    if any(fold(other.name) == fold(name) for other in battle.fighters if other is not fighter):
        raise Refusal(f'Someone is called "{name}" already. Choose another name.')
    fighter.name = name


def _put_alias(_: Battle[Any], fighter: Fighter, alias: str) -> None:
    if len(alias) > MAX_NAME_LENGTH:
        raise Refusal(f"An alias has at most {MAX_NAME_LENGTH} characters.")
    fighter.alias, fighter.unmasked = "" if fold(alias) in ("", "none") else alias.strip(), False


def _put_hp(battle: Battle[Any], fighter: Fighter, hp: int) -> None:
    before = fighter.hp
    _HP["hp"].put(battle, fighter, hp)
    fighter.set_lower = max(-fighter.taken, fighter.set_lower + before - fighter.hp)


_HP = bar("hp", least_maximum=1)
SETTINGS: dict[str, Setting] = {
    "hp": Setting(_HP["hp"].value, _HP["hp"].get, _put_hp),
    "max_hp": _HP["max_hp"],
    "name": Setting(Text(name="VALUE", ask="What name?", greedy=True), lambda f: f.name, _rename),
    "alias": Setting(
        Text(name="VALUE", ask="What do the players call it? (or none)", greedy=True),
        lambda fighter: fighter.alias or "none",
        _put_alias,
    ),
    "dice": attribute("dice", Choice(name="DICE", ask="Whose dice?", among=("real", "app"))),
    "aims": Setting(
        Choice(name="AIM", ask="Whom does the app aim it at?", among=AIMS),
        lambda fighter: fighter.aims or ("spread" if fighter.side == "enemies" else "weakest"),
        lambda _, fighter, aim: setattr(fighter, "aims", aim),
    ),
    "notes": attribute("notes", Paragraphs(name="VALUE", ask="What notes?", greedy=True)),
}
