"""Key Pages, and fighters as they are written (C1 to C3, C6)."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field

from tracker.engine.clash.content.cards import Cards
from tracker.engine.clash.content.dice import DAMAGE_TYPES, TYPE_ALIASES, Kind
from tracker.engine.core.content.fields import Amount, Few, OneOrMore, Positive, Ref, spell
from tracker.engine.core.content.models import Entry, FighterSpec, Model, Party, StartsWith
from tracker.engine.core.dice import Dice
from tracker.engine.core.words import counted, shorten

DECK_SIZE = 9
MAX_SPEED_DICE = 50
MAX_RESISTANCE = 100
USUAL_SPEED = Dice.parse("1-6")
RESISTANCES = {"fragile": 2.0, "weak": 1.5, "normal": 1.0, "endured": 0.5, "ineffective": 0.25, "immune": 0.0}
FRAGILE = RESISTANCES["fragile"]
#: Added before rounding down, as 100 × 0.29 is a hair under 29 in floating point.
EPSILON = 1e-9


def multiplier(written: object) -> float:
    """The resistance that a name or a number stands for. Raises ValueError."""
    word = str(written).strip()
    if number := re.fullmatch(r"[x×*]? ?(-?[0-9]*[.,]?[0-9]+) ?[x×]?", word, re.IGNORECASE):
        times = float(number[1].replace(",", "."))
        if not 0 <= times <= MAX_RESISTANCE:
            raise ValueError(f"A resistance is from 0 to {MAX_RESISTANCE}, not {shorten(word, 20)}.")
        return times
    return RESISTANCES[spell("resistance", word, tuple(RESISTANCES), {"fatal": "fragile"})]


Resistance = Annotated[float, BeforeValidator(multiplier)]
SpeedDice = Annotated[int, Field(ge=0, le=MAX_SPEED_DICE)]
Passives = Annotated[list[Annotated[str, Ref("passives")]], Few, OneOrMore]
Stacks = Annotated[dict[Annotated[str, Ref("statuses")], Positive], Few]


class Resistances(Model):
    SYNONYMS: ClassVar = TYPE_ALIASES

    slash: Resistance | None = Field(None, description=f"A multiplier, or: {', '.join(RESISTANCES)}.")
    pierce: Resistance | None = Field(None, description=f"A multiplier, or: {', '.join(RESISTANCES)}.")
    blunt: Resistance | None = Field(None, description=f"A multiplier, or: {', '.join(RESISTANCES)}.")

    @cached_property
    def given(self) -> dict[Kind, float]:
        return {kind: times for kind in DAMAGE_TYPES if (times := getattr(self, kind)) is not None}


class KeyPage(Entry):
    """All that a fighter is but its deck. A fighter takes the same keys, which override these."""

    SYNONYMS: ClassVar = {"resistances": "resist", "stagger_resistances": "stagger_resist"}

    hp: Positive | None = Field(None, description="Maximum HP.")
    stagger: Positive | None = Field(None, description="Maximum Stagger.")
    light: Amount | None = Field(None, description="Maximum Light; 3 unless given.")
    speed_dice: SpeedDice | None = Field(None, description="Actions a round; 1 unless given.")
    speed: Dice | None = Field(None, description="The Speed roll; 1-6 unless given. A number is fixed.")
    resist: Resistances | None = Field(None, description="What multiplies each type's damage to HP.")
    stagger_resist: Resistances | None = Field(None, description="What multiplies its damage to Stagger.")
    passives: Passives | None = Field(
        None, description="The abilities that it always has. A fighter's own replace its Key Page's."
    )


class ClashStartsWith(StartsWith):
    stagger: Amount | None = Field(None, description="Stagger as the fight opens, if not the maximum.")
    light: Amount | None = Field(None, description="Light as the fight opens, if not the maximum.")
    statuses: Stacks = Field({}, description="Statuses, each with its stack.")


class ClashSpec(KeyPage, FighterSpec):
    GEAR: ClassVar = ("key_page", "deck")

    key_page: Annotated[str, Ref("key_pages")] | None = Field(
        None, description="Where its bars, Speed, resistances and passives come from."
    )
    deck: Cards = Field([], description="Nine cards; duplicates are allowed.")
    moves: Cards = Field([], description="Cards that are always in hand, and never drawn.")
    ego: Annotated[str, Ref("egos")] | None = Field(None, description="Its personal E.G.O.")
    boss: bool = Field(False, description="Each of its Speed Dice has its own place in the order.")
    pattern: Annotated[list[Cards], Few, OneOrMore] = Field(
        [], description="The cards that the app plays for it, round by round. They need not be in hand."
    )
    starts_with: ClashStartsWith | None = Field(None, description="How it enters, if not fresh.")

    def faults(self, content: Any) -> Iterable[str]:
        page = content.key_pages.get(self.key_page, self)
        for bar in ("hp", "stagger"):
            if getattr(self, bar) is None and getattr(page, bar) is None:
                yield f'It has no "{bar}". Give it one, such as {bar} = 20, or a "key_page" that has one.'

    def warnings(self, content: Any) -> Iterable[str]:
        if self.deck and len(self.deck) != DECK_SIZE:
            yield f"Its deck has {counted(len(self.deck), 'card')}, where the rules say {DECK_SIZE}."
        if not (self.deck or self.moves or self.pattern):
            yield 'It has no "deck" and no "moves", so it has nothing to play.'


class ClashParty(Party):
    fighters: Annotated[list[ClashSpec], Few] = Field([], description="Its members.")
