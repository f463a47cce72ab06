"""Triggers that are narrowed to a kind of die or card."""

from itertools import pairwise

from tracker.engine.clash.dialect.grammar.conditions import NTH, kind_of_card
from tracker.engine.clash.dialect.grammar.dice import a_die, card_quality, dice, such_cards
from tracker.engine.clash.dialect.moments import OF_OTHERS, SUBJECT
from tracker.engine.clash.dialect.syntax import ANY_DIE, ATTACKS, DEFENSES, PLACES, DieIs
from tracker.engine.effects.grammar.comparisons import bound
from tracker.engine.effects.grammar.conditions import condition, opponent
from tracker.engine.effects.grammar.cursor import END, UNCLEAR, Cursor, Unsound, rule, rule_with
from tracker.engine.effects.grammar.owners import USER_WORDS
from tracker.engine.effects.grammar.targets import kinds
from tracker.engine.effects.grammar.triggers import When
from tracker.engine.effects.scripts.syntax import WOULD_FALL, Concerns
from tracker.engine.effects.syntax import (
    SELF,
    Compare,
    Condition,
    Count,
    Is,
    Joined,
    Kinds,
    Not,
    One,
    Trigger,
    parts,
    walk,
)

_WITH_A_DIE: frozenset[Trigger] = frozenset(
    {"roll", "clash win", "clash lose", "clash tie", "miss", "hit", "kill", "stagger"}
)
_OF_A_TARGET = {
    *("stacks", "ailments", "hp", "max hp", "stagger", "max stagger", "light", "speed"),
    *("staggered", "lowest hp", "highest hp"),
}
_WITH_THE = {f"with your/their/that? {place.replace('last', 'last/final')}": place for place in PLACES}
_HARMED = Compare(Count("damage"), ">=", 1)
_TAGS = {
    "block/defend": When("clash win", DieIs(frozenset({"block"}))),
    "deflect": When("clash win", DieIs(frozenset({"block"}))),
    "evade | evading/dodging a? attack?": When("clash win", DieIs(frozenset({"evade"}))),
    "block/deflecting a attack": When("clash win", DieIs(frozenset({"block"}))),
    "block or evade | evade or block": When("clash win", DieIs(DEFENSES)),
    "max roll": When("roll", Is("max roll")),
    "min roll": When("roll", Is("min roll")),
}
_AS_CONDITIONS = {
    "per round": When("round start"),
    "if target/enemy is killed/defeated/slain by this | if target/enemy dies from this attack/die/card": When(
        "kill"
    ),
    **{
        f"in {count} round | {count} round later": When("round start", None, (f"in {count} rounds",))
        for count in range(2, 11)
    },
    "if this card/die/attack? kill": When("kill"),
    "if this? card? is? discarded": When("discard"),
    "if/when target/enemy is killed/defeated by/with this card/die/attack": When("kill"),
    "if/when target/enemy is staggered by/with this card/die/attack": When("stagger"),
    "if this card/die/attack? kill/defeat target/enemy | if this card/die/attack? kill/defeat a enemy": When(
        "kill"
    ),
    "if this card/die/attack? stagger target/enemy | if this card/die/attack? stagger a enemy": When(
        "stagger"
    ),
}


@rule
def whole_trigger(c: Cursor) -> When | None:
    """As in "if this card is discarded", and the second half of "on clash win or lose"."""
    if c.words[c.at - 1] in ("or", "/") and c.words[c.at - 2] in ("win", "lose") and c.take("lose/loss"):
        return When("clash lose")
    if c.take("on/when/after taking/receiving lethal/fatal damage | when librarian take lethal/fatal damage"):
        return When(WOULD_FALL, Concerns("self"))
    if c.words[max(0, c.at - 3) : c.at] == ["on", "hit", "]"] and c.take(
        "if target/enemy is killed/defeated | if target/enemy dies"
    ):
        return When("kill")
    if c.site in ("card", "passive") and c.words[c.at - 1] == "[" and c.reach("on clash ]"):
        c.at += 2
        return When("clash start")
    return c.choose(_AS_CONDITIONS)


