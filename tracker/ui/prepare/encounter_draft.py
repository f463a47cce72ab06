"""An encounter that is being built, held as its file would hold it."""

from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.content.library import Draft, Source
from tracker.engine.core.content.models import Model, Wave
from tracker.engine.core.errors import FileError, Problem, Refusal
from tracker.engine.core.limits import MAX_FIGHTERS, MAX_NAME_LENGTH
from tracker.engine.core.opening import Prepared, prepare
from tracker.engine.core.state import Carryover
from tracker.engine.core.system import System
from tracker.engine.core.words import fold, match, plain, title
from tracker.storage.campaign import Campaign
from tracker.storage.edited import is_ours, keep_encounter
from tracker.storage.files import read_source
from tracker.storage.parties import carryover_of
from tracker.ui.prepare.editor_library import EditorLibrary
from tracker.ui.prepare.search import Arrival
from tracker.ui.prepare.shapes import spelled


@dataclass(slots=True)
class Opening:
    """The fight as it would open now. With errors, there is none."""

    prepared: Prepared | None = None
    battle: Battle[Any] | None = None
    carryover: Carryover | None = None
    errors: list[Problem] = field(default_factory=list)


def _take_tables(written: dict[str, Any], key: str, model: type[Model]) -> list[dict[str, Any]]:
    tables = written.pop(key, [])
    if not isinstance(tables, list) or not all(isinstance(one, dict) for one in tables):
        raise Refusal(f"Its {key} are not [[{key}]] tables. `battle-tracker check` says more.")
    return [spelled(model, one) for one in tables]


