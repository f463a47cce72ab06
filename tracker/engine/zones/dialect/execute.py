"""What zones' operations do to one fighter."""

from dataclasses import replace

from tracker.engine.core.events import Did
from tracker.engine.core.state import Option
from tracker.engine.effects.compile import Apply, Compiler
from tracker.engine.effects.syntax import Count, Lose, Operation, Recover, walk
from tracker.engine.zones.content.terms import PARTS
from tracker.engine.zones.dialect.context import ZonesContext
from tracker.engine.zones.dialect.evaluate import COMPILER, members
from tracker.engine.zones.dialect.syntax import (
    ALL,
    ANY_ONE,
    WEAPON,
    Afflict,
    Choose,
    Contest,
    Costs,
    Cure,
    Damage,
    FreeAttack,
    Pick,
    Plain,
)
from tracker.engine.zones.moments import Situation
from tracker.engine.zones.rules import conditions, counters, free_attacks, hits, protection, stats
from tracker.engine.zones.state import ZonesFighter


def is_folded(ctx: ZonesContext, operation: Operation) -> bool:
    """Whether the entry in use has it among its keys, so that the rules have done it already."""
    profile = ctx.effects.profile_in(ctx)
    return profile is not None and operation in profile.folded


def source_of(ctx: ZonesContext) -> Situation:
    """What its damage or status comes from: the entry in use if the sentence is on it, or else the skill."""
    about = ctx.about
    if ctx.effects.profile_in(ctx):
        return replace(about, depth=ctx.depth)
    return Situation(
        ctx.me.id or None, "passives", ctx.effects.id_of(ctx), lost=about.lost, depth=about.depth
    )


@COMPILER.builds(Damage)
def _damage(node: Damage, compiler: Compiler) -> Apply:
    amount, rolled = compiler.amount(node.amount, least=0), Count("hr") in walk(node.amount)

    def deal(ctx: ZonesContext, victim: ZonesFighter) -> None:
        if is_folded(ctx, node):
            return
        fixed, about, profile = amount(ctx), source_of(ctx), ctx.effects.profile_in(ctx)
        kind = ctx.word(node.type) or (profile.entry.type if profile else "untyped")
        high_roll = about.check.high_roll if rolled and about.check else 0
        # An attack's own bonuses are for its blow, and not for what comes with that.
        besides = not profile or profile.entry.deals_damage
        of_it = replace(about, table=None) if besides and profile else about
        blow = hits.blow_of(ctx.battle, fixed - high_roll, kind, victim, of_it, high_roll > 0)
        hits.deal(ctx.battle, blow, victim, about)

    return deal


@COMPILER.builds(Lose)
def _lose(node: Lose, compiler: Compiler) -> Apply:
    amount = compiler.amount(node.amount, least=0)

    def lose(ctx: ZonesContext, victim: ZonesFighter) -> None:
        size, lost = amount(ctx), ctx.about.lost
        if node.bar == "hp":
            lost[victim.id] = lost.get(victim.id, 0) + hits.lose_hp(
                ctx.battle, victim, size, ctx.battle.by_id.get(ctx.me.id)
            )
        else:
            lost[f"{victim.id} {node.bar}"] = -counters.gain(ctx.battle, victim, node.bar, -size)

    return lose


@COMPILER.builds(Recover)
def _recover(node: Recover, compiler: Compiler) -> Apply:
    amount = compiler.amount(node.amount, least=0)

    def recover(ctx: ZonesContext, fighter: ZonesFighter) -> None:
        size = amount(ctx)
        if not size or (fighter.down and not (ctx.dying and fighter is ctx.me)):
            return
        if node.bar == "hp":
            hits.recover_hp(ctx.battle, fighter, size, ctx.about)
        else:
            counters.gain(ctx.battle, fighter, node.bar, size)

    return recover


@COMPILER.runs(Afflict)
def _afflict(node: Afflict, ctx: ZonesContext, victim: ZonesFighter) -> None:
    status = ctx.word(node.status)
    if part := next((part for part in PARTS if part == status), None):
        conditions.inflict_seal(ctx.battle, victim, part, node.turns, ctx.me.id or None)
    else:
        conditions.inflict(ctx.battle, victim, status, source_of(ctx), node.turns)


