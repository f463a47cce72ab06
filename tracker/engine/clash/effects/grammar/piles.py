"""Drawing, discarding and adding cards."""

from typing import Literal

from tracker.engine.clash.effects.grammar import amounts
from tracker.engine.clash.effects.grammar.cursor import Cursor, rule, rule_with
from tracker.engine.clash.effects.grammar.giving import Actions, Subject, timed
from tracker.engine.clash.effects.grammar.goods import Good, adjuncts
from tracker.engine.clash.effects.grammar.targets import owner
from tracker.engine.clash.effects.syntax import SELF, AddCard, Amount, Count, Discard, Draw

_COSTS: dict[str, Literal["random", "lowest", "highest"]] = {
    "random | at random | randomly": "random",
    "with? lowest cost | cheapest": "lowest",
    "with? highest cost | most expensive": "highest",
}


@rule
def _until_the_hand_holds(c: Cursor) -> int | None:
    full = (
        c.number()
        if c.take("until there is | until you/user? have/hold | until your? hand have/hold")
        else None
    )
    c.take("card")
    c.take("in your? hand")
    return full


@rule_with("draw discard add put shuffle create")
def with_cards(c: Cursor, subject: Subject) -> Actions | None:
    verb = c.choose({"draw": "draw", "randomly? discard": "discard", "add/put/shuffle/create": "add"})
    if verb is None or subject.dice:
        return None
    good, card, pile = Good(), None, None
    if verb == "discard" and not (c.mentioned == "each" and c.take("their")):
        good.to = owner(c)
    good.all = c.take("all of? your?")
    c.take("up to")
    if not c.sees(Cursor.card):  # a name may begin with a number
        good.amount = 1 if c.take("a/another") else amounts.quantity(c)
    c.take("more/extra/additional")
    pick = c.choose(_COSTS)
    if verb == "discard" and c.take("entire/whole? hand"):
        good.all = True
    else:
        if not c.take("copy of") and verb == "add":
            c.take("card")
        card = c.card()
        if not c.take("combat? card") and card is None and (verb == "add" or good.amount is None):
            return None
    pick = pick or c.choose(_COSTS)
    adjuncts(c, good)
    if verb == "draw" and good.amount is None and (full := _until_the_hand_holds(c)) is not None:
        good.amount = amounts.minus(full, Count("hand", "each"))
    if c.take("to/into/in" if verb == "add" else "from/in"):
        if not (c.mentioned == "each" and c.take("their own?")):
            good.to = owner(c) or good.to
        pile = c.choose({"hand": "hand", "deck | draw pile": "deck"})
        if pile is None or (verb, pile) in (("draw", "hand"), ("discard", "deck")):
            return None
    pick = pick or c.choose(_COSTS)
    adjuncts(c, good)
    to = good.to or subject.who or SELF
    amount: Amount | None = None if good.all else good.total(1)
    made: Actions | None = None
    if verb == "discard":
        made = (Discard(amount, to, pick or "random", card),)
    elif verb == "draw" and pick in (None, "random") and (amount is not None or card):
        made = (Draw(amount, to, card),)
    elif verb == "add" and card and pile and amount is not None and pick is None:
        made = (AddCard(card, amount, to, "deck" if pile == "deck" else "hand"),)
    return None if good.percent or good.dice else timed(made, good.lasts or subject.lasts)
