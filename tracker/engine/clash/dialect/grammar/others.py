"""Someone else's moments: "When an enemy is Staggered", "all allies inflict 1 Bleed on hit"."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from tracker.engine.clash.dialect.grammar.deeds import happening
from tracker.engine.clash.dialect.grammar.groups import MEMBERS
from tracker.engine.clash.dialect.grammar.triggers import both, note_subject
from tracker.engine.clash.dialect.moments import ITS_OPPONENT, OF_OTHERS, SUBJECT, SUFFERED, WITH_A_STATUS
from tracker.engine.clash.dialect.syntax import ATTACKS, Destroy, Marked, ModifyDice, Purge
from tracker.engine.effects.grammar.conditions import condition
from tracker.engine.effects.grammar.cursor import END, Cursor, Unsound, rule_with
from tracker.engine.effects.grammar.defaults import fitted_effects
from tracker.engine.effects.grammar.operations import operation
from tracker.engine.effects.grammar.owners import USER_WORDS, names_the_user
from tracker.engine.effects.grammar.statement import Statement
from tracker.engine.effects.grammar.tails import GROUPS, riders
from tracker.engine.effects.grammar.triggers import When, triggers
from tracker.engine.effects.grammar.verbs import Subject
from tracker.engine.effects.syntax import (
    SELF,
    STANDING,
    TARGET,
    UNSAID,
    Count,
    Grant,
    If,
    Is,
    Modify,
    Node,
    One,
    Operation,
    Operations,
    Restack,
    Target,
    leaves,
    parts,
    substituted,
    walk,
)

_CLUES = "ally enemy fighter librarian"
_OWN_MOMENTS = (
    *("hit", "miss", "kill", "stagger", "clash win", "clash lose", "clash tie", "use", "healed"),
    *SUFFERED,
    *WITH_A_STATUS,
)
#: In what a group is given, these would be seen from the bearer's side, and not the writer's.
_OTHERS = frozenset({"ally", "allies", "enemy", "enemies", "librarian", "fighter"})
_OBJECTS = frozenset({"enemy", "target", "fighter", "someone"})
_STOPS = frozenset({END, ".", ";", "\n", "["})
_SIDES = {"ally": "ally", "enemy": "enemy", "fighter/librarian": "other"}


@rule_with(_CLUES)
def someone_elses(c: Cursor, _: bool) -> When | None:
    """What follows "when" in "when an enemy with Burn dies". The sentence's owner is the one who acts."""
    opener, another = c.words[c.at - 1], c.take("another | a/any other")
    if not (another or c.take("a/any")):
        return None
    such, noun = c.dialect.adjective(c), c.word
    if (who := c.choose(_SIDES)) is None:
        return None
    such = substituted(such, _of_the_subject) or (condition(c, SUBJECT) if c.reach("with/without") else None)
    when = happening(c, opener)
    trigger = next((name for name, its in OF_OTHERS.items() if when and its == (who, when.trigger)), None)
    if (
        when is None
        or trigger is None
        or when.only
        or (when.trigger == "stagger" and c.words[c.at - 1] == "stagger")
    ):
        return None
    if who == "other" and not another and when.trigger != "death":
        return None  # it may be the owner too
    note_subject(c, trigger)
    return When(trigger, both(Is("librarian", SUBJECT) if noun == "librarian" else None, such))


def _of_the_subject(node: Node) -> Node | None:
    return replace(node, of=SUBJECT) if isinstance(node, Count | Is | Marked) else None


@rule_with(f"{_CLUES} attacker killer victim target")
def the_one_concerned(c: Cursor) -> One | None:
    """After someone else's moment: "that ally", "the attacker"."""
    if c.take("that fighter"):
        return ITS_OPPONENT if c.take("'s opponent/enemy") else SUBJECT
    trigger, since = c.notes.get("someone else's moment", (None, 0))
    between = c.words[since : c.at]
    if trigger is None or since > c.at or not _STOPS.isdisjoint(between):
        return None
    who, own = OF_OTHERS[trigger]
    striker, struck = (ITS_OPPONENT, SUBJECT) if own in SUFFERED else (SUBJECT, ITS_OPPONENT)
    if role := c.choose({"attacker/killer": striker, "victim": struck}):
        return role
    if {"random", "with", "another"}.intersection(between) or not (c.take("that") or c.follows_the()):
        return None
    if c.take({"ally": "ally/librarian", "enemy": "enemy", "other": "librarian"}[who]):
        return None if c.reach("with/without/that/who") else SUBJECT
    # On a card or in a quoted effect, these may be the sentence's own target.
    theirs = (
        c.site == "passive"
        and not c.clause_depth
        and who == "ally"
        and c.take("enemy" if own in SUFFERED else "enemy/target")
    )
    return ITS_OPPONENT if theirs and not c.reach("with/without/that/who") else None


