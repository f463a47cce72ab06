"""The tables and switches of a clash file. The entries' models are in cards.py and key_pages.py."""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache, partial
from typing import Annotated, Literal

from pydantic import Field

from tracker.engine.clash.content.cards import AbnormalityPage, Card, Ego, Floor, Passive, Status, Worded
from tracker.engine.clash.content.facts import Facts
from tracker.engine.clash.content.key_pages import ClashParty, ClashSpec, KeyPage
from tracker.engine.clash.effects.book import Book
from tracker.engine.clash.effects.lexicon import Lexicon
from tracker.engine.clash.effects.reading import read, read_condition, suggest
from tracker.engine.core.content.fields import Few, Ref, Spelled
from tracker.engine.core.content.models import (
    Catalog,
    Content,
    Encounter,
    Entry,
    Reader,
    Rules,
    Verdict,
    Wave,
)

_SETTING = Spelled("setting")
#: An editor reads sentences against the same library at every key.
_lexicon_of = lru_cache(maxsize=4)(Lexicon)


class ClashRules(Rules):
    speed_rolls: Annotated[Literal["once", "each round"], _SETTING] = Field(
        "once", description="Whether a Speed roll stands for the fight, or is made again each round."
    )
    stagger_lasts: Annotated[Literal["next round", "this round"], _SETTING] = Field(
        "next round", description="Whether the Staggered recover after the next round, or after this one."
    )
    unused_defense: Annotated[Literal["lost", "held"], _SETTING] = Field(
        "lost", description="Whether an unopposed Block or Evade is lost, or held for one-sided attacks."
    )
    coins_per: Annotated[Literal["die", "card"], _SETTING] = Field(
        "die", description="Whether each pair of dice gives coins, or only each clash as a whole."
    )
    enemy_emotion: bool = Field(True, description="Whether the enemies' Emotion Level rises too.")
    coins_of_the_dead: Annotated[Literal["lost", "counted"], _SETTING] = Field(
        "lost", description="Whether a fallen fighter's coins still count toward its side's next level."
    )
    coins_on_level_up: Annotated[Literal["reset", "keep"], _SETTING] = Field(
        "reset", description="Whether a rise in Emotion Level clears the side's coins."
    )
    floor_ego: Annotated[Literal["each fighter", "one per side"], _SETTING] = Field(
        "each fighter", description="Who gets a floor's E.G.O. page at Emotion Levels 3, 4 and 5."
    )
    enemy_dice: Annotated[Literal["secret", "shown"], _SETTING] = Field(
        "secret", description="Whether the players see the dice on the cards that the enemies declare."
    )


class ClashWave(Wave):
    fighters: Annotated[list[ClashSpec], Few] = Field([], description="Enemies, unless they say otherwise.")


class ClashEncounter(Encounter):
    floor: Annotated[str, Ref("floors")] | None = Field(
        None, description="Where the party's Abnormality Pages and E.G.O. come from."
    )
    enemy_floor: Annotated[str, Ref("floors")] | None = Field(None, description="The same for the enemies.")
    fighters: Annotated[list[ClashSpec], Few] = Field([], description="Who fights, besides the party.")
    waves: Annotated[list[ClashWave], Few] = Field([], description="Who arrives after the opening enemies.")
    rules: ClashRules = Field(default_factory=ClashRules, description="The rules' switches.")


class ClashContent(Content):
    cards: dict[str, Card] = Field({})
    key_pages: dict[str, KeyPage] = Field({})
    passives: dict[str, Passive] = Field({})
    statuses: dict[str, Status] = Field({})
    abnormality_pages: dict[str, AbnormalityPage] = Field({})
    floors: dict[str, Floor] = Field({})
    egos: dict[str, Ego] = Field({})
    bestiary: dict[str, ClashSpec] = Field({})
    parties: dict[str, ClashParty] = Field({})
    roster: list[ClashSpec] = Field([])

    @classmethod
    def reader(cls, catalog: Catalog) -> Reader:
        @cache
        def lexicon() -> Lexicon:
            return _lexicon_of(tuple(catalog("statuses").items()), tuple(catalog("cards").items()))

        def verdicts(entry: Entry) -> Iterator[Verdict]:
            for text, place in entry.sentences() if isinstance(entry, Worded) else ():
                reading = read(text, lexicon(), place) if place else read_condition(text, lexicon())
                statuses = [("statuses", id) for id in sorted(reading.statuses)]
                cards = [("cards", id) for id in sorted(reading.cards)]
                reword = partial(suggest, text, lexicon(), place)
                hint = partial(getattr, reading, "hint")
                yield Verdict(text, reading.automatic, hint, (*statuses, *cards), reword)

        return verdicts

    @cached_property
    def playable_cards(self) -> dict[str, Card]:
        """The cards, and the transformation card of each personal E.G.O."""
        return {id: ego.card for id, ego in self.egos.items()} | self.cards

    @cached_property
    def card_facts(self) -> dict[str, Facts]:
        return {id: Facts.of(card, self) for id, card in self.playable_cards.items()}

    @cached_property
    def book(self) -> Book:
        """Its sentences, by what they listen for. `book.automatic` says which kind one is."""
        return Book(self)

    @cached_property
    def has_effects(self) -> bool:
        """False in a fight of plain cards, which the hooks need not hear about."""
        worded = [*self.cards.values(), *self.passives.values(), *self.abnormality_pages.values()]
        return bool(self.statuses or self.egos) or any(any(entry.sentences()) for entry in worded)
