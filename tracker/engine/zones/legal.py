"""What the rules let a fighter do now. The commands and the policy go by these same reasons."""

from collections.abc import Iterator

from tracker.engine.core import offers
from tracker.engine.core.content.fields import OPPOSITE
from tracker.engine.core.errors import Reason
from tracker.engine.core.legal import NO_TARGET, NOT_YOUR_TURN, TARGET, LegalAction, word_for
from tracker.engine.core.params import quote
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.content.describe import ability_text, cost_text, effect_text
from tracker.engine.zones.content.terms import SIMPLE_STATUSES, ZONES
from tracker.engine.zones.rules import actions, attacks, checks, companions, field, turns
from tracker.engine.zones.state import ZonesFighter


def legal(battle: ZonesBattle, fighter: ZonesFighter) -> Iterator[LegalAction]:
    """What is on offer, what takes its turn, and what is free."""
    who, up = word_for(battle, fighter), battle.active()
    out_of_turn = None if up and up.side == fighter.side else NOT_YOUR_TURN
    held_up = turns.TURNS.why_not(battle, fighter) or out_of_turn
    if battle.fight.extra_actions and companions.turn_taker(battle, fighter) is not up:
        held_up = held_up or NOT_YOUR_TURN
    yield from offers.legal(battle, fighter)
    yield from _invocations(battle, fighter, who)
    for action in (*_abilities(battle, fighter, who), *_others(battle, fighter, who)):
        yield action._replace(blocked_by=action.blocked_by or held_up)
    yield from _free(battle, fighter, who, turns.out_of_the_fight(fighter) or out_of_turn)


def _abilities(battle: ZonesBattle, fighter: ZonesFighter, who: str) -> Iterator[LegalAction]:
    for key in attacks.repertoire(battle, fighter):
        ability, targets = attacks.ability_at(battle.content, key), attacks.reachable(battle, fighter, key)
        blocked = attacks.unable(battle, fighter, key)
        if ability.battlefield:
            blocked = attacks.objection(battle, fighter, key, targets) if targets else NO_TARGET
        if required := attacks.required_target(battle, fighter, key):
            targets = [required]
        aimed = not ability.battlefield and ability.aim != "self"
        kind = "cast" if key[0] == "spells" else "use"
        yield LegalAction(
            "attack" if key[0] == "attacks" else kind,
            ability.name,
            (kind, who, quote(key[1]), *([TARGET] if aimed else [])),
            targets if aimed else (),
            _most_at_once(battle, fighter, key, targets),
            blocked,
            cost_text(ability),
            ability_text(ability),
            key,
        )
    if pair := attacks.two_weapons(battle, fighter):
        targets = [
            one
            for one in attacks.reachable(battle, fighter, pair[0])
            if not attacks.objection(battle, fighter, pair[0], [one])
        ]
        blocked = attacks.unable(battle, fighter, pair[0])
        yield LegalAction(
            "attack",
            "Two weapons",
            ("dual", who, TARGET),
            targets,
            1,
            blocked,
            detail="two attacks, with HR 0",
        )


def _most_at_once(
    battle: ZonesBattle, fighter: ZonesFighter, key: attacks.Key, targets: list[ZonesFighter]
) -> int:
    """So that any choice of that many is allowed: melee needs them in one zone, and each may cost MP."""
    ability = attacks.ability_at(battle.content, key)
    if len({attacks.zone_for(fighter, ability, target) for target in targets}) > 1:
        return 1
    most = min(attacks.most_targets(battle, fighter, key), max(1, len(targets)))
    while most > 1 and attacks.unable(battle, fighter, key, most):
        most -= 1
    return most


def _others(battle: ZonesBattle, fighter: ZonesFighter, who: str) -> Iterator[LegalAction]:
    friends, foes = battle.standing(fighter.side), battle.standing(OPPOSITE[fighter.side])
    barred = {
        name: actions.forbidden(battle, fighter, name) for name in ("guard", "hinder", "study", "objective")
    }
    yield LegalAction(
        "guard", "Guard", ("guard", who), blocked_by=barred["guard"], detail="resist every damage type"
    )
    covered = [one for one in friends if not actions.against_covering(fighter, one)]
    yield LegalAction(
        "guard",
        "Cover",
        ("guard", who, TARGET),
        covered,
        1,
        barred["guard"],
        detail="guard, and keep melee off an ally",
    )
    for status in SIMPLE_STATUSES:
        yield LegalAction(
            "hinder", f"Hinder: {status}", ("hinder", who, TARGET, status), foes, 1, barred["hinder"]
        )
    yield LegalAction("study", "Study", ("study", who, TARGET), foes, 1, barred["study"])
    if fighter.max_ip:
        for id, item in battle.content.inventory.items():
            for kind in (*item.types,) or ("",):
                yield LegalAction(
                    "inventory",
                    f"{item.name}: {kind}" if kind else item.name,
                    ("inventory", who, quote(id), TARGET, *(("type", kind) if kind else ())),
                    foes if actions.is_harmful(battle.content, id) else friends,
                    blocked_by=actions.against_consuming(battle, fighter, item),
                    cost=f"{item.ip} IP",
                    detail=effect_text(item.model_copy(update={"type": kind}) if kind else item),
                )
    for clock in battle.fight.clocks:
        if not (clock.full or (clock.hidden and fighter.side == "party")):
            words = ("objective", who, quote(clock.name))
            yield LegalAction("objective", f"Objective: {clock.name}", words, blocked_by=barred["objective"])
    yield LegalAction("act", "Something else", ("act", who))


def _free(
    battle: ZonesBattle, fighter: ZonesFighter, who: str, held_up: Reason | None
) -> Iterator[LegalAction]:
    for zone in ZONES:
        if zone != fighter.zone:
            blocked = held_up or field.stuck(fighter, zone)
            yield LegalAction("move", f"Move to the {zone}", ("move", who, quote(zone)), blocked_by=blocked)


def _invocations(battle: ZonesBattle, fighter: ZonesFighter, who: str) -> Iterator[LegalAction]:
    """Only right after its own check."""
    check = checks.last_check(battle, fighter)
    if not (check and battle.fight.throw.fresh) or check.fumble or checks.no_points(fighter):
        return
    cost = "1 FP" if fighter.pc else "1 UP"
    first, second = (name.upper() for name in checks.attributes_of(check.pair))
    rerolls = {
        "both": "both dice",
        "first": f"{first} {check.faces[0]}",
        "second": f"{second} {check.faces[1]}",
    }
    for word, dice in rerolls.items():
        yield LegalAction("invoke", f"Reroll {dice}", ("invoke", who, word), cost=cost)
    if not check.bond:
        for bond in fighter.bonds:
            yield LegalAction(
                "invoke",
                f"Bond: {bond.name}",
                ("invoke", who, quote(bond.name)),
                cost=cost,
                detail=f"+{bond.strength}",
            )