class EncounterDraft:
    def __init__(self, campaign: Campaign, system: System, file: Source | None = None) -> None:
        """A `file` that the app did not write is only copied."""
        self.campaign, self.system = campaign, system
        self.take(dict(file.data) if file else {})
        self.path = Path(file.file) if file and is_ours(campaign, Path(file.file)) else None
        if file and not self.path:
            self.settings["name"] = f"{self.settings.get('name') or title(Path(file.file).stem)} (copy)"
        self._kept = self.written()
        #: What its file held when it was last read or written here.
        self._in_file = deepcopy(dict(file.data)) if file else {}
        self._opened: tuple[object, Opening] | None = None
        self._wave_opened: tuple[object, Opening] | None = None

    def take(self, encounter: dict[str, Any]) -> None:
        """Becomes that encounter, as a file would hold it."""
        system = self.system
        written, known = spelled(system.encounter, deepcopy(encounter)), system.encounter.spellings()
        #: The encounter's own entries, which only tuning changes.
        self.tables = {key: written.pop(key) for key in list(written) if fold(key) not in known}
        self.fighters = _take_tables(written, "fighters", system.fighter)
        self.waves = _take_tables(written, "waves", Wave)
        for wave in self.waves:
            wave["fighters"] = _take_tables(wave, "fighters", system.fighter)
        #: All but the fighters, the waves and the tables.
        self.settings = written | {"system": system.name}
        self.library = EditorLibrary(self.campaign, system, self.tables)

    @property
    def name(self) -> str:
        """Until it is given one, it is called after its enemies."""
        enemies = dict.fromkeys(self.enemy_names())
        return plain(
            str(self.settings.get("name") or " and ".join(list(enemies)[:2])[:MAX_NAME_LENGTH] or "New fight")
        )

    @property
    def changed(self) -> bool:
        return self.written() != self._kept

    def changed_on_disk(self) -> bool:
        """Whether keeping it would replace somebody else's edit."""
        if self.path is None or not is_ours(self.campaign, self.path):
            return False
        return read_source(self.path).data != self._in_file

    def draft(self) -> dict[str, Any]:
        """As `written`, but with no name unless it has been given one."""
        return {key: value for key, value in self.written().items() if key != "name" or key in self.settings}

    def written(self) -> dict[str, Any]:
        lineup = {"fighters": self.fighters} | ({"waves": self.waves} if self.waves else {})
        return deepcopy({"name": self.name} | self.settings | lineup | self.tables)

    @property
    def effects(self) -> list[str]:
        """The encounter's own sentences."""
        written = self.settings.get("effects", [])
        return [str(one) for one in written] if isinstance(written, list) else [str(written)]

    @effects.setter
    def effects(self, sentences: list[str]) -> None:
        self.settings["effects"] = sentences
        if not sentences:
            del self.settings["effects"]

    def enemy_names(self) -> list[str]:
        everyone = [*self.fighters, *(one for wave in self.waves for one in wave["fighters"])]
        return [self.name_of(one) for one in everyone if self.side_of(one) == "enemies"]

    def name_of(self, fighter: dict[str, Any]) -> str:
        kin = self.library.entries.find("bestiary", str(fighter.get("from", "")))
        return plain(str(fighter.get("name") or (kin.name if kin else fighter.get("from", "?"))))

    def side_of(self, fighter: dict[str, Any]) -> str:
        return str(
            fighter["side"]
            if fighter.get("side") in ("party", "enemies")
            else self._spec(fighter, "side") or "enemies"
        )

    def count_of(self, fighter: dict[str, Any]) -> int:
        return int(self._spec(fighter, "count") or 1)

    def add(self, draft: Draft, how: Arrival, wave: dict[str, Any] | None = None) -> dict[str, Any] | None:
        """A party takes the place of any other. More of a fighter who is here join its group."""
        if draft.table == "parties":
            self.settings["party"] = draft.id
            return None
        fighter: dict[str, Any] = {"from": draft.id, "side": how.side}
        if how.hidden or match("hidden", draft.data):
            fighter["hidden"] = how.hidden
        if wave is not None and not any(one is wave for one in self.waves):
            self.waves.append(wave)
        fighters = self.fighters if wave is None else wave["fighters"]
        for other in fighters:
            if other | {"count": 0} == fighter | {"count": 0}:
                self.recount(other, self.count_of(other) + how.number)
                return other
        fighters.append(fighter)
        self.recount(fighter, how.number)
        return fighter

    def remove(self, fighter: dict[str, Any]) -> None:
        """A wave goes with the last of its fighters."""
        self.fighters = [one for one in self.fighters if one is not fighter]
        for wave in self.waves:
            wave["fighters"] = [one for one in wave["fighters"] if one is not fighter]
        self.waves = [wave for wave in self.waves if wave["fighters"]]

    def recount(self, fighter: dict[str, Any], count: int) -> None:
        fighter.pop("count", None)
        if (count := max(1, min(count, MAX_FIGHTERS))) != self.count_of(fighter):
            fighter["count"] = count

    def opening(self) -> Opening:
        """The same object until the encounter or the library changes, or `forget` is called."""
        now = (self.written(), self.library.entries)
        if self._opened is None or self._opened[0] != now:
            self._opened = (now, self._open(now[0]))
        return self._opened[1]

    def opening_of(self, wave: dict[str, Any]) -> Opening:
        """A fight of that wave's fighters alone, as they would arrive."""
        fighters = [one | {"side": self.side_of(one)} for one in wave["fighters"]]
        settings = {key: value for key, value in self.settings.items() if key in ("system", "rules")}
        now = (deepcopy(settings | {"fighters": fighters} | self.tables), self.library.entries)
        if self._wave_opened is None or self._wave_opened[0] != now:
            self._wave_opened = (now, self._open(now[0]))
        return self._wave_opened[1]

    def forget(self) -> None:
        self._opened = None

    def keep(self) -> Path:
        if errors := self.opening().errors:
            raise Refusal(f"Put this right first. {errors[0]}")
        if not (self.fighters or self.waves or self.settings.get("party")):
            raise Refusal("There is nobody in it yet. Press + to add a party or a fighter.")
        self.path = keep_encounter(self.campaign, self.written(), self.path)
        self._kept = self._in_file = self.written()
        return self.path

    def _spec(self, fighter: dict[str, Any], key: str) -> Any:
        """A key as the engine reads it, which may be from the bestiary."""
        return getattr(self.library.try_part(self.system.fighter, fighter).entry, key, None)

    def _open(self, written: dict[str, Any]) -> Opening:
        try:
            prepared = prepare(self.system, Source("", written), self.campaign.library(self.system))
            carryover = carryover_of(self.campaign, self.system, prepared.encounter.party)
        except FileError as error:
            return Opening(errors=error.problems)
        return Opening(
            prepared, prepared.open(0, lambda: self.library.entries, deepcopy(carryover)), carryover
        )
