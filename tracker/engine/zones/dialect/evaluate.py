"""Zones' amounts and conditions as closures, and the order in which a sentence goes through its targets."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tracker.engine.core.state import Option
from tracker.engine.core.words import fold
from tracker.engine.effects.compile import Compiler, Instruction, Number, Test
from tracker.engine.effects.evaluate import SHARED
from tracker.engine.effects.syntax import PICKED, Count, Grant, Is, Operation, Operations, Target, walk
from tracker.engine.effects.turns import BY_TURNS
from tracker.engine.zones.content.abilities import Attack, Spell
from tracker.engine.zones.content.terms import ATTRIBUTES, BACKLINE, Attribute
from tracker.engine.zones.dialect.context import ZonesContext
from tracker.engine.zones.dialect.profiles import at_level
from tracker.engine.zones.dialect.syntax import (
    WEAPON,
    Against,
    ByLevel,
    DamageIs,
    FailsCheck,
    Options,
    UsedUp,
    Using,
    UsingNamed,
    Wears,
)
from tracker.engine.zones.dialect.words import SPECIES
from tracker.engine.zones.moments import Situation
from tracker.engine.zones.rules import attacks, checks, conditions, stats
from tracker.engine.zones.state import Check, ZonesFighter

Fact = Callable[[ZonesContext, ZonesFighter], bool]


def depends_on_the_target(operation: Operation) -> bool:
    """Whether it can come out differently for each of several targets."""
    inside_grants = {
        id(node) for one in walk(operation) if isinstance(one, Grant) for node in walk(one.effect)
    }
    return any(
        isinstance(node, Against)
        or (isinstance(node, Count | Is | Wears | FailsCheck) and node.of == "target")
        or (isinstance(node, Count) and node.what == "bond")
        for node in walk(operation)
        if id(node) not in inside_grants
    )


class ZonesCompiler(Compiler):
    #: Whether what is being compiled is already inside a loop over the targets.
    _looping = False

    def _append(self, steps: list[Instruction], operations: Operations) -> None:
        filtered = None
        for operation in operations:
            before, filtered = filtered, None
            if not self._looping and depends_on_the_target(operation):
                self._append_loop(steps, operation)
            elif isinstance(operation, Options):
                self._append_options(steps, operation)
            elif operation.to.where and operation.to.count is None:
                # In "each ally in Crisis recovers 20 HP and 5 MP", both are for those who were in Crisis.
                filtered = operation.to
                super()._append(steps, (replace(operation, to=PICKED) if filtered == before else operation,))
            else:
                super()._append(steps, (operation,))

    def _append_loop(self, steps: list[Instruction], operation: Operation) -> None:
        def next_target(ctx: ZonesContext) -> int | None:
            if ctx.queue is None:
                ctx.whole, ctx.queue = ctx.about, ctx.about.targets or [""]
            if not ctx.queue:
                ctx.queue = None
                ctx.aim(ctx.whole.targets)
                return end
            ctx.aim(list(filter(None, ctx.queue[:1])))
            ctx.queue = ctx.queue[1:]
            return None

        first = len(steps)
        steps.append(next_target)
        self._looping = True
        try:
            self._append(steps, (operation,))
        finally:
            self._looping = False
        steps.append(lambda _: first)
        end = len(steps)

    def _append_options(self, steps: list[Instruction], node: Options) -> None:
        starts: list[int] = []

        def pick(ctx: ZonesContext) -> int:
            numbers = list(range(len(node.options)))
            if ctx.me.side in ctx.battle.fight.app_decides:
                numbers.sort(key=lambda number: -ctx.effects.worth(ctx, node.options[number]))
            options = [Option(str(at), ctx.effects.in_words(ctx, node.options[at])) for at in numbers]
            return starts[int(ctx.choose("choice", "which option?", options))]

        steps.append(pick)
        for option in node.options:
            starts.append(len(steps))
            self._append(steps, option)
            steps.append(lambda _: end)
        end = len(steps)


COMPILER = ZonesCompiler(BY_TURNS)


def _lost(ctx: ZonesContext, suffix: str) -> int:
    return sum(ctx.about.lost.get(id + suffix, 0) for id in ctx.about.targets)


def _bond(ctx: ZonesContext, other: ZonesFighter | None) -> int:
    names = {fold(other.name), fold(ctx.battle.spec_of(other).name)} if other else set()
    return max((bond.strength for bond in ctx.me.bonds if fold(bond.name) in names), default=0)


def _kin(ctx: ZonesContext, one: ZonesFighter) -> int:
    name = ctx.battle.spec_of(one).name
    return sum(
        other is not one and ctx.battle.spec_of(other).name == name for other in ctx.battle.standing(one.side)
    )


def _die(attribute: Attribute, ctx: ZonesContext, one: ZonesFighter) -> int:
    return stats.die(ctx.battle, one, attribute)


COMPILER.measures.update(
    {
        "mp": lambda _, one: one.mp,
        "max mp": lambda _, one: one.max_mp,
        "ip": lambda _, one: one.ip,
        "fp": lambda _, one: one.fp,
        "up": lambda _, one: one.up,
        "level": lambda _, one: one.level,
        "crisis score": lambda _, one: one.max_hp // 2,
        "statuses": lambda _, one: len(conditions.ailments(one)),
        "kin": _kin,
        "sl": lambda ctx, _: ctx.level or 1,
        "hr": lambda ctx, _: ctx.about.check.high_roll if ctx.about.check else 0,
        "total": lambda ctx, _: ctx.about.check.total if ctx.about.check else 0,
        "damage": lambda ctx, _: _lost(ctx, ""),
        "mp lost": lambda ctx, _: _lost(ctx, " mp"),
        "hits": lambda ctx, _: len(ctx.about.hit),
        "bond": lambda ctx, _: _bond(ctx, ctx.other_end()),
        **{str(name): partial(_die, name) for name in ATTRIBUTES},
    }
)


def _of_the_check(holds: Callable[[Check], bool]) -> Fact:
    return lambda ctx, _: ctx.about.check is not None and holds(ctx.about.check)


def _is_a(kind: str) -> Fact:
    def holds(ctx: ZonesContext, one: ZonesFighter) -> bool:
        spec = ctx.battle.spec_of(one)
        return kind in (fold(spec.species), "" if one.pc else spec.rank.split()[0])

    return holds


COMPILER.facts.update(
    {
        "crisis": lambda _, one: one.crisis,
        "guarding": lambda _, one: one.guarding,
        "standing": lambda _, one: not one.down,
        "flying": lambda ctx, one: stats.flying(ctx.battle, one),
        "frontline": lambda _, one: one.zone == "frontline",
        "own backline": lambda _, one: one.zone == BACKLINE[one.side],
        "villain": lambda ctx, one: ctx.battle.spec_of(one).villain is not None,
        "bonded": lambda ctx, one: _bond(ctx, one) > 0,
        "enchanted": lambda _, one: any(left.ends == "spell" for left in one.granted),
        "hit": lambda ctx, _: any(id in ctx.about.hit for id in ctx.about.targets),
        "missed": lambda ctx, _: any(id not in ctx.about.hit for id in ctx.about.targets),
        "sole target": lambda ctx, _: len(ctx.about.aimed) == 1,
        "covering": lambda _, one: one.covering is not None,
        "someone's doing": lambda ctx, one: ctx.about.actor not in (None, one.id),
        "its weakness": lambda ctx, one: (
            stats.affinity(ctx.battle, one, ctx.about.word or "untyped") == "vulnerable"
        ),
        "on itself": lambda ctx, one: ctx.target is one,
        "acted": lambda _, one: one.turns_taken > 0,
        "last turn": lambda _, one: one.turns_left <= 1,
        "critical": _of_the_check(lambda check: check.critical),
        "fumble": _of_the_check(lambda check: check.fumble),
        "even round": lambda ctx, _: ctx.round % 2 == 0,
        "odd round": lambda ctx, _: ctx.round % 2 == 1,
        "doubles": _of_the_check(lambda check: check.faces[0] == check.faces[1]),
        "even": _of_the_check(lambda check: check.total % 2 == 0),
        "odd": _of_the_check(lambda check: check.total % 2 == 1),
        **{kind: _is_a(kind) for kind in ("soldier", "elite", "champion", *SPECIES)},
    }
)


def _enemies(ctx: ZonesContext) -> list[ZonesFighter]:
    """A spell that is rolled against all of them reaches those that it hit."""
    foes: list[ZonesFighter] = SHARED.group("enemies")(ctx)
    rolled = ctx.using and ctx.about.check and attacks.used_in(ctx.battle, ctx.about).battlefield
    return [foe for foe in foes if foe.id in ctx.about.hit] if rolled else foes


def _one(who: str, ctx: ZonesContext) -> list[ZonesFighter]:
    return [one] if (one := ctx.one(who)) else []


COMPILER.groups.update(attacker=partial(_one, "attacker"), giver=partial(_one, "giver"), enemies=_enemies)


@COMPILER.builds(ByLevel)
def _by_level(amount: ByLevel, _: Compiler) -> Number:
    """In a lasting effect, the level is its giver's."""
    return lambda ctx: at_level(amount, (ctx.one("giver") or ctx.me).level)


