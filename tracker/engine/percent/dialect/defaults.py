"""What goes without saying: when a sentence with no trigger happens."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace

from tracker.engine.core.limits import MAX_FIGHTERS
from tracker.engine.effects.grammar.cursor import Cursor, Unsound
from tracker.engine.effects.grammar.statement import Statement
from tracker.engine.effects.grammar.triggers import When
from tracker.engine.effects.syntax import (
    SELF,
    STANDING,
    TARGET,
    Amount,
    Arithmetic,
    Count,
    Grant,
    Node,
    Operation,
    Operations,
    Site,
    Target,
    Trigger,
    UsableIf,
    leaves,
    parts,
    substituted,
    walk,
)
from tracker.engine.percent.content.fields import STATS
from tracker.engine.percent.dialect import doubts
from tracker.engine.percent.dialect.grammar.subjects import ABILITY_SITES
from tracker.engine.percent.dialect.syntax import (
    ABILITY_STATS,
    AIMING_STATS,
    ATTACK_STATS,
    DAMAGE_STATS,
    DODGING_STATS,
    GUARDING_STATS,
    OF_THE_ROLL,
    Change,
    FreeAttack,
    Harm,
    Revive,
    harms,
    stands,
)

#: In the order in which they come in an action.
_ORDER = (
    STANDING,
    "use",
    "attack",
    "targeted",
    "hitting",
    "being hit",
    "hit",
    "reach",
    "when hit",
    "attacked",
)
#: The shared grammar may yet find a threshold in it.
_UNKNOWN = ""
_ALL_ENEMIES = Target("enemies")
_AN_ENEMY = Target("enemies", 1, "chosen")


def placed(c: Cursor, said: list[Statement]) -> list[Statement]:
    """Each statement with the trigger that it has by its nature, in parts if they differ in that."""
    site = "passive" if c.clause_depth else c.site or "passive"
    for statement in said:
        statement.operations = doubts.lasting_alike(statement, statement.operations, site)
    doubts.refuse(c, said, site)
    found: list[Statement] = []
    triggered = False
    for statement in said:
        whens = statement.whens or statement.tags
        trigger = whens[0].trigger if whens else STANDING
        if (
            len(whens) > 1
            or (whens and whens[0].lasts)
            or (statement.whens and statement.tags and statement.opens)
            or (not whens and triggered and not _about_the_ability(statement.operations))
        ):
            found.append(statement)
        else:
            if trigger == STANDING and site in ABILITY_SITES:
                statement.operations = tuple(_as_an_attack(statement.operations, site))
            found += _split(c, statement, whens[0] if whens else When(STANDING), site)
        triggered |= trigger != STANDING
    return found


def _about_the_ability(operations: Operations) -> bool:
    return all(isinstance(one, Change) and one.stat in (*ABILITY_STATS, "hits") for one in operations)


def _as_an_attack(operations: Operations, site: Site) -> Iterator[Operation]:
    """On an ability, plain damage with no trigger is the attack's own."""
    for one in operations:
        if one.to == _AN_ENEMY:
            one = replace(one, to=TARGET)
        chosen = one.to.who == "enemies" and one.to.pick == "chosen" and not one.to.where
        if not (isinstance(one, Harm) and (one.to in (TARGET, _ALL_ENEMIES) or chosen)) or _reads(
            one, "damage"
        ):
            yield one
            continue
        percent, stat = _percent_of_a_stat(one.amount) or (substituted(one.amount, _of_the_target), "")
        if site == "attack":
            if stat:
                raise Unsound(
                    'It has a "percent" already. For more, say "+20% damage", or begin with [On Hit].'
                )
            yield one
            continue
        if one.to != TARGET:
            yield Change("targets", one.to.count or MAX_FIGHTERS, SELF)
        yield Change("base", percent, SELF, one.element, base=stat)


def _of_the_target(node: Node) -> Node | None:
    """What was each victim's own."""
    return replace(node, of="target") if isinstance(node, Count) and node.of == "each" else None


def _percent_of_a_stat(amount: Amount) -> tuple[int, str] | None:
    match amount:
        case Count(stat, "self") if stat in STATS:
            return 100, stat
        case Arithmetic(int(times), "*", Count(stat, "self")) if stat in STATS:
            return 100 * times, stat
        case Arithmetic(whole, "/", int(over)) if (found := _percent_of_a_stat(whole)) and found[
            0
        ] % over == 0:
            return found[0] // over, found[1]
    return None


def _reads(node: object, measure: str) -> bool:
    return any(isinstance(one, Count) and one.what == measure for one in walk(node))


