"""The rows of the builder's list, and what is shown beside each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tracker.engine.core.content.models import Verdict
from tracker.engine.core.state import Fighter
from tracker.engine.core.words import counted, plain
from tracker.ui.kit.listing import Item
from tracker.ui.kit.page import key_label
from tracker.ui.kit.text import Styled, Textlike, paragraphs, wrap
from tracker.ui.prepare.encounter_draft import EncounterDraft
from tracker.ui.prepare.previews import keys_of, preview, problem_rows, sheet, verdict_mark, verdict_rows

#: The rows that stand for keys.
_STEPS = {
    "+": ("Add a party or a fighter", "Search the library, with each entry's sheet beside it."),
    "ctrl+n": ("Write a quick enemy", "A name, its bars and one attack are all that it needs."),
    "W": ("Add a wave", "Its enemies arrive once all before them have fallen."),
    "S": ("Write what happens", "Who arrives in which round, what a blow sets off, how else the fight ends."),
    "T": ("Tune it to a win rate", "Scales the enemies' HP until the party wins as often as you want."),
    "R": ("Name, setting and rules", ""),
    "space": ("Start the fight", "It is kept too, so the start screen will offer it again."),
}


@dataclass(frozen=True, slots=True, eq=False)
class LineupRow:
    """A fighter as the encounter writes it, a member of its party, one of its sentences, or a key."""

    written: dict[str, Any] | None = None
    #: How it would stand in the fight; of a group, the first. None in a wave, or while there are errors.
    fighter: Fighter | None = None
    key: str = ""
    #: The wave that the fighter is in.
    wave: dict[str, Any] | None = None
    #: Which of the encounter's own sentences it is, and what the app makes of that.
    sentence: int | None = None
    verdict: Verdict | None = None

    @property
    def in_party(self) -> bool:
        return not self.key and self.written is None and self.sentence is None


def lineup(encounter: EncounterDraft) -> list[Item[LineupRow]]:
    opening = encounter.opening()
    everyone: list[Fighter] = opening.battle.fighters if opening.battle else []
    items: list[Item[LineupRow]] = []
    if party := encounter.settings.get("party"):
        draft = encounter.library.entries.find("parties", str(party))
        group = draft.name if draft else plain(str(party))
        items += [Item(LineupRow(fighter=one), one.name, group=group) for one in everyone if one.member]
        items = items or [Item(LineupRow(), "Its members", group=group)]
    others, own = [one for one in everyone if not one.member], []
    for number, written in enumerate(encounter.fighters):
        first = others[0] if others else None
        count = (
            opening.prepared.encounter.fighters[number].count
            if opening.prepared
            else encounter.count_of(written)
        )
        others, side = others[count:], first.side if first else encounter.side_of(written)
        group = "Enemies" if side == "enemies" else "With the party" if party else "Party"
        hidden = "hidden" if first and first.hidden else ""
        own.append(
            Item(
                LineupRow(written, first),
                encounter.name_of(written),
                hidden,
                group,
                Styled(f"×{count}", side),
            )
        )
    items += sorted(own, key=lambda item: item.group == "Enemies")
    items += _waves(encounter, first=2 if any(item.group == "Enemies" for item in own) else 1)
    items += _sentences(encounter)
    for key, (label, _) in _STEPS.items():
        items.append(Item(LineupRow(key=key), label, group="Next", mark=Styled(key_label(key), "key")))
    return items


def _waves(encounter: EncounterDraft, first: int) -> Iterator[Item[LineupRow]]:
    for number, wave in enumerate(encounter.waves, first):
        group = plain(f"Wave {number}: {wave['name']}" if wave.get("name") else f"Wave {number}")
        for written in wave["fighters"]:
            mark = Styled(f"×{encounter.count_of(written)}", encounter.side_of(written))
            hidden = "hidden" if written.get("hidden") else ""
            yield Item(LineupRow(written, wave=wave), encounter.name_of(written), hidden, group, mark)


def _sentences(encounter: EncounterDraft) -> Iterator[Item[LineupRow]]:
    verdicts = encounter.library.try_script(encounter.written()).verdicts if encounter.effects else []
    judged = {verdict.text: verdict for verdict in verdicts}
    for number, text in enumerate(encounter.effects):
        verdict = judged.get(text.strip())
        row = LineupRow(sentence=number, verdict=verdict)
        yield Item(row, plain(text), group="What happens", mark=verdict_mark(verdict) if verdict else None)


def about(encounter: EncounterDraft, row: LineupRow, width: int) -> Sequence[Textlike]:
    opening = encounter.opening()
    prepared, battle = opening.prepared, opening.battle
    if prepared is None or battle is None:
        return problem_rows(opening.errors, width)
    if row.fighter:
        return sheet(encounter.library, battle, row.fighter, width)
    if row.written:
        return preview(
            encounter.library, encounter.library.try_part(encounter.system.fighter, row.written), width
        )
    if verdict := row.verdict:
        warnings = [one for one in prepared.warnings if verdict.automatic and verdict.text in one.message]
        said = wrap(Styled(verdict.text, "strong"), width)
        return [*said, "", *verdict_rows(verdict, width), "", *problem_rows(warnings, width, "reminder")]
    rows: list[Textlike] = [*paragraphs(_STEPS[row.key][1] if row.key else "", width)]
    if row.key in ("R", "space"):
        bare = prepared.encounter.model_copy(update={"fighters": [], "waves": [], "effects": []})
        if rows:
            rows.append("")
        rows.append(Styled(encounter.name, "strong"))
        rows += wrap(
            Styled(f"{encounter.system.name}, {counted(len(battle.fighters), 'fighter')}", "dim"), width
        )
        rows += [
            *keys_of(bare, prepared.content, width),
            *paragraphs(bare.description, width, "note"),
        ]
        rows += [
            "",
            *problem_rows(
                [one for one in prepared.warnings_for(battle) if one.place != "fighters"], width, "reminder"
            ),
        ]
    return rows
