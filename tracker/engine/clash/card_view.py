"""A card as a view holds it. It needs no fight, so the editor draws cards by it too."""

from collections.abc import Iterable
from typing import Any

from tracker.engine.clash.content.cards import Card
from tracker.engine.clash.content.dice import Die
from tracker.engine.clash.content.tables import ClashContent
from tracker.engine.clash.view import CardView, DieView
from tracker.engine.core.view import Sentence
from tracker.engine.core.words import title


def card_view(content: ClashContent, card: Card) -> CardView:
    """The whole card."""
    dice = tuple(die_view(content, die) for die in card.own_dice)
    said = sentence_views(content, card.effects, "card")
    return CardView(
        card.name, card.range, dice, card.cost, said, card.single_use, names(content, card.transform)
    )


def die_view(content: ClashContent, die: Die) -> DieView:
    said = sentence_view(content, die.text, "die") if die.text else None
    return DieView(die.kind, str(die.roll), die.attack, die.counter, said)


def names(content: ClashContent, cards: Iterable[str]) -> tuple[str, ...]:
    return tuple(content.cards[id].name if id in content.cards else title(id) for id in dict.fromkeys(cards))


def sentence_view(content: ClashContent, text: str, place: Any) -> Sentence:
    return Sentence(text, content.reading(text, place).automatic)


def sentence_views(content: ClashContent, texts: Iterable[str], place: Any) -> tuple[Sentence, ...]:
    return tuple(sentence_view(content, text, place) for text in texts if text)
