"""Says when each part of a sentence counts, where the sentence leaves that to be understood."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from tracker.engine.effects.grammar.cursor import Unsound
from tracker.engine.effects.grammar.triggers import When
from tracker.engine.effects.scripts.fitting import trigger_of
from tracker.engine.effects.scripts.syntax import TRIGGERS as SCRIPT_TRIGGERS
from tracker.engine.effects.syntax import (
    SELF,
    STANDING,
    TARGET,
    Condition,
    Effect,
    Grant,
    If,
    Is,
    Joined,
    Lasts,
    Limit,
    Lose,
    May,
    Modify,
    Operation,
    Operations,
    Site,
    Target,
    contains,
    joined,
    only_if,
    walk,
)
from tracker.engine.zones.content.terms import CATEGORIES
from tracker.engine.zones.dialect.grammar.durations import granted, lasting
from tracker.engine.zones.dialect.grammar.people import ABILITY_SITES
from tracker.engine.zones.dialect.grammar.triggers import WOULD_DIE
from tracker.engine.zones.dialect.syntax import (
    INCOMING,
    OF_DAMAGE,
    OUTGOING,
    THIS,
    Afflict,
    Against,
    Change,
    Choose,
    Damage,
    FreeAttack,
    Options,
    Pick,
    Plain,
    UsedUp,
    Using,
    is_a_means,
    is_decided,
    rewritten,
)

HOW_LONG = 'Say for how long, such as "until the start of your next turn".'
_WHEN = 'Say when this happens, such as "When you hit" or "As an action".'
_TAKEN = frozenset({"taken", "taken percent"})


def loose_changes(operations: Operations) -> list[Modify]:
    """The changes in them that are not yet part of something that lasts."""
    found: list[Modify] = []
    for one in operations:
        if isinstance(one, If):
            found += loose_changes(one.then + one.otherwise)
        elif isinstance(one, Options):
            found += loose_changes(sum(one.options, ()))
        elif isinstance(one, Modify):
            found.append(one)
    return found


def _changes_lasting(operations: Operations, lasts: Lasts) -> Operations:
    return tuple(lasting(one, lasts) if loose_changes((one,)) else one for one in operations)


def stands(operations: Operations) -> bool:
    """Whether they only describe stats."""
    return all(
        isinstance(one, Modify)
        or (isinstance(one, If) and not is_decided(one.condition) and stands(one.then + one.otherwise))
        for one in operations
    )


def placed(when: When | None, operations: Operations, limit: Limit | None, site: Site) -> Iterator[Effect]:
    operations = _picked_once(operations, site in ABILITY_SITES and not when)
    if when and when.trigger == STANDING:
        yield Effect(STANDING, only_if(when.only, operations))
    elif when:
        yield from _at_a_trigger(when, operations, limit, site)
    elif site in ABILITY_SITES:
        yield from _on_use(operations, limit, site)
    elif stands(operations) and not limit:
        yield Effect(STANDING, operations)
    else:
        raise Unsound(_WHEN)


def _picked_once(operations: Operations, are_its_targets: bool) -> Operations:
    """In "One creature suffers 10 damage and is dazed", both happen to the same one."""
    picks = [one.to for one in operations if one.to.count and not isinstance(one, If | Options | Pick)]
    if not picks or not (len(picks) > 1 or (are_its_targets and picks[0].pick == "chosen")):
        return operations
    others = {node for node in walk(operations) if isinstance(node, Target)} - {SELF, picks[0]}
    if are_its_targets and operations[0].to == picks[0]:
        others -= {TARGET}
    if len(set(picks)) > 1 or (others and len(picks) == 1):
        return operations
    if others:
        raise Unsound('Begin with "Choose one creature", and then speak of "the target".')
    return Pick(picks[0]), *rewritten(operations, lambda node: TARGET if node == picks[0] else node)


def _as_its_own_damage(operations: Operations) -> Operations:
    """On an attack, "the target suffers 5 extra damage" with no duration is that attack's damage."""

    def own(one: Operation) -> Operation:
        if isinstance(one, If):
            return replace(one, then=_as_its_own_damage(one.then))
        if isinstance(one, Change) and one.stat in _TAKEN and replace(one.to, where=None) == TARGET:
            test = joined("and", THIS, Against(one.to.where) if one.to.where else None) or THIS
            return If(test, (replace(one, stat=one.stat.replace("taken", "dealt"), to=SELF),))
        return one

    return tuple(map(own, operations))


