"""From an encounter file to a fight in setup."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tracker.engine.core.battle import Battle, LibraryLoader
from tracker.engine.core.carryover.packing import bring, members_of
from tracker.engine.core.chance import Chance
from tracker.engine.core.content.fields import SIDES, Side
from tracker.engine.core.content.library import Library, Source, misshapen
from tracker.engine.core.content.linker import Linker
from tracker.engine.core.content.models import FIGHTERS, Content, Encounter, FighterSpec
from tracker.engine.core.encounters.scripts import script_owner
from tracker.engine.core.errors import FileError, Problem
from tracker.engine.core.limits import MAX_FIGHTERS
from tracker.engine.core.roster import enlist, enrol
from tracker.engine.core.state import Carryover, ComingWave
from tracker.engine.core.system import System
from tracker.engine.core.words import fold, key_of, keys_of, nearest


class Prepared(NamedTuple):
    """An encounter that has been checked, from which any number of fights can be opened."""

    system: System
    encounter: Encounter
    content: Content
    warnings: list[Problem]

    @property
    def members(self) -> list[FighterSpec]:
        party = self.encounter.party
        return list(self.content.parties[party].fighters) if party else []

    def open(
        self,
        seed: int,
        load_library: LibraryLoader | None = None,
        carryover: Carryover | None = None,
        camp: bool = False,
    ) -> Battle[Any]:
        """A fight in setup. `carryover` is what its party has from earlier fights."""
        encounter = self.encounter
        fight = self.system.fight(
            name=encounter.name,
            description=encounter.description,
            rules=encounter.rules,
            chance=Chance(seed),
            fighters=[],
            cues=encounter.cues,
            party=encounter.party,
            rewards=list(dict.fromkeys(encounter.rewards)),
            camp=camp,
        )
        battle = self.system.battle(self.system, fight, self.content, load_library)
        for spec in self.members:
            enlist(battle, spec, spec.side or "party", spec.count)
        if encounter.party:
            bring(battle, carryover or Carryover())
        for spec in encounter.fighters:
            enlist(battle, spec, spec.side or "enemies", spec.count)
        for wave in encounter.waves:
            fight.waves.append(ComingWave([enrol(battle, spec) for spec in wave.fighters], wave.name))
        fight.script_owner = script_owner() if encounter.effects else None
        battle.arrange(encounter)
        return battle

    def warnings_for(self, battle: Battle[Any]) -> list[Problem]:
        """Its warnings, less those about a member that the party's sheet has put right."""
        mended = set()
        for fighter in members_of(battle).values():
            if fighter.first_origin is not None:
                first, now = (battle.content.roster[at] for at in (fighter.first_origin, fighter.origin))
                gone = {*first.warnings(battle.content)} - {*now.warnings(battle.content)}
                mended |= {f"{first.name}: {warning}" for warning in gone}
        return [warning for warning in dict.fromkeys(self.warnings) if warning.message not in mended]


def link(system: System, source: Source, library: Library) -> tuple[Linker, Encounter | None]:
    """Starts on a file and all its entries. The linker's `finish` gives the content, or every error."""
    linker = Linker(library.above(source))
    linker.errors += misshapen(source, system.content, system.encounter)
    known = system.encounter.spellings()
    heading = {key: value for key, value in source.data.items() if fold(key) in known}
    encounter = linker.validate(system.encounter, heading, source.file)
    linker.want_all(source)
    if encounter:
        linker.review_script(encounter, source.file)
        _review_fighters(linker, encounter.fighters, source.file, "fighters", need_sides=True)
        for number, wave in enumerate(encounter.waves, 1):
            _review_fighters(linker, wave.fighters, source.file, f"waves[{number}].fighters")
            if all(spec.side == "party" for spec in wave.fighters):
                message = 'It has no enemies. Give it some, as in fighters = [{ from = "rat", count = 3 }].'
                linker.errors.append(Problem(source.file, f"waves[{number}]", message))
    return linker, encounter


def _review_fighters(
    linker: Linker, specs: Sequence[FighterSpec], file: str, key: str, need_sides: bool = False
) -> None:
    for number, spec in enumerate(specs, 1):
        place = f'{key}[{number} "{spec.name}"]' if spec.name else f"{key}[{number}]"
        linker.review(spec, file, place)
        if not spec.name:
            linker.errors.append(Problem(file, place, 'Give it a "name", or a "from".'))
        if need_sides and not spec.side:
            message = 'Say whom it fights for: side = "party" or side = "enemies".'
            linker.errors.append(Problem(file, place, message))


def prepare(system: System, source: Source, library: Library) -> Prepared:
    """Checks an encounter and gathers its content. Raises FileError with all that is wrong."""
    linker, encounter = link(system, source, library)
    content = linker.finish()
    assert encounter is not None
    prepared = Prepared(system, encounter, content, linker.warnings)
    specs = [*prepared.members, *encounter.fighters]
    later = [spec for wave in encounter.waves for spec in wave.fighters]
    if sum(spec.count for spec in specs + later) > MAX_FIGHTERS:
        message = f"That is more than the limit of {MAX_FIGHTERS} fighters in one fight."
        raise FileError([Problem(source.file, "fighters", message)])
    sides: set[Side | None] = {spec.side or "party" for spec in specs}
    sides |= {spec.side or "enemies" for spec in later}
    for side in (side for side in SIDES if side not in sides):
        message = f'Nobody has side = "{side}". Unless someone is added, the fight ends as it starts.'
        linker.warnings.append(Problem(source.file, "fighters", message))
    script = encounter.script() if encounter.effects else None
    content = content.extended(roster=specs + later, script=script)
    linker.warnings += strangers(linker, encounter, content, source.file)
    return Prepared(system, encounter, content, linker.warnings)


def strangers(linker: Linker, encounter: Encounter, content: Content, file: str) -> Iterator[Problem]:
    """A warning for each fighter that the encounter's sentences name, and that nothing brings into it."""
    members = content.parties[encounter.party].fighters if encounter.party else ()
    names = [spec.name for spec in (*members, *encounter.everyone(), *content.bestiary.values())]
    present = {key_of(name) for name in names}
    for _, place, verdict in linker.verdicts:
        if place != "effects":
            continue
        for table, name in verdict.mentions:
            if table == FIGHTERS and present.isdisjoint(keys_of(name)):
                guess = f' Did you mean "{near}"?' if (near := nearest(name, names)) else ""
                message = f'"{verdict.text}" names {name}, who is not in this encounter.{guess}'
                yield Problem(file, place, message)
