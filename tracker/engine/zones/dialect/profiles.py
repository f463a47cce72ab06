"""What an entry's sentences say of it before it is used: its damage, its cost, and whom it is aimed at."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from tracker.engine.effects.evaluate import SUMS
from tracker.engine.effects.syntax import (
    STANDING,
    TARGET,
    Amount,
    Arithmetic,
    Count,
    Effect,
    Grant,
    If,
    Operation,
    Operations,
    Target,
    walk,
)
from tracker.engine.zones.content.abilities import Ability, Action, Attack, Passive, Payload, Spell
from tracker.engine.zones.dialect.syntax import (
    ANY_NUMBER,
    CHOSEN,
    THIS,
    ByLevel,
    Change,
    Contest,
    Costs,
    Damage,
    Pick,
    Plain,
    harms,
)

P = TypeVar("P", bound=Payload)


class Profile(NamedTuple):
    #: The entry, with its keys filled in from its sentences.
    entry: Any
    #: The operations that those keys stand for, and which are not run again.
    folded: tuple[Operation, ...]
    effects: tuple[Effect, ...]

    @property
    def lingers(self) -> bool:
        """Whether it leaves something on someone until the spell ends."""
        return any(isinstance(node, Grant) and node.lasts == "spell" for node in walk(self.effects))

    @property
    def harms_its_target(self) -> bool:
        operations = (node for node in walk(self.effects) if isinstance(node, Operation))
        return any(harms(one) for one in operations if one.to.who == "target")


def profile_of(entry: P, effects: tuple[Effect, ...], trigger: str = "hit") -> Profile:
    if not effects:
        return Profile(entry, (), ())
    keys: dict[str, object] = {}
    folded: list[Operation] = []
    always = (effect for effect in effects if effect.trigger == trigger and not effect.limit)
    operations = [one for effect in always for one in effect.operations]
    for position, operation in enumerate(operations):
        if not isinstance(entry, Ability) and not isinstance(operation, Damage):
            continue
        opens = all(isinstance(one, Costs | Contest) for one in operations[:position])
        if said := _keys_for(entry, operation, keys, opens):
            keys |= said
            folded.append(operation)
    if isinstance(entry, Ability):
        keys |= _standing_keys(entry, effects)
    if isinstance(entry, Spell):
        keys = _aim(entry, _done_now(tuple(operations))) | keys
    return Profile(entry.model_copy(update=keys), tuple(folded), effects)


def _done_now(operations: Operations) -> list[Operation]:
    """All of them, however deep, but for what a lasting effect will do later."""
    nodes = walk(operations)
    later = {id(inner) for node in nodes if isinstance(node, Grant) for inner in walk(node.effect)}
    return [node for node in nodes if isinstance(node, Operation) and id(node) not in later]


def _keys_for(
    entry: Payload, operation: Operation, keys: dict[str, object], opens: bool
) -> dict[str, object]:
    match operation:
        case Costs(mp, each):
            return ({"mp": mp} if mp else {}) | ({"per_target": True} if each else {})
        case Contest(pair):
            return {"roll": pair, "contest": True}
        case Pick(Target(who, count, pick, None)) if opens and isinstance(entry, Spell) and pick != "random":
            side = {"enemies": {"target": "enemy"}, "other allies": {"target": "ally"}}.get(who, {})
            return {"targets": count, **side} if count else {"battlefield": True, **side}
        case Damage(amount, kind, to) if to == TARGET and kind != CHOSEN and "damage" not in keys:
            typed = {"type": kind} if kind else {}
            match amount:
                case int() if entry.damage in (None, amount) and not isinstance(entry, Attack):
                    unrolled = {"high_roll": False} if isinstance(entry, Ability) else {}
                    return {"damage": amount, **typed, **unrolled}
                case Arithmetic(Count("hr", "self"), "+", int(fixed)):
                    return {"damage": fixed, "high_roll": True, **typed}
    return {}


def _standing_keys(entry: Ability, effects: Iterable[Effect]) -> dict[str, object]:
    """These are modifiers as well. As keys, they show wherever the entry is described."""
    keys: dict[str, object] = {}
    for effect in effects:
        if effect.trigger != STANDING:
            continue
        for one in effect.operations:
            match (
                one.then[0] if isinstance(one, If) and one.condition == THIS and len(one.then) == 1 else one
            ):
                case Change("multi", int(most)) if most < ANY_NUMBER:
                    keys["targets"] = max(entry.targets, most)
                case Change("against", word=word):
                    keys["against"] = word
                case Change("dealt percent", -100) if isinstance(entry, Attack):
                    keys |= {"damage": 0, "high_roll": False}
    return keys


def _aim(spell: Spell, operations: list[Operation]) -> dict[str, object]:
    """Whom a spell is for, and whether it is rolled, where its keys do not say."""
    aimed = [one for one in operations if one.to.who == "target"]
    at_all_enemies = any(one.to.who == "enemies" and one.to.count is None for one in operations)
    rolled = any(node == Count("hr") for node in walk(tuple(operations)))
    keyed = spell.harmful or spell.heals or spell.restores or spell.cures
    keys: dict[str, object] = {}
    if any(map(harms, aimed)):
        keys["target"] = "enemy"
        keys["offensive"] = rolled or not (isinstance(spell, Action) or aimed == [Plain("dispel", TARGET)])
    elif at_all_enemies and not aimed and (spell.offensive or spell.battlefield or rolled):
        keys |= {"target": "enemy", "battlefield": True, "offensive": rolled}
    elif operations and not (aimed or keyed or spell.offensive):
        keys["target"] = "self"
    return {key: value for key, value in keys.items() if key == "battlefield" or vars(spell)[key] is None}


def as_an_action(skill: Passive, effects: tuple[Effect, ...]) -> Profile | None:
    """A passive that says "As an action" can be used as one."""
    if all(effect.trigger != "action" for effect in effects):
        return None
    action = Action.model_construct(name=skill.name, description=skill.description)
    own = tuple(effect for effect in effects if effect.trigger == "action")
    return profile_of(action, own, "action")


def raised_maximum(effects: Iterable[Effect], bar: str, level: int, skill_level: int) -> int:
    standing = (one for effect in effects if effect.trigger == STANDING for one in effect.operations)
    raised = (one for one in standing if isinstance(one, Change) and (one.stat, one.word) == ("maximum", bar))
    return sum(_worked_out(one.amount, {"level": level, "sl": skill_level}) for one in raised)


def at_level(amount: ByLevel, level: int) -> int:
    return max(((at, size) for at, size in amount.steps if at <= level), default=(0, amount.base))[1]


def _worked_out(amount: Amount, counts: dict[str, int]) -> int:
    match amount:
        case int():
            return amount
        case ByLevel():
            return at_level(amount, counts["level"])
        case Count(what):
            return counts[what]
        case Arithmetic(left, op, right):
            return SUMS[op](_worked_out(left, counts), _worked_out(right, counts))
    return 0
