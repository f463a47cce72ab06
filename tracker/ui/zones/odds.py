"""Before the roll: the chance to hit and the damage, for each fighter that is being aimed at."""

from typing import NamedTuple

from tracker.engine.zones.commands.striking import usual_attack
from tracker.engine.zones.content.abilities import Ability
from tracker.engine.zones.content.describe import effect_text
from tracker.engine.zones.events import DEFENSE_NAMES, WORKINGS
from tracker.engine.zones.rules import attacks, field
from tracker.engine.zones.rules.forecast import forecast
from tracker.engine.zones.state import ZonesFighter
from tracker.ui.fight.wording import DOT, LABEL, chance, labelled
from tracker.ui.kit.blocks import Block, pane
from tracker.ui.kit.gauges import bar
from tracker.ui.kit.text import Line, Styled, Textlike, join, line, wrap
from tracker.ui.zones import phrases
from tracker.ui.zones.phrases import ZonesScene

_MAX_OTHERS = 8


class Aimed(NamedTuple):
    fighter: ZonesFighter
    key: attacks.Key
    #: The one under the cursor comes first.
    targets: list[ZonesFighter]
    #: The attack, once it is paid for and waits for a real die.
    given: attacks.Strike | None = None


def aimed(scene: ZonesScene) -> Aimed | None:
    battle, aim = scene.battle, scene.aim
    if scene.players:
        return None
    if aim and aim.at and (aim.command, len(aim.values)) in (("attack", 1), ("use", 2), ("cast", 2)):
        fighter = aim.values[0]
        targets = [battle.by_id[id] for id in dict.fromkeys(one.id for one in (aim.at, *aim.marked))]
        key = usual_attack(battle, fighter, targets) if aim.command == "attack" else aim.values[1]
        return Aimed(fighter, key, targets)
    task = next(iter(battle.fight.agenda), None)
    if not (isinstance(task, attacks.Strike) and task.fighter in battle.by_id):
        return None
    targets = [battle.by_id[id] for id in task.targets if id in battle.by_id]
    return Aimed(battle.by_id[task.fighter], (task.table, task.ability), targets, task) if targets else None


def odds_pane(scene: ZonesScene, aim: Aimed, width: int, height: int) -> Block:
    battle, fighter, target, room = scene.battle, aim.fighter, aim.targets[0], width - 4
    ability, rows = attacks.ability_at(battle.content, aim.key), list[Line]()
    if aim.given:
        ability = ability.with_more(aim.given.extra, aim.given.rider)
        ability = ability.model_copy(update={"accuracy": ability.accuracy + aim.given.plus})
    elif reason := attacks.objection(battle, fighter, ability, aim.targets):
        rows += wrap(Styled(reason, "alert"), room)
    if ability.rolls:
        rows += _against(scene, fighter, ability, target, room)
    else:
        rows += labelled("Does", effect_text(ability) or "; ".join(ability.reminders), room)
        rows += labelled("To", _unrolled(scene, fighter, ability, target), room)
    if others := [_briefly(scene, fighter, ability, other) for other in aim.targets[1:height]]:
        rows += labelled("Also", join(DOT, others), room)
    if not aim.given and (spare := height - 2 - len(rows)) > 0:
        chosen = {one.id for one in aim.targets}
        rest = [one for one in attacks.meant_for(battle, fighter, ability) if one.id not in chosen]
        others = [_briefly(scene, fighter, ability, one) for one in rest[:_MAX_OTHERS]]
        rows += labelled("Others", join(DOT, others), room)[:spare] if others else []
    title = [scene.name(fighter), " → ", scene.name(target)]
    several = ability.targets > 1 and not aim.given
    corner = f"{len(aim.targets)} of {ability.targets} targets" if several else ability.name
    return pane(title, rows, width, height, corner, None if aim.given else _costs(scene, aim, ability), "key")


def _against(
    scene: ZonesScene, fighter: ZonesFighter, ability: Ability, target: ZonesFighter, width: int
) -> list[Line]:
    odds = forecast(scene.battle, fighter, ability, target)
    bearer = attacks.bearer(scene.battle, fighter, target)
    gauge = bar(odds.hit, 1, min(24, width - LABEL - 33), "attack")
    expected = f"{abs(odds.damage):.1f} {'healed' if odds.damage < 0 else 'expected'}"
    fells = Styled(f"fells {chance(odds.fall)}", "alert") if odds.fall else None
    hits = [Styled(f"{chance(odds.hit)} ", "strong"), gauge, " ", join(DOT, [expected, fells])]
    plus = attacks.accuracy(fighter, ability, attacks.zone_for(fighter, ability, target))
    check = [
        phrases.rolled(fighter, ability.roll, plus),
        f" v {DEFENSE_NAMES[ability.against]} {attacks.defense_against(bearer, ability)}",
        None if bearer is target else [", ", scene.name(bearer), " steps in"],
    ]
    affinity = bearer.affinity(ability.type)
    noted = ability.damage is not None and affinity != "neutral"
    said = Styled(f"{affinity} {WORKINGS.get(affinity, '')}".strip(), phrases.AFFINITY_ROLES[affinity])
    return [
        *labelled("Hits", hits, width),
        *labelled("Check", check, width),
        *labelled("Does", join(DOT, [effect_text(ability), said if noted else None]), width),
    ]


def _unrolled(scene: ZonesScene, fighter: ZonesFighter, ability: Ability, target: ZonesFighter) -> Textlike:
    lost = round(forecast(scene.battle, fighter, ability, target).hp_loss)
    hp, mp = (
        min(target.max_hp, target.hp - lost + ability.heals),
        min(target.max_mp, target.mp + ability.restores),
    )
    changes = [(target.hp, hp, "HP"), (target.mp, mp, "MP")]
    return join(
        " ", [scene.name(target), *(f"{old} → {new} {bar}" for old, new, bar in changes if new != old)]
    )


def _briefly(scene: ZonesScene, fighter: ZonesFighter, ability: Ability, target: ZonesFighter) -> Textlike:
    if not ability.rolls:
        return _unrolled(scene, fighter, ability, target)
    return [scene.name(target), f" {chance(forecast(scene.battle, fighter, ability, target).hit)}"]


def _costs(scene: ZonesScene, aim: Aimed, ability: Ability) -> Line:
    """The MP, and where melee will leave its user standing."""
    fighter, cost = aim.fighter, ability.cost(len(aim.targets))
    zone = attacks.zone_for(fighter, ability, aim.targets[0])
    hazards = [one.name for one in scene.battle.fight.hazards if field.threatens(one, fighter, zone)]
    moves = line(
        f"→ {zone}, Def {fighter.defense_in(zone)}",
        Styled(f" ≈ {', '.join(hazards)}", "alert") if hazards else None,
    )
    pays = Styled(f"{cost} of {fighter.mp} MP", "mp") if cost else None
    return join(DOT, [pays, moves if zone != fighter.zone else None])
