"""Drawing, discarding, adding and exhausting cards."""

from typing import Literal

from tracker.engine.clash.dialect.card_syntax import AddCard, AimedAt, Discard, Draw, Exhaust
from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.cursor import END, Cursor, rule, rule_with
from tracker.engine.effects.grammar.objects import Thing, adjuncts
from tracker.engine.effects.grammar.sentences import Statement
from tracker.engine.effects.grammar.targets import owner
from tracker.engine.effects.grammar.triggers import When
from tracker.engine.effects.grammar.verbs import Subject, timed
from tracker.engine.effects.syntax import SELF, Amount, Count, Operations, Target

_ALLY: dict[str, Literal["allies", "other allies"]] = {
    "a/1? ally | allies": "allies",
    "another ally | a/1 other ally": "other allies",
}
_COSTS: dict[str, Literal["random", "lowest", "highest"]] = {
    "random | at random | randomly": "random",
    "with? lowest cost | cheapest": "lowest",
    "with? highest cost | most expensive": "highest",
}


@rule
def _until_the_hand_holds(c: Cursor) -> int | None:
    full = (
        c.number()
        if c.take("until there is | until you/user? have/hold | until your? hand have/hold | until")
        else None
    )
    c.take("card is?")
    c.take("in your? hand")
    return full


@rule_with("draw discard add put shuffle create")
def with_cards(c: Cursor, subject: Subject) -> Operations | None:
    verb = c.choose({"draw": "draw", "randomly? discard": "discard", "add/put/shuffle/create": "add"})
    if verb is None or subject.scope:
        return None
    thing, card, pile = Thing(), None, None
    if verb == "discard" and not (c.mentioned == "each" and c.take("their")):
        thing.to = owner(c)
    thing.all = c.take("all of? your?")
    c.take("up to")
    if not c.sees(lambda c: c.entry("cards")):  # a name may begin with a number
        thing.amount = 1 if c.take("a/another") else amounts.quantity(c)
    c.take("more/extra/additional")
    if thing.amount == 1 and c.word.isdigit():  # "an additional 2 cards"
        thing.amount = c.number()
    pick = c.choose(_COSTS)
    if verb == "discard" and c.take("entire/whole? hand"):
        thing.all = True
    else:
        if not c.take("copy of") and verb == "add":
            c.take("card")
        card = c.entry("cards")
        if (
            not c.take("combat? card")
            and card is None
            and (verb == "add" or (thing.amount is None and c.word != "until"))
        ):
            return None
    pick = pick or c.choose(_COSTS)
    adjuncts(c, thing)
    if verb == "draw" and thing.amount is None and (full := _until_the_hand_holds(c)) is not None:
        thing.amount = amounts.minus(full, Count("hand", "each"))
    if c.take("to/into/in" if verb == "add" else "from/in"):
        if not (c.take("their own") or ((subject.who or c.mentioned == "each") and c.take("their"))):
            thing.to = owner(c) or thing.to
        pile = c.choose({"hand": "hand", "deck | draw pile": "deck"})
        if pile is None or (verb, pile) in (("draw", "hand"), ("discard", "deck")):
            return None
    pick = pick or c.choose(_COSTS)
    adjuncts(c, thing)
    to = thing.to or subject.who or SELF
    amount: Amount | None = None if thing.all else thing.total(1)
    made: Operations | None = None
    if verb == "discard":
        made = (Discard(amount, to, pick or "random", card),)
    elif verb == "draw" and pick in (None, "random") and (amount is not None or card or pile):
        made = (Draw(amount, to, card),)
    elif verb == "add" and card and pile and amount is not None and pick is None:
        made = (AddCard(card, amount, to, "deck" if pile == "deck" else "hand"),)
    return None if thing.percent or thing.scope else timed(made, thing.lasts or subject.lasts)


@rule_with("exhaust exhausted single")
def exhausts(c: Cursor) -> Operations | None:
    if not c.take(
        "single use | exhaust this/self/itself card? | this card is/become? exhaust/exhausted | exhaust"
    ):
        return None
    c.take("after/on use/using/play/playing | after being used/played | when/once used/played")
    if c.reach("or | all"):
        return None
    return (Exhaust(),)


@rule_with("ally allies")
def aimed_at(c: Cursor) -> Operations | None:
    if not c.take(
        "can? only? target/targets/choose/select | this card can? only? target/targets| this card is aimed at"
    ):
        return None
    group = c.choose(_ALLY)
    return (AimedAt(group),) if group and c.word in (END, ".", ";", "]", "[", "\n") else None


@rule_with("ally")
def chosen_ally(c: Cursor) -> Target | None:
    return Target("allies", 1, "chosen") if c.take("target/targeted/selected/chosen ally") else None


@rule_with("ally")
def aim_tag(c: Cursor) -> Statement | None:
    said = Statement()
    said.operations = (c.take("[") and aimed_at(c)) or ()
    if not (said.operations and c.take(";? ]")):
        return None
    c.notes["aimed at an ally"] = True
    return said


@rule_with("discarded")
def exhausts_either_way(c: Cursor) -> Statement | None:
    if not c.take("this? card? is? exhaust/exhausted when/on used/use or when/on? discarded/discard"):
        return None
    said = Statement()
    said.whens, said.operations = [When("use"), When("discard")], (Exhaust(),)
    return said


@rule
def single_use_tag(c: Cursor) -> Statement | None:
    if not c.take("[ single use ;/.? ] | [ exhaust on? use? ]"):
        return None
    said = Statement()
    said.tags, said.operations = [When("use")], (Exhaust(),)
    return said
