"""How the app chooses for a side: for `auto`, and in a simulated fight."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tracker.engine.core.state import Option, Question


def _first_option(_: object, question: Question) -> Option:
    return question.options[0]


class Policy(NamedTuple):
    """Each is called with the battle."""

    #: With nothing on the agenda, makes the choices that the fight waits for, on either side.
    play: Callable[[Any], None]
    #: The option that a sensible player would pick.
    prefer: Callable[[Any, Question], Option] = _first_option
    #: In a system of turns: plays one word of a fighter's pattern, or says why not and gives False.
    play_part: Callable[[Any, Any, str], bool] = lambda battle, fighter, word: False