def lasting_already(node: Any) -> Any:
    if isinstance(node, Modify) and node.lasts:
        return granted(node.to, Effect(STANDING, (replace(node, lasts=None),)), node.lasts)
    return node


def _used_up(limit: Limit) -> Effect:
    return Effect(
        STANDING, (If(Joined("and", (THIS, UsedUp(limit.times, limit.per))), (Change("unusable", 1, SELF),)),)
    )


def _on_use(operations: Operations, limit: Limit | None, site: Site) -> Iterator[Effect]:
    """On an attack or a spell, what is said of it holds for it, and the rest comes with a hit."""
    if site != "scene spell":
        operations = _as_its_own_damage(operations)
    # Beside a free attack, "this attack" is that one.
    for_a_free_attack = site != "attack" and contains(operations, FreeAttack)
    own, rest = _parted(
        operations, lambda change, tests: not for_a_free_attack and _is_about_it(change, tests, site)
    )
    if limit and own and rest:
        raise Unsound("Part of it comes before the check, and part on a hit. Give each its own sentence.")
    if limit and site == "attack" and not own:
        yield from _at_a_trigger(When("hit"), operations, limit, site)  # the attack itself has no limit
        return
    if limit and own:
        yield from _at_a_trigger(When("use"), operations, limit, site)
        return
    if limit:
        yield _used_up(limit)
    if own:
        yield Effect(STANDING, own)
    if site == "scene spell":
        rest = _changes_lasting(rest, "spell")
    if changes := loose_changes(rest):
        if not all(change.to == SELF and change.stat in OUTGOING for change in changes):
            raise Unsound(HOW_LONG)
        trigger = "hit" if for_a_free_attack or all(change.stat in OF_DAMAGE for change in changes) else "use"
        # What is done whatever comes of the choice is still done on a hit, and not before it.
        sure = () if for_a_free_attack else tuple(one for one in rest if not loose_changes((one,)))
        if any(isinstance(one, Choose | Pick) for one in sure):
            sure = ()
        yield from _at_a_trigger(When(trigger), tuple(one for one in rest if one not in sure), None, site)
        if sure:
            yield from _on_use(sure, None, site)
    elif rest:
        harms_itself = any(isinstance(node, Damage | Lose | Afflict) and node.to == SELF for node in rest)
        aimed = site == "attack" or any(
            isinstance(node, Target) and node.who == "target" for node in walk(rest)
        )
        if harms_itself and aimed and site != "action":
            raise Unsound('Say when its user suffers that: "On hit" or "After using this".')
        yield Effect("hit", rest)


def _is_about_it(change: Modify, tests: tuple[Condition, ...], site: Site) -> bool:
    if change.to != SELF or change.stat not in OUTGOING:
        return False
    return site == "attack" or THIS in walk(tests)


def _parted(
    operations: Operations,
    belongs: Callable[[Modify, tuple[Condition, ...]], bool],
    tests: tuple[Condition, ...] = (),
) -> tuple[Operations, Operations]:
    """The changes that belong, and the rest. A plain condition over both goes with each."""
    mine: list[Operation] = []
    rest: list[Operation] = []
    for one in operations:
        if isinstance(one, If) and not is_decided(one.condition):
            inner = (*tests, one.condition)
            then, otherwise = _parted(one.then, belongs, inner), _parted(one.otherwise, belongs, inner)
            for kept, part in ((mine, 0), (rest, 1)):
                if then[part] or otherwise[part]:
                    kept.append(If(one.condition, then[part], otherwise[part]))
        else:
            (mine if isinstance(one, Modify) and belongs(one, tests) else rest).append(one)
    return tuple(mine), tuple(rest)


