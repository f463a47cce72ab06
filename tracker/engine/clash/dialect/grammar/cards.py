"""What becomes of a card in play: its cost, its return, its dice used again or added to."""

from dataclasses import replace
from typing import Literal

from tracker.engine.clash.dialect.grammar.dice import another_card_named
from tracker.engine.clash.dialect.syntax import (
    AddCounter,
    Cancel,
    CopyCard,
    CopyDie,
    ExhaustHeld,
    Redirect,
    Reprice,
    Return,
    Reuse,
    WhichCards,
)
from tracker.engine.clash.dialect.traits import Trait, WhileHeld
from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.amounts import times
from tracker.engine.effects.grammar.cursor import END, Cursor, rule, rule_with
from tracker.engine.effects.grammar.sentences import Statement
from tracker.engine.effects.grammar.tails import MAX_REPEATS
from tracker.engine.effects.grammar.targets import kinds, owner, target
from tracker.engine.effects.grammar.triggers import When, duration, limit
from tracker.engine.effects.grammar.verbs import Subject, timed
from tracker.engine.effects.syntax import SELF, TARGET, Between, Compare, Count, Grant, Operations, UsableIf

_CARDS: dict[str, WhichCards] = {
    "this combat? card | it": "this",
    "all? other? combat? card in/on your/their? own? hand | each combat? card in your/their? hand": "hand",
    "all copy of this card": "copies",
    "all other copy of this card": "other copies",
    "a/1 random combat? card in/from your/their? own? hand": "random",
    "most expensive card in your/their? own? hand | highest cost card in your/their? own? hand": "highest",
    "a? card with highest cost in your/their? own? hand": "highest",
}
_COPIED: dict[str, Literal["this", "first", "last"]] = {
    "this die": "this",
    "first die | this card 's first die": "first",
    "last/final die | this card 's last/final die": "last",
}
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
    if which := c.choose(_TARGETS_CARDS) or _which_cards(c):
        return which, None
    other = c.take("all other copy? of?")
    card = plural_card(c) if other or c.take("all copy? of? | each") else None
    c.take("combat? card")
    return ("other copies" if other else "copies", card) if card else None


@rule
def _which_cards(c: Cursor) -> WhichCards | None:
    return None if c.word == "it" and another_card_named(c) else c.choose(_CARDS)


@rule
def plural_card(c: Cursor) -> str | None:
    """A card's name, which may have been given an -s."""
    if card := c.entry("cards"):
        return card
    mark = c.word if c.word in ("'", '"') else ""
    first = c.at + bool(mark)
    for last in range(first, min(first + 6, len(c.tokens))):
        written = c.text[c.tokens[first].start : c.tokens[last].end]
        names = c.lexicon.tables["cards"]
        card = (names.find(written[:-1]) or names.find(written[:-2])) if written.endswith("s") else None
        if card and (not mark or c.words[last + 1] == mark):
            c.at = last + 1 + bool(mark)
            return card
    return None


@rule_with("cost")
def costs_less(c: Cursor) -> Operations | None:
    """As in "This card costs 1 less per Charge", "your cards cost 1 more next round"."""
    own = c.take("this card") or (c.site == "card" and c.word == "cost")
    who = None if own else owner(c)
    if not (own or c.take("all? combat? card")):
        return None
    who = who or (target(c) if c.take("of") else None) or SELF
    size = amounts.quantity(c) if c.take("cost") else None
    c.take("light")
    sign = c.choose({"less/fewer": -1, "more/extra/additional": 1})
    c.take("light")
    if size is None or sign is None:
        return None
    trait = Trait(
        "cost", times(sign, times(size, amounts.per(c) or 1)), who, None, ("this card",) if own else ()
    )
    return tuple(replace(trait, lasts=lasts) for lasts in duration(c) or (None,))


