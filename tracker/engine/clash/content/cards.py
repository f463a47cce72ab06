"""Cards, and the other entries that are made of effect sentences: passives, statuses, pages and E.G.O."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from tracker.engine.clash.content.dice import Die, one_to_a_line
from tracker.engine.core.content.fields import Amount, Few, OneLine, OneOrMore, Positive, Ref, Spelled
from tracker.engine.core.content.models import Entry
from tracker.engine.core.limits import MAX_DICE
from tracker.engine.core.words import shorten
from tracker.engine.effects.content import Sentences, Worded
from tracker.engine.effects.syntax import Compare, Count, Site, Spend, walk

CardId = Annotated[str, Ref("cards")]
Cards = Annotated[list[CardId], Few, OneOrMore]

_RANGES = {"near": "melee", "far": "ranged", "mass summation": "mass sum", "mass individual": "mass each"}
Range = Annotated[Literal["melee", "ranged", "mass sum", "mass each", "instant"], Spelled("range", _RANGES)]
Color = Annotated[Literal["green", "red"], Spelled("color", {"positive": "green", "negative": "red"})]


class ClashWorded(Worded):
    def warnings(self, content: Any) -> Iterable[str]:
        """A sentence may ask for more of a status than there can be."""
        for text, site in self.sentences():
            reading = content.reading(text, site)
            for id, needed in _stacks_needed(walk((reading.effects, reading.condition))):
                if (status := content.statuses.get(id)) and needed > (status.max or needed):
                    yield (
                        f'"{shorten(text)}" needs {needed} {status.name}, which stops at {status.max}. '
                        f'Ask for less, or give [statuses.{id}] a higher "max".'
                    )


def _stacks_needed(nodes: list[object]) -> Iterable[tuple[str, int]]:
    for node in nodes:
        match node:
            case Compare(Count("stacks", _, status), ">=" | "=" | ">" as op, int(number)):
                yield status, number + (op == ">")
            case Spend(str(status), int(number), _, False):
                yield status, number


class Card(ClashWorded):
    SYNONYMS: ClassVar = {**Worded.SYNONYMS, "exhaust": "single_use", "light": "cost"}

    cost: Amount = Field(0, description="The Light that it takes to declare.")
    range: Range = Field("melee", description="Mass cards resolve first, then ranged; an instant at once.")
    dice: Annotated[list[Die], Field(max_length=MAX_DICE), BeforeValidator(one_to_a_line)] = Field(
        [], description='Left to right, each like "slash 3-6 [On Hit] Inflict 1 Bleed".'
    )
    effects: Sentences = Field([], description='Sentences about the card, like "[On Use] Restore 1 Light".')
    single_use: bool = Field(False, description="Once used, it does not go back into the deck.")
    recharge: Amount = Field(9, description="As an E.G.O. page, the coins that bring it back after use.")
    transform: Cards = Field([], description="The deck that it gives its user for three rounds.")

    def sentences(self) -> Iterable[tuple[str, Site | None]]:
        yield from ((text, "card") for text in self.effects if text)
        yield from ((die.text, "die") for die in self.dice if die.text)

    def lists(self) -> Iterable[Iterable[tuple[str, Site | None]]]:
        return [
            [(text, "card") for text in self.effects if text],
            *([(die.text, "die")] for die in self.dice if die.text),
        ]

    def warnings(self, content: Any) -> Iterable[str]:
        yield from super().warnings(content)
        if self.range == "instant" and self.dice:
            yield "An instant card's dice are never rolled. Remove them, or change its range."

    @property
    def own_dice(self) -> list[Die]:
        return [die for die in self.dice if not die.spare]

    def with_spare_dice(self, written: Iterable[str]) -> "Card":
        """A die in play is a position on its card, so one that a sentence may add needs a position too."""
        spare = [replace(Die.parse(die), spare=True) for die in dict.fromkeys(written)]
        return self.model_copy(update={"dice": [*self.dice, *spare]}) if spare and self.lineup else self

    @cached_property
    def lineup(self) -> tuple[int, ...]:
        """The positions of the dice that it clashes with: all but its counter dice."""
        dice = [] if self.range == "instant" else self.own_dice
        return tuple(index for index, die in enumerate(dice) if not die.counter)

    @cached_property
    def counters(self) -> tuple[int, ...]:
        dice = [] if self.range == "instant" else self.dice
        return tuple(index for index, die in enumerate(dice) if die.counter)

    @cached_property
    def summary(self) -> str:
        """What it does, a line to each sentence and die."""
        kind = [self.range.capitalize()] if self.range != "melee" else []
        form = ["Transforms its user for three rounds"] if self.transform else []
        dice = [f"{die.label} {die.text}".rstrip() for die in self.own_dice]
        return "\n".join([*kind, *form, *self.effects, *dice])

    @cached_property
    def mass(self) -> bool:
        return self.range in ("mass sum", "mass each")


class Passive(ClashWorded):
    effects: Sentences = Field([], description='Sentences like "Slash dice gain +1 Power".')

    def sentences(self) -> Iterable[tuple[str, Site | None]]:
        return ((text, "passive") for text in self.effects if text)


def _decay(written: object) -> str:
    word = "".join(str(written).lower().replace("−", "-").replace("–", "-").split())
    word = {"halved": "half", "keep": "kept", "none": "kept", "0": "kept"}.get(word, word)
    if not re.fullmatch(r"gone|kept|half|-[0-9]{1,6}|[0-9]{1,3}/[1-9][0-9]{0,2}", word):
        raise ValueError(
            f'"{shorten(str(written))}" is no decay. Write "gone", "kept", "half", a loss such as "-1", '
            'or the fraction that is left, such as "2/3".'
        )
    return word


class Status(ClashWorded):
    effects: Sentences = Field([], description='Sentences in its stack X, like "[Round End] Take X damage".')
    ailment: bool = Field(False, description='Whether sentences about "ailments" mean it too.')
    max: Positive | None = Field(None, description="The most stacks that a fighter can have.")
    decay: Annotated[str, BeforeValidator(_decay)] = Field(
        "gone", description='What a round\'s end leaves: "gone", "kept", "half", "-1" or "2/3".'
    )

    def sentences(self) -> Iterable[tuple[str, Site | None]]:
        return ((text, "status") for text in self.effects if text)

    def decayed(self, stack: int) -> int:
        """What is left of a stack when a round ends."""
        above, below, less = _decay_terms(self.decay)
        return max(0, stack * above // below - less)


@cache
def _decay_terms(decay: str) -> tuple[int, int, int]:
    """The fraction that is left, and what is then taken from that."""
    if decay.startswith("-"):
        return 1, 1, -int(decay)
    above, below = {"gone": "0/1", "kept": "1/1", "half": "1/2"}.get(decay, decay).split("/")
    return int(above), int(below), 0


def _tier(written: object) -> object:
    return {"i": 1, "ii": 2, "iii": 3}.get(str(written).strip().lower(), written)


class AbnormalityPage(ClashWorded):
    SYNONYMS: ClassVar = {"colour": "color", "text": "description"}

    tier: Annotated[int, Field(ge=1, le=3), BeforeValidator(_tier)] = Field(
        1, description="1 is offered at Emotion Levels 1 and 2, 2 at levels 3 and 4, 3 at level 5."
    )
    color: Color = Field("green", description="Green pages are modest; red ones are strong, at a price.")
    allies: Sentences = Field([], description="What everyone on the side that picks it has as a passive.")
    enemies: Sentences = Field([], description="What everyone on the other side has as a passive.")

    def sentences(self) -> Iterable[tuple[str, Site | None]]:
        return chain(*self.lists())

    def lists(self) -> Iterable[Iterable[tuple[str, Site | None]]]:
        return [[(text, "passive") for text in texts if text] for texts in (self.allies, self.enemies)]


class Floor(Entry):
    SYNONYMS: ClassVar = {"pages": "abnormality_pages", "egos": "ego"}

    abnormality_pages: Annotated[list[Annotated[str, Ref("abnormality_pages")]], Few, OneOrMore] = Field(
        [], description="The pages that a rise in Emotion Level offers."
    )
    ego: Cards = Field([], description="The E.G.O. pages that it gives from Emotion Level 3.")


class Ego(ClashWorded):
    """A personal E.G.O. Its transformation card has the same id."""

    cost: Amount = Field(0, description="The Light that its transformation card takes.")
    requires: OneLine = Field("", description='What must hold to get that card, like "HP is 50% or less".')
    keeps: OneLine = Field("", description='What must hold at each round\'s end, like "not Staggered".')
    pages: Cards = Field([], description="The two E.G.O. Combat Pages that the form brings.")
    effects: Sentences = Field([], description="What its bearer has as a passive while transformed.")

    def sentences(self) -> Iterable[tuple[str, Site | None]]:
        yield from ((text, None) for text in (self.requires, self.keeps) if text)
        yield from ((text, "passive") for text in self.effects if text)

    def faults(self, content: Any) -> Iterable[str]:
        for id in (id for id, ego in content.egos.items() if ego is self and id in content.cards):
            yield f'A card has the id "{id}" too, which its transformation card needs. Rename one of them.'

    @cached_property
    def card(self) -> Card:
        return Card.model_construct(name=self.name, description=self.description, cost=self.cost)
