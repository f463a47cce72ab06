"""What becomes of a whole card: it returns, cools down, is copied, cancelled or redirected."""

from tracker.engine.clash.dialect.card_syntax import (
    Cancel,
    CopyCard,
    ExhaustHeld,
    FollowUp,
    Redirect,
    Return,
    WhichCards,
)
from tracker.engine.clash.dialect.grammar.dice import another_card_named
from tracker.engine.clash.dialect.traits import WhileHeld
from tracker.engine.effects.grammar.cursor import END, Cursor, rule, rule_with
from tracker.engine.effects.grammar.statement import Statement
from tracker.engine.effects.grammar.targets import owner, target
from tracker.engine.effects.grammar.triggers import limit
from tracker.engine.effects.grammar.verbs import Subject
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Compare,
    Count,
    Effect,
    Grant,
    Operations,
    Target,
    UsableIf,
)

_FOLLOW_UPS = {
    "use/play this card again | reuse this card | this card is used/played again | this card is reused": True,
    "use/reuse remaining dice | remaining dice is used/reused | remaining dice will be used/reused": False,
}
_STILL_HELD = (
    ",? if/while this/it card? is still? in your? hand | ,? if/while still? in your? hand"
    "| if not used | if unused"
)
_CARDS: dict[str, WhichCards] = {
    "this combat? card | it": "this",
    "all? other? combat? card in/on your/their? own? hand | each combat? card in your/their? hand": "hand",
    "all copy of this card": "copies",
    "all other copy of this card": "other copies",
    "a/1 random combat? card in/from your/their? own? hand": "random",
    "most expensive card in your/their? own? hand | highest cost card in your/their? own? hand": "highest",
    "a? card with highest cost in your/their? own? hand": "highest",
}


@rule
def which_cards(c: Cursor) -> WhichCards | None:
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


@rule_with("return returns returned stays leave")
def returns(c: Cursor) -> Operations | None:
    """As in "Return this card to hand", "returns to hand after 3 rounds"."""
    if c.take("this card? do not leave hand on? use? | this card stays in hand | do not leave hand on? use?"):
        return (Return(0),)
    if c.reach("return? it") and another_card_named(c):
        return None
    if not c.take(
        "return this/it card? | this/it card? return/returns | this? card? is returned | return/returns"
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


@rule_with("again reuse reused remaining")
def follow_up(c: Cursor) -> Operations | None:
    """As in "Use this card again on a random enemy", "the remaining dice are used against another enemy"."""
    whole = c.choose(_FOLLOW_UPS)
    c.take("in/as a 1 sided attack")
    whom = target(c) if whole is not None and c.take("on/against/at") else None
    if whom is None or not (whom == TARGET or (whom.count == 1 and whom.who in ("enemies", "other enemies"))):
        return None
    return (FollowUp(whom, bool(whole)),)


@rule_with("copy")
def copy_card(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Add a copy of this card to the deck", "copy a random card in hand and add it to hand"."""
    adding = c.take("add/put/shuffle a/1 copy of")
    which = which_cards(c) if adding or c.take("copy") else None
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
    who = subject.who or SELF
    if subject.scope or not c.take("exhaust"):
        return None
    if c.take("a/1 random combat? card"):
        holder = _whose_hand(c, who)
        return (ExhaustHeld(holder, None, "random"),) if holder else None
    if not c.take("all"):
        return None
    card = None if c.take("other? combat? card") else plural_card(c) if c.take("copy of") or c.word else None
    said = card or c.words[c.at - 1] == "card"
    holder = _whose_hand(c, who) if said else None
    return (ExhaustHeld(holder, card, "hand and deck" if c.take("and deck") else "hand"),) if holder else None


@rule
def _whose_hand(c: Cursor, subject: Target) -> Target | None:
    if not c.take("in/from"):
        return None
    its_own = c.take("their own") or (subject != SELF and c.take("their"))
    holder = None if its_own else owner(c)
    return (holder or subject) if c.take("hand") else None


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


@rule_with("hand unused used")
def while_held(c: Cursor) -> Statement | None:
    """As in "While this card is in hand, take 1 less damage", with that at either end or after a trigger."""
    if c.site != "card":
        return None
    c.notes["while held"] = True
    try:
        effects = _held_first(c) or _held_later(c)
    finally:
        c.notes["while held"] = False
    said = Statement()
    said.operations = tuple(WhileHeld(Grant(effect, "fight")) for effect in effects or ())
    return said if effects else None


def _sentence_end(c: Cursor) -> int:
    return next(at for at in range(c.at, len(c.words)) if c.words[at] in (END, ".", "\n", "["))


@rule
def _held_first(c: Cursor) -> tuple[Effect, ...] | None:
    if not c.take("while/if this card is? still? in your? hand ,? | while held/in your? hand? ,"):
        return None
    if c.take("user have") and c.word == '"':
        return c.dialect.quoted(c)
    return c.dialect.passive_up_to(c, _sentence_end(c))


@rule
def _held_later(c: Cursor) -> tuple[Effect, ...] | None:
    start, end = c.at, _sentence_end(c)
    if start and c.words[start - 1] not in (".", "\n"):
        return None
    if {"hand", "used", "unused"}.isdisjoint(c.words[start:end]):
        return None
    for first in (at for at in range(start + 1, end) if c.words[at] in ("if", "while")):
        c.at = first = first - (c.words[first - 1] == ",")
        if first == start:
            return None
        if c.take(_STILL_HELD) and c.word in (END, ".", "\n", "[", ","):
            before = c.text[c.tokens[start].article : c.tokens[first - 1].end]
            rest = Cursor(before + c.text[c.tokens[c.at - 1].end : c.tokens[end - 1].end], c.lexicon, "card")
            rest.notes, c.at = c.notes, end
            found = c.dialect.passive_up_to(rest, len(rest.tokens)) or ()
            as_a_round_turns = all(one.trigger in ("round start", "round end") for one in found)
            return found if as_a_round_turns else None
    return None
