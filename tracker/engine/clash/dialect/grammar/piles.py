"""Drawing, discarding, adding and exhausting cards."""

from typing import Literal

from tracker.engine.clash.dialect.card_syntax import (
    AddCard,
    AimedAt,
    Discard,
    Draw,
    Exhaust,
    ExhaustHeld,
    HeldOfASort,
    OneCopy,
    Sort,
)
from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.comparisons import COMPARISONS
from tracker.engine.effects.grammar.cursor import END, Cursor, rule, rule_with
from tracker.engine.effects.grammar.objects import Thing, adjuncts
from tracker.engine.effects.grammar.statement import Statement
from tracker.engine.effects.grammar.targets import owner, target, whose
from tracker.engine.effects.grammar.triggers import When, duration
from tracker.engine.effects.grammar.verbs import Subject, timed
from tracker.engine.effects.syntax import SELF, Amount, Compare, Condition, Count, One, Operations, Target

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
    thing, card, pile, more = Thing(), None, None, list[str]()
    if verb == "discard" and not (c.mentioned == "each" and c.take("their")):
        thing.to = owner(c)
    thing.all = c.take("all of? your?")
    if c.take("up to") and verb == "discard":
        return None  # the player says how many
    if not (c.sees(lambda c: c.entry("cards")) or c.sees(sort_of_card)):  # either may begin with a number
        thing.amount = 1 if c.take("a/another") else amounts.quantity(c)
    c.take("more/extra/additional")
    if thing.amount == 1 and c.word.isdigit() and not c.sees(sort_of_card):  # "an additional 2 cards"
        thing.amount = c.number()
    pick = c.choose(_COSTS)
    sort = sort_of_card(c) if verb != "add" else None
    if verb == "discard" and c.take("entire/whole? hand"):
        thing.all = True
    else:
        if not c.take("copy of") and verb == "add":
            c.take("card")
        card = c.entry("cards")
        more = _more_cards(c) if card and verb == "add" and thing.amount in (None, 1) else []
        card = card or (_the_one_held(c) if thing.amount is None else None)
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
        pile = c.choose({"hand/hands": "hand", "deck/decks | draw pile": "deck"})
        thing.to = thing.to or (target(c) if pile and c.take("of") else None)
        if pile is None or (verb, pile) in (("draw", "hand"), ("discard", "deck")):
            return None
    pick = pick or c.choose(_COSTS)
    adjuncts(c, thing)
    if verb == "add" and card:
        _its_face(c)
    to = thing.to or subject.who or SELF
    amount: Amount | None = None if thing.all else thing.total(1)
    made: Operations | None = None
    if verb == "discard":
        made = (Discard(amount, to, pick or "random", card, sort),)
    elif verb == "draw" and pick in (None, "random") and (amount is not None or card or pile):
        made = (Draw(amount, to, card, sort),)
    elif verb == "add" and card and pile and amount is not None and pick is None:
        made = tuple(AddCard(one, amount, to, "deck" if pile == "deck" else "hand") for one in (card, *more))
    return None if thing.percent or thing.scope else timed(made, thing.lasts or subject.lasts)


@rule_with("ranged melee mass cost")
def sort_of_card(c: Cursor) -> Sort | None:
    """What stands before "cards": "Ranged", "0-Cost"."""
    sorts: dict[str, Sort] = {"ranged": "ranged", "melee": "melee", "mass attack?": "mass"}
    if (sort := c.choose(sorts)) is None:
        sort = c.number()
        sort = sort if c.take("-? cost") else None
    return sort if c.reach("combat? card") else None


@rule_with("hand")
def held_of_a_sort(c: Cursor) -> Amount | None:
    """As in "the number of Ranged cards in hand", and what follows "for each"."""
    if not (c.take("number/amount of") or c.words[c.at - 1] in ("each", "per")):
        return None
    return _in_a_hand(c, "self")


@rule
def _in_a_hand(c: Cursor, of: One) -> Amount | None:
    if (sort := sort_of_card(c)) is None or not c.take("combat? card in"):
        return None
    holder = None if of != "self" and c.take("their") else whose(c)
    return HeldOfASort(sort, holder or of) if c.take("hand") else None