@rule_with("return returns returned stays leave")
def returns(c: Cursor) -> Operations | None:
    """As in "Return this card to hand", "returns to hand after 3 rounds"."""
    if c.take("this card? do not leave hand on? use? | this card stays in hand | do not leave hand on? use?"):
        return (Return(0),)
    if c.reach("return? it") and another_card_named(c):
        return None
    if not c.take(
        "return this/it card? | this/it card? return/returns | this card is returned | return/returns"
    ):
        return None
    if not c.take("to your/user? 's? hand"):
        return None
    rounds = 1 if c.take("next round | at start of next round") else 0
    if not rounds and c.take("after/in") and not c.take("use"):
        rounds = c.number() or 0
        if not (rounds and c.take("round")):
            return None
    return (Return(rounds),)


@rule_with("reuse reused recycle recycled again repeat rolled")
def reuse(c: Cursor) -> Operations | None:
    if not c.take(
        "reuse/recycle/repeat this? die/dice | use/roll this die again"
        "| [ reuse/recycle this die/dice ] | this die is reused/recycled | this die is used/rolled again"
    ):
        return None
    return (Reuse(_at_most(c)),)


@rule_with("rolled roll used")
def rolled_times(c: Cursor) -> Statement | None:
    """As in "This die is rolled 3 times"."""
    count = _times(c) if c.site == "die" and c.take("this die is rolled/used | roll this die") else None
    if count is None or count < 2 or c.word not in (END, ".", "\n", "["):
        return None
    said = Statement()
    said.whens, said.operations = [When("roll")], (Reuse(count - 1),)
    return said


@rule
def _times(c: Cursor) -> int | None:
    count = c.choose({"once": 1, "twice": 2, "thrice": 3})
    if count is None and (count := c.number()) and not c.take("time"):
        return None
    return count if count and count <= MAX_REPEATS else None


@rule
def _at_most(c: Cursor) -> int | None:
    bracket = c.take(",? (")
    c.take(",? up to | max | at most")
    count = _times(c)
    c.take("per card")
    return count if not c.reach("per/a/each") and (not bracket or c.take(".? )")) else None


