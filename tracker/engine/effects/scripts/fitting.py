"""What goes without saying in a script, and what a sentence with no owner may not say."""

from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, cast

from tracker.engine.effects.grammar.cursor import Cursor, Unsound
from tracker.engine.effects.grammar.lists import word_set
from tracker.engine.effects.grammar.statement import Statement
from tracker.engine.effects.grammar.triggers import When
from tracker.engine.effects.scripts.grammar.triggers import simplest
from tracker.engine.effects.scripts.names import A_PARTY_MEMBER, AN_ENEMY, ENCOUNTER, THE_ENEMIES, is_named
from tracker.engine.effects.scripts.syntax import (
    CHANGE,
    FALL,
    TRIGGERS,
    WOULD_FALL,
    Become,
    Concerns,
    Headcount,
    HeardBy,
    RoundIs,
    Say,
    Scripted,
    SetHp,
    Summon,
    Threshold,
)
from tracker.engine.effects.syntax import (
    SELF,
    STANDING,
    Between,
    ByChance,
    Compare,
    Condition,
    Count,
    Effect,
    Grant,
    If,
    Is,
    Limit,
    May,
    Modify,
    Node,
    One,
    Operation,
    Operations,
    Recover,
    Spend,
    Target,
    contains,
    leaves,
    substituted,
    walk,
)

if TYPE_CHECKING:
    from tracker.engine.effects.dialect import Dialect

SITES = ("passive", "status")
ONCE = Limit(1, "fight")
#: Words that make a condition a moment: "when HP drops below half" is one, and "if HP is below half" is not.
_CROSSING = word_set("drop fall dips sinks reaches reduced brought enters first after once soon moment fills")
#: What an encounter's sentence can count without saying whose it is.
_NOBODYS = ("round", "emotion")
_FOR_THE_ENCOUNTER = (STANDING, "round start", "combat start", "round end", *TRIGGERS)


def imply_triggers(c: Cursor, said: list[Statement]) -> None:
    """Makes a trigger of the condition of "When HP drops below half, ..." and "In round 3, ..."."""
    if c.site not in SITES:
        return
    for statement in said:
        if statement.words[:2] == ["first", "time"] and any(
            when.trigger in TRIGGERS for when in statement.whens
        ):
            statement.limit = statement.limit or ONCE
        _count_from_its_start(statement)
        under_a_tag = statement.opens or (statement.tags and statement.words[:1] in (["if"], ["unless"]))
        if not (statement.whens or under_a_tag) and (when := _implied(c, statement, statement is said[0])):
            choice = cast("If", statement.operations[0])
            statement.tags, statement.whens, statement.operations = [], [when], choice.then


def _count_from_its_start(said: Statement) -> None:
    """In "Starting with round 3, do this every 4 rounds", the first time is round 3."""
    match said.whens, said.operations:
        case [When(only=RoundIs((), first, step, None)) as when], (
            If(Compare(Count("round"), ">=", int(start)), then, ()),
        ) if first == step > 1 and not {"from", "starting", "beginning"}.isdisjoint(said.words):
            said.whens, said.operations = [when._replace(only=RoundIs(first=start, step=step))], then


def _implied(c: Cursor, said: Statement, first: bool) -> When | None:
    match said.operations:
        case (If(test, then, ()),) if then and _lacks_a_trigger(c.dialect, said, c.site or ""):
            scripted = c.owner == ENCOUNTER or _is_scripted(then)
            words = [word for before, word in pairwise(["", *said.words]) if (before, word) != ("at", "once")]
            return implied_by(test, words, surely=first and (scripted or is_about_rounds(test)))
    return None


def implied_by(test: Condition, words: list[str], surely: bool) -> When | None:
    """`surely` is for where the condition can be nothing but a trigger."""
    if contains(test, ByChance | Between | Spend | May):
        return None
    if is_about_rounds(test):
        return When("round start", test) if surely else None
    return When(CHANGE, Threshold(test)) if surely or not _CROSSING.isdisjoint(words) else None


