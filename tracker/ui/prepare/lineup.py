"""The rows of the builder's list, and what is shown beside each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tracker.engine.core.state import Fighter
from tracker.engine.core.words import counted, plain
from tracker.ui.kit.listing import Item
from tracker.ui.kit.page import key_label
from tracker.ui.kit.text import Styled, Textlike, paragraphs, wrap
from tracker.ui.prepare.plan import Plan
from tracker.ui.prepare.previews import complaints, keys_of, sheet

#: The rows that stand for keys.
_STEPS = {
    "+": ("Add a party or a fighter", "Search the library, with each entry's sheet beside it."),
    "ctrl+n": ("Write a quick enemy", "A name, its bars and one attack are all that it needs."),
    "R": ("Name, setting and rules", ""),
    "space": ("Start the fight", "It is kept too, so the start screen will offer it again."),
}


@dataclass(frozen=True, slots=True, eq=False)
class Place:
    """A fighter as the plan writes it, a member of its party, or a key."""

    written: dict[str, Any] | None = None
    #: How it would stand in the fight; of a group, the first. None while the plan has errors.
    fighter: Fighter | None = None
    key: str = ""

    @property
    def in_party(self) -> bool:
        return not self.key and self.written is None


def lineup(plan: Plan) -> list[Item[Place]]:
    rehearsal = plan.rehearsal()
    everyone: list[Fighter] = rehearsal.battle.fighters if rehearsal.battle else []
    items: list[Item[Place]] = []
    if party := plan.settings.get("party"):
        draft = plan.stock.library.find("parties", str(party))
        group = draft.name if draft else plain(str(party))
        items += [Item(Place(fighter=one), one.name, group=group) for one in everyone if one.member]
        items = items or [Item(Place(), "Its members", group=group)]
    others, own = [one for one in everyone if not one.member], []
    for number, written in enumerate(plan.fighters):
        first = others[0] if others else None
        count = (
            rehearsal.prepared.encounter.fighters[number].count
            if rehearsal.prepared
            else plan.count_of(written)
        )
        others, side = others[count:], first.side if first else plan.side_of(written)
        group = "Enemies" if side == "enemies" else "With the party" if party else "Party"
        hidden = "hidden" if first and first.hidden else ""
        own.append(
            Item(Place(written, first), plan.name_of(written), hidden, group, Styled(f"×{count}", side))
        )
    items += sorted(own, key=lambda item: item.group == "Enemies")
    for key, (label, _) in _STEPS.items():
        items.append(Item(Place(key=key), label, group="Next", mark=Styled(key_label(key), "key")))
    return items


def about(plan: Plan, place: Place, width: int) -> Sequence[Textlike]:
    rehearsal = plan.rehearsal()
    prepared, battle = rehearsal.prepared, rehearsal.battle
    if prepared is None or battle is None:
        return complaints(rehearsal.errors, width)
    if place.fighter:
        return sheet(plan.stock, battle, place.fighter, width)
    rows: list[Textlike] = [*paragraphs(_STEPS[place.key][1] if place.key else "", width)]
    if place.key in ("R", "space"):
        encounter = prepared.encounter.model_copy(update={"fighters": []})
        rows += [""] * bool(rows) + [Styled(plan.name, "strong")]
        rows += wrap(Styled(f"{plan.system.name}, {counted(len(battle.fighters), 'fighter')}", "dim"), width)
        rows += [
            *keys_of(encounter, prepared.content, width),
            *paragraphs(encounter.description, width, "note"),
        ]
        rows += [
            "",
            *complaints([one for one in prepared.warnings if one.place != "fighters"], width, "reminder"),
        ]
    return rows
