"""What happens: a subject, a verb, and what the verb takes."""

from dataclasses import replace
from itertools import pairwise

from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.conditions import chance, condition, guard, opponent
from tracker.engine.effects.grammar.cursor import Cursor, Unsound, rule, rule_with
from tracker.engine.effects.grammar.objects import Thing, adjuncts, noun, things
from tracker.engine.effects.grammar.owners import for_another
from tracker.engine.effects.grammar.targets import target
from tracker.engine.effects.grammar.triggers import duration
from tracker.engine.effects.grammar.verbs import Subject, Verb, timed
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    UNSAID,
    Condition,
    Count,
    Grant,
    If,
    Operation,
    Operations,
    Restack,
    Target,
    UsableIf,
    negation,
    walk,
)

_PASSIVE: dict[str, Verb] = {
    "is? increased/raised/boosted | increase/rises | goes up": "raise",
    "is? reduced/lowered/decreased | decrease/drop/fall | goes down": "lower",
}
_CHANGE_WORDS = """increased raised boosted increase rises reduced lowered decreased decrease drop fall goes
halved halves doubled doubles become set"""


@rule
def operation(c: Cursor, before: Subject) -> tuple[Operations, Subject] | None:
    """One verb's operations, and its subject, which carries on: "All allies draw 1 card and recover 2 HP"."""
    fresh = Subject(lasts=before.lasts)
    if found := _usable(c) or changes(c, fresh) or c.first(c.vocabulary.operation_rules):
        return found, fresh
    if stated := _with_subject(c, fresh):
        return stated
    # "Target takes 2 damage and draw 1 card": a verb with no -s is the owner's own again.
    who, start = before.who, c.at
    singular = who is not None and (who == TARGET or who.count == 1)
    agrees = c.as_written().lower().endswith("s") or c.word in ("cannot", "can", "must", "will")
    subject = fresh if singular and not agrees else before
    loosely_joined = c.words[start - 1] in (",", "then")
    # In "Slash dice gain +1 Power, but take 2 more damage", it is no longer the dice that do.
    own_dice = subject.scope is not None and subject.who in (None, SELF)
    found = None if own_dice and c.word == "take" else verb_phrase(c, subject)
    if own_dice and not found:
        found, subject = verb_phrase(c, fresh), fresh
    if found and loosely_joined and who not in (None, SELF) and not singular and not c.reach(",? and | ,"):
        first = start - (2 if c.words[start - 2 : start] == [",", "then"] else 1)
        theirs = " and they" if "each" in c.words[:start] else " and"
        raise c.either("That could be the group's, or the user's.", first, start, theirs, ". You")
    if found:
        return found, subject
    reworded = c.first(c.vocabulary.rewording_rules)
    return (reworded, fresh) if reworded else None


@rule
def _with_subject(c: Cursor, subject: Subject) -> tuple[Operations, Subject] | None:
    if special := c.first(c.vocabulary.subject_rules, subject):
        subject = special
    elif who := target(c):
        subject = subject._replace(who=who)
    else:
        return None
    subject = subject._replace(lasts=duration(c) or subject.lasts)
    c.take(":")
    found = verb_phrase(c, subject)
    return (found, subject) if found else None


@rule
def verb_phrase(c: Cursor, subject: Subject) -> Operations | None:
    c.take("will? also/additionally/immediately?")
    found: Operations | None = c.first(c.vocabulary.verb_rules, subject)
    return (
        found
        or _quoted(c, subject)
        or _multiply(c, subject)
        or _becomes_afflicted(c, subject)
        or _hands_out(c, subject)
    )


@rule
def _hands_out(c: Cursor, subject: Subject) -> Operations | None:
    fully, healing = c.word in ("fully", "refill"), c.word == "heal"
    unaimed = c.word == "add"
    both_ways = c.take("both? deal and take/receive | both? take/receive and deal")
    verb = "deal" if both_ways else c.choose(c.vocabulary.verbs)
    receiver = _receiver(c) if verb in ("give", "inflict", "recover", "deal") else None
    if healing:
        c.take("for/by")
    listed = (_healing(c) if healing else None) or things(c) or (_bare_number(c) if healing else None)
    if listed is None or (verb is None and not all(thing.sign for thing in listed)):
        return None  # with no verb, only a sign says what to do: "+1 Power"
    whose_stacks = any(thing.noun == "status" and thing.status and not thing.to for thing in listed)
    if (unaimed or verb is None) and whose_stacks and not subject.who:
        return None  # "+2 Strength" is surely one's own, and "+2 Bleed" as surely the target's
    if receiver is None:
        _check_shared_receiver(verb, subject, listed)
    for thing in listed:
        if receiver and thing.shares_to:  # "give an ally 1 Haste and 1 Bind to an enemy"
            thing.to, thing.also = receiver, None
        thing.to, thing.all = thing.to or receiver, thing.all or fully
    taken = _give_all(c, "take", subject, [replace(thing) for thing in listed]) if both_ways else ()
    given = _give_all(c, verb or "gain", subject, listed)
    return None if given is None or taken is None else given + taken


def _check_shared_receiver(verb: Verb | None, subject: Subject, listed: list[Thing]) -> None:
    """In "inflict 2 Burn and 1 Smoke on self", the verb alone sends the Burn elsewhere."""
    for thing, later in pairwise(listed):
        if thing.shares_to and later.to and subject.who is None:
            own = later.to == SELF
            if (own and verb in ("inflict", "deal")) or (not own and verb == "gain"):
                raise Unsound("The first part could be for the same fighter, or not. Say whom each is for.")


