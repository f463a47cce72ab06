"""A fighter's hand and deck (C10, C12)."""

from bisect import bisect
from typing import TYPE_CHECKING, Literal

from tracker.engine.clash.declare import costs
from tracker.engine.clash.events import CardsMoved, Drew
from tracker.engine.clash.state import Fighter
from tracker.engine.core.limits import MAX_ITEMS

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle

OPENING_HAND = 4
Pile = Literal["hand", "deck", "moves"]


def draw(battle: "ClashBattle", fighter: Fighter, count: int = 1, cause: str = "") -> list[str]:
    """Draws at random, for as long as the deck lasts. Gives the cards."""
    deck, chance = fighter.deck, battle.fight.chance
    drawn: list[str] = []
    while deck and len(drawn) < count:
        drawn.append(card := deck.pop(chance.below(len(deck))))
        if fighter.repriced:
            costs.follow(battle, fighter, card, "deck", deck.count(card) + 1)
    fighter.hand += drawn
    if drawn and battle.logged:
        battle.emit(Drew(fighter.id, drawn, cause))
    if "draw" in battle.heard:
        _after_drawing(battle, fighter, drawn)
    return drawn


def _after_drawing(battle: "ClashBattle", fighter: Fighter, drawn: list[str]) -> None:
    for card in drawn:
        if card in battle.content.held_singly and fighter.hand.count(card) > 1:
            costs.follow(battle, fighter, card, "hand", fighter.hand.count(card))
            fighter.deck.append(fighter.hand.pop(len(fighter.hand) - 1 - fighter.hand[::-1].index(card)))
            battle.emit(CardsMoved(fighter.id, "puts back", [card], "only one can be held"))
        else:
            battle.announce("draw", fighter, card=card)


def draw_named(battle: "ClashBattle", fighter: Fighter, card: str, count: int = 1, cause: str = "") -> int:
    """Draws up to `count` copies of one card. Gives how many."""
    drawn = [card] * min(count, fighter.deck.count(card))
    for _ in drawn:
        costs.follow(battle, fighter, card, "deck", fighter.deck.count(card))
        fighter.deck.remove(card)
    if drawn:
        fighter.hand += drawn
        battle.emit(Drew(fighter.id, drawn, cause))
    _after_drawing(battle, fighter, drawn)
    return len(drawn)


def discard(battle: "ClashBattle", fighter: Fighter, index: int, cause: str = "") -> str:
    """Puts `fighter.hand[index]` back into the deck, unplayed. Gives the card."""
    card = fighter.hand[index]
    costs.follow(battle, fighter, card, "hand", fighter.hand.count(card))
    take(fighter, index)
    fighter.deck.append(card)
    battle.emit(CardsMoved(fighter.id, "discards", [card], cause))
    battle.announce("discard", fighter, card=card)
    return card


def add_card(
    battle: "ClashBattle", fighter: Fighter, card: str, count: int = 1, pile: Pile = "hand", cause: str = ""
) -> int:
    """Gives new copies of a card, up to MAX_ITEMS cards in all. Gives how many."""
    if pile == "hand" and card in battle.content.held_singly:
        count = min(count, int(card not in fighter.hand))
    added = [card] * min(count, MAX_ITEMS - len(fighter.hand) - len(fighter.deck) - len(fighter.moves))
    if added:
        getattr(fighter, pile).extend(added)
        verb = {"hand": "is given", "deck": "adds to the deck", "moves": "learns"}[pile]
        battle.emit(CardsMoved(fighter.id, verb, added, cause))
    return len(added)


def bring_back(battle: "ClashBattle", fighter: Fighter) -> None:
    """The exhausted cards whose round has come."""
    for due in [one for one in fighter.returning if one.round <= battle.fight.round]:
        fighter.returning.remove(due)
        if due.card in fighter.exhausted:
            fighter.exhausted.remove(due.card)
            (fighter.hand if due.pile == "hand" else fighter.moves).append(due.card)
            battle.emit(CardsMoved(fighter.id, "gets back", [due.card]))


def take(fighter: Fighter, index: int) -> int:
    """Takes a card from the hand, and leaves a gap so that the rest keep their numbers. Gives the gap."""
    del fighter.hand[index]
    before = 0
    for gap in fighter.gaps:
        if gap <= index + before:
            before += 1
    fighter.gaps.insert(before, index + before)
    return index + before


def put_back(fighter: Fighter, card: str, gap: int) -> None:
    if gap in fighter.gaps:
        fighter.gaps.remove(gap)
    fighter.hand.insert(max(0, gap - bisect(fighter.gaps, gap)), card)