def _at_a_trigger(when: When, operations: Operations, limit: Limit | None, site: Site) -> Iterator[Effect]:
    trigger, changes = when.trigger, loose_changes(operations)
    if trigger == "action" and site == "action":
        yield from _on_use(operations, limit, site)
        return
    if trigger == "action" and limit:
        yield _used_up(limit)
        limit = None
    if trigger == "death" and Plain("survive") in walk(operations) and not when.only:
        trigger, when = WOULD_DIE.trigger, WOULD_DIE
    if trigger != "action" and site in ABILITY_SITES:
        when = when._replace(only=besides(when.only, THIS))
    match trigger, operations:
        case "opportunity", (If(May(None), then, ()),):
            operations = then  # an opportunity is an offer already
    if trigger == "crisis":
        limit = limit or Limit(1, "fight")
    stats = {change.stat for change in changes}
    with_free_attack = contains(operations, FreeAttack)
    if not changes:
        lasts = None
    elif with_free_attack and stats <= OUTGOING:
        lasts = "action"
    elif trigger in ("crisis", "battle start", *SCRIPT_TRIGGERS):
        lasts = "fight"
    elif (trigger == "use" and stats <= OUTGOING) or (
        trigger in ("hit", "hitting", "deal damage") and stats <= OF_DAMAGE
    ):
        lasts, trigger = "action", "use" if trigger == "use" else "hitting"
    elif (trigger == "targeted" and stats <= INCOMING) or (
        trigger in ("attacked", "damaged", "being hit") and stats <= _TAKEN
    ):
        lasts, trigger = "action", "targeted" if trigger == "targeted" else "being hit"
    else:
        raise Unsound(HOW_LONG)
    if lasts == "action":
        if any(change.to != SELF for change in changes):
            raise Unsound(HOW_LONG)
        if site not in ABILITY_SITES or with_free_attack:
            operations = _without(operations, THIS)
        if not (limit or with_free_attack):
            own, operations = _parted(operations, lambda *_: True)
            if own:
                yield Effect(STANDING, _without(only_if(when.only, own), Is("hit")))
            if not loose_changes(operations):
                trigger = when.trigger
    if lasts:
        operations = _changes_lasting(operations, lasts)
    if operations:
        yield Effect(trigger, only_if(when.only, operations), limit)


def besides(test: Condition | None, needless: Condition) -> Condition | None:
    return joined("and", *(one for one in _all_of(test) if one != needless))


def _without(operations: Operations, needless: Condition) -> Operations:
    """Leaves out a condition that goes without saying, as "this attack" does for the attack at hand."""
    kept: list[Operation] = []
    for one in operations:
        if isinstance(one, Options):
            kept.append(Options(tuple(_without(option, needless) for option in one.options)))
        elif isinstance(one, If):
            test, then = besides(one.condition, needless), _without(one.then, needless)
            kept += [If(test, then, _without(one.otherwise, needless))] if test else then
        else:
            kept.append(one)
    return tuple(kept)


def flattened(node: Any) -> Any:
    """One way to write each meaning: an `if` that holds only another `if` is one with both conditions."""
    if isinstance(node, Effect):
        return replace(node, operations=_lasting_together(node.operations))
    if isinstance(node, If):
        node = replace(node, then=_lasting_together(node.then))
    if isinstance(node, Joined):
        if node.op == "and":  # with what it is done comes last, where the read-back makes a subject of it
            node = Joined("and", tuple(sorted(_all_of(node), key=is_a_means)))
        said_twice = node.op == "and" and any(map(_is_a_kind_of_attack, node.conditions))
        return joined(
            node.op, *(one for one in node.conditions if not (said_twice and one == Using("attack")))
        )
    if isinstance(node, If) and not (node.otherwise or trigger_of(node)) and len(node.then) == 1:
        inner = node.then[0]
        if isinstance(inner, If) and not (
            inner.otherwise or is_decided(node.condition) or is_decided(inner.condition)
        ):
            return If(flattened(Joined("and", (node.condition, inner.condition))), inner.then)
    return node


def _lasting_together(operations: Operations) -> Operations:
    """Changes that one fighter gains for the same time are one effect, which shows and ends as one."""
    kept: list[Operation] = []
    for one in operations:
        match kept[-1:], one:
            case [Grant(Effect("standing", first)) as last], Grant(Effect("standing", more), lasts, to):
                if (last.lasts, last.to) == (lasts, to):
                    one = Grant(Effect(STANDING, first + more), lasts, to)
                    kept.pop()
        kept.append(one)
    return tuple(kept)


def _is_a_kind_of_attack(test: Condition) -> bool:
    if isinstance(test, Joined) and test.op == "or":
        return all(map(_is_a_kind_of_attack, test.conditions))
    return isinstance(test, Using) and test.kind in ("melee", "ranged", "unarmed", *CATEGORIES)


def _all_of(test: Condition | None) -> list[Condition]:
    """The parts of an "and", however they are nested."""
    if isinstance(test, Joined) and test.op == "and":
        return [one for part in test.conditions for one in _all_of(part)]
    return [test] if test else []