@rule
def handed(c: Cursor) -> Operations | None:
    """What follows "Start the fight with". A plain amount of a bar could be a gain or a total."""
    listed = things(c)
    if listed is None or any(thing.noun != "status" and thing.sign >= 0 for thing in listed):
        return None
    for thing in listed:
        thing.whole = "max"  # a bar is full as the fight starts
    return _give_all(c, "gain", Subject(), listed)


def _give_all(c: Cursor, verb: Verb, subject: Subject, listed: list[Thing]) -> Operations | None:
    operations: Operations = ()
    for thing in [*listed, *(replace(one, to=one.also) for one in listed if one.also)]:
        thing.lasts = thing.lasts or subject.lasts
        is_subject = subject.who not in (None, SELF) and subject.scope is None
        if is_subject or (verb in ("deal", "inflict") and thing.to != SELF):
            thing.amount = for_another(c, thing.amount, is_subject)
            thing.per = for_another(c, thing.per, is_subject)
        given = c.dialect.give(c, verb, subject, thing)
        if given is None:
            return None
        operations += given
    return tuple(sorted(operations, key=lambda one: _is_counted(one, operations)))


def _is_counted(operation: Operation, among: Operations) -> bool:
    """In "gain Strength and Haste equal to your Strength", the Strength changes last."""
    changed = vars(operation).get("status") or vars(operation).get("bar")
    counts = (node for other in among if other is not operation for node in walk(other))
    return any(
        isinstance(node, Count) and node.of != "each" and changed in (node.what, node.status)
        for node in counts
    )


@rule_with("\" '")
def _quoted(c: Cursor, subject: Subject) -> Operations | None:
    """As in `gains "[On Hit] Inflict 1 Burn" this round`."""
    if not c.take("gain/get/have/receive a/this/following? effect/buff/passive/ability?"):
        return None
    luck = chance(c)
    said_first = duration(c)
    c.take(":")
    if c.word not in ("'", '"'):
        return None
    effects = c.dialect.quoted(c)
    spans = said_first or duration(c) or subject.lasts or (UNSAID,)
    if not effects or (effects := c.dialect.narrowed(effects, subject.scope)) is None:
        return None
    given = tuple(Grant(effect, lasts, subject.who or SELF) for effect in effects for lasts in spans)
    if luck:  # for a group, it could be one roll or one each
        return (If(luck, given),) if subject.who in (None, SELF, TARGET) else None
    return given


@rule
def _receiver(c: Cursor) -> Target | None:
    found = target(c)
    if c.reach("'s | '"):
        return None
    c.take("with")
    return found


@rule
def _healing(c: Cursor) -> list[Thing] | None:
    """As in "Heal for half the damage dealt"."""
    thing = Thing("hp", amounts.amount(c))
    return [thing] if any(node == Count("damage") for node in walk(thing.amount)) else None


@rule
def _bare_number(c: Cursor) -> list[Thing] | None:
    thing = Thing("hp", amounts.quantity(c))
    adjuncts(c, thing)
    return None if thing.amount is None else [thing]


@rule_with(_CHANGE_WORDS)
def changes(c: Cursor, subject: Subject) -> Operations | None:
    """The thing comes first: "Damage increases by 2", "X becomes 2X/3"."""
    thing = Thing()
    if not noun(c, thing):
        return None
    adjuncts(c, thing)
    if thing.amount is not None:
        return None
    if verb := c.choose(_PASSIVE):
        adjuncts(c, thing)
        return None if thing.amount is None else _give_all(c, verb, subject, [thing])
    if part := c.choose({"is? halved | halves": (1, 2), "is? doubled | doubles": (2, 1)}):
        return _multiplied(c, subject, thing, part)
    stack = amounts.amount(c) if thing.noun == "status" and c.take("then? become | is set to") else None
    return None if stack is None else (Restack(thing.status, stack, thing.to or SELF),)


@rule_with("halve double triple")
def _multiply(c: Cursor, subject: Subject) -> Operations | None:
    part = c.choose({"halve": (1, 2), "double": (2, 1), "triple": (3, 1)})
    thing = Thing()
    return _multiplied(c, subject, thing, part) if part and noun(c, thing) else None


def _multiplied(c: Cursor, subject: Subject, thing: Thing, part: tuple[int, int]) -> Operations | None:
    adjuncts(c, thing)
    if thing.amount is not None or thing.per is not None or thing.most is not None:
        return None
    if thing.noun in ("damage", "recovery"):
        thing.amount, thing.percent = 100 * part[0] // part[1] - 100, True
        return _give_all(c, "raise", subject, [thing])
    if thing.noun != "status":
        return None
    stack = amounts.scaled(Count("stacks", "each", thing.status), *part)
    return timed(
        (Restack(thing.status, stack, thing.to or subject.who or SELF),), thing.lasts or subject.lasts
    )


@rule_with("become is be")
def _becomes_afflicted(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Target becomes Immobilized next round"."""
    listed = things(c) if c.take("become/is/be") else None
    if listed is None or any(thing.noun != "status" for thing in listed):
        return None
    return _give_all(c, "gain", subject, listed)


@rule_with("usable playable use play used played unusable requires only")
def _usable(c: Cursor) -> Operations | None:
    if any(map(c.take, c.vocabulary.event_subjects)):
        c.take("is")
    if c.take(
        "only usable/playable/used | usable/playable/use/play only"
        "| can only be used/played | can be used only"
    ):
        found = _on_someone(c) or guard(c)
    elif c.take("cannot be used/played | unusable | not usable"):
        found = _on_someone(c) or guard(c)
        found = negation(found) if found else None
    elif c.take("can? only target/targets"):
        found = opponent(c)
    elif c.take("usable/playable"):
        found = guard(c)
    else:
        found = condition(c) if c.take("requires") else None
    return (UsableIf(found),) if found else None


@rule
def _on_someone(c: Cursor) -> Condition | None:
    return opponent(c) if c.take("on") else None
