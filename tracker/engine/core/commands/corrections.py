"""Changing numbers and switches by hand, at any moment."""

from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from pydantic import ValidationError

from tracker.engine.core.battle import Battle
from tracker.engine.core.command import Commands
from tracker.engine.core.commands.table_talk import roll_into_log
from tracker.engine.core.content.explain import explain
from tracker.engine.core.content.models import Rules
from tracker.engine.core.dice import Dice
from tracker.engine.core.errors import Refusal
from tracker.engine.core.events import Changed, Damaged, Did, Note, Warded
from tracker.engine.core.params import (
    Change,
    Choice,
    Depends,
    Number,
    NumberOrChange,
    Param,
    Someone,
    Text,
    Total,
)
from tracker.engine.core.state import Fighter, Option
from tracker.engine.core.words import fold, plain, shorten

commands = Commands()


def _damage_type(battle: Battle[Any], *_: Any) -> Param:
    types = battle.damage_types()
    among = list(dict.fromkeys(types.values()))
    return Choice(name="DAMAGE TYPE", ask="Of what type?", among=among, aliases=types, optional=True)


def _worked_out(battle: Battle[Any], total: Dice) -> int:
    """One roll serves for all its targets."""
    return max(0, roll_into_log(battle, total)) if total.faces else total.plus


@commands.add(
    "damage",
    "Take HP from fighters or a side, by a number, a sum or dice; with a type, resistances apply",
    Someone(ask="Damage whom?", several=True, sides=True),
    Total(),
    Depends(name="TYPE", ask="Of what type?", on=_damage_type, optional=True),
    Someone(ask="By whom?", keyword="by", optional=True),
)
def damage(
    battle: Battle[Any], victims: list[Fighter], total: Dice, kind: str | None, by: Fighter | None
) -> None:
    amount = _worked_out(battle, total)
    for victim in victims:
        taken, working = battle.resisted(victim, amount, kind) if kind else (amount, "")
        if taken < 0:
            if victim.hp:  # absorbing does not raise the fallen
                battle.heal(victim, -taken)
            continue
        left = victim.hp - victim.hp_loss(taken)
        battle.emit(Damaged(victim.id, taken, left, working, by.id if by else None))
        battle.hurt_by_hand(victim, taken, kind, by)


@commands.add(
    "heal",
    "Give HP back to fighters or a side; the fallen get up if they are named",
    Someone(ask="Heal whom?", several=True, sides=True),
    Total(),
)
def heal(battle: Battle[Any], fighters: list[Fighter], total: Dice) -> None:
    amount = _worked_out(battle, total)
    for fighter in fighters:
        battle.heal(fighter, amount)


@commands.add(
    "ward",
    "Give temporary HP, which are lost first, in place of a smaller ward; 0 ends it",
    Someone(ask="Ward whom?", several=True, sides=True),
    Total(),
)
def ward(battle: Battle[Any], fighters: list[Fighter], total: Dice) -> None:
    amount = _worked_out(battle, total)
    for fighter in fighters:
        if total.high == 0:
            fighter.ward = 0
            battle.emit(Did(fighter.id, "has no ward"))
        elif amount > fighter.ward:
            fighter.ward = amount
            battle.emit(Warded(fighter.id, amount))
        else:
            battle.note(f"{fighter.name} keeps the ward of {fighter.ward}")


def _settings(battle: Battle[Any], fighters: list[Fighter]) -> Iterator[Option]:
    for name, setting in battle.system.settings.items():
        yield Option(name, name.replace("_", " "), shorten(setting.show(battle, fighters[0]), 20))


def _value(battle: Battle[Any], _: list[Fighter], name: str) -> Param:
    value = battle.system.settings[name].value
    if type(value) is Number and value.least >= 0:
        return NumberOrChange(name=value.name, ask=value.ask, least=value.least, most=value.most)
    return value


def _changed_by(change: Change, shown: str, limits: Param) -> int:
    assert isinstance(limits, Number)
    if not shown.isdecimal():
        raise Refusal(f"That is {shown} now, so it cannot go up or down. Give a number with no sign.")
    return max(limits.least, min(int(shown) + change.by, limits.most))


@commands.add(
    "set",
    "Correct a value; +5 or -5 changes one that cannot be negative by so much",
    Someone(ask="Correct whom?", several=True),
    Choice(name="FIELD", ask="Correct what?", among=_settings),
    Depends(name="VALUE", ask="To what?", on=_value),
)
def set_value(battle: Battle[Any], fighters: list[Fighter], name: str, value: object) -> None:
    setting = battle.system.settings[name]
    for fighter in fighters:
        before, had_hp, place = setting.show(battle, fighter), fighter.hp > 0, len(battle.events)
        new = _changed_by(value, before, setting.value) if isinstance(value, Change) else value
        setting.put(battle, fighter, new)
        # The correction is told before whatever followed from it.
        change = Changed(fighter.id, name, before, setting.show(battle, fighter))
        battle.events.insert(place, Note(plain(f"{fighter.name}: {value}")) if name == "notes" else change)
        if had_hp and not fighter.hp:
            battle.fall(fighter, None)
        elif fighter.hp and not had_hp:
            battle.rise(fighter)
    battle.normalize()


def switch_values(rules: type[Rules], name: str) -> list[str]:
    """What a switch can be set to; empty for one that takes a number or a roll."""
    shape = rules.model_fields[name].annotation
    if shape is bool:
        return ["true", "false"]
    return list(get_args(shape)) if get_origin(shape) is Literal else []


def switched(rules: Rules, name: str, value: str) -> Rules:
    """The rules with one switch changed. Raises Refusal."""
    written = {key: old for key, old in rules.model_dump(mode="json").items() if fold(key) != fold(name)}
    try:
        return type(rules).model_validate(written | {name: value})
    except ValidationError as error:
        raise Refusal(str(next(explain(error, "", "rules", {})))) from None


def _switches(battle: Battle[Any]) -> Iterator[Option]:
    for name, value in battle.fight.rules.model_dump(mode="json").items():
        yield Option(name, name.replace("_", " "), str(value).lower())


def _switch_value(battle: Battle[Any], name: str) -> Param:
    return Text(
        name="VALUE", ask="To what?", greedy=True, among=switch_values(type(battle.fight.rules), name)
    )


@commands.add(
    "rule",
    "Change one of the rules' switches",
    Choice(name="SWITCH", ask="Which switch?", among=_switches),
    Depends(name="VALUE", ask="To what?", on=_switch_value),
)
def rule(battle: Battle[Any], name: str, value: str) -> None:
    battle.fight.rules = switched(battle.fight.rules, name, value)
    battle.emit(Note(f"Rule changed: {name.replace('_', ' ')} is now {value}", private=False))
    battle.normalize()