@rule_with("chosen picked selected")
def since_it_was_picked(c: Cursor) -> When | None:
    """As in "at the end of the third round after this page is picked"."""
    edge = c.choose({"at start/beginning of": "round start", "at end of": "round end"})
    nth = c.choose(NTH)
    if not (
        edge and nth and nth > 2 and c.take("round after which? this card is/was chosen/picked/selected")
    ):
        return None
    return When(edge, None, (f"in {nth - 1} rounds",))


@rule_with("or")
def kill_or_stagger(c: Cursor) -> When | None:
    """The first half of "if this card defeats or Staggers the target", whose object comes later."""
    if not c.take("if/when/on/after this? card/die/attack/you/user/librarian/fighter?"):
        return None
    if c.take("stagger/staggering"):
        return When("stagger") if c.reach("or kill/defeat/killing/defeating target/enemy/a") else None
    kills = c.take("kill/defeat/killing/defeating")
    return When("kill") if kills and c.reach("or stagger/staggering target/enemy/a") else None


@rule
def short_tag(c: Cursor, _: bool) -> When | None:
    """A trigger with a condition built in: "[On Evade]"."""
    if c.take("you/user/librarian? roll/rolling | this? fighter/librarian roll") and (
        extreme := c.choose({"a/its? max roll/value?": "max", "a/its? min roll/value?": "min"})
    ):
        c.take("on/with/of a/any die")
        return When("roll", Is(f"{extreme} roll"))
    c.take("a successful? | successful")
    found = c.choose(_TAGS)
    return found if c.reach("]/:/)/or/,") or c.word in (END, ".") else None


def qualified(c: Cursor, trigger: Trigger, opener: str) -> When | None:
    theirs, ended = c.notes.get("someone else's moment", (None, 0))
    if (
        theirs
        and not opener
        and trigger not in OF_OTHERS
        and c.words[ended] == "or"
        and ended < c.at <= ended + 4
        and USER_WORDS.isdisjoint(c.words[ended : c.at])
    ):
        raise Unsound('Say whose moment the second is: "when an ally dies or when an ally is Staggered".')
    if trigger in OF_OTHERS:
        note_subject(c, trigger)
    elif c.mentioned == SUBJECT:
        c.mentioned = None
    if trigger == "combat start" and c.site == "passive" and c.words[c.at - 2 : c.at] == ["of", "combat"]:
        raise c.either(
            "That could be once a fight, or in every round.", c.at - 1, c.at, "the fight", "the combat phase"
        )
    if trigger == "battle start" and c.words[c.at - 2] == "is" and c.words[c.at - 3] != "card":
        raise Unsound('Say what is picked: "when this page is picked".')
    since = max((at for at in range(c.at) if c.words[at] == opener), default=c.at)
    if trigger in ("use", "discard") and is_of_any_card(c, since):
        raise Unsound('A card hears only of itself. Say "this card", or write this on a passive.')
    if trigger == "when hit" and c.site == "die" and c.words[: c.at] == ["when", "hit"]:
        raise c.either("That could be the die's hit, or one on its user.", 0, 2, "On hit", "When you are hit")
    if trigger == "clash lose" and "losing" in c.words[: c.at] and c.reach("deal/inflict"):
        raise Unsound("That could harm the winner, or the loser. Say who.")
    if trigger == "damaged" and c.take("from/by a/any? enemy? attack/attacks/hit"):
        return When("when hit", _HARMED)
    if trigger == "use" and opener == "after":
        return When("after use")
    if trigger == "after use" and "clash" in c.words[c.at - 2 : c.at]:
        return When(trigger, Not(Is("one-sided")))
    if trigger == "when hit":
        return When(trigger, attacked_how(c) or _only(_die_after(c, "by/with"), ATTACKS, "target"))
    if trigger == "use":
        return When(trigger, card_quality(c))
    if trigger not in _WITH_A_DIE:
        return None
    such = _such_a_target(c, trigger)
    c.take("with this card/die")
    if place := c.choose(_WITH_THE):
        c.take("of/on a/each/your/their/this? combat? card")
        return When(trigger, both(such, Is(place)))
    if not (means := _with_a_card(c)):
        used = (a_die(c) if trigger == "roll" else None) or _die_after(c, "with/using")
        means = _only(used, ATTACKS if trigger == "hit" else ANY_DIE)
    return When(trigger, both(such, means))


