"""Conditions and amounts that speak of dice, cards and Speed."""

import re
from fractions import Fraction
from itertools import pairwise

from tracker.engine.clash.dialect.grammar.dice import a_die, another_card_named, dice, involved, so_many_dice
from tracker.engine.clash.dialect.grammar.labels import card_of_a_kind
from tracker.engine.clash.dialect.syntax import ATTACKER, ATTACKS, DieIs, Named, StatusIs
from tracker.engine.effects.grammar.amounts import count, minus, scaled
from tracker.engine.effects.grammar.comparisons import COMPARISONS, margin
from tracker.engine.effects.grammar.conditions import IS, IS_NOT, condition, fact, opponent
from tracker.engine.effects.grammar.cursor import END, Cursor, rule, rule_with
from tracker.engine.effects.grammar.targets import one, whose
from tracker.engine.effects.scripts.grammar.fighters import one_by_name
from tracker.engine.effects.syntax import (
    TARGET,
    Amount,
    Compare,
    Comparison,
    Condition,
    Count,
    Is,
    Joined,
    Not,
    One,
    negation,
)

_EXTREMES: dict[str, str] = {"its? max value?": "max roll", "its? min value?": "min roll"}


@rule
def extreme_roll(c: Cursor, left: Count) -> Condition | None:
    """What follows "the roll is"."""
    name = c.choose(_EXTREMES) if left.what in ("roll", "natural roll") else None
    return Is(name, left.of) if name else None


@rule
def die_is(c: Cursor) -> Condition | None:
    """As in "this die is a Slash die", "the opposing die is Evade", "this attack is one-sided"."""
    of: One = "self"
    if found := dice(c):
        if found[0].which not in ("this", "card") or found[0].only:
            return None
        of = "target" if found[1] == TARGET else "self"
    elif not c.take("this/it/attack"):
        bare = a_die(c)
        return DieIs(bare) if bare and c.reach(",/:/./;") else None
    negated = c.take(IS_NOT)
    linked = negated or c.take(f"{IS} | 's")
    c.take("used")
    test = fact(c, of) or clashing(c, of)
    if test is None and linked and (kinds := a_die(c)) is not None:
        test = DieIs(kinds, of)
    return negation(test) if test and negated else test


@rule_with("spent status did")
def which_status(c: Cursor) -> Condition | None:
    status = c.status() if c.take("what was spent is | that status is") else None
    if status is None and c.take("a ailment") and c.words[c.at - 4] == "status":
        return StatusIs(None)
    if status is None and c.take("a card 's effect did it"):
        return Is("by a card")
    return StatusIs(status) if status else None


@rule
def faced_with(c: Cursor, of: One) -> Condition | None:
    if c.take("clashing/clash with/against | facing/against"):
        of = "target" if of == "self" else "self"
    elif not c.take("using/rolling/use/roll"):
        return None
    kinds = a_die(c)
    return DieIs(kinds, of) if kinds else None


@rule_with("faster slower")
def outpaces(c: Cursor, of: One) -> Condition | None:
    op: Comparison | None = ">" if c.take("faster") else "<" if c.take("slower") else None
    if op is None:
        return None
    other = one(c) if c.take("than") else "target" if of == "self" else "self"
    if other is None:
        return None
    own, theirs = Count("speed", of), Count("speed", other)
    if (by := margin(c)) is not None:
        return Compare(minus(own, theirs) if op == ">" else minus(theirs, own), ">=", by)
    return Compare(own, op, theirs)


@rule_with("both neither")
def two_statuses(c: Cursor, of: One) -> Condition | None:
    """What follows "has" in "has both Burn and Bleed", "has neither Burn nor Bleed"."""
    link = c.choose({"both": "and", "neither": "nor"})
    first = c.status() if link else None
    second = c.status() if link and first and c.take(link) else None
    if first is None or second is None:
        return None
    has = [Compare(Count("stacks", of, status), ">=", 1) for status in (first, second)]
    return Joined("and", tuple(has if link == "and" else map(negation, has)))


@rule_with("killed defeated dead")
def has_fallen(c: Cursor, of: One) -> Condition | None:
    """What follows "the target was" once a card is over."""
    said = c.take("dead") or (c.words[c.at - 1] == "was" and c.take("killed/defeated"))
    return Not(Is("alive", of)) if said and of == "target" and "after" in c.words else None


@rule_with("clash clashing")
def clashing(c: Cursor, _: One) -> Condition | None:
    return Not(Is("one-sided")) if c.take("in a? clash | clashing") and not c.reach("with/against") else None


