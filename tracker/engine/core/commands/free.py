"""`free`, for a system in which an action takes a turn."""

from collections.abc import Sequence
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.command import Commands, Request, read
from tracker.engine.core.errors import Refusal
from tracker.engine.core.params import Param, unquote

commands = Commands()


class _Words(Param):
    """The rest of the line, with its quotes."""

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> str:
        return word


@commands.add(
    "free",
    "Take an action that costs no turn, as in `free attack a b`",
    _Words(name="COMMAND", ask="Which action?", greedy=True),
)
def free(battle: Battle[Any], words: list[str]) -> Request:
    command = battle.system.commands[unquote(words[0])]
    if battle.free:
        raise Refusal("Say `free` once, before the action.")
    battle.free = True
    try:
        return command.run(battle, *read(battle, command, words[1:]))
    finally:
        battle.free = False
