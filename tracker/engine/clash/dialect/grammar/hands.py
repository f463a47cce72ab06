"""What is in a hand, as a condition or an amount."""

from tracker.engine.clash.dialect.card_syntax import Copies, Holds
from tracker.engine.clash.dialect.grammar.cards import plural_card
from tracker.engine.clash.dialect.grammar.dice import another_card_named
from tracker.engine.effects.grammar.comparisons import COMPARISONS, amount_of
from tracker.engine.effects.grammar.conditions import fact
from tracker.engine.effects.grammar.cursor import Cursor, Unsound, rule, rule_with
from tracker.engine.effects.grammar.targets import whose
from tracker.engine.effects.syntax import (
    Amount,
    Compare,
    Condition,
    Count,
    One,
)


@rule_with("hand there")
def in_hand(c: Cursor) -> Condition | None:
    if c.take("your? hand is empty"):
        return Compare(Count("hand"), "=", 0)
    if c.take("there is | your? hand have/contain/hold"):
        return fact(c, "self") or amount_of(c, "self")
    card = c.entry("cards")
    if card is None or not c.take("is? in your? hand"):
        return None
    c.notes["held"] = card, c.at
    return Holds(card)


@rule
def in_hand_of(c: Cursor) -> Count | None:
    if c.reach("card 's? original? cost") and c.follows_the() and another_card_named(c):
        raise Unsound("That could be this card's cost, or the other's.")
    of = whose(c) if c.take("card in") else None
    return Count("hand", of) if of and c.take("hand") else None


@rule_with("hand")
def card_held(c: Cursor, of: One) -> Condition | None:
    if many := _so_many_copies(c, of):
        return many
    c.take("a? copy of | a")
    card = c.entry("cards")
    c.take("combat? card")
    return Holds(card, of) if card and c.take("in your/their? hand") else None


@rule_with("copy card")
def _so_many_copies(c: Cursor, of: One) -> Condition | None:
    """As in "3 or more copies of Gift in hand"."""
    op, number = c.choose(COMPARISONS), 0 if c.take("no") else c.number()
    op = op or c.choose({"+ | or more": ">=", "or less/fewer": "<="}) or (">=" if number else "=")
    card = c.entry("cards") if number is not None and c.take("copy/card of") else None
    return Compare(Copies(card, of), op, number or 0) if card and c.take("in your/their? hand") else None


@rule_with("copy card")
def holds_copies(c: Cursor, of: One) -> Condition | None:
    return card_held(c, of) if c.take("have/hold") else None


@rule_with("hand")
def copies_in_hand(c: Cursor) -> Amount | None:
    """As in "the number of Gifts in the target's hand"."""
    card = plural_card(c) if c.take("number/amount of copy? of? | copy/card of") else None
    of = (whose(c) or "self") if card and c.take("in") else None
    return Copies(card, of) if card and of and c.take("hand") else None
