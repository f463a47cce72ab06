"""Reads what came in as a fight would: which effects are automatic, and how each entry turns out."""

from collections.abc import Callable, Sequence
from typing import Any

from tracker.engine.clash.content.cards import Card
from tracker.engine.clash.content.key_pages import KeyPage
from tracker.engine.core.content.library import Library, Source
from tracker.engine.core.content.linker import Linker
from tracker.engine.core.content.models import Content, Entry, FighterSpec, Verdict
from tracker.engine.core.opening import Prepared
from tracker.engine.core.report import fighter_report
from tracker.importers.batch import ENCOUNTERS, Batch
from tracker.importers.destination import Destination
from tracker.storage.campaign import Campaign

_MAX_SEARCHED = 100


class _Reviewer(Linker):
    def __init__(self, library: Library, tick: Callable[[], None]) -> None:
        super().__init__(library)
        self.tick = tick
        self.reminders: set[str] = set()

    def looks_into(self, reminder: Verdict) -> bool:
        self.reminders.add(reminder.text)
        return len(self.reminders) <= _MAX_SEARCHED

    def review(self, entry: Entry, file: str, place: str) -> None:
        super().review(entry, file, place)
        self.tick()


def review(
    batches: Sequence[Batch], destination: Destination, campaign: Campaign, tick: Callable[[], None]
) -> None:
    """For batches of one system. Raises FileError if the campaign's content that they use is wrong."""
    report, system = destination.report, batches[0].system
    sources = [
        Source(
            str(destination.path_of(batch)), {t: all for t, all in batch.tables.items() if t != ENCOUNTERS}
        )
        for batch in batches
    ]
    levels = [sources, destination.sources(system.name), *campaign.library(system).levels]
    linker = _Reviewer(Library(system.content, levels), tick)
    for source in sources:
        linker.want_all(source)
    content = linker.finish()
    files = {source.file for source in sources}
    verdicts = [verdict for file, _, verdict in linker.verdicts if file in files]
    report.effects += len(verdicts)
    report.automatic += sum(verdict.automatic for verdict in verdicts)
    for warning in (warning for warning in linker.warnings if warning.file in files):
        report.note("check", warning.file, warning.place, warning.message)
    if len(linker.reminders) > _MAX_SEARCHED:
        rest = f"Only {_MAX_SEARCHED} reminders were searched for slips. `check` searches them all."
        report.note("check", sources[0].file, "", rest)
    fighters = _FighterReports(content)
    for batch in batches:
        report.cards += [_card(id, content.table("cards")[id]) for id in batch.tables.get("cards", ())]
        pages = batch.tables.get("key_pages", ())
        report.key_pages += [_key_page(id, content.table("key_pages")[id]) for id in pages]
        report.attacks += [{"id": id, **attack} for id, attack in batch.tables.get("attacks", {}).items()]
        report.fighters += [fighters.of(id, batch) for id in batch.tables.get("bestiary", ())]


def _card(id: str, card: Card) -> dict[str, Any]:
    dice = [
        {
            "kind": die.kind,
            "min": die.roll.low,
            "max": die.roll.high,
            "counter": die.counter,
            "text": die.text,
        }
        for die in card.dice
    ]
    return {
        "id": id,
        **card.model_dump(include={"name", "cost", "range", "effects", "single_use"}),
        "dice": dice,
    }


def _key_page(id: str, page: KeyPage) -> dict[str, Any]:
    return {"id": id, **page.model_dump(mode="json", exclude={"description"})}


class _FighterReports:
    """Each fighter as a fight of its own would show it."""

    def __init__(self, content: Content) -> None:
        # A fight copies content whose roster lacks a fighter, and reads all its sentences again.
        # So these fights share one copy, whose roster has whoever is next.
        self._roster: list[FighterSpec] = []
        self._content = content.extended(roster=self._roster)

    def of(self, id: str, batch: Batch) -> dict[str, Any]:
        spec = self._content.bestiary[id].model_copy(update=batch.neutral)
        self._roster[:] = [spec]
        encounter = batch.system.encounter.model_construct(fighters=[spec])
        battle = Prepared(batch.system, encounter, self._content, []).open(seed=0)
        facts = {"id": id, "system": batch.system.name, **batch.facts.get(id, {})}
        return fighter_report(battle, battle.fighters[0]) | facts
