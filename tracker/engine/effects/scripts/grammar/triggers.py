"""When a script fires: in certain rounds, at a threshold, or as someone falls."""

from tracker.engine.effects.grammar.conditions import condition
from tracker.engine.effects.grammar.cursor import Cursor, rule, rule_with
from tracker.engine.effects.grammar.targets import one
from tracker.engine.effects.grammar.triggers import When, event, triggers
from tracker.engine.effects.scripts.grammar.fighters import FALLS, ITS, at_hp, hp_drops, hp_level, one_by_name
from tracker.engine.effects.scripts.names import ENCOUNTER
from tracker.engine.effects.scripts.syntax import (
    CHANGE,
    FALL,
    WOULD_FALL,
    Concerns,
    HeardBy,
    RoundIs,
    Threshold,
)
from tracker.engine.effects.syntax import Compare, Condition, Count, One, walk

_COUNTING = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_ORDINALS = {word: number for number, word in enumerate(_COUNTING.split(), 1)}
_WHEN = "when/if/once/should/after | as soon as | first time that? | moment that? | each time"
_WOULD_FALL = (
    "would die/fall/perish | would be killed/slain/defeated/destroyed/felled | would be knocked out"
    "| would drop/fall/go to 0 hp | would be reduced/brought to 0 hp | would reach 0 hp"
    "| would? take/suffer/receive lethal/fatal damage | is? about to die/fall"
    "| would? take/suffer/receive a lethal/fatal/killing blow/hit"
    "| would go down | 's hp would drop/fall/reach to? 0 | hp would drop/fall/reach to? 0"
)
_EDGES = {
    ",? at? start/beginning/begin | ,? at start/beginning of that? round": "round start",
    ",? at? end | ,? at end of that? round": "round end",
}
_STARTS_IN = ",? from/starting/start/beginning/begin in/on/at/from/with?"


@rule_with("round")
def rounds(c: Cursor) -> When | None:
    """As in "[Round 7]", "at the end of round 3", "every third round"."""
    tagged = c.at > 0 and c.words[c.at - 1] in ("[", "(")
    edge = c.choose({"at? start/beginning of": "round start", "at? end of | after": "round end"})
    led_in = c.take("on/in/during/at")
    after = c.words[c.at - 1] == "after"
    if (which := (_so_many(c) if after else None) or _every(c) or _numbered(c)) is None:
        return None
    if len(which.listed) == 1 and (step := _and_then_every(c)):
        which = RoundIs(first=which.listed[0], step=step)
    edge = edge or c.choose(_EDGES)
    # "In round 3" and "from round 3" are conditions too, which may govern a standing change.
    if not (edge or tagged or c.reach(":") or which.step > 1 or not led_in):
        return None
    return When(edge or "round start", simplest(which))


@rule_with("after thereafter afterwards")
def _and_then_every(c: Cursor) -> int | None:
    """As in "and every 3 rounds after that"."""
    found = _every(c) if c.take(",? and then?") else None
    return found.step if found and c.take("after that? | thereafter/afterwards") else None


def simplest(which: RoundIs) -> Condition:
    return Compare(Count("round"), "=", which.listed[0]) if len(which.listed) == 1 else which


@rule
def _so_many(c: Cursor) -> RoundIs | None:
    number = c.number()
    return RoundIs((number,)) if number and c.take("round") else None


@rule
def _ordinal(c: Cursor) -> int | None:
    if spelt_out := c.choose(_ORDINALS):
        return spelt_out
    number = c.number()
    return number if number and c.take("st/nd/rd/th") else None


@rule
def _every(c: Cursor) -> RoundIs | None:
    if not c.take("each | once each"):
        return None
    if parity := c.choose({"odd numbered? round": 1, "even numbered? round": 2}):
        return RoundIs(first=parity, step=2)
    step = 2 if c.take("other") else _ordinal(c) or c.number() or 1
    if not c.take("round"):
        return None
    first = _one_round(c) if c.take(_STARTS_IN) else step if step > 1 else None
    c.take("on/onward/onwards")
    return RoundIs(first=first, step=step) if first else None


@rule
def _one_round(c: Cursor) -> int | None:
    if number := _ordinal(c):
        return number if c.take("round") else None
    return (c.number() or None) if c.take("round") else None


@rule
def _numbered(c: Cursor) -> RoundIs | None:
    if not (first := _one_round(c)):
        return None
    if c.take("+ | onward/onwards | and/or later/after/on/onward/onwards"):
        return RoundIs(first=first)
    if c.reach("-/to/through") and c.words[c.at + 1].isdigit():
        c.at += 1
        last = c.number() or 0
        return RoundIs(first=first, last=last) if last > first else None
    listed = [first]
    while more := _another_round(c):
        listed.append(more)
    return RoundIs(tuple(sorted(set(listed))))


@rule
def _another_round(c: Cursor) -> int | None:
    """In "Round 3, 2 Rats arrive", the 2 is no round."""
    number = c.number() if c.take(", and/or? round? | and/or round? | /") else None
    return number if c.reach(",/and/or/]/:/)/start/end/summon/say | /") else None


