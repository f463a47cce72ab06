"""What the shared verbs mean for dice, coins and the rest of clash's things."""

from dataclasses import replace

from tracker.engine.clash.dialect.grammar.bars import MAXIMA, recovery_changed, resized
from tracker.engine.clash.dialect.grammar.defaults import fit
from tracker.engine.clash.dialect.grammar.traits import AILMENTS, status_list
from tracker.engine.clash.dialect.syntax import (
    ANY_DIE,
    ATTACKS,
    Coins,
    DieIs,
    ModifyDice,
    Purge,
    Sustained,
    WhichDice,
)
from tracker.engine.clash.dialect.traits import Trait
from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.amounts import times
from tracker.engine.effects.grammar.cursor import Cursor, Unsound, rule, rule_with
from tracker.engine.effects.grammar.objects import Thing
from tracker.engine.effects.grammar.verbs import Subject, Verb, give, recipient, timed, within_two_rounds
from tracker.engine.effects.syntax import (
    SELF,
    STANDING,
    TARGET,
    Condition,
    Effect,
    Grant,
    If,
    Inflict,
    Is,
    Modify,
    Operation,
    Operations,
)

_GONE_EACH_ROUND = (
    *("strength", "feeble", "endurance", "disarm", "haste", "bind", "paralysis", "immobilized"),
    *("protection", "stagger_protection", "fragile"),
)


def give_in_clash(c: Cursor, verb: Verb, subject: Subject, thing: Thing) -> Operations | None:
    if thing.scope and subject.scope and subject.scope.which != "card":
        return None
    some: WhichDice | None = thing.scope or subject.scope
    if thing.noun.endswith((" up", " down")):
        return None if some else _up_or_down(c, verb, subject, thing)
    since = c.notes.get("a deed is the subject")
    if verb == "give" and thing.to is None and since and "." not in c.words[since : c.at]:
        verb = "gain"
    if verb == "give" and thing.to is None and c.notes.get("aimed at an ally"):
        thing = replace(thing, to=TARGET)
    adds_to_others = verb == "inflict" and thing.sign > 0 and thing.lasts == ("round",) and c.site == "card"
    if adds_to_others and thing.noun == "status" and {"hit", "if"}.isdisjoint(c.words[: c.at]):
        raise Unsound('Say "when inflicting it this round, inflict 1 more stack", or leave out "additional".')
    if thing.noun == "ailments":
        cures = verb == "lose" and not some and thing.total() is None and (thing.all or not thing.part)
        return timed((Purge(thing.to or subject.who or SELF),), thing.lasts) if cures else None
    if thing.noun in (*MAXIMA, "recovery"):
        return None if some else (resized if thing.noun in MAXIMA else recovery_changed)(verb, subject, thing)
    if thing.noun == "status" and not within_two_rounds(thing.lasts):
        return None if some else _sustained(give(c, verb, subject.who, replace(thing, lasts=())), thing)
    given = (
        _coins(verb, subject, thing) if thing.noun.endswith("coins") else give(c, verb, subject.who, thing)
    )
    if not given:
        return None
    if changes := [one for one in given if isinstance(one, Modify)]:
        if thing.source or (thing.all and thing.noun == "damage"):
            return None if some or thing.kinds else _from_effects(changes, thing)
        return _of_dice(changes, some or WhichDice(), thing)
    if thing.source:
        return None
    if some is None:
        return given
    # "Slash dice inflict 1 Bleed on hit"
    by_its_place = (some.first == 1 or some.which == "last") and c.site != "die"
    if by_its_place and some.kinds in (ANY_DIE, ATTACKS) and not some.only:
        place = f"{'last' if some.which == 'last' else 'first'} {'attack ' if some.kinds else ''}die"
        return (If(Is(place), given),) if some.which != "next" else None
    if some.only and some.only in c.notes.get("dice by place", ()):
        return (If(some.only, given),)
    if some.which not in ("this", "all", "card") or some.first is not None or some.only:
        return None
    return (If(DieIs(some.kinds), given),)


def _up_or_down(c: Cursor, verb: Verb, subject: Subject, thing: Thing) -> Operations | None:
    """ "2 Damage Up" is handed out like a status, and is +2 damage for the round."""
    noun, way = thing.noun.split()
    to = recipient(verb, subject.who, thing)
    if to is None or verb not in ("gain", "give", "inflict"):
        return None
    # Like a status, it is gone with the round.
    change = replace(
        thing, lasts=thing.lasts or ("round",), noun=noun, sign=1 if way == "up" else -1, to=to, towards=False
    )
    return give_in_clash(c, "gain", Subject(), change)


@rule_with("up down")
def up_or_down(c: Cursor, thing: Thing) -> bool | None:
    plain = thing.noun in ("power", "damage") and thing.amount and not (thing.sign or thing.percent)
    if not plain or c.as_written() not in ("Up", "Down") or c.words[c.at - 1] != thing.noun:
        return None
    thing.noun = f"{thing.noun} {c.word}"
    c.at += 1
    return True