@rule_with("counter")
def add_counter(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Gain a Counter die (Slash, 4-8)", "add a 3-8 Block die to the counter queue"."""
    count = (1 if c.take("a/another") else c.number()) if c.take("gain/add/get") else None
    kind, roll, counter, is_die = None, None, False, False
    open_bracket = False
    while count and count <= MAX_REPEATS:
        if c.take("counter | to counter queue/dice | as a? counter die/dice"):
            counter = True
        elif kind is None and (found := kinds(c)) and len(found) == 1:
            (kind,) = found
        elif roll is None and c.word.isdigit():
            roll = amounts.quantity(c)
        elif c.take("die/dice"):
            is_die = True
        elif c.take(")" if open_bracket else "( roll? :?"):
            open_bracket = not open_bracket
        elif not (open_bracket and c.take(", | roll :?")):
            break
    if subject.scope or not (count and kind and counter and is_die and isinstance(roll, int | Between)):
        return None
    faces = f"{roll.low}-{roll.high}" if isinstance(roll, Between) else str(roll)
    return timed(
        (AddCounter(f"counter {kind} {faces}", count, subject.who or SELF),), duration(c) or subject.lasts
    )


@rule_with("cancel destroy")
def cancel(c: Cursor) -> Operations | None:
    """As in "Cancel the target's next card", "destroy a random card of the target"."""
    if not c.take("cancel/destroy"):
        return None
    who = owner(c)
    if c.take("next combat? card"):
        at_random = False
    elif c.take(
        "a/1 random other? declared? combat? card | a/1 combat? card set? on another/a random speed die"
    ):
        at_random = True
    else:
        return None
    if who is None and c.take("of/on"):
        who = owner(c) or target(c)
        c.take("speed die/dice")
    return (Cancel(who, at_random),) if who else None


@rule_with("redirect")
def redirect(c: Cursor) -> Operations | None:
    """As in "Redirect the target's next card to self"."""
    if not c.take("redirect"):
        return None
    who = owner(c)
    if not c.take("next? combat? card | next? attack"):
        return None
    who = who or (target(c) if c.take("of") else None)
    return (Redirect(who),) if who and who != SELF and c.take("to/on") and target(c) == SELF else None


@rule_with("copy")
def copy_card(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Add a copy of this card to the deck", "copy a random card in hand and add it to hand"."""
    adding = c.take("add/put/shuffle a/1 copy of")
    which = _which_cards(c) if adding or c.take("copy") else None
    if (
        which not in ("this", "random", "highest")
        or subject.scope
        or not (adding or c.take("and add that/it"))
    ):
        return None
    pile = c.choose({"to/into your/their? own? hand": "hand", "to/into your/their? own? deck": "deck"})
    made = (CopyCard(which, subject.who or SELF, "hand" if pile == "hand" else "deck"),)
    return made if pile else None


@rule_with("exhaust")
def exhaust_held(c: Cursor, subject: Subject) -> Operations | None:
    if subject.scope or not c.take("exhaust all"):
        return None
    card = None if c.take("other? combat? card") else plural_card(c) if c.take("copy of") or c.word else None
    said = card or c.words[c.at - 1] == "card"
    whole_hand = c.take("in/from your/their? own? hand") and not c.reach("and deck")
    return (ExhaustHeld(subject.who or SELF, card),) if said and whole_hand else None


@rule_with("cooldown once twice time again")
def cooldown(c: Cursor) -> Operations | None:
    """As in "Cooldown: 2 rounds", "can only be used once per fight"."""
    bracket = c.take("(")
    if c.take("this card? have? a? cooldown :/of? | have? a? cooldown :/of?"):
        rounds = c.number()
        c.take("round")
        test = Compare(Count("rounds since use"), ">", rounds) if rounds else None
    else:
        test = _rounds_of_cooldown(c) or _so_often(c)
    return (UsableIf(test),) if test and (not bracket or c.take(".? )")) else None


@rule
def _rounds_of_cooldown(c: Cursor) -> Compare | None:
    c.take("this card? have a | have a")
    rounds = c.number()
    return Compare(Count("rounds since use"), ">", rounds) if rounds and c.take("-? round cooldown") else None


@rule
def _so_often(c: Cursor) -> Compare | None:
    c.take("this card is?")
    if c.take("can be used/played again after/in"):
        rounds = c.number()
        return Compare(Count("rounds since use"), ">=", rounds) if rounds and c.take("round") else None
    if not c.take("only? usable/playable only? | can only? be used/played only? | use/play only"):
        return None
    if most := limit(c):
        return Compare(Count(f"uses this {most.per}"), "<", most.times) if most.per != "card" else None
    rounds = c.number() if c.take("once each/per") else None
    return Compare(Count("rounds since use"), ">=", rounds) if rounds and c.take("round") else None


@rule_with("hand")
def while_held(c: Cursor) -> Statement | None:
    """As in "While this card is in hand, take 1 less damage"."""
    if c.site != "card" or not c.take(
        "while/if this card is? in your? hand ,? | while held/in your? hand? ,"
    ):
        return None
    if c.take("user have") and c.word == '"':
        effects = c.dialect.quoted(c)
    else:
        end = next(at for at in range(c.at, len(c.words)) if c.words[at] in (END, ".", "\n", "["))
        effects = c.dialect.passive_up_to(c, end)
    said = Statement()
    said.operations = tuple(WhileHeld(Grant(effect, "fight")) for effect in effects or ())
    return said if effects else None


@rule_with("copy duplicate")
def copy_die(c: Cursor) -> Operations | None:
    """As in "Add a copy of the last die to this card", "duplicate this die"."""
    if not c.take("add a/1 copy of | copy/duplicate"):
        return None
    which = c.choose(_COPIED)
    c.take("of/on this card")
    c.take("to this card | to/at end of this? card")
    return (CopyDie(which),) if which else None
