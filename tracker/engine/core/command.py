"""Typed commands: the one way in which a fight changes."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from tracker.engine.core.battle import Battle
from tracker.engine.core.carryover.guard import only_what_lasts
from tracker.engine.core.errors import Refusal
from tracker.engine.core.events import Note
from tracker.engine.core.limits import MAX_LINE_LENGTH, MAX_NOTES_LENGTH
from tracker.engine.core.params import QUOTED, Param, unquote
from tracker.engine.core.words import fold, shorten, unknown

_WORD = re.compile(rf"(?:{QUOTED}|,\s+(?=[^\s#])|\S)+")
_SETS_NOTES = re.compile(r'set \S+ notes "')
#: Commands that end in free text, where "Door #2" is no comment.
_FREE_TEXT = {"note", "say", "tag", "secret"}


class Travel(NamedTuple):
    """Asks the table to move through its history: by so many steps, or to one."""

    by: int = 0
    to: int | None = None


class Retake(NamedTuple):
    """Asks the table to play the last step again, as a new step, with the dice already seen in mind.

    `prepare` is given the battle as it stood before that step. What it emits is logged first.
    """

    prepare: Callable[[Any], None]
    #: Looks past `roll` commands given since that step. `prepare` has to carry their dice over.
    past_rolls: bool = False


class Restore(NamedTuple):
    """Asks the table for steps that were left behind: 1 is the most recent lot."""

    which: int


class Refresh(NamedTuple):
    """Asks the table to take the campaign's present content into the fight."""

    forced: bool


Request = Travel | Retake | Restore | Refresh | None
Handler = TypeVar("Handler", bound=Callable[..., Request])


class Command(NamedTuple):
    name: str
    help: str
    params: tuple[Param, ...]
    #: Called with the battle and one value for each param.
    run: Callable[..., Request]

    @property
    def usage(self) -> str:
        return " ".join([self.name, *map(_usage, self.params)])


class Commands:
    """A set of commands. One that is added under a name already there replaces it."""

    def __init__(self, *others: "Commands") -> None:
        self._by_fold = {fold(command.name): command for other in others for command in other}

    def __iter__(self) -> Iterator[Command]:
        return iter(self._by_fold.values())

    def __getitem__(self, name: str) -> Command:
        if command := self._by_fold.get(fold(name)):
            return command
        raise Refusal(unknown("command", name, ["force", *(command.name for command in self)]))

    def add(self, name: str, help: str, *params: Param) -> Callable[[Handler], Handler]:
        def register(run: Handler) -> Handler:
            self._by_fold[fold(name)] = Command(name, help, params, run)
            return run

        return register


def split(line: str) -> list[str]:
    """The words of a line, with their quotes, up to a comment."""
    # Notes are longer than a line, and each " in them is doubled.
    limit = MAX_LINE_LENGTH + 2 * MAX_NOTES_LENGTH if _SETS_NOTES.match(line) else MAX_LINE_LENGTH
    if len(line) > limit:
        raise Refusal(f"That line is longer than the limit of {limit:,} characters.")
    words: list[str] = _WORD.findall(line)
    if "#" not in line:
        return words
    name = next((fold(word) for word in words if fold(word) != "force"), "")
    if name in _FREE_TEXT and not words[0].startswith("#"):
        comments = (at for at, word in enumerate(words[:-1]) if not word.strip("#"))
    else:
        comments = (at for at, word in enumerate(words) if word.startswith("#"))
    return words[: next(comments, None)]


def perform(battle: Battle[Any], line: str) -> Request:
    """Carries out one command. After a Refusal the battle may be half changed: throw it away."""
    words = split(line)
    forced = bool(words) and fold(words[0]) == "force"
    if not words[forced:]:
        raise Refusal("Give a command, such as `next`. In the app, ? lists them.")
    command = battle.system.commands[unquote(words[forced])]
    battle.forced = forced
    try:
        if forced:
            battle.emit(Note(f"Forced by the GM: {' '.join(words[1:])}", role="alert"))
        with only_what_lasts(battle, command.name):
            request = command.run(battle, *read(battle, command, words[forced + 1 :]))
            if request is None:
                battle.settle()
        return request
    finally:
        battle.forced = False


def read(battle: Battle[Any], command: Command, words: Sequence[str]) -> list[Any]:
    """One value for each of a command's params."""
    rest, keyed = _take_keywords(command, words)
    values: list[Any] = []
    for declared in command.params:
        param = declared.given(battle, values)
        if declared.keyword:
            taken = keyed.get(declared.keyword, [])
        else:
            taken = rest[:] if param.greedy else rest[:1]
            del rest[: len(taken)]
        if not taken and not param.optional:
            raise Refusal(f"{param.name} is missing. Write: {command.usage}")
        each = [param.read(battle, word, values) for word in taken]
        values.append(None if not each else param.gather(each) if param.greedy else each[0])
    if rest:
        raise Refusal(
            f'"{shorten(unquote(rest[0]))}" is one word too many. Write: {command.usage}. '
            "A name with spaces goes in double quotes."
        )
    return values


def _take_keywords(command: Command, words: Sequence[str]) -> tuple[list[str], dict[str, list[str]]]:
    keywords = {fold(param.keyword): param.keyword for param in command.params if param.keyword}
    required = sum(not param.optional for param in command.params)
    rest, keyed = list(words[:required]), {}
    later = iter(words[required:])
    for word in later:
        if keyword := keywords.get(fold(word)):
            if (value := next(later, None)) is None:
                raise Refusal(f'Something must follow "{keyword}". Write: {command.usage}')
            keyed[keyword] = [value]
        else:
            rest.append(word)
    return rest, keyed


def _usage(param: Param) -> str:
    words = f"{param.keyword or ''} {param.name}{'...' if param.greedy else ''}".strip()
    return f"[{words}]" if param.optional else words