def _split(c: Cursor, statement: Statement, when: When, site: Site) -> Iterator[Statement]:
    moments = [
        _moment(c, one, when.trigger, site, statement.limit is not None) for one in statement.operations
    ]
    if _UNKNOWN in moments or set(moments) == {when.trigger}:
        yield statement
        return
    if statement.limit:
        moments = [_earliest(moments, statement.operations)] * len(moments)
    for moment in dict.fromkeys(moments):
        part = copy(statement)
        part.operations = tuple(
            one for one, its in zip(statement.operations, moments, strict=True) if its == moment
        )
        part.tags, part.whens = (
            [],
            [When(moment, None if moment == STANDING and _about_the_ability(part.operations) else when.only)],
        )
        yield part


def _moment(c: Cursor, operation: Operation, said: Trigger, site: Site, limited: bool) -> Trigger:
    if isinstance(operation, UsableIf) or (
        site in ABILITY_SITES and _about_the_ability((operation,)) and stands((operation,))
    ):
        return STANDING
    if said == STANDING and stands((operation,)) and not limited:
        return STANDING
    found = leaves((operation,))
    moments = [
        _early(leaf, said) or (said if said != STANDING else _natural(c, leaf, site)) for leaf in found
    ]
    if _UNKNOWN in moments:
        return _UNKNOWN
    moment = _earliest(moments, found) if moments else said
    if said == STANDING and moment == "use" and not (isinstance(operation, Grant) and operation.to == SELF):
        if _reads(operation, "damage") or any(node in OF_THE_ROLL for node in walk(operation)):
            return "hit"
        if any(isinstance(node, Node) and "target" in parts(node) for node in walk(operation)):
            return "reach"
    return moment


def _earliest(moments: list[Trigger], operations: Operations | list[Operation]) -> Trigger:
    if len(set(moments)) == 1:
        return moments[0]
    moment = min(moments, key=lambda one: _ORDER.index(one) if one in _ORDER else len(_ORDER))
    needs_a_hit = {"hit", "reach", "hitting", "when hit", "being hit"} & set(moments)
    if needs_a_hit and moment == "use":
        return min(needs_a_hit, key=_ORDER.index)
    if needs_a_hit and moment in ("attack", "targeted"):
        raise Unsound("Part of it comes before the roll, and part only on a hit. Make it two sentences.")
    return moment


def _early(leaf: Operation, said: Trigger) -> Trigger | None:
    """A change to an attack is made before its roll or its damage, whatever trigger it is said with."""
    if not (isinstance(leaf, Change) and leaf.lasts is None):
        return None
    mine = leaf.to != TARGET
    attacking = leaf.stat in ATTACK_STATS if mine else leaf.stat not in ATTACK_STATS
    if leaf.stat in DAMAGE_STATS | GUARDING_STATS:
        if attacking:
            return "hitting" if said in (STANDING, "hit") else None
        return "being hit" if said in (STANDING, "when hit", "attacked", "damaged") else None
    if leaf.stat in AIMING_STATS | DODGING_STATS:
        if attacking:
            return "attack" if said == STANDING else None
        return "targeted" if said in (STANDING, "attacked") else None
    return None


def _natural(c: Cursor, leaf: Operation, site: Site) -> Trigger:
    """For one that does not stand, and has no trigger."""
    on_target = leaf.to == TARGET
    if site in ABILITY_SITES:
        if isinstance(leaf, FreeAttack):
            raise Unsound('Say when, and for how long: "Until your next turn, when attacked, counterattack".')
        if on_target:
            return "hit" if harms(leaf) else "reach"
        return "hit" if _reads(leaf, "damage") or leaf.to.who == "other enemies" else "use"
    if "reflect" in c.words or "return" in c.words:
        return "when hit"
    by_attacks = site == "weapon" or not {"attack", "hit", "lifesteal", "drain"}.isdisjoint(c.words)
    drains = _reads(leaf, "damage") and not {"taken", "take"} & set(c.words)
    answers = "attacker" in c.words or isinstance(leaf, FreeAttack | Revive)
    if by_attacks and (on_target or drains) and not answers:
        return "hit"
    return _UNKNOWN


def trigger_meant(trigger: Trigger, operations: Operations) -> Trigger:
    """In "When you attack, gain +2 to hit", the trigger only says when a standing change counts."""
    if trigger in ("attack", "hitting") and stands(operations):
        stats = DAMAGE_STATS if trigger == "hitting" else ATTACK_STATS
        if all(
            isinstance(leaf, Change) and leaf.to == SELF and leaf.stat in stats for leaf in leaves(operations)
        ):
            return STANDING
    return trigger