@rule_with("hand")
def holds_a_sort(c: Cursor, of: One = "self") -> Condition | None:
    """As in "there are no Ranged cards in hand", and what follows a subject: "has a 0-Cost card in hand"."""
    if not c.take("there is | have/hold"):
        return None
    op, number = c.choose(COMPARISONS), 0 if c.take("no") else 1 if c.take("a/any") else c.number()
    op = op or c.choose({"+ | or more": ">=", "or less/fewer": "<="}) or (">=" if number else "=")
    held = _in_a_hand(c, of)
    return Compare(held, op, number) if held and number is not None else None


@rule_with("copy")
def one_copy(c: Cursor) -> Statement | None:
    """As in "Only one copy of this card can be held at a time"."""
    if c.site != "card" or not c.take("also? ,? only 1 copy of"):
        return None
    own = c.take("this card")
    card = None if own else c.entry("cards")
    if not (own or card) or not c.take("can/may be held/had in? hand? | can/may be in hand"):
        return None
    c.take("at a time | at once")
    said = Statement()
    said.operations = (OneCopy(card),)
    return said


def _more_cards(c: Cursor) -> list[str]:
    found = []
    while card := _another_card(c):
        found.append(card)
    return found


@rule
def _another_card(c: Cursor) -> str | None:
    return c.entry("cards") if c.take(", and? a? | and a?") else None


@rule_with("it")
def _the_one_held(c: Cursor) -> str | None:
    """In "If Jab is in hand, discard it"."""
    card, since = c.notes.get("held", (None, 0))
    return card if c.at - since == 2 and c.take("it") else None


@rule_with("cost")
def _its_face(c: Cursor) -> bool | None:
    """A card may be spelt out after its name, for the reader: `add Jab to hand: 'Cost 1 - ...'`."""
    if not c.take(": '/\" cost") or not c.word.isdigit():
        return None
    mark = c.words[c.at - 2]
    closes = (at for at in range(c.at, len(c.words)) if c.words[at] == mark and c.words[at + 1] != "s")
    end = next((at for at in closes if c.words[at - 1] in (".", ")") or c.words[at + 1] in (".", END)), None)
    if end is None:
        return None
    c.at = end + 1
    return True


@rule_with("give hand")
def gives_a_card(c: Cursor) -> Operations | None:
    """As in "Give 2 copies of Gift to the target"."""
    if not c.take("give"):
        return None
    whom = None if c.sees(lambda c: c.entry("cards")) else target(c)
    many = 1 if c.take("a") or c.sees(lambda c: c.entry("cards")) else c.number()
    copies = c.take("copy of")
    if (
        c.sees(lambda c: c.status())
        or (card := c.entry("cards")) is None
        or not (c.take("combat? card") or copies)
    ):
        return None
    whom = whom or (target(c) if c.take("to") else None)
    return timed((AddCard(card, many, whom),), duration(c) or ()) if whom and many else None


@rule_with("exhaust exhausted single")
def exhausts(c: Cursor) -> Operations | None:
    if not c.take(
        "single use | exhaust this/self/itself card? | this card is/become? exhaust/exhausted | exhaust"
    ):
        return None
    c.take("after/on use/using/play/playing | after being used/played | when/once used/played")
    if c.reach("or | all | a/1 random"):
        return None
    return (ExhaustHeld(SELF, None, "this"),) if c.notes.get("while held") else (Exhaust(),)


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


@rule_with("single exhaust")
def single_use_tag(c: Cursor) -> Statement | None:
    if not c.take("[ single use ;/.? ] | [ exhaust on? use? ]"):
        return None
    said = Statement()
    said.tags, said.operations = [When("use")], (Exhaust(),)
    return said


@rule_with("hand")
def opening_hand(c: Cursor) -> Statement | None:
    """As in "Start the fight with 2 more cards in hand"."""
    if c.site != "passive" or not c.take("start/begin a/each? battle/fight/act/encounter with"):
        return None
    many = 1 if c.take("a") else c.number()
    if not (
        many and c.take("more/extra/additional combat? card in your? hand") and c.word in (END, ".", "\n")
    ):
        return None
    said = Statement()
    said.whens, said.operations = [When("battle start")], (Draw(many, SELF),)
    return said
