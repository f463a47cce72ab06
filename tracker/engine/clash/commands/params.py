"""How a command names a card: by its number, its id or its name. A number wins, as a letter does."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

from tracker.engine.clash.battle import ClashBattle
from tracker.engine.clash.declare import hand
from tracker.engine.clash.declare.hand import Slot
from tracker.engine.clash.legal import is_called, named, waiting
from tracker.engine.clash.state import PlayedCard
from tracker.engine.core.battle import Battle
from tracker.engine.core.errors import Refusal
from tracker.engine.core.params import Param, unquote
from tracker.engine.core.snapshot import copy
from tracker.engine.core.state import Option
from tracker.engine.core.words import nearest, shorten


class HeldCard(Param):
    """A Slot of the fighter named just before. A card that it does not hold has the number 0."""

    name: str = "CARD"
    ask: str = "Which card?"

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> Slot:
        clash, fighter, text = cast("ClashBattle", battle), earlier[-1], unquote(word)
        slots = hand.slots(clash, fighter)
        for slot in slots:
            if text == str(slot.number):
                if slot.card is None:
                    raise Refusal(f"{fighter.name}'s card {text} has left the hand.")
                return slot
        if called := named(clash, slots, text):
            return called
        try:
            card = fighter.ego if fighter.ego and is_called(clash, fighter.ego, text) else None
            card = card or battle.fetch("cards", text)
        except Refusal:
            held = (slot.card for slot in slots if slot.card)
            raise Refusal(_no_such(f"{fighter.name} has", text, held)) from None
        absent = hand.about_card(clash, fighter, card, "away", "is not in its hand")
        return Slot(0, card, "form" if card == fighter.ego else "move", 0, absent, False)

    def offer(self, battle: Battle[Any], earlier: Sequence[Any]) -> list[Option]:
        """Every slot, gaps too, so that the Nth option is always card N."""
        clash = cast("ClashBattle", battle)
        return [_slot_option(clash, slot) for slot in hand.slots(clash, earlier[-1])]


class CardInstead(HeldCard):
    """Follows a fighter and one of its declared cards, whose Light it can use."""

    ask: str = "Which card instead?"

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> Slot:
        return super().read(battle, word, earlier[:1])

    def offer(self, battle: Battle[Any], earlier: Sequence[Any]) -> list[Option]:
        trial = cast("ClashBattle", copy(battle))
        fighter = trial.by_id[earlier[0].id]
        fighter.light = min(fighter.max_light, fighter.light + earlier[1].paid)
        return super().offer(trial, [fighter])


class DeclaredCard(Param):
    """A waiting Action of the fighter named just before, numbered from its fastest."""

    name: str = "CARD"
    ask: str = "Which card?"

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> PlayedCard:
        clash, fighter, text = cast("ClashBattle", battle), earlier[-1], unquote(word)
        declared = waiting(clash, fighter)
        numbered = [action for number, action in enumerate(declared, 1) if text == str(number)]
        if found := numbered or [action for action in declared if is_called(clash, action.card, text)]:
            return found[0]
        raise Refusal(_no_such(f"{fighter.name} has declared", text, (action.card for action in declared)))

    def offer(self, battle: Battle[Any], earlier: Sequence[Any]) -> list[Option]:
        clash = cast("ClashBattle", battle)
        names = {id: one.name for id, one in battle.everyone().items()}
        return [
            Option(str(number), clash.cards[one.card].name, f"at {names[one.target]}" if one.target else "")
            for number, one in enumerate(waiting(clash, earlier[-1]), 1)
        ]


def _no_such(subject: str, text: str, cards: Iterable[str]) -> str:
    known = list(dict.fromkeys(cards))
    complaint = f'{subject} no card "{shorten(text)}".'
    if guess := nearest(text, known):
        return f'{complaint} Did you mean "{guess}"?'
    return f"{complaint} Choose from: {', '.join(known[:16])}." if known else complaint


def _slot_option(battle: ClashBattle, slot: Slot) -> Option:
    if slot.card is None:
        return Option(str(slot.number), "·", "", {"why_not": slot.why_not})
    card = battle.cards[slot.card]
    facts: dict[str, str | int] = {"card": slot.card, "cost": card.cost, "why_not": slot.why_not}
    return Option(str(slot.number), card.name, slot.why_not, facts)