@rule_with("that")
def that_ally(c: Cursor) -> Target | None:
    """It comes before "that ally" as one who was picked."""
    who = the_one_concerned(c) if c.reach("that ally") else None
    return Target(who) if who else None


@rule_with("they that their")
def each_ones_moment(c: Cursor) -> Statement | None:
    """As in "When an ally defeats an enemy, they recover 5 HP". Each is given that, round by round."""
    if c.site != "passive" or (c.at and c.words[c.at - 1] not in (".", "\n", "]")):
        return None
    opener = c.word
    if (c.words[c.at - 1] == "]" and c.words[c.at - 2] != "global") or not c.take(
        "when/after/if a/any | each time a/any"
    ):
        return None
    who = c.choose(MEMBERS)
    such = condition(c) if c.reach("with/without") else None
    when = happening(c, opener) if who else None
    if who is None or when is None or when.lasts or when.trigger not in _OWN_MOMENTS:
        return None
    if opener == "if" and when.trigger in ("when staggered", "use"):
        return None  # that may be a state
    two_are_named = when.trigger != "kill" and not _OBJECTS.isdisjoint(c.words[c.at - 2 : c.at])
    if c.take(", all? of? their allies") and not two_are_named:
        subject = Target("other allies")
    elif c.take(", that ally/librarian/fighter") or (
        c.take(", they" if who != "enemies" else ", they | , that enemy") and not two_are_named
    ):
        subject = SELF
    else:
        return None
    start, own = c.at, Statement()
    c.mentioned = "self"
    while found := operation(c, Subject(subject)):
        own.operations += found[0]
        if not c.take(",? and | , then"):
            break
    about_others = not _OTHERS.isdisjoint(c.words[start : c.at]) or names_the_user(c, start)
    if not found or about_others or (when.trigger == "death" and subject == SELF):
        return None
    if c.reach(". ("):
        c.at += 1
    own.operations = riders(c, own, own.operations) or own.operations
    if not c.sees(_nothing_that_may_be_theirs):
        return None
    own.whens = [when]
    own.operations = (If(such, own.operations),) if such else own.operations
    said = Statement()
    said.whens = [When("round start")]
    said.operations = tuple(
        Grant(one, "round", Target(who)) for one in fitted_effects(c.dialect, [own], "passive")
    )
    return said


def _nothing_that_may_be_theirs(c: Cursor) -> bool | None:
    ended = c.take(".") or c.words[c.at - 1] == ")"
    if c.word in (END, "\n"):
        return True
    return (
        ended and triggers(c) is not None and {"they", "their", "them"}.isdisjoint(c.words[c.at :])
    ) or None


@rule_with("on when after time inflict")
def each_for_itself(c: Cursor, subject: Subject) -> Operations | None:
    """What follows a group, if its trigger can only be each one's own: "take 2 damage when they are hit"."""
    who = subject.who
    if who is None or who.count or who.who not in GROUPS:
        return None
    start = c.at
    end = next(at for at in range(start, len(c.words)) if c.words[at] in _STOPS)
    words, outward = c.words[start:end], bool(c.reach("inflict/apply"))
    theirs = any(pair in (("when", "they"), ("after", "they"), ("time", "they")) for pair in pairwise(words))
    if not (outward or theirs or (c.reach("take/suffer/receive") and "hit" in words)):
        return None
    c.at = end
    if names_the_user(c, start) or {"them", "ally", "allies", "enemies", "and", ","}.intersection(words):
        return None
    text = c.text[c.tokens[start].start : c.tokens[end - 1].end]
    text = re.sub(r"(?i)\btheir\b", "your", re.sub(r"(?i)\bthey\b", "you", text))
    match c.dialect.statements(Cursor(text, c.lexicon, "passive", c.owner)):
        case [own]:
            return _given_to(c, subject, own, outward or theirs)
    return None