@COMPILER.runs(Using)
def _using(test: Using, ctx: ZonesContext) -> bool:
    kind, about = test.kind, ctx.about
    if about.action == kind:
        return True
    if about.table in (None, "hazards", "consumables"):
        return kind == "this" and bool(ctx.using)
    if kind == "this":
        return about.actor == ctx.me.id and ctx.effects.is_its_own(ctx)
    if kind == WEAPON.kind:
        return (about.table, about.ability) == ("attacks", ctx.weapon)
    used = attacks.used_in(ctx.battle, about)
    if isinstance(used, Attack) and about.table == "attacks":
        unarmed = kind == "unarmed" and used.using in ("punch", "kick")
        return unarmed or kind in ("attack", used.range, used.category)
    spell = isinstance(used, Spell) and about.table == "spells"
    return spell and (kind == "spell" or (kind == "offensive spell" and used.rolls))


@COMPILER.runs(UsingNamed)
def _using_named(test: UsingNamed, ctx: ZonesContext) -> bool:
    """By name: two creatures' attacks can share one."""
    table, id = ("attacks", test.attack) if test.attack else ("spells", test.spell)
    entries = ctx.battle.content.table(table)
    used = entries.get(ctx.about.ability or "") if ctx.about.table == table else None
    return used is not None and fold(used.name) == fold(entries[id or ""].name)