def is_of_any_card(c: Cursor, start: int) -> bool:
    """Whether a card's trigger says "a card", and nothing of how long it listens."""
    said = c.site in ("card", "die") and {"a", "card"} <= set(c.words[start : c.at])
    return said and {"round", "fight"}.isdisjoint(c.words)


def both(first: Condition | None, second: Condition | None) -> Condition | None:
    return Joined("and", (first, second)) if first and second else first or second


def attacked_how(c: Cursor) -> Condition | None:
    found = _by_a_card(c) or _by_someone(c)
    if found is None:
        c.take("by a enemy")
    return found


def note_subject(c: Cursor, trigger: Trigger) -> None:
    """Someone else's moment ends here, and the rest of the sentence may speak of that fighter."""
    two_are_named = trigger.endswith((" hits", " staggers")) or c.words[c.at - 3 : c.at - 1] == ["by", "a"]
    # In "when an ally dies, recover 10% of their max HP", it may well be the owner's.
    c.mentioned = UNCLEAR if two_are_named or trigger == "ally death" else SUBJECT
    c.notes["someone else's moment"] = trigger, c.at


@rule
def _such_a_target(c: Cursor, trigger: Trigger) -> Condition | None:
    """What follows "hitting an enemy", as "with Burn" does, or "hitting", as "a Staggered enemy" does."""
    if c.words[c.at - 1] in ("enemy", "target", "fighter", "someone"):
        narrowed = c.take("that/who") or c.reach("with/without/below/under/above/at")
        found = None if not narrowed or c.sees(_weapon) else condition(c, "target")
    else:
        found = opponent(c) if trigger in ("hit", "kill", "stagger") else None
    return _surely_theirs(c, found, trigger)


def _surely_theirs(c: Cursor, test: Condition | None, trigger: Trigger) -> Condition | None:
    """In "on hitting an enemy with a maximum roll", the roll is not the enemy's."""
    asked = {parts(node)[0] for node in walk(test) if isinstance(node, Count | Is)}
    both = isinstance(test, Joined) and test.op == "and"
    if both or not asked <= _OF_A_TARGET or (trigger == "kill" and "hp" in asked):
        raise Unsound('That could be about either fighter. Say whose: "if the target has ...".')
    again = {(word, c.words[c.at - 1]) for word in ("all", "to", "per", "each")}
    if test and not again.isdisjoint(pairwise(c.words[c.at :])):
        raise Unsound("That could be the user's, or the target's. Say whose.")
    return test


@rule
def _weapon(c: Cursor) -> object:
    return _with_a_card(c) or _die_after(c, "with") or c.take("with this card/die") or None


@rule
def _by_someone(c: Cursor) -> Condition | None:
    return _surely_theirs(c, opponent(c), "when hit") if c.take("by") else None


@rule_with("damage")
def dealing_damage(c: Cursor, _: bool) -> When | None:
    """As in "when dealing damage with a Slash attack"."""
    if not c.take(
        "dealing damage | you/user/librarian deal damage | this/selected fighter/librarian deal damage"
    ):
        return None
    c.take("to a? enemy/target")
    used = _only(_die_after(c, "with/using"), ATTACKS)
    return When("hit", Joined("and", (used, _HARMED)) if used else _HARMED)