def _lacks_a_trigger(dialect: "Dialect", said: Statement, site: str) -> bool:
    if dialect.stands(said.operations) and said.limit is None:
        return False
    try:
        dialect.unsaid_trigger(said.operations, said.limit, site)
    except Unsound:
        return True
    return _is_scripted(said.operations)


def _is_scripted(operations: Operations) -> bool:
    return contains(operations, Scripted)


def is_about_rounds(test: Condition | None) -> bool:
    return isinstance(test, RoundIs) or (isinstance(test, Compare) and test.left == Count("round"))


def lasting(operation: Operation, trigger: str) -> Operation:
    """What a turning point changes stays changed, unless the sentence says for how long."""
    if trigger in TRIGGERS and isinstance(operation, Modify) and operation.lasts is None:
        return replace(operation, lasts="fight")
    return operation


def finished(effects: tuple[Effect, ...], owner: str) -> tuple[Effect, ...]:
    """The effects of a whole text, as they run."""
    if owner == ENCOUNTER and not effects:
        raise Unsound("")
    found = [_at_a_fall(one) for effect in effects for one in _apart(effect)]
    return tuple(map(_without_an_owner, found)) if owner == ENCOUNTER else tuple(map(_with_an_owner, found))


def _apart(effect: Effect) -> list[Effect]:
    """One effect for each threshold or subject. All that follows one trigger is done once it has fired."""
    parts: list[Operation] = []
    for operation in effect.operations:
        last = parts[-1] if parts else None
        if (
            isinstance(operation, If)
            and isinstance(last, If)
            and (trigger_of(last) or is_about_rounds(last.condition))
            and not (last.otherwise or operation.otherwise)
            and last.condition == operation.condition
        ):
            parts[-1] = replace(last, then=last.then + operation.then)
        else:
            parts.append(operation)
    if not any(map(trigger_of, parts)):
        return [replace(effect, operations=tuple(parts))]
    if effect.trigger == CHANGE and effect.limit not in (None, ONCE):
        raise Unsound("A threshold fires once a fight. Leave the limit out.")
    limit = ONCE if effect.trigger == CHANGE else effect.limit
    return [Effect(effect.trigger, (substituted(part, _reaching),), limit) for part in parts]


def trigger_of(operation: Operation) -> Threshold | Concerns | HeardBy | None:
    test = operation.condition if isinstance(operation, If) else None
    return test if isinstance(test, Threshold | Concerns | HeardBy) else None


def _reaching(node: Node) -> Node | None:
    """HP that "drop to 20" may pass it."""

    def at_most(part: Node) -> Node | None:
        of_hp = isinstance(part, Compare) and any(
            isinstance(n, Count) and n.what == "hp" for n in walk(part.left)
        )
        return replace(part, op="<=") if isinstance(part, Compare) and of_hp and part.op == "=" else None

    return Threshold(substituted(node.condition, at_most)) if isinstance(node, Threshold) else None


def _at_a_fall(effect: Effect) -> Effect:
    """HP that the falling one recovers are all that it has."""
    concerns = trigger_of(effect.operations[0]) if effect.operations else None
    if not isinstance(concerns, Concerns):
        return effect
    faller = Target(concerns.who)

    def survival(node: Node) -> Node | None:
        is_own = isinstance(node, Recover) and node.bar == "hp" and node.to == faller
        return SetHp(node.amount, node.to) if isinstance(node, Recover) and is_own else None

    return replace(effect, operations=substituted(effect.operations, survival))


def _with_an_owner(effect: Effect) -> Effect:
    _check_phases(effect)
    return _once_in_crisis(effect) if _is_scripted(effect.operations) else effect


def _once_in_crisis(effect: Effect) -> Effect:
    """In zones, entering Crisis is a moment that can come again. For a script it is a threshold."""
    return replace(effect, limit=effect.limit or ONCE) if effect.trigger == "crisis" else effect


