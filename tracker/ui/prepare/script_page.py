"""Writing what happens by itself in an encounter: its sentences, and a fighter's next phase."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any, cast

from tracker.engine.core.battle import Battle
from tracker.engine.core.content.linker import overlay
from tracker.engine.core.content.models import FIGHTERS, Script
from tracker.engine.core.words import key_of, keys_of
from tracker.engine.effects.content import WordedContent
from tracker.engine.effects.scripts.names import ENCOUNTER, name_in, plurals
from tracker.engine.effects.scripts.syntax import Become
from tracker.engine.effects.syntax import walk
from tracker.ui.kit.text import Styled, Textlike, wrap
from tracker.ui.prepare.editor import EntryPage, Kept, LinkedForm
from tracker.ui.prepare.editor_library import Checked
from tracker.ui.prepare.encounter_draft import EncounterDraft
from tracker.ui.prepare.form_page import Written

#: Keys that say how a fighter comes into one fight, and so are no part of its next phase.
_OF_ARRIVING = ("side", "count", "hidden", "starts_with", "description")


class ScriptPage(LinkedForm):
    NAMED = ("bestiary", "statuses")

    def __init__(
        self, encounter: EncounterDraft, then: Callable[[list[str]], object], at: int | None = None
    ) -> None:
        """The cursor starts on the sentence `at`, or else on a new one."""
        self.encounter = encounter
        super().__init__(
            f"{encounter.name} › what happens",
            encounter.library,
            Script,
            {"effects": encounter.effects},
            lambda written: then(written.get("effects", [])),
            fixed=("name", "description"),
        )
        self.form.cursor = len(self.form.rows) - 1 if at is None else at

    def check(self, written: Written) -> Checked:
        return self.library.try_script(self.encounter.written() | {"effects": []} | written)

    def beside(self, width: int) -> tuple[str, Sequence[Textlike]]:
        rows: list[Textlike] = []
        for example in self.examples():
            rows += wrap(Styled(f"· {example}", "dim"), width, 2)
        return "For example", rows

    def examples(self) -> Iterator[str]:
        names = self.encounter.enemy_names() or ["the Ogre"]
        boss, other = names[0], names[-1]
        others = [*names[:0:-1], *self.library.entries.names("bestiary").values()]
        minion = next((name for name in others if name != boss and not name.startswith("The ")), "Rat")
        yield f"[Round 3] Summon 2 {plurals(minion)[0]}"
        yield f"Every 2 rounds, {boss} recovers 10 HP"
        yield phase_sentence(boss, "…")
        yield f"When {boss} would die, it recovers 20 HP instead, once per fight"
        yield f"When {boss} falls, the party wins"
        yield f"When only 1 enemy is left, {other} flees"
        yield "At the end of round 10, the enemies win"
        yield '[Round 4] Say "The floor begins to shake."'


def phase_sentence(name: str, phase: str, earlier: int = 1) -> str:
    """A fighter keeps its HP through a phase, so each comes at half the HP of the one before."""
    share = "half" if earlier == 1 else f"{max(1, 100 // 2**earlier)}%"
    return f"When {name} drops to {share} HP, it becomes {phase}"


def phases_of(encounter: EncounterDraft, fighter: Written, battle: Battle[Any]) -> list[Written]:
    """The fighter, and then each entry that the encounter's sentences have it become."""
    content = cast(WordedContent, battle.content)
    phases, names = [fighter], [encounter.name_of(fighter)]
    changes = list(_changes_of_phase(content, encounter.effects))
    while change := next((one for one in changes if key_of(one[0]) in keys_of(*names)), None):
        changes.remove(change)
        phases.append({"from": change[1]})
        names.append(encounter.name_of(phases[-1]))
    return phases


def _changes_of_phase(content: WordedContent, sentences: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Who, by name, becomes which entry."""
    for text in sentences:
        reading = content.reading(text, "passive", ENCOUNTER)
        named = [name for table, name in reading.mentions if table == FIGHTERS]
        for node in walk(reading.effects):
            if isinstance(node, Become) and named:
                yield name_in(node.to) or named[0], node.entry


def next_phase(encounter: EncounterDraft, phases: Sequence[Written], kept: Kept) -> EntryPage:
    """A new bestiary entry, which starts as a copy of a fighter's last phase."""
    entries, name, fighter = encounter.library.entries, encounter.name_of(phases[0]), phases[-1]
    kin = entries.find("bestiary", str(fighter.get("from", "")))
    own = {key: value for key, value in fighter.items() if key != "from"}
    written = overlay(kin.data if kin else {}, own)
    names = (f"{name} Phase {number}" for number in count(len(phases) + 1))
    free = next(one for one in names if not entries.find("bestiary", one))
    written = {key: value for key, value in written.items() if key not in _OF_ARRIVING}
    page = EntryPage(encounter.library, "bestiary", overlay(written, {"name": free}), kept)
    page.title = f"{name} › next phase"
    return page