@rule_with("round")
def in_rounds(c: Cursor) -> Condition | None:
    """As a condition: "from round 7 on", "in rounds 2 and 4", "on the third round"."""
    if c.take(_STARTS_IN):
        first = _one_round(c)
        c.take("on/onward/onwards")
        return Compare(Count("round"), ">=", first) if first else None
    if c.take("if round is 1 of ["):
        found = _every(c) or _numbered(c)
        return found if c.take("]") else None
    found = _numbered(c) if c.take("on/in/during/at") else None
    if found is None or c.reach("or/and"):
        return None
    return simplest(found) if found.listed or found.last else Compare(Count("round"), ">=", found.first)


@rule
def falling(c: Cursor) -> When | None:
    """As in "When the Inspector falls", "if this would die"."""
    opened = c.take(_WHEN) or c.words[c.at - 1] == "[" or c.reach("would die/fall :")
    if opened and (who := one_by_name(c)):
        c.mentioned = who
        if c.take(_WOULD_FALL):
            return When(WOULD_FALL, Concerns(who))
        return When(FALL, Concerns(who)) if c.take(FALLS) and not _falls_only_so_far(c) else None
    if c.take("on? death/fall/defeat of") and (who := one_by_name(c)):
        c.mentioned = who
        return When(FALL, Concerns(who))
    if c.take("instead of dying/falling | on lethal/fatal damage") or (opened and _own_fall(c)):
        c.mentioned = "self"
        return When(WOULD_FALL, Concerns("self"))
    return None


@rule
def _own_fall(c: Cursor) -> bool | None:
    its_owner = c.take("it/he/she/they/your | this fighter/creature/enemy/boss?")
    if not its_owner and one(c) not in (None, "self"):
        return None
    return c.take(_WOULD_FALL) or None


def _falls_only_so_far(c: Cursor) -> bool:
    return bool(c.reach("to/below/under/into"))


@rule
def heard_by(c: Cursor) -> When | None:
    """In an encounter's sentence, any trigger of a passive: "When the Inspector is hit"."""
    if c.owner != ENCOUNTER:
        return None
    if found := _in_its_turn(c):
        return found
    opened = c.take("when | each time")
    if (who := one_by_name(c)) is None:
        return None
    if opened:
        found = c.first(c.vocabulary.event_rules, False) or event(c, "on")
    else:
        found = whens[0] if c.take(":") and (whens := triggers(c, bare=True)) and len(whens) == 1 else None
        if found and c.take(", if"):
            found = found._replace(only=condition(c))
    c.mentioned = who
    return found._replace(only=HeardBy(who, found.only)) if found else None


@rule_with("turn")
def _in_its_turn(c: Cursor) -> When | None:
    """As in "at the start of the Rat's turn", "when the Rat's turn ends"."""
    edge = c.choose({"at? start/beginning of each? of?": "turn start", "at? end of each? of?": "turn end"})
    if not (edge or c.take("when/on")) or (who := one_by_name(c)) is None or not c.take("'s turn"):
        return None
    edge = edge or c.choose({"start/starts/begin/begins": "turn start", "end/ends": "turn end"})
    c.mentioned = who
    return When(edge or "turn start", HeardBy(who))


@rule
def tagged_threshold(c: Cursor) -> When | None:
    """As in "[Below 50% HP]", "[When the Rat drops to 20 HP]", "[As soon as no Rat is left]"."""
    if c.at == 0 or c.words[c.at - 1] != "[" or (c.hasty and c.sees(_only_an_event)):
        return None
    if c.take("as soon as"):
        test = condition(c)
    else:
        c.take(_WHEN)
        test = condition(c) or at_hp(c) or _hp_alone(c)
        test = test if any(isinstance(node, Count) and node.what == "hp" for node in walk(test)) else None
    return When(CHANGE, Threshold(test)) if test and c.reach("]") else None


def _only_an_event(c: Cursor) -> bool | None:
    """As in "[On Hit]". Trying every condition on such tags would be a fifth of all reading."""
    c.take("on/when")
    return (c.choose(c.vocabulary.events) is not None and c.word == "]") or None


@rule
def _hp_alone(c: Cursor) -> Condition | None:
    c.take("hp")
    return hp_level(c, "self")


@rule
def as_soon_as(c: Cursor) -> Condition | None:
    """The words besides "when" that bring in a threshold."""
    if not c.take("once/after | as soon as | first time that? | moment that? | when/if"):
        return None
    only_these = c.words[c.at - 1] in ("when", "if")
    return _own_hp(c) or (None if only_these else condition(c))


@rule
def _own_hp(c: Cursor) -> Condition | None:
    """As in "its HP first drops to half", "he is reduced to 20 HP"."""
    who: One | None = "self"
    if c.take(f"{ITS} hp"):
        return hp_drops(c, "self")
    if not c.take("it/he/she/they | this fighter/creature/enemy/boss?"):
        who = one(c) if c.sees(one) else "self"
        c.take("'s hp")
    c.mentioned = who
    return hp_drops(c, who) if who else None
