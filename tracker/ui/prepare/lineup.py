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
from tracker.ui.prepare.plan import Plan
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
    """A fighter as the plan writes it, a member of its party, one of its sentences, or a key."""

    written: dict[str, Any] | None = None
    #: How it would stand in the fight; of a group, the first. None in a wave, or while the plan has errors.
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


def lineup(plan: Plan) -> list[Item[LineupRow]]:
    opening = plan.opening()
    everyone: list[Fighter] = opening.battle.fighters if opening.battle else []
    items: list[Item[LineupRow]] = []
    if party := plan.settings.get("party"):
        draft = plan.library.entries.find("parties", str(party))
        group = draft.name if draft else plain(str(party))
        items += [Item(LineupRow(fighter=one), one.name, group=group) for one in everyone if one.member]
        items = items or [Item(LineupRow(), "Its members", group=group)]
    others, own = [one for one in everyone if not one.member], []
    for number, written in enumerate(plan.fighters):
        first = others[0] if others else None
        count = (
            opening.prepared.encounter.fighters[number].count if opening.prepared else plan.count_of(written)
        )
        others, side = others[count:], first.side if first else plan.side_of(written)
        group = "Enemies" if side == "enemies" else "With the party" if party else "Party"
        hidden = "hidden" if first and first.hidden else ""
        own.append(
            Item(LineupRow(written, first), plan.name_of(written), hidden, group, Styled(f"×{count}", side))
        )
    items += sorted(own, key=lambda item: item.group == "Enemies")
    items += _waves(plan, first=2 if any(item.group == "Enemies" for item in own) else 1)
    items += _sentences(plan)
    for key, (label, _) in _STEPS.items():
        items.append(Item(LineupRow(key=key), label, group="Next", mark=Styled(key_label(key), "key")))
    return items


def _waves(plan: Plan, first: int) -> Iterator[Item[LineupRow]]:
    for number, wave in enumerate(plan.waves, first):
        group = plain(f"Wave {number}: {wave['name']}" if wave.get("name") else f"Wave {number}")
        for written in wave["fighters"]:
            mark = Styled(f"×{plan.count_of(written)}", plan.side_of(written))
            hidden = "hidden" if written.get("hidden") else ""
            yield Item(LineupRow(written, wave=wave), plan.name_of(written), hidden, group, mark)


def _sentences(plan: Plan) -> Iterator[Item[LineupRow]]:
    verdicts = plan.library.try_script(plan.written()).verdicts if plan.effects else []
    judged = {verdict.text: verdict for verdict in verdicts}
    for number, text in enumerate(plan.effects):
        verdict = judged.get(text.strip())
        row = LineupRow(sentence=number, verdict=verdict)
        yield Item(row, plain(text), group="What happens", mark=verdict_mark(verdict) if verdict else None)


def about(plan: Plan, row: LineupRow, width: int) -> Sequence[Textlike]:
    opening = plan.opening()
    prepared, battle = opening.prepared, opening.battle
    if prepared is None or battle is None:
        return problem_rows(opening.errors, width)
    if row.fighter:
        return sheet(plan.library, battle, row.fighter, width)
    if row.written:
        return preview(plan.library, plan.library.try_part(plan.system.fighter, row.written), width)
    if verdict := row.verdict:
        warnings = [one for one in prepared.warnings if verdict.automatic and verdict.text in one.message]
        said = wrap(Styled(verdict.text, "strong"), width)
        return [*said, "", *verdict_rows(verdict, width), "", *problem_rows(warnings, width, "reminder")]
    rows: list[Textlike] = [*paragraphs(_STEPS[row.key][1] if row.key else "", width)]
    if row.key in ("R", "space"):
        encounter = prepared.encounter.model_copy(update={"fighters": [], "waves": [], "effects": []})
        if rows:
            rows.append("")
        rows.append(Styled(plan.name, "strong"))
        rows += wrap(Styled(f"{plan.system.name}, {counted(len(battle.fighters), 'fighter')}", "dim"), width)
        rows += [
            *keys_of(encounter, prepared.content, width),
            *paragraphs(encounter.description, width, "note"),
        ]
        rows += [
            "",
            *problem_rows(
                [one for one in prepared.warnings_for(battle) if one.place != "fighters"], width, "reminder"
            ),
        ]
    return rows