@rule
def _by_a_card(c: Cursor) -> Condition | None:
    if c.take("by/with a? 1 sided attack/attacks"):
        return Is("one-sided")
    return kind_of_card(c, "target") if c.take("by/with") else None


@rule
def _with_a_card(c: Cursor) -> Condition | None:
    return kind_of_card(c, "self") if c.take("with/using") else None


@rule_with("using playing use play")
def using_a_kind(c: Cursor, _: bool) -> When | None:
    """As in "when using a Melee card"."""
    opener = c.words[c.at - 1]
    uses = c.take("using/playing | you/user/librarian use/play | this/selected fighter/librarian use/play")
    found = (
        (kind_of_card(c, "self") or (such_cards(c) if not c.reach("a? combat? card") else None))
        if uses
        else None
    )
    return When("after use" if opener == "after" else "use", found) if found else None


@rule
def _die_after(c: Cursor, word: str) -> Kinds | None:
    return a_die(c) if c.take(word) else None


@rule
def by_a_die(c: Cursor, _: bool) -> When | None:
    """As in "each successful Slash attack", "a Block die wins a clash", "a Blunt hit"."""
    start = c.at
    c.take("a/each")
    successful = c.take("successful")
    used = kinds(c)
    if successful and (c.take("attack/attacks/hit") or used == ATTACKS):
        return When("hit", _only(used, ATTACKS))
    if successful and used and used <= DEFENSES:
        return When("clash win", DieIs(used))
    c.at = start
    if place := _die_by_its_place(c):
        trigger = c.choose(c.vocabulary.events)
        return When(trigger, Is(place)) if trigger and trigger in _WITH_A_DIE else None
    used = a_die(c)
    if used is None and (found := dice(c)) and found[1] in (None, SELF) and not found[0].only:
        used = found[0].kinds
    c.take("you/user play/use | this fighter/librarian play/use | fighter/librarian play/use")
    if used is not None and (rolled := short_tag(c, False)) and rolled.trigger == "roll" and rolled.only:
        return When("roll", Joined("and", (DieIs(used), rolled.only))) if used else rolled
    trigger = c.choose(c.vocabulary.events) if used is not None else None
    if trigger is None or trigger not in _WITH_A_DIE or (trigger == "miss" and used and used <= DEFENSES):
        return None
    return When(trigger, _only(used, ATTACKS if trigger in ("hit", "miss") else ANY_DIE))


@rule_with("first second third fourth last final")
def _die_by_its_place(c: Cursor) -> str | None:
    place = c.choose({place.replace("last", "last/final"): place for place in PLACES})
    return place if c.take("of/on a/each/any/this combat? card") else None


def _only(used: Kinds | None, anyway: Kinds, of: One = "self") -> Condition | None:
    return DieIs(used, of) if used and used != anyway else None


@rule_with("damage")
def heavy_blow(c: Cursor, _: bool) -> When | None:
    """As in "when taking 10 or more damage from a single attack"."""
    c.take("you/user/librarian | this/selected fighter/librarian")
    trigger = c.choose({"deal/dealing": "hit", "take/taking/receive/receiving": "when hit"})
    size = bound(c, Count("damage"), ">=") if trigger else None
    single = size and c.take("damage with/from/in a/1 single? attack/hit/die")
    return When(trigger, size) if trigger and single else None


@rule_with("kill killing defeat defeating stagger staggering")
def felling(c: Cursor, _: bool) -> When | None:
    """As in "on defeating a Staggered enemy"."""
    c.take("you/user/librarian | this/selected fighter/librarian")
    trigger = c.choose({"kill/killing/defeat/defeating": "kill", "stagger/staggering": "stagger"})
    such = opponent(c) if trigger and not c.reach("a? enemy/target") else None
    return When(trigger, such) if trigger and such else None