@rule_with("against from")
def against_a_die(c: Cursor) -> Condition | None:
    if c.take("against/from a? 1 sided attack/attacks"):
        return Is("one-sided")
    if not c.take("against"):
        return None
    kinds = a_die(c)
    return DieIs(kinds, "target") if kinds else None


@rule_with("difference")
def roll_difference(c: Cursor) -> Amount | None:
    """By how much a pair was won, or lost."""
    before = {word for first, word in pairwise(c.words[: c.at]) if first == "clash"} & {"win", "lose"}
    said = c.take("difference between/in/of 2? die/dice? roll/value | roll difference")
    if len(before) != 1 or not (said or (c.take("difference") and not c.reach("between/in/of"))):
        return None
    own, other = Count("roll"), Count("roll", "target")
    return minus(own, other) if "win" in before else minus(other, own)


@rule_with("difference")
def speed_difference(c: Cursor) -> Amount | None:
    return (
        minus(Count("speed"), Count("speed", "target"))
        if c.take("difference in speed | speed difference")
        else None
    )


NTH = {
    name: number for number, name in enumerate(("first", "second", "third", "fourth", "fifth", "sixth"), 1)
}
_ABOUT_A_ROUND: dict[str, Comparison] = {"after": ">", "before": "<", "until end of": "<="}
_RANGES = {"ranged/range": "ranged", "melee": "melee", "mass": "mass"}


@rule
def kind_of_card(c: Cursor, of: One) -> Condition | None:
    """As in "a Ranged card", "Mass Attacks"."""
    c.take("a/any")
    if own := card_of_a_kind(c, of):
        return own
    name = c.choose(_RANGES)
    return Is(name, of) if name and c.take("combat? card | attack/attacks card?") else None


@rule
def using_a_card(c: Cursor, of: One) -> Condition | None:
    if c.take("clashing/clash with/against | facing/against"):
        return kind_of_card(c, "target" if of == "self" else "self")
    return kind_of_card(c, of) if c.take("using/use/playing") else None


@rule_with("card")
def card_is(c: Cursor) -> Condition | None:
    """As in "the opponent's card is Ranged"."""
    of = "self" if c.take("this") else "target" if c.take("opposing") else whose(c)
    if of == "self" and c.take("card involves"):
        return involved(c)
    if of is None or not c.take("combat? card is"):
        return None
    negated = c.take("not")
    name = None if c.sees(lambda c: kind_of_card(c, "self")) else c.choose(_RANGES)
    found = Is(name, of) if name else kind_of_card(c, of)
    return negation(found) if found and negated else found


@rule
def by_card(c: Cursor) -> Condition | None:
    """As in "from Ranged cards", "with melee attacks"."""
    of = c.choose({"from/against": "target", "with/using/on": "self"})
    return kind_of_card(c, of) if of else None


@rule_with("attacking")
def when_attacking(c: Cursor) -> Condition | None:
    """As in "when attacking a target that has Burn"."""
    if not c.take("when/while/if attacking"):
        return None
    if c.reach(",/./;") or c.word == END:
        return DieIs(ATTACKS)
    if c.take('a? target/enemy? with a damage? type that? they/it/target is "? weak "?'):
        c.take('or "? fatal "?')
        return Is("weak", "target") if c.take("to/against") else None
    return opponent(c)


@rule_with("clash clashing")
def in_clashes(c: Cursor) -> Condition | None:
    """As in "in clashes against faster enemies"."""
    found = (
        opponent(c)
        if c.take("in/during a? clash against/with | when/while/if clashing against/with")
        else None
    )
    return Joined("and", (Not(Is("one-sided")), found)) if found else None


@rule_with("excludes excluding except apply")
def excluding(c: Cursor) -> Condition | None:
    """As in "(Excludes Mass Attacks)"."""
    found: list[Condition] = []
    more = c.take("excludes/excluding/except for? | do not apply to")
    while more:
        kind = Is("counter", ATTACKER) if c.take("counter dice") else kind_of_card(c, ATTACKER)
        if kind is None:
            return None
        found.append(Not(kind))
        more = c.take("and/or")
    return Joined("and", tuple(found)) if len(found) > 1 else next(iter(found), None)


@rule_with("speed")
def relative_speed(c: Cursor, of: One) -> Condition | None:
    """What follows "with" in "against enemies with higher Speed"."""
    if rival := c.choose({"higher/greater/faster speed": ">", "lower/slower speed": "<"}):
        other = "self" if of == "target" else "target"
        return Compare(Count("speed", of), ">" if rival == ">" else "<", Count("speed", other))
    return None


