"""`status` and `cure`. Each system says what its statuses are, and how one is given and ended."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.command import Commands
from tracker.engine.core.errors import Refusal
from tracker.engine.core.params import Param, Someone, Text
from tracker.engine.core.state import Fighter, Option
from tracker.engine.core.words import fold, match, shorten, title

#: Called with the battle, one fighter and the command's further values.
Change = Callable[..., object]
#: Called with the battle and a fighter: the names of all that it could be cured of, by id.
ListCurable = Callable[[Any, Any], Mapping[str, str]]


def status_command(commands: Commands, help: str, *params: Param) -> Callable[[Change], Change]:
    """Decorates the function that gives one fighter a status."""

    def register(give: Change) -> Change:
        @commands.add("status", help, Someone(ask="A status for whom?", several=True, sides=True), *params)
        def status(battle: Battle[Any], fighters: list[Fighter], *values: object) -> None:
            for fighter in fighters:
                give(battle, fighter, *values)

        return give

    return register


def add_cure(
    commands: Commands, borne: ListCurable, end: Change, aliases: Mapping[str, list[str]] | None = None
) -> None:
    """`end` takes one status, by id, off one fighter. `aliases` gives the ids that other words mean."""

    def ailing_first(battle: Battle[Any]) -> list[Fighter]:
        return sorted(battle.fighters, key=lambda fighter: not borne(battle, fighter))

    def names(battle: Battle[Any], fighters: list[Fighter]) -> dict[str, str]:
        return {id: name for fighter in fighters for id, name in borne(battle, fighter).items()}

    def offer(battle: Battle[Any], fighters: list[Fighter]) -> Iterator[Option]:
        return (Option(id, name) for id, name in names(battle, fighters).items())

    @commands.add(
        "cure",
        "End a status; with no name, end them all",
        Someone(ask="Cure whom?", several=True, sides=True, among=ailing_first),
        Text(name="STATUS", ask="Of what?", among=offer, optional=True),
    )
    def cure(battle: Battle[Any], fighters: list[Fighter], word: str | None) -> None:
        had = names(battle, fighters)
        meant = _meant(word, had, aliases or {})
        if not meant:
            who = f"{fighters[0].name} has" if len(fighters) == 1 else "They have"
            what = shorten(title(word)) if word and fold(word) != "all" else "status"
            others = f" Choose from: {', '.join(had)}." if had else ""
            raise Refusal(f"{who} no {what} to cure.{others}")
        for fighter in fighters:
            for id in [id for id in borne(battle, fighter) if id in meant]:
                end(battle, fighter, id)


def _meant(word: str | None, had: Mapping[str, str], aliases: Mapping[str, list[str]]) -> list[str]:
    if word and (named := [id for id, name in had.items() if match(word, (id, name))]):
        return named
    if word is None or fold(word) == "all":
        return list(had)
    return [id for id in aliases.get(match(word, aliases) or "", ()) if id in had]
