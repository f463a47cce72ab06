"""A save: one TOML file with a fight's state and a copy of the content that it uses."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from tracker.engine.core.battle import Battle, LibraryLoader
from tracker.engine.core.content.explain import explain
from tracker.engine.core.content.library import Library, Source, misshapen
from tracker.engine.core.content.linker import Linker
from tracker.engine.core.content.models import Content
from tracker.engine.core.errors import FileError, Problem
from tracker.engine.core.limits import MAX_FIGHTERS
from tracker.engine.core.state import Fight
from tracker.engine.core.system import System
from tracker.engine.core.tagged import adapter
from tracker.engine.core.words import fold, match, unknown
from tracker.engine.systems import system_of
from tracker.storage.files import refuse
from tracker.storage.migrations import FORMAT, StoredFight, migrate

#: The keys that say where a fight came from.
ORIGINS = ("encounter", "campaign", "sheet")


class LaterFormat(FileError):
    """A save that is not damaged, but that only a later release can read."""


class Saved(NamedTuple):
    battle: Battle[Any]
    #: Ties the save to its history, and to what it has told its party.
    id: str
    step: int
    #: That step's id in the history. Format 1 had none.
    step_id: int | None = None
    #: The file that the fight was started from, as `Campaign.reference_to` gives it.
    encounter: str = ""
    #: With a party: the way from the save's folder to its campaign, and the id of the sheet there.
    campaign: str = ""
    sheet: str = ""


def is_save(source: Source) -> bool:
    return "save_format" in source.data


def read_save(source: Source, loader_for: Callable[[System], LibraryLoader]) -> Saved:
    """Raises FileError with all that is wrong in it."""
    data, path, save_format = dict(source.data), Path(source.file), _format_of(source)
    if data.get("end") != {"whole": True}:
        raise refuse(path, "It is cut off: its last lines, [end] and whole = true, are missing.")
    shapes = {"id": str, "step": int, "fight": dict, "fighters": list, "content": dict}
    data.setdefault("fighters", [])
    for key, shape in shapes.items():
        if not isinstance(data.get(key), shape):
            raise refuse(path, "This is missing or damaged.", key)
    for key in ("step", "step_id"):
        if not isinstance(number := data.get(key, 0), int) or not 0 <= number < 2**62:
            raise refuse(path, "This is missing or damaged.", key)
    for key in data.keys() - {*shapes, "save_format", "system", "step_id", *ORIGINS, "end"}:
        raise refuse(path, unknown("key", key, shapes), key)
    if len(data["fighters"]) > MAX_FIGHTERS:
        raise refuse(path, f"That is more than the limit of {MAX_FIGHTERS} fighters.", "fighters")
    system = system_of(source)
    stored = StoredFight(system.name, data["fight"] | {"fighters": data["fighters"]}, data["content"])
    try:
        migrate(stored, save_format)
    except ValueError as error:
        raise refuse(path, str(error)) from None
    linker, state = _link_content(system, Source(source.file, stored.content)), stored.fight
    try:
        fight = adapter(system.fight).validate_python(state, context=_SaveContext(linker, state))
    except ValidationError as error:
        raise FileError(explain(error, source.file, "", state)) from None
    linker.finish()  # a hand edit may have named an entry that needs no table
    if problems := list(_fighter_problems(source.file, fight, linker.held)):
        raise FileError(problems)
    battle = system.battle(system, fight, linker.held, loader_for(system))
    return Saved(
        battle, data["id"], data["step"], data.get("step_id"), *(str(data.get(key, "")) for key in ORIGINS)
    )


def _format_of(source: Source) -> int:
    version = source.data["save_format"]
    if type(version) is not int or version < 1:
        raise refuse(Path(source.file), f"This should be {FORMAT}.", "save_format")
    if version > FORMAT:
        message = (
            f"It was saved by a newer Battle Tracker, in format version {version}; this one reads up to "
            f"{FORMAT}. Upgrade to open it. The file is untouched."
        )
        raise LaterFormat([Problem(source.file, "", message)])
    return version


def _link_content(system: System, source: Source) -> Linker:
    loose = {
        key: source.data[key]
        for key in ("roster", "script", "named", "features", "sentences")
        if key in source.data
    }
    tables = Source(source.file, {key: value for key, value in source.data.items() if key not in loose})
    linker = Linker(Library(system.content, [[tables]]))
    linker.errors += misshapen(tables, system.content, system.encounter)
    linker.want_all(tables)
    if held := linker.validate(system.content, loose, source.file, "content"):
        linker.held = held
        if held.script:
            linker.review(held.script, source.file, "content.script")
        for number, spec in enumerate(held.roster, 1):
            linker.review(spec, source.file, f"content.roster[{number}]")
    linker.finish()
    return linker


class _SaveContext:
    """The validation context of a save's state, whose ids name fighters as well as content."""

    def __init__(self, linker: Linker, state: dict[str, Any]) -> None:
        self.linker = linker
        groups = [group for key in ("fighters", "departed") if isinstance(group := state.get(key), list)]
        self.ids = {str(one.get("id")) for group in groups for one in group if isinstance(one, dict)}

    def resolve(self, table: str, word: str) -> str:
        if table != "fighters":
            return self.linker.resolve(table, word)
        if id := (word if word in self.ids else match(word, self.ids)):
            return id
        raise ValueError(unknown("fighter with the id", word, sorted(self.ids)))


def _fighter_problems(file: str, fight: Fight, content: Content) -> Iterator[Problem]:
    for key in ("id", "letter", "name"):
        seen: set[str] = set()
        for number, fighter in enumerate(fight.fighters, 1):
            word = getattr(fighter, key) if key == "id" else fold(getattr(fighter, key))
            if word in seen or not getattr(fighter, key):
                yield Problem(file, f"fighters[{number}].{key}", f"Give each fighter its own {key}.")
            seen.add(word)
    origins = [(one.name, one.origin) for one in (*fight.departed, *fight.fighters)]
    origins += [("waves", origin) for wave in fight.waves for origin in wave.groups]
    for name, origin in origins + [(one.name, one.first_origin or 0) for one in fight.fighters]:
        if origin >= len(content.roster):
            yield Problem(
                file, name, f"Its origin must be below {len(content.roster)}, the size of the roster."
            )