def _given_to(c: Cursor, subject: Subject, own: Statement, surely_theirs: bool) -> Operations | None:
    assert subject.who is not None
    if not own.whens and subject.scope and subject.scope.kinds and subject.scope.kinds <= ATTACKS:
        own.whens = [When("hit")]
    if not own.whens or any(when.trigger not in _OWN_MOMENTS for when in own.whens):
        return None
    spans = own.whens[-1].lasts or subject.lasts or (UNSAID,)
    own.whens = [when._replace(lasts=()) for when in own.whens]
    effects = c.dialect.narrowed(fitted_effects(c.dialect, [own], "passive"), subject.scope) or ()
    if len(effects) == 1 and effects[0].trigger == STANDING:
        changes = [one for one in effects[0].operations if isinstance(one, Modify)]
        if len(changes) == len(effects[0].operations):
            return tuple(
                replace(one, to=subject.who, lasts=lasts or None) for one in changes for lasts in spans
            )
    return (
        surely_theirs and tuple(Grant(one, lasts, subject.who) for one in effects for lasts in spans)
    ) or None


def round_by_round(found: list[Statement], stands: Callable[[Operations], bool]) -> None:
    """An effect that a passive gives a group for good is given as each round starts, to reach newcomers."""
    for said, after in zip(found, [*found[1:], None], strict=True):
        given = leaves(said.operations)
        if said.whens or said.tags or said.limit or not given or not all(map(_is_for_a_group, given)):
            continue
        inside = walk(tuple(given))
        tests = [one.condition for one in walk(said.operations) if isinstance(one, If) and one not in inside]
        if not all(
            test == Is("alive") or parts(test)[0] in (Count("emotion"), Count("round")) for test in tests
        ):
            raise Unsound("That condition could change within a round. Say when it is asked.")
        if after and not (after.whens or after.tags or stands(after.operations)):
            raise Unsound("The second sentence could have the first one's trigger. Give it one.")
        said.whens = [When("round start")]


def _is_for_a_group(operation: Operation) -> bool:
    return isinstance(operation, Grant) and operation.lasts == UNSAID and operation.to.who in GROUPS


def check_whose(said: Statement) -> None:
    """In "When an enemy is Staggered, remove all Bleed", it is hardly the user's that goes."""
    theirs = [when for when in said.whens or said.tags if when.trigger in OF_OTHERS]
    if not theirs or not USER_WORDS.isdisjoint(said.words):
        return
    alive = any(not when.trigger.endswith("death") for when in theirs)
    named = {node.status for when in theirs for node in walk(when.only) if isinstance(node, Count)}
    for node in walk(said.operations):
        match node:
            case Count("stacks", "self", status):
                in_doubt = status in named or (alive and status != "charge")
            case Count("hp" | "stagger" | "light", "self") | Is("staggered", "self"):
                in_doubt = alive
            case Restack(to=to) | Purge(to) | Destroy(to=to):
                in_doubt = alive and to == SELF and "lose" not in said.words
            case ModifyDice(stat, _, to, dice, lasts=None):
                in_doubt = alive and to == SELF and (stat.startswith("taken") or dice.which == "next")
            case _:
                in_doubt = False
        if in_doubt:
            raise Unsound("That could be the user's, or that fighter's. Say whose.")


@rule_with("it")
def it_as_a_fighter(c: Cursor, subject: Subject) -> Subject | None:
    """As in "If the target is marked, it takes 5 damage"."""
    of_things = not {"card", "die", "dice", "attack"}.isdisjoint(c.words[: c.at])
    if (
        c.mentioned not in ("self", "target", SUBJECT)
        or of_things
        or not c.reach("it take/lose/gain/recover/cannot")
    ):
        return None
    c.at += 1
    return subject._replace(who=Target(c.mentioned))


@rule_with("it")
def it_after_give(c: Cursor) -> Target | None:
    """As in "If the target is a Rat, give it 2 Strength"."""
    return (
        TARGET
        if c.words[c.at - 1] in ("give", "grant") and c.mentioned == "target" and c.take("it")
        else None
    )