@COMPILER.runs(Cure)
def _cure(node: Cure, ctx: ZonesContext, fighter: ZonesFighter) -> None:
    name, had = ctx.word(node.status), conditions.ailments(fighter)
    if name == ANY_ONE and had:
        options = [Option(one, conditions.name_of(ctx.battle, one)) for one in had]
        name = ctx.choose("choice", "which status ends?", options)
    conditions.recover_from(ctx.battle, fighter, ["all" if name == ALL else name])


@COMPILER.runs(Plain)
def _plain(node: Plain, ctx: ZonesContext, fighter: ZonesFighter) -> None:
    battle, sentence = ctx.battle, ctx.listener.sentence
    match node.what:
        case "dispel":
            if not ctx.effects.end(fighter, lambda one: one.ends == "spell"):
                battle.emit(Did(fighter.id, "has no spell on it to end"))
        case "land":
            hits.force_to_land(battle, fighter)
        case "survive" if not fighter.hp:
            fighter.hp, fighter.taken = 1, fighter.taken - 1
            battle.emit(Did(fighter.id, "stays standing, with 1 HP"))
        case "protect" if can_protect(ctx):
            protection.stand_ready(battle, ctx.me, fighter)
        case "arm" if fighter.attacks:
            options = [Option(id, battle.content.attacks[id].name) for id in dict.fromkeys(fighter.attacks)]
            ctx.weapon = ctx.choose("choice", "on which weapon?", options)
        case "end":
            ctx.effects.end(ctx.me, lambda one: (one.label, one.text) == (sentence.label, sentence.text))


def can_protect(ctx: ZonesContext) -> bool:
    ally = ctx.target
    if ally is None or protection.protector_of(ctx.battle, ally):
        return False
    return not (protection.against_protecting(ctx.me) or protection.against_standing_by(ctx.me, ally))


def free_attack(ctx: ZonesContext, node: FreeAttack, attacker: ZonesFighter) -> free_attacks.FreeAttack:
    at = [one.id for one in members(ctx, node.at)] if node.at else None
    id, reach = (ctx.weapon, "") if node.range == WEAPON.kind else (node.attack, node.range)
    name = ctx.battle.content.attacks[id].name if id else None
    return free_attacks.FreeAttack(attacker.id, at, name, reach, ctx.about.actor, ctx.about.depth + 1)


@COMPILER.builds(FreeAttack)
def _free_attack(node: FreeAttack, _: Compiler) -> Apply:
    return lambda ctx, attacker: ctx.battle.then(free_attack(ctx, node, attacker))


@COMPILER.builds(Pick)
def _pick(node: Pick, compiler: Compiler) -> Apply:
    picked = compiler.targets(node.among)

    def pick(ctx: ZonesContext, _: ZonesFighter) -> None:
        if not is_folded(ctx, node):
            ctx.aim([one.id for one in picked(ctx)])

    return pick


@COMPILER.runs(Choose)
def _choose(node: Choose, ctx: ZonesContext, _: ZonesFighter) -> None:
    words = list(node.among)
    if node.at_random:
        ctx.chosen = words[ctx.roll(1, len(words)) - 1]
        return
    if ctx.me.side in ctx.battle.fight.app_decides and ctx.target:
        words.sort(key=lambda word: _is_wasted(ctx, ctx.target, word))
    options = [Option(word, conditions.name_of(ctx.battle, word)) for word in words]
    ctx.chosen = ctx.choose("choice", "which?", options)


def _is_wasted(ctx: ZonesContext, target: ZonesFighter, word: str) -> bool:
    resists = stats.affinities(ctx.battle, target, word) - {"vulnerable"}
    return bool(resists) or word in conditions.ailments(target) or stats.immune(ctx.battle, target, word)


@COMPILER.builds(Costs)
@COMPILER.builds(Contest)
def _declaration(node: Operation, _: Compiler) -> Apply:
    """The rules have seen to it, as a key of the action."""
    return lambda ctx, fighter: None