def _sustained(given: Operations | None, thing: Thing) -> Operations | None:
    """As in "gain 1 Strength for the rest of the Act". A status that lingers would pile up."""
    match given:
        case (Inflict(status, int(amount), to),) if status in _GONE_EACH_ROUND:
            return (Sustained(status, amount, thing.lasts[0], to),) if thing.lasts != ("card",) else None
    return None


def _of_dice(changes: list[Modify], some: WhichDice, thing: Thing) -> Operations | None:
    if thing.kinds and not (thing.kinds == ATTACKS and thing.noun == "damage"):
        some = replace(some, which="all" if some.which == "unsaid" else some.which, kinds=thing.kinds)
    if thing.noun in ("speed", "speed dice") and some != WhichDice():
        return None
    if some.only:
        return _only_for(changes, some, some.only, thing)
    return tuple(
        ModifyDice(one.stat, one.amount, one.to, some, thing.bars, lasts=one.lasts) for one in changes
    )


def _only_for(changes: list[Modify], some: WhichDice, only: Condition, thing: Thing) -> Operations | None:
    """As in "Counter dice gain +2 Power", which is asked of each die as it is rolled."""
    if some.which != "all" or any(each.to != SELF or each.stat.startswith("taken") for each in changes):
        return None
    found: list[Operation] = []
    for each in changes:
        change = ModifyDice(each.stat, each.amount, SELF, replace(some, only=None), thing.bars)
        if each.lasts is None:
            found.append(If(only, (change,)))
        else:
            standing = If(only, fit(change, STANDING, "passive"))
            found.append(Grant(Effect(STANDING, (standing,)), each.lasts))
    return tuple(found)


def _from_effects(changes: list[Modify], thing: Thing) -> Operations | None:
    """Damage taken from a status, from any effect, or from those and attacks too."""
    source, _, status = (thing.source or "everything").partition(":")
    if not all(each.stat.startswith("taken") for each in changes):
        return None
    found: list[Operation] = []
    for each in changes:
        bars = thing.bars or (("hp", "stagger") if each.stat.endswith("percent") else ("hp",))
        if source == "everything":
            found.append(ModifyDice(each.stat, each.amount, each.to, WhichDice(), bars, lasts=each.lasts))
        details = (*bars, "ailments" if source == "ailments" else "effects")
        stat = each.stat.replace("taken", "suffered")
        for one in status.split("|"):
            found.append(Trait(stat, each.amount, each.to, one or None, details, lasts=each.lasts))
    return tuple(found)


@rule
def from_a_source(c: Cursor, thing: Thing) -> bool | None:
    """As in "from Burn", "from all sources"."""
    if thing.noun != "damage" or thing.source:
        return None
    if c.take("from all/any source/sources | ( including damage? from non attacks/attack )"):
        thing.source = "everything"
    elif c.take("from"):
        status = status_list(c)
        thing.source = (
            f"effects:{'|'.join(status)}"
            if status
            else c.choose({AILMENTS: "ailments", "effects": "effects"}) or ""
        )
    return bool(thing.source) or None


@rule
def small_words(c: Cursor, thing: Thing) -> bool | None:
    """As in "Inflict Bleed 2", "deal 2 damage back"."""
    if thing.amount is not None and thing.per is None and c.take("time | multiplied by"):
        thing.per = amounts.count(c)
        return thing.per is not None or None
    if thing.amount is None and not thing.all and c.take(", equal to"):
        thing.amount = amounts.amount(c)
        return (thing.amount is not None and (not c.reach(", to") or c.take(","))) or None
    if thing.noun == "status" and thing.amount is None and c.site != "status" and c.word in ("x", "*"):
        c.at += c.words[c.at + 1].isdigit()
    if thing.noun == "status" and thing.amount is None and not thing.all and c.take("("):
        thing.amount = c.number()
        return (thing.amount is not None and c.take(")")) or None
    if thing.noun == "status" and thing.amount is None and not thing.all and c.word.isdigit():
        thing.amount = c.number()
        return not c.reach("time | +") or None
    return (thing.noun == "damage" and not thing.sign and c.take("back | in return")) or None


def _coins(verb: Verb, subject: Subject, thing: Thing) -> Operations | None:
    to, amount, losing = recipient(verb, subject.who, thing), thing.total(), verb in ("lose", "lower")
    if (
        to is None
        or amount is None
        or thing.percent
        or thing.part
        or thing.kinds
        or (thing.away and not losing)
    ):
        return None
    change = times(-1 if losing != (thing.sign < 0) else 1, amount)
    return timed((Coins(change, to, thing.noun == "negative coins"),), thing.lasts)
