"""What the GM says about a fighter's next roll or next attack, ahead of it."""

from tracker.engine.core.command import Commands
from tracker.engine.core.events import Did
from tracker.engine.core.params import Someone, Text, any_number
from tracker.engine.core.turns import up_first
from tracker.engine.core.words import signed
from tracker.engine.percent.battle import PercentBattle
from tracker.engine.percent.commands.params import bonus_of
from tracker.engine.percent.state import PercentFighter

commands = Commands()


def _asked_first(battle: PercentBattle) -> list[PercentFighter]:
    asked = battle.fight.question.fighter if battle.fight.question else None
    return sorted(up_first(battle), key=lambda fighter: fighter.id != asked)


@commands.add(
    "total",
    "Say what a fighter's next roll comes to, all added up; it also answers for a real die",
    Someone(ask="Whose roll?", among=_asked_first),
    any_number("What does it come to?"),
)
def total(battle: PercentBattle, fighter: PercentFighter, number: int) -> None:
    fighter.total = number
    if battle.fight.question and battle.fight.question.fighter == fighter.id:
        fighter.rolls.clear()  # the first dice of the roll that this replaces
    else:
        battle.emit(Did(fighter.id, f"has a total of {number} for the next roll", private=True))


@commands.add(
    "mod",
    "Add to a fighter's next roll, of whatever kind; 0 takes it back",
    Someone(ask="Whose roll?", several=True, among=_asked_first),
    any_number("Add how much?"),
)
def mod(battle: PercentBattle, fighters: list[PercentFighter], number: int) -> None:
    for fighter in fighters:
        fighter.modifier = number
        battle.emit(Did(fighter.id, f"has {signed(number)} on the next roll", fighter.side != "party"))


@commands.add(
    "bonus",
    "Add a percentage to a fighter's next attack, as in `20` or `20 fire`; 0 takes it back",
    Someone(ask="Whose attack?", several=True, among=up_first),
    Text(name="PERCENT [TYPE]", ask="What percentage, and of which type?", greedy=True),
)
def bonus(battle: PercentBattle, fighters: list[PercentFighter], text: str) -> None:
    [(kind, percent)] = bonus_of(battle, text).items()
    for fighter in fighters:
        fighter.bonus = {key: points for key, points in (fighter.bonus | {kind: percent}).items() if points}
        what = f"has {signed(percent)}% {kind.replace('_', ' ')} damage on the next attack"
        battle.emit(Did(fighter.id, what, fighter.side != "party"))