@COMPILER.builds(DamageIs)
def _damage_is(test: DamageIs, _: Compiler) -> Test:
    return lambda ctx: ctx.about.word == ctx.word(test.type)


@COMPILER.builds(Against)
def _against(test: Against, compiler: Compiler) -> Test:
    inner = compiler.condition(test.condition)

    def holds(ctx: ZonesContext) -> bool:
        each, ctx.each = ctx.each, ctx.other_end()
        try:
            return ctx.each is not None and inner(ctx)
        finally:
            ctx.each = each

    return holds


@COMPILER.runs(Wears)
def _wears(test: Wears, ctx: ZonesContext) -> bool:
    if (one := ctx.one(test.of)) is None:
        return False
    content, spec = ctx.battle.content, ctx.battle.spec_of(one)
    if test.what == "shield":
        return spec.shield is not None
    if test.what == "martial armor":
        return spec.armor is not None and content.armors[spec.armor].defense is not None
    return any(content.attacks[id].category == test.what for id in one.attacks)


@COMPILER.runs(FailsCheck)
def _fails_check(test: FailsCheck, ctx: ZonesContext) -> bool:
    one, battle = ctx.one(test.of), ctx.battle
    if one is None or one.down:
        return False
    check = checks.roll_check(battle, one, test.pair, 0, ctx.cause or "to resist", Situation(one.id))
    checks.record(battle, check, "resists", test.difficulty)
    return not check.meets(test.difficulty)


@COMPILER.runs(UsedUp)
def _used_up(test: UsedUp, ctx: ZonesContext) -> bool:
    counts, key = ctx.effects.uses(ctx.me, ctx.listener.sentence.label, test.per)
    return counts.get(key, 0) >= test.times


def members(ctx: ZonesContext, target: Target) -> list[ZonesFighter]:
    """All of whom some might be picked. It asks and rolls nothing."""
    found: list[ZonesFighter] = COMPILER.targets(
        Target(target.who, where=target.where) if target.count else target
    )(ctx)
    return found
