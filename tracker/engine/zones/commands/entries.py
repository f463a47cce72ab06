"""Gains and losses that the GM enters, alone or under Forge, Push Yourself, Negotiate or Research."""

import re
from collections.abc import Iterator

from tracker.engine.core.command import Commands
from tracker.engine.core.commands.corrections import damage
from tracker.engine.core.dice import Dice
from tracker.engine.core.errors import Refusal
from tracker.engine.core.params import Choice, Ids, Someone
from tracker.engine.core.state import Option
from tracker.engine.core.words import fold, unknown
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.commands.params import member
from tracker.engine.zones.commands.sheet import ITEM
from tracker.engine.zones.events import Entered
from tracker.engine.zones.rules import items, stress
from tracker.engine.zones.rules.counters import COUNTERS, gain
from tracker.engine.zones.state import ZonesFighter

commands = Commands()
_SIGNED = re.compile(r"[+\-−]\S")
_AMOUNT = re.compile(r"([0-9]{1,6}) ?(\S*)")
_UNITS = {"z": "money", "zenit": "money"} | {name: name for name in ("hp", "stress", *COUNTERS)}
_CHANGES = "-20z +1 fp +Rope"
_HEADINGS = {"forge": "Forge", "push": "Push Yourself", "negotiate": "Negotiate", "research": "Research"}


def _split(words: list[str]) -> tuple[str, list[str]]:
    """The note, and the changes after it. Each begins with its sign."""
    parts: list[list[str]] = [[]]
    for word in words:
        if _SIGNED.match(word):
            parts.append([])
        parts[-1].append(word)
    note, *changes = (" ".join(part) for part in parts)
    return note, changes


def _change(battle: ZonesBattle, fighter: ZonesFighter, change: str) -> None:
    gains, what = change[0] == "+", change[1:].rstrip(",.")
    if not (found := _AMOUNT.fullmatch(what)):
        (items.stow if gains else items.drop)(battle, fighter, ITEM.gather([what]))
        return
    if not (unit := _UNITS.get(fold(found[2]))):
        raise Refusal(f"{change}: " + unknown("unit", found[2], _UNITS))
    amount = int(found[1]) * (1 if gains else -1)
    if unit == "hp" and gains:
        battle.heal(fighter, amount)
    elif unit == "hp":
        damage(battle, [fighter], Dice.parse(-amount), None, None)
    elif unit == "stress":
        stress.add_stress(battle, fighter, amount)
    else:
        gain(battle, fighter, unit, amount)


@commands.add(
    "adjust",
    f"Add or take away, as in `{_CHANGES}`: hp, mp, ip, fp, up, xp, z, stress and items",
    Someone(ask="Whose?", several=True),
    Ids(name="CHANGE", ask=f"What changes, as in {_CHANGES}?", greedy=True),
)
def adjust(battle: ZonesBattle, fighters: list[ZonesFighter], words: list[str]) -> None:
    note, changes = _split(words)
    if note or not changes:
        raise Refusal(f"Begin each change with + or -, as in {_CHANGES}.")
    for fighter in fighters:
        for change in changes:
            _change(battle, fighter, change)


def _headings(*_: object) -> Iterator[Option]:
    return (Option(name, heading) for name, heading in _HEADINGS.items())


_NOTE = Ids(name="NOTE [CHANGE]", ask=f"What happens, then any change, as in {_CHANGES}?", greedy=True)


@commands.add(
    "entry",
    "Log a Forge, Push Yourself, Negotiate or Research entry: a note, then any changes",
    member("Whose entry?"),
    Choice(name="HEADING", ask="Under which heading?", among=_headings),
    _NOTE,
)
def entry(battle: ZonesBattle, fighter: ZonesFighter, name: str, words: list[str]) -> None:
    note, changes = _split(words)
    battle.emit(Entered(fighter.id, _HEADINGS[name], note))
    for change in changes:
        _change(battle, fighter, change)


def _add_shortcut(name: str, heading: str) -> None:
    @commands.add(
        name,
        f"Log a {heading} entry: a note, then any changes as `adjust` takes them",
        member(f"{heading}: who?"),
        _NOTE,
    )
    def enter(battle: ZonesBattle, fighter: ZonesFighter, words: list[str]) -> None:
        entry(battle, fighter, name, words)


for _name, _heading in _HEADINGS.items():
    _add_shortcut(_name, _heading)
