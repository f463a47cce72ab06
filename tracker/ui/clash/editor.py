"""What this system adds to the builder and the editor: cards as cards, a deck's costs, and a quick enemy."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from tracker.engine.clash.card_view import card_view
from tracker.engine.clash.content.cards import Card
from tracker.engine.clash.content.dice import Die, one_to_a_line
from tracker.engine.clash.content.key_pages import DECK_SIZE, ClashSpec, KeyPage
from tracker.engine.core.content.fields import Name, Positive
from tracker.engine.core.content.models import Entry, Model
from tracker.engine.core.limits import MAX_NAME_LENGTH
from tracker.ui.clash.cards import card_face, card_rows, cost
from tracker.ui.kit.blocks import Block
from tracker.ui.kit.text import Styled, Textlike, join, width_of
from tracker.ui.prepare.system_editor import SystemEditor

#: Costs from this one up share a column of the spread.
_DEAR = 4


class QuickEnemy(Model):
    name: Name = Field("", description="What it is called. Several are numbered.")
    hp: Positive = Field(description="Maximum HP. A rat has about 12, a seasoned fighter 40.")
    stagger: Positive = Field(description="Maximum Stagger, often half of its HP.")
    dice: Annotated[list[Die], BeforeValidator(one_to_a_line)] = Field(
        description='Its one move, always in hand and free: "slash 3-6, block 2-5".'
    )


class ClashEditor(SystemEditor):
    about = "Cards and dice that clash one against another, with Light, Stagger, Emotion Levels and E.G.O."
    quick = QuickEnemy
    usual = ("name", "key_page", "deck", "passives", "ego", "hp", "stagger", "description")
    sizes = {"deck": DECK_SIZE}  # noqa: RUF012
    new_status = {"decay": "kept"}  # noqa: RUF012

    def quick_enemy(self, written: dict[str, Any], own_id: str) -> tuple[dict[str, Any], dict[str, Any]]:
        bars = {key: value for key, value in written.items() if key != "dice"}
        name = f"{written.get('name', '')[: MAX_NAME_LENGTH - 7]} Attack".strip()
        move = {"name": name, "dice": one_to_a_line(written["dice"])}
        return bars | {"moves": [own_id]}, {"cards": move}

    def face(self, entry: Entry, content: Any, width: int, height: int | None) -> Block | None:
        if not isinstance(entry, Card):
            return None
        card = card_view(content, entry)
        return card_face(card, width, height or max(8, len(card_rows(card, width - 4)) + 4))

    def mark(self, entry: Entry) -> Textlike:
        return cost(entry.cost) if isinstance(entry, Card) else None

    def tally(self, entries: Sequence[Entry], width: int) -> Textlike:
        costs = [entry.cost for entry in entries if isinstance(entry, Card)]
        if not costs:
            return None
        counts = Counter(min(light, _DEAR) for light in costs)
        columns = (
            [
                Styled(f"{light}{'+' if light == _DEAR else ''} ", "strong"),
                Styled("▮" * counts[light], "light") if counts[light] else Styled("·", "dim"),
            ]
            for light in range(_DEAR + 1)
        )
        spread = join("  ", [Styled("Costs", "dim"), *columns])
        mean = Styled(f"   {sum(costs) / len(costs):.1f} Light on average", "dim")
        return [*spread, mean] if width_of([*spread, mean]) <= width else spread

    def caveat(self, spec: ClashSpec, slot: str) -> str:
        keys = (key for key in KeyPage.model_fields if key not in Entry.model_fields)
        own = [key.replace("_", " ") for key in keys if getattr(spec, key) is not None]
        return f"Its own, whatever the page: {', '.join(own)}." if own and slot == "key_page" else ""


EDITOR = ClashEditor()