def _check_phases(effect: Effect) -> None:
    concerns = trigger_of(effect.operations[0]) if effect.operations else None
    faller = SELF if effect.trigger == "death" else None
    if isinstance(concerns, Concerns):
        faller = Target(concerns.who)
    own = [one for one in leaves(effect.operations) if one.to == faller]
    raised = any(isinstance(one, SetHp | Recover) or (isinstance(one, Become) and one.refill) for one in own)
    if not raised and any(isinstance(one, Become) for one in own):
        raise Unsound('It would have no HP in its new phase. Add "at full HP", or "with 40 HP".')


def _without_an_owner(effect: Effect) -> Effect:
    if effect.trigger == "battle start":
        effect = replace(
            effect, trigger="round start", operations=(If(simplest(RoundIs((1,))), effect.operations),)
        )
    effect = _once_in_crisis(_with_its_subject(effect))
    about = trigger_of(effect.operations[0])
    subject = about.who if isinstance(about, Concerns | HeardBy) else None
    if effect.trigger not in _FOR_THE_ENCOUNTER and not isinstance(about, HeardBy):
        raise Unsound(
            'An encounter\'s sentence has no owner. Say to whom it happens: "When the Rat is hit, ...".'
        )
    if subject == "self":
        raise Unsound('An encounter\'s sentence has no owner. Say who: "When the Rat would die, ...".')
    effect = _at_a_fall(
        replace(effect, operations=_owned_by(effect.operations, subject, isinstance(about, HeardBy)))
    )
    _check_phases(effect)
    # It still answers to its old name in its new phase, so it would never fall.
    saves = effect.trigger in (WOULD_FALL, FALL) and contains(effect.operations, Become)
    return replace(effect, limit=ONCE) if saves and effect.limit is None else effect


def _with_its_subject(effect: Effect) -> Effect:
    """A threshold of one named fighter is each such fighter's own."""
    choice = effect.operations[0]
    if not (isinstance(choice, If) and isinstance(choice.condition, Threshold)):
        return effect
    named = {node.of for node in walk(choice.condition) if isinstance(node, Count | Is) and is_named(node.of)}
    if len(named) != 1:
        return effect
    return replace(effect, operations=(replace(choice, condition=HeardBy(named.pop(), choice.condition)),))


def _owned_by(operations: Operations, subject: One | None, heard: bool) -> Operations:
    """With sides as the GM means them, and the trigger's subject wherever none is said."""

    def nobody() -> One:
        if subject is None:
            raise Unsound(
                'An encounter\'s sentence has no owner. Name a fighter, "the party" or "the enemies".'
            )
        return subject

    def fitted(node: Node) -> Node | None:
        match node:
            case Spend() | May() | Target(pick="chosen", count=int()):
                raise Unsound('An encounter\'s sentence has nobody to choose or pay. Say "a random player".')
            case Grant(to=to) if to != SELF:
                return replace(node, to=substituted(to, fitted))
            case Grant(effect) if not heard:
                return replace(node, effect=substituted(effect, fitted))
            case Summon(amount=amount, to=Target("self")):
                return replace(node, amount=substituted(amount, fitted))
            case Say(to=Target("self"), how="narrated" | "cue"):
                return node
            case Count("enemies", "self"):
                return Headcount(THE_ENEMIES)
            case Count(what, "self") if what not in _NOBODYS:
                return replace(node, of=nobody())
            case Is(_, "self"):
                return replace(node, of=nobody())
            case Target("self"):
                return Target(nobody())
            case Target("enemies" | "other enemies"):
                return replace(node, who=THE_ENEMIES)
            case Target("allies" | "other allies") if not heard:
                raise Unsound('An encounter\'s sentence has no allies. Say "the party" or "the enemies".')
            case Target(who) | Count(_, who) | Is(_, who) if (
                who in (A_PARTY_MEMBER, AN_ENEMY) and who != subject
            ):
                raise Unsound('Say which: "a random player", "the enemy with the lowest HP", "all enemies".')
        return None

    owned: Operations = substituted(operations, fitted)
    return owned


def is_heard_by_fighters(effect: Effect | None) -> bool:
    return effect is not None and any(isinstance(trigger_of(one), HeardBy) for one in effect.operations)
