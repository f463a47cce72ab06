"""The ways in which the tracker says no. Each message is fit to show to a GM as it stands."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from tracker.engine.core.words import plain

T = TypeVar("T")


class TrackerError(Exception):
    """Anything that the tracker reports in plain words rather than as a crash."""


class Refusal(TrackerError):
    """A command that was not carried out. It changed nothing."""


def or_refuse(read: Callable[..., T], *args: object) -> T:
    """Reads a command's word as a file's value is read, with the same complaint."""
    try:
        return read(*args)
    except ValueError as error:
        raise Refusal(str(error)) from None


class Reason(NamedTuple):
    """Why the rules stand against an action."""

    #: For a program to go by: "light", "staggered", "turn".
    kind: str
    #: A whole sentence.
    text: str
    #: A few words, to go beside the action.
    brief: str = ""
    #: False where the action would make no sense, so that `force` does not help.
    forceable: bool = True


class RuleRefusal(Refusal):
    """A command that only the game's rules stand against, so that `force` can do it."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"{reason} Put `force` before the command to do it anyway.")
        self.reason = reason


class Problem(NamedTuple):
    """One thing wrong in a file, and where."""

    file: str
    place: str
    message: str

    def __str__(self) -> str:
        return plain(": ".join(part for part in (self.file, self.place, self.message) if part))


class FileError(TrackerError):
    """Everything that keeps a file from being used."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(dict.fromkeys(problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[:20]]
        if more := self.problems[20:]:
            lines.append(f"…and {len(more)} more. `battle-tracker check` lists them all.")
        return "\n".join(lines)