@rule
def in_a_state(c: Cursor, of: One) -> Condition | None:
    """As in "in the Rage state", "under the effect of Tears"."""
    status = c.status() if c.take("in a? | under effect/influence of | under | during") else None
    c.take("state/stance/mode/form/status")
    return Compare(Count("stacks", of, status), ">=", 1) if status else None


@rule_with("round")
def in_a_round(c: Cursor) -> Condition | None:
    """As in "for the first round", "for the first 3 rounds"."""
    if op := c.choose(_ABOUT_A_ROUND):
        nth = c.choose(NTH)
        nth = c.number() if c.take("round") and nth is None else nth
        return Compare(Count("round"), op, nth) if nth and "round" in c.words[c.at - 2 : c.at] else None
    if not c.take("for/during/in/on/within"):
        return None
    nth = c.choose(NTH)
    many = c.number() if nth == 1 else None
    if nth is None or not c.take("round"):
        return None
    c.take("of battle/fight/act")
    return Compare(Count("round"), "<=", many) if many else Compare(Count("round"), "=", nth)


@rule_with("ally allies enemy enemies")
def company(c: Cursor) -> Condition | None:
    """As in "there are no other allies present"."""
    there_are = c.take("there is | there 's")
    op, none = c.choose(COMPARISONS), c.take("no")
    number = 0 if none else c.number()
    exactly = none or (number == 1 and c.word == "enemy")  # there is always at least that one
    if number is None and op is None and (c.reach("other allies") or c.take("any")):
        number = 1
    op = op or c.choose({"+ | or more": ">=", "or less/fewer": "<="})
    what = c.choose({"other? living? ally/allies": "allies", "living? enemy/enemies": "enemies"})
    there = c.take("is? present/alive/left/standing/remaining | remain/remains")
    if number is None or what is None or not (there or there_are):
        return None
    return Compare(Count(what), op or ("=" if exactly else ">="), number)


@rule
def the_owner(c: Cursor) -> One | None:
    """The video game's passives call their owner "the character", unless more words say which."""
    if c.take("librarian/fighter/enemy that/who attacked/hit it/them/you/him/her"):
        return "target"
    if c.take("its target") and not c.reach("ally"):
        return "target"
    if c.take("this abnormality") or (c.follows_the() and c.take("fighter/abnormality")):
        return None if c.reach("that/who/with/without") else "self"
    return None


@rule_with("from")
def from_someone(c: Cursor) -> Condition | None:
    """What follows "less damage" in "from enemies with Bleed"."""
    return opponent(c) if c.words[c.at - 1] in ("damage", "taken") and c.take("from") else None


@rule_with("die dice")
def card_has(c: Cursor) -> Condition | None:
    """As in "the card has only one die"."""
    if another_card_named(c) or not c.take("this? combat? card have/contain"):
        return None
    return so_many_dice(c)


@rule_with("hp")
def furthest(c: Cursor, of: One) -> Condition | None:
    """What follows "with" in "against the enemy with the lowest HP"."""
    end = c.choose({"lowest/least current? hp": "lowest hp", "highest/most current? hp": "highest hp"})
    among = c.take("among/of all? enemies" if of == "target" else "among/of all? allies")
    return Is(end, of) if end and (among or (of == "target" and c.words[c.at - 4] == "enemy")) else None


@rule_with("x time *")
def decimal_times(c: Cursor) -> Amount | None:
    """As in "1.5 times the roll"."""
    if not re.fullmatch(r"[0-9]{1,2}\.[0-9]{1,2}", c.word):
        return None
    factor = Fraction(c.word)
    c.at += 1
    whole = count(c) if c.take("x/time/* of?") else None
    return scaled(whole, factor.numerator, factor.denominator) if whole and factor else None


@rule_with("emotion")
def on_a_level(c: Cursor) -> Condition | None:
    """As in "on Emotion 3 and above"."""
    return condition(c) if c.take("on") and c.word == "emotion" else None


@rule
def is_named(c: Cursor, of: One) -> Condition | None:
    """What follows "is" in "if the target is a Rat"."""
    if not c.lexicon.tables["fighters"].names or c.words[c.at - 1] not in ("is", "not", "isn't"):
        return None
    who = one_by_name(c)
    c.mentioned = of if of == "target" else c.mentioned
    return Named(who, of) if who and who.startswith("@") and of != "self" else None
