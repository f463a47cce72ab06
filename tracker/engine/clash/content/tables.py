"""The tables and switches of a clash file. The entries' models are in cards.py and key_pages.py."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from tracker.engine.clash.content.cards import AbnormalityPage, Card, Ego, Floor, Passive, Status
from tracker.engine.clash.content.dice import Die
from tracker.engine.clash.content.facts import Facts
from tracker.engine.clash.content.key_pages import ClashParty, ClashSpec, KeyPage
from tracker.engine.clash.dialect.card_syntax import OneCopy, TimesUsed
from tracker.engine.clash.dialect.flat import Flat, flat_of
from tracker.engine.clash.dialect.language import CLASH
from tracker.engine.clash.dialect.moments import OF_OTHERS
from tracker.engine.clash.dialect.syntax import AddCounter, AddDie
from tracker.engine.clash.dialect.traits import NoStacking, WhileHeld
from tracker.engine.core.content.fields import Few, Ref, Spelled
from tracker.engine.core.content.models import (
    Encounter,
    Rules,
    Wave,
)
from tracker.engine.effects.content import WordedContent
from tracker.engine.effects.index import Listener, Listeners, Sentence
from tracker.engine.effects.syntax import STANDING, Count, Grant, Target, walk

_SETTING = Spelled("setting")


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


@dataclass(frozen=True, slots=True)
class Keys:
    """What any card or status listens for, and the stats that anything changes for its target or a side."""

    of_cards: set[str]
    of_statuses: set[str]
    for_targets: set[str]
    for_sides: set[str]


class ClashContent(WordedContent):
    DIALECT: ClassVar = CLASH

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

    def sources(self) -> Iterator[tuple[tuple[str, str], Iterable[Sentence]]]:
        """A page is two sources, "own pages" for the side that has it and "other pages" for the other."""
        for source, sentences in super().sources():
            table, id = source
            if table == "cards":
                yield source, _sentences_of(self.cards[id])
            elif table == "abnormality_pages":
                page = self.abnormality_pages[id]
                for side, texts in (("own pages", page.allies), ("other pages", page.enemies)):
                    yield (
                        (side, id),
                        [Sentence(page.name, text, "passive", shared=True) for text in texts if text],
                    )
            else:
                yield source, sentences

    @cached_property
    def playable_cards(self) -> dict[str, Card]:
        """The cards, each personal E.G.O.'s transformation card, and each die that a sentence adds."""
        added = {node.die for _, node in self._nodes if isinstance(node, AddCounter)}
        dice = {die: Card(name=die.title(), dice=[Die.parse(die)]) for die in sorted(added)}
        return dice | {id: ego.card for id, ego in self.egos.items()} | self._cards_with_spare_dice()

    def _cards_with_spare_dice(self) -> dict[str, Card]:
        """What a card's sentence adds is for that card. Any other may add its die to any card."""
        own: dict[str, list[str]] = {}
        for_any: list[str] = []
        for sentence, node in self._nodes:
            if isinstance(node, AddDie) and sentence.site in ("card", "die"):
                own.setdefault(sentence.label, []).append(node.die)
            if isinstance(node, Grant) or sentence.site not in ("card", "die"):
                inside = walk(node) if isinstance(node, Grant) else [node]
                for_any += [one.die for one in inside if isinstance(one, AddDie)]
        return {
            id: card.with_spare_dice([*own.get(card.name, ()), *sorted(for_any)])
            for id, card in self.cards.items()
        }

    @cached_property
    def _nodes(self) -> list[tuple[Sentence, object]]:
        sentences = (sentence for _, own in self.sources() for sentence in own)
        return [(one, node) for one in sentences for node in walk(self.reading(one.text, one.site).effects)]

    @cached_property
    def keeps_tallies(self) -> bool:
        """Whether any sentence asks what has happened so far."""
        asked = {node.what for _, node in self._nodes if isinstance(node, Count)}
        asked |= {node.pick for _, node in self._nodes if isinstance(node, Target)}
        asked |= {"uses this fight" for _, node in self._nodes if isinstance(node, TimesUsed)}
        return any(what.endswith((" round", " fight", " card", " use")) for what in asked)

    @cached_property
    def moments_for_others(self) -> dict[str, list[tuple[str, str]]]:
        """By a fighter's own moment: what it is to those others who listen for it, and who they are."""
        found: dict[str, list[tuple[str, str]]] = {}
        for moment, (who, own) in OF_OTHERS.items():
            if moment in self.index.heard:
                found.setdefault(own, []).append((moment, who))
        return found

    @cached_property
    def counts_attacks(self) -> bool:
        return any(isinstance(node, Count) and "attacks faced" in node.what for _, node in self._nodes)

    @cached_property
    def held_singly(self) -> frozenset[str]:
        """The cards of which no hand holds two."""
        said = [(one.label, node.card) for one, node in self._nodes if isinstance(node, OneCopy)]
        own = {label for label, card in said if card is None}
        return frozenset(
            id for id, card in self.cards.items() if card.name in own or any(id == x for _, x in said)
        )

    @cached_property
    def not_stacking(self) -> frozenset[str]:
        """The names of the passives that say so."""
        return frozenset(sentence.label for sentence, node in self._nodes if isinstance(node, NoStacking))

    @cached_property
    def held_cards(self) -> frozenset[str]:
        """The cards that do something while in hand. Each is also the source ("held cards", id)."""
        names = {sentence.label for sentence, node in self._nodes if isinstance(node, WhileHeld)}
        held = frozenset(id for id, card in self.cards.items() if card.name in names)
        for id in held:
            listeners = self.index.entries["held cards", id] = {}
            for sentence in _sentences_of(self.cards[id]):
                nodes = walk(self.reading(sentence.text, sentence.site).effects)
                for part, grant in enumerate(self.index.grants_in(sentence)):
                    if WhileHeld(grant) in nodes:
                        for key, more in self.index.grants.get(
                            (sentence.label, sentence.text, part), {}
                        ).items():
                            listeners.setdefault(key, []).extend(more)
        return held

    @cached_property
    def keys_by_source(self) -> Keys:
        index = self.index

        def of(wanted: str) -> set[str]:
            return {key for (table, _), own in index.entries.items() if table == wanted for key in own}

        def ending(suffix: str) -> set[str]:
            return {key.removesuffix(suffix) for key in index.heard if key.endswith(suffix)}

        return Keys(of("cards"), of("statuses"), ending(" at"), ending(" around"))

    @cached_property
    def flat_changes(self) -> dict[Listener, Flat]:
        everyone = (one for own in self.index.entries.values() for found in own.values() for one in found)
        return {listener: flat for listener in everyone if (flat := flat_of(listener))}

    @cached_property
    def card_listeners(self) -> dict[str, Listeners]:
        return {id: self.index.entries.get(("cards", id), {}) for id in self.playable_cards}

    @cached_property
    def card_facts(self) -> dict[str, Facts]:
        return {id: Facts.of(card, self) for id, card in self.playable_cards.items()}


def _sentences_of(card: Card) -> Iterator[Sentence]:
    changes_at = STANDING if card.lineup or card.counters else "use"
    yield from (Sentence(card.name, text, "card", changes_at=changes_at) for text in card.effects if text)
    yield from (Sentence(card.name, die.text, "die", part=at) for at, die in enumerate(card.dice) if die.text)
