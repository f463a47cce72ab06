"""`auto`: the app chooses for some fighters, or answers their question."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tracker.engine.core.battle import Battle
from tracker.engine.core.command import Commands
from tracker.engine.core.content.fields import SIDES, Side
from tracker.engine.core.errors import Refusal
from tracker.engine.core.params import Someone, side_named, unquote
from tracker.engine.core.state import Fighter, Question
from tracker.engine.core.turns import up_first
from tracker.engine.core.words import fold

#: Called with the battle, the fighters, and whether they were named one by one rather than as a side.
Choose = Callable[[Any, Any, bool], None]


class _Chosen(NamedTuple):
    fighters: list[Fighter]
    by_name: bool


class _Who(Someone):
    """Fighters, a side or `all`."""

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> _Chosen:
        text = unquote(word)
        if side := side_named(battle, text):
            return _whole(battle, side)
        if fold(text) == "all" and not any(fold(one.name) == "all" for one in battle.fighters):
            return _whole(battle, *SIDES)
        return _Chosen(super().read(battle, word, earlier), by_name=True)


def _whole(battle: Battle[Any], *sides: Side) -> _Chosen:
    return _Chosen([one for one in battle.fighters if one.side in sides], by_name=False)


def auto_command(commands: Commands, does: str) -> Callable[[Choose], Choose]:
    """Decorates the function that chooses in a fight under way, with no question open."""

    def register(choose: Choose) -> Choose:
        help = f"{does}, or answer their question; or name fighters, a side or all"
        who = _Who(name="WHO", ask="Choose for whom?", several=True, among=up_first, optional=True)

        @commands.add("auto", help, who)
        def auto(battle: Battle[Any], chosen: _Chosen | None) -> None:
            fighters, by_name = chosen or _whole(battle, "enemies")
            question = battle.fight.question
            if question and any(_is_asked(question, fighter) for fighter in fighters):
                _answer(battle, question)
                return
            battle.require_play()
            if battle.fight.phase == "setup":
                raise Refusal("The fight has not started: `start` begins it.")
            choose(battle, fighters, by_name)

        return choose

    return register


def _is_asked(question: Question, fighter: Fighter) -> bool:
    return fighter.id == question.fighter if question.fighter else fighter.side == question.side


def _answer(battle: Battle[Any], question: Question) -> None:
    if question.faces:
        battle.by_id[question.fighter or ""].rolls.append(battle.fight.chance.between(*question.faces))
    else:
        battle.fight.answers.append(battle.prefer(question).id)
