"""Changes to what a card costs."""

from dataclasses import replace

from tracker.engine.clash.dialect.card_syntax import (
    Reprice,
    WhichCards,
)
from tracker.engine.clash.dialect.grammar.cards import plural_card, which_cards
from tracker.engine.clash.dialect.grammar.dice import another_card_named
from tracker.engine.clash.dialect.traits import Trait
from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.amounts import times
from tracker.engine.effects.grammar.cursor import Cursor, rule, rule_with
from tracker.engine.effects.grammar.targets import owner, target
from tracker.engine.effects.grammar.triggers import duration
from tracker.engine.effects.grammar.verbs import Subject
from tracker.engine.effects.syntax import SELF, TARGET, Operations

_TARGETS_CARDS: dict[str, WhichCards] = {
    "all/each combat? card in target/enemy 's hand": "hand",
    "a/1 random combat? card in target/enemy 's hand": "random",
    "most expensive card in target/enemy 's hand": "highest",
    "a? card with highest cost in target/enemy 's hand": "highest",
}
_SIGNS = {"reduce/lower/decrease": -1, "increase/raise": 1}
_PASSIVE_SIGNS = {
    "is? permanently? reduced/lowered/decreased | decrease/drop": -1,
    "is? permanently? increased/raised | increase": 1,
}


@rule_with("cost")
def reprice(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Reduce the cost of all cards in hand by 1", "this card's cost becomes 0"."""
    c.take("permanently")
    sign, setting = c.choose(_SIGNS), c.take("set")
    if every := _cost_of_all(c, subject, sign):
        return every
    if subject.scope or subject.lasts or (cards := _cost_of(c)) is None:
        return None
    which, card = cards
    if c.words[c.at - 3 : c.at] in (["target", "'s", "hand"], ["enemy", "'s", "hand"]):
        if subject.who not in (None, SELF):
            return None
        subject = subject._replace(who=TARGET)
    stated = sign is None
    sign = sign or c.choose(_PASSIVE_SIGNS)
    by = None
    if not (c.take("to 0") if setting or sign == -1 else c.take("become 0 | is set to 0")):
        by = amounts.amount(c) if sign and c.take("by") else None
        if by is None or sign is None:
            return None
        by = times(sign, times(by, amounts.per(c) or 1))
    for_good = c.take("permanently | for rest? of? this? battle/fight/act") or "permanently" in c.words
    holds_now = not isinstance(by, int) or (stated and not {"if", "while", "unless"}.isdisjoint(c.words))
    if by is not None and holds_now and (which, subject.who) == ("this", None) and not for_good:
        return (Trait("cost", by, SELF, None, ("this card",)),)  # a trigger makes a Reprice of it
    return (Reprice(by, subject.who or SELF, which, card),)


@rule
def _cost_of_all(c: Cursor, subject: Subject, sign: int | None) -> Operations | None:
    """Of cards wherever they are. With an order and no duration, it could be meant for good."""
    if subject.scope or not c.take("cost of all? your? combat? card"):
        return None
    stated = None if sign else c.choose(_PASSIVE_SIGNS)
    sign = sign or stated
    by = amounts.amount(c) if c.take("by") else None
    spans = duration(c) or subject.lasts
    if sign is None or by is None or not (spans or stated) or "permanently" in c.words:
        return None
    return tuple(
        Trait("cost", times(sign, by), subject.who or SELF, lasts=lasts) for lasts in spans or (None,)
    )


@rule
def _cost_of(c: Cursor) -> tuple[WhichCards, str | None] | None:
    """After another card has been named, "its cost" may be that one's."""
    if c.take("this card 's cost") or (not another_card_named(c) and c.take("with? its cost")):
        return "this", None
    if not c.take("cost of"):
        return None
    if which := c.choose(_TARGETS_CARDS) or which_cards(c):
        return which, None
    other = c.take("all other copy? of?")
    card = plural_card(c) if other or c.take("all copy? of? | each") else None
    c.take("combat? card")
    return ("other copies" if other else "copies", card) if card else None


@rule_with("cost")
def costs_less(c: Cursor) -> Operations | None:
    """As in "This card costs 1 less per Charge", "your cards cost 1 more next round"."""
    own = c.take("this card") or (c.site == "card" and c.word == "cost")
    who = None if own else owner(c)
    if not (own or c.take("all? combat? card")):
        return None
    who = who or (target(c) if c.take("of") else None) or SELF
    if not c.take("cost"):
        return None
    sign = c.choose({"-": -1, "+": 1})
    size = amounts.quantity(c)
    c.take("light")
    sign = sign or c.choose({"less/fewer": -1, "more/extra/additional": 1})
    c.take("light")
    if size is None or sign is None:
        return None
    trait = Trait(
        "cost", times(sign, times(size, amounts.per(c) or 1)), who, None, ("this card",) if own else ()
    )
    return tuple(replace(trait, lasts=lasts) for lasts in duration(c) or (None,))
